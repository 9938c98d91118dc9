"""Values change in a file's text, and nothing else does."""

from pathlib import Path

import pytest
import tomli

from chasegame.forms.editing import edited

NOTICE = ("lead", "d20", "skills", "notice")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[lead.d20.skills]\nnotice   = +1   # sharp", "[lead.d20.skills]\nnotice   = 9   # sharp"),
        ("[Lead.D20]\nSkills = {Perception=1}\n", "[Lead.D20]\nSkills = {Perception=9}\n"),
        ("[lead.d20]\nskills = { ride = 2 }  # a\n", "[lead.d20]\nskills = { ride = 2, notice = 9 }  # a\n"),
        ('lead = { use = "thief" } # a\n', 'lead = { use = "thief", d20.skills.notice = 9 } # a\n'),
        ("lead = { d20 = { skills.ride = 1 } }", "lead = { d20 = { skills.ride = 1, skills.notice = 9 } }"),
        ("lead = {\n  id = 'a' # b\n}\n", "lead = {\n  d20.skills.notice = 9,\n  id = 'a' # b\n}\n"),
        ("lead = { id = 'a' # b\n}\n", "lead = { d20.skills.notice = 9, id = 'a' # b\n}\n"),
        ("lead.id = 1\nx = 2\n\n# c\n[y]\n", "lead.id = 1\nx = 2\nlead.d20.skills.notice = 9\n\n# c\n[y]\n"),
        (
            "\ufeff[lead] # a\r\n  id = 1\r\n\r\n# c\r\n[lead.d6]\r\n",
            "\ufeff[lead] # a\r\n  id = 1\r\n  d20.skills.notice = 9\r\n\r\n# c\r\n[lead.d6]\r\n",
        ),
        ("[lead]", "[lead]\nd20.skills.notice = 9\n"),
        ('[lead]\nx = """\n[y]\n# z"""', '[lead]\nx = """\n[y]\n# z"""\nd20.skills.notice = 9\n'),
    ],
)
def test_every_way_of_writing_a_table(before, after):
    assert edited(before, {NOTICE: 9}) == after


def test_lists_of_tables_that_are_kept_apart_stay_apart():
    text = '[[a]]\nn = 1\n[[b]]\nn = 2\n[[a]] # again\nn = 3\n[a.c]\nn = "4D"\n[[b]]\nn = [5, 5]\n'
    wanted = text.replace("3", "7").replace("4D", "3D+2").replace("5]", "6]")
    assert edited(text, {("a", 1, "n"): 7, ("a", 1, "c", "n"): "3D+2", ("b", 1, "n"): [5, 6]}) == wanted


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("samples/full-*.toml")), ids=str)
def test_one_value_changes_one_line(path):
    text = path.read_text(encoding="utf-8")
    for who in range(len(tomli.loads(text)["pursuers"])):
        old, new = text.split("\n"), edited(text, {("pursuers", who, "range"): "far"}).split("\n")
        (at,) = [at for at, line in enumerate(new) if '"far"' in line]
        assert new[:at] == old[:at] and new[at + 1 :] in (old[at:], old[at + 1 :])

"""tune, on chases small enough to be quick."""

import json
import re
from pathlib import Path

import pytest
from authoring_support import ROOT, changed

from chasegame.analysis.simulation.runner import simulate
from chasegame.authoring.tuning.knobs import Drafts
from chasegame.authoring.tuning.search import Search
from chasegame.forms.editing import edited, located
from chasegame.forms.source import Source
from chasegame.scenario.loader import SCENARIO, from_source, load

LANE = """\
# A lane, and not much else.
title = "Lane"
rounds = 5   # short
only = ["d20"]

[lead]
use = "thief"

[lead.d20]
skills = { athletics =  0 }  # out of breath

# The law
[[pursuers]]
use = "guard"

[[places]]
id = "lane"
name = "the lane"
terrain = "open"
"""
EVERY_SET = changed(LANE, 'only = ["d20"]\n', "").replace('"guard"\n', '"guard"\nd6.dexterity = "4D+2"\n')


def tuned(desk, text, *flags):
    ran = desk.run("tune", str(desk.write(text)), "--json", "--cores", "1", *flags)
    return ran.status, json.loads(ran.out)


def wins(rules, side="lead"):
    return simulate(load(Path("s.toml")), rules, "seasoned", "seasoned", 600, 77, 1).wins_for(side)


def test_one_small_change_balances_it_and_the_rest_of_the_file_is_kept(desk):
    desk.write(LANE)
    assert wins("d20") < 0.35
    status, report = tuned(desk, LANE, "--write")
    (change,) = report["changes"]
    assert status == 0 and report["written"] and 0.5 <= wins("d20") <= 0.75
    assert 50 <= report["sets"]["d20"]["fresh"]["wins"] <= 75
    old, new = LANE.split("\n"), Path("s.toml").read_text().split("\n")
    assert len([line for line in new if line not in old]) == 1
    assert re.findall("#.*", LANE) == re.findall("#.*", "\n".join(new))
    assert tuned(desk, "\n".join(new))[1]["changes"] == []


def test_without_write_it_shows_the_lines_and_touches_nothing(desk):
    ran = desk.run("tune", str(desk.write(LANE)))
    assert ran.status == 0 and Path("s.toml").read_text() == LANE and "--write" in ran.out
    line, key = re.search(r"s\.toml:(\d+): (\S+) = ", ran.out).groups()
    assert int(line) == {"lead": 10, "pursuers": 13, "rounds": 3}[key.split(".")[0]]


def test_the_same_file_gives_the_same_changes_on_any_number_of_cores(desk):
    assert tuned(desk, LANE) == tuned(desk, LANE, "--cores", "2")


def test_every_set_meets_its_own_table_or_the_first_and_check_then_passes(desk):
    text = EVERY_SET + '[expect.d20]\nside = "pursuers"\nwins = [20, 45]\n'
    status, report = tuned(desk, text, "--write")
    assert status == 0 and [each["usual"] for each in report["sets"].values()] == [False, True, True]
    assert 0.2 <= wins("d20", "pursuers") <= 0.45 and 0.2 <= wins("d6", "pursuers") <= 0.45
    assert desk.run("check", "s.toml", "--simulate").status == 0


def test_one_set_is_tuned_without_touching_the_others(desk):
    _, report = tuned(desk, EVERY_SET, "--rules", "d6")
    assert list(report["sets"]) == ["d6"] and report["changes"]
    assert all(".d6." in each["key"] for each in report["changes"])


def test_it_meets_a_wish_for_length(desk):
    text = changed(LANE, "athletics =  0", "athletics = 10").replace("rounds = 5", "rounds = 6")
    status, report = tuned(desk, text + "[expect.d20]\nmedian_rounds = [2, 3]\n", "--write")
    assert status == 0 and report["sets"]["d20"]["before"]["median_rounds"] > 3
    assert desk.run("check", "s.toml", "--simulate").status == 0


def test_when_nothing_small_will_do_it_says_why_and_writes_nothing(desk):
    text = LANE + '[[stunts]]\nid = "wings"\nlabel = "Fly off"\nsuccess = { end = "escaped" }\n'
    ran = desk.run("tune", str(desk.write(text)), "--write", "--cores", "1")
    assert ran.status == 1 and Path("s.toml").read_text() == text
    assert "No small change" in ran.out and "the stunt wings" in ran.out


def test_a_wish_that_numbers_cannot_meet_is_named_and_the_balance_is_still_mended(desk):
    text = LANE + "[expect.d20]\nwins = [50, 75]\nover_autopilot = 80\nruns = 200\n"
    status, report = tuned(desk, text, "--budget", "3000")
    (missing,) = report["sets"]["d20"]["missing"]
    assert (
        status == 1
        and report["changes"]
        and missing["key"] == "over_autopilot"
        and "stunts" in missing["advice"]
    )
    assert report["spent"] < 3000 + 2500


def test_an_edit_made_meanwhile_is_not_overwritten(desk, monkeypatch):
    run = Search.run
    monkeypatch.setattr(Search, "run", lambda search: (desk.write(LANE + "# mine\n"), run(search))[1])
    ran = desk.run("tune", str(desk.write(LANE)), "--write", "--cores", "1")
    assert ran.status == 1 and "edited while" in ran.err and Path("s.toml").read_text() == LANE + "# mine\n"


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["rooftops", "--write"], 1, "--from rooftops"),
        (["s.toml", "--rules", "d6"], 2, "no sheets for d6"),
        (["s.toml", "--budget", "0"], 2, "--budget must be"),
    ],
)
def test_refusals(desk, args, status, says):
    desk.write(LANE)
    ran = desk.run("tune", *args)
    assert ran.status == status and says in ran.err


@pytest.mark.parametrize("name", ["friends", "heist", "avalanche", "skiffs", "trench", "relay"])
def test_every_knob_can_be_written_to_the_file(desk, name):
    """Parties, races, hazards and stunts: what is written loads as the draft that was tried."""
    source = Source(ROOT / f"tests/samples/{name}.toml", SCENARIO)
    drafts, written = Drafts(scenario := from_source(source), source.data), 0
    for knob in (
        *drafts.shared_knobs(),
        *(each for rules in scenario.supported for each in drafts.knobs(rules)),
    ):
        if drafts.sound(changes := frozenset([(knob, 1)])):
            text = edited(source.text, {located(scenario.data, knob.dial.names): knob.value(1)})
            assert load(desk.write(text)).data == drafts.of(changes).data
            written += 1
    assert written > 3


def test_every_json_key_is_in_the_manual(desk):
    manual, (_, report) = (ROOT / "docs/json.md").read_text(encoding="utf-8"), tuned(desk, LANE)
    keys = [*report, *report["changes"][0], *report["sets"]["d20"]]
    assert [key for key in keys if f"`{key}`" not in manual] == []

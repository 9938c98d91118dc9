"""Files as people really write them."""

import subprocess
import sys

import pytest
from authoring_support import DUEL, ROOT, SHORT, TRENCH, changed

from chasegame.scenario.loader import load

CARD = '\n[[obstacles]]\nid = "c{0}"\nname = "card {0}"\nkind = "moat"\nsize = "{1}"\n'
EXIT = '\n[[places.exits]]\nid = "door"\nname = "the door"\nto = "{}"\n'


@pytest.mark.parametrize(
    ("clean", "awkward"),
    [
        (DUEL, "\ufeff" + DUEL),
        (DUEL, DUEL.replace("\n", "\r\n")),
        (DUEL, DUEL.rstrip()),
        (DUEL, changed(DUEL, "acrobatics = 12, stealth = 14 }", "\n acrobatics = 12,\n stealth = 14,\n}")),
        (DUEL, changed(DUEL, 'terrain = "close"', 'Terrain = "Close"').replace("[lead", "[Lead")),
        (changed(DUEL, '"short"', '"point-blank"'), changed(DUEL, '"short"', '"Point Blank"')),
        (changed(DUEL, "notice", "handle-animal"), changed(DUEL, "notice", '"Handle Animal"')),
        (TRENCH, changed(TRENCH, '"3D+1"', '"3d + 1"')),
    ],
)
def test_another_spelling_loads_the_same(desk, clean, awkward):
    assert repr(load(desk.write(awkward))) == repr(load(desk.write(clean)))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
def test_another_encoding_is_named(desk, encoding):
    ran = desk.run("check", str(desk.write(changed(DUEL, '"Ilse"', '"Zoë"').encode(encoding))))
    assert ran.status == 1
    assert f"s.toml:{9 if encoding == 'latin-1' else 1}: error: The file is not in UTF-8" in ran.err


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('name = "Ilse"', "name = “Ilse”", "Curly quotes"),
        ('name = "Ilse"', 'name = "Ilse”', "Curly quotes"),
        ('name = "Ilse"', "name = Ilse", 'write "Ilse"'),
        ('name = "Ilse"', 'name = "Ilse', "no closing quote"),
        ('name = "Ilse"', 'name = """Ilse', "no closing quote"),
        ('name = "Ilse"', 'name = "Ilse "Quick" Voss"', "ends it early"),
        ('name = "Ilse"', 'name = "C:\\Users"', "backslash must be typed twice"),
        ('name = "Ilse"', 'name: "Ilse"', "not a colon"),
        ('name = "Ilse"', 'name\xa0= "Ilse"', "invisible character"),
        ('name = "Ilse"', "name =", "no value"),
        ("cover = true", "cover = True", "Write true"),
        ("cover = true", "cover = yes", "Write true"),
        ("cover = true", "// cover", "starts with #"),
        ("format = 1", "```toml", "Delete it"),
        ("speed = 30", "speed = 30 ft", "digits alone"),
        ("speed = 30", 'speed = "30"', "no quotes"),
        ("cmb = 4", "cmb = −4", "plain hyphen"),
        ("cmb = 4", "defense = 4", "given twice"),
        ("cmb = 4", "Defense = 4", "given twice"),
        ("cmb = 4", "stelth = 14", "Did you mean stealth? That belongs in skills"),
        ("cmb = 4", 'mode = "foot"', "belongs under [lead]"),
        ("cover = true", 'catch = "hold"', "belongs at the top"),
        ("cover = true", "difficulty = 12", "[places.d6]"),
        ("stealth = 14 }", "stelth = 14 }", "Did you mean stealth?"),
        ("stealth = 14 }", "Handle Animal = 14 }", "Write handle-animal"),
        ("12, stealth = 14 }", "12 stealth = 14 }", "comma is missing"),
        ("stealth = 14 }", "stealth = 14", "not closed"),
        ("[[obstacles]]", "[obstacles]", "double brackets: [[obstacles]]"),
        ("[[places]]", "[places]", "double brackets: [[places]]"),
        ("[lead]", "[[lead]]", "single brackets: [lead]"),
        ("[pursuers.d20]", "[pursuers.d2O]", "Did you mean d20?"),
        ('terrain = "close"', 'terain = "tight"', "Did you mean terrain?"),
        ('terrain = "close"', 'terrain = "tihgt"', "Did you mean tight?"),
        ('id = "canal"', 'id = "Cart"', 'Two obstacles have the id "cart"'),
        ('id = "warden"', 'id = "ILSE"', "The lead already has"),
        ("cmb = 4", 'crew = [{ id = "a", name = "A" }, { id = "a", name = "B" }]', "Two crew"),
        ("cover = true", 'exits = [{ id = "x", name = "x", to = "markit" }]', "Did you mean market?"),
        ("cover = true", 'exits = ["market"]', "under [[places.exits]]"),
        ("cover = true", "rounds = 2", "needs next"),
        ("cover = true", 'next = ["market"]', "needs rounds"),
        ("cover = true", 'deck = "markt"', "Did you mean market?"),
        ("cover = true", 'text = "Into $plaice."', "Did you mean $place?"),
        ("cover = true", 'narration.hide = "Gone."', "Did you mean hides?"),
        ("cover = true", 'narration.caught = "By $obstacle."', "$obstacle stands for nothing"),
        ("format = 1", 'intro = "It costs $five."', "write $$"),
        ("format = 1", 'play_as = "wardn"', "Did you mean warden?"),
        ("format = 1", 'rules = "d21"', "no rule set"),
        ("format = 1", "format = 2", "newer chasegame"),
        ("format = 1", "expect.d20.wins = [0.5, 0.7]", "[55, 75]"),
        ("format = 1", "expect.d20.runs = 50", "expects nothing"),
        ('range = "short"', 'side = "escort"', "Every follower is an escort"),
        ("rounds = 5", "rounds = 0", "from 1 to 1,000, not 0"),
        ("rounds = 5", "rounds = nan", "not nan"),
        ("rounds = 5", "rounds = true", "not true"),
        ("rounds = 5", "rounds = 2.9", "not 2.9"),
        ("rounds = 5", "rounds = 1e999", "not inf"),
        ("rounds = 5", "rounds = 99999999999999999999999", "so large a number"),
        ('size = "minor"', 'size = "minor"\ncopies = 1_000_000', "from 0 to 100"),
        pytest.param("rounds = 5", "rounds = " + "9" * 5000, "limit", id="digits"),
        pytest.param("rounds = 5", "x = " + "[" * 5000 + "]" * 5000, "limit of 32 deep", id="lists"),
        pytest.param("rounds = 5", "x = " + "{a=" * 300 + "1" + "}" * 300, "limit of 32 deep", id="tables"),
        pytest.param("rounds = 5", "x" + ".x" * 5000 + " = 1", "limit of 32 deep", id="dots"),
    ],
)
def test_one_mistake_gets_one_error_at_its_line(desk, old, new, advice):
    ((source, message),) = desk.problems(changed(DUEL, old, new))
    assert advice in message
    assert new.split("\n")[-1][:100] in source


def test_text_may_hold_curly_quotes_and_dollars(desk):
    text = changed(DUEL, "format = 1", 'intro = "“Stop!” It costs $$five, or $5."')
    assert desk.problems(text, "warning") == []


def test_the_seventh_obstacle_is_the_one_named(desk):
    text = SHORT + "".join(CARD.format(index, "huge" if index == 6 else "minor") for index in range(9))
    line = text.split("\n").index('size = "huge"') + 1
    assert desk.run("check", str(desk.write(text))).err.startswith(f"s.toml:{line}: error: size cannot be")


@pytest.mark.parametrize("command", ["check", "play", "simulate", "preview"])
def test_unrelated_mistakes_come_in_one_run_from_every_command(desk, command):
    mistakes = {
        "rounds = 5": "rounds = 0",
        'name = "Ilse"': "name = “Ilse”",
        "cmb = 6": "cmbb = 6",
        "cover = true": "cover = True" + EXIT.format("nowhere"),
        'id = "canal"': 'id = "cart"',
    }
    text = DUEL
    for old, new in mistakes.items():
        text = changed(text, old, new)
    ran = desk.run(command, str(desk.write(text)))
    lines = [int(line.split(":")[1]) for line in ran.err.splitlines() if ": error: " in line]
    assert (ran.status, ran.out, lines) == (1, "", [5, 9, 29, 36, 40, 50])


def test_a_missing_key_is_reported_at_its_own_table(desk):
    text = DUEL + '[[pursuers]]\nid = "b"\nname = "B"\n[pursuers.d20]\n'
    err = desk.run("check", str(desk.write(text))).err
    assert err.startswith(f"s.toml:{text.count(chr(10))}: error: [pursuers.d20] needs speed")


def test_rule_sets_need_every_sheet(desk):
    for line in ('rules = "d6"', "expect.d6.wins = [1, 99]"):
        found = desk.problems(changed(DUEL, "format = 1", line))
        assert [source for source, _ in found] == ["[lead]", "[[pursuers]]"]
        assert found[1][1].endswith("Add [pursuers.d6].")
    ((_, message),) = desk.problems(DUEL + '[[pursuers]]\nid = "b"\nname = "B"\n')
    assert "no d20 sheet for B" in message


def test_a_round_has_one_scripted_card(desk):
    text = SHORT + "".join(CARD.format(index, "minor") + "round = 2\n" for index in range(2))
    assert desk.problems(text) == [("round = 2", "Round 2 already has card 0. A round has one obstacle.")]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param(DUEL + "[[pursuers]]\n" * 5000, "the limit is 49", id="pursuers"),
        pytest.param(DUEL + "[[pursuers]]\n" * 10**6, "limit of 2 MB", id="size"),
        pytest.param(changed(TRENCH, '"3D"', '"9999D"'), "The limit is 30 dice", id="dice"),
        pytest.param("".join(f"k{n} = 1\n" for n in range(2000)), "limit of 100 problems", id="problems"),
        pytest.param(
            SHORT + "".join(CARD.format(n, "minor") + "copies = 100\n" for n in range(51)),
            "The limit is 5,000",
            id="copies",
        ),
    ],
)
def test_a_refusal_names_the_limit(desk, text, limit):
    ran = desk.run("check", str(desk.write(text)))
    assert ran.status == 1
    assert limit in ran.err


def test_control_characters_never_reach_the_terminal(desk):
    ran = desk.run("check", str(desk.write(DUEL + '"\\u001b[2J" = 1\nx = "\x1b[2J"\n')))
    assert ran.status == 1
    assert "\x1b" not in ran.err


def test_every_file_is_checked_even_after_a_missing_one(desk):
    ran = desk.run("check", "absent.toml", ".", "~nobody-here/" + "x" * 300, str(desk.write(DUEL)))
    assert ran.status == 1
    assert ran.err.count(": error: ") == 3
    assert ran.out.startswith("s.toml: ok")


def test_a_clean_file_imports_nothing_heavy(desk):
    program = (
        "import sys; from chasegame.scenario.library import find; find(sys.argv[1]);"
        "print(*{'chasegame.forms.lines', 'difflib', 'rich', 'chasegame.forms.syntax'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, desk.write(SHORT).absolute()]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.strip() == b""

"""Ordinary slips, and what `check` says of each.

In sixty.toml and thirty.toml, a slip puts `new` in place of `old` in a sound `file` (the ferry by default),
or with no `old` at its end. `check` `says` something `at` a line that starts so; with none, it is silent.
"""

import json

import pytest
import tomli
from authoring_support import DUEL, ROOT, SHORT, changed

from chasegame.authoring.telling import faults_in
from chasegame.rules import sets
from chasegame.story.stock import events

FILES = ROOT / "tests/authoring/mistakes"


def text_of(name):
    return (FILES / f"{name}.toml").read_text(encoding="utf-8")


SLIPS = tomli.loads(text_of("sixty") + text_of("thirty"))


def found(desk, text):
    desk.write(text_of("kit"), "kit.toml")
    (report,) = json.loads(desk.run("check", str(desk.write(text)), "--json").out)
    return report["problems"]


@pytest.mark.parametrize("name", ["ferry", "fen", "kit", "quay"])
def test_the_sound_files_are_sound(desk, name):
    assert found(desk, text_of(name)) == []


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip(desk, name):
    slip = SLIPS[name]
    sound = text_of(slip.get("file", "ferry"))
    problems = found(
        desk, changed(sound, slip["old"], slip["new"]) if "old" in slip else f"{sound}\n{slip['new']}"
    )
    if "says" in slip:
        assert any(
            each["source"].startswith(slip["at"]) and slip["says"] in each["message"] for each in problems
        )
    else:
        assert problems == []


LOAD = "add = { d20.skills.athletics = -2, narrative.modifier = -1 }"
WIND = '[[things]]\nid = "wind"\nset.d20.speed = 10\n'
WIND += '[[stunts]]\nid = "gasp"\nlabel = "Gasp"\nsuccess.gain = "wind"\n'


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("ferry", LOAD, "add.lead.d20.speed = 10", "Leave out lead"),
        ("ferry", LOAD, "add.stealth = 2", "add.d20.skills.stealth"),
        ("ferry", LOAD, "add.d6.dexterity = 1.5", 'dice such as "1D+2"'),
        ("ferry", LOAD, 'owner = ["nessa", "guard"]', "one name in quotes"),
        ("ferry", LOAD, 'when = "bell"', "A thing has no conditions"),
        ("ferry", "[[events]]", WIND + "[[events]]", "For a bonus, write add"),
        ("ferry", "[[obstacles.stunts]]", "[[stunts.obstacles]]", "header [[obstacles.stunts]]"),
        ("ferry", "on = [", "when = [", 'Write on = "escaped"'),
        ("ferry", 'unless = "ledger"', "", "every win is empty"),
        ("ferry", 'gain = "bell"', "close = 1", 'Add who = "pursuers"'),
        ("ferry", "fall_back = 1", 'lose = "ledger"', "spends has already"),
        ("ferry", "fall_back = 1", "arrives = 3", "names who comes"),
        ("ferry", 'within = "short"', "once = true", "uses says"),
        ("ferry", "round = 7", "round = 7\nfrom_round = 5", "that round alone"),
        ("ferry", 'obstacle = "gate"', 'ending = "escaped"', 'write end = "escaped"'),
        ("ferry", 'obstacle = "gate"', 'end = "empty"', "that ending's when"),
        ("ferry", 'to = "quay"', 'to = "quay"\nuses = 2', "An exit works once"),
        ("ferry", 'deck = "market"', 'labels = "Duck"', "labels.hide"),
        ("ferry", "arrives = 3", 'side = "hazard"', "hazard = true"),
        ("kit", "[[runners]]", "[[pursuers]]", "Did you mean runners?"),
        ("kit", 'id = "docks"', 'id = "docks"\ndeck = "market"', "cannot hold another"),
    ],
)
def test_the_message_names_the_fix(desk, file, old, new, words):
    assert any(words in each["message"] for each in found(desk, changed(text_of(file), old, new)))


def test_a_ready_mades_fault_is_told_once_and_not_blamed_on_a_kit(desk):
    text = changed(text_of("fen"), "courier", "getaway-car") + '[[things]]\nid = "a"\nadd.d20.speed = 5'
    (problem,) = found(desk, 'include = "kit.toml"\n' + text)
    assert problem["message"].startswith("A member is on foot or mounted")


KINDS = {
    "adventure-mounted-no-ride": [(9, "In cloister: Nan will run on Ride +0")],
    "broken-prose-passes": [
        (13, "comes first. Write [are|is]"),
        (14, "[are/is] would be shown"),
        (15, "stumble[s would be shown"),
        (16, '"You falls". Write fall[s]'),
        (17, '"You is". Write [are|is]'),
        (18, "Write stumble[s]"),
        (19, '"Ash stumble". Write stumble[s]'),
        (19, "Write fall[s]"),
        (20, "Write $who"),
        (20, "Write $other"),
    ],
    "dead-numbers": [
        (12, "can never take the hoist"),
        (13, "Add a dc"),
        (14, "leads back"),
        (26, "scare does nothing"),
        (26, "will does nothing"),
        (26, "toughness does nothing"),
    ],
    "escorts-told-as-enemies": [
        (12, "members of [lead]"),
        (19, "members of [lead]"),
        (32, "even if someone has been lost"),
        (33, "even if someone has been lost"),
    ],
    "misleading-hints": [(4, "a stunt with uses"), (16, "[[events]]"), (18, "[places.d20]")],
    "missing-comma-line": [(15, "A comma is missing")],
    "nobody-said-anything": [(23, "no real choice"), (33, "Drop places")],
    "placeholder-in-name": [(1, "would read $who"), (12, "would read $other")],
    "sheet-above-header": [(7, "Move it below line 10")],
    "strength-is-prose": [(4, "[lead.d6]")],
    "win-lose-hints": [(12, "escaped or outlasted"), (13, "caught or wrecked")],
}


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_of_mistake(desk, name):
    problems = found(desk, text_of(f"kinds/{name}"))
    assert [each["line"] for each in problems] == [line for line, _ in KINDS[name]]
    for each, (_, words) in zip(problems, KINDS[name], strict=True):
        assert words in each["message"]


HOIST = 'cover = true\nexits = [{ id = "up", name = "the hoist", to = "roof", d20.skill = "climb" }]'
ROOF = '\n[[places]]\nid = "roof"\nname = "the roof"\nterrain = "open"\ncover = true\n'


@pytest.mark.parametrize(
    ("text", "source", "words"),
    [
        (DUEL + '[narration]\ncaught = "You are taken."', "caught", "Write $who for the lead"),
        (DUEL + '[narration]\nescaped = "Ilse is away."', "escaped", 'should read "you"'),
        (changed(DUEL, "speed = 30", "speed = 6"), "speed = 30", "in one unit"),
        (changed(DUEL, "athletics = 8", "athletics = 65"), "skills", "athletics +65"),
        (changed(DUEL, "cover = true", HOIST) + ROOF, "exits", "Ilse has no climb"),
        (
            changed(DUEL, "range", 'mode = "ship"\nrange').replace("notice", "pilot"),
            "mode",
            "is a ship, and Ilse",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_what_loads_but_deserves_a_warning(desk, text, source, words):
    ((line, message),) = desk.problems(text, "warning")
    assert line.startswith(source) and words in message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cover = true", 'next = "roof, market"\nrounds = 2', '["roof", "market"]'),
        ("cover = true", 'deck = "market and rooftops"', '["market", "rooftops"]'),
        ("cover = true", 'deck = "ｍａｒｋｅｔ"', "Did you mean market?"),
        ("cover = true", "cover = true // for hiding", "A comment starts with #"),
        ('name = "Ilse"', 'name = "Ilse" // the lead', "A comment starts with #"),
    ],
)
def test_the_cause_is_the_right_one(desk, old, new, words):
    ((line, message),) = desk.problems(changed(DUEL, old, new) + ROOF)
    assert line == new.split("\n")[0] and words in message


def test_a_set_that_the_author_never_tried_is_tried(desk):
    desk.write('runners = [{ use = "guard", d6.dexterity = "12D" }]', "kit.toml")
    text = 'include = "kit.toml"\nrounds = 3\n' + SHORT
    ((_, message),) = desk.problems(text, "warning")
    assert "under d6 too, where the lead loses" in message and 'only = ["d20", "narrative"]' in message
    assert desk.problems('only = ["d20", "narrative"]\n' + text, "warning") == []


def test_check_names_the_simulation_that_gives_its_figures(desk):
    path = str(
        desk.write(DUEL + '[expect.d20]\nwins = [0, 100]\nlevel = "random"\nagainst = "random"\nruns = 50')
    )
    checked = desk.run("check", path, "--simulate").out
    assert "simulate plays the same chases with --runs 50" in checked
    ran = desk.run(
        "simulate", path, "--runs", "50", "--lead", "random", "--pursuers", "random", "--quick", "--json"
    )
    assert f"wins {100 * json.loads(ran.out)['lead_wins']:g}% of 50" in checked


def test_a_card_that_was_announced_is_no_surprise(desk):
    path = str(desk.write(text_of("kinds/nobody-said-anything")))
    stock = events("d20")["obstacle"].lines
    openings = [line.split("$")[0] for needs, line in stock if "announced" not in needs and line[0] != "$"]
    policies = ("--lead", "autopilot", "--pursuers", "autopilot")
    stories = [
        desk.run("play", path, "--watch", "--seed", str(seed), *policies).out for seed in range(15, 25)
    ]
    assert any("Round 5" in story for story in stories)
    told = [line for story in stories for line in story.split("\n") if "drawbridge" in line]
    assert [line for line in told if line.startswith(tuple(openings))] == []


def test_no_stock_line_is_taken_for_bad_grammar():
    """Those tagged together or apart are only ever about several runners."""
    stock = {each for name in sets.forms() for event in events(name).values() for each in event.lines}
    assert [line for needs, line in stock if faults_in(line) and not needs & {"together", "apart"}] == []


ENDING = '[[endings]]\nid = "{}"\ntext = "Done."\n{}\n'


@pytest.mark.parametrize(
    "more",
    [
        'text = "$who [have|has] to go and ask for it back."',
        'text = "$who will stop and turn, as if $who were called."',
        'text = "$who dodge[s] carts and steps."',
        ENDING.format("a", 'on = "escaped"') + ENDING.format("b", 'on = ["escaped", "outlasted"]\nstars = 2'),
        ENDING.format("a", 'on = ["caught", "wrecked"]') + ENDING.format("b", "stars = 2"),
        ENDING.format("a", 'on = "escaped"\nround = 2') + ENDING.format("b", 'on = "escaped"\nstars = 0'),
    ],
)
def test_what_only_looks_like_a_slip(desk, more):
    assert desk.problems(DUEL + more, "warning") == []

"""What an adventure's keys do, and what `check` says of its mistakes."""

import re
from dataclasses import MISSING

import pytest
import tomli
import tomli_w
from adventure_support import CHANGE, GUIDE, PIE, begun, choose, edited, ended, load, written

from chasegame.modes.adventure.plot import PLOT
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set

INLINE = PIE[PIE.index("[chases.scenario]") : PIE.index('[[scenes]]\nid = "supper"')]
SET = 'set.pursuers.verger.range = "short"'


def scene_for(tmp_path, text, *choices):
    return begun(load(written(tmp_path, text)), *choices).step.record.scenario


def sheet_in(scene, rules="d20"):
    """The player's, with its things."""
    return Chase(scene, rule_set(rules)).runners[scene.seat].sheet


def with_scenario(value, more=""):
    return edited((INLINE, ""), ('won.to = "supper"', f'scenario = "{value}"\n{more}won.to = "supper"'))


def test_the_guides_example_is_clean(chasegame, tmp_path):
    ran = chasegame("check", written(tmp_path))
    assert (ran.status, ran.err) == (0, "") and "1 character, 3 scenes, 1 chase, 2 endings" in ran.out


def test_the_guide_lists_every_key_and_which_are_required():
    for table in PLOT.sections():
        if table.path[:1] not in (("characters",), ("things",)) or len(table.path) == 1:
            row = re.search(
                rf"\n\| {re.escape(f'`{table.header}`' if table.path else 'The top')} \|(.*)", GUIDE
            )[1]
            keys = table.form.keys.values()
            assert set(re.findall(r"`(\w+)`", row)) == {key.name for key in keys}
            assert set(re.findall(r"\*\*`(\w+)`", row)) == {
                key.name for key in keys if key.default is MISSING
            }


def test_a_choice_and_its_gear_change_the_chase(tmp_path):
    bare, shod = (scene_for(tmp_path, PIE, "nan", choice) for choice in ("barefoot", "shod"))
    assert (bare.lead.name, bare.lead.sheets["d20"].skills["stealth"], bare.pursuers[0].range) == (
        "Nan",
        9,
        2,
    )
    sheet = sheet_in(shod)
    assert (sheet.skills["stealth"], sheet.toughness, shod.pursuers[0].range) == (5, 7, 1)


def test_the_guides_change_does_what_it_says(tmp_path):
    text = edited(("[chases.scenario]", f"{CHANGE}add.you.d20.Defense = 2\n[chases.scenario]"))
    scene = scene_for(tmp_path, text, "nan", "barefoot")
    sheet = scene.lead.sheets["d20"]
    assert (sheet.speed, sheet.defense, [weapon.id for weapon in sheet.weapons]) == (40, 12, ["crust"])
    assert scene.pursuers[0].sheets["d20"].skills["athletics"] == 8 and not scene.places[0].cover


@pytest.mark.parametrize(
    ("hurts", "disabled", "held", "gained"),
    [
        (0, False, (), set()),
        (5, False, (), {"graze"}),
        (6, False, (), {"limp"}),
        (0, True, (), {"limp"}),
        (6, False, ("limp",), {"graze"}),
    ],
)
def test_harm_brings_the_worst_new_wound(tmp_path, hurts, disabled, held, gained):
    text = PIE + '[[things]]\nid = "graze"\nname = "a graze"\nharm = 10\n'
    journey = begun(load(written(tmp_path, text)), "nan", "barefoot")
    before = journey.step.held = journey.step.held.union(held)
    journey.step.record = journey.open(journey.stop, before, 0)
    session = ended(journey)
    runner = session.chase.runners[0]
    runner.hurts, runner.wounded, runner.disabled = hurts, False, disabled
    journey.finish(session)
    assert journey.step.held - before == gained


def test_a_passage_branches_without_asking(tmp_path):
    fork = '[[scenes]]\nid = "fork"\nto = "supper"\n'
    fork += 'passages = [{ either = ["limp", "clogs"], to = "cloister" }]\n'
    adventure = load(written(tmp_path, PIE.replace('\nto = "cloister"', '\nto = "fork"') + fork))
    assert [begun(adventure, "nan", choice).step.at for choice in ("shod", "barefoot")] == [
        "cloister",
        "supper",
    ]


@pytest.mark.parametrize(
    ("rules", "sheet", "change", "read"),
    [
        (
            "narrative",
            {"skills": {"athletics": [3, 2]}, "wounds": 12, "strain": 10},
            {"add": {"wounds": 2}},
            14,
        ),
        ("d6", {"dexterity": "3D", "strength": "3D"}, {"set": {"dexterity": "4D"}}, "4D"),
    ],
)
def test_a_shipped_chase_from_the_hunters_seat_under_other_rules(tmp_path, rules, sheet, change, read):
    data = tomli.loads(with_scenario("rooftops", 'play_as = "maud"\n'))
    ((how, keys),) = change.items()
    data |= {"rules": rules, "characters": [{"id": "nan", "name": "Nan", rules: sheet}]}
    data["things"] = [{"id": "clogs", "name": "clogs", how: {rules: keys}}, {"id": "limp", "name": "a limp"}]
    del data["chases"][0]["changes"]
    journey = begun(load(written(tmp_path, tomli_w.dumps(data))), "nan")
    choose(journey, "shod")
    scene = journey.step.record.scenario
    seat = scene.cast[scene.seat]
    assert (seat.id, seat.name, str(getattr(sheet_in(scene, rules), *keys))) == ("maud", "Nan", str(read))
    journey.finish(ended(journey))
    assert journey.ending


MISTAKES = [
    ('won.to = "supper"', 'won.to = "super"', "Did you mean supper?"),
    ('gain = "clogs"', 'gain = "cloggs"', "Did you mean clogs?"),
    ('when = "limp"', 'when = "lmp"', "Did you mean limp?"),
    ('kind = "wound"', 'kind = "woond"', "Did you mean wound?"),
    ('label = "Take it now"', 'lable = "Take it now"', "Did you mean label?"),
    ('text = "It is eel."', 'text = "It is eel, $who."', "$who stands for nothing"),
    ('text = "It is eel."', "text = It is eel.", "Text needs quotes"),
    ('ending = "loss"', 'to = "sill"\nending = "loss"', "both to and ending"),
    ("rounds = 5", "rounds = 0", "rounds must be"),
    ('won.to = "supper"', 'won.to = "supper"\nplay_as = "vicar"', 'No runner in it has the id "vicar"'),
    (SET, 'set.pursuers.vergr.range = "short"', "Did you mean verger?"),
    (SET, 'set.pursuers.verger.range = "shrot"', "Did you mean short?"),
    (SET, "add.you.d20.skills.stelth = 1", "Did you mean stealth?"),
    (SET, 'add.you.name = "x"', "Use set instead"),
    (SET, "add.title = 1", "no number to add to"),
    (SET, "add.rounds = -5", "rounds must be"),
    (SET, 'remove = "pursuers.verger"', "pursuers is empty"),
    (SET, 'remove = "places.cloister.exits"', "no exits there"),
    (SET, 'set.verger.range = "short"', "pursuers.verger"),
    (SET, "add.thief.d20.speed = 5", "Write lead in its place"),
    (SET, 'pursuers.verger.range = "short"', "Put set or add before it"),
    ("add.d20.skills.athletics = -1", "add.you.d20.speed = -5", "Leave it out"),
    ('won.to = "supper"', 'won.next = "supper"', "Did you mean to?"),
    ('lost.to = "penance"', 'lost.to = "penance"\nlost.ending = "loss"', "Only a scene ends"),
    ('about = "who is quick."', 'things = ["clogs"]', "Did you mean gain?"),
    ("harm = 60", "start = 1", "what its gain names"),
    (SET, "set.you = 3", "cannot be 3"),
    ("add.d20.skills.athletics = -1", "add.d20.tufness = -1", "Did you mean toughness?"),
]


@pytest.mark.parametrize(("old", "new", "advice"), MISTAKES)
def test_a_mistake_has_its_line_and_play_refuses_it_too(chasegame, tmp_path, old, new, advice):
    text = edited((old, new))
    path, line = written(tmp_path, text), text[: text.index(new) + len(new)].count("\n") + 1
    for command in ("check", "play"):
        ran = chasegame(command, path)
        (error,) = [each for each in ran.err.splitlines() if ": error: " in each]
        assert ran.status == 1 and error.startswith(f"{path}:{line}: ") and advice in error


def test_every_kind_of_mistake_comes_in_one_run(chasegame, tmp_path):
    chase = written(
        tmp_path, INLINE.replace("[chases.scenario]\n", "").replace("close", "closed"), "pie/a.toml"
    )
    text = edited(
        ('ending = "loss"', ""),
        ('text = "It is eel."', 'txet = "It is eel."'),
        ('when = "limp"', 'when = "lmp"'),
        text=with_scenario("pie/a.toml"),
    )
    ran = chasegame("check", written(tmp_path, text + '[[scenes]]\nid = "crypt"\nending = "win"\n'))
    for words in (
        "penance is a dead end",
        "mean text?",
        "mean limp?",
        "can reach crypt",
        f"{chase}:5: error",
    ):
        assert words in ran.err


def test_a_wrong_change_is_found_beside_other_mistakes(chasegame, tmp_path):
    text = edited(
        (SET, SET.replace("short", "shrot")), ('kind = "wound"', 'kind = "woond"'), ("intro", "intor")
    )
    assert "3 errors" in chasegame("check", written(tmp_path, text)).err


@pytest.mark.parametrize(
    ("pairs", "status", "words"),
    [
        (
            [('ending = "loss"', 'choices = [{ id = "a", label = "A", when = "clogs", to = "supper" }]')],
            1,
            "penance is a dead end for a player without clogs",
        ),
        (
            [('ending = "loss"', 'choices = [{ id = "a", label = "A", unless = "limp", to = "supper" }]')],
            1,
            "penance is a dead end for a player with limp",
        ),
        ([('ending = "loss"', 'to = "penance"')], 1, "go round penance for ever"),
        ([('ending = "loss"', 'to = "sill"')], 0, ""),
        ([('id = "barefoot"', 'id = "barefoot"\nwhen = "limp"')], 0, "This never comes up"),
        ([('id = "sill"', 'id = "sill"\npassages = [{ to = "cloister" }]')], 0, "always leaves before"),
        ([('gain = "clogs"', "")], 0, "Nothing gives the player clogs"),
        (
            [('id = "penance"', 'id = "cloister"'), ('to = "penance"', 'to = "supper"')],
            1,
            "already has the id",
        ),
        ([('rules = "d20"', 'rules = "d6"')], 1, "no d6 sheet"),
        (
            [(SET, "add.rounds = -3\n[[chases.changes]]\nadd.rounds = -3")],
            1,
            "clash when they apply together",
        ),
    ],
)
def test_the_ways_through_are_followed(chasegame, tmp_path, pairs, status, words):
    ran = chasegame("check", written(tmp_path, edited(*pairs)))
    assert ran.status == status and words in ran.err and bool(ran.err) == bool(words)


@pytest.mark.parametrize(
    ("name", "words"),
    [("roftops", "Did you mean rooftops?"), ("gone.toml", "no file called"), ("../a.toml", "own folder")],
)
def test_a_scenario_that_is_not_there(chasegame, tmp_path, name, words):
    assert words in chasegame("check", written(tmp_path, with_scenario(name))).err


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(inner, dict | list) and key != "scenario":
            yield from places(inner, (*path, key))


@pytest.mark.parametrize("wrong", [None, 7, "x", [], [7], {"x": {"y": 1}}], ids=repr)
def test_no_wrong_value_gives_a_traceback(chasegame, tmp_path, wrong):
    refused = 0
    for *parents, last in places(tomli.loads(PIE)):
        table = data = tomli.loads(PIE.replace(', deck = "market"', ""))
        for key in parents:
            table = table[key]
        if wrong is None:
            del table[last]
        else:
            table[last] = wrong
        refused += chasegame("check", written(tmp_path, tomli_w.dumps(data))).status
    assert refused > 25


def test_any_number_of_warnings_leave_it_playable(chasegame, tmp_path):
    unreached = "".join(f'[[scenes]]\nid = "s{at}"\nending = "win"\n' for at in range(150))
    path = written(tmp_path, PIE + unreached)
    checked = chasegame("check", path)
    assert checked.status == chasegame("play", path).status == 0 and "can reach s0" in checked.err

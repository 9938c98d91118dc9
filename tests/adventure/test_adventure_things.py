"""An adventure's things in its chases, and its branches on their endings."""

import pytest
import tomli
import tomli_w
from adventure_support import CLOG, PIE, ROOT, begun, edited, load, penny, written

from chasegame.engine.table import Choice
from chasegame.modes.adventure import saving
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session
from chasegame.saves import sealed
from chasegame.stored import Stored

ARMED = edited(('[[things]]\nid = "limp"', f'{CLOG}\n[[things]]\nid = "limp"'))


def pie(chase=None, stunt=None, **scenario):
    """With a clog to throw, and no obstacles."""
    data = tomli.loads(ARMED)
    (leg,) = data["chases"]
    leg |= chase or {}
    leg["scenario"] |= {"places": [{"id": "cloister", "name": "the cloister", "terrain": "open"}]} | scenario
    data["things"][0]["stunts"][0] |= stunt or {}
    return data


def playing(tmp_path, data, choice="shod"):
    journey = Journey(
        load(written(tmp_path, tomli_w.dumps(data))), Settings("d20", 1, people=(0,), pursuers="autopilot")
    )
    for name in ("nan", choice):
        journey.choose(next(option for option in journey.options if option.id == name))
    return journey, Session(journey.step.record)


def until_action(session):
    session.advance()
    while session.question.ask != "action":
        session.answer(session.question.moves[0])
        session.advance()
    return {session.chase.command(move): move for move in session.question.moves}


def to_the_end(journey, session):
    session.advance()
    while isinstance(choice := session.question, Choice):
        session.answer(session.chase.rules.autopilot(session.chase, choice))
        session.advance()
    journey.finish(session)
    return journey.step.held


@pytest.mark.parametrize("thrown", [False, True])
def test_a_thing_enters_at_1_and_is_kept_if_any_is_left(tmp_path, thrown):
    journey, session = playing(tmp_path, pie())
    moves = until_action(session)
    assert session.chase.world.count_of("clogs") == 1 and session.chase.runners[0].sheet.toughness == 7
    if thrown:
        session.answer(moves["stunt clog"])
        session.advance()
        assert session.chase.runners[0].sheet.toughness == 5 and not journey.kit(session.chase)
    assert ("clogs" in to_the_end(journey, session)) != thrown
    assert ("Gone: a pair of clogs." in [line.text for line in journey.step.lines]) == thrown


def test_without_the_thing_there_is_no_stunt(tmp_path):
    assert not playing(tmp_path, pie(), "barefoot")[1].scenario.all_stunts


def test_a_stunt_can_gain_one_of_the_adventures_things(tmp_path):
    data = pie(stunt={"success": {"gain": "limp"}})
    del data["things"][0]["stunts"][0]["d20"]
    journey, session = playing(tmp_path, data)
    session.answer(until_action(session)["stunt clog"])
    assert session.chase.runners[0].sheet.skills["athletics"] == 10 and "limp" in to_the_end(journey, session)


def test_where_ids_clash_the_two_stay_separate(tmp_path):
    own = {"things": [{"id": "clogs", "start": 3}, {"id": "limp", "start": 1}], "rounds": 1}
    own |= {"stunts": [{"id": "clog", "label": "Dance", "free": True, "uses": 3, "spends": "clogs"}]}
    journey, session = playing(tmp_path, pie(**own))
    for _ in range(3):
        session.answer(until_action(session)["stunt clog"])
    assert [each for each in until_action(session) if "stunt" in each] == ["stunt clog-2"]
    assert to_the_end(journey, session) == {"nan", "clogs"}


def test_a_chase_saved_after_a_throw_opens_without_the_thing(tmp_path):
    journey, session = playing(tmp_path, pie(rounds=9))
    session.answer(until_action(session)["stunt clog"])
    session.advance()
    again = saving.read(Stored(tomli.loads(saving.JourneyWriter(journey).contents()[1]), ""))
    chase = Session(again.step.record).chase
    assert chase.round == session.chase.round > 1 and again.holding(chase) == {"nan"}


def test_a_thing_may_still_change_how_the_player_starts_and_skips_what_a_character_lacks(tmp_path):
    data = pie({"play_as": "verger", "changes": []})
    nan = data["characters"][0]
    sling = {"weapons": [{"id": "sling", "name": "sling", "attack": 1, "damage": 1}]}
    data["characters"].insert(0, nan | {"id": "ned", "d20": nan["d20"] | sling})
    data["things"][0] |= {
        "set": {"range": "long"},
        "add": {"d20": {"cmb": 2, "weapons": {"sling": {"attack": 2}}}},
    }
    runner = playing(tmp_path, data)[1].chase.runners[1]
    assert (runner.range, runner.sheet.cmb, runner.sheet.weapons) == ("long", 2, ())


@pytest.mark.parametrize(("choice", "ending"), [("shod", "penance"), ("barefoot", "supper")])
def test_an_adventure_branches_on_a_named_ending(tmp_path, choice, ending):
    changes = [{"when": "clogs", "add": {"endings": [{"id": "heard", "when": "clogs"}]}}]
    branch = {"changes": changes, "endings": [{"id": "heard", "to": "penance", "gain": "limp"}]}
    journey, session = playing(tmp_path, pie(branch, events=[{"end": "escaped"}]), choice)
    assert ("limp" in to_the_end(journey, session), journey.ending.id) == (choice == "shod", ending)


def test_skills_serve_the_characters_and_every_chase(tmp_path):
    data = pie(stunt={"d20": {"skill": "quoits", "dc": 9}}) | {"skills": ["quoits"]}
    data["characters"][0]["d20"]["skills"]["quoits"] = 7
    data["chases"][0]["scenario"]["pursuers"][0]["d20"]["skills"]["quoits"] = 1
    journey, session = playing(tmp_path, data)
    move = until_action(session)["stunt clog"]
    assert session.question.roll_for(session.chase, move).check.bonus == 7 + 2
    assert saving.read(Stored(tomli.loads(saving.JourneyWriter(journey).contents()[1]), "")).step.record


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('spends = "clogs"', 'spends = "cloggs"', "Did you mean clogs?"),
        ('who = "lead"', 'places = "nave"', 'In cloister: No place has the id "nave"'),
        ("fall_back = 1 }", 'whom = "self", fall_back = 1 }', "the lead cannot move"),
        (
            'won.to = "supper"',
            'endings = [{ id = "rich", to = "supper" }]\nwon.to = "supper"',
            "No ending has",
        ),
        ("dc = 15", 'dc = "hard"', "whole number"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(chasegame, tmp_path, old, new, message):
    text = edited((old, new), text=ARMED)
    ran = chasegame("check", written(tmp_path, text))
    line = text[: text.index(new)].count("\n") + 1
    assert (
        ran.err.count(": error:") == 1
        and f":{line}: error:" in ran.err
        and message in " ".join(ran.err.split())
    )


@pytest.mark.parametrize("throwable", [False, True])
def test_check_knows_that_a_thing_may_be_spent_in_a_chase(chasegame, tmp_path, throwable):
    data = tomli.loads(ARMED if throwable else PIE)
    del data["scenes"][0]["choices"][1]
    data["scenes"][1] = {
        "id": "supper",
        "choices": [{"id": "on", "label": "On", "when": "clogs", "to": "penance"}],
    }
    ran = chasegame("check", written(tmp_path, tomli_w.dumps(data)))
    assert ("dead end for a player without clogs" in " ".join(ran.err.split())) == throwable


def test_the_bun_can_be_thrown_and_then_the_goose_can_think():
    journey = begun(penny(), "tace")
    session = Session(journey.open(penny().plot.stops["goose"], journey.step.held | {"bun"}, 1))
    session.settings = session.settings.seated(session.settings.player)
    before = session.chase.runners[0].sheet.skills["athletics"]
    while "stunt bun" not in (moves := until_action(session)):
        session.answer(next(iter(moves.values())))
    session.answer(moves["stunt bun"])
    session.advance()
    assert session.chase.runners[0].sheet.skills["athletics"] == before + 4


def test_a_first_release_save_keeps_a_chase_that_ended_with_nobody_in_sight():
    """The lead rolled Extend Range then, and no longer does."""
    journey = saving.read(sealed.unseal(ROOT / "tests" / "adventure" / "pie-save.toml"))
    story, session = journey.story(), Session(journey.records[0])
    assert (session.cut_short, session.chase.ending.kind, journey.story()) == (False, "escaped", story)
    assert session.chase.runners[0].sheet.toughness == 7

"""Overrides at the moments when a rule set has something half done."""

from support import scenario
from table_support import seated

from chasegame.engine.table import Choice
from chasegame.modes.gm import rulings as calls

GUNNER = {"skills": {"gunnery": "2D"}, "weapons": [{"id": "g", "name": "g", "damage": "9D"}]}


def armed(rules, sheet):
    runners = [{"id": name, "name": name, rules: sheet} for name in "abc"]
    places = [{"id": "p", "name": "p", "terrain": "open"}]
    return seated(
        scenario({"title": "T", "lead": runners[0], "pursuers": runners[1:], "places": places}), rules
    )


def play(session, wanted, face=1, until=lambda: False):
    """To the end of the round. `wanted` gives runners' commands; the rest is the autopilot's, and `face`."""
    rolled = []
    while (question := session.question) and not until():
        if isinstance(question, Choice):
            own = [
                move for move in question.moves if session.chase.command(move) in wanted.get(question.who, ())
            ]
            session.answer(own[0] if own else session.chase.rules.autopilot(session.chase, question))
        else:
            rolled.append((question.who, question.roll.label))
            session.answer([face] * len(question.roll.dice))
        session.go_on()
    return rolled


def overrule(session, read, text):
    session.override(*read(session, text))
    session.go_on()


def firing():
    """Both followers have declared a shot of 2D, which cannot hit from Medium, and the first is due."""
    session = armed("d6", GUNNER)
    shots = {1: ["fire a g", "shots 1"], 2: ["fire a g", "shots 1"]}
    play(session, shots, until=lambda: "Gunnery" in getattr(session.question[1], "label", ""))
    return session


def test_a_d6_shot_brought_within_range_does_its_damage():
    session = firing()
    overrule(session, calls.range_, "b short")
    play(session, {}, face=6)
    assert session.chase.ending.kind == "wrecked"


def test_a_d6_runner_taken_out_and_put_back_has_lost_its_shots():
    session = armed("d6", GUNNER)
    play(session, {1: ["fire a g", "shots 1"]}, until=lambda: session.question.who == 2)
    overrule(session, calls.remove, "b")
    overrule(session, calls.range_, "b medium")
    assert play(session, {}) == [(who, "Dexterity 2D") for who in range(3)]


def test_a_narrative_runner_taken_out_stops_evading():
    session = armed("narrative", {"weapons": [{"id": "g", "name": "g", "damage": 1}]})
    play(session, {1: ["evade"]})
    assert session.guide.condition(session.chase, 1) == ["evading"]
    overrule(session, calls.remove, "b")
    overrule(session, calls.range_, "b medium")
    assert session.guide.condition(session.chase, 1) == []

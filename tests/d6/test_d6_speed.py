from collections import defaultdict

import pytest
from d6_support import ARMED, Play, runner
from support import SAMPLES, ended, scenario

from chasegame.engine.branching import Branching
from chasegame.rules.chase import Chase
from chasegame.rules.d6.ruleset import RULESET

CHUTE = {"exits": [{"id": "chute", "name": "the chute", "to": "there"}]}


def card(size="minor", **numbers):
    return [{"id": "rock", "name": "a rock", "kind": "barrier", "size": size, "round": 1, "d6": numbers}]


@pytest.mark.parametrize(
    ("lead", "follower", "ranges"),
    [
        ("away", "toward", ["long", "medium", "short"]),
        ("toward", "toward", ["short"] * 3),
        ("away", "away", ["long"] * 3),
        ("toward", "away", ["short", "medium", "long"]),
    ],
)
def test_headings_and_rolls_settle_the_range(lead, follower, ranges):
    assert [Play().feed(lead, follower).roll(10, total)["cutter"].range for total in (9, 10, 11)] == ranges


def test_one_lead_roll_meets_every_follower():
    play = Play(None, runner("a"), runner("b")).feed("away", "toward", "toward").roll(10, 11, 9)
    assert (play["a"].range, play["b"].range) == ("short", "long")


def test_starts_outside_the_bands_are_brought_in():
    play = Play(None, runner("a", range="point blank"), runner("b", range="extreme"))
    assert (play["a"].range, play["b"].range) == ("short", "long")


def test_past_long_is_gone():
    play = Play(None, runner("cutter", range="long")).feed("away", "toward").roll(10, 9)
    assert (play["cutter"].range, ended(play.chase)) == ("gone", "escaped")


@pytest.mark.parametrize(
    ("lead", "follower", "total", "ending"),
    [("away", "toward", 11, "caught"), ("toward", "toward", 3, "caught"), ("toward", "away", 3, "")],
)
def test_the_catch_needs_a_pursuer_heading_toward(lead, follower, total, ending):
    play = Play(None, runner("cutter", range="short")).feed(lead, follower).roll(10, total)
    assert (ended(play.chase), play["cutter"].range) == (ending, "short")


def test_an_escort_comes_no_nearer_than_short():
    play = Play(None, runner("tug", range="short", side="escort"), runner("cutter"))
    play.feed("away", "toward", "toward").roll(10, 18, 10)
    assert (ended(play.chase), play["tug"].range) == ("", "short")


def test_a_latecomer_comes_in_without_a_roll_and_declares():
    play = Play(None, runner("cutter"), runner("late", arrives=2)).feed("away", "toward").roll(10, 10)
    play.feed("away", "toward", "toward").roll(10, 10, 11)
    assert play["late"].range == "short"


def test_in_a_race_a_catch_takes_the_lead():
    play = Play(None, runner("cutter", range="short"), catch="overtake", rounds=1)
    play.feed("away", "toward").roll(10, 11)
    assert (play.chase.lead, play["wren"].range, play.chase.ending.winner) == (1, "short", "pursuers")


def test_piloting_adds_dice_and_pips_separately():
    lead = runner("wren", speed="3D+2", skills={"piloting": "2D+2"})
    assert Play(lead).feed("away", "fly", "toward").rolling == "Speed 5D+4"
    assert Play(lead).feed("away", "coast", "toward").rolling == "Speed 3D+2"


def test_on_foot_the_speed_code_is_dexterity_alone():
    play = Play(runner("wren", "foot", dexterity="4D+1", skills={"piloting": "5D"}))
    assert play.feed("away", "toward").rolling == "Dexterity 4D+1"


def test_an_exit_is_one_action_and_always_works():
    play = Play(runner("wren", skills={"piloting": "3D"}), place=CHUTE).feed("take chute")
    assert play.options == ["away", "toward"]
    assert play.feed("away", "fly", "toward").rolling == "Speed 5D"
    assert play.roll(5, 5).question and play.chase.place.id == "there"


def test_an_exit_can_leave_no_piloting_to_add():
    play = Play(runner("wren", skills={"piloting": "1D+2"}), place=CHUTE)
    assert play.feed("take chute", "away", "toward").rolling == "Speed 3D"


@pytest.mark.parametrize(("option", "code"), [(True, "Speed 5D"), (False, "Speed 7D")])
def test_flying_short_handed_is_optional(option, code):
    play = Play(runner("wren", skills={"piloting": "4D"}, minimum_crew=3), d6={"short_handed": option})
    assert play.feed("away", "fly", "toward").rolling == code


@pytest.mark.parametrize(
    ("place", "obstacles", "needs"),
    [
        ({"terrain": "open"}, card("minor"), 5),
        ({"terrain": "close"}, card("moderate"), 15),
        ({"terrain": "tight"}, card("major"), 25),
        ({}, card("major", difficulty=7), 7),
        ({"d6": {"difficulty": 12}}, [], 12),
        ({"d6": {"difficulty": 12}}, card("minor"), 12),
        ({"d6": {"difficulty": 12}}, card("moderate"), 15),
        ({}, [], 0),
    ],
)
def test_the_difficulty(place, obstacles, needs):
    play = Play(place=place, obstacles=obstacles).feed("away", "toward")
    assert play.question.roll.peril.difficulty == needs


@pytest.mark.parametrize(
    ("place", "own", "damage"),
    [
        ({}, {}, "4D"),
        ({}, {"max_damage": 2}, "2D"),
        ({"damage": "6D+1"}, {}, "6D+1"),
        ({"damage": "6D+1"}, {"max_damage": 3}, "3D"),
    ],
)
def test_the_winner_collides_too_after_the_range_changes(place, own, damage):
    play = Play(place={"d6": place}, obstacles=card("moderate", **own)).feed("away", "toward").roll(6, 5)
    assert (play["cutter"].range, play.rolling) == ("long", f"Damage {damage}")
    assert play.events[-3:] == [("crashes", "wren"), ("blunders", "cutter"), ("falls-back", "cutter")]


def test_shields_but_not_evasion_meet_a_collision_at_its_difficulty():
    play = Play(runner("wren", shields=True, **ARMED), place={"d6": {"difficulty": 17}})
    play.say("away, fly", "toward").roll(16, 17)
    assert play.options == ["shields", "brace"]
    assert play.feed("shields").rolling == "Shields 5D"
    assert play.roll(17).events[-1] == ("deflects", "wren")


def test_a_pursuer_disabled_by_its_collision_catches_nobody():
    play = Play(None, runner("cutter", range="short"), place={"d6": {"difficulty": 15, "damage": "4D"}})
    assert ended(play.feed("away", "toward").roll(5, 6, 4, 18, 24, 3).chase) == "escaped"


def test_a_wrecked_lead_loses_with_nobody_left():
    play = Play(None, runner("cutter", range="long"), place={"d6": {"difficulty": 15, "damage": "4D"}})
    assert ended(play.feed("away", "toward").roll(6, 5, 24, 3).chase) == "wrecked"


def test_the_trench_on_autopilot():
    def weigh(fork, branches):
        whole = sum(weight for _, weight in fork.outcomes)
        pairs = zip(fork.outcomes, branches, strict=True)
        return [(chase, part * weight / whole) for (_, weight), paths in pairs for chase, part in paths]

    table = Branching(lambda chase, question: [RULESET.autopilot(chase, question)])
    paths, wins = [(Chase(scenario((SAMPLES / "trench.toml").read_text()), RULESET), 1.0)], 0.0
    while paths:
        # Always the least advanced states, so that equal ones meet before they are stepped.
        stage = min(map(_stage, (chase for chase, _ in paths)))
        states, chances = {}, defaultdict(float)
        for chase, chance in paths:
            due = _stage(chase) == stage
            for after, part in (
                table.unfold(chase, lambda after, _: [(after, 1)], weigh) if due else [(chase, 1)]
            ):
                if after.ending:
                    wins += chance * part * (after.ending.winner == "lead")
                    continue
                for each in after.runners:
                    each.lost = min(each.lost, each.sheet.speed.dice)  # more would change nothing here
                key = after.key()
                states[key] = after
                chances[key] += chance * part
        paths = [(states[key], chance) for key, chance in chances.items()]
    assert round(wins, 6) == 0.678724


def _stage(chase):
    return chase.round + (chase.resting) / 2

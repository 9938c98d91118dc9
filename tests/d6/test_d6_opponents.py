"""What the opponents declare, and who is said to declare it."""

import random
from collections import Counter
from itertools import islice

import pytest
from d6_support import ARMED, GUN, Play, runner
from generated import questions

from chasegame.analysis.foresight.nodes import Chance, Over
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.study import Study
from chasegame.engine.game import Event
from chasegame.engine.table import Choice
from chasegame.rules.d6 import lookahead
from chasegame.rules.d6.lookahead import LOOKAHEAD
from chasegame.rules.d6.volleys import volleys
from chasegame.rules.effects import perform
from chasegame.rules.lookahead import Detail
from chasegame.rules.terms import TEMPERS
from chasegame.scenario import library

GUNNER = {"id": "ash", "name": "Ash", "skills": {"gunnery": "3D"}, "weapons": [GUN | {"fire_control": "5D"}]}
ROBOT = {"id": "bolt", "name": "Bolt", "skills": {"piloting": "3D"}}


def declare(play):
    """Seasoned opponents answer until the first roll. Returns each runner's commands."""
    opponents, said = Opponents(play.chase.scenario, "d6"), {}
    while isinstance(question := play.question, Choice):
        command = play.chase.command(opponents.choose("seasoned", play.chase, question, 0.5))
        said.setdefault(play.chase.scenario.cast[question.who].id, []).append(command)
        play.feed(command)
    return said


def expected(play):
    return [play.chase.command(move) for move in LOOKAHEAD.shortlist(play.chase, play.question, Detail.USUAL)]


def test_look_ahead_expects_a_helm_that_frees_the_gunner():
    assert expected(Play(runner("wren", **ARMED, crew=[ROBOT])).feed("away")) == ["fly", "fly bolt"]
    unarmed = runner("wren", skills={"piloting": "6D"}, crew=[ROBOT])
    assert expected(Play(unarmed).feed("away")) == ["fly"]


@pytest.mark.parametrize(("control", "shots"), [("0D", "shots 1"), ("5D", "shots 3")])
def test_look_ahead_expects_the_burst_that_hits_most(control, shots):
    gunner = GUNNER | {"weapons": [GUN | {"fire_control": control}]}
    play = Play(runner("wren", crew=[gunner]), runner("cutter", range="short"))
    assert expected(play.feed("away", "fire cutter gun")) == [shots]


@pytest.mark.parametrize("temper", TEMPERS)
def test_an_escort_fires_hard_at_whoever_is_nearest_the_lead(temper):
    escort = runner("tug", range="medium", side="escort", **ARMED) | {"temper": temper}
    play = Play(None, runner("far", range="long"), runner("near", range="short"), escort)
    assert declare(play)["tug"] == ["toward", "fly", "fire near gun", "shots 3"]


def test_an_escort_about_to_be_left_behind_keeps_its_dice_for_speed():
    play = Play(
        runner("wren", speed="9D"), runner("cutter"), runner("tug", range="long", side="escort", **ARMED)
    )
    assert declare(play)["tug"] == ["toward", "fly", "hold"]


def test_a_wary_runners_gunner_takes_free_shots():
    lead = runner("wren", crew=[GUNNER]) | {"temper": "wary"}
    assert "fire cutter gun" in declare(Play(lead, runner("cutter", hull="12D")))["wren"]


def test_a_gunners_declared_and_lost_shots_are_told_as_the_gunners():
    gunner = GUNNER | {"weapons": [GUN | {"reach": "medium"}]}
    play = (
        Play(runner("wren", crew=[gunner])).feed("away", "fire cutter gun", "shots 1", "toward").roll(18, 3)
    )
    events = [entry for step in play.game.played for entry in step.entries if isinstance(entry, Event)]
    named = [(event.kind, event.facts["crew"]) for event in events if "crew" in event.facts]
    assert named == [("crew-aims", "Ash"), ("crew-loses-shot", "Ash")]


def test_look_ahead_keeps_old_damage_for_the_speed_roll_and_no_longer():
    play = Play()
    play.chase.runners[0].lost = 2
    before = play.feed("away").chase.runners[0].copy()
    after = play.feed("toward").roll(3).chase.runners[0].copy()
    LOOKAHEAD.blur(before, False)
    LOOKAHEAD.blur(after, False)
    assert (before.lost, after.lost) == (2, 0)


def fates(node, found, chance=1.0, harm=0.0):
    """The chance of each way that a round can end, and the harm that is expected."""
    if type(node) is Chance:
        for child, weight, more in node.arms:
            fates(child, found, chance * weight, harm + more)
    elif type(node) is Over:
        found[node.won] += chance
    else:
        found.update(onward=chance, harm=chance * harm)
    return found


@pytest.mark.parametrize(
    ("name", "error"), [("asteroid-field", 2e-3), ("highway", 2e-3), ("rooftops", 2e-3), ("dogfight", 0.03)]
)
def test_one_pass_over_the_volleys_comes_to_what_every_path_does(name, error, monkeypatch):
    """Only a shield operator's actions are guessed at, and only the last of these has shields."""
    scenario, pairs = library.find(name), []
    with monkeypatch.context() as patch:
        patch.setattr(lookahead, "volleys", lambda pair: pairs.append(pair.copy()) or volleys(pair))
        opponents = Study(scenario, "d6").opponents
        for game in islice(questions(scenario, "d6", random.Random(1)), 30):
            opponents.choose("seasoned", game.state, game.question, 0.5)
    pairs = [each for each in pairs if not each.awaits(perform)]  # every path would keep its harm past those
    pairs = pairs[:: len(pairs) // 25]
    quick = [fates(opponents.judge.outlook.near.node(each.copy()), Counter()) for each in pairs]
    monkeypatch.setattr(lookahead, "volleys", lambda pair: ())
    graph = Opponents(scenario, "d6").judge.outlook.near
    assert any(each["harm"] for each in quick)
    for pair, found in zip(pairs, quick, strict=True):
        slow = fates(graph.node(pair), Counter())
        for key in {*found, *slow}:
            assert found[key] == pytest.approx(slow[key], abs=error), key

"""Races, where the lead changes."""

import random

import pytest
from d20_support import BOW, Run, at, card
from support import SAMPLES, ended, scenario

from chasegame.engine.sampling import Sampling
from chasegame.rules.chase import Chase
from chasegame.rules.d20.ruleset import RULESET
from chasegame.rules.terms import BANDS

FRAIL = {"minion": True}
GUNNER = {"id": "gunner", "name": "the gunner", "weapons": [BOW]}
WRECK = ("avoid", 1, 1)  # the lead crashes into a barrier, and is disabled


def race(*followers, **keys):
    return Run(*followers, catch="overtake", **keys)


def level(followers):
    """A round in which nobody moves."""
    return ("extend", 10, *[10] * followers, *["stay"] * followers)


def field(run):
    names = [runner.id for runner in run.scenario.cast]
    assert sorted([run.chase.lead, *run.chase.followers]) == list(range(len(names)))
    return {name: "leads" if name == run.lead else run[name].range for name in names}


def test_a_catch_takes_the_lead_and_the_nearest_follow_at_short():
    run = race(at("point-blank"), at("point-blank"), at("short"), at("long")).round(*level(4))
    assert field(run) == {"lead": "short", "a": "leads", "b": "short", "c": "short", "d": "long"}
    assert (ended(run.chase), run.declare().asked) == ("", ("a", "action"))


def test_the_side_that_leads_at_the_end_wins():
    def result(run):
        return ended(run.chase), run.chase.ending.winner

    assert result(race(at("point-blank"), rounds=1).round(*level(1))) == ("outlasted", "pursuers")
    run = race(at("point-blank"), rounds=3).round(*level(1)).round("extend", 10, 15, "stay")
    assert result(run.round(*level(1))) == ("outlasted", "lead")
    run = race(at("point-blank")).round(*level(1)).round("extend", 10, 5, "shortcut", 1)
    assert result(run.round(1)) == ("escaped", "pursuers")


def test_pursuers_and_escorts_swap_parts_with_the_lead():
    run = race(at("point-blank"), at("short"), at("short", side="escort")).round(*level(3))
    run.round("extend", 10, 10, 15, 15, "stay", "stay", "stay").round(*level(3))
    assert field(run) == {"lead": "short", "a": "short", "b": "short", "c": "leads"}


@pytest.mark.parametrize(
    ("followers", "initiative", "heir"),
    [
        ((at("long"), at("medium")), (9, 8, 7), "b"),
        ((at("medium"), at("medium")), (9, 7, 8), "b"),
        ((at("short", side="escort"), at("long")), (9, 8, 7), "b"),
        ((at("short", side="rival"), at("long")), (9, 8, 7), "a"),
    ],
)
def test_the_nearest_pursuer_replaces_a_disabled_lead(followers, initiative, heir):
    run = race(*followers, initiative=initiative, obstacles=[card()]).round(*WRECK)
    assert (run.lead, field(run)["lead"]) == (heir, "gone")


def test_with_no_pursuer_in_the_chase_one_who_is_out_replaces_a_disabled_lead():
    run = race(at("short", side="escort"), {}, obstacles=[card()]).set("b", status="out").round(*WRECK)
    assert (field(run), ended(run.chase)) == ({"lead": "gone", "a": "short", "b": "leads"}, "")


def test_a_new_lead_with_nobody_left_to_beat_has_won():
    run = race({}, {}, obstacles=[card()]).round(*WRECK)
    assert (ended(run.chase), run.chase.ending.winner) == ("escaped", "pursuers")


@pytest.mark.parametrize("answers", [WRECK, ("barnstorm", 15, 1)])
def test_a_change_of_lead_voids_the_rest_of_the_maneuver(answers):
    run = race(at("point-blank"), at("point-blank", side="rival"), at("long"), obstacles=[card()]).round(
        *answers
    )
    assert field(run) == {"lead": "gone", "a": "leads", "b": "short", "c": "long"}
    assert [run.asked, run.feed("stay").asked] == [("b", "action"), ("c", "action")]
    assert run.feed("stay").declare().asked == ("a", "action")


def test_a_new_lead_loses_its_turn_that_round_but_its_crew_do_not():
    run = race(
        at("medium", side="rival", weapons=[BOW]), at("short", crew=[GUNNER]), lead={**FRAIL, "defense": 0}
    )
    run.round("extend", 10, 10, 10, "attack lead bow", 20, 1)
    assert field(run) == {"lead": "gone", "a": "medium", "b": "leads"}  # the hit was by 5, and moved nobody
    assert (run.asked, run.options) == (("b", "crew"), ["attack a bow", "hold"])
    assert run.feed("hold").asked[1] == "attitude"


def test_in_random_races_everyone_is_always_somewhere_legal():
    source = (SAMPLES / "full-d20.toml").read_text(encoding="utf-8")
    scene = scenario('catch = "overtake"\n' + source.replace("toughness = 9", "toughness = 0"))
    dice, changes = random.Random(1), {"overtaken": 0, "disabled": 0}

    def choose(who, menu, moves, seat):
        assert ("extend" in [move.verb for move in moves]) <= (who == chase.lead)
        assert ("stay" in [move.verb for move in moves]) <= (who != chase.lead)
        return dice.choice(moves)

    table = Sampling(dice.random, choose)
    for _ in range(300):
        chase = Chase(scene, RULESET)
        while not ended(chase):
            old = chase.lead
            chase.step(table)
            ranges = {chase.runners[who].range for who in chase.followers}
            assert sorted([chase.lead, *chase.followers]) == list(range(len(scene.cast)))
            assert chase.runners[chase.lead].range == "point-blank"
            assert ranges <= {*BANDS, "out", "gone"}
            if chase.lead != old:
                changes["disabled" if chase.runners[old].disabled else "overtaken"] += 1
                assert "point-blank" not in ranges
    assert min(changes.values()) > 20

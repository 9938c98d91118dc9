"""The risk beside a plan comes true when the real opponents play the round out."""

import random
import re
from math import sqrt
from pathlib import Path

import pytest

from chasegame.analysis.assumptions import sensibly
from chasegame.analysis.walk import follow
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.modes.chase import forecast, menace
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import STOPPED
from chasegame.scenario import library

FIGURES, RUNS = Path(__file__).parent / "figures", 500


def offers_after(name, rules, seat, seed, typed, **levels):
    path = FIGURES / f"{name}.toml"
    scenario = library.find(str(path) if path.exists() else name)
    mode = Solo(Audience(), Record(scenario, Settings(rules, seed, **levels).seated(seat)))
    for line in typed:
        mode.prompt()
        mode.take(line)
    mode.prompt()
    return mode.view.offers(mode.view.session.question)


def share_lost(offer, policy="seasoned", runs=RUNS):
    """The player's crew act as they do when they have no orders."""
    rng, over = random.Random(0), look_ahead(offer.chase.rules.name).reckoning_ends(offer.chase)

    def lost():
        chase, plan = offer.chase.rewound(), offer.plan

        def choose(*asked):
            nonlocal plan
            if (choice := Choice(*asked)).who != offer.choice.who or choice.ask == "crew":
                return offer.session.opponents.choose(policy, chase, choice, rng.random())
            move, plan = follow(plan, choice)
            return move or sensibly(chase, choice)

        table = Sampling(rng.random, choose)
        while not (chase.ending or over(chase)):
            chase.step(table)
            if chase.lead != offer.chase.lead or chase.members_lost() > offer.chase.members_lost():
                return True
        return bool(chase.ending) and chase.ending.kind in STOPPED

    return sum(lost() for _ in range(runs)) / runs


def near(shown, real, runs=RUNS):
    return abs(shown - real) < 0.01 + 3 * sqrt(shown * (1 - shown) / runs)


CASES = {
    "a leaper who has still to declare goes Cautious": ("midwife", "d20", 0, 205, "42122"),
    "the first prompt": ("pulled-back-in", "d20", 0, 1, ""),
    "a hanger": ("hanger-and-obstacle", "d20", 0, 4, "1"),
    "a pack brings back one who had a hold": ("bear", "d20", 0, 114, "113"),
    "two stunts do so together": ("rooftops", "d20", 1, 129, "3142"),
    "the quarry has tricks": ("rooftops", "d20", 1, 204, "4"),
    "a party makes a stand": ("wassail", "d20", 1, 203, "1125"),
    "the leader of a race has tricks": ("sands", "narrative", 1, 203, ""),
    "a pilot coasts for a stunt": ("dogfight", "d6", 0, 205, "22122"),
    "a leap is passed up for a star": ("constance", "d20", 0, 409, "212"),
    "and by one who hunts a party": ("wassail", "d20", 0, 409, "4122"),
    "a holder gives ground, with a packmate near": ("cordon", "d20", 0, 401, "214"),
    "the quarry takes an exit before it is in reach": ("house-detective", "d20", 1, 402, "41"),
    "the quarry's own trick may fail": ("back-pay", "d20", 1, 412, "2112"),
    "a rival hampers the leader": ("sands", "narrative", 0, 406, "4"),
    "a pursuer eases off before a stunt": ("canyon-run", "narrative", 0, 409, "22"),
    "one drops out and brings a latecomer in": ("highway", "narrative", 0, 407, "1"),
    "a rival's stunt may fail": ("sands", "narrative", 0, 508, "4"),
    "a pursuer has two stunts before the check": ("highway", "narrative", 0, 508, "416"),
    "the crew may shoot down a leaper": ("asteroid-field", "d20", 0, 504, "322"),
    "or a pursuer who is about to win the check": ("highway", "narrative", 0, 501, "23"),
    "or provoke a leap": ("constance", "d20", 0, 22, "11111"),
    "a hunter's crew may wreck the quarry": ("constance", "d20", 1, 504, "311133231114"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_risk_comes_true(case):
    for each in offers_after(*CASES[case]):
        shown = float(each.outcome.lost)
        # Of so many small samples, one may be far out by luck.
        assert any(near(shown, share_lost(each, runs=runs), runs) for runs in (RUNS, 10 * RUNS)), each.command


@pytest.mark.parametrize("policy", ["seasoned", "autopilot"])
def test_it_follows_the_level_that_the_pursuers_play_at(policy):
    for each in offers_after("three-holders", "d20", 0, 1, "", pursuers=policy):
        assert near(float(each.outcome.lost), share_lost(each, policy))


def test_a_rookies_whims_hide_no_threat():
    offers = offers_after("back-pay", "d20", 0, 401, "2147", pursuers="rookie")
    found = [(float(each.outcome.lost), share_lost(each, "rookie")) for each in offers]
    assert max(real for _, real in found) > 0.2
    assert all(shown > real or near(shown, real) for shown, real in found), found


def test_the_crew_are_counted_as_their_orders_have_them():
    free, held = (
        offers_after("asteroid-field", "d20", 0, 504, [*"322", *order])[1].outcome.lost
        for order in ([], ["crew, hold fire"])
    )
    assert held - free > 0.15


def test_a_d6_warning_counts_whole_bursts():
    offer = offers_after("school-run", "d6", 0, 207, "5643")[1]
    (warning,) = menace.for_people(offer)
    points = int(warning.partition("about ")[2].split()[0])
    assert abs(offer.outcome.lost + points / 100 - share_lost(offer)) < 0.07


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            ("constance", "d20", 0, 402, "212"),
            "Maren has other plans for now, or she would catch you 35% of the time.",
        ),
        (
            ("rooftops", "d20", 1, 403, "25"),
            "Ilse will do more than run, so the chance of a catch is 8%, not 62%.",
        ),
    ],
)
def test_a_near_catch_that_will_not_come_is_explained(game, words):
    assert any(words in menace.for_people(each) and share_lost(each) < 0.12 for each in offers_after(*game))


def test_full_odds_leave_no_gap_for_a_leap_that_is_passed_up():
    offer = offers_after("constance", "d20", 0, 5, ["", "1", "", "", "2", "1", "1"])[0]
    ranges = forecast.in_full(offer)[0]
    assert offer.outcome.lost < 0.1 and "placed to catch" in ranges
    assert abs(sum(map(int, re.findall(r"(\d+)%", ranges))) - 100) <= 5

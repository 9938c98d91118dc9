"""Simulates a scenario and tests what its [expect] tables say."""

from collections.abc import Iterator
from typing import NamedTuple

from chasegame.analysis.simulation.playtest import Playtest
from chasegame.analysis.simulation.runner import Match
from chasegame.levels import DEFAULT_SEED
from chasegame.rules.scenario import Expectation, Scenario
from chasegame.words import listed


class Verdict(NamedTuple):
    rules: str
    key: str
    measured: float
    met: bool
    message: str
    gap: float  # how far it is from being met, in about percentage points


def verdicts(scenario: Scenario) -> Iterator[Verdict]:
    """From the same chases as `simulate` begins with."""
    for rules, expected in scenario.expect.items():
        yield from judged(played(scenario, rules, expected), expected)


def playtest_for(scenario: Scenario, rules: str, expected: Expectation) -> Playtest:
    side = expected.side or scenario.side_of(scenario.seat)
    seats = [who for who in (scenario.seat, *range(len(scenario.cast))) if scenario.side_of(who) == side]
    levels = (expected.level, expected.against) if side == "lead" else (expected.against, expected.level)
    return Playtest(scenario, Match(rules, *levels, expected.runs), seats[0])


def played(scenario: Scenario, rules: str, expected: Expectation) -> Playtest:
    test = playtest_for(scenario, rules, expected)
    sum(test.run(matches_for(test, expected), DEFAULT_SEED))
    return test


def matches_for(test: Playtest, expected: Expectation) -> list[Match]:
    more = {
        "over_autopilot": test.played_by("autopilot", test.side),
        "over_rote": test.played_by("rote", test.side),
        "flat": test.asking,
    }
    return [test.match, *(more[name] for name in expected.wishes if name in more)]


def judged(test: Playtest, expected: Expectation) -> Iterator[Verdict]:
    scenario, rules, side, tally = test.scenario, test.match.rules, test.side, test.good
    wins = round(100 * tally.wins_for(side), 1)
    who = f"the {expected.level} {side}"
    if expected.wins:
        low, high = expected.wins
        verb = "wins" if side == "lead" else "win"
        message = f"{who} {verb} {wins:g}% of {tally.runs:,} chases; expected {low}% to {high}%"
        yield Verdict(rules, "wins", wins, low <= wins <= high, message, max(low - wins, wins - high))
    if expected.median_rounds:
        low, high = expected.median_rounds
        median = tally.length(0.5)
        message = f"the median chase ends in round {median}; expected {low} to {high}"
        sooner = sum(count for rounds, count in tally.lengths.items() if rounds < low) / tally.runs
        later = sum(count for rounds, count in tally.lengths.items() if rounds > high) / tally.runs
        gap = 100 * max(sooner, later) - 50
        yield Verdict(rules, "median_rounds", median, low <= median <= high, message, gap)
    if (least := expected.over_autopilot) is not None:
        idle = round(100 * test.tallies[test.played_by("autopilot", side)].wins_for(side), 1)
        gain = round(wins - idle, 1)
        message = f"the autopilot wins {idle:g}%, so play gains {gain:g} points; expected {least} or more"
        yield Verdict(rules, "over_autopilot", gain, gain >= least, message, least - gain)
    if (least := expected.over_rote) is not None:
        gain = round(100 * test.over_rote(side), 1)
        message = f"it takes {gain:g} points more of the stars than rote; expected {least} or more"
        yield Verdict(rules, "over_rote", gain, gain >= least, message, least - gain)
    if (most := expected.flat) is not None:
        flat = round(100 * test.asked.flatness, 1)
        message = f"{flat:g}% of {test.asked.prompts:,} prompts are flat; expected {most}% or less"
        yield Verdict(rules, "flat", flat, flat <= most, message, flat - most)
    if limit := expected.over_by_round_2:
        early = round(100 * tally.over_by_round_2, 1)
        message = f"{early:g}% of chases are over by round 2; expected under {limit}%"
        yield Verdict(rules, "over_by_round_2", early, early < limit, message, early - limit)
    if limit := expected.commonest_action:
        verb, share = tally.commonest_action(side)
        message = f"its commonest action is {verb}, at {100 * share:.0f}%; expected {limit}% or less"
        gap = 100 * share - limit
        yield Verdict(rules, "commonest_action", round(100 * share, 1), gap <= 0, message, gap)
    if expected.all_seen:
        missed = [name for names in tally.unseen(scenario).values() for name in names]
        message = f"never seen: {listed(missed)}" if missed else "every card and place comes up"
        yield Verdict(rules, "all_seen", len(missed), not missed, message, 5 * len(missed))

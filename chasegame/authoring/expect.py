"""Simulates a scenario and tests what its [expect] tables say."""

from collections.abc import Iterator
from typing import NamedTuple

from chasegame.analysis.simulation.runner import Match, simulate_all
from chasegame.levels import Policy
from chasegame.rules.scenario import Expectation, Scenario
from chasegame.words import listed

SEED = 1


class Verdict(NamedTuple):
    rules: str
    key: str
    measured: float
    met: bool
    message: str


def verdicts(scenario: Scenario) -> Iterator[Verdict]:
    for rules, expected in scenario.expect.items():
        yield from _test(scenario, rules, expected)


def _test(scenario: Scenario, rules: str, expected: Expectation) -> Iterator[Verdict]:
    side = expected.side or scenario.side_of(scenario.seat)

    def match(level: Policy) -> Match:
        levels = (level, expected.against) if side == "lead" else (expected.against, level)
        return Match(rules, *levels, expected.runs)

    levels: list[Policy] = (
        [expected.level] if expected.over_autopilot is None else [expected.level, "autopilot"]
    )
    tally, *baseline = simulate_all(scenario, [match(level) for level in levels], SEED)
    wins = round(100 * tally.wins_for(side), 1)
    who = f"the {expected.level} {side}"
    if expected.wins:
        low, high = expected.wins
        verb = "wins" if side == "lead" else "win"
        message = f"{who} {verb} {wins:g}% of {tally.runs:,} chases; expected {low}% to {high}%"
        yield Verdict(rules, "wins", wins, low <= wins <= high, message)
    if expected.median_rounds:
        low, high = expected.median_rounds
        median = tally.length(0.5)
        message = f"the median chase ends in round {median}; expected {low} to {high}"
        yield Verdict(rules, "median_rounds", median, low <= median <= high, message)
    if (least := expected.over_autopilot) is not None:
        idle = round(100 * baseline[0].wins_for(side), 1)
        gain = round(wins - idle, 1)
        message = f"the autopilot wins {idle:g}%, so play gains {gain:g} points; expected {least} or more"
        yield Verdict(rules, "over_autopilot", gain, gain >= least, message)
    if limit := expected.over_by_round_2:
        early = round(100 * tally.over_by_round_2, 1)
        message = f"{early:g}% of chases are over by round 2; expected under {limit}%"
        yield Verdict(rules, "over_by_round_2", early, early < limit, message)
    if limit := expected.commonest_action:
        verb, share = tally.commonest_action(side)
        message = f"its commonest action is {verb}, at {100 * share:.0f}%; expected {limit}% or less"
        yield Verdict(rules, "commonest_action", round(100 * share, 1), 100 * share <= limit, message)
    if expected.all_seen:
        missed = [name for names in tally.unseen(scenario).values() for name in names]
        message = f"never seen: {listed(missed)}" if missed else "every card and place comes up"
        yield Verdict(rules, "all_seen", len(missed), not missed, message)

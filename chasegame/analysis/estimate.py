"""Turns the judge's worth into a real chance of winning, by a logistic regression on self-play."""

from collections.abc import Iterator, Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from chasegame.analysis.foresight.toll import lag, toll_of
from chasegame.analysis.judge import Judge
from chasegame.analysis.opponent import Opponents
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import Choice, Move
from chasegame.levels import Policy
from chasegame.rules.chase import Chase
from chasegame.rules.terms import GONE, LEADS, OUT

_RUNNERS, _THINGS = 4, 6  # that have weights of their own
FEATURES = 13 + 2 * _RUNNERS + _THINGS
_EVERY = 5  # of the positions that follow a choice, one in so many is kept
_CAUTION, _PASSES = 3.0, 7  # how hard the weights are drawn to zero; and Newton's steps
_FIRST_SEED = 2 * 10**9

Row = tuple[list[float], bool]


def features(judge: Judge, chase: Chase, team: int, worth: float | None = None) -> list[float]:
    worth = judge.worth(chase, team) if worth is None else worth
    best = 1.0 if judge.scope.race else max(judge.best(chase), 0.3)
    share = worth / best if team == LEADS else 1 - (1 - worth) / best
    odds, rounds = _odds(share), chase.scenario.rounds
    left = min(10, rounds - chase.round) / min(10, rounds)
    leads = float(chase.runners[chase.lead].team == team)
    lead = [leads, odds * leads]
    if judge.rivalry and not (judge.scope.race or leads):  # a wreck may fall to a side that did nothing
        theirs = _odds(judge.worth(chase, LEADS) / best)
        lead = [theirs, theirs * left]
    found = [1.0, odds, left, odds * left, *lead, left * left, best]
    resting, opening = float(chase.resting), float(chase.round <= 1)  # a pause is judged more roughly
    found += [odds * abs(odds) / 4, resting, odds * resting, opening, opening * resting]
    for runner in chase.runners[:_RUNNERS]:
        found += [
            0.0 if runner.status == GONE else min(3, runner.injury()),
            float(runner.status in (GONE, OUT)),
        ]
    if chase.party:  # these take the place of some of the things
        toll = toll_of(chase, frozenset())
        found += [
            len(toll.line),
            max(-3, min(3, lag(chase))),
            float(any(part.down for part in chase.party.parts)),
        ]
    found += [min(3, chase.world.count_of(thing.id)) for thing in chase.scenario.things[:_THINGS]]
    return (found + [0.0] * FEATURES)[:FEATURES]


def _odds(share: float) -> float:
    share = min(0.998, max(0.002, share))
    return log(share / (1 - share))


class Estimate(NamedTuple):
    judge: Judge
    team: int
    weights: Sequence[float]

    def chance(self, chase: Chase, worth: float | None = None) -> float:
        """As things stand, or as if the position had that worth."""
        if chase.ending:
            return float(chase.ending.team == self.team)
        return _logistic(sum(map(mul, self.weights, features(self.judge, chase, self.team, worth))))


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, odds))))


def self_play(
    opponents: Opponents, lead: Policy, pursuers: Policy, teams: Sequence[int]
) -> Iterator[dict[int, list[Row]]]:
    """Chase after chase: for each team, some of its positions, and whether it won."""
    judge, seed, choices = opponents.judge, _FIRST_SEED, 0

    def choose(choice: Choice) -> Move:
        nonlocal choices
        choices += 1
        return opponents.choose(
            lead if chase.runners[choice.who].team == LEADS else pursuers, chase, choice, luck()
        )

    while seed := seed + 1:
        chase, (dice, luck), noted = judge.outlook.start.copy(), streams(seed), choices
        table, seen = Sampling(dice, lambda *asked: choose(Choice(*asked))), []
        while not chase.ending:
            before = choices
            chase.step(table)
            first = before == noted < choices
            if not chase.ending and (chase.resting or first or (choices > before and choices % _EVERY == 0)):
                seen.append([features(judge, chase, team) for team in teams])
        yield {
            team: [(each[at], chase.ending.team == team) for each in seen] for at, team in enumerate(teams)
        }


def fit(rows: Sequence[Row]) -> list[float]:
    columns = [[row[at] for row, _ in rows] for at in range(FEATURES)]
    used = [at for at, column in enumerate(columns) if not at or len(set(column)) > 1]
    weights = [0.0] * FEATURES
    for _ in range(_PASSES):
        chances = [_logistic(sum(map(mul, weights, row))) for row, _ in rows]
        errors = [won - chance for (_, won), chance in zip(rows, chances, strict=True)]
        spreads = [chance * (1 - chance) for chance in chances]
        system = []
        for at in used:
            spread, caution = list(map(mul, spreads, columns[at])), _CAUTION if at else 0.01
            slopes = [sum(map(mul, spread, columns[other])) + caution * (other == at) for other in used]
            system.append([*slopes, sum(map(mul, errors, columns[at])) - caution * weights[at]])
        for at, step in zip(used, _solved(system), strict=True):
            weights[at] += step
    return [round(weight, 4) for weight in weights]


def _solved(system: list[list[float]]) -> list[float]:
    """By elimination. The system is positive definite, so it needs no pivoting."""
    for at in range(len(system)):
        pivot = system[at] = [each / system[at][at] for each in system[at]]
        for other, row in enumerate(system):
            if other != at:
                system[other] = [each - row[at] * part for each, part in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]

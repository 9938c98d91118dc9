"""The chance of each ending at one chase check, harm included.

Taking every path would mean hundreds of scores, each with a chain of criticals. So the rules' own steps
are run once for each kind of result, and the scores are summed in bulk. A test holds it to brute force.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, repeat
from math import prod
from operator import mul, sub
from typing import NamedTuple

from chasegame.engine.branching import Branching, Fork
from chasegame.engine.budget import Budget
from chasegame.engine.chances import Chances
from chasegame.engine.sampling import SILENT
from chasegame.rules.narrative import checks, counting
from chasegame.rules.narrative.contest import RESULTS
from chasegame.rules.narrative.damage import collide
from chasegame.rules.narrative.dice import owed, symbols
from chasegame.rules.narrative.movement import move_by
from chasegame.rules.narrative.pool import Net, Pool
from chasegame.rules.narrative.state import Chase
from chasegame.rules.parties.losses import doom
from chasegame.rules.terms import GONE, IN, POINT_BLANK

_TIRELESS = -1000  # so that a collision shows all the strain and wounds that it adds
_SIDES = 100  # of the one die that a collision may roll
_MOST_KEPT = 2000
_SCORES_A_PATH = 40  # so many take as long to sum as a path does to follow


class Dents(NamedTuple):
    """What collisions leave behind."""

    strain: int
    wounds: int
    criticals: int
    defense: int


_collisions: dict[Hashable, list[tuple[Dents, int]]] = {}
_rollers: dict[Hashable, "Roller"] = {}


def _collision(chase: Chase, who: int, dents: Dents, collision: tuple[str, str]) -> list[tuple[Dents, int]]:
    """What one adds, in hundredths, unless it disables outright."""
    if (key := (chase.runners[who].mode == "foot", dents[2:], collision)) not in _collisions:
        trial = chase.copy()
        runner, trial.party = trial.runners[who], None
        runner.strain = runner.wounds = _TIRELESS
        runner.criticals, runner.lost_defense = dents.criticals, runner.sheet.defense - dents.defense
        trial.then(collide, who, collision)

        def leaf(after: Chase, _: object) -> list[tuple[Dents, int]]:
            left = after.runners[who]
            added = Dents(left.strain - _TIRELESS, left.wounds - _TIRELESS, left.criticals, left.defense)
            return [] if left.disabled else [(added, _SIDES)]

        def join(fork: Fork, found: list[list[tuple[Dents, int]]]) -> list[tuple[Dents, int]]:
            return [
                (added, ways)
                for each, (_, ways) in zip(found, fork.outcomes, strict=True)
                for added, _ in each
            ]

        _collisions[key] = Branching[Chase](lambda chase, choice: choice.moves).unfold(trial, leaf, join)
    return _collisions[key]


def _survival(chase: Chase, who: int, collision: tuple[str, str], most: int) -> list[list[int]]:
    """For each number of collisions and each amount of strain before them, the ways to come through."""
    runner, found = chase.runners[who], []
    spare, states = runner.sheet.strain - runner.strain, {Dents(0, 0, runner.criticals, runner.defense): 1}
    for count in range(most + 1):
        by_strain = [0] * (spare + 1)
        for dents, ways in states.items():
            by_strain[dents.strain] += ways * _SIDES ** (most - count)
        found.append(list(accumulate(by_strain))[::-1])
        after: dict[Dents, int] = defaultdict(int)
        for dents, ways in states.items() if count < most else ():
            for (strain, wounds, *rest), more in _collision(chase, who, dents, collision):
                total = Dents(dents.strain + strain, dents.wounds + wounds, *rest)
                if total.strain <= spare and runner.wounds + total.wounds <= runner.sheet.wounds:
                    after[total] += ways * more
        states = after
    return found


@dataclass(frozen=True, eq=False)
class Roller:
    values: list[int]  # its scores, rising
    ways: list[int]
    unbroken: list[int]  # those ways in which it is not then disabled


@lru_cache(maxsize=256)
def _scaled(pool: Pool) -> list[int]:
    return [ways * _SIDES**pool.challenge for ways in counting.spread(pool).ways]


def _roller(chase: Chase, who: int, budget: Budget) -> Roller:
    runner, card = chase.runners[who], chase.obstacle_for(who)
    pool, size = checks.chase_check(runner, chase.place, card).pool, card.size if card else ""
    wounds = runner.wounds if runner.mode == "foot" else None  # no other collision adds to them
    key = pool, size, runner.sheet, runner.strain, wounds, runner.criticals, runner.defense
    budget.spend_once(key, 5 + counting.heft(pool) / 8)  # most have been counted before
    spread = counting.spread(pool)
    if runner.hazard:
        return _rollers.setdefault(pool, Roller(spread.values, spread.ways, spread.ways))
    if key not in _rollers:
        if len(_rollers) > _MOST_KEPT:
            _rollers.clear()
        strains, weights = [symbols(Net(0, advantage)).strain for advantage in spread.advantages], []
        for successes in (0, 1):
            (collision,) = owed(symbols(Net(successes, 0, 0, 1)), size).collisions
            tables = _survival(chase, who, collision, pool.challenge)
            weights.append(
                [[table[each] if each < len(table) else 0 for each in strains] for table in tables]
            )
        _rollers[key] = Roller(spread.values, _scaled(pool), spread.weighed(list(zip(*weights, strict=True))))
    return _rollers[key]


@lru_cache(maxsize=16)
def _by_result(lead: Roller, own: Roller) -> list[list[int]]:
    """Against each of the lead's scores, the ways to win, to draw and to lose, and be unbroken."""
    below = list(accumulate(own.unbroken, initial=0))
    under, up_to = (
        list(map(below.__getitem__, map(find, repeat(own.values), lead.values)))
        for find in (bisect_left, bisect_right)
    )
    return [list(map(sub, repeat(below[-1]), up_to)), list(map(sub, up_to, under)), under]


class _Threat(NamedTuple):
    """A pursuer, and the results that bring it the catch or keep it in the chase."""

    roller: Roller
    catches: tuple[int, ...]
    stays: tuple[int, ...]


@lru_cache(maxsize=64)
def _unless(lead: Roller, own: Roller, fatal: tuple[int, ...]) -> list[int]:
    """By the lead's score, the ways in which a pursuer has none of these results."""
    ways = [sum(own.ways)] * len(lead.values)
    for at in fatal:
        ways = list(map(sub, ways, _by_result(lead, own)[at]))
    return ways


@lru_cache(maxsize=1024)
def _despite(lead: Roller, unbroken: bool, threats: tuple[tuple[Roller, tuple[int, ...]], ...]) -> int:
    """The ways in which no pursuer has one of its own fatal results."""
    ways, scale = lead.unbroken if unbroken else lead.ways, 1
    for own, fatal in threats:
        if fatal:
            ways = list(map(mul, ways, _unless(lead, own, fatal)))
        else:
            scale *= sum(own.ways)
    return sum(ways) * scale


def reckon(chase: Chase, budget: Budget, escapes: bool) -> Chances[str]:
    lead, threats = _roller(chase, chase.lead, budget), []
    pursuers = list(filter(chase.pursues, chase.followers))
    may_escape = escapes and all(chase.runners[who].status in (IN, GONE) for who in pursuers)
    for who in (who for who in pursuers if chase.runners[who].status == IN):
        budget.spend(len(chase.runners) / 3)  # for the copies
        ends = []
        for result in RESULTS:
            trial = chase.copy()
            move_by(trial, SILENT, who, result)
            ends.append(trial.runners[who])
        catches = tuple(at for at, end in enumerate(ends) if end.band == POINT_BLANK)
        stays = tuple(at for at, end in enumerate(ends) if end.status != GONE)
        threats.append((who, catches, stays))
    rolling = [
        _Threat(_roller(chase, who, budget), catches, stays)
        for who, catches, stays in threats
        if catches or may_escape
    ]
    total, catching = prod(sum(each.roller.ways) for each in rolling), tuple(each[:2] for each in rolling)
    budget.spend_once((lead, *rolling), len(lead.values) * len(rolling) / _SCORES_A_PATH)
    free = _despite(lead, True, catching)
    alone = _despite(lead, True, tuple((each.roller, each.stays) for each in rolling)) if may_escape else 0
    whole, unbroken = sum(lead.ways) * total, sum(lead.unbroken) * total
    ways = Counter({"caught": unbroken - free})
    ways[doom(chase) or "escaped"] += alone
    ways[doom(chase) or ""] += free - alone
    fallen = chase.copy()
    fallen.runners[chase.lead].disabled = True
    if chase.party:
        chase.rules.parties.regroup(fallen, SILENT)
    if fallen.runners[chase.lead].disabled:
        ways["wrecked"] += whole - unbroken
    else:  # the rest of a party run on, and a catch comes before they leave anyone
        left = _despite(lead, False, catching) - free
        ways[doom(fallen) or ""] += left
        ways["caught"] += whole - unbroken - left
    return Chances(ways, whole)

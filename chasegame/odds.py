"""Exact odds for a move, found by running the rules down every path."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from chasegame.engine.branching import Branching, Fork, Told
from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.chase import Chase
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT

RANGES = ("caught", HANGING, *BANDS, OUT, GONE, "wrecked")
Stakes = frozenset[tuple[str, int]]  # events that have happened, and to whom
_Path = tuple[Chase[Any], Stakes, int, int]  # a state and its stakes, with the chance of them as a ratio
_Ends = tuple[dict[tuple[str, Stakes], int], int]  # the ways to each range and stakes, and the ways in all


class Odds(NamedTuple):
    ranges: dict[int, dict[str, Fraction]]  # for each follower, the chance of each range
    stakes: dict[tuple[str, int], Fraction]  # the chance that each watched event befalls each runner
    assumed: tuple[str, ...]  # the later choices that the autopilot made


def odds(chase: Chase[Any], choice: Choice, move: Move, watched: Collection[str] = ()) -> Odds:
    """The autopilot makes every later choice. `chase` is the state that is asking `choice`."""
    walk = _Walk(chase, choice, move, watched)
    parts = [
        (who, seen, ends, ways, total * below)
        for state, seen, ways, total in walk.together()
        for who in sorted(chase.followers)
        for ends, below in [walk.apart(state, who)]
    ]
    whole = lcm(*{total for *_, total in parts})
    ranges: dict[int, Counter[str]] = {who: Counter() for who in sorted(chase.followers)}
    stakes: Counter[tuple[str, int]] = Counter()
    for who, seen, ends, ways, total in parts:
        # The lead's own risks are read from one pair only: the chooser's, or else the first.
        counts_lead = who == (choice.who if choice.who in ranges else chase.followers[0])
        before = {stake for stake in seen if stake[1] == who or (counts_lead and stake[1] == chase.lead)}
        scale = ways * (whole // total)
        for (end, later), part in ends.items():
            ranges[who][end] += scale * part
            for stake in before.union(
                [(kind, who if index == 1 else chase.lead) for kind, index in later if index or counts_lead]
            ):
                stakes[stake] += scale * part
    return Odds(
        {
            who: {end: Fraction(each[end], whole) for end in RANGES if end in each}
            for who, each in ranges.items()
        },
        {stake: Fraction(ways, whole) for stake, ways in stakes.items()},
        tuple(walk.assumed),
    )


@lru_cache(maxsize=1)
def _pairs(
    chase: Chase[Any], ask: str, watched: frozenset[str]
) -> dict[Hashable, tuple[_Ends, dict[str, None]]]:
    """What is known of each pair, and assumed for it. A question's options leave most pairs alike."""
    return {}


class _Walk:
    """Follows everyone together until some follower's own dice part the paths, then one pair at a time."""

    def __init__(self, chase: Chase[Any], choice: Choice, move: Move, watched: Collection[str]) -> None:
        self.until = chase.rules.horizon(choice.ask)
        self.watched = frozenset(watched)
        self.assumed: dict[str, None] = {}
        self.move: Move | None = move
        self.table: Branching[Chase[Any]] = Branching(self._consider, to_horizon=True)
        self.start = chase.copy()
        self.start.whole = False
        if self.until is None:
            del self.start.queue[:-1]
        self.pairs = _pairs(chase, choice.ask, self.watched)

    def _consider(self, chase: Chase[Any], who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        if self.move:
            return [self.move]
        move = chase.rules.autopilot(chase, who, ask, moves)
        self.assumed[move.verb] = None
        return [move]

    def _over(self, chase: Chase[Any]) -> bool:
        return bool(chase.ending) or (chase.queue[-1][0] is self.until if chase.queue else not self.until)

    def _step(self, chase: Chase[Any]) -> list[_Path]:
        return self.table.unfold(chase, self._leaf, _weigh)

    def _leaf(self, chase: Chase[Any], told: Told) -> list[_Path]:
        return [(chase, frozenset([event for event in told if event[0] in self.watched]), 1, 1)]

    def together(self) -> list[_Path]:
        paths, self.move = self._step(self.start), None
        stopped = []
        while paths:
            onward: list[_Path] = []
            for chase, seen, ways, total in _merge(paths):
                steps = [] if self._over(chase) else self._step(chase)
                owner = chase.queue[-1][1] if chase.queue else NOBODY
                if not steps or (len(steps) > 1 and owner not in (NOBODY, chase.lead)):
                    stopped.append((chase, seen, ways, total))
                else:
                    onward += [
                        (after, seen | more, ways * up, total * down) for after, more, up, down in steps
                    ]
            paths = onward
        return stopped

    def apart(self, chase: Chase[Any], who: int) -> _Ends:
        return _ended(chase, who) if self._over(chase) else self._finish(chase.pair(who))

    def _finish(self, pair: Chase[Any]) -> _Ends:
        if self._over(pair):
            return _ended(pair, 1)
        key = pair.key()
        known = self.pairs.get(key)
        if known is None:
            earlier, self.assumed = self.assumed, {}
            paths = [(*path[1:], *self._finish(path[0])) for path in self._step(pair)]
            whole = lcm(*[total * below for _, _, total, _, below in paths])
            ends: dict[tuple[str, Stakes], int] = defaultdict(int)
            for seen, ways, total, onward, below in paths:
                scale = ways * (whole // (total * below))
                for (end, later), part in onward.items():
                    ends[end, seen | later] += scale * part
            self.pairs[key] = known = (ends, whole), self.assumed
            self.assumed = earlier
        self.assumed |= known[1]
        return known[0]


def _ended(chase: Chase[Any], who: int) -> _Ends:
    return {(chase.ending if chase.ending in RANGES else chase.runners[who].range, frozenset()): 1}, 1


def _weigh(fork: Fork, branches: list[list[_Path]]) -> list[_Path]:
    whole = sum(weight for _, weight in fork.spread)
    return [
        (chase, seen, ways * weight, total * whole)
        for (_, weight), paths in zip(fork.spread, branches, strict=True)
        for chase, seen, ways, total in paths
    ]


def _merge(paths: list[_Path]) -> list[_Path]:
    if len(paths) == 1:
        return paths
    merged: dict[Hashable, _Path] = {}
    for chase, seen, ways, total in paths:
        key = chase.key(), seen
        if key in merged:
            _, _, up, down = merged[key]
            ways, total = (ways + up, total) if down == total else (ways * down + up * total, total * down)
        merged[key] = chase, seen, ways, total
    return list(merged.values())

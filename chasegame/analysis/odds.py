"""Exact odds for a move, found by running the rules down every path.

Everyone is followed together until some follower's own dice part the paths, and then a pair at a time.
"""

from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chasegame.analysis.chances import Chances, certain, mixed
from chasegame.analysis.pairs import WhatIf
from chasegame.engine.branching import Branching, Fork, Told
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.rules.chase import Chase
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT

RANGES = ("caught", HANGING, *BANDS, OUT, GONE, "wrecked")
Seen = frozenset[tuple[str, int]]  # events that have happened, and to whom


class Odds(NamedTuple):
    ranges: dict[int, dict[str, Fraction]]  # for each follower, the chance of each range
    stakes: dict[tuple[str, int], Fraction]  # the chance that each watched event befalls each runner
    assumed: tuple[str, ...]  # the later choices that the autopilot made


class Path(NamedTuple):
    chase: WhatIf
    seen: Seen
    ways: int
    total: int


class Fate(NamedTuple):
    """Of one follower."""

    range: str
    seen: Seen


def odds(chase: Chase, choice: Choice, move: Move, watched: Collection[str] = ()) -> Odds:
    """The autopilot makes every later choice. `chase` is the state that is asking `choice`."""
    walk = _Walk(chase, choice, move, frozenset(watched))
    paths = walk.together()
    # Every pair has the lead in it, so the lead's own stakes are read from just one.
    witness = choice.who if choice.who != chase.lead else chase.followers[0]
    ranges, stakes = {}, {}
    for who in sorted(chase.followers):
        fates = mixed((path.ways, path.total, walk.apart(path, who)) for path in paths)
        ends = fates.renamed(lambda fate: fate.range)
        ranges[who] = {end: Fraction(ends.ways[end], ends.total) for end in RANGES if end in ends.ways}
        for stake in {stake for fate in fates.ways for stake in fate.seen}:
            if stake[1] == who or (stake[1] == chase.lead and who == witness):
                stakes[stake] = fates.of(lambda fate, stake=stake: stake in fate.seen)  # type: ignore[misc]
    return Odds(ranges, stakes, tuple(walk.assumed))


@lru_cache(maxsize=1)
def _known(chase: Chase, watched: frozenset[str]) -> dict[Hashable, tuple[Chances[Fate], dict[str, None]]]:
    """Each pair's fates, and what they assume. One question's options leave most pairs alike."""
    return {}


class _Walk:
    def __init__(self, chase: Chase, choice: Choice, move: Move, watched: frozenset[str]) -> None:
        self.start, self.watched, self.known = WhatIf.of(chase), watched, _known(chase, watched)
        self.until = self.start.look_ahead.horizon(choice)
        if self.until is None:
            self.start.forget_later_steps()
        self.assumed: dict[str, None] = {}
        self.move: Move | None = move
        self.table = Branching(self._consider, to_horizon=True)

    def _consider(self, chase: WhatIf, choice: Choice) -> Sequence[Move]:
        if self.move:
            return [self.move]
        move = chase.rules.autopilot(chase, choice)
        self.assumed[move.verb] = None
        return [move]

    def _over(self, chase: WhatIf) -> bool:
        return bool(chase.ending) or chase.next_step[0] is self.until

    def _step(self, chase: WhatIf) -> list[Path]:
        def leaf(after: WhatIf, told: Told) -> list[Path]:
            return [Path(after, frozenset([event for event in told if event[0] in self.watched]), 1, 1)]

        return self.table.unfold(chase, leaf, _weighed)

    def together(self) -> list[Path]:
        paths, self.move = self._step(self.start), None
        stopped = []
        while paths:
            onward = []
            for path in _merged(paths):
                steps = [] if self._over(path.chase) else self._step(path.chase)
                if not steps or (steps[1:] and path.chase.next_step[1] not in (NOBODY, path.chase.lead)):
                    stopped.append(path)
                else:
                    onward += [
                        Path(after, path.seen | seen, path.ways * ways, path.total * total)
                        for after, seen, ways, total in steps
                    ]
            paths = onward
        return stopped

    def apart(self, path: Path, who: int) -> Chances[Fate]:
        if self._over(path.chase):
            return certain(Fate(_range(path.chase, who), path.seen))
        real = (path.chase.lead, who)
        return self._finish(WhatIf.pair(path.chase, who)).renamed(
            lambda fate: Fate(fate.range, path.seen.union([(kind, real[at]) for kind, at in fate.seen]))
        )

    def _finish(self, pair: WhatIf) -> Chances[Fate]:
        if self._over(pair):
            return certain(Fate(_range(pair, 1), frozenset()))
        if (key := pair.key()) not in self.known:
            earlier, self.assumed = self.assumed, {}
            fates = mixed(
                (ways, total, _after(seen, self._finish(after)))
                for after, seen, ways, total in self._step(pair)
            )
            self.known[key], self.assumed = (fates, self.assumed), earlier
        fates, assumed = self.known[key]
        self.assumed |= assumed
        return fates


def _range(chase: WhatIf, who: int) -> str:
    return chase.ending.kind if chase.ending and chase.ending.kind in RANGES else chase.runners[who].range


def _after(seen: Seen, fates: Chances[Fate]) -> Chances[Fate]:
    return fates.renamed(lambda fate: Fate(fate.range, seen | fate.seen)) if seen else fates


def _weighed(fork: Fork, branches: list[list[Path]]) -> list[Path]:
    whole = sum(weight for _, weight in fork.outcomes)
    return [
        Path(chase, seen, ways * weight, total * whole)
        for (_, weight), paths in zip(fork.outcomes, branches, strict=True)
        for chase, seen, ways, total in paths
    ]


def _merged(paths: list[Path]) -> list[Path]:
    if len(paths) == 1:
        return paths
    alike: dict[Hashable, list[Path]] = {}
    for path in paths:
        alike.setdefault((path.chase.key(), path.seen), []).append(path)
    sums = [
        (same[0], mixed((each.ways, each.total, certain(None)) for each in same)) for same in alike.values()
    ]
    return [Path(path.chase, path.seen, chance.ways[None], chance.total) for path, chance in sums]

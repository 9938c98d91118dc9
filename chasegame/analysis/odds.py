"""Exact odds of each range, found by running the rules down every path.

Everyone is followed together until some follower's own dice part the paths, and then a pair at a time.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from chasegame.analysis.assumptions import Assume, autopilot
from chasegame.analysis.pairs import part_of, supposing
from chasegame.analysis.walk import MOST_PATHS, Walk, known_paths
from chasegame.engine.branching import Told
from chasegame.engine.budget import Overrun
from chasegame.engine.chances import Chances, certain, mixed
from chasegame.engine.dice import Outcomes, Roll, T
from chasegame.engine.table import NOBODY, Choice, Move, Plan, Rule
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT

RANGES = ("caught", HANGING, *BANDS, OUT, GONE, "wrecked")
Seen = frozenset[tuple[str, int]]  # stakes that have come about, and for whom
Stakes = Mapping[str, Collection[str]]  # for each event, the stakes that it brings about


class Odds(NamedTuple):
    ranges: dict[int, dict[str, Fraction]]  # for each follower, the chance of each range
    stakes: dict[tuple[str, int], Fraction]  # the chance that each befalls each runner
    exact: bool = True  # or else there were too many paths, and this is a sample


class Path(NamedTuple):
    chase: Chase
    plan: Plan
    seen: Seen
    ways: int
    total: int


class Fate(NamedTuple):
    """Of one follower."""

    range: str
    seen: Seen


def odds(
    chase: Chase,
    choice: Choice,
    plan: Plan,
    stakes: Stakes | None = None,
    assume: Assume = autopilot,
    of: Sequence[int] = (),
    until: Rule | None = None,
    paths: int = MOST_PATHS,
) -> Odds:
    """`chase` is the state that is asking `choice`. By default, of every follower, to the set's horizon."""
    start = supposing(chase)
    if (until := until or look_ahead(chase.rules.name).horizon(choice)) is None:
        start.drop_later()
    walk, followers = _Walk(chase, choice, stakes or {}, assume, until, paths), of or sorted(chase.followers)
    try:
        if (together := walk.known_together.get(plan)) is None:
            together = walk.known_together[plan] = walk.together(start, plan)
        fates = {
            who: mixed((path.ways, path.total, walk.apart(path, who)) for path in together)
            for who in followers
        }
        exact = True
    except Overrun:
        ends = [(each, walk.seen(told)) for each, told in walk.samples(start, plan, walk.over)]
        fates = {
            who: Chances(Counter(Fate(_range(each, who), seen) for each, seen in ends), len(ends))
            for who in followers
        }
        exact = False
    # Every pair has the lead in it, so the lead's own stakes are read from just one.
    witness = choice.who if choice.who in followers else followers[0]
    ranges, chances = {}, {}
    for who, own in fates.items():
        ways = own.renamed(lambda fate: fate.range).ways
        ranges[who] = {end: Fraction(ways[end], own.total) for end in RANGES if end in ways}
        for stake in {stake for fate in own.ways for stake in fate.seen}:
            if stake[1] == who or (stake[1] == chase.lead and who == witness):
                chances[stake] = own.of(lambda fate, stake=stake: stake in fate.seen)  # type: ignore[misc]
    return Odds(ranges, chances, exact)


class _Parts(Exception):
    """A follower's own dice part the paths."""


class _Walk(Walk):
    unbranched = False

    def __init__(
        self, chase: Chase, choice: Choice, stakes: Stakes, assume: Assume, until: Rule | None, paths: int
    ) -> None:
        super().__init__(chase, choice.who, assume, paths)
        self.stakes, self.until = stakes, until
        question = chase.scenario, chase.key(), choice.who, tuple(stakes), assume, until
        self.known: dict[Hashable, Chances[Fate]] = known_paths(*question)
        self.known_together: dict[Plan, list[Path]] = known_paths(*question).setdefault(None, {})

    def read(self, roll: Roll[T]) -> Outcomes[T]:
        found = roll.outcomes if self.until is self.state.rules.closing else roll.outcomes_to_horizon
        if self.unbranched and found[1:]:
            raise _Parts
        return found

    def over(self, chase: Chase) -> bool:
        return bool(chase.ending) or chase.next_step[0] is self.until

    def seen(self, told: Told) -> Seen:
        return frozenset([(stake, who) for kind, who in told for stake in self.stakes.get(kind, ())])

    def _onward(self, path: Path) -> list[Path]:
        branches, plan = self.step(path.chase, path.plan)
        return [
            Path(after, plan, path.seen | self.seen(told), path.ways * ways, path.total * total)
            for after, told, ways, total in branches
        ]

    def together(self, start: Chase, plan: Plan) -> list[Path]:
        paths, stopped = self._onward(Path(start, plan, frozenset(), 1, 1)), []
        while paths:
            onward = []
            for path in _merged(paths):
                plan = self.glide(path.chase, path.plan, self.over)
                path = path._replace(plan=plan, seen=path.seen | self.seen(self.told))
                steps = [] if self.over(path.chase) else self._unless_parted(path)
                onward += steps
                stopped += [] if steps else [path]
            paths = onward
        return stopped

    def _unless_parted(self, path: Path) -> list[Path]:
        self.unbranched = path.chase.next_step[1] not in (NOBODY, path.chase.lead)
        try:
            return self._onward(path)
        except _Parts:
            return []
        finally:
            self.unbranched = False

    def apart(self, path: Path, who: int) -> Chances[Fate]:
        if self.over(path.chase):
            return certain(Fate(_range(path.chase, who), path.seen))
        real = (path.chase.lead, who)
        plan = tuple(_renumbered(move, real) for move in path.plan if self.role in real)
        return self._finish(part_of(path.chase, [who]), plan).renamed(
            lambda fate: Fate(fate.range, path.seen.union([(kind, real[at]) for kind, at in fate.seen]))
        )

    def _finish(self, pair: Chase, plan: Plan) -> Chances[Fate]:
        plan, seen = self.glide(pair, plan, self.over), self.seen(self.told)
        return (
            certain(Fate(_range(pair, 1), seen))
            if self.over(pair)
            else _after(seen, self._forked(pair, plan))
        )

    def _forked(self, pair: Chase, plan: Plan) -> Chances[Fate]:
        self.look_ahead.forget_to_horizon(pair)
        if (key := (pair.key(), plan)) not in self.known:
            branches, left = self.step(pair, plan)
            self.known[key] = mixed(
                (ways, total, _after(self.seen(told), self._finish(after, left)))
                for after, told, ways, total in branches
            )
        return self.known[key]


def _renumbered(move: Move, real: Sequence[int]) -> Move:
    """A move at someone outside the pair is then on offer nowhere."""
    if move.target == NOBODY:
        return move
    return move._replace(target=real.index(move.target) if move.target in real else len(real))


def _range(chase: Chase, who: int) -> str:
    return chase.ending.kind if chase.ending and chase.ending.kind in RANGES else chase.runners[who].range


def _after(seen: Seen, fates: Chances[Fate]) -> Chances[Fate]:
    return fates.renamed(lambda fate: Fate(fate.range, seen | fate.seen)) if seen else fates


def _merged(paths: list[Path]) -> list[Path]:
    if len(paths) == 1:
        return paths
    alike: dict[Hashable, list[Path]] = {}
    for path in paths:
        look_ahead(path.chase.rules.name).forget_to_horizon(path.chase)
        alike.setdefault((path.chase.key(), path.plan, path.seen), []).append(path)
    sums = [
        (same[0], mixed((each.ways, each.total, certain(None)) for each in same)) for same in alike.values()
    ]
    return [path._replace(ways=chance.ways[None], total=chance.total) for path, chance in sums]

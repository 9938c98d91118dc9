"""The table that takes every path through one step, for exact odds and for look-ahead."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from chasegame.engine.dice import Outcomes, Roll, T
from chasegame.engine.table import NOBODY, Choice, Menu, Move, S

N = TypeVar("N")
Told = list[tuple[str, int]]  # each event's kind, and whom it befell


class Fork(NamedTuple):
    """A roll, with the weight of each branch, or a choice, with its chooser."""

    size: int
    outcomes: Outcomes[Any] = ()
    who: int = NOBODY


class Branching(Generic[S]):
    """Runs a step once for each path. `consider` says which moves of a choice to follow."""

    def __init__(
        self,
        consider: Callable[[S, Choice], Sequence[Move]],
        rough: bool = False,
        to_horizon: bool = False,
    ) -> None:
        self.consider = consider
        self.rough, self.to_horizon = rough, to_horizon
        self.state: S
        self.path: Sequence[int] = ()
        self.forks: list[Fork] = []
        self.told: Told = []

    def unfold(
        self,
        state: S,
        leaf: Callable[[S, Told], N],
        join: Callable[[Fork, list[N]], N],
        path: tuple[int, ...] = (),
    ) -> N:
        """Fold the tree of the next step: `leaf` values each outcome, and `join` each fork."""
        self.state = after = state.copy()
        self.path, self.forks, self.told = path, [], []
        after.step(self)
        forks = self.forks
        node = leaf(after, self.told)
        for depth in range(len(forks) - 1, len(path) - 1, -1):
            fork = forks[depth]
            stem = path + (0,) * (depth - len(path))
            others = [self.unfold(state, leaf, join, (*stem, turn)) for turn in range(1, fork.size)]
            node = join(fork, [node, *others])
        return node

    def _turn(self, fork: Fork) -> int:
        depth = len(self.forks)
        self.forks.append(fork)
        return self.path[depth] if depth < len(self.path) else 0

    def roll(self, who: int, roll: Roll[T]) -> T:
        outcomes = (
            roll.rough_outcomes
            if self.rough
            else roll.outcomes_to_horizon
            if self.to_horizon
            else roll.outcomes
        )
        return outcomes[self._turn(Fork(len(outcomes), outcomes)) if len(outcomes) > 1 else 0][0]

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        if len(moves) > 1:
            moves = self.consider(self.state, Choice(who, menu, moves, seat))
        return moves[self._turn(Fork(len(moves), (), who)) if len(moves) > 1 else 0]

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        self.told.append((kind, who))

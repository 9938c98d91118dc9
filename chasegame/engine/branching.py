"""The table that takes every path through one step, for exact odds and for look-ahead."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from chasegame.engine.dice import Outcomes, Roll, T
from chasegame.engine.sampling import SILENT, Sampling
from chasegame.engine.table import NOBODY, Choice, Menu, Move, S, State

N = TypeVar("N")
Consider = Callable[[S, Choice], Sequence[Move]]
Told = list[tuple[str, int]]  # each event's kind, and whom it befell


class Fork(NamedTuple):
    """A roll, with the weight of each branch, or a choice, with its chooser and its moves."""

    size: int
    outcomes: Outcomes[Any] = ()
    who: int = NOBODY
    moves: Sequence[Move] = ()


class Branching(Generic[S]):
    """Runs a step once for each path. `consider` gives the moves to follow, or is the only one."""

    def __init__(self, consider: Consider[S] | Move, rough: bool = False) -> None:
        self.only: Move | None = consider if isinstance(consider, Move) else None
        self.consider: Consider[S] = (lambda *_: [consider]) if isinstance(consider, Move) else consider
        self.rough = rough
        self.decided: Move | None = None
        self.state: S
        self.path: Sequence[int] = ()
        self.forks: list[Fork] = []
        self.depth = 0
        self.told: Told = []

    def unfold(
        self,
        state: S,
        leaf: Callable[[S, Told], N],
        join: Callable[[Fork, list[N]], N],
        path: tuple[int, ...] = (),
        passed: Sequence[Fork] = (),
    ) -> N:
        """Fold the tree of the next step: `leaf` values each outcome, and `join` each fork of two or more."""
        self.state = after = state.copy()
        self.path, self.depth, self.told = path, 0, []
        self.forks = forks = [*passed]
        self.decided = forks[0].moves[path[0]] if path and forks[0].moves else self.only
        after.step(self)
        node = leaf(after, self.told)
        for depth in range(len(forks) - 1, len(path) - 1, -1):
            if (fork := forks[depth]).size > 1:
                stem, known = path + (0,) * (depth - len(path)), forks[: depth + 1]
                others = [
                    self.unfold(state, leaf, join, (*stem, turn), known) for turn in range(1, fork.size)
                ]
                node = join(fork, [node, *others])
        return node

    def outcomes(self, roll: Roll[T]) -> Outcomes[T]:
        return roll.rough_outcomes if self.rough else roll.outcomes

    def roll(self, who: int, roll: Roll[T]) -> T:
        depth, self.depth = self.depth, self.depth + 1
        if depth < len(self.path):
            found: T = self.forks[depth].outcomes[self.path[depth]][0]
            return found
        outcomes = self.outcomes(roll)
        self.forks.append(Fork(len(outcomes), outcomes))
        return outcomes[0][0]

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        depth, self.depth = self.depth, self.depth + 1
        if depth < len(self.path):
            return self.forks[depth].moves[self.path[depth]]
        if len(moves) > 1:
            moves = self.consider(self.state, Choice(who, menu, moves, seat))
        self.forks.append(Fork(len(moves), (), who, moves))
        return moves[0]

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        self.told.append((kind, who))


class _Stopped(Exception):
    def __init__(self, choice: Choice | None) -> None:
        self.choice = choice


class _Peeking(Sampling):
    def roll(self, who: int, roll: Roll[T]) -> T:
        raise _Stopped(None)

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        raise _Stopped(Choice(who, menu, moves, seat))


def next_choice(state: State) -> Choice | None:
    """What the next step asks, if it does so before any roll. It spoils `state`."""
    try:
        state.step(_Peeking(SILENT.chance, SILENT.chooser))
    except _Stopped as stop:
        return stop.choice
    return None

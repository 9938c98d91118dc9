"""The only way that a rule reaches the outside world.

A rule is a step: `step(state, table, who, arg)`. It may ask for one choice, before it changes or rolls
anything. It queues further steps last, because lines after the queuing run before them.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, Self

from chasegame.engine.dice import Roll, T

NOBODY = -1  # in place of a runner's index

Rule = Callable[[Any, "Table", int, Any], None]
Step = tuple[Rule, int, Hashable]  # the rule, whose step it is, and an argument that names no runner


class Move(NamedTuple):
    """One option: a maneuver, perhaps a runner to aim it at, and perhaps an exit, weapon or the like."""

    verb: str
    target: int = NOBODY
    what: str = ""


cached_move = lru_cache(maxsize=4096)(Move)  # for busy rules: looking one up is much quicker than making it


class Table(Protocol):
    def roll(self, who: int, roll: Roll[T]) -> T: ...

    def choose(self, who: int, ask: str, moves: Sequence[Move]) -> Move:
        """A single move is forced, and plays itself."""

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None: ...


class State(Protocol):
    queue: list[Step]  # the next step is last; it is empty between rounds
    ending: str

    def copy(self) -> Self: ...

    def step(self, table: Table) -> None: ...

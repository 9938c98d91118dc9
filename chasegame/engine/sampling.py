"""The table that rolls its own dice, for the simulator."""

from collections.abc import Callable, Sequence
from math import floor
from typing import Any

from chasegame.engine.dice import Chance, Roll, T
from chasegame.engine.table import NOBODY, Menu, Move

Chooser = Callable[[int, Menu[Any], Sequence[Move], int], Move]


class Sampling:
    decided: Move | None = None

    def __init__(self, chance: Chance, chooser: Chooser) -> None:
        self.chance = chance
        self.chooser = chooser

    def roll(self, who: int, roll: Roll[T]) -> T:
        results = roll.results
        return results[floor(self.chance() * len(results))] if results else roll.sample(self.chance)

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        return self.chooser(who, menu, moves, seat) if len(moves) > 1 else moves[0]

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        pass


# For steps that are known to roll nothing and to leave no choice.
SILENT = Sampling(float, lambda who, menu, moves, seat: moves[0])

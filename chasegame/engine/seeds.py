"""One seed gives two streams, so that the opponents never draw from the dice."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random, SystemRandom
from typing import TypeVar

from chasegame.engine.dice import Chance

T = TypeVar("T")


def fresh_seed() -> int:
    return SystemRandom().randrange(1_000_000)


def streams(seed: int) -> tuple[Chance, Chance]:
    """One number for each die thrown, and one for each choice made."""
    whole = 4 * seed if seed >= 0 else 2 - 4 * seed  # Random ignores a sign
    return Random(whole).random, Random(whole + 1).random


class Tape:
    """A stream that can be wound back, so that undoing a move cannot reroll it."""

    def __init__(self, stream: Chance) -> None:
        self._stream = stream
        self._drawn: list[float] = []
        self.at = 0

    def __call__(self) -> float:
        while len(self._drawn) <= self.at:
            self._drawn.append(self._stream())
        self.at += 1
        return self._drawn[self.at - 1]


# Python promises the same sequence from a seed only for random(), so everything else is made from that.


def pick(things: Sequence[T], luck: float) -> T:
    return things[int(luck * len(things))]


def pick_weighted(things: Sequence[T], weights: Sequence[float], luck: float) -> T:
    marks = list(accumulate(weights))
    return things[bisect(marks, luck * marks[-1], hi=len(marks) - 1)]


def shuffled(things: Iterable[T], chance: Chance) -> list[T]:
    return sorted(things, key=lambda _: chance())

"""Exact chances as whole numbers over one total, which is several times as quick as fractions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import lcm
from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)


class Chances(NamedTuple, Generic[K]):
    ways: dict[K, int]
    total: int

    def of(self, wanted: Callable[[K], bool]) -> Fraction:
        return Fraction(sum(ways for key, ways in self.ways.items() if wanted(key)), self.total)

    def renamed(self, name: Callable[[K], L]) -> "Chances[L]":
        ways: dict[L, int] = defaultdict(int)
        for key, part in self.ways.items():
            ways[name(key)] += part
        return Chances(ways, self.total)


def certain(key: K) -> Chances[K]:
    return Chances({key: 1}, 1)


def mixed(parts: Iterable[tuple[int, int, Chances[K]]]) -> Chances[K]:
    """Each part comes about in so many ways out of so many."""
    parts = list(parts)
    whole = lcm(*{total * part.total for _, total, part in parts})
    found: dict[K, int] = defaultdict(int)
    for ways, total, part in parts:
        scale = ways * (whole // (total * part.total))
        for key, inner in part.ways.items():
            found[key] += scale * inner
    return Chances(found, whole)

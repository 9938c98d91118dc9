"""Exact chances as whole numbers over one total, which is several times as quick as fractions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import lcm
from operator import add, mul
from typing import Generic, NamedTuple, Self, TypeVar

K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)


class ByTotal(int):
    """Ways that hang on a total which several rolls are compared with: a number for each that it may be.

    They add and multiply total by total, so the rolls' paths are walked once, and not once for every total.
    """

    each: Sequence[int]
    weights: Sequence[int]  # of the totals themselves

    def __new__(cls, each: Sequence[int], weights: Sequence[int]) -> Self:
        ways = int.__new__(cls, each[0])
        ways.each, ways.weights = each, weights
        return ways

    def __add__(self, other: int) -> "ByTotal":
        if type(other) is ByTotal:
            return ByTotal([*map(add, self.each, other.each)], self.weights)
        return ByTotal([each + other for each in self.each], self.weights) if other else self

    def __mul__(self, other: int) -> "ByTotal":
        if type(other) is ByTotal:
            return ByTotal([*map(mul, self.each, other.each)], self.weights)
        return self if other == 1 else ByTotal([each * other for each in self.each], self.weights)

    __radd__, __rmul__ = __add__, __mul__


def by_total(
    outcomes: Iterable[Iterable[tuple[K, int]]], weights: Sequence[int]
) -> tuple[tuple[K, int], ...]:
    """From a roll's outcomes against each total in turn."""
    each = [*map(dict, outcomes)]
    results = dict.fromkeys(result for found in each for result in found)
    return tuple((result, ByTotal([found.get(result, 0) for found in each], weights)) for result in results)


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

    def over_all_totals(self) -> "Chances[K]":
        weights = next((each.weights for each in self.ways.values() if type(each) is ByTotal), None)
        if not weights:
            return self
        ways = {
            key: sum(map(mul, each.each, weights)) if type(each) is ByTotal else each * sum(weights)
            for key, each in self.ways.items()
        }
        return Chances(ways, self.total * sum(weights))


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

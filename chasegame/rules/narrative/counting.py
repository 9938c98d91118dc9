"""Exact odds for a pool.

A table of ways, by successes and advantage, is packed into one big integer, so that one more die
is a few shifts and additions.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, cycle, product, repeat
from math import comb, prod
from operator import eq, mul
from struct import unpack

from chasegame.rules.narrative.pool import DESPAIR, FACES, TRIUMPH, Net, Pool, worth

FAILED = 0  # the score of every failed check: two of them draw
_PLACE = 1024  # more than any pool can show of one symbol
_WORD = 64


def _cell(die: str, face: str) -> tuple[int, int]:
    """The rows and columns that a face moves a table by. An opposing die counts up from its worst."""
    net, lift = worth(face), 2 if die in ("Challenge", "Difficulty", "Setback") else 0
    return net.successes + lift, net.advantage + lift


_PLAIN = {
    die: Counter(_cell(die, face) for face in faces if face not in (TRIUMPH, DESPAIR))
    for die, faces in FACES.items()
}


def score(successes: int, triumphs: int, advantage: int) -> int:
    """The higher score wins a competitive check."""
    return (successes * _PLACE + triumphs) * _PLACE + advantage + _PLACE // 2 if successes > 0 else FAILED


def scored(value: int) -> Net:
    rest, advantage = divmod(value, _PLACE)
    successes, triumphs = divmod(rest, _PLACE)
    return Net(successes, advantage - _PLACE // 2, triumphs) if value != FAILED else Net(0, 0)


class Scores:
    """Some scores in rising order, and in how many ways each comes up."""

    def __init__(self, values: Sequence[int], ways: Sequence[int]) -> None:
        self.values, self.ways = list(compress(values, ways)), list(filter(None, ways))
        self.below = list(accumulate(self.ways, initial=0))
        self.total = self.below[-1]

    def against(self, other: "Scores") -> tuple[int, int, int]:
        """In how many ways these win, draw and lose."""
        if len(other.values) < len(self.values):
            return other.against(self)[::-1]
        places = list(map(bisect_left, repeat(other.values), self.values))
        wins = sum(map(mul, self.ways, map(other.below.__getitem__, places)))
        level = list(map(eq, self.values, map([*other.values, None].__getitem__, places)))
        theirs = map(other.ways.__getitem__, compress(places, level))
        draws = sum(map(mul, compress(self.ways, level), theirs))
        return wins, draws, self.total * other.total - wins - draws


class _Packed:
    """A row for each number of successes, and in it a cell for each amount of advantage."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.lowest = -2 * sum(pool.opposing)  # of either: no face shows more than two symbols
        self.side = 2 * sum(pool) + 1
        self.words = prod(map(pow, map(len, FACES.values()), pool)).bit_length() // _WORD + 1
        table = 1
        for name in Pool(0, pool.ability, pool.boost, 0, pool.difficulty, pool.setback).names:
            table = self._with(table, name)
        self.by_despairs = self._split(table, "Challenge", pool.challenge)

    def _shifted(self, table: int, row: int, column: int) -> int:
        return table << (row * self.side + column) * self.words * _WORD

    def _with(self, table: int, die: str) -> int:
        """With one more die, which does not show its rare face."""
        return sum(self._shifted(ways * table, *cell) for cell, ways in _PLAIN[die].items())

    def _split(self, others: int, die: str, dice: int) -> list[int]:
        """One table for each number of these dice that show their rare face."""
        tables = list(accumulate(repeat(die, dice), self._with, initial=others))
        row, column = _cell(die, FACES[die][-1])
        return [
            self._shifted(comb(dice, shown) * tables[dice - shown], row * shown, column * shown)
            for shown in range(dice + 1)
        ]

    def by_triumphs(self, table: int) -> list[Sequence[int]]:
        """The cells, once the Proficiency dice have joined one of `by_despairs`."""
        return [self._cells(each) for each in self._split(table, "Proficiency", self.pool.proficiency)]

    def _cells(self, table: int) -> Sequence[int]:
        words = self.side**2 * self.words
        parts = unpack(f"<{words}Q", table.to_bytes(words * _WORD // 8, "little"))
        cells: Sequence[int] = parts[:: self.words]
        for word in range(1, self.words):
            higher = parts[word :: self.words]
            cells = [low + (high << word * _WORD) for low, high in zip(cells, higher, strict=True)]
        return cells

    @cached_property
    def values(self) -> list[int]:
        """Every score that the tables have room for, in rising order."""
        values, rows = [FAILED], range(1, self.side + self.lowest)
        for successes, triumphs in product(rows, range(self.pool.proficiency + 1)):
            start = score(successes, triumphs, self.lowest)
            values += range(start, start + self.side)
        return values

    def ways(self, tables: Sequence[Sequence[int]]) -> list[int]:
        """To each of the values."""
        side, first = self.side, (1 - self.lowest) * self.side
        ways = [sum(sum(table[:first]) for table in tables)]
        for start, table in product(range(first, side * side, side), tables):
            ways += table[start : start + side]
        return ways


def nets(pool: Pool) -> Iterator[tuple[Net, int]]:
    """Everything that a pool can come to, and in how many ways."""
    packed = _Packed(pool)
    for triumphs, tables in enumerate(zip(*map(packed.by_triumphs, packed.by_despairs), strict=True)):
        for despairs, cells in enumerate(tables):
            for cell in compress(range(len(cells)), cells):
                row, column = divmod(cell, packed.side)
                yield Net(row + packed.lowest, column + packed.lowest, triumphs, despairs), cells[cell]


@lru_cache(maxsize=512)
def scores_by_despair(pool: Pool) -> tuple[Scores, ...]:
    """A pool's scores with no Despair and then, if it can show any, with some."""
    packed = _Packed(pool)
    clean, *rest = packed.by_despairs
    return tuple(
        Scores(packed.values, packed.ways(packed.by_triumphs(each))) for each in (clean, sum(rest)) if each
    )


class Spread:
    """All that a pool can come to, with a list of ways for each number of Despairs."""

    def __init__(self, pool: Pool) -> None:
        packed = _Packed(pool)
        side, first = packed.side, 1 - packed.lowest
        self.failures, dense = [], []  # by advantage, from the lowest; and by score
        for tables in map(packed.by_triumphs, packed.by_despairs):
            self.failures.append(
                [sum(sum(table[at : first * side : side]) for table in tables) for at in range(side)]
            )
            dense.append(packed.ways(tables)[1:])
        possible = list(map(any, zip(*dense, strict=True)))
        self.successes = [list(compress(ways, possible)) for ways in dense]
        self.values = [FAILED, *compress(packed.values[1:], possible)]
        self.advantages = range(packed.lowest, packed.lowest + side)
        self.columns = list(compress(cycle(range(side)), possible))

    def weighed(self, weights: Sequence[tuple[Sequence[int], Sequence[int]]]) -> list[int]:
        """The ways to each value. For each number of Despairs, a failure and a success weigh by advantage."""
        failed = sum(sum(map(mul, ways, own)) for ways, (own, _) in zip(self.failures, weights, strict=True))
        parts = [
            map(mul, ways, map(own.__getitem__, self.columns))
            for ways, (_, own) in zip(self.successes, weights, strict=True)
        ]
        return [failed, *map(sum, zip(*parts, strict=True))]

    @cached_property
    def ways(self) -> list[int]:
        return [sum(map(sum, self.failures)), *map(sum, zip(*self.successes, strict=True))]


spread = lru_cache(maxsize=256)(Spread)


@lru_cache(maxsize=512)
def net_successes(pool: Pool) -> dict[int, int]:
    ways = {0: 1}
    for name in pool.names:
        after: dict[int, int] = defaultdict(int)
        for face in map(worth, FACES[name]):
            for successes, count in ways.items():
                after[successes + face.successes] += count
        ways = after
    return ways


def heft(pool: Pool) -> float:
    """About how long it takes to count, in paths."""
    return (1 + pool.proficiency) * (1 + pool.challenge) * sum(pool) ** 4 / 8000

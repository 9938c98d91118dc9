"""Exact odds for a pool.

A table of ways, by successes and advantage, is packed into one big integer, so that rolling two
sets of dice together is a single multiplication.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, product, repeat, starmap
from math import comb, prod
from operator import mul
from struct import unpack

from chasegame.rules.narrative.pool import FACES, Net, Pool, worth

FAILED = 0  # the score of every failed check: two of them draw
_PLACE = 1024  # more than any pool can show of one symbol
_WORD = 64
_PLAIN = [[net for net in map(worth, faces) if not any(net[2:])] for faces in FACES.values()]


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
        wins, holds = (
            sum(
                map(
                    mul, self.ways, map(other.below.__getitem__, map(find, repeat(other.values), self.values))
                )
            )
            for find in (bisect_left, bisect_right)
        )
        return wins, holds - wins, self.total * other.total - holds


class _Packed:
    """A row for each number of successes, and in it a cell for each amount of advantage."""

    def __init__(self, pool: Pool) -> None:
        self.lowest = -2 * sum(pool.opposing)  # of either: no face shows more than two symbols
        self.side = 2 * sum(pool) + 1
        self.words = prod(map(pow, map(len, FACES.values()), pool)).bit_length() // _WORD + 1
        proficiency, ability, boost = (self._die(faces, 0) for faces in _PLAIN[:3])
        challenge, difficulty, setback = (self._die(faces, 2) for faces in _PLAIN[3:])
        helping = ability**pool.ability * boost**pool.boost
        opposing = difficulty**pool.difficulty * setback**pool.setback
        self.by_triumphs = self._split(helping, proficiency, pool.proficiency, self._cell(1, 0))
        self.by_despairs = self._split(opposing, challenge, pool.challenge, self._cell(1, 2))

    def _cell(self, row: int, column: int) -> int:
        return (row * self.side + column) * self.words * _WORD

    def _die(self, faces: Iterable[Net], lift: int) -> int:
        return sum(1 << self._cell(face.successes + lift, face.advantage + lift) for face in faces)

    @staticmethod
    def _split(others: int, plain: int, dice: int, rare: int) -> list[int]:
        """One table for each number of these dice that show their rare face."""
        tables = list(accumulate(repeat(plain, dice), mul, initial=others))
        return [comb(dice, shown) * tables[dice - shown] << rare * shown for shown in range(dice + 1)]

    def cells(self, table: int) -> Sequence[int]:
        words = self.side**2 * self.words
        parts = unpack(f"<{words}Q", table.to_bytes(words * _WORD // 8, "little"))
        cells: Sequence[int] = parts[:: self.words]
        for word in range(1, self.words):
            higher = parts[word :: self.words]
            cells = [low + (high << word * _WORD) for low, high in zip(cells, higher, strict=True)]
        return cells

    def scores(self, opposing: int) -> Scores:
        tables = [self.cells(helping * opposing) for helping in self.by_triumphs]
        side, first = self.side, 1 - self.lowest
        values, ways = [FAILED], [sum(sum(table[: first * side]) for table in tables)]
        for row in range(first, side):
            for triumphs, table in enumerate(tables):
                start = score(row + self.lowest, triumphs, self.lowest)
                values += range(start, start + side)
                ways += table[row * side : (row + 1) * side]
        return Scores(values, ways)


def nets(pool: Pool) -> Iterator[tuple[Net, int]]:
    """Everything that a pool can come to, and in how many ways."""
    packed = _Packed(pool)
    for triumphs, helping in enumerate(packed.by_triumphs):
        for despairs, opposing in enumerate(packed.by_despairs):
            cells = packed.cells(helping * opposing)
            for cell in compress(range(len(cells)), cells):
                row, column = divmod(cell, packed.side)
                yield Net(row + packed.lowest, column + packed.lowest, triumphs, despairs), cells[cell]


@lru_cache(maxsize=512)
def scores_by_despair(pool: Pool) -> tuple[Scores, ...]:
    """A pool's scores with no Despair and then, if it can show any, with some."""
    packed = _Packed(pool)
    clean, *rest = packed.by_despairs
    return tuple(packed.scores(opposing) for opposing in (clean, sum(rest)) if opposing)


class Spread:
    """All that a pool can come to, with a list of ways for each number of Despairs."""

    def __init__(self, pool: Pool) -> None:
        packed = _Packed(pool)
        side, first = packed.side, 1 - packed.lowest
        self.failures, dense = [], []  # by advantage, from the lowest; and by score
        for opposing in packed.by_despairs:
            tables = [packed.cells(helping * opposing) for helping in packed.by_triumphs]
            self.failures.append(
                [sum(sum(table[at : first * side : side]) for table in tables) for at in range(side)]
            )
            dense.append(
                [
                    ways
                    for row in range(first, side)
                    for table in tables
                    for ways in table[row * side : (row + 1) * side]
                ]
            )
        possible = list(map(any, zip(*dense, strict=True)))
        self.successes = [list(compress(ways, possible)) for ways in dense]
        rows = product(
            range(1, side + packed.lowest),
            range(len(packed.by_triumphs)),
            range(packed.lowest, packed.lowest + side),
        )
        cells = list(compress(rows, possible))
        self.values = [FAILED, *starmap(score, cells)]
        self.advantages = range(packed.lowest, packed.lowest + side)
        self.columns = [advantage - packed.lowest for _, _, advantage in cells]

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

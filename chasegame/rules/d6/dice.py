"""A pool of six-sided dice, and the ways that the rules grade its total."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from math import floor
from typing import NamedTuple

from chasegame.engine.chances import by_total
from chasegame.engine.dice import Chance, Faces, Item, Outcomes, Roll, T, Working, numbered, tally
from chasegame.rules.d6 import figures
from chasegame.rules.d6.codes import SIDES, Code, ways


class Harm(IntEnum):
    NOTHING, RATTLED, LIGHT, HEAVY, DISABLED = range(5)


PRICE = {Harm.NOTHING: 0.0, Harm.RATTLED: 0.55, Harm.LIGHT: 1.15, Harm.HEAVY: 2.3}  # for look-ahead, in bands
_SIDES = float(SIDES)  # a float multiplies a float faster
_RARE = 200  # opponents overlook a result that comes up less than once in so many rolls


class Term(NamedTuple):
    code: Code  # negative dice for a penalty
    why: str
    rule: str


class Pool:
    """Codes added together. Pools are cached where they are built, so rolls can be cached by identity."""

    def __init__(self, name: str, *terms: Term) -> None:
        self.name, self.terms = name, tuple(term for term in terms if any(term.code))
        self.code = Code(sum(term.code.dice for term in terms), sum(term.code.pips for term in terms))
        self.rule = terms[0].rule
        self.label, self.least = f"{name} {self.code}", self.code.least
        self.dice = (numbered(SIDES),) * self.code.dice

    def __str__(self) -> str:
        return self.label


class Pace(NamedTuple):
    """A total that a later roll is compared with; while odds are worked out, every total that it might be."""

    low: int
    high: int
    code: Code = Code(0)  # what was rolled, if there are several totals
    leads: bool = False  # several rolls are compared with it

    def weights(self) -> tuple[int, ...]:
        if self.low == self.high:
            return (1,)
        return ways(self.code.dice)[self.low - self.code.least : self.high - self.code.least + 1]


NO_PACE = Pace(0, 0)


class Peril(NamedTuple):
    """What a Speed roll must clear."""

    difficulty: int
    cap: int = figures.COLLISION_CAP
    flat: Code | None = None
    rule: str = "standing-difficulty"  # which sets that difficulty

    def collision(self, total: int) -> Code | None:
        if total >= self.difficulty:
            return None
        return self.flat or Code(min(self.cap, 1 + (self.difficulty - total) // figures.POINTS_A_DIE))


CLEAR = Peril(0)


class D6(Roll[T]):
    """Only the total counts. `grade` reads it, and `marks` are what it is up against."""

    peril = CLEAR

    def __init__(self, pool: Pool) -> None:
        self.pool, self.label = pool, pool.label
        self.dice = pool.dice
        self.graded: dict[int, T] = {}  # by the sampler

    def grade(self, total: int) -> T:
        raise NotImplementedError

    def marks(self) -> list[tuple[int, Item]]:
        return []

    def graded_by(self, total: int) -> str:
        return self.pool.rule

    def read(self, faces: Faces) -> T:
        return self.grade(sum(faces) + self.pool.code.pips)

    def sample(self, chance: Chance) -> T:
        total = self.pool.least
        for _ in self.dice:
            total += floor(chance() * _SIDES)
        result = self.graded.get(total)
        if result is None:
            result = self.graded[total] = self.grade(total)
        return result

    def added(self) -> int:
        return self.pool.code.pips

    @property
    def name(self) -> str:
        return self.pool.name

    def totals(self) -> Iterator[tuple[int, int]]:
        return enumerate(ways(len(self.dice)), self.pool.code.least)

    def explain(self, faces: Faces) -> Working:
        code, marks = self.pool.code, self.marks()
        total = sum(faces) + code.pips
        shown = " ".join(map(str, faces)) or "no dice"
        shown += f", {'+-'[code.pips < 0]} {abs(code.pips)}" if code.pips else ""
        items = [Item(f"dice {shown}", "dice-codes")]
        for index, term in enumerate(self.pool.terms):
            sign = "+" if index and term.code.dice >= 0 else ""
            items.append(Item(f"{sign}{term.code} {term.why}", term.rule))
        items += [item for _, item in marks]
        if needs := self.peril.difficulty:
            marks.append((needs, Item(f"difficulty {needs}", self.peril.rule)))
            items.append(marks[-1][1])
        rules = [self.graded_by(total)]
        if collision := self.peril.collision(total):
            rule = (
                "own-damage"
                if collision != CLEAR._replace(difficulty=needs).collision(total)
                else "collision-damage"
            )
            rules += ["collision", rule]
            items.append(Item(f"missed by {needs - total}: a collision of {collision}", rule))
        against = ", difficulty ".join(str(mark) for mark, _ in marks)
        line = f"{self.pool} = {total} against {against}" if marks else f"{self.pool} = {total}"
        narrow = any(abs(total - mark) <= 1 for mark, _ in marks)
        return Working(
            f"{self.pool.name} {total}", line, tuple(items), narrow, str(total), against, tuple(rules)
        )


def _typical(collisions: list[tuple[Code | None, int]]) -> Code | None:
    """One collision to stand for them all."""
    hard = [(code, weight) for code, weight in collisions if code]
    if not hard:
        return None
    mean = sum(code.dice * weight for code, weight in hard) / sum(weight for _, weight in hard)
    return hard[0][0]._replace(dice=int(mean + 0.7))  # rounded up, since harm grows faster than the dice


def _common(outcomes: Outcomes[T]) -> Outcomes[T]:
    whole = sum(weight for _, weight in outcomes)
    return tuple((result, weight) for result, weight in outcomes if weight * _RARE >= whole)


class SetsPace(D6[tuple[Code | None, Pace]]):
    """Any collision, and the total. Odds keep each total apart if it is `shared` by one runner's rolls."""

    def __init__(self, pool: Pool, peril: Peril = CLEAR, shared: bool = False) -> None:
        super().__init__(pool)
        self.peril, self.shared = peril, shared

    def grade(self, total: int) -> tuple[Code | None, Pace]:
        return self.peril.collision(total), Pace(total, total)

    def count(self) -> Outcomes[tuple[Code | None, Pace]]:
        if self.shared:
            return tuple((self.grade(total), weight) for total, weight in self.totals())
        return self._by_grade()

    def _by_grade(self) -> Outcomes[tuple[Code | None, Pace]]:
        grades: dict[Code | None, list[int]] = {}
        for total, _ in self.totals():
            grades.setdefault(self.peril.collision(total), []).append(total)
        return self._spanning([(grade, totals[0], totals[-1]) for grade, totals in grades.items()])

    def roughly(self) -> Outcomes[tuple[Code | None, Pace]]:
        code, needs = self.pool.code, self.peril.difficulty
        typical = _typical([(self.peril.collision(total), weight) for total, weight in self.totals()])
        spans = [(None, max(needs, code.least), code.most), (typical, code.least, min(needs - 1, code.most))]
        return _common(self._spanning([span for span in spans if span[1] <= span[2]]))

    def _spanning(self, spans: list[tuple[Code | None, int, int]]) -> Outcomes[tuple[Code | None, Pace]]:
        code, counts = self.pool.code, ways(len(self.dice))
        return tuple(
            ((grade, Pace(low, high, code)), sum(counts[low - code.least : high - code.least + 1]))
            for grade, low, high in spans
        )


class Leads(SetsPace):
    """The lead's Speed roll, or its Evasion of several shots."""

    leads = True

    @cached_property
    def outcomes_together(self) -> Outcomes[tuple[Code | None, Pace]]:
        return tuple(
            ((grade, pace._replace(leads=True)), weight) for (grade, pace), weight in self._by_grade()
        )


class Opposed(D6[T]):
    """Graded by how many of some rising `margins` it makes over a pace."""

    def __init__(self, pool: Pool, pace: Pace, margins: tuple[int, ...]) -> None:
        super().__init__(pool)
        self.pace, self.margins = pace, margins

    def result(self, made: int, total: int) -> T:
        raise NotImplementedError

    def grade(self, total: int) -> T:
        return self.result(bisect(self.margins, total - self.pace.low), total)

    def count(self) -> Outcomes[T]:
        up_to = [0, *accumulate(self.pace.weights())]
        size, low = len(up_to) - 1, self.pace.low
        found: dict[T, int] = {}
        for total, weight in self.totals():
            left = up_to[size]
            for made, margin in enumerate((*self.margins, total - low + 1)):
                reach = total - margin - low + 1
                beaten = 0 if reach <= 0 else up_to[reach if reach < size else size]
                if beaten < left:
                    result = self.result(made, total)
                    found[result] = found.get(result, 0) + weight * (left - beaten)
                    left = beaten
        return tuple(found.items())

    @cached_property
    def outcomes_together(self) -> Outcomes[T]:
        pace = self.pace
        if not pace.leads:
            return self.outcomes
        totals, weights = zip(*self.totals(), strict=True)
        up_to, grades = [0, *accumulate(weights)], range(len(self.margins) + 1)
        alike = groupby(totals, lambda total: [self.result(made, total) for made in grades])
        runs = [(graded, bisect(totals, max(run))) for graded, run in alike]  # with where each one ends

        def against(mark: int) -> Iterable[tuple[T, int]]:
            found: dict[T, int] = defaultdict(int)
            cuts, at = [*(bisect_left(totals, mark + margin) for margin in self.margins), len(totals)], 0
            for graded, end in runs:
                while at < end:
                    made = bisect(cuts, at)
                    start, at = at, min(end, cuts[made])
                    found[graded[made]] += up_to[at] - up_to[start]
            return found.items()

        return by_total(map(against, range(pace.low, pace.high + 1)), pace.weights())


Kept = tuple[Code | None, int, int]


class KeepsPace(Opposed[Kept]):
    """Any collision; one of `shifts`, for a loss, a tie or a win; and the total, which odds leave at 0."""

    def __init__(self, pool: Pool, pace: Pace, peril: Peril, shifts: tuple[int, int, int]) -> None:
        super().__init__(pool, pace, (0, 1))
        self.peril, self.shifts = peril, shifts

    def result(self, made: int, total: int) -> Kept:
        return self.peril.collision(total), self.shifts[made], 0

    def grade(self, total: int) -> Kept:
        return (*super().grade(total)[:2], total)

    def marks(self) -> list[tuple[int, Item]]:
        contest = [(self.pace.low, Item(f"the lead rolled {self.pace.low}", "speed-contest"))]
        return contest * (self.shifts[0] != self.shifts[2])

    def graded_by(self, total: int) -> str:
        if self.shifts[0] == self.shifts[2]:
            return "same-heading"
        return (
            "turned-tables" if self.shifts[0] < 0 else "speed-tie" if total == self.pace.low else "speed-roll"
        )

    def roughly(self) -> Outcomes[Kept]:
        typical = _typical([(collision, weight) for (collision, _, _), weight in self.outcomes])
        return _common(
            tally(((hard and typical, shift, 0), weight) for (hard, shift, _), weight in self.outcomes)
        )


class Feat(Opposed[int]):
    """A stunt's roll."""

    rule = "stunt-check"

    def __init__(self, pool: Pool, difficulty: int) -> None:
        super().__init__(pool, NO_PACE, (difficulty, difficulty + figures.GREAT_MARGIN))

    def result(self, made: int, total: int) -> int:
        return made

    def marks(self) -> list[tuple[int, Item]]:
        return [(self.margins[0], Item(f"difficulty {self.margins[0]}", self.rule))]

    def needs(self) -> str:
        return f"{self.pool} against {self.margins[0]}"


class Reaches(Opposed[bool]):
    """A shot or a Shields roll."""

    def __init__(self, pool: Pool, difficulty: int, rule: str, evasion: Pace = NO_PACE) -> None:
        super().__init__(pool, evasion, (difficulty,))
        self.rule, self.possible = rule, pool.code.most >= difficulty + evasion.low

    def result(self, made: int, total: int) -> bool:
        return bool(made)

    def graded_by(self, total: int) -> str:
        return self.rule

    @property
    def chance(self) -> Fraction:
        return Fraction(dict(self.outcomes).get(True, 0), sum(weight for _, weight in self.outcomes))

    def marks(self) -> list[tuple[int, Item]]:
        difficulty, evasion = self.margins[0], self.pace.low
        text = f"difficulty {difficulty}" + (f" + {evasion} rolled by the target" if evasion else "")
        return [(difficulty + evasion, Item(text, self.rule))]

    def roughly(self) -> Outcomes[bool]:
        return _common(self.outcomes)


_HULL_MARGINS = tuple(sorted(1 - least for least in figures.DAMAGE_FROM.values()))


class Resists(Opposed[Harm]):
    """Hull against damage. `last` says that no other hit is waiting, and `moved` that Speed is rolled."""

    def __init__(
        self, pool: Pool, damage: Pace, heavy: bool, last: bool = False, moved: bool = False
    ) -> None:
        super().__init__(pool, damage, _HULL_MARGINS)
        self.heavy, self.last, self.moved = heavy, last, moved

    def result(self, made: int, total: int) -> Harm:
        harm = Harm(Harm.DISABLED - made)
        return Harm.DISABLED if harm == Harm.HEAVY and self.heavy else harm

    def marks(self) -> list[tuple[int, Item]]:
        return [(self.pace.low, Item(f"against damage of {self.pace.low}", "damage"))]

    def graded_by(self, total: int) -> str:
        return "damage-results"

    @cached_property
    def outcomes_together(self) -> Outcomes[Harm]:
        """To be rattled bears only on a Speed roll."""
        alike = {Harm.RATTLED: Harm.NOTHING} if self.moved else {}
        return tally((alike.get(harm, harm), weight) for harm, weight in self.outcomes)

    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[Harm]:
        """After the last hit, odds read only whether the harm lasts and whether it disables."""
        alike = {Harm.RATTLED: Harm.NOTHING, Harm.HEAVY: Harm.LIGHT} if self.last else {}
        return tally((alike.get(harm, harm), weight) for harm, weight in self.outcomes)

    def roughly(self) -> Outcomes[Harm]:
        """Heavy stands for all the lesser harm, at a chance that does as much on average."""
        weights = dict(self.outcomes)
        disabled = weights.pop(Harm.DISABLED, 0)
        heavy = int(sum(weight * PRICE[harm] for harm, weight in weights.items()) / PRICE[Harm.HEAVY])
        unhurt = max(0, sum(weights.values()) - heavy)
        return _common(tally([(Harm.NOTHING, unhurt), (Harm.HEAVY, heavy), (Harm.DISABLED, disabled)]))


sets_pace = lru_cache(maxsize=4096)(SetsPace)
leads = lru_cache(maxsize=4096)(Leads)
keeps_pace = lru_cache(maxsize=16384)(KeepsPace)
feat = lru_cache(maxsize=1024)(Feat)
reaches = lru_cache(maxsize=8192)(Reaches)
resists = lru_cache(maxsize=4096)(Resists)


@lru_cache(maxsize=8192)
def evaded(shot: Reaches, evasion: Pace) -> Reaches:
    return Reaches(shot.pool, shot.margins[0], shot.rule, evasion)

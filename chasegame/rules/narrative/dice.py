"""A check, and the ways that the rules read one."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache
from math import floor
from typing import NamedTuple

from chasegame.engine.dice import Chance, Die, Faces, Item, Outcomes, Roll, T, Working, numbered, tally
from chasegame.rules.narrative import figures
from chasegame.rules.narrative.counting import heft, net_successes, nets
from chasegame.rules.narrative.pool import FACES, Net, Pool, cancel, worth
from chasegame.rules.narrative.typed import read_net, read_throw
from chasegame.words import counted

# A face is one number, with a digit for each symbol, so that the simulator adds dice in one sum.
_BASE = 1024
_MOST_ROUGH_DICE = 14
_PACKED = {
    name: [sum(amount * _BASE**digit for digit, amount in enumerate(worth(face))) for face in faces]
    for name, faces in FACES.items()
}
_ZERO = sum(_BASE // 2 * _BASE**digit for digit in range(4))


@lru_cache(maxsize=8192)
def _unpacked(total: int) -> Net:
    return Net(*(total // _BASE**digit % _BASE - _BASE // 2 for digit in range(4)))


class Term(NamedTuple):
    """Some dice in a pool, or some upgrades to its difficulty, and why they are there."""

    dice: Pool
    why: str
    rule: str
    upgrades: int = 0
    always: bool = False  # it is worth saying even if it adds nothing

    @property
    def counts(self) -> bool:
        return any(self.dice) or self.upgrades > 0 or self.always

    def __str__(self) -> str:
        parts = ([str(self.dice)] if any(self.dice) else []) + (
            [f"difficulty upgraded x{self.upgrades}"] if self.upgrades else []
        )
        return f"{', '.join(parts) or 'no dice'} for {self.why}"


class Check:
    """A pool and the reasons for it. Checks are cached where they are built, and compared by identity."""

    def __init__(self, name: str, *terms: Term) -> None:
        self.name = name
        self.terms = [term for term in terms if term.counts]
        self.pool = Pool()
        for term in self.terms:
            self.pool = self.pool.plus(term.dice).harder(term.upgrades)
        self.dice = tuple(Die(name, len(FACES[name])) for name in self.pool.names)
        self.packed = [(_PACKED[name], float(sides)) for name, sides in self.dice]

    def __str__(self) -> str:
        opposing = self.pool.opposing
        return f"{self.pool.helping} against {opposing}" if any(opposing) else str(self.pool)


class Symbols(NamedTuple):
    """What a chase check or an attack does to its roller."""

    success: bool
    leaning: int = 0  # 1 for net advantage and -1 for net threat, which the story tells of
    strain: int = 0
    spends: bool = False
    despairs: int = 0

    @property
    def mixed(self) -> bool:
        """Success with threat, or failure with advantage."""
        return self.leaning == (-1 if self.success else 1)

    @property
    def how(self) -> str:
        """Its tags for the story. A result is strong if it costs strain or has something to spend."""
        how = _HOW[self.success][self.leaning]
        return f"{how} strong" if self.strain or self.spends else how


class Owed(NamedTuple):
    """What a chase check still has to do to its roller."""

    strain: int
    collisions: tuple[tuple[str, str], ...]  # each minor or major, with the size of any obstacle
    spends: bool


@lru_cache(maxsize=1024)
def owed(shown: Symbols, size: str) -> Owed:
    return Owed(shown.strain, (("minor" if shown.success else "major", size),) * shown.despairs, shown.spends)


_HOW = [[f"{end}-{side}" for side in ("plain", "advantage", "threat")] for end in ("failure", "success")]


@lru_cache(maxsize=8192)
def symbols(net: Net) -> Symbols:
    successes, advantage, triumphs, despairs = net
    return Symbols(
        successes > 0,
        (advantage > 0) - (advantage < 0),
        max(0, -advantage) // figures.THREAT_PER_STRAIN,
        advantage >= figures.SPEND_COST or triumphs > 0,
        despairs,
    )


class PoolRoll(Roll[T]):
    rule = "check"
    strains = False  # its threat costs strain

    def __init__(self, check: Check) -> None:
        self.check, self.dice, self.label = check, check.dice, check.name
        self.graded: dict[int, T] = {}  # by the sampler
        self.heft = heft(check.pool)

    @cached_property
    def rough_outcomes(self) -> Outcomes[T]:
        """A pool that is slow to count is cut down, a die from each side at a time."""
        smaller, pool = copy(self), list(self.check.pool)
        while sum(pool) > _MOST_ROUGH_DICE:
            for side in (range(3), range(3, 6)):
                largest = max(side, key=pool.__getitem__)
                pool[largest] = max(0, pool[largest] - 1)
        if sum(pool) < len(self.dice):
            smaller.check = Check("", Term(Pool(*pool), "", ""))
            for name in ("outcomes", "outcomes_to_horizon"):
                vars(smaller).pop(name, None)
            return smaller.roughly()
        return self.roughly()

    def grade(self, net: Net) -> T:
        raise NotImplementedError

    def needs(self) -> str:
        return str(self.check)

    def brief(self) -> str:
        helping, opposing = sum(self.check.pool.helping), sum(self.check.pool.opposing)
        return f"{self.label}, {helping} {'die' if helping == 1 else 'dice'} vs {opposing}"

    def shown(self, faces: Faces) -> list[str]:
        return [FACES[die.name][face - 1] for die, face in zip(self.dice, faces, strict=True)]

    def read(self, faces: Faces) -> T:
        return self.grade(cancel(self.shown(faces)))

    def sample(self, chance: Chance) -> T:
        total = _ZERO
        for faces, sides in self.check.packed:
            total += faces[floor(chance() * sides)]
        result = self.graded.get(total)
        if result is None:
            result = self.graded[total] = self.grade(_unpacked(total))
        return result

    def count(self) -> Outcomes[T]:
        return tally((self.grade(net), ways) for net, ways in nets(self.check.pool))

    def explain(self, faces: Faces) -> Working:
        shown, helping = self.shown(faces), sum(self.check.pool.helping)
        net = cancel(shown)
        sides = [f"[{' '.join(side)}]" for side in (shown[:helping], shown[helping:]) if side]
        items = [Item(str(term), term.rule) for term in self.check.terms]
        items += [Item("F cancels S, and T cancels A", "symbols")] if shown[helping:] else []
        rules = [self.rule, *(["triumph"] if net.triumphs or net.despairs else [])]
        rules += ["threat"] if self.strains and symbols(net).strain else []
        line = " ".join([self.label, *sides, f"= {net}"])
        total = counted(net.successes, "success", "successes") if net.successes > 0 else "failure"
        return Working(str(net), line, tuple(items), total=total, rules=tuple(rules))

    def handful(self) -> str:
        return str(self.check.pool)

    def wanted(self) -> str:
        example = self.shown([(7 + 5 * place) % die.sides or 1 for place, die in enumerate(self.dice)])
        return f"{self.check.pool}: a face for each, in letters or words, like {' '.join(example)}"

    def parse(self, text: str) -> list[int]:
        return read_throw(text, self.check.pool.names)

    def total_like(self) -> str:
        return "2s 1t"

    def totalling(self, text: str) -> list[int]:
        return read_net(text, self.check.pool.names)


def typical(outcomes: Sequence[tuple[int, int]]) -> Outcomes[int]:
    """For look-ahead: nothing, or else the mean of the other amounts."""
    some = sum(ways for amount, ways in outcomes if amount)
    mean = round(sum(amount * ways for amount, ways in outcomes) / (some or 1))
    return tally([(0, sum(ways for _, ways in outcomes) - some), (mean, some)])


class Task(PoolRoll[int]):
    """Net successes, up to the most that can be of use."""

    def __init__(self, check: Check, most: int) -> None:
        super().__init__(check)
        self.most, self.heft = most, 0

    def count(self) -> Outcomes[int]:
        return tally(
            (self.grade(Net(each, 0)), ways) for each, ways in net_successes(self.check.pool).items()
        )

    def grade(self, net: Net) -> int:
        return min(self.most, max(0, net.successes))

    def roughly(self) -> Outcomes[int]:
        return typical(self.outcomes)


task = lru_cache(maxsize=1024)(Task)


class Feat(PoolRoll[int]):
    """A stunt's check."""

    rule = "stunt-check"

    def grade(self, net: Net) -> int:
        return (
            0 if net.successes < 1 else 2 if net.successes >= figures.GREAT_SUCCESSES or net.triumphs else 1
        )


feat = lru_cache(maxsize=1024)(Feat)


class Shot(NamedTuple):
    successes: int
    symbols: Symbols
    critical: bool = False  # it could pay for one


class Attack(PoolRoll[Shot]):
    rule, strains = "attack", True

    def __init__(self, check: Check, crit: int) -> None:
        super().__init__(check)
        self.crit = crit

    def grade(self, net: Net) -> Shot:
        successes, advantage, triumphs, _ = net
        shown = symbols(Net(successes, advantage, triumphs))
        critical = successes > 0 and (advantage >= self.crit or triumphs > 0)
        # An attack's leaning is told only when it is mixed.
        return Shot(max(0, successes), shown if shown.mixed else shown._replace(leaning=0), critical)

    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[Shot]:
        """Odds take it that nothing but a critical is bought."""
        return tally(
            (Shot(successes, Symbols(successes > 0, strain=shown.strain), critical), ways)
            for (successes, shown, critical), ways in self.outcomes
        )

    @cached_property
    def outcomes_together(self) -> Outcomes[Shot]:
        return self.outcomes_to_horizon

    @cached_property
    def outcomes_for_others(self) -> Outcomes[Shot]:
        """Odds never buy the chooser a critical, so only the hit is left."""
        return tally((Shot(hits, Symbols(hits > 0)), ways) for (hits, _, _), ways in self.outcomes)

    def roughly(self) -> Outcomes[Shot]:
        hits = typical([(shot.successes, ways) for shot, ways in self.outcomes])
        return tuple((Shot(successes, Symbols(successes > 0)), ways) for successes, ways in hits)


attack = lru_cache(maxsize=1024)(Attack)


class Initiative(PoolRoll[tuple[int, int]]):
    quiet, rule = True, "initiative"

    def grade(self, net: Net) -> tuple[int, int]:
        return net.successes, net.advantage


initiative = lru_cache(maxsize=256)(Initiative)

CRITICALS = ("nothing", *figures.CRITICAL_FROM)
DISABLING = ("stalled", "destroyed")


class Critical(Roll[str]):
    dice, label = (numbered(100),), "Critical"

    def __init__(self, *modifiers: tuple[int, str, str]) -> None:
        """Each modifier is an amount, a reason and a rule."""
        self.modifiers = [each for each in modifiers if each[0]]
        self.bonus = sum(amount for amount, _, _ in modifiers)
        starts = list(figures.CRITICAL_FROM.values())
        self.results = [CRITICALS[bisect_right(starts, face + self.bonus)] for face in range(1, 101)]

    def read(self, faces: Faces) -> str:
        return self.results[faces[0] - 1]

    def added(self) -> int:
        return self.bonus

    def roughly(self) -> Outcomes[str]:
        lesser = [result for result in self.results if result not in DISABLING]
        middling = [(result, len(lesser)) for result in lesser[len(lesser) // 2 :][:1]]
        return tally([*middling, (DISABLING[0], len(self.results) - len(lesser))])

    def explain(self, faces: Faces) -> Working:
        total = faces[0] + self.bonus
        sums = "".join(f" {'-+'[amount > 0]} {abs(amount)} {why}" for amount, why, _ in self.modifiers)
        items = [Item(f"{faces[0]} on the d100", "critical")]
        items += [Item(f"{amount:+} {why}", rule) for amount, why, rule in self.modifiers]
        items.append(Item(f"{total} is {self.read(faces)}", "critical-table"))
        line = f"Critical {faces[0]}{sums} = {total}" if sums else f"Critical {total}"
        return Working(f"Critical {total}", line, tuple(items), rules=("critical-table",))


critical = lru_cache(maxsize=256)(Critical)

"""A d20 check, and the ways that the rules grade one."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple

from chasegame.engine.chances import by_total
from chasegame.engine.dice import Faces, Item, Outcomes, Roll, T, Working, numbered, tally
from chasegame.rules.d20.figures import MARGIN

FAILURE, SUCCESS, BY_5 = range(3)
FACES = range(1, 21)

Pace = tuple[int, ...]  # the lead's total; while odds are worked out, every total that it might be


class Term(NamedTuple):
    amount: int
    why: str
    rule: str
    remark: bool = False  # it adds nothing, and says why the number is what it is


def remark(why: str, rule: str) -> Term:
    return Term(0, why, rule, True)


class Target(NamedTuple):
    """A DC, as the terms that add up to it."""

    dc: int
    terms: tuple[Term, ...]
    whose: str = ""  # where one check is compared with several


def target(*terms: Term) -> Target:
    return Target(sum(term.amount for term in terms), tuple(term for term in terms if term.amount))


def grade(margin: int) -> int:
    return BY_5 if margin >= MARGIN else SUCCESS if margin >= 0 else FAILURE


def bands_lost(margin: int) -> int:
    """Keeping pace."""
    return -1 if margin >= MARGIN else 0 if margin >= 0 else 1 if margin > -MARGIN else 2


def harm(margin: int) -> int:
    """A Toughness save: 0 if it is made, then 1 to 4 for each step of the damage table."""
    return 0 if margin >= 0 else min(4, -margin // MARGIN + 1)


class Check:
    """d20 + a skill + modifiers. Checks are interned by `check`, so rolls can be cached by identity."""

    def __init__(self, name: str, skill: int, terms: tuple[Term, ...]) -> None:
        self.name, self.skill = name, skill
        self.terms = tuple(term for term in terms if term.amount)
        self.remarks = tuple(Item(term.why, term.rule) for term in terms if term.remark)
        self.bonus = skill + sum(term.amount for term in terms)

    def __str__(self) -> str:
        return f"{self.name} {self.bonus:+}"


@lru_cache(maxsize=8192)
def check(name: str, skill: int, *terms: Term) -> Check:
    return Check(name, skill, terms)


def span(numbers: list[int], style: str = "") -> str:
    low, high = min(numbers), max(numbers)
    return f"{low:{style}}" if low == high else f"{low:{style}} to {high:{style}}"


def _signed(amount: int) -> str:
    return f"{'-' if amount < 0 else '+'} {abs(amount)}"


class D20(Roll[T], Generic[T]):
    dice = (numbered(20),)

    def __init__(self, made: Check, rule: str, reading: Callable[[int], T], *targets: Target) -> None:
        self.check, self.rule, self.targets, self.label = made, rule, targets, str(made)
        self.results = [reading(face) for face in FACES]

    def read(self, faces: Faces) -> T:
        return self.results[faces[0] - 1]

    def needs(self) -> str:
        dcs = [each.dc for each in self.targets]
        return f"{self.check} against {span(dcs)}" if dcs else self.label

    def added(self) -> int:
        return self.check.bonus

    def own(self) -> list[int]:
        sums = [self.check.skill]
        for term in self.check.terms:
            sums += [each + term.amount for each in sums]
        return sums

    @property
    def name(self) -> str:
        return self.check.name

    def explain(self, faces: Faces) -> Working:
        made, total = self.check, faces[0] + self.check.bonus
        sums = "".join(f" {_signed(term.amount)} {term.why}" for term in made.terms)
        dcs = "/".join(dict.fromkeys(str(each.dc) for each in self.targets))
        against = f" against {dcs}" if dcs else ""
        items = [*made.remarks]
        for term in made.terms:
            items.append(Item(f"{term.amount:+} {term.why}", term.rule))
            if term.rule == "attitude-pushing":
                items.append(Item("this is pushing", "pushing"))
        for each in dict.fromkeys(self.targets):
            items += [*_itemised(each), Item(f"margin {total - each.dc:+}", "margin")]
        rules = (self.rule, "check") if any(total == each.dc for each in self.targets) else (self.rule,)
        line = f"{made.name} {faces[0]} {_signed(made.skill)}{sums} = {total}{against}"
        narrow = any(total - each.dc in (0, -1) for each in self.targets)
        return Working(str(total), line, tuple(items), narrow, str(total), dcs, rules)


def _itemised(dc: Target) -> list[Item]:
    name = f"DC for {dc.whose}:" if dc.whose else "DC:"
    return [
        Item(f"{term.amount:+} {term.why}" if at else f"{name} {term.amount} {term.why}", term.rule)
        for at, term in enumerate(dc.terms)
    ]


@lru_cache(maxsize=8192)
def against(made: Check, dc: Target, rule: str, grading: Callable[[int], int] = grade) -> D20[int]:
    return D20(made, rule, lambda face: grading(face + made.bonus - dc.dc), dc)


@lru_cache(maxsize=1024)
def against_each(made: Check, dcs: tuple[Target, ...], rule: str) -> D20[tuple[int, ...]]:
    return D20(made, rule, lambda face: tuple(grade(face + made.bonus - each.dc) for each in dcs), *dcs)


class ToHit(D20[int]):
    def __init__(self, made: Check, dc: Target, rule: str = "attack-roll") -> None:
        def reading(face: int) -> int:
            result = grade(face + made.bonus - dc.dc)
            return FAILURE if face == 1 else max(result, SUCCESS) if face == 20 else result

        super().__init__(made, rule, reading, dc)

    def explain(self, faces: Faces) -> Working:
        working = super().explain(faces)
        if self.read(faces) == grade(faces[0] + self.check.bonus - self.targets[0].dc):
            return working
        line = f"{working.line}, a natural {faces[0]}"
        return working._replace(line=line, narrow=False, rules=("naturals", self.rule))


to_hit = lru_cache(maxsize=4096)(ToHit)


class _SetsPace(D20[Pace]):
    leads = True

    def count(self) -> Outcomes[Pace]:
        made = tuple(total for pace in self.results for total in pace)
        return tally([(made, len(made)), ((), len(FACES) - len(made))])


@lru_cache(maxsize=1024)
def sets_pace(made: Check, rule: str, least: Target | None = None) -> D20[Pace]:
    """The lead's total, or an empty pace if it misses the least that it needs."""
    if least is None:
        return _SetsPace(made, rule, lambda face: (face + made.bonus,))
    return _SetsPace(made, rule, lambda face: (face + made.bonus,) * (face + made.bonus >= least.dc), least)


class _KeepsPace(D20[int]):
    def __init__(self, made: Check, pace: Pace) -> None:
        self.pace = pace
        dc = target(Term(pace[0], "from the lead's roll", "keep-pace"))
        super().__init__(made, "keep-pace", lambda face: bands_lost(face + made.bonus - dc.dc), dc)

    def count(self) -> Outcomes[int]:
        return tally(each for total in self.pace for each in _against_total(self.check.bonus - total))

    @cached_property
    def outcomes_together(self) -> Outcomes[int]:
        each = (_against_total(self.check.bonus - total) for total in self.pace)
        return by_total(each, [1] * len(self.pace)) if self.pace[1:] else self.outcomes


@lru_cache(maxsize=256)
def _against_total(margin: int) -> Outcomes[int]:
    return tally((bands_lost(face + margin), 1) for face in FACES)


keeps_pace = lru_cache(maxsize=8192)(_KeepsPace)


class _Initiative(D20[int]):
    quiet = True


@lru_cache(maxsize=256)
def initiative(bonus: int) -> D20[int]:
    return _Initiative(check("Initiative", bonus), "initiative", lambda face: face + bonus)

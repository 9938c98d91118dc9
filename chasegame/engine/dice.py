"""What a rule throws, and how it reads the faces."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from chasegame.errors import Refused
from chasegame.words import counted

T = TypeVar("T", bound=Hashable)
Faces = Sequence[int]  # one face for each die, numbered from 1
Outcomes = tuple[tuple[T, int], ...]  # each distinct result, and in how many ways it comes up
Chance = Callable[[], float]

_NUMBERS = r"\d{1,4}(?:[\s,+]+\d{1,4})*"
_SUM = re.compile(rf"({_NUMBERS})\s*([+-])\s*(\d{{1,4}})(?:\s*=\s*(-?\d{{1,5}}))?")


class Die(NamedTuple):
    name: str
    sides: int


@cache
def numbered(sides: int) -> Die:
    return Die(f"d{sides}", sides)


class Item(NamedTuple):
    """One term of a roll, and the id of the rulebook entry behind it."""

    text: str
    rule: str = ""


class Working(NamedTuple):
    """A roll explained three ways: for a crowd, for the line under the story, and for `why`."""

    result: str
    line: str
    items: tuple[Item, ...] = ()
    narrow: bool = False  # it only just made it, or only just missed
    total: str = ""
    against: str = ""
    rules: tuple[str, ...] = ()  # the rule that grades it, then any others that settled this result

    @property
    def target(self) -> str:
        """The first thing that it is against."""
        return self.against.partition(",")[0]

    @property
    def brief(self) -> str:
        return f"{self.result} against {self.against}" if self.against else self.result


def _numbers(text: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", text))]


def total_in(text: str) -> int:
    """A total for a roll whose dice are not known, as `22` or `14+8`."""
    if not re.fullmatch(r"-?\d{1,4}(\s*[+-]\s*\d{1,4})*", text.strip()):
        raise Refused("Give the total as a number, like =22")
    return sum(map(int, re.findall(r"-?\d+", text.replace(" ", ""))))


def tally(results: Iterable[tuple[T, int]]) -> Outcomes[T]:
    ways: Counter[T] = Counter()
    for result, weight in results:
        ways[result] += weight
    return tuple((result, weight) for result, weight in ways.items() if weight)


class Roll(Generic[T]):
    """Some dice and the rule that grades them. Rolls are immutable, so build each once and cache it.

    A result holds only what the rule goes on to read, because odds branch on every distinct one.
    """

    dice: tuple[Die, ...] = ()
    label = ""
    member = ""  # the id of whoever makes it, if its runner is a party
    owner = ""  # and that member's name, as the label starts with it
    heft = 0.0  # the work of counting its outcomes, in paths, if that is much
    typed = True  # a player with real dice throws this one; cards are drawn for them
    quiet = False  # shown by `why` only
    leads = False  # the lead makes it, and several rolls may be compared with it
    assists = False  # it is made to help another's
    results: Sequence[T] = ()  # for one die, the result of each face: the simulator's fast path

    def read(self, faces: Faces) -> T:
        raise NotImplementedError

    def explain(self, faces: Faces) -> Working:
        raise NotImplementedError

    @property
    def name(self) -> str:
        """What it is a roll of, whatever its numbers."""
        return self.label

    def needs(self) -> str:
        """The roll as it is shown before it is made."""
        return self.label

    def brief(self) -> str:
        """The same in as few words as can be."""
        return self.owner + self.needs().removeprefix(self.owner).replace(" against ", " vs ")

    def throw(self, chance: Chance) -> list[int]:
        return [int(chance() * die.sides) + 1 for die in self.dice]

    def sample(self, chance: Chance) -> T:
        return self.read(self.throw(chance))

    @cached_property
    def outcomes(self) -> Outcomes[T]:
        return self.count()

    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[T]:
        """For odds: exact in all that is read before any horizon of the rule set, and merged beyond it."""
        return self.outcomes

    @cached_property
    def outcomes_together(self) -> Outcomes[T]:
        """For odds of everyone at once. Against a roll that `leads`, each weight is `ByTotal`."""
        return self.outcomes

    @cached_property
    def outcomes_for_others(self) -> Outcomes[T]:
        """The same, without any small cost to the roller."""
        return self.outcomes_together

    @cached_property
    def rough_outcomes(self) -> Outcomes[T]:
        return self.roughly()

    def count(self) -> Outcomes[T]:
        """Exact odds. Big pools override this with something quicker that a test holds equal to it.

        A lead's roll that followers are compared with may return each grade once, carrying all the
        totals in that grade. That is exact for any one follower, and odds take one at a time.
        """
        every = product(*(range(1, die.sides + 1) for die in self.dice))
        return tally((self.read(faces), 1) for faces in every)

    def roughly(self) -> Outcomes[T]:
        """Fewer, typical results for the opponents' look-ahead. Never shown as odds."""
        return self.outcomes

    def handful(self) -> str:
        """The dice to pick up."""
        return f"{len(self.dice)}{self.dice[0].name}" if self.dice[1:] else self.dice[0].name

    def wanted(self) -> str:
        """What a player with real dice must type."""
        die = self.dice[0]
        if len(self.dice) == 1:
            return f"one {die.name}: a number from 1 to {die.sides}"
        faces = counted(len(self.dice), "number")
        return f"{self.handful()}: {faces} from 1 to {die.sides}, with spaces between"

    def parse(self, text: str) -> list[int]:
        """Whatever a player may call out: the faces, `nat 20`, a sum such as `14+8`, or `=22`."""
        text = text.strip().casefold().replace("\N{MINUS SIGN}", "-")
        if text.startswith("="):
            return self.totalling(text[1:])
        text = re.sub(r"^nat(ural)?\s*", "", text)
        if (sum_ := _SUM.fullmatch(text)) and not self._all_faces(text):
            return self._summed(_numbers(sum_[1]), int(sum_[2] + sum_[3]), sum_[4])
        if not re.fullmatch(_NUMBERS, text) or not self.fits(_numbers(text)):
            raise Refused(f"That needs {self.wanted()}. Or give the total, like ={self.total_like()}")
        return _numbers(text)

    def _all_faces(self, text: str) -> bool:
        """Whether it is faces with plus signs between, and cannot be one face too few and the bonus."""
        numbers = _numbers(text) if re.fullmatch(r"\d+(\s*\+\s*\d+)+", text) else []
        return self.fits(numbers) and numbers[-1] != self.added()

    def _summed(self, thrown: list[int], bonus: int, called: str | None) -> list[int]:
        total = sum(thrown) + bonus
        if called and int(called) != total:
            raise Refused(f"That comes to {total}, not {called}.")
        if self.fits(thrown) and bonus in self.own():
            return thrown
        if self.dice[1:] and (thrown[1:] or thrown[0] <= self.dice[0].sides):
            raise Refused(f"That needs {self.wanted()}. The game adds {self.added():+}.")
        faces = self.totalling(str(total))
        if not self.dice[1:] and not (
            self.fits(thrown) and {1, self.dice[0].sides}.isdisjoint(faces + thrown)
        ):
            raise Refused(f"The bonus here is {self.added():+}. Give the die alone, or else ={total}")
        return faces

    def added(self) -> int:
        """What goes on top of the faces to make the total."""
        return 0

    def own(self) -> Sequence[int]:
        """That, and any part of it which a player might add who had not heard of the rest."""
        return [self.added()]

    def total_like(self) -> str:
        """An example of a total, as a player would call it out."""
        return str(self.added() + sum(die.sides + 1 for die in self.dice) // 2)

    def totalling(self, text: str) -> list[int]:
        """Faces that come to a total that a player has called out."""
        count = len(self.dice)
        least, most = self.added() + count, self.added() + sum(die.sides for die in self.dice)
        if not re.fullmatch(r"[+-]?\d{1,5}", text.strip()) or not least <= int(text) <= most:
            raise Refused(f"That roll's total is a number from {least} to {most}.")
        each, odd = divmod(int(text) - self.added(), count)
        return [each + (die < odd) for die in range(count)]

    def fits(self, faces: Faces) -> bool:
        return len(faces) == len(self.dice) and all(
            1 <= face <= die.sides for face, die in zip(faces, self.dice, strict=True)
        )

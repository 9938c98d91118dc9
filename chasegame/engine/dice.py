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
    heft = 0.0  # the work of counting its outcomes, in paths, if that is much
    typed = True  # a player with real dice throws this one; cards are drawn for them
    quiet = False  # shown by `why` only
    results: Sequence[T] = ()  # for one die, the result of each face: the simulator's fast path

    def read(self, faces: Faces) -> T:
        raise NotImplementedError

    def explain(self, faces: Faces) -> Working:
        raise NotImplementedError

    def needs(self) -> str:
        """The roll as it is shown before it is made."""
        return self.label

    def brief(self) -> str:
        """The same in as few words as can be."""
        return self.needs().replace(" against ", " vs ")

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
    def outcomes_for_several(self) -> Outcomes[T]:
        """With each total apart, for when several followers are compared with the one roll."""
        return self.outcomes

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
        words = re.split(r"[\s,+]+", text.strip())
        faces = [int(word) if word.isdecimal() and len(word) < 5 else 0 for word in words]
        if not self.fits(faces):
            raise Refused(f"That needs {self.wanted()}.")
        return faces

    def added(self) -> int:
        """What goes on top of the faces to make the total."""
        return 0

    def total_like(self) -> str:
        """An example of a total, as a player would call it out."""
        return str(self.added() + sum(die.sides + 1 for die in self.dice) // 2)

    def totalling(self, text: str) -> list[int]:
        """Faces that come to a total that a player has called out."""
        count = len(self.dice)
        least, most = self.added() + count, self.added() + sum(die.sides for die in self.dice)
        if not re.fullmatch(r"-?\d{1,5}", text.strip()) or not least <= int(text) <= most:
            raise Refused(f"That roll's total is a number from {least} to {most}.")
        each, odd = divmod(int(text) - self.added(), count)
        return [each + (die < odd) for die in range(count)]

    def fits(self, faces: Faces) -> bool:
        return len(faces) == len(self.dice) and all(
            1 <= face <= die.sides for face, die in zip(faces, self.dice, strict=True)
        )

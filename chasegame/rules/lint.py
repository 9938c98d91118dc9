"""What the author's tools need to know about a rule set, to warn of what loads but plays badly."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple

from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.runner import R
from chasegame.rules.scenario import Card, Entrant, Exit, Scenario


class Remark(NamedTuple):
    who: int
    key: str  # of its sheet
    message: str


class Advice(NamedTuple):
    """What `simulate` tells an author to try."""

    lead: str  # if its play needs no thought
    pursuers: str  # the same
    lopsided: str


class Lever(NamedTuple):
    """A number that `tune` may change."""

    keys: tuple[str, ...]
    most: int  # strides either way that still make a small change
    stride: int = 1


class Lint(ABC, Generic[R]):
    """Each method gets a copy of the first round, moved to the place and the obstacle in question."""

    advice: Advice
    not_on_foot: Mapping[str, str] = {}  # keys of a sheet, each with the one that serves there
    hardness: Lever  # of a stunt's check

    @abstractmethod
    def levers(self, scenario: Scenario, runner: Entrant, leads: bool) -> Iterator[Lever]:
        """The numbers on its sheet that tell most in a chase. More of each is better for it."""

    @abstractmethod
    def sheets(self, chase: Chase[R]) -> Iterator[Remark]: ...

    @abstractmethod
    def has_choice(self, chase: Chase[R]) -> bool:
        """Whether the lead has more than one move worth making."""

    def knows(self, chase: Chase[R], who: int, skill: str) -> bool:
        """Whether a stunt's check has a number of the runner's own to go on."""
        sheet = chase.runners[who].sheet
        return skill in sheet.skills or hasattr(sheet, skill)

    def card(self, card: Card) -> Iterator[tuple[str, str]]:
        """Each key of its numbers that does nothing, and why."""
        return iter(())

    def exit(self, chase: Chase[R], exit: Exit) -> Iterator[tuple[str, str]]:
        """The same, or that keeps the lead from taking it."""
        return iter(())

    def impassable(self, chase: Chase[R]) -> str:
        """If no roll gets the lead past the obstacle, the numbers that say so."""
        return ""

    def skills(self, chase: Chase[R]) -> set[str]:
        """What can get the lead past the obstacle, in a set where cards differ in that."""
        return set()


def lint(name: str) -> Lint:
    found: Lint = sets.part(name, "lint")
    return found

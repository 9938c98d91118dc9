"""What a party needs of a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cache
from math import inf
from typing import Any, Generic

from chasegame.engine.dice import Roll
from chasegame.engine.table import Menu, Rule
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD, Party
from chasegame.rules.runner import Legal, R


class Ways(ABC, Generic[R]):
    """Wherever a method is given a chase, the member in question is at the front."""

    personal: Sequence[str]  # the runner's fields that each member has for itself
    legal: Legal = {}  # their values in a save, where those are not as for a fresh runner
    by_weakest: Collection[str] = ()  # maneuvers. Any other is made by whoever is at the front
    by_best: Collection[str]
    by_front: Collection[str] = ()  # unless the player names another
    by_worst_hurt: Collection[str] = ()
    anew: Collection[Rule]  # the steps in which nothing more comes of the last member's roll
    seated: Collection[Rule]  # the steps of one of a crew, whose argument is its seat
    rescue: Menu[Any]
    orders: Menu[Any]
    assist_worth: int  # of each success
    assist_measure: float = 1.0  # of each unit of that
    capped = True  # assists never lift the roller above the better assistant
    as_crew: Callable[[Any, str, str], Any]  # a member as one of a crew, from its sheet, id and name

    @abstractmethod
    def sheets(self, members: Sequence[R], party: Party, crew: tuple[Any, ...]) -> list[Any]:
        """Each member's sheet at the front: with the party's speed, and with all the members as its crew."""

    @abstractmethod
    def measure(self, roll: Any) -> float:
        """How good a member is at the check behind a roll."""

    @abstractmethod
    def pace(self, chase: Chase[R], who: int = LEAD) -> Roll[Any]:
        """A runner's roll for range, as things stand."""

    @abstractmethod
    def assist(self, chase: Chase[R], roll: Any) -> Roll[int]:
        """An assistant's roll, graded 0 or 1. `roll` is what it would have rolled in the weakest's place."""

    @abstractmethod
    def stand(self, chase: Chase[R]) -> Roll[int]:
        """Graded 0 for a failure."""

    @abstractmethod
    def armed(self, sheet: Any) -> bool:
        """Given a member's own sheet."""

    def attack(self, chase: Chase[R]) -> float:
        """How good a member is at attacking, whatever the target. With no weapon, minus infinity."""
        return -inf

    def burden(self, own: float, load: float) -> int:
        """For one check, if it depends on the two members' measures. Otherwise `sheets` gives it."""
        return 0

    def initiative(self, chase: Chase[R]) -> float:
        return 0.0

    def lags(self, runner: R) -> bool:  # type: ignore[misc]
        """Whether a member cannot run at all, and so is hindmost whatever its skill."""
        return False

    def called(self, chase: Chase[R]) -> Sequence[int]:
        """Whoever the next step is about, if that is neither the hindmost nor one of the crew."""
        return ()

    def has_begun(self, chase: Chase[R], seat: int) -> bool:
        """Whether this seat has an attack to finish, though its member has no orders to fight."""
        return False

    def lingers(self, chase: Chase[R]) -> bool:
        """Whether the next step may still come of the last member's roll."""
        return not chase.resting and chase.next_step[0] not in self.anew

    def fit(self, runner: R) -> None:  # type: ignore[misc]
        """Put right a runner that has just been given a member's sheet, mode and harm."""

    def stepped(self, chase: Chase[R]) -> None:
        """Put right the lead after a step, before anyone else comes to the front."""

    def regrouped(self, chase: Chase[R], was: Any) -> None:
        """And the chase, afterwards. `was` is the sheet that the lead had."""

    def refitted(self, chase: Chase[R]) -> None:
        """A thing has changed the members' sheets."""

    def fell(self, chase: Chase[R]) -> None:
        """Strike out whatever was still to befall a member who has been disabled."""

    def let_go(self, runner: R) -> None:  # type: ignore[misc]
        """A catcher stays in the chase."""


@cache
def ways_of(rules: str) -> Ways[Any]:
    found: Ways[Any] = sets.part(rules, "party")
    return found

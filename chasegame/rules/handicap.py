"""What the dealer of chases needs to know about a rule set, to make a fair one without playing it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from chasegame.forms.spot import Data
from chasegame.rules import sets
from chasegame.rules.terms import Mode, Side

S = TypeVar("S")  # the set's sheet


class Handicap(ABC, Generic[S]):
    """Changes to a sheet are its keys, as an adventure's `set` has them."""

    seats: Mapping[Side, tuple[Data, ...]]  # where the followers start, by the side that the chase is for
    bursts: Mapping[Side, int]  # of speed, for the lead: they keep a chase from ending in two rounds
    edges: Mapping[Side, tuple[float, float]]  # the least and the most that a pursuer may have in pace
    aims: Mapping[Side, float] = {"lead": 0.63, "pursuers": 0.63}  # the chance that it is dealt for
    free_tricks = True

    @abstractmethod
    def pace(self, sheet: S, mode: Mode) -> float:
        """Its mean roll for range."""

    @abstractmethod
    def paces(self, sheet: S, mode: Mode) -> Iterator[Data]:
        """Changes that give it every sensible pace."""

    def steadied(self, mode: str) -> Data:
        """For every runner, unless a player has brought one."""
        return {}

    @abstractmethod
    def matched(self, sheet: S, other: S, mode: Mode, leads: bool) -> Data:
        """Takes away any difference from its opponent that would settle the chase alone."""

    @abstractmethod
    def traits(self, sheet: S, mode: Mode) -> dict[str, float]:
        """Whatever else bears on winning. Each is about 0 for an ordinary runner, and 1 is a lot."""

    def card(self, size: str, pace: float) -> Data:
        """A card's own numbers, where the usual ones would not suit a lead with this pace."""
        return {}

    @abstractmethod
    def checks(self, sheet: S, mode: Mode, skill: str) -> Iterator[Data]:
        """A stunt's check at every difficulty. It uses the running skill, unless the sheet has this one."""


def guns(sheet: Any) -> list[Any]:
    """Every set's sheet has weapons, and a crew with more."""
    return [gun for each in (sheet, *sheet.crew) for gun in each.weapons]


def capped(sheet: Any, damage: Callable[[Any], object]) -> Data:
    """The change that gives each of those weapons this damage."""

    def armed(one: Any) -> Data:
        return {"weapons": {gun.id: {"damage": damage(gun)} for gun in one.weapons}} if one.weapons else {}

    crew = {each.id: armed(each) for each in sheet.crew}
    return {**armed(sheet), **({"crew": crew} if crew else {})}


def handicap(name: str) -> Handicap[Any]:
    found: Handicap[Any] = sets.part(name, "handicap")
    return found

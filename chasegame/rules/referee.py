"""What a game master's tools may know about a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from chasegame.engine.table import Rule
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.runner import R
from chasegame.rules.scenario import Exit


class Gauge(NamedTuple):
    """A field of a runner that the game master may set, and its legal values."""

    field: str
    most: int
    least: int = 0
    harm: bool = True  # healing puts it back to its least


class Referee(ABC, Generic[R]):
    stages: Mapping[Rule, str]  # the steps worth announcing, in words; `$who` is whose step it is
    own_turns: Sequence[Rule] = ()  # the steps that are one runner's turn in a larger fight

    @abstractmethod
    def gauges(self, runner: R) -> dict[str, Gauge]:  # type: ignore[misc]
        """By the word that sets each. The first is what a bare amount of damage means."""

    @abstractmethod
    def withdraw(self, runner: R) -> None:  # type: ignore[misc]
        """Clear whatever a runner who is taken out had under way this round."""

    def admit(self, chase: Chase[R], who: int) -> None:
        """Fit a runner who has just been put into the chase into what is left of the round."""

    def moved(self, chase: Chase[R], who: int) -> None:
        """Put right whatever was settled from this follower's old range."""

    @abstractmethod
    def ground(self, chase: Chase[R]) -> str:
        """What the present place means for the dice, such as "DC 15"."""

    def exit(self, exit: Exit) -> str:
        """What it takes to use this exit, if anything."""
        return ""


def referee_for(name: str) -> Referee:
    found: Referee = sets.part(name, "referee")
    return found

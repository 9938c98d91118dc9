"""What a game master's tools may know about a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from chasegame.engine.dice import Roll
from chasegame.engine.game import Played, Throw
from chasegame.engine.table import PILOT, Rule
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


class Person(NamedTuple):
    """A runner, or one of its crew. A party's members have a crew's seats, in the order of the file."""

    who: int
    seat: int = PILOT


class Referee(ABC, Generic[R]):
    stages: Mapping[Rule, str]  # the steps worth announcing, in words; `$who` is whose step it is
    own_turns: Sequence[Rule] = ()  # the steps that are one runner's turn in a larger fight
    leading: Sequence[Rule]  # the steps that only the lead has; the last sets the pace
    paced: Rule  # the step by which everyone has been measured against that pace
    carriage: Sequence[str]  # the keys of a sheet that belong to a mount or a vehicle
    on_foot: Sequence[str] = ()  # those of them that count on foot too
    steering: str  # the skill for riding
    difficulties: Mapping[str, int] = {}  # those that have names
    units: Mapping[str, int] = {}  # words for a modifier, and what one of each is worth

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

    def make_room(self, runner: R) -> None:  # type: ignore[misc]
        """For one more aboard, in whatever is under way this round."""

    def crew_harm(self, runner: R, seat: int) -> dict[str, int]:  # type: ignore[misc]
        """By kind, if one of a crew has harm of its own. The first is what a bare amount means."""
        return {}

    def harm_crew(self, runner: R, seat: int, harm: Mapping[str, int]) -> None:  # type: ignore[misc]
        """Given every kind."""

    def hand_over(self, chase: Chase[R], old: int) -> None:
        """Put right whatever was settled from the old lead."""

    @abstractmethod
    def thrower(self, chase: Chase[R], throw: Throw, steps: Sequence[Played[Chase[R]]]) -> Person:
        """Whose dice these are, in the step that is next. `steps` are this round's so far."""

    @abstractmethod
    def boosted_by(self, roll: Roll[Any]) -> str:
        """The key of a sheet that adds to this roll, if any does."""

    @abstractmethod
    def check(self, chase: Chase[R], person: Person, skill: str, difficulty: int) -> Roll[int]:
        """In any skill, and graded as a stunt's is. It is no action."""

    @abstractmethod
    def called(self, total: str, difficulty: int) -> tuple[str, int]:
        """Such a check in words, and its grade, from a total alone. Raises Refused."""

    @abstractmethod
    def moves(self, chase: Chase[R], who: int) -> dict[str, str]:
        """For a player's card: what this runner may ever do from its seat, with its own numbers."""

    @abstractmethod
    def ground(self, chase: Chase[R]) -> str:
        """What the present place means for the dice, such as "DC 15"."""

    def exit(self, exit: Exit) -> str:
        """What it takes to use this exit, if anything."""
        return ""


def referee_for(name: str) -> Referee:
    found: Referee = sets.part(name, "referee")
    return found

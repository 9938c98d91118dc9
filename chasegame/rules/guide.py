"""What a player is told about a rule set's mechanics."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Generic

from chasegame.engine.table import PILOT, Choice
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import Stunt
from chasegame.rules.runner import R
from chasegame.rules.scenario import Card
from chasegame.rules.terms import BANDS
from chasegame.words import titled


class Guide(ABC, Generic[R]):
    """Longer wording is in `content/moves` and `content/rulebook`.

    Text that names a runner does so as `$who` (with verbs like `go[es]`), so that it can become "you".
    """

    @abstractmethod
    def condition(self, chase: Chase[R], who: int) -> list[str]:
        """Damage and the like, a word or two each; nothing for a fresh runner with nothing to watch."""

    @abstractmethod
    def sheet(self, chase: Chase[R], who: int) -> list[str]:
        """The runner's numbers, a few short lines."""

    @abstractmethod
    def obstacle(self, chase: Chase[R], card: Card) -> str:
        """What this card means here, such as "DC 20, +7 damage"."""

    @abstractmethod
    def warning(self, chase: Chase[R], who: int) -> str:
        """If this follower is near a catch, a key of the set's `[warnings]`."""

    @abstractmethod
    def figures(self) -> Mapping[str, object]:
        """The values of the `$placeholders` in the set's rulebook, taken from the engine's own tables."""

    def glance(self, chase: Chase[R], who: int) -> list[str]:
        """As much of its condition as the track has room for, the most telling first."""
        return self.condition(chase, who)[::-1]

    def declared(self, chase: Chase[R], who: int, name: Callable[[int], str]) -> str:
        """What the runner has openly declared this round."""
        return ""

    def declared_stunt(self, chase: Chase[R], who: int) -> Stunt | None:
        """One that the runner has yet to try."""
        return None

    def threats(self, chase: Chase[R], who: int) -> list[str]:
        """What the runner could do next as things stand: keys of the set's `[threats]`."""
        return []

    def band_name(self, chase: Chase[R], band: int) -> str:
        return titled(BANDS[band])

    def bands(self) -> range:
        """The bands that the track shows."""
        return range(len(BANDS))

    def asking(self, chase: Chase[R], choice: Choice) -> str:
        """The name of the crew member whose choice this is, if it is not the pilot's."""
        return "" if choice.seat == PILOT else str(chase.runners[choice.who].sheet.crew[choice.seat - 1].name)

    def steering(self, chase: Chase[R], who: int) -> str:
        """The name of the crew member who has the helm this round, if one has."""
        return ""

    def json(self, chase: Chase[R]) -> Mapping[str, object]:
        """The set's own keys in a `--json` question."""
        return {}


def guide_to(name: str) -> Guide:
    found: Guide = sets.part(name, "guide")
    return found

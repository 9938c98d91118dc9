"""What odds and opponents may skip or forget under a rule set. No rule reads any of this."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Generic

from chasegame.engine.table import Choice, Move, Rule
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.runner import R


class LookAhead(Generic[R]):
    def horizon(self, choice: Choice) -> Rule | None:
        """Odds stop before this step, even a round later. By default they cover just the move's own steps."""
        return None

    def simplify(self, chase: Chase[R]) -> None:
        """Put in the obstacle's place a card that stands for all that play as it does."""

    def rebind(self, runner: R, indexes: Mapping[int, int]) -> None:  # type: ignore[misc]
        """Renumber any other runners that this one names, and forget those not in `indexes`."""

    def shortlist(self, chase: Chase[R], choice: Choice) -> Sequence[Move]:
        """The moves worth expecting in look-ahead. An opponent's own decision weighs every sensible one."""
        return choice.moves

    def sensible(self, chase: Chase[R], choice: Choice) -> Sequence[Move]:
        """What an opponent picks from. Narrow it where look-ahead, which sees only pairs, is blind."""
        return choice.moves

    def blur(self, runner: R, resting: bool) -> float:  # type: ignore[misc]
        """Forget harm and trifles, so that positions that play alike become equal.

        Returns what was forgotten, in bands of range. Between rounds, the fewer kinds of runner the better.
        """
        return 0.0


@cache
def look_ahead(name: str) -> LookAhead:
    found: LookAhead = sets.part(name, "lookahead")
    return found

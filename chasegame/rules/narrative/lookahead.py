"""What odds and opponents may skip or forget under the narrative-dice rules."""

from collections.abc import Mapping, Sequence

from chasegame.engine.table import NOBODY, Choice, Move, Rule
from chasegame.rules.lookahead import LookAhead
from chasegame.rules.narrative import menus
from chasegame.rules.narrative.ruleset import other_symbols
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.scenario import Card
from chasegame.rules.terms import SIZES

_THROTTLE = ("steady", "accelerate", "decelerate", "punch")
_ANY_CARD = {size: Card(id=size, name=size, kind="barrier", size=size) for size in SIZES}


class NarrativeLookAhead(LookAhead[Runner]):
    def horizon(self, choice: Choice) -> Rule | None:
        return other_symbols if choice.menu in (menus.MANEUVER, menus.SPEND) else None

    def simplify(self, chase: Chase) -> None:
        if (
            chase.obstacle and not chase.obstacle.stunts
        ):  # only a card's size counts here, and no what-if follows the deck past one draw
            chase.obstacle, chase.drawn = _ANY_CARD[chase.obstacle.size], frozenset()

    def rebind(self, runner: Runner, indexes: Mapping[int, int]) -> None:
        runner.mark = indexes.get(runner.mark, NOBODY)

    def shortlist(self, chase: Chase, choice: Choice) -> Sequence[Move]:
        if choice.menu is menus.MANEUVER:
            return [move for move in choice.moves if move.verb in _THROTTLE]
        return choice.moves[:1]  # the most telling: an attack, a critical or an edge

    def blur(self, runner: Runner, resting: bool) -> float:
        forgotten = runner.injury() + (0.14 * runner.setbacks - 0.15 * (runner.boosts + runner.assists))
        runner.wounds = runner.strain = runner.criticals = runner.lost_speed = runner.lost_defense = 0
        runner.boosts = runner.setbacks = runner.assists = 0
        runner.patched = False
        if resting:
            runner.evading = 0
        return forgotten


LOOKAHEAD = NarrativeLookAhead()

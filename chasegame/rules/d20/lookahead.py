"""What odds and opponents may skip or forget under the d20 rules."""

from collections.abc import Sequence

from chasegame.engine.table import Choice, Move, Rule
from chasegame.rules.d20 import figures, menus
from chasegame.rules.d20.dice import D20
from chasegame.rules.d20.ruleset import follower_turns
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.lookahead import LookAhead
from chasegame.rules.terms import IN


def _ease(chase: Chase, choice: Choice, move: Move) -> int:
    """How good an answer to an obstacle looks, on the scale of a check's margin."""
    roll = choice.roll_for(chase, move)
    if not isinstance(roll, D20):
        return -figures.MARGIN * 3
    hurts_anyway = 2 if move.verb == "barnstorm" else 0
    return roll.check.bonus - roll.targets[0].dc - hurts_anyway


class D20LookAhead(LookAhead[Runner]):
    def horizon(self, choice: Choice) -> Rule | None:
        return follower_turns if choice.menu is menus.ATTITUDE else None

    def shortlist(self, chase: Chase, choice: Choice) -> Sequence[Move]:
        moves = choice.moves
        if chase.scenario.is_duel:
            return moves
        if choice.menu is menus.ATTITUDE:
            # Leaving Balanced out more than halves the work, and it is seldom better than both the others.
            return moves[::2] if chase.runners[1].status == IN else moves[:1]
        if chase.obstacle:
            return [max(moves, key=lambda move: _ease(chase, choice, move))]
        attacks = [move for move in moves if move.verb == "attack"]
        if choice.menu is menus.CREW:
            return attacks[:1]
        return [move for move in moves if move not in attacks[1:]]

    def blur(self, runner: Runner, resting: bool) -> float:
        before = runner.injury()
        runner.hurts, runner.wounded = 0, False
        if runner.crew_harm:
            runner.crew_harm = ((0, False, False),) * len(runner.crew_harm)
        if runner.acted or resting:
            runner.attitude, runner.out_of_control = "", False
        return before and before - runner.injury()


LOOKAHEAD = D20LookAhead()

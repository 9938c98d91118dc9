"""Regain Control, which either side may need."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.movement import shift, shift_everyone
from chasegame.rules.d20.state import Chase

_DC = dice.target(Term(figures.REGAIN_DC, "to regain control", "regain"))


def _roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(checks.control(chase, who), _DC, "regain")


def _regain(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    chase.runners[who].out_of_control = not result
    table.tell("regains-control" if result else "careers", who, rule="regain-anyone")
    if result != dice.SUCCESS:
        gained = 1 if result else -1
        if who == chase.lead:
            shift_everyone(chase, gained)
        else:
            shift(chase, table, who, -gained)


REGAIN = Maneuver(
    "regain", menus.CAREERING, roll=_roll, resolve=_regain, tells=["regains-control", "careers"]
)

"""Regain Control, which either side may need."""

from chasegame.engine.table import Move, Table
from chasegame.rules.d20 import checks, dice, tables
from chasegame.rules.d20.movement import shift, shift_everyone
from chasegame.rules.d20.state import Chase

REGAIN = Move("regain")
_DC = dice.target(dice.Term(tables.REGAIN_DC, "to regain control", "regain"))


def regain_roll(chase: Chase, who: int) -> dice.D20[int]:
    return dice.against(checks.control(chase, who), _DC, "regain")


def regain_control(chase: Chase, table: Table, who: int, _: Move) -> None:
    result = table.roll(who, regain_roll(chase, who))
    chase.runners[who].out_of_control = not result
    table.tell("regains-control" if result else "careers", who)
    if result != dice.SUCCESS:
        gained = 1 if result else -1
        if who == chase.lead:
            shift_everyone(chase, gained)
        else:
            shift(chase, table, who, -gained)

"""Extend Range, and the follower who does nothing but keep pace."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules.d20 import checks, dice, menus
from chasegame.rules.d20.movement import (
    keep_pace,
    with_status,
)
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import IN


def _roll(chase: Chase, who: int, move: Move) -> dice.D20[dice.Pace] | None:
    return dice.sets_pace(checks.running(chase, who), "extend") if with_status(chase, IN) else None


def _extend(chase: Chase, table: Table, who: int, move: Move, pace: dice.Pace) -> None:
    table.tell("extends", who, rule="extend" if pace else "nobody-behind")
    chase.each(with_status(chase, IN), keep_pace, (pace, ""))


def _note(chase: Chase, who: int, move: Move) -> str:
    own = checks.running(chase, who)
    theirs = [checks.running(chase, other).bonus for other in with_status(chase, IN)]
    return f"{own} against their {dice.span(theirs, '+')}" if theirs else "no roll, with nobody in sight"


EXTEND = Maneuver("extend", menus.CLEAR_WAY, roll=_roll, resolve=_extend, note=_note, tells=["extends"])
STAY = Maneuver("stay", menus.FOLLOWING)

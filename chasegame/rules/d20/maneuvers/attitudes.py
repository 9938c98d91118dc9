"""Cautious, Balanced and Reckless."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules.d20 import checks, figures, menus
from chasegame.rules.d20.maneuvers.hide import hide_roll
from chasegame.rules.d20.maneuvers.shortcut import join_roll
from chasegame.rules.d20.menus import lead_menu
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import OUT


def _declare(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].attitude = move.verb
    table.tell(move.verb, who)


def _note(chase: Chase, who: int, move: Move) -> str:
    chase = chase.copy()
    chase.runners[who].attitude = move.verb
    if chase.runners[who].status == OUT:
        return f"{join_roll(chase, who, move).needs()} to rejoin"
    run = f"{checks.running(chase, who).bonus:+} to run"
    if who == chase.lead and Move("hide") in lead_menu(chase).moves(chase, who):
        return f"{run}, {hide_roll(chase, who, move).check.bonus:+} to hide"
    return f"{run}, {-figures.PUSHING[move.verb]:+} to other checks"


CAUTIOUS, BALANCED, RECKLESS = (
    Maneuver(verb, menus.ATTITUDE, resolve=_declare, note=_note, tells=[verb]) for verb in figures.PUSHING
)

"""Cautious, Balanced and Reckless."""

from chasegame.engine.table import Choice, Maneuver, Move, Table
from chasegame.rules.d20 import checks, figures, menus
from chasegame.rules.d20.dice import D20
from chasegame.rules.d20.maneuvers.hide import HIDE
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
    if who == chase.lead and HIDE.move in (menu := lead_menu(chase)).moves(chase, who):
        hiding = Choice(who, menu, ()).roll_for(chase, HIDE.move)
        assert isinstance(hiding, D20)
        return f"{run}, {hiding.check.bonus:+} to hide"
    return f"{run}, {-figures.PUSHING[move.verb]:+} to other checks"


CAUTIOUS, BALANCED, RECKLESS = (
    Maneuver(verb, menus.ATTITUDE, resolve=_declare, note=_note, tells=[verb]) for verb in figures.PUSHING
)

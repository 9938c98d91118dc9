"""The piloting segment: a few small questions for each runner."""

from chasegame.engine.table import Table
from chasegame.rules.d6 import menus
from chasegame.rules.d6.state import AWAY, Chase
from chasegame.rules.d6.stations import gunners


def declare_heading(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.runners[who].disabled:  # by a result; it leads a race until the endings are tested
        chase.runners[who].heading = AWAY
        return
    move = (menus.LEADING if who == chase.lead else menus.FOLLOWING).play(chase, table, who)
    if move.verb in ("take", "stunt", "stand"):  # the heading is still to give
        chase.then(declare_heading, who)
        return
    chase.then(declare_piloting, who)
    sheet = chase.runners[who].sheet
    for seat in gunners(sheet):
        chase.then(declare_fire, who, seat)
    if (
        sheet.shields and not sheet.in_party and not menus.OPERATOR.barred(chase, who)
    ):  # a member works its own
        chase.then(declare_operator, who)


def declare_piloting(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if not menus.PILOTING.barred(chase, who):
        menus.PILOTING.play(chase, table, who)
    if actions := exiting(chase, who) + runner.piloting:
        runner.act(runner.helm, actions)


def exiting(chase: Chase, who: int) -> bool:
    return who == chase.lead and chase.turning is not None


def declare_fire(chase: Chase, table: Table, who: int, seat: int) -> None:
    moves = menus.FIRE.moves(chase, who, seat)
    if len(moves) > 1 and menus.FIRE.play(chase, table, who, seat, moves).verb == "fire":
        chase.then(declare_shots, who, seat)


def declare_shots(chase: Chase, table: Table, who: int, seat: int) -> None:
    menus.SHOTS.play(chase, table, who, seat)


def declare_operator(chase: Chase, table: Table, who: int, _: None) -> None:
    menus.OPERATOR.play(chase, table, who)


DECLARATIONS = (declare_heading, declare_piloting, declare_fire, declare_shots, declare_operator)

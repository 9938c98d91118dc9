"""Leap Aboard, Climb Aboard and Shake Off."""

from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import drop_off, shift, with_status
from chasegame.rules.d20.state import Chase
from chasegame.rules.endings import settle
from chasegame.rules.terms import HANGING, POINT_BLANK

_FOR_LEAP = Term(figures.LEAP_DC, "for a leap", "leap")


def _may_leap(chase: Chase, who: int, seat: int) -> Options:
    if chase.runners[who].band != POINT_BLANK:
        return "That only works at Point Blank."
    if chase.scenario.catch == "overtake" or not chase.pursues(who):
        return "There is no leaping in a race, or for an escort."
    return [LEAP.move]


def _leap_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    made = checks.best(chase, who, ("athletics",))
    return dice.against(made, checks.base_dc(chase.place, _FOR_LEAP), "leap")


def _leap(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    if result == BY_5:
        table.tell("boards", who, rule="leap-results")
        settle(chase, table, [who])
    elif result:
        chase.runners[who].status = HANGING
        table.tell("hangs-on", who)
    else:
        table.tell("misses-leap", who, rule="leap-results")
        shift(chase, table, who, 1)


def _climb(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    table.tell("climbs-aboard", who)
    settle(chase, table, [who])


def _hangers(chase: Chase, who: int, seat: int) -> Options:
    return [Move("shake", other) for other in with_status(chase, HANGING)]


def _shake_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    made = checks.best(chase, who, ("cmb",), True)
    return dice.against(made, checks.cmd(chase.runners[move.target].sheet), "shake")


def _shake(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    if result:
        drop_off(chase, table, move.target, "shaken-off")
        chase.then(take_damage, move.target, Blow(0, "shake"))
    else:
        table.tell("clings", move.target)


LEAP: Maneuver[Chase] = Maneuver(
    "leap",
    menus.FOLLOWING,
    options=_may_leap,
    roll=_leap_roll,
    resolve=_leap,
    tells=["boards", "hangs-on", "misses-leap"],
)
CLIMB = Maneuver("climb", menus.CLINGING, resolve=_climb, tells=["climbs-aboard"])
SHAKE = Maneuver(
    "shake", menus.HANGER, options=_hangers, roll=_shake_roll, resolve=_shake, tells=["shaken-off", "clings"]
)

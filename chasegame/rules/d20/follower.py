"""A follower's action."""

from functools import cache

from chasegame.engine.table import Move, Table
from chasegame.rules.d20 import checks, dice, tables
from chasegame.rules.d20.attacks import attack, attack_moves
from chasegame.rules.d20.control import REGAIN, regain_control
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.movement import leave, put_out, shift
from chasegame.rules.d20.state import Chase
from chasegame.rules.endings import settle
from chasegame.rules.terms import GONE, HANGING, IN, OUT, POINT_BLANK

STAY, SHORTCUT, JOIN, LEAP, CLIMB = map(Move, ("stay", "shortcut", "join", "leap", "climb"))
_FOR_SHORTCUT = Term(tables.SHORTCUT_DC, "for a shortcut", "shortcut-dc")
_FOR_LEAP = Term(tables.LEAP_DC, "for a leap", "leap")


def follower_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if runner.acted or runner.status == GONE:
        return
    move = table.choose(who, "action", follower_moves(chase, who))
    runner.acted = True
    if move != STAY:
        _MANEUVERS[move.verb](chase, table, who, move)


def may_leap(chase: Chase, who: int) -> bool:
    return chase.runners[who].band == POINT_BLANK and chase.scene.catch != "overtake" and chase.pursues(who)


def follower_moves(chase: Chase, who: int) -> list[Move]:
    runner = chase.runners[who]
    if runner.status != IN:
        return [JOIN if runner.status == OUT else CLIMB]
    if runner.out_of_control:
        return [REGAIN]
    moves = [STAY, SHORTCUT] if runner.joins else [STAY]
    if may_leap(chase, who):
        moves.append(LEAP)
    if runner.sheet.weapons:
        moves += attack_moves(chase, who, chase.foes(who))
    return moves


def shortcut_roll(chase: Chase, who: int) -> dice.D20[int]:
    made = checks.best(chase, who, ("notice", "knowledge-local"))
    return dice.against(made, checks.terrain_dc(chase.place.terrain, _FOR_SHORTCUT), "shortcut")


def _find_shortcut(chase: Chase, table: Table, who: int, _: Move) -> None:
    result = table.roll(who, shortcut_roll(chase, who))
    chase.runners[who].shortcut = tables.SHORTCUT_BONUS * result
    put_out(chase, table, who, "finds-shortcut" if result else "misses-shortcut")


@cache
def _join_terms(shortcut: int, band: int) -> tuple[Term, Term]:
    return Term(shortcut, "shortcut", "shortcut"), Term(tables.RANGE_PENALTY[band], "range", "range-penalty")


def join_roll(chase: Chase, who: int) -> dice.D20[int]:
    runner = chase.runners[who]
    bonus, distance = _join_terms(runner.shortcut, runner.band)
    made = checks.best(chase, who, ("notice",), False, (bonus,))
    return dice.against(made, checks.terrain_dc(chase.place.terrain, distance), "join")


def _join_chase(chase: Chase, table: Table, who: int, _: Move) -> None:
    runner = chase.runners[who]
    result = table.roll(who, join_roll(chase, who))
    runner.joins, runner.shortcut = runner.joins - 1, 0
    latecomer = runner.joins > 0
    if not result:
        leave(chase, table, who, "never-arrives" if latecomer else "fails-to-join")
        return
    runner.status, runner.band = IN, max(POINT_BLANK, runner.band - result)
    table.tell("comes-in" if latecomer else "rejoins", who, band=runner.band)
    if latecomer:
        checks.compare_speeds(chase)


def leap_roll(chase: Chase, who: int) -> dice.D20[int]:
    made = checks.best(chase, who, ("athletics",))
    return dice.against(made, checks.terrain_dc(chase.place.terrain, _FOR_LEAP), "leap")


def _leap_aboard(chase: Chase, table: Table, who: int, move: Move) -> None:
    result = table.roll(who, leap_roll(chase, who))
    if result == dice.BY_5:
        table.tell("boards", who)
        settle(chase, table, [who])
    elif result:
        chase.runners[who].status = HANGING
        table.tell("hangs-on", who)
    else:
        table.tell("misses-leap", who)
        shift(chase, table, who, 1)


def _climb_aboard(chase: Chase, table: Table, who: int, _: Move) -> None:
    table.tell("climbs-aboard", who)
    settle(chase, table, [who])


_MANEUVERS = {
    "attack": attack,
    "shortcut": _find_shortcut,
    "join": _join_chase,
    "leap": _leap_aboard,
    "climb": _climb_aboard,
    "regain": regain_control,
}

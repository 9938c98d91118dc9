"""Who works the shields, and whether they try them against a hit."""

from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY, Maneuver, Move, Options, Table, cached_move
from chasegame.rules.d6 import dice, menus, pools
from chasegame.rules.d6.damage import land, take_damage
from chasegame.rules.d6.maneuvers.flying import seat_name
from chasegame.rules.d6.state import Chase
from chasegame.rules.d6.stations import seat_named, skilled
from chasegame.words import percent


def _operators(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    seats = skilled(runner.sheet, "shields")
    free = [seat for seat in seats if pools.spare(chase, runner, seat, "shields") > 0] or seats[:1]
    return [cached_move("operate", NOBODY, runner.sheet.seats[seat].id) for seat in free]


def _operate(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].operator = seat_named(chase.runners[who].sheet, move.what)


def _operator_note(chase: Chase, who: int, move: Move) -> str:
    chase = chase.copy()
    _operate(chase, SILENT, who, move, None)
    return str(pools.shields(chase.runners[who]))


def _roll(chase: Chase, who: int, move: Move) -> dice.Reaches:
    runner = chase.runners[who]
    return dice.reaches(pools.shields(runner), runner.hits[0].shields, runner.hits[0].rule)


def _shield(chase: Chase, table: Table, who: int, move: Move, blocked: bool) -> None:
    runner, damage = chase.runners[who], land(chase, table, who)
    runner.act(runner.operator)
    table.tell("deflects" if blocked else "shields-fail", who)
    if not blocked:
        chase.then(take_damage, who, damage)


def _shield_note(chase: Chase, who: int, move: Move) -> str:
    roll = _roll(chase, who, move)
    return f"{roll.pool} against {chase.runners[who].hits[0].shields} ({percent(roll.chance)} to hold)"


def _brace(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    take_damage(chase, table, who, land(chase, table, who))


def _brace_note(chase: Chase, who: int, move: Move) -> str:
    return f"{chase.runners[who].hits[0].damage} damage against {pools.hull(chase.runners[who])}"


OPERATE = Maneuver(
    "operate", menus.OPERATOR, options=_operators, resolve=_operate, note=_operator_note, detail=seat_name
)
SHIELDS = Maneuver(
    "shields",
    menus.SHIELDS,
    roll=_roll,
    resolve=_shield,
    note=_shield_note,
    tells=["deflects", "shields-fail"],
)
BRACE = Maneuver("brace", menus.SHIELDS, resolve=_brace, note=_brace_note)

"""Who fires what at whom, and how many times."""

from functools import lru_cache

from chasegame.engine.sampling import SILENT
from chasegame.engine.table import Maneuver, Move, Options, Table, cached_move
from chasegame.rules.d6 import fire, menus, pools
from chasegame.rules.d6.state import Chase, Order
from chasegame.rules.d6.stations import might_bear, shots_left, tell_gunner, weapons
from chasegame.rules.terms import BANDS
from chasegame.words import counted, listed, titled

CANNOT_BEAR = (
    "That shot cannot reach this round, or needs a fixed weapon that fires only when you head toward."
)
_order = lru_cache(maxsize=1024)(Order)


def targets(chase: Chase, who: int, seat: int) -> Options:
    runner, moves = chase.runners[who], []
    if shots_left(chase, runner, seat) < 1:
        return "Each shot is an action, and a skill needs 1D left."
    usable = weapons(runner.sheet, seat)
    if runner.orders:
        manned = [order.weapon for order in runner.orders]
        usable = {name: weapon for name, weapon in usable.items() if weapon not in manned}
    for target in chase.foes(who):
        for name, weapon in usable.items():
            if might_bear(chase, who, weapon, target):
                moves.append(cached_move("fire", target, name))
    return moves or CANNOT_BEAR


def _man(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    runner = chase.runners[who]
    weapon = weapons(runner.sheet, move.seat)[move.what]
    heading = runner.heading if runner.sheet.arms[weapon].fixed else ""
    runner.orders += (_order(move.seat, weapon, move.target, 0, heading),)


@lru_cache(maxsize=64)
def _up_to(most: int) -> Options:
    return [Move("shots", times=count + 1) for count in range(most)]


def _counts(chase: Chase, who: int, seat: int) -> Options:
    return _up_to(shots_left(chase, chase.runners[who], seat))


def _load(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    runner = chase.runners[who]
    order = runner.orders[-1]
    runner.revise(order, move.times)
    runner.act(move.seat, move.times)
    tell_gunner(chase, table, "aims", who, order, shots=counted(move.times, "shot"))


def _hold_note(chase: Chase, who: int, move: Move) -> str:
    runner = chase.runners[who]
    return str(pools.speed(chase, runner)) if runner.piloting and runner.helm == move.seat else ""


def _shot_note(chase: Chase, who: int, move: Move) -> str:
    chase = chase.copy()
    if move.verb == "fire":
        _man(chase, SILENT, who, move, None)
    _load(chase, SILENT, who, move._replace(times=move.times or 1), None)
    runner = chase.runners[who]
    order = runner.orders[-1]
    penalty = runner.taken(order.seat) - 1
    parts = [str(pools.speed(chase, runner))] if runner.piloting and runner.helm == order.seat else []
    parts.append(str(pools.gunnery(runner.sheet, order.seat, order.weapon, penalty + 1)))
    text = listed(parts) + (f" (after -{penalty}D)" if penalty else "")
    if why := fire.obstruction(chase, who, order):
        return f"{text}, but {why} at {titled(BANDS[chase.distance(who, order.target)])}"
    return text


def _gun(chase: Chase, who: int, move: Move) -> str:
    sheet = chase.runners[who].sheet
    return sheet.arms[weapons(sheet, move.seat)[move.what]].name


def _times(chase: Chase, who: int, move: Move) -> str:
    return {1: "once", 2: "twice"}.get(move.times, f"{move.times} times")


HOLD = Maneuver("hold", menus.FIRE, note=_hold_note)
FIRE = Maneuver("fire", menus.FIRE, options=targets, resolve=_man, note=_shot_note, detail=_gun)
SHOTS = Maneuver(
    "shots",
    menus.SHOTS,
    options=_counts,
    resolve=_load,
    note=_shot_note,
    detail=_times,
    tells=["aims", "crew-aims"],
)

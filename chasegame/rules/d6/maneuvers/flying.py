"""A heading, an exit, and whether to add Piloting."""

from functools import lru_cache

from chasegame.engine.sampling import SILENT
from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules import route
from chasegame.rules.d6 import menus, pools
from chasegame.rules.d6.declaring import exiting
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import AWAY, TOWARD, Chase
from chasegame.rules.d6.stations import seat_named, skilled
from chasegame.words import listed


def _head(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].heading = move.verb
    if (who == chase.lead) != (move.verb == AWAY):
        table.tell("turns-back" if who == chase.lead else "breaks-off", who)


def _heading_note(chase: Chase, who: int, move: Move) -> str:
    parts = []
    if who == chase.lead and move.verb == TOWARD:
        parts.append("pursuers closing whatever the rolls")
    elif who != chase.lead and move.verb == chase.runners[chase.lead].heading:
        parts.append(f"a band {'gained' if move.verb == TOWARD else 'given up'} whatever the rolls")
    elif needs := pools.peril(chase.place, chase.obstacle).difficulty:
        parts.append(f"difficulty {needs} to reach")
    fixed = [weapon.name for weapon in chase.runners[who].sheet.arms if weapon.fixed]
    if fixed and move.verb == TOWARD:
        parts.append(f"the {listed(fixed)} able to fire")
    return ", and ".join(parts)


def _take(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    route.take_exit(chase, table, route.exit_named(chase, move.what))
    table.tell("declarations", who)


def _exit_note(chase: Chase, who: int, move: Move) -> str:
    onward = chase.scenario.place_named[route.exit_named(chase, move.what).to]
    cost, needs = "one action spent (-1D to skills)", pools.peril(onward, None).difficulty
    return f"{cost}, and difficulty {needs} there" if needs else cost


@lru_cache(maxsize=1024)
def _able(sheet: Sheet, penalty: int, actions: tuple[int, ...]) -> Options:
    able = [
        Move("fly", what=sheet.seats[seat].id)
        for seat in skilled(sheet, "piloting")
        if sheet.seats[seat].skills["piloting"].dice > penalty + (actions[seat] if actions else 0)
    ]
    return able or "One character flies each round, and needs at least 1D of Piloting left to add it."


def _pilots(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    return _able(runner.sheet, exiting(chase, who) + pools.missing(chase, runner), runner.actions)


@lru_cache(maxsize=1024)
def _helms(sheet: Sheet) -> Options:
    return [Move("coast", what=sheet.seats[seat].id) for seat in skilled(sheet, "piloting") or (0,)]


def _take_helm(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    runner = chase.runners[who]
    runner.helm = seat_named(runner.sheet, move.what) if move.what else 0
    runner.piloting = move.verb == "fly"


def _helm_note(chase: Chase, who: int, move: Move) -> str:
    chase = chase.copy()
    _take_helm(chase, SILENT, who, move, None)
    runner = chase.runners[who]
    runner.act(runner.helm, exiting(chase, who) + runner.piloting)
    text = f"{pools.speed(chase, runner)} for {'one action' if runner.piloting else 'no action'}"
    armed = any(chase.runners[foe].sheet.arms for foe in chase.foes(who))
    if armed and pools.can_evade(chase, runner):
        return f"{text}, and {pools.evasion(chase, runner)} in hand"
    return text


def seat_name(chase: Chase, who: int, move: Move) -> str:
    sheet = chase.runners[who].sheet
    return sheet.seats[seat_named(sheet, move.what)].name


HEAD_AWAY, HEAD_TOWARD = (
    Maneuver(verb, menus.LEADING, menus.FOLLOWING, resolve=_head, note=_heading_note, tells=[event])
    for verb, event in ((AWAY, "breaks-off"), (TOWARD, "turns-back"))
)
TAKE = Maneuver(
    "take", menus.LEADING, menus.FOLLOWING, options=route.exit_moves, resolve=_take, note=_exit_note
)
FLY = Maneuver("fly", menus.PILOTING, options=_pilots, resolve=_take_helm, note=_helm_note, detail=seat_name)
COAST = Maneuver(
    "coast",
    menus.PILOTING,
    options=lambda chase, who, seat: _helms(chase.runners[who].sheet),
    resolve=_take_helm,
    note=_helm_note,
    detail=seat_name,
)

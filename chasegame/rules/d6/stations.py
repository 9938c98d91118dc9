"""Who aboard can do what, and with which weapon."""

from collections.abc import Sequence
from functools import lru_cache

from chasegame.engine.table import Move, Table
from chasegame.rules.d6 import pools
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import AWAY, Chase, Order, Runner


@lru_cache(maxsize=1024)
def seat_named(sheet: Sheet, name: str) -> int:
    return next(seat for seat, member in enumerate(sheet.seats) if member.id == name)


@lru_cache(maxsize=1024)
def skilled(sheet: Sheet, skill: str) -> tuple[int, ...]:
    return tuple(seat for seat, member in enumerate(sheet.seats) if skill in member.skills)


@lru_cache(maxsize=1024)
def weapons(sheet: Sheet, seat: int) -> dict[str, int]:
    """What this character may fire, by id."""
    usable = (*(() if seat and sheet.in_party else sheet.weapons), *sheet.seats[seat].weapons)
    return {weapon.id: sheet.arms.index(weapon) for weapon in usable}


@lru_cache(maxsize=1024)
def gunners(sheet: Sheet) -> tuple[int, ...]:
    seats = [seat for seat in skilled(sheet, "gunnery") if weapons(sheet, seat)]
    return tuple(sorted({0, *seats}) if seats and sheet.in_party else seats)  # any member may come to seat 0


def stations(sheet: Sheet) -> list[object]:
    """All that declared orders refer to."""
    return [[each.id for each in sheet.arms], *(sorted(each.skills) for each in sheet.seats)]


def ablest(chase: Chase, who: int, skill: str, moves: Sequence[Move]) -> Move:
    runner = chase.runners[who]
    return max(moves, key=lambda move: pools.spare(chase, runner, seat_named(runner.sheet, move.what), skill))


def shots_left(chase: Chase, runner: Runner, seat: int) -> int:
    """How many more shots leave 1D of Gunnery, and of Piloting if this character has declared it."""
    most = pools.spare(chase, runner, seat, "gunnery")
    if runner.piloting and seat == runner.helm:
        return min(most, pools.spare(chase, runner, seat, "piloting"))
    return most


def might_bear(chase: Chase, who: int, weapon: int, target: int) -> bool:
    """False if no result of the speed segment could give the weapon a shot."""
    runner = chase.runners[who]
    gun, with_lead = runner.sheet.arms[weapon], who == chase.lead or target == chase.lead
    if gun.fixed and with_lead and runner.heading == AWAY:
        return False
    return chase.distance(who, target) - (1 if with_lead else 2) <= gun.farthest


def firepower(chase: Chase, who: int, seat: int, move: Move) -> tuple[int, bool, int]:
    """Ranks ways to fire: the nearest target, then a weapon that reaches it, then the heaviest."""
    sheet, distance = chase.runners[who].sheet, chase.distance(who, move.target)
    weapon = sheet.arms[weapons(sheet, seat)[move.what]]
    return -distance, distance <= weapon.farthest, weapon.damage.most + weapon.fire_control.most


def tell_gunner(chase: Chase, table: Table, event: str, who: int, order: Order, **facts: str) -> None:
    """Each event of gunnery has a twin that names one of the crew."""
    sheet = chase.runners[who].sheet
    if order.seat:
        event, facts["crew"] = f"crew-{event}", sheet.seats[order.seat].name
    table.tell(event, who, order.target, weapon=sheet.arms[order.weapon].name, **facts)

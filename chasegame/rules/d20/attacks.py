"""Attacks by pilots and crew."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import NOBODY, Move, Step, Table
from chasegame.rules.d20 import checks, dice, tables
from chasegame.rules.d20.damage import hit_crew, take_hit
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import shift, shift_everyone
from chasegame.rules.d20.sheet import Sheet, Weapon
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.terms import IN, POINT_BLANK

PILOT = -1  # in place of a crew member's seat
HOLD = Move("hold")


class Aim(NamedTuple):
    """An attack move, read: `what` is the weapon's id, then the id of any crew member that it is aimed at."""

    weapon: Weapon
    victim: int


def weapons(sheet: Sheet, seat: int) -> tuple[Weapon, ...]:
    return sheet.weapons if seat == PILOT else sheet.crew[seat].weapons


def attack_moves(chase: Chase, who: int, targets: Sequence[int], seat: int = PILOT) -> list[Move]:
    moves = []
    for other in targets:
        distance, runner = chase.distance(who, other), chase.runners[other]
        for weapon in weapons(chase.runners[who].sheet, seat):
            if distance > weapon.reach:
                continue
            moves.append(Move("attack", other, weapon.id))
            if weapon.reach == POINT_BLANK:
                crew = zip(runner.sheet.crew, runner.crew_harm, strict=True)
                exposed = [member for member, (_, _, down) in crew if member.exposed and not down]
                moves += [Move("attack", other, f"{weapon.id} {member.id}") for member in exposed]
    return moves


def aim(chase: Chase, who: int, move: Move, seat: int = PILOT) -> Aim:
    weapon_id, _, victim = move.what.partition(" ")
    weapon = next(each for each in weapons(chase.runners[who].sheet, seat) if each.id == weapon_id)
    crew = [member.id for member in chase.runners[move.target].sheet.crew]
    return Aim(weapon, crew.index(victim) if victim else PILOT)


def attack_check(chase: Chase, who: int, weapon: Weapon, distance: int, seat: int = PILOT) -> dice.Check:
    runner = chase.runners[who]
    wounded = runner.wounded or (seat != PILOT and runner.crew_harm[seat][1])
    speed = checks.comparable_speed(chase, runner)
    return _attack_check(runner.sheet, runner.mode, seat, weapon, distance, runner.attitude, speed, wounded)


@lru_cache(maxsize=4096)
def _attack_check(
    sheet: Sheet,
    mode: str,
    seat: int,
    weapon: Weapon,
    distance: int,
    attitude: str,
    speed: int,
    wounded: bool,
) -> dice.Check:
    feats = sheet.feats if seat == PILOT else sheet.crew[seat].feats
    mounted = mode == "ship" if weapon.mounted is None else weapon.mounted
    return dice.check(
        "Attack",
        weapon.attack,
        *checks.modifiers(attitude, False, speed, wounded),
        Term(-tables.RANGE_PENALTY[distance], "range", "range-penalty"),
        Term(_size(sheet, mode), "size", "vehicle-size" if sheet.size == "huge" else "other-sizes"),
        Term(tables.FEAT_BONUS * ("move-by-action" in feats), "Move-by Action", "move-by-action"),
        Term(tables.UNTRAINED * (mounted and "firearms-training" not in feats), "untrained", "untrained"),
    )


def _size(sheet: Sheet, mode: str) -> int:
    return tables.VEHICLE_SIZE[sheet.size] if mode != "foot" else 0


def defense(chase: Chase, runner: Runner, victim: int = PILOT) -> dice.Target:
    return _defense(runner.sheet, runner.mode, victim, checks.comparable_speed(chase, runner))


@lru_cache(maxsize=1024)
def _defense(sheet: Sheet, mode: str, victim: int, speed: int) -> dice.Target:
    terms = [Term(sheet.defense if victim == PILOT else sheet.crew[victim].defense, "Defense", "attack-roll")]
    if victim == PILOT and mode != "foot":
        terms.append(Term(tables.SPEED_CATEGORY[sheet.speed_category], "Speed Category", "speed-category"))
        flown = tables.PASSIVE + sheet.skills.get(checks.control_skill(sheet, mode), 0) + _size(sheet, mode)
        if "vehicular-combat" in sheet.feats and flown > dice.target(*terms).dc:
            terms = [Term(flown, "Vehicular Combat", "vehicular-combat")]
    moving = Term(tables.ATTACK_DC, "in a chase", "attack-roll")
    return dice.target(*terms, Term(speed, "speed", "comparable-speed"), moving)


def attack_roll(chase: Chase, who: int, move: Move, seat: int = PILOT) -> dice.D20[int]:
    weapon, victim = aim(chase, who, move, seat)
    made = attack_check(chase, who, weapon, chase.distance(who, move.target), seat)
    return dice.to_hit(made, defense(chase, chase.runners[move.target], victim))


def _strike(chase: Chase, table: Table, who: int, move: Move, seat: int) -> tuple[int, Step]:
    """Roll an attack. Returns its grade, and the damage to queue if it hit."""
    weapon, victim = aim(chase, who, move, seat)
    result = table.roll(who, attack_roll(chase, who, move, seat))
    how = "melee" if weapon.reach == POINT_BLANK else "ranged"
    if seat == PILOT:
        table.tell("hits" if result else "misses", who, move.target, weapon=weapon.name, how=how)
    else:
        name = chase.runners[who].sheet.crew[seat].name
        event = "crew-hits" if result else "crew-misses"
        table.tell(event, who, move.target, weapon=weapon.name, how=how, crew=name)
    if victim == PILOT:
        return result, (take_hit, move.target, weapon.damage)
    return result, (hit_crew, move.target, (victim, weapon.damage))


def attack(chase: Chase, table: Table, who: int, move: Move) -> None:
    result, damage = _strike(chase, table, who, move, PILOT)
    if not result:
        if who == chase.lead:
            shift_everyone(chase, -1)
        else:
            shift(chase, table, who, 1)
        return
    if result == BY_5 and move.target == chase.lead:
        shift_everyone(chase, -1)
    elif result == BY_5 and chase.runners[move.target].status == IN:
        chase.then((shift, move.target, 1))
    chase.then(damage)


def queue_crew(chase: Chase, who: int) -> None:
    crew = chase.runners[who].sheet.crew
    chase.then(*[(crew_turn, who, seat) for seat, member in enumerate(crew) if member.weapons])


def crew_turn(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    if not runner.in_chase or runner.crew_harm[seat][2]:
        return
    if moves := attack_moves(chase, who, chase.foes(who), seat):
        move = table.choose(who, "crew", [*moves, HOLD])
        if move.target != NOBODY:
            result, damage = _strike(chase, table, who, move, seat)
            if result:
                chase.then(damage)

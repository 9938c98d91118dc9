"""The numbers of an attack, by a pilot or by crew."""

from functools import lru_cache

from chasegame.engine.table import PILOT, Move
from chasegame.rules.d20 import checks, dice, figures
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.sheet import Sheet, Weapon
from chasegame.rules.d20.state import Chase, Runner


def weapons(sheet: Sheet, seat: int) -> tuple[Weapon, ...]:
    return sheet.weapons if seat == PILOT else sheet.crew[seat - 1].weapons


def weapon_for(chase: Chase, who: int, move: Move) -> Weapon:
    return next(each for each in weapons(chase.runners[who].sheet, move.seat) if each.id == move.what)


def attack_check(chase: Chase, who: int, weapon: Weapon, distance: int, seat: int = PILOT) -> dice.Check:
    runner = chase.runners[who]
    wounded = runner.wounded or (seat != PILOT and runner.crew_harm[seat - 1][1])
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
    feats = sheet.feats if seat == PILOT else sheet.crew[seat - 1].feats
    mounted = mode == "ship" if weapon.mounted is None else weapon.mounted
    return dice.check(
        "Attack" if seat == PILOT else f"{sheet.crew[seat - 1].name}'s Attack",
        weapon.attack,
        *checks.modifiers(sheet, attitude, False, speed, wounded),
        Term(sheet.crew[seat - 1].modifier if seat else 0, "circumstance", "things"),
        Term(-figures.RANGE_PENALTY[distance], "range", "range-penalty"),
        Term(_size(sheet, mode), "size", "vehicle-size" if sheet.size == "huge" else "other-sizes"),
        Term(figures.FEAT_BONUS * ("move-by-action" in feats), "Move-by Action", "move-by-action"),
        Term(figures.UNTRAINED * (mounted and "firearms-training" not in feats), "untrained", "untrained"),
    )


def _size(sheet: Sheet, mode: str) -> int:
    return figures.VEHICLE_SIZE[sheet.size] if mode != "foot" else 0


def defense(chase: Chase, runner: Runner, victim: int = PILOT) -> dice.Target:
    return _defense(runner.sheet, runner.mode, victim, checks.comparable_speed(chase, runner))


@lru_cache(maxsize=1024)
def _defense(sheet: Sheet, mode: str, victim: int, speed: int) -> dice.Target:
    own = sheet if victim == PILOT else sheet.crew[victim - 1]
    terms = [Term(own.defense, "Defense", "attack-roll" if victim == PILOT else "exposed-crew")]
    if victim == PILOT and mode != "foot":
        terms.append(Term(figures.SPEED_CATEGORY[sheet.speed_category], "Speed Category", "speed-category"))
        flown = figures.PASSIVE + sheet.skills.get(checks.control_skill(sheet, mode), 0) + _size(sheet, mode)
        if "vehicular-combat" in sheet.feats and flown > dice.target(*terms).dc:
            terms = [Term(flown, "Vehicular Combat", "vehicular-combat")]
    moving = Term(figures.ATTACK_DC, "in a chase", "attack-roll")
    return dice.target(*terms, Term(speed, "speed", "comparable-speed"), moving)

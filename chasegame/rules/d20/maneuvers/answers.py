"""The lead's answers to an obstacle."""

from chasegame.engine.table import NOBODY, Maneuver, Move, Options, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.attacks import attack_check, weapon_for
from chasegame.rules.d20.damage import Blow, save
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import near
from chasegame.rules.d20.obstacles import (
    ahead,
    crash,
    lead_takes_damage,
    skilled_way,
    suffer,
    those_near_react,
    try_grips,
)
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import POINT_BLANK

_BARRIER = dice.target(Term(figures.BARRIER_DEFENSE, "to hit a barrier", "attack-obstacle"))


def _avoid_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(skilled_way(chase, who, ahead(chase)), ahead(chase).dc, "avoid")


def _avoid(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    if not result:
        crash(chase, table, "crashes")
        return
    table.tell("avoids", who)
    try_grips(chase)
    those_near_react(chase, result, barnstormed=False)


def _may_barnstorm(chase: Chase, who: int, seat: int) -> Options:
    solid = ahead(chase).card.kind != "moat"
    return [BARNSTORM.move] if solid else "A moat is a gap: there is nothing to smash through."


def _barnstorm_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(checks.best(chase, who, ("cmb",), True), ahead(chase).dc, "barnstorm-check")


def _barnstorm(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    if not result:
        crash(chase, table, "bounces-off")
        return
    table.tell("barnstorms", who)
    lead_takes_damage(chase)
    those_near_react(chase, result, barnstormed=True)


def _may_scare(chase: Chase, who: int, seat: int) -> Options:
    return [SCARE.move] if ahead(chase).card.kind == "traffic" else "Only traffic can be scared away."


def _scare_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    obstacle = ahead(chase)
    own = obstacle.numbers.scare
    skills, rule = ((own,), "own-numbers") if own else (("intimidate", "handle-animal"), "")
    return dice.against(checks.best(chase, who, skills, chosen_by=rule), obstacle.scare_dc, "scare")


def _scare(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    if not result:
        crash(chase, table, "fails-to-scare")
        return
    table.tell("scares", who)
    if result == BY_5:
        chase.each([who for who in near(chase) if not chase.runners[who].hazard], _scattered)


def _scattered(chase: Chase, table: Table, who: int, _: None) -> None:
    table.tell("scattered", who)
    suffer(chase, who, ahead(chase), 1)


def _guns(chase: Chase, who: int, seat: int) -> Options:
    card, numbers, *_ = ahead(chase)
    guns = [weapon for weapon in chase.runners[who].sheet.weapons if weapon.reach > POINT_BLANK]
    if guns and card.kind == "barrier" and numbers.toughness is not None:
        return [Move("attack", what=weapon.id) for weapon in guns]
    return "The obstacle comes first, and only a breakable barrier can be shot, with a ranged weapon."


def _shot_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.to_hit(
        attack_check(chase, who, weapon_for(chase, who, move), POINT_BLANK), _BARRIER, "attack-obstacle"
    )


def _shoot(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    weapon, toughness = weapon_for(chase, who, move), ahead(chase).numbers.toughness
    if result and table.roll(
        NOBODY, save(toughness, Blow(weapon.damage, "attack-roll"), rule="attack-obstacle")
    ):
        table.tell("blasts", who, weapon=weapon.name)
    else:
        crash(chase, table, "barrier-holds" if result else "misses-barrier")


AVOID = Maneuver("avoid", menus.OBSTACLE, roll=_avoid_roll, resolve=_avoid, tells=["avoids", "crashes"])
BARNSTORM: Maneuver[Chase] = Maneuver(
    "barnstorm",
    menus.OBSTACLE,
    options=_may_barnstorm,
    roll=_barnstorm_roll,
    resolve=_barnstorm,
    tells=["barnstorms", "bounces-off"],
)
SCARE: Maneuver[Chase] = Maneuver(
    "scare",
    menus.OBSTACLE,
    options=_may_scare,
    roll=_scare_roll,
    resolve=_scare,
    tells=["scares", "fails-to-scare", "scattered"],
)
SHOOT = Maneuver(
    "attack",
    menus.OBSTACLE,
    options=_guns,
    roll=_shot_roll,
    resolve=_shoot,
    detail=lambda chase, who, move: weapon_for(chase, who, move).name,
    tells=["blasts", "barrier-holds", "misses-barrier"],
)

"""The lead's answers to an obstacle, and its followers' reactions."""

from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import NOBODY, Move, Table
from chasegame.rules.d20 import attacks, checks, dice, tables
from chasegame.rules.d20.damage import save, take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import lapses, near, shift, with_status
from chasegame.rules.d20.sheet import CardNumbers
from chasegame.rules.d20.state import Chase
from chasegame.rules.scene import Card
from chasegame.rules.terms import HANGING, IN, POINT_BLANK

AVOID, BARNSTORM, SCARE, FALL = Move("avoid"), Move("barnstorm"), Move("scare"), Move("fall")
_BARRIER = dice.target(Term(tables.BARRIER_DEFENSE, "to hit a barrier", "attack-obstacle"))


class Obstacle(NamedTuple):
    """A card as it plays in one terrain."""

    card: Card
    numbers: CardNumbers
    dc: dice.Target
    scare_dc: dice.Target
    damage: int


@lru_cache(maxsize=4096)
def obstacle_in(card: Card, terrain: str) -> Obstacle:
    numbers = card.numbers.get("d20") or CardNumbers()
    will = tables.SIZE_WILL[card.size] if numbers.will is None else numbers.will
    damage = tables.KIND_DAMAGE[card.kind] if numbers.damage is None else numbers.damage
    return Obstacle(
        card,
        numbers,
        checks.terrain_dc(terrain, Term(tables.SIZE_DC[card.size], f"{card.size} obstacle", "obstacle-dc")),
        dice.target(Term(will, "Will", "obstacle-will"), Term(tables.SCARE_DC, "to scare", "scare")),
        damage + tables.SIZE_DAMAGE[card.size],
    )


def ahead(chase: Chase) -> Obstacle:
    assert chase.obstacle
    return obstacle_in(chase.obstacle, chase.place.terrain)


def answers(chase: Chase) -> list[Move]:
    card, numbers, *_ = ahead(chase)
    moves = [AVOID] if card.kind == "moat" else [AVOID, BARNSTORM]
    if card.kind == "traffic":
        moves.append(SCARE)
    if card.kind == "barrier" and numbers.toughness is not None:
        weapons = chase.runners[chase.lead].sheet.weapons
        moves += [Move("attack", what=weapon.id) for weapon in weapons if weapon.reach > POINT_BLANK]
    return moves


def obstacle_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    obstacle = ahead(chase)
    numbers, rule = obstacle.numbers, move.verb if who == chase.lead else f"reaction-{move.verb}"
    if move.verb == "attack":
        weapon = attacks.aim(chase, who, move).weapon
        return dice.to_hit(attacks.attack_check(chase, who, weapon, POINT_BLANK), _BARRIER)
    if move == SCARE:
        skills = (numbers.scare,) if numbers.scare else ("intimidate", "handle-animal")
        return dice.against(checks.best(chase, who, skills), obstacle.scare_dc, rule)
    if move == BARNSTORM:
        made = checks.best(chase, who, ("cmb",), True)
    elif numbers.skill:
        made = checks.best(chase, who, (numbers.skill,))
    elif chase.runners[who].mode != "foot":
        made = checks.control(chase, who)
    else:
        on_foot = ("acrobatics",) if obstacle.card.kind == "traffic" else ("athletics", "acrobatics")
        made = checks.best(chase, who, on_foot)
    return dice.against(made, obstacle.dc, rule)


def answer_obstacle(chase: Chase, table: Table, who: int) -> None:
    if chase.runners[who].out_of_control:
        _crash(chase, table, "crashes")
        return
    move = table.choose(who, "action", answers(chase))
    result = table.roll(who, obstacle_roll(chase, who, move))
    if move.verb == "attack":
        _shoot(chase, table, move, result)
    elif not result:
        _crash(chase, table, {AVOID: "crashes", BARNSTORM: "bounces-off", SCARE: "fails-to-scare"}[move])
    elif move == SCARE:
        table.tell("scares", who)
        if result == BY_5:
            chase.each(near(chase), _scattered)
    else:
        table.tell("avoids" if move == AVOID else "barnstorms", who)
        close_behind = near(chase)
        chase.each(close_behind, _react, move == BARNSTORM)
        if result == BY_5:
            chase.each(close_behind, shift, 1)
        if move == BARNSTORM:
            _lead_takes_damage(chase)


def _shoot(chase: Chase, table: Table, move: Move, result: int) -> None:
    weapon, toughness = attacks.aim(chase, chase.lead, move).weapon, ahead(chase).numbers.toughness
    assert toughness is not None
    if result and table.roll(NOBODY, save(toughness, weapon.damage)):
        table.tell("blasts", chase.lead, weapon=weapon.name)
    else:
        _crash(chase, table, "barrier-holds" if result else "misses-barrier")


def _lead_takes_damage(chase: Chase) -> None:
    chase.each([chase.lead, *with_status(chase, HANGING)], take_damage, ahead(chase).damage)


def _crash(chase: Chase, table: Table, event: str) -> None:
    table.tell(event, chase.lead)
    chase.each(with_status(chase, IN), _close_on_crash)
    _lead_takes_damage(chase)


@lapses
def _close_on_crash(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.runners[who].band == POINT_BLANK:
        table.tell("collides", who)
        take_damage(chase, table, who, tables.COLLISION_DAMAGE)
    else:
        shift(chase, table, who, -1)


def _scattered(chase: Chase, table: Table, who: int, _: None) -> None:
    table.tell("scattered", who)
    _suffer(chase, who, 1)


def _suffer(chase: Chase, who: int, bands: int) -> None:
    chase.then((take_damage, who, ahead(chase).damage), (shift, who, bands))


@lapses
def _react(chase: Chase, table: Table, who: int, barnstormed: bool) -> None:
    runner = chase.runners[who]
    moves = (AVOID, BARNSTORM, FALL) if barnstormed and not runner.out_of_control else (AVOID,)
    move = table.choose(who, "reaction", moves)
    runner.acted = True
    if move == FALL:
        table.tell("hangs-back", who)
        shift(chase, table, who, 1)
    elif runner.out_of_control or not (result := table.roll(who, obstacle_roll(chase, who, move))):
        table.tell("blunders", who)
        _suffer(chase, who, 1)
    elif move == BARNSTORM:
        table.tell("smashes-through", who)
        _suffer(chase, who, -(result == BY_5))
    else:
        table.tell("follows", who)
        shift(chase, table, who, -(result == BY_5))

"""An obstacle's numbers, a Crash, and the reactions of those near."""

from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import Table
from chasegame.rules.d20 import checks, dice, figures
from chasegame.rules.d20.damage import take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.menus import AVOIDED, BARNSTORMED
from chasegame.rules.d20.movement import lapses, near, shift, with_status
from chasegame.rules.d20.sheet import CardNumbers
from chasegame.rules.d20.state import Chase
from chasegame.rules.scenario import Card
from chasegame.rules.terms import HANGING, IN, POINT_BLANK

_ON_FOOT = ("athletics", "acrobatics")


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
    will = figures.SIZE_WILL[card.size] if numbers.will is None else numbers.will
    damage = figures.KIND_DAMAGE[card.kind] if numbers.damage is None else numbers.damage
    return Obstacle(
        card,
        numbers,
        checks.terrain_dc(terrain, Term(figures.SIZE_DC[card.size], f"{card.size} obstacle", "obstacle-dc")),
        dice.target(Term(will, "Will", "obstacle-will"), Term(figures.SCARE_DC, "to scare", "scare")),
        damage + figures.SIZE_DAMAGE[card.size],
    )


def ahead(chase: Chase) -> Obstacle:
    assert chase.obstacle
    return obstacle_in(chase.obstacle, chase.place.terrain)


def skilled_way(chase: Chase, who: int) -> dice.Check:
    """The check to avoid it."""
    obstacle = ahead(chase)
    if obstacle.numbers.skill:
        return checks.best(chase, who, (obstacle.numbers.skill,))
    if chase.runners[who].mode != "foot":
        return checks.control(chase, who)
    return checks.best(chase, who, ("acrobatics",) if obstacle.card.kind == "traffic" else _ON_FOOT)


def lead_takes_damage(chase: Chase) -> None:
    chase.each([chase.lead, *with_status(chase, HANGING)], take_damage, ahead(chase).damage)


def crash(chase: Chase, table: Table, event: str) -> None:
    table.tell(event, chase.lead)
    lead_takes_damage(chase)
    chase.each(with_status(chase, IN), _close_on_crash)


@lapses
def _close_on_crash(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.runners[who].band == POINT_BLANK:
        table.tell("collides", who)
        take_damage(chase, table, who, figures.COLLISION_DAMAGE)
    else:
        shift(chase, table, who, -1)


def suffer(chase: Chase, who: int, bands: int) -> None:
    """A follower takes the obstacle's damage, and then moves."""
    chase.then(take_damage, who, ahead(chase).damage)
    chase.then(shift, who, bands)


def those_near_react(chase: Chase, result: int, barnstormed: bool) -> None:
    close_behind = near(chase)
    if result == BY_5:
        chase.each(close_behind, shift, 1)
    chase.each(close_behind, react, barnstormed)


@lapses
def react(chase: Chase, table: Table, who: int, barnstormed: bool) -> None:
    runner = chase.runners[who]
    (BARNSTORMED if barnstormed and not runner.out_of_control else AVOIDED).play(chase, table, who)
    runner.acted = True

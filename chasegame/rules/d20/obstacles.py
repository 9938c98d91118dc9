"""An obstacle's numbers, a Crash, and the reactions of those near."""

from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import Table
from chasegame.rules.d20 import checks, dice, figures
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.menus import AVOIDED, BARNSTORMED
from chasegame.rules.d20.movement import drop_off, lapses, near, shift, with_status
from chasegame.rules.d20.sheet import CardNumbers
from chasegame.rules.d20.state import Chase
from chasegame.rules.scenario import Card, Place
from chasegame.rules.terms import HANGING, IN, POINT_BLANK

_ON_FOOT = ("athletics", "acrobatics")


class Obstacle(NamedTuple):
    """A card as it plays in one place."""

    card: Card
    numbers: CardNumbers
    dc: dice.Target
    scare_dc: dice.Target
    blow: Blow


@lru_cache(maxsize=4096)
def obstacle_in(card: Card, place: Place) -> Obstacle:
    numbers = card.numbers.get("d20") or CardNumbers()
    will = figures.SIZE_WILL[card.size] if numbers.will is None else numbers.will
    damage = figures.KIND_DAMAGE[card.kind] if numbers.damage is None else numbers.damage
    usual = checks.base_dc(place, Term(figures.SIZE_DC[card.size], f"{card.size} obstacle", "obstacle-dc"))
    return Obstacle(
        card,
        numbers,
        usual if numbers.dc is None else dice.target(Term(numbers.dc, "the card's own", "own-dc")),
        dice.target(Term(will, "Will", "obstacle-will"), Term(figures.SCARE_DC, "to scare", "scare")),
        Blow(
            damage + figures.SIZE_DAMAGE[card.size],
            "obstacle-damage" if numbers.damage is None else "own-numbers",
        ),
    )


def ahead(chase: Chase) -> Obstacle:
    assert chase.obstacle
    return obstacle_in(chase.obstacle, chase.place)


def skilled_way(chase: Chase, who: int, obstacle: Obstacle) -> dice.Check:
    """The check to avoid it."""
    if obstacle.numbers.skill:
        return checks.best(chase, who, (obstacle.numbers.skill,), chosen_by="own-numbers")
    if chase.runners[who].mode != "foot":
        return checks.control(chase, who)
    if obstacle.card.kind == "traffic":
        return checks.best(chase, who, ("acrobatics",), chosen_by="traffic-on-foot")
    return checks.best(chase, who, _ON_FOOT, chosen_by="control-on-foot")


def lead_takes_damage(chase: Chase) -> None:
    chase.each([chase.lead, *with_status(chase, HANGING)], take_damage, ahead(chase).blow)


def crash(chase: Chase, table: Table, event: str, rule: str = "crash") -> None:
    table.tell(event, chase.lead, rule=rule)
    lead_takes_damage(chase)
    chase.each(with_status(chase, IN), close_on_crash)


@lapses
def close_on_crash(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.runners[who].band == POINT_BLANK and not chase.runners[who].hazard:
        table.tell("collides", who)
        take_damage(chase, table, who, Blow(figures.COLLISION_DAMAGE, "collision"))
    else:
        shift(chase, table, who, -1)


def suffer(chase: Chase, who: int, obstacle: Obstacle, bands: int) -> None:
    """A follower takes the obstacle's damage, and then moves."""
    chase.then(take_damage, who, obstacle.blow)
    chase.then(shift, who, bands)


def avoid_roll(chase: Chase, who: int, obstacle: Obstacle) -> dice.D20[int] | None:
    """For a follower."""
    if chase.runners[who].out_of_control:
        return None
    return dice.against(skilled_way(chase, who, obstacle), obstacle.dc, "reaction-avoid")


def get_past(
    chase: Chase, table: Table, who: int, obstacle: Obstacle, result: int | None, smashing: bool
) -> None:
    bands = -1 if result == BY_5 else 0
    table.tell(
        "blunders" if not result else "smashes-through" if smashing else "follows",
        who,
        obstacle=obstacle.card,
        rule="out-of-control" if result is None else "",
    )
    if smashing or not result:
        suffer(chase, who, obstacle, bands if result else 1)
    else:
        shift(chase, table, who, bands)


def try_grips(chase: Chase) -> None:
    chase.each(with_status(chase, HANGING), _keep_grip)


@lapses
def _keep_grip(chase: Chase, table: Table, who: int, _: None) -> None:
    if table.roll(who, dice.against(checks.best(chase, who, ("athletics",)), ahead(chase).dc, "grip")):
        table.tell("keeps-grip", who)
    else:
        drop_off(chase, table, who, "thrown-clear")


def those_near_react(chase: Chase, result: int, barnstormed: bool) -> None:
    close_behind = near(chase)
    if result == BY_5:
        chase.each(close_behind, shift, 1)
    chase.each([who for who in close_behind if not chase.runners[who].hazard], react, barnstormed)


@lapses
def react(chase: Chase, table: Table, who: int, barnstormed: bool) -> None:
    runner = chase.runners[who]
    (BARNSTORMED if barnstormed and not runner.out_of_control else AVOIDED).play(chase, table, who)
    runner.acted = True

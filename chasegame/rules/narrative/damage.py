"""Wounds, strain, collisions and criticals."""

from chasegame.engine.table import Table
from chasegame.rules.endings import settle
from chasegame.rules.narrative import dice, figures
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.terms import GONE
from chasegame.words import counted


def take_strain(chase: Chase, table: Table, who: int, amount: int, by: int = 0) -> None:
    runner = chase.runners[who]
    if not runner.active:
        return
    runner.strain += amount
    limit = runner.sheet.strain
    how = "spent" if runner.strain > limit else "near-limit" if 3 * runner.strain > 2 * limit else ""
    table.tell("strains", who, amount=amount, total=f"{runner.strain}/{limit}", how=how)
    if runner.strain > limit:
        _disable(chase, table, who, by)


def take_wounds(chase: Chase, table: Table, who: int, amount: int, by: int = 0) -> None:
    runner = chase.runners[who]
    if not runner.active:
        return
    if not amount:
        table.tell("unhurt", who)
        return
    runner.wounds += amount
    limit = runner.sheet.wounds
    event = "wounded" if 2 * runner.wounds > limit else "hurt"
    table.tell(event, who, amount=counted(amount, "wound"), total=f"{runner.wounds}/{limit}")
    if runner.wounds > limit:
        _disable(chase, table, who, by)


def take_hit(chase: Chase, table: Table, who: int, hit: tuple[int, int]) -> None:
    """Its wounds, and the team of any rival who dealt it."""
    take_wounds(chase, table, who, *hit)


def _disable(chase: Chase, table: Table, who: int, by: int) -> None:
    runner = chase.runners[who]
    runner.disabled, runner.downed_by = True, by
    if who != chase.lead:
        runner.status = GONE
        table.tell("disabled", who)
    elif not chase.lead_changes():
        # Outside a race nothing can change this ending, so nobody is kept waiting for it.
        settle(chase, table)


def collapse(chase: Chase, table: Table, who: int, _: None) -> None:
    """A change of sheet has brought a threshold below the harm already taken."""
    if chase.runners[who].active and chase.runners[who].overcome:
        _disable(chase, table, who, 0)
    if chase.resting and not chase.ending:  # a thing wore off, after the round's own test
        settle(chase, table)


def collide(
    chase: Chase, table: Table, who: int, collision: tuple[str, str], by: int = 0, rule: str = ""
) -> None:
    """`collision` is minor or major, and the size of any obstacle."""
    runner = chase.runners[who]
    if not runner.active:
        return
    force, size = collision
    rule = rule or ("foot-collision" if runner.mode == "foot" else "collision-critical")
    table.tell("collision", who, force=force, rule=rule)
    if runner.mode == "foot":
        take_wounds(chase, table, who, figures.FOOT_COLLISION[force] + figures.FOOT_OBSTACLE.get(size, 0), by)
        return
    cushion = (-figures.DEFENSE_CUSHION[force] * runner.defense, "defense", "collision-critical")
    obstacle = (figures.OBSTACLE_CRITICAL.get(size, 0), f"{size} obstacle", "obstacle-collision")
    _suffer(chase, table, who, table.roll(who, critical_roll(runner, cushion, obstacle)), by)


def critical_roll(runner: Runner, *modifiers: tuple[int, str, str]) -> dice.Critical:
    earlier = (figures.EARLIER_CRITICAL * runner.criticals, "earlier criticals", "critical")
    return dice.critical(*modifiers, earlier)


def take_critical(chase: Chase, table: Table, who: int, by: int) -> None:
    runner = chase.runners[who]
    if runner.mode == "foot":
        take_wounds(chase, table, who, figures.FOOT_CRITICAL, by)
    else:
        _suffer(chase, table, who, table.roll(who, critical_roll(runner)), by)


def _suffer(chase: Chase, table: Table, who: int, result: str, by: int) -> None:
    runner = chase.runners[who]
    if result == "nothing":
        table.tell("unhurt", who)
        return
    runner.criticals += 1
    if result in dice.DISABLING:
        table.tell(result, who)
        _disable(chase, table, who, by)
    elif result == "jolted":
        runner.setbacks += 1
        table.tell("jolted", who)
        take_strain(chase, table, who, figures.JOLT_STRAIN, by)
    elif result == "slowed":
        runner.lost_speed += runner.top_speed > 1
        runner.speed = min(runner.speed, runner.top_speed)
        table.tell("slowed", who, speed=runner.top_speed)
    elif runner.defense:
        runner.lost_defense += 1
        table.tell("exposed", who, defense=runner.defense)
    else:
        table.tell("battered", who)
        take_strain(chase, table, who, figures.BATTERED_STRAIN, by)

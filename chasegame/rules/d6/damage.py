"""Shields, and damage against Hull."""

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.d6 import dice, figures, pools
from chasegame.rules.d6.dice import Harm
from chasegame.rules.d6.menus import SHIELDS
from chasegame.rules.d6.state import Chase, Hit
from chasegame.rules.terms import GONE

COLLISION = "collision-shields"  # the rule behind a hit that is no shot
_AMOUNT_BY = {COLLISION: "collision-choice", "result-hurt": "result-hurt"}


def suffer(chase: Chase, table: Table, who: int, _: None) -> None:
    """Takes the first hit that is waiting, and queues itself for any more."""
    runner = chase.runners[who]
    if runner.hits and pools.can_shield(chase, runner):
        SHIELDS.play(chase, table, who, runner.operator)
    elif runner.hits:
        take_damage(chase, table, who, land(chase, table, who))
    runner.evasion = ()
    if runner.hits:
        chase.then(suffer, who)


def land(chase: Chase, table: Table, who: int) -> Hit:
    runner = chase.runners[who]
    hit, runner.hits = runner.hits[0], runner.hits[1:]
    if hit.rule == COLLISION:
        table.tell("impact", who)
    return hit


def take_damage(chase: Chase, table: Table, who: int, hit: Hit) -> None:
    runner = chase.runners[who]
    pool = pools.plain("Damage", hit.damage, _AMOUNT_BY.get(hit.rule, "damage"))
    _, dealt = table.roll(NOBODY, dice.sets_pace(pool))
    harm = table.roll(
        who, dice.resists(pools.hull(runner), dealt, runner.heavy, not runner.hits, runner.moved)
    )
    if harm == Harm.NOTHING:
        table.tell("unhurt", who)
    elif harm == Harm.RATTLED:
        runner.rattled = True
        table.tell("rattled", who)
    elif harm == Harm.LIGHT:
        runner.lost += figures.DICE_LOST["light"]
        table.tell("hurt", who)
        table.tell("damaged", who)
    elif harm == Harm.HEAVY:
        runner.lost += figures.DICE_LOST["heavy"]
        runner.heavy = True
        table.tell("wounded", who)
        table.tell("damaged", who)
    else:
        disable(chase, table, who, hit.by)


def disable(chase: Chase, table: Table, who: int, by: int) -> None:
    runner = chase.runners[who]
    runner.disabled, runner.catching, runner.hits, runner.downed_by = True, False, (), by
    if not runner.sheet.in_party:  # the others' shots still stand
        runner.stand_down()
    if who != chase.lead:
        runner.status = GONE
    table.tell("founders" if who == chase.lead else "disabled", who)

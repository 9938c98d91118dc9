"""Shields, and damage against Hull."""

from chasegame.engine.table import NOBODY, Move, Table
from chasegame.rules.d6 import dice, pools, tables
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.dice import Harm
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.terms import GONE

SHIELDS, BRACE = Move("shields"), Move("brace")
COLLISION = "collision-shields"  # the rule behind a hit that is no shot


def shields_roll(runner: Runner) -> dice.Reaches:
    hit = runner.hits[0]
    return dice.reaches(pools.shields(runner), hit.shields, hit.rule)


def suffer(chase: Chase, table: Table, who: int, _: None) -> None:
    """Takes the first hit that is waiting, and queues itself for any more."""
    runner = chase.runners[who]
    shielding = (
        runner.hits
        and pools.can_shield(chase, runner)
        and table.choose(who, "shields", (SHIELDS, BRACE)) == SHIELDS
    )
    runner.evasion = ()
    if not runner.hits:
        return
    if runner.hits[0].rule == COLLISION:
        table.tell("impact", who)
    blocked = shielding and table.roll(who, shields_roll(runner))
    damage, runner.hits = runner.hits[0].damage, runner.hits[1:]
    if shielding:
        runner.act(runner.operator)
        table.tell("deflects" if blocked else "shields-fail", who)
    else:
        take_damage(chase, table, who, damage)
    if runner.hits:
        chase.then((suffer, who, None))
    if shielding and not blocked:
        chase.then((take_damage, who, damage))


def take_damage(chase: Chase, table: Table, who: int, damage: Code) -> None:
    runner = chase.runners[who]
    _, dealt = table.roll(NOBODY, dice.sets_pace(pools.plain("Damage", damage)))
    harm = table.roll(who, dice.resists(pools.hull(runner), dealt, runner.heavy, not runner.hits))
    if harm == Harm.NOTHING:
        table.tell("unhurt", who)
    elif harm == Harm.RATTLED:
        runner.rattled = True
        table.tell("rattled", who)
    elif harm == Harm.LIGHT:
        runner.lost += tables.DICE_LOST["light"]
        table.tell("hurt", who)
        table.tell("damaged", who)
    elif harm == Harm.HEAVY:
        runner.lost += tables.DICE_LOST["heavy"]
        runner.heavy = True
        table.tell("wounded", who)
        table.tell("damaged", who)
    else:
        runner.disabled, runner.catching, runner.hits = True, False, ()
        runner.stand_down()
        if who != chase.lead:
            runner.status = GONE
        table.tell("founders" if who == chase.lead else "disabled", who)

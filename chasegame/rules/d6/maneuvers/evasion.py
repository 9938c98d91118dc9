"""Evasion: a reaction to being shot at."""

from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules.d6 import dice, fire, menus, pools
from chasegame.rules.d6.state import Chase
from chasegame.words import listed, percent


def _roll(chase: Chase, who: int, move: Move) -> dice.SetsPace | None:
    runner = chase.runners[who]
    pool = pools.evasion(chase, runner) if move.verb == "evade" else pools.passive(chase, runner)
    shared = len(fire.shots_at(chase, who)) > 1
    rolling = dice.leads if shared and who == chase.lead else dice.sets_pace
    return rolling(pool, shared=shared) if pool else None


def _may_evade(chase: Chase, who: int, seat: int) -> Options:
    return (
        [EVADE.move] if pools.can_evade(chase, chase.runners[who]) else "You have no dice left to evade with."
    )


def _react(chase: Chase, table: Table, who: int, move: Move, rolled: tuple[None, dice.Pace] | None) -> None:
    runner = chase.runners[who]
    if rolled:
        runner.evasion = rolled[1]
    if move.verb == "evade":
        runner.act(runner.helm)
        table.tell("evades", who)


def _note(chase: Chase, who: int, move: Move) -> str:
    runner, shots, roll = chase.runners[who], fire.shots_at(chase, who), _roll(chase, who, move)
    text = f"{percent(fire.hit_chance(chase, shots, roll.pool if roll else None))} to be hit"
    if move.verb == "steady" or not roll:
        return text
    spent = {
        "Gunnery": any(order.seat == runner.helm for order in runner.orders),
        "Shields": pools.can_shield(chase, runner) and runner.operator == runner.helm,
        f"later {roll.pool.name}": any(order.shots > 1 for _, order in shots),
    }
    costs = [skill for skill, costs in spent.items() if costs]
    return f"{roll.pool} and {text}" + (f", for -1D to {listed(costs)}" if costs else "")


EVADE: Maneuver[Chase] = Maneuver(
    "evade", menus.EVASION, options=_may_evade, roll=_roll, resolve=_react, note=_note, tells=["evades"]
)
STEADY = Maneuver("steady", menus.EVASION, roll=_roll, resolve=_react, note=_note)

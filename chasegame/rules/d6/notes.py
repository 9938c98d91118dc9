"""The numbers beside each option. Each is a noun phrase, so that it can follow "With"."""

from fractions import Fraction
from math import prod

from chasegame.engine.game import Choice
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Move
from chasegame.rules import route
from chasegame.rules.d6 import damage, declaring, dice, fire, pools
from chasegame.rules.d6.state import TOWARD, Chase, Order, Runner
from chasegame.rules.terms import BANDS
from chasegame.words import listed, percent, titled

Shot = tuple[int, Order]


def _declared(chase: Chase, move: Move) -> Chase:
    """The state once this answer is given, with one shot if it is an order to fire."""
    chase = chase.copy()
    chase.step(Sampling(float, lambda *_: move))
    if move.verb == "fire":
        chase.step(Sampling(float, lambda who, ask, moves: moves[0]))
    return chase


def hit_chance(chase: Chase, shots: list[Shot], evasion: dice.Pool | None) -> Fraction:
    """That at least one of a segment's shots at one target hits, at the present ranges."""
    spread = (
        dice.sets_pace(evasion, shared=len(shots) > 1).spread if evasion else (((None, dice.NO_PACE), 1),)
    )
    missed = sum(
        weight * prod(1 - fire.shot_roll(chase, *shot, pace).chance for shot in shots)
        for (_, pace), weight in spread
    )
    return 1 - Fraction(missed) / sum(weight for _, weight in spread)


def _heading(chase: Chase, who: int, move: Move) -> str:
    if move.verb == "take":
        onward = chase.scene.place_named[route.exit_named(chase, move.what).to]
        needs = pools.hazard(onward, None).difficulty
        return "one action spent (-1D to skills)" + f", and difficulty {needs} there" * bool(needs)
    parts = []
    if who == chase.lead and move.verb == TOWARD:
        parts.append("pursuers closing whatever the rolls")
    elif who != chase.lead and move.verb == chase.runners[chase.lead].heading:
        parts.append(f"a band {'gained' if move.verb == TOWARD else 'given up'} whatever the rolls")
    elif needs := pools.hazard(chase.place, chase.obstacle).difficulty:
        parts.append(f"difficulty {needs} to reach")
    fixed = [weapon.name for weapon in chase.runners[who].sheet.arms if weapon.fixed]
    if fixed and move.verb == TOWARD:
        parts.append(f"the {listed(fixed)} able to fire")
    return ", and ".join(parts)


def _flying(chase: Chase, who: int) -> str:
    runner = chase.runners[who]
    text = f"{pools.speed(chase, runner)} for {'one action' if runner.piloting else 'no action'}"
    armed = any(chase.runners[foe].sheet.arms for foe in chase.foes(who))
    if armed and pools.can_evade(chase, runner):
        return f"{text}, and {pools.evasion(chase, runner)} in hand"
    return text


def _shooting(chase: Chase, who: int) -> str:
    runner = chase.runners[who]
    order = runner.orders[-1]
    target, penalty = chase.runners[order.target], runner.taken(order.seat) - 1
    parts = [str(pools.speed(chase, runner))] if runner.piloting and runner.helm == order.seat else []
    parts.append(str(pools.gunnery(runner.sheet, order.seat, order.weapon, penalty + 1)))
    text = listed(parts) + f" (after -{penalty}D)" * bool(penalty)
    band = titled(BANDS[chase.distance(who, order.target)])
    if why := fire.obstruction(chase, who, order):
        return f"{text}, but {why} at {band}"
    plain = hit_chance(chase, [(who, order)], pools.passive(chase, target))
    text += f", {'each ' * (order.shots > 1)}hitting {percent(plain)} at {band}"
    if plain and pools.can_evade(chase, target):
        text += f" or {percent(hit_chance(chase, [(who, order)], pools.evasion(chase, target)))} if evaded"
    return text


def _evading(chase: Chase, who: int, move: Move) -> str:
    runner = chase.runners[who]
    shots = [
        (other, order)
        for other, shooter in enumerate(chase.runners)
        for order in shooter.orders
        if order.target == who and not fire.obstruction(chase, other, order)
    ]
    pool = pools.evasion(chase, runner) if move == fire.EVADE else pools.passive(chase, runner)
    text = f"{percent(hit_chance(chase, shots, pool))} to be hit"
    if move == fire.STEADY:
        return text
    spent = {
        "Gunnery": any(order.seat == runner.helm for order in runner.orders),
        "Shields": pools.can_shield(chase, runner) and runner.operator == runner.helm,
        f"later {pools.evasion(chase, runner).name}": any(order.shots > 1 for _, order in shots),
    }
    costs = [skill for skill, costs in spent.items() if costs]
    return f"{pool} and {text}" + (f", for -1D to {listed(costs)}" if costs else "")


def _shielding(runner: Runner, move: Move) -> str:
    hit = runner.hits[0]
    if move == damage.SHIELDS:
        holding = percent(damage.shields_roll(runner).chance)
        return f"{pools.shields(runner)} against {hit.shields} ({holding} to hold)"
    return f"{hit.damage} damage against {pools.hull(runner)}"


def note(chase: Chase, choice: Choice, move: Move) -> str:
    who = choice.who
    if choice.ask == "heading":
        return _heading(chase, who, move)
    if choice.ask == "evasion":
        return _evading(chase, who, move)
    if choice.ask == "shields":
        return _shielding(chase.runners[who], move)
    after = _declared(chase, move)
    runner = after.runners[who]
    if choice.ask == "operator":
        return str(pools.shields(runner))
    if choice.ask == "piloting":
        return _flying(after, who)
    if move == declaring.HOLD:
        flying = runner.piloting and runner.helm == declaring.seat_asked(chase)
        return str(pools.speed(after, runner)) * flying
    return _shooting(after, who)

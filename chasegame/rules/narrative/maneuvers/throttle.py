"""The maneuvers that settle the next chase check: its speed and its place."""

from collections.abc import Callable
from dataclasses import replace

from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules import route
from chasegame.rules.narrative import checks, figures, menus
from chasegame.rules.narrative.damage import take_strain
from chasegame.rules.narrative.movement import bands_won
from chasegame.rules.narrative.pool import Pool
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.words import counted

TOO_LATE = "The last chase check has been rolled, so that would change nothing."
TOO_BIG = "Your silhouette is too large for that."
_EVENTS = {"accelerate": "accelerates", "decelerate": "decelerates", "punch": "punches-it"}
_FLAT_OUT = "You are already at top speed."


def _no_throttle(chase: Chase, runner: Runner) -> str:
    if runner.mode == "foot":
        return "On foot, everyone is equally fast."
    return TOO_LATE if chase.in_last_round() else ""


def _may_accelerate(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    return _no_throttle(chase, runner) or (
        [ACCELERATE.move] if runner.speed < runner.top_speed else _FLAT_OUT
    )


def _may_decelerate(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    return _no_throttle(chase, runner) or (
        [DECELERATE.move] if runner.speed > 1 else "You are already at speed 1."
    )


def _may_punch(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    if reason := _no_throttle(chase, runner):
        return reason
    if runner.silhouette > figures.NIMBLE_SILHOUETTE:
        return TOO_BIG
    spare = runner.top_speed - runner.speed
    if spare > 1:
        return [PUNCH.move]
    return "You are one short of top speed. Accelerate gets you there with no strain." if spare else _FLAT_OUT


def _exits(chase: Chase, who: int, seat: int) -> Options:
    return TOO_LATE if chase.in_last_round() else route.exit_moves(chase, who, seat)


def speed_after(runner: Runner, verb: str) -> int:
    return (
        runner.top_speed
        if verb == "punch"
        else runner.speed + (verb == "accelerate") - (verb == "decelerate")
    )


def _change_speed(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    runner = chase.runners[who]
    before, runner.speed = runner.speed, speed_after(runner, move.verb)
    table.tell(_EVENTS[move.verb], who, speed=runner.speed)
    if move.verb == "punch":
        chase.then(take_strain, who, runner.speed - before)


def _take(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    route.take_exit(chase, table, route.exit_named(chase, move.what))


def _speed_to_beat(chase: Chase, who: int) -> int:
    """The lead's speed, or for the lead its nearest pursuer's; 0 if none is in the chase."""
    runners = chase.runners
    if who != chase.lead:
        return runners[chase.lead].speed
    nearest = min(
        chase.foes(who), key=lambda other: (runners[other].band, -runners[other].speed), default=None
    )
    return 0 if nearest is None else runners[nearest].speed


def next_pool(chase: Chase, who: int, move: Move) -> Pool:
    """For the next chase check, after this maneuver."""
    runner, place = chase.runners[who], route.next_place(chase) or chase.place
    if move.verb == "take":
        place = chase.scenario.place_named[route.exit_named(chase, move.what).to]
    speed, card = speed_after(runner, move.verb), chase.scenario.script.get(chase.round + 1)
    card = chase.obstacle_for(who) or card or chase.world.card
    return checks.chase_check(replace(runner, speed=speed), place, card).pool


def _note(chase: Chase, who: int, move: Move) -> str:
    runner = chase.runners[who]
    if chase.in_last_round():
        return ""
    speed, pool = speed_after(runner, move.verb), next_pool(chase, who, move).opposing
    ground = f"{pool} to beat" if any(pool) else "no difficulty"
    if runner.mode == "foot":
        return ground
    pace = f"speed {speed}" + (f" for {speed - runner.speed} strain" if move.verb == "punch" else "")
    if (theirs := _speed_to_beat(chase, who)) and theirs != speed:
        pace += f" (win {counted(bands_won(speed, theirs), 'band')} or lose {bands_won(theirs, speed)})"
    return f"{pace} and {ground}"


def _throttle(verb: str, options: Callable[[Chase, int, int], Options]) -> Maneuver[Chase]:
    return Maneuver(
        verb, menus.MANEUVER, options=options, resolve=_change_speed, note=_note, tells=[_EVENTS[verb]]
    )


STEADY = Maneuver("steady", menus.MANEUVER, note=_note)
ACCELERATE: Maneuver[Chase] = _throttle("accelerate", _may_accelerate)
DECELERATE: Maneuver[Chase] = _throttle("decelerate", _may_decelerate)
PUNCH: Maneuver[Chase] = _throttle("punch", _may_punch)
TAKE = Maneuver("take", menus.MANEUVER, options=_exits, resolve=_take, note=_note)

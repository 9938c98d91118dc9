"""The numbers beside each option. Each is a noun phrase, so that it can follow "With"."""

from dataclasses import replace
from fractions import Fraction

from chasegame.engine.game import Choice
from chasegame.engine.table import Move
from chasegame.rules import route
from chasegame.rules.narrative import actions, checks, dice, maneuvers, tables
from chasegame.rules.narrative.checks import PILOT
from chasegame.rules.narrative.damage import critical_roll
from chasegame.rules.narrative.movement import bands_won
from chasegame.rules.narrative.state import Chase
from chasegame.words import counted, percent


def station_asked(chase: Chase, choice: Choice) -> actions.Station:
    station = chase.queue[-1][2]
    return station if choice.ask in ("action", "crew") and isinstance(station, tuple) else (PILOT, False)


def _speed_to_beat(chase: Chase, who: int) -> int:
    """The lead's speed, or for the lead its nearest pursuer's; 0 if none is in the chase."""
    runners = chase.runners
    if who != chase.lead:
        return runners[chase.lead].speed
    nearest = min(
        chase.foes(who), key=lambda other: (runners[other].band, -runners[other].speed), default=None
    )
    return 0 if nearest is None else runners[nearest].speed


def _throttle(chase: Chase, who: int, move: Move) -> str:
    runner = chase.runners[who]
    if not actions.checks_left(chase):
        return ""
    place = route.next_place(chase) or chase.place
    if move.verb == "take":
        place = chase.scene.place_named[route.exit_named(chase, move.what).to]
    speed, card = maneuvers.speed_after(runner, move), chase.scene.script.get(chase.round + 1)
    pool = checks.chase_check(replace(runner, speed=speed), place, card).pool.opposing
    ground = f"{pool} to beat" if any(pool) else "no difficulty"
    if runner.mode == "foot":
        return ground
    pace = f"speed {speed}" + f" for {speed - runner.speed} strain" * (move == maneuvers.PUNCH)
    if (theirs := _speed_to_beat(chase, who)) and theirs != speed:
        pace += f" (win {counted(bands_won(speed, theirs), 'band')} or lose {bands_won(theirs, speed)})"
    return f"{pace} and {ground}"


def _to_hit(chase: Chase, who: int, target: int, seat: int = PILOT, aimed: bool = False) -> Fraction:
    spread = dice.task(checks.attack_check(chase, who, target, seat, aimed), 1).spread
    return Fraction(dict(spread).get(1, 0), sum(ways for _, ways in spread))


def _aiming(chase: Chase, who: int) -> str:
    targets = [move.target for move in actions.attack_moves(chase, who)]
    target = max(targets, key=lambda other: _to_hit(chase, who, other))
    plain, aimed = (percent(_to_hit(chase, who, target, aimed=aimed)) for aimed in (False, True))
    return f"a Boost die on this turn's attack ({aimed} to hit, not {plain})"


def _evading(chase: Chase, who: int) -> str:
    """Shows what it does to the likeliest attack that could come at the present ranges."""
    gunners = [
        (other, who, seat)
        for other in chase.foes(who)
        for seat in range(PILOT, len(chase.runners[other].sheet.crew))
        if any(move.target == who for move in actions.attack_moves(chase, other, seat))
    ]
    words = "harder attacks on you" + " and by you" * chase.runners[who].sheet.armed
    if not gunners:
        return f"{words}, though nobody is in reach yet"
    chase, chances = chase.copy(), []
    for evading in (1, 0):
        chase.runners[who].evading = evading
        chances.append(percent(max(_to_hit(chase, *gunner) for gunner in gunners)))
    return f"{words} ({chances[0]} to be hit, not {chances[1]})"


def _attacking(chase: Chase, who: int, move: Move, station: actions.Station) -> str:
    weapon = actions.weapon_for(chase.runners[who], station[0], move)
    least = actions.wounds_done(weapon, 1, chase.runners[move.target])
    harm = f"for {least}+ wounds" if least else "though armor stops a bare hit"
    return f"{actions.attack_roll(chase, who, move, station).check}, {harm}"


def _critical(chase: Chase, who: int) -> str:
    target = chase.runners[who]
    if target.mode == "foot":
        return f"{tables.FOOT_CRITICAL} more wounds"
    return f"d100{critical_roll(target).bonus:+}".removesuffix("+0") + " on the critical table"


def note(chase: Chase, choice: Choice, move: Move) -> str:
    who, station = choice.who, station_asked(chase, choice)
    runner = chase.runners[who]
    match move.verb:
        case "steady" | "accelerate" | "decelerate" | "punch" | "take":
            return _throttle(chase, who, move)
        case "aim":
            return _aiming(chase, who)
        case "evade":
            return _evading(chase, who)
        case "attack":
            return _attacking(chase, who, move, station)
        case "repair":
            once = " (one try a chase)" * (move == actions.REPAIR_WOUNDS)
            return f"{actions.repair_roll(runner, move, station[0]).check}{once}"
        case "copilot":
            return str(actions.copilot_roll(runner, station[0]).check)
        case "recover" | "breathe":
            return f"strain down to {runner.strain - 1}/{runner.sheet.strain}"
        case "critical":
            return _critical(chase, move.target)
        case "edge":
            return "a Boost die on your next check"
        case "hinder":
            return "a Setback die on their next check"
    return ""

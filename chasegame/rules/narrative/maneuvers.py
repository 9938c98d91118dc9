"""A runner's turn, which begins with its maneuver."""

from chasegame.engine.table import Move, Step, Table
from chasegame.rules import route
from chasegame.rules.narrative import tables
from chasegame.rules.narrative.actions import act, attack_moves, checks_left
from chasegame.rules.narrative.checks import PILOT
from chasegame.rules.narrative.damage import take_strain
from chasegame.rules.narrative.spending import decided, opponents
from chasegame.rules.narrative.state import Chase, Runner

STEADY, ACCELERATE, DECELERATE, PUNCH, EVADE, AIM = map(
    Move, ("steady", "accelerate", "decelerate", "punch", "evade", "aim")
)


def nimble(runner: Runner) -> bool:
    return runner.silhouette <= tables.NIMBLE_SILHOUETTE


def can_evade(runner: Runner) -> bool:
    return runner.mode == "foot" or (nimble(runner) and runner.speed >= tables.EVADE_SPEED)


def maneuver_moves(chase: Chase, who: int) -> list[Move]:
    """Leaves out what could change nothing, and a Punch It that Accelerate would match."""
    runner, moves = chase.runners[who], [STEADY]
    if checks_left(chase):
        spare = runner.top_speed - runner.speed
        moves += [ACCELERATE] * (spare > 0) + [DECELERATE] * (runner.speed > 1)
        moves += [PUNCH] * (spare > 1 and nimble(runner))
        if who == chase.lead and chase.place.exits:
            moves += [Move("take", what=exit.id) for exit in route.open_exits(chase)]
    if can_evade(runner) and any(chase.runners[other].sheet.armed for other in opponents(chase, who)):
        moves.append(EVADE)
    if attack_moves(chase, who):
        moves.append(AIM)
    return moves


def speed_after(runner: Runner, move: Move) -> int:
    return runner.top_speed if move == PUNCH else runner.speed + (move == ACCELERATE) - (move == DECELERATE)


def take_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if not runner.active or decided(chase):
        return
    move = table.choose(who, "maneuver", maneuver_moves(chase, who))
    steps: list[Step] = []
    if gained := speed_after(runner, move) - runner.speed:
        runner.speed += gained
        table.tell(_THROTTLE[move], who, speed=runner.speed)
        if move == PUNCH:
            steps.append((take_strain, who, gained))
    elif move == EVADE:
        runner.evading = 2
        table.tell("evades", who)
    elif move.verb == "take":
        route.take_exit(chase, table, route.exit_named(chase, move.what))
    if runner.sheet.weapons or runner.strain or runner.wounds or steps:
        steps.append((act, who, (PILOT, move == AIM)))
    steps += [(act, who, (seat, False)) for seat in range(len(runner.sheet.crew))]
    if runner.evading:
        steps.append((_end_turn, who, None))
    chase.then(*steps)


def _end_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.runners[who].evading -= 1


_THROTTLE = {ACCELERATE: "accelerates", DECELERATE: "decelerates", PUNCH: "punches-it"}

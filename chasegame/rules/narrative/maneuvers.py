"""A runner's turn, which begins with its maneuver."""

from chasegame.engine.table import NOBODY, Move, Table, cached_move
from chasegame.rules import route
from chasegame.rules.narrative import tables
from chasegame.rules.narrative.actions import act, attacks_on, checks_left, mending_moves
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
        if runner.mode != "foot":
            spare = runner.top_speed - runner.speed
            if spare > 0:
                moves.append(ACCELERATE)
            if runner.speed > 1:
                moves.append(DECELERATE)
            if spare > 1 and nimble(runner):
                moves.append(PUNCH)
        if who == chase.lead and chase.place.exits:
            moves += [cached_move("take", NOBODY, exit.id) for exit in route.open_exits(chase)]
    foes = opponents(chase, who)
    if can_evade(runner):
        for other in foes:
            if chase.runners[other].sheet.armed:
                moves.append(EVADE)
                break
    if runner.sheet.weapons:
        for other in foes:
            if attacks_on(runner.sheet, other, chase.distance(who, other)):
                moves.append(AIM)
                break
    return moves


def speed_after(runner: Runner, move: Move) -> int:
    return runner.top_speed if move == PUNCH else runner.speed + (move == ACCELERATE) - (move == DECELERATE)


def take_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    if not runner.active or decided(chase):
        return
    moves = maneuver_moves(chase, who)
    move = table.choose(who, "maneuver", moves)
    verb, sheet, strain = move.verb, runner.sheet, 0
    if verb in _THROTTLE:
        speed = speed_after(runner, move)
        strain = speed - runner.speed if verb == "punch" else 0
        runner.speed = speed
        table.tell(_THROTTLE[verb], who, speed=speed)
    elif verb == "evade":
        if not runner.evading:
            table.tell("evades", who)
        runner.evading = 2
    elif verb == "take":
        route.take_exit(chase, table, route.exit_named(chase, move.what))
    push = chase.queue.append  # the last step first
    if runner.evading:
        push((_end_turn, who, None))
    if sheet.crew:
        chase.then(*[(act, who, (seat, False)) for seat in range(len(sheet.crew))])
    if AIM in moves or strain or mending_moves(runner, PILOT):  # Aim is offered only with a target
        push((act, who, (PILOT, verb == "aim")))
    if strain:
        push((take_strain, who, strain))


def _end_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.runners[who].evading -= 1


_THROTTLE = {"accelerate": "accelerates", "decelerate": "decelerates", "punch": "punches-it"}

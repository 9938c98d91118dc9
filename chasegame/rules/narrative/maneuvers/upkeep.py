"""Repair, Catch Breath, Recover and Copilot."""

from chasegame.engine.table import NOBODY, PILOT, Maneuver, Move, Options, Table
from chasegame.rules.narrative import checks, dice, menus
from chasegame.rules.narrative.maneuvers.throttle import TOO_LATE
from chasegame.rules.narrative.state import Chase

_STRAIN, _WOUNDS = Move("repair", what="strain"), Move("repair", what="wounds")
_FIGHTING = "A member whose orders are to fight can only attack."


def _repairs(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    if seat != PILOT and runner.sheet.in_party:
        return _FIGHTING
    if runner.mode == "foot":
        return "There is nothing to repair on foot. You can catch your breath if you have strain."
    moves = [_STRAIN] if runner.strain else []
    if runner.wounds and not runner.patched:
        moves.append(_WOUNDS)
    return moves or "There is no strain to repair, and wounds can be repaired only once a chase."


def _repair_roll(chase: Chase, who: int, move: Move) -> dice.Task:
    runner = chase.runners[who]
    damage, threshold = getattr(runner, move.what), getattr(runner.sheet, move.what)
    return dice.task(checks.repair_check(runner, move.seat, damage, threshold), damage)


def _repair(chase: Chase, table: Table, who: int, move: Move, mended: int) -> None:
    runner = chase.runners[who]
    if move.what == "wounds":
        runner.wounds, runner.patched = runner.wounds - mended, True
    else:
        runner.strain -= mended
    event = "repairs" if mended else "fails-to-repair"
    crew = {} if move.seat == PILOT else {"crew": runner.sheet.crew[move.seat - 1].name}
    total = f"{move.what} {getattr(runner, move.what)}/{getattr(runner.sheet, move.what)}"
    table.tell(f"crew-{event}" if crew else event, who, NOBODY, amount=mended, total=total, **crew)


def _repair_note(chase: Chase, who: int, move: Move) -> str:
    check = _repair_roll(chase, who, move).needs()
    return f"{check} (one try a chase)" if move.what == "wounds" else check


def _may_breathe(chase: Chase, who: int, seat: int) -> Options:
    if chase.runners[who].mode == "foot" and chase.runners[who].strain:
        return [BREATHE.move]
    return "Only a runner on foot, with strain to lose, can catch its breath."


def _may_recover(chase: Chase, who: int, seat: int) -> Options:
    return [RECOVER.move] if chase.runners[who].strain else "You have no strain to recover."


def _recover(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    runner = chase.runners[who]
    runner.strain -= 1
    event = "recovers" if move.verb == "recover" else "catches-breath"
    table.tell(event, who, total=f"{runner.strain}/{runner.sheet.strain}")


def _recover_note(chase: Chase, who: int, move: Move) -> str:
    return f"strain down to {chase.runners[who].strain - 1}/{chase.runners[who].sheet.strain}"


def _may_copilot(chase: Chase, who: int, seat: int) -> Options:
    if chase.runners[who].sheet.in_party:
        return _FIGHTING
    return TOO_LATE if chase.in_last_round() else [COPILOT.move]


def _copilot_roll(chase: Chase, who: int, move: Move) -> dice.Task:
    return dice.task(checks.copilot_check(chase.runners[who], move.seat), 1)


def _copilot(chase: Chase, table: Table, who: int, move: Move, helped: int) -> None:
    runner = chase.runners[who]
    runner.assists += helped
    table.tell("copilots" if helped else "fails-to-copilot", who, crew=runner.sheet.crew[move.seat - 1].name)


REPAIR = Maneuver(
    "repair", menus.ACTION, menus.CREW,
    options=_repairs, roll=_repair_roll, resolve=_repair, note=_repair_note,
    detail=lambda chase, who, move: move.what,
    tells=["repairs", "fails-to-repair", "crew-repairs", "crew-fails-to-repair"],
)  # fmt: skip
BREATHE: Maneuver[Chase] = Maneuver(
    "breathe",
    menus.ACTION,
    options=_may_breathe,
    resolve=_recover,
    note=_recover_note,
    tells=["catches-breath"],
)
RECOVER: Maneuver[Chase] = Maneuver(
    "recover",
    menus.SPEND,
    menus.CRITICAL,
    options=_may_recover,
    resolve=_recover,
    note=_recover_note,
    tells=["recovers"],
)
COPILOT: Maneuver[Chase] = Maneuver(
    "copilot",
    menus.CREW,
    options=_may_copilot,
    roll=_copilot_roll,
    resolve=_copilot,
    tells=["copilots", "fails-to-copilot"],
)

"""What advantage and Triumph buy."""

from chasegame.engine.table import NOBODY, Move, Table, cached_move
from chasegame.rules.endings import pursued
from chasegame.rules.narrative.damage import take_critical
from chasegame.rules.narrative.state import Chase
from chasegame.rules.terms import IN, POINT_BLANK

EDGE, RECOVER, PASS = Move("edge"), Move("recover"), Move("pass")


def opponents(chase: Chase, who: int) -> list[int]:
    foes = chase.foes(who)
    if chase.runners[chase.lead].disabled:  # a disabled follower is gone already
        return [other for other in foes if other != chase.lead]
    return foes


def at_nearest_band(chase: Chase) -> list[int]:
    runners, found = chase.runners, []
    for who in chase.followers:
        if runners[who].band == POINT_BLANK and runners[who].status == IN:
            found.append(who)
    return found


def decided(chase: Chase) -> bool:
    """Whether the chase will end with this round, in a way that no choice can change."""
    if not chase.whole:
        return False
    if chase.round == chase.scene.rounds and not any(
        each.sheet.armed and each.active for each in chase.runners
    ):
        return True
    return not pursued(chase)


def _as_good_as_caught(chase: Chase) -> bool:
    """Whether a pursuer has reached the lead, with no strain or collision to come that might disable it."""
    if not chase.whole or chase.scene.catch == "overtake":
        return False
    for who in at_nearest_band(chase):
        if all(owner != who or rule is spend for rule, owner, _ in chase.queue):
            return True
    return False


def spend(chase: Chase, table: Table, who: int, afford: bool) -> None:
    """`afford` is false for a roll that can pay for a cheap critical, and for nothing else."""
    runner = chase.runners[who]
    move = PASS
    if runner.active and not decided(chase) and not _as_good_as_caught(chase):
        ask, moves = "spend", []
        if runner.mark != NOBODY and chase.runners[runner.mark].active:
            ask, moves = "critical", [cached_move("critical", runner.mark)]
        if afford:
            moves.append(EDGE)
            for other in opponents(chase, who):
                moves.append(cached_move("hinder", other))
            if runner.strain:
                moves.append(RECOVER)
        move = table.choose(who, ask, [*moves, PASS])
    runner.mark, verb = NOBODY, move.verb
    if verb == "edge":
        runner.boosts += 1
        table.tell("gains-edge", who)
    elif verb == "recover":
        recover(chase, table, who, "recovers")
    elif verb == "hinder":
        chase.runners[move.target].setbacks += 1
        table.tell("hinders", who, move.target, how=_lying(chase, who, move.target))
    elif verb == "critical":
        table.tell("lands-critical", who, move.target)
        chase.then((take_critical, move.target, None))


def _lying(chase: Chase, who: int, other: int) -> str:
    return "behind" if chase.runners[other].band > chase.runners[who].band or who == chase.lead else "ahead"


def recover(chase: Chase, table: Table, who: int, event: str) -> None:
    runner = chase.runners[who]
    runner.strain -= 1
    table.tell(event, who, total=f"{runner.strain}/{runner.sheet.strain}")

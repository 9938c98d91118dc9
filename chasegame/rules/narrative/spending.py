"""What advantage and Triumph buy."""

from chasegame.engine.table import NOBODY, Move, Table
from chasegame.rules.narrative.damage import take_critical
from chasegame.rules.narrative.state import Chase
from chasegame.rules.terms import GONE, IN, POINT_BLANK

EDGE, RECOVER, PASS = Move("edge"), Move("recover"), Move("pass")


def opponents(chase: Chase, who: int) -> list[int]:
    return [other for other in chase.foes(who) if not chase.runners[other].disabled]


def decided(chase: Chase) -> bool:
    """Whether the chase is about to end, in a way that no choice can change."""
    if not chase.whole:
        return False
    runners, pursued = chase.runners, False
    if chase.round == chase.scene.rounds and not any(each.sheet.armed and each.active for each in runners):
        return True
    for who in chase.followers:
        runner = runners[who]
        if runner.status != GONE and chase.pursues(who):
            pursued = True
            if runner.band == POINT_BLANK and runner.status == IN and chase.scene.catch != "overtake":
                harmed = any(owner == who and rule is not spend for rule, owner, _ in chase.queue)
                if not harmed:
                    return True
    return not pursued


def spend(chase: Chase, table: Table, who: int, afford: bool) -> None:
    """`afford` is false for a roll that can pay for a cheap critical, and for nothing else."""
    runner = chase.runners[who]
    moves = []
    if runner.mark != NOBODY and chase.runners[runner.mark].active:
        moves.append(Move("critical", runner.mark))
    ask = "critical" if moves else "spend"
    if afford:
        moves += [EDGE, *[Move("hinder", other) for other in opponents(chase, who)]]
        moves += [RECOVER] * bool(runner.strain)
    move = table.choose(who, ask, [*moves, PASS]) if runner.active and not decided(chase) else PASS
    runner.mark = NOBODY
    if move == EDGE:
        runner.boosts += 1
        table.tell("gains-edge", who)
    elif move == RECOVER:
        recover(chase, table, who, "recovers")
    elif move.verb == "hinder":
        chase.runners[move.target].setbacks += 1
        table.tell("hinders", who, move.target, how=_lying(chase, who, move.target))
    elif move.verb == "critical":
        table.tell("lands-critical", who, move.target)
        chase.then((take_critical, move.target, None))


def _lying(chase: Chase, who: int, other: int) -> str:
    return "behind" if chase.runners[other].band > chase.runners[who].band or who == chase.lead else "ahead"


def recover(chase: Chase, table: Table, who: int, event: str) -> None:
    runner = chase.runners[who]
    runner.strain -= 1
    table.tell(event, who, total=f"{runner.strain}/{runner.sheet.strain}")

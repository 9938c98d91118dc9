"""How a chase ends, and how the lead changes in a race."""

from collections.abc import Sequence
from typing import Any

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.chase import Chase
from chasegame.rules.runner import LEADS, PURSUERS
from chasegame.rules.terms import GONE, IN, POINT_BLANK, SHORT


def settle(chase: Chase[Any], table: Table, catchers: Sequence[int] = ()) -> bool:
    """Test every ending but the finish line. `catchers` are in turn order. True if the lead changed."""
    runners = chase.runners
    racing = chase.whole and chase.scene.catch == "overtake"
    lead = chase.lead
    if runners[lead].disabled:
        heirs = [who for who in chase.followers if runners[who].in_chase and chase.pursues(who)]
        if not (racing and heirs):
            _end(chase, table, "wrecked")
            return False
        runners[lead].status = GONE
        _change_lead(chase, table, min(heirs, key=lambda who: runners[who].band), "inherits-lead")
    else:
        for who in catchers:
            if chase.pursues(who) and not runners[who].disabled:
                if not racing:
                    _end(chase, table, "caught", who)
                    return False
                _change_lead(chase, table, who, "overtakes")
                break
    if chase.whole and not pursued(chase):
        _end(chase, table, "escaped")
    return chase.lead != lead


def pursued(chase: Chase[Any]) -> bool:
    team = chase.runners[chase.lead].team
    for runner in chase.runners:  # noqa: SIM110 - this runs every round, and any() is slower
        if runner.team != team and runner.status != GONE:
            return True
    return False


def finish_line(chase: Chase[Any], table: Table, who: int, _: None) -> None:
    chase.obstacle = None
    if chase.round >= chase.scene.rounds:
        _end(chase, table, "outlasted")


def _end(chase: Chase[Any], table: Table, ending: str, by: int = NOBODY) -> None:
    chase.ending, chase.by = ending, by
    chase.queue.clear()
    table.tell(ending, chase.lead, by)


def _change_lead(chase: Chase[Any], table: Table, who: int, event: str) -> None:
    old, chase.lead = chase.lead, who
    chase.line_up(chase.order)
    for runner in chase.runners:
        if runner.status == IN:
            runner.band = max(runner.band, SHORT)
    chase.runners[who].band = POINT_BLANK
    table.tell(event, who, old)


def winning_team(chase: Chase[Any]) -> int:
    leading: int = chase.runners[chase.lead].team
    if chase.ending == "caught":
        return int(chase.runners[chase.by].team)
    if chase.ending == "wrecked":
        return PURSUERS if leading == LEADS else LEADS
    return leading


def winner(chase: Chase[Any]) -> str:
    """The winning side, as the sides were when the chase began."""
    return "lead" if winning_team(chase) == LEADS else "pursuers"

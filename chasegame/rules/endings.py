"""How a chase ends, and how the lead changes in a race."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.chase import Chase, Ending
from chasegame.rules.terms import GONE, IN, LEADS, POINT_BLANK, PURSUERS, SHORT, EndingKind


def settle(chase: Chase, table: Table, catchers: Sequence[int] = ()) -> bool:
    """Test every ending but the finish line. `catchers` are in turn order. True if the lead changed."""
    runners, lead = chase.runners, chase.lead
    if runners[lead].disabled:
        heirs = [who for who in chase.followers if runners[who].in_chase and chase.pursues(who)]
        if not (heirs and chase.lead_changes()):
            end(chase, table, "wrecked")
            return False
        runners[lead].status = GONE
        _change_lead(chase, table, min(heirs, key=lambda who: runners[who].band), "inherits-lead")
    else:
        for who in catchers:
            if chase.pursues(who) and not runners[who].disabled:
                if not chase.lead_changes():
                    end(chase, table, "caught", who)
                    return False
                _change_lead(chase, table, who, "overtakes")
                break
    if not chase.pursued():
        end(chase, table, "escaped")
    return chase.lead != lead


def finish_line(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.obstacle = None
    if chase.in_last_round():
        end(chase, table, "outlasted")


def end(chase: Chase, table: Table, kind: EndingKind, by: int = NOBODY) -> None:
    team = chase.runners[by if kind == "caught" else chase.lead].team
    if kind == "wrecked":
        team = PURSUERS if team == LEADS else LEADS
    chase.finish(Ending(kind, team, by))
    table.tell(kind, chase.lead, by)


def _change_lead(chase: Chase, table: Table, who: int, event: str) -> None:
    old, chase.lead = chase.lead, who
    chase.line_up(chase.order)
    for runner in chase.runners:
        if runner.status == IN:
            runner.band = max(runner.band, SHORT)
    chase.runners[who].band = POINT_BLANK
    table.tell(event, who, old)

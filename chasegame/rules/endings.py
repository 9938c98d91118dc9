"""How a chase ends, and how the lead changes in a race."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Table
from chasegame.rules import things
from chasegame.rules.chase import Chase, Ending
from chasegame.rules.pieces import MOST_STARS, NamedEnding
from chasegame.rules.runner import UNCALLED
from chasegame.rules.terms import GONE, GOT_AWAY, IN, LEADS, PURSUERS, SHORT, EndingKind, Side


def settle(chase: Chase, table: Table, catchers: Sequence[int] = ()) -> bool:
    """Test every ending but the finish line. `catchers` are in turn order. True if the lead changed."""
    runners, lead = chase.runners, chase.lead
    able = catchers and _ranked(chase, catchers)
    if chase.party:
        if chase.rules.parties.settle(chase, table, able):
            return False
        able = ()
    if runners[lead].disabled:
        if not chase.lead_changes() or (heir := nearest(chase)) == NOBODY:
            end(chase, table, "wrecked", rule="race-wreck" if chase.lead_changes() else "")
            return False
        runners[lead].status = GONE
        change_lead(chase, table, heir, "inherits-lead", "race-wreck")
    elif able:
        tie = "first-catch" if able[1:] else ""
        if not chase.lead_changes():
            end(chase, table, "caught", able[0], tie or chase.rules.catch_rule)
            return False
        change_lead(chase, table, able[0], "overtakes", tie or "races")
    if not chase.pursued():
        end(chase, table, "escaped")
    return chase.lead != lead


def _ranked(chase: Chase, catchers: Sequence[int]) -> list[int]:
    """Those who can make the catch, with the best roll first where there was one."""
    runners = chase.runners
    able = [who for who in catchers if chase.pursues(who) and not runners[who].disabled]
    able.sort(key=lambda who: -runners[who].rank)
    for who in catchers:
        runners[who].rank = 0
    return able


def nearest(chase: Chase) -> int:
    """Of the pursuers in the chase, or else of those who are out or waiting."""
    runners = chase.runners
    left = [who for who in chase.followers if chase.pursues(who) and runners[who].status != GONE]
    return min(left, key=lambda who: (not runners[who].in_chase, runners[who].band), default=NOBODY)


def finish_line(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.obstacle = None
    if chase.party:
        chase.rules.parties.leave_fallen(chase, table)
        if chase.ending:
            return
    if chase.in_last_round():
        end(chase, table, "outlasted")
    elif chase.world.timers:
        things.wear_off(chase, table)


def _winners(chase: Chase, kind: EndingKind, by: int) -> int:
    lead = chase.runners[chase.lead]
    if kind == "caught" and by != NOBODY:
        return chase.runners[by].team
    if kind in ("caught", "wrecked") and chase.lead_replaced and lead.team != LEADS:
        return lead.downed_by or LEADS
    if kind == "caught":
        return PURSUERS
    if kind != "wrecked" or chase.scenario.catch == "overtake":  # a race goes to whoever got farthest
        return lead.team
    only_rivals = all(runner.team != PURSUERS or runner.due == UNCALLED for runner in chase.runners)
    if not lead.downed_by and only_rivals and (who := nearest(chase)) != NOBODY:
        return chase.runners[who].team
    return lead.downed_by or PURSUERS


def stars_and_name(chase: Chase, kind: EndingKind, winner: Side) -> tuple[int, NamedEnding | None]:
    stars, found = MOST_STARS if winner == "lead" else 0, None
    for named in chase.scenario.endings:
        if kind in named.on and named.winner in (None, winner) and chase.holds(named):
            stars, found = stars if named.stars is None else named.stars, named
            break
    if winner == "lead" and stars and (lost := chase.members_lost()):
        stars = max(1, stars - lost)
    return stars, found


def ending_for(chase: Chase, kind: EndingKind, by: int = NOBODY) -> Ending:
    """What it would mean for the chase to end so, as things stand."""
    team = _winners(chase, kind, by)
    stars, named = stars_and_name(chase, kind, "lead" if team == LEADS else "pursuers")
    if chase.lead_replaced:
        stars, named = MOST_STARS if team == LEADS else 0, None
    return Ending(kind, team, stars, by, named)


def end(
    chase: Chase, table: Table, kind: EndingKind, by: int = NOBODY, rule: str = "", how: str = ""
) -> None:
    if chase.party and kind in GOT_AWAY:
        chase.rules.parties.leave_fallen(chase, table)
        if chase.ending:
            return
    chase.finish(ending := ending_for(chase, kind, by))
    rule = rule or ("rivals" if ending.team > PURSUERS else "endings")
    table.tell(kind, chase.lead, by, rule=rule, how=how)
    if chase.party:
        chase.rules.parties.account(chase, table, whole=kind == "caught" and rule != "party-endings")


def change_lead(chase: Chase, table: Table, who: int, event: str, rule: str) -> None:
    old, chase.lead = chase.lead, who
    chase.line_up(chase.order)
    for runner in chase.runners:
        if runner.status == IN:
            runner.band = max(runner.band, SHORT)
    chase.rules.take_lead(chase, who)
    table.tell(event, who, old, rule=rule)

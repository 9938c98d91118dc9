"""The chase check, and the change of range that it settles."""

from chasegame.engine.table import Table
from chasegame.rules.narrative import checks
from chasegame.rules.narrative.contest import WIN, Pace, keeps_pace, sets_pace
from chasegame.rules.narrative.dice import Symbols
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.terms import EXTREME, GONE, IN, POINT_BLANK, SHORT


def lead_check(chase: Chase, table: Table, who: int, _: None) -> None:
    runners = chase.runners
    shown, pace = table.roll(who, sets_pace(checks.chase_check(runners[who], chase.place, chase.obstacle)))
    table.tell("chase-check", who)
    _note(runners[who], shown)
    _tell(chase, table, who, shown)
    chase.each([other for other in chase.followers if runners[other].status == IN], follower_check, pace)


def follower_check(chase: Chase, table: Table, who: int, pace: Pace) -> None:
    runner, lead = chase.runners[who], chase.runners[chase.lead]
    shown, result = table.roll(who, keeps_pace(checks.chase_check(runner, chase.place, chase.obstacle), pace))
    _note(runner, shown)
    _tell(chase, table, who, shown)
    winner, loser = (runner, lead) if result == WIN else (lead, runner)
    _move(chase, table, who, -result * bands_won(winner.speed, loser.speed))


def bands_won(speed: int, losers_speed: int) -> int:
    return 1 + max(0, speed - losers_speed)


def _note(runner: Runner, shown: Symbols) -> None:
    """The other symbols wait until everyone has moved."""
    checks.use_waiting_dice(runner)
    runner.assists = 0
    if shown.strain or shown.despairs or shown.spends:
        runner.owed = (shown.strain, shown.despairs, shown.despairs and not shown.success, shown.spends)


def _tell(chase: Chase, table: Table, who: int, shown: Symbols) -> None:
    """A mixed result is always told. Of the plain ones, the change of range says enough for a follower."""
    leads = who == chase.lead
    if chase.obstacle and not shown.despairs:
        table.tell("avoids" if leads else "follows", who)
        if shown.mixed or (leads and not shown.success):
            table.tell("gets-by", who, how=shown.how)
    elif shown.mixed or (leads and not shown.despairs):
        table.tell("runs" if leads else "gives-chase", who, how=shown.how)
    if shown.despairs:
        if chase.obstacle:
            table.tell("crashes" if leads else "blunders", who)
        table.tell("despairs", who, how="" if chase.obstacle else "no-obstacle")


def _move(chase: Chase, table: Table, who: int, bands: int) -> None:
    runner = chase.runners[who]
    band = max(runner.band + bands, POINT_BLANK if chase.pursues(who) else SHORT)
    if band > EXTREME:
        runner.status, runner.band, runner.owed = GONE, EXTREME, ()
        table.tell("gone", who)
        return
    event = "holds" if band == runner.band else "closes" if band < runner.band else "falls-back"
    how = "by-speed" if abs(band - runner.band) > 1 else ""
    runner.band = band
    table.tell(event, who, band=band, how=how)

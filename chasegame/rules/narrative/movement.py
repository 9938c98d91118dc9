"""The chase check, and the change of range that it settles."""

from chasegame.engine.table import Table
from chasegame.rules.narrative import checks
from chasegame.rules.narrative.contest import LOSE, WIN, Pace, keeps_pace, sets_pace
from chasegame.rules.narrative.dice import Symbols
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.terms import EXTREME, GONE, IN, POINT_BLANK, SHORT


def lead_check(chase: Chase, table: Table, who: int, _: None) -> None:
    runners = chase.runners
    shown, pace = table.roll(who, sets_pace(checks.chase_check(runners[who], chase.place, chase.obstacle)))
    table.tell("chase-check", who)
    _note(runners[who], shown)
    _tell(chase, table, who, shown)
    for other in chase.followers:
        if runners[other].status == IN:
            chase.then(follower_check, other, pace)


def follower_check(chase: Chase, table: Table, who: int, pace: Pace) -> None:
    runner, lead = chase.runners[who], chase.runners[chase.lead]
    shown, result = table.roll(who, keeps_pace(checks.chase_check(runner, chase.place, chase.obstacle), pace))
    _note(runner, shown)
    _tell(chase, table, who, shown)
    band = runner.band
    if result == WIN:
        band = max(band - bands_won(runner.speed, lead.speed), POINT_BLANK if chase.pursues(who) else SHORT)
    elif result == LOSE:
        band += bands_won(lead.speed, runner.speed)
    if band > EXTREME:
        runner.status, runner.band, runner.owed = GONE, EXTREME, None
        table.tell("gone", who)
        return
    moved, runner.band = band - runner.band, band
    event = "closes" if moved < 0 else "falls-back" if moved else "holds"
    table.tell(event, who, band=band, how="" if -1 <= moved <= 1 else "by-speed")


def bands_won(speed: int, losers_speed: int) -> int:
    return 1 + speed - losers_speed if speed > losers_speed else 1


def _note(runner: Runner, shown: Symbols) -> None:
    """The other symbols wait until everyone has moved."""
    runner.boosts = runner.setbacks = runner.assists = 0
    if shown.strain or shown.despairs or shown.spends:
        runner.owed = shown.owed


def _tell(chase: Chase, table: Table, who: int, shown: Symbols) -> None:
    """A collision is the whole story. For a follower's plain result, the change of range says enough."""
    leads = who == chase.lead
    if shown.despairs:
        if chase.obstacle:
            table.tell("crashes" if leads else "blunders", who)
        table.tell("despairs", who)
    elif not leads:
        if chase.obstacle:
            table.tell("follows", who)
        if shown.mixed:
            table.tell("gives-chase", who, how=shown.how)
    elif chase.obstacle:
        table.tell("avoids", who)
        if shown.mixed or not shown.success:
            table.tell("gets-by", who, how=shown.how)
    else:
        table.tell("runs", who, how=shown.how)

"""The chase check, and the change of range that it settles."""

from chasegame.engine.table import Table
from chasegame.rules.narrative import checks
from chasegame.rules.narrative.contest import LOSE, WIN, Pace, keeps_pace, sets_pace
from chasegame.rules.narrative.dice import Symbols, owed
from chasegame.rules.narrative.state import Chase
from chasegame.rules.scenario import Card
from chasegame.rules.terms import EXTREME, GONE, IN, POINT_BLANK, SHORT


def lead_check(chase: Chase, table: Table, who: int, _: None) -> None:
    runners, card = chase.runners, chase.obstacle_for(who)
    shown, pace = table.roll(who, sets_pace(checks.chase_check(runners[who], chase.place, card)))
    table.tell("chase-check", who)
    _note(chase, table, who, shown, card)
    for other in chase.followers:
        if runners[other].status == IN:
            chase.then(follower_check, other, pace)


def follower_check(chase: Chase, table: Table, who: int, pace: Pace) -> None:
    runner, card = chase.runners[who], chase.obstacle_for(who)
    shown, result, rank = table.roll(who, keeps_pace(checks.chase_check(runner, chase.place, card), pace))
    _note(chase, table, who, shown, card)
    move_by(chase, table, who, result)
    if runner.band == POINT_BLANK:
        runner.rank = rank


def move_by(chase: Chase, table: Table, who: int, result: int) -> None:
    runner, lead, bands = chase.runners[who], chase.runners[chase.lead], 0
    if result == WIN:
        bands = -bands_won(runner.speed, lead.speed)
    elif result == LOSE:
        bands = bands_won(lead.speed, runner.speed)
    shift(chase, table, who, bands, POINT_BLANK if chase.pursues(who) else SHORT)


def shift(chase: Chase, table: Table, who: int, bands: int, nearest: int, rule: str = "move") -> None:
    runner = chase.runners[who]
    band = max(runner.band + bands, nearest)
    if band > EXTREME:
        band = EXTREME
        if not (rule := chase.stays_in(who)):
            runner.status, runner.band, runner.owed = GONE, EXTREME, None
            table.tell("gone", who)
            return
    moved, runner.band = band - runner.band, band
    event = "closes" if moved < 0 else "falls-back" if moved else "holds"
    table.tell(event, who, band=band, how="" if -1 <= moved <= 1 or nearest else "by-speed", rule=rule)


def bands_won(speed: int, losers_speed: int) -> int:
    return 1 + speed - losers_speed if speed > losers_speed else 1


def _note(chase: Chase, table: Table, who: int, shown: Symbols, card: Card | None) -> None:
    """The other symbols wait until everyone has moved."""
    runner = chase.runners[who]
    runner.boosts = runner.setbacks = runner.assists = 0
    runner.facing, runner.clear = "", False
    if runner.hazard:
        return
    if shown.strain or shown.despairs or shown.spends:
        runner.owed = owed(shown, card.size if card and shown.despairs else "")
    # A collision is the whole story. For a follower's plain result, the change of range says enough.
    leads = who == chase.lead
    if shown.despairs:
        if card:
            table.tell("crashes" if leads else "blunders", who, obstacle=card)
        table.tell("despairs", who)
    elif not leads:
        if card:
            table.tell("follows", who, obstacle=card)
        if shown.mixed:
            table.tell("gives-chase", who, how=shown.how)
    elif card:
        table.tell("avoids", who, obstacle=card)
        if shown.mixed or not shown.success:
            table.tell("gets-by", who, how=shown.how, obstacle=card)
    else:
        table.tell("runs", who, how=shown.how)

"""The speed segment: one roll settles both the range and the obstacle."""

from chasegame.engine.table import Table
from chasegame.rules.d6 import dice, pools
from chasegame.rules.d6.damage import COLLISION
from chasegame.rules.d6.state import AWAY, TOWARD, Chase, Hit, Runner
from chasegame.rules.endings import settle
from chasegame.rules.parties import fronting
from chasegame.rules.terms import GONE, IN, LONG, SHORT

# By the lead's heading and the follower's: the change of range if the follower loses, ties or wins.
SHIFTS = {
    (AWAY, TOWARD): (1, 0, -1),
    (TOWARD, TOWARD): (-1, -1, -1),
    (AWAY, AWAY): (1, 1, 1),
    (TOWARD, AWAY): (-1, 0, 1),
}
ABOUT = {AWAY: TOWARD, TOWARD: AWAY, "": ""}


def _rolled(runner: Runner) -> str:
    """Clears what the Speed roll has used up, and returns the heading."""
    heading, runner.heading = runner.heading, ""
    runner.piloting, runner.rattled, runner.moved = False, False, True
    runner.facing, runner.clear = "", False
    return heading


def lead_speed(chase: Chase, table: Table, who: int, _: None) -> None:
    runners, card = chase.runners, chase.obstacle_for(who)
    runner, peril = runners[who], pools.peril(chase.place, card)
    collision, pace = table.roll(who, dice.leads(pools.speed(chase, runner), peril))
    heading = _rolled(runner)
    if chase.party:
        fronting.to_all(chase, "rattled", False)
    if collision:
        runner.hits = (Hit(collision, peril.difficulty, COLLISION),)
        table.tell("crashes" if card else "scrapes", who, obstacle=card)
    elif card:
        table.tell("avoids", who, obstacle=card)
    else:
        table.tell("threads" if peril.difficulty else "runs" if heading == AWAY else "charges", who)
    following = [other for other in chase.followers if runners[other].status == IN]
    chase.each(following, follower_speed, (pace, heading))


def follower_speed(chase: Chase, table: Table, who: int, set_by: tuple[dice.Pace, str]) -> None:
    pace, leads = set_by
    runner, card = chase.runners[who], chase.obstacle_for(who)
    peril = dice.CLEAR if runner.hazard else pools.peril(chase.place, card)
    roll = dice.keeps_pace(pools.speed(chase, runner), pace, peril, SHIFTS[leads, runner.heading or TOWARD])
    collision, bands, total = table.roll(who, roll)
    heading = _rolled(runner) or TOWARD
    if runner.band + bands <= LONG or chase.stays_in(who):
        if collision:
            runner.hits = (Hit(collision, peril.difficulty, COLLISION),)
        if collision or card:
            table.tell("follows" if not collision else "blunders" if card else "clips", who, obstacle=card)
    if runner.band + bands < SHORT and heading == TOWARD and chase.pursues(who):
        runner.catching, runner.rank = True, total
        table.tell("draws-level", who)
    else:
        shift(chase, table, who, bands)


def shift(chase: Chase, table: Table, who: int, bands: int) -> None:
    runner = chase.runners[who]
    band = max(SHORT, runner.band + bands)
    if band > LONG and not chase.stays_in(who):
        runner.status = GONE
        runner.stand_down()
        table.tell("gone", who)
        return
    moved, runner.band = min(band, LONG) - runner.band, min(band, LONG)
    event = "closes" if moved < 0 else "falls-back" if moved else "holds"
    table.tell(event, who, band=runner.band, rule=chase.stays_in(who) if band > LONG else "")


def end_speed(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.obstacle, lead = None, chase.lead
    catchers = [who for who in chase.followers if chase.runners[who].catching]
    for who in catchers:
        chase.runners[who].catching = False
    if settle(chase, table, catchers):
        # Both still point the same way, which is now the other heading.
        for runner in (chase.runners[lead], chase.runners[chase.lead]):
            runner.orders = tuple(each._replace(heading=ABOUT[each.heading]) for each in runner.orders)
    for runner in chase.runners if chase.ending else ():
        runner.stand_down()

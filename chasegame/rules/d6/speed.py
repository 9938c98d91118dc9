"""The speed segment: one roll settles both the range and the obstacle."""

from chasegame.engine.table import Table
from chasegame.rules.d6 import dice, pools
from chasegame.rules.d6.damage import COLLISION
from chasegame.rules.d6.state import AWAY, TOWARD, Chase, Hit, Runner
from chasegame.rules.endings import settle
from chasegame.rules.terms import GONE, IN, LONG, SHORT

# By the lead's heading and the follower's: the change of range if the follower loses, ties or wins.
SHIFTS = {
    (AWAY, TOWARD): (1, 0, -1),
    (TOWARD, TOWARD): (-1, -1, -1),
    (AWAY, AWAY): (1, 1, 1),
    (TOWARD, AWAY): (-1, 0, 1),
}


def _rolled(runner: Runner) -> str:
    """Clears what the Speed roll has used up, and returns the heading."""
    heading, runner.heading = runner.heading, ""
    runner.piloting, runner.rattled, runner.moved = False, False, True
    return heading


def lead_speed(chase: Chase, table: Table, who: int, _: None) -> None:
    runners, hazard = chase.runners, pools.hazard(chase.place, chase.obstacle)
    runner = runners[who]
    collision, pace = table.roll(who, dice.sets_pace(pools.speed(chase, runner), hazard))
    heading = _rolled(runner)
    if collision:
        runner.hits = (Hit(collision, hazard.difficulty, COLLISION),)
        table.tell("crashes" if chase.obstacle else "scrapes", who)
    elif chase.obstacle:
        table.tell("avoids", who)
    else:
        table.tell("threads" if hazard.difficulty else "runs" if heading == AWAY else "charges", who)
    following = [other for other in chase.followers if runners[other].status == IN]
    chase.each(following, follower_speed, (pace, heading))


def follower_speed(chase: Chase, table: Table, who: int, set_by: tuple[dice.Pace, str]) -> None:
    pace, leads = set_by
    runner, hazard = chase.runners[who], pools.hazard(chase.place, chase.obstacle)
    roll = dice.keeps_pace(pools.speed(chase, runner), pace, hazard, SHIFTS[leads, runner.heading])
    collision, shift = table.roll(who, roll)
    heading, band = _rolled(runner), runner.band + shift
    if band > LONG:
        runner.status = GONE
        runner.stand_down()
        table.tell("gone", who)
        return
    if collision:
        runner.hits = (Hit(collision, hazard.difficulty, COLLISION),)
        table.tell("blunders" if chase.obstacle else "clips", who)
    elif chase.obstacle:
        table.tell("follows", who)
    if band < SHORT and heading == TOWARD and chase.pursues(who):
        runner.catching = True
        table.tell("draws-level", who)
    elif band < SHORT or not shift:
        table.tell("holds", who, band=runner.band)
    else:
        runner.band = band
        table.tell("closes" if shift < 0 else "falls-back", who, band=band)


def end_speed(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.obstacle = None
    catchers = [who for who in chase.followers if chase.runners[who].catching]
    for who in catchers:
        chase.runners[who].catching = False
    settle(chase, table, catchers)
    for runner in chase.runners if chase.ending else ():
        runner.stand_down()

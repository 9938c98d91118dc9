"""Changes of range."""

from typing import TypeVar

from chasegame.engine.table import Rule, Table
from chasegame.rules.d20 import checks, dice
from chasegame.rules.d20.state import Chase
from chasegame.rules.endings import settle
from chasegame.rules.terms import EXTREME, GONE, IN, OUT, POINT_BLANK, SHORT, Status

LAPSING: set[Rule] = set()
_Step = TypeVar("_Step", bound=Rule)


def lapses(step: _Step) -> _Step:
    """Marks a step that is dropped from the queue if the lead changes before it runs."""
    LAPSING.add(step)
    return step


def near(chase: Chase) -> list[int]:
    runners = chase.runners
    return [who for who in chase.followers if runners[who].status == IN and runners[who].band <= SHORT]


def with_status(chase: Chase, status: Status) -> list[int]:
    runners = chase.runners
    return [who for who in chase.followers if runners[who].status == status]


@lapses
def shift(chase: Chase, table: Table, who: int, bands: int) -> None:
    """Fall back by so many bands, or close by a negative number. It moves nobody who is hanging on or out."""
    runner = chase.runners[who]
    if runner.status != IN:
        return
    band, rule = runner.band + bands, ""
    if band > EXTREME and (rule := chase.stays_in(who)):
        band, bands = EXTREME, 0
    if band > EXTREME:
        runner.band = EXTREME
        put_out(chase, table, who)
    elif band > runner.band:
        runner.band = band
        table.tell("falls-back", who, band=band, rule=rule)
    elif bands and runner.band:
        runner.band = max(band, POINT_BLANK)
        table.tell("closes", who, band=runner.band)
    else:
        table.tell("holds", who, band=runner.band, rule=rule)


def shift_everyone(chase: Chase, bands: int) -> None:
    chase.each(with_status(chase, IN), shift, bands)


def put_out(chase: Chase, table: Table, who: int, event: str = "drops-out", farther_by: str = "") -> None:
    """`farther_by` is the rule, if any, by which it leaves from one band farther back."""
    runner = chase.runners[who]
    if farther_by:
        runner.band = min(EXTREME, runner.band + 1)
    if runner.joins and not runner.out_of_control:
        runner.status, runner.acted, runner.holding = OUT, True, False
        table.tell(event, who, rule=farther_by)
    else:
        leave(chase, table, who, "gone", "careering-out" if runner.joins else "one-join")


def leave(chase: Chase, table: Table, who: int, event: str, rule: str = "") -> None:
    chase.runners[who].status = GONE
    table.tell(event, who, rule=rule)
    settle(chase, table)


def drop_off(chase: Chase, table: Table, who: int, event: str) -> None:
    runner = chase.runners[who]
    runner.status, runner.band, runner.acted = IN, SHORT, True
    table.tell(event, who, band=SHORT)


def keep_pace(chase: Chase, table: Table, who: int, set_by: tuple[dice.Pace, str]) -> None:
    pace, skill = set_by
    if chase.runners[who].out_of_control:
        table.tell("careers", who, rule="out-of-control")
        shift(chase, table, who, 1)
    else:
        shift(chase, table, who, table.roll(who, dice.keeps_pace(checks.running(chase, who, skill), pace)))

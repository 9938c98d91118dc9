"""Find Shortcut, and Join Chase."""

from functools import cache

from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.movement import leave, put_out
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import IN, POINT_BLANK

_FOR_SHORTCUT = Term(figures.SHORTCUT_DC, "for a shortcut", "shortcut-dc")


def _options(chase: Chase, who: int, seat: int) -> Options:
    if chase.runners[who].joins:
        return [SHORTCUT.move]
    return "You have spent your one Join, so a shortcut would lose the chase for good."


def _shortcut_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    made = checks.best(chase, who, ("notice", "knowledge-local"))
    return dice.against(made, checks.base_dc(chase.place, _FOR_SHORTCUT), "shortcut")


def _find_shortcut(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    chase.runners[who].shortcut = figures.SHORTCUT_BONUS * result
    if result:
        put_out(chase, table, who, "finds-shortcut")
    else:
        put_out(chase, table, who, "misses-shortcut", farther_by="failed-shortcut")


@cache
def _join_terms(shortcut: int, band: int) -> tuple[Term, Term]:
    return Term(shortcut, "shortcut", "shortcut"), Term(figures.RANGE_PENALTY[band], "range", "range-penalty")


def join_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    runner = chase.runners[who]
    bonus, distance = _join_terms(runner.shortcut, runner.band)
    made = checks.best(chase, who, ("notice",), False, (bonus,))
    return dice.against(made, checks.base_dc(chase.place, distance), "join")


def _join(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    runner = chase.runners[who]
    runner.joins, runner.shortcut = runner.joins - 1, 0
    latecomer = runner.joins > 0
    if not result:
        leave(chase, table, who, "never-arrives" if latecomer else "fails-to-join")
        return
    runner.status, runner.band = IN, max(POINT_BLANK, runner.band - result)
    table.tell(
        "comes-in" if latecomer else "rejoins",
        who,
        band=runner.band,
        rule="latecomer-band" if latecomer else "join",
    )
    if latecomer:
        checks.compare_speeds(chase)


SHORTCUT: Maneuver[Chase] = Maneuver(
    "shortcut",
    menus.FOLLOWING,
    options=_options,
    roll=_shortcut_roll,
    resolve=_find_shortcut,
    tells=["finds-shortcut", "misses-shortcut"],
)
JOIN = Maneuver(
    "join",
    menus.SEARCHING,
    roll=join_roll,
    resolve=_join,
    tells=["rejoins", "fails-to-join", "never-arrives"],
)

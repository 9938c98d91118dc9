"""Lose Them."""

from functools import lru_cache

from chasegame.engine.table import Maneuver, Move, Options, Table
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import lapses, put_out, shift, with_status
from chasegame.rules.d20.sheet import Sheet
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import IN

_FAST_STEALTH = (Term(figures.FEAT_BONUS, "Fast Stealth", "fast-stealth"),)


def watchers(chase: Chase) -> list[int]:
    return [who for who in with_status(chase, IN) if chase.pursues(who) and not chase.runners[who].hazard]


def _options(chase: Chase, who: int, seat: int) -> Options:
    if not chase.place.cover:
        return "There is no cover here."
    return [HIDE.move] if chase.foes(who) else "No pursuer is in the chase to hide from."


@lru_cache(maxsize=4096)
def _dc(sheet: Sheet, attitude: str, wounded: bool, band: int, name: str) -> dice.Target:
    return dice.target(
        Term(figures.PASSIVE + sheet.skills.get("notice", 0), "Notice Defense", "notice-defense"),
        *checks.modifiers(sheet, attitude, False, 0, wounded)[:-1],
        Term(figures.HIDE_DC, "to lose them", "hide"),
        Term(-figures.RANGE_PENALTY[band], "range", "hide-range"),
    )._replace(whose=name)


def hide_roll(chase: Chase, who: int, move: Move) -> dice.D20[tuple[int, ...]]:
    extra = _FAST_STEALTH if "fast-stealth" in chase.runners[who].sheet.feats else ()
    eyes = [(chase.runners[other], chase.name(other)) for other in watchers(chase)]
    dcs = tuple([_dc(each.sheet, each.attitude, each.wounded, each.band, name) for each, name in eyes])
    return dice.against_each(checks.best(chase, who, ("stealth",), False, extra), dcs, "hide")


def _hide(chase: Chase, table: Table, who: int, move: Move, results: tuple[int, ...]) -> None:
    if any(results):
        table.tell("hides", who)
    else:
        table.tell("fails-to-hide", who)
        chase.then(take_damage, who, Blow(0, "hide-damage"))
    for other, result in zip(watchers(chase), results, strict=True):
        chase.then(_looks, other, result)


@lapses
def _looks(chase: Chase, table: Table, who: int, result: int) -> None:
    if result == BY_5:
        put_out(chase, table, who, farther_by="hide-by-5")
    else:
        shift(chase, table, who, 1 if result else -1)


HIDE: Maneuver[Chase] = Maneuver(
    "hide", menus.CLEAR_WAY, options=_options, roll=hide_roll, resolve=_hide, tells=["hides", "fails-to-hide"]
)

"""What advantage and Triumph buy."""

from chasegame.engine.table import Maneuver, Move, Options, Table, cached_move
from chasegame.rules.narrative import figures, menus
from chasegame.rules.narrative.damage import critical_roll, take_critical
from chasegame.rules.narrative.state import Chase, opponents


def _edge(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].boosts += 1
    table.tell("gains-edge", who)


def _opponents(chase: Chase, who: int, seat: int) -> Options:
    return [cached_move("hinder", other) for other in opponents(chase, who)] or "No opponent is in the chase."


def _hinder(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    other = chase.runners[move.target]
    other.setbacks += 1
    behind = other.band > chase.runners[who].band or who == chase.lead
    table.tell("hinders", who, move.target, how="behind" if behind else "ahead")


def _mark(chase: Chase, who: int, seat: int) -> Options:
    return [cached_move("critical", chase.runners[who].mark)]


def _critical(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    on_foot = chase.runners[move.target].mode == "foot"
    table.tell("lands-critical", who, move.target, rule="foot-critical" if on_foot else "buy-critical")
    chase.then(take_critical, move.target, chase.rival(who))


def _critical_note(chase: Chase, who: int, move: Move) -> str:
    target = chase.runners[move.target]
    if target.mode == "foot":
        return f"{figures.FOOT_CRITICAL} more wounds"
    return f"d100{critical_roll(target).bonus:+}".removesuffix("+0") + " on the critical table"


EDGE = Maneuver(
    "edge",
    menus.SPEND,
    menus.CRITICAL,
    resolve=_edge,
    note=lambda *_: "a Boost die on your next chase check",
    tells=["gains-edge"],
)
HINDER = Maneuver(
    "hinder",
    menus.SPEND,
    menus.CRITICAL,
    options=_opponents,
    resolve=_hinder,
    note=lambda *_: "a Setback die on their next chase check",
    tells=["hinders"],
)
CRITICAL = Maneuver(
    "critical",
    menus.CRITICAL,
    menus.CHEAP_CRITICAL,
    options=_mark,
    resolve=_critical,
    note=_critical_note,
    tells=["lands-critical"],
)
PASS = Maneuver("pass", menus.SPEND, menus.ACTION, menus.CREW, menus.CRITICAL, menus.CHEAP_CRITICAL)

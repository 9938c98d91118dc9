"""A follower's reactions to an obstacle."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules.d20 import checks, dice, menus
from chasegame.rules.d20.movement import shift
from chasegame.rules.d20.obstacles import ahead, avoid_roll, get_past
from chasegame.rules.d20.state import Chase


def _avoid_roll(chase: Chase, who: int, move: Move) -> dice.D20[int] | None:
    return avoid_roll(chase, who, ahead(chase))


def _barnstorm_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(checks.best(chase, who, ("cmb",), True), ahead(chase).dc, "reaction-barnstorm")


def _get_past(chase: Chase, table: Table, who: int, move: Move, result: int | None) -> None:
    get_past(chase, table, who, ahead(chase), result, move.verb == "barnstorm")


def _fall_back(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    table.tell("hangs-back", who)
    shift(chase, table, who, 1)


AVOID = Maneuver(
    "avoid",
    menus.AVOIDED,
    menus.BARNSTORMED,
    roll=_avoid_roll,
    resolve=_get_past,
    tells=["follows", "blunders"],
)
BARNSTORM = Maneuver(
    "barnstorm", menus.BARNSTORMED, roll=_barnstorm_roll, resolve=_get_past, tells=["smashes-through"]
)
FALL = Maneuver("fall", menus.BARNSTORMED, resolve=_fall_back, tells=["hangs-back"])

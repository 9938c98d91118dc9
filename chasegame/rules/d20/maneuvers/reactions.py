"""A follower's reactions to an obstacle."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules.d20 import checks, dice, menus
from chasegame.rules.d20.dice import BY_5
from chasegame.rules.d20.movement import shift
from chasegame.rules.d20.obstacles import ahead, skilled_way, suffer
from chasegame.rules.d20.state import Chase


def _avoid_roll(chase: Chase, who: int, move: Move) -> dice.D20[int] | None:
    if chase.runners[who].out_of_control:
        return None
    return dice.against(skilled_way(chase, who), ahead(chase).dc, "reaction-avoid")


def _barnstorm_roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(checks.best(chase, who, ("cmb",), True), ahead(chase).dc, "reaction-barnstorm")


def _get_past(chase: Chase, table: Table, who: int, move: Move, result: int | None) -> None:
    bands = -1 if result == BY_5 else 0
    if not result:
        table.tell("blunders", who)
        suffer(chase, who, 1)
    elif move.verb == "barnstorm":
        table.tell("smashes-through", who)
        suffer(chase, who, bands)
    else:
        table.tell("follows", who)
        shift(chase, table, who, bands)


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

"""What only a party can do: change its orders, and make a stand."""

from chasegame.engine.table import Maneuver
from chasegame.rules.d20 import menus
from chasegame.rules.parties import orders, stand

KEEP, ASSIST, FIGHT, CARRY, PICK_UP, LEAVE = orders.maneuvers(menus.ORDERS, menus.RESCUE)
STAND = Maneuver(
    "stand", menus.CLEAR_WAY,
    options=stand.options, roll=stand.roll, resolve=stand.resolve, detail=stand.detail, tells=stand.TELLS,
    party=True,
)  # fmt: skip

"""What only a party can do: change its orders, and make a stand."""

from chasegame.engine.table import Maneuver
from chasegame.rules.narrative import menus
from chasegame.rules.parties import orders, stand

KEEP, ASSIST, FIGHT, CARRY, PICK_UP, LEAVE = orders.maneuvers(menus.ORDERS, menus.RESCUE)
STAND = Maneuver(
    "stand", menus.ACTION,
    options=stand.options, roll=stand.roll, resolve=stand.resolve, detail=stand.detail, tells=stand.TELLS,
    party=True,
)  # fmt: skip

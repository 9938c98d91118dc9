"""The points in a round of narrative dice at which someone chooses."""

from chasegame.engine.table import Menu
from chasegame.rules import approaching
from chasegame.rules.narrative.state import Chase
from chasegame.rules.parties import orders

_SPEND_FIRST = "First spend this roll's advantage, or pass."
ORDERS, RESCUE = orders.menus()
APPROACH = approaching.menu()
SPEND = Menu[Chase]("spend", pressing=_SPEND_FIRST)
MANEUVER = Menu[Chase](
    "maneuver",
    pressing="Your maneuver comes first; choose steady to skip it. "
    "An action follows, if you have one to take.",
)
ACTION = Menu[Chase]("action", pressing="Your maneuver is over. Now you may take one action.")
CREW = Menu[Chase]("crew", pressing="Your own move is over. Each of your crew may take one action.")
CRITICAL = Menu[Chase]("critical", pressing=_SPEND_FIRST)
CHEAP_CRITICAL = Menu[Chase]("critical", pressing="This roll can pay only for a critical.")

"""Stunts, which are actions, and approaches."""

from chasegame.engine.table import Maneuver
from chasegame.rules import approaching, stunts
from chasegame.rules.narrative import menus

STUNT = Maneuver("stunt", menus.ACTION, options=stunts.own, roll=stunts.roll, resolve=stunts.resolve)
PRESS, APPROACH = approaching.maneuvers(menus.APPROACH)

"""Stunts and approaches. An obstacle or someone hanging on leaves the lead only the free ones of its own."""

from chasegame.engine.table import Maneuver, Options
from chasegame.rules import stunts
from chasegame.rules.d20 import menus
from chasegame.rules.d20.state import Chase


def _pressed(chase: Chase, who: int, seat: int) -> Options:
    if not chase.scenario.all_stunts:
        return stunts.NONE
    free = {each.id: each for each in stunts.at_hand(chase, who) if each.free}
    return stunts.options(
        chase, who, [*(free | {each.id: each for each in stunts.approaches(chase, who)}).values()]
    )


STUNT, PRESSED_STUNT = (
    Maneuver("stunt", *asked, options=options, roll=stunts.roll, resolve=stunts.resolve, tells=stunts.TELLS)
    for options, asked in (
        (stunts.own, (menus.CLEAR_WAY, menus.FOLLOWING)),
        (_pressed, (menus.OBSTACLE, menus.HANGER)),
    )
)

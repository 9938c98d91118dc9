"""The points in a D6 round at which someone chooses."""

from chasegame.engine.table import Menu
from chasegame.rules import approaching
from chasegame.rules.d6.state import TOWARD, Chase
from chasegame.rules.d6.stations import gunners, skilled
from chasegame.rules.parties import orders

DECLARED = "That part of this round's plan is already declared."


def _on_foot(chase: Chase, who: int) -> str:
    return (
        "On foot you run on Dexterity alone, and add no skill." if chase.runners[who].mode == "foot" else ""
    )


def _unarmed(chase: Chase, who: int) -> str:
    sheet = chase.runners[who].sheet
    if gunners(sheet):
        return ""
    return "Nobody aboard has the Gunnery skill." if sheet.arms else "You have no weapon."


def _unshielded(chase: Chase, who: int) -> str:
    sheet = chase.runners[who].sheet
    able = sheet.shields and skilled(sheet, "shields")
    return "" if able else "You have no shields, or nobody with the skill to work them."


_SHOTS_LATER = (
    "Shots are declared after heading and Piloting. "
    "Or give the whole plan on one line, such as: fly, fire once."
)
ORDERS, RESCUE = orders.menus()
APPROACH = approaching.menu()
LEADING = Menu[Chase]("heading", absent=DECLARED)
FOLLOWING = Menu[Chase]("heading", absent=DECLARED, first=TOWARD)
PILOTING = Menu[Chase](
    "piloting",
    barred=_on_foot,
    absent=DECLARED,
    early="Choose a heading first, or give the whole plan on one line, such as: away, fly.",
)
FIRE = Menu[Chase]("fire", barred=_unarmed, absent=DECLARED, early=_SHOTS_LATER)
SHOTS = Menu[Chase]("shots", barred=_unarmed, absent=DECLARED, early=_SHOTS_LATER)
OPERATOR = Menu[Chase](
    "operator",
    barred=_unshielded,
    absent=DECLARED,
    early="The shields are given out last. Or give the whole plan on one line, such as: fly, shields.",
)
EVASION = Menu[Chase](
    "evasion",
    absent="Evasion is a reaction to being shot at. You are asked when the shots come, "
    "and it never helps against a collision.",
)
SHIELDS = Menu[Chase](
    "shields",
    barred=_unshielded,
    absent="Shields are a reaction to a hit or a collision. You are asked when one comes.",
)

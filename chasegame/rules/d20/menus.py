"""The points in a d20 round at which someone chooses."""

from chasegame.engine.table import Menu
from chasegame.rules.chase import followers_only, lead_only
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.parties import orders
from chasegame.rules.terms import HANGING, IN, OUT

ORDERS, RESCUE = orders.menus()
ATTITUDE = Menu[Chase](
    "attitude",
    pressing="First declare an attitude; your move comes after.",
    absent="Attitudes are already declared for this round.",
)
CLEAR_WAY = Menu[Chase]("action", barred=lead_only, absent="You must regain control first.")
OBSTACLE = Menu[Chase](
    "action",
    barred=lead_only,
    pressing="You must answer the obstacle, and that takes your action.",
    absent="There is no obstacle in your way.",
)
HANGER = Menu[Chase](
    "action",
    barred=lead_only,
    pressing="Someone is hanging on. You can only shake them off or attack them.",
    absent="Nobody is hanging on.",
)
_REACT = "The obstacle is on you now, and you must react to it."
AVOIDED = Menu[Chase]("reaction", barred=followers_only, pressing=_REACT, absent=OBSTACLE.absent)
BARNSTORMED = Menu[Chase](
    "reaction",
    barred=followers_only,
    pressing=_REACT,
    absent="You can only choose that when the lead barnstorms an obstacle.",
)
FOLLOWING = Menu[Chase]("action", barred=followers_only, absent="You are not free to do that.")
CAREERING = Menu[Chase]("action", absent="You are already in control.")
SEARCHING = Menu[Chase]("action", barred=followers_only, absent="You are already in the chase.")
CLINGING = Menu[Chase]("action", barred=followers_only, absent="You are not hanging on.")
CREW = Menu[Chase](
    "crew",
    pressing="Your own move is over. Your crew can attack or hold fire.",
    absent="Only crew hold fire. Choose your own move.",
)


def lead_menu(chase: Chase) -> Menu[Chase]:
    if chase.obstacle:
        return OBSTACLE
    if chase.runners[chase.lead].out_of_control:
        return CAREERING
    for runner in chase.runners:
        if runner.status == HANGING:
            return HANGER
    return CLEAR_WAY


def follower_menu(runner: Runner) -> Menu[Chase]:
    if runner.status != IN:
        return SEARCHING if runner.status == OUT else CLINGING
    return CAREERING if runner.out_of_control else FOLLOWING

"""The D6 round."""

from chasegame.engine.table import Choice, Move, Table
from chasegame.rules.d6 import menus, pools
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import declare_heading
from chasegame.rules.d6.fire import fire_segment
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.speed import end_speed, lead_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.d6.stations import ablest
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.ruleset import RuleSet
from chasegame.rules.terms import IN, LONG, SHORT, Mode


class D6Rules(RuleSet[Runner]):
    name = "d6"

    def enter(self, sheet: Sheet, mode: Mode, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, min(max(band, SHORT), LONG))

    def start(self, chase: Chase, table: Table) -> None:
        """There is no initiative: everyone goes in the order of the file."""

    def play_round(self, chase: Chase, table: Table) -> None:
        chase.then(piloting_segment)
        chase.then(end_speed)
        chase.then(fire_segment)

    def autopilot(self, chase: Chase, choice: Choice) -> Move:
        """Every menu lists the autopilot's answer first, but for who has most Shields to spare."""
        if choice.menu is menus.OPERATOR:
            return ablest(chase, choice.who, "shields", choice.moves)
        return choice.moves[0]


def piloting_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    roll_for_obstacle(chase, table, who, None)
    table.tell("declarations", chase.lead)
    present = [chase.lead, *[other for other in chase.followers if chase.runners[other].status == IN]]
    chase.each(present, declare_heading)
    chase.then(lead_speed, chase.lead)
    if pools.hazard(chase.place, chase.obstacle).difficulty:
        chase.each(present, suffer)


RULESET = D6Rules(menus)

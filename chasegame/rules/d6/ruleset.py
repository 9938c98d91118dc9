"""The D6 round."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Move, Rule, Table
from chasegame.rules.d6 import pools, tactics
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import HOLD, declare_heading, seat_asked
from chasegame.rules.d6.fire import FIRE, fire_segment
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.speed import end_speed, lead_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.protocol import RuleSet
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.terms import IN, LONG, SHORT

REACTIONS = ("evasion", "shields")


def piloting_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    roll_for_obstacle(chase, table, who, None)
    table.tell("declarations", chase.lead)
    present = [chase.lead, *[other for other in chase.followers if chase.runners[other].status == IN]]
    if pools.hazard(chase.place, chase.obstacle).difficulty:
        chase.each(present, suffer)
    chase.then((lead_speed, chase.lead, None))
    chase.each(present, declare_heading)


_ROUND = ((piloting_segment, NOBODY, None), (end_speed, NOBODY, None), FIRE)


class D6Rules(RuleSet[Runner]):
    name = "d6"

    def enter(self, sheet: Sheet, mode: str, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, min(max(band, SHORT), LONG))

    def start(self, chase: Chase, table: Table) -> None:
        """There is no initiative: everyone goes in the order of the file."""

    def play_round(self, chase: Chase, table: Table) -> None:
        chase.then(*_ROUND)

    def autopilot(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Move:
        """Every question lists the autopilot's answer first, but for who has most Shields to spare."""
        return tactics.ablest(chase, who, "shields", moves) if ask == "operator" else moves[0]

    def shortlist(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        if ask == "heading":
            return [moves[0], *moves[2:]]
        if ask == "piloting":
            return tactics.helms(chase, who, moves)
        if ask not in ("fire", "shots"):
            return [self.autopilot(chase, who, ask, moves)]
        runner, seat = chase.runners[who], seat_asked(chase)
        if ask == "shots":
            return [moves[0] if tactics.slows(runner, seat) else tactics.best_burst(chase, who, moves)]
        # Shots cost whoever is at the helm dice of Piloting or Evasion.
        return [*[HOLD] * (seat == runner.helm), tactics.best_gun(chase, who, moves)]

    def sensible(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        if who != chase.lead and not chase.pursues(who):
            return [tactics.escorting(chase, who, ask, moves)]
        if ask not in ("fire", "shots") or not tactics.fires_freely(chase, who):
            return moves
        if ask == "fire":
            return moves[1:]
        paired = chase.lead in (who, chase.runners[who].orders[-1].target)
        return moves if paired else [tactics.best_burst(chase, who, moves)]

    def horizon(self, ask: str) -> Rule | None:
        return None if ask in REACTIONS else fire_segment


RULES = D6Rules()

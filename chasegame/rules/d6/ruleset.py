"""The D6 round."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Move, Rule, Table
from chasegame.rules.d6 import pools
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import HOLD, declare_heading, firepower, seat_asked, seat_named
from chasegame.rules.d6.fire import FIRE, fire_segment
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.speed import end_speed, lead_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.protocol import RuleSet
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.terms import IN, LONG, SHORT

REACTIONS = ("evasion", "shields")
_TWO_SHOTS = 4  # the Gunnery dice from which a second shot is worth its penalty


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
        return self._ablest(chase, who, "shields", moves) if ask == "operator" else moves[0]

    def _ablest(self, chase: Chase, who: int, skill: str, moves: Sequence[Move]) -> Move:
        runner = chase.runners[who]
        return max(
            moves, key=lambda move: pools.spare(chase, runner, seat_named(runner.sheet, move.what), skill)
        )

    def shortlist(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        runner = chase.runners[who]
        if ask == "heading":
            return [moves[0], *moves[2:]]
        if ask == "piloting":
            return [
                self._ablest(chase, who, "piloting", [move for move in moves if move.verb == moves[0].verb])
            ]
        if ask not in ("fire", "shots"):
            return [self.autopilot(chase, who, ask, moves)]
        seat = seat_asked(chase)
        # Shots cost whoever is at the helm dice of Piloting or Evasion. For anyone else they are free.
        free = seat != runner.helm
        if ask == "shots":
            return [moves[free and len(moves) >= _TWO_SHOTS]]
        best = max(moves[1:], key=lambda move: firepower(chase, who, seat, move))
        return [best] if free else [HOLD, best]

    def horizon(self, ask: str) -> Rule | None:
        return None if ask in REACTIONS else fire_segment


RULES = D6Rules()

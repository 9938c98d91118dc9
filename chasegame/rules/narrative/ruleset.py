"""The narrative-dice round."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Move, Rule, Step, Table
from chasegame.rules.endings import settle
from chasegame.rules.narrative import checks, dice
from chasegame.rules.narrative.damage import collide, take_strain
from chasegame.rules.narrative.maneuvers import ACCELERATE, DECELERATE, PUNCH, STEADY, take_turn
from chasegame.rules.narrative.movement import lead_check
from chasegame.rules.narrative.sheet import Sheet
from chasegame.rules.narrative.spending import PASS, at_nearest_band, spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.protocol import RuleSet
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.scene import Card
from chasegame.rules.terms import IN, SHORT, SIZES

_THROTTLE = (STEADY, ACCELERATE, DECELERATE, PUNCH)
_ANY_CARD = {size: Card(id=size, name=size, kind="barrier", size=size) for size in SIZES}


def meet_obstacle(chase: Chase, table: Table, who: int, _: None) -> None:
    roll_for_obstacle(chase, table, who, None)
    if chase.obstacle and not chase.whole:
        # Only a card's size counts here, and no what-if follows the deck past one draw. So like cards merge.
        chase.obstacle, chase.drawn = _ANY_CARD[chase.obstacle.size], frozenset()


def other_symbols(chase: Chase, table: Table, who: int, _: None) -> None:
    """Everyone has moved. In initiative order, each takes its threat and Despair, and may spend."""
    size = chase.obstacle.size if chase.obstacle else ""
    chase.obstacle = None
    steps: list[Step] = []
    for who in chase.order:
        runner = chase.runners[who]
        if runner.owed:
            strain, despairs, failed, spends = runner.owed
            runner.owed = ()
            if strain:
                steps.append((take_strain, who, strain))
            if despairs:
                steps += [(collide, who, ("major" if failed else "minor", size))] * despairs
            if spends:
                steps.append((spend, who, True))
    chase.then(*steps, (turns, NOBODY, None))


def turns(chase: Chase, table: Table, who: int, _: None) -> None:
    runners = chase.runners
    settle(chase, table, at_nearest_band(chase))
    if not chase.ending:
        table.tell("turns", chase.lead)
        chase.queue.append((end_round, NOBODY, None))
        for who in reversed(chase.order):
            if runners[who].status == IN:
                chase.queue.append((take_turn, who, None))


def end_round(chase: Chase, table: Table, who: int, _: None) -> None:
    settle(chase, table)


class NarrativeRules(RuleSet[Runner]):
    name = "narrative"

    def enter(self, sheet: Sheet, mode: str, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, band, speed=1 if mode == "foot" else sheet.speed)

    def start(self, chase: Chase, table: Table) -> None:
        ranks = []
        for who, runner in enumerate(chase.runners):
            if who != chase.lead:
                runner.band = max(runner.band, SHORT)
            successes, advantage = table.roll(who, dice.initiative(checks.initiative(runner)))
            ranks.append((-successes, -advantage, who))
        chase.line_up([who for _, _, who in sorted(ranks)])

    def play_round(self, chase: Chase, table: Table) -> None:
        chase.then(
            (meet_obstacle, NOBODY, None), (lead_check, chase.lead, None), (other_symbols, NOBODY, None)
        )

    def autopilot(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Move:
        return PASS if ask != "maneuver" else ACCELERATE if ACCELERATE in moves else STEADY

    def shortlist(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        # Any other list starts with its most telling move: an attack, a critical or an edge.
        return [move for move in moves if move in _THROTTLE] if ask == "maneuver" else moves[:1]

    def horizon(self, ask: str) -> Rule | None:
        return other_symbols if ask in ("maneuver", "spend") else None


RULES = NarrativeRules()

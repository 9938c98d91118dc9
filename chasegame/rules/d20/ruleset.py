"""The d20 round."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Move, Rule, Table
from chasegame.rules.d20 import checks, dice, tables
from chasegame.rules.d20.attacks import queue_crew
from chasegame.rules.d20.follower import follower_turn
from chasegame.rules.d20.lead import lead_turn
from chasegame.rules.d20.obstacles import BARNSTORM, FALL, obstacle_roll
from chasegame.rules.d20.sheet import Sheet
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.endings import settle
from chasegame.rules.protocol import RuleSet
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.terms import GONE, IN, OUT, POINT_BLANK, WAITING

ATTITUDES = tuple(map(Move, tables.PUSHING))
_AUTOPILOT = ("reckless", "avoid", "regain", "shake", "extend", "join", "climb", "stay", "hold")


def declare(chase: Chase, table: Table, who: int, _: None) -> None:
    chase.runners[who].attitude = attitude = table.choose(who, "attitude", ATTITUDES).verb
    table.tell(attitude, who)


def follower_turns(chase: Chase, table: Table, who: int, _: None) -> None:
    """The lead's crew act, then each follower and its crew from the highest initiative down."""
    chase.obstacle = None
    runners, queue = chase.runners, chase.queue
    queue.append(_END_ROUND)
    for who in reversed(chase.followers):
        runner = runners[who]
        if runner.status != WAITING and runner.status != GONE:
            if runner.sheet.crew:
                queue_crew(chase, who)
            if not runner.acted:
                queue.append((follower_turn, who, None))
    if runners[chase.lead].sheet.crew:
        queue_crew(chase, chase.lead)


def end_round(chase: Chase, table: Table, who: int, _: None) -> None:
    runners = chase.runners
    catchers = [who for who in chase.followers if runners[who].holding and _at_point_blank(runners[who])]
    for runner in runners:
        runner.attitude = ""
        runner.acted = runner.holding = False
    settle(chase, table, catchers)


def _at_point_blank(runner: Runner) -> bool:
    return runner.band == POINT_BLANK and runner.in_chase


def _ease(chase: Chase, who: int, move: Move) -> int:
    """How good an answer to an obstacle looks, on the scale of a check's margin."""
    if move == FALL:
        return -tables.MARGIN * 3
    roll = obstacle_roll(chase, who, move)
    return roll.check.bonus - roll.targets[0].dc - 2 * (move == BARNSTORM)  # which hurts even when it works


_END_ROUND = (end_round, NOBODY, None)


class D20Rules(RuleSet[Runner]):
    name = "d20"

    def enter(self, sheet: Sheet, mode: str, team: int, band: int) -> Runner:
        return Runner(sheet, mode, team, band, crew_harm=((0, False, False),) * len(sheet.crew))

    def start(self, chase: Chase, table: Table) -> None:
        for who in checks.outclassed(chase):
            chase.runners[who].status, chase.runners[who].due = WAITING, 0
        checks.compare_speeds(chase)
        ranks = []
        for who, runner in enumerate(chase.runners):
            bonus = runner.sheet.initiative
            ranks.append((-table.roll(who, dice.initiative(bonus)), -bonus, who))
        chase.line_up([who for _, _, who in sorted(ranks)])

    def come_in(self, chase: Chase, table: Table, who: int) -> None:
        runner = chase.runners[who]
        runner.status = OUT
        runner.joins += 1

    def play_round(self, chase: Chase, table: Table) -> None:
        runners, lead, queue = chase.runners, chase.lead, chase.queue
        queue += ((follower_turns, NOBODY, None), (lead_turn, lead, None), (roll_for_obstacle, NOBODY, None))
        # The queue runs from its end, so the lowest initiative declares first.
        for who in chase.order:
            runner = runners[who]
            if runner.status != GONE and runner.status != WAITING:
                queue.append((declare, who, None))
                if who != lead and _at_point_blank(runner):
                    runner.holding = chase.scene.catch != "board" and chase.pursues(who)

    def autopilot(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Move:
        return next(move for move in moves if move.verb in _AUTOPILOT)

    def shortlist(self, chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        if chase.scene.is_duel:
            return moves
        if ask == "attitude":
            # Leaving Balanced out more than halves the work, and it is seldom better than both the others.
            return moves[::2] if chase.runners[1].status == IN else moves[:1]
        if chase.obstacle:
            return [max(moves, key=lambda move: _ease(chase, who, move))]
        attacks = [move for move in moves if move.verb == "attack"]
        if ask == "crew":
            return attacks[:1]
        return [move for move in moves if move not in attacks[1:]]

    def horizon(self, ask: str) -> Rule | None:
        return follower_turns if ask == "attitude" else None


RULES = D20Rules()

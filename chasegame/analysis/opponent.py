"""Turns the judge's chances into a move, coloured by level, temper and teamwork."""

from typing import NamedTuple

from chasegame.analysis.judge import FAR, GLANCE, SHARP, Judge
from chasegame.engine.seeds import pick, pick_weighted
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.levels import Policy
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import IN, OUT, SHORT
from chasegame.wording import wording


class Style(NamedTuple):
    sight: int
    temper: float  # the winning chance that it will give up to play in character
    teamwork: float  # and to take its part in the pack
    sloppiness: float  # how much worse a move can look and still be picked now and then


STYLES = {
    "rookie": Style(GLANCE, 0.08, 0.0, 0.16),
    "seasoned": Style(FAR, 0.015, 0.015, 0.0),
    "ace": Style(SHARP, 0.0, 0.0, 0.0),
}


class Opponents:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.judge = Judge(scenario, rules)
        self.maneuvers = wording(rules).moves

    def choose(self, policy: Policy, chase: Chase, choice: Choice, luck: float, hasty: bool = False) -> Move:
        """`luck`, from 0 to 1, is all the randomness that a policy gets. `hasty` skips any preparation."""
        moves = choice.moves
        if policy == "random":
            return pick(moves, luck)
        habit = chase.rules.autopilot(chase, choice)
        if policy == "autopilot":
            return habit
        style = STYLES[policy]
        moves = look_ahead(chase.rules.name).sensible(chase, choice)
        if len(moves) == 1:
            return moves[0]
        choice = choice._replace(moves=moves)
        chances = self.judge.chances(chase, choice, GLANCE if hasty else style.sight)
        if chase.pursues(choice.who):
            scores = [1 - chance for chance in chances]
        else:
            # The product shrinks with every pursuer, so a leaning is weighed against the best move.
            scale = max(*chances, 0.05) / 0.6 if max(chances) < 0.6 else 1.0
            scores = [chance / scale for chance in chances]
        scores = [
            score + self._leaning(style, chase, choice.who, move) + 1e-7 * (move == habit)
            for move, score in zip(moves, scores, strict=True)
        ]
        if style.sloppiness:
            return pick_weighted(
                moves, [max(0.0, 1 - (max(scores) - score) / style.sloppiness) for score in scores], luck
            )
        return moves[scores.index(max(scores))]

    def _leaning(self, style: Style, chase: Chase, who: int, move: Move) -> float:
        maneuver = self.maneuvers[move.verb]
        leaning = style.temper * (chase.scenario.cast[who].temper in maneuver.tempers)
        if maneuver.flanks:
            leaning += style.teamwork * _turn_to_flank(chase, who)
        if move.target != NOBODY and who != chase.lead and not chase.pursues(who):
            leaning += (
                1e-6  # an escort is in no pair, so an attack that ties with doing nothing is the better
            )
        return leaning


def _turn_to_flank(chase: Chase, who: int) -> int:
    """1 if a packmate is pressing and none has cut ahead; far less if this is the only one left pressing."""
    runners, me = chase.runners, chase.runners[who]
    mates = [runners[other] for other in chase.followers if other != who and runners[other].team == me.team]
    if any(mate.status == OUT for mate in mates):
        return 0 if any(mate.in_chase for mate in mates) else -4
    return int(any(mate.status == IN and mate.band <= max(SHORT, me.band) for mate in mates))

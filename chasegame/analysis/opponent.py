"""Turns the judge's figures into a move, coloured by level, temper and teamwork."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from chasegame.analysis import marshal
from chasegame.analysis.judge import Judge, Sight
from chasegame.analysis.rote import Rote
from chasegame.engine.seeds import pick, pick_weighted
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.levels import DEFAULT_LEVEL, Policy
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import IN, OUT, SHORT
from chasegame.rules.turn import usual
from chasegame.wording import wording

_MOST_TARGETS, _MOST_ALIKE = 3, 12  # that one decision weighs; and moves with one verb
_MOST_STUNTS = 24
_STEADINESS = 0.02  # in log odds: what a change of orders must gain
_MOST_WEIGHED_SEATS = 3  # any more of a crew go by rule of thumb


class Style(NamedTuple):
    """Its figures are in log odds, so that nobody gambles away a small chance as if it were nothing."""

    sight: Sight
    temper: float  # what it will give up to play in character
    teamwork: float  # and to take its part in the pack
    sloppiness: float  # how much worse a move can look and still be picked now and then


STYLES = {
    "rookie": Style(Sight.GLANCE, 0.35, 0.0, 0.7),
    "seasoned": Style(Sight.FAR, 0.06, 0.06, 0.0),
    "ace": Style(Sight.SHARP, 0.0, 0.0, 0.0),
}


def candidates(chase: Chase, choice: Choice) -> Sequence[Move]:
    """The moves that are worth weighing, and never very many."""
    if chase.party and choice.who == chase.lead:
        choice = choice._replace(moves=marshal.narrowed(chase, choice))
    moves = look_ahead(chase.rules.name).sensible(chase, choice)
    if len(moves) <= _MOST_TARGETS + 1:
        return moves
    targets = sorted(
        {move.target for move in moves} - {NOBODY}, key=lambda who: (chase.distance(chase.lead, who), who)
    )
    by_verb: dict[str, list[Move]] = {}
    for move in moves:
        if move.target == NOBODY or move.target in targets[:_MOST_TARGETS]:
            by_verb.setdefault(move.verb, []).append(move)
    return [
        move
        for verb, alike in by_verb.items()
        for move in alike[: _MOST_STUNTS if verb == "stunt" else _MOST_ALIKE]
    ]


class Opponents:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.judge = Judge(scenario, rules)
        self.maneuvers = wording(rules).moves

    def choose(self, policy: Policy, chase: Chase, choice: Choice, luck: float, hasty: bool = False) -> Move:
        """`luck`, from 0 to 1, is all the randomness that a policy gets. `hasty` skips any preparation."""
        if policy == "random":
            return pick(choice.moves, luck)
        if policy == "rote":
            return self._rote.choose(chase, choice)
        if policy == "autopilot":
            return chase.rules.autopilot(chase, choice)
        style = STYLES[policy]
        return self._weigh(style._replace(sight=Sight.GLANCE) if hasty else style, chase, choice, luck)

    def detail(self, chase: Chase, choice: Choice) -> Move:
        """Of a listed plan that need not be the best."""
        return self._weigh(STYLES[DEFAULT_LEVEL]._replace(sight=Sight.HUNCH), chase, choice, 0.0)

    def _weigh(self, style: Style, chase: Chase, choice: Choice, luck: float) -> Move:
        moves = candidates(chase, choice)
        if len(moves) == 1:
            return moves[0]
        habit, choice = usual(chase, choice), choice._replace(moves=moves)
        crewed = choice.seat > _MOST_WEIGHED_SEATS and not chase.runners[choice.who].sheet.in_party
        if crewed or _in_the_crowd(chase, choice.who, self.judge.scope.weighed):
            return habit
        if style.sight is Sight.FAR:
            choice = self.judge.contenders(chase, choice)

        def score(move: Move, worth: float) -> float:
            return log_odds(worth) + self._leaning(style, chase, choice.who, move) + 1e-6 * (move == habit)

        moves, scores = choice.moves, self.judge.ranked(chase, choice, style.sight, score)
        if choice.menu.standing:
            scores[0] += _STEADINESS
        elif style.sloppiness:
            return pick_weighted(
                moves, [max(0.0, 1 - (max(scores) - score) / style.sloppiness) for score in scores], luck
            )
        return moves[scores.index(max(scores))]

    @cached_property
    def _rote(self) -> Rote:
        return Rote(
            self.judge.outlook.start, lambda chase, choice: self.choose(DEFAULT_LEVEL, chase, choice, 0.0)
        )

    def _leaning(self, style: Style, chase: Chase, who: int, move: Move) -> float:
        maneuver = self.maneuvers[move.verb]
        leaning = style.temper * (chase.scenario.cast[chase.roles[who]].temper in maneuver.tempers)
        if maneuver.flanks:
            leaning += style.teamwork * _turn_to_flank(chase, who)
        if move.target != NOBODY and who != chase.lead and not chase.pursues(who):
            leaning += (
                1e-5  # an escort is in no pair, so an attack that ties with doing nothing is the better
            )
        return leaning


def log_odds(worth: float) -> float:
    return log((max(worth, 0) + 0.01) / (1.01 - min(worth, 1)))


def _in_the_crowd(chase: Chase, who: int, most: int) -> bool:
    """Whether so many followers are nearer that this one goes by rule of thumb."""
    if len(chase.followers) <= most or who == chase.lead:
        return False
    runners = chase.runners
    nearest = sorted(chase.followers, key=lambda each: (not runners[each].in_chase, runners[each].band))
    return who not in nearest[:most]


def _turn_to_flank(chase: Chase, who: int) -> int:
    """1 if a packmate is pressing and none has cut ahead; far less if this is the only one left pressing."""
    runners, me = chase.runners, chase.runners[who]
    mates = [runners[other] for other in chase.followers if other != who and runners[other].team == me.team]
    if any(mate.status == OUT for mate in mates):
        return 0 if any(mate.in_chase for mate in mates) else -4
    return int(any(mate.status == IN and mate.band <= max(SHORT, me.band) for mate in mates))

"""Weighs real positions and moves, by putting together what look-ahead makes of each pair."""

from collections.abc import Callable, Sequence
from enum import Enum
from math import log, prod

from chasegame.analysis.foresight.graph import Sharp
from chasegame.analysis.foresight.outlook import Glance, Hunch, Outlook, View, refined
from chasegame.analysis.foresight.situation import situation_of
from chasegame.engine.branching import Branching, Fork
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import Choice, Move
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect, perform
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.parties.state import AWAY
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.runner import UNCALLED
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import GONE, LEADS, WAITING

_MOST_WEIGHT, _MOST_SHARP_NODES = 1_800_000, 50_000  # of what is kept; past these it is dropped
_CLOSE = 0.03  # in self-play, a compromise between moves farther apart was best in 1 choice of 10,000
_WEIGH_EVERY = 1000  # decisions


class Sight(Enum):
    GLANCE, HUNCH, FAR, SHARP = range(4)


_SHARP_STEPS = {Sight.GLANCE: 0, Sight.HUNCH: 1, Sight.FAR: 1, Sight.SHARP: 4}


def _mean(fork: Fork, values: list[float]) -> float:
    weights = [weight for _, weight in fork.outcomes]
    return sum([weight * value for weight, value in zip(weights, values, strict=True)]) / float(sum(weights))


def expected(asking: Chase, move: Move, value: Callable[[Chase], float]) -> float:
    """The mean over all that can come of a move's own step."""
    table: Branching[Chase] = Branching(move, rough=True)
    # Rounded, because the last digits of a sum differ between versions of Python.
    return round(table.unfold(asking, lambda after, _: value(_paid(after)), _mean), 9)


def _paid(chase: Chase) -> Chase:
    while (step := chase.next_step)[0] is perform and isinstance(step[2], Effect) and step[2].worldly:
        chase.step(SILENT)
    return chase


class Judge:
    """A worth is a team's share of the three stars, from 0 to 1. It ranks moves, but is no chance to show."""

    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.outlook = Outlook(scenario, rules)
        self.scope, self.sharp = self.outlook.scope, Sharp(self.outlook.near)
        self.rivalry = self.scope.race or any(each.side == "rival" for each in scenario.pursuers)
        self.look_ahead, self.decisions = look_ahead(rules), 0
        self.off_course = False  # a game master has changed the route, the lead or the scenario's things

    def worths(self, chase: Chase, choice: Choice, sight: Sight, pack: bool = False) -> list[float]:
        """To the chooser's team, after each move. A pursuer counts just itself if it can, unless `pack`."""
        who, start = choice.who, chase.rewound()
        team = chase.runners[who].team
        pack = pack or self.rivalry or self.look_ahead.concerns_pack(chase, choice)
        alone = [who] if chase.pursues(who) and not pack else None
        if sight is Sight.HUNCH and not self._has_hunches(chase, choice):
            sight = Sight.FAR
        self._tidy()
        return [
            expected(start, move, lambda after: self._worth(after, team, sight, alone))
            for move in choice.moves
        ]

    def ranked(
        self,
        chase: Chase,
        choice: Choice,
        sight: Sight,
        score: Callable[[Move, float], float] = lambda move, worth: worth,
        pack: bool = False,
    ) -> list[float]:
        """The score of each move's worth. That of any but the best may be too high."""

        def scores(sight: Sight, *moves: Move) -> list[float]:
            return [*map(score, moves, self.worths(chase, choice._replace(moves=moves), sight, pack))]

        if sight is Sight.FAR and self._has_hunches(chase, choice):
            return refined(scores(Sight.HUNCH, *choice.moves), lambda at: scores(sight, choice.moves[at])[0])
        return scores(sight, *choice.moves)

    def contenders(self, chase: Chase, choice: Choice, pack: bool = False) -> Choice:
        """Without a compromise that has no hope. It would take as long to weigh as either of the others."""
        if middle := self.look_ahead.compromise(choice):
            extremes = choice._replace(moves=[move for move in choice.moves if move != middle])
            one, other = self.worths(chase, extremes, Sight.FAR, pack)
            if not 0 < abs(one - other) < _CLOSE:
                return extremes
        return choice

    def _has_hunches(self, chase: Chase, choice: Choice) -> bool:
        return choice.who == chase.lead and bool(self.look_ahead.replying) and not choice.menu.standing

    def worth(self, chase: Chase, team: int) -> float:
        """As things stand, at any point but among a round's opening events."""
        return self._worth(chase, team, Sight.FAR, None)

    def prepare(self, chase: Chase) -> None:
        """Works out what later decisions will need, for every pursuer that it has room for."""
        for who in sorted(self.scope.studied.intersection(self.scope.twins)):
            if chase.pursues(who):
                self._worth(chase, LEADS, Sight.FAR, [who])
        self.worth(chase, LEADS)

    def best(self, chase: Chase) -> float:
        """The most that the side that began in the lead can now hope for."""
        return self.outlook.view(View, self.outlook.near, situation_of(chase, self.scope, 1)).best

    def knows(self, chase: Chase) -> bool:
        """Whether this is the scenario that it has studied, and not one that a game master has changed."""
        return chase.scenario is self.scope.scenario and not (
            self.off_course or chase.lead_replaced or _has_split(chase)
        )

    def _as_studied(self, chase: Chase, who: int) -> bool:
        """Otherwise it would have to study the rest of the chase again, and keep the table waiting."""
        scenario, studied = chase.scenario, self.scope.scenario
        near_the_finish = scenario.rounds != studied.rounds and chase.round >= min(
            scenario.rounds, studied.rounds
        )
        astray = self.off_course or scenario.lead is not studied.lead or _has_split(chase)
        return not (chase.lead_replaced or near_the_finish or astray or self.scope.unstudied(chase, who))

    def _tidy(self) -> None:
        self.decisions += 1
        if self.decisions % _WEIGH_EVERY == 0 and (
            self.outlook.tidy(_MOST_WEIGHT) or len(self.sharp.nodes) > _MOST_SHARP_NODES
        ):
            self.sharp.nodes.clear()

    def _worth(self, chase: Chase, team: int, sight: Sight, alone: Sequence[int] | None) -> float:
        if chase.ending:
            return chase.ending.stars_for(team) / MOST_STARS
        runners, scope, outlook = chase.runners, self.scope, self.outlook
        pack = _pursuers(chase, scope.weighed)
        pursuers, situation = alone or pack, situation_of(chase, scope, len(pack) or 1)
        steps, values = _SHARP_STEPS[sight], []
        written = self.knows(chase)
        for who in pursuers:
            roles = chase.roles[chase.lead], chase.roles[who]  # the odds ask about parts of a chase too
            studied = steps and scope.studied.issuperset(roles)
            studied = studied and (written or self._as_studied(chase, who))
            view = outlook.present(
                Glance if not studied else Hunch if sight is Sight.HUNCH else View, situation, roles
            )
            values.append(view.recall(self.sharp.cut(chase, who, steps)))
        if scope.race:  # each runner's strength is its odds of beating the lead
            weights = [1 / max(value, 1e-4) - 1 for value in values]
            leads = 1 / (1 + sum(weights))
        else:
            leads = prod(values)
            if len(values) < scope.hunters and not alone:
                leads *= outlook.view(View, outlook.near, situation).ceiling ** (scope.hunters - len(values))
            if (leading := team == runners[chase.lead].team) or not self.rivalry:
                return leads if leading else 1 - leads
            weights = [-log(min(1, max(value, 1e-4))) for value in values]
        ours = sum(weight for who, weight in zip(pursuers, weights, strict=True) if runners[who].team == team)
        return (1 - leads) * ours / (sum(weights) or 1) + (leads if runners[chase.lead].team == team else 0)


def _has_split(chase: Chase) -> bool:
    return bool(chase.party and any(part.fate == AWAY for part in chase.party.parts))


def _pursuers(chase: Chase, most: int) -> list[int]:
    runners, left = chase.runners, []
    team = runners[chase.lead].team
    for who in chase.followers:
        if (runner := runners[who]).team != team and (runner.status != GONE or runner.due == UNCALLED):
            left.append(who)
    if len(left) > most:
        left.sort(key=lambda who: (runners[who].status in (WAITING, GONE), runners[who].band))
    return left[:most]

"""Plays a batch of chases in this process."""

from collections.abc import Sequence
from typing import Any

from chasegame.ai.opponent import Opponents
from chasegame.engine.game import Choice
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.chase import Chase
from chasegame.rules.endings import winner
from chasegame.rules.runner import LEADS
from chasegame.rules.scene import Scene
from chasegame.rules.sets import rule_set
from chasegame.simulation.tally import Tally
from chasegame.wording import wording


class Bench:
    """Keeps what the opponents have worked out, from one batch to the next."""

    def __init__(self, scene: Scene, rules: str) -> None:
        self.start = Chase(scene, rule_set(rules))
        self.opponents = Opponents(scene, rules)

    def play(self, lead: str, pursuers: str, seeds: range) -> Tally:
        tally = Tally()
        for seed in seeds:
            chase = self.start.copy()
            table = _Counting(chase, self.opponents, {"lead": lead, "pursuers": pursuers}, seed, tally)
            chase.run(table)
            tally.actions.update(table.turns.values())
            tally.runs += 1
            tally.wins += winner(chase) == "lead"
            tally.lengths[chase.round] += 1
            tally.endings[chase.ending] += 1
            tally.seeds.setdefault(chase.ending, seed)
        return tally


class _Counting(Sampling):
    def __init__(
        self, chase: Chase[Any], opponents: Opponents, policies: dict[str, str], seed: int, tally: Tally
    ) -> None:
        dice, self.luck = streams(seed)
        super().__init__(dice, self._decide)
        self.chase, self.opponents, self.policies, self.tally = chase, opponents, policies, tally
        self.actions = wording(chase.rules.name).actions
        self.turns: dict[tuple[int, int], tuple[str, str]] = {}  # by round and runner: its side and action

    def _decide(self, who: int, ask: str, moves: Sequence[Move]) -> Move:
        side = "lead" if self.chase.runners[who].team == LEADS else "pursuers"
        move = self.opponents.choose(self.policies[side], self.chase, Choice(who, ask, moves), self.luck())
        self.tally.moves[side, ask, move.verb] += 1
        if ask in self.actions:
            # Of a turn's several answers, the last that is not a matter of course names it.
            turn = self.chase.round, who
            if turn not in self.turns or move != self.chase.rules.autopilot(self.chase, who, ask, moves):
                self.turns[turn] = side, move.verb
        return move

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        if kind == "arrives":
            self.tally.places.add(self.chase.place.id)
        elif kind == "obstacle" and self.chase.obstacle:
            self.tally.cards.add(self.chase.obstacle.id)

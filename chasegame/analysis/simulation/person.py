"""Plays one runner as a person would be asked to, picking the best of the plans that are listed."""

from chasegame.analysis import plans
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.simulation.tally import Tally
from chasegame.analysis.standing import Standing
from chasegame.engine.table import Choice, Move
from chasegame.rules.chase import Chase

_FLAT = 0.02  # options that all lie within so much make no real choice


class Person:
    def __init__(self, opponents: Opponents, tally: Tally) -> None:
        self.opponents, self.tally, self.standing, self.round = opponents, tally, Standing(), 0
        self.asked = False  # the first prompt of a game does not wait for any judgement

    def choose(self, chase: Chase, choice: Choice) -> Move:
        chase = chase.rewound()
        if chase.round != self.round:
            self.round, self.standing = chase.round, self.standing.next_round()
        move, self.standing = self.standing.answer(self.opponents, chase, choice)
        if not move:
            listed = plans.options(plans.parts_from(chase, choice), self.opponents if self.asked else None)
            self.asked = True
            worths = plans.worths(self.opponents.judge, listed)
            self.tally.prompts += 1
            self.tally.flat += max(worths) - min(worths) <= _FLAT
            self.standing = self.standing.decided(chase, choice, listed[worths.index(max(worths))].plan)
            move, self.standing = self.standing.planned(choice)
        assert move
        return move

"""Plays one runner as a person would be asked to, picking the best of the plans that are listed."""

from collections.abc import Sequence

from chasegame.analysis import plans
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.simulation.tally import Decide, Piece, Tally, piece_of
from chasegame.analysis.standing import Standing
from chasegame.engine.table import Choice, Move
from chasegame.rules.chase import Chase
from chasegame.rules.turn import turn_for

FLAT = 0.02  # options that all lie within so much make no real choice
_TIE = 0.001


class Person:
    def __init__(self, opponents: Opponents, seat: int, others: Decide, tally: Tally) -> None:
        self.seat, self.others = seat, others
        self.opponents, self.tally, self.standing, self.round = opponents, tally, Standing(), 0
        self.asked = False  # the first prompt of a game does not wait for any judgement

    def choose(self, chase: Chase, choice: Choice, luck: float) -> Move:
        if choice.who != self.seat:
            return self.others(chase, choice, luck)
        chase = chase.rewound()
        if chase.round != self.round:
            self.round, self.standing = chase.round, self.standing.next_round()
        move, self.standing = self.standing.answer(self.opponents, chase, choice)
        if not move:
            hasty = chase.round == 1 and not self.asked
            listed = plans.to_ask(plans.parts_from(chase, choice), None if hasty else self.opponents)
            self.asked = True
            worths = plans.worths(self.opponents.judge, listed)
            self._note(listed, worths)
            self.standing = self.standing.decided(chase, choice, listed[worths.index(max(worths))].plan)
            move, self.standing = self.standing.planned(choice)
        assert move
        return move

    def _note(self, listed: Sequence[plans.Option], worths: Sequence[float]) -> None:
        tally, most = self.tally, max(worths)
        tally.prompts += 1
        tally.flat += most - min(worths) <= FLAT
        if most - min(worths) > _TIE:  # where nothing matters, nothing is the best
            names = [_name(option) for option in listed]
            tally.listed.update(set(names))
            tally.best.update(
                {name for name, worth in zip(names, worths, strict=True) if most - worth <= _TIE}
            )


def _name(option: plans.Option) -> Piece:
    at, _ = turn_for(option.parts[0].chase.rules.name).gist(option.parts, option.plan)
    chase, choice = option.parts[at]
    return piece_of(chase, choice.who, option.plan[at])

"""The table that asks. The caller owns the loop: it reads `question` and gives an `answer`.

A person, an opponent, seeded dice, a lesson and a saved game are all just sources of answers.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple

from chasegame.engine.dice import Faces, Roll, T
from chasegame.engine.table import NOBODY, Choice, Menu, Move, S
from chasegame.errors import Refused


class Throw(NamedTuple):
    who: int
    roll: Roll[Any]


class Event(NamedTuple):
    kind: str
    who: int
    other: int
    facts: Mapping[str, object]


class Rolled(NamedTuple):
    who: int
    roll: Roll[Any]
    faces: Faces


class Chose(NamedTuple):
    choice: Choice
    move: Move


class Played(NamedTuple, Generic[S]):
    """One finished step, with the state on either side of it."""

    before: S
    entries: list[Event | Rolled | Chose]
    after: S


class Intervention:
    """A third kind of answer, which changes the game from outside its rules whatever is being asked."""

    def apply(self, game: "Game[Any]") -> None:
        """Raises Refused, before it changes anything, if it does not fit."""
        raise NotImplementedError


class _Unanswered(Exception):
    def __init__(self, question: Choice | Throw) -> None:
        self.question = question


class _Scripted:
    def __init__(self, answers: Sequence[Move | Faces]) -> None:
        self.answers = iter(answers)
        self.entries: list[Event | Rolled | Chose] = []

    def _next(self, question: Choice | Throw) -> Any:
        for answer in self.answers:
            return answer
        raise _Unanswered(question)

    def roll(self, who: int, roll: Roll[T]) -> T:
        faces = self._next(Throw(who, roll)) if roll.dice else ()
        self.entries.append(Rolled(who, roll, faces))
        return roll.read(faces)

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        choice = Choice(who, menu, moves, seat)
        move: Move = self._next(choice) if len(moves) > 1 else moves[0]
        self.entries.append(Chose(choice, move))
        return move

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        self.entries.append(Event(kind, who, other, facts))


class Game(Generic[S]):
    """Plays one round at a time. `question` is None between rounds and once the chase is over."""

    def __init__(self, state: S) -> None:
        self.state = state  # as it was before the step that is asking; never changed in place
        self.question: Choice | Throw | None = None
        self.played: list[Played[S]] = []
        self.begun: list[Event | Rolled | Chose] = []  # by the step that is asking
        self._answers: list[Move | Faces] = []

    def proceed(self) -> None:
        """Start the next round, or go on with this one, as far as the next question."""
        while not self.state.ending:
            after, table = self.state.copy(), _Scripted(self._answers)
            try:
                after.step(table)
            except _Unanswered as stop:
                self.question, self.begun = stop.question, table.entries
                return
            self.played.append(Played(self.state, table.entries, after))
            self.state, self._answers = after, []
            if after.resting:
                break
        self.question, self.begun = None, []

    def amend(self, state: S) -> None:
        """Go on from a changed state. The step that was asking keeps those of its answers that still fit."""
        if not state.resting or self.question:
            self.go_back(len(self.played), state, self.begun)
        else:
            self.state = state

    def go_back(self, step: int, state: S, entries: Sequence[Event | Rolled | Chose]) -> None:
        """Play on from `state` in place of this step, answering from `entries` for as long as one fits."""
        self.state, self._answers, self.played = state, [], self.played[:step]
        self.proceed()
        left = [entry for entry in entries if not isinstance(entry, Event)]
        while entry := next(filter(self._asked_again, left), None):
            left.remove(entry)
            self.answer(entry.move if isinstance(entry, Chose) else entry.faces)

    def _asked_again(self, entry: Rolled | Chose) -> bool:
        question = self.question
        if isinstance(entry, Chose):
            chosen = len(entry.choice.moves) > 1 and self.accepts(entry.move)
            return (
                chosen
                and isinstance(question, Choice)
                and (question.who, question.ask) == (entry.choice.who, entry.choice.ask)
            )
        alike = isinstance(question, Throw) and question.roll.label == entry.roll.label
        return alike and question is not None and question.who == entry.who and self.accepts(entry.faces)

    def trial(self) -> "Game[S]":
        """A copy to try things on."""
        twin = copy(self)
        twin.played, twin._answers = self.played[:], self._answers[:]
        return twin

    def accepts(self, answer: Move | Faces | Intervention) -> bool:
        if isinstance(answer, Intervention):
            try:
                answer.apply(self.trial())
            except Refused:
                return False
            return True
        if isinstance(answer, Move):
            return isinstance(self.question, Choice) and answer in self.question.moves
        return isinstance(self.question, Throw) and self.question.roll.fits(answer)

    def answer(self, answer: Move | Faces | Intervention) -> None:
        if isinstance(answer, Intervention):
            answer.apply(self)
            return
        if not self.accepts(answer):
            raise ValueError(f"{answer} does not answer {self.question}")
        self._answers.append(answer)
        self.proceed()

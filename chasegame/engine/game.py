"""The table that asks. The caller owns the loop: it reads `question` and gives an `answer`.

A person, an opponent, seeded dice, a lesson and a saved game are all just sources of answers.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from chasegame.engine.dice import Faces, Roll, T
from chasegame.engine.table import NOBODY, Move, State

S = TypeVar("S", bound=State)


class Choice(NamedTuple):
    who: int
    ask: str
    moves: Sequence[Move]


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

    def choose(self, who: int, ask: str, moves: Sequence[Move]) -> Move:
        choice = Choice(who, ask, moves)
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
        self._answers: list[Move | Faces] = []

    def proceed(self) -> None:
        """Start the next round, or go on with this one, as far as the next question."""
        while not self.state.ending:
            after, table = self.state.copy(), _Scripted(self._answers)
            try:
                after.step(table)
            except _Unanswered as stop:
                self.question = stop.question
                return
            self.played.append(Played(self.state, table.entries, after))
            self.state, self._answers = after, []
            if not after.queue:
                break
        self.question = None

    def accepts(self, answer: Move | Faces) -> bool:
        if isinstance(answer, Move):
            return isinstance(self.question, Choice) and answer in self.question.moves
        return isinstance(self.question, Throw) and self.question.roll.fits(answer)

    def answer(self, answer: Move | Faces) -> None:
        if not self.accepts(answer):
            raise ValueError(f"{answer} does not answer {self.question}")
        self._answers.append(answer)
        self.proceed()

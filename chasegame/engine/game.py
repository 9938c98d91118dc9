"""The table that asks. The caller owns the loop: it reads `question` and gives an `answer`.

A person, an opponent, seeded dice, a lesson and a saved game are all just sources of answers.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple

from chasegame.engine.dice import Faces, Roll, T
from chasegame.engine.table import NOBODY, PILOT, Choice, Menu, Move, S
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


class Topic(NamedTuple):
    """What a question is about. It stays the same when the question's numbers or options change."""

    who: int
    about: str
    seat: int = PILOT
    member: str = ""


def topic(question: Choice | Throw | Rolled) -> Topic:
    if isinstance(question, Choice):
        return Topic(question.who, question.ask, question.seat)
    return Topic(question.who, question.roll.name, member=question.roll.member)


class Early(NamedTuple):
    """An answer that waits for its question. With no faces, the dice are to be rolled then."""

    topic: Topic
    answer: Move | tuple[int, ...]
    among: int = 0  # for a move that was only the usual one: with more options than this, ask after all
    kept: bool = False  # from before the round was played again


class Amendment(NamedTuple):
    """A change from outside the rules, and when it was made."""

    change: Callable[[Any], Any]  # gives the changed state, or raises Refused
    step: int
    asked: Topic | None


class Intervention:
    """A third kind of answer, which changes the game from outside its rules whatever is being asked."""

    def apply(self, game: "Game[Any]") -> None:
        """Raises Refused, before it changes anything, if it does not fit."""
        raise NotImplementedError


class _Unanswered(Exception):
    def __init__(self, question: Choice | Throw) -> None:
        self.question = question


class _Scripted:
    decided: Move | None = None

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
        self.amended: list[Amendment] = []  # this round
        self.waiting: list[Early | Amendment] = []  # in the order in which they are expected
        self.lapsed: list[str] = []  # why amendments could not be made again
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

    def next_round(self) -> None:
        self.played, self.amended, self.waiting = [], [], []
        self.proceed()

    def amend(self, change: Callable[[S], S]) -> None:
        """Go on from a changed state. The step that was asking keeps those of its answers that still fit."""
        state = change(self.state)
        self.amended.append(Amendment(change, len(self.played), self.question and topic(self.question)))
        if not state.resting or self.question:
            self._play_on(state, self.begun)
        else:
            self.state = state

    def since(self, step: int) -> list[Event | Rolled | Chose | Amendment]:
        """All that has happened from the start of this step on."""
        found: list[Event | Rolled | Chose | Amendment] = []
        for at, entries in enumerate([*(each.entries for each in self.played[step:]), self.begun], step):
            found += [each for each in self.amended if step < each.step == at]
            found += entries
        return found

    def go_back(self, step: int, state: S, entries: Sequence[Event | Rolled | Chose | Amendment]) -> None:
        """Play on from `state` in place of this step, with each of `entries` again when its time comes."""
        self.played = self.played[:step]
        self.amended = [each for each in self.amended if each.step <= step]
        first = next((at for at, each in enumerate(entries) if isinstance(each, Amendment)), len(entries))
        self.waiting[:0] = _kept(entries[first:])
        self._play_on(state, entries[:first])
        self._catch_up()

    def _play_on(self, state: S, entries: Sequence[Event | Rolled | Chose | Amendment]) -> None:
        self.state, self._answers = state, []
        self.proceed()
        left = [entry for entry in entries if isinstance(entry, Rolled | Chose)]
        while entry := next(filter(self._asked_again, left), None):
            left.remove(entry)
            self._answers.append(entry.move if isinstance(entry, Chose) else entry.faces)
            self.proceed()
        self.waiting[:0] = _kept(left)

    @property
    def early(self) -> Early | None:
        """The answer that has been waiting for this question, whether or not it still fits."""
        asked = self.question and self.waiting and topic(self.question)
        return next((each for each in self.waiting if isinstance(each, Early) and each.topic == asked), None)

    @property
    def unamended(self) -> Amendment | None:
        """The next that is to be made again."""
        return next((each for each in self.waiting if isinstance(each, Amendment)), None)

    def _catch_up(self) -> None:
        while (amendment := self.unamended) and self._is_due(amendment):
            self.waiting.remove(amendment)
            try:
                self.amend(amendment.change)
            except Refused as problem:
                self.lapsed.append(str(problem))

    def _is_due(self, amendment: Amendment) -> bool:
        """It waits for the answers that came before it, and for any new rolls that they lead to."""
        if self.question is None or amendment.asked is None:
            return self.question is None
        if early := self.early:
            return self.waiting.index(early) > self.waiting.index(amendment)
        return isinstance(self.question, Choice) or topic(self.question) == amendment.asked

    def _strike_out(self, early: Early, answer: Move | Faces) -> None:
        """With it go any kept answers that it has overtaken, or else the rest of a plan that has failed."""
        at, failed = self.waiting.index(early), isinstance(answer, Move) and answer != early.answer

        def lapses(other: int, each: Early) -> bool:
            if early.kept:
                return each.kept and other < at
            return failed and not early.among and each.topic.who == early.topic.who

        self.waiting = [
            each
            for other, each in enumerate(self.waiting)
            if other != at and not (isinstance(each, Early) and lapses(other, each))
        ]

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
        twin.amended, twin.waiting, twin.lapsed = self.amended[:], self.waiting[:], []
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
        if early := self.early:
            self._strike_out(early, answer)
        self._answers.append(answer)
        self.proceed()
        self._catch_up()


def _kept(entries: Sequence[Event | Rolled | Chose | Amendment]) -> list[Early | Amendment]:
    found: list[Early | Amendment] = []
    for entry in entries:
        if isinstance(entry, Amendment):
            found.append(entry)
        elif isinstance(entry, Rolled) and entry.faces:
            found.append(Early(topic(entry), tuple(entry.faces), kept=True))
        elif isinstance(entry, Chose) and entry.choice.moves[1:]:
            found.append(Early(topic(entry.choice), entry.move, kept=True))
    return found

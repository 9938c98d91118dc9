"""Plays ahead on a copy, to find the questions that a table can answer together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from chasegame.analysis import plans
from chasegame.analysis.walk import follow, plan_of
from chasegame.engine.dice import Faces
from chasegame.engine.game import Chose, Game, Throw, Topic, topic
from chasegame.engine.table import NOBODY, Choice, Move, Plan, seated
from chasegame.modes.chase.habits import habit
from chasegame.modes.chase.record import Page, Record
from chasegame.modes.gm.session import GmSession
from chasegame.rules.chase import Chase
from chasegame.rules.referee import Person


class Asked(NamedTuple):
    person: Person
    question: Choice | Throw
    session: GmSession  # a copy, at that question
    usual: Sequence[Move] = ()  # what Enter would do
    otherwise: Throw | None = None  # the same roll, if the dice before it fall high and not low

    @property
    def topic(self) -> Topic:
        return topic(self.question)


@dataclass
class _Past(Record):
    """Each person's habits are read from the same few rounds."""

    played: dict[int, tuple[Game[Chase], int]] = field(default_factory=dict)

    def replay(self, page: Page) -> tuple[Game[Chase], int]:
        if id(page) not in self.played:
            self.played[id(page)] = super().replay(page)
        return self.played[id(page)]


class Rehearsal:
    """It never looks at the real dice. Whatever it is not told falls low, or goes as the autopilot would."""

    def __init__(self, session: GmSession, high: bool = False) -> None:
        self.session, self.high = copy(session), high
        self.game = self.session.game = session.game.trial()
        record = session.record
        if not isinstance(record, _Past):
            self.session.record = _Past(record.scenario, record.settings, record.pages[:])
        if self.game.question is None and not self.game.state.ending:
            self.session.record.pages.append(Page({}))
            self.game.next_round()
        self._begun: int | None = None  # the step of the first question

    def questions(self) -> Iterator[Choice | Throw]:
        """Each that a person would be asked, to the end of the round. The caller may answer it."""
        game, session = self.game, self.session
        while question := game.question:
            if early := session.early:
                game.answer(early.answer or self._stand_in(question))
                continue
            if session.question:
                self._begun = len(game.played) if self._begun is None else self._begun
                yield question
            if game.question is question:
                game.answer(self._stand_in(question))

    def _stand_in(self, question: Choice | Throw) -> Move | Faces:
        if isinstance(question, Choice):
            return self.game.state.rules.autopilot(self.game.state, question)
        high = self.high and (question.who != NOBODY or not question.roll.quiet)  # never an obstacle
        return [die.sides if high else 1 for die in question.roll.dice]

    def forced(self, who: int, since: int) -> list[Move]:
        """The moves that a runner has made from this step on without being asked."""
        entries = [*(entry for step in self.game.played[since:] for entry in step.entries), *self.game.begun]
        chosen = [each for each in entries if isinstance(each, Chose) and each.choice.who == who]
        return [seated(move, choice.seat) for choice, move in chosen if not choice.moves[1:]]

    @property
    def stage(self) -> int:
        """How far the round has moved on since the first question. Each stage opens with nobody's step."""
        steps = [*(each.before for each in self.game.played[self._begun :]), self.game.state]
        return sum(each.next_step[1] == NOBODY for each in steps) if steps[1:] else 0

    def here(self, question: Choice | Throw) -> Asked:
        session = copy(self.session)
        session.game = self.game.trial()
        return Asked(session.asked(question), question, session)


def usual(session: GmSession, choice: Choice) -> Sequence[Move]:
    """What the runner did last time. Nobody opens fire without saying so once."""
    autopilot = session.chase.rules.autopilot
    if session.wording.repeats.get(choice.ask) == "plan" and not _has_answered(session, choice):
        parts = plans.parts_from(session.chase, choice)
        return plans.as_given(parts, [seated(autopilot(*each), each.choice.seat) for each in parts])[0].plan
    return habit(session, choice) or plan_of(choice, autopilot(session.chase, choice))


def _has_answered(session: GmSession, choice: Choice) -> bool:
    steps = [step for page in session.record.pages[-2:-1] for step in session.record.replay(page)[0].played]
    return any(
        isinstance(each, Chose) and topic(each.choice) == topic(choice)
        for step in steps
        for each in step.entries
    )


def gathered(session: GmSession) -> list[Asked]:
    """The next question for a person, and the others like it that are sure to follow."""
    found = _alike(Rehearsal(session))
    if not found or isinstance(found[0].question, Choice):
        return found
    sure, high = [], _alike(Rehearsal(session, high=True))
    seen: Counter[Topic] = Counter()
    for each in found:
        twins = [other.question for other in high if other.topic == each.topic][seen[each.topic] :]
        seen[each.topic] += 1
        if twins and isinstance(twins[0], Throw):
            sure.append(each._replace(otherwise=twins[0]))
    return sure


def _alike(rehearsal: Rehearsal) -> list[Asked]:
    found: list[Asked] = []
    turn, left = {*rehearsal.session.wording.actions, "crew"}, dict[int, Plan]()
    for question in rehearsal.questions():
        if rehearsal.stage:
            break
        first = found[0].question if found else question
        if isinstance(first, Throw):
            if isinstance(question, Choice):
                break
            found.append(rehearsal.here(question))
            continue
        if isinstance(question, Throw):
            continue
        move, left[question.who] = follow(left.get(question.who, ()), question)
        if not move and (question.ask == first.ask or {question.ask, first.ask} <= turn):
            found.append(rehearsal.here(question)._replace(usual=usual(rehearsal.session, question)))
            move, left[question.who] = follow(tuple(found[-1].usual), question)
        if move:
            rehearsal.game.answer(move)
    return found

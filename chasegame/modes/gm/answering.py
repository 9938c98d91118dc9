"""Puts a round's real questions to what people have called out, so that every word is used or none."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from chasegame.analysis.walk import follow
from chasegame.engine.game import Early, Throw, topic
from chasegame.engine.table import NOBODY, Choice, Move, Plan
from chasegame.errors import Refused
from chasegame.modes.gm.rehearsal import Asked, Rehearsal, usual
from chasegame.modes.gm.results import read_dice
from chasegame.modes.matching import spelled
from chasegame.rules.referee import Person
from chasegame.rules.turn import turn_for
from chasegame.words import capital, listed

Read = Callable[[Asked, str], Sequence[Move]]  # one runner's words, as its moves
DICE = re.compile(r"=.+|nat\w* ?\d.*|\d[\d +-]*", re.IGNORECASE)
WITH_DICE = re.compile(rf"([^=]{{1,200}}?),? ({DICE.pattern})", re.IGNORECASE)
ROLL = ("", "roll")


class Calls(NamedTuple):
    words: Sequence[tuple[Person, str]]  # with none, the usual
    rest: bool = False  # everyone else does the usual
    several: bool = True  # it names people, or speaks for more than one
    dice: Mapping[Person, str] = {}  # for the rolls that these moves will bring


def answers(group: Sequence[Asked], calls: Calls, read: Read) -> list[Early]:
    """Raises Refused if any word has no use."""
    return _Answering(group, calls, read).run()


def reads(read: Read, asked: Asked, text: str) -> bool:
    with suppress(Refused):
        return bool(read(asked, text))
    return False


def declares(asked: Asked) -> bool:
    """Whether the question opens a declaration, whose parts may all come in one line."""
    choice = asked.question
    return isinstance(choice, Choice) and choice.ask in turn_for(asked.session.chase.rules.name).planned


def as_it_stands(asked: Asked, plan: Sequence[Move], words: str) -> Sequence[Move]:
    """A plan that skips a standing answer, such as an attitude, leaves that as it was."""
    choice, wording = asked.question, asked.session.wording
    if not (plan[1:] and isinstance(choice, Choice)) or wording.repeats.get(choice.ask, "plan") == "plan":
        return plan
    names = (plan[0].verb, *wording.moves[plan[0].verb].phrases)
    said = any(f" {name} " in f" {' '.join(spelled(words))} " for name in names)
    return plan if said or choice.ask in wording.actions else [*usual(asked.session, choice)[:1], *plan[1:]]


class _Answering:
    def __init__(self, group: Sequence[Asked], calls: Calls, read: Read) -> None:
        self.calls, self.words, self.read = calls, list(calls.words), read
        self.rehearsal, self.group = Rehearsal(group[0].session), list(group)
        self.plans: dict[int, Plan] = {}  # by runner, moves that are still to be asked for
        self.dice = dict(calls.dice)
        self.idle: set[int] = set()  # runners whose plans are only the usual
        self.guessed = False  # some earlier roll is not known yet
        self.unhelped = False  # and it is an assistant's
        self.found: list[Early] = []

    def run(self) -> list[Early]:
        rehearsal, start = self.rehearsal, len(self.rehearsal.game.played)
        for question in rehearsal.questions():
            person = rehearsal.session.asked(question)
            asked = (
                None if rehearsal.stage else next((e for e in self.group if e.topic == topic(question)), None)
            )
            if asked:
                self.group.remove(asked)
            try:
                if isinstance(question, Throw):
                    self._throw(person, question, asked)
                else:
                    self._choose(person, question, asked)
            except Refused as problem:
                if not self.calls.several or person.who == NOBODY:
                    raise
                raise Refused(f"{rehearsal.session.name(*person)}: {problem}") from None
            if not (self.words or self.dice or any(self.plans.values()) or (self.calls.rest and self.group)):
                break
        unused = [said for _, said in self.words] + [*self.dice.values()]
        for who in self.plans.keys() - self.idle:
            unused += [move.verb for move in self.plans[who] if move not in rehearsal.forced(who, start)]
        if any(unused):
            raise Refused(f"Nothing in that line is done, because nothing calls for {listed(unused)[:60]}.")
        return self.found

    def _take(self, person: Person) -> str | None:
        for at, (speaker, said) in enumerate(self.words):
            if speaker == person:
                del self.words[at]
                return said
        return "" if self.calls.rest else None

    def _throw(self, person: Person, throw: Throw, asked: Asked | None) -> None:
        leads = throw.roll.member and not throw.roll.quiet
        if leads and Person(person.who) in self.dice:
            self.dice[person] = self.dice.pop(Person(person.who))
        with_move = person in self.dice and not self.rehearsal.stage
        said = self.dice.pop(person) if with_move else self._take(person) if asked else None
        if said is None or said.casefold() in ROLL:
            self.found += [] if said is None else [Early(topic(throw), ())]
            self.guessed, self.unhelped = True, self.unhelped or bool(throw.roll.member)
            return
        faces = read_dice(throw.roll, said)
        unsure = (
            self.guessed and asked and asked.otherwise and not _alike(asked.otherwise, said, throw, faces)
        )
        if unsure or (
            with_move and leads and self.unhelped and (throw.roll.dice[1:] or not said.isdecimal())
        ):
            raise Refused("That roll depends on those before it. Give them first.")
        self.found.append(Early(topic(throw), tuple(faces)))
        self.rehearsal.game.answer(faces)

    def _choose(self, person: Person, choice: Choice, asked: Asked | None) -> None:
        move, self.plans[choice.who] = follow(self.plans.get(choice.who, ()), choice)
        if not move:
            if person in self.dice and not (asked and self.calls.rest):
                raise Refused(f"No roll comes with that move, so {self.dice[person][:60]} cannot be used.")
            if not asked or (said := self._take(person)) is None:
                return
            plan = (*self._moves(self.rehearsal.here(choice), said), *self.plans[choice.who])
            move, self.plans[choice.who] = follow(plan, choice)
            if not move:
                raise Refused(f"{capital(self.rehearsal.session.wording.asks[choice.ask])} comes first.")
        self.found.append(Early(topic(choice), move, len(choice.moves) if choice.who in self.idle else 0))
        self.rehearsal.game.answer(move)

    def _moves(self, asked: Asked, said: str) -> Sequence[Move]:
        assert isinstance(asked.question, Choice)
        self.idle.discard(asked.person.who)
        try:
            if said:
                return self._with_dice(asked, said)
        except Refused:
            later = [each for each in self.group if each.person == asked.person]
            if not (self.calls.several and any(reads(self.read, each, moves_in(said)) for each in later)):
                raise
            self.words.append((asked.person, said))
        self.idle.add(asked.person.who)
        return usual(asked.session, asked.question)

    def _with_dice(self, asked: Asked, said: str) -> Sequence[Move]:
        """A move may come with its roll, as in `extend 14`. A number may be part of a target."""
        assert isinstance(asked.question, Choice)
        read, both = self.read, WITH_DICE.fullmatch(said)
        if not both or (not reads(read, asked, both[1]) and reads(read, asked, said)):
            return read(asked, said)
        moves = read(asked, both[1])
        if both[2].isdecimal() and any(move != Move(move.verb, seat=move.seat) for move in moves):
            planned = moves[1:] or declares(asked)
            if planned or reads(self.read, asked, said):
                return read(asked, said)
        self.dice[asked.person] = both[2]
        return moves


def moves_in(said: str) -> str:
    return both[1] if (both := WITH_DICE.fullmatch(said)) else said


def _alike(other: Throw, said: str, throw: Throw, faces: Sequence[int]) -> bool:
    with suppress(Refused):
        return other.roll.dice == throw.roll.dice and read_dice(other.roll, said) == faces
    return False

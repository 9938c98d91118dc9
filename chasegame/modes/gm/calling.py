"""Reads one line as the answers of several people: `sable 13 brin 4`, `all reckless`, `r c b c`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from chasegame.analysis.walk import follow
from chasegame.engine.game import Early, Throw, topic
from chasegame.engine.table import NOBODY, Choice, Move, Plan
from chasegame.errors import Refused
from chasegame.modes.gm.naming import EVERYONE, NO_ONE
from chasegame.modes.gm.rehearsal import Asked, Rehearsal, usual
from chasegame.modes.gm.results import read_dice
from chasegame.modes.gm.session import GmSession
from chasegame.modes.matching import matches
from chasegame.rules.parties.rolling import Offered
from chasegame.rules.referee import Person
from chasegame.words import capital, listed, words_of

Read = Callable[[Asked, str], Sequence[Move]]  # one runner's words, as its moves
_WITH_DICE = re.compile(r"([^=]{1,200}?),? (=.+|nat\w* ?\d.*|\d[\d +-]*)", re.IGNORECASE)
_ROLL = ("", "roll")
_SHORTEST, _LONGEST = 3, 8  # letters that can stand for a name, and words in one


class Calls(NamedTuple):
    words: list[tuple[Person, str]]  # with none, the usual
    rest: bool = False  # everyone else does the usual
    several: bool = True  # it names people, or speaks for more than one


class Caller:
    def __init__(self, session: GmSession, group: Sequence[Asked], read: Read) -> None:
        self.session, self.group, self.read, self.names = session, group, read, session.people
        self.rolling = isinstance(group[0].question, Throw)
        self.first = {each.person: each for each in reversed(group)}  # each person's first question

    def split(self, text: str, together: bool) -> Calls:
        """With `together`, Enter goes for everyone."""
        alone = Calls([(self.group[0].person, text)], several=False)
        if not text or (self.rolling and text.casefold() in _ROLL):
            return Calls([], rest=True) if together else alone
        if self._is_one_answer(text):
            return alone
        if not self.rolling and (text.casefold() in NO_ONE or (together and text.casefold() == "no")):
            return Calls([], rest=True)
        return self._by_name(text) or self._in_order(text) or alone

    def _is_one_answer(self, text: str) -> bool:
        _, question, session, *_ = self.group[0]
        if isinstance(question, Throw):
            with suppress(Refused):
                return bool(read_dice(question.roll, text))
            return False
        phrases = [words for move in question.moves for words in self._phrases(move.verb)]
        return words_of(text) in map(words_of, (*phrases, *map(session.chase.command, question.moves)))

    def _phrases(self, verb: str) -> list[str]:
        words = self.session.wording.moves[verb]
        return [verb, words.label, *words.phrases]

    def _name_at(self, words: Sequence[str]) -> tuple[Person | None, int]:
        """Whom these words begin by naming, and in how many. A few letters will do, if no move has them."""
        for length in range(min(len(words), _LONGEST), 0, -1):
            said = words_of(" ".join(words[:length]))
            found = [person for person, own in self.names.items() if said and said in map(words_of, own)]
            if length > 1 and self.rolling and length == len(words):
                continue  # "guard 2" is the guard's roll
            if found and all(map(words_of, words[:length])) and words[length - 1][0] not in "=+-":
                return min(found, key=lambda person: person not in self.first), length
        word = words[0].casefold()
        verbs = () if self.rolling else self.session.wording.moves
        if (
            len(word) >= _SHORTEST
            and word.isalpha()
            and word != "the"
            and not any(v.startswith(word) for v in verbs)
        ):
            found = matches(word, {person: own for person, own in self.names.items() if person in self.first})
            return (found[0], 1) if len(found) == 1 else (None, 0)
        return None, 0

    def _by_name(self, text: str) -> Calls | None:
        words = re.sub(r"[;,]", " , ", text).replace(":", " ").split()
        parts: list[tuple[list[Person], list[str]]] = []
        while words:
            person, length = self._name_at(words)
            everyone = words[0].casefold() in EVERYONE and not parts
            if not (parts or person or everyone):
                return None
            said = _trimmed(parts[-1][1]) if parts else []
            if everyone:
                parts.append(([], []))
            elif person is None or (said and self._belongs(parts[-1], person, words[:length])):
                parts[-1][1].extend(words[: length or 1])
            elif parts and parts[-1][0] and not said:
                parts[-1] = [*parts[-1][0], person], []
            else:
                parts.append(([person], []))
            del words[: 1 if everyone else length or 1]
        return self._addressed(
            [(people, " ".join(_trimmed(said)).replace(" ,", ",")) for people, said in parts]
        )

    def _belongs(self, part: tuple[list[Person], list[str]], named: Person, name: list[str]) -> bool:
        """Whether a name is part of the answer before it, as a target is."""
        people, said = part
        asked = [each for each in self.group if each.person in people or not people]
        if self.rolling or not asked:
            return False
        if named not in self.first:
            return True
        for each in asked if said[-1] != "," else ():
            with suppress(Refused):
                aims = [move.target for move in self.read(each, " ".join([*said, *name]))]
                return named.who in aims and all(
                    self._name_at(said[at:])[0] != named for at in range(len(said))
                )
        return False

    def _addressed(self, parts: list[tuple[list[Person], str]]) -> Calls | None:
        named = [person for people, _ in parts for person in people]
        found: list[tuple[Person, str]] = []
        for people, said in parts:
            for person in people or [each.person for each in self.group if each.person not in named]:
                if self.rolling or people or person not in dict(found):
                    found.append((person, said))
        for at, (person, said) in enumerate(found):
            name, runner = self.session.name(*person) if person.who != NOBODY else "", Person(person.who)
            if (
                person not in self.first
                and not self.rolling
                and self.session.member(person)
                and runner in self.first
            ):
                moves = _moves_in(said)
                found[at] = runner, f"{moves} by {self.names[person][0]}{said[len(moves) :]}"
            elif person not in self.first and not self.rolling:
                if person.who == self.group[0].person.who and not at:
                    return None  # one of a crew, in its runner's plan
                if not (person.seat and runner in self.first):
                    raise Refused(f"{name} has no choice to make just now. {self._waiting()}")
                found[at] = runner, f"{self.names[person][0]} {said}"
            elif person not in self.first:
                raise Refused(
                    f"{name} has no roll to make just now. {self._waiting()} To change one, type result."
                )
            elif not said:
                raise Refused(f"Give {'the dice' if self.rolling else 'a move'} for {name}, after the name.")
        asks = Counter(each.person for each in self.group)
        for person, count in Counter(person for person, _ in found).items():
            if count > asks[person]:
                raise Refused(f"{self.session.name(*person)} has more answers than questions in that line.")
        return Calls(found, rest=not self.rolling) if found else None

    def _waiting(self) -> str:
        names = [self.session.name(*each) for each in reversed(self.first) if each.who != NOBODY]
        return f"This is for {listed(names or ['the table'])}."

    def _in_order(self, text: str) -> Calls | None:
        parts = [part.strip() for part in re.split(r"[,;]" if re.search(r"[,;]", text) else r"\s+", text)]
        first = self.group[0]
        if not (parts[1:] and all(parts)):
            return None
        if self.rolling:
            if not self.group[len(parts) - 1 :] or (
                _dice(first) > 1 and not re.search(r"[,;]|^[=\d ]+$", text)
            ):
                return None
        else:
            alike = [each for each in self.group if each.topic.about == first.topic.about]
            if not all(map(_begins_a_move, [*alike, *[first] * len(parts)], parts)) or self._is_plan(text):
                return None
            if len(parts) > len(alike):
                raise Refused(f"That is {len(parts)} answers. {self._waiting()}")
            return Calls([(each.person, part) for each, part in zip(alike, parts, strict=False)])
        return Calls([(each.person, part) for each, part in zip(self.group, parts, strict=False)])

    def _is_plan(self, text: str) -> bool:
        """Or a move and its die, as in `2 14`."""
        _, choice, session, *_ = self.group[0]
        assert isinstance(choice, Choice)
        if _WITH_DICE.fullmatch(text):
            with suppress(Refused):
                return bool(self.answers(Calls([(self.group[0].person, text)])))
        with suppress(Refused):
            return session.guide.plan(session.chase, choice, text, False) is not None
        return False

    def reads(self, asked: Asked, text: str) -> bool:
        with suppress(Refused):
            return bool(self.read(asked, text))
        return False

    def answers(self, calls: Calls) -> list[Early]:
        """Every word is used, or else it raises Refused."""
        return _Answering(self, calls).run()


def _begins_a_move(asked: Asked, said: str) -> bool:
    moves, word = (
        asked.question.moves if isinstance(asked.question, Choice) else (),
        said.split()[0].casefold(),
    )
    numbers = [str(at + 1) for at in range(len(moves))]
    return said in numbers or any(move.verb.startswith(word) for move in moves)


def made_by(asked: Asked, words: str, member: str, read: Callable[[str], Sequence[Move]]) -> Sequence[Move]:
    """A party's move, made by one of them. That member may have a weapon or a stunt that is not listed."""
    choice, command = asked.question, asked.session.chase.command
    assert isinstance(choice, Choice)
    if words.casefold() in ("stand", "stands"):
        return read(f"stand {member}")
    own = choice.moves.by.get(member, []) if isinstance(choice.moves, Offered) else []
    if not (found := matches(words, {move: [command(move)] for move in own})):
        first, *rest = read(words)
        found = (
            []
            if rest
            else [move for move in own if move[:2] == first[:2] and (move.verb != "stunt" or move == first)]
        )
    if not found:
        raise Refused(
            "A member can be named for a stand, or for an attack or stunt of its own. Leave out the name."
        )
    if found[1:]:
        raise Refused(f"Which one: {listed([*map(command, found)], 'or')}?")
    return [found[0]._replace(by=member)]


def _trimmed(words: list[str]) -> list[str]:
    kept = [at for at, word in enumerate(words) if word.casefold() not in (",", "and")]
    return words[kept[0] : kept[-1] + 1] if kept else []


def _dice(asked: Asked) -> int:
    return len(asked.question.roll.dice) if isinstance(asked.question, Throw) else 0


class _Answering:
    """Puts the round's real questions to a line's words."""

    def __init__(self, caller: Caller, calls: Calls) -> None:
        self.caller, self.calls, self.words = caller, calls, calls.words[:]
        self.rehearsal, self.group = Rehearsal(caller.group[0].session), list(caller.group)
        self.plans: dict[int, Plan] = {}  # by runner, moves that are still to be asked for
        self.dice: dict[Person, str] = {}  # that came with a move
        self.idle: set[int] = set()  # runners whose plans are only the usual
        self.guessed = False  # some earlier roll is not known yet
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
                raise Refused(f"{self.caller.session.name(*person)}: {problem}") from None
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
        if self.rehearsal.session.member(person) and not throw.roll.quiet and Person(person.who) in self.dice:
            if self.guessed:
                raise Refused(
                    "Others roll to assist first, so give the move alone and then the dice by name."
                )
            self.dice[person] = self.dice.pop(Person(person.who))
        with_move = person in self.dice and not self.rehearsal.stage
        said = self.dice.pop(person) if with_move else self._take(person) if asked else None
        if said is None or said.casefold() in _ROLL:
            self.found += [] if said is None else [Early(topic(throw), ())]
            self.guessed = True
            return
        faces = read_dice(throw.roll, said)
        if self.guessed and asked and (other := asked.otherwise) and not _alike(other, said, throw, faces):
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
            if not (self.calls.several and any(self.caller.reads(each, _moves_in(said)) for each in later)):
                raise
            self.words.append((asked.person, said))
        self.idle.add(asked.person.who)
        return usual(asked.session, asked.question)

    def _with_dice(self, asked: Asked, said: str) -> Sequence[Move]:
        """A move may come with its roll, as in `extend 14`. A number may be part of a target."""
        assert isinstance(asked.question, Choice)
        read, both, session = self.caller.read, _WITH_DICE.fullmatch(said), asked.session
        if not both or not self.caller.reads(asked, both[1]):
            return read(asked, said)
        moves = read(asked, both[1])
        if both[2].isdecimal() and any(move != Move(move.verb, seat=move.seat) for move in moves):
            planned = moves[1:] or session.guide.plan(session.chase, asked.question, both[1], False)
            if planned or self.caller.reads(asked, said):
                return read(asked, said)
        self.dice[asked.person] = both[2]
        return moves


def _moves_in(said: str) -> str:
    return both[1] if (both := _WITH_DICE.fullmatch(said)) else said


def _alike(other: Throw, said: str, throw: Throw, faces: Sequence[int]) -> bool:
    with suppress(Refused):
        return other.roll.dice == throw.roll.dice and read_dice(other.roll, said) == faces
    return False

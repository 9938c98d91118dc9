"""Reads one line as the answers of several people: `sable 13 brin 4`, `all reckless`, `r c b c`."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, Choice
from chasegame.errors import Refused
from chasegame.modes.gm.answering import (
    DICE,
    ROLL,
    WITH_DICE,
    Calls,
    Read,
    answers,
    declares,
    reads,
)
from chasegame.modes.gm.naming import EVERYONE, NO_ONE
from chasegame.modes.gm.rehearsal import Asked
from chasegame.modes.gm.results import read_dice
from chasegame.modes.gm.session import GmSession
from chasegame.modes.matching import leading, matches, spelled
from chasegame.rules.referee import Person
from chasegame.words import listed

_SHORTEST = 3  # letters that can stand for a name


class Caller:
    def __init__(self, session: GmSession, group: Sequence[Asked], read: Read) -> None:
        self.session, self.group, self.read, self.names = session, group, read, session.people
        self.rolling = isinstance(group[0].question, Throw)
        self.first = {each.person: each for each in reversed(group)}  # each person's first question

    def split(self, text: str, together: bool) -> Calls:
        """With `together`, Enter goes for everyone."""
        text = re.sub(r"(?i)^(?:he|she|they) ", "", text)  # whoever is being asked
        alone = Calls([(self.group[0].person, text)], several=False)
        if not text or (self.rolling and text.casefold() in ROLL):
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
        return spelled(text) in map(spelled, (*phrases, *map(session.chase.command, question.moves)))

    def _phrases(self, verb: str) -> list[str]:
        words = self.session.wording.moves[verb]
        return [verb, words.label, *words.phrases]

    def _name_at(self, words: Sequence[str]) -> tuple[Person | None, int]:
        """Whom these words begin by naming, and in how many. A few letters will do, if no move has them."""
        for found, length in leading(words, self.names, whole=True):
            if length == 1 or not self.rolling or self._are_dice(words[length:]):  # "guard 2" is a roll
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

    def _are_dice(self, words: Sequence[str]) -> bool:
        return bool(words) and words[0] != "," and not self._name_at(words)[0]

    def _by_name(self, text: str) -> Calls | None:
        words = re.sub(r"[;,]", " , ", text).replace(":", " ").split()
        parts: list[tuple[list[Person], list[str]]] = []
        while words:
            person, length = self._name_at(words)
            everyone = words[0].casefold() in EVERYONE and not parts
            if not (parts or person or everyone):
                if self.rolling or not self._has_members_dice(words):
                    return None
                parts.append(([self.group[0].person], []))
            said = _trimmed(parts[-1][1]) if parts else []
            if everyone:
                parts.append(([], []))
            elif person is None or (
                said and self._belongs(parts[-1], person, words[:length], words[length:])
            ):
                parts[-1][1].extend(words[: length or 1])
            elif parts and parts[-1][0] and not said:
                parts[-1] = [*parts[-1][0], person], []
            else:
                parts.append(([person], []))
            del words[: 1 if everyone else length or 1]
        return self._addressed(
            [(people, " ".join(_trimmed(said)).replace(" ,", ",")) for people, said in parts]
        )

    def _has_members_dice(self, words: list[str]) -> bool:
        """As in `extend gran 9 ana 12`."""
        for at in range(1, len(words)) if self.session.chase.party else ():
            person, length = self._name_at(words[at:])
            if person and self.session.member(person) and DICE.match(" ".join(words[at + length :])):
                return words[at - 1].casefold() not in ("by", "stand", "carry")
        return False

    def _belongs(
        self, part: tuple[list[Person], list[str]], named: Person, name: list[str], rest: list[str]
    ) -> bool:
        """Whether a name is part of the answer before it, as a target is."""
        people, said = part
        speakers = [each if each in self.first else Person(each.who) for each in people]
        asked = [each for each in self.group if each.person in speakers or not people]
        if self.rolling or not asked:
            return False
        if named not in self.first:
            return not (self.session.member(named) and DICE.match(" ".join(rest)) and said[-1] != "by")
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
        if self.rolling and any(people[1:] and said.casefold() not in ROLL for people, said in parts):
            raise Refused("Give each name its own dice.")
        dice = (
            {}
            if self.rolling
            else {person: said for person, said in found if person in named and DICE.fullmatch(said)}
        )
        found = [(person, said) for person, said in found if dice.get(person) != said]
        if found and not self.rolling and self._is_in_the_plan(found[0][0]):
            return None
        found = [self._to_whom_it_falls(*each) for each in found]
        asks = Counter(each.person for each in self.group)
        for person, count in Counter(person for person, _ in found).items():
            if count > asks[person]:
                raise Refused(f"That is too many answers for {self.names[person].name}.")
        return Calls(found, not self.rolling, dice=dice) if found or dice else None

    def _is_in_the_plan(self, person: Person) -> bool:
        """Whether it is one of a crew who has no question, and whose runner is being asked."""
        return (
            person not in self.first
            and self.session.is_crew(person)
            and person.who == self.group[0].person.who
        )

    def _to_whom_it_falls(self, person: Person, said: str) -> tuple[Person, str]:
        name, runner = "The table" if person.who == NOBODY else self.session.name(*person), Person(person.who)
        if not said and (person in self.first or not self.rolling):
            raise Refused(f"Give {'the dice' if self.rolling else 'a move'} for {name}, after the name.")
        if person in self.first:
            return person, said
        if self.rolling:
            raise Refused(
                f"{name} has no roll to make just now. {self._waiting()} To change one, type result."
            )
        if not (person.seat and runner in self.first):
            raise Refused(f"{name} has no choice to make just now. {self._waiting()}")
        return runner, f"{self.names[person].id} {said}"

    def _waiting(self) -> str:
        names = [self.session.name(*each) for each in reversed(self.first) if each.who != NOBODY]
        return f"This is for {listed(names or ['the table'])}."

    def _in_order(self, text: str) -> Calls | None:
        parts = [part.strip() for part in re.split(r"[,;]" if re.search(r"[,;]", text) else r"\s+", text)]
        first = self.group[0]
        if not (parts[1:] and all(parts)):
            return None
        if self.rolling:
            totals = all(re.fullmatch(r"=\d+|\d\d+", part) for part in parts)  # and not too few faces
            if parts[len(self.group) :] or (_dice(first) > 1 and not (totals or re.search(r"[,;]", text))):
                return None
            if _dice(first) > 1 and any(re.fullmatch(r"\d", part) for part in parts):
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
        if WITH_DICE.fullmatch(text):
            with suppress(Refused):
                return bool(answers(self.group, Calls([(self.group[0].person, text)]), self.read))
        return declares(self.group[0]) and reads(self.read, self.group[0], text)


def _begins_a_move(asked: Asked, said: str) -> bool:
    moves, word = (
        asked.question.moves if isinstance(asked.question, Choice) else (),
        said.split()[0].casefold(),
    )
    numbers = [str(at + 1) for at in range(len(moves))]
    return said in numbers or any(move.verb.startswith(word) for move in moves)


def _trimmed(words: list[str]) -> list[str]:
    kept = [at for at, word in enumerate(words) if word.casefold() not in (",", "and")]
    return words[kept[0] : kept[-1] + 1] if kept else []


def _dice(asked: Asked) -> int:
    return len(asked.question.roll.dice) if isinstance(asked.question, Throw) else 0

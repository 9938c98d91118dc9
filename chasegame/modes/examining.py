"""Answers to the lines that any story invites: examine this, talk to that, wait. None costs a turn."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.modes import matching
from chasegame.modes.commands import Run
from chasegame.modes.matching import english, quoted, spelled, stems
from chasegame.modes.reading import amended, read
from chasegame.modes.senses import SPARE, Sense
from chasegame.modes.shown import Row
from chasegame.modes.thesaurus import meanings
from chasegame.words import capital

_SENTENCES = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)\s+|(?<=[.!?][\"”])\s+(?=[A-Z])|\n+")
_MOST_SUBJECTS, _MOST_RULES = 3, 2


class Subject(NamedTuple):
    name: str
    words: Sequence[str]  # more that name it
    tell: Callable[[], Sequence[str]]
    near: bool = True  # it comes before one that is not


def of_rows(options: Iterable[Row], others: Iterable[Row] = ()) -> list[Subject]:
    """The options go by their numbers too."""

    def subject(row: Row, *number: str) -> Subject:
        note = f" ({row.note.rstrip('.')})" if row.note else ""
        words = f"{(row.label or row.command).rstrip('.')}{note}."
        return Subject(row.label or row.command, [row.command, *number], lambda: [words, *row.details])

    return [*(subject(row, str(at)) for at, row in enumerate(options, 1)), *map(subject, others)]


def _bare(text: str) -> list[str]:
    idle = english("filler").union(*map(stems, english("asking")))
    return [word for word in stems(text) if word not in idle]


def _topic(text: str) -> str:
    """What a question is about: "the ramp", in "is the ramp safe"."""
    words = [*dropwhile(lambda word: stems(word) and not _bare(word), text.split())]
    if words != text.split():
        ending = (
            size for size in (3, 2, 1) if " ".join(spelled(" ".join(words[-size:]))) in english("judging")
        )
        words = words[: -next(ending, -len(words))] or words
    return " ".join(words)


def _as_typed(text: str) -> str:
    return quoted([" ".join(dropwhile(lambda word: not _bare(word), text.split()))])


class Surroundings:
    """What there is to be asked about. A mode fills in whatever it has."""

    def __init__(self, say: Callable[..., None], told: Callable[[], Iterable[str]], rules: str = "") -> None:
        self.say, self.told, self.rules = say, told, rules

    def subjects(self) -> Sequence[Subject]:
        return ()

    def of_move(self, text: str) -> Sequence[str]:
        return ()

    def possible(self) -> str:
        return ""

    @property
    def commands(self) -> dict[str, Run]:
        return {
            "examine": self.examine,
            "who": self.examine,
            "where": self.examine,
            "what": lambda text: self.examine(text, term=True),
            "wait": lambda _: self._decline("Nobody else is going to wait."),
            "use": lambda text: self._decline(f"This is no time to use {self._called(text, 'Use')}."),
            "drop": lambda text: self._decline(f"This is no time to drop {self._called(text, 'Drop')}."),
            "talk": lambda text: self._decline(self.talk(text)),
            "taunt": lambda text: self._decline(
                f"You tell {self._called(text, 'Taunt', 'whom')} what you think. It gains you nothing."
            ),
        }

    def talk(self, text: str) -> str:
        return f"Talking to {self._called(text, 'Talk to', 'whom')} will not help now."

    def _decline(self, words: str) -> None:
        raise Refused(f"{words} {self.possible()}".strip())

    def named(self, text: str) -> list[Subject]:
        senses = [Sense(each, each.near) for each in self.subjects()]
        for sense in senses:
            for name in (sense.meaning.name, *sense.meaning.words):
                sense.label(name)
                sense.phrases(name)
            sense.words(SPARE, english("asking"))
        with suppress(Refused):
            found = read(text, senses, {word for each in senses for word in each.keys})
            return [each.sense.meaning for each in found[0]] if not found[1:] else []
        return []

    def _called(self, text: str, verb: str, asks: str = "what") -> str:
        """The story's own name for it."""
        if not (words := _bare(text)):
            raise Refused(f"{verb} {asks}? {self.possible()}".strip())
        if things := [
            each for each in self.named(text) if each.name[:1].islower() or not each.name.split()[2:]
        ]:
            return things[0].name
        for sentence in self.mentions(text)[-1:]:
            written = {stems(each): each for each in re.findall(r"[^\W_]+", sentence)}
            name = " ".join(written.get((word,), word) for word in words)
            return f"the {name}" if "the" in spelled(text) or name.islower() else name
        raise Refused(f"You see no {_as_typed(text)} here. {self.possible()}".strip())

    def mentions(self, text: str) -> list[str]:
        """The first sentence that has all its words, and the latest."""
        words = set(_bare(text))
        every = (each.strip() for told in self.told() for each in _SENTENCES.split(told))
        told = {each: set(stems(each)) for each in every if words}
        found = [each for each, own in told.items() if words <= own]
        found = found or [each for each, own in told.items() if all(own & meanings(word) for word in words)]
        return list(dict.fromkeys([*found[:1], *found[-1:]]))

    def _rule(self, text: str) -> list[str]:
        """The rules that begin with it come before those that only mention it."""
        name = self._rule_called(text)
        words, entries = stems(name) or _bare(text), rulebook.entries(self.rules) if self.rules else {}
        found = [each for each in entries.values() if each.id == name or set(words) <= set(stems(each.gist))]
        found.sort(key=lambda each: -1 if each.id == name else stems(each.gist).index(words[0]))
        more = [f"For more: rules {' '.join(words)}"] if found[_MOST_RULES:] else []
        return [*(each.gist for each in found[:_MOST_RULES]), *more]

    def _rule_called(self, text: str) -> str:
        """Its id. One set's crash is another's collision."""
        name, known = "-".join(_bare(text)), rulebook.entries(self.rules) if self.rules else {}
        return next((each for each in (name, *sorted(english(name, "terms"))) if each in known), "")

    def examine(self, text: str, term: bool = False) -> None:
        """With `term`, a rule comes before the story."""
        if not _bare(text):
            raise Refused("Name anything on the screen after that word: a sight, a runner or an option.")
        text = _topic(text) if _bare(_topic(text)) else text
        subjects = self.named(text)[:_MOST_SUBJECTS]
        lines = list(dict.fromkeys(line for each in subjects for line in each.tell()))
        ways = [self.of_move, self.mentions]
        if (
            term or "the" not in spelled(text) or self._rule_called(text)
        ):  # "the flood" is a sight, whatever rule may mention one
            ways.insert(0 if term else len(ways), self._rule)
        for way in (lambda _: matching.glossary(" ".join(_bare(text))), *ways):
            lines = lines or list(way(text))
        if not lines:
            names = {word for each in self.subjects() for word in spelled(each.name)}
            close = amended(text, _bare(text), names, lambda line: None)
            advice = f" Did you mean {close}?" if close and self.named(close) else ""
            raise Refused(f"You see no {_as_typed(text)} here.{advice}")
        self.say(*map(capital, lines))

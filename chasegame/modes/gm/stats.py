"""Reads `speed 30 athletics +9` as the keys of a sheet, with the rule set's own form to say what they are."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.keys import SKILL_ALIASES
from chasegame.forms.kinds import Kind, ListOf, MapOf, Parsed, Whole
from chasegame.modes.gm.recruiting import Entry
from chasegame.modes.gm.session import GmSession
from chasegame.rules import sets
from chasegame.words import fold

_VALUE = r"\[?\d[/,] ?\d\]?|[+-]?\d{1,9}(?:d6?(?: ?\+ ?\d{1,2})?)?"
VALUE = re.compile(rf"(?<![^\s=:])({_VALUE})(?![^\s,;])", re.IGNORECASE)
_SHORTEST, _SLIP = 3, 0.85  # letters that can stand for a key; and how like one a misspelling is


class Stats(NamedTuple):
    sheet: Entry = {}
    typed: Mapping[str, str] = {}  # each key's value
    skills: tuple[str, ...] = ()  # that the scenario does not know yet

    @property
    def words(self) -> list[str]:
        return [f"{key.replace('-', ' ')} {value.upper()}" for key, value in self.typed.items()]


def _numbers(form: Form) -> dict[str, Kind]:
    return {name: each.kind for name, each in form.keys.items() if isinstance(each.kind, Whole | Parsed)}


class Keys:
    def __init__(self, session: GmSession) -> None:
        form = Form(sets.forms()[session.settings.rules].runner)
        skills, weapons = form.keys["skills"].kind, form.keys["weapons"].kind
        assert isinstance(skills, MapOf) and isinstance(weapons, ListOf) and isinstance(weapons.kind, Form)
        self.own, self.weapon, self.skill = _numbers(form), _numbers(weapons.kind), skills.kind
        self.skills = (*skills.keys, *session.scenario.skills)
        self.known = (*self.own, *self.skills, *self.weapon)

    def spelled(self, text: str) -> str:
        """A known key if these letters begin just one; otherwise the words, as a new skill's."""
        word = SKILL_ALIASES.get(fold(text), fold(text))
        begun = [each for each in self.known if each.startswith(word) and len(word) >= _SHORTEST]
        return begun[0] if len(begun) == 1 and word not in self.known else word

    def among(self, text: str, adding: bool = False) -> tuple[str, Stats, str]:
        """The keys and values in a line, if it has any, with the words before and after them."""
        if (start := self._start_in(text)) == len(text):
            return text, Stats(), ""
        end = [*VALUE.finditer(text)][-1].end()
        return text[:start], self.read(text[start:end], adding), text[end:]

    def _start_in(self, text: str) -> int:
        """Where the first known key that has a value begins; the end, if there is none."""
        for value in VALUE.finditer(text):
            words = [*re.finditer(r"[^\s,:=]+", text[: value.start()])]
            for word in words[-2:]:
                key = fold(text[word.start() : value.start()].strip(" :="))
                if SKILL_ALIASES.get(key, key) in self.known:
                    return word.start()
        return len(text)

    def read(self, text: str, adding: bool = False) -> Stats:
        *parts, rest = VALUE.split(text)
        if rest.strip(" ,;") or not parts:
            raise self.unnumbered(rest)
        sheet, typed, new = Entry(), dict[str, str](), list[str]()
        for said, value in zip(parts[::2], parts[1::2], strict=True):
            key = self.spelled(re.sub(r"^and | to$", "", said.strip(" ,;:=")))
            if not key:
                raise Refused(f"Say what {value} is, as in: {self.example}")
            if key not in self.known:
                if close := get_close_matches(key, self.known, 1, _SLIP):
                    raise Refused(f'There is no "{key}" on a sheet. Did you mean {close[0]}?')
                new.append(key)
            if key in typed:
                raise Refused(f"That line gives {key} twice.")
            kind = self.own.get(key) or self.weapon.get(key) or self.skill
            self._table(sheet, key)[key] = _value(value, kind, adding)
            typed[key] = value
        return Stats(sheet, typed, tuple(new))

    def unnumbered(self, text: str) -> Refused:
        return Refused(f'"{text.strip(" ,;")[:60]}" needs a number after it, as in: {self.example}')

    def _table(self, sheet: Entry, key: str) -> Entry:
        if key in self.own:
            return sheet
        found: Entry = (
            sheet.setdefault("weapons", [{"id": "weapon", "name": "weapon"}])[0]
            if key in self.weapon
            else sheet.setdefault("skills", {})
        )
        return found

    @property
    def example(self) -> str:
        values: Mapping[type, str] = {Whole: "7", ListOf: "3/2"}
        return f"{self.skills[1]} {values.get(type(self.skill), '4D+1')}"


def _value(text: str, kind: Kind, adding: bool) -> object:
    """As a file would have it. One of the wrong kind is left for the form to refuse."""
    if pair := re.fullmatch(r"\[?(\d)[/,] ?(\d)\]?", text):
        return [*map(int, pair.groups())]
    if "d" in text.casefold():
        return text.upper()
    if isinstance(kind, ListOf):
        if not adding:
            raise Refused(f"A skill is a characteristic and a rank, such as 3/2, and not {text}.")
        return [0, int(text)]
    return int(text)

"""The kinds of value that a key can hold. Each reads a value or reports what is wrong with it."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from chasegame.forms.keys import SKILL_ALIASES, value_of
from chasegame.forms.spot import Spot as Spot
from chasegame.words import fold, listed, nearest, printable

TABLE = "a table"
_OWN_SKILLS = 'To add your own, put skills = ["..."] at the top of the file.'


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**18:
        return "so large a number"
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= 40 else f'"{value[:30]}..." ({len(value):,} characters)'
    return str(value)


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    parts = [fold(part) for part in re.split(r"[,;]|-(?:and|or)-", fold(word)) if fold(part)]
    if parts[1:] and all(part in known for part in parts):
        return f"For several, give each its own quotes, in a list: {json.dumps(parts, ensure_ascii=False)}."
    close = nearest(fold(word), known)
    if close:
        return f"Did you mean {close}?"
    if len(known) > 30:
        return f"Some of the choices are {listed(known[:8])}."
    return f"The choices are {listed(known)}." if len(known) != 1 else f"The only choice is {known[0]}."


class Kind:
    """`read` returns None for a value that it has reported."""

    wants = "a value"
    schema: Mapping[str, object] = {}  # its JSON Schema, for a kind that forms.schema does not know
    aliases: Mapping[str, str] = {}  # other names for its keys

    @cached_property
    def base(self) -> str:
        """The key, if it is a table with one, that names a ready-made."""
        return ""

    def read(self, value: object, spot: Spot) -> Any:
        raise NotImplementedError

    def plus(self, old: object, new: object) -> object:
        """The sum of two written values, for a kind that has its own way to add."""
        return None

    def stepped(self, old: object, by: int) -> object:
        """The written value so many steps up or down, for a kind whose values have an order."""
        return None

    def reject(self, value: object, spot: Spot) -> Any:
        spot.report(f"{spot.name} must be {self.wants}, not {shown(value)}.")


class Whole(Kind):
    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most
        self.wants = f"a whole number from {least:,} to {most:,}" if least < most else str(least)

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, str) and value.strip().lstrip("+-").isdecimal() and len(value) < 12:
            return spot.report(f"{spot.name} is a number, so it takes no quotes: write {value.strip()}.")
        if spot.lenient and type(value) is int:
            return max(self.least, min(self.most, value))
        return value if type(value) is int and self.least <= value <= self.most else self.reject(value, spot)

    def stepped(self, old: object, by: int) -> object:
        return old + by if isinstance(old, int) and self.least <= old + by <= self.most else None


class Span(Kind):
    """The least and the most of something."""

    def __init__(self, least: int, most: int, example: str) -> None:
        self.ends = Whole(least, most)
        self.wants = f"two whole numbers from {least:,} to {most:,}, the lower first, such as {example}"

    def read(self, value: object, spot: Spot) -> Any:
        match value:
            case [low, high] if type(low) is type(high) is int:
                if self.ends.least <= low <= high <= self.ends.most:
                    return low, high
        return spot.report(f"{spot.name} must be {self.wants}.")


class Flag(Kind):
    wants = "true or false"

    def read(self, value: object, spot: Spot) -> Any:
        return value if isinstance(value, bool) else self.reject(value, spot)


class Text(Kind):
    """A name or a label, on one line and shown exactly as written."""

    def __init__(self, most: int = 200) -> None:
        self.most = most
        self.wants = f"text in quotes, of 1 to {most:,} characters"

    def read(self, value: object, spot: Spot) -> Any:
        text = self.tidy(printable(value)) if isinstance(value, str) else ""
        return text if 0 < len(text) <= self.most else self.reject(value, spot)

    def tidy(self, text: str) -> str:
        return text.replace("\n", " ").strip()


class Prose(Text):
    """A passage with placeholders. Lines are joined, and a blank line starts a paragraph."""

    def __init__(self) -> None:
        super().__init__(5000)

    def tidy(self, text: str) -> str:
        return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())


class Id(Kind):
    wants = 'a short name in quotes, such as "night-market"'

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, list):
            return spot.report(f"{spot.name} takes one name in quotes, not a list.")
        word = fold(printable(value)) if isinstance(value, str) else ""
        return word if 0 < len(word) <= 60 else self.reject(value, spot)


class Named(Id):
    """The name of something that is not known until a file is read, such as a shipped deck."""

    def __init__(self, noun: str, names: Callable[[], Iterable[str]], shelf: str = "") -> None:
        """A file's kits can add to the names that have a `shelf`."""
        self.noun, self.names, self.shelf = noun, names, shelf
        self.wants = f"the name of a {noun}, in quotes"

    def read(self, value: object, spot: Spot) -> Any:
        word = super().read(value, spot)
        own = spot.own.get(self.shelf, ())
        if word is None or word in (known := [*own, *self.names()]):
            return word
        advice = suggestion(word, known) if known else ""
        if self.shelf and not (any(spot.own.values()) or nearest(word, known)):
            advice = f'{advice} For one of your own, name its kit at the top: include = "kit.toml".'.strip()
        return spot.report(f"There is no {self.shelf if own else self.noun} called {shown(value)}. {advice}")


class Base(Named):
    """Names a ready-made table, which supplies whatever keys its own table leaves out."""


class Word(Kind):
    """One of some fixed words. With `numbered`, the value is its position among them."""

    def __init__(self, *words: str, numbered: bool = False) -> None:
        self.words, self.numbered = words, numbered
        self.wants = listed([f'"{word}"' for word in words], "or")

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, str):
            return self.reject(value, spot)
        if (word := fold(value)) not in self.words:
            return spot.report(f"{spot.name} cannot be {shown(value)}. {suggestion(value, self.words)}")
        return self.words.index(word) if self.numbered else word

    def stepped(self, old: object, by: int) -> object:
        at = self.words.index(fold(str(old))) + by if fold(str(old)) in self.words else -1
        return self.words[at] if 0 <= at < len(self.words) else None


class Skill(Word):
    """One of a rule set's skills, or of the file's own."""

    def read(self, value: object, spot: Spot) -> Any:
        known = SKILL_ALIASES.get(fold(value), value) if isinstance(value, str) else value
        if isinstance(known, str) and fold(known) not in (*self.words, *spot.skills):
            advice = suggestion(known, (*spot.skills, *self.words))
            return spot.report(f"There is no skill called {shown(value)}. {advice} {_OWN_SKILLS}")
        return fold(known) if isinstance(known, str) else self.reject(value, spot)


class NewSkill(Id):
    def read(self, value: object, spot: Spot) -> Any:
        word = super().read(value, spot)
        return SKILL_ALIASES.get(word, word)


class Parsed(Kind):
    """A value with its own notation, such as a dice code. `parse` raises ValueError with the cause."""

    def __init__(self, parse: Callable[[object], object], wants: str, schema: Mapping[str, object]) -> None:
        self.parse, self.wants, self.schema = parse, wants, schema

    def read(self, value: object, spot: Spot) -> Any:
        try:
            return self.parse(value)
        except ValueError as cause:
            return spot.report(f"{spot.name} must be {self.wants}, not {shown(value)}. {cause}".strip())


class ListOf(Kind):
    """A lone word or sentence counts as a list of one."""

    def __init__(self, kind: Kind, most: int, least: int = 0, lone: bool = False) -> None:
        """With `lone`, so does a lone table."""
        self.kind, self.most, self.least, self.lone = kind, most, least, lone
        self.wants = f"a list in square brackets, each item {kind.wants}"

    def plus(self, old: object, new: object) -> object:
        if self.least == self.most and isinstance(old, list) and isinstance(new, list):  # such as [3, 2]
            alike = len(old) == len(new) and all(type(each) is int for each in (*old, *new))
            return [one + other for one, other in zip(old, new, strict=True)] if alike else new
        return None

    def stepped(self, old: object, by: int) -> object:
        """A pair such as [3, 2] steps by its last number."""
        if self.least == self.most and isinstance(old, list | tuple):
            last = self.kind.stepped(old[-1], by)
            return None if last is None else [*old[:-1], last]
        return None

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, dict if self.lone else str) and (
            self.lone or isinstance(self.kind, Text | Id | Word)
        ):
            return (self.kind.read(value, spot),)
        if isinstance(value, dict) and self.kind.wants == TABLE:
            spot.report(f"{spot.name} is a list. Start each entry with double brackets: [[{spot.header}]].")
            value = [value]
        if isinstance(value, str) and self.lone:
            return spot.report(f'{spot.name} takes a table. Write {spot.name} = {{ text = "..." }}.')
        if isinstance(value, str) and self.kind.base and len(value) <= 40:
            return spot.report(f"{spot.name} is a list of tables. Write [{{ use = {shown(value)} }}].")
        if not isinstance(value, list):
            return self.reject(value, spot)
        if spot.lenient:  # of two entries with one id, the later counts
            ids = [fold(str(name)) if (name := value_of(item, "id")) else at for at, item in enumerate(value)]
            value = [*dict(zip(ids, value, strict=True)).values()][: self.most]
        if len(value) > self.most:
            return spot.report(f"{spot.name} has {len(value):,} entries, and the limit is {self.most:,}.")
        if len(value) < self.least:
            has = f"has only {len(value)}" if value else "is empty"
            return spot.report(f"{spot.name} {has}, and needs at least {self.least}.")
        items = tuple([self.kind.read(item, spot.at(index)) for index, item in enumerate(value)])
        seen = set()
        for index, item in enumerate(items):
            if (name := getattr(item, "id", None)) and name in seen:
                spot.at(index, "id").report(f'Two {spot.name} have the id "{name}". Give each its own.')
            seen.add(name)
        return items


def entries(table: Mapping[str, object], spot: Spot) -> Iterable[tuple[str, object, Spot]]:
    """A table's entries under their folded keys."""
    seen: dict[str, str] = {}
    for key, value in table.items():
        if (first := seen.setdefault(fold(key), key)) != key:
            spot.at(key).report(f"{key} is given twice, once as {first}. Keep one.")
        else:
            yield fold(key), value, spot.at(key)


class Home(NamedTuple):
    """A table in which some key is at home."""

    path: tuple[str, ...]
    where: str
    repeats: bool = False  # it is one of a list of tables


class Stray(NamedTuple):
    advice: str
    meant: str = ""  # the key of this same table that it is a slip for


def stray(name: str, known: Iterable[str], table: Spot) -> Stray:
    """Advice on a key that `table` does not have: another spelling, or another table."""
    known = list(known)
    homes: Mapping[str, list[Home]] = table.root.homes if table.root else {}
    here = tuple(fold(key) for key in table.path if isinstance(key, str))

    def found(key: str, kin: bool) -> list[Home]:
        fitting = [home for home in homes.get(key, ()) if not kin or home.path[:1] in (here[:1], ())]
        below = [home for home in fitting if here and home.path[: len(here)] == here]
        fitting = below or fitting
        least = min((len(home.path) for home in fitting), default=0)
        return [home for home in fitting if len(home.path) == least][:3]

    def move(key: str, kin: bool) -> str:
        wheres = [home.where for home in found(key, kin)]
        return listed([*wheres[:1], *(where.removeprefix("under ") for where in wheres[1:])], "or")

    def is_elsewhere(home: Home) -> bool:
        """Whether it is a key of some other thing, and not of this thing or of one that holds it."""
        return bool(here) and home.repeats and here[: len(home.path)] != home.path

    spelled = {fold(key): key for key in known}
    # A key of three letters with one wrong is too unlike for `nearest`.
    slips = (key for key in spelled if len(key) == len(name) == 3 and sum(map(str.__eq__, key, name)) == 2)
    close = nearest(name, spelled) or next(slips, None)
    where = move(name, True)
    if close and not where:
        return Stray(f"Did you mean {spelled[close]}?", close)
    if where := where or move(name, False):
        alike = close and close.removesuffix("s") == name.removesuffix("s")
        if not alike and all(map(is_elsewhere, found(name, True) or found(name, False))):
            return Stray(
                f"It has a meaning only {where}. {suggestion(name, known).replace('The', 'Here the', 1)}"
            )
        return Stray(
            f"Did you mean {close}? If not, it belongs {where}." if alike else f"It belongs {where}."
        )
    if (close := nearest(name, homes)) and (where := move(close, True)):
        return Stray(f"Did you mean {close}? That belongs {where}.")
    return Stray(suggestion(name, known))


class MapOf(Kind):
    """A table whose keys are some fixed words, or any words if none are given."""

    def __init__(
        self,
        kind: Kind,
        keys: Iterable[str] | Callable[[], Iterable[str]] = (),
        noun: str = "key",
        absent: object = 0,  # what a key that is left out counts as
    ) -> None:
        self.kind, self._keys, self.noun, self.absent = kind, keys, noun, absent
        self.aliases = SKILL_ALIASES if noun == "skill" else {}
        self.wants = f"a table that gives each {noun} {kind.wants}"

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(self._keys() if callable(self._keys) else self._keys)

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, dict):
            return self.reject(value, spot)
        found = {}
        for key, item, here in entries(value, spot):
            known = (*self.keys, *spot.skills) if self.noun == "skill" else self.keys
            key = self.aliases[key] if self.aliases.get(key) in known else key
            if key in found:
                here.report(f"{here.name} is another name for {key}, which is given too. Keep one.")
            elif known and key not in known:
                advice = stray(key, known, spot).advice
                here.report(f"There is no {self.noun} called {here.name}. {advice}")
            else:
                found[key] = self.kind.read(item, here)
        return found

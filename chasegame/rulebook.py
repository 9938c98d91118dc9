"""The rules in words. `why`, `rules` and the docs all read them from here."""

from collections.abc import Mapping
from functools import cache
from string import Template
from typing import NamedTuple

from chasegame.folders import shipped
from chasegame.rules import route, sets
from chasegame.words import fold, titled

TAGS = {
    "written": "the source says so",
    "parent": "from the larger game that the source assumes",
    "ruling": "the source is unclear or contradicts itself, and we chose",
    "house": "we added it",
}


class Entry(NamedTuple):
    id: str
    tag: str
    text: str
    topic: str
    brief: bool = False  # it belongs on the one-page reference


class Topic(NamedTuple):
    id: str
    title: str
    rules: tuple[Entry, ...]


def _figures(rules: str) -> dict[str, str]:
    """A table gives `$name` for the whole of it, and `$name_key` for each entry."""
    found: dict[str, str] = {}
    for name, value in {"obstacle_on": route.OBSTACLE_ON, **sets.guide(rules).figures()}.items():
        if isinstance(value, Mapping):
            found |= {f"{name}_{key}".replace("-", "_"): str(each) for key, each in value.items()}
            value = ", ".join(f"{titled(str(key))} {each}" for key, each in value.items())
        found[name] = str(value)
    return found


@cache
def topics(rules: str) -> dict[str, Topic]:
    """A set's own topics, then the common ones. A set may add to a common topic, and replace its rules."""
    figures = _figures(rules)
    own, common = shipped(f"rulebook/{rules}"), shipped("rulebook/common")
    found = {}
    for name in {**own, **common}:
        parts = [book[name] for book in (common, own) if name in book]
        written = {rule["id"]: rule for part in parts for rule in part["rules"]}
        entries = [
            Entry(**rule | {"text": Template(rule["text"]).substitute(figures)}, topic=name)
            for rule in written.values()
        ]
        found[name] = Topic(name, parts[0]["title"], tuple(entries))
    return found


@cache
def entries(rules: str) -> dict[str, Entry]:
    return {entry.id: entry for topic in topics(rules).values() for entry in topic.rules}


def search(rules: str, query: str) -> list[Topic]:
    """A topic by its name or one of its moves, or else every rule that has all the words."""
    word, book = fold(query), topics(rules)
    named = [topic for topic in book.values() if word in (topic.id, fold(topic.title))] or [
        book[move["rule"]]
        for verb, move in shipped(f"moves/{rules}")["moves"].items()
        if word in (verb, fold(move["label"]), *map(fold, move["phrases"]))
    ]
    if named:
        return named[:1]
    found = []
    for topic in book.values():
        matching = tuple(
            entry
            for entry in topic.rules
            if all(part in fold(f"{topic.title} {entry.tag} {entry.text}") for part in word.split("-"))
        )
        if matching:
            found.append(topic._replace(rules=matching))
    return found

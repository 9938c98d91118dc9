"""The rules in words. `why`, `rules` and the docs all read them from here."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from string import Template
from typing import NamedTuple

from chasegame.folders import shipped
from chasegame.rules import route
from chasegame.rules.guide import guide_to
from chasegame.words import fold, titled

TAGS = {
    "written": "the source says so",
    "parent": "from the larger game that the source assumes",
    "ruling": "the source is unclear or contradicts itself, and we chose",
    "house": "we added it",
}
OURS = {"ruling": "our ruling", "house": "a house rule"}


class Entry(NamedTuple):
    id: str
    tag: str
    text: str
    topic: str
    see: tuple[str, ...] = ()  # rules that qualify it, which `why` quotes along with it

    @property
    def gist(self) -> str:
        """A ruling ends by saying what the source left open. This is the rule without that."""
        return re.sub(r"[.;] [Tt]he source.*", ".", self.text)


class Topic(NamedTuple):
    id: str
    title: str
    rules: tuple[Entry, ...]


def figures(rules: str) -> dict[str, str]:
    """A table gives `$name` for the whole of it, and `$name_key` for each entry."""
    found: dict[str, str] = {}
    for name, value in {"obstacle_on": route.OBSTACLE_ON, **guide_to(rules).figures()}.items():
        if isinstance(value, Mapping):
            found |= {f"{name}_{key}".replace("-", "_"): str(each) for key, each in value.items()}
            value = ", ".join(f"{titled(str(key))} {each}" for key, each in value.items())
        found[name] = str(value)
    return found


@cache
def topics(rules: str) -> dict[str, Topic]:
    """A set's own topics, then the common ones. A set may add to a common topic, and replace its rules."""
    numbers = figures(rules)
    own, common = shipped(f"rulebook/{rules}"), shipped("rulebook/common")
    found = {}
    for name in {**own, **common}:
        parts = [book[name] for book in (common, own) if name in book]
        written = {rule["id"]: rule for part in parts for rule in part["rules"]}
        entries = [
            Entry(
                id, rule["tag"], Template(rule["text"]).substitute(numbers), name, tuple(rule.get("see", ()))
            )
            for id, rule in written.items()
        ]
        found[name] = Topic(name, parts[0]["title"], tuple(entries))
    return found


@cache
def entries(rules: str) -> dict[str, Entry]:
    return {entry.id: entry for topic in topics(rules).values() for entry in topic.rules}


def named(rules: str, query: str) -> Topic | None:
    """A topic by its name or by one of its moves, in the singular or the plural."""
    word, book = fold(query), topics(rules)
    names: list[tuple[Topic, Sequence[str]]] = [
        (topic, (topic.id, topic.title, topic.title.removeprefix("The "))) for topic in book.values()
    ]
    names += [
        (book[move["rule"]], (verb, move["label"], *move["phrases"]))
        for verb, move in shipped(f"moves/{rules}")["moves"].items()
    ]
    for wanted in ({word}, {f"{word}s", word.removesuffix("s")}):
        for topic, own in names:
            if wanted.intersection(map(fold, own)):
                return topic
    return None


def search(rules: str, query: str) -> list[Topic]:
    """A named topic, or else every rule that has all the words. A tag matches only the rules that bear it."""
    if topic := named(rules, query):
        return [topic]

    def fits(topic: Topic, entry: Entry) -> bool:
        words = re.findall(r"\w+", f"{topic.title} {entry.text}".casefold())
        return all(
            part == entry.tag if part in TAGS else any(word.startswith(part) for word in words)
            for part in parts
        )

    parts = re.findall(r"\w+", query.casefold())
    parts = [part.removesuffix("s") or part for part in parts if part != "rules" or not parts[1:]]
    found = [
        topic._replace(rules=tuple(entry for entry in topic.rules if fits(topic, entry)))
        for topic in topics(rules).values()
    ]
    return [topic for topic in found if topic.rules and parts]

"""Finds the runners and the crew that a game master names."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from chasegame.errors import Misuse, Refused
from chasegame.modes.matching import leading, matches, one
from chasegame.rules.chase import Chase
from chasegame.rules.referee import Person
from chasegame.rules.scenario import Scenario
from chasegame.scenario import party

T = TypeVar("T")
Names = Mapping[T, Sequence[str]]  # each one's id, and then its name
EVERYONE = ("all", "everyone", "everybody")
NO_ONE = ("none", "nobody", "same")


class Called(NamedTuple):
    id: str
    name: str


def cast(scenario: Scenario) -> dict[int, Called]:
    return {who: Called(runner.id, runner.name) for who, runner in enumerate(scenario.cast)}


def people(chase: Chase) -> dict[Person, Called]:
    """The runners, and then everyone aboard them. A party's members are its crew."""
    found = {Person(who): names for who, names in cast(chase.scenario).items()}
    for who, runner in enumerate(chase.runners):
        for seat, each in enumerate(runner.sheet.crew, 1):
            found[Person(who, seat)] = Called(each.id, each.name)
    return found


def runner(scenario: Scenario, text: str) -> int:
    return one(text, cast(scenario), "runner")


def first_of(known: Names[T], text: str) -> tuple[T, str]:
    """A line that starts with a name, of however many words; and the rest of it."""
    words = text.split()
    for begun, length in leading(words, known):
        found = matches(" ".join(words[:length]), {each: known[each] for each in begun})
        if length > 1 and len(found) == 1:
            return found[0], " ".join(words[length:])
    first = " ".join(words[: 2 if text.casefold().startswith("the ") else 1])
    return one(first.rstrip(",:"), known, "runner"), " ".join(words[len(first.split()) :])


def several(known: Names[T], text: str, everyone: Sequence[T]) -> tuple[list[T], str]:
    """A line that starts with all, or with names that have commas or "and" between."""
    first, _, rest = text.partition(" ")
    if first.casefold() in EVERYONE:
        return list(everyone), rest.strip()
    found, words = list[T](), text.split()
    while True:
        cut = next((at + 1 for at, word in enumerate(words) if word.endswith(",")), len(words))
        who, rest = first_of(known, " ".join(words[:cut]))
        found.append(who)
        joined, words = not rest and cut < len(words), rest.split() + words[cut:]
        if words[1:] and words[0].casefold() == "and":
            del words[0]
        elif not joined:
            return list(dict.fromkeys(found)), " ".join(words)


def each_of(known: Names[T], text: str, everyone: Sequence[T]) -> list[T]:
    """Nothing but names, with commas or spaces between; or all, or none."""
    if text.casefold().strip() in (*EVERYONE, "none"):
        return [] if text.casefold().strip() == "none" else list(everyone)
    found: list[T] = []
    for part in text.replace(" and ", ",").split(",") if text.strip(", ") else [""]:
        while part.strip() or not found:
            who, part = first_of(known, part)
            found.append(who)
    return list(dict.fromkeys(found))


def addressed(known: Names[T], text: str) -> dict[T, str]:
    """Dice by name, as in `sable 13 brin 4`. Without a name they are the first one's."""
    found: dict[T, list[str]] = {}
    current = next(iter(known))
    for word in text.split():
        whole = any(leading([word], known, whole=True))
        named = matches(word, known) if word[0].isalpha() and (whole or len(word) > 2) else []
        if named[1:] or (named and found.get(named[0])):
            raise Refused(f'Give each of them dice once, by id, and not as "{word[:60]}".')
        current = named[0] if named else current
        found.setdefault(current, []).extend([] if named else [word])
    return {each: " ".join(words).strip(",;") for each, words in found.items()}


def anyone(chase: Chase, text: str) -> list[Person]:
    return each_of(people(chase), text, [*map(Person, range(len(chase.runners)))])


def usual_people(scenario: Scenario, brought: Path | None) -> list[int]:
    """The runners that have been brought, or else the side that the scenario is written for."""
    runners = range(len(scenario.cast))
    if not brought:
        return [who for who in runners if scenario.side_of(who) == scenario.side_of(scenario.seat)]
    ids = [each.id for each in party.load(brought, scenario).runners]
    return [who for who in runners if any(each.id in ids for each in scenario.characters(who))]


def flagged(chase: Chase, text: str) -> list[Person]:
    """Those whom --people names."""
    try:
        return anyone(chase, text)
    except Refused as problem:
        raise Misuse(f"--people: {problem}") from None

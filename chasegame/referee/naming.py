"""Finds what a game master means by a few typed letters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from chasegame.errors import Refused
from chasegame.rules.scene import Scene
from chasegame.words import listed, nearest, words_of

T = TypeVar("T")
_MOST_LISTED = 12


def matches(text: str, known: Mapping[T, Sequence[str]]) -> list[T]:
    """`known` gives each thing's names, its id first. Whole names come before the starts of words."""
    said = words_of(text)
    words = {thing: words_of(" ".join(names)) for thing, names in known.items() if said}
    return (
        [thing for thing, names in known.items() if text.strip().casefold() == names[0].casefold()]
        or [thing for thing in words if said in map(words_of, known[thing])]
        or [thing for thing, own in words.items() if set(said) <= set(own)]
        or [thing for thing, own in words.items() if all(_begins(part, own) for part in said)]
    )


def _begins(part: str, words: Sequence[str]) -> bool:
    return any(each.startswith(part) for each in words)


def one(text: str, known: Mapping[T, Sequence[str]], noun: str) -> T:
    found = matches(text, known)
    if len(found) == 1:
        return found[0]
    ids = [known[thing][0] for thing in found or known]
    choices = listed(ids if len(ids) <= _MOST_LISTED else [*ids[:_MOST_LISTED], "another"], "or")
    if found or not text.strip():
        raise Refused(f"Which {noun}: {choices}?")
    close = nearest(text.casefold(), ids)
    raise Refused(
        f'No {noun} is called "{text[:60]}". ' + (f"Did you mean {close}?" if close else f"Use {choices}.")
    )


def word(text: str, words: Iterable[str], noun: str) -> str:
    return one(text, {each: [each] for each in words}, noun)


def cast(scene: Scene) -> dict[int, Sequence[str]]:
    return {who: (runner.id, runner.name) for who, runner in enumerate(scene.cast)}


def runner(scene: Scene, text: str) -> int:
    return one(text, cast(scene), "runner")


def runner_and_rest(scene: Scene, text: str) -> tuple[int, str]:
    """A line that starts with a runner's name, of however many words."""
    words, known = text.split(), cast(scene)
    for length in range(min(len(words), 8), 1, -1):
        if len(found := matches(" ".join(words[:length]), known)) == 1:
            return found[0], " ".join(words[length:])
    return runner(scene, " ".join(words[:1])), " ".join(words[1:])


def runners(scene: Scene, text: str) -> list[int]:
    """Several, with commas or spaces between; or all, or none."""
    if text.casefold().strip() in ("all", "none"):
        return list(range(len(scene.cast))) * (text.casefold().strip() == "all")
    found: list[int] = []
    for part in text.replace(" and ", ",").split(",") if text.strip(", ") else [""]:
        while part.strip() or not found:
            who, part = runner_and_rest(scene, part)
            found.append(who)
    return list(dict.fromkeys(found))

"""The one matcher of typed words: finds which of some named things a few letters mean."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from chasegame.errors import Refused
from chasegame.modes.shown import Row
from chasegame.words import listed, nearest, words_of

T = TypeVar("T")
_MOST_LISTED = 12


class NotUnderstood(Refused):
    """The line names no answer at all, so it may yet be the start of a command."""


def matches(text: str, known: Mapping[T, Sequence[str]], numbered: bool = False) -> list[T]:
    """`known` gives each thing's names, its id first. The closest kind of match decides."""
    said, typed = words_of(text), text.strip().casefold()
    if exact := [thing for thing, names in known.items() if typed == names[0].casefold()]:
        return exact[:1]
    if numbered and len(said) == 1 and said[0].isdecimal():
        return [thing for at, thing in enumerate(known, 1) if said == [str(at)] and "-" not in typed]
    spelled = {thing: [*map(words_of, names)] for thing, names in known.items() if said}
    words = {thing: {word for name in names for word in name} for thing, names in spelled.items()}
    tiers = (
        [thing for thing, names in spelled.items() if said in names],
        [thing for thing, names in spelled.items() if " ".join(names[0]).startswith(" ".join(said))],
        [thing for thing, own in words.items() if own.issuperset(said)],
        [thing for thing, own in words.items() if all(_begins(part, own) for part in said)],
    )
    return next((tier for tier in tiers if len(tier) == 1), None) or next(filter(None, tiers), [])


def _begins(part: str, words: Iterable[str]) -> bool:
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
    advice = f"Did you mean {close}?" if close else f"Use {choices}."
    raise Refused(f'No {noun} is called "{text[:60]}". {advice}')


Word = TypeVar("Word", bound=str)


def word(text: str, words: Iterable[Word], noun: str) -> Word:
    return one(text, {each: [each] for each in words}, noun)


def row_named(rows: Sequence[Row], text: str) -> Row | None:
    found = matches(text, {at: (row.command, row.label) for at, row in enumerate(rows)}, numbered=True)
    return rows[found[0]] if len(found) == 1 else None

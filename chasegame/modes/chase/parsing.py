"""Reads a typed line as one of the options: a number, a word, a prefix or a plain phrase."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from chasegame.engine.table import Move
from chasegame.errors import Refused
from chasegame.modes.chase.offers import Offer
from chasegame.modes.matching import NotUnderstood, matches
from chasegame.wording import MoveWords
from chasegame.words import listed, nearest, words_of

_FILLER = frozenset({
    "the", "a", "an", "at", "to", "on", "with", "my", "i", "it", "them", "him", "her", "into", "through",
    "up", "down", "and", "for", "off", "please",
})  # fmt: skip


def pick(
    text: str,
    offers: Sequence[Offer],
    maneuvers: Mapping[str, MoveWords],
    refusal: Callable[[str], str],
    others: Iterable[str] = (),
) -> Move:
    """`refusal` says why a maneuver is not on offer. `others` are further words worth suggesting."""
    words = words_of(text)
    for option in offers:
        if text.strip().casefold() == option.command or words == words_of(option.command):
            return option.move
    if len(words) == 1 and words[0].isdecimal():
        if len(words[0]) < 6 and 1 <= int(words[0]) <= len(offers) and "-" not in text:
            return offers[int(words[0]) - 1].move
        raise Refused(f"The options are numbered 1 to {len(offers)}.")
    while words[1:] and words[0] in ("i", "please", "try", "to", "be"):
        words.pop(0)
    offered = {option.move.verb for option in offers}
    verbs, rest = _verbs(words, maneuvers, offered)
    if not verbs:
        if words and len(named := _named(offers, words)) == 1 and not _FILLER.issuperset(words):
            return named[0].move
        close = nearest(" ".join(words[:1]), [*maneuvers, *others])
        advice = f"Did you mean {close}?" if close else f"Try {_examples(offers)}, or help."
        raise NotUnderstood(f'"{text.strip()[:60]}" is not a move. {advice}')
    fitting = [option for option in offers if option.move.verb in verbs]
    if not fitting:
        raise Refused(f"{refusal(verbs[0])} You can {_examples(offers)}.")
    if any(option.move != Move(option.move.verb) for option in fitting):
        fitting = _narrowed(fitting, rest)
    if len(fitting) > 1:
        raise Refused(f"Which one: {listed([option.command for option in fitting], 'or')}?")
    return fitting[0].move


def _examples(offers: Sequence[Offer]) -> str:
    return listed([option.command for option in offers[:3]], "or")


def _verbs(
    words: list[str], maneuvers: Mapping[str, MoveWords], offered: set[str]
) -> tuple[list[str], list[str]]:
    """The maneuvers that the line starts by naming, and the words left over."""
    if words[:1] == ["go"] and words[1:2] and words[1] in maneuvers:
        words = words[1:]
    found = [
        (len(phrase), verb in offered, phrase == [verb], verb)
        for verb, maneuver in maneuvers.items()
        for phrase in map(words_of, (verb, maneuver.label, *maneuver.phrases))
        if words[: len(phrase)] == phrase
    ]
    if found:
        best = max(found)
        return [verb for *rank, verb in found if tuple(rank) == best[:3]], words[best[0] :]
    start = " ".join(words)
    by_verb = [verb for verb in maneuvers if words and verb.startswith(words[0])]
    by_label = [verb for verb, each in maneuvers.items() if start and each.label.casefold().startswith(start)]
    if offered.intersection(by_verb) or not by_label:
        return by_verb, words[1:]
    return by_label, []


def _named(offers: Sequence[Offer], words: Sequence[str]) -> list[Offer]:
    said = " ".join(word for word in words if word not in _FILLER)
    found = matches(said, {at: (option.command, option.label) for at, option in enumerate(offers)})
    return [offers[at] for at in found] if said else list(offers)


def _narrowed(offers: Sequence[Offer], words: Sequence[str]) -> list[Offer]:
    if named := _named(offers, words):
        return named
    commands = listed([option.command for option in offers], "or")
    raise Refused(f'"{" ".join(words)[:60]}" is not open to that move now. You can {commands}.')

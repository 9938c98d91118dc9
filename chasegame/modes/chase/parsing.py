"""Reads a typed line as one of the options: a number, a word, a prefix or a plain phrase."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from chasegame.analysis.plans import single
from chasegame.analysis.walk import plan_of
from chasegame.engine.table import Move, Plan
from chasegame.errors import Refused
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import NotUnderstood, matches
from chasegame.rules.ruleset import rule_set
from chasegame.rules.turn import Part
from chasegame.wording import MoveWords
from chasegame.words import listed, nearest, words_of

_FILLER = frozenset({
    "the", "a", "an", "at", "to", "on", "with", "my", "i", "it", "them", "him", "her", "into", "through",
    "up", "down", "and", "for", "off", "please",
})  # fmt: skip


def listed_offer(text: str, offers: Sequence[Offer]) -> Offer | None:
    """By its number, or by all the words that the list gives it."""
    words = words_of(text)
    if len(words) == 1 and words[0].isdecimal():
        if len(words[0]) < 6 and 1 <= int(words[0]) <= len(offers) and "-" not in text:
            return offers[int(words[0]) - 1]
        raise Refused(f"The options are numbered 1 to {len(offers)}.")
    exact = [each for each in offers if text.casefold() == each.command]
    return next(
        iter(exact or (each for each in offers if words in (words_of(each.command), words_of(each.scene)))),
        None,
    )


def moves_in(session: Session, parts: Sequence[Part], text: str, others: Iterable[str], bare: bool) -> Plan:
    """The moves that a line names, for the question in hand and for those that follow it this round."""
    chase, choice = parts[0]
    if exact := [move for move in choice.moves if text.casefold() == chase.command(move)]:
        return plan_of(choice, exact[0])
    if found := session.guide.plan(chase, choice, text, bare):
        return tuple(found)
    offers = [Offer(session, single(*part, move)) for part in parts for move in part.choice.moves]
    words = text.replace(",", " ").split()
    attitudes = [
        each
        for each in offers
        if choice.ask == "attitude" and each.choice is choice and each.command in words
    ]
    if attitudes and words[1:]:
        words.remove(attitudes[0].command)
        text = " ".join(words)
    else:
        attitudes = []
    refusal = partial(rule_set(chase.rules.name).refusal, chase, choice)
    return (
        *(each.plan[0] for each in attitudes[:1]),
        _pick(text, offers, session.wording.moves, refusal, others).plan[0],
    )


def _pick(
    text: str,
    offers: Sequence[Offer],
    maneuvers: Mapping[str, MoveWords],
    refusal: Callable[[str], str],
    others: Iterable[str] = (),
) -> Offer:
    """`refusal` says why a maneuver is not on offer. `others` are further words worth suggesting."""
    words = words_of(text)
    for option in offers:
        if text.strip().casefold() == option.command or words == words_of(option.command):
            return option
    while words[1:] and words[0] in ("i", "please", "try", "to", "be"):
        words.pop(0)
    offered = {option.move.verb for option in offers}
    verbs, rest = _verbs(words, maneuvers, offered)
    if not verbs:
        if words and len(named := _named(offers, words)) == 1 and not _FILLER.issuperset(words):
            return named[0]
        close = nearest(" ".join(words[:1]), [*maneuvers, *others])
        advice = f"Did you mean {close}?" if close else f"Try {_examples(offers)}, or help."
        raise NotUnderstood(f'"{text.strip()[:60]}" is not a move. {advice}')
    fitting = [option for option in offers if option.move.verb in verbs]
    if not fitting:
        raise Refused(f"{refusal(verbs[0])} You can {_examples(offers)}.")
    fitting = [option for option in fitting if option.choice is fitting[0].choice]
    if any(option.move != Move(option.move.verb) for option in fitting):
        fitting = _narrowed(fitting, rest)
    if len(fitting) > 1:
        raise Refused(f"Which one: {listed([option.command for option in fitting], 'or')}?")
    return fitting[0]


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

"""Whether a line says what its move does, or only shares words with it.

The reader finds the move that has a use for every word. That is not enough: a move that has a use for
"drop" and for "the rope" need not be to drop the rope. So the line's verb, its object and its direction
are each held to the move's own. A line that fails is asked about, which costs nothing.
"""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from chasegame.modes.matching import english, stems
from chasegame.modes.senses import KEY, Reading, Role, Sense, T, Token
from chasegame.modes.thesaurus import has_a_group, meanings

PARTICLES = ("up", "down", "out", "off", "away")


class _Word(NamedTuple):
    token: Token
    force: int


class Sentence(NamedTuple):
    verb: _Word
    link: str  # the particle or preposition after the verb
    things: Sequence[_Word]  # the name that comes next
    words: Sequence[_Word]


def is_a_name(word: _Word) -> bool:
    ends = ("where", "bound", "slight", "filler", "manner", "care")
    plain = not any(word.token.text in english(each) for each in ends)
    going = any(word.token.own & english(each) for each in ("motion", "haste"))
    return plain and (Role.NOUN in word.token.role or not (going or word.token.text.endswith("ing")))


def sentence(reading: Reading[T], doers: Collection[str] = ()) -> Sentence | None:
    """Its deed, less who does it, what leads up to it and why."""
    words = [_Word(token, reading.used[at]) for at, token in reading.tokens.items() if at in reading.used]
    words = [each for each in words if Role.ASIDE not in each.token.role]
    words = [each for each in words if Role.EARLY not in each.token.role] or words
    before = english("filler").union(english("manner"), doers)
    start = next((at for at, each in enumerate(words) if each.token.text not in before), len(words))
    if not words[start:] or Role.NOUN in words[start].token.role:
        return None
    verb, *rest = words[start:]
    link = rest.pop(0).token.text if rest and not is_a_name(rest[0]) else ""
    if rest and not link and rest[0].token.after in english("filler") - {verb.token.after}:
        link = rest[0].token.after  # such as "for", which no move needs a use for
    things = [*takewhile(is_a_name, rest)]
    is_a_verb = Role.VERB in verb.token.role or verb.token.text in english("motion")
    if not (is_a_verb or link or (things and Role.NOUN in things[0].token.role)):
        return None
    return Sentence(verb, link, things, words)


def says(words: Sequence[_Word], known: set[str] | frozenset[str]) -> bool:
    return any(each.token.forms & known for each in words)


def _meant(label: str) -> set[str]:
    return {each for word in stems(label) for each in meanings(word)}


def goes_another_way(said: Sentence, label: str) -> bool:
    """As "fly over the cable" does, where the move is to dip under it."""
    ways = {name: english(name, "ways") for name in ("over", "under", "through", "behind")}
    its = {name for name, words in ways.items() if _meant(label) & words}
    typed = {name for name, words in ways.items() if says([said.verb], words) or said.link in words}
    return bool(its and typed & {"over", "under"} and its.isdisjoint(typed))


def is_another_deed(said: Sentence, sense: Sense[T], label: str) -> bool:
    """To blow out a lantern is not to blow it, nor is to drink from a bowl to spill it."""
    verb, link = said.verb.token, said.link
    if not link or sense.has(verb.own, {link}):
        return False
    if link in ("out", "off") and verb.text in english("mounting") and not said.words[2:]:
        return True
    if link == "here" and verb.text not in english("motion"):  # "stay here"
        return True
    if link in ("from", "behind") and link not in _meant(label) and said.things:
        return said.things[-1].force == KEY
    phrasal = link in PARTICLES and has_a_group(f"{verb.text} {link}")
    return phrasal and bool(said.things) and verb.text not in english("motion")

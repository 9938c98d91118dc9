"""The events that can be narrated, and the stock lines for each."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from chasegame.folders import shipped
from chasegame.story.grammar import PARTY_WORDS

_ALWAYS = (*PARTY_WORDS, "place")
_BENDS = re.compile(r"\b(?:corner|bend|turning)s?\b(?! of)|\b(?:the|a|one|next|each|hard) turns?\b")
_BRINGS = {"obstacle": ("obstacle", "the_obstacle"), "exit": ("exit", "destination")}


class Stock(NamedTuple):
    """One table of `content/narration`. Its other keys are tags, and hold the lines that need those tags."""

    about: str = ""
    effect: str = ""  # what the rules did, for the line under the prose
    brief: str | None = None  # the same for the short line of dice, if that differs; empty for nothing
    rule: str = ""  # the rulebook entry that `why` cites
    facts: tuple[str, ...] = ()  # the placeholders that it adds
    beat: bool = False  # it starts a paragraph
    group: bool = False  # one sentence can serve several runners
    personal: bool = False  # of a party, it means one member or a few, and not the whole
    implied_by: tuple[str, ...] = ()  # it needs no prose after one of these
    supersedes: tuple[str, ...] = ()  # these need no prose when this befalls the same runner just after
    aside: bool = False  # unless it touches the player, it is left off the short line and out of a crowd
    main: bool = False  # when it befalls the player, it stays on a screen that is short of room
    routine: bool = False  # unless it bears on the player, the most crowded screen can do without it
    threat: bool = False  # it is on the short line only if the player is its target
    once: bool = False  # its stock lines are only for the first time that it befalls a runner
    landmark: bool = False  # the scenario's own lines come first, however often the player has seen them
    ranks: tuple[tuple[str, ...], ...] = ()  # it opens an exchange, which tells only the first of each list
    move: str = ""  # it is told when the player chooses this move, which has no event in the rules
    steered: str = ""  # the event that is told in its place when one of the crew has the helm
    lines: tuple[tuple[frozenset[str], str], ...] = ()

    @property
    def placeholders(self) -> tuple[str, ...]:
        return (*_ALWAYS, *(word for fact in self.facts for word in _BRINGS.get(fact, (fact,))))


def _needs(tags: str, line: str) -> frozenset[str]:
    # Several runners do not share one stride or one hull, and open ground has no corners.
    bends = ("turn" in line or "corner" in line or "bend" in line) and _BENDS.search(line)  # a slow search
    implied = ({"one"} if "$who's" in line else set()) | ({"winding"} if bends else set())
    return frozenset(tags.split()) - {"any"} | implied


def _extended(stock: Stock, table: Mapping[str, Any]) -> Stock:
    settings = {key: value for key, value in table.items() if key in Stock._fields}
    lines = [
        (_needs(tags, line), line) for tags, found in table.items() if tags not in settings for line in found
    ]
    return stock._replace(**settings, lines=(*stock.lines, *lines))


@cache
def events(rules: str) -> dict[str, Stock]:
    """A rule set's file adds events of its own, and may add to the common ones."""
    found: dict[str, Stock] = {}
    for name in dict.fromkeys(("common", rules)):
        for kind, table in shipped(f"narration/{name}").items():
            found[kind] = _extended(found.get(kind, Stock()), table)
    return found

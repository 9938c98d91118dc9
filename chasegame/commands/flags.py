"""Reads the flags that several commands share."""

from collections.abc import Sequence

from chasegame.engine.seeds import fresh_seed
from chasegame.errors import Misuse
from chasegame.forms.kinds import suggestion
from chasegame.rules import sets
from chasegame.words import fold


def one_of(words: Sequence[str], wanted: str | None, noun: str) -> str:
    """The first, by default."""
    if (word := words[0] if wanted is None else fold(wanted)) not in words:
        raise Misuse(f'There is no {noun} called "{wanted}". {suggestion(word, words)}')
    return word


def rule_set_named(name: str | None) -> str:
    return one_of(list(sets.forms()), name, "rule set")


def seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed

"""Which places and tricks a run may use. Runs with neighbouring seeds get different halves of each pool."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import TypeVar

from chasegame.dealing.pool import STYLES, Trick
from chasegame.engine.seeds import shuffled

T = TypeVar("T")
TURNS, _STRIDE = 12, 5  # each seed's half starts so many twelfths farther round


def half(things: Sequence[T], seed: int, least: int) -> list[T]:
    start = len(things) * (seed * _STRIDE % TURNS) // TURNS
    return [*things[start:], *things[:start]][: max(least, len(things) // 2)]


def in_turn(groups: Sequence[Sequence[T]]) -> list[T]:
    """One from each group, and round again, so that any half has some of each."""
    return [each for row in zip_longest(*groups) for each in row if each is not None]


def tricks(every: Sequence[Trick], seed: int) -> list[Trick]:
    mixed = shuffled(every, Random("tricks").random)
    found = half(in_turn([[each for each in mixed if each.style == style] for style in STYLES]), seed, 1)
    return shuffled(found, Random(f"{seed} tricks").random)


def offers(hand: Sequence[Trick], style: str, count: int) -> list[Trick]:
    """One to start with, and then one after each chase. Every other offer is of the character's own style.

    The first and the last two are for fleeing, as most of a run is.
    """
    found: list[Trick] = []
    for number in range(count):
        own, fleeing = number == 0 or number % 2 == 1, number == 0 or number >= count - 2
        left = [each for each in hand if each not in found]
        found.append(
            min(left, key=lambda each: (fleeing and each.who != "lead", own != (each.style == style)))
        )
    return found

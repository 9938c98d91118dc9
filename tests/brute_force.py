"""Reads every face of every die, with all the runners together."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import prod

from chasegame.engine.branching import Branching
from chasegame.engine.dice import Roll


class TooMany(Exception):
    pass


@cache
def every_face(roll):
    if prod(die.sides for die in roll.dice) > 8000:
        raise TooMany
    return Roll.count(roll)


class BruteForce(Branching):
    def outcomes(self, roll):
        return every_face(roll)


def _weigh(fork, branches):
    whole = sum(weight for _, weight in fork.outcomes)
    pairs = zip(fork.outcomes, branches, strict=True)
    return [(*path, part * weight / whole) for (_, weight), paths in pairs for *path, part in paths]


def endings(start, move, policy, over, watched=(), budget=4000):
    """Each state in which `over` first holds, with the watched events on the way and its chance."""
    first = [move]
    table = BruteForce(lambda chase, choice: first or [policy(chase, choice)])
    states = {None: (start, frozenset(), Fraction(1))}
    while states:
        onward, chances = {}, defaultdict(Fraction)
        for state, seen, chance in states.values():
            for after, told, part in table.unfold(
                state, lambda after, told: [(after, told, Fraction(1))], _weigh
            ):
                if (budget := budget - 1) < 0:
                    raise TooMany
                now = seen | {event for event in told if event[0] in watched}
                if after.ending or over(after):
                    yield after, now, chance * part
                else:
                    onward[after.key(), now] = after, now
                    chances[after.key(), now] += chance * part
        states = {key: (*onward[key], chances[key]) for key in onward}
        first.clear()

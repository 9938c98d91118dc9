"""How a scene plays out, and every way through an adventure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple

from chasegame.engine.budget import Budget, Overrun
from chasegame.modes.adventure.plot import Change, Happening, Held, Leg, Option, Plot, Scene, Thing
from chasegame.rules.pieces import Conditional
from chasegame.scenario.mentions import GAINED, LOST

_HELD_A_STEP = 8  # things held that take as long to copy as one condition takes to test

State = tuple[str, Held]  # arriving at a scene or a chase


class Visit(NamedTuple):
    told: list[Happening]
    held: Held
    to: str  # where it goes straight on to, if it does
    choices: list[Option]


def visit(scene: Scene, held: Held) -> Visit:
    told: list[Happening] = [scene]
    held = scene.leaves(held)
    for passage in scene.passages:
        if passage.fits(held):
            told.append(passage)
            held = passage.leaves(held)
            if passage.to:
                return Visit(told, held, passage.to, [])
    return Visit(told, held, scene.to, offered(scene, held))


def offered(scene: Scene, held: Held) -> list[Option]:
    return [choice for choice in scene.choices if choice.fits(held)]


def _onward(stop: Scene | Leg) -> set[str]:
    if isinstance(stop, Leg):
        return {outcome.to for outcome in stop.outcomes}
    return {stop.to, *(each.to for each in stop.passages), *(each.to for each in stop.choices)}


def _conditions(stop: Scene | Leg) -> tuple[Conditional, ...]:
    return stop.changes if isinstance(stop, Leg) else (*stop.passages, *stop.choices)


def _reached(starts: Iterable[str], ways: Mapping[str, set[str]]) -> set[str]:
    found, edge = set[str](), set(starts)
    while edge:
        found |= edge
        edge = set[str]().union(*(ways.get(name, ()) for name in edge)) - found
    return found


def _asked(plot: Plot) -> dict[str, Held]:
    """For each stop, the things that a condition there or farther on asks about."""
    sources, asked = defaultdict[str, list[str]](list), dict[str, set[str]]()
    for name, stop in plot.stops.items():
        asked[name] = {thing for each in _conditions(stop) for thing in each.asks}
        for other in _onward(stop):
            sources[other].append(name)
    waiting = list(asked)
    while waiting:
        for source in sources[name := waiting.pop()]:
            if not asked[name] <= asked[source]:
                asked[source] |= asked[name]
                waiting.append(source)
    # Which wound comes next depends on those before it.
    wounds = {thing.id for thing in plot.things if thing.harm}
    # And whether a thing can come or go in a chase depends on those whose stunts do that.
    touched = {thing.id: thing.names((*GAINED, *LOST)) for thing in plot.things if thing.stunts}
    for ids in asked.values():
        while more := {name for name in touched.keys() - ids if touched[name] & ids}:
            ids |= more
    return {name: frozenset(ids | wounds if ids & wounds else ids) for name, ids in asked.items()}


def _at_stake(plot: Plot, leg: Leg, held: Held) -> set[str]:
    """The things that the player may gain or lose in the course of a chase."""
    changes = leg.changes_for(held)
    sources: list[Thing | Change] = [*plot.carried(changes, held), *changes]
    return {name for each in sources for name in (each.names(LOST) & held) | (each.names(GAINED) - held)}


class Survey:
    """Follows every choice and every result of a chase, with every wound and thing that it can change."""

    def __init__(self, plot: Plot, budget: Budget) -> None:
        self.plot, self.budget = plot, budget
        self.used: set[object] = set()  # every scene, chase, passage, choice and change that can come up
        self.dead_ends: dict[str, Held] = {}
        self.onward: dict[State, set[State]] = {}
        self._finished: list[State] = []
        self._harms = {0, *(thing.harm for thing in plot.things)}
        asked, first = _asked(plot), plot.scenes[0].id
        waiting = [(first, each.start & asked[first]) for each in plot.characters]
        with suppress(Overrun):
            while waiting:
                state = waiting[-1]
                following = set() if state in self.onward else self._explore(state, asked)
                waiting[-1:] = sorted(following, key=lambda each: (each[0], _simplest(each[1])))
        left = _reached(
            [name for name, _ in waiting], {name: _onward(each) for name, each in plot.stops.items()}
        )
        self.unsurveyed = [name for name in plot.stops if name in left]

    def _explore(self, state: State, asked: Mapping[str, Held]) -> set[State]:
        stop = self.plot.stops.get(state[0])
        ways, staked = 1, []
        if isinstance(stop, Leg):
            staked = sorted(_at_stake(self.plot, stop, state[1]) & asked[stop.id])
            ways = len(self._harms) * len(stop.outcomes) * 2 ** len(staked)
        self.budget.spend(
            (ways + len(_conditions(stop) if stop else ())) * (1 + len(state[1]) / _HELD_A_STEP)
        )
        following = self._next(state, staked)
        self.onward[state] = {(to, held.intersection(asked.get(to, ()))) for to, held in following}
        return self.onward[state]

    def _next(self, state: State, staked: list[str]) -> Iterator[State]:
        name, held = state
        stop = self.plot.stops.get(name)
        self.used.add(stop)
        if stop is None:  # reported elsewhere
            self._finished.append(state)
        elif isinstance(stop, Leg):
            self.used.update(stop.changes_for(held))
            turned = [some for size in range(len(staked) + 1) for some in combinations(staked, size)]
            for outcome, some in product(stop.outcomes, turned):
                after = outcome.leaves(held.symmetric_difference(some))
                for wound in {self.plot.wound(after, harm) for harm in self._harms}:
                    yield outcome.to, after | {wound.id} if wound else after
        else:
            told, held, to, choices = visit(stop, held)
            self.used.update(told, choices)
            yield from [(to, held)] if to else ((choice.to, choice.leaves(held)) for choice in choices)
            if not to and not choices:
                self._finished.append(state)
                if not stop.ending:
                    self.dead_ends[name] = min(self.dead_ends.get(name, held), held, key=_simplest)

    def circles(self) -> list[str]:
        """The stops that a player can reach, and from there never come to an end."""
        sources: dict[State, list[State]] = {}
        for state, following in self.onward.items():
            for each in following:
                sources.setdefault(each, []).append(state)
        trapped, waiting = set(self.onward), list(self._finished)
        while waiting:
            if (state := waiting.pop()) in trapped:
                trapped.remove(state)
                waiting += sources.get(state, ())
        names = {name for name, _ in trapped}
        return [name for name in self.plot.stops if name in names] if not self.unsurveyed else []


def _simplest(held: Held) -> tuple[int, list[str]]:
    return len(held), sorted(held)

"""How a scene plays out, and every way through an adventure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from chasegame.engine.budget import Budget, Overrun
from chasegame.modes.adventure.plot import Conditional, Happening, Held, Leg, Option, Plot, Scene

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
        return {stop.won.to, stop.lost.to}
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
    sources, askers = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for name, stop in plot.stops.items():
        for other in _onward(stop):
            sources[other].add(name)
        for thing in {thing for each in _conditions(stop) for thing in each.asks}:
            askers[thing].add(name)
    before = {thing: _reached(names, sources) for thing, names in askers.items()}
    asked = {name: {thing for thing in before if name in before[thing]} for name in plot.stops}
    # Which wound comes next depends on those before it.
    wounds = {thing.id for thing in plot.things if thing.harm}
    return {name: frozenset(ids | wounds if ids & wounds else ids) for name, ids in asked.items()}


class Survey:
    """Follows every choice and both results of every chase, with every wound that a chase can bring."""

    def __init__(self, plot: Plot, budget: Budget) -> None:
        self.plot, self.budget = plot, budget
        self.used: set[object] = set()  # every scene, chase, passage, choice and change that can come up
        self.dead_ends: dict[str, Held] = {}
        self.onward: dict[State, set[State]] = {}
        self._finished: list[State] = []
        self._harms = {0, *(thing.harm for thing in plot.things)}
        asked, first = _asked(plot), plot.scenes[0].id
        waiting = [(first, each.leaves(frozenset([each.id])) & asked[first]) for each in plot.characters]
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
        ways = len(self._harms) * 2 if isinstance(stop, Leg) else 1
        self.budget.spend(
            (ways + len(_conditions(stop) if stop else ())) * (1 + len(state[1]) / _HELD_A_STEP)
        )
        self.onward[state] = {(to, held.intersection(asked.get(to, ()))) for to, held in self._next(state)}
        return self.onward[state]

    def _next(self, state: State) -> Iterator[State]:
        name, held = state
        stop = self.plot.stops.get(name)
        self.used.add(stop)
        if stop is None:  # reported elsewhere
            self._finished.append(state)
        elif isinstance(stop, Leg):
            self.used.update(change for change in stop.changes if change.fits(held))
            for outcome in (stop.won, stop.lost):
                after = outcome.leaves(held)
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

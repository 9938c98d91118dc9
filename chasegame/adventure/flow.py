"""How a scene plays out, and every way through an adventure."""

from collections.abc import Iterator
from typing import NamedTuple

from chasegame.adventure.plot import Conditional, Happening, Held, Interlude, Leg, Option, Plot

MOST_STATES = 50_000

State = tuple[str, Held]  # arriving at a scene or a chase


class Visit(NamedTuple):
    told: list[Happening]
    held: Held
    to: str  # where it goes straight on to, if it does
    choices: list[Option]


def visit(scene: Interlude, held: Held) -> Visit:
    told: list[Happening] = [scene]
    held = scene.leaves(held)
    for passage in scene.passages:
        if passage.fits(held):
            told.append(passage)
            held = passage.leaves(held)
            if passage.to:
                return Visit(told, held, passage.to, [])
    return Visit(told, held, scene.to, offered(scene, held))


def offered(scene: Interlude, held: Held) -> list[Option]:
    return [choice for choice in scene.choices if choice.fits(held)]


def _asked(plot: Plot) -> dict[str, Held]:
    """For each stop, the things that a condition there or farther on asks about."""
    asked, onward = dict[str, set[str]](), dict[str, set[str]]()
    for name, stop in plot.stops.items():
        conditions: tuple[Conditional, ...]
        if isinstance(stop, Leg):
            conditions, onward[name] = stop.changes, {stop.won.to, stop.lost.to}
        else:
            conditions = (*stop.passages, *stop.choices)
            onward[name] = {
                stop.to,
                *(each.to for each in stop.passages),
                *(each.to for each in stop.choices),
            }
        asked[name] = {thing for each in conditions for thing in each.asks}
    size = -1
    while size != (size := sum(map(len, asked.values()))):
        for name in reversed(asked):
            asked[name].update(*(asked.get(other, ()) for other in onward[name]))
    # Which wound comes next depends on those before it.
    wounds = {thing.id for thing in plot.things if thing.harm}
    return {name: frozenset(ids | wounds if ids & wounds else ids) for name, ids in asked.items()}


class Survey:
    """Follows every choice and both results of every chase, with every wound that a chase can bring."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.used: set[object] = set()  # every scene, chase, passage, choice and change that can come up
        self.dead_ends: dict[str, Held] = {}
        self.onward: dict[State, set[State]] = {}
        self._finished: list[State] = []
        self._harms = {0, *(thing.harm for thing in plot.things)}
        asked, first = _asked(plot), plot.scenes[0].id
        waiting = [(first, each.leaves(frozenset([each.id])) & asked[first]) for each in plot.characters]
        while waiting and len(self.onward) < MOST_STATES:
            if (state := waiting.pop()) not in self.onward:
                self.onward[state] = {
                    (to, held.intersection(asked.get(to, ()))) for to, held in self._next(state)
                }
                waiting += self.onward[state]
        self.complete = not waiting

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
        return [name for name in self.plot.stops if name in names] if self.complete else []


def _simplest(held: Held) -> tuple[int, list[str]]:
    return len(held), sorted(held)

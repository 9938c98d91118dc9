"""What a chase remembers besides its runners and its route. It is one value, and never changes in place."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, Self

from chasegame.forms.changes import altered
from chasegame.forms.form import Form
from chasegame.forms.keys import picked
from chasegame.forms.spot import Data, Spot
from chasegame.rules import sets
from chasegame.rules.pieces import MOST_OF_A_THING, Item, Stunt, Thing
from chasegame.rules.scenario import Card, Entrant, Scenario
from chasegame.rules.terms import Mode

_ENTRANT = Form(Entrant)
OUTFIT = ("mode", *sets.forms())  # the keys of a runner that a thing can change


@lru_cache(maxsize=256)
def _table(rows: frozenset[tuple[Hashable, int]]) -> dict[Hashable, int]:
    return dict(rows)


class World(NamedTuple):
    held: frozenset[str] = frozenset()  # whatever has a count above 0
    counts: frozenset[tuple[str, int]] = frozenset()
    timers: frozenset[tuple[str, int]] = frozenset()  # rounds that each thing has left, this one included
    tries: frozenset[tuple[tuple[Stunt, int], int]] = (
        frozenset()
    )  # of each limited stunt, by each of the cast
    happened: frozenset[int] = frozenset()  # events, by their place in the file
    card: Card | None = None  # waiting to replace an obstacle roll

    @classmethod
    def at_start(cls, scenario: Scenario) -> Self:
        world = cls()
        for thing in scenario.things:
            world = world.changed(thing, thing.start) if thing.start else world
        for member in scenario.lead.members:  # its id counts while it is in the party
            world = world.changed(Thing(id=member.id), 1)
        return world

    def count_of(self, thing: str) -> int:
        return _table(self.counts).get(thing, 0)

    def changed(self, thing: Thing, by: int) -> Self:
        """A gain restarts the time that a thing lasts."""
        counts, timers = dict(self.counts), dict(self.timers)
        counts[thing.id] = min(MOST_OF_A_THING, counts.get(thing.id, 0) + by)
        if by > 0 and thing.lasts:
            timers[thing.id] = thing.lasts
        if counts[thing.id] <= 0:
            del counts[thing.id]
            timers.pop(thing.id, 0)
        return self._replace(
            held=frozenset(counts), counts=frozenset(counts.items()), timers=frozenset(timers.items())
        )

    def without(self, name: str) -> Self:
        """For a member's id."""
        return self._replace(held=self.held - {name}, counts=self.counts - {(name, 1)})

    def tried(self, stunt: Stunt, by: int) -> int:
        return _table(self.tries).get((stunt, by), 0) if self.tries else 0

    def after_trying(self, stunt: Stunt, by: int) -> Self:
        return self._replace(
            tries=frozenset((dict(self.tries) | {(stunt, by): self.tried(stunt, by) + 1}).items())
        )


def with_things(runner: Data, things: tuple[Item, ...], spot: Spot) -> Data:
    """A runner's table, as some things change it."""
    for thing in things:
        for name, keys in (("set", thing.set), ("add", thing.add)):
            runner = altered(runner, keys, _ENTRANT, name == "add", spot.at(name))
    return runner


@lru_cache(maxsize=1024)
def _fitted(
    entrant: Entrant, rules: str, things: tuple[Thing, ...], skills: tuple[str, ...]
) -> tuple[object, Mode]:
    # Each thing was checked alone as the file loaded. Together they may pass a limit, and then stop at it.
    spot = Spot((), [], skills=skills, lenient=True)
    table = with_things(entrant.written, things, spot)
    found: Entrant = _ENTRANT.read(picked(table, lambda key: key in ("id", "name", "mode", rules)), spot)
    return found.sheets[rules], found.mode


@lru_cache(maxsize=4096)
def outfit(
    scenario: Scenario, rules: str, who: int, held: frozenset[str], member: int = 0
) -> tuple[object, Mode]:
    """The sheet and the mode of one of the cast, or of a member of it, while these things are held."""
    entrant = scenario.characters(who)[member]
    owners = (entrant.id, scenario.cast[who].id)
    things = tuple(
        thing
        for thing in scenario.things
        if thing.id in held and (thing.add or thing.set) and (thing.owner or scenario.lead.id) in owners
    )
    return (
        _fitted(entrant, rules, things, scenario.skills) if things else (entrant.sheets[rules], entrant.mode)
    )

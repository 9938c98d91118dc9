"""Reads the pools: the shipped ones, and the user's own."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache, cached_property, partial
from pathlib import Path

from chasegame.dealing import parts
from chasegame.dealing.pool import POOL, Pool, Trick
from chasegame.folders import CONTENT, home, toml_files
from chasegame.forms.keys import value_of
from chasegame.forms.source import Source, gather
from chasegame.forms.spot import Data, Spot
from chasegame.rules import readymade
from chasegame.rules.terms import Mode
from chasegame.scenario import loader
from chasegame.scenario.opening import too_new
from chasegame.scenario.references import each
from chasegame.scenario.resolving import based
from chasegame.words import fold, listed

SHIPPED = CONTENT / "pools"
LEAST = {"leads": 1, "pursuers": 2, "places": 5, "premises": 1, "twists": 1}  # to deal a chase from
_SHELVES = {"leads": readymade.runners, "pursuers": readymade.runners, "obstacles": readymade.cards}


def is_pool(source: Source) -> bool:
    marked = any(isinstance(value_of(source.data, name), list) for name in ("leads", "premises", "tricks"))
    return (marked or source.path.parent.name == SHIPPED.name) and value_of(source.data, "lead") is None


def _read(written: Data, spot: Spot) -> Pool | None:
    if too_new(written, spot):
        return None
    data = {
        name: based(value, _SHELVES[fold(name)], fold(name) == "obstacles")
        if fold(name) in _SHELVES
        else value
        for name, value in written.items()
    }
    pool: Pool = POOL.read(data, spot)
    return pool


def trials(pool: Pool, spot: Spot) -> Iterator[tuple[Data, Spot]]:
    """Each entry in a scenario of its own, so that it is checked as any scenario is."""
    lead, pursuer = ({"id": name, "name": "Somebody", "d20": {"speed": 1}} for name in ("0", "00"))
    stage = {
        "title": "Trial",
        "only": ["d20"],
        "lead": lead,
        "pursuers": [pursuer],
        "places": [parts.NOWHERE],
    }
    return ((parts.joined(stage, part), here) for part, here in _parts(pool, spot))


def _parts(pool: Pool, spot: Spot) -> Iterator[tuple[Data, Spot]]:
    def check(skill: str, odds: str) -> Data:
        return {"d20": {"skill": "stealth", "dc": 10}}

    yield {"narration": value_of(pool.written, "narration") or {}}, spot
    yield parts.bursts(pool, 1), spot.at("bursts")
    for name in ("leads", "pursuers"):
        for runner, here in each(getattr(pool, name), spot.at(name)):
            if not runner.sheets:
                here.report(f"This runner has no sheet. Add one, such as [{name}.d20], or use a ready-made.")
            yield {"pursuers": [{**runner.written, "d20": {"speed": 1}}]}, here
    for stretch, here in each(pool.places, spot.at("places")):
        props = parts.prop(stretch, "short", check), parts.cut(stretch, check)
        yield parts.joined({"places": [parts.place(stretch)]}, *props), here
    for card, here in each(pool.obstacles, spot.at("obstacles")):
        yield parts.spare(card), here
    for premise, here in each(pool.premises, spot.at("premises")):
        yield parts.premise(premise), here
    for twist, here in each(pool.twists, spot.at("twists")):
        yield parts.twist(twist, 4, twist.against, check), here
    for trick, here in each(pool.tricks, spot.at("tricks")):
        yield parts.trick(trick, trick.who, check), here


def _examined(base: Pool | None, written: Data, spot: Spot) -> Pool | None:
    pool = _read(written, spot)
    if pool is None or spot.problems:
        return None
    for data, here in trials(pool, spot):
        for path, message in gather(partial(loader.build, "", None, data))[1]:
            (here.at(*path) if here is spot else here).report(message)
    whole = _added(base, pool) if base else pool
    if any(getattr(whole, name) for name in (*LEAST, "obstacles")):
        if lacking := [
            f"{least} [[{name}]]" for name, least in LEAST.items() if len(getattr(whole, name)) < least
        ]:
            spot.report(
                f"A setting needs at least {listed(lacking)}. To add to a shipped one, use its file name."
            )
        for name in ("leads", "pursuers"):
            for runner, here in each(getattr(pool, name), spot.at(name)):
                if runner.mode != whole.mode:
                    here.report(
                        f"The setting's mode is {whole.mode}, and {runner.name}'s is not. Change one."
                    )
    return pool


def examined(source: Source) -> Pool:
    """Checks it as an addition to the shipped pool of its name, if there is one."""
    twin = SHIPPED / f"{loader.id_of(source.path)}.toml"
    base = _shipped(twin) if source.path.parent != SHIPPED and twin in toml_files(SHIPPED) else None
    return source.checked(POOL, partial(_examined, base))


@cache
def _shipped(path: Path) -> Pool:
    return Source(path, POOL).checked(POOL, _read)


def _added(base: Pool, more: Pool) -> Pool:
    """An entry takes the place of one with its id."""
    changes = parts.Part()
    for slot in fields(Pool):
        old, new = getattr(base, slot.name), getattr(more, slot.name)
        if slot.name in (*LEAST, "obstacles", "tricks"):
            changes[slot.name] = tuple({entry.id: entry for entry in (*old, *new)}.values())
        elif value_of(more.written, slot.name) is not None and slot.name != "mode":
            changes[slot.name] = new
    narration = {**(value_of(base.written, "narration") or {}), **(value_of(more.written, "narration") or {})}
    return replace(base, **changes, written={"narration": narration})


class Shelf:
    def __init__(self, own: bool = True) -> None:
        self.pools = {path.stem: _shipped(path) for path in toml_files(SHIPPED)}
        for path in toml_files(home() / "content" / SHIPPED.name) if own else ():
            name, pool = loader.id_of(path), examined(Source(path, POOL))
            self.pools[name] = _added(self.pools[name], pool) if name in self.pools else pool

    @cached_property
    def settings(self) -> dict[str, Pool]:
        return {name: pool for name, pool in self.pools.items() if pool.places}

    def tricks(self, *modes: Mode) -> Sequence[Trick]:
        """Those that suit all of these."""
        every = {trick.id: trick for pool in self.pools.values() for trick in pool.tricks}
        return [trick for trick in every.values() if set(modes) <= set(trick.modes)]


def playable(pool: Pool, rules: str) -> Pool | None:
    """Less its runners who have no sheet for this set, if enough are left."""
    leads, pursuers = (
        tuple(one for one in cast if rules in one.sheets) for cast in (pool.leads, pool.pursuers)
    )
    return replace(pool, leads=leads, pursuers=pursuers) if leads and pursuers[1:] else None

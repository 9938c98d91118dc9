"""Gaining and losing things, and the sheets that change with them."""

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting
from chasegame.rules.pieces import MOST_OF_A_THING, Thing
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import GONE, WAITING
from chasegame.rules.world import outfit
from chasegame.words import counted


def change(chase: Chase, table: Table, thing: Thing, by: int, event: str = "") -> None:
    before, chase.world = chase.world, chase.world.changed(thing, by)
    if thing.shown and (left := chase.world.count_of(thing.id)) != before.count_of(thing.id):
        owner = chase.scenario.ids.get(thing.owner, 0)
        who = chase.roles.index(owner) if owner in chase.roles else chase.lead
        words = counted_thing(thing, left)
        if by < 0 and not event:
            words = f"{thing.name}: {left} left" if left or thing.start > 1 else f"Gone: {thing.name}"
        unspoken = {"lines": ("",)} if thing.improvised else {}
        table.tell(event or ("gains" if by > 0 else "loses"), who, NOBODY, thing=words, **unspoken)
    if thing.add or thing.set:
        refit(chase)


def counted_thing(thing: Thing, count: int) -> str:
    return f"{thing.name} ×{count}" if count > 1 or (count and thing.start > 1) else thing.name


def owner_of(scenario: Scenario, thing: Thing) -> str:
    return thing.owner or scenario.lead.id


def carried(chase: Chase, owner: str) -> list[str]:
    """Those that are on show, with the time that each has left."""
    scenario, timers, found = chase.scenario, dict(chase.world.timers), []
    for thing in scenario.things:
        if thing.shown and thing.id in chase.world.held and owner_of(scenario, thing) == owner:
            left = f" for {counted(timers[thing.id], 'round')}" if thing.id in timers else ""
            found.append(counted_thing(thing, chase.world.count_of(thing.id)) + left)
    return found


def by_owner(chase: Chase) -> list[str]:
    """For a table's track, where anyone may have anything."""
    scenario, runners = chase.scenario, zip(chase.scenario.cast, chase.runners, strict=True)
    present = [each for each, runner in runners if runner.status not in (WAITING, GONE)]
    present += [scenario.lead.members[at] for at in chase.party.present] if chase.party else []
    return [f"{own} ({each.name})" for each in present for own in carried(chase, each.id)]


def refit(chase: Chase) -> None:
    for who, runner in enumerate(chase.runners):
        if chase.party and who == chase.lead:
            fronting.refit(chase)
            continue
        sheet, mode = outfit(chase.scenario, chase.rules.name, chase.roles[who], chase.world.held)
        if sheet is not runner.sheet or mode != runner.mode:
            chase.rules.refit(chase, who, sheet, mode)


def wear_off(chase: Chase, table: Table) -> None:
    timers = sorted(chase.world.timers)
    chase.world = chase.world._replace(timers=frozenset((name, left - 1) for name, left in timers))
    for name, left in timers:
        if left == 1:
            change(chase, table, chase.scenario.thing_named[name], -MOST_OF_A_THING, "wears-off")

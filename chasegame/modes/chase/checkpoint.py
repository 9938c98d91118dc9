"""A chase between two rounds, as plain data."""

from collections.abc import Sequence
from dataclasses import fields

from chasegame.engine.table import NOBODY
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting, orders
from chasegame.rules.parties.state import CARRY, FATES, LEAD, ORDERS, Given, Part, Party
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.pieces import MOST_OF_A_THING
from chasegame.rules.ruleset import rule_set
from chasegame.rules.runner import COUNT, Runner
from chasegame.rules.scenario import MOST_ROUNDS, Card, Scenario
from chasegame.rules.terms import GONE, IN, KINDS, SIZES, TERRAINS
from chasegame.rules.world import World
from chasegame.stored import Stored


def dump(chase: Chase) -> dict[str, object]:
    assert chase.resting
    runners = [
        {
            slot.name: value
            for slot in fields(runner)[1:]
            if (value := getattr(runner, slot.name)) != slot.default
        }
        for runner in chase.runners
    ]
    altered = {
        slot: [place.terrain, place.cover]
        for slot in ("place", "ahead", "turning")
        if (place := getattr(chase, slot)) and place is not chase.scenario.place_named[place.id]
    }
    return {
        **({"altered": altered} if altered else {}),
        **({"scripted": card_data(chase.scripted)} if chase.scripted else {}),
        "round": chase.round,
        "lead": chase.lead,
        "order": chase.order,
        "place": chase.place.id,
        "stay": chase.stay,
        "ahead": chase.ahead.id if chase.ahead else "",
        "turning": chase.turning.id if chase.turning else "",
        "used": sorted(chase.used),
        "drawn": sorted((card.id, copy) for card, copy in chase.drawn),
        "runners": runners,
        **_world(chase),
        **({"party": _party(chase, chase.party)} if chase.party else {}),
    }


def _party(chase: Chase, party: Party) -> dict[str, object]:
    names = ways_of(chase.rules.name).personal
    members = [part._asdict() | {"harm": dict(zip(names, part.harm, strict=True))} for part in party.parts]
    return {"members": members, "front": party.front, "waiting": [tuple(each) for each in party.waiting]}


def _restore_party(chase: Chase, saved: Stored) -> None:
    members, parts = range(len(chase.scenario.lead.members)), []
    loads, names = range(NOBODY, len(members)), ways_of(chase.rules.name).personal
    for member, each in enumerate(saved["members"].entries(len(members))):
        fresh = fronting.alone(chase, member)
        harm = each["harm"].only(*names)
        legal = fresh.legal() | ways_of(chase.rules.name).legal
        parts.append(
            Part(
                tuple(harm[name].read(type(getattr(fresh, name)), legal[name]) for name in names),
                each["order"].among(ORDERS),
                each["load"].read(int, loads),
                each["down"].read(bool),
                each["fate"].among(FATES),
            )
        )
    waiting = [
        Given(member.read(int, members), order.among(ORDERS), load.read(int, loads))
        for member, order, load in (each.entries(3) for each in saved["waiting"].entries())
    ]
    party = Party(tuple(parts), waiting=tuple(waiting))
    for member, part in enumerate(parts):
        given = Given(member, part.order, part.load)
        if CARRY in given and (orders.refusal(chase, party, given) or party.carrier(part.load) != member):
            raise saved["members"].wrong()
        if part.load != NOBODY and part.order != CARRY:
            raise saved["members"].wrong()
    fronting.dress(chase, party, saved["front"].read(int, party.running))


def _world(chase: Chase) -> dict[str, object]:
    world, names = chase.world, chase.scenario.all_stunts
    if world == World.at_start(chase.scenario):
        return {}
    return {
        "world": {
            "counts": dict(sorted(world.counts)),
            "timers": dict(sorted(world.timers)),
            "tries": sorted((names[stunt], by, count) for (stunt, by), count in world.tries),
            "happened": sorted(world.happened),
            **({"card": card_data(world.card)} if world.card else {}),
        }
    }


def _restored_world(scenario: Scenario, saved: Stored) -> World:
    things, stunts = scenario.thing_named, {name: stunt for stunt, name in scenario.all_stunts.items()}
    counts = {
        name: each.read(int, range(1, MOST_OF_A_THING + 1))
        for name, each in saved["counts"].only(*things, *scenario.member_ids).items()
    }
    timers = [
        (name, each.read(int, COUNT[1:]))
        for name, each in saved["timers"].only(*things.keys() & counts).items()
    ]
    tries = [each.entries(3) for each in saved["tries"].entries()]
    return World(
        frozenset(counts),
        frozenset(counts.items()),
        frozenset(timers),
        frozenset(
            ((stunt.named(stunts), by.read(int, range(len(scenario.cast)))), count.read(int))
            for stunt, by, count in tries
        ),
        frozenset(each.read(int, range(len(scenario.events))) for each in saved["happened"].entries()),
        card(scenario, saved["card"]) if "card" in saved else None,
    )


def _runner(scenario: Scenario, fresh: Runner, saved: Stored) -> Runner:
    runner: Runner = fresh.copy()
    defaults = {slot.name: slot.default for slot in fields(fresh)[1:]}
    saved.only(*defaults)
    gone = saved.get("status", "").value == GONE
    for name, default in defaults.items():
        # A field's legal values may depend on the fields before it.
        legal = ("", *scenario.card_named) if name == "facing" else runner.legal().get(name)
        kind = type(getattr(fresh, name))
        if legal is None:
            if name in saved and not gone:  # it lasts no longer than a round
                raise saved[name].wrong()
        elif isinstance(legal, list):
            rows = saved.get(name, default).entries(len(getattr(fresh, name)))
            setattr(runner, name, tuple(_row(row, legal) for row in rows))
        else:
            setattr(runner, name, saved.get(name, default).read(kind, legal))
    return runner


def _row(saved: Stored, legal: list[Sequence[object]]) -> tuple[object, ...]:
    return tuple(
        each.read(type(own[0]), own) for each, own in zip(saved.entries(len(legal)), legal, strict=True)
    )


def restore(scenario: Scenario, rules: str, saved: Stored, table: bool = False) -> Chase:
    chase = Chase(scenario, rule_set(rules))
    places, seats = scenario.place_named, range(len(scenario.cast))
    if "world" in saved:
        chase.world = _restored_world(scenario, saved["world"])
    entries = saved["runners"].entries(len(seats))
    fresh = [chase.entrant(who) for who in seats]
    if chase.party:
        _restore_party(chase, saved["party"])
        fresh[LEAD] = chase.runners[LEAD]
    chase.runners = [_runner(scenario, fresh[who], entries[who]) for who in seats]
    chase.round = saved["round"].read(int, range(scenario.rounds))
    standing = [
        who for who, runner in enumerate(chase.runners) if runner.status == IN and not runner.disabled
    ]
    chase.lead = saved["lead"].read(
        int, standing if table or scenario.catch == "overtake" else {0} & {*standing}
    )
    chase.line_up(each.read(int, seats) for each in saved["order"].entries(len(seats)))
    if len(set(chase.order)) < len(seats):
        raise saved["order"].wrong()
    chase.place, chase.stay = saved["place"].named(places), saved["stay"].read(int, range(MOST_ROUNDS + 1))
    chase.ahead, chase.turning = (saved[slot].named({**places, "": None}) for slot in ("ahead", "turning"))
    for slot, change in saved.get("altered", {}).only("place", "ahead", "turning").items():
        terrain, cover = change.entries(2)
        if not (place := getattr(chase, slot)):
            raise change.wrong()
        setattr(chase, slot, route.altered(place, terrain.among(TERRAINS), cover.read(bool)))
    if "scripted" in saved:
        chase.scripted = card(scenario, saved["scripted"])
    pairs = [each.entries(2) for each in saved["used"].entries()]
    chase.used = frozenset((place.read(str, places), exit.read(str)) for place, exit in pairs)
    pairs = [each.entries(2) for each in saved["drawn"].entries()]
    chase.drawn = frozenset((name.named(scenario.card_named), copy.read(int)) for name, copy in pairs)
    if chase.party:
        fronting.regroup(chase)
    return chase


def card_data(card: Card) -> object:
    """A card that a game master made up is written out."""
    made_up = card is route.improvised(card.size, card.kind, card.name)
    return {"size": card.size, "kind": card.kind, "name": card.name} if made_up else card.id


def card(scenario: Scenario, saved: Stored) -> Card:
    if isinstance(saved.value, dict):
        return route.improvised(
            saved["size"].among(SIZES), saved["kind"].among(KINDS), saved["name"].read(str)
        )
    return saved.named(scenario.card_named | {route.NO_CARD.id: route.NO_CARD})

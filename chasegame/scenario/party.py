"""A file of runners: a player's own character, or a game master's party."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from chasegame.forms.form import Form, key
from chasegame.forms.keys import id_in, list_of, merged, omitting, only, value_of
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Source
from chasegame.forms.spot import Data, Spot
from chasegame.rules.pieces import GROUPS
from chasegame.rules.scenario import MOST_MEMBERS, MOST_RUNNERS, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.scenario import kits, mentions
from chasegame.scenario.kits import Guest
from chasegame.scenario.library import seat_for
from chasegame.scenario.loader import from_data
from chasegame.scenario.members import may_join
from chasegame.scenario.opening import no_save
from chasegame.scenario.references import each
from chasegame.scenario.resolving import OPENING, seats_stunts
from chasegame.words import capital, listed

_MOST_NAMED = 3
_SEAT = ("range", "side", "arrives", "relentless", "intro", "goal")  # these stay when someone takes a seat


@dataclass(frozen=True, eq=False, kw_only=True)
class Party(kits.Kit):
    runners: tuple[Guest, ...] = key(kits.GUESTS, "The first is the player's.")


PARTY = Form(Party)


class Brought(NamedTuple):
    runners: tuple[Guest, ...]
    entries: list[Data]
    skills: tuple[str, ...]
    name: str


def load(path: Path, scenario: Scenario | None = None) -> Brought:
    """For a scenario, they may use its skills, and have their tricks if it says so."""
    return no_save(Source(path, PARTY)).checked(PARTY, partial(_read, scenario))


def bring(scenario: Scenario, path: Path, seat_id: str | None = None) -> Scenario:
    """If they can flee as a party, that takes the lead. Otherwise the first runner takes the seat.

    The rest then take the other seats on that side, and when those run out they join it.
    """
    source = no_save(Source(path, PARTY))
    data = source.checked(PARTY, partial(_seated, scenario, seat_for(scenario, seat_id)))
    return from_data(scenario.id, data)  # no path: reloading the scenario's file would lose the party


def _read(scenario: Scenario | None, written: Data, spot: Spot) -> Brought | None:
    skills, tricks = (scenario.skills, scenario.tricks) if scenario else ((), False)
    if (found := kits.read(written, spot._replace(skills=skills), PARTY, tricks)) is None:
        return None
    party, data = found
    return Brought(party.runners, value_of(data, "runners"), party.skills, party.name)


def _seats(scenario: Scenario, seat: int, runners: tuple[Guest, ...], spot: Spot) -> Iterator[int]:
    """Each runner's index in the new cast."""
    ids = [runner.id for runner in scenario.cast]
    claimed: dict[str, Guest] = {}
    for runner, here in each(runners, spot):
        if runner.replaces and runner.replaces not in ids:
            advice = suggestion(runner.replaces, ids)
            here.at("replaces").report(
                f'{scenario.title} has no runner with the id "{runner.replaces}". {advice}'
            )
        elif runner.replaces and claimed.setdefault(runner.replaces, runner) is not runner:
            here.at("replaces").report(f"{capital(claimed[runner.replaces].name)} already takes that seat.")
    # A hazard's is no seat, and nor is that of someone who may never be called.
    unfit = {seat, *scenario.on_call, *(who for who, each in enumerate(scenario.pursuers, 1) if each.hazard)}
    side = scenario.side_of(seat)
    allies = [who for who in range(len(ids)) if who not in unfit and scenario.side_of(who) == side]
    free = chain(
        [who for who in (seat, *allies) if ids[who] not in claimed], range(len(ids), 2 * MOST_RUNNERS)
    )
    for runner in runners:
        yield ids.index(runner.replaces) if claimed.get(runner.replaces) is runner else next(free)


def _check_fit(scenario: Scenario, runners: Sequence[Guest], seats: Sequence[int], spot: Spot) -> list[str]:
    """Returns the rule sets that everyone still shares."""
    shared = list(scenario.supported)
    modes = list(dict.fromkeys(runner.mode for runner in scenario.everyone))
    staying = [who for who in range(len(scenario.cast)) if who not in seats]
    ids = {runner.id for who in staying for runner in (scenario.cast[who], *scenario.characters(who))}
    for runner, here in each(runners, spot):
        if runner.id in ids:
            here.at("id").report(
                f'{scenario.title} already has a runner with the id "{runner.id}". Change yours.'
            )
        if runner.mode not in modes:
            wanted = listed([f'"{mode}"' for mode in modes], "or")
            here.at("mode").report(
                f'{scenario.title} needs mode {wanted}, and {runner.name} has "{runner.mode}".'
            )
        if sheets := [name for name in shared if name in runner.sheets]:
            shared = sheets
        else:
            wanted = listed([f"[runners.{name}]" for name in shared], "or")
            here.report(f"{capital(runner.name)} has no sheet that {scenario.title} can use. Add {wanted}.")
    if len(seats) + len(staying) > MOST_RUNNERS:
        spot.report(
            f"With those of {scenario.title}, these are more than the limit of {MOST_RUNNERS} runners."
        )
    return shared


def _flee_together(scenario: Scenario, seat: int, runners: Sequence[Guest]) -> bool:
    flees = scenario.side_of(seat) == "lead" and scenario.catch != "overtake"
    able = all(may_join(runner) and not runner.replaces for runner in runners)
    return flees and able and 2 <= len(runners) <= MOST_MEMBERS


def _as_party(scenario: Scenario, brought: Brought, spot: Spot) -> Data:
    """One lead, with the first runner's opening."""
    for runner, here in each(brought.runners, spot):
        if runner.id in scenario.thing_named or runner.id in GROUPS:
            here.at("id").report(
                f'In {scenario.title}, "{runner.id}" already means something else. Change it.'
            )
    taken = {*scenario.ids, *(runner.id for runner in brought.runners)}
    names = [runner.name for runner in brought.runners]
    return only(brought.entries[0], *OPENING) | {
        "id": next(name for name in chain(["party"], map("party-{}".format, count(2))) if name not in taken),
        "name": brought.name
        or (listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and the others"),
        "plural": True,
        "mode": brought.runners[0].mode,
        "members": [
            {"mode": runner.mode} | omitting(entry, "mode", *OPENING)
            for runner, entry in zip(brought.runners, brought.entries, strict=True)
        ],
    }


def _renamed(scenario: Scenario, taken: dict[int, Data]) -> Data:
    """Whatever the set pieces say of a runner now goes for whoever has its seat."""
    names = {runner.id: id_in(taken[who]) for who, runner in enumerate(scenario.cast) if who in taken}
    data = scenario.data
    if 0 in taken:  # conditions may name the members of a party that has gone, and these still hold
        staying = set(map(id_in, list_of(taken[0], "members")))
        gone = [name for name in scenario.member_ids if name not in staying]
        names |= dict.fromkeys(gone, id_in(taken[0]))
        if things := [{"id": name, "start": 1} for name in gone]:
            data = merged(data, {"things": [*list_of(data, "things"), *things]})
    found: Data = mentions.renamed(data, mentions.RUNNERS, omitting(names, *GROUPS))
    return found


def _seated(scenario: Scenario, seat: int, written: Data, spot: Spot) -> dict[str, Any] | None:
    if (brought := _read(scenario, written, spot)) is None:
        return None
    spot = spot.at("runners")
    if _flee_together(scenario, seat, brought.runners):
        seats, entries = [0], [_as_party(scenario, brought, spot)]
    else:
        seats = list(_seats(scenario, seat, brought.runners, spot))
        entries = [omitting(entry, "replaces", "vital") for entry in brought.entries]
    shared = _check_fit(scenario, brought.runners, seats, spot)
    data = _renamed(scenario, dict(zip(seats, entries, strict=True)))
    cast = dict(enumerate([value_of(data, "lead"), *value_of(data, "pursuers")]))
    extra: dict[str, Any] = {"side": "escort", "range": "short"}
    if scenario.side_of(seat) != "lead":
        extra = only(cast[seat], "range", "side")
    for who, entry in zip(seats, entries, strict=True):
        kept = only(cast[who], *_SEAT) if who in cast else dict(extra)
        if endings := only(value_of(cast.get(who), "narration") or {}, *ENDINGS):
            kept["narration"] = endings
        own, theirs = list_of(entry, "stunts"), seats_stunts(cast.get(who, {})).get("stunts", ())
        cast[who] = merged(kept, entry)
        if left := [each for each in theirs if id_in(each) not in map(id_in, own)]:
            cast[who] = merged(cast[who], {"stunts": [*own, *left]})
    lead, *pursuers = cast.values()
    # What the scenario expected was measured with its own cast.
    changes = {"lead": lead, "pursuers": pursuers, "play-as": id_in(entries[0]), "rules": shared[0]}
    if scenario.only:
        changes["only"] = shared
    if brought.skills:
        changes["skills"] = list(dict.fromkeys([*scenario.skills, *brought.skills]))
    return omitting(data, *changes, "expect") | changes

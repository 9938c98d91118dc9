"""A file of runners: a player's own character, or a game master's party."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from chasegame.forms.form import Form, key
from chasegame.forms.keys import merged, picked, value_of
from chasegame.forms.kinds import Id, ListOf, Whole, suggestion
from chasegame.forms.source import Source
from chasegame.forms.spot import Data, Spot
from chasegame.rules import readymade
from chasegame.rules.pieces import GROUPS
from chasegame.rules.scenario import FORMAT, MOST_RUNNERS, SKILLS, Entrant, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.scenario import mentions
from chasegame.scenario.library import seat_for
from chasegame.scenario.loader import from_data, too_new, with_skills
from chasegame.scenario.prose import Proofreader
from chasegame.scenario.references import each
from chasegame.scenario.resolving import based, seats_stunts
from chasegame.words import capital, fold, listed

_SEAT = ("range", "side", "arrives", "intro", "goal")  # the keys that stay when someone else takes a seat


@dataclass(frozen=True, eq=False, kw_only=True)
class Member(Entrant):
    replaces: str = key(Id(), "The id of the scenario's runner whose seat it takes.", "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Party:
    format: int = key(Whole(FORMAT, FORMAT), "The version of this file format.", FORMAT)
    skills: tuple[str, ...] = key(SKILLS, "More skills, for its runners' sheets and stunts.", ())
    runners: tuple[Member, ...] = key(ListOf(Form(Member), MOST_RUNNERS - 1, 1), "The first is the player's.")


PARTY = Form(Party)


class Brought(NamedTuple):
    runners: tuple[Member, ...]
    entries: list[Data]
    skills: tuple[str, ...]


def from_source(source: Source) -> Brought:
    return source.checked(PARTY, _read)


def bring(scenario: Scenario, path: Path, seat_id: str | None = None) -> Scenario:
    """The first runner takes the seat, and becomes `play_as`.

    The rest take the other seats on that side, and when those run out they join it.
    """
    data = Source(path, PARTY).checked(PARTY, partial(_seated, scenario, seat_for(scenario, seat_id)))
    return from_data(scenario.id, data)  # no path: reloading the scenario's file would lose the party


def _read(written: Data, spot: Spot, tricks: bool = False) -> Brought | None:
    if too_new(written, spot):
        return None
    data = {name: based(value, readymade.runners, tricks) for name, value in written.items()}
    party = PARTY.read(data, with_skills(written, spot))
    proofreader = Proofreader()
    for runner, here in each(party.runners, spot.at("runners")):
        proofreader.runner(runner, here)
        if not runner.sheets and runner.use == "":
            here.report("This runner has no sheet. Add one, such as [runners.d20], or use a ready-made.")
    return None if spot.problems else Brought(party.runners, value_of(data, "runners"), party.skills)


def _seats(scenario: Scenario, seat: int, runners: tuple[Member, ...], spot: Spot) -> Iterator[int]:
    """Each runner's index in the new cast."""
    ids = [runner.id for runner in scenario.cast]
    claimed: dict[str, Member] = {}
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


def _check_fit(scenario: Scenario, cast: dict[int, Member], spot: Spot) -> list[str]:
    """Returns the rule sets that everyone still shares."""
    shared = list(scenario.supported)
    modes = list(dict.fromkeys(runner.mode for runner in scenario.cast))
    staying = {runner.id for who, runner in enumerate(scenario.cast) if who not in cast}
    for runner, here in each(cast.values(), spot):
        if runner.id in staying:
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
    if len(cast) + len(staying) > MOST_RUNNERS:
        spot.report(
            f"With those of {scenario.title}, these are more than the limit of {MOST_RUNNERS} runners."
        )
    return shared


def _seated(scenario: Scenario, seat: int, written: Data, spot: Spot) -> dict[str, Any] | None:
    if (brought := _read(written, spot._replace(skills=scenario.skills), scenario.tricks)) is None:
        return None
    spot = spot.at("runners")
    seats = list(_seats(scenario, seat, brought.runners, spot))
    shared = _check_fit(scenario, dict(zip(seats, brought.runners, strict=True)), spot)
    # Whatever the set pieces say of a runner now goes for whoever has its seat.
    taken = dict(zip(seats, brought.runners, strict=True))
    names = {runner.id: taken[who].id for who, runner in enumerate(scenario.cast) if who in taken}
    data = mentions.renamed(scenario.data, mentions.RUNNERS, picked(names, lambda name: name not in GROUPS))
    cast = dict(enumerate([value_of(data, "lead"), *value_of(data, "pursuers")]))
    extra: dict[str, Any] = {"side": "escort", "range": "short"}
    if scenario.side_of(seat) != "lead":
        extra = picked(cast[seat], lambda name: name in ("range", "side"))
    for who, entry in zip(seats, brought.entries, strict=True):
        kept = picked(cast[who], _SEAT.__contains__) if who in cast else dict(extra)
        if endings := picked(value_of(cast.get(who), "narration") or {}, ENDINGS.__contains__):
            kept["narration"] = endings
        own = value_of(entry, "stunts") or []
        left = [
            each
            for each in seats_stunts(cast.get(who, {})).get("stunts", ())
            if _id(each) not in map(_id, own)
        ]
        cast[who] = merged(kept, picked(entry, "replaces".__ne__))
        if left:
            cast[who] = merged(cast[who], {"stunts": [*own, *left]})
    lead, *pursuers = cast.values()
    # What the scenario expected was measured with its own cast.
    changes = {"lead": lead, "pursuers": pursuers, "play-as": brought.runners[0].id, "rules": shared[0]}
    if scenario.only:
        changes["only"] = shared
    if brought.skills:
        changes["skills"] = list(dict.fromkeys([*scenario.skills, *brought.skills]))
    return picked(data, lambda name: name not in (*changes, "expect")) | changes


def _id(entry: Data) -> str:
    return fold(value_of(entry, "id"))

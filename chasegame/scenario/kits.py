"""A kit: an author's own runners, decks and stunts, in a file that scenarios include."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chasegame.folders import toml_files
from chasegame.forms.form import Form, key
from chasegame.forms.keys import omitting, value_of
from chasegame.forms.kinds import Id, ListOf, Text, Whole
from chasegame.forms.source import Source
from chasegame.forms.spot import Data, Problem, Spot
from chasegame.rules import readymade
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import (
    FORMAT,
    KITS,
    MOST_CARDS,
    MOST_RUNNERS,
    SKILLS,
    STUNTS,
    Card,
    Member,
)
from chasegame.scenario.opening import too_new, with_skills
from chasegame.scenario.prose import Proofreader
from chasegame.scenario.references import each
from chasegame.scenario.resolving import Shelves, based, with_stunts
from chasegame.words import fold, nearest


@dataclass(frozen=True, eq=False, kw_only=True)
class Guest(Member):
    """A runner that players bring to a scenario."""

    replaces: str = key(Id(), "The id of the scenario's runner whose seat it takes.", "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Deck:
    """An author's own deck of obstacles."""

    id: str = key(Id(), "What a scenario's deck calls it.")
    about: str = key(Text(500), "What it suits, as a note to yourself.", "")
    obstacles: tuple[Card, ...] = key(ListOf(Form(Card), MOST_CARDS, 1), "Its cards.")


GUESTS = ListOf(Form(Guest), MOST_RUNNERS - 1, 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Kit:
    """A file of parts that scenarios share."""

    format: int = key(Whole(FORMAT, FORMAT), "The version of this file format.", FORMAT)
    name: str = key(
        Text(), 'What a party of its runners is called, such as "the Night Owls". It is plural.', ""
    )
    skills: tuple[str, ...] = key(SKILLS, "More skills, for its sheets and checks.", ())
    runners: tuple[Guest, ...] = key(GUESTS, "For use, or for --with.", ())
    decks: tuple[Deck, ...] = key(ListOf(Form(Deck), 50), "For deck.", ())
    stunts: tuple[Stunt, ...] = key(STUNTS, "For a stunt's use.", ())


KIT = Form(Kit)


def is_kit(source: Source) -> bool:
    """A scenario that lacks its lead may have stunts too."""
    has = set(map(fold, source.data))
    only_stunts = "stunts" in has and has.isdisjoint(("title", "pursuers", "places"))
    return "lead" not in has and (only_stunts or "runners" in has or _has_decks(source.data))


def _has_decks(data: Data) -> bool:
    decks = value_of(data, "decks")
    return isinstance(decks, dict) or (
        isinstance(decks, list) and any(isinstance(one, dict) for one in decks)
    )


def _by_id(entries: object) -> dict[str, readymade.Entry]:
    found = entries if isinstance(entries, list) else []
    return {fold(name): entry for entry in found if isinstance(name := value_of(entry, "id"), str)}


def read(written: Data, spot: Spot, form: Form = KIT, tricks: bool = False) -> tuple[Kit, Data] | None:
    """The kit, and its data with the ready-mades and its own stunts copied in."""
    if too_new(written, spot):
        return None
    stunts = _by_id(value_of(written, "stunts"))
    shelves = Shelves(stunts={name: one for name, one in stunts.items() if value_of(one, "use") is None})
    data = {name: _filled(fold(name), value, tricks) for name, value in with_stunts(written, shelves).items()}
    kit: Kit = form.read(data, with_skills(written, spot)._replace(own=shelves.names))
    proofreader = Proofreader()
    for runner, here in each(kit.runners, spot.at("runners")):
        proofreader.runner(runner, here)
        if not runner.sheets and runner.use == "":
            here.report("This runner has no sheet. Add one, such as [runners.d20], or use a ready-made.")
    for deck, here in each(kit.decks, spot.at("decks")):
        for card, there in each(deck.obstacles, here.at("obstacles")):
            proofreader.card(card, there)
    return None if spot.problems else (kit, data)


def _filled(name: str, value: Any, tricks: bool) -> Any:
    if name == "decks" and isinstance(value, list):
        return [
            {key: based(inner, readymade.cards, True) for key, inner in deck.items()}
            if isinstance(deck, dict)
            else deck
            for deck in value
        ]
    return based(value, readymade.runners, tricks) if name == "runners" else value


def beside(path: Path, name: str, noun: str, spot: Spot) -> Path | None:
    """A file that another names."""
    if Path(name).anchor or ".." in Path(name).parts:
        spot.report(f"{noun} must be in this file's own folder, or below it. Move it there.")
    elif os.path.isfile(found := path.parent / name):  # noqa: PTH113 - a name may be too long
        return found
    else:
        others = [other.name for other in toml_files(path.parent) if other.name != path.name]
        close = nearest(name if name.endswith(".toml") else f"{name}.toml", others)
        advice = f"Did you mean {close}?" if close else "Put it there, or mend the name."
        spot.report(f"There is no file called {name[:200]} in this file's folder. {advice}")
    return None


def included(written: Data, path: Path | None, spot: Spot) -> Shelves | None:
    """None if a kit cannot be found. Raises Invalid for the mistakes in one."""
    shelves, before = Shelves(), len(spot.problems)
    if (wanted := value_of(written, "include")) is None:
        return shelves
    if path is None:
        spot.at("include").report("Only a scenario's own file can include a kit.")
        return None
    for name, here in each(KITS.read(wanted, spot.at("include")), spot.at("include")):
        if (file := beside(path, name, "A kit", here)) is None:
            continue
        if not is_kit(source := Source(file, KIT)):
            here.report(f"{name} is not a kit, which has only [[runners]], [[decks]] and [[stunts]].")
            continue
        tricks = value_of(written, "tricks") is True
        kit, data = source.checked(KIT, lambda data, spot: read(data, spot, KIT, tricks))  # noqa: B023
        _shelve(kit, data, shelves, here)
    return None if len(spot.problems) > before else shelves


def _shelve(kit: Kit, data: Data, shelves: Shelves, spot: Spot) -> None:
    runners = {
        name: omitting(entry, "replaces", "vital")
        for name, entry in _by_id(value_of(data, "runners")).items()
    }
    decks = {name: value_of(deck, "obstacles") for name, deck in _by_id(value_of(data, "decks")).items()}
    found: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
        "runner": (shelves.runners, runners),
        "deck": (shelves.decks, decks),
        "stunt": (shelves.stunts, _by_id(value_of(data, "stunts"))),
    }
    for noun, (shelf, more) in found.items():
        for name in more:
            if shelf.setdefault(name, more[name]) != more[name]:
                spot.report(f'An earlier kit also has a {noun} with the id "{name}". Give each its own.')
    shelves.skills.extend(kit.skills)


def traced(problem: Problem, written: Data, data: Data, shelves: Shelves) -> Problem:
    """A problem in what a kit supplied has no line here, so it says where to look."""
    mine: Any = written
    whole: Any = data
    owner, path = "", problem.path
    for step in path:
        mine, whole = _inside(mine, step), _inside(whole, step)
        if not owner and (value_of(mine, "use") or (mine is None and isinstance(step, int))):
            owner = value_of(mine, "use") or value_of(whole, "id") or ""
            path = (*path[: path.index(step) + 1], "use") if mine else ("include",)
    shipped = fold(str(owner)) in readymade.runners().keys() - shelves.runners.keys()
    if not owner or shipped or mine is not None or whole is None:
        return problem
    return Problem(path, f"In {owner}, from a kit: {problem.message}")


def _inside(value: object, step: str | int) -> Any:
    if isinstance(step, str):
        return value_of(value, fold(step))
    if isinstance(value, list):
        return value[step] if step < len(value) else None
    return value  # a lone word or table counts as a list of one

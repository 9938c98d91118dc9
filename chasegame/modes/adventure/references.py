"""Checks an adventure's ids, prose and paths. Any value may be None, if it has been reported already."""

import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from chasegame.engine.budget import Budget
from chasegame.forms.spot import Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import Change, Leg, Option, Passage, Plot, Scene, Thing
from chasegame.scenario.mentions import GAINED
from chasegame.scenario.references import each, refer
from chasegame.words import listed

PLACEHOLDER = re.compile(r"\$(\$|[A-Za-z_]+)")
_TABLES = (
    "characters",
    "things",
    "scenes",
    "chases",
    "passages",
    "choices",
    "changes",
    "won",
    "lost",
    "endings",
)
_FLOW = (*_TABLES, "id", "when", "either", "unless", "gain", "lose", "to", "ending", "harm")


def _field(table: Any, name: str, absent: object) -> Any:
    return getattr(table, name) if name in table.__dataclass_fields__ else absent


def _parts(table: Any, spot: Spot) -> Iterator[tuple[Any, Spot]]:
    """Every table below this one."""
    for name in _TABLES:
        value, here = _field(table, name, None), spot.at(name)
        for part, there in [(value, here)] if is_dataclass(value) else each(value, here):
            yield part, there
            yield from _parts(part, there)


def _ids(*lists: Any) -> dict[str, None] | None:
    """None if any id is unknown, since a reference might be to that one."""
    ids: list[Any] = [item and item.id for items in lists for item in ([None] if items is None else items)]
    return None if None in ids else dict.fromkeys(ids)


def _distinct(items: Any, others: Any, noun: str, spot: Spot) -> None:
    taken = {other.id for other in others or () if other}
    for item, here in each(items, spot):
        if item.id and item.id in taken:
            here.at("id").report(f'A {noun} already has the id "{item.id}". Give each its own.')


def _proofread(text: str | None, allowed: tuple[str, ...], spot: Spot) -> None:
    for word in dict.fromkeys(PLACEHOLDER.findall(text or "")):
        if word not in allowed:
            advice = "A scene can use $name" if "name" in allowed else "No character has been picked yet"
            spot.report(f"${word[:40]} stands for nothing here. {advice}. For a dollar sign, write $$.")


def check_references(plot: Plot, spot: Spot) -> None:
    things, stops = _ids(plot.things), _ids(plot.scenes, plot.chases)
    conditions = _ids(plot.things, plot.characters)
    _distinct(plot.things, plot.characters, "character", spot.at("things"))
    _distinct(plot.chases, plot.scenes, "scene", spot.at("chases"))
    _proofread(plot.intro, ("$",), spot.at("intro"))
    for part, here in _parts(plot, spot):
        _proofread(getattr(part, "text", ""), ("$", "name"), here.at("text"))
        refer(getattr(part, "to", ""), stops, "scene or chase", here.at("to"))
        for key in ("gain", "lose", "when", "either", "unless"):
            known, noun = (things, "thing") if key in ("gain", "lose") else (conditions, "thing or character")
            for name, there in each(getattr(part, key, ()), here.at(key)):
                refer(name, known, noun, there)
    for character, here in each(plot.characters, spot.at("characters")):
        if plot.rules and plot.rules not in character.sheets:
            here.report(f"This character has no {plot.rules} sheet. Add [characters.{plot.rules}].")


def _whole(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_whole, value))
    if is_dataclass(value):
        return all(_whole(_field(value, name, "")) for name in _FLOW)
    return value is not None


def check_paths(plot: Plot, spot: Spot, warnings: Spot, budget: Budget) -> Survey | None:
    """Dead ends are errors. Whatever can never come up is a warning."""
    if not _whole(plot):
        return None
    survey, parts = Survey(plot, budget), list(_parts(plot, spot))
    stops = {part.id: here for part, here in parts if isinstance(part, Scene | Leg)}
    for name, held in survey.dead_ends.items():
        stops[name].report(_dead_end(plot.stops[name], sorted(held)))
    if circle := survey.circles():
        stops[circle[0]].report(
            f"A player can go round {listed(circle[:8])} for ever, with no way to an ending. Add one."
        )
    if left := survey.unsurveyed:
        names = listed(left if len(left) <= 8 else [*left[:7], f"{len(left) - 7} more"])
        warnings.report(
            f"There are too many ways through to try them all, so {names} may hide a dead end. "
            "Fewer things that can be held at once make fewer ways."
        )
    else:
        _warn(plot, survey, warnings)
    return survey


def _dead_end(scene: Any, held: list[str]) -> str:
    if not scene.choices:
        return f'{scene.id} is a dead end. Give it [[scenes.choices]], to = "..." or ending = "win".'
    asked = {name for choice in scene.choices for name in choice.asks}
    has, lacks = [name for name in held if name in asked], sorted(asked.difference(held))
    player = ([f"with {listed(has)}"] if has else []) + ([f"without {listed(lacks, 'or')}"] if lacks else [])
    return f"{scene.id} is a dead end for a player {', and '.join(player)}. Add a choice that fits."


def _warn(plot: Plot, survey: Survey, spot: Spot) -> None:
    parts = list(_parts(plot, spot))
    gained = {name for part, _ in parts for name in getattr(part, "gain", ())}
    gained.update(*(part.names(GAINED) for part, _ in parts if isinstance(part, Thing | Change)))
    reached = offers = False
    for part, here in parts:
        if isinstance(part, Thing) and not part.harm and part.id not in gained:
            here.report(f"Nothing gives the player {part.id}. Name it in a gain, or give it a harm.")
        elif isinstance(part, Scene | Leg):
            if not (reached := part in survey.used):
                here.report(f"No player can reach {part.id}. Lead to it with a to.")
            offers = isinstance(part, Scene) and bool(part.choices)
        elif isinstance(part, Passage) and part.to and not part.asks and offers:
            here.at("to").report(
                "With no condition, this always leaves before the choices are offered. Add when or unless."
            )
            reached = False
        elif isinstance(part, Passage | Option | Change) and reached and part not in survey.used:
            here.report("This never comes up: no player who gets this far fits its conditions.")

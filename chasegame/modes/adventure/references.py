"""Checks an adventure's ids, prose and paths. Any value may be None, if it has been reported already."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass

from chasegame.engine.budget import Budget
from chasegame.forms.spot import Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import Change, Character, Happening, Leg, Plot, Scene, Thing
from chasegame.scenario.references import each, ids_of, refer
from chasegame.words import listed

PLACEHOLDER = re.compile(r"\$(\$|[A-Za-z_]+)")
# The keys that decide the ways through.
_FLOW = (
    "characters", "things", "scenes", "chases", "passages", "choices", "changes", "won", "lost", "endings",
    "id", "when", "either", "unless", "gain", "lose", "to", "ending", "harm",
)  # fmt: skip

Entries = Sequence[Character | Thing | Scene | Leg | None] | None


def parts(plot: Plot, spot: Spot) -> Iterator[tuple[Happening | Thing | Leg | Change, Spot]]:
    """Every table, each before those inside it."""
    yield from each(plot.characters, spot.at("characters"))
    yield from each(plot.things, spot.at("things"))
    for scene, here in each(plot.scenes, spot.at("scenes")):
        yield scene, here
        yield from each(scene.passages, here.at("passages"))
        yield from each(scene.choices, here.at("choices"))
    for leg, here in each(plot.chases, spot.at("chases")):
        yield leg, here
        yield from each(leg.changes, here.at("changes"))
        yield from ((part, here.at(name)) for name, part in (("won", leg.won), ("lost", leg.lost)) if part)
        yield from each(leg.endings, here.at("endings"))


def _distinct(items: Entries, others: Entries, noun: str, spot: Spot) -> None:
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
    things, stops = ids_of(plot.things), ids_of(plot.scenes, plot.chases)
    conditions = ids_of(plot.things, plot.characters)
    _distinct(plot.things, plot.characters, "character", spot.at("things"))
    _distinct(plot.chases, plot.scenes, "scene", spot.at("chases"))
    _proofread(plot.intro, ("$",), spot.at("intro"))
    for part, here in parts(plot, spot):
        if text := getattr(part, "text", ""):
            _proofread(text, ("$", "name"), here.at("text"))
        refer(getattr(part, "to", ""), stops, "scene or chase", here.at("to"))
        for key in ("gain", "lose", "when", "either", "unless"):
            known, noun = (things, "thing") if key in ("gain", "lose") else (conditions, "thing or character")
            for at, name in enumerate(getattr(part, key, ()) or ()):
                refer(name, known, noun, here.at(key, at))
    for character, here in each(plot.characters, spot.at("characters")):
        if plot.rules and plot.rules not in character.sheets:
            here.report(f"This character has no {plot.rules} sheet. Add [characters.{plot.rules}].")


def _whole(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_whole, value))
    if is_dataclass(value):
        return all(_whole(vars(value).get(name, "")) for name in _FLOW)
    return value is not None


def check_paths(plot: Plot, spot: Spot, budget: Budget) -> Survey | None:
    """None if its mistakes leave the ways through unknown."""
    if spot.problems and not _whole(plot):
        return None
    survey = Survey(plot, budget)
    stops = {leg.id: here for leg, here in each(plot.chases, spot.at("chases"))}
    for scene, here in each(plot.scenes, spot.at("scenes")):
        stops[scene.id] = here
        if scene.id in survey.dead_ends:
            here.report(_dead_end(scene, sorted(survey.dead_ends[scene.id])))
    if circle := survey.circles():
        stops[circle[0]].report(
            f"A player can go round {listed(circle[:8])} for ever, with no way to an ending. Add one."
        )
    return survey


def _dead_end(scene: Scene, held: list[str]) -> str:
    if not scene.choices:
        return f'{scene.id} is a dead end. Give it [[scenes.choices]], to = "..." or ending = "win".'
    asked = {name for choice in scene.choices for name in choice.asks}
    has, lacks = [name for name in held if name in asked], sorted(asked.difference(held))
    player = ([f"with {listed(has)}"] if has else []) + ([f"without {listed(lacks, 'or')}"] if lacks else [])
    return f"{scene.id} is a dead end for a player {', and '.join(player)}. Add a choice that fits."

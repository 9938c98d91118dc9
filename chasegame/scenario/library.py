"""Finds scenarios: the shipped ones, the user's own, and any file by its path."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import tomli

from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, home, toml_files
from chasegame.forms.keys import value_of
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Invalid, Source
from chasegame.forms.spot import Spot
from chasegame.rules.scenario import Cover, Scenario
from chasegame.scenario.kits import is_kit
from chasegame.scenario.loader import SCENARIO, from_source, id_of
from chasegame.scenario.opening import no_save, with_skills
from chasegame.scenario.resolving import resolved
from chasegame.words import counted, fold, listed, nearest, printable

SHIPPED = CONTENT / "scenarios"
_ADVENTURES = CONTENT / "adventures"
_ANYWHERE = {"id": "anywhere", "name": "anywhere", "terrain": "open"}  # stands in for the route
_SKIMMED = re.compile(r"\[?(lead|pursuers)(?![\w.]*\.(narration|stunts))")


class Listing(NamedTuple):
    id: str
    title: str
    blurb: str
    difficulty: str
    rules: tuple[str, ...]  # the default first
    path: Path
    problem: str = ""  # one line, if it cannot be played by its id
    credit: str = ""
    endings: int = 0


def listing_of(name: str, cover: Cover, difficulty: str, rules: tuple[str, ...], path: Path) -> Listing:
    return Listing(name, cover.title, cover.blurb, difficulty, rules, path, credit=cover.credit)


def every_file() -> Iterator[tuple[str, Path]]:
    own = home() / "content"
    for folder in (SHIPPED, _ADVENTURES, own, own / "scenarios", own / "adventures"):
        for path in toml_files(folder):
            yield id_of(path), path


def files() -> dict[str, Path]:
    """Every scenario or adventure by id. Of two with one id the first counts, so shipped ids hold."""
    found: dict[str, Path] = {}
    for name, path in every_file():
        found.setdefault(name, path)
    return found


def catalogue() -> list[Listing]:
    """The shipped scenarios and then the user's own, broken ones included."""
    found = []
    taken: dict[str, Path] = {}
    for name, path in every_file():
        try:
            if path.parent == SHIPPED and (skimmed := _skimmed(name, path)):
                listing = skimmed
            elif path.parent == _ADVENTURES or is_adventure(source := Source(path, SCENARIO)):
                taken.setdefault(name, path)
                continue
            elif is_kit(source):
                continue
            else:
                listing = _listed(name, from_source(source), path)
        except Invalid as fault:
            listing = broken(name, path, fault)
        if (holder := taken.setdefault(name, path)) != path:
            other = "A shipped scenario" if holder.parent == SHIPPED else printable(str(holder))
            listing = listing._replace(problem=f"{other} already has the id {name}. Rename this file.")
        found.append(listing)
    return found


def _listed(name: str, scenario: Scenario, path: Path) -> Listing:
    listing = listing_of(name, scenario, scenario.difficulty, scenario.supported, path)
    return listing._replace(endings=len(scenario.endings))


def _skimmed(name: str, path: Path) -> Listing | None:
    """From a shipped file's own keys and its runners' sheets, since the rest is most of the parsing."""
    try:
        top, *tables = path.read_text(encoding="utf-8").split("\n[")
        data = tomli.loads("\n[".join([top, *filter(_SKIMMED.match, tables)]))
    except (OSError, ValueError):
        return None
    spot = with_skills(data, Spot((), [], SCENARIO))
    scenario = SCENARIO.read(resolved(data | {"tricks": False, "places": [_ANYWHERE]}), spot)
    endings = sum(table.startswith("[endings]]") for table in tables)
    return None if spot.problems else _listed(name, scenario, path)._replace(endings=endings)


def broken(name: str, path: Path, fault: Invalid) -> Listing:
    first = fault.findings[0]
    count = counted(len(fault.findings), "mistake")
    problem = f"{count}; line {first.line}: {first.message}" if first.line else first.message
    return Listing(name, printable(path.name), "", "", (), path, problem)


def is_adventure(source: Source) -> bool:
    marks = (value_of(source.data, name) for name in ("scenes", "chases", "characters"))
    return any(marks) and value_of(source.data, "lead") is None


def locate(name: str) -> Path:
    """A scenario's id, a path, or a path without its ending."""
    known = files()
    if fold(name) in known:
        return known[fold(name)]
    path = os.path.expanduser(name)  # noqa: PTH111 - pathlib raises on an unknown ~user
    for spelling in (path, f"{path}.toml"):
        if os.path.exists(spelling) and not os.path.isdir(spelling):  # noqa: PTH110, PTH112 - or a long name
            return Path(spelling)
    if os.path.isdir(path):  # noqa: PTH112
        raise Refused(f"{printable(name)} is a folder. Name a .toml file in it.")
    close = nearest(fold(name), known)
    advice = f"Did you mean {close}?" if close else "`chasegame list` shows the scenarios."
    raise Refused(f"There is no scenario or file called {printable(name)}. {advice}")


def source_of(name: str) -> Source:
    return Source(locate(name), SCENARIO)


def find(name: str) -> Scenario:
    return opened(name, source_of(name))


def opened(name: str, source: Source) -> Scenario:
    if is_kit(no_save(source)):
        raise Refused(
            f"{printable(name)} is a kit. Name a scenario that includes it, or give its runners after --with."
        )
    if is_adventure(source):
        raise Refused(
            f"{printable(name)} is an adventure, and this needs a scenario. Name one chase's file."
            " A chase that is written in place must be moved to a file of its own first."
        )
    return from_source(source)


def rules_for(scenario: Scenario, wanted: str | None) -> str:
    supported = scenario.supported
    if wanted is None or fold(wanted) in supported:
        return fold(wanted or supported[0])
    raise Misuse(f"{scenario.title} has no sheets for {wanted}. It has them for {listed(supported)}.")


def seat_for(scenario: Scenario, wanted: str | None) -> int:
    ids = [runner.id for runner in scenario.cast]
    if wanted and fold(wanted) in scenario.member_ids:
        raise Misuse(f"{printable(wanted)} is one of a party, which is played as a whole: --as {ids[0]}.")
    if not wanted or fold(wanted) in ids:
        return ids.index(fold(wanted)) if wanted else scenario.seat
    raise Misuse(f"{scenario.title} has no runner called {printable(wanted)}. {suggestion(wanted, ids)}")

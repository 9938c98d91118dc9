"""Finds scenarios: the shipped ones, the user's own, and any file by its path."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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
    for folder in (SHIPPED, CONTENT / "adventures", own, own / "scenarios", own / "adventures"):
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
            source = Source(path, SCENARIO)
            if is_adventure(source):
                taken.setdefault(name, path)
            if is_kit(source) or is_adventure(source):
                continue
            scenario = _cover(source) if path.parent == SHIPPED else from_source(source)
            listing = listing_of(name, scenario, scenario.difficulty, scenario.supported, path)
            listing = listing._replace(endings=len(scenario.endings or source.data.get("endings", ())))
        except Invalid as fault:
            listing = broken(name, path, fault)
        if (holder := taken.setdefault(name, path)) != path:
            other = "A shipped scenario" if holder.parent == SHIPPED else printable(str(holder))
            listing = listing._replace(problem=f"{other} already has the id {name}. Rename this file.")
        found.append(listing)
    return found


def _cover(source: Source) -> Scenario:
    """A shipped file is known to be sound, so the menu reads only its runners and its own keys."""
    rest = ("places", "obstacles", "narration", "things", "stunts", "events", "endings", "tricks")
    data = {key: value for key, value in source.data.items() if key not in rest}
    scenario: Scenario = SCENARIO.read(resolved(data), with_skills(data, Spot((), [], SCENARIO)))
    return scenario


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

"""The one loader that play, check and simulate share."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from chasegame.forms.form import Form
from chasegame.forms.source import Source, checked
from chasegame.forms.spot import Data, Spot
from chasegame.rules.scenario import Scenario
from chasegame.scenario import kits
from chasegame.scenario.members import check_members
from chasegame.scenario.opening import too_new, with_skills
from chasegame.scenario.pieces import check_pieces
from chasegame.scenario.references import check_references
from chasegame.scenario.resolving import resolved
from chasegame.words import fold, printable

SCENARIO = Form(Scenario)


def id_of(path: Path) -> str:
    return printable(fold(path.stem))


def from_data(name: str, data: Data) -> Scenario:
    return checked(name, data, SCENARIO, partial(build, name, None))


def from_source(source: Source) -> Scenario:
    return source.checked(SCENARIO, partial(build, id_of(source.path), source.path))


def load(path: Path) -> Scenario:
    return from_source(Source(path, SCENARIO))


def build(name: str, path: Path | None, written: Data, spot: Spot) -> Scenario | None:
    """Raises Invalid for the mistakes in a kit, which have their own file and lines."""
    if too_new(written, spot) or (shelves := kits.included(written, path, spot)) is None:
        return None
    data = resolved(written, shelves)
    spot = with_skills(data, spot)._replace(own=shelves.names)
    scenario: Scenario = SCENARIO.read(data, spot)
    check_references(scenario, spot)
    check_members(scenario, spot)
    check_pieces(scenario, spot)
    if any(shelves.names.values()):
        spot.problems[:] = [kits.traced(problem, written, data, shelves) for problem in spot.problems]
    if spot.problems:
        return None
    _share_sheets(scenario)
    return replace(scenario, id=name, data=data, path=path)


def _share_sheets(scenario: Scenario) -> None:
    """Equal sheets become one object, so that a pack shares its odds and its look-ahead."""
    shared: dict[tuple[str, str], object] = {}
    for runner in scenario.everyone:
        assert isinstance(runner.sheets, dict)
        for name, sheet in runner.sheets.items():
            runner.sheets[name] = shared.setdefault((name, repr(sheet)), sheet)

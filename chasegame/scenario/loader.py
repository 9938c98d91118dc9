"""The one loader that play, check and simulate share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.kinds import Spot
from chasegame.rules.scene import Scene
from chasegame.scenario.references import check_references

SCENE = Form(Scene)


class Scenario(NamedTuple):
    id: str
    scene: Scene
    data: Mapping[str, Any]  # everything that `from_data` needs to build it again; saves embed this
    path: Path | None = None


def from_data(name: str, data: Mapping[str, Any], path: Path | None = None) -> Scenario:
    spot = Spot((), [])
    scene = SCENE.read(data, spot)
    if not spot.problems:
        check_references(scene, spot)
    if spot.problems:
        raise Refused("\n".join(f"{path or name}: {each.path}: {each.message}" for each in spot.problems))
    _share_sheets(scene)
    return Scenario(name, scene, data, path)


def load(path: Path) -> Scenario:
    try:
        data = tomli.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as cause:
        raise Refused(f"{path}: {cause}") from None
    return from_data(path.stem, data, path)


def _share_sheets(scene: Scene) -> None:
    """Equal sheets become one object, so that a pack shares its odds and its look-ahead."""
    shared: dict[str, object] = {}
    for runner in scene.cast:
        assert isinstance(runner.sheets, dict)
        for name, sheet in runner.sheets.items():
            runner.sheets[name] = shared.setdefault(repr(sheet), sheet)

"""Finds scenarios: the shipped ones, the user's own, and any file by its path."""

from pathlib import Path

from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, home
from chasegame.scenario.loader import Scenario, load
from chasegame.words import fold, listed, nearest


def files() -> dict[str, Path]:
    """Every scenario file by id."""
    folders = (CONTENT / "scenarios", home() / "content", home() / "content" / "scenarios")
    return {fold(path.stem): path for folder in folders for path in sorted(folder.glob("*.toml"))}


def find(name: str) -> Scenario:
    known = files()
    if fold(name) in known:
        return load(known[fold(name)])
    if (path := Path(name).expanduser()).exists():
        return load(path)
    close = nearest(fold(name), known)
    advice = f"Did you mean {close}?" if close else "`chasegame list` shows them all."
    raise Refused(f"There is no scenario or file called {name}. {advice}")


def rules_for(scenario: Scenario, wanted: str | None) -> str:
    supported = scenario.scene.supported
    if wanted is None or fold(wanted) in supported:
        return fold(wanted or supported[0])
    raise Misuse(f"{scenario.scene.title} has no sheets for {wanted}. It has them for {listed(supported)}.")

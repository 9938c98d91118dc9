"""What the player has done so far: their record in each scenario, lessons and drills."""

from collections.abc import Callable
from typing import Any

import tomli_w

from chasegame.errors import Refused
from chasegame.folders import home, write_whole
from chasegame.saves import sealed


def read() -> dict[str, Any]:
    path = home() / "progress.toml"
    if not path.exists():
        return {}
    try:
        tables = sealed.unseal(path)
    except Refused as problem:
        raise Refused(f"{problem} Until it is mended or moved away, progress is not kept.") from None
    return {name: table for name, table in tables.items() if name != "format"}


def update(section: str, change: Callable[[dict[str, Any]], None]) -> None:
    """Reads the file afresh, so that two games at once both count. A damaged file is left alone."""
    tables = read()
    change(tables.setdefault(section, {}))
    try:
        write_whole(home() / "progress.toml", sealed.seal(tomli_w.dumps(tables)))
    except OSError as cause:
        raise Refused(f"Could not keep your progress in {home()}: {cause.strerror}.") from None


def count_result(scenario: str, won: bool) -> None:
    def change(records: dict[str, Any]) -> None:
        record = records.setdefault(scenario, {"won": 0, "lost": 0})
        record["won" if won else "lost"] += 1

    update("records", change)

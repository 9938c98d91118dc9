"""What the player has done so far: their record in each scenario, lessons and drills."""

import os
from collections.abc import Callable
from typing import Any

import tomli_w

from chasegame.errors import Refused
from chasegame.folders import home, write_whole
from chasegame.saves import sealed

_FIELDS = {
    **dict.fromkeys(("won", "lost", "finished", "right", "wrong", "weakness"), int),
    "answers": list,
}


def read() -> dict[str, Any]:
    path = home() / "progress.toml"
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a folder that cannot be read
        return {}
    try:
        with sealed.opened(path) as tables:
            del tables["format"]
            for name, section in tables.items():
                for entry in section.values():
                    _check(name, entry)
    except Refused as problem:
        raise Refused(f"{problem} Until it is mended or moved away, progress is not kept.") from None
    return tables


def _check(section: str, entry: Any) -> None:
    for text in sealed.expect(entry, list) if section == "endings" else entry.get("answers", ()):
        sealed.expect(text, str)
    for name in ("won", "lost") if section == "records" else _FIELDS.keys() & entry:
        sealed.expect(entry[name], _FIELDS[name])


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

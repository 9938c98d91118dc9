"""What the player has done so far: their record in each scenario, lessons and drills."""

import os
from collections.abc import Callable, Collection
from typing import Any

import tomli_w

from chasegame.errors import Refused
from chasegame.folders import home, make_folder, write_whole
from chasegame.saves import sealed
from chasegame.stored import Stored

Table = dict[str, Any]
_COUNT = range(2**63)
_MOST_SCORES = 5
_PATIENCE = 5  # seconds to wait for another game to finish writing


def read() -> Table:
    path = home() / "progress.toml"
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a folder that cannot be read
        return {}
    try:
        sections = {name: each for name, each in sealed.unseal(path).items() if name != "format"}
        for name, section in sections.items():
            for _, entry in section.items():
                _check(name, entry)
    except Refused as problem:
        raise Refused(f"{problem} Until it is mended or moved away, progress is not kept.") from None
    return {name: section.table for name, section in sections.items()}


def _check(section: str, entry: Stored) -> None:
    texts = entry if section == "endings" else entry.get("known" if section == "drilled" else "answers", [])
    for text in texts.entries():
        text.read(str)
    for each in entry.get("best", []).entries() if section == "scores" else ():
        each["points"].read(int)
        each["run"].read(str)
    if section != "endings":
        for name in ("won", "lost", "stars", "finished", "edition", "right", "wrong", "weakness", "turn"):
            needed = section == "records" and name in ("won", "lost")
            entry.get(name, None if needed else 0).read(int, _COUNT)


def update(section: str, change: Callable[[Table], None]) -> Table:
    """Reads the file afresh under a lock, so that two games at once both count. Returns the section."""
    from filelock import FileLock

    try:
        make_folder(home())
        with FileLock(home() / ".progress.lock", timeout=_PATIENCE):
            tables = read()
            changed: Table = tables.setdefault(section, {})
            change(changed)
            write_whole(home() / "progress.toml", sealed.seal(tomli_w.dumps(tables)))
    except OSError as cause:
        reason = cause.strerror or "another game is holding the file"
        raise Refused(f"Could not keep your progress in {home()}: {reason}.") from None
    return changed


def count_result(scenario: str, won: bool, stars: int = 0) -> None:
    def change(records: Table) -> None:
        record = records.setdefault(scenario, {"won": 0, "lost": 0})
        record["won" if won else "lost"] += 1
        record["stars"] = max(stars, record.get("stars", 0))

    update("records", change)


def count_ending(scenario: str, ending: str, known: Collection[str]) -> int:
    """How many of the known endings have now been found."""
    found = update(
        "endings", lambda found: found.update({scenario: sorted({*found.get(scenario, ()), ending})})
    )
    return len(set(found[scenario]).intersection(known))


def count_score(adventure: str, points: int, run: str) -> list[tuple[int, str]]:
    """The best so far, each with the words that describe its run."""

    def change(scores: Table) -> None:
        earlier, new = scores.get(adventure, {}).get("best", []), {"points": points, "run": run}
        every = earlier if new in earlier else [*earlier, new]
        scores[adventure] = {"best": sorted(every, key=lambda each: -each["points"])[:_MOST_SCORES]}

    return [(each["points"], each["run"]) for each in update("scores", change)[adventure]["best"]]

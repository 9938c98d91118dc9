"""The lines that the player has been told, oldest first, so that a new game can prefer others."""

import json
from collections.abc import Iterable
from contextlib import suppress

from chasegame.folders import home, write_whole

_MOST = 1500  # about twenty games


def read() -> tuple[int, ...]:
    """Nothing hangs on it but the choice of words, so a damaged file counts as empty."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        marks = json.loads((home() / "seen.json").read_bytes())
        return tuple(mark for mark in marks if type(mark) is int and 0 <= mark < 2**32)[-_MOST:]
    return ()


def add(marks: Iterable[int]) -> None:
    latest = dict.fromkeys(marks)
    with suppress(OSError):  # the autosave reports a folder that cannot be written
        older = [mark for mark in read() if mark not in latest]
        write_whole(home() / "seen.json", json.dumps([*older, *latest][-_MOST:]))

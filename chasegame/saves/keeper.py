"""Saves one game, automatically and by name."""

import os
from pathlib import Path
from typing import Any

from chasegame.errors import Refused
from chasegame.play.session import Session
from chasegame.saves import chases, folder


class Keeper:
    def __init__(self, name: str, resumed: Path | None = None) -> None:
        self.autosave = folder.Autosave(name, resumed)
        self.writer = chases.Writer()
        self._named: dict[Path, str] = {}  # the files that this game has saved by name

    def contents(self, session: Session) -> tuple[dict[str, Any], str]:
        """The keys that list a save, and its tables."""
        return chases.summary(session), self.writer.tables(session.record)

    def keep(self, session: Session) -> None:
        self.autosave.write(*self.contents(session))

    def save_as(self, session: Session, name: str, over: bool) -> Path:
        return self.write_as(name, over, *self.contents(session))

    def write_as(self, name: str, over: bool, summary: dict[str, Any], tables: str) -> Path:
        path = folder.path_for(name)
        if os.path.lexists(path):
            if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
                raise Refused(f"{path} is not an ordinary file. Choose another name.")
            if not over and folder.first_line(path) != self._named.get(path):
                raise Refused(f"{path} already exists. Choose another name, or type: overwrite {name}")
        self._named[path] = folder.write(path, summary, tables)
        return path

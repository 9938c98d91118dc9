"""Saves one game, automatically and by name."""

import os
from pathlib import Path
from typing import Any

from chasegame.errors import Refused
from chasegame.play.session import Session
from chasegame.saves import chases, folder

Contents = tuple[dict[str, Any], str]  # the keys that list a save, and its tables


class Keeper:
    def __init__(self, name: str, resumed: Path | None = None) -> None:
        self.autosave = folder.Autosave(name, resumed)
        self.writer = chases.Writer()
        self.failing = False
        self._named: dict[str, str] = {}  # what this game has saved by name, as each file begins

    def contents(self, session: Session) -> Contents:
        return chases.summary(session), self.writer.tables(session.record)

    def keep(self, contents: Contents) -> None:
        self.failing = True
        self.autosave.write(*contents)
        self.failing = False

    @property
    def saved_as(self) -> str:
        """The name of the autosave, if it is up to date."""
        return self.autosave.path.stem if self.autosave.path and not self.failing else ""

    def save_as(self, name: str, over: bool, contents: Contents) -> Path:
        path = folder.path_for(name)
        if os.path.lexists(path):
            if not os.path.isfile(path) or not folder.is_save(path):  # noqa: PTH113 - Path.is_file can raise
                raise Refused(f"{path} is not a save, so it cannot be replaced. Choose another name.")
            if not over and folder.first_line(path) != self._named.get(name):
                raise Refused(f"{path} already exists. Choose another name, or type: overwrite {name}")
        self._named[name] = folder.write(path, *contents)
        return path

    def branch(self) -> None:
        """From now on autosave to a new file, and leave the game so far as it is."""
        self.autosave, self._named = folder.Autosave(self.autosave.name), {}

"""Saves one game, automatically and by name, and tells the player about it."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from chasegame.errors import Refused
from chasegame.modes.commands import Run
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Complaint
from chasegame.saves import folder

Contents = tuple[Mapping[str, object], str]  # the keys that list a save, and its tables


class Saver:
    def __init__(self, mode: Mode, name: str, contents: Callable[[], Contents], resumed: Path | None) -> None:
        self.mode, self.contents = mode, contents
        self.file = folder.Autosave(name, resumed)
        self._failing = False
        self._named: dict[str, str] = {}  # what this game has saved by name, as each file begins

    @property
    def commands(self) -> dict[str, Run]:
        return {"save": self._save, "overwrite": lambda name: self._save(name, over=True)}

    @property
    def saved_as(self) -> str:
        """The name of the autosave, if it is up to date."""
        return self.file.path.stem if self.file.path and not self._failing else ""

    def autosave(self) -> None:
        """A failure is reported once, until saving works again."""
        try:
            self.file.write(*self.contents())
            self._failing = False
        except Refused as problem:
            if not self._failing:
                self.mode.shown.append(
                    Complaint(f"{problem} Play goes on; `save` with a path can keep it elsewhere.")
                )
            self._failing = True

    def branch(self) -> None:
        """From now on autosave to a new file, and leave the game so far as it is."""
        self.file, self._named = folder.Autosave(self.file.name), {}

    def farewell(self) -> None:
        if self.saved_as and not self.mode.audience.scripted:
            self.mode.info(f"Saved. To go on: chasegame load {self.saved_as}")

    def _save(self, name: str, over: bool = False) -> None:
        if not name:
            self.file.write(*self.contents())
            self.mode.info(f"Saved to {self.file.path}. The game also saves after every answer.")
            return
        path = folder.path_for(name)
        if os.path.lexists(path):
            if not os.path.isfile(path) or not folder.is_save(path):  # noqa: PTH113 - Path.is_file can raise
                raise Refused(f"{path} is not a save, so it cannot be replaced. Choose another name.")
            if not over and folder.first_line(path) != self._named.get(name):
                raise Refused(f"{path} already exists. Choose another name, or type: overwrite {name}")
        self._named[name] = folder.write(path, *self.contents())
        self.mode.info(f"Saved to {path}.")

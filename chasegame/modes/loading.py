"""Opens a save of any kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from chasegame.modes.chase import saving
from chasegame.modes.chase.record import Record
from chasegame.saves import folder, sealed

if TYPE_CHECKING:
    from chasegame.modes.adventure.journey import Journey


def saved_game(path: Path) -> "Record | Journey":
    tables = sealed.unseal(path)
    if tables["kind"].among(folder.KINDS) == "chase":
        return saving.read(tables)
    from chasegame.modes.adventure.saving import read

    return read(tables)

"""What a player is told about saving."""

from contextlib import suppress

from chasegame.errors import Refused
from chasegame.saves.keeper import Contents, Keeper
from chasegame.ui.screens import output
from chasegame.ui.screens.screen import Screen


def autosave(keeper: Keeper, contents: Contents) -> None:
    """A failure is reported once, until saving works again."""
    warned = keeper.failing
    try:
        keeper.keep(contents)
    except Refused as problem:
        if not warned:
            output.complain(f"{problem} Play goes on; `save` with a path can keep it elsewhere.")


def save(screen: Screen, keeper: Keeper, contents: Contents, name: str, over: bool) -> None:
    if name:
        screen.info(f"Saved to {keeper.save_as(name, over, contents)}.")
    else:
        keeper.keep(contents)
        screen.info(f"Saved to {keeper.autosave.path}. The game also saves after every answer.")


def farewell(screen: Screen, keeper: Keeper) -> None:
    if keeper.saved_as and not screen.scripted:
        with suppress(OSError):  # the terminal may be gone
            screen.info(f"Saved. To go on: chasegame load {keeper.saved_as}")

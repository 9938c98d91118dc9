"""A pack is a scenario or an adventure in one TOML file, with all that it names copied in."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import tomli_w

from chasegame import __version__
from chasegame.dealing.shelf import is_pool
from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, home, is_device, make_folder, write_whole
from chasegame.forms.source import Source
from chasegame.forms.spot import MOST_BYTES
from chasegame.modes.adventure import loader as adventures
from chasegame.modes.adventure.plot import PLOT
from chasegame.rules.scenario import Cover
from chasegame.saves.folder import is_save
from chasegame.scenario import library, loader
from chasegame.scenario.kits import KIT, is_kit
from chasegame.scenario.mentions import mentioned
from chasegame.words import fold

SUFFIX = ".chase"
_MARK = "# A chasegame pack."
_HEADING = f"{_MARK} To put it in your menu: chasegame install FILE\n# Made with version {__version__}.\n\n"
_END = "# End of the pack."
_LONGEST_ID = 60


class Whole(NamedTuple):
    """A file that has passed its checks."""

    cover: Cover
    text: str  # it needs no other file


def whole(path: Path, as_written: bool = False) -> Whole:
    """With `as_written`, a file that names no other keeps its comments and layout."""
    if _is_cut_short(path):
        raise Refused(f'{path} is cut short: it lacks the last line, "{_END}" Get a whole copy.')
    if is_save(path):
        raise Refused(
            f"{path} is a saved game. It needs no other file, and `chasegame load` opens it anywhere."
        )
    source = Source(path, loader.SCENARIO, PLOT, KIT)
    if is_pool(source):
        raise Refused(f"{path} is a pool. To deal from it, copy it into {home() / 'content' / 'pools'}")
    if is_kit(source):
        raise Refused(f"{path} is a kit, which is not played. Name a scenario that includes it.")
    if library.is_adventure(source):
        adventure = adventures.from_source(source)
        cover: Cover = adventure.plot
        data = adventure.data
    else:
        cover = scenario = loader.from_source(source)
        data = scenario.data
    if as_written and not any(mentioned(source.data, ("include", "scenario"))):
        return Whole(cover, source.text)
    text = f"{_HEADING}{tomli_w.dumps(data)}\n{_END}\n"
    if (size := len(text.encode())) > MOST_BYTES:
        raise Refused(
            f"With all that it needs, {cover.title} comes to {size / 10**6:.2f} MB, and the limit is"
            f" {MOST_BYTES // 10**6} MB. Split it, or use each large scenario in fewer chases."
        )
    return Whole(cover, text)


def _holds(path: Path, text: str) -> bool:
    """Whether the file starts so."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start := text.encode())) == start


def is_pack(path: Path) -> bool:
    return os.access(path, os.R_OK) and _holds(path, _MARK)


def _is_cut_short(path: Path) -> bool:
    """What is left of one may still be a sound file, with fewer cards or endings."""
    return is_pack(path) and path.stat().st_size <= MOST_BYTES and _END.encode() not in path.read_bytes()


def pack(found: Whole, path: Path, replace: bool) -> None:
    if os.path.lexists(path) and not is_pack(path):
        raise Refused(f"{path} is not a pack, and is untouched. Choose another name, with --output.")
    if os.path.lexists(path) and not replace:
        raise Refused(f"{path} already exists, and is untouched. Add --replace, or choose another --output.")
    if not path.parent.is_dir():
        raise Refused(f"There is no folder called {path.parent}.")
    write_whole(path, found.text)


def id_for(path: Path, wanted: str | None) -> str:
    """Safe as a file's name anywhere, and as a word at a prompt."""
    name = fold(re.sub(r"""[\x00-\x1f\x7f-\x9f/\\<>:"'|?*.]""", " ", path.stem if wanted is None else wanted))
    if not name or not name.isprintable() or len(name) > _LONGEST_ID or is_device(name):
        raise Misuse(f"It needs an id of 1 to {_LONGEST_ID} letters that can name a file. Add --as dock-run.")
    return name


def install(found: Whole, origin: Path, name: str, replace: bool) -> tuple[Path, bool]:
    """Where it is, and whether it is new there."""
    path = library.files().get(name) or home() / "content" / f"{name}.toml"
    if path.is_relative_to(CONTENT) or name == "gauntlet":  # its scores are kept under that id
        raise Refused(f"{name} is the id of something that ships with the game. Add --as {name}-2.")
    if os.path.lexists(path):
        same = _holds(path, found.text) and path.stat().st_size == len(found.text.encode())
        if same or (path.exists() and path.samefile(origin)):
            return path, False
        if not replace:
            raise Refused(
                f"You already have a different {name}, and it is untouched: {path}\n"
                f"Add --replace to write over it, or --as {name}-2 to keep both."
            )
        if path.is_symlink() or path.stat().st_nlink > 1:  # its other name may be anywhere
            path.unlink()
    make_folder(path.parent)
    write_whole(path, found.text)
    return path, True

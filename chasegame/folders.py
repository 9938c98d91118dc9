"""Where the shipped content and the user's own files live."""

import errno
import os
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from chasegame.errors import Refused

_PACKAGE = Path(__file__).parent
# Git on Windows checks the link out as a plain file, so a checkout also looks beside the package.
CONTENT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"
_DRAFT = ".chasegame-"
_STALE_AFTER = 60  # seconds; no draft is in use for so long
_PAUSES = (0.01, 0.04, 0.15, 0.3)


@cache
def shipped(name: str) -> dict[str, Any]:
    """A TOML file of the shipped content, by its path without the ending."""
    return tomli.loads((CONTENT / f"{name}.toml").read_text(encoding="utf-8"))


def expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def toml_files(folder: Path) -> list[Path]:
    """By name, less the hidden ones. A folder that cannot be read has none."""
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() == ".toml")
        return sorted(path for path in found if not path.name.startswith("."))
    return []


def home() -> Path:
    if chosen := os.environ.get("CHASEGAME_HOME"):
        return expanded(chosen).absolute()
    # Older releases of platformdirs ignore XDG_DATA_HOME on macOS, so a folder that is in use there stays.
    if sys.platform == "darwin" and (usual := Path.home() / "Library/Application Support/chasegame").is_dir():
        return usual
    from platformdirs import user_data_path

    folder = user_data_path("chasegame", appauthor=False)
    # The XDG specification says to ignore a relative XDG_DATA_HOME.
    return folder if folder.is_absolute() else Path.home() / ".local" / "share" / "chasegame"


def is_device(stem: str) -> bool:
    """Windows cannot name a file so, whatever its ending."""
    return bool(re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", stem, re.IGNORECASE))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder)) from None


def write_whole(path: Path, text: str | bytes) -> None:
    """Replace a file in one move, so that a crash or a full disk leaves the old one whole.

    A link stays a link, and the file keeps its permissions.
    """
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    _sweep(path.parent)
    draft = path.with_name(f"{_DRAFT}{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
            if path.stat().st_nlink > 1:  # a rename would part it from its other names
                shutil.copyfile(draft, path)
                return
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def create(path: Path, text: str) -> bool:
    """False if there is a file of that name already."""
    if os.path.lexists(path):
        return False
    try:
        path.parent.stat()  # a mistyped folder is not made
        write_whole(path, text)
    except OSError as cause:
        raise Refused(f"{path} cannot be written: {cause.strerror}.") from None
    return True


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses for a moment while a virus scanner or an indexer has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


@cache
def _sweep(folder: Path) -> None:
    """Delete the drafts that killed games have left."""
    for draft in folder.glob(f"{_DRAFT}*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _STALE_AFTER:
                draft.unlink()

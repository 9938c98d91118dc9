"""Where the shipped content and the user's own files live."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import tomli

_PACKAGE = Path(__file__).parent
# Git on Windows checks the link out as a plain file, so a checkout also looks beside the package.
CONTENT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"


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
    from platformdirs import user_data_path

    folder = user_data_path("chasegame", appauthor=False)
    # The XDG specification says to ignore a relative XDG_DATA_HOME.
    return folder if folder.is_absolute() else Path.home() / ".local" / "share" / "chasegame"


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one move, so that a crash or a full disk leaves the old one whole."""
    with suppress(FileExistsError):  # if a file is in the folder's place, writing gives the truer reason
        path.parent.mkdir(parents=True)
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

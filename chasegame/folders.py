"""Where the shipped content and the user's own files live."""

import os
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


def home() -> Path:
    if chosen := os.environ.get("CHASEGAME_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    folder = user_data_path("chasegame", appauthor=False)
    # The XDG specification says to ignore a relative XDG_DATA_HOME.
    return folder if folder.is_absolute() else Path.home() / ".local" / "share" / "chasegame"


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one move, so that a crash or a full disk leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""A TOML file with a format version and a checksum, so that damage is noticed and never guessed at."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import tomli

from chasegame.errors import Refused
from chasegame.stored import Stored

FORMAT = 2
MOST_BYTES = 200_000_000


def stamp(body: str) -> str:
    return f'checksum = "{crc32(body.encode()):08x}"\n'


def seal(body: str) -> str:
    body = f"format = {FORMAT}\n{body}"
    return stamp(body) + body


def _read(path: Path, most: int) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(most)
    except OSError as cause:
        raise Refused(f"{path} cannot be read: {cause.strerror}.") from None


def heading(path: Path) -> dict[str, object]:
    """The keys before the first table, which is enough to list a file. The checksum is not tested."""
    try:
        found = tomli.loads(_read(path, 8192).partition("\n[")[0])
    except (ValueError, RecursionError):
        found = {}
    version = found.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refused(
            f"{path} is from a newer version of chasegame. Upgrade to open it. It has not been touched."
        )
    if "title" in found and not found.keys() & {"checksum", "kind"}:
        raise Refused(f"{path} is not a save. To play a scenario or an adventure, use `chasegame play`.")
    if version not in range(1, FORMAT + 1) or "checksum" not in found:
        raise Refused(f"{path} is damaged, or was not written by chasegame. It has not been touched.")
    return found


def unseal(path: Path) -> Stored:
    """The file's tables. A whole file may yet hold the wrong things, so each is checked as it is read."""
    version = heading(path)["format"]
    first, _, body = _read(path, MOST_BYTES).partition("\n")
    stored = None
    if first + "\n" == stamp(body):
        with suppress(ValueError, RecursionError):
            stored = Stored(tomli.loads(body), str(path))
    if stored is None:
        raise Refused(
            f"{path} is damaged: it was cut short or edited by hand. It has not been touched; "
            "put back a copy if you have one."
        )
    if version == 1:
        from chasegame.saves.migration import from_format_1

        from_format_1(stored)
    stored.read(dict)["format"] = FORMAT
    return stored

"""Names, lists and writes the files in the saves folder."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

import tomli_w

from chasegame.errors import Refused
from chasegame.folders import expanded, home, is_device, toml_files, write_whole
from chasegame.saves import sealed
from chasegame.words import listed, nearest, words_of

KINDS = ("chase", "adventure")
_UNSAFE = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^[. ]')
_LONGEST = 200


class Saved(NamedTuple):
    path: Path
    modified: float
    heading: Mapping[str, object]
    problem: str = ""


def folder() -> Path:
    return home() / "saves"


def slug(name: str) -> str:
    """A name at its simplest, for an autosave's file and for finding a save by something like its name."""
    stem = "-".join(words_of(name))[:50]
    return f"{stem}-save" if is_device(stem) else stem


def _stem(name: str) -> str:
    """Safe on every system, and different for every name: what a file's name cannot hold becomes %XX."""
    stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", normalize("NFC", name))
    return f"%{ord(stem[0]):02X}{stem[1:]}" if is_device(stem) else stem


def name_of(path: Path) -> str:
    return unquote(path.stem)


def path_for(name: str) -> Path:
    if name[:1] in ("'", '"') and name.endswith(name[0]):  # as a path is pasted or dragged in
        name = name[1:-1]
    if "/" in name or os.sep in name:
        path = expanded(name)
        if name.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise
            raise Refused(f"{name} is a folder. Name a file in it, such as {path / 'chase.toml'}")
        return path
    name = name.removesuffix(".toml")
    if not slug(name):
        raise Refused("A save's name needs a letter or a digit in it.")
    if len(_stem(name).encode(errors="replace")) > _LONGEST:
        raise Refused(f"That name is too long for a file: the limit is {_LONGEST} bytes.")
    return folder() / f"{_stem(name)}.toml"


def newest_first() -> list[tuple[float, Path]]:
    found = []
    for path in toml_files(folder()):
        try:
            found.append((path.stat().st_mtime, path))
        except OSError:
            continue  # deleted meanwhile
    return sorted(found, reverse=True)


def described() -> Iterator[Saved]:
    """The newest first."""
    for modified, path in newest_first():
        try:
            yield Saved(path, modified, sealed.heading(path))
        except Refused as problem:
            yield Saved(path, modified, {}, str(problem))


def find(name: str | None, exactly: bool = False) -> Path:
    """A save by its name or path, or else the one save whose name is the same when simplified."""
    if name is None:
        for _, path in newest_first():
            return path
        raise Refused("There are no saves yet. Start a chase with `chasegame play rooftops`.")
    for path in (path_for(name), folder() / f"{name}.toml", Path(name)):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            return path
    known = {name_of(path): path for _, path in newest_first()}
    alike = [each for each in known if slug(each) == slug(name.removesuffix(".toml"))]
    if len(alike) == 1 and not exactly:
        return known[alike[0]]
    close = listed(alike[:5], "or") or nearest(name, known)
    advice = f"Did you mean {close}?" if close else "`chasegame saves` lists them."
    raise Refused(f"There is no save called {name}. {advice}")


def is_save(path: Path) -> bool:
    try:
        return sealed.heading(path).get("kind") in KINDS
    except Refused:
        return False


def write(path: Path, summary: Mapping[str, object], tables: str) -> str:
    """Returns the first line, by which this version of the file can be known again."""
    text = sealed.seal(f"{tomli_w.dumps(summary)}\n{tables}")
    try:
        write_whole(path, text)
    except OSError as cause:
        reason = cause.strerror
        raise Refused(f"Could not save to {path}: {reason}. Any earlier save is still whole.") from None
    return text[: text.index("\n") + 1]


def first_line(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.readline(100)
    except OSError:
        return ""


class Autosave:
    """One game's own file. It never writes over a file that anything else has written."""

    def __init__(self, name: str, resumed: Path | None = None) -> None:
        self.name = slug(name) or "chase"
        self.path: Path | None = None
        self._ours = ""
        if resumed and resumed.absolute().parent == folder() and sealed.heading(resumed).get("autosave"):
            self.path, self._ours = resumed, first_line(resumed)

    def write(self, summary: Mapping[str, object], tables: str) -> None:
        path = self.path
        while path is None or first_line(path) not in (self._ours, ""):
            path, self._ours = folder() / f"{self.name}-{os.urandom(3).hex()}.toml", ""
        self._ours = write(path, {**summary, "autosave": True}, tables)
        self.path = path


def caption(heading: Mapping[str, object]) -> str:
    player = heading.get("as") and f"as {heading['as']}"
    return ", ".join(
        str(part)
        for part in (heading.get("title"), heading.get("rules"), player, heading.get("where"))
        if part
    )

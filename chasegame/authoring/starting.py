"""Writes a first scenario for an author to change."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from chasegame.authoring import schema
from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, create, is_device
from chasegame.rules import readymade
from chasegame.scenario import library
from chasegame.scenario.loader import load
from chasegame.words import capital, fold, printable

_SCHEMA_LINE = f"#:schema ./{schema.FILE}\n"
_MARK = re.compile(r"\{\{(\w+) ?([\w-]*)\}\}")


class Started(NamedTuple):
    path: Path
    schema: Path | None  # None if there already was one


def from_template(title: str, mode: str, rules: str) -> str:
    """In a template, {{sheet NAME}} stands for that ready-made's sheet under the chosen rules."""

    def fill(mark: re.Match[str]) -> str:
        if mark[1] == "sheet":
            return "\n".join(_pairs(readymade.runners()[mark[2]][rules]))
        return {"title": _toml(title), "rules": rules}[mark[1]]

    return _MARK.sub(fill, (CONTENT / "templates" / f"{mode}.toml").read_text(encoding="utf-8"))


def copy_of(name: str) -> str:
    path = library.locate(name)
    load(path)  # refuses what is not a scenario
    return re.sub(r"\A#:schema .*\n", "", path.read_text(encoding="utf-8-sig"))


def path_for(name: str) -> Path:
    path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
    if (
        printable(name) != name
        or "\n" in name
        or path.name.startswith(".")
        or not fold(path.stem)
        or is_device(path.stem)
    ):
        raise Misuse("A scenario needs a name that can be a file's, such as dock-run.")
    if (holder := library.files().get(fold(path.stem))) and holder.absolute() != path.absolute():
        raise Refused(f"There is already a scenario called {fold(path.stem)}. Choose another name.")
    return path


def title_for(path: Path) -> str:
    return " ".join(map(capital, re.split(r"[\s_-]+", path.stem))).strip()[:200]


def write(path: Path, text: str) -> Started:
    beside, described = path.with_name(schema.FILE), schema.schema_text()
    if not create(path, _SCHEMA_LINE + text):
        raise Refused(f"{path} already exists, and is untouched. Choose another name.")
    return Started(path, beside if create(beside, described + "\n") else None)


def _pairs(table: dict[str, object]) -> list[str]:
    return [f"{name} = {_toml(value)}" for name, value in table.items()]


def _toml(value: object) -> str:
    """On one line, as an author would write it. tomli-w would make every table a section."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)

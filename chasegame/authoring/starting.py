"""Writes a first scenario or adventure for an author to change."""

import re
from collections.abc import Mapping
from pathlib import Path

from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, create, expanded, is_device, make_folder
from chasegame.forms.editing import inline
from chasegame.forms.keys import list_of
from chasegame.rules import readymade
from chasegame.scenario import library
from chasegame.words import capital, fold, printable

_MARK = re.compile(r"\{\{(\w+) ?([\w-]*)\}\}")


def from_template(title: str, name: str, rules: str) -> str:
    """In a template, {{sheet NAME}} stands for that ready-made's sheet under the chosen rules."""

    def fill(mark: re.Match[str]) -> str:
        if mark[1] == "sheet":
            return "\n".join(
                f"{key} = {inline(each)}" for key, each in readymade.runners()[mark[2]][rules].items()
            )
        return {"title": inline(title), "rules": rules}[mark[1]]

    return _MARK.sub(fill, (CONTENT / "templates" / f"{name}.toml").read_text(encoding="utf-8"))


def copy_of(path: Path) -> str:
    return re.sub(r"\A#:schema .*\n", "", path.read_text(encoding="utf-8-sig"))


def kits_of(path: Path, scenario: object) -> list[Path]:
    return [path.parent / name.strip() for name in list_of(scenario, "include")]


def path_for(name: str) -> Path:
    path = expanded(name if name.lower().endswith(".toml") else f"{name}.toml")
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


def write(path: Path, text: str, schema: str, described: str, more: Mapping[Path, str]) -> Path | None:
    """`more` are the files that go with it, by their paths from its folder. Returns any new schema."""
    beside, files = path.with_name(schema), {path.parent / name: each for name, each in more.items()}
    for file, each in files.items():
        if file.exists() and (not file.is_file() or file.read_text("utf-8-sig", "replace") != each):
            raise Refused(f"The copy needs {file}, which is something else already. Try another folder.")
    if not create(path, f"#:schema ./{schema}\n{text}"):
        raise Refused(f"{path} already exists, and is untouched. Choose another name.")
    for file, each in files.items():
        make_folder(file.parent)
        create(file, each)
    return beside if create(beside, described + "\n") else None

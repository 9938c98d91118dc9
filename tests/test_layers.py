"""Imports point one way, and only a rule set's own folder knows that it exists."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from chasegame.rules import sets

PACKAGE = Path(__file__).parent.parent / "chasegame"
# Each may import only those before it.
LAYERS = [
    "__init__", "errors", "words", "levels", "stored", "folders", "engine", "forms", "wording",
    "rules", "rulebook", "story", "scenario", "saves", "dealing", "analysis", "authoring", "modes", "packs",
    "ui", "commands", "cli", "__main__",
]  # fmt: skip
FILES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_imports_point_one_way():
    wrong = []
    for path in FILES:
        home = path.relative_to(PACKAGE).with_suffix("").parts
        for name in imports(path):
            if name[0] in ("rich", "prompt_toolkit"):
                allowed = home[0] == "ui"
            elif name[0] != "chasegame" or name[1] == "__version__":
                allowed = True
            elif name[1] == "rules" and name[2] in sets.forms():
                allowed = home[:2] == ("rules", name[2])
            else:
                allowed = LAYERS.index(name[1]) <= LAYERS.index(home[0])
            wrong += [] if allowed else [f"{'/'.join(home)} imports {'.'.join(name)}"]
    assert not wrong


def test_no_files_import_each_other_in_a_circle():
    modules = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in FILES}
    needs = {
        module: {".".join(name[:length]) for name in imports(path) for length in (-1, None)} & modules.keys()
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(FILES) < sum(map(len, needs.values()))


def test_modes_do_no_input_or_output():
    nodes = [
        node for path in (PACKAGE / "modes").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    assert {node.id for node in nodes if isinstance(node, ast.Name)}.isdisjoint({"print", "input", "sys"})


@pytest.mark.parametrize("args", [["--help"], ["list"], ["play", "rooftops", "--json"]])
def test_the_terminal_libraries_load_only_for_a_terminal(args):
    command = [sys.executable, "-X", "importtime", "-m", "chasegame", *args]
    loaded = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr.split()
    assert "chasegame.cli" in loaded and not {"rich", "prompt_toolkit"} & set(loaded)

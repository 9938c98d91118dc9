"""Follows docs/architecture.md's recipe for a new maneuver, on a copy of the package."""

import re
import shutil
import subprocess
import sys

import pytest
from support import SAMPLES

ROOT = SAMPLES.parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
PIECES = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.S))


def played(folder, without=""):
    shutil.copytree(ROOT / "chasegame", folder / "chasegame", ignore=shutil.ignore_patterns("__pycache__"))
    for name, text in PIECES.items():
        if name != without:
            with (folder / "chasegame" / name.removeprefix("chasegame/")).open("a", encoding="utf-8") as file:
                file.write(f"\n{text}")
    command = [sys.executable, "-m", "chasegame", "play", SAMPLES / "duel.toml", "--seed", "2"]
    return subprocess.run(command, cwd=folder, input="balanced\nfeint\nwhy\n", capture_output=True, text=True)


def test_a_new_maneuver_is_one_python_file_and_its_content(tmp_path):
    assert [name.rpartition(".")[2] for name in PIECES] == ["py", "toml", "toml", "toml"]
    ran = played(tmp_path)
    assert ran.stderr == "" and "Bluff +0 vs 15" in ran.stdout and "wrong way" in ran.stdout
    assert "House: Feint" in ran.stdout


@pytest.mark.parametrize("forgotten", PIECES)
def test_a_forgotten_piece_is_named(tmp_path, forgotten):
    named = forgotten.removeprefix("chasegame/").removesuffix("/feint.py")
    assert re.search(rf"Unfinished: feint .*{named}", played(tmp_path, forgotten).stderr)

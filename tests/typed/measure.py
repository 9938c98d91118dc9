"""Counts how many natural lines play the move that they name: python tests/typed/measure.py [FILE]

The lines are for the shipped chases as they stood when the lines were written, so this is no test.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent))

from typed_support import Screen, screens

from chasegame.analysis.study import Study


def measure(path, folder):
    lines = naming = played = misread = 0
    for data in screens(path):
        screen = Screen(folder, **data)
        for line, moves in (data.get("plays", {}) | dict.fromkeys(data.get("free", ()))).items():
            outcome = screen.type(line)
            right = outcome.plays(moves) if moves else not outcome.moves
            lines, naming = lines + 1, naming + bool(moves)
            played, misread = played + bool(moves and right), misread + bool(outcome.moves and not right)
            if not right:
                print(f"{data['game']}: {line} -> {outcome.moves or outcome.said[:80]}")
    print(f"{lines} lines: {naming} name an option, {played} play it, {misread} misread.")


if __name__ == "__main__":
    with TemporaryDirectory() as home, patch.object(Study, "begin"):
        os.environ["CHASEGAME_HOME"] = home
        measure(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("measured.toml"), Path(home))

"""Whole transcripts, held word for word. After a change that is meant, run `python tests/test_golden.py`."""

import contextlib
import io
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

from chasegame.analysis.study import Study
from chasegame.cli import main

GOLDEN = sorted((Path(__file__).parent / "golden").glob("*.txt"))


def replayed(path, home):
    """A transcript's first line is its command, and its second what was typed."""
    command, typed, *_ = path.read_text(encoding="utf-8").split("\n")
    stdin, sys.stdin = sys.stdin, io.StringIO(typed.removeprefix("typed: ").replace(" | ", "\n") + "\n")
    try:
        with contextlib.redirect_stdout(out := io.StringIO()):
            main(shlex.split(command)[1:])
    finally:
        sys.stdin = stdin
    text = re.sub(r"(?<=\w)-[0-9a-f]{6}\b", "-000000", out.getvalue().replace(str(home), "HOME"))
    return f"{command}\n{typed}\n{text}"


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_the_transcript_is_unchanged(path, home):
    assert replayed(path, home) == path.read_text(encoding="utf-8")


if __name__ == "__main__":
    Study.begin = lambda study, matchup: None  # as in conftest.py
    for golden in GOLDEN:
        with tempfile.TemporaryDirectory() as os.environ["CHASEGAME_HOME"]:
            golden.write_text(replayed(golden, os.environ["CHASEGAME_HOME"]), encoding="utf-8")

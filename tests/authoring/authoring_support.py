"""Runs the command line in this process, in a scratch folder."""

import io
import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from support import ended

from chasegame.cli import main
from chasegame.engine.sampling import Sampling
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set

ROOT = Path(__file__).parents[2]
DUEL = (ROOT / "tests/samples/duel.toml").read_text(encoding="utf-8")
TRENCH = (ROOT / "tests/samples/trench.toml").read_text(encoding="utf-8")
SKIFFS = (ROOT / "tests/samples/skiffs.toml").read_text(encoding="utf-8")
SHORT = """\
title = "Short"
lead = { use = "thief" }
pursuers = [{ use = "guard" }]

[[places]]
id = "market"
name = "the market"
terrain = "close"
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Desk:
    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def write(self, text, name="s.toml"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def run(self, *argv, typed=""):
        self.monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return Ran(main(argv), *self.capsys.readouterr())

    def problems(self, text, severity="error"):
        """Each problem's source line and message."""
        (report,) = json.loads(self.run("check", str(self.write(text)), "--json").out)
        assert report["ok"] == (severity == "warning"), report
        for problem in report["problems"]:
            assert problem["severity"] == severity
            if problem["source"]:
                assert problem["source"][:150] in text.split("\n")[problem["line"] - 1]
        return [(problem["source"], problem["message"]) for problem in report["problems"]]


@pytest.fixture
def desk(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHASEGAME_HOME", str(tmp_path / "home"))
    return Desk(capsys, monkeypatch)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def play_out(scene, rules, seed=0):
    """The ending of a chase played at random."""
    luck = Random(seed)
    chase = Chase(scene, rule_set(rules))
    chase.run(Sampling(luck.random, lambda who, menu, moves, seat: luck.choice(moves)))
    return ended(chase)

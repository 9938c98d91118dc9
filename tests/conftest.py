import gc
import io
import json
import sys

import pytest
from hypothesis import settings

from chasegame.analysis.study import Study
from chasegame.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("CHASEGAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_background_thinking(monkeypatch):
    """It would outlive its test. The tests that start a real process still have it."""
    monkeypatch.setattr(Study, "begin", lambda study, matchup: None)


@pytest.fixture(autouse=True, scope="module")
def tidy():
    """The game collects garbage seldom, and a thousand games in one process would fill the memory."""
    yield
    gc.collect()


class Ran:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def messages(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def of(self, kind):
        return [message for message in self.messages if message["type"] == kind]


@pytest.fixture
def chasegame(monkeypatch, capsys):
    """Runs the command line in this process, with `typed` as its lines of input."""

    def run(*args, typed=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run

"""The real program in a real terminal."""

import os
import re
import sys
import time

import pytest
from support import SAMPLES

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

DUEL = str(SAMPLES / "duel.toml")


class Terminal:
    def __init__(self, *args, columns=80, rows=1000, **env):
        self.screen = pyte.Screen(columns, 1000)
        self.stream, self.raw = pyte.Stream(self.screen), ""
        env = (
            {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
            | {"TERM": "xterm", "LANG": "C.UTF-8"}
            | env
        )
        command = ["-m", "chasegame", *args]
        self.child = pexpect.spawn(
            sys.executable, command, env=env, dimensions=(rows, columns), encoding="utf-8"
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def wait(self, pattern):
        while not re.search(pattern, self.text):
            self.raw += (chunk := self.child.read_nonblocking(65536, timeout=60))
            self.stream.feed(chunk)

    def answer(self, keys):
        """Types, and waits for the next prompt."""
        prompts = self.text.count(">")
        self.child.send(keys + "\r")
        self.wait(rf"^([^>]*>){{{prompts + 1},}}$")

    def finish(self):
        self.raw += (rest := self.child.read())
        self.stream.feed(rest)
        self.child.close()
        assert "Traceback" not in self.raw
        return self.child.exitstatus


def test_a_whole_chase_from_the_menu():
    terminal = Terminal()
    terminal.wait(r"Which chase.*>$")
    terminal.answer("rooftops")
    while "What next" not in terminal.text:
        terminal.answer("1")
    terminal.child.send("quit\r")
    assert terminal.finish() == 0
    assert "Medium: " in terminal.text and re.search(r"You (win|lose), after", terminal.text)


def test_completion_history_and_a_resize_in_mid_command():
    terminal = Terminal("play", DUEL, "--seed", "1")
    terminal.wait(r"Your move.*>$")
    terminal.child.send("stat\t")
    terminal.wait(r"> status$")
    terminal.child.setwinsize(1000, 60)
    terminal.answer("")
    terminal.answer("\x1b[A")
    assert terminal.text.count("Seed 1.") == 2


def test_forty_columns_without_colour():
    terminal = Terminal("play", str(SAMPLES / "full-d20.toml"), "--seed", "1", columns=40, NO_COLOR="1")
    terminal.wait(r">$")
    for keys in ("1", "why", "status", "review"):
        terminal.answer(keys)
    assert not re.search(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]", terminal.raw)
    moved = re.sub(r"\x1b\[\d*D", "\n", terminal.raw)  # the prompt redraws itself
    printed = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", moved).splitlines()
    assert not [line for line in printed if len(line.rstrip()) > 40]


@pytest.mark.parametrize("key", ["\x03", "\x04"])
@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_control_keys_save_and_exit(key, term):
    terminal = Terminal("play", DUEL, TERM=term)
    terminal.wait(r"Your move.*>$")
    time.sleep(0.3)  # Python sleeps through a signal that comes in the instant before a read
    terminal.child.send(key)
    assert terminal.finish() == 0 and "chasegame load duel-" in terminal.text
    assert ("\x1b" in terminal.raw) == (term != "dumb")


def test_a_closed_terminal_leaves_a_save(chasegame):
    terminal = Terminal("play", DUEL)
    terminal.wait(r"Your move.*>$")
    terminal.answer("note before the hangup")
    terminal.child.close(force=False)
    assert not terminal.child.isalive() and "before the hangup" in chasegame("export").out


def test_names_are_not_markup(tmp_path):
    name = "Jax [/x] :skull: & <b> $name {0}"
    (path := tmp_path / "odd.toml").write_text(
        (SAMPLES / "duel.toml").read_text().replace("the warden", name)
    )
    terminal = Terminal("play", str(path), columns=120)
    terminal.wait(r"Your move.*>$")
    assert f"─ Short: {name}" in terminal.text


def test_a_narrow_window_keeps_columns_and_figures_apart():
    terminal = Terminal("play", DUEL, "--seed", "1", columns=40)
    terminal.wait(r"Your move.*>$")
    terminal.answer("help")
    assert re.search(r"(?m)^ +\d+% +\d+%$", terminal.text) and "you ◆" in terminal.text
    assert re.search(r"(?m)^  look.{15,}\n {4,}exits", terminal.text)


def test_nothing_scrolls_away_unread_and_a_move_typed_at_the_pause_is_kept():
    terminal = Terminal("play", "rooftops", "--seed", "1", rows=12)
    terminal.wait(r"more: Enter\)>$")
    assert "The Book of Debts" in terminal.text
    terminal.child.send("note typed early\r")
    terminal.wait(r"Noted: typed early")

"""Reaches a screen through the command line, and then sees what each of many lines would do there."""

import contextlib
import io
import shlex
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import tomli
import tomli_w
from support import SAMPLES

from chasegame.cli import main
from chasegame.folders import CONTENT
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.choosing import chosen
from chasegame.modes.commands import Quit
from chasegame.modes.mode import Mode, Picker
from chasegame.modes.shown import Audience, Map, Prompt, Row
from chasegame.ui.maps import in_words

SCENES = Path(__file__).parent / "scenes"
MENU = [
    Row("rooftops", "The Book of Debts", "fair"),
    Row("bear", "Exit the Bear", "easy"),
    Row("house-detective", "The House Detective", "hard"),
]
BLURBS = {"bear": "The clasp of your costume has jammed."}
AUTOPILOT = ["--lead", "autopilot", "--pursuers", "autopilot"]
_READ = Presenter.read


def screens(path):
    return tomli.loads(path.read_text(encoding="utf-8"))["screens"]


class Outcome(NamedTuple):
    moves: list  # the commands that the line would play
    said: str

    def plays(self, wanted):
        """Each wanted move is the start of one that is played."""
        return all(any(f"{move} ".startswith(f"{each} ") for move in self.moves) for each in wanted)

    def costs_nothing(self, reply=""):
        return not self.moves and bool(self.said) and reply in self.said


class _Played(Exception):
    pass


def _catch(view, *args):
    raise _Played([view.session.chase.command(move) for move in _READ(view, *args)])


def _choose(journey, option):
    raise _Played([option.id])


def _pick(rows, text):
    raise _Played([chosen(rows, text).command])


def _staged(name, folder, start=None, card=None, range=None):
    folders = (SCENES, SAMPLES, CONTENT / "scenarios")
    path = next((each for home in folders if (each := home / f"{name}.toml").exists()), None)
    if not path or "scenes" in (data := tomli.loads(path.read_text(encoding="utf-8"))):
        return path or name
    data["places"].sort(key=lambda each: each["id"] != start)
    if path.parent != SAMPLES:  # so that no card comes by chance
        cards = [each | {"round": 1} if each["id"] == card else each for each in data.pop("obstacles", ())]
        data["obstacles"] = [each if "round" in each else each | {"copies": 0} for each in cards]
    for each in data["pursuers"] if range else ():
        each["range"] = range
        each.pop("arrives", None)
    (folder / path.name).write_text(tomli_w.dumps(data), encoding="utf-8")
    return folder / path.name


class Screen:
    def __init__(self, folder, game, after=(), plays=(), free=(), staged=True, **staging):
        if game == "menu":
            self.mode = Picker(Audience(live=True), Prompt("menu", "Which chase", MENU, "rooftops"), BLURBS)
            self.mode.prompt()
            self.ask = self.mode._ask
            return
        command, name, *flags = shlex.split(game)
        staged = staged and command == "play"
        args = [command, str(_staged(name, folder, **staging)) if staged else name, *flags]
        modes, init = [], Mode.__init__

        def keep(mode, audience):
            modes.append(mode)
            init(mode, audience._replace(live=True))

        typed = io.StringIO("".join(f"{line}\n" for line in after))
        with (
            patch.object(Mode, "__init__", keep),
            patch("sys.stdin", typed),
            contextlib.redirect_stdout(out := io.StringIO()),
        ):
            main(args + AUTOPILOT if staged else args)
        self.mode, self.text = modes[-1], out.getvalue()
        self.ask = self.mode._ask

    def type(self, *lines):
        """What the last of these does. The game is left as it was."""
        mode = self.mode
        session = mode.view.session if hasattr(mode, "view") else None
        standing, party, moves = session and session.standing, session and session.chase.party, []
        with (
            patch.object(Presenter, "read", _catch),
            patch.object(Journey, "choose", _choose),
            patch("chasegame.modes.mode.chosen", _pick if isinstance(mode, Picker) else chosen),
        ):
            try:
                for line in lines:
                    mode.shown.clear()
                    mode._ask = self.ask
                    mode.take(line)
                if session and session.chase.party != party:
                    session.undo()
                elif mode._ask is None and (not session or session.standing == standing):
                    moves = ["(something)"]
            except _Played as played:
                moves = played.args[0]
            except Quit:
                moves = ["quit"]
        if session:
            session.standing = standing
        mode._unsure = None
        said = [in_words(each) if isinstance(each, Map) else getattr(each, "text", "") for each in mode.shown]
        return Outcome(moves, "\n".join(said))

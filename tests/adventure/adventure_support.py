"""Small adventures, and ways to play one without a terminal."""

import re
from functools import cache
from pathlib import Path

from chasegame.forms.source import Source
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.plot import PLOT
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session
from chasegame.scenario import library

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "adventures.md").read_text(encoding="utf-8")
PIE, CLOG, CHANGE = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
QUICK = ("--lead", "autopilot", "--pursuers", "autopilot")


def edited(*pairs, text=PIE):
    for old, new in pairs:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def written(folder, text=PIE, name="pie.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def load(path):
    return loader.from_source(Source(path, PLOT))


@cache
def penny():
    return load(library.locate("penny"))


def begun(adventure, *choices, seed=0, policy="autopilot"):
    """With the computer in the player's seat."""
    journey = Journey(adventure, Settings(adventure.plot.rules, seed, lead=policy, pursuers=policy))
    for choice in choices:
        choose(journey, choice)
    return journey


def choose(journey, name):
    journey.choose(next(option for option in journey.options if option.id == name))


def ended(journey):
    session = Session(journey.step.record)
    session.advance()
    return session

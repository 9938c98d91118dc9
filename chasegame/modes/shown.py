"""What a mode has to show and to ask. A screen turns these into text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chasegame.story.shown import Line, Track

MOST_ROWS = 6  # of a scene's options; any more share a line


class Row(NamedTuple):
    """One numbered option."""

    command: str
    label: str = ""
    note: str = ""
    details: Sequence[str] = ()  # lines under it
    figures: Sequence[tuple[str, str]] = ()  # each with its name, which is the same in every row
    briefer: Sequence[str] = ()  # shorter and shorter notes, for when the line has no room


class Prompt(NamedTuple):
    ask: str  # a word for scripts
    label: str  # the same for people
    rows: Sequence[Row] = ()
    default: str = ""  # what Enter does
    context: Sequence[str] = ()
    warnings: Sequence[str] = ()
    footer: str = ""
    words: Sequence[str] = ()  # further completions
    data: Mapping[str, object] = {}  # further keys for scripts; may replace `options`
    scene: bool = False  # its rows go by their labels
    inline: bool = False  # its rows share one line
    against: str = ""  # whom its figures for range are about, if that needs saying


class Info(NamedTuple):
    text: str
    data: Mapping[str, object] = {}  # further keys for scripts


class Mistake(NamedTuple):
    """It costs no turn."""

    text: str


class Complaint(NamedTuple):
    """For standard error: something is wrong with the player's files."""

    text: str


class Chart(NamedTuple):
    title: str
    bars: Sequence[tuple[str, float]]  # chances from 0 to 1


class Way(NamedTuple):
    place: str
    by: str  # the exit that leads to it, if the chase does not go there by itself
    rounds: int  # how long the chase stays
    ways: list["Way"]


class Map(NamedTuple):
    here: Way
    finish: str


class End(NamedTuple):
    text: str
    data: Mapping[str, object]


Shown = Line | Track | Info | Mistake | Complaint | Chart | Map | End


class Audience(NamedTuple):
    scripted: bool = False  # a program is reading, so a mode ends with its chase
    live: bool = False  # a person is at a terminal, so it is worth pausing
    aloud: str = "Say:"  # what marks the lines that a game master reads out

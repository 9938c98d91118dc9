"""What a mode has to show and to ask. A screen turns these into text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chasegame.story.shown import Line, Track


class Row(NamedTuple):
    """One numbered option."""

    command: str
    label: str = ""
    note: str = ""
    details: Sequence[str] = ()  # lines under it
    gist: str = ""  # a few words beside it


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
    shared: Sequence[str] = ()  # details that hold whichever option is chosen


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


class End(NamedTuple):
    text: str
    data: Mapping[str, object]


Shown = Line | Track | Info | Mistake | Complaint | Chart | End


class Audience(NamedTuple):
    scripted: bool = False  # a program is reading, so a mode ends with its chase
    live: bool = False  # a person is at a terminal, so it is worth pausing
    aloud: str = "Say:"  # what marks the lines that a game master reads out

"""What a game needs from a screen, and which screen to use."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chasegame.errors import Refused
from chasegame.story.shown import Line, Track
from chasegame.ui.screens.output import is_terminal
from chasegame.words import printable

MOST_TYPED = 10_000  # characters in one line


class Quit(Exception):
    """The player has left: by `quit`, Ctrl-C, Ctrl-D or the end of input."""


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


class Screen(ABC):
    scripted = False  # a program is reading, so the game exits when a chase ends
    live = False  # a person is at a terminal, so it is worth pausing
    aloud = "Say:"  # what marks the lines that a game master reads out

    @abstractmethod
    def story(self, line: Line) -> None: ...

    @abstractmethod
    def track(self, track: Track) -> None: ...

    @abstractmethod
    def info(self, text: str) -> None: ...

    @abstractmethod
    def error(self, text: str) -> None:
        """A mistake, which costs no turn."""

    @abstractmethod
    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        """Chances from 0 to 1."""

    @abstractmethod
    def ask(self, prompt: Prompt, again: bool = False) -> str:
        """One typed line. `again` means that the options are already on the screen. Raises Quit."""

    @abstractmethod
    def end(self, text: str, data: Mapping[str, object]) -> None: ...


def open_screen(plain: bool = False, json: bool = False) -> Screen:
    if json:
        from chasegame.ui.screens.protocol import JsonScreen

        return JsonScreen()
    if sys.stdin.isatty() and is_terminal(sys.stdout, plain):
        from chasegame.ui.screens.terminal import terminal_screen

        if screen := terminal_screen():
            return screen
    from chasegame.ui.screens.plain import PlainScreen

    return PlainScreen()


def cleaned(text: str) -> str:
    """A typed line, fit to be read as a command."""
    if len(text) > MOST_TYPED:
        raise Refused(f"That line is too long: the limit is {MOST_TYPED:,} characters.")
    return printable(text).replace("\n", " ").strip()


def read_line() -> str:
    """From standard input, with any excess over the limit thrown away."""
    try:
        sys.stdout.flush()
        line = rest = sys.stdin.readline(MOST_TYPED + 1)
        while len(rest) > MOST_TYPED and not rest.endswith("\n"):
            rest = sys.stdin.readline(MOST_TYPED + 1)
    except (KeyboardInterrupt, OSError):
        raise Quit from None
    if not line:
        raise Quit
    return line.rstrip("\r\n").lstrip("\ufeff")

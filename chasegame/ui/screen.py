"""What a game needs from a screen, and which screen to use."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from chasegame.modes.commands import Quit
from chasegame.modes.mode import MOST_TYPED
from chasegame.modes.shown import Audience, Chart, Complaint, End, Info, Map, Mistake, Prompt, Shown
from chasegame.story.shown import Line, Track
from chasegame.ui import maps
from chasegame.ui.output import complain


class Screen(ABC):
    audience = Audience()
    pages = True  # it may wait for Enter when the window has filled

    def page(self, shown: Sequence[Shown], prompt: Prompt | None) -> None:
        """All that there is to show before this prompt."""
        for each in shown:
            self.show(each)

    def show(self, shown: Shown) -> None:
        match shown:
            case Line():
                self.story(shown)
            case Track():
                self.track(shown)
            case Info(text, data):
                self.answer(text, data)
            case Mistake(text):
                self.error(text)
            case Complaint(text):
                complain(text)
            case Chart(title, bars):
                self.chart(title, bars)
            case Map():
                self.map(shown)
            case End(text, data):
                self.end(text, data)

    @abstractmethod
    def story(self, line: Line) -> None: ...

    @abstractmethod
    def track(self, track: Track) -> None: ...

    @abstractmethod
    def info(self, text: str) -> None: ...

    def flush(self) -> None:
        """Send anything that is being held back."""
        sys.stdout.flush()

    def answer(self, text: str, data: Mapping[str, object]) -> None:
        self.info(text)

    def map(self, route: Map) -> None:
        self.info(maps.in_words(route))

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


def read_line() -> str:
    """From standard input, with any excess over the limit thrown away."""
    try:
        sys.stdout.flush()
        line = rest = sys.stdin.readline(MOST_TYPED + 1)
        while len(rest) > MOST_TYPED and not rest.endswith("\n"):
            rest = sys.stdin.readline(MOST_TYPED + 1)
    except (KeyboardInterrupt, OSError):
        raise Quit from None
    if not line or line.startswith("\x1a"):  # Ctrl-Z, as a Windows console ends input
        raise Quit
    return line.rstrip("\r\n").lstrip("\ufeff")

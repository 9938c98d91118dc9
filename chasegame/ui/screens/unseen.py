"""A screen that shows nothing, for playing a lesson back to where it was left."""

from collections.abc import Mapping, Sequence

from chasegame.story.shown import Line, Track
from chasegame.ui.screens.screen import Prompt, Quit, Screen


class Unseen(Screen):
    def story(self, line: Line) -> None: ...

    def track(self, track: Track) -> None: ...

    def info(self, text: str) -> None: ...

    def error(self, text: str) -> None: ...

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None: ...

    def ask(self, prompt: Prompt, again: bool = False) -> str:
        raise Quit

    def end(self, text: str, data: Mapping[str, object]) -> None: ...

"""`--plain`: text that only appends, for pipes, dumb terminals and screen readers."""

import sys
from collections.abc import Mapping, Sequence

from chasegame.modes.shown import MOST_ROWS, Audience, Prompt, Row
from chasegame.story.shown import Line, Track
from chasegame.ui import output
from chasegame.ui.screen import Screen, read_line
from chasegame.words import percent, printable

_LABELS = {"goal": "Your goal: ", "note": "Note: ", "lesson": "Tutor: "}
_SHORT = {"pull away": "gain", "close in": "gain", "lose ground": "slip"}  # so that an option fits a line
_SPOKEN = {" · ": "; ", " <1%": " under 1%", " >99%": " over 99%"}  # a screen reader may skip signs


class PlainScreen(Screen):
    """Also the layout of the terminal screen, which adds style in `write`."""

    _last = ""  # the kind of line that was last written, since some need no gap after them

    def __init__(self) -> None:
        self.audience = Audience(live=sys.stdin.isatty() and sys.stdout.isatty())

    def write(self, text: str = "", style: str = "") -> None:
        for sign, words in _SPOKEN.items():
            text = text.replace(sign, words)
        output.say(text)

    def story(self, line: Line) -> None:
        if line.kind == "dice":
            self.write(f"  {line.text}", "dice")
        else:
            if (
                not (self._last == "dice" and line.kind == "story")
                and self._last != "track"
                and line.kind not in ("cast", "credit")
            ):
                self.write()
            self.write(_LABELS.get(line.kind, "") + line.text, line.kind)
        self._last = line.kind

    def track(self, track: Track) -> None:
        self.write()
        self.write(track.heading)
        self.write(track.sentence)
        self._last = "track"

    def info(self, text: str) -> None:
        self.write()
        self.write(text)

    def error(self, text: str) -> None:
        self.write(text, "error")

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        self.info(f"{title}: " + ", ".join(f"{name} {percent(chance)}" for name, chance in bars) + ".")

    def row(self, number: int, row: Row, scene: bool) -> None:
        name = row.label if scene else f"{row.command}: {row.label}" if row.label else row.command
        figures = ", ".join(f"{_SHORT.get(name, name)} {figure}" for name, figure in row.figures)
        self.write(
            f"  {number}. {name}"
            + (f" ({row.note})" if row.note else "")
            + (f": {figures}" if figures else "")
        )

    def columns(self, row: Row) -> None:
        """Here each figure carries its own name."""

    def ask(self, prompt: Prompt, again: bool = False) -> str:
        if not again and (prompt.rows or prompt.context or prompt.warnings):
            if not prompt.scene:
                self.write()
            for line in prompt.context:
                self.write(line, "context")
            for line in prompt.warnings:
                self.write(line, "warning")
            apart = len(prompt.rows) if not prompt.scene else MOST_ROWS
            if prompt.rows:
                self.columns(prompt.rows[0])
            for number, row in enumerate(prompt.rows[:apart], 1):
                self.row(number, row, prompt.scene)
                for line in row.details:
                    self.write(f"       {line}")
            if more := prompt.rows[apart:]:
                self.write(
                    "  " + " · ".join(f"{number}. {row.label}" for number, row in enumerate(more, apart + 1))
                )
            if prompt.footer:
                self.write(f"  {prompt.footer}", "dice")
        self._last = ""
        return self.read(
            printable(prompt.label + (f" [{prompt.default}]" if prompt.default else "") + "> "), prompt
        )

    def read(self, label: str, prompt: Prompt) -> str:
        print(label, end="")
        line = None
        try:
            line = read_line()
            return line
        finally:
            if line is None or not self.audience.live:
                output.say((line or "")[:200])  # no terminal has echoed it

    def end(self, text: str, data: Mapping[str, object]) -> None:
        self.write()
        self.write(text, "title")

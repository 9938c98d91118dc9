"""`--plain`: text that only appends, for pipes, dumb terminals and screen readers."""

import sys
from collections.abc import Mapping, Sequence

from wcwidth import width

from chasegame.modes.shown import MOST_ROWS, Audience, End, Prompt, Row, Shown
from chasegame.story.shown import Line, Track
from chasegame.ui import output
from chasegame.ui.fitting import Layout, layouts
from chasegame.ui.screen import Screen, read_line
from chasegame.words import percent, printable

_LABELS = {"goal": "Your goal: ", "note": "Note: ", "lesson": "Tutor: "}
_SHORT = {"pull away": "gain", "close in": "gain", "lose ground": "slip"}  # so that an option fits a line
# A screen reader may skip signs.
_SPOKEN = {" · ": "; ", " <1%": " under 1%", " >99%": " over 99%", " ×": " x"}


def _spoken(text: str) -> str:
    for sign, words in _SPOKEN.items():
        text = text.replace(sign, words)
    return text


class PlainScreen(Screen):
    """Also the layout of the terminal screen, which adds style in `write`."""

    _last = ""  # the kind of line that was last written, since some need no gap after them
    _against = ""  # whom the last figures were about
    _layout = Layout(())
    _counted: int | None = None  # lines are being counted, and not written

    def __init__(self) -> None:
        self.audience = Audience(live=sys.stdin.isatty() and sys.stdout.isatty())

    @property
    def size(self) -> tuple[int, int]:
        return output.size()

    def write(self, text: str = "", style: str = "") -> None:
        if self._counted is None:
            output.say(_spoken(text))
        else:
            self._counted += 1 + output.wrapped(_spoken(text), self.size[0]).count("\n")

    def gap(self) -> None:
        if self._layout.gaps:
            self.write()

    def page(self, shown: Sequence[Shown], prompt: Prompt | None) -> None:
        """A story closes up, as far as it must to share one screen with its question."""
        ends = any(isinstance(each, End) or (isinstance(each, Line) and each.ending) for each in shown)
        if not prompt or not (prompt.scene or prompt.ask == "scene" or ends):
            super().page(shown, prompt)
            return
        if layout := self.fitting(shown, prompt):
            self.lay_out(layout)
        else:
            self.overflow(shown, prompt)

    def fitting(self, shown: Sequence[Shown], prompt: Prompt | None) -> Layout | None:
        """The roomiest layout that leaves room for the question."""
        return next((each for each in layouts(shown) if self.height(each, prompt) <= self.size[1]), None)

    def overflow(self, shown: Sequence[Shown], prompt: Prompt) -> None:
        self.lay_out(Layout(shown, gaps=False))

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout
        for each in layout.shown:
            self.show(each)

    def height(self, layout: Layout, prompt: Prompt | None = None) -> int:
        """In rows. The line for an answer counts."""
        kept, self._counted = (self._last, self._against, self._layout), 1
        self.lay_out(layout)
        if prompt:
            self.question(prompt)
        rows, self._counted = self._counted, None
        self._last, self._against, self._layout = kept
        return rows

    def story(self, line: Line) -> None:
        if line.kind == "dice":
            self.write(f"  {line.text}", "dice")
        else:
            follows = self._last == "track" or (self._last == "dice" and line.kind == "story")
            if line.ending and line.kind == "title" and self._layout.breaks:
                self.write()
            elif line.ending or not (follows or line.kind in ("cast", "credit")):
                self.gap()
            self.write(_LABELS.get(line.kind, "") + line.text, line.kind)
        self._last = line.kind

    def track(self, track: Track) -> None:
        if track.heading:
            if self._layout.breaks:
                self.write()
            self.write(track.heading, "title")
        if track.lead:
            self.positions(track)
        self._last = "track"

    def positions(self, track: Track) -> None:
        self.write(track.sentence)

    def info(self, text: str) -> None:
        self.gap()
        self.write(text)

    def error(self, text: str) -> None:
        self.write(text, "error")

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        self.info(f"{title}: " + ", ".join(f"{name} {percent(chance)}" for name, chance in bars) + ".")

    def lead_in(self, news: Sequence[tuple[str, str]], prompt: Prompt) -> None:
        """What is new, with the style of each line, and then what the figures are."""
        lines = [line for line, _ in news]
        if prompt.against not in ("", self._against):
            lines.append(f"Ground won or lost is against {prompt.against}.")
            self._against = prompt.against
        for line in lines if self._layout.breaks else filter(None, [" ".join(lines)]):
            self.write(line)

    def rows(self, rows: Sequence[Row], prompt: Prompt) -> None:
        for number, row in enumerate(rows, 1):
            name = row.label if prompt.scene else f"{row.command}: {row.label}" if row.label else row.command
            figures = ", ".join(f"{_SHORT.get(name, name)} {figure}" for name, figure in row.figures)
            lines = [
                f"  {number}. {name}" + (f" ({note})" if note else "") + (f": {figures}" if figures else "")
                for note in (row.note, *row.briefer)
            ]
            self.write(next((each for each in lines if width(_spoken(each)) <= self.size[0]), lines[-1]))
            self.details(row)

    def details(self, row: Row) -> None:
        for line in row.details:
            self.write(f"       {line}")

    def question(self, prompt: Prompt) -> None:
        if not prompt.scene and (prompt.rows or prompt.context or prompt.warnings):
            self.gap()
        apart = 0 if prompt.inline else MOST_ROWS if prompt.scene else len(prompt.rows)
        news = [(line, "context") for line in prompt.context] + [
            (line, "warning") for line in prompt.warnings
        ]
        self.lead_in(news, prompt)
        self.rows(prompt.rows[:apart], prompt)
        if more := [f"{number}. {row.label}" for number, row in enumerate(prompt.rows[apart:], apart + 1)]:
            self.write("  " + " · ".join(more))
        if prompt.footer:
            self.write(f"  {prompt.footer}", "dice")

    def ask(self, prompt: Prompt, again: bool = False) -> str:
        if not again:
            self.question(prompt)
        self._last, self._layout = "", Layout(())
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
        self.gap()
        self.write(text, "title")

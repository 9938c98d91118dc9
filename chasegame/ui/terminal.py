"""The scrolling story in a real terminal: rich draws it, and prompt_toolkit reads the prompt."""

from collections.abc import Sequence

from prompt_toolkit.output import create_output
from prompt_toolkit.output.base import Output
from rich.console import Console
from rich.text import Text

from chasegame.modes.commands import Quit
from chasegame.modes.shown import Audience, Map, Prompt, Row, Shown
from chasegame.story.shown import Track
from chasegame.ui import maps
from chasegame.ui.editor import Editor
from chasegame.ui.fitting import Layout, by_round
from chasegame.ui.output import WIDEST, hang
from chasegame.ui.plain import PlainScreen
from chasegame.words import percent, printable

# Weight, and only those colours that read on both light and dark backgrounds.
_ACCENT = "color(33)"  # a middle blue; cyan vanishes on white, and plain blue on black
_STYLES = {
    "title": "bold",
    "goal": "bold",
    "note": "italic",
    "lesson": "green",
    "dice": "dim",
    "context": "magenta",
    "kit": "magenta",
    "result": "bold",
    "warning": "bold red",
    "error": "red",
}
_AGAINST = {"pull away": "from", "lose ground": "to"}
_DEEPEST = 12  # the longest name that a row's further lines keep clear of
_LONGEST_STEP = 4  # dashes between two bands of the track


def _columns(cells: Sequence[str], names: Sequence[str]) -> str:
    return "  ".join(cell.rjust(max(len(name), 4)) for cell, name in zip(cells, names, strict=True)).lstrip()


class TerminalScreen(PlainScreen):
    audience = Audience(live=True, aloud=">")

    def __init__(self, console: Console, output: Output) -> None:
        self.console, self.editor = console, Editor(output)
        self.dot, self.dash, self.lead, self.block = "·─◆█" if console.encoding.startswith("utf") else ".-*#"
        self.editing = True  # false once prompt_toolkit has failed to start
        self._unread = 0  # lines
        self._typed_ahead: str | None = None  # in answer to a pause
        self._leaving = False

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = self.console.size
        return min(columns, WIDEST), rows

    def draw(self, text: Text, indent: int = 0, further: int = 0) -> None:
        """Lines after the first go `further` in."""
        room = max(10, self.width - indent)
        first, *rest = text.wrap(self.console, room)
        if rest and further:
            start = len(text) - len(text.plain[len(first) :].lstrip())
            rest = list(text[start:].wrap(self.console, max(10, room - further)))
        for number, line in enumerate([first, *rest]):
            line.rstrip()
            self.line(Text(" " * (indent + (further if number else 0))) + line)

    def line(self, text: Text) -> None:
        if self._counted is not None:
            self._counted += 1
            return
        self._make_room(2)
        self._unread += 1
        self.console.print(text, soft_wrap=True)

    def _make_room(self, rows: int) -> None:
        """Nothing scrolls away unread: it waits if these rows would push any off the screen."""
        if (
            self.pages
            and self._unread
            and self._unread + rows > self.console.height
            and self._typed_ahead is None
            and not self.editor.pasted
        ):
            self._typed_ahead = self._edit("(more: Enter)> ", erase=True) or None
            self._unread = 0

    def overflow(self, shown: Sequence[Shown], prompt: Prompt) -> None:
        """It waits between rounds, and not in mid-sentence."""
        for part in (parts := by_round(shown)):
            asked = prompt if part is parts[-1] else None
            layout = self.fitting(part, asked) or Layout(part, gaps=False)
            self._make_room(self.height(layout, asked))
            self.lay_out(layout)

    def ask(self, prompt: Prompt, again: bool = False) -> str:
        """Nor does it wait in the middle of a list that a screen can hold."""
        if not again and (rows := self.height(self._layout._replace(shown=()), prompt)) <= self.size[1]:
            self._make_room(rows)
        return super().ask(prompt, again)

    def text(self, words: str, style: str = "") -> Text:
        return Text(printable(words).replace(" · ", " · " if self.dot == "·" else "; "), style)

    def write(self, text: str = "", style: str = "") -> None:
        for line in text.split("\n"):
            indent = len(line) - len(line.lstrip(" "))
            further = hang(line, self.width) - indent
            self.draw(self.text(line[indent:], _STYLES.get(style, "")), indent, further)

    def lead_in(self, news: Sequence[tuple[str, str]], prompt: Prompt) -> None:
        """On the most crowded screens, the news runs on, and the names of the figures share its last line."""
        names = [name for name, _ in prompt.rows[0].figures] if prompt.rows else []
        heads = names[:]
        if names and prompt.against and names[0] in _AGAINST:
            heads[0] += f" {_AGAINST[names[0]]} {prompt.against}"
        right, left = self.text(_columns(heads, names), "dim"), Text()
        lines = [self.text(line, _STYLES[style]) for line, style in news]
        if lines and not self._layout.breaks:
            *lines, left = Text(" ").join(lines).wrap(self.console, self.width)
        for line in lines:
            self.draw(line)
        self._beside(left, right, 0)

    def rows(self, rows: Sequence[Row], prompt: Prompt) -> None:
        """Notes start in one column, and are shortened to do so. Figures stand under their names."""
        heads = [self.text(row.label if prompt.scene else row.command, f"bold {_ACCENT}") for row in rows]
        laid = []
        for row in rows:
            figures = Text(_columns([each for _, each in row.figures], [name for name, _ in row.figures]))
            label = self.text("" if prompt.scene else row.label)
            notes = [
                Text("  ").join(filter(None, (label, self.text(note, "dim"))))
                for note in (row.note, *row.briefer)
            ]
            laid.append((notes, figures, self.width - 7 - (figures.cell_len and figures.cell_len + 2)))
        spans = [
            range(head.cell_len, room - min(note.cell_len for note in notes) + 1)
            for head, (notes, _, room) in zip(heads, laid, strict=True)
        ]
        starts = sorted((each.start for each in spans), reverse=not any(spans))
        column = max(starts, key=lambda at: sum(at in each for each in spans), default=0)
        for number, (row, head, span, (notes, figures, room)) in enumerate(
            zip(rows, heads, spans, laid, strict=True), 1
        ):
            start = max(head.cell_len, min(column, span.stop - 1) if span else column)
            rooms = (room - start, self.width - 7 - start)  # beside the figures, or above them
            note = next((each for most in rooms for each in notes if each.cell_len <= most), notes[-1])
            gap = " " * (2 + start - head.cell_len) if note else ""
            self._beside(
                Text(f"{number:>3} ") + head + gap + note, figures, 6 + start if start <= _DEEPEST else 4
            )
            self.details(row)

    def _beside(self, left: Text, right: Text, further: int = 4) -> None:
        gap = self.width - 1 - left.cell_len - right.cell_len
        if left and (gap < 2 or not right):
            self.draw(left, 0, further)
            left, gap = Text(), self.width - 1 - right.cell_len
        if right:
            self.line(left + " " * max(0, gap) + right)

    def positions(self, track: Track) -> None:
        """The lead, and then a mark for each band as far as the last follower."""
        last = max((at + 1 for at, (_, names) in enumerate(track.bands) if names), default=0)
        cells = [
            Text.assemble((f" {band}: ", "dim"), self.text(", ".join(names), "bold"), " ")
            if names
            else Text(self.dot, "dim")
            for band, names in track.bands[:last]
        ]
        lead = self.text(f"{track.lead} {self.lead}", f"bold {_ACCENT}")
        asides = [f"{where}: {', '.join(names)}" for where, names in track.absent]
        aside = self.text(" · ".join([*asides, *track.kit]), "magenta")
        spare = self.width - 2 - sum(part.cell_len for part in (lead, *cells))
        under = last <= spare < last + aside.cell_len + 2  # so that neither is broken in two
        beside = Text("  ") + aside if aside and not under else Text()
        dashes = min(_LONGEST_STEP, (spare - beside.cell_len) // max(1, last))
        step = Text(self.dash * max(1, dashes), "dim")
        self.draw(Text().join([lead, *(step + cell for cell in cells), beside]), 2, 2)
        if aside and under:
            self.draw(aside, 2, 2)

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        self.info(title)
        names = max(len(name) for name, _ in bars)
        room = min(30, self.width - names - 9)
        for name, chance in bars:
            bar = self.block * round(chance * room)
            self.draw(Text.assemble(f"{name:<{names}} {percent(chance):>4} ", (bar, _ACCENT)), 2)

    def map(self, route: Map) -> None:
        self.write()
        for words in maps.drawn(route, self.lead, "├└│─" if self.dot == "·" else "+`|-"):
            (line := self.text(words)).truncate(
                self.width - 1, overflow="ellipsis" if self.dot == "·" else "crop"
            )
            self.line(line)

    def read(self, label: str, prompt: Prompt) -> str:
        self.editor.words = list(
            dict.fromkeys(
                [
                    *(row.label.casefold() if prompt.scene else row.command for row in prompt.rows),
                    *prompt.words,
                ]
            )
        )
        typed, self._typed_ahead, self._unread = self._typed_ahead, None, 0
        if self._leaving:
            raise Quit
        if typed:
            self.console.print(Text(label, "bold") + self.text(typed), soft_wrap=True)
            return typed
        line = self._edit(label)
        if self._leaving:
            raise Quit
        return super().read(label, prompt) if line is None else line

    def _edit(self, label: str, erase: bool = False) -> str | None:
        """None if prompt_toolkit cannot drive this console, or the player is leaving."""
        if self.editing and not self._leaving:
            try:
                return self.editor.read(label, erase)
            except (EOFError, KeyboardInterrupt):
                self._leaving = True
            except Exception:  # it has no one error for a console that it cannot drive
                self.editing = False
        return None


def terminal_screen() -> TerminalScreen | None:
    try:
        output = create_output()
    except Exception:  # a console that it cannot open; the error's class can only be imported on Windows
        return None
    # Asking where the cursor is gains nothing here, and warns on terminals that do not answer.
    output.enable_cpr = False  # type: ignore[attr-defined]
    return TerminalScreen(Console(markup=False, emoji=False, highlight=False), output)

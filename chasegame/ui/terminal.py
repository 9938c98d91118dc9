"""The scrolling story in a real terminal: rich draws it, and prompt_toolkit reads the prompt."""

from collections.abc import Sequence

from prompt_toolkit.output import create_output
from prompt_toolkit.output.base import Output
from rich.console import Console
from rich.text import Text

from chasegame.modes.commands import Quit
from chasegame.modes.shown import Audience, Map, Prompt, Row
from chasegame.story.shown import Track
from chasegame.ui import maps
from chasegame.ui.editor import Editor
from chasegame.ui.output import hang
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
_WIDEST = 100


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
        return min(self.console.width, _WIDEST)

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
        """Nothing scrolls away unread: it waits whenever a screen has filled since the last answer."""
        if self._unread >= self.console.height - 1 and self._typed_ahead is None and not self.editor.pasted:
            self._typed_ahead = self._edit("(more: Enter)> ", erase=True) or None
            self._unread = 0
        self._unread += 1
        self.console.print(text, soft_wrap=True)

    def text(self, words: str, style: str = "") -> Text:
        return Text(printable(words).replace(" · ", " · " if self.dot == "·" else "; "), style)

    def write(self, text: str = "", style: str = "") -> None:
        for line in text.split("\n"):
            indent = len(line) - len(line.lstrip(" "))
            further = hang(line, self.width) - indent
            self.draw(self.text(line[indent:], _STYLES.get(style, "")), indent, further)

    def _beside(self, left: Text, figures: Sequence[str], names: Sequence[str], style: str = "") -> None:
        """Figures at the right margin, each under the end of its name."""
        right = Text(
            "".join(f"{each:>{max(len(name), 4) + 2}}" for each, name in zip(figures, names, strict=True)),
            style,
        )
        bare = Text(right.plain.lstrip(), style)
        gap = self.width - 1 - left.cell_len - bare.cell_len
        if gap < 2:
            self.draw(left, 0, 5)
            left, gap = Text(), max(0, self.width - 1 - bare.cell_len)
        self.line(left + " " * gap + bare)

    def columns(self, row: Row) -> None:
        if names := [name for name, _ in row.figures]:
            self._beside(Text(), names, names, "dim")

    def row(self, number: int, row: Row, scene: bool) -> None:
        words = [self.text(row.label if scene else row.command, f"bold {_ACCENT}")]
        words += [self.text("" if scene else row.label), self.text(row.note, "dim")]
        line = Text(f"{number:>3} ") + Text("  ").join(filter(None, words))
        if row.figures:
            self._beside(line, [figure for _, figure in row.figures], [name for name, _ in row.figures])
        else:
            self.draw(line, 0, 4)

    def track(self, track: Track) -> None:
        self.write()
        self.write(track.heading, "title")
        cells = [(band.lower(), self.text(", ".join(names), "bold")) for band, names in track.bands]
        lead = self.text(f"{track.lead} {self.lead}", f"bold {_ACCENT}")
        drawn = Text() + lead
        for band, names in cells[: max((at + 1 for at, (_, names) in enumerate(cells) if names), default=0)]:
            drawn.append(self.dash * 2, "dim")
            drawn += (
                Text(" ") + names + Text(f" {band} ", "dim") if names else Text(self.dot + self.dash, "dim")
            )
        asides = [f"{where}: {', '.join(names)}" for where, names in track.absent if where != "Gone"]
        aside = self.text(" · ".join([*asides, *track.kit]), "magenta")
        if 2 + drawn.cell_len > self.width:
            self.write(track.sentence)
        elif 5 + drawn.cell_len + aside.cell_len > self.width:
            self.draw(drawn, 2)
            self.draw(aside, 2)
        else:
            self.draw(drawn + "   " + aside, 2)
        self._last = "track"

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

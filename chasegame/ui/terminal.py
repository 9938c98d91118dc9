"""The scrolling story in a real terminal: rich draws it, and prompt_toolkit reads the prompt."""

from collections.abc import Iterable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.output.base import Output
from prompt_toolkit.shortcuts import CompleteStyle
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from chasegame.modes.commands import Quit
from chasegame.modes.shown import Audience, Prompt, Row
from chasegame.story.shown import Track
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


class _Words(Completer):
    def __init__(self) -> None:
        self.words: Sequence[str] = ()

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        return [Completion(word, -len(typed)) for word in self.words if word.startswith(typed.casefold())]


class TerminalScreen(PlainScreen):
    audience = Audience(live=True, aloud=">")

    def __init__(self, console: Console, output: Output) -> None:
        self.console, self.words = console, _Words()
        self.dot, self.dash, self.lead, self.block = "·─◆█" if console.encoding.startswith("utf") else ".-*#"
        self.output = output
        self.session: PromptSession[str] | None = None
        self.editing = True  # false once prompt_toolkit has failed to start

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
            self.console.print(Text(" " * (indent + further * bool(number))) + line, soft_wrap=True)

    def text(self, words: str, style: str = "") -> Text:
        return Text(printable(words).replace(" · ", " · " if self.dot == "·" else "; "), style)

    def write(self, text: str = "", style: str = "") -> None:
        with self.console:
            for line in text.split("\n"):
                indent = len(line) - len(line.lstrip(" "))
                further = hang(line, self.width) - indent
                self.draw(self.text(line[indent:], _STYLES.get(style, "")), indent, further)

    def row(self, number: int, row: Row) -> None:
        parts = [self.text(row.command, f"bold {_ACCENT}"), self.text(row.label), self.text(row.note, "dim")]
        parts.append(self.text(row.gist))
        lines = [Text(f"{number:>2} ") + parts[0]]
        for part in filter(None, parts[1:]):
            # Figures that do not fit start a line, so that they stay apart without colour.
            figures = part is not parts[1] and (row.gist or row.details)
            if not figures or lines[-1].cell_len + part.cell_len + 3 <= self.width:
                lines[-1] += Text("  ") + part
            else:
                lines.append(Text(" " * 3) + part)
        for line in lines:
            self.draw(line, 1, 3)

    def track(self, track: Track) -> None:
        self.write()
        self.write(self.dash * self.width, "dice")
        self.write(track.heading, "title")
        cells = [(band, self.text(", ".join(names), "bold")) for band, names in track.bands]
        widths = [max(cell_len(band), names.cell_len + 2) + 2 for band, names in cells]
        lead = self.text(f"{track.lead} {self.lead}", f"bold {_ACCENT}")
        if 2 + lead.cell_len + sum(widths) <= self.width:
            upper, lower = lead.copy(), Text(" " * lead.cell_len, "dim")
            for (band, names), width in zip(cells, widths, strict=True):
                name = Text(" ") + names + " " if names else Text(self.dot, "dim")
                gap = width - name.cell_len
                upper += Text(self.dash * (gap // 2), "not bold default dim") + name
                upper += Text(self.dash * (gap - gap // 2), "not bold default dim")
                lower += band.lower().center(width)
            self.draw(Text() + upper, 2)
            self.draw(lower, 2)
        else:
            self.draw(Text.assemble((f"{'lead':<12}", "dim"), lead), 2, 12)
            for band, names in cells:
                self.draw(Text.assemble((f"{band.lower():<12}", "dim"), names or (self.dot, "dim")), 2, 12)
        if track.absent:
            self.write("  " + " · ".join(f"{where}: {', '.join(names)}" for where, names in track.absent))

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        self.info(title)
        names = max(len(name) for name, _ in bars)
        room = min(30, self.width - names - 9)
        for name, chance in bars:
            bar = self.block * round(chance * room)
            self.draw(Text.assemble(f"{name:<{names}} {percent(chance):>4} ", (bar, _ACCENT)), 2)

    def read(self, label: str, prompt: Prompt) -> str:
        self.words.words = list(dict.fromkeys([*(row.command for row in prompt.rows), *prompt.words]))
        if self.editing:
            try:
                self.session = self.session or PromptSession(
                    completer=self.words, complete_style=CompleteStyle.READLINE_LIKE, output=self.output
                )
                return self.session.prompt([("bold", label)])
            except (EOFError, KeyboardInterrupt):
                raise Quit from None
            except Exception:  # it has no one error for a console that it cannot drive
                self.editing = False
        return super().read(label, prompt)


def terminal_screen() -> TerminalScreen | None:
    try:
        output = create_output()
    except Exception:  # a console that it cannot open; the error's class can only be imported on Windows
        return None
    # Asking where the cursor is gains nothing here, and warns on terminals that do not answer.
    output.enable_cpr = False  # type: ignore[attr-defined]
    return TerminalScreen(Console(markup=False, emoji=False, highlight=False), output)

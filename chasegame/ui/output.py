"""Plain text on the standard streams, whatever their encoding."""

import io
import os
import shutil
import sys
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from chasegame.errors import Refused
from chasegame.words import printable

WIDEST = 100
_NARROWEST = 24  # columns worth wrapping text into


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed before the program began
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 - open until the exit
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def use_utf8(stream: object) -> None:
    """For JSON and Markdown, which are UTF-8 even where a pipe's own encoding is not, as on Windows."""
    if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
        stream.reconfigure(encoding="utf-8", errors="replace")


def is_terminal(stream: TextIO, plain: bool) -> bool:
    """Whether bars, colour and redrawing are welcome there."""
    return not plain and stream.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def hang(line: str, width: int) -> int:
    """Where a line goes on: under its last column if that leaves room, or else a little past its indent."""
    indent = len(line) - len(line.lstrip(" "))
    column = len(line) - len(line.rpartition("  ")[2])
    return indent and (column if indent < column <= width - _NARROWEST else indent + 2)


def size() -> tuple[int, int]:
    """The columns and rows to lay text out for. A pipe gets those of the usual window."""
    columns, rows = shutil.get_terminal_size() if sys.stdout.isatty() else (80, 24)
    return min(columns, WIDEST), rows


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> str:
    from wcwidth import wrap

    return "\n".join(
        "\n".join(wrap(line, width, subsequent_indent=" " * hang(line, width), break_on_hyphens=False))
        for line in text.split("\n")
    )


def say(text: str = "", wrap: bool = True) -> None:
    text = printable(text)
    if wrap and sys.stdout.isatty():
        text = wrapped(text, size()[0])
    print(text)


def deliver(text: str, path: Path | None) -> None:
    """A document, in UTF-8: to a new file, or else to standard output."""
    if path is None:
        use_utf8(sys.stdout)
        say(text, wrap=False)
        return
    from chasegame.folders import create, expanded

    if not create(expanded(str(path)), printable(text) + "\n"):
        raise Refused(f"{path} already exists, and is untouched. Delete it first, or choose another name.")
    say(f"Wrote {path}.", wrap=False)


def for_shell(*words: str) -> str:
    """Quoted for this system's command line."""
    import shlex
    from subprocess import list2cmdline

    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)

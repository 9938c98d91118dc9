"""Plain text on the standard streams, whatever their encoding."""

import io
import shutil
import sys
import textwrap

from chasegame.words import printable


def prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def wrapped(text: str, width: int, hang: int = 2) -> str:
    """Indented lines keep their indent, and hang a little further."""
    lines = []
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip(" ")))
        lines += textwrap.wrap(
            line, width, subsequent_indent=indent + " " * hang * bool(indent), break_on_hyphens=False
        ) or [""]
    return "\n".join(lines)


def say(text: str = "", wrap: bool = True) -> None:
    text = printable(text)
    if wrap and sys.stdout.isatty():
        text = wrapped(text, min(shutil.get_terminal_size().columns, 100))
    print(text)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)

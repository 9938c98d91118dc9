"""A rule set on one page: a Markdown table that also reads as plain text at 80 columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from string import Template
from textwrap import fill, wrap

from chasegame import rulebook
from chasegame.folders import shipped

MARKS = {"written": "", "parent": "§", "ruling": "‡", "house": "†"}
_COLUMNS, _TIE = 80, "\N{NO-BREAK SPACE}"
KEY = "Marks on a move, cell or sentence: † house rule, ‡ our ruling, § parent game; none, as written."


def cells(rules: str) -> tuple[list[list[str]], list[str]]:
    """The rows, the heading first, and the notes; with the engine's numbers and the rulebook's tags."""
    page, numbers = shipped(f"reference/{rules}"), rulebook.figures(rules)
    marks = {entry.id: MARKS[entry.tag] for entry in rulebook.entries(rules).values()}

    def filled(texts: Sequence[str]) -> list[str]:
        return [Template(text).substitute(numbers).format_map(marks) for text in texts]

    return [filled(row) for row in (page["heading"], *page["rows"])], filled(page["notes"])


def _wrapped(cell: str, width: int) -> list[str]:
    """A number stays with the word before it."""
    return [line.replace(_TIE, " ") for line in wrap(re.sub(r"(?<=[a-z]) (?=\d)", _TIE, cell), width)]


def _lines(row: Sequence[str], widths: Sequence[int]) -> Iterator[str]:
    """A cell that is too long goes on in the line below."""
    row = row if row[1:] else [row[0].upper(), *[""] * len(widths[1:])]
    columns = [_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
    for line in zip_longest(*columns, fillvalue=""):
        yield "".join(f"|{text:<{width}} " for text, width in zip(line, widths, strict=True)).rstrip()


def table(rules: str) -> str:
    (heading, *rows), notes = cells(rules)
    widths = shipped(f"reference/{rules}")["widths"]
    rows = [heading, ["-" * width for width in widths], *rows]
    lines = [line for row in rows for line in _lines(row, widths)]
    points = [
        fill(f"- {note}", _COLUMNS, subsequent_indent="  ", break_on_hyphens=False) for note in (*notes, KEY)
    ]
    return "\n".join([*lines, "", *points])


def reference(rules: str) -> str:
    return f"## Chases: the {rules} rules\n\n{table(rules)}"

"""The reference, a prep sheet, a blank track and the players' cards, as one HTML page to print."""

from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt

from chasegame.folders import CONTENT
from chasegame.modes.gm import reference
from chasegame.modes.gm.sheets import inline
from chasegame.rules.guide import guide_to
from chasegame.rules.terms import BANDS
from chasegame.words import titled

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
_ROUNDS = 12  # on the blank track


def _row(cells: Sequence[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _reference(rules: str) -> str:
    (heading, *rows), notes = reference.cells(rules)
    body = "\n".join(
        _row(row) if row[1:] else f'<tr><th colspan="{len(heading)}">{escape(row[0])}</th></tr>'
        for row in rows
    )
    points = _MARKDOWN.render("\n".join(f"- {inline(note)}" for note in (*notes, reference.KEY)))
    return (
        f"<h1>Chases: the {rules} rules</h1><table><thead>{_row(heading, 'th')}</thead>{body}</table>{points}"
    )


def _track(bands: Sequence[str]) -> str:
    blank = [""] * (len(bands) + 2)
    log = "\n".join(_row([str(number), "", *blank[1:]]) for number in range(1, _ROUNDS + 1))
    return (
        "<h1>The track</h1><p>Put a token for each runner in a box. Range is measured from the lead.</p>"
        f'<table class="tokens">{_row(["Lead", *bands, "Out"], "th")}{_row(blank)}</table>'
        f'<table class="log">{_row(["Round", "Place and obstacle", *bands, "Out"], "th")}{log}</table>'
    )


def html(title: str, rules: str, prep: str = "", cards: Sequence[str] = (), bands: Sequence[str] = ()) -> str:
    """`prep` and each card are Markdown."""
    bands = bands or [titled(BANDS[band]) for band in guide_to(rules).bands()]
    style = (CONTENT / "reference" / "page.css").read_text(encoding="utf-8")
    sections = {
        "prep": _MARKDOWN.render(prep),
        "reference": _reference(rules),
        "track": _track(bands),
        "cards": "".join(f"<article>{_MARKDOWN.render(card)}</article>" for card in cards),
    }
    return "\n".join(
        [
            '<!doctype html><html lang="en-GB"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>",
            f"<style>\n{style}</style></head><body>",
            *(f'<section class="{name}">\n{body}</section>' for name, body in sections.items() if body),
            "</body></html>",
        ]
    )

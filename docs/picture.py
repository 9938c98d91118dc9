"""Plays the real game in a pseudo-terminal, and draws the screen as docs/play.svg."""

import os
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pexpect
import pyte

COLUMNS, ROWS, CELL, LINE = 80, 200, 8.4, 18
SEED, TYPED, FROM_ROUND = "3", ["run carefully", "hint", "burst the soot"], 2
INK = {"default": "#d8dee9", "red": "#ff7b72", "0087ff": "#3d9cff", "magenta": "#d2a8ff"}


def play():
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.Stream(screen)
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"CHASEGAME_HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        command = ["-m", "chasegame", "play", "rooftops", "--seed", SEED]
        game = pexpect.spawn(sys.executable, command, env=env, dimensions=(ROWS, COLUMNS), encoding="utf-8")
        for line in [*TYPED, None]:
            game.expect(pexpect.TIMEOUT, timeout=2)
            if line is not None:
                game.send(line + "\r")
        # pyte has no dim, so let italic stand for it.
        stream.feed(game.before.replace("\x1b[2m", "\x1b[3m").replace("\x1b[2;", "\x1b[3;"))
        game.close(force=True)
    first = next(row for row, text in enumerate(screen.display) if text.startswith(f"Round {FROM_ROUND} "))
    return [
        [screen.buffer[row][column] for column in range(COLUMNS)] for row in range(first, screen.cursor.y + 1)
    ]


def draw(rows):
    width, height = round(COLUMNS * CELL) + 32, len(rows) * LINE + 28
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}">'
    yield f'<rect width="{width}" height="{height}" rx="8" fill="#161b22"/>'
    yield '<g font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14" xml:space="preserve">'
    for number, cells in enumerate(rows):
        column = 0
        for (colour, bold, dim), run in groupby(cells, lambda cell: (cell.fg, cell.bold, cell.italics)):
            text = "".join(cell.data for cell in run)
            if words := text.strip():
                x = 16 + CELL * (column + len(text) - len(text.lstrip()))
                style = f'fill="{"#8b949e" if dim else INK[colour]}"' + ' font-weight="bold"' * bold
                place = f'x="{x:.1f}" y="{26 + LINE * number}" textLength="{CELL * len(words):.1f}"'
                yield f"<text {place} {style}>{escape(words)}</text>"
            column += len(text)
    yield "</g></svg>\n"


if __name__ == "__main__":
    Path(__file__).with_name("play.svg").write_text("\n".join(draw(play())), encoding="utf-8")

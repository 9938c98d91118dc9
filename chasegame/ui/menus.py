"""A numbered list to pick from, outside a chase."""

from collections.abc import Sequence

from chasegame.ui.screen import Prompt, Quit, Row, Screen
from chasegame.words import nearest, words_of


def matching(rows: Sequence[Row], text: str) -> Row | None:
    """The one row that a line names: by number, by command or its first letters, or by words of its label."""
    said = words_of(text)
    if not said:
        return None
    for found in (
        [row for row in rows if row.command == text.strip()][:1],
        [row for at, row in enumerate(rows, 1) if said == [str(at)]],
        [row for row in rows if said == words_of(row.command)],
        [row for row in rows if " ".join(words_of(row.command)).startswith(" ".join(said))],
        [row for row in rows if set(said) <= set(words_of(f"{row.command} {row.label}"))],
    ):
        if len(found) == 1:
            return found[0]
    return None


def select(screen: Screen, prompt: Prompt) -> str:
    """The chosen row's command. Raises Quit."""
    again = False
    while True:
        text = screen.ask(prompt, again).strip() or prompt.default
        if text.casefold() in ("quit", "exit"):
            raise Quit
        if row := matching(prompt.rows, text):
            return row.command
        close = nearest(text.casefold(), [row.command for row in prompt.rows])
        advice = f"Type a number from 1 to {len(prompt.rows)}, a name, or quit."
        screen.error(f"Did you mean {close}?" if close else advice)
        again = True

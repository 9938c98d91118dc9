"""A numbered list to pick from, outside a chase."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from chasegame.errors import Refused
from chasegame.ui.screens.screen import Prompt, Quit, Row, Screen, cleaned
from chasegame.words import nearest, words_of

T = TypeVar("T")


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


def answered(screen: Screen, prompt: Prompt, read: Callable[[str], T]) -> T:
    """Asks until `read` does not refuse. Raises Quit."""
    again = False
    while True:
        try:
            text = cleaned(screen.ask(prompt, again)) or prompt.default
            if text.casefold() in ("quit", "exit"):
                raise Quit
            return read(text)
        except Refused as mistake:
            screen.error(str(mistake))
        again = True


def select(screen: Screen, prompt: Prompt) -> str:
    """The chosen row's command. Raises Quit."""

    def read(text: str) -> str:
        if row := matching(prompt.rows, text):
            return row.command
        close = nearest(text.casefold(), [row.command for row in prompt.rows])
        advice = f"Type a number from 1 to {len(prompt.rows)}, a name, or quit."
        raise Refused(f"Did you mean {close}?" if close else advice)

    return answered(screen, prompt, read)

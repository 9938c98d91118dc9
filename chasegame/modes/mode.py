"""A mode gives a prompt and takes a line. It does no input or output, and never blocks.

Each is written as a script: a generator that yields an `Ask` wherever it needs an answer.
"""

from collections.abc import Callable, Generator, Mapping
from typing import NamedTuple, TypeVar

from chasegame.errors import Refused
from chasegame.modes.commands import Command, Quit, begun_by
from chasegame.modes.matching import NotUnderstood, row_named
from chasegame.modes.shown import Audience, Info, Mistake, Prompt, Shown
from chasegame.words import nearest, printable

MOST_TYPED = 10_000  # characters in one line
T = TypeVar("T")


class Ask(NamedTuple):
    prompt: Prompt
    take: Callable[[str], object]  # raises Refused for a mistake
    commands: Mapping[str, Command] = {}
    claims: Callable[[str], bool] = lambda text: False  # an answer that begins with a command's name


Script = Generator[Ask, None, T]


class Mode:
    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.shown: list[Shown] = []  # for the driver to take away
        self.again = False  # the prompt has been given before
        self._script: Script[object] | None = None
        self._ask: Ask | None = None

    def script(self) -> Script[object]:
        raise NotImplementedError

    def leave(self) -> None:
        """Last words, for someone who leaves before the end."""

    def info(self, *lines: str) -> None:
        self.shown.append(Info("\n".join(lines)))

    def prompt(self) -> Prompt | None:
        """Goes on as far as the next question. None once the mode is over."""
        if self._ask is None:
            self._script = self._script or self.script()
            self._ask, self.again = next(self._script, None), False
        if self._ask is None:
            return None
        prompt = self._ask.prompt
        return prompt._replace(words=[*prompt.words, *filter(str.isalpha, self._ask.commands)])

    def take(self, line: str) -> None:
        """Raises Quit."""
        assert self._ask
        self.again = True
        try:
            if len(line) > MOST_TYPED:
                raise Refused(f"That line is too long: the limit is {MOST_TYPED:,} characters.")
            if _handle(self._ask, printable(line).replace("\n", " ").strip()):
                self._ask = None
        except Refused as mistake:
            self.shown.append(Mistake(str(mistake)))


def _handle(ask: Ask, text: str) -> bool:
    """Whether the script is to go on."""
    word, _, rest = text.partition(" ")
    name = word.casefold()
    if name not in ask.commands or ask.claims(text):
        try:
            ask.take(text)
            return True
        except NotUnderstood:
            # The first letters of an answer come first, then those of a command.
            if not (name := begun_by(name, ask.commands)):
                raise
    return bool(ask.commands[name].run(rest.strip()))


def answered(prompt: Prompt, read: Callable[[str], T]) -> Script[T]:
    """A question with no commands but quit."""
    found: list[T] = []

    def take(text: str) -> None:
        if text.casefold() in ("quit", "exit"):
            raise Quit
        found.append(read(text or prompt.default))

    yield Ask(prompt, take)
    return found[0]


def select(prompt: Prompt) -> Script[str]:
    """The chosen row's command."""

    def read(text: str) -> str:
        if row := row_named(prompt.rows, text):
            return row.command
        close = nearest(text.casefold(), [row.command for row in prompt.rows])
        advice = f"Type a number from 1 to {len(prompt.rows)}, a name, or quit."
        raise Refused(f"Did you mean {close}?" if close else advice)

    return answered(prompt, read)


class Picker(Mode):
    """A mode that is one list to pick from."""

    def __init__(self, audience: Audience, prompt: Prompt) -> None:
        super().__init__(audience)
        self.listing, self.chosen = prompt, ""

    def script(self) -> Script[None]:
        self.chosen = yield from select(self.listing)

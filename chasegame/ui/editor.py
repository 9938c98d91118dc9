"""The line editor: completion, pasted lines and Ctrl-Z."""

import signal
from collections.abc import Iterable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.base import Output
from prompt_toolkit.shortcuts import CompleteStyle


class Editor(Completer):
    def __init__(self, output: Output) -> None:
        self.output = output
        self.words: Sequence[str] = ()  # whole lines that can be typed
        self.pasted: list[str] = []  # lines still to be entered
        self._begun = ""  # the end of a paste, which had no line break after it
        self._session: PromptSession[str] | None = None

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """A whole line if one begins so, and otherwise any of their words."""
        typed = document.text_before_cursor.lstrip().casefold()
        lines = [each for each in self.words if each.startswith(typed)]
        if "examine" in lines:  # what there is to examine waits until that word is typed
            lines = [each for each in lines if not each.startswith("examine ")]
        if lines:
            return [Completion(each, -len(typed)) for each in lines]
        last = typed.rpartition(" ")[2]
        words = {word.strip(",") for each in self.words for word in each.split()}
        return [Completion(word, -len(last)) for word in sorted(words) if last and word.startswith(last)]

    def read(self, label: str, erase: bool) -> str:
        """Raises EOFError and KeyboardInterrupt."""
        self._session = self._session or PromptSession(
            completer=self,
            complete_style=CompleteStyle.READLINE_LIKE,
            key_bindings=self._keys(),
            output=self.output,
        )
        self._session.app.erase_when_done = erase
        if self.pasted:
            return self._session.prompt([("bold", label)], default=self.pasted.pop(0), accept_default=True)
        begun, self._begun = self._begun, ""
        return self._session.prompt([("bold", label)], default=begun)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            first, *rest = event.data.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").split("\n")
            event.current_buffer.insert_text(first)
            if rest:
                self.pasted, self._begun = [line for line in rest[:-1] if line.strip()], rest[-1]
                event.current_buffer.validate_and_handle()

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            if hasattr(signal, "SIGTSTP"):
                event.app.suspend_to_background()
            else:  # on Windows it means the end of input
                event.app.exit(exception=EOFError)

        return keys

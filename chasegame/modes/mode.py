"""A mode gives a prompt and takes a line. It does no input or output, and never blocks.

Each is written as a script: a generator that yields an `Ask` wherever it needs an answer.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from time import process_time
from typing import NamedTuple, TypeVar

from chasegame.errors import Refused
from chasegame.modes import matching
from chasegame.modes.choosing import chosen, row_named
from chasegame.modes.commands import Command, Quit, Run, begun_by, bound, help_for, may_be_a_deed
from chasegame.modes.examining import Subject, Surroundings, of_rows
from chasegame.modes.matching import NotUnderstood, Unsure, Unused, english, quoted, spelled, stems
from chasegame.modes.shown import Audience, Info, Mistake, Prompt, Shown
from chasegame.story.shown import Line
from chasegame.words import printable

_SHORTEST = 3  # letters that stand for a command with more after it
_LONGEST_NAME = 3  # words
_VERBATIM = ("note", "save", "overwrite", "why")  # a question mark after these asks nothing more
MOST_TYPED = 10_000  # characters in one line
T = TypeVar("T")


class Ask(NamedTuple):
    prompt: Prompt
    take: Callable[[str], object]  # raises Refused for a mistake
    commands: Mapping[str, Command] = {}
    claims: Callable[[str], bool] = lambda text: False  # an answer that begins with a command's name
    aside: Callable[[str], bool | None] = lambda text: None  # takes an order, and says whether to ask anew
    meanwhile: Callable[[], AbstractContextManager[None]] = nullcontext  # work to do while the player thinks


Script = Generator[Ask, None, T]


class Mode:
    answered_at = 0.0  # in processor time: when the player's present wait began, whichever mode they were in

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.shown: list[Shown] = []  # for the driver to take away
        self.again = False  # the prompt has been given before
        self._script: Script[object] | None = None
        self._ask: Ask | None = None
        self.seen: dict[str, None] = {}  # the prose shown so far, for examining
        self._unsure: Unsure | None = None
        self._last = ""  # the last line that did anything, in words that outlast its list

    def script(self) -> Script[object]:
        raise NotImplementedError

    def leave(self) -> None:
        """Last words, for someone who leaves before the end."""

    def info(self, *lines: str) -> None:
        self.shown.append(Info("\n".join(lines)))

    def help(self, topic: str, commands: Mapping[str, Command], rules: Run) -> None:
        """On a command, or else on a rule. With no topic, on how to play."""
        if (command := commands.get(topic.casefold())) and command.about:
            self.info(*help_for({topic.casefold(): command._replace(minor=False)}))
        elif topic:
            rules(topic)
        else:
            enter = " Enter takes what is in brackets." if self._ask and self._ask.prompt.default else ""
            self.info(f"Type a number, or say what you do.{enter}", *help_for(commands))

    def prompt(self) -> Prompt | None:
        """Goes on as far as the next question. None once the mode is over."""
        if self._ask is None:
            self._script = self._script or self.script()
            self._ask, self.again = next(self._script, None), False
        if self._ask is None:
            return None
        prompt = self._ask.prompt
        prose = [
            each.text
            for each in self.shown
            if isinstance(each, Line) and each.kind not in ("dice", "round", "title")
        ]
        self.seen |= dict.fromkeys([*prose, *prompt.context, *prompt.warnings])
        commands = [name for name, each in self._commands(self._ask).items() if each.about or name == "help"]
        return prompt._replace(words=[*prompt.words, *commands])

    def waiting(self) -> AbstractContextManager[None]:
        """For as long as the prompt is unanswered."""
        assert self._ask
        return self._ask.meanwhile()

    def take(self, line: str) -> None:
        """Raises Quit."""
        assert self._ask
        self.again, Mode.answered_at = True, process_time()
        try:
            if len(line) > MOST_TYPED:
                raise Refused(f"That line is too long: the limit is {MOST_TYPED:,} characters.")
            text = " ".join(printable(line).split("\n")).strip()
            if line.strip() and not text:
                raise Refused("That line has only control keys in it.")
            if self._handle(self._ask, self._completed(self._ask, text)):
                self._ask = None
            self._unsure = None
        except Refused as mistake:
            self._unsure = mistake if isinstance(mistake, Unsure) else self._unsure
            self.shown.append(Mistake(str(mistake)))

    def repeat(self, _: str) -> bool:
        assert self._ask
        if not self._last:
            raise Refused("There is nothing to do again yet.")
        return self._handle(self._ask, self._last)

    def _completed(self, ask: Ask, text: str) -> str:
        """The whole line, if this one answers a question back."""
        if (unsure := self._unsure) and text.partition(" ")[0].casefold() not in ask.commands:
            if not unsure.numbered:
                said = " ".join(spelled(text))
                row = next((each for each in unsure.lines if said in english(each.label, "replies")), None)
            elif (at := matching.number(text, len(unsure.lines))) is not None:
                row = unsure.lines[at]
            else:
                row = row_named(unsure.lines, text) if text and not text.isdecimal() else None
            if row and not row.command:
                self._unsure = None
                raise Refused("Then nothing is done. Type a number, or say it another way.")
            return row.command if row else text
        return text

    def _commands(self, ask: Ask) -> Mapping[str, Command]:
        """Any list has a few."""
        if ask.commands or not ask.prompt.rows:
            return ask.commands
        listing = _Listing(self, ask.prompt)

        def look(text: str) -> None:
            self.again = bool(text)
            if text:
                listing.examine(text)

        def help(_: str) -> None:
            self.info("Choose by number, or by any of an entry's words.", *help_for(found))

        runs = {name: listing.commands[name] for name in ("examine", "what", "who")}
        found = bound(runs | {"look": look, "help": help}, look="the list again", quit="leave")
        return found

    def about(self, command: str) -> Sequence[str]:
        """More on one row of a list."""
        return ()

    def _handle(self, ask: Ask, text: str) -> bool:
        """Whether the script is to go on."""
        commands, last = self._commands(ask), self._last
        if ask.claims(text) or any(_is_called(text, row.command, row.label) for row in ask.prompt.rows):
            return self._answer(ask, text)
        if text.casefold() == "x" and not ask.prompt.rows:  # a slip for a die or a number
            return self._answer(ask, text)
        word, _, rest = (text := _meant(text, commands)).partition(" ")
        name = word.casefold() if word.casefold() in commands else "".join(spelled(word))
        command, rest = commands.get(name), rest.strip()
        if text.endswith("?") and text.strip("? ") and "examine" in commands and name not in _VERBATIM:
            if command and command.about and not (rest or command.yields):
                self.info(*help_for({name: command._replace(minor=False)}))
                return False
            asking = (
                command
                and not command.yields
                and name in ("what", "who", "where", "rules", "look", "help", "x", "examine")
            )
            command, rest = (
                (command, rest.rstrip("? ")) if asking else (commands["examine"], text.rstrip("? "))
            )
            return bool(command and command.run(rest))
        if not (command and rest.startswith(",")) and (moved := ask.aside(text)) is not None:
            return moved
        seeks = may_be_a_deed(name, rest)
        if not command or command.yields or seeks or (not command.takes and not _is_empty(rest)):
            try:
                return self._answer(ask, text)
            except Refused as refusal:
                # The first letters of an answer come first, then those of a command.
                begun = begun_by(name, commands) if name[_SHORTEST - 1 :] or not rest else ""
                command = command or commands.get(begun)
                stands_in = command and command.yields and not rest and not isinstance(refusal, Unsure)
                if not (stands_in or isinstance(refusal, NotUnderstood)):
                    raise
                partly = isinstance(refusal, NotUnderstood) and refusal.partly
                if not (command or partly) and ask.prompt.rows and self._names_something(text, commands):
                    return False
                if not command or (not command.takes and len(name) < _SHORTEST and rest):
                    raise _suggesting(refusal, text, commands) from None
        if not command.takes and not _is_empty(rest):
            unused = [each for each in rest.split() if not _is_empty(each)]
            raise Refused(f"Could not use {quoted(unused)}. Type {name} alone.")
        moved = bool(command.run(rest if command.takes else ""))
        self._last = last if command.run == self.repeat else text
        return moved

    def _names_something(self, text: str, commands: Mapping[str, Command]) -> bool:
        """A bare name from the screen is examined. "Stand up" is no name."""
        words = [each for each in stems(text) if each not in english("filler")]
        is_a_name = words and words[-1] not in english("slight") and not stems(text)[_LONGEST_NAME:]
        if "examine" in commands and is_a_name and english("contrary").isdisjoint(words):
            with suppress(Refused):
                commands["examine"].run(text)
                return True
        return False

    def _answer(self, ask: Ask, text: str) -> bool:
        words, prompt = text or ask.prompt.default, ask.prompt
        with suppress(Refused):
            if prompt.rows and (at := matching.number(text, len(prompt.rows))) is not None:
                words = prompt.rows[at].label if prompt.scene else prompt.rows[at].command
        ask.take(text)
        self._last = words
        return True


def _meant(text: str, commands: Mapping[str, Command]) -> str:
    """The command that a line stands for, as "what am I carrying" does, or else the line."""
    line = " ".join(spelled(text))
    if "?" in text and not line.startswith(("wh", "how ", "am ", "are ")):  # "give up?" only asks about it
        return text
    forms = {line, " ".join([*line.split()[:2], "..."])}
    return next((name for name in commands if forms & english(name, "asked")), text)


def _is_called(text: str, *names: str) -> bool:
    if text.endswith("?"):
        return text.casefold() in (name.casefold() for name in names)
    return bool(stems(text)) and stems(text) in map(stems, names)


def _is_empty(rest: str) -> bool:
    return english("filler").issuperset(stems(rest))


def _suggesting(refusal: Refused, text: str, commands: Mapping[str, Command]) -> Refused:
    names = [name for name, each in commands.items() if (each.about or name == "help") and not each.yields]
    word, _, rest = text.casefold().partition(" ")
    close = (
        matching.misspelt(word, names) if word[_SHORTEST:] and "Did you mean" not in str(refusal) else None
    )
    if isinstance(refusal, Unused) and word not in refusal.words:  # that word made sense
        return refusal
    fits = close and (commands[close].takes or not rest) and (close != "note" or not rest)
    return Refused(f"Could not use {quoted([word])}. Did you mean {close}?") if fits else refusal


class _Listing(Surroundings):
    def __init__(self, mode: Mode, prompt: Prompt) -> None:
        super().__init__(mode.info, lambda: mode.seen)
        self.rows = [row._replace(details=[*row.details, *mode.about(row.command)]) for row in prompt.rows]

    def subjects(self) -> list[Subject]:
        return of_rows(self.rows)


def answered(prompt: Prompt, read: Callable[[str], T]) -> Script[T]:
    """A question with no commands but quit."""
    found: list[T] = []

    def take(text: str) -> None:
        if text.casefold() in ("quit", "exit", "q"):
            raise Quit
        found.append(read(text or prompt.default))

    yield Ask(prompt, take)
    return found[0]


def select(prompt: Prompt) -> Script[str]:
    """The chosen row's command."""
    return answered(prompt, lambda text: chosen(prompt.rows, text).command)


class Picker(Mode):
    """A mode that is one list to pick from."""

    def __init__(self, audience: Audience, prompt: Prompt, blurbs: Mapping[str, str]) -> None:
        super().__init__(audience)
        self.listing, self.blurbs, self.chosen = prompt, blurbs, ""

    def about(self, command: str) -> Sequence[str]:
        return [blurb] if (blurb := self.blurbs.get(command)) else []

    def script(self) -> Script[None]:
        self.chosen = yield from select(self.listing)

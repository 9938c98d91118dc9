"""Puts a game master's call to the learner and marks it, in a lesson or a drill."""

from collections.abc import Mapping, Sequence

from chasegame.errors import Refused
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.commands import Command, Run, bound, help_for
from chasegame.modes.lessons import marking
from chasegame.modes.lessons.report_card import ReportCard, topic_of
from chasegame.modes.mode import Ask, Mode
from chasegame.modes.shown import Prompt, Row
from chasegame.rules.quiz import Call
from chasegame.story.shown import Line

_PRAISE = ("Right.", "Correct.", "Good call.", "Just so.", "Exactly.")


def rows_for(options: Mapping[str, str]) -> list[Row]:
    return [Row(word, label) for word, label in options.items()]


def tell(mode: Mode, kind: str, text: str, under: Sequence[str] = ()) -> None:
    if text:
        mode.shown.append(Line(kind, "\n".join([text, *(f"  {line}" for line in under)])))


class Examiner:
    """Nothing here is saved as a game: the report card keeps what matters."""

    def __init__(self, view: Presenter, report: ReportCard) -> None:
        self.view, self.mode, self.report, self.rules = view, view.mode, report, view.session.settings.rules
        self.asking: Call | None = None
        self.marked: Call | None = None
        self.right = self.asked = 0
        self.recording = True
        self.strict = False  # a wrong answer is taken to be for some other question
        self.last_mark: tuple[str, dict[str, int], bool] | None = None  # with the topic's tally before it
        self.stated: Sequence[str] = ()  # facts that are still on the screen, from the call before

    def commands(self, own: Mapping[str, Run], **about: str) -> dict[str, Command]:
        def help(topic: str) -> None:
            if topic or not self.asking:
                self.view.help(topic, found)
            else:
                self.mode.info(
                    "Answer with a number or a word. A typing mistake is never marked.", *help_for(found)
                )

        absent = ("odds", "detail", "review", "score")
        shared = {name: run for name, run in self.view.commands.items() if name not in absent}
        found = bound(
            {**shared, "hint": lambda _: self.mode.info(self.hint()), "why": self._why, "help": help, **own},
            hint="the rule or the move that you need now",
            why="the working of the last call or the last rolls",
            quit="leave; your progress is kept",
            **about,
        )
        return found

    def _why(self, rest: str) -> None:
        if not self.asking:
            self.view.commands["why"](rest)
        elif self.marked:
            self.mode.info(*self.explained(self.marked))
        else:
            raise Refused("Make a call first, and why will explain it. For the rule you need now, type hint.")

    def hint(self) -> str:
        assert self.asking
        return "\n".join(marking.cite(self.rules, rule) for rule in dict.fromkeys(self.asking.rules))

    def explained(self, question: Call) -> list[str]:
        return [f"The answer was {marking.solution(question)}.", *marking.working(self.rules, question)]

    def examine(self, question: Call, commands: Mapping[str, Command]) -> Ask:
        options, several = marking.options(question), isinstance(question.answer, frozenset)
        # Bare words fit on one line, which keeps a long run of calls short.
        listed = any(options.values()) or self.mode.audience.scripted
        text = question.text + (" Name all who do." if several else "")
        choices = "" if listed or not options else f" ({' / '.join(options)})"
        data = {
            "options": [
                {"command": word, "label": options.get(word) or word}
                for word in marking.whole_answers(question)
            ],
            "call": question.kind,
            "round": self.view.session.chase.round,
            "text": text,
            "context": list(question.given),
        }
        prompt = Prompt(
            "call",
            "Your call",
            rows_for(options) if listed else (),
            context=[*(line for line in question.given if line not in self.stated), text + choices],
            words=list(options),
            data=data,
        )
        self.asking, self.stated = question, question.given
        return Ask(
            prompt,
            lambda typed: self._mark(question, marking.read(question, typed, listed)),
            commands,
            lambda typed: typed.casefold() in options,
        )

    def _mark(self, question: Call, answer: marking.Answer) -> None:
        right = answer == question.answer
        if self.strict and not right:
            raise Refused("That answers another question.")
        self.asking = None
        self.marked, self.right, self.asked = question, self.right + right, self.asked + 1
        if right:
            tell(
                self.mode,
                "right",
                " ".join([_PRAISE[(self.right - 1) % len(_PRAISE)], *question.working[:1]]),
            )
        else:
            verdict = f"Not quite. The answer is {marking.solution(question)}."
            tell(self.mode, "wrong", verdict, marking.working(self.rules, question))
        if self.recording:
            self._record(topic_of(self.rules, question), right)

    def _record(self, topic: str, right: bool) -> None:
        self.last_mark = topic, self.report.tally(self.rules, topic), right
        self.report.mark(self.rules, topic, right)

    def unmark(self) -> bool:
        """Take back the last mark, for a slip that happened to look like an answer."""
        if not self.last_mark:
            return False
        (topic, tally, right), self.last_mark = self.last_mark, None
        self.report.restore(self.rules, topic, tally)
        self.right, self.asked = self.right - right, self.asked - 1
        return True

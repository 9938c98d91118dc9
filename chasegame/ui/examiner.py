"""Puts a game master's call to the learner and marks it, in a lesson or a drill."""

from collections.abc import Mapping, Sequence

from chasegame.errors import Refused
from chasegame.rules.questions import Question
from chasegame.saves.keeper import Keeper
from chasegame.story.shown import Line
from chasegame.teaching import marking
from chasegame.teaching.report_card import ReportCard, topic_of
from chasegame.teaching.staging import Staged
from chasegame.ui.asides import ASIDES, Aside
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Prompt, Row, Screen

_PRAISE = ("Right.", "Yes.", "Good call.", "Just so.", "Exactly.")


def _hint(play: Play, rest: str) -> None:
    assert isinstance(play, Examiner)
    play.screen.info(play.hint())


def _why(play: Play, rest: str) -> None:
    assert isinstance(play, Examiner)
    if not play.asking:
        ASIDES["why"].run(play, rest)
    elif play.marked:
        play.screen.info("\n".join(play.explained(play.marked)))
    else:
        raise Refused("Make a call first, and why will explain it. For the rule you need now, type hint.")


def _help(play: Play, topic: str) -> None:
    assert isinstance(play, Examiner)
    if topic or not play.asking:
        ASIDES["help"].run(play, topic)
        return
    lines = ["Answer with a number or a word. A typing mistake is never marked."]
    lines += [
        f"  {f'{name} {each.takes}':<12} {each.about}" for name, each in play.asides.items() if each.about
    ]
    play.screen.info("\n".join(lines))


def rows_for(options: Mapping[str, str]) -> list[Row]:
    return [Row(word, label) for word, label in options.items()]


class Examiner(Play):
    """Nothing here is saved as a game: the report card keeps what matters."""

    session: Staged
    asides = {
        "hint": Aside(_hint, "the rule or the move that you need now"),
        "why": Aside(_why, "the working of the last call or the last rolls"),
        **{name: ASIDES[name] for name in ("look", "status", "rules", "exit")},
        **dict.fromkeys(("help", "?"), Aside(_help, "", "TOPIC")),
        "quit": Aside(ASIDES["quit"].run, "leave; your progress is kept"),
    }

    def __init__(self, screen: Screen, session: Staged, report: ReportCard) -> None:
        super().__init__(screen, session, Keeper(session.record.scenario.id))
        self.report = report
        self.asking: Question | None = None
        self.marked: Question | None = None
        self.right = self.asked = 0
        self._last_mark: tuple[str, dict[str, int], bool] | None = None  # with the topic's tally before it
        self.stated: Sequence[str] = ()  # facts that are still on the screen, from the call before

    def think_ahead(self) -> None:
        """Scripted opponents have nothing to think about."""

    @property
    def rules(self) -> str:
        return self.session.settings.rules

    def tell(self, kind: str, text: str, under: Sequence[str] = ()) -> None:
        if text:
            self.screen.story(Line(kind, "\n".join([text, *(f"  {line}" for line in under)])))

    def hint(self) -> str:
        assert self.asking
        cited = [marking.cite(self.rules, rule) for rule in dict.fromkeys(self.asking.rules)]
        return "\n".join(cited) or "Read it again: does it mention a gap or a clash in the source?"

    def explained(self, question: Question) -> list[str]:
        return [f"The answer was {marking.solution(question)}.", *marking.working(self.rules, question)]

    def examine(self, question: Question) -> None:
        options, several = marking.options(question), isinstance(question.answer, frozenset)
        # Bare words fit on one line, which keeps a long run of calls short.
        listed = any(options.values()) or self.screen.scripted
        text = question.text + " Name all who do." * several
        choices = "" if listed or not options else f" ({' / '.join(options)})"
        data = {
            "options": [
                {"command": word, "label": options.get(word) or word}
                for word in marking.whole_answers(question)
            ],
            "call": question.kind,
            "round": self.session.chase.round,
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
        self.ask(prompt, lambda typed: self._mark(question, marking.read(question, typed, listed)))
        self.asking = None

    def _mark(self, question: Question, answer: marking.Answer) -> None:
        right = answer == question.answer
        self.marked, self.right, self.asked = question, self.right + right, self.asked + 1
        if right:
            self.tell("right", " ".join([_PRAISE[(self.right - 1) % len(_PRAISE)], *question.working[:1]]))
        else:
            verdict = f"Not quite. The answer is {marking.solution(question)}."
            self.tell("wrong", verdict, marking.working(self.rules, question))
        if question.rules:
            self.record(topic_of(self.rules, question), right)

    def record(self, topic: str, right: bool) -> None:
        self._last_mark = topic, self.report.tally(self.rules, topic), right
        self.report.mark(self.rules, topic, right)

    def unmark(self) -> bool:
        """Take back the last mark, for a slip that happened to look like an answer."""
        if not self._last_mark:
            return False
        (topic, tally, right), self._last_mark = self._last_mark, None
        self.report.restore(self.rules, topic, tally)
        self.right, self.asked = self.right - right, self.asked - 1
        return True

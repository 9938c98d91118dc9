"""What every lesson does: say its piece, keep the learner's place, and go back or on when told to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from chasegame.errors import Refused
from chasegame.modes.commands import Run, confirmed, times, undone
from chasegame.modes.lessons import lessons
from chasegame.modes.lessons.examiner import tell
from chasegame.modes.lessons.lessons import Lesson, Task
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.rules.chase import Chase


def ending_of(chase: Chase) -> dict[str, object]:
    ending = chase.ending
    return {"winner": ending.winner, "ending": ending.kind, "rounds": chase.round} if ending else {}


class Tutor:
    """A lesson is resumed by giving its kept answers again, and dropping what that shows."""

    def __init__(self, mode: Mode, lesson: Lesson, report: ReportCard) -> None:
        self.mode, self.lesson, self.report = mode, lesson, report
        self.answers: list[str] = []
        self.at = 0  # the task in hand
        self.leaving_for: str | None = None  # another lesson, or this one again; "" if there is none
        self.news = ""  # why it is being opened again
        self._kept_as: str | None = None  # the last answer, in words that will replay; "" if it was none
        self._afterword = ""

    @property
    def task(self) -> Task:
        return self.lesson.steps[self.at]

    @property
    def outcome(self) -> dict[str, object]:
        """For scripts."""
        raise NotImplementedError

    @property
    def own_commands(self) -> dict[str, Run]:
        return {
            "hint": lambda _: self.mode.info(self._hint()),
            "undo": self._undo,
            "score": lambda _: self.mode.info(
                f"You are at step {self.at + 1} of {len(self.lesson.steps)} in this lesson."
            ),
            "restart": lambda text: (
                self._repeat(text) if confirmed("restart", text, "Start this lesson again?") else None
            ),
            "repeat": self._repeat,
            "skip": self._skip,
            "lessons": self._lessons,
        }

    def _do(self, task: Task) -> Iterator[Ask]:
        raise NotImplementedError

    def _finish(self) -> None:
        """Shows what is left to happen after the last task."""
        raise NotImplementedError

    def _hint(self) -> str:
        raise NotImplementedError

    def _replaying(self, rewritten: bool) -> None:
        """Kept answers come next. If the lesson has been `rewritten`, they may be to other questions."""

    def _caught_up(self) -> None:
        """The last kept answer has been given."""

    def script(self, news: str = "") -> Script[None]:
        """To the end of the lesson, or until a command sets `leaving_for`."""
        lesson, course, shown = self.lesson, lessons.courses()[self.lesson.course], self.mode.shown
        kept, start = self.report.answers(lesson.id), len(shown)
        if news:
            self.mode.info(news)
        if not (kept and news):
            place = f"{course.lessons.index(lesson.id) + 1} of {len(course.lessons)}"
            if not course.path or lesson.id == course.lessons[0]:
                place = f"{course.title}, {place}"
            tell(self.mode, "title", f"{lesson.title} ({place})")
            tell(self.mode, "goal", lesson.goal)
        seen = len(shown)
        rewritten = self.report.edition(lesson.id) != lesson.edition
        if kept:
            self._replaying(rewritten)
        for ask in self._tasks():
            if not kept:
                yield ask._replace(take=partial(self._keep, ask))
                if self.leaving_for is not None:
                    return
            elif (rewritten and self.task is lesson.steps[-1]) or not self._replay(ask, kept):
                del shown[start:]
                self._reopen(self.answers)
                self.mode.info("This lesson has changed since you left it, so some of it is asked again.")
                return
            elif not kept:
                del shown[seen:]
                if not news:
                    self.mode.info("Going on from your last answer. Type repeat to start the lesson again.")
                self._caught_up()
        self._say(lesson.recap)

    def _replay(self, ask: Ask, kept: list[str]) -> bool:
        """Gives the first answer that fits. Those before it were to questions that are no longer asked."""
        while kept:
            with suppress(Refused):
                ask.take(text := kept.pop(0))
                self.answers.append(text)
                return True
        return False

    def _keep(self, ask: Ask, text: str) -> None:
        self._kept_as = None
        ask.take(text)
        if self._kept_as != "":
            self.answers.append(self._kept_as or text)
            self.report.keep(self.lesson.id, self.answers, self.lesson.edition)

    def _tasks(self) -> Iterator[Ask]:
        for self.at, task in enumerate(self.lesson.steps):  # noqa: B020 - commands read the task in hand
            yield from self._do(task)
            self._afterword = task.then
        self.at += 1
        self._finish()

    def _say(self, text: str = "") -> None:
        """What was left to say of the last task comes first."""
        tell(self.mode, "lesson", f"{self._afterword}\n\n{text}".strip())
        self._afterword = ""

    def _leave_for(self, lesson: str) -> bool:
        self.leaving_for = lesson
        return True

    def _reopen(self, answers: Sequence[str], news: str = "") -> bool:
        self.report.keep(self.lesson.id, answers, self.lesson.edition)
        self.news = news
        return self._leave_for(self.lesson.id)

    def _skip(self, _: str) -> bool:
        self.report.skip(self.lesson.id)
        self.mode.info(f"Skipped. To come back to it: chasegame tutorial {self.lesson.id}")
        return self._leave_for(lessons.upcoming(self.report, self.lesson.id))

    def _repeat(self, _: str) -> bool:
        return self._reopen([])

    def _undo(self, text: str) -> bool:
        wanted = times(text)
        words = undone(min(wanted, len(self.answers)), wanted)
        return self._reopen(self.answers[:-wanted], f"{words} The dice to come are the same.")

    def _lessons(self, wanted: str) -> bool:
        if wanted:
            return self._leave_for(lessons.find(self.report, wanted))
        self.mode.info(lessons.syllabus(self.report), "To go to one, type lessons and its name or number.")
        return False

"""Plays one lesson: the chase runs on until it reaches what the next task is about."""

from collections.abc import Iterator, Sequence
from functools import partial
from zlib import crc32

from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan, seated
from chasegame.errors import Refused
from chasegame.modes.chase import situation
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.commands import confirmed, times
from chasegame.modes.lessons import calls, lessons, marking
from chasegame.modes.lessons.examiner import Examiner, rows_for
from chasegame.modes.lessons.lessons import Lesson, Task
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.staging import Staged
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.shown import Mistake, Prompt, Row
from chasegame.rules.quiz import Call
from chasegame.story.shown import Line

_LONGEST_COMMAND = 3  # words, where any others are a description


class Tutor:
    """A lesson is resumed by giving its kept answers again, and dropping what that shows."""

    def __init__(self, mode: Mode, lesson: Lesson, report: ReportCard) -> None:
        self.mode, self.lesson, self.report = mode, lesson, report
        self.set_up: dict[str, str] = {}
        self.session = self._staged()
        self.view = Presenter(mode, self.session)
        self.examiner = Examiner(self.view, report)
        self.commands = self.examiner.commands(
            {
                "odds": self.view.commands["odds"],
                "hint": lambda _: mode.info(self._hint()),
                "undo": self._undo,
                "again": mode.repeat,
                "score": lambda _: mode.info(
                    f"You are at step {self.at + 1} of {len(lesson.steps)} in this lesson."
                ),
                "restart": lambda text: (
                    self._repeat(text) if confirmed("restart", text, "Start this lesson again?") else None
                ),
                "surrender": lambda _: mode.info(
                    "Nothing is at stake in a lesson. Type skip for the next one."
                ),
                "orders": lambda _: mode.info("A lesson asks you each question itself, so no orders stand."),
                "repeat": self._repeat,
                "skip": self._skip,
                "lessons": self._lessons,
            }
        )
        self.answers: list[str] = []
        self.at = 0  # the task in hand
        self.leaving_for: str | None = None  # another lesson, or this one again; "" if there is none
        self._afterword = ""
        self._happenings = self._play()

    def _staged(self) -> Staged:
        lesson = self.lesson
        scenario, seed = lesson.staged(self.set_up), crc32(lesson.id.encode())
        if not lesson.dice:
            seed += self.report.finishes(lesson.id)  # with no script to keep to, a repeat gets new dice
        seat = next((who for who, each in enumerate(scenario.cast) if each.id == lesson.seat), NOBODY)
        settings = Settings(lesson.rules, seed, lead=lesson.policy, pursuers=lesson.policy).seated(seat)
        return Staged(Record(scenario, settings), lesson.dice, lesson.moves)

    @property
    def task(self) -> Task:
        return self.lesson.steps[self.at]

    def script(self) -> Script[None]:
        """To the end of the lesson, or until a command sets `leaving_for`."""
        lesson, course = self.lesson, lessons.courses()[self.lesson.course]
        place = f"{course.title}, {course.lessons.index(lesson.id) + 1} of {len(course.lessons)}"
        self.examiner.tell("title", f"{lesson.title} ({place})")
        self.examiner.tell("goal", lesson.goal)
        kept, seen = self.report.answers(lesson.id), len(self.mode.shown)
        self.examiner.recording = not kept
        for ask in self._tasks():
            if kept:
                try:
                    ask.take(kept[0])
                    self.answers.append(kept.pop(0))
                    asked = True
                except Refused:  # the lesson has changed since
                    kept, asked = [], False
                if not kept:
                    self._catch_up(seen)
                if asked:
                    continue
            yield ask._replace(take=partial(self._keep, ask))
            if self.leaving_for is not None:
                return
        if kept:
            self._catch_up(seen)
        self._say(lesson.recap)

    def _keep(self, ask: Ask, text: str) -> None:
        self.examiner.last_mark = None
        ask.take(text)
        self.answers.append(text)
        self.report.keep(self.lesson.id, self.answers)

    def _catch_up(self, seen: int) -> None:
        del self.mode.shown[seen:]
        self.examiner.recording, self.view.said, self.examiner.stated = True, (), ()
        self.mode.info("Going on from your last answer. Type repeat to start the lesson again.")
        if self.session.record.lines[1:] and self.session.chase.round:
            self.mode.shown.append(situation.track(self.session, self.session.chase))

    def _tasks(self) -> Iterator[Ask]:
        for self.at, task in enumerate(self.lesson.steps):  # noqa: B020 - commands read the task in hand
            yield from self._do(task)
            self._afterword = task.then
        self.at += 1
        for _ in self._happenings:
            pass

    def _do(self, task: Task) -> Iterator[Ask]:
        found = None
        if not task.run and (task.move or task.call):
            found = next(each for each in self._happenings if self._fits(task, each))
        self._say(task.say, [marking.cite(self.lesson.rules, rule) for rule in task.cite])
        for each in self._happenings if task.run else filter(None, [found]):
            if isinstance(each, Choice):
                if task.run or not self._carries_on(each):
                    yield self.view.ask_choice(each, self.commands, self._make)
            elif not task.run or each.kind in task.run:
                yield self.examiner.examine(each, self.commands)
        if task.pick:
            yield self._pick(task)
        elif task.tag:
            yield self.examiner.examine(calls.whose_rule(self.lesson.rules, task.tag), self.commands)
        elif task.describe:
            rows = [Row("pass", "just show me")] if self.mode.audience.scripted else []
            prompt = Prompt("describe", "You say", rows, "pass", [task.describe])
            yield Ask(
                prompt, lambda text: None, self.commands, lambda text: len(text.split()) > _LONGEST_COMMAND
            )

    def _say(self, text: str = "", under: Sequence[str] = ()) -> None:
        """What was left to say of the last task comes first."""
        self.examiner.tell("lesson", f"{self._afterword}\n\n{text}".strip(), under)
        self._afterword = ""

    def _fits(self, task: Task, happening: Call | Choice) -> bool:
        chase, cast = self.session.chase, self.session.scenario.cast
        if isinstance(happening, Choice) and task.run:
            return happening.ask in task.run and chase.pursues(happening.who)
        who = task.who or self.lesson.seat
        if task.round > chase.round or (who and (happening.who == NOBODY or cast[happening.who].id != who)):
            return False
        if isinstance(happening, Call):
            return happening.kind == task.call and task.about in ("", happening.answer, *happening.rules)
        return any(chase.command(move) == task.move for move in happening.moves)

    def _play(self) -> Iterator[Call | Choice]:
        """Each call before its result is told, and each choice that is the learner's."""
        session = self.session
        while True:
            choice = session.play_until(self._is_learners)
            yield from self._calls()
            if choice and self._fits(self.task, choice):
                yield choice
            elif choice:
                session.play_for_them()
            elif session.chase.ending or (self.at == len(self.lesson.steps) and not self.lesson.seat):
                return
            else:
                session.open_round()

    def _is_learners(self, choice: Choice) -> bool:
        ahead = next((task for task in self.lesson.steps[self.at :] if task.move or task.run), None)
        return bool(ahead and self._fits(ahead, choice))

    def _calls(self) -> Iterator[Call]:
        session = self.session
        for beats in session.untold():
            self._show(session.read())
            for beat in beats:
                session.viewing = beat.after if beat.before.resting else beat.before
                if any(task.call or task.run for task in self.lesson.steps[self.at :]):
                    yield from calls.questions(beat)
        self._show(session.read())

    def _show(self, lines: Sequence[Line]) -> None:
        if lines:
            self.examiner.stated = ()
            # A remark on a move waits for the move's result, but not for the next round.
            if lines[0].chase or (self.at and not self.lesson.steps[self.at - 1].move):
                self._say()
        self.view.show(lines)

    def _carries_on(self, choice: Choice) -> bool:
        """Whether the rest of a plan, typed on one line, makes the right move here."""
        planned = dict(self.session.standing.plans).get(choice.who, ())
        self.session.standing = self.session.standing.planning(choice.who, ())
        if not planned or seated(planned[0], PILOT) not in choice.moves:
            return False
        try:
            self._make(planned)
        except Refused as reason:
            self.mode.shown.append(Mistake(str(reason)))
            return False
        return True

    def _objection(self, move: Move) -> str:
        task, words = self.task, self.session.chase.command(move)
        if task.run or words == task.move:
            return ""
        return task.wrong.get(words) or task.wrong[move.verb]

    def _make(self, moves: Plan) -> None:
        if moves and (reason := self._objection(moves[0])):
            raise Refused(f"{reason} Try again.")
        self.view.make(moves)

    def _pick(self, task: Task) -> Ask:
        def take(text: str) -> None:
            word = marking.option_named(dict(task.choices), text)
            if word not in task.right:
                trial = (
                    f" {self.lesson.trial(self.set_up | {task.sets: word})}." if task.sets == "range" else ""
                )
                raise Refused(f"{task.wrong[word]}{trial} Try again.")
            if task.sets:
                self.set_up[task.sets] = word
                self.session = self._staged()
                self.view.switch(self.session)
            if task.sets == "range":
                self.examiner.tell("right", f"Good. From there, {self.lesson.trial(self.set_up)}.")

        return Ask(
            Prompt("pick", "Your pick", rows_for(task.choices), context=[task.pick]), take, self.commands
        )

    def _hint(self) -> str:
        if self.examiner.asking:
            return self.examiner.hint()
        if self.task.describe:
            return "Any words will do, and they are not marked. Enter goes on."
        if self.task.run:
            return "Any of these is legal. Pick what that pursuer would want; odds shows what each risks."
        return f"Try {self.task.move or self.task.right[0]}."

    def _leave_for(self, lesson: str) -> bool:
        self.leaving_for = lesson
        return True

    def _skip(self, _: str) -> bool:
        self.report.skip(self.lesson.id)
        self.mode.info(f"Skipped. To come back to it: chasegame tutorial {self.lesson.id}")
        return self._leave_for(lessons.upcoming(self.report, self.lesson.id))

    def _repeat(self, _: str) -> bool:
        self.report.keep(self.lesson.id, [])
        return self._leave_for(self.lesson.id)

    def _undo(self, text: str) -> bool:
        wanted = times(text)
        if not self.answers:
            raise Refused("There is nothing to undo.")
        self.examiner.unmark()
        self.report.keep(self.lesson.id, self.answers[:-wanted])
        return self._leave_for(self.lesson.id)

    def _lessons(self, wanted: str) -> bool:
        if wanted:
            return self._leave_for(lessons.find(self.report, wanted))
        self.mode.info(lessons.syllabus(self.report), "To go to one, type lessons and its name or number.")
        return False

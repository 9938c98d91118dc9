"""Plays one lesson: the chase runs on until it reaches what the next step is about."""

from collections.abc import Callable, Iterator, Sequence
from zlib import crc32

from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move
from chasegame.errors import Refused
from chasegame.play import situation
from chasegame.play.record import Record, Settings
from chasegame.rules.questions import Question
from chasegame.story.shown import Line
from chasegame.teaching import lessons, makers, marking
from chasegame.teaching.lessons import Lesson, Step
from chasegame.teaching.report_card import ReportCard
from chasegame.teaching.staging import Staged
from chasegame.ui.asides import ASIDES, Aside
from chasegame.ui.examiner import Examiner, rows_for
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Prompt, Row, Screen
from chasegame.ui.screens.unseen import Unseen


class Leave(Exception):
    """Out of this run of a lesson, to go on with the one named; "" if there is none."""

    def __init__(self, lesson: str) -> None:
        self.lesson = lesson


def _skip(play: Play, _: str) -> None:
    assert isinstance(play, Tutor)
    play.report.skip(play.lesson.id)
    play.screen.info(f"Skipped. To come back to it: chasegame tutorial {play.lesson.id}")
    raise Leave(lessons.upcoming(play.report, play.lesson.id))


def _repeat(play: Play, _: str) -> None:
    assert isinstance(play, Tutor)
    play.report.keep(play.lesson.id, [])
    raise Leave(play.lesson.id)


def _undo(play: Play, _: str) -> None:
    assert isinstance(play, Tutor)
    if not play.answers:
        raise Refused("There is nothing to undo.")
    play.unmark()
    play.report.keep(play.lesson.id, play.answers[:-1])
    raise Leave(play.lesson.id)


def _lessons(play: Play, wanted: str) -> None:
    assert isinstance(play, Tutor)
    if wanted:
        raise Leave(lessons.find(play.report, wanted))
    play.screen.info(f"{lessons.syllabus(play.report)}\nTo go to one, type lessons and its name or number.")


class Tutor(Examiner):
    """A lesson is resumed by giving its kept answers again, unseen."""

    asides = {
        "odds": ASIDES["odds"],
        "undo": Aside(_undo, "take back your last answer"),
        "repeat": Aside(_repeat, "start this lesson again"),
        "skip": Aside(_skip, "go on to the next lesson"),
        "lessons": Aside(_lessons, "list the lessons, or go to one", "NAME"),
        **Examiner.asides,
    }

    def __init__(self, screen: Screen, lesson: Lesson, report: ReportCard) -> None:
        self.lesson, self.report = lesson, report
        self.set_up: dict[str, str] = {}
        super().__init__(screen, self._staged(), report)
        self.answers: list[str] = []
        self.at = 0  # the step in hand
        self._seen, self._replay = screen, report.answers(lesson.id)
        self._afterword = ""
        self._happenings = self._play()

    def _staged(self) -> Staged:
        lesson = self.lesson
        scenario, seed = lesson.staged(self.set_up), crc32(lesson.id.encode())
        if not lesson.dice:
            seed += self.report.finishes(lesson.id)  # with no script to keep to, a repeat gets new dice
        seat = next((who for who, each in enumerate(scenario.scene.cast) if each.id == lesson.seat), NOBODY)
        settings = Settings(lesson.rules, seed, lead=lesson.policy, pursuers=lesson.policy).seated(seat)
        return Staged(Record(scenario, settings), lesson.dice, lesson.moves)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.at]

    def run(self) -> None:
        """To the end of the lesson. Raises Quit or Leave."""
        lesson = self.lesson
        course = lessons.courses()[lesson.course]
        place = f"{course.title}, {course.lessons.index(lesson.id) + 1} of {len(course.lessons)}"
        self.tell("title", f"{lesson.title} ({place})")
        self.tell("goal", lesson.goal)
        if self._replay:
            self.screen = Unseen()
            self.screen.scripted = self._seen.scripted  # answers are read as they were the first time
        for self.at, step in enumerate(lesson.steps):  # noqa: B020 - asides read the step in hand
            self._do(step)
        self.at += 1
        for _ in self._happenings:
            pass
        self._catch_up()
        self._say(lesson.recap)

    def _do(self, step: Step) -> None:
        if step.run:
            self._introduce(step)
            for each in self._happenings:
                if isinstance(each, Choice):
                    self.choose(each)
                elif each.kind in step.run:
                    self.examine(each)
        elif step.move or step.call:
            found = next(each for each in self._happenings if self._fits(step, each))
            self._introduce(step)
            if isinstance(found, Question):
                self.examine(found)
            elif not self._carries_on(found):
                self.choose(found)
        else:
            self._introduce(step)
            if step.pick:
                self._pick(step)
            elif step.tag:
                self.examine(makers.whose_rule(self.rules, step.tag))
            elif step.describe:
                rows = [Row("pass", "just show me")] * self._seen.scripted
                self.ask(Prompt("describe", "You say", rows, "pass", [step.describe]), lambda text: None)
        self._afterword = step.then

    def _introduce(self, step: Step) -> None:
        self._say(step.say, [marking.cite(self.rules, rule) for rule in step.cite])

    def _say(self, text: str = "", under: Sequence[str] = ()) -> None:
        """What was left to say of the last step comes first."""
        self.tell("lesson", f"{self._afterword}\n\n{text}".strip(), under)
        self._afterword = ""

    def _fits(self, step: Step, happening: Question | Choice) -> bool:
        chase, cast = self.session.chase, self.session.scene.cast
        if isinstance(happening, Choice) and step.run:
            return happening.ask in step.run and chase.pursues(happening.who)
        who = step.who or self.lesson.seat
        if step.round > chase.round or (who and (happening.who == NOBODY or cast[happening.who].id != who)):
            return False
        if isinstance(happening, Question):
            return happening.kind == step.call and step.about in ("", happening.answer, *happening.rules)
        return any(chase.command(move) == step.move for move in happening.moves)

    def _play(self) -> Iterator[Question | Choice]:
        """Each call before its result is told, and each choice that is the learner's."""
        session = self.session
        while True:
            choice = session.play_until(self._is_learners)
            yield from self._calls()
            if choice and self._fits(self.step, choice):
                yield choice
            elif choice:
                session.play_for_them()
            elif session.chase.ending or (self.at == len(self.lesson.steps) and not self.lesson.seat):
                return
            else:
                session.open_round()

    def _is_learners(self, choice: Choice) -> bool:
        ahead = next((step for step in self.lesson.steps[self.at :] if step.move or step.run), None)
        return bool(ahead and self._fits(ahead, choice))

    def _calls(self) -> Iterator[Question]:
        session = self.session
        for beats in session.untold():
            self.show(session.read())
            for beat in beats:
                session.viewing = beat.before if beat.before.queue else beat.after
                if any(step.call or step.run for step in self.lesson.steps[self.at :]):
                    yield from makers.questions(beat)
        self.show(session.read())

    def show(self, lines: Sequence[Line]) -> None:
        if lines:
            self.stated = ()
            # A remark on a move waits for the move's result, but not for the next round.
            if lines[0].chase or (self.at and not self.lesson.steps[self.at - 1].move):
                self._say()
        super().show(lines)

    def _carries_on(self, choice: Choice) -> bool:
        """Whether the rest of a plan, typed on one line, makes the right move here."""
        planned, self._planned = self._planned, []
        if not planned or planned[0] not in choice.moves:
            return False
        try:
            self.make(planned)
        except Refused as reason:
            self.screen.error(str(reason))
            return False
        return True

    def _objection(self, move: Move) -> str:
        step, words = self.step, self.session.chase.command(move)
        if step.run or words == step.move:
            return ""
        return step.wrong.get(words) or step.wrong[move.verb]

    def make(self, moves: Sequence[Move]) -> None:
        if moves and (reason := self._objection(moves[0])):
            raise Refused(f"{reason} Try again.")
        super().make(moves)

    def _pick(self, step: Step) -> None:
        def take(text: str) -> None:
            word = marking.option_named(dict(step.choices), text)
            if word not in step.right:
                trial = (
                    f" {self.lesson.trial(self.set_up | {step.sets: word})}." if step.sets == "range" else ""
                )
                raise Refused(f"{step.wrong[word]}{trial} Try again.")
            if step.sets:
                self.set_up[step.sets] = word
                self.session = self._staged()
            if step.sets == "range":
                self.tell("right", f"Good. From there, {self.lesson.trial(self.set_up)}.")

        self.ask(Prompt("pick", "Your pick", rows_for(step.choices), context=[step.pick]), take)

    def hint(self) -> str:
        if self.asking:
            return super().hint()
        if self.step.describe:
            return "Any words will do, and they are not marked. Enter goes on."
        if self.step.run:
            return "Any of these is legal. Pick what that pursuer would want; odds shows what each risks."
        return f"Try {self.step.move or self.step.right[0]}."

    def ask(self, prompt: Prompt, take: Callable[[str], None]) -> None:
        if self._replay:
            try:
                take(self._replay[0])
            except Refused:  # the lesson has changed since
                self._catch_up()
            else:
                self.answers.append(self._replay.pop(0))
                if not self._replay:
                    self._catch_up()
                return

        def keeping(text: str) -> None:
            self._last_mark = None
            take(text)
            self.answers.append(text)
            self.report.keep(self.lesson.id, self.answers)

        super().ask(prompt, keeping)

    def _catch_up(self) -> None:
        if self.screen is not self._seen:
            self.screen, self._replay, self._shown, self.stated = self._seen, [], (), ()
            self.screen.info("Going on from your last answer. Type repeat to start the lesson again.")
            if self.session.record.lines[1:] and self.session.chase.round:
                self.screen.track(situation.track(self.session, self.session.chase))

    def record(self, topic: str, right: bool) -> None:
        if self.screen is self._seen:
            super().record(topic, right)

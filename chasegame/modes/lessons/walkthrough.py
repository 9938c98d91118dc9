"""A lesson in a chase, which runs on until it reaches what the next task is about."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from chasegame.analysis import plans
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan, seated
from chasegame.errors import Refused
from chasegame.modes.chase import orders
from chasegame.modes.chase.hint import called
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.lessons import calls, marking
from chasegame.modes.lessons.examiner import Examiner, rows_for, tell
from chasegame.modes.lessons.lessons import Lesson, Task
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.staging import Staged
from chasegame.modes.lessons.tutor import Tutor, ending_of
from chasegame.modes.mode import Ask, Mode
from chasegame.modes.shown import Mistake, Prompt, Row
from chasegame.rules.quiz import Call
from chasegame.story.shown import Line

_LONGEST_COMMAND = 3  # words, where any others are a description


class Walkthrough(Tutor):
    """A person is asked for whole plans. Scripts and kept answers meet the rules' own small questions."""

    def __init__(self, mode: Mode, lesson: Lesson, report: ReportCard) -> None:
        super().__init__(mode, lesson, report)
        self.set_up: dict[str, str] = {}
        self.session = self._staged()
        self.view = Presenter(mode, self.session)
        self.view.whole = self._whole = bool(lesson.seat) and not mode.audience.scripted
        self.examiner = Examiner(self.view, report)
        self.commands = self.examiner.commands(
            self.own_commands
            | {
                "odds": self.view.commands["odds"],
                "again": mode.repeat,
                "surrender": lambda _: mode.info(
                    "Nothing is at stake in a lesson. Type skip for the next one."
                ),
                "orders": self._orders,
            }
        )
        self.due: list[str] = []  # the moves that the task in hand still wants
        self._asked_about = False  # the paragraph that is waiting to be told
        self._happenings = self._play()

    def _staged(self) -> Staged:
        lesson = self.lesson
        scenario, seed = lesson.staged(self.set_up), crc32(lesson.id.encode())
        if not lesson.dice:
            seed += self.report.finishes(lesson.id)  # with no script to keep to, a repeat gets new dice
        seat = scenario.ids.get(lesson.seat, NOBODY)
        settings = Settings(lesson.rules, seed, lead=lesson.policy, pursuers=lesson.policy).seated(seat)
        return Staged(Record(scenario, settings), lesson.dice, lesson.moves)

    @property
    def outcome(self) -> dict[str, object]:
        return {"right": self.examiner.right, "asked": self.examiner.asked} | ending_of(self.session.chase)

    def _replaying(self, rewritten: bool) -> None:
        self.view.whole, self.examiner.recording, self.examiner.strict = False, False, rewritten

    def _caught_up(self) -> None:
        self.view.whole, self.examiner.recording, self.examiner.strict = self._whole, True, False
        self.view.said = self.examiner.stated = ()
        midway = bool(self.due) and not self.session.standing.plans
        if self.task.run or midway:
            self.mode.shown.append(self.view.track(self.session.chase))
        if midway:
            self._say(self.task.say)

    def _keep(self, ask: Ask, text: str) -> None:
        self.examiner.last_mark = None
        super()._keep(ask, text)

    def _undo(self, text: str) -> bool:
        moved = super()._undo(text)
        self.examiner.unmark()
        return moved

    def _finish(self) -> None:
        for _ in self._happenings:
            pass

    def _do(self, task: Task) -> Iterator[Ask]:
        self.due = list(task.move)
        found = self._next(task) if task.move or task.call else None
        self._say(task.say)
        for each in self._happenings if task.run else filter(None, [found]):
            if isinstance(each, Choice) and task.run:
                yield self.view.ask_choice(each, self.commands, self._make)
            elif isinstance(each, Call) and (not task.run or each.kind in task.run):
                self._asked_about = True
                yield self.examiner.examine(each, self.commands)
        while isinstance(found, Choice):
            if not self._carries_on(found):
                yield self.view.ask_choice(found, self.commands, self._make)
            found = self._next(task) if self.due else None
        if task.move:
            self.session.standing = self.session.standing._replace(plans=())
        if task.pick:
            yield self._pick(task)
        elif task.describe:
            rows = [Row("pass", "just show me")] if self.mode.audience.scripted else []
            prompt = Prompt("describe", "You say", rows, "pass", [task.describe])
            yield Ask(
                prompt, lambda text: None, self.commands, lambda text: len(text.split()) > _LONGEST_COMMAND
            )

    def _next(self, task: Task) -> Call | Choice:
        return next(each for each in self._happenings if self._fits(task, each))

    def _fits(self, task: Task, happening: Call | Choice) -> bool:
        chase, cast = self.session.chase, self.session.scenario.cast
        if isinstance(happening, Choice) and task.run:
            return happening.ask in task.run and chase.pursues(happening.who)
        who = task.who or self.lesson.seat
        if task.round > chase.round or (who and (happening.who == NOBODY or cast[happening.who].id != who)):
            return False
        if isinstance(happening, Call):
            return happening.kind == task.call and task.about in ("", happening.answer, *happening.rules)
        wanted, moves = (self.due if task is self.task else task.move), [*happening.moves]
        if self.view.whole and self.session.question:
            moves += [seated(move, PILOT) for offer in self.view.offers(happening) for move in offer.plan]
        return any(chase.command(move) in wanted[:1] for move in moves)

    def _play(self) -> Iterator[Call | Choice]:
        """Each call before its result is told, and each choice that is the learner's."""
        session = self.session
        while True:
            choice = session.play_until(self._is_learners)
            if not (choice and self._planned(choice)):  # so that a plan does not cut a paragraph in two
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
                self._asked_about &= not beat.before.resting  # which tells only of the place
        self._show(session.read())

    def _show(self, lines: Sequence[Line]) -> None:
        """Unless the whole chase is on show, only the prose of what was just asked about."""
        if not (self.lesson.seat or self.lesson.watch):
            lines = [line for line in lines if line.kind == "story" and self._asked_about][:1]
        self._asked_about = False
        if lines:
            self.examiner.stated = ()
            # A remark on a move waits for the move's result, but not for the next round.
            if lines[0].chase or (self.at and not self.lesson.steps[self.at - 1].move and self.lesson.watch):
                self._say()
        self.view.show(lines)

    def _planned(self, choice: Choice) -> Plan:
        """The rest of a plan, typed on one line, if it has a move for this question."""
        planned = dict(self.session.standing.plans).get(choice.who, ())
        fitting = [at for at, move in enumerate(planned) if seated(move, PILOT) in choice.moves]
        return planned[fitting[0] :] if fitting else ()

    def _carries_on(self, choice: Choice) -> bool:
        planned = self._planned(choice)
        self.session.standing = self.session.standing.planning(choice.who, ())
        try:
            if planned:
                self._make(planned)
        except Refused as reason:
            self.mode.shown.append(Mistake(str(reason)))
            return False
        return bool(planned)

    def _words(self, move: Move) -> str:
        return self.session.chase.command(seated(move, PILOT))

    def _objection(self, plan: Plan) -> str:
        """A plan may hold the task's moves, those that the lesson makes for the learner, and forced ones."""
        session, task, choice = self.session, self.task, self.session.question
        assert isinstance(choice, Choice)
        if task.run:
            return ""
        allowed, stray = [*self.due], [*plan[:1]]
        if self.view.whole:
            option = plans.as_given(plans.parts_from(session.chase, choice), plan)[0]
            forced = [
                move
                for move, part in zip(option.plan, option.parts, strict=True)
                if not part.choice.moves[1:]
            ]
            stray = [move for move in reversed(plan) if move not in forced]
            allowed += session.scripted(choice.who, len(plan))
        stray = [move for move in stray if self._words(move) not in allowed]
        reasons = [task.wrong.get(self._words(move)) or task.wrong.get(move.verb) for move in stray]
        if not stray or any(reasons):
            return next(filter(None, reasons), "")
        return f"That is allowed, but this lesson's dice are set for: {self._best()}."

    def _make(self, plan: Plan) -> None:
        if plan and (reason := self._objection(plan)):
            raise Refused(f"{reason} Try again.")
        named = [words for words in map(self._words, plan) if words in self.due]
        if self.view.whole and not self._kept_as:
            self._kept_as = ", ".join(named)
        self.view.make(plan)
        self.due = [words for words in self.due if words != self._words(plan[0])]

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
                tell(self.mode, "right", f"Good. From there, {self.lesson.trial(self.set_up)}.")

        if any(task.choices.values()) or self.mode.audience.scripted:
            prompt = Prompt("pick", "Your pick", rows_for(task.choices), context=[task.pick])
        else:
            asked = f"{task.pick} ({' / '.join(task.choices)})"
            prompt = Prompt("pick", "Your pick", context=[asked], words=list(task.choices))
        return Ask(prompt, take, self.commands)

    def _best(self) -> str:
        """The move that is due, in the list's words if it is on the list."""
        choice = self.session.question
        if not (self.view.whole and isinstance(choice, Choice)):
            return self.due[0]
        offers = self.view.offers(choice)
        listed = [each for each in offers if set(self.due) <= set(map(self._words, each.plan))]
        return called(listed[0], offers) if listed else ", ".join(self.due)

    def _hint(self) -> str:
        task = self.task
        if self.examiner.asking:
            return self.examiner.hint()
        if task.describe:
            return "Any words will do, and they are not marked. Enter goes on."
        if task.run:
            return "Any of these is legal. Pick what that pursuer would want; odds shows what each risks."
        return f"Best: {self._best() if task.move else task.right[0]}. {task.because}".strip()

    def _orders(self, text: str) -> None:
        if text or not self.lesson.seat:
            raise Refused("A lesson keeps to its own orders. In a real chase you can change them.")
        self.mode.info(*orders.listing(self.session))

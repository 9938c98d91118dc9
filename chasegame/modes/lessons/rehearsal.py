"""A lesson in real table mode. A line is right if it leaves the table as the lesson's own line would."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from chasegame.engine.game import Early, Topic
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.modes.chase.overrides import Checked, Override, Throwers
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.commands import bound, help_for
from chasegame.modes.gm.mode import GmMode
from chasegame.modes.gm.session import GmSession
from chasegame.modes.lessons.lessons import Lesson, Task
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.staging import Scripted
from chasegame.modes.lessons.tutor import Tutor, ending_of
from chasegame.modes.mode import Ask, Mode
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Audience, End, Mistake, Prompt, Shown

_ON_DISK = ("save", "overwrite", "split", "retry", "review", "note")
_ASIDES = ("dice", "which-roll", "which-result")  # questions that finish a ruling


class _Session(Scripted, GmSession):
    pass


class _Unsaved(Saver):
    def autosave(self) -> None:
        pass


class _Table(GmMode):
    saver = _Unsaved

    def __init__(self, audience: Audience, lesson: Lesson) -> None:
        scenario = lesson.staged({})
        people = tuple(scenario.ids[each] for each in lesson.people)
        seed, policy = crc32(lesson.id.encode()), lesson.policy
        settings = Settings(lesson.rules, seed, NOBODY, people, policy, policy, table=True)
        session = _Session(Record(scenario, settings), lesson.dice, lesson.moves)
        session.override([Override(Throwers("players"))])
        session.read()
        super().__init__(Audience(live=True, aloud=audience.aloud), session)
        self.done = 0  # of the lesson's lines
        self.asking = self._next()
        for name in _ON_DISK:
            self.commands[name] = self.commands[name]._replace(run=_not_kept, about="")

    def _next(self) -> Prompt:
        prompt = self.prompt()
        assert prompt
        return prompt

    def type(self, line: str) -> None:
        self.take(line)
        self.asking = self._next()

    def catch_up(self, steps: Sequence[Task]) -> None:
        for task in steps[self.done :]:
            self.type(task.line)
        self.done = len(steps)

    def read(self) -> list[Shown]:
        shown, self.shown = self.shown, []
        return shown

    @property
    def throwing(self) -> set[Topic]:
        """The dice that it is waiting for."""
        return {each.topic for each in self._group if self.asking.ask in ("roll", "rolls")}

    @property
    def position(self) -> tuple[object, ...]:
        session, chase = self.session, self.session.chase
        checks = [
            (each.who, each.what.difficulty, "failure" in each.what.outcome)
            for each in session.overrides
            if isinstance(each.what, Checked)
        ]
        waiting = {(each.topic, str(each.answer)) for each in session.game.waiting if isinstance(each, Early)}
        runners = [repr(each.values()) for each in chase.runners]  # two tables share no sheet
        if chase.ending:  # whoever had yet to act no longer matters
            return chase.round, chase.ending.kind, chase.ending.by, checks, runners
        asked = self.asking.ask, [each.topic for each in self._group]
        return chase.round, chase.order, len(chase.world.held), runners, checks, waiting, asked


def _not_kept(_: str) -> None:
    raise Refused("That is for a real table. A rehearsal keeps only your place.")


class Rehearsal(Tutor):
    def __init__(self, mode: Mode, lesson: Lesson, report: ReportCard) -> None:
        super().__init__(mode, lesson, report)
        self.table = _Table(mode.audience, lesson)
        self._model: _Table | None = None  # it types the lesson's own lines
        self._begun = False  # a part of this task's line has been typed
        self._midway = False  # and the table has a new question about the rest
        self.commands = bound(
            self.own_commands | {"help": self._help},
            hint="the line to type",
            quit="leave; your progress is kept",
        )

    @property
    def outcome(self) -> dict[str, object]:
        return {"right": 0, "asked": 0} | ending_of(self.table.session.chase)

    def _do(self, task: Task) -> Iterator[Ask]:
        self.mode.shown += self.table.read()
        self._say(task.say)
        prompt = self._put(task.hear)
        while self.table.done <= self.at:
            yield Ask(prompt, self._take, self.commands, self._is_for_the_table)
            prompt = self._put("")
            if not self._midway:
                prompt = prompt._replace(rows=(), context=(), warnings=())

    def _put(self, heard: str) -> Prompt:
        prompt = self.table.asking
        if self.mode.audience.scripted:
            options = [{"command": self.task.line, "label": self.task.line}]
            context = [*prompt.context, self.task.hear]
            return Prompt("table", prompt.label, context=context, data={"options": options})
        return prompt._replace(context=[*prompt.context, *filter(None, [heard])], footer="")

    def _is_for_the_table(self, text: str) -> bool:
        return text.partition(" ")[0].casefold() not in self.commands

    def _take(self, text: str) -> None:
        table, task, steps = self.table, self.task, self.lesson.steps
        before, throwing = table.position, table.throwing
        begins = bool(text) and task.line.startswith(f"{text.casefold()} ")  # a move, with its die to come
        table.type(text)
        self._kept_as, self._midway = "", False
        if (text == task.line and not self._begun) or table.position == self._wanted():
            table.done, self._kept_as, self._begun = self.at + 1, task.line, False
        elif table.position == before:
            self.mode.shown += table.read()
        elif table.asking.ask in _ASIDES or (table.throwing and (table.throwing < throwing or begins)):
            self._midway = self._begun = True
            self.mode.shown += table.read()
        else:
            self.table, self._begun = _Table(self.mode.audience, self.lesson), False
            self.table.catch_up(steps[: self.at])
            self.table.read()
            self.mode.shown.append(
                Mistake(f"That is not what the table needs, so it is undone. {self._hint()}")
            )

    def _wanted(self) -> tuple[object, ...]:
        self._model = self._model or _Table(self.mode.audience, self.lesson)
        self._model.catch_up(self.lesson.steps[: self.at + 1])
        return self._model.position

    def _finish(self) -> None:
        """Without the table's own ending, since the lesson has one."""
        self.mode.shown += [each for each in self.table.read() if not isinstance(each, End)]

    def _hint(self) -> str:
        return f"Type: {self.task.line}"

    def _help(self, topic: str) -> None:
        self.table.commands["help"].run(topic)
        self.mode.shown += self.table.read()
        if not topic:
            self.mode.info("In a lesson:", *help_for(self.commands))

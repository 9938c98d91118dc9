"""A learner who reads the screen, and knows the answers or gets each one wrong first."""

from chasegame.modes.commands import Quit
from chasegame.modes.lessons import marking
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.tutorial import tutor_for
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Audience, Info, Mistake
from chasegame.story.shown import Line


def call_of(tutor):
    return None if tutor.lesson.people else tutor.examiner.asking


def right_answer(tutor, prompt):
    step = tutor.task
    if call := call_of(tutor):
        return marking.spelled(call.answer)
    if step.move:
        return tutor._best()
    return step.line or (step.right[0] if step.pick else "Eels everywhere." if step.describe else "1")


def wrong_answers(tutor, prompt):
    right, step = right_answer(tutor, prompt), tutor.task
    if call := call_of(tutor):
        return [each for each in marking.whole_answers(call) if set(each.split()) != set(right.split())][:1]
    if step.pick:
        return [each for each in step.choices if each not in step.right]
    if step.line:
        return ["range all back"]
    if step.move and tutor.view.whole:
        offers = tutor.view.offers(tutor.session.question)
        return [each.scene for each in offers if tutor._objection(each.plan)]
    return [row.command for row in prompt.rows if row.command != right and step.move]


class Learner(Mode):
    def __init__(self, clumsy=False, stop_after=None, scripted=False):
        super().__init__(Audience(scripted=scripted, live=not scripted))
        self.clumsy, self.stop_after = clumsy, stop_after
        self.lines, self.errors, self.typed, self.calls, self.mistakes, self.infos = [], [], [], [], [], []
        self.asked = []  # each question: its step, its call if it is one, and what the tutor had said by then
        self.rounds = []  # of each move that was asked for
        self.wrong_moves = 0

    def script(self):
        return self.tutor.script()

    def read_screen(self):
        self.lines += [each for each in self.shown if isinstance(each, Line)]
        self.errors += [each.text for each in self.shown if isinstance(each, Mistake)]
        self.infos += [each.text for each in self.shown if isinstance(each, Info)]
        self.shown.clear()

    def answer(self, prompt, again):
        self.read_screen()
        if len(self.typed) == self.stop_after:
            raise Quit
        tutor = self.tutor
        again = again or bool(tutor.lesson.people and self.asked and self.asked[-1][0] == tutor.at)
        assert self.clumsy or not again, self.errors
        if not again:
            call = call_of(tutor)
            self.mistakes = wrong_answers(tutor, prompt) if self.clumsy else []
            self.calls += [call] if call else []
            self.wrong_moves += 0 if call else len(self.mistakes)
            self.asked.append(
                (tutor.at, call, " ".join(each.text for each in self.lines if each.kind == "lesson"))
            )
            self.rounds += [tutor.session.chase.round] if tutor.task.move else []
        self.typed.append(self.mistakes.pop() if self.mistakes else right_answer(tutor, prompt))
        return self.typed[-1]

    def learn(self, name, report=None):
        report, self.tutor = report or ReportCard(print), None
        while not self.tutor or self.tutor.leaving_for:
            self.tutor, self._script = tutor_for(self, name, report), None
            while prompt := self.prompt():
                self.take(self.answer(prompt, self.again))
        self.read_screen()
        report.keep(name, [])
        return self

    @property
    def session(self):
        return self.tutor.table.session if self.tutor.lesson.people else self.tutor.session

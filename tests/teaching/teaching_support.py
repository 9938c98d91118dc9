"""A learner who reads the screen, and knows the answers or gets each one wrong first."""

from chasegame.modes.commands import Quit
from chasegame.modes.lessons import lessons, marking
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.tutor import Tutor
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Audience, Mistake
from chasegame.story.shown import Line


def right_answer(tutor, prompt):
    if tutor.examiner.asking:
        return marking.spelled(tutor.examiner.asking.answer)
    step = tutor.task
    return step.move or (step.right[0] if step.pick else "Eels everywhere." if step.describe else "1")


def wrong_answers(tutor, prompt):
    right = right_answer(tutor, prompt)
    if tutor.examiner.asking:
        return [
            each
            for each in marking.whole_answers(tutor.examiner.asking)
            if set(each.split()) != set(right.split())
        ][:1]
    step = tutor.task
    return [row.command for row in prompt.rows if row.command not in (right, *step.right) and not step.run]


class Learner(Mode):
    def __init__(self, clumsy=False, stop_after=None):
        super().__init__(Audience())
        self.clumsy, self.stop_after = clumsy, stop_after
        self.lines, self.errors, self.typed, self.calls, self.mistakes = [], [], [], [], []
        self.wrong_moves = 0

    def script(self):
        return self.tutor.script()

    def read_screen(self):
        self.lines += [each for each in self.shown if isinstance(each, Line)]
        self.errors += [each.text for each in self.shown if isinstance(each, Mistake)]
        self.shown.clear()

    def answer(self, prompt, again):
        self.read_screen()
        if len(self.typed) == self.stop_after:
            raise Quit
        assert self.clumsy or not again, self.errors
        if not again:
            self.mistakes = wrong_answers(self.tutor, prompt) if self.clumsy else []
            self.calls += [self.tutor.examiner.asking] if self.tutor.examiner.asking else []
            self.wrong_moves += 0 if self.tutor.examiner.asking else len(self.mistakes)
        self.typed.append(self.mistakes.pop() if self.mistakes else right_answer(self.tutor, prompt))
        return self.typed[-1]

    def learn(self, name, report=None):
        self.tutor = Tutor(self, lessons.lesson(name), report or ReportCard(print))
        while prompt := self.prompt():
            self.take(self.answer(prompt, self.again))
        self.read_screen()
        self.tutor.report.keep(name, [])
        return self

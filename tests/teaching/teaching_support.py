"""A learner who reads the screen, and knows the answers or gets each one wrong first."""

from chasegame.teaching import lessons, marking
from chasegame.teaching.report_card import ReportCard
from chasegame.ui.screens.screen import Quit
from chasegame.ui.screens.unseen import Unseen
from chasegame.ui.tutor import Tutor


def right_answer(tutor, prompt):
    if tutor.asking:
        return marking.spelled(tutor.asking.answer)
    step = tutor.step
    return step.move or (step.right[0] if step.pick else "Eels everywhere." if step.describe else "1")


def wrong_answers(tutor, prompt):
    right = right_answer(tutor, prompt)
    if tutor.asking:
        return [
            each for each in marking.whole_answers(tutor.asking) if set(each.split()) != set(right.split())
        ][:1]
    step = tutor.step
    return [row.command for row in prompt.rows if row.command not in (right, *step.right) and not step.run]


class Learner(Unseen):
    def __init__(self, clumsy=False, stop_after=None):
        self.clumsy, self.stop_after = clumsy, stop_after
        self.lines, self.errors, self.typed, self.calls, self.mistakes = [], [], [], [], []
        self.wrong_moves = 0

    def story(self, line):
        self.lines.append(line)

    def error(self, text):
        self.errors.append(text)

    def ask(self, prompt, again=False):
        if len(self.typed) == self.stop_after:
            raise Quit
        assert self.clumsy or not again, self.errors
        if not again:
            self.mistakes = wrong_answers(self.tutor, prompt) if self.clumsy else []
            self.calls += [self.tutor.asking] if self.tutor.asking else []
            self.wrong_moves += 0 if self.tutor.asking else len(self.mistakes)
        self.typed.append(self.mistakes.pop() if self.mistakes else right_answer(self.tutor, prompt))
        return self.typed[-1]

    def take(self, name, report=None):
        self.tutor = Tutor(self, lessons.lesson(name), report or ReportCard(print))
        self.tutor.run()
        self.tutor.report.keep(name, [])
        return self

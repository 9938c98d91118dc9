"""`drill`: one call after another, until the learner leaves."""

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.commands import times
from chasegame.modes.lessons.deck import Deck, Flashcard
from chasegame.modes.lessons.examiner import Examiner, tell
from chasegame.modes.lessons.report_card import ReportCard
from chasegame.modes.lessons.staging import Staged
from chasegame.modes.mode import Mode, Script
from chasegame.modes.shown import Audience, Complaint, End
from chasegame.rules.quiz import Call
from chasegame.words import listed

_WEAKEST_SHOWN = 3


class Drill(Mode):
    def __init__(self, audience: Audience, rules: str, seed: int, wanted: str) -> None:
        super().__init__(audience)
        self.deck = Deck(rules, seed, ReportCard(lambda text: self.shown.append(Complaint(text))), wanted)
        self.card = self.deck.draw()
        self.examiner = Examiner(Presenter(self, self._staged(self.card)), self.deck.report)

    def _staged(self, card: Flashcard) -> Staged:
        """So that `look` and `status` show the position behind the question."""
        session = Staged(Record(card.scenario, Settings(self.deck.rules, 0)), {}, {})
        session.viewing = card.beat.before if card.beat.before.round else card.beat.after
        return session

    def script(self) -> Script[None]:
        examiner = self.examiner
        commands = examiner.commands(
            {"skip": self._skip, "undo": self._undo, "score": lambda _: self.info(self._score())},
            score="how you are doing, and your weak topics",
            skip="see the answer, unmarked",
            undo="unmark your last answer, if it was a slip",
        )
        tell(self, "title", f"Drill: {self.deck.wanted or 'every topic'}, {self.deck.rules} rules")
        tell(
            self,
            "lesson",
            "You are the game master. A rule comes before its question until you have it right. "
            "Type hint to see it again, skip for the answer, or quit.",
        )
        while True:
            question = self.card.question
            self._teach(question)
            yield examiner.examine(question, commands)
            if examiner.marked is question:
                self.deck.report.learn(
                    self.deck.rules, question.rules, bool(examiner.last_mark and examiner.last_mark[2])
                )
            self.card, examiner.stated = self.deck.draw(), ()
            examiner.view.switch(self._staged(self.card))

    def _teach(self, question: Call) -> None:
        """Each rule that it needs, until the learner has used that rule rightly."""
        known, book = self.deck.report.known(self.deck.rules), rulebook.entries(self.deck.rules)
        new = [book[rule] for rule in dict.fromkeys(question.rules) if rule not in known]
        tell(self, "lesson", "\n".join(f"{each.gist} ({each.tag})" for each in new))

    def leave(self) -> None:
        self.shown.append(End(self._score(), {"right": self.examiner.right, "asked": self.examiner.asked}))

    def _skip(self, _: str) -> bool:
        first, *working = self.examiner.explained(self.card.question)
        tell(self, "skipped", first, working)
        return True

    def _undo(self, text: str) -> None:
        if times(text) > 1:
            raise Refused("Only your last answer can be unmarked. Type undo alone.")
        if not self.examiner.unmark():
            raise Refused("There is no mark to take back.")
        self.info("Your last answer no longer counts.")

    def _score(self) -> str:
        rules, report = self.deck.rules, self.deck.report
        weakness = {
            each.title: report.tally(rules, each.id)["weakness"] for each in rulebook.topics(rules).values()
        }
        weak = sorted(filter(weakness.get, weakness), key=lambda title: -weakness[title])[:_WEAKEST_SHOWN]
        right, asked = self.examiner.right, self.examiner.asked
        score = f"{right} right out of {asked}." if asked else "No calls made."
        return f"{score} To work on: {listed(weak)}." if weak else score

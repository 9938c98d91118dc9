"""`drill`: one call after another, until the learner leaves."""

from contextlib import suppress

from chasegame import rulebook
from chasegame.errors import Refused
from chasegame.play.record import Record, Settings
from chasegame.teaching.drills import Card, Deck
from chasegame.teaching.staging import Staged
from chasegame.ui.asides import Aside
from chasegame.ui.examiner import Examiner
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Quit, Screen
from chasegame.words import listed

_WEAKEST_SHOWN = 3


def _skip(play: Play, _: str) -> None:
    assert isinstance(play, Drill) and play.asking
    first, *working = play.explained(play.asking)
    play.tell("skipped", first, working)
    play.moved = True


def _undo(play: Play, _: str) -> None:
    assert isinstance(play, Drill)
    if not play.unmark():
        raise Refused("There is no mark to take back.")
    play.screen.info("Your last answer no longer counts.")


def _score(play: Play, _: str) -> None:
    assert isinstance(play, Drill)
    play.screen.info(play.score())


class Drill(Examiner):
    asides = {
        "skip": Aside(_skip, "see the answer, unmarked"),
        "undo": Aside(_undo, "unmark your last answer, if it was a slip"),
        "score": Aside(_score, "how you are doing, and your weak topics"),
        **Examiner.asides,
    }

    def __init__(self, screen: Screen, deck: Deck) -> None:
        self.deck, self.card = deck, deck.draw()
        super().__init__(screen, self._staged(self.card), deck.report)

    def _staged(self, card: Card) -> Staged:
        """So that `look` and `status` show the position behind the question."""
        session = Staged(Record(card.scenario, Settings(self.deck.rules, 0)))
        session.viewing = card.beat.before if card.beat.before.round else card.beat.after
        return session

    def run(self) -> None:
        self.tell("title", f"Drill: {self.deck.wanted or 'every topic'}, {self.rules} rules")
        self.tell("lesson", "You are the game master. Type hint for the rule, skip for the answer, or quit.")
        try:
            while True:
                self.examine(self.card.question)
                self.card = self.deck.draw()
                self.session, self.stated = self._staged(self.card), ()
        except (Quit, KeyboardInterrupt):
            with suppress(OSError):  # the terminal may be gone
                self.screen.end(self.score(), {"right": self.right, "asked": self.asked})

    def score(self) -> str:
        weakness = {
            topic.title: self.report.tally(self.rules, topic.id)["weakness"]
            for topic in rulebook.topics(self.rules).values()
        }
        weak = sorted(filter(weakness.get, weakness), key=lambda title: -weakness[title])[:_WEAKEST_SHOWN]
        return f"{self.right} right out of {self.asked}." + f" To work on: {listed(weak)}." * bool(weak)

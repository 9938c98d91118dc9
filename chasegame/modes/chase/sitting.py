"""A chase that is being played for keeps: it is saved, and can be undone, retried and annotated."""

from collections.abc import Callable, Mapping, Sequence

from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.session import Session
from chasegame.modes.commands import Command, Run
from chasegame.modes.mode import Ask, Mode, Script
from chasegame.modes.saving import Saver
from chasegame.modes.shown import Prompt
from chasegame.saves import seen
from chasegame.story.shown import Line


class Sitting:
    def __init__(self, mode: Mode, session: Session, saver: Saver) -> None:
        self.mode, self.view, self.saver = mode, Presenter(mode, session), saver
        self.view.whole = not (mode.audience.scripted or session.settings.table)
        self._returned = False

    @property
    def session(self) -> Session:
        return self.view.session

    def switch(self, session: Session) -> None:
        """Go on with another game, and leave this one's save as it is."""
        self.saver.branch()
        self.view.switch(session)

    def next_question(
        self, commands: Mapping[str, Command], show: Callable[[Sequence[Line]], None]
    ) -> Script[bool]:
        """Plays on to the next question and asks it, or else to the end of a round. False at the ending."""
        session, view, live = self.session, self.view, self.mode.audience.live
        session.play_round(tell=False)
        while not self._insists() and view.follows_plan():
            session.play_round(tell=False)
        session.tell()  # all at once, so that a standing order does not cut a paragraph in two
        question = session.question
        show(session.read())
        if question or session.chase.ending or live:
            self.saver.autosave()
        if session.chase.ending:
            self.remember()
            return False
        if isinstance(question, Choice):
            yield self.thinking(view.ask_choice(question, commands, view.make))
        elif question:
            yield self.thinking(view.ask_throw(question, commands))
        elif live and not session.settings.people:
            yield Ask(Prompt("pause", "Next round", default="Enter"), lambda text: None, commands)
        return True

    def remember(self) -> None:
        """So that later games prefer other lines."""
        seen.add(mark for line in self.session.record.lines for mark in line.marks)

    def _insists(self) -> bool:
        """A question that the player has gone back to is put again, whatever the standing orders."""
        insists, self._returned = self._returned, False
        return insists

    def thinking(self, ask: Ask) -> Ask:
        """Lets the opponents prepare while this is being asked."""
        if isinstance(self.session.question, Choice):
            self.session.study.limber_up(self.session.chase)
        self.session.study.begin(self.session.matchup(self.session.settings.player))
        return ask

    @property
    def commands(self) -> dict[str, Run]:
        own: dict[str, Run] = {"undo": self.undo, "retry": self.retry, "note": self._note}
        return self.view.commands | self.saver.commands | own

    def undo(self, _: str) -> bool:
        if not self.session.undo():
            raise Refused("There is nothing to undo.")
        self._returned = True
        return self.view.rewound("Undone. The dice to come are the same.")

    def retry(self, number: str) -> bool:
        self.switch(self.view.coach.retry(number or "1"))
        self._returned = True
        return self.view.rewound("Back to that moment, with fresh dice.")

    def _note(self, text: str) -> None:
        self.session.note(noted(self.mode, text))
        self.session.read()
        self.saver.autosave()


def noted(mode: Mode, text: str) -> str:
    if not text:
        raise Refused("Type note and then your text. It is kept in the story.")
    mode.info(f"Noted: {text}")
    return text

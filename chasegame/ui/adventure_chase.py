"""One chase of an adventure on a screen."""

from collections.abc import Sequence

from chasegame.adventure.journey import Journey
from chasegame.adventure.saving import JourneyKeeper
from chasegame.coach.review import Coach
from chasegame.errors import Refused
from chasegame.play.session import Session
from chasegame.story.shown import Line
from chasegame.ui.asides import ASIDES, Aside, show_review
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Screen
from chasegame.words import listed


class Left(Exception):
    """An undo has taken the game back out of a chase."""


class AdventureChase(Play):
    """One chase of a journey, saved with the rest of it."""

    def __init__(self, screen: Screen, keeper: JourneyKeeper, index: int) -> None:
        self.journey, self.index = keeper.journey, index
        record = self.journey.steps[index].record
        assert record
        super().__init__(screen, Session(record), keeper)
        self.asides = {name: aside for name, aside in ASIDES.items() if name != "reload"} | {
            "status": Aside(self._status, "everyone's range, state and sheet, and what you carry"),
            "undo": ASIDES["undo"]._replace(run=self._undo),
        }

    def show(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if line.chase and line.chase.round == 1 and (things := self._carried()):
                self.screen.story(Line("kit", f"You have {listed(things)}."))
            super().show([line])

    def _carried(self) -> list[str]:
        return [thing.name for thing in self.journey.plot.shown(self.journey.step.held)]

    def switch(self, session: Session) -> None:
        self.keeper.branch()
        self.journey.back_to(self.index)
        self.journey.step.record = session.record
        self.session, self.coach = session, Coach(session)

    def _status(self, play: Play, rest: str) -> None:
        ASIDES["status"].run(play, rest)
        if kit := self.journey.kit():
            self.screen.info("\n".join(kit))

    def _undo(self, play: Play, rest: str) -> None:
        if not any(self.session.typed()) and self.journey.undo():
            raise Left
        ASIDES["undo"].run(play, rest)


def review_all(screen: Screen, journey: Journey) -> None:
    """The debrief of every chase so far."""
    chases = [index for index, step in enumerate(journey.steps) if step.record]
    if not chases:
        raise Refused("There has been no chase in this adventure yet.")
    for index in chases:
        play = AdventureChase(screen, JourneyKeeper(journey), index)
        screen.story(Line("title", play.session.scene.title))
        show_review(play)

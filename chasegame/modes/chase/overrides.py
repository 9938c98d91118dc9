"""A game master's overrides. Each is one of a round's answers, so it replays, saves and undoes like one."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from chasegame.engine.game import Amendment, Early, Game, Intervention, Rolled
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY, PILOT
from chasegame.errors import Refused
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect, NextObstacle
from chasegame.rules.scenario import Card, Scenario

Throwing = Literal["players", "manual", "auto"]


@dataclass(frozen=True)
class Correction:
    """Goes back over this round."""

    def redo(self, game: Game[Chase]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class ChangeRoll(Correction):
    """The rest of the round is played again, with the same dice, choices and overrides where they fit."""

    number: int  # among this round's rolls
    faces: tuple[int, ...]

    def redo(self, game: Game[Chase]) -> None:
        made = rolls(game)
        if self.number >= len(made) or not made[self.number][1].roll.fits(self.faces):
            raise Refused("There was no such roll this round.")
        step, old = made[self.number]
        later = [old._replace(faces=self.faces) if entry is old else entry for entry in game.since(step)]
        game.go_back(step, _before(game, step), later)


@dataclass(frozen=True)
class ChangeObstacle(Correction):
    """The round starts again from its obstacle."""

    card: Card

    def redo(self, game: Game[Chase]) -> None:
        rolled_by = game.state.rules.obstacle_step
        steps = [step.before.next_step[0] for step in game.played]
        if rolled_by not in steps:
            raise Refused("This round's obstacle has not been rolled for yet. Leave out the word now.")
        chase = _before(game, step := steps.index(rolled_by)).copy()
        NextObstacle(self.card).apply(chase, SILENT, NOBODY)
        later = [each for each in (*game.since(step), *game.waiting) if isinstance(each, Amendment)]
        game.waiting = []
        game.go_back(step, chase, later)


@dataclass(frozen=True)
class Arrangement:
    """About the table, and not the chase."""


@dataclass(frozen=True)
class PlayedBy(Arrangement):
    person: bool
    seat: int = PILOT  # the runner's own goes for everyone aboard


@dataclass(frozen=True)
class Ahead(Arrangement):
    """Answers that were called out before their turn."""

    answers: tuple[Early, ...]
    instead: bool = False  # of any that were called for the same questions


class Aside(Arrangement):
    """Dice that change nothing."""


@dataclass(frozen=True)
class Checked(Aside):
    """A check that the game master has made up."""

    seat: int
    skill: str
    difficulty: int
    bonus: int = 0
    outcome: str = ""
    instead: int = NOBODY  # the place among this round's answers of a check that it corrects


@dataclass(frozen=True)
class Throwers(Arrangement):
    whose: Throwing


@dataclass(frozen=True)
class Outsider(Arrangement):
    """It acts just before the override's runner, or with none as the round ends."""

    name: str
    present: bool = True


@dataclass(frozen=True)
class Override(Intervention):
    what: Effect | Correction | Arrangement
    who: int = NOBODY

    def apply(self, game: Game[Chase]) -> None:
        if isinstance(self.what, Correction):
            self.what.redo(game)
        elif isinstance(self.what, Ahead):
            topics = [each.topic for each in self.what.answers if self.what.instead]
            kept = [each for each in game.waiting if not (isinstance(each, Early) and each.topic in topics)]
            game.waiting = [*kept, *self.what.answers]
        elif isinstance(self.what, Effect):
            if game.unamended:
                raise Refused(
                    "The round is still being played again from your correction. Answer this first."
                )
            self._allow(self.what, game.state)
            game.amend(partial(self._changed, self.what))

    def _allow(self, effect: Effect, chase: Chase) -> None:
        if chase.ending:
            raise Refused("The chase is over. Type undo or result to go back into it.")
        if reason := effect.refusal(chase, self.who):
            raise Refused(reason)

    def _changed(self, effect: Effect, before: Chase) -> Chase:
        """After a correction it may no longer fit, but later rounds count on any change to the scenario."""
        chase = before.copy()
        chase.scenario = self.recast(chase.scenario)
        if chase.scenario is before.scenario:
            self._allow(effect, before)
        effect.apply(chase, SILENT, self.who)
        if chase.party:
            chase.rules.parties.regroup(chase, SILENT)
        return chase

    def recast(self, scenario: Scenario) -> Scenario:
        return self.what.recast(scenario) if isinstance(self.what, Effect) else scenario


def rolls(game: Game[Chase]) -> list[tuple[int, Rolled]]:
    """This round's rolls of real dice, each with the number of its step."""
    steps = [*(step.entries for step in game.played), game.begun]
    return [
        (number, entry)
        for number, entries in enumerate(steps)
        for entry in entries
        if isinstance(entry, Rolled) and entry.roll.typed and entry.faces
    ]


def _before(game: Game[Chase], step: int) -> Chase:
    return game.played[step].before if game.played[step:] else game.state

"""A game master's overrides. Each is one of a round's answers, so it replays, saves and undoes like one."""

from dataclasses import dataclass
from typing import Literal

from chasegame.engine.game import Game, Intervention, Rolled
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY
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
    """The rest of the round is played again, with the same dice and choices wherever they still fit."""

    number: int  # among this round's rolls
    faces: tuple[int, ...]

    def redo(self, game: Game[Chase]) -> None:
        made = rolls(game)
        if self.number >= len(made) or not made[self.number][1].roll.fits(self.faces):
            raise Refused("There was no such roll this round.")
        step, old = made[self.number]
        later = [entry for each in game.played[step:] for entry in each.entries] + game.begun
        later = [old._replace(faces=self.faces) if entry is old else entry for entry in later]
        game.go_back(step, _back_to(game, step), later)


@dataclass(frozen=True)
class ChangeObstacle(Correction):
    """The round starts again from its obstacle."""

    card: Card

    def redo(self, game: Game[Chase]) -> None:
        rolled_by = game.state.rules.obstacle_step
        steps = [step.before.next_step[0] for step in game.played]
        if rolled_by not in steps:
            raise Refused("This round's obstacle has not been rolled for yet. Leave out the word now.")
        chase = _back_to(game, steps.index(rolled_by)).copy()
        NextObstacle(self.card).apply(chase, SILENT, NOBODY)
        game.go_back(steps.index(rolled_by), chase, [])


@dataclass(frozen=True)
class Arrangement:
    """About the table, and not the chase."""


@dataclass(frozen=True)
class PlayedBy(Arrangement):
    person: bool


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
        elif isinstance(self.what, Effect):
            if game.state.ending:
                raise Refused("The chase is over. Type undo or result to go back into it.")
            if reason := self.what.refusal(game.state, self.who):
                raise Refused(reason)
            chase = game.state.copy()
            chase.scenario = self.recast(chase.scenario)
            self.what.apply(chase, SILENT, self.who)
            if chase.party:
                chase.rules.parties.regroup(chase, SILENT)
            game.amend(chase)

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


def _back_to(game: Game[Chase], step: int) -> Chase:
    befores = [*(each.before for each in game.played), game.state]
    if any(
        each.after is not after for each, after in zip(game.played[step:], befores[step + 1 :], strict=True)
    ):
        raise Refused("You have overridden something since then. Undo that first.")
    return befores[step]

"""A game master's overrides. Each is one of a round's answers, so it replays, saves and undoes like one."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from chasegame.engine.game import Game, Intervention, Rolled
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.source import checked
from chasegame.play import amending
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.scene import Follower, Scene

_FOLLOWER = Form(Follower)


@dataclass(frozen=True)
class Override(Intervention):
    """A kind that is handled neither here nor in `amending` is about the table, not the chase."""

    kind: str
    who: int = NOBODY
    value: str = ""

    def apply(self, game: Game[Chase[Any]]) -> None:
        if self.kind == "result":
            _change_result(game, *map(int, self.value.split()))
        elif self.kind == "obstacle-now":
            _change_obstacle(game, self.value)
        elif change := amending.CHANGES.get(self.kind):
            if game.state.ending:
                raise Refused("The chase is over. Type undo or result to go back into it.")
            chase = game.state.copy()
            chase.scene = self.recast(chase.scene)
            change(chase, self.who, self.value)
            game.amend(chase)

    def recast(self, scene: Scene) -> Scene:
        if self.kind == "add":
            return _with_runner(scene, self.value)
        return _with_rounds(scene, int(self.value)) if self.kind in ("rounds", "outlasted") else scene


@lru_cache(maxsize=256)
def _with_rounds(scene: Scene, rounds: int) -> Scene:
    return replace(scene, rounds=rounds)


@lru_cache(maxsize=256)
def _with_runner(scene: Scene, written: str) -> Scene:
    """`written` is the runner's whole table, as JSON, so that a save stands alone."""
    follower: Follower = checked("The new runner", json.loads(written), _FOLLOWER, _FOLLOWER.read)
    # The opponents have already studied an equal sheet.
    known = {repr(sheet): sheet for runner in scene.cast for sheet in runner.sheets.values()}
    sheets = {rules: known.get(repr(sheet), sheet) for rules, sheet in follower.sheets.items()}
    return replace(scene, pursuers=(*scene.pursuers, replace(follower, sheets=sheets)))


def rolls(game: Game[Chase[Any]]) -> list[tuple[int, Rolled]]:
    """This round's rolls of real dice, each with the number of its step."""
    steps = [*(step.entries for step in game.played), game.begun]
    return [
        (number, entry)
        for number, entries in enumerate(steps)
        for entry in entries
        if isinstance(entry, Rolled) and entry.roll.typed and entry.faces
    ]


def _back_to(game: Game[Chase[Any]], step: int) -> Chase[Any]:
    befores = [*(each.before for each in game.played), game.state]
    if any(
        each.after is not after for each, after in zip(game.played[step:], befores[step + 1 :], strict=True)
    ):
        raise Refused("You have overridden something since then. Undo that first.")
    return befores[step]


def _change_result(game: Game[Chase[Any]], number: int, *faces: int) -> None:
    """The rest of the round is played again, with the same dice and choices wherever they still fit."""
    made = rolls(game)
    if number >= len(made) or not made[number][1].roll.fits(faces):
        raise Refused("There was no such roll this round.")
    step, old = made[number]
    later = [entry for each in game.played[step:] for entry in each.entries] + game.begun
    later = [old._replace(faces=faces) if entry is old else entry for entry in later]
    game.go_back(step, _back_to(game, step), later)


def _change_obstacle(game: Game[Chase[Any]], card: str) -> None:
    """The round starts again from its obstacle."""
    rolled_by = sets.referee(game.state.rules.name).obstacle_step
    tops = [step.before.queue[-1][0] if step.before.queue else None for step in game.played]
    if rolled_by not in tops:
        raise Refused("This round's obstacle has not been rolled for yet. Leave out the word now.")
    step = tops.index(rolled_by)
    chase = _back_to(game, step).copy()
    amending.next_obstacle(chase, NOBODY, card)
    game.go_back(step, chase, [])

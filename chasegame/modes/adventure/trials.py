"""Tries an adventure's things and changes on its chases, so that none fails in the middle of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from chasegame.engine.budget import Budget, Overrun
from chasegame.forms.changes import by_ids
from chasegame.forms.keys import list_of, value_of
from chasegame.forms.source import gather
from chasegame.forms.spot import Data, Path, Problem, Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import Change, Leg, Plot, Thing
from chasegame.modes.adventure.staging import YOU, Stage
from chasegame.rules.pieces import MOST_THINGS
from chasegame.scenario import loader
from chasegame.scenario.references import each
from chasegame.words import fold

_MOST_TOGETHER = 8  # sets of changes tried on one chase


def _depth(keys: object, path: Sequence[str | int]) -> int:
    """How much of a path these keys spell."""
    inner = value_of(keys, fold(str(path[0]))) if path else None
    return 0 if inner is None else 1 + _depth(inner, path[1:])


def _blame(change: Thing | Change, spellings: Sequence[Path], otherwise: Path) -> Path:
    """The key of a change that put a fault into the scenario."""
    tables = {"set": change.set, "add": change.add}
    paths = [(name, *one[: _depth(keys, one)]) for name, keys in tables.items() for one in spellings]
    return max((one for one in paths if one[1:]), key=len, default=otherwise)


def _yours(stage: Stage, named: Path) -> list[Path]:
    """The rest of a path, if it is in the player's runner."""
    size = len(stage.seat)
    return [named[size:]] if tuple(fold(str(step)) for step in named[:size]) == stage.seat else []


class _Trial:
    def __init__(self, plot: Plot, characters: Sequence[Data], leg: Leg, budget: Budget) -> None:
        self.plot, self.leg, self.budget = plot, leg, budget
        self.size = len(repr(leg.scenario))
        self.stages = {
            one.id: Stage(plot, leg, data) for one, data in zip(plot.characters, characters, strict=True)
        }

    def _stage(self, when: Sequence[str] = (), unless: Sequence[str] = ()) -> Stage:
        return self.stages[max(self.stages, key=lambda name: (name in when, name not in unless))]

    def _problems(self, data: Data) -> list[Problem]:
        self.budget.spend(self.size)
        return gather(partial(loader.build, "", None, data), loader.SCENARIO)[1]

    def bare(self) -> Iterator[str]:
        """Only the scenario's own things could suit one character and not another."""
        own = list_of(self.leg.scenario, "things")
        if len(own) + len(self.plot.things) > MOST_THINGS:
            yield f"Its things and the adventure's are more than the limit of {MOST_THINGS}."
        for stage in list(self.stages.values())[: None if own else 1]:
            yield from (message for _, message in self._problems(stage.data))

    def _blanks(self, things: Sequence[Thing]) -> list[tuple[Thing, Spot]]:
        """Things that need only be there, for something else to name."""
        return [(Thing(id=thing.id), Spot((), [])) for thing in things]

    def change(self, change: Change, spot: Spot) -> None:
        stage, named = self._stage(change.when, change.unless), self.plot.carried([change], frozenset())
        data = stage.equipped(stage.changed(stage.data, change, spot), self._blanks(named), frozenset())
        for path, message in self._problems(data):
            path = tuple(by_ids(data, path))
            spellings = [path, *((YOU, *rest) for rest in _yours(stage, path))]
            spot.at(*_blame(change, spellings, ("remove",))).report(message)

    def thing(self, thing: Thing, spot: Spot) -> None:
        stage, held = self._stage(), frozenset([thing.id])
        others = [other for other in self.plot.carried((), held) if other.id != thing.id]
        data = stage.equipped(stage.data, [*self._blanks(others), (thing, spot)], held)
        earlier = len(value_of(stage.runner(stage.data), "stunts") or ())
        for path, message in self._problems(data):
            yours = _yours(stage, tuple(by_ids(data, path)))
            match path[len(stage.seat) :] if yours else ():
                case ["stunts", int(number), *rest]:
                    spot.at("stunts", number - earlier, *rest).report(f"In {self.leg.id}: {message}")
                case _:  # in the runner, or else under add or set in one of the scenario's things
                    spot.at(*_blame(thing, yours or [path[3:]], ())).report(message)

    def together(self, survey: Survey) -> Iterator[Problem]:
        """The fullest sets of its changes that a player can bring about."""
        leg = self.leg
        states = sorted((held for name, held in survey.onward if name == leg.id), key=sorted)
        found = {frozenset(leg.changes_for(held)): held for held in states}
        for changes in sorted(found, key=len, reverse=True)[:_MOST_TOGETHER]:
            if len(changes) > 1 and not any(changes < other for other in found):
                held = found[changes]
                yield from self._problems(self._stage(sorted(held)).staged(leg.changes_for(held), held))


def _usable(change: Change) -> bool:
    """It changes something, and no part of it that matters here has been reported."""
    parts = [change.add, change.set, change.remove, change.when, change.unless]
    return any(parts[:3]) and all(part is not None and None not in part for part in parts)


def _reported(spot: Spot) -> bool:
    return any(
        [fold(str(step)) for step in path[: len(spot.path)]] == [*map(str, spot.path)]
        for path, _ in spot.problems
    )


def try_changes(
    plot: Plot, characters: Sequence[Data], survey: Survey | None, spot: Spot, budget: Budget
) -> list[str]:
    """For the chases whose own scenarios are sound. Returns those that the budget left untried."""
    if not all(plot.rules in character.sheets for character in plot.characters):
        return []
    things = [(thing, here) for thing, here in each(plot.things, spot.at("things")) if thing.id]
    plot = replace(plot, things=tuple(thing for thing, _ in things))
    things = [(thing, here) for thing, here in things if thing.add or thing.set or thing.stunts]
    legs = [(leg, here) for leg, here in each(plot.chases, spot.at("chases")) if leg.scenario]
    for number, (leg, here) in enumerate(legs):
        try:
            trial = _Trial(plot, characters, leg, budget)
            if fault := next(trial.bare(), None):
                here.at("scenario").report(fault)
                continue
            for thing, there in things:
                if not _reported(there):
                    trial.thing(thing, there)
            # The player's runner is much the same in every chase, but a stunt depends on its seat.
            things = [(thing, there) for thing, there in things if thing.stunts]
            for change, there in each(leg.changes, here.at("changes")):
                if _usable(change):
                    trial.change(change, there)
            if survey and not spot.problems:
                for message in dict.fromkeys(problem.message for problem in trial.together(survey)):
                    here.at("changes").report(
                        f"Some of these changes clash when they apply together. {message}"
                    )
        except Overrun:
            return [each.id for each, _ in legs[number:]]
    return []

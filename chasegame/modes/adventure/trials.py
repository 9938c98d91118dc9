"""Tries an adventure's changes on its chases, so that none fails in the middle of a game."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from chasegame.engine.budget import Budget, Overrun
from chasegame.forms.changes import by_ids
from chasegame.forms.keys import value_of
from chasegame.forms.source import gather
from chasegame.forms.spot import Data, Path, Problem, Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import Change, Leg, Plot, Thing
from chasegame.modes.adventure.staging import YOU, Stage, alterations
from chasegame.scenario import loader
from chasegame.scenario.references import each
from chasegame.words import fold

_MOST_TOGETHER = 8  # sets of changes tried on one chase


def scenario_problems(data: Data) -> list[Problem]:
    return gather(partial(loader.build, "", None, data), loader.SCENARIO)[1]


def _depth(keys: Any, path: Sequence[str | int]) -> int:
    """How much of a path these keys spell."""
    inner = value_of(keys, fold(str(path[0]))) if path else None
    return 0 if inner is None else 1 + _depth(inner, path[1:])


def _blame(change: Thing | Change, stage: Stage, data: Data, path: Path) -> Path:
    """The key of a change that put a fault into the scenario."""
    named = tuple(by_ids(data, path))
    spellings = [named] if isinstance(change, Change) else []
    if tuple(fold(str(step)) for step in named[: len(stage.seat)]) == stage.seat:
        spellings.append((YOU,) * isinstance(change, Change) + named[len(stage.seat) :])
    tables = {"set": change.set, "add": change.add}
    paths = [(name, *one[: _depth(keys, one)]) for name, keys in tables.items() for one in spellings]
    return max((one for one in paths if one[1:]), key=len, default=("remove",))


class _Trial:
    def __init__(self, plot: Plot, characters: Sequence[Data], leg: Leg, budget: Budget) -> None:
        self.plot, self.leg, self.budget = plot, leg, budget
        self.size = len(repr(leg.scenario))
        self.stages = {
            one.id: Stage(leg, data) for one, data in zip(plot.characters, characters, strict=True)
        }

    def _stage(self, when: Sequence[str] = (), unless: Sequence[str] = ()) -> Stage:
        return self.stages[max(self.stages, key=lambda name: (name in when, name not in unless))]

    def problems(self, stage: Stage, changes: Sequence[Thing | Change]) -> list[Problem]:
        self.budget.spend(self.size)
        return scenario_problems({**stage.changed(changes, Spot((), [])), "rules": self.plot.rules})

    def alone(self, change: Thing | Change, spot: Spot) -> None:
        self.budget.spend(self.size)
        stage = self._stage(change.when, change.unless) if isinstance(change, Change) else self._stage()
        data = {**stage.changed([change], spot), "rules": self.plot.rules}
        for path, message in scenario_problems(data):
            spot.at(*_blame(change, stage, data, path)).report(message)

    def together(self, survey: Survey) -> Iterator[Problem]:
        """The fullest sets of its changes that a player can bring about."""
        leg = self.leg
        states = sorted((held for name, held in survey.onward if name == leg.id), key=sorted)
        found = {frozenset(one for one in leg.changes if one.fits(held)): held for held in states}
        for changes in sorted(found, key=len, reverse=True)[:_MOST_TOGETHER]:
            if len(changes) > 1 and not any(changes < other for other in found):
                held = found[changes]
                yield from self.problems(self._stage(sorted(held)), alterations(self.plot, leg, held))


def _usable(change: Thing | Change) -> bool:
    """It changes something, and no part of it that matters here has been reported."""
    parts = [getattr(change, name, ()) for name in ("add", "set", "remove", "when", "unless")]
    return any(parts[:3]) and all(part is not None and None not in part for part in parts)


def try_changes(
    plot: Plot, characters: Sequence[Data], survey: Survey | None, spot: Spot, budget: Budget
) -> list[str]:
    """For the chases whose own scenarios are sound. Returns those that the budget left untried."""
    if not all(plot.rules in character.sheets for character in plot.characters):
        return []
    things: list[tuple[Thing | Change, Spot]] = list(each(plot.things, spot.at("things")))
    legs = [(leg, here) for leg, here in each(plot.chases, spot.at("chases")) if leg.scenario]
    for number, (leg, here) in enumerate(legs):
        try:
            trial = _Trial(plot, characters, leg, budget)
            if problems := trial.problems(trial.stages[plot.characters[0].id], []):
                here.at("scenario").report(problems[0].message)
                continue
            parts = [*things, *each(leg.changes, here.at("changes"))]
            things = []  # they alter only the player's runner, which is much the same in every chase
            for change, there in parts:
                if _usable(change):
                    trial.alone(change, there)
            if survey and not spot.problems:
                for message in dict.fromkeys(problem.message for problem in trial.together(survey)):
                    here.at("changes").report(
                        f"Some of these changes clash when they apply together. {message}"
                    )
        except Overrun:
            return [each.id for each, _ in legs[number:]]
    return []

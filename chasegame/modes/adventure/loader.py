"""The one loader of adventures, which play and check share."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from chasegame.engine.budget import Budget
from chasegame.folders import CONTENT
from chasegame.forms.keys import spelled, value_of
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Finding, Invalid, Source, checked, gather
from chasegame.forms.spot import Data, Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import PLOT, Held, Leg, Plot, read_plot
from chasegame.modes.adventure.references import check_paths, check_references
from chasegame.modes.adventure.staging import Stage, with_skills
from chasegame.modes.adventure.trials import try_changes
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Scenario
from chasegame.scenario import kits, library, loader, opening
from chasegame.scenario.loader import SCENARIO
from chasegame.scenario.mentions import mentioned
from chasegame.scenario.references import each, refer
from chasegame.words import fold

_SURVEY_STEPS = 50_000
_TRIAL_CHARACTERS = 1_200_000  # of scenarios built to try changes on


class Adventure(NamedTuple):
    id: str
    plot: Plot
    data: Data  # with every chase's scenario written out; saves embed this
    path: Path | None = None  # if it is an author's own

    def stage(self, leg: Leg, held: Held) -> Scenario:
        """A chase as it is for this player now."""
        entries = zip(self.plot.characters, value_of(self.data, "characters"), strict=True)
        stage = Stage(self.plot, leg, next(entry for character, entry in entries if character.id in held))
        return loader.from_data(leg.id, stage.staged(leg.changes_for(held), held))

    def sheet(self, held: Held) -> list[str]:
        """The player's, which is read from a chase. The first one serves, less its own changes."""
        scenario, rules = self.stage(replace(self.plot.chases[0], changes=()), held), self.plot.rules
        return guide_to(rules).sheet(Chase(scenario, rule_set(rules)), scenario.seat)

    def kept(self, leg: Leg, held: Held, chase: Chase) -> Held:
        """What the player has, as things stand in a chase that began with `held`."""
        carried = self.plot.carried(leg.changes_for(held), held)
        twins = zip(reversed(carried), reversed(chase.scenario.things), strict=False)
        left = [thing.id for thing, twin in twins if twin.id in chase.world.held]
        return held.difference(thing.id for thing in carried).union(left)


class Examined(NamedTuple):
    adventure: Adventure | None  # None if there are errors
    errors: list[Finding]
    files: list[Path]  # the scenario files of its own
    survey: Survey | None
    untried: list[str]  # the chases whose changes were past the budget

    def sound(self) -> Adventure:
        if self.adventure is None:
            raise Invalid(self.errors)
        return self.adventure


def from_data(name: str, data: Data) -> Adventure:
    """For an adventure in a save. Its paths were surveyed when the game began."""

    def build(data: Data, spot: Spot) -> Plot:
        plot = read_plot(data, spot)
        check_references(plot, spot)
        for leg, here in each(plot.chases, spot.at("chases")):
            if isinstance(leg.scenario, dict):
                _sound_scenario(leg, leg.scenario, here)
            else:
                here.report("Its scenario is missing.")
        return plot

    return Adventure(name, checked(name, data, PLOT, build), data)


def _sound_scenario(leg: Leg, data: Data, spot: Spot, file: Path | None = None) -> Scenario | None:
    scenario, problems = gather(partial(loader.build, "", file, data), SCENARIO)
    for path, message in problems:
        spot.at("scenario", *path).report(message)
    return scenario and _seated(leg, scenario, spot)


def _seated(leg: Leg, scenario: Scenario, spot: Spot) -> Scenario | None:
    ids = [runner.id for runner in scenario.cast]
    if leg.play_as and leg.play_as not in ids:
        spot.at("play_as").report(
            f'No runner in it has the id "{leg.play_as}". {suggestion(leg.play_as, ids)}'
        )
        return None
    added = [
        value_of(keys, "endings")
        for change, _ in each(leg.changes, spot)
        for keys in (change.add, change.set)
    ]
    known = dict.fromkeys([*(ending.id for ending in scenario.endings), *mentioned(added, ["id"])])
    for branch, here in each(leg.endings, spot.at("endings")):
        refer(branch.id, known, "ending", here.at("id"))
    return scenario


def from_source(source: Source) -> Adventure:
    return examine(source).sound()


def examine(source: Source, effort: int = 1) -> Examined:
    """`effort` multiplies the budgets, which are set so that play starts at once."""
    reading = _Reading(source, effort)
    adventure, problems = gather(reading.build, PLOT)
    own = sorted([*source.slips, *source.findings(problems)], key=lambda finding: finding.line)
    errors = [*own, *dict.fromkeys(reading.elsewhere)]
    files = [path for path in reading.files if path.parent != library.SHIPPED]
    return Examined(None if errors else adventure, errors, files, reading.survey, reading.untried)


class _Reading:
    def __init__(self, source: Source, effort: int) -> None:
        self.source, self.effort = source, effort
        self.skills: list[str] = []
        self.survey: Survey | None = None
        self.untried: list[str] = []
        self.elsewhere: list[Finding] = []  # the errors in its scenario files
        self.files: dict[Path, Scenario | None] = {}

    def build(self, spot: Spot) -> Adventure | None:
        written = self.source.data
        if opening.too_new(written, spot):
            return None
        plot = read_plot(written, spot)
        self.skills = [name for name in plot.skills or () if name]
        miscast = any(fold(str(path[0])) == "characters" for path, _ in spot.problems if path)
        check_references(plot, spot)
        self.survey = check_paths(plot, spot, Budget(_SURVEY_STEPS * self.effort))
        legs = tuple(
            leg and self._written_out(leg, spot.at("chases", at)) for at, leg in enumerate(plot.chases or ())
        )
        plot = replace(plot, chases=legs)
        if plot.rules and plot.characters and not miscast:
            plot = replace(plot, skills=tuple(self.skills))
            budget = Budget(_TRIAL_CHARACTERS * self.effort)
            self.untried = try_changes(plot, value_of(written, "characters"), self.survey, spot, budget)
        if spot.problems:
            return None
        chases = [
            {**entry, spelled(entry, "scenario"): leg.scenario}
            for entry, leg in zip(value_of(written, "chases"), legs, strict=True)
        ]
        path, data = self.source.path, {**written, spelled(written, "chases"): chases}
        return Adventure(loader.id_of(path), plot, data, None if CONTENT in path.parents else path)

    def _written_out(self, leg: Leg, spot: Spot) -> Leg:
        """With its scenario's data, or with None if that has a fault."""
        scenario = None
        if isinstance(leg.scenario, dict):
            try:
                scenario = _sound_scenario(
                    leg, with_skills(leg.scenario, self.skills), spot, self.source.path
                )
            except Invalid as fault:  # in a kit
                self.elsewhere += fault.findings
        elif leg.scenario and (file := self._file(leg.scenario, spot.at("scenario"))):
            scenario = (found := self._loaded(file)) and _seated(leg, found, spot)
        return replace(leg, scenario=scenario and scenario.data)

    def _loaded(self, file: Path) -> Scenario | None:
        if file not in self.files:
            try:
                self.files[file] = loader.load(file)
            except Invalid as fault:
                self.files[file] = None
                self.elsewhere += fault.findings
        return self.files[file]

    def _file(self, name: str, spot: Spot) -> Path | None:
        if not name.casefold().endswith(".toml"):
            shipped = {path.stem: path for path in sorted(library.SHIPPED.glob("*.toml"))}
            if fold(name) not in shipped:
                advice = f"{suggestion(name, shipped)} A file's name ends in .toml."
                spot.report(f'No shipped scenario has the id "{name[:60]}". {advice}')
            return shipped.get(fold(name))
        return kits.beside(self.source.path, name, "A chase's file", spot)

"""What plays badly in an adventure: in its ways through, in its chases, and for its characters in them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from chasegame.authoring.warnings import warn
from chasegame.forms.keys import value_of
from chasegame.forms.source import Finding, Invalid, Source
from chasegame.forms.spot import Data, Spot
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.loader import Adventure
from chasegame.modes.adventure.plot import Change, Happening, Leg, Option, Passage, Scene, Thing
from chasegame.modes.adventure.references import parts
from chasegame.rules.chase import Chase
from chasegame.rules.lint import lint
from chasegame.rules.ruleset import rule_set
from chasegame.scenario import loader
from chasegame.scenario.mentions import GAINED
from chasegame.scenario.references import each
from chasegame.words import listed


def warnings_for_chase(path: Path) -> list[Finding]:
    try:
        source = Source(path, loader.SCENARIO)
        scenario = loader.from_source(source)
    except Invalid:  # the adventure's loader has reported these
        return []
    return source.warnings(partial(warn, scenario, source.data, staged=True))


def warn_of_chases(adventure: Adventure, written: Data, spot: Spot) -> None:
    plot, said = adventure.plot, set[tuple[str, str]]()
    for (leg, here), entry in zip(
        each(plot.chases, spot.at("chases")), value_of(written, "chases"), strict=True
    ):
        if isinstance(inline := value_of(entry, "scenario"), dict):
            warn(loader.from_data(leg.id, leg.scenario), inline, here.at("scenario"), staged=True)
        for character, there in each(plot.characters, spot.at("characters")):
            scenario = adventure.stage(leg, character.start)
            for who, key, message in lint(plot.rules).sheets(Chase(scenario, rule_set(plot.rules))):
                if who == scenario.seat and (character.id, message) not in said:
                    said.add((character.id, message))
                    there.at(plot.rules, key).report(f"In {leg.id}: {message}")


def warn_of_paths(survey: Survey, untried: Sequence[str], spot: Spot) -> None:
    """Whatever can never come up, and whatever the budgets left untried."""
    if untried:
        spot.at("chases").report(
            f"There are too many changes to try them all. Not tried: those of {listed(untried)}."
        )
    if left := survey.unsurveyed:
        names = listed(left if len(left) <= 8 else [*left[:7], f"{len(left) - 7} more"])
        spot.report(
            f"There are too many ways through to try them all, so {names} may hide a dead end. "
            "Fewer things that can be held at once make fewer ways."
        )
        return
    every = list(parts(survey.plot, spot))
    gained = {name for part, _ in every if isinstance(part, Happening) for name in part.gain}
    gained.update(*(part.names(GAINED) for part, _ in every if isinstance(part, Thing | Change)))
    reached = offers = False
    for part, here in every:
        if isinstance(part, Thing) and not part.harm and part.id not in gained:
            here.report(f"Nothing gives the player {part.id}. Name it in a gain, or give it a harm.")
        elif isinstance(part, Scene | Leg):
            if not (reached := part in survey.used):
                here.report(f"No player can reach {part.id}. Lead to it with a to.")
            offers = isinstance(part, Scene) and bool(part.choices)
        elif isinstance(part, Passage) and part.to and not part.asks and offers:
            here.at("to").report(
                "With no condition, this always leaves before the choices are offered. Add when or unless."
            )
            reached = False
        elif isinstance(part, Passage | Option | Change) and reached and part not in survey.used:
            here.report("This never comes up: no player who gets this far fits its conditions.")

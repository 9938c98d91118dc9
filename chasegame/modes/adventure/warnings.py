"""What plays badly in an adventure's chases, and for its characters in them."""

from pathlib import Path

from chasegame.authoring.warnings import warn
from chasegame.forms.keys import value_of
from chasegame.forms.source import Finding, Invalid, Source, gather
from chasegame.forms.spot import Data, Spot
from chasegame.modes.adventure.loader import Adventure
from chasegame.rules.chase import Chase
from chasegame.rules.lint import lint
from chasegame.rules.ruleset import rule_set
from chasegame.scenario import loader
from chasegame.scenario.references import each


def warnings_for_chase(path: Path) -> list[Finding]:
    try:
        source = Source(path, loader.SCENARIO)
        scenario = loader.from_source(source)
    except Invalid:  # the adventure's loader has reported these
        return []
    return source.findings(gather(lambda spot: warn(scenario, source.data, spot, True))[1], "warning")


def warn_of_chases(adventure: Adventure, written: Data, spot: Spot) -> None:
    plot, said = adventure.plot, set[tuple[str, str]]()
    for (leg, here), entry in zip(
        each(plot.chases, spot.at("chases")), value_of(written, "chases"), strict=True
    ):
        if isinstance(inline := value_of(entry, "scenario"), dict):
            warn(loader.from_data(leg.id, leg.scenario), inline, here.at("scenario"), True)
        for character, there in each(plot.characters, spot.at("characters")):
            scenario = adventure.stage(leg, character.leaves(frozenset([character.id])))
            for who, key, message in lint(plot.rules).sheets(Chase(scenario, rule_set(plot.rules))):
                if who == scenario.seat and (character.id, message) not in said:
                    said.add((character.id, message))
                    there.at(plot.rules, key).report(f"In {leg.id}: {message}")

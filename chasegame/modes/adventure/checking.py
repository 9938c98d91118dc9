"""What `check` says of an adventure."""

from collections.abc import Iterator
from functools import partial

from chasegame.authoring.checking import Format, Report
from chasegame.forms.source import Source, gather
from chasegame.levels import DEFAULT_LEVEL
from chasegame.modes.adventure.loader import Adventure, examine
from chasegame.modes.adventure.plot import PLOT, Character, Leg
from chasegame.modes.adventure.warnings import warn_of_chases, warnings_for_chase
from chasegame.scenario.library import is_adventure
from chasegame.words import counted, percent

RUNS = 200
_EFFORT = 5  # an author will wait a little longer than a player


def win_rate(adventure: Adventure, leg: Leg, character: Character, runs: int = RUNS) -> float:
    """With good play on both sides, and only what the character starts with."""
    from chasegame.analysis.simulation.runner import simulate

    scenario = adventure.stage(leg, character.leaves(frozenset([character.id])))
    tally = simulate(scenario, adventure.plot.rules, DEFAULT_LEVEL, DEFAULT_LEVEL, runs, cores=1)
    return tally.wins_for(scenario.side_of(scenario.seat))


def _measured(adventure: Adventure) -> Iterator[str]:
    plot = adventure.plot
    yield f"How often {DEFAULT_LEVEL} play wins in {RUNS} chases, with what each character starts with:"
    for leg in plot.chases:
        rates = [f"{each.name} {percent(win_rate(adventure, leg, each))}" for each in plot.characters]
        yield f"{leg.id}: {', '.join(rates)}"


def _check(source: Source, simulate: bool) -> Report:
    adventure, findings, files = examine(source, _EFFORT)
    for path in files:
        findings += warnings_for_chase(path)
    if adventure is None:
        return Report(findings=findings)
    findings += source.findings(gather(partial(warn_of_chases, adventure, source.data))[1], "warning")
    plot = adventure.plot
    parts = {"character": plot.characters, "scene": plot.scenes, "chase": plot.chases, "ending": plot.endings}
    summary = "an adventure: " + ", ".join(counted(len(each), noun) for noun, each in parts.items())
    return Report(summary, findings, list(_measured(adventure)) if simulate else [])


ADVENTURE = Format(PLOT, is_adventure, _check)

"""What `check` says of an adventure."""

from collections.abc import Iterator
from functools import partial

from chasegame.authoring.checking import Format, Report, hold_to_expectations
from chasegame.forms.keys import value_of
from chasegame.forms.source import Source, gather
from chasegame.levels import DEFAULT_LEVEL
from chasegame.modes.adventure.loader import Adventure, examine
from chasegame.modes.adventure.plot import PLOT, Character, Leg
from chasegame.modes.adventure.warnings import warn_of_chases, warn_of_paths, warnings_for_chase
from chasegame.scenario.library import is_adventure
from chasegame.scenario.loader import SCENARIO, from_data
from chasegame.words import counted, percent

RUNS = 200
_EFFORT = 5  # an author will wait a little longer than a player


def win_rate(adventure: Adventure, leg: Leg, character: Character) -> float:
    """With good play on both sides, and only what the character starts with."""
    from chasegame.analysis.simulation.runner import simulate

    scenario = adventure.stage(leg, character.start)
    tally = simulate(scenario, adventure.plot.rules, DEFAULT_LEVEL, DEFAULT_LEVEL, RUNS, cores=1)
    return tally.wins_for(scenario.side_of(scenario.seat))


def _measured(adventure: Adventure) -> Iterator[str]:
    plot = adventure.plot
    yield f"How often {DEFAULT_LEVEL} play wins in {RUNS} chases, with what each character starts with:"
    for leg in plot.chases:
        rates = [f"{each.name} {percent(win_rate(adventure, leg, each))}" for each in plot.characters]
        yield f"{leg.id}: {', '.join(rates)}"


def _test_expectations(adventure: Adventure, source: Source, report: Report) -> None:
    """Each chase with its own cast, as `check` would test it alone. A shipped one is known to be sound."""
    tested = set()
    for at, (leg, entry) in enumerate(
        zip(adventure.plot.chases, value_of(source.data, "chases"), strict=True)
    ):
        scenario, written = from_data(leg.id, leg.scenario), value_of(entry, "scenario")
        if isinstance(written, dict):
            hold_to_expectations(scenario, source, report, ("chases", at, "scenario"), leg.id)
        elif written.casefold().endswith(".toml") and (path := source.path.parent / written) not in tested:
            tested.add(path)
            hold_to_expectations(scenario, Source(path, SCENARIO), report, name=leg.id)


def _check(source: Source, simulate: bool) -> Report:
    adventure, findings, files, survey, untried = examine(source, _EFFORT)
    warnings = gather(partial(warn_of_paths, survey, untried))[1] if survey else []
    warnings += gather(partial(warn_of_chases, adventure, source.data))[1] if adventure else []
    findings += source.findings(warnings, "warning")
    for path in files:
        findings += warnings_for_chase(path)
    if adventure is None:
        return Report(findings=findings)
    plot = adventure.plot
    parts = {"character": plot.characters, "scene": plot.scenes, "chase": plot.chases, "ending": plot.endings}
    summary = "an adventure: " + ", ".join(counted(len(each), noun) for noun, each in parts.items())
    report = Report(summary, findings)
    if simulate:
        _test_expectations(adventure, source, report)
        report.measured += _measured(adventure)
    return report


ADVENTURE = Format(PLOT, is_adventure, _check)

"""Checks a file of any kind that chasegame reads."""

from collections.abc import Callable, Sized
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from chasegame.authoring.casting import warn_of_enrolment
from chasegame.authoring.prose import warn_of_kit, warn_of_prose
from chasegame.authoring.warnings import warn
from chasegame.dealing import shelf
from chasegame.dealing.pool import POOL
from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.source import Finding, Invalid, Source, gather
from chasegame.forms.spot import Problem, Spot
from chasegame.rules.scenario import Scenario
from chasegame.saves.folder import is_save
from chasegame.scenario import kits
from chasegame.scenario.loader import SCENARIO, from_data, from_source
from chasegame.words import counted, listed


@dataclass
class Report:
    summary: str = ""  # what the file is, if it loads
    findings: list[Finding] = field(default_factory=list)
    measured: list[str] = field(default_factory=list)  # the expectations that were met
    note: str = ""

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)


class Format(NamedTuple):
    form: Form
    fits: Callable[[Source], bool]
    check: Callable[[Source, bool], Report]  # given whether to simulate; raises Invalid


def _counts(**parts: Sized) -> list[str]:
    """Of those that there are any of."""
    return [counted(len(each), noun) for noun, each in parts.items() if each]


def _check_scenario(source: Source, simulate: bool) -> Report:
    scenario = from_source(source)
    counts = [counted(len(scenario.cast), "runner"), counted(len(scenario.places), "place")]
    counts.append(counted(len(scenario.obstacles), "card"))
    counts += _counts(
        thing=scenario.things, stunt=scenario.all_stunts, event=scenario.events, ending=scenario.endings
    )
    summary = f"{', '.join(counts)}; plays under {listed(scenario.supported)}"
    warnings = source.warnings(partial(warn, scenario, source.data))
    # This one plays chases, so it waits until there is nothing else to say.
    report = Report(summary, warnings or source.warnings(partial(warn_of_enrolment, scenario, source.data)))
    if simulate:
        _simulate(scenario, source, report)
    return report


def hold_to_expectations(
    scenario: Scenario, source: Source, report: Report, within: tuple[str | int, ...] = (), name: str = ""
) -> None:
    """`within` is the path of the scenario in the source, and `name` what an adventure calls it."""
    from chasegame.authoring.expect import verdicts

    for verdict in verdicts(scenario):
        message = f"{f'In {name} under' if name else 'Under'} {verdict.rules}, {verdict.message}."
        if verdict.met:
            report.measured.append(message)
        else:
            problem = Problem((*within, "expect", verdict.rules, verdict.key), message)
            report.findings += source.findings([problem])


def _simulate(scenario: Scenario, source: Source, report: Report) -> None:
    if not scenario.expect:
        message = f"There is nothing to simulate. Add [expect.{scenario.supported[0]}] with wins = [55, 75]."
        report.findings += source.findings([Problem((), message)], "warning")
    hold_to_expectations(scenario, source, report)
    if runs := sorted({each.runs for each in scenario.expect.values()}):
        again = listed([f"--runs {each}" for each in runs], "or")
        report.note = f"simulate plays the same chases with {again}. By default it goes on to 1,000."


def _check_kit(source: Source, simulate: bool) -> Report:
    kit, _ = source.checked(kits.KIT, kits.read)
    summary = ", ".join(_counts(runner=kit.runners, deck=kit.decks, stunt=kit.stunts))
    uses = "include" if kit.decks or kit.stunts else "--with or include"
    return Report(f"{summary}, for {uses}", source.warnings(partial(warn_of_kit, kit)))


def _check_pool(source: Source, simulate: bool) -> Report:
    pool = shelf.examined(source)
    counts = _counts(lead=pool.leads, pursuer=pool.pursuers, place=pool.places, obstacle=pool.obstacles)
    counts += _counts(premise=pool.premises, twist=pool.twists, trick=pool.tricks)
    warnings = [
        Problem(here.path or path, message)
        for data, here in shelf.trials(pool, Spot((), []))
        for path, message in gather(partial(warn_of_prose, from_data("trial", data)))[1]
    ]
    return Report(f"a pool: {', '.join(counts) or 'empty'}", source.findings(warnings, "warning"))


FORMATS = (
    Format(POOL, shelf.is_pool, _check_pool),
    Format(kits.KIT, kits.is_kit, _check_kit),
    Format(SCENARIO, lambda _: True, _check_scenario),
)


def check_file(path: Path, simulate: bool = False, more: tuple[Format, ...] = ()) -> Report:
    formats = (*more, *FORMATS)
    if is_save(path):
        raise Refused(f"{path} is a saved game. To go on with it, use `chasegame load`.")
    try:
        source = Source(path, *(each.form for each in formats))
        return next(each for each in formats if each.fits(source)).check(source, simulate)
    except Invalid as fault:
        return Report(findings=fault.findings)

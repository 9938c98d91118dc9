"""`simulate`."""

import json
import sys
from argparse import Namespace
from contextlib import suppress

from chasegame.analysis.simulation import report
from chasegame.analysis.simulation.runner import MOST_CORES, MOST_RUNS, Match, results
from chasegame.analysis.simulation.tally import Tally
from chasegame.errors import Misuse, Refused
from chasegame.levels import DEFAULT_LEVEL, LEVELS
from chasegame.scenario import library
from chasegame.scenario.party import bring
from chasegame.ui.output import complain, for_shell, is_terminal, say
from chasegame.ui.progress_bar import progress_bar
from chasegame.words import fold

_MOST_IDLE_RUNS = 500
_MOST_DIGITS = 30  # each chase's own seed is longer, and `play` must take it


def _idle(match: Match) -> dict[str, Match]:
    """The boredom check's two further matches, when good play meets good play."""
    if match.lead not in LEVELS or match.pursuers not in LEVELS:
        return {}
    match = match._replace(runs=min(match.runs, _MOST_IDLE_RUNS))
    return {"lead": match._replace(lead="autopilot"), "pursuers": match._replace(pursuers="autopilot")}


def simulate(args: Namespace) -> int:
    if not 1 <= args.runs <= MOST_RUNS:
        raise Misuse(f"--runs must be from 1 to {MOST_RUNS:,}.")
    if not 0 <= args.cores <= MOST_CORES:
        raise Misuse(f"--cores must be from 1 to {MOST_CORES}.")
    if abs(args.seed) >= 10**_MOST_DIGITS:
        raise Misuse(f"--seed can have up to {_MOST_DIGITS} digits here.")
    scenario = library.find(args.scenario)
    if args.party:
        scenario = bring(scenario, args.party)
    scenario, every = scenario, fold(args.rules or "") == "all"
    names = scenario.supported if every else [library.rules_for(scenario, args.rules)]
    matches = [
        Match(name, args.lead or DEFAULT_LEVEL, args.pursuers or DEFAULT_LEVEL, args.runs) for name in names
    ]
    idle = {match: {} if args.quick else _idle(match) for match in matches}
    tallies = {each: Tally() for match in matches for each in (match, *idle[match].values())}
    total = sum(match.runs for match in tallies)
    with suppress(KeyboardInterrupt), progress_bar("Chasing", total, args.plain) as advance:
        for match, part in results(scenario, list(tallies), args.seed, args.cores):
            tallies[match].add(part)
            advance(part.runs)
    if not tallies[matches[0]].runs:
        raise Refused("Stopped before any chase had finished.")
    if sum(tally.runs for tally in tallies.values()) < total:
        complain("Stopped early. This is the report so far.")

    def boredom(match: Match) -> report.Boredom | None:
        others = {side: tallies[each] for side, each in idle[match].items()}
        return (
            report.Boredom(tallies[match], others)
            if others and all(each.runs for each in others.values())
            else None
        )

    data = {
        match.rules: report.as_data(scenario, match, tallies[match], boredom(match))
        for match in matches
        if tallies[match].runs
    }
    if args.json:
        say(json.dumps(data if every else data[names[0]]), wrap=False)
    elif every:
        say("\n".join([scenario.title, *report.side_by_side(data)]))
    else:
        name = for_shell(args.scenario, *(["--with", str(args.party)] if args.party else []))
        match, bars = matches[0], is_terminal(sys.stdout, args.plain)
        say("\n".join(report.as_text(name, scenario, match, tallies[match], boredom(match), bars)))
    return 0

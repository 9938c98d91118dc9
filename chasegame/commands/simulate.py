"""`simulate`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from chasegame.analysis.simulation import report
from chasegame.analysis.simulation.playtest import Playtest
from chasegame.analysis.simulation.runner import MOST_CORES, MOST_RUNS, Match
from chasegame.errors import Misuse, Refused
from chasegame.levels import DEFAULT_LEVEL
from chasegame.rules.scenario import Scenario
from chasegame.scenario import library
from chasegame.scenario.party import bring
from chasegame.ui.output import complain, for_shell, is_terminal, say
from chasegame.ui.progress_bar import progress_bar
from chasegame.words import fold

_RUNS, _RUNS_A_VALUE = 1000, 400
_MOST_DIGITS = 30  # each chase's own seed is longer, and `play` must take it


def _match(args: Namespace, rules: str, runs: int) -> Match:
    return Match(rules, args.lead or DEFAULT_LEVEL, args.pursuers or DEFAULT_LEVEL, args.runs or runs)


def _played(args: Namespace, tests: Sequence[tuple[Playtest, list[Match]]]) -> list[Playtest]:
    """Those that have anything to report."""
    total, done = sum(match.runs for _, matches in tests for match in set(matches)), 0
    with suppress(KeyboardInterrupt), progress_bar("Chasing", total, args.plain) as advance:
        for test, matches in tests:
            for runs in test.run(matches, args.seed, args.cores):
                done += runs
                advance(runs)
    if not (begun := [test for test, _ in tests if test.good.runs]):
        raise Refused("Stopped before any chase had finished.")
    if done < total:
        complain("Stopped early. This is the report so far.")
    return begun


def check_cores(cores: int) -> None:
    if not 0 <= cores <= MOST_CORES:
        raise Misuse(f"--cores must be from 1 to {MOST_CORES}.")


def simulate(args: Namespace) -> int:
    if args.runs is not None and not 1 <= args.runs <= MOST_RUNS:
        raise Misuse(f"--runs must be from 1 to {MOST_RUNS:,}.")
    check_cores(args.cores)
    if abs(args.seed) >= 10**_MOST_DIGITS:
        raise Misuse(f"--seed can have up to {_MOST_DIGITS} digits here.")
    if library.is_adventure(source := library.source_of(args.scenario)):
        from chasegame.commands import adventure

        return adventure.simulate(args, source)
    scenario, seat = library.opened(args.scenario, source), args.seat
    if args.party:
        scenario, seat = bring(scenario, args.party, seat), None
    (_report if args.vary is None else _sweep)(args, scenario, library.seat_for(scenario, seat))
    return 0


def _report(args: Namespace, scenario: Scenario, seat: int) -> None:
    every = fold(args.rules or "") == "all"
    names = scenario.supported if every else [library.rules_for(scenario, args.rules)]
    tests = [Playtest(scenario, _match(args, name, _RUNS), seat) for name in names]
    weigh = args.json or args.full or not every
    played = _played(args, [(test, test.matches(args.quick, weigh)) for test in tests])
    data = {test.match.rules: report.as_data(test) for test in played}
    if args.json:
        say(json.dumps(data if every else data[names[0]]), wrap=False)
        return
    party = ["--with", str(args.party), *(["--as", args.seat] if args.seat else [])] if args.party else []
    replay, bars = for_shell(args.scenario, *party), is_terminal(sys.stdout, args.plain)
    parts = [report.as_text(scenario.title, each, replay, args.full, bars) for each in data.values()]
    if every:
        parts = [*(parts if args.full else ()), [scenario.title, *report.side_by_side(data)]]
    say("\n\n".join("\n".join(part) for part in parts))


def _sweep(args: Namespace, scenario: Scenario, seat: int) -> None:
    from chasegame.authoring.dials import sweep
    from chasegame.rules import sets

    dial, drafts = sweep(scenario, seat, args.vary)
    own = next((name for name in dial.names if name in sets.forms()), None)
    if fold(args.rules or "") == "all" or (own and fold(args.rules or own) != own):
        raise Misuse(f"--vary draws one curve. Name one set: --rules {own or scenario.supported[0]}.")
    match = _match(args, library.rules_for(scenario, args.rules or own), _RUNS_A_VALUE)
    for _, draft in drafts:
        library.rules_for(draft, match.rules)
    if seat and any(scenario.cast[seat].id not in draft.ids for _, draft in drafts):
        raise Misuse(f"That takes {scenario.cast[seat].id} out of the chase. Report for another, with --as.")
    tests = [Playtest(draft, match, seat and draft.ids[scenario.cast[seat].id]) for _, draft in drafts]
    played = _played(args, [(test, [match]) for test in tests])
    data = report.curve(str(dial), dial.value, [value for value, _ in drafts], played)
    say(json.dumps(data) if args.json else "\n".join(report.drawn(data, not args.plain)), wrap=not args.json)

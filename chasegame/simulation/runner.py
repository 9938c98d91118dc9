"""Spreads batches of chases over the cores. Each chase has its own seed, so the split changes nothing."""

import gc
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from chasegame.ai.levels import LEVELS
from chasegame.scenario.loader import Scenario, from_data
from chasegame.simulation.bench import Bench
from chasegame.simulation.tally import Tally

MOST_RUNS = 10_000_000
MOST_CORES = 60  # Windows cannot wait on more processes at once


class Match(NamedTuple):
    rules: str
    lead: str
    pursuers: str
    runs: int


class _Worker:
    def __init__(self, scenario: Scenario) -> None:
        self.bench = cache(lambda rules: Bench(scenario.scene, rules))

    def play(self, batch: tuple[Match, range]) -> tuple[Match, Tally]:
        match, seeds = batch
        return match, self.bench(match.rules).play(match.lead, match.pursuers, seeds)


_worker: _Worker


def _hire(name: str, data: Mapping[str, Any]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports what there is so far
    gc.set_threshold(100_000)
    _worker = _Worker(from_data(name, data))


def _play(batch: tuple[Match, range]) -> tuple[Match, Tally]:
    return _worker.play(batch)


def _batches(matches: Sequence[Match], seed: int) -> list[tuple[Match, range]]:
    found = []
    for match in matches:
        seeds = range(seed * MOST_RUNS, seed * MOST_RUNS + match.runs)
        size = max(25 if {match.lead, match.pursuers} & set(LEVELS) else 1000, match.runs // 2000)
        found += [(match, seeds[start : start + size]) for start in range(0, match.runs, size)]
    return found


def results(
    scenario: Scenario, matches: Sequence[Match], seed: int, cores: int = 0
) -> Iterator[tuple[Match, Tally]]:
    """Each batch's tally, as it finishes."""
    batches = _batches(matches, seed)
    cores = min(cores or os.cpu_count() or 1, MOST_CORES, (len(batches) + 1) // 2)
    if cores == 1:
        yield from map(_Worker(scenario).play, batches)
        return
    from multiprocessing import Pool

    # Workers inherit this, so Ctrl-C spares one that is still starting, as they do on macOS.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = Pool(cores, _hire, (scenario.id, scenario.data))
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield from pool.imap_unordered(_play, batches)


def simulate_all(scenario: Scenario, matches: Sequence[Match], seed: int = 0, cores: int = 0) -> list[Tally]:
    tallies = {match: Tally() for match in matches}
    for match, part in results(scenario, list(tallies), seed, cores):
        tallies[match].add(part)
    return [tallies[match] for match in matches]


def simulate(
    scenario: Scenario, rules: str, lead: str, pursuers: str, runs: int, seed: int = 0, cores: int = 0
) -> Tally:
    return simulate_all(scenario, [Match(rules, lead, pursuers, runs)], seed, cores)[0]

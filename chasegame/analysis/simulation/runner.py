"""Spreads batches of chases over the cores. Each chase has its own seed, so the split changes nothing."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from chasegame.analysis.simulation.bench import Bench
from chasegame.analysis.simulation.tally import Tally
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.levels import LEVELS, Policy
from chasegame.rules.scenario import Scenario
from chasegame.scenario.loader import from_data

MOST_RUNS = 10_000_000
MOST_CORES = 60  # Windows cannot wait on more processes at once
_LONGEST_BATCH = 10  # times the usual; stopping waits for the batches in hand

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Match(NamedTuple):
    rules: str
    lead: Policy
    pursuers: Policy
    runs: int
    seat: int = NOBODY  # a runner to play as a person would be asked to
    weighs: bool = False  # what each piece is worth
    without: int = NOBODY  # a pursuer who stays at home


class _Worker:
    def __init__(self, name: str, data: Mapping[str, Any]) -> None:
        scenario = from_data(name, data)
        self.bench = cache(lambda rules: Bench(scenario, rules))

    def __call__(self, batch: tuple[Match, range]) -> tuple[Match, Tally]:
        match, seeds = batch
        bench = self.bench(match.rules)
        return match, bench.play(match.lead, match.pursuers, seeds, match.seat, match.weighs, match.without)


_worker: Callable[[Any], Any]


def _hire(worker: Callable[[], Callable[[Any], Any]]) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports what there is so far
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(100_000)
    _worker = worker()


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(batch: object) -> Any:
    result = _worker(batch)
    if isinstance(_worker, _Worker):  # other workers drop their look-ahead, which would then never be freed
        gc.freeze()  # this one's is kept from batch to batch, so no collection need go through it
    return result


def _thinks(match: Match) -> bool:
    return match.seat != NOBODY or not {match.lead, match.pursuers}.isdisjoint(LEVELS)


def _batches(matches: Sequence[Match], seed: int) -> list[tuple[Match, range]]:
    found = []
    for match in matches:
        seeds = range(seed * MOST_RUNS, seed * MOST_RUNS + match.runs)
        size = 25 if _thinks(match) else 1000
        size *= min(_LONGEST_BATCH, 1 + match.runs // (2000 * size))
        found += [(match, seeds[start : start + size]) for start in range(0, match.runs, size)]
    return found


def results(
    scenario: Scenario, matches: Sequence[Match], seed: int, cores: int = 0
) -> Iterator[tuple[Match, Tally]]:
    """Each batch's tally, as it finishes."""
    batches = _batches(matches, seed)
    cores = min(cores or usable_cores(), (len(batches) + 1) // 2)
    return spread(partial(_Worker, scenario.id, scenario.data), batches, cores)


def spread(
    worker: Callable[[], Callable[[Batch], Result]], batches: Sequence[Batch], cores: int = 0
) -> Iterator[Result]:
    """Each process calls `worker` once, and gives batches to what that returns. Results come in any order."""
    cores = min(cores or usable_cores(), MOST_CORES, len(batches))
    if cores <= 1:
        yield from map(worker(), batches)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children
    from queue import SimpleQueue

    pool = ProcessPoolExecutor(cores, initializer=_hire, initargs=(worker,))
    # Not `as_completed`: Ctrl-C there can leave the futures locked, and stopping then waits for ever.
    done: SimpleQueue[Future[Result]] = SimpleQueue()
    waiting = iter(batches)

    def hand_out(count: int) -> None:
        """A few at a time: a pool that breaks while it is being filled prints a traceback."""
        # Workers inherit this, so Ctrl-C spares one that is still starting, as they do on macOS.
        with _uninterrupted():
            for batch in islice(waiting, count):
                pool.submit(_play, batch).add_done_callback(done.put)

    try:
        hand_out(2 * cores)
        for _ in batches:
            result = done.get().result()
            hand_out(1)
            yield result
    except BrokenExecutor:
        for child in active_children():  # a pool that breaks while it is being filled may not end them
            child.kill()
        raise Refused("A worker process was killed, perhaps for want of memory. Try --cores 1.") from None
    finally:
        with _uninterrupted():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def simulate_all(scenario: Scenario, matches: Sequence[Match], seed: int = 0, cores: int = 0) -> list[Tally]:
    tallies = {match: Tally() for match in matches}
    for match, part in results(scenario, list(tallies), seed, cores):
        tallies[match].add(part)
    return [tallies[match] for match in matches]


def simulate(
    scenario: Scenario, rules: str, lead: Policy, pursuers: Policy, runs: int, seed: int = 0, cores: int = 0
) -> Tally:
    return simulate_all(scenario, [Match(rules, lead, pursuers, runs)], seed, cores)[0]

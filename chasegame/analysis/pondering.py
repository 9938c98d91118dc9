"""Work that is done while a person thinks. It only saves work later, so it can be limited by time."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from threading import Timer
from time import process_time

from chasegame.analysis.walk import known_paths
from chasegame.engine.budget import Deadline, Overrun

_PAUSE, _LONGEST = 0.05, 2.0  # seconds: before it begins, so that a script pays nothing; and of its work


def start_behind(timer: Timer) -> None:
    """Deaf to Ctrl-C and the like: if it took one, the thread that waits for a line would sleep on."""
    timer.daemon = True
    if sys.platform == "win32":
        timer.start()
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    try:
        timer.start()  # it inherits the mask
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def pondering(deadline: Deadline, work: Callable[[], None]) -> Iterator[None]:
    """`work` is stopped by the deadline. Nothing else may use odds or the opponents until this is left."""

    def ponder() -> None:
        with suppress(Overrun):
            work()

    deadline.at, timer = process_time() + _LONGEST, Timer(_PAUSE, ponder)
    try:
        start_behind(timer)
        yield
    finally:
        deadline.at = 0
        timer.cancel()
        if timer.is_alive():
            timer.join()
        deadline.at = inf
        known_paths.cache_clear()  # or how far it got could decide whether a figure is counted or sampled

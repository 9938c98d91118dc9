"""While a person thinks, so do the opponents: they play on in private, and keep what they work out.

That only saves work later. It changes no move, so it can be limited by time.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from threading import Timer
from time import process_time

from chasegame.analysis.opponent import Opponents
from chasegame.engine.budget import Overrun
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import Choice, Move
from chasegame.levels import DEFAULT_LEVEL
from chasegame.rules.chase import Chase

_PAUSE, _LONGEST = 0.05, 2.0  # seconds: before it begins, so that a script pays nothing; and of its work
_FUTURES = 24


def play_on(opponents: Opponents, start: Chase, player: int) -> None:
    """To the end of the next round, many times. The player may do anything this round. Raises Overrun."""

    def choose(choice: Choice) -> Move:
        free = choice.who == player and chase.round == start.round
        return opponents.choose("random" if free else DEFAULT_LEVEL, chase, choice, luck())

    for seed in range(_FUTURES):
        chase, (dice, luck) = start.copy(), streams(seed)
        table = Sampling(dice, lambda *asked: choose(Choice(*asked)))
        while not (chase.ending or (chase.resting and chase.round > start.round)):
            opponents.judge.outlook.deadline.check()
            chase.step(table)


@contextmanager
def pondering(opponents: Opponents, chase: Chase, player: int) -> Iterator[None]:
    """Nothing else may use the opponents until this is left."""
    deadline = opponents.judge.outlook.deadline

    def ponder() -> None:
        with suppress(Overrun):
            play_on(opponents, chase.rewound(), player)

    deadline.at, timer = process_time() + _LONGEST, Timer(_PAUSE, ponder)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        deadline.at = 0
        timer.cancel()
        timer.join()
        deadline.at = inf

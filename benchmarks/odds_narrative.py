"""Cold exact odds for a competitive check between two 11-die pools, tie-breaks included."""

import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from operator import add

import icepool
from dyce import H

from chasegame.rules.narrative import contest, counting, dice
from chasegame.rules.narrative.pool import FACES, Pool, worth

LEAD = Pool(proficiency=3, ability=2, boost=1, challenge=2, difficulty=2, setback=1)
FOLLOWER = Pool(proficiency=2, ability=2, boost=2, challenge=1, difficulty=3, setback=1)
REPEATS = 15

Answer = tuple[Fraction, ...]  # the follower wins, draws and loses


def ours() -> Answer:
    """The calls that the game makes for odds, with nothing cached."""
    counting.scores_by_despair.cache_clear()
    lead, follower = (dice.Check("Piloting", dice.Term(pool, "", "")) for pool in (LEAD, FOLLOWER))
    ways: Counter[int] = Counter()
    for (_, pace), _ in contest.SetsPace(lead).outcomes_to_horizon:
        for (_, result, _), weight in contest.KeepsPace(follower, pace).outcomes_to_horizon:
            ways[result] += weight
    return tuple(Fraction(ways[result], ways.total()) for result in contest.RESULTS)


# Both libraries are quickest with a face as one integer that sorts as the tie-breaks do, and with the
# comparison done by running totals. Neither is asked to track Despair, which the game's own code does.
_SUCCESS, _TRIUMPH = 4096, 64
_VALUES = [
    [net.successes * _SUCCESS + net.triumphs * _TRIUMPH + net.advantage for net in map(worth, faces)]
    for faces in FACES.values()
]


def _compare(lead: Iterable[tuple[int, int]], follower: Iterable[tuple[int, int]]) -> Answer:
    values, weights = zip(*sorted(lead), strict=True)
    below, least = list(accumulate(weights, initial=0)), _SUCCESS // 2
    failing = below[bisect_left(values, least)]
    wins = holds = total = 0
    for value, ways in follower:
        total += ways * below[-1]
        wins += ways * below[bisect_left(values, value)] if value > least else 0
        holds += ways * (below[bisect_right(values, value)] if value > least else failing)
    return Fraction(wins, total), Fraction(holds - wins, total), Fraction(total - holds, total)


def _with(die: Callable) -> Answer:
    def summed(pool: Pool) -> Iterable[tuple[int, int]]:
        kinds = [number @ die(values) for values, number in zip(_VALUES, pool, strict=True)]
        # Of the orders tried, this is the quickest: Triumphs come last, so the running sum stays small.
        return reduce(add, reversed(kinds)).items()

    return _compare(summed(LEAD), summed(FOLLOWER))


def _best(work: Callable[[], Answer]) -> tuple[float, Answer]:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return min(times), answer


def measure() -> list[tuple[str, str]]:
    own, answer = _best(ours)
    rivals = {}
    for name, die in (("icepool", icepool.Die), ("dyce", lambda values: H(Counter(values)))):
        rivals[name], theirs = _best(lambda die=die: _with(die))
        assert theirs == answer, f"{name} says {theirs}, and the game {answer}"
    label = "Narrative contest, 11 dice a side"
    return [
        (f"{label}: chasegame", f"{own * 1000:.2f} ms"),
        *((f"{label}: {name}", f"{taken * 1000:.2f} ms") for name, taken in rivals.items()),
        (f"{label}: speed-up over the faster", f"{min(rivals.values()) / own:.1f}x"),
    ]


if __name__ == "__main__":
    for label, figure in measure():
        print(f"{label}: {figure}")

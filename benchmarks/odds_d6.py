"""Cold exact odds for a D6 contest, 8D+1 against 7D+2: the game's own code, icepool and dyce."""

import time
from collections.abc import Callable
from fractions import Fraction

import dyce
import icepool

from chasegame.rules.d6 import codes, dice, speed
from chasegame.rules.d6.state import AWAY, TOWARD

LEAD, FOLLOWER = codes.Code(8, 1), codes.Code(7, 2)
REPEATS = 200


def ours() -> Fraction:
    """The two rolls that the speed segment makes, with nothing cached."""
    codes.ways.cache_clear()
    lead, follower = (dice.Pool("Speed", dice.Term(code, "Speed", "speed-roll")) for code in (LEAD, FOLLOWER))
    (((_, pace), _),) = dice.SetsPace(lead).outcomes
    spread = dict(dice.KeepsPace(follower, pace, dice.CLEAR, speed.SHIFTS[AWAY, TOWARD]).outcomes)
    return Fraction(spread[None, 1, 0], sum(spread.values()))


def icepool_ways() -> list[Callable[[], Fraction]]:
    """A fresh die each time, since a die remembers its sums."""

    def compared() -> Fraction:
        die = icepool.Die(range(1, 7))
        return ((LEAD.dice @ die + LEAD.pips) > (FOLLOWER.dice @ die + FOLLOWER.pips)).probability(True)

    def one_sum() -> Fraction:
        # A die and 7 less a die are alike, so the contest is one sum against a number.
        total = (LEAD.dice + FOLLOWER.dice) @ icepool.Die(range(1, 7))
        return total.probability(">", 7 * FOLLOWER.dice + FOLLOWER.pips - LEAD.pips)

    return [compared, one_sum]


def dyce_ways() -> list[Callable[[], Fraction]]:
    def compared() -> Fraction:
        die = dyce.H(6)
        wins = (LEAD.dice @ die + LEAD.pips).gt(FOLLOWER.dice @ die + FOLLOWER.pips)
        return Fraction(wins[True], wins.total)

    def one_sum() -> Fraction:
        total = (LEAD.dice + FOLLOWER.dice) @ dyce.H(6)
        least = 7 * FOLLOWER.dice + FOLLOWER.pips - LEAD.pips
        return Fraction(sum(count for outcome, count in total.items() if outcome > least), total.total)

    def shared_sum() -> Fraction:
        die = dyce.H(6)
        both = FOLLOWER.dice @ die
        mine = both + (LEAD.dice - FOLLOWER.dice) @ die
        edge = LEAD.pips - FOLLOWER.pips
        wins = sum(a * b for x, a in mine.items() for y, b in both.items() if x + edge > y)
        return Fraction(wins, mine.total * both.total)

    return [compared, one_sum, shared_sum]


def milliseconds(work: Callable[[], Fraction]) -> float:
    assert work() == ours(), f"{work.__qualname__} disagrees"
    batches = []
    for _ in range(5):
        start = time.process_time()
        for _ in range(REPEATS // 5):
            work()
        batches.append((time.process_time() - start) / (REPEATS // 5))
    return 1000 * min(batches)


def measure() -> list[tuple[str, str]]:
    own = milliseconds(ours)
    rivals = {"icepool": min(map(milliseconds, icepool_ways())), "dyce": min(map(milliseconds, dyce_ways()))}
    contest = f"{LEAD} against {FOLLOWER}"
    return [
        (f"{contest}, chance to win", f"{float(ours()):.5f}"),
        (f"{contest}, chasegame", f"{own:.3f} ms"),
        *((f"{contest}, {name}", f"{taken:.3f} ms") for name, taken in rivals.items()),
        (f"{contest}, speed-up on the faster", f"{min(rivals.values()) / own:.1f}x"),
    ]


if __name__ == "__main__":
    for label, figure in measure():
        print(f"{label}: {figure}")

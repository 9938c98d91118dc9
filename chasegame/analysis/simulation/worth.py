"""What each piece of a scenario is worth: the difference that it makes, and not who wins when it turns up.

Wherever a piece comes up, the judge weighs the chase as it is and the same chase without the piece.
It makes too little of a whole pursuer, so `playtest.py` measures those by playing without them.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import exp
from statistics import fmean

from chasegame.analysis.foresight.scope import HORIZON
from chasegame.analysis.judge import Judge, expected
from chasegame.analysis.opponent import log_odds
from chasegame.analysis.simulation.tally import OWN_MOVES, Decide, Piece, Tally, piece_of
from chasegame.engine.sampling import SILENT, Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import Choice, Move, Table
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.terms import LEADS

GRAIN = 1000
_PASSES, _TRUST = 10, 100  # Newton's steps; and how hard the slope is drawn to the judge's own
_MOST_WAYS = 4  # out of a place, that the one taken is compared with
_FEWEST = 10  # chases with a piece, for its worth to mean anything
_REPLAYS = 3 * 10**9  # their seeds are apart from any other


class Scales:
    """Watches one chase."""

    def __init__(self, judge: Judge, policy: Decide, seed: int, tally: Tally) -> None:
        self.judge, self.policy, self.tally = judge, policy, tally
        self.dice, self.luck = streams(_REPLAYS + seed)
        self.weighed: set[Piece] = set()

    def _worth(self, chase: Chase) -> float:
        return self.judge.worth(chase, LEADS)

    def _note(self, piece: Piece, present: float, absent: float) -> None:
        self.tally.differences[piece, round(GRAIN * present), round(GRAIN * absent)] += 1

    def run(self, chase: Chase, table: Table) -> None:
        worths = []
        while not chase.ending:
            if chase.resting:
                worths.append(self._worth(chase))
                self._place(chase, worths[-1])
            clear = chase.copy() if chase.next_step[0] is chase.rules.obstacle_step else None
            chase.step(table)
            if clear and chase.obstacle:
                clear.scripted, clear.world = route.NO_CARD, chase.world
                clear.step(SILENT)
                self._note(Piece("card", chase.obstacle.id), self._worth(chase), self._worth(clear))
        self.tally.judged.update([(round(GRAIN * worth), chase.ending.stars) for worth in worths])

    def _place(self, chase: Chase, worth: float) -> None:
        """Against the other places that the last one leads to."""
        if place := chase.round and route.next_place(chase):
            ways = dict.fromkeys([*chase.place.next, *(exit.to for exit in chase.place.exits)])
            others = []
            for name in [each for each in ways if each != place.id][:_MOST_WAYS]:
                other = chase.copy()
                other.turning = chase.scenario.place_named[name]
                others.append(self._worth(other))
            if others:
                self._note(Piece("place", place.id), worth, fmean(others))

    def choose(self, chase: Chase, choice: Choice, luck: float) -> Move:
        move = self.policy(chase, choice, luck)
        if move.verb in OWN_MOVES and (piece := piece_of(chase, choice.who, move)) not in self.weighed:
            self.weighed.add(piece)
            self._deny(chase.rewound(), piece)
        return move

    def _deny(self, chase: Chase, piece: Piece) -> None:
        """Plays on with a move forbidden, and adds up what that costs each time that it is wanted.

        The first cost alone would be too small, since the judge counts on the move a round later.
        """

        def choose(choice: Choice) -> Move:
            wanted = self.policy(chase, choice, luck := self.luck())
            rest = [move for move in choice.moves if piece_of(chase, choice.who, move) != piece]
            if wanted in rest or not rest:
                return wanted
            move, start = self.policy(chase, choice._replace(moves=rest), luck), chase.rewound()
            self._note(piece, expected(start, wanted, self._worth), expected(start, move, self._worth))
            return move

        table, last = Sampling(self.dice, lambda *asked: choose(Choice(*asked))), chase.round + HORIZON
        while not chase.ending and chase.round <= last:
            chase.step(table)


def calibrated(judged: Mapping[tuple[int, int], int]) -> Callable[[int], float]:
    """From a worth to the share of the stars that really comes of it, by logistic regression."""
    rows = [
        (log_odds(worth / GRAIN), stars / MOST_STARS, count)
        for (worth, stars), count in sorted(judged.items())
    ]
    level, slope = 0.0, 1.0

    def real(odds: float) -> float:
        return 1 / (1 + exp(-level - slope * odds))

    for _ in range(_PASSES):
        errors = [(odds, count * (share - real(odds))) for odds, share, count in rows]
        spreads = [(odds, count * real(odds) * (1 - real(odds))) for odds, _, count in rows]
        up = sum(error for _, error in errors) - level
        steeper = sum(odds * error for odds, error in errors) - _TRUST * (slope - 1)
        one, both, other = (sum(odds**power * spread for odds, spread in spreads) for power in range(3))
        one, other = one + 1, other + _TRUST
        whole = one * other - both**2
        level += max(-1, min(1, (other * up - both * steeper) / whole))
        slope += max(-0.3, min(0.3, (one * steeper - both * up) / whole))
    return lambda worth: real(log_odds(worth / GRAIN))


def worths(tally: Tally) -> dict[Piece, float]:
    """To the side that began in the lead, as a share of the stars, in a chase in which the piece comes up."""
    real = calibrated(tally.judged)
    totals: dict[Piece, float] = defaultdict(float)
    for (piece, present, absent), count in sorted(tally.differences.items()):
        totals[piece] += count * (real(present) - real(absent))
    chases = tally.pieces
    return {piece: total / chases[piece] for piece, total in totals.items() if chases[piece] >= _FEWEST}

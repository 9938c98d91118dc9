"""What many chases add up to. Tallies merge in any order to the same result."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from chasegame.engine.table import Choice, Move
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import Side

Decide = Callable[[Chase, Choice, float], Move]  # given its luck
OWN_MOVES = ("stunt", "take")  # the verbs of the moves that a scenario adds


class Piece(NamedTuple):
    """A part of a scenario, or one of the rules' own moves."""

    kind: str  # place, card, exit, stunt, pursuer, event, ending or move
    name: str

    def __str__(self) -> str:
        return self.name if self.kind == "move" else f"{self.kind} {self.name}"


@dataclass
class Tally:
    runs: int = 0
    wins: int = 0  # for the side that began in the lead
    stars: int = 0  # the same
    squares: int = 0  # of each chase's stars
    prompts: int = 0  # put to a person
    flat: int = 0  # those of them that made no real choice
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    seeds: dict[str, int] = field(default_factory=dict)  # the first that reached each ending
    moves: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # free choices: side, ask, verb
    actions: Counter[tuple[str, str]] = field(default_factory=Counter)  # what turns were spent on: side, verb
    hunts: Counter[tuple[int, bool]] = field(default_factory=Counter)  # a pursuer's turns, and whether idle
    pieces: Counter[Piece] = field(default_factory=Counter)  # chases in which each came up, or was tried
    within_reach: Counter[Piece] = field(default_factory=Counter)  # chases with a stunt or an exit on offer
    ends: Counter[tuple[Piece, Side]] = field(
        default_factory=Counter
    )  # chases ended at or by each; the winner
    offered: Counter[Piece] = field(default_factory=Counter)  # turns with a free choice of a stunt or an exit
    chosen: Counter[Piece] = field(default_factory=Counter)  # those in which it was the move
    listed: Counter[Piece] = field(default_factory=Counter)  # a person's prompts with each option
    best: Counter[Piece] = field(default_factory=Counter)  # those at which nothing was better
    # For weighing. The judge's worths are in thousandths, and `worth.py` says what they come to.
    judged: Counter[tuple[int, int]] = field(
        default_factory=Counter
    )  # as a round began; the stars in the end
    differences: Counter[tuple[Piece, int, int]] = field(default_factory=Counter)  # with it, and without

    def add(self, other: "Tally") -> None:
        for name, more in vars(other).items():
            if isinstance(more, Counter):
                getattr(self, name).update(more)
            elif isinstance(more, int):
                setattr(self, name, getattr(self, name) + more)
        for ending, seed in other.seeds.items():
            self.seeds[ending] = min(seed, self.seeds.get(ending, seed))

    @property
    def lead_wins(self) -> float:
        return self.wins / self.runs

    def wins_for(self, side: str) -> float:
        return self.lead_wins if side == "lead" else 1 - self.lead_wins

    def points_for(self, side: str) -> float:
        """Its share of the stars."""
        share = self.stars / self.runs / MOST_STARS
        return share if side == "lead" else 1 - share

    @property
    def margin(self) -> float:
        """How far, at 95%, a side's share of the stars may be from the truth."""
        spread = self.squares / self.runs - (self.stars / self.runs) ** 2
        return 1.96 * sqrt(max(0.0, spread) / self.runs) / MOST_STARS

    @property
    def questions(self) -> float:
        """Prompts a round."""
        return self.prompts / sum(rounds * count for rounds, count in self.lengths.items())

    @property
    def flatness(self) -> float:
        return self.flat / (self.prompts or 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the lead's win rate."""
        spread, rate = 1.96**2 / self.runs, self.lead_wins
        middle, half = rate + spread / 2, sqrt(spread * rate * (1 - rate) + spread**2 / 4)
        return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))

    def length(self, share: float) -> int:
        """The round by which this share of the chases are over."""
        over = 0
        for rounds in sorted(self.lengths):
            over += self.lengths[rounds]
            if over >= share * self.runs:
                break
        return rounds

    @property
    def over_by_round_2(self) -> float:
        return (self.lengths[1] + self.lengths[2]) / self.runs

    def shares(self, side: str, ask: str) -> dict[str, float]:
        """How one side's free choices at one kind of question were split, the commonest first."""
        counts = {verb: count for (*key, verb), count in sorted(self.moves.items()) if key == [side, ask]}
        total = sum(counts.values())
        return {verb: counts[verb] / total for verb in sorted(counts, key=lambda verb: -counts[verb])}

    def commonest_action(self, side: str) -> tuple[str, float]:
        """With its share of the turns. A side that never has a choice always does the same."""
        counts = {verb: count for (own, verb), count in sorted(self.actions.items()) if own == side}
        verb = max(counts, key=counts.__getitem__, default="forced")
        return verb, counts[verb] / sum(counts.values()) if counts else 1.0

    def idleness(self, who: int) -> float | None:
        """The share of a pursuer's turns in which it did nothing but keep up."""
        turns = self.hunts[who, True] + self.hunts[who, False]
        return self.hunts[who, True] / turns if turns else None

    def unseen(self, scenario: Scenario) -> dict[str, list[str]]:
        return {
            f"{kind}s": [each.id for each in every if not self.pieces[Piece(kind, each.id)]]
            for kind, every in (("card", scenario.obstacles), ("place", scenario.places))
        }


def piece_of(chase: Chase, who: int, move: Move) -> Piece:
    if move.verb == "stunt":
        return Piece("stunt", chase.scenario.all_stunts[stunts.named(chase, who, move)])
    return Piece("exit", f"{chase.place.id}.{move.what}") if move.verb == "take" else Piece("move", move.verb)

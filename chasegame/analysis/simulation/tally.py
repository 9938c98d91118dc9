"""What many chases add up to. Tallies merge in any order to the same result."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.scenario import Scenario


@dataclass
class Tally:
    runs: int = 0
    wins: int = 0  # for the side that began in the lead
    stars: int = 0  # the same
    prompts: int = 0  # put to a person
    flat: int = 0  # those of them that made no real choice
    pieces: Counter[tuple[str, str]] = field(
        default_factory=Counter
    )  # chases with each stunt, event and ending
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    seeds: dict[str, int] = field(default_factory=dict)  # the first that reached each ending
    moves: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # free choices: side, ask, verb
    actions: Counter[tuple[str, str]] = field(default_factory=Counter)  # what turns were spent on: side, verb
    cards: set[str] = field(default_factory=set)
    places: set[str] = field(default_factory=set)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.stars += other.stars
        self.prompts += other.prompts
        self.flat += other.flat
        self.pieces += other.pieces
        self.lengths += other.lengths
        self.endings += other.endings
        self.moves += other.moves
        self.actions += other.actions
        self.cards |= other.cards
        self.places |= other.places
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

    def unseen(self, scenario: Scenario) -> dict[str, list[str]]:
        return {
            "cards": [card.id for card in scenario.obstacles if card.id not in self.cards],
            "places": [place.id for place in scenario.places if place.id not in self.places],
        }

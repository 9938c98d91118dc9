"""The matches that make up a playtest, and the figures that come of them.

`simulate`, `check --simulate` and `tune` all measure through this, so that they agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import hypot

from chasegame.analysis.foresight.scope import MOST_PURSUERS
from chasegame.analysis.simulation.runner import Match, results
from chasegame.analysis.simulation.tally import Piece, Tally
from chasegame.analysis.simulation.worth import worths
from chasegame.levels import LEVELS, Policy
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import SIDES, Side

# The most chases for each further match. A person's and a weighed one cost about three of the others.
_ASKED, _WEIGHED, _OTHER_SIDE, _WITHOUT_ANYONE = 100, 250, 400, 900


class Playtest:
    def __init__(self, scenario: Scenario, match: Match, seat: int) -> None:
        self.scenario, self.match, self.seat, self.side = scenario, match, seat, scenario.side_of(seat)
        self.tallies: dict[Match, Tally] = defaultdict(Tally)

    def _fewer(self, most: int) -> Match:
        return self.match._replace(runs=min(most, self.match.runs))

    @property
    def asking(self) -> Match:
        return self._fewer(_ASKED)._replace(seat=self.seat)

    def played_by(self, policy: Policy, side: Side) -> Match:
        match = self.match if side == self.side else self._fewer(_OTHER_SIDE)
        return match._replace(lead=policy) if side == "lead" else match._replace(pursuers=policy)

    @property
    def _weighing(self) -> Match:
        return self._fewer(_WEIGHED)._replace(weighs=True)

    @property
    def _absences(self) -> list[Match]:
        """None for a lone pursuer, without whom there is no chase."""
        scenario = self.scenario
        hunters = [who for who in range(len(scenario.cast)) if scenario.side_of(who) == "pursuers"]
        hunters = hunters[:MOST_PURSUERS] if hunters[1:] else []
        return [self._fewer(_WITHOUT_ANYONE // len(hunters))._replace(without=who) for who in hunters]

    @property
    def thoughtful(self) -> bool:
        return {self.match.lead, self.match.pursuers} <= set(LEVELS)

    def matches(self, quick: bool, weigh: bool = True) -> list[Match]:
        """Boredom and worth mean something only when good play meets good play."""
        found = [self.match, self.asking]
        if not quick and self.thoughtful:
            found += [self.played_by("rote", side) for side in SIDES]
            found += [self._weighing, *self._absences] if weigh else []
        return found

    def run(self, matches: Sequence[Match], seed: int, cores: int = 0) -> Iterable[int]:
        """Plays them, and counts the chases of each batch as it is done."""
        for match, part in results(self.scenario, list(dict.fromkeys(matches)), seed, cores):
            self.tallies[match].add(part)
            yield part.runs

    @property
    def good(self) -> Tally:
        return self.tallies[self.match]

    @property
    def asked(self) -> Tally:
        return self.tallies[self.asking]

    @property
    def idleness(self) -> float | None:
        return self.good.idleness(self.seat) if self.side == "pursuers" else None

    @property
    def rote(self) -> dict[Side, Tally]:
        """For each side that has been played so."""
        found = {side: self.tallies[self.played_by("rote", side)] for side in SIDES}
        return {side: tally for side, tally in found.items() if tally.runs and tally is not self.good}

    def over_rote(self, side: Side) -> float:
        return self.good.points_for(side) - self.tallies[self.played_by("rote", side)].points_for(side)

    def margin(self, other: Tally) -> float:
        """Of the difference between good play's share of the stars and that in other chases."""
        return hypot(self.good.margin, other.margin)

    @property
    def absences(self) -> dict[Piece, Tally]:
        cast, found = self.scenario.cast, {match.without: self.tallies[match] for match in self._absences}
        return {Piece("pursuer", cast[who].id): tally for who, tally in found.items() if tally.runs}

    @cached_property
    def worths(self) -> dict[Piece, float]:
        """To the seat's side, as a share of the stars, in the chases in which each piece comes up."""
        weighed = self.tallies[self._weighing]
        found = worths(weighed) if weighed.runs else {}
        for piece, tally in self.absences.items():
            found[piece] = self.good.points_for("lead") - tally.points_for("lead")
        return {piece: worth if self.side == "lead" else -worth for piece, worth in sorted(found.items())}

    @property
    def pieces(self) -> list[Piece]:
        """All of the scenario's, in the order of the file."""
        scenario = self.scenario
        # A ready-made brings a trick for each part, and outside a race it plays only one.
        spare = {
            stunt
            for who, runner in enumerate(scenario.cast)
            for stunt in runner.stunts
            if scenario.catch != "overtake" and stunt.who == (("lead",) if who else ("pursuers",))
        }
        names = {
            "place": [each.id for each in scenario.places],
            "card": [each.id for each in scenario.obstacles],
            "exit": [f"{place.id}.{each.id}" for place in scenario.places for each in place.exits],
            "stunt": [name for stunt, name in scenario.all_stunts.items() if stunt not in spare],
            "pursuer": [each.id for each in scenario.pursuers if each.side != "escort"],
            "event": [each.id or str(number) for number, each in enumerate(scenario.events, 1)],
            "ending": [each.id for each in scenario.endings],
        }
        return [Piece(kind, name) for kind, each in names.items() for name in each]

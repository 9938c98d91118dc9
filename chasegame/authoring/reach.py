"""What can ever come up in a scenario. It errs toward yes, so whatever it rules out is certain."""

from collections.abc import Iterator
from heapq import heappop, heappush

from chasegame.rules.pieces import Conditions, Event, Result, Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Entrant, Follower, Scenario
from chasegame.rules.stunts import all_belonging
from chasegame.rules.terms import BANDS
from chasegame.words import listed, titled


def results_in(piece: Stunt | Event) -> tuple[Result, ...]:
    return piece.results if isinstance(piece, Stunt) else (piece,)


class Reach:
    """Starts from what is there in round 1, and adds what each possible stunt and event leads to."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.present = {thing.id for thing in scenario.things if thing.start}
        self.absent = {thing.id for thing in scenario.things if thing.lasts or not thing.start}
        self.present |= scenario.member_ids.keys()
        self.absent |= scenario.member_ids.keys()
        self.brought: set[str] = set()  # cards, as the lead's obstacle
        self.faced: set[str] = set()
        self.called: set[str] = set()
        self.possible: list[Stunt | Event] = []
        self.cards = {stunt: card for card in scenario.obstacles for stunt in card.stunts}
        self.takers = _takers(scenario)
        self.nearest = min(rule_set(name).bands[0] for name in scenario.supported)
        self.earliest = self._earliest()  # the first round that can be played in each place that has one
        waiting: list[Stunt | Event] = [*scenario.all_stunts, *scenario.events]
        while found := {piece: None for piece in waiting if not self.why_never(piece)}:
            waiting = [piece for piece in waiting if piece not in found]
            for piece in found:
                self._allow(piece)
            self.earliest = self._earliest()

    def _allow(self, piece: Stunt | Event) -> None:
        self.possible.append(piece)
        if isinstance(piece, Stunt):
            self.absent.add(piece.spends)
        for result in results_in(piece):
            self.present.update(result.gain)
            self.absent.update(result.lose)
            self.called.update(result.arrives)
            self.brought.add(result.obstacle)
            self.faced.add(result.face)

    def ways(self) -> Iterator[tuple[Stunt | Event, str]]:
        """The stunts and events that lead to a place."""
        for piece in self.possible:
            yield from ((piece, to) for to in dict.fromkeys(each.to for each in results_in(piece) if each.to))

    def _earliest(self) -> dict[str, int]:
        earliest: dict[str, int] = {}
        waiting, ways = [(1, self.scenario.places[0].id)], list(self.ways())
        while waiting:
            round, name = heappop(waiting)
            if name not in earliest:
                earliest[name], place = round, self.scenario.place_named[name]
                onward = [(round + 1, exit.to) for exit in place.exits]
                onward += [(round + place.rounds, each) for each in place.next]
                onward += [
                    (max(round, piece.rounds.start) + 1, to)
                    for piece, to in ways
                    if not piece.places or name in piece.places
                ]
                for each in onward:
                    heappush(waiting, each)
        return earliest

    def reached(self, place: str, by: int = 0) -> bool:
        last = by or self.scenario.rounds
        return self.earliest.get(place, last + 1) <= last

    def comes(self, runner: Entrant) -> bool:
        return self.scenario.ids[runner.id] not in self.scenario.on_call or runner.id in self.called

    def meets(self, card: Card) -> bool:
        """Whether it can be in the lead's way."""
        dealt = card.copies and (not card.places or any(map(self.reached, card.places)))
        return card.id in self.brought or bool(card.round <= self.scenario.rounds if card.round else dealt)

    def why_never(self, needs: Conditions) -> str:
        last = min(needs.rounds.stop - 1, self.scenario.rounds)
        wanted = [*needs.when, *([needs.spends] if isinstance(needs, Stunt) and needs.spends else [])]
        if not needs.rounds:
            return "no round fits all of its round, from_round and until_round"
        if needs.rounds.start > last:
            return f"it waits for round {needs.rounds.start}, and the last is {last}"
        if needs.places and not any(self.reached(place, last) for place in needs.places):
            return f"the chase cannot reach {listed(needs.places, 'or')} by round {last}"
        if both := [name for name in wanted if name in needs.unless]:
            return f"it needs {listed(both)} both there and not there"
        if lacking := [name for name in wanted if name not in self.present]:
            return f"it needs {listed(lacking)}, which nothing gives"
        if needs.either and self.present.isdisjoint(needs.either):
            return f"it needs {listed(needs.either, 'or')}, which nothing gives"
        if stuck := [name for name in needs.unless if name not in self.absent]:
            return f"it waits for the end of {listed(stuck)}, which nothing takes away"
        if isinstance(needs, Stunt | Event) and needs.within is not None and needs.within < self.nearest:
            return f"under these rules a pursuer nearer than {titled(BANDS[self.nearest])} has made the catch"
        return self._why_untried(needs) if isinstance(needs, Stunt) else ""

    def _why_untried(self, stunt: Stunt) -> str:
        if card := self.cards.get(stunt):
            return "" if self.meets(card) else f"{card.name} is never in the lead's way"
        takers = [self.scenario.cast[who] for who in self.takers.get(stunt, ())]
        hazards = [each for each in self.scenario.pursuers if each.hazard]
        if not takers and any(stunt in each.stunts or each.id in stunt.who for each in hazards):
            return "a hazard only rolls for range. Make it one of the [[events]]"
        return "" if any(map(self.comes, takers)) else "nobody that it is for ever takes a turn"


def _takers(scenario: Scenario) -> dict[Stunt, list[int]]:
    """Who in the cast might try each stunt. In a race, anyone may come to lead or to pursue."""
    found = {stunt: [0] for stunt in scenario.approaches}
    for who, runner in enumerate(scenario.cast):
        part = "lead" if not who else "pursuers" if scenario.side_of(who) == "pursuers" else ""
        parts = (part, "lead", "pursuers") if scenario.catch == "overtake" else (part,)
        own = dict.fromkeys(each for part in parts for each in all_belonging(scenario, who, part))
        for stunt in () if isinstance(runner, Follower) and runner.hazard else own:
            found.setdefault(stunt, []).append(who)
    return found

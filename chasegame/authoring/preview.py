"""Shows a scenario without playing it: its cast, its route, and its own prose as a player will read it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from chasegame.authoring.route import earliest_rounds
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import pick
from chasegame.engine.table import NOBODY, Move
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Exit, Follower, Narration, Place, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.story.grammar import YOU, Party, definite, fill, party
from chasegame.story.stock import events
from chasegame.words import counted

REHEARSAL_STEPS = 8000


class Row(NamedTuple):
    depth: int
    text: str


class _Told(NamedTuple):
    who: int
    other: int
    facts: Mapping[str, object]


class _Rehearsal(Sampling):
    """Plays at random, to learn whom each event befalls and what its placeholders hold."""

    def __init__(self, start: Chase) -> None:
        self.luck = Random(0)
        super().__init__(self.luck.random, self._any)
        self.told: dict[str, dict[tuple[int, int], _Told]] = {}
        chase = start.copy()
        for _ in range(REHEARSAL_STEPS):
            chase = start.copy() if chase.ending else chase
            chase.step(self)

    def _any(self, who: int, menu: object, moves: Sequence[Move], seat: int) -> Move:
        return pick(moves, self.luck.random())

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        self.told.setdefault(kind, {}).setdefault((who, other), _Told(who, other, facts))


class Preview:
    def __init__(self, scenario: Scenario, rules: str, player: int) -> None:
        self.scenario, self.rules, self.player = scenario, rules, player
        self.chase, self.guide = Chase(scenario, rule_set(rules)), guide_to(rules)
        self.told = _Rehearsal(self.chase).told

    def rows(self) -> Iterator[Row]:
        scenario = self.scenario
        seat = scenario.cast[self.player].name
        yield Row(
            0, f"{scenario.title}: {counted(scenario.rounds, 'round')} under {self.rules}, read as {seat}"
        )
        if scenario.blurb:
            yield Row(1, scenario.blurb)
        for heading, rows in (("Runners", self._cast()), ("Route", self._route()), ("Prose", self._prose())):
            yield from (Row(0, ""), Row(0, heading), *rows)

    def _cast(self) -> Iterator[Row]:
        for who, runner in enumerate(self.scenario.cast):
            part = "the lead"
            if isinstance(runner, Follower):
                part = f"{runner.side} at {self.guide.band_name(self.chase, self.chase.runners[who].band)}"
                part += f" from round {runner.arrives}" if runner.arrives else ""
            yield Row(1, f"{runner.id}: {runner.name}, {runner.mode}, {part}")
            yield from (Row(3, line) for line in self.guide.sheet(self.chase, who))

    def _route(self) -> Iterator[Row]:
        scenario, earliest = self.scenario, earliest_rounds(self.scenario)
        for place in scenario.places:
            when = f"from round {earliest[place.id]}" if place.id in earliest else "never reached"
            cards = counted(sum(card.copies for card in scenario.decks[place]), "card")
            notes = [place.terrain, *(["cover"] if place.cover else []), cards, when]
            yield Row(1, f"[{place.id}] {place.name} ({', '.join(notes)})")
            ways = [(f"take {exit.id}", exit.to) for exit in place.exits]
            for onward in dict.fromkeys(place.next):
                share = (
                    f", {place.next.count(onward)} in {len(place.next)}" if len(set(place.next)) > 1 else ""
                )
                ways.append((f"after {counted(place.rounds, 'round')}{share}", onward))
            for index, (how, onward) in enumerate(ways, 1):
                yield Row(2, f"{'`' if index == len(ways) else '|'}-- {how} --> [{onward}]")
        for round, card in sorted(scenario.script.items()):
            yield Row(1, f"Round {round}, wherever the chase is: {card.name} ({card.size} {card.kind})")

    def _prose(self) -> Iterator[Row]:
        scenario = self.scenario
        rows = list(self._section("Anywhere", {"intro": (scenario.intro,), **scenario.narration}))
        for who, runner in enumerate(scenario.cast):
            lines = {"intro": (runner.intro,), "goal": (runner.goal,), **runner.narration}
            rows += self._section(f"Runner {runner.id}", lines, owner=who)
        for place in scenario.places:
            rows += self._section(f"Place {place.id}", _with(place.narration, "arrives", place.text), place)
            for exit in place.exits:
                rows += self._section(f"Exit {exit.id}, from {place.id}", exit.narration, place, exit=exit)
        for card in scenario.obstacles:
            place = scenario.place_named[card.places[0]] if card.places else scenario.places[0]
            heading = f"Card {card.id} ({card.size} {card.kind})"
            rows += self._section(heading, _with(card.narration, "obstacle", card.text), place, card)
        yield from rows or [Row(1, "It has none of its own, so the stock lines tell the whole story.")]

    def _section(
        self,
        heading: str,
        narration: Narration,
        place: Place | None = None,
        card: Card | None = None,
        exit: Exit | None = None,
        owner: int | None = None,
    ) -> list[Row]:
        rows = []
        for event, lines in narration.items():
            opening = event in ("intro", "goal")
            # A runner's opening and endings are for whoever plays it, and are about the lead.
            personal = owner is not None and (opening or event in ENDINGS)
            player = owner if owner is not None and personal else self.player
            told = self._example(event, 0 if personal or opening else owner, player)
            facts = self._facts(told, place or self.scenario.places[0], card, exit)
            other = told.other if told.other != NOBODY else 0 if told.who else player or 1
            who, whom = self._party(told.who, player), self._party(other, player)
            label = event if opening or event in events(self.rules) else f"{event} (not under {self.rules})"
            texts = [fill(line, who, whom, facts).replace("\n\n", " / ") for line in lines if line]
            rows += [Row(2, f"{label}: {text}") for text in texts]
        return [Row(1, heading), *rows] if rows else []

    def _party(self, who: int, player: int) -> Party:
        return YOU if who == player else party(self.scenario.cast[who])

    def _example(self, event: str, who: int | None, player: int) -> _Told:
        """One that involves the player, if there was one."""
        seen = sorted(self.told.get(event, {}).values(), key=lambda told: player not in told[:2])
        fitting = (told for told in seen if told.who != NOBODY and who in (None, told.who))
        return next(fitting, _Told(who or 0, NOBODY, seen[0].facts if seen else {}))

    def _facts(self, told: _Told, place: Place, card: Card | None, exit: Exit | None) -> dict[str, str]:
        """A placeholder that the rehearsal never filled stays as it is written."""
        scenario = self.scenario
        facts = {name: str(value) for name, value in told.facts.items()} | {"place": place.name}
        if isinstance(band := told.facts.get("band"), int):
            facts["band"] = self.guide.band_name(self.chase, band)
        if card := card or next(iter(scenario.decks[place] or scenario.obstacles), None):
            chase = self.chase.copy()
            chase.place = place
            facts |= {"obstacle": card.name, "the_obstacle": definite(card.name)}
            facts["danger"] = f"{card.size} {card.kind}, {self.guide.obstacle(chase, card)}"
        if exit := exit or next((way for each in (place, *scenario.places) for way in each.exits), None):
            facts |= {"exit": exit.name, "destination": scenario.place_named[exit.to].name}
        return facts


def _with(narration: Narration, event: str, text: str) -> Narration:
    rest = {kind: lines for kind, lines in narration.items() if kind != event}
    return {event: (text, *narration.get(event, ())), **rest}

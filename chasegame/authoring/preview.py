"""Shows a scenario without playing it: its cast, its route, and its own prose as a player will read it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from chasegame.authoring.describing import Describer, Piece
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import pick
from chasegame.engine.table import NOBODY, Move
from chasegame.forms.form import Form
from chasegame.forms.spot import Spot
from chasegame.rules import readymade
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.parties.roster import sheet
from chasegame.rules.pieces import Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Exit, Member, Narration, Place, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.story.facts import facts_of
from chasegame.story.grammar import YOU, Party, fill, party
from chasegame.story.stock import events
from chasegame.words import capital, counted, listed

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
        self.words = Describer(self.chase, self._say)

    def rows(self) -> Iterator[Row]:
        scenario = self.scenario
        seat = scenario.cast[self.player].name
        yield Row(
            0, f"{scenario.title}: {counted(scenario.rounds, 'round')} under {self.rules}, read as {seat}"
        )
        yield from (Row(1, text) for text in (scenario.blurb, scenario.credit) if text)
        sections = {"Runners": self._cast(), "Route": self._route()}
        sections |= {name: _rows(pieces) for name, pieces in self.words.sections().items() if pieces}
        for heading, rows in (sections | {"Prose": self._prose()}).items():
            yield from (Row(0, ""), Row(0, heading), *rows)

    def _say(self, line: str, who: int, card: Card | None) -> str:
        facts = self._facts(_Told(who, NOBODY, {}), self.scenario.places[0], card, None)
        other = 0 if who else self.player or 1
        parties = self._party(who, self.player), self._party(other, self.player)
        return fill(line, *parties, facts).replace("\n\n", " / ")

    def _cast(self) -> Iterator[Row]:
        for who, runner in enumerate(self.scenario.cast):
            yield Row(1, f"{runner.id}: {runner.name}, {runner.mode}, {self.words.seat(who)}")
            yield from (Row(3, line) for line in sheet(self.chase, who))

    def _route(self) -> Iterator[Row]:
        scenario, earliest = self.scenario, self.words.reach.earliest
        for place in scenario.places:
            when = f"from round {earliest[place.id]}" if place.id in earliest else "never reached"
            cards = counted(sum(card.copies for card in scenario.decks[place]), "card")
            notes = [place.terrain, *(["cover"] if place.cover else []), cards, when]
            yield Row(1, f"[{place.id}] {place.name} ({', '.join(notes)})")
            ways = [
                (f"take {exit.id} {self.words.conditions(exit)}".strip(), exit.to) for exit in place.exits
            ]
            ways += [
                (f"stunt {piece.id}" if isinstance(piece, Stunt) else "an event", to)
                for piece, to in self.words.reach.ways()
                if to != place.id and (not piece.places or place.id in piece.places)
            ]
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
            lines: Narration = {"intro": (runner.intro,), "goal": (runner.goal,), **runner.narration}
            rows += self._section(f"Runner {runner.id}", lines, owner=who)
        for member in scenario.lead.members:
            rows += self._section(f"Member {member.id}", member.narration, owner=0, member=member)
        for place in scenario.places:
            lines = _with(place.narration, "arrives", place.text)
            rows += self._section(f"Place {place.id}", lines, place, more=self.words.words(place))
            for exit in place.exits:
                heading, label = (
                    f"Exit {exit.id}, from {place.id}",
                    exit.label and f'It is called "{exit.label}"',
                )
                rows += self._section(
                    heading, exit.narration, place, exit=exit, more=[label] if label else []
                )
        stock = [card for card in scenario.obstacles if _as_shipped(card)]
        for card in (card for card in scenario.obstacles if card not in stock):
            place = scenario.place_named[card.places[0]] if card.places else scenario.places[0]
            heading = f"Card {card.id} ({card.size} {card.kind})"
            lines = _with(card.narration, "obstacle", card.text)
            rows += self._section(heading, lines, place, card, more=self.words.words(card))
        yield from rows or [Row(1, "It has none of its own, so the stock lines tell the whole story.")]
        if stock:
            yield Row(1, f"Cards with their shipped prose: {listed([card.id for card in stock])}")

    def _section(
        self,
        heading: str,
        narration: Narration,
        place: Place | None = None,
        card: Card | None = None,
        exit: Exit | None = None,
        owner: int | None = None,
        more: Sequence[str] = (),
        member: Member | None = None,
    ) -> list[Row]:
        rows = [Row(2, text) for text in more]
        for event, lines in narration.items():
            opening = event in ("intro", "goal")
            # A runner's opening and endings are for whoever plays it, and are about the lead.
            personal = owner is not None and (opening or event in ENDINGS)
            player = owner if owner is not None and personal else self.player
            told = self._example(event, 0 if personal or opening else owner, player)
            facts = self._facts(told, place or self.scenario.places[0], card, exit)
            other = told.other if told.other != NOBODY else 0 if told.who else player or 1
            who, whom = self._party(told.who, player), self._party(other, player)
            who = party(member) if member else who
            label = event if opening or event in events(self.rules) else f"{event} (not under {self.rules})"
            for line in filter(None, lines):
                text = fill(line, who, whom, facts).replace("\n\n", " / ")
                rows.append(Row(2, f"{label}{self.words.proviso(line)}: {text}"))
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
        scenario, chase = self.scenario, self.chase.copy()
        chase.place = place
        card = card or next(iter(scenario.decks[place] or scenario.obstacles), None)
        exit = exit or next((way for each in (place, *scenario.places) for way in each.exits), None)
        return facts_of(chase, card, {**told.facts, "exit": exit, "member": scenario.characters(0)[-1].name})


def _as_shipped(card: Card) -> bool:
    if card.id not in readymade.cards():
        return False
    shipped = Form(Card).read(readymade.cards()[card.id], Spot((), []))
    return all(getattr(card, key) == getattr(shipped, key) for key in ("name", "text", "labels", "narration"))


def _rows(pieces: Sequence[Piece]) -> Iterator[Row]:
    for piece in pieces:
        yield Row(1, f"{capital(piece.name)}: {piece.terms}")
        yield from (Row(3, line) for line in piece.lines)


def _with(narration: Narration, event: str, text: str) -> Narration:
    rest = {kind: lines for kind, lines in narration.items() if kind != event}
    return {event: (text, *narration.get(event, ())), **rest}

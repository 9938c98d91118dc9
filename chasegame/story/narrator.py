"""Chooses the words for what happened, and remembers them so that it does not repeat itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import log
from random import Random
from typing import NamedTuple
from zlib import crc32

from chasegame.engine.game import Played
from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.pieces import NamedEnding, Said, Stunt
from chasegame.rules.scenario import MOST_RUNNERS, Card, Exit, Narration, Scenario
from chasegame.rules.terms import ENDINGS, MODES
from chasegame.story import arithmetic, stock, tags
from chasegame.story.grammar import (
    PARTY_WORDS,
    YOU,
    Party,
    crowd,
    definite,
    fill,
    party,
    placeholders,
    together,
    with_pronouns,
)
from chasegame.story.moments import Moment, grouped, paragraphs
from chasegame.story.shown import Line

_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"”])\s+")
_LEEWAY = 3  # how far down the list to look for a stock line that opens unlike the sentence before
_STOCK = 100  # ranks after every table of the scenario's own


def _mark(*parts: object) -> int:
    return crc32(repr(parts).encode())


class _Told(NamedTuple):
    """The sentence before, as far as the next one cares."""

    text: str = ""
    mentions: frozenset[Party] = frozenset()


def _mentions(template: str, who: Party, other: Party) -> frozenset[Party]:
    """Whatever a pronoun in this line or the next might be taken to mean."""
    found = set()
    for word in placeholders(template):
        if word in PARTY_WORDS:
            found.add(other if word.startswith("other") else who)
        else:
            pronouns = ("he", "she", "they") if word == "crew" else ("they",)
            found |= {Party(word, pronoun, False) for pronoun in pronouns}
    return frozenset(found)


def _following(before: _Told, template: str, who: Party, other: Party) -> str:
    """A stock line, with pronouns for whoever was just named. Too much else is "it" to use that one."""
    pronouns = [each.pronoun for each in before.mentions | _mentions(template, who, other)]
    for role, runner in (("who", who), ("other", other)):
        if runner in before.mentions and runner.pronoun != "it" and pronouns.count(runner.pronoun) == 1:
            template = with_pronouns(template, role)
    return template


def _named_ending(moment: Moment) -> NamedEnding | None:
    ending = moment.step.after.ending
    return ending.named if ending and moment.event.kind in ENDINGS else None


def _true_of(moment: Moment, lines: Iterable[str]) -> list[str]:
    return [line for line in lines if not isinstance(line, Said) or moment.step.after.holds(line.needs)]


def _given(moment: Moment) -> list[str]:
    """A set piece's own words, which are told in place of any others."""
    lines = named.text if (named := _named_ending(moment)) else moment.event.facts.get("lines")
    return _true_of(moment, lines) if isinstance(lines, tuple) else []


class Narrator:
    def __init__(self, scenario: Scenario, rules: str, seed: int, player: int = NOBODY) -> None:
        self.scenario, self.seed, self.player = scenario, seed, player
        self.stock, self.guide = stock.events(rules), guide_to(rules)
        self.used: Counter[int] = Counter()
        self.said: set[str] = set()

    def recall(self, lines: Iterable[Line]) -> None:
        """Forget everything but these lines."""
        self.used, self.said = Counter(), set()
        for line in lines:
            self.used.update(line.marks)
            if line.kind == "story":
                self.said.update(_SENTENCES.split(line.text))

    def party(self, who: int) -> Party:
        if who >= MOST_RUNNERS:
            return party(self.scenario.lead.members[who - MOST_RUNNERS])
        return YOU if who == self.player else party(self.scenario.cast[who])

    def _meant(self, moment: Moment, who: int) -> Party:
        return together(
            [self.party(MOST_RUNNERS + each) for each in moment.members(who)] or [self.party(who)]
        )

    def counterpart(self, chase: Chase, who: int) -> int:
        """`$other`, when an event names nobody: the lead, or for the lead its nearest pursuer."""
        if who != chase.lead:
            return chase.lead
        runners = chase.runners
        return min(
            chase.followers,
            key=lambda other: (
                not chase.pursues(other),
                not runners[other].in_chase and other in self.scenario.on_call,
                not (runners[other].in_chase or chase.ending),
                runners[other].hazard,
                other != self.player,
                runners[other].band,
                other,
            ),
        )

    def say(self, template: str, chase: Chase, who: int, sentence: bool = True) -> str:
        other = self.party(self.counterpart(chase, who))
        return fill(template, self.party(who), other, {"place": chase.place.name}, sentence)

    def about(self, template: str, who: Party, other: int, sentence: bool = True) -> str:
        return fill(template, who, self.party(other), {}, sentence)

    def opening(self, chase: Chase) -> list[Line]:
        seat = self.scenario.cast[self.player] if self.player != NOBODY else None
        intro = self.say(
            (seat and seat.intro) or self.scenario.intro or self.scenario.blurb.replace("$", "$$"), chase, 0
        )
        lines = [
            Line("title", self.scenario.title),
            *([Line("credit", self.scenario.credit)] if self.scenario.credit else []),
            *(Line("story", part) for part in intro.split("\n\n") if part),
        ]
        if seat and seat.goal:
            lines.append(Line("goal", self.say(seat.goal, chase, 0)))
        return lines

    def tell(self, steps: Iterable[Played[Chase]]) -> Iterator[Line]:
        for paragraph in paragraphs(steps, self.stock):
            if paragraph[0].event.kind == "round":
                chase = paragraph[0].step.after
                yield Line("round", f"Round {chase.round} of {self.scenario.rounds}", chase=chase)
                continue
            if (named := _named_ending(paragraph[0])) and named.title:
                yield Line("title", named.title)
            marks: list[int] = []
            sentences, before = [], _Told()
            for moment in self._introduced(grouped(paragraph, self.player)):
                if told := self._sentence(moment, marks, before):
                    sentences.append(told.text)
                    before = told
            for part in " ".join(filter(None, sentences)).split("\n\n"):
                if part:
                    yield Line("story", part, tuple(marks))
                    marks = []
            if dice := arithmetic.line(paragraph, self._effect, self.party, self.player):
                brief = arithmetic.line(paragraph, self._effect, self.party, self.player, terse=True)
                yield Line("dice", dice, tuple(marks), brief=brief)

    def _introduced(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        """A stunt's text may give only the outcome, which means nothing until somebody has tried."""
        for moment in moments:
            stunt, lines = moment.event.facts.get("stunt"), _given(moment)
            if stunt and lines and not any("who" in placeholders(line) for line in lines):
                event = moment.event._replace(kind="tries", facts={**moment.event.facts, "lines": None})
                yield replace(moment, event=event, stock=self.stock["tries"])
            yield moment

    def _sentence(self, moment: Moment, marks: list[int], before: _Told) -> _Told | None:
        if moment.event.who == NOBODY:
            return None
        who, other, facts = self._who(moment), self._meant(moment, self._other(moment)), self._facts(moment)
        options = []
        for template, stocked in self._templates(moment):
            text = fill(_following(before, template, who, other) if stocked else template, who, other, facts)
            options.append((template, stocked, text))
        fresh = [each for each in options if self.said.isdisjoint(_SENTENCES.split(each[2]))]
        if not fresh and (moment.stock.beat or "lines" in moment.event.facts):
            # Better a repeat than silence for a main event; a lesser one has its line of dice.
            fresh = options[:1]
        if not fresh:
            return None
        opening = _SENTENCES.split(before.text)[-1].split()[:1]
        template, _, text = min(fresh[:_LEEWAY], key=lambda each: each[1] and each[2].split()[:1] == opening)
        spent = [
            _mark(template),
            *(_mark(each.event.kind, each.subject) for each in (moment, *moment.also)),
        ]
        self.said.update(_SENTENCES.split(text))
        self.used.update(spent)
        marks += spent
        return _Told(text, _mentions(template, who, other))

    def _who(self, moment: Moment) -> Party:
        runners, chase = [each.event.who for each in (moment, *moment.also)], moment.step.before
        everyone = self.scenario.catch != "overtake" and sorted(runners) == chase.foes(chase.lead)
        return crowd([self._meant(moment, each) for each in runners], everyone)

    def _other(self, moment: Moment) -> int:
        event = moment.event
        return event.other if event.other != NOBODY else self.counterpart(moment.step.after, event.who)

    def _card(self, moment: Moment) -> Card | None:
        named = moment.event.facts.get("obstacle")
        return named if isinstance(named, Card) else moment.step.after.obstacle or moment.step.before.obstacle

    def _facts(self, moment: Moment) -> dict[str, str]:
        chase = moment.step.after
        facts = {"place": chase.place.name, "member": self.scenario.lead.name}
        for name, value in moment.event.facts.items():
            if isinstance(value, Exit):
                facts |= {"exit": value.name, "destination": self.scenario.place_named[value.to].name}
            elif name == "band" and isinstance(value, int):
                facts[name] = self.guide.band_name(chase, value)
            elif name == "member" and isinstance(value, int):
                facts[name] = self.scenario.lead.members[value].name
            elif isinstance(value, Stunt):
                facts[name] = value.deed
            elif isinstance(value, str | int):
                facts[name] = str(value)
        if "thing" in facts:
            facts["the_thing"] = definite(facts["thing"])
        if card := self._card(moment):
            facts |= {"obstacle": card.name, "the_obstacle": definite(card.name)}
            facts["danger"] = self.guide.obstacle(chase, card)
        return facts

    def _tags(self, moment: Moment) -> set[str]:
        past = {kind for kind in self.stock if self.used[_mark(kind, moment.subject)]}
        card = self._card(moment) if "obstacle" in moment.stock.facts else None
        found = tags.of(moment, self._other(moment), card, self.player, past)
        if self.scenario.stock_lines == "neutral":
            found -= {*MODES, *(f"vs-{mode}" for mode in MODES), "person", "vs-person"}
        return found

    def _own(self, moment: Moment) -> list[Narration]:
        """The scenario's tables of lines that apply, the most particular first."""
        kind, who, _, facts = moment.event
        place, card, exit = moment.step.after.place, self._card(moment), facts.get("exit")
        found: list[Narration] = []
        if isinstance(exit, Exit):
            found.append(exit.narration)
        if card and "obstacle" in moment.stock.facts:
            found += [{"obstacle": (card.text,)} if card.text else {}, card.narration]
        speaker = self.player if kind in ENDINGS else who
        if moment.subject != who:
            found.append(self.scenario.lead.members[moment.subject - MOST_RUNNERS].narration)
        if speaker != NOBODY and not moment.also:
            found.append(self.scenario.cast[speaker].narration)
        if moment.step.after.lead_replaced:
            return []
        if speaker != NOBODY and tags.is_apart(moment.step.after, who):
            return found  # a scenario's general lines are about its pursuers
        return [
            *found,
            {"arrives": (place.text,)} if place.text else {},
            place.narration,
            self.scenario.narration,
        ]

    def _templates(self, moment: Moment) -> list[tuple[str, bool]]:
        """Every line that fits, and whether it is stock. The least used come first, then the scenario's."""
        if lines := _given(moment):
            return [(line, False) for line in sorted(lines, key=lambda line: self._order((line, 0, 1)))]
        fitting = [
            (line, rank, 1)
            for rank, table in enumerate(self._own(moment))
            for line in _true_of(moment, table.get(moment.event.kind, ()))
        ]
        if self.scenario.stock_lines != "needed" or not fitting:
            true = self._tags(moment)
            fitting += [
                (line, _STOCK, tags.weight(needs)) for needs, line in tags.fitting(moment.stock, true)
            ]

        return [(line, rank == _STOCK) for line, rank, _ in sorted(fitting, key=self._order)]

    def _order(self, entry: tuple[str, int, int]) -> tuple[int, int, bool, float]:
        line, rank, weight = entry
        uses = self.used[_mark(line)]
        # A weighted shuffle that depends on nothing but the seed, so an undo or a save tells it alike.
        luck = -log(1 - Random(f"{self.seed} {uses} {line}").random()) / weight
        return uses, rank, not isinstance(line, Said), luck

    def _effect(self, moment: Moment) -> arithmetic.Effect:
        template = moment.stock.effect
        facts = tuple(fact for fact in self._facts(moment).items() if fact[0] in placeholders(template))
        return arithmetic.Effect(template, self._meant(moment, self._other(moment)), facts)

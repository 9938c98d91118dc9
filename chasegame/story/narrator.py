"""Chooses the words for what happened, and remembers them so that it does not repeat itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, takewhile
from math import log
from random import Random
from typing import NamedTuple
from zlib import crc32

from chasegame.engine.game import Event, Played
from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.pieces import NamedEnding, Said
from chasegame.rules.route import NO_CARD, card_due
from chasegame.rules.scenario import MOST_RUNNERS, Card, Exit, Narration, Scenario
from chasegame.rules.terms import ENDINGS, IN, MODES
from chasegame.story import arithmetic, brief, stock, tags
from chasegame.story.facts import facts_of
from chasegame.story.grammar import (
    PARTY_WORDS,
    YOU,
    Party,
    crowd,
    fill,
    party,
    placeholders,
    together,
    with_pronouns,
)
from chasegame.story.moments import Moment, grouped, paragraphs, routine, segments, thinned
from chasegame.story.shown import Line

_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"”])\s+")
_OPENING = re.compile(r"(?:The |An? )?[^\W_]+")
_LEEWAY = 3  # how far down the list to look for a stock line that opens unlike the sentence before
_ASIDE, _ROUTINE, _GIST = range(3)  # what a sentence is worth, on a screen that is short of room
_FIRST = 10**9  # the weight of a place's text, which a first game should have before its variants
_STOCK = 100  # ranks after every table of the scenario's own


@lru_cache(maxsize=8192)
def _mark(*parts: object) -> int:
    return crc32(repr(parts).encode())


def _foretold(chase: Chase, card: Card | None) -> int:
    return _mark("foretold", chase.round, card and card.id)


def _openings(text: str) -> list[str]:
    """Each sentence's first word, or two if it starts with an article."""
    return [found[0] if (found := _OPENING.match(each)) else each for each in _SENTENCES.split(text)]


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
    def __init__(
        self, scenario: Scenario, rules: str, seed: int, player: int = NOBODY, seen: Sequence[int] = ()
    ) -> None:
        """`seen` is the marks of the lines told in earlier games, the oldest first."""
        self.seen = {mark: age for age, mark in enumerate(seen, 1)}
        self.scenario, self.seed, self.player = scenario, seed, player
        self.stock, self.guide = stock.events(rules), guide_to(rules)
        self._marks = cache(lambda who: {_mark(kind, who): kind for kind in self.stock})
        self.used: Counter[int] = Counter()
        self.said: set[str] = set()
        self.openings: list[str] = []  # how the last two sentences began

    def recall(self, lines: Iterable[Line]) -> None:
        """Forget everything but these lines."""
        self.used, self.said, self.openings = Counter(), set(), []
        for line in lines:
            self.used.update(line.marks)
            if line.kind in ("story", "goal"):
                self._hear(line.text)

    def _hear(self, text: str) -> None:
        self.said.update(_SENTENCES.split(text))
        self.openings = [*self.openings, *_openings(text)][-2:]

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
        self.recall(lines)
        return lines

    def tell(self, steps: Iterable[Played[Chase]]) -> Iterator[Line]:
        steps = list(steps)
        for paragraph in paragraphs(steps, self.stock, self.player):
            first = paragraph[0]
            if first.event.kind == "round":
                chase = first.step.after
                yield Line("round", f"Round {chase.round} of {self.scenario.rounds}", chase=chase)
                continue
            ending = first.event.kind in ENDINGS
            if (named := _named_ending(first)) and named.title:
                yield Line("title", named.title, ending=True)
            yield from self._prose(paragraph, ending)
            # A threat is no news once its round is over.
            now = steps[-1].after
            settled = now.resting or now.ending or now.round != first.step.after.round
            news = [each for each in paragraph if not (settled and each.stock.threat)]
            short = [""] if ending else brief.lines(news, self._effect, self.party, self.player)
            for segment in segments(paragraph):
                if dice := arithmetic.line(segment, self._effect, self.party, self.player):
                    yield Line("dice", dice, brief=short[0], briefer=tuple(short[1:]))
                    short = [""]

    def _prose(self, paragraph: list[Moment], ending: bool) -> Iterator[Line]:
        marks: list[int] = []
        moments = [self._steered(each) for each in grouped(paragraph, self.player)]
        worded = [each for each in moments if self._is_worded(each)]
        moments = list(self._introduced(thinned(worded, self.player)))
        lesser = routine(moments, self.player)
        sentences: list[tuple[str, int]] = []
        before, in_the_stunt = _Told(), frozenset[Party]()
        for moment in moments:
            if moment.by_stunt and self._who(moment) in in_the_stunt:
                continue  # the stunt's own words have told it
            worth = _ASIDE if moment.goes_unmissed(self.player) else _ROUTINE if moment in lesser else _GIST
            if sentences and sentences[-1][1] < worth:
                before = _Told()  # no pronoun may lean on what can be left out
            if told := self._sentence(moment, marks, before):
                sentences.append((told.text, worth))
                before = told
                in_the_stunt = (
                    told.mentions if moment.event.facts.get("stunt") and _given(moment) else in_the_stunt
                )
        whole, *briefer = (
            " ".join(text for text, worth in sentences if text and worth >= least)
            for least in (_ASIDE, _ROUTINE, _GIST)
        )
        parts = whole.split("\n\n")
        for part in filter(None, parts):
            spare = () if parts[1:] or briefer[-1] == whole else tuple(briefer)
            yield Line("story", part, tuple(marks), ending=ending, briefer=spare)
            marks = []

    def set_scene(self, chase: Chase, silent: bool) -> list[Line]:
        """Before a choice: a card that is due but not yet turned up, or if all is `silent` the gap."""

        def told(kind: str, who: int, **facts: object) -> list[Line]:
            step = Played(chase, [Event(kind, who, NOBODY, facts)], chase)
            return [line for line in self.tell([step]) if line.kind == "story"]

        card = card_due(chase, chase.round)
        if card and card is not NO_CARD and chase.awaits(chase.rules.obstacle_step):
            lines = told("obstacle", chase.lead, obstacle=card)
            self.used[mark := _foretold(chase, card)] += 1
            return [line._replace(marks=(*line.marks, mark)) for line in lines]
        who = self.counterpart(chase, chase.lead) if self.player == chase.lead else self.player
        if silent and chase.pursues(who) and chase.runners[who].status == IN:
            return told("lull", who, band=chase.runners[who].band)
        return []

    def _is_worded(self, moment: Moment) -> bool:
        kind, who, _, _ = moment.event
        known = kind == "obstacle" and self.used[_foretold(moment.step.after, self._card(moment))]
        return who != NOBODY and not known and bool(self._fitting(moment))

    def _recast(self, moment: Moment, kind: str, **facts: object) -> Moment:
        event = moment.event._replace(kind=kind, facts={**moment.event.facts, **facts})
        return replace(moment, event=event, stock=self.stock[kind])

    def _steered(self, moment: Moment) -> Moment:
        """Nobody is told to have done the flying while one of their crew has the helm."""
        alone = moment.stock.steered and not moment.also
        pilot = alone and self.guide.steering(moment.step.before, moment.event.who)
        return self._recast(moment, moment.stock.steered, crew=pilot) if pilot else moment

    def _introduced(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        """Crew are named before they act. A stunt's outcome means nothing until somebody has tried."""
        for moment in moments:
            facts, lines = moment.event.facts, _given(moment)
            if facts.get("stunt") and lines and not any("who" in placeholders(line) for line in lines):
                yield self._recast(moment, "tries", lines=None)
            crew = str(facts.get("crew", "")).casefold()
            if crew and not any(crew in sentence.casefold() for sentence in self.said):
                yield self._recast(moment, "aboard")
            yield moment

    def _sentence(self, moment: Moment, marks: list[int], before: _Told) -> _Told | None:
        if moment.event.who == NOBODY:
            return None
        who, other, facts = self._who(moment), self._meant(moment, self._other(moment)), self._facts(moment)

        def worded(template: str, pronouns: bool) -> str:
            return fill(_following(before, template, who, other) if pronouns else template, who, other, facts)

        templates = self._templates(moment)
        options = ((line, stocked, worded(line, stocked)) for line, stocked in templates)
        rest = (each for each in options if self.said.isdisjoint(_SENTENCES.split(each[2])))
        fresh = list(islice(rest, _LEEWAY))
        if not fresh and (moment.stock.beat or moment.event.facts.get("lines")):
            # Better a repeat than silence for a main event; a lesser one has its line of dice.
            fresh = [(*each, worded(*each)) for each in templates[:1]]
        if not fresh:
            return None
        template, _, text = min(fresh, key=lambda each: each[1] and self._run(each[2]) > 1)
        if self._run(text) > 2 and not text.startswith("You"):
            others = [] if moment.stock.landmark else [(line, words) for line, _, words in (*fresh, *rest)]
            tried = [(template, worded(template, True)), *others]
            unsaid = (each for each in tried if self.said.isdisjoint(_SENTENCES.split(each[1])))
            template, text = next((each for each in unsaid if self._run(each[1]) < 3), (template, text))
        spent = [
            _mark(template),
            *(_mark(each.event.kind, each.subject) for each in (moment, *moment.also)),
        ]
        self._hear(text)
        self.used.update(spent)
        marks += spent
        return _Told(text, _mentions(template, who, other))

    def _run(self, text: str) -> int:
        """How many sentences running would open as this one does."""
        openings = _openings(text)
        ahead = len(list(takewhile(openings[0].__eq__, openings)))
        return ahead + len(list(takewhile(openings[0].__eq__, self.openings[::-1])))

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
        return facts_of(moment.step.after, self._card(moment), moment.event.facts)

    def _tags(self, moment: Moment) -> set[str]:
        past = {kind for mark, kind in self._marks(moment.subject).items() if mark in self.used}
        card = self._card(moment) if "obstacle" in moment.stock.facts else None
        found = tags.of(moment, self._other(moment), card, self.player, past - set(moment.after))
        if self.scenario.stock_lines == "neutral":
            found -= {*MODES, *(f"vs-{mode}" for mode in MODES), "person", "vs-person"}
        return found

    def _own(self, moment: Moment) -> list[Narration]:
        """The scenario's tables of lines that apply, the most particular first."""
        kind, who, _, facts = moment.event
        place, card, exit = moment.step.after.place, self._card(moment), facts.get("exit")
        found: list[Narration] = []
        if moment.apart or moment.by_stunt:
            return found  # an author's line puts everyone in it at the one door, or gives a cause of its own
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
        arrives = (*filter(None, [place.text]), *place.narration.get("arrives", ()))
        return [*found, {**place.narration, "arrives": arrives}, self.scenario.narration]

    def _fitting(self, moment: Moment) -> list[tuple[str, int, int]]:
        """Every line that fits, with the rank of its table and its weight."""
        if lines := _given(moment):
            return [(line, 0, 1) for line in lines]
        fitting = [
            (line, rank, _FIRST if line == moment.step.after.place.text else 1)
            for rank, table in enumerate(self._own(moment))
            for line in _true_of(moment, table.get(moment.event.kind, ()))
        ]
        stale = moment.stock.once and self.used[_mark(moment.event.kind, moment.event.who)]
        if moment.stock.lines and not stale and (self.scenario.stock_lines != "needed" or not fitting):
            true = self._tags(moment)
            fitting += [
                (line, _STOCK, tags.weight(needs)) for needs, line in tags.fitting(moment.stock, true)
            ]
        return fitting

    def _templates(self, moment: Moment) -> list[tuple[str, bool]]:
        """And whether each is stock. The least used come first, then the longest unseen, then the aptest."""
        landmark = moment.stock.landmark or bool(_given(moment))
        ordered = sorted(self._fitting(moment), key=lambda entry: self._order(entry, landmark))
        return [(line, rank == _STOCK) for line, rank, _ in ordered]

    def _order(self, entry: tuple[str, int, int], landmark: bool) -> tuple[float, ...]:
        line, rank, weight = entry
        uses, seen = self.used[_mark(line)], self.seen.get(_mark(line), 0)
        # A weighted shuffle that depends on nothing but the seed, so an undo or a save tells it alike.
        luck = -log(1 - Random(f"{self.seed} {uses} {line}").random()) / weight
        aptness = rank, not isinstance(line, Said)
        return (uses, *aptness, seen, luck) if landmark else (uses, seen, *aptness, luck)

    def _effect(self, moment: Moment, template: str) -> arithmetic.Effect:
        facts = tuple(fact for fact in self._facts(moment).items() if fact[0] in placeholders(template))
        return arithmetic.Effect(template, self._meant(moment, self._other(moment)), facts)

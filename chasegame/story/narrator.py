"""Chooses the words for what happened, and remembers them so that it does not repeat itself."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from zlib import crc32

from chasegame.engine.game import Played
from chasegame.engine.table import NOBODY
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.scene import Card, Exit, Narration, Scene
from chasegame.rules.terms import BANDS, ENDINGS, MODES
from chasegame.story import stock
from chasegame.story.grammar import YOU, Party, definite, fill, party, together
from chasegame.story.moments import Moment, grouped, paragraphs
from chasegame.words import capital

_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"”])\s+")
_CROWD = 4  # with more rolls than this in a paragraph, only their totals are shown
_NEWS = frozenset({"again", "narrow", "hurt", "last", "point-blank"})  # tags that notice the story so far


class Line(NamedTuple):
    kind: str  # title, story, dice, round, goal or note
    text: str
    marks: tuple[int, ...] = ()  # the templates and events that it used up
    chase: Chase[Any] | None = None  # for a round's heading, the state to draw; not saved


def _mark(*parts: object) -> int:
    return crc32(repr(parts).encode())


class Narrator:
    def __init__(self, scene: Scene, rules: str, seed: int, player: int = NOBODY) -> None:
        self.scene, self.seed, self.player = scene, seed, player
        self.stock, self.guide = stock.events(rules), sets.guide(rules)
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
        return YOU if who == self.player else party(self.scene.cast[who])

    def counterpart(self, chase: Chase[Any], who: int) -> int:
        """`$other`, when an event names nobody: the lead, or for the lead its nearest pursuer."""
        if who != chase.lead:
            return chase.lead
        runners = chase.runners
        return min(
            chase.followers,
            key=lambda other: (
                not chase.pursues(other),
                not (runners[other].in_chase or chase.ending),
                other != self.player,
                runners[other].band,
                other,
            ),
        )

    def say(self, template: str, chase: Chase[Any], who: int, **facts: str) -> str:
        other = self.party(self.counterpart(chase, who))
        return fill(template, self.party(who), other, {"place": chase.place.name, **facts})

    def opening(self, chase: Chase[Any]) -> list[Line]:
        seat = self.scene.cast[self.player] if self.player != NOBODY else None
        intro = self.say(
            (seat and seat.intro) or self.scene.intro or self.scene.blurb.replace("$", "$$"), chase, 0
        )
        lines = [
            Line("title", self.scene.title),
            *(Line("story", part) for part in intro.split("\n\n") if part),
        ]
        if seat and seat.goal:
            lines.append(Line("goal", self.say(seat.goal, chase, 0)))
        return lines

    def tell(self, steps: Iterable[Played[Chase[Any]]]) -> Iterator[Line]:
        for paragraph in paragraphs(steps, self.stock):
            if paragraph[0].event.kind == "round":
                chase = paragraph[0].step.after
                yield Line("round", f"Round {chase.round} of {self.scene.rounds}", chase=chase)
                continue
            marks: list[int] = []
            sentences = [self._sentence(moment, marks) for moment in grouped(paragraph, self.player)]
            for part in " ".join(filter(None, sentences)).split("\n\n"):
                if part:
                    yield Line("story", part, tuple(marks))
                    marks = []
            if arithmetic := self._arithmetic(paragraph):
                yield Line("dice", arithmetic, tuple(marks))

    def _sentence(self, moment: Moment, marks: list[int]) -> str:
        if moment.event.who == NOBODY:
            return ""
        moments = [moment, *moment.also]
        who = together([self.party(each.event.who) for each in moments])
        other, facts = self._other(moment), self._facts(moment)
        chosen, spent = "", []
        for template in self._templates(moment):
            text = fill(template, who, self.party(other), facts)
            fresh = self.said.isdisjoint(_SENTENCES.split(text))
            # Better a repeat than silence for a main event; a lesser one has its line of dice.
            if fresh or (not chosen and (moment.stock.beat or not moment.stock.effect)):
                chosen, spent = text, [_mark(template)]
            if fresh:
                break
        if chosen:
            spent += [_mark(each.event.kind, each.event.who) for each in moments]
        self.said.update(_SENTENCES.split(chosen))
        self.used.update(spent)
        marks += spent
        return chosen

    def _other(self, moment: Moment) -> int:
        event = moment.event
        return event.other if event.other != NOBODY else self.counterpart(moment.step.after, event.who)

    def _card(self, moment: Moment) -> Card | None:
        named = moment.event.facts.get("obstacle")
        return named if isinstance(named, Card) else moment.step.after.obstacle or moment.step.before.obstacle

    def _facts(self, moment: Moment) -> dict[str, str]:
        chase = moment.step.after
        facts = {"place": chase.place.name}
        for name, value in moment.event.facts.items():
            if isinstance(value, Exit):
                facts |= {"exit": value.name, "destination": self.scene.place_named[value.to].name}
            elif name == "band" and isinstance(value, int):
                facts[name] = self.guide.band_name(chase, value)
            else:
                facts[name] = str(value)
        if card := self._card(moment):
            facts |= {"obstacle": card.name, "the_obstacle": definite(card.name)}
            facts["danger"] = f"{card.size} {card.kind}, {self.guide.obstacle(chase, card)}"
        return facts

    def _tags(self, moment: Moment) -> set[str]:
        kind, who, _, facts = moment.event
        before, chase = moment.step.before, moment.step.after
        cast, other = self.scene.cast, self._other(moment)
        modes = {cast[each.event.who].mode for each in (moment, *moment.also)}
        tags = {chase.place.terrain, f"vs-{cast[other].mode}", *str(facts.get("how", "")).split()}
        tags |= modes if len(modes) == 1 else set()
        if "obstacle" in moment.stock.facts and (card := self._card(moment)):
            tags |= {card.kind, card.size}
        if isinstance(band := facts.get("band"), int) and (not moment.also or not band):
            tags.add(BANDS[band])
        single = not moment.also
        for tag, holds in (
            ("many", moment.also),
            ("one", single),
            (cast[who].temper, single),
            ("again", single and self.used[_mark(kind, who)]),
            ("hurt", single and before.runners[who].wear() >= 0.5),
            ("narrow", single and moment.rolls and moment.rolls[-1][1].narrow),
            ("last", chase.round == self.scene.rounds),
            ("first", chase.round == 1),
            ("onward", chase.round > 1),
            ("race" if self.scene.catch == "overtake" else "hunt", True),
            ("lead" if who == chase.lead else "pursuer" if chase.pursues(who) else "escort", True),
            ("you" if who == self.player else "not-you", True),
        ):
            if holds:
                tags.add(tag)
        return tags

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
        if speaker != NOBODY and not moment.also:
            found.append(self.scene.cast[speaker].narration)
        return [
            *found,
            {"arrives": (place.text,)} if place.text else {},
            place.narration,
            self.scene.narration,
        ]

    def _templates(self, moment: Moment) -> list[str]:
        """Every line that fits, best first: the least used, then the scenario's own, then the most apt."""
        kind = moment.event.kind
        fitting = [
            (rank, line) for rank, table in enumerate(self._own(moment)) for line in table.get(kind, ())
        ]
        if self.scene.stock_lines != "needed" or not fitting:
            tags = self._tags(moment)
            if self.scene.stock_lines == "neutral":
                tags -= set(MODES)
            fitting += [
                (20 - len(needs) - len(needs & _NEWS), line)
                for needs, line in moment.stock.lines
                if needs <= tags
            ]

        def order(entry: tuple[int, str]) -> tuple[int, float]:
            rank, line = entry
            uses = self.used[_mark(line)]
            luck = crc32(f"{line}{self.seed}{uses}".encode()) * 2654435761 % 2**32 / 2**32
            return uses, rank + luck * (1.8 if rank > 10 else 0.9)

        return [line for _, line in sorted(fitting, key=order)]

    def _arithmetic(self, paragraph: list[Moment]) -> str:
        crowded = sum(len(moment.rolls) for moment in paragraph) > _CROWD
        parts: list[str] = []
        speaking = NOBODY
        for moment in paragraph:
            for who, working in moment.rolls:
                name = "" if who in (NOBODY, speaking) else f"{capital(self.party(who).name)}: "
                parts.append(name + (working.brief if crowded and parts else working.line))
                speaking = who
            if effect := self._effect(moment, speaking if parts else NOBODY):
                if parts and moment.event.who == speaking:
                    parts[-1] += f", {effect}"
                else:
                    parts.append(capital(effect))
                speaking = moment.event.who
        return " · ".join(parts)

    def _effect(self, moment: Moment, speaking: int) -> str:
        template, who = moment.stock.effect, moment.event.who
        if not template:
            return ""
        if who == speaking:
            template = template.removeprefix("$who ")
        return fill(template, self.party(who), self.party(self._other(moment)), self._facts(moment), False)

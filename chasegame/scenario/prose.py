"""Checks an author's narration against the events and placeholders that the narrator knows."""

from collections.abc import Collection, Sequence

from chasegame.forms.kinds import stray
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.scenario import Card, Entrant, Narration
from chasegame.story.grammar import placeholders
from chasegame.story.stock import Stock, events
from chasegame.words import listed, nearest

_MEANS_AN_ENDING = ("win", "wins", "won", "lose", "loss", "lost", "victory", "defeat", "end", "ending")
_ENDINGS = (
    "A chase ends as escaped or outlasted, which the lead wins, or as caught or wrecked, which it loses."
)


class Proofreader:
    """Reads a rule set's stock lines only when it must, because most scenarios never need the other sets'."""

    def __init__(self, supported: Sequence[str] = (), endings: Collection[str] = ()) -> None:
        self.supported, self.endings = supported, endings
        self.sets = [*supported, *(name for name in sets.forms() if name not in supported)]
        self.always = Stock().placeholders

    def runner(self, runner: Entrant, spot: Spot) -> None:
        self.passage(runner.intro, spot.at("intro"))
        self.passage(runner.goal, spot.at("goal"))
        self.narration(runner.narration, spot)

    def card(self, card: Card, spot: Spot) -> None:
        self.passage(card.text, spot.at("text"), "obstacle")
        self.narration(card.narration, spot)

    def narration(self, narration: Narration | None, owner: Spot) -> None:
        table = owner.at("narration")
        for event, lines in (narration or {}).items():
            if any(event in events(name) for name in self.sets):
                for index, line in enumerate(lines or ()):
                    self.passage(line, table.at(event, index), event)
            else:
                known = dict.fromkeys(kind for name in self.sets for kind in events(name))
                advice = _ENDINGS if event in _MEANS_AN_ENDING else stray(event, known, table).advice
                if event in self.endings:
                    advice = "The lines of one of the [[endings]] go in its own text."
                table.at(event).report(f"There is no event called {event}. {advice}")

    def passage(self, text: str | None, spot: Spot, event: str = "") -> None:
        for word in dict.fromkeys(placeholders(text or "")):
            if word not in self.always and word not in (known := self._known(event)):
                close = nearest(word, known)
                main = [
                    f"${each}"
                    for each in known
                    if each in ("who", "other", "place") or each not in self.always
                ]
                advice = f"Did you mean ${close}?" if close else f"It can use {listed(main)}, and pronouns."
                spot.report(f"${word[:40]} stands for nothing here. {advice} For a dollar sign, write $$.")

    def _known(self, event: str) -> Sequence[str]:
        """What the event supplies under every set in which it can happen."""
        for names in (self.supported, self.sets) if event else ():
            if found := [events(name)[event].placeholders for name in names if event in events(name)]:
                return [word for word in found[0] if all(word in words for words in found)]
        return self.always

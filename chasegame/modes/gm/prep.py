"""A scenario's prep sheet, as Markdown to print."""

from collections.abc import Iterator, Sequence

from chasegame.authoring.describing import Describer, Piece
from chasegame.modes.gm.board import things_of
from chasegame.modes.gm.sheets import inline, page, table
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.parties import roster
from chasegame.rules.referee import referee_for
from chasegame.rules.route import OBSTACLE_ON
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Exit, Place, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.story.facts import facts_of
from chasegame.story.grammar import fill
from chasegame.story.narrator import Narrator
from chasegame.words import capital, counted, listed

_CATCHES = {"hold": "", "board": " Only getting aboard counts as a catch.", "overtake": " It is a race."}


def _list(pieces: Sequence[Piece]) -> list[str]:
    lines = []
    for piece in pieces:
        lines.append(f"- **{inline(capital(piece.name))}:** {inline(piece.terms)}.")
        lines += [f"  - {inline(line)}" for line in piece.lines]
    return lines


def _bullet(line: str) -> str:
    """A member's numbers are indented under its name."""
    return f"{'  ' if line.startswith(' ') else ''}- {inline(line)}"


class Prep:
    def __init__(self, scenario: Scenario, rules: str, saved: Chase | None = None) -> None:
        self.scenario, self.rules = scenario, rules
        self.guide, self.referee = guide_to(rules), referee_for(rules)
        self.chase: Chase = saved.copy() if saved else Chase(scenario, rule_set(rules))
        self.narrator = Narrator(scenario, rules, 0)
        self.words = Describer(self.chase.copy(), self._words)

    def sheet(self) -> str:
        scenario = self.scenario
        terms = f"The {self.rules} rules. The finish line is the end of round {scenario.rounds}."
        if self.chase.round:
            terms += f" As saved, it is round {self.chase.round}, in {inline(self.chase.place.name)}."
        opening = [line.text for line in self.narrator.opening(self.chase) if line.kind == "story"]
        pieces = {name: _list(found) for name, found in self.words.sections().items()}
        pieces["Endings"] += [
            f"- **{capital(ending)}:** {inline(self._words(lines[0]) + self.words.proviso(lines[0]))}"
            for ending in ENDINGS
            if (lines := scenario.narration.get(ending))
        ]
        return page(
            [
                f"# {inline(scenario.title)}",
                inline(scenario.credit),
                f"{terms}{_CATCHES[scenario.catch]} Quoted lines are for reading aloud.",
                *(f"> {inline(line)}" for line in opening),
                "## Runners",
                *map(self._runner, range(len(scenario.cast))),
                "## Route",
                *(block for place in scenario.places for block in self._place(place)),
                *self._script(),
                *self._brought(),
                *(page([f"## {name}", "\n".join(lines)]) for name, lines in pieces.items() if lines),
            ]
        )

    def stunts(self) -> list[str]:
        """As plain text."""
        found = self.words.sections()["Stunts"]
        lines = [
            line
            for each in found
            for line in (f"{each.name}: {each.terms}.", *(f"  {line}" for line in each.lines))
        ]
        return lines or ["This chase has no stunts. To make one up, use check."]

    def _words(self, template: str, who: int = 0, card: Card | None = None) -> str:
        chase, party = self.chase, self.narrator.party
        return fill(template, party(who), party(self.narrator.counterpart(chase, who)), facts_of(chase, card))

    def _danger(self, card: Card) -> str:
        return f"{card.size} {card.kind}, {self.guide.obstacle(self.chase, card)}"

    def _runner(self, who: int) -> str:
        entrant, seat = self.scenario.cast[who], self.words.seat(who)
        if self.chase.round and (who == self.chase.lead or not who or not self.chase.runners[who].in_chase):
            seat = "the lead" if who == self.chase.lead else self.chase.runners[who].range.replace("-", " ")
        about = ", ".join(filter(None, (seat, entrant.mode.replace("foot", "on foot"), entrant.temper)))
        traits = "; ".join(filter(None, (entrant.strength, entrant.weakness)))
        lines = [capital(traits), *roster.sheet(self.chase, who), *roster.condition(self.chase, who)]
        lines += things_of(self.chase, who) if self.chase.round else []
        heading = f"**{inline(capital(entrant.name))}** ({inline(entrant.id)}): {about}."
        return page([heading, "\n".join(_bullet(line) for line in lines if line)])

    def _place(self, place: Place) -> Iterator[str]:
        self.chase.place = place
        named, deck = self.scenario.place_named, self.scenario.decks[place]
        start = " (the start)" if place is self.scenario.places[0] else ""
        yield f"### {inline(capital(place.name))}{start}"
        yield (f"> {inline(self._words(place.text))}" if place.text else "")
        ground = self.referee.ground(self.chase)
        onward = listed([named[name].name for name in dict.fromkeys(place.next)], "or")
        lines = [
            f"{capital(place.terrain)} terrain, {'no ' if not place.cover else ''}cover: {ground}.",
            (f"After {counted(place.rounds, 'round')}, on to {onward}." if onward else ""),
            *map(self._exit, place.exits),
            *self.words.words(place),
            f"An obstacle appears on {OBSTACLE_ON[place.terrain]} or more on a d20."
            if deck
            else "No obstacles.",
        ]
        yield "\n".join(f"- {inline(line)}" for line in lines if line)
        rows, drawn = [], 0
        for card in deck:
            faces = f"{drawn + 1}" + (f" to {drawn + card.copies}" if card.copies > 1 else "")
            rows.append((faces, card.name, self._danger(card), self._words(card.text, 0, card)))
            drawn += card.copies
        yield (table((f"Of {drawn}", "Obstacle", "Numbers", "Read aloud"), rows) if rows else "")

    def _exit(self, exit: Exit) -> str:
        way = f"Exit: {exit.name}, to {self.scenario.place_named[exit.to].name}"
        return "; ".join(filter(None, (way, self.words.conditions(exit), self.referee.exit(exit)))) + "."

    def _script(self) -> list[str]:
        rows = [(number, *self._anywhere(card)) for number, card in sorted(self.scenario.script.items())]
        heading = ("Round", "Obstacle", "Numbers", "Read aloud")
        return ["## Scripted obstacles", table(heading, rows)] if rows else []

    def _brought(self) -> list[str]:
        named = self.words.reach.brought | self.words.reach.faced
        rows = [self._anywhere(card) for card in self.scenario.obstacles if card.id in named]
        heading = ("Obstacle", "Numbers", "Read aloud")
        return ["## Obstacles that stunts and events bring", table(heading, rows)] if rows else []

    def _anywhere(self, card: Card) -> tuple[str, str, str]:
        """Where the chase will be by then is not known, so the numbers are given for every place."""
        alike: dict[str, list[str]] = {}
        for place in self.scenario.places:
            self.chase.place = place
            alike.setdefault(self.guide.obstacle(self.chase, card), []).append(place.name)
        numbers = "; ".join(
            words + (f" in {listed(names, 'or')}" if len(alike) > 1 else "") for words, names in alike.items()
        )
        return card.name, f"{card.size} {card.kind}: {numbers}", self._words(card.text, 0, card)

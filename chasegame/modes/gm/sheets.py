"""Markdown to print: a scenario's prep sheet, and the whole rulebook."""

from collections.abc import Iterable, Iterator, Sequence

from chasegame import rulebook
from chasegame.modes.chase.export import escaped
from chasegame.modes.gm import reference
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.referee import referee_for
from chasegame.rules.route import OBSTACLE_ON
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Follower, Place, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.story.grammar import definite, fill
from chasegame.story.narrator import Narrator
from chasegame.words import capital, counted, listed

_CATCHES = {"hold": "", "board": " Only getting aboard counts as a catch.", "overtake": " It is a race."}


def _inline(text: object) -> str:
    return escaped(str(text))


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[*map(_inline, heading)], ["---"] * len(heading), *([*map(_inline, row)] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def everything() -> str:
    """docs/rules.md."""
    names = list(sets.forms())
    books = {name: rulebook.entries(name) for name in names}
    shared = set.intersection(*(set(book.values()) for book in books.values()))

    def section(title: str, rules: str, common: bool) -> Iterator[str]:
        yield f"## {title}"
        yield "" if common else reference.table(rules)
        for topic in rulebook.topics(rules).values():
            if own := [entry for entry in topic.rules if (entry in shared) == common]:
                yield f"### {topic.title}"
                yield "\n".join(f"- **{entry.tag}** {escaped(entry.text)}" for entry in own)

    counts = [
        (tag, meaning, *(sum(entry.tag == tag for entry in book.values()) for book in books.values()))
        for tag, meaning in rulebook.TAGS.items()
    ]
    links = listed([f"[{name}](#the-{name}-rules)" for name in names])
    blocks = [
        "# The rules",
        f"There are three rule sets, {links}, over [a common core](#common-to-all). "
        "Each rule has a tag that says where it comes from, and the table counts them.",
        _table(("Tag", "Meaning", *names), counts),
        "`chasegame rules WORDS --rules SET` searches a set, and `chasegame rules ruling` lists its rulings. "
        "This page is generated from `content/rulebook/`, `content/reference/` and the engine's numbers: "
        "`chasegame rules --all > docs/rules.md`.",
        *section("Common to all", names[0], common=True),
    ]
    return _page(blocks + [block for name in names for block in section(f"The {name} rules", name, False)])


class Prep:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.scenario, self.rules = scenario, rules
        self.guide, self.referee = guide_to(rules), referee_for(rules)
        self.chase: Chase = Chase(scenario, rule_set(rules))
        self.narrator = Narrator(scenario, rules, 0)

    def sheet(self) -> str:
        scenario = self.scenario
        terms = f"The {self.rules} rules. The finish line is the end of round {scenario.rounds}."
        opening = [line.text for line in self.narrator.opening(self.chase) if line.kind == "story"]
        endings = [
            f"- **{capital(ending)}:** {_inline(self._words(lines[0]))}"
            for ending in ENDINGS
            if (lines := scenario.narration.get(ending))
        ]
        return _page(
            [
                f"# {_inline(scenario.title)}",
                f"{terms}{_CATCHES[scenario.catch]} Quoted lines are for reading aloud.",
                *(f"> {_inline(line)}" for line in opening),
                "## Runners",
                *map(self._runner, range(len(scenario.cast))),
                "## Route",
                *(block for place in scenario.places for block in self._place(place)),
                *self._script(),
                *(["## Endings", "\n".join(endings)] if endings else []),
            ]
        )

    def _words(self, template: str, card: Card | None = None) -> str:
        chase, party = self.chase, self.narrator.party
        facts = {"place": chase.place.name}
        if card:
            facts |= {
                "obstacle": card.name,
                "the_obstacle": definite(card.name),
                "danger": self._danger(card),
            }
        return fill(template, party(chase.lead), party(self.narrator.counterpart(chase, chase.lead)), facts)

    def _danger(self, card: Card) -> str:
        return f"{card.size} {card.kind}, {self.guide.obstacle(self.chase, card)}"

    def _runner(self, who: int) -> str:
        entrant, seat = self.scenario.cast[who], "the lead"
        if isinstance(entrant, Follower):
            seat = f"{entrant.side} at {self.guide.band_name(self.chase, self.chase.runners[who].band)}"
            seat += f", from round {entrant.arrives}" if entrant.arrives else ""
        about = ", ".join(filter(None, (seat, entrant.mode.replace("foot", "on foot"), entrant.temper)))
        traits = "; ".join(filter(None, (entrant.strength, entrant.weakness)))
        lines = [capital(traits), *self.guide.sheet(self.chase, who), *self.guide.condition(self.chase, who)]
        heading = f"**{_inline(capital(entrant.name))}** ({_inline(entrant.id)}): {about}."
        return _page([heading, "\n".join(f"- {_inline(line)}" for line in lines if line)])

    def _place(self, place: Place) -> Iterator[str]:
        self.chase.place = place
        named, deck = self.scenario.place_named, self.scenario.decks[place]
        start = " (the start)" if place is self.scenario.places[0] else ""
        yield f"### {_inline(capital(place.name))}{start}"
        yield (f"> {_inline(self._words(place.text))}" if place.text else "")
        ground = self.referee.ground(self.chase)
        onward = listed([named[name].name for name in dict.fromkeys(place.next)], "or")
        lines = [
            f"{capital(place.terrain)} terrain, {'no ' if not place.cover else ''}cover: {ground}.",
            (f"After {counted(place.rounds, 'round')}, on to {onward}." if onward else ""),
            *(
                "; ".join(
                    filter(None, (f"Exit: {exit.name}, to {named[exit.to].name}", self.referee.exit(exit)))
                )
                + "."
                for exit in place.exits
            ),
            f"An obstacle appears on {OBSTACLE_ON[place.terrain]} or more on a d20."
            if deck
            else "No obstacles.",
        ]
        yield "\n".join(f"- {_inline(line)}" for line in lines if line)
        rows, drawn = [], 0
        for card in deck:
            faces = f"{drawn + 1}" + (f" to {drawn + card.copies}" if card.copies > 1 else "")
            rows.append((faces, card.name, self._danger(card), self._words(card.text, card)))
            drawn += card.copies
        yield (_table((f"Of {drawn}", "Obstacle", "Numbers", "Read aloud"), rows) if rows else "")

    def _script(self) -> list[str]:
        """Where the chase will be by then is not known, so the numbers are given for every place."""
        rows = []
        for number, card in sorted(self.scenario.script.items()):
            alike: dict[str, list[str]] = {}
            for place in self.scenario.places:
                self.chase.place = place
                alike.setdefault(self.guide.obstacle(self.chase, card), []).append(place.name)
            numbers = "; ".join(
                words + (f" in {listed(names, 'or')}" if len(alike) > 1 else "")
                for words, names in alike.items()
            )
            rows.append(
                (number, card.name, f"{card.size} {card.kind}: {numbers}", self._words(card.text, card))
            )
        return (
            ["## Scripted obstacles", _table(("Round", "Obstacle", "Numbers", "Read aloud"), rows)]
            if rows
            else []
        )

"""An adventure as checked, frozen values. These classes also define the keys of an adventure file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from chasegame.forms.changes import Keys
from chasegame.forms.form import Form, cross_check, key, subtables
from chasegame.forms.kinds import Id, Kind, ListOf, Named, Prose, Text, Whole, Word
from chasegame.forms.spot import Data, Spot
from chasegame.rules import sets
from chasegame.rules.pieces import IDS, MOST_ENDINGS, Conditional, Item, Stunt
from chasegame.rules.scenario import SKILLS, STUNTS, Cover
from chasegame.rules.terms import PRONOUNS
from chasegame.scenario.mentions import THINGS, mentioned
from chasegame.scenario.opening import with_skills

MOST_SCENES, MOST_CHASES = 500, 50

Held = frozenset[str]  # the ids of the player's character and things
_MOST_THINGS = 200  # which leaves room in a chase for its own


class NameOrKeys(Kind):
    wants = "a file's name or a shipped scenario's id, in quotes, or else a table"

    def read(self, value: object, spot: Spot) -> object:
        return value if value and isinstance(value, dict | str) else self.reject(value, spot)


@dataclass(frozen=True, eq=False, kw_only=True)
class Happening:
    text: str = key(Prose(), "What the story says.", "")
    gain: tuple[str, ...] = key(IDS, "The things that the player gains.", ())
    lose: tuple[str, ...] = key(IDS, "The things that the player loses.", ())

    def leaves(self, held: Held) -> Held:
        return held.difference(self.lose).union(self.gain) if self.gain or self.lose else held


@dataclass(frozen=True, eq=False, kw_only=True)
class Character(Happening):
    id: str = key(Id(), "What players type to pick this character, and what conditions call it.")
    name: str = key(Text(), "Its name, which $name stands for.")
    about: str = key(Text(500), "Follows the name in the list of characters: how it plays.", "")
    pronoun: str = key(Word(*PRONOUNS), "As in a scenario.", "they")
    sheets: Mapping[str, object] = subtables(partial(sets.shapes, "runner"), "Its sheet for this rule set.")

    @property
    def start(self) -> Held:
        return self.leaves(frozenset([self.id]))


@dataclass(frozen=True, eq=False, kw_only=True)
class Thing(Item):
    harm: int = key(Whole(1, 100), "It is gained by ending a chase at least this badly hurt.", 0)
    text: str = key(Prose(), "What the story says when harm brings it.", "")
    stunts: tuple[Stunt, ...] = key(STUNTS, "The player's moves in any chase, while it is held.", ())
    points: int = key(Whole(-10_000, 10_000), "What it adds to the player's score, while it is held.", 0)

    def names(self, keys: Collection[str]) -> frozenset[str]:
        """The things that its stunts name under these keys."""
        return frozenset(mentioned([stunt.written for stunt in self.stunts or () if stunt], keys))


@dataclass(frozen=True, eq=False, kw_only=True)
class Passage(Conditional, Happening):
    to: str = key(Id(), "Leaves the scene at once, for this scene or chase.", "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Outcome(Happening):
    to: str = key(Id(), "The id of the scene or chase that comes next.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Branch(Outcome):
    id: str = key(Id(), "The id of one of the scenario's own endings.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Option(Conditional, Outcome):
    id: str = key(Id(), "What players type.")
    label: str = key(Text(500), "What the player would do.")
    note: str = key(Text(500), "What is at stake, shown beside the label.", "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene(Happening):
    """What authors call a scene. In the code, a Scenario is a chase's."""

    id: str = key(Id(), "What to calls this scene.")
    title: str = key(Text(), "A heading.", "")
    passages: tuple[Passage, ...] = key(ListOf(Form(Passage), 50), "Told after the text, if they fit.", ())
    choices: tuple[Option, ...] = key(ListOf(Form(Option), 20), "What the player may do.", ())
    to: str = key(Id(), "Goes straight on to this scene or chase.", "")
    map: tuple[str, ...] = key(ListOf(Text(500), 50), "The lines that the map command shows here.", ())
    ending: str = key(Word("win", "loss"), "Ends the adventure.", "")

    @cross_check("choices", "to", "ending")
    def _one_way_on(self, spot: Spot) -> None:
        given = [name for name in ("choices", "to", "ending") if getattr(self, name)]
        if given[1:]:
            spot.at(given[-1]).report(f"This scene has both {given[0]} and {given[-1]}. Keep one.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Change(Conditional):
    text: str = key(Prose(), "What the story says as the chase begins.", "")
    add: Data = key(Keys(), "Numbers to add to the scenario's, and entries to add to its lists.", {})
    set: Data = key(Keys(), "Values to put in place of the scenario's.", {})
    remove: tuple[str, ...] = key(ListOf(Text(), 50), 'What to take out, such as "pursuers.hask".', ())

    def names(self, keys: Collection[str]) -> frozenset[str]:
        return frozenset(mentioned([self.add, self.set], keys))


@dataclass(frozen=True, eq=False, kw_only=True)
class Leg:
    """One of the adventure's chases."""

    id: str = key(Id(), "What to calls this chase.")
    scenario: Any = key(NameOrKeys(), "A file in the adventure's folder, a shipped id, or a whole scenario.")
    play_as: str = key(Id(), "The runner whose seat the player takes; the scenario's own if absent.", "")
    changes: tuple[Change, ...] = key(ListOf(Form(Change), 50), "How the story so far alters it.", ())
    won: Outcome = key(Form(Outcome), "What follows if the player's side wins.")
    lost: Outcome = key(Form(Outcome), "What follows if it loses.")
    endings: tuple[Branch, ...] = key(
        ListOf(Form(Branch), MOST_ENDINGS), "What follows a named ending, in place of won or lost.", ()
    )

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (self.won, self.lost, *self.endings)

    def changes_for(self, held: Held) -> list[Change]:
        return [change for change in self.changes if change.fits(held)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Plot(Cover):
    intro: str = key(Prose(), "The opening, before a character is picked.", "")
    rules: str = key(Named("rule set", sets.forms), "The rule set of all its chases.")
    skills: tuple[str, ...] = key(SKILLS, "More skills, for its characters and all its chases.", ())
    characters: tuple[Character, ...] = key(ListOf(Form(Character), 10, 1), "Who the player can be.")
    things: tuple[Thing, ...] = key(ListOf(Form(Thing), _MOST_THINGS), "Whatever carries over.", ())
    scenes: tuple[Scene, ...] = key(ListOf(Form(Scene), MOST_SCENES, 1), "The first is the start.")
    chases: tuple[Leg, ...] = key(ListOf(Form(Leg), MOST_CHASES, 1), "The chases that scenes lead to.")

    @cached_property
    def stops(self) -> dict[str, Scene | Leg]:
        return {**{leg.id: leg for leg in self.chases}, **{scene.id: scene for scene in self.scenes}}

    @cached_property
    def endings(self) -> list[Scene]:
        return [scene for scene in self.scenes if scene.ending]

    def character(self, held: Held) -> Character | None:
        return next((each for each in self.characters if each.id in held), None)

    def shown(self, held: Held) -> list[Thing]:
        return [thing for thing in self.things if thing.id in held and thing.shown]

    def score(self, held: Held) -> int | None:
        """None in an adventure that keeps no score."""
        points = {thing.id: thing.points for thing in self.things if thing.points}
        return sum(points.get(name, 0) for name in held) if points else None

    def carried(self, changes: Sequence[Change], held: Held) -> list[Thing]:
        """The things that enter a chase: those that are held, and any that its additions name."""
        names = held.union(*(change.names(THINGS) for change in changes))
        found: list[Thing] = []
        while (more := [thing for thing in self.things if thing.id in names]) != found:
            found, names = more, names.union(*(thing.names(THINGS) for thing in more))
        return found

    def wound(self, held: Held, harm: int) -> Thing | None:
        """The worst that this much harm brings, of those that the player does not have yet."""
        due = [thing for thing in self.things if 0 < thing.harm <= harm and thing.id not in held]
        return max(due, key=lambda thing: thing.harm, default=None)


PLOT = Form(Plot)


def read_plot(data: Data, spot: Spot) -> Plot:
    plot: Plot = PLOT.read(data, with_skills(data, spot))
    return plot

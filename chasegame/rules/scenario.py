"""A scenario as checked, frozen values. These classes also define the keys of a scenario file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from chasegame.forms.form import Form, cross_check, key, subtables
from chasegame.forms.kinds import (
    Base,
    Flag,
    Id,
    ListOf,
    MapOf,
    Named,
    NewSkill,
    Prose,
    Span,
    Text,
    Whole,
    Word,
)
from chasegame.forms.spot import Data, Spot
from chasegame.levels import LEVELS, Policy
from chasegame.rules import readymade, sets
from chasegame.rules.pieces import (
    MOST_ENDINGS,
    MOST_EVENTS,
    MOST_STUNTS,
    MOST_THINGS,
    ROUND,
    WORDS,
    Conditions,
    Event,
    NamedEnding,
    Sentences,
    Stunt,
    Thing,
)
from chasegame.rules.pieces import MOST_ROUNDS as MOST_ROUNDS
from chasegame.rules.terms import (
    BANDS,
    CATCHES,
    KINDS,
    MEDIUM,
    MODES,
    PRONOUNS,
    ROLES,
    SIDES,
    SIZES,
    TEMPERS,
    TERRAINS,
    Catch,
    Kind,
    Mode,
    Role,
    Side,
    Size,
    Terrain,
)
from chasegame.words import capital

FORMAT = 1
MOST_RUNNERS, MOST_PLACES, MOST_CARDS = 50, 200, 1000
MOST_MEMBERS = 8
MOST_COPIES = 5000  # of all the cards together

Narration = Mapping[str, tuple[str, ...]]
_LINES = MapOf(Sentences(), noun="event")
_DECKS = ListOf(Named("shipped deck", readymade.deck_names, "deck"), 20)
KITS = ListOf(Text(), 10)
STUNTS = ListOf(Form(Stunt), MOST_STUNTS)
_LABELS = MapOf(Text(), noun="move")
SKILLS = ListOf(NewSkill(), 50)
_POLICY = Word(*LEVELS, "rote", "autopilot", "random")
_WISHES = (
    "wins", "median_rounds", "over_autopilot", "over_rote", "flat", "over_by_round_2", "commonest_action",
    "all_seen",
)  # fmt: skip


@dataclass(frozen=True, eq=False, kw_only=True)
class Entrant:
    """What the lead and its followers have in common."""

    use: str = key(
        Base("ready-made runner", readymade.runners, "runner"), "Supplies every key that you leave out.", ""
    )
    id: str = key(Id(), "What players type to name this runner.")
    name: str = key(Text(), 'Its name in mid-sentence, such as "Ilse" or "the warden".')
    mode: Mode = key(Word(*MODES), "How it travels.", "foot")
    pronoun: str = key(Word(*PRONOUNS), "By default, they on foot or mounted and it otherwise.", "")
    plural: bool = key(Flag(), 'Whether the name takes a plural verb, as "the twins" does.', False)
    temper: str = key(Word(*TEMPERS), "How the computer likes to play it.", "")
    strength: str = key(Text(), "What it is good at, in a few words that opponents see.", "")
    weakness: str = key(Text(), "What it is bad at, in a few words that opponents see.", "")
    intro: str = key(Prose(), "The opening for a player who takes this runner, in place of the usual.", "")
    goal: str = key(Prose(), "What a player who takes this runner must do.", "")
    narration: Narration = key(_LINES, "Lines for events that befall this runner.", {})
    labels: Mapping[str, str] = key(
        _LABELS, 'Its moves in the story\'s words: attack = "Sling a stone at $other".', {}
    )
    sheets: Mapping[str, Any] = subtables(partial(sets.shapes, "runner"), "Its sheet for this rule set.")
    stunts: tuple[Stunt, ...] = key(STUNTS, "Moves that only this runner has.", ())
    written: Data = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Member(Entrant):
    """One of a party."""

    vital: bool = key(Flag(), "Whether the chase is lost without this member of a party.", False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Lead(Entrant):
    """The runner in front, or a party."""

    members: tuple[Member, ...] = key(
        ListOf(Form(Member), MOST_MEMBERS, 2), "Makes it a party, whose members have the sheets.", ()
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Follower(Entrant):
    """A runner behind the lead."""

    range: int = key(Word(*BANDS, numbered=True), "Its starting range from the lead.", MEDIUM)
    side: Role = key(
        Word(*ROLES), "Pursuers win together, a rival alone, an escort with the lead.", "pursuer"
    )
    arrives: int | None = key(
        Whole(0, MOST_ROUNDS), "A latecomer waits until this round; with 0, until a result calls it.", None
    )
    hazard: bool = key(
        Flag(), "A flood, a fire or a boulder: it rolls for range, and does nothing else.", False
    )
    relentless: bool = key(Flag(), "Whether it comes on again after catching one of a party.", False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Exit(Conditions):
    """A way out of a place, which the lead may take."""

    id: str = key(Id(), "What players type after take.")
    name: str = key(Text(), 'Its name in mid-sentence, such as "the laundry chute".')
    to: str = key(Id(), "The id of the place that it leads to.")
    label: str = key(Text(), 'Taking it, in the story\'s words, such as "Ride the hoist down".', "")
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())
    narration: Narration = key(_LINES, "Lines for taking it, or failing to.", {})
    numbers: Mapping[str, Any] = subtables(partial(sets.shapes, "exit"), "Its numbers in this rule set.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Place:
    """One stretch of the route."""

    id: str = key(Id(), "What exits, next and obstacles call this place.")
    name: str = key(Text(), 'Its name in mid-sentence, such as "the night market".')
    terrain: Terrain = key(
        Word(*TERRAINS), "How cramped it is: the tighter, the harder and the more obstacles."
    )
    cover: bool = key(Flag(), "Whether there is anywhere to hide.", False)
    rounds: int = key(ROUND, "How long the chase stays here. Goes with next.", 0)
    next: tuple[str, ...] = key(ListOf(Id(), MOST_PLACES, 1), "Where it may go on to, equally likely.", ())
    deck: tuple[str, ...] = key(_DECKS, "A deck, shipped or from a kit, or a list of them, to deal here.", ())
    exits: tuple[Exit, ...] = key(ListOf(Form(Exit), 20), "Ways out that the lead may choose.", ())
    text: str = key(Prose(), "What the story says when the chase first gets here.", "")
    labels: Mapping[str, str] = key(
        _LABELS, 'Moves made here, in the story\'s words: hide = "Drop behind a vat".', {}
    )
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())
    sights: Mapping[str, str] = key(MapOf(Prose(), noun="sight"), "What examine says of each.", {})
    narration: Narration = key(_LINES, "Lines for events that happen here.", {})
    numbers: Mapping[str, Any] = subtables(partial(sets.shapes, "place"), "Its numbers in this rule set.")

    @cross_check("rounds", "next")
    def _goes_on(self, spot: Spot) -> None:
        if self.rounds and not self.next:
            spot.at("rounds").report(
                'A place with rounds needs next = ["..."], to say where the chase goes on to.'
                " The rounds of the whole chase belong at the top of the file."
            )
        elif self.next and not self.rounds:
            spot.at("next").report("A place with next needs rounds, to say how long the chase stays.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Card:
    """An obstacle in a deck."""

    use: str = key(
        Base("shipped card", readymade.cards, "card"), "Supplies every key that you leave out.", ""
    )
    id: str = key(Id(), "This card's own short name.")
    name: str = key(Text(), 'Its name in mid-sentence, such as "a melon cart".')
    kind: Kind = key(Word(*KINDS), "A barrier blocks the way, a moat is a gap in it, and traffic moves.")
    size: Size = key(Word(*SIZES), "How hard it is to pass, and how much it hurts.")
    copies: int = key(Whole(0, 100), "How many are in the deck; with 0, only a result brings it.", 1)
    places: tuple[str, ...] = key(ListOf(Id(), MOST_PLACES, 1), "Where it can appear; all if absent.", ())
    round: int = key(ROUND, "Scripts it: it comes in this round, and is not in the deck.", 0)
    text: str = key(Prose(), "What the story says when it first appears.", "")
    labels: Mapping[str, str] = key(
        _LABELS, 'Answers to it, in the story\'s words: avoid = "Tiptoe through".', {}
    )
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())
    stunts: tuple[Stunt, ...] = key(STUNTS, "More ways for the lead to answer it. A free one does not.", ())
    narration: Narration = key(_LINES, "Lines for events while it is in the way.", {})
    numbers: Mapping[str, Any] = subtables(partial(sets.shapes, "obstacle"), "Its numbers in this rule set.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Expectation:
    """The balance that an author intends under one rule set."""

    side: Side | None = key(Word(*SIDES), "The side that is measured; play_as's side if absent.", None)
    level: Policy = key(_POLICY, "How that side is played.", "seasoned")
    against: Policy = key(_POLICY, "How the other side is played.", "seasoned")
    wins: tuple[int, ...] = key(Span(0, 100, "[55, 75]"), "How often that side wins, in percent.", ())
    median_rounds: tuple[int, ...] = key(Span(1, MOST_ROUNDS, "[5, 10]"), "The median length.", ())
    over_autopilot: int | None = key(
        Whole(0, 100), "The least by which it beats the autopilot's win rate, in percentage points.", None
    )
    over_rote: int | None = key(
        Whole(0, 100), "The least by which it beats a player who goes by rote, in points of stars.", None
    )
    flat: int | None = key(
        Whole(0, 100), "At most this percentage of its prompts have all their options within 2 points.", None
    )
    over_by_round_2: int = key(Whole(1, 100), "Fewer than this percentage of chases end so early.", 0)
    commonest_action: int = key(Whole(1, 100), "No one action is over this percentage of its choices.", 0)
    all_seen: bool = key(Flag(), "Whether every card and every place must come up.", False)
    runs: int = key(Whole(20, 100_000), "How many chases to simulate.", 400)

    @property
    def wishes(self) -> list[str]:
        return [name for name in _WISHES if getattr(self, name) != getattr(Expectation, name)]

    @cross_check(*_WISHES)
    def _expects_something(self, spot: Spot) -> None:
        if not self.wishes:
            spot.report(f"[{spot.header}] expects nothing. Give it wins, median_rounds or over_rote.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Cover:
    """What a scenario and an adventure say of themselves."""

    format: int = key(Whole(FORMAT, FORMAT), "The version of this file format.", FORMAT)
    title: str = key(Text(), "Its name.")
    author: str = key(Text(), "Who wrote it.", "")
    license: str = key(Text(), "The terms on which others may use it.", "")
    version: str = key(Text(40), "Its own version, in quotes.", "")
    blurb: str = key(Text(500), "A one-line hook for the menu.", "")

    @property
    def credit(self) -> str:
        parts = {"by": self.author, "version": self.version, "licence:": self.license}
        return capital(" · ".join(f"{word} {value}" for word, value in parts.items() if value))


@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(Cover):
    """A whole file, checked."""

    difficulty: str = key(Word("easy", "fair", "hard"), "How hard it is from its intended side.", "")
    intro: str = key(Prose(), "The opening.", "")
    rules: str = key(
        Named("rule set", sets.forms), "The default rule set; if absent, the first that it supports.", ""
    )
    only: tuple[str, ...] = key(
        ListOf(Named("rule set", sets.forms), 10, 1), "It plays under just these sets.", ()
    )
    skills: tuple[str, ...] = key(SKILLS, "More skills, for any sheet or check.", ())
    include: tuple[str, ...] = key(
        KITS, "Files of your own runners, decks and stunts, in this folder or below.", ()
    )
    tricks: bool = key(Flag(), "Whether ready-made runners bring their own stunts.", False)
    rounds: int = key(ROUND, "The finish line: the lead wins by lasting this many rounds.", 10)
    catch: Catch = key(Word(*CATCHES), "How a pursuer wins. With overtake, the chase is a race.", "hold")
    play_as: str = key(Id(), "The runner that it is written for; the lead if absent.", "")
    lead: Lead = key(Form(Lead), "The runner in front.")
    pursuers: tuple[Follower, ...] = key(ListOf(Form(Follower), MOST_RUNNERS - 1, 1), "Everyone behind.")
    places: tuple[Place, ...] = key(ListOf(Form(Place), MOST_PLACES, 1), "The route; the first is the start.")
    deck: tuple[str, ...] = key(
        _DECKS, "A deck, shipped or from a kit, or a list of them, to deal in every place.", ()
    )
    without: tuple[str, ...] = key(
        ListOf(Named("shipped card", readymade.cards, "card"), 200), "Cards to leave out of the decks.", ()
    )
    obstacles: tuple[Card, ...] = key(ListOf(Form(Card), MOST_CARDS), "The obstacle deck.", ())
    things: tuple[Thing, ...] = key(
        ListOf(Form(Thing), MOST_THINGS), "Whatever is held, counted or true.", ()
    )
    stunts: tuple[Stunt, ...] = key(STUNTS, "Moves that the scenario adds.", ())
    events: tuple[Event, ...] = key(ListOf(Form(Event), MOST_EVENTS), "What happens as a round begins.", ())
    endings: tuple[NamedEnding, ...] = key(
        ListOf(Form(NamedEnding), MOST_ENDINGS), "The first that fits is told, and gives the stars.", ()
    )
    narration: Narration = key(_LINES, "Lines for events, endings included, used before the stock ones.", {})
    stock_lines: str = key(
        Word("all", "neutral", "needed"),
        "Use all the stock lines, those that suit any mode, or only those for events with none of yours.",
        "all",
    )
    expect: Mapping[str, Expectation] = key(
        MapOf(Form(Expectation), sets.forms, "rule set"), "What `check --simulate` tests, by rule set.", {}
    )
    options: Mapping[str, Any] = subtables(partial(sets.shapes, "scenario"), "This rule set's options.")
    # Not keys, but where it came from.
    id: str = ""
    data: Data = field(
        default_factory=dict, repr=False
    )  # all that it takes to build it again; saves embed this
    path: Path | None = None

    @cached_property
    def cast(self) -> tuple[Entrant, ...]:
        """Every runner, in the order of the file. A runner's index here is how rules name it."""
        return (self.lead, *self.pursuers)

    def characters(self, who: int) -> tuple[Entrant, ...]:
        """Those who have one runner's sheets: a party's members, or else itself."""
        return (self.pursuers[who - 1],) if who else self.lead.members or (self.lead,)

    @cached_property
    def everyone(self) -> tuple[Entrant, ...]:
        """Who has sheets."""
        return (*self.characters(0), *self.pursuers)

    @cached_property
    def called(self) -> dict[str, str]:
        """The name of each runner and member, by its id."""
        return {each.id: each.name for each in (*self.cast, *self.lead.members)}

    @cached_property
    def member_ids(self) -> dict[str, int]:
        return {member.id: at for at, member in enumerate(self.lead.members)}

    @cached_property
    def seat(self) -> int:
        """The runner that it is written for."""
        return next((who for who, runner in enumerate(self.cast) if runner.id == self.play_as), 0)

    @cached_property
    def supported(self) -> tuple[str, ...]:
        """The rule sets that it can be played under, the default first."""
        names = [name for name in sets.forms() if all(name in runner.sheets for runner in self.everyone)]
        names = [name for name in names if not self.only or name in self.only]
        return tuple(sorted(names, key=lambda name: name != self.rules))

    def side_of(self, who: int) -> Side:
        return "pursuers" if who and self.pursuers[who - 1].side != "escort" else "lead"

    @cached_property
    def on_call(self) -> frozenset[int]:
        """The followers who come only if a result calls them."""
        return frozenset(who for who, each in enumerate(self.pursuers, 1) if each.arrives == 0)

    @cached_property
    def place_named(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}

    @cached_property
    def card_named(self) -> dict[str, Card]:
        return {card.id: card for card in self.obstacles}

    @cached_property
    def thing_named(self) -> dict[str, Thing]:
        return {thing.id: thing for thing in self.things}

    @cached_property
    def ids(self) -> dict[str, int]:
        return {runner.id: who for who, runner in enumerate(self.cast)}

    @cached_property
    def all_stunts(self) -> dict[Stunt, str]:
        """Each with a name that no other has."""
        found = {stunt: stunt.id for stunt in self.stunts}
        owners = (*self.cast, *self.lead.members)
        found |= {stunt: f"{each.id}.{stunt.id}" for each in owners for stunt in each.stunts}
        return found | {stunt: f"{each.id}:{stunt.id}" for each in self.obstacles for stunt in each.stunts}

    @cached_property
    def approaches(self) -> frozenset[Stunt]:
        return frozenset(stunt for card in self.obstacles for stunt in card.stunts)

    @cached_property
    def script(self) -> dict[int, Card]:
        return {card.round: card for card in self.obstacles if card.round}

    @cached_property
    def decks(self) -> dict[Place, tuple[Card, ...]]:
        """The cards that fit each place."""
        fitting: dict[str, list[Card]] = {place.id: [] for place in self.places}
        for card in self.obstacles:
            for place in () if card.round or not card.copies else dict.fromkeys(card.places) or fitting:
                fitting[place].append(card)
        return {place: tuple(fitting[place.id]) for place in self.places}

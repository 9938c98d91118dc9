"""A pool as checked, frozen values. These classes also define the keys of a pool file."""

from dataclasses import dataclass, field
from typing import Literal

from chasegame.forms.form import Form, cross_check, key
from chasegame.forms.kinds import Flag, Id, ListOf, MapOf, Named, Prose, Text, Whole, Word
from chasegame.forms.spot import Data, Spot
from chasegame.rules import readymade
from chasegame.rules.pieces import ROUND, WORDS, Result, Sentences
from chasegame.rules.scenario import FORMAT, Card, Entrant, Narration, Place
from chasegame.rules.terms import BANDS, MODES, SIDES, Mode, Side

Odds = Literal["sure", "good", "even"]
# Each with its d20 skill.
STYLES = {
    "shadow": "stealth",
    "guile": "knowledge-local",
    "nerve": "intimidate",
    "muscle": "cmb",
}
_MOST = 500
_RESULTS = ListOf(Form(Result), 10, lone=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Entry:
    written: Data = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Prop(Entry):
    label: str = key(Text(), 'The move in the story\'s words, such as "Tip the indigo".')
    text: tuple[str, ...] = key(Sentences(), "What the story says when it works.")
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())


@dataclass(frozen=True, eq=False, kw_only=True)
class Stretch(Entry, Place):
    way: str = key(Text(), 'The exit that leads into it, such as "the laundry chute".')
    prop: Prop | None = key(Form(Prop), "What the lead can do here to hold up the pursuit.", None)
    cut: Prop | None = key(Form(Prop), "What a pursuer can do here to close.", None)

    @cross_check("rounds", "next", "exits", "deck")
    def _leaves_the_route_to_the_dealer(self, spot: Spot) -> None:
        for name in ("rounds", "next", "exits", "deck"):
            if getattr(self, name):
                spot.at(name).report(f"The route and its cards are dealt, so a pool's place has no {name}.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Obstacle(Entry, Card):
    @cross_check("places", "round")
    def _goes_anywhere(self, spot: Spot) -> None:
        for name in ("places", "round"):
            if getattr(self, name):
                spot.at(name).report(f"A pool's card must suit any of its places, so it has no {name}.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Premise(Entry):
    id: str = key(Id(), "The prize's short name.")
    title: str = key(Text(), "The scenario's title.")
    blurb: str = key(Text(500), "Its one-line hook.")
    prize: str = key(Text(), 'What the lead is carrying, such as "the strongbox".')
    about: str = key(Text(500), "What examine says of the prize.", "")
    until: str = key(Text(), 'What the lead is holding out for, such as "the ferry sails".')
    intro: str = key(Prose(), "The opening, for either side.")
    kept: str = key(Prose(), "The ending if the lead gets away with the prize.")
    dropped: str = key(Prose(), "The ending if it gets away without.")
    taken: str = key(Prose(), "The ending if it is caught or wrecked with the prize.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Twist(Entry):
    id: str = key(Id(), "Its short name.")
    against: Side = key(Word(*SIDES), "The side that it sets back.")
    warning: str = key(Prose(), "Told a round ahead.")
    text: str = key(Prose(), "Told as it happens.")
    card: Obstacle | None = key(
        Form(Obstacle), "What that side must get past. Without one it loses a band.", None
    )
    omen: str = key(Prose(), "Told as the chase begins, to a side that can foil it.", "")
    foil: Prop | None = key(Form(Prop), "What that side can do in the first rounds to prevent it.", None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Trick(Entry):
    id: str = key(Id(), "What players type to try it.")
    label: str = key(Text(), 'The move in the story\'s words, such as "Double back".')
    words: tuple[str, ...] = key(WORDS, "More words that name it.", ())
    who: Side = key(Word(*SIDES), "The side that it is for.")
    style: str = key(Word(*STYLES), "Its family, which decides its d20 skill.")
    modes: tuple[Mode, ...] = key(ListOf(Word(*MODES), 4, 1), "The ways of travelling that it suits.", MODES)
    odds: Odds = key(Word("sure", "good", "even"), "How often it works, for whoever is dealt it.", "good")
    uses: int = key(Whole(1, 3), "Tries in a chase.", 1)
    free: bool = key(Flag(), "Whether it leaves the runner's action unspent.", False)
    aimed: bool = key(Flag(), "Whether it is aimed at one foe.", False)
    within: int | None = key(Word(*BANDS, numbered=True), "Only at this band or nearer.", None)
    from_round: int = key(ROUND, "Only in this round or later.", 0)
    until_round: int = key(ROUND, "Only in this round or earlier.", 0)
    card: Obstacle | None = key(Form(Obstacle), "A card for its results to name, in face or obstacle.", None)
    great: tuple[Result, ...] = key(_RESULTS, "In place of success, on a very good roll.", ())
    success: tuple[Result, ...] = key(_RESULTS, "What comes of a success.")
    failure: tuple[Result, ...] = key(_RESULTS, "What comes of a failure.", ())


@dataclass(frozen=True, eq=False, kw_only=True)
class Pool:
    format: int = key(Whole(FORMAT, FORMAT), "The version of this file format.", FORMAT)
    name: str = key(Text(), 'The setting in mid-sentence, such as "the bazaars of Oum".', "")
    about: str = key(Text(500), "What kind of chase it has, for a list.", "")
    mode: Mode = key(Word(*MODES), "How everyone travels.", "foot")
    deck: str = key(Named("shipped deck", readymade.deck_names), "More cards to deal from.", "")
    narration: Narration = key(MapOf(Sentences(), noun="event"), "Lines for any of its chases.", {})
    bursts: tuple[str, ...] = key(
        Sentences(),
        "Lines for the lead's burst of speed.",
        ("$who find[s] a burst of speed, and use[s] it.",),
    )
    leads: tuple[Entrant, ...] = key(ListOf(Form(Entrant), _MOST), "Who may flee.", ())
    pursuers: tuple[Entrant, ...] = key(ListOf(Form(Entrant), _MOST), "Who may give chase.", ())
    places: tuple[Stretch, ...] = key(ListOf(Form(Stretch), _MOST), "What routes are made of.", ())
    obstacles: tuple[Obstacle, ...] = key(ListOf(Form(Obstacle), _MOST), "Its own cards.", ())
    premises: tuple[Premise, ...] = key(ListOf(Form(Premise), _MOST), "Why anyone is running.", ())
    twists: tuple[Twist, ...] = key(ListOf(Form(Twist), _MOST), "What happens halfway.", ())
    tricks: tuple[Trick, ...] = key(ListOf(Form(Trick), _MOST), "Stunts for any setting.", ())
    written: Data = field(default_factory=dict, repr=False)


POOL = Form(Pool)

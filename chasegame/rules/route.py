"""The terrain deck and the obstacle deck."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from chasegame.engine.dice import Faces, Item, Outcomes, Roll, T, Working, numbered, tally
from chasegame.engine.table import NOBODY, Options, Table, cached_move
from chasegame.rules.chase import Chase, Drawn, lead_only
from chasegame.rules.scenario import Card, Exit, Place
from chasegame.rules.terms import SIZES, Kind, Size, Terrain

OBSTACLE_ON = {"open": 19, "close": 15, "tight": 12}
TYPICAL_CARDS = 2  # how many cards stand for a deck in the opponents' look-ahead
NO_EXIT = "There is no open exit here."
NO_CARD = Card(id="(none)", name="nothing", kind="barrier", size="minor")  # scripts a clear way


class Draw(Roll[T]):
    """One of some equally likely things."""

    typed, quiet = False, True

    def __init__(self, label: str, rule: str, things: Sequence[T]) -> None:
        self.label, self.rule, self.results = label, rule, things
        self.dice = (numbered(len(things)),)

    def read(self, faces: Faces) -> T:
        return self.results[faces[0] - 1]

    def explain(self, faces: Faces) -> Working:
        line = f"{self.label}: drawn from {len(self.results)}"
        return Working(line, line, (Item("each is equally likely", self.rule),), rules=(self.rule,))


class CardDraw(Draw[Card]):
    @cached_property
    def outcomes_to_horizon(self) -> Outcomes[Card]:
        """One card stands for all that differ from it only in their words."""
        alike: dict[tuple[object, ...], Card] = {}
        return tally(
            (alike.setdefault((card.kind, card.size, repr(card.numbers), card.stunts), card), ways)
            for card, ways in self.outcomes
        )

    def roughly(self) -> Outcomes[Card]:
        if len(self.outcomes) <= TYPICAL_CARDS + 1:
            return self.outcomes
        cards = sorted(self.results, key=lambda card: (SIZES.index(card.size), card.kind))
        middles = [(2 * part + 1) * len(cards) // (2 * TYPICAL_CARDS) for part in range(TYPICAL_CARDS)]
        return tally((cards[middle], 1) for middle in middles)


class ObstacleRoll(Roll[bool]):
    dice, label, quiet = (numbered(20),), "Obstacle roll", True

    def __init__(self, terrain: str) -> None:
        self.terrain = terrain
        self.results = [self.read([face]) for face in range(1, 21)]

    def read(self, faces: Faces) -> bool:
        return faces[0] >= OBSTACLE_ON[self.terrain]

    def explain(self, faces: Faces) -> Working:
        line = f"{self.label} {faces[0]}: {'an obstacle' if self.read(faces) else 'the way is clear'}"
        needs = f"one appears on {OBSTACLE_ON[self.terrain]} or more in {self.terrain} terrain"
        return Working(line, line, (Item(needs, "obstacle-roll"),), rules=("obstacle-roll",))


OBSTACLE_ROLLS = {terrain: ObstacleRoll(terrain) for terrain in OBSTACLE_ON}


@lru_cache(maxsize=1024)
def _undrawn(deck: tuple[Card, ...], drawn: Drawn) -> CardDraw | None:
    cards = [card for card in deck for copy in range(card.copies) if (card, copy) not in drawn]
    return CardDraw("Obstacle card", "obstacle-deck", cards) if cards else None


def roll_for_obstacle(chase: Chase, table: Table, who: int, _: None) -> None:
    card = chase.scripted
    if card is None and (card := chase.world.card):
        chase.world = chase.world._replace(card=None)
    elif card is None:
        deck = chase.scenario.decks[chase.scenario.place_named[chase.place.id]]  # the place may be altered
        if not deck or not table.roll(NOBODY, OBSTACLE_ROLLS[chase.place.terrain]):
            return
        card = _draw(chase, table, deck)
    elif card is NO_CARD:
        chase.scripted = None
        return
    chase.scripted, chase.obstacle = None, card
    table.tell("obstacle", chase.lead)


def card_due(chase: Chase, round: int) -> Card | None:
    """What will take the place of the next obstacle roll, which comes in `round`."""
    script = chase.scenario.script.get(round) if round > chase.round else None
    return chase.scripted or script or chase.world.card


def _draw(chase: Chase, table: Table, deck: tuple[Card, ...]) -> Card:
    while (draw := _undrawn(deck, chase.drawn)) is None:
        fitting = set(deck)
        chase.drawn = frozenset(copy for copy in chase.drawn if copy[0] not in fitting)
    card = table.roll(NOBODY, draw)
    chase.drawn |= {next((card, copy) for copy in range(card.copies) if (card, copy) not in chase.drawn)}
    return card


def open_exits(chase: Chase) -> list[Exit]:
    if chase.turning:
        return []
    place = chase.place
    return [exit for exit in place.exits if (place.id, exit.id) not in chase.used and chase.holds(exit)]


def exit_moves(chase: Chase, who: int, seat: int) -> Options:
    if who != chase.lead or not chase.place.exits:
        return lead_only(chase, who) or NO_EXIT
    return [cached_move("take", NOBODY, exit.id) for exit in open_exits(chase)] or NO_EXIT


def exit_named(chase: Chase, name: str) -> Exit:
    return next(exit for exit in chase.place.exits if exit.id == name)


def take_exit(chase: Chase, table: Table, exit: Exit) -> None:
    chase.used |= {(chase.place.id, exit.id)}
    chase.turning = chase.scenario.place_named[exit.to]
    table.tell("takes-exit", chase.lead, exit=exit)


def next_place(chase: Chase) -> Place | None:
    """Where the next round will be, if not here."""
    return chase.turning or (chase.ahead if chase.stay == 1 else None)


@lru_cache(maxsize=1024)
def _onward(place: Place) -> Draw[str]:
    return Draw("The place ahead", "route", place.next)


def arrive(chase: Chase, table: Table, place: Place) -> None:
    chase.place, chase.stay, chase.turning, chase.ahead = place, place.rounds, None, None
    if place.next:
        ahead = table.roll(NOBODY, _onward(place)) if len(place.next) > 1 else place.next[0]
        chase.ahead = chase.scenario.place_named[ahead]


def move_on(chase: Chase, table: Table) -> None:
    """Start the next round: change place if it is time, and look up the script."""
    chase.round += 1
    place = chase.place if chase.round == 1 else next_place(chase)
    if place:
        arrive(chase, table, place)
    elif chase.stay:
        chase.stay -= 1
    table.tell("round", chase.lead)
    if place:
        table.tell("arrives", chase.lead)
    if script := chase.scenario.script:
        chase.scripted = chase.scripted or script.get(chase.round)
        if (coming := script.get(chase.round + 1)) and chase.round < chase.scenario.rounds:
            table.tell("looms", chase.lead, obstacle=coming)


@lru_cache(maxsize=256)
def altered(place: Place, terrain: Terrain, cover: bool) -> Place:
    """A scenario's place as a game master has changed it, until the chase moves on."""
    same = (terrain, cover) == (place.terrain, place.cover)
    return place if same else replace(place, terrain=terrain, cover=cover)


@lru_cache(maxsize=256)
def improvised(size: Size, kind: Kind, name: str) -> Card:
    """A card that a game master makes up. No file's id can have brackets."""
    return Card(id=f"({size} {kind} {name})", name=name, kind=kind, size=size)

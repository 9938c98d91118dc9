"""Things that load but play badly."""

from collections.abc import Iterator
from typing import Any

from chasegame.authoring.prose import warn_of_prose
from chasegame.authoring.route import earliest_rounds
from chasegame.forms.source import Data
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.advice import advice
from chasegame.rules.chase import Chase
from chasegame.rules.route import OBSTACLE_ROLLS
from chasegame.rules.scene import Card, Place, Scene
from chasegame.scenario.references import cast_of, each
from chasegame.scenario.resolving import value_of
from chasegame.words import capital, counted, listed

DULL_ROUNDS = 4  # this many with nothing to decide make a stretch
OFTEN = 0.25  # obstacles that come this often are part of a place's choices


def warn(scene: Scene, written: Data, spot: Spot) -> None:
    """`written` is the file before any ready-mades were copied in."""
    earliest = earliest_rounds(scene)
    reached = [place for place in scene.places if earliest.get(place.id, scene.rounds + 1) <= scene.rounds]
    _route(scene, earliest, spot)
    _cards(scene, {place.id for place in reached}, written, spot)
    _cast(scene, written, spot)
    warn_of_prose(scene, spot)
    trials = [_Trial(scene, name) for name in scene.supported]
    for trial in trials:
        trial.sheets(spot)
        trial.obstacles(reached, written, spot)
    if scene.seat == 0:
        _dull_stretches(scene, earliest, trials, spot)


def _route(scene: Scene, earliest: dict[str, int], spot: Spot) -> None:
    for place, here in each(scene.places, spot.at("places")):
        if place.id not in earliest:
            here.report(
                f"Nothing leads to {place.name}. Name {place.id} in another place's next, or an exit."
            )
        elif earliest[place.id] > scene.rounds:
            here.report(
                f"The chase ends after round {scene.rounds}, and cannot reach {place.name} before round"
                f" {earliest[place.id]}. Shorten the places before it, or add rounds."
            )


def _own_cards(scene: Scene, written: Data) -> tuple[Card, ...]:
    return scene.obstacles[: len(value_of(written, "obstacles") or ())]


def _cards(scene: Scene, reached: set[str], written: Data, spot: Spot) -> None:
    for card, here in each(_own_cards(scene, written), spot.at("obstacles")):
        name = capital(card.name)
        if card.round > scene.rounds:
            here.at("round").report(f"{name} comes in round {card.round}, but the last is {scene.rounds}.")
        elif card.round and (card.places or card.copies > 1):
            unused = "places" if card.places else "copies"
            here.at(unused).report(
                f"{name} has a round, and comes once, wherever the chase is. Drop {unused}."
            )
        elif card.places and reached.isdisjoint(card.places):
            here.at("places").report(f"{name} fits no place that the chase can reach, so it is never drawn.")


def _cast(scene: Scene, written: Data, spot: Spot) -> None:
    cast = cast_of(scene, spot)
    names: set[str] = set()
    for runner, here in cast:
        if runner.name.casefold() in names:
            here.at("name").report(f"Two runners are called {runner.name}. Players cannot tell them apart.")
        names.add(runner.name.casefold())
    for follower, here in each(scene.pursuers, spot.at("pursuers")):
        if follower.arrives > scene.rounds:
            due = f"{capital(follower.name)} is due in round {follower.arrives}"
            here.at("arrives").report(f"{due}, but the last is {scene.rounds}.")
    entries = [value_of(written, "lead"), *value_of(written, "pursuers")]
    for name in sets.forms():
        if name not in scene.supported and any(value_of(entry, name) is not None for entry in entries):
            runner, here = next(entry for entry in cast if name not in entry[0].sheets)
            here.report(f"The {name} sheets go unused: {runner.name} has none. Add [{here.header}.{name}].")


def _dull_stretches(scene: Scene, earliest: dict[str, int], trials: list["_Trial"], spot: Spot) -> None:
    for place, here in each(scene.places, spot.at("places")):
        left = scene.rounds + 1 - earliest.get(place.id, scene.rounds + 1)
        stay = min(place.rounds or left, left)
        if stay >= DULL_ROUNDS and (dull := [trial.name for trial in trials if trial.is_dull(place)]):
            here.report(
                f"Under {listed(dull)}, the lead has no real choice in {place.name} for"
                f" {counted(stay, 'round')}. Shorten it, or add an exit or a weapon."
            )


class _Trial:
    """Puts the lead in front of each obstacle, under one rule set."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name, self.advice = scene, name, advice(name)
        self.start = Chase(scene, sets.rule_set(name))
        self.start.round = 1
        # Places that play alike are tried once, and so are cards.
        self.likeness = {
            card: (card.kind, card.size, repr(card.numbers.get(name))) for card in scene.obstacles
        }

    def _at(self, place: Place, card: Card | None = None) -> Chase[Any]:
        chase = self.start.copy()
        chase.place, chase.obstacle = place, card
        return chase

    def sheets(self, spot: Spot) -> None:
        cast = cast_of(self.scene, spot)
        for who, key, message in self.advice.sheets(self.start.copy()):
            cast[who][1].at(self.name, key).report(f"Under {self.name}: {message}")

    def _meetings(self, reached: list[Place]) -> Iterator[tuple[Place, Card, object]]:
        seen: dict[object, set[Card]] = {}
        for place in reached:
            like = place.terrain, repr(place.numbers.get(self.name))
            met = seen.setdefault(like, set())
            for card in (*self.scene.decks[place], *self.scene.script.values()):
                if card not in met:
                    met.add(card)
                    yield place, card, (like, self.likeness[card])

    def obstacles(self, reached: list[Place], written: Data, spot: Spot) -> None:
        own = dict(each(_own_cards(self.scene, written), spot.at("obstacles")))
        verdicts: dict[object, str] = {}
        skills: set[str] = set()
        blocked: dict[Card, list[tuple[Place, str]]] = {}
        passable: set[Card] = set()
        for place, card, like in self._meetings(reached):
            if like not in verdicts:
                verdicts[like] = self.advice.impassable(self._at(place, card))
                skills |= self.advice.skills(self._at(place, card))
            if verdicts[like]:
                blocked.setdefault(card, []).append((place, verdicts[like]))
            else:
                passable.add(card)
        for card, ((place, why), *_) in blocked.items():
            # A scripted card may never meet the one place where it is too hard.
            if not (card.round and card in passable):
                here = own.get(card) or spot.at("places", self.scene.places.index(place))
                advice = "Make it smaller" if card in own else f'Put without = ["{card.id}"] at the top'
                here.report(
                    f"Under {self.name}, {self.scene.lead.name} can never pass {card.name} in {place.name}:"
                    f" {why}. {advice}, or ease the terrain."
                )
        if len(skills) == 1 and len(self.scene.obstacles) > 1:
            message = f"Under {self.name}, every obstacle tests {skills.pop()} alone. Mix in other kinds."
            spot.at("obstacles").report(message)

    def is_dull(self, place: Place) -> bool:
        results = OBSTACLE_ROLLS[place.terrain].results
        cards = self.scene.decks[place] if sum(results) >= OFTEN * len(results) else ()
        kinds = {self.likeness[card]: card for card in cards}
        return not any(self.advice.has_choice(self._at(place, card)) for card in (None, *kinds.values()))

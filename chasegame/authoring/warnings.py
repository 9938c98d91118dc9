"""Things that load but play badly."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from chasegame.authoring.casting import warn_of_followers
from chasegame.authoring.intent import warn_of_intent
from chasegame.authoring.pieces import warn_of_pieces
from chasegame.authoring.prose import warn_of_prose
from chasegame.authoring.reach import Reach
from chasegame.forms.keys import list_of, value_of
from chasegame.forms.spot import Data, Spot
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.lint import lint
from chasegame.rules.parties import fronting
from chasegame.rules.pieces import Thing
from chasegame.rules.route import OBSTACLE_ROLLS
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Entrant, Lead, Member, Place, Scenario
from chasegame.scenario.references import cast_of, each, members_of, named_in, sheets_of
from chasegame.words import capital, counted, fold, listed

DULL_ROUNDS = 4  # this many with nothing to decide make a stretch
OFTEN = 0.25  # obstacles that come this often are part of a place's choices


def warn(scenario: Scenario, written: Data, spot: Spot, staged: bool = False) -> None:
    """`written` is the file before any ready-mades were copied in. An adventure's chase is `staged`."""
    reach = Reach(scenario)
    reached = [place for place in scenario.places if reach.reached(place.id)]
    _route(scenario, reach.earliest, spot)
    warn_of_pieces(scenario, reach, spot, staged)
    warn_of_intent(scenario, spot, staged)
    _misplaced_numbers(scenario, written, spot)
    _cards(scenario, {place.id for place in reached}, written, spot)
    _dealt_too(scenario, reach, written, spot)
    _cast(scenario, written, spot)
    warn_of_followers(scenario, spot)
    warn_of_prose(scenario, spot, staged)
    trials = [_Trial(scenario, name) for name in scenario.supported]
    for trial in trials:
        trial.sheets(spot)
        trial.outfits(spot)
        trial.obstacles(reached, written, spot)
        trial.numbers(spot, staged)
    if scenario.seat == 0:
        _dull_stretches(scenario, reach, trials, spot)


def _route(scenario: Scenario, earliest: dict[str, int], spot: Spot) -> None:
    for place, here in each(scenario.places, spot.at("places")):
        if place.id not in earliest:
            here.report(
                f"Nothing leads to {place.name}. Name {place.id} in another place's next, an exit or a to."
            )
        elif earliest[place.id] > scenario.rounds:
            here.report(
                f"The chase ends after round {scenario.rounds}, and cannot reach {place.name} before round"
                f" {earliest[place.id]}. Shorten the places before it, or add rounds."
            )
        for exit, there in each(place.exits, here.at("exits")):
            if exit.to == place.id and not place.rounds:
                there.at("to").report(f"{capital(exit.name)} leads back to {place.name}. Name another place.")


def _misplaced_numbers(scenario: Scenario, written: Data, spot: Spot) -> None:
    """A place's numbers that stand just below an exit with none."""
    for (place, here), table in zip(
        each(scenario.places, spot.at("places")), value_of(written, "places"), strict=True
    ):
        keys = [*map(fold, table)]
        for name in place.numbers if place.exits else ():
            below = keys.index(name) > keys.index("exits")
            if below and name in sets.shapes("exit") and name not in place.exits[-1].numbers:
                here.at(name).report(
                    f"These numbers are for all of {place.name}, and not for {place.exits[-1].name}."
                    f" Write [places.exits.{name}], or move them above the exit if they are the place's."
                )


def _own_cards(scenario: Scenario, written: Data) -> tuple[Card, ...]:
    return scenario.obstacles[: len(list_of(written, "obstacles"))]


def _cards(scenario: Scenario, reached: set[str], written: Data, spot: Spot) -> None:
    for card, here in each(_own_cards(scenario, written), spot.at("obstacles")):
        name = capital(card.name)
        if card.round > scenario.rounds:
            here.at("round").report(f"{name} comes in round {card.round}, but the last is {scenario.rounds}.")
        elif card.round and (card.places or card.copies > 1):
            unused = "places" if card.places else "copies"
            here.at(unused).report(
                f"{name} has a round, and comes once, wherever the chase is. Drop {unused}."
            )
        elif card.places and reached.isdisjoint(card.places):
            here.at("places").report(f"{name} fits no place that the chase can reach, so it is never drawn.")


def _dealt_too(scenario: Scenario, reach: Reach, written: Data, spot: Spot) -> None:
    for (card, here), table in zip(
        each(scenario.obstacles, spot.at("obstacles")), list_of(written, "obstacles"), strict=False
    ):
        if card.id in reach.brought | reach.faced and {"use", "copies", "places", "round"}.isdisjoint(
            map(fold, table)
        ):
            here.report(
                f"A result brings {card.name}, which is also in the deck, and can come at any time."
                " Write copies = 0, or copies = 1 to keep it there."
            )


def _cast(scenario: Scenario, written: Data, spot: Spot) -> None:
    names: set[str] = set()
    for runner, here in named_in(scenario, spot):
        if runner.name.casefold() in names:
            here.at("name").report(f"Two runners are called {runner.name}. Players cannot tell them apart.")
        names.add(runner.name.casefold())
    for follower, here in each(scenario.pursuers, spot.at("pursuers")):
        if (follower.arrives or 0) > scenario.rounds:
            due = f"{capital(follower.name)} is due in round {follower.arrives}"
            here.at("arrives").report(f"{due}, but the last is {scenario.rounds}.")
        if follower.relentless and scenario.lead.members and (follower.side == "escort" or follower.hazard):
            what = "A hazard always comes on again" if follower.hazard else "An escort catches nobody"
            here.at("relentless").report(f"{what}, so relentless does nothing. Leave it out.")
    lead = value_of(written, "lead")
    entries = [*(value_of(lead, "members") or [lead]), *value_of(written, "pursuers")]
    for name in () if scenario.only else sets.forms():
        if name not in scenario.supported and any(value_of(entry, name) is not None for entry in entries):
            runner, here = next(entry for entry in sheets_of(scenario, spot) if name not in entry[0].sheets)
            here.report(f"The {name} sheets go unused: {runner.name} has none. Add [{here.header}.{name}].")


def _as_lead(member: Member) -> dict[str, Any]:
    return {slot.name: getattr(member, slot.name) for slot in fields(Entrant)}


def _dull_stretches(scenario: Scenario, reach: Reach, trials: list["_Trial"], spot: Spot) -> None:
    stunts = [stunt for stunt, takers in reach.takers.items() if 0 in takers and not reach.why_never(stunt)]
    finishes = {name for event in scenario.events if event.end for name in event.places}
    for place, here in each(scenario.places, spot.at("places")):
        if place.id in finishes or any(not stunt.places or place.id in stunt.places for stunt in stunts):
            continue
        left = scenario.rounds + 1 - reach.earliest.get(place.id, scenario.rounds + 1)
        stay = min(place.rounds or left, left)
        if stay >= DULL_ROUNDS and (dull := [trial.name for trial in trials if trial.is_dull(place)]):
            here.report(
                f"Under {listed(dull)}, the lead has no real choice in {place.name} for"
                f" {counted(stay, 'round')}. Shorten it, or add an exit, a stunt or a weapon."
            )


class _Trial:
    """Puts the lead in front of each obstacle, under one rule set."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name, self.lint = scenario, name, lint(name)
        self.start = Chase(scenario, rule_set(name))
        leads = [replace(scenario, lead=Lead(**_as_lead(member))) for member in scenario.lead.members]
        self.alone = [Chase(each, self.start.rules) for each in leads] or [self.start]
        for start in (self.start, *self.alone):
            start.round = 1
        # Places that play alike are tried once, and so are cards.
        self.likeness = {
            card: (card.kind, card.size, repr(card.numbers.get(name)), card.stunts)
            for card in scenario.obstacles
        }

    def _at(self, place: Place, card: Card | None = None, start: Chase | None = None) -> Chase:
        chase = (start or self.start).copy()
        chase.place, chase.obstacle = place, card
        if chase.party:
            fronting.regroup(chase)
        return chase

    def sheets(self, spot: Spot) -> None:
        cast = cast_of(self.scenario, spot)
        members = members_of(self.scenario, spot)
        for who, key, message in self.lint.sheets(self.start.copy()):
            if who or not members:
                cast[who][1].at(self.name, key).report(f"Under {self.name}: {message}")
        for alone, (_, here) in zip(self.alone, members, strict=False):
            for who, key, message in self.lint.sheets(alone.copy()):
                if not who:
                    here.at(self.name, key).report(f"Under {self.name}: {message}")

    def outfits(self, spot: Spot) -> None:
        """What a thing that changes a runner's mode leaves it short of, and what does nothing in its mode."""
        remounts = any(value_of(thing.set, "mode") for thing in self.scenario.things)
        before = {(who, key) for who, key, _ in self.lint.sheets(self.start.copy())}
        for thing, here in each(self.scenario.things, spot.at("things")):
            owners = self.scenario.characters(self.scenario.ids.get(thing.owner, 0))
            if not remounts and all(each.mode == "foot" for each in owners):
                self._afoot(thing, here)
            if value_of(thing.set, "mode"):
                holding = replace(self.scenario, things=(replace(thing, start=1),))
                for who, key, message in self.lint.sheets(Chase(holding, self.start.rules)):
                    if (who, key) not in before:
                        here.at("set").report(f"Under {self.name}, with {thing.name or thing.id}: {message}")

    def _afoot(self, thing: Thing, spot: Spot) -> None:
        for how in ("add", "set"):
            for key in value_of(getattr(thing, how), self.name) or ():
                if meant := self.lint.not_on_foot.get(fold(key)):
                    spot.at(how, self.name, key).report(
                        f"Under {self.name}, {key} does nothing for a runner on foot. Change {meant} instead."
                    )

    def numbers(self, spot: Spot, staged: bool) -> None:
        """A party can do what any one member can. An adventure's characters differ in skills on purpose."""
        for card, here in each(self.scenario.obstacles, spot.at("obstacles")):
            for key, message in self.lint.card(card):
                here.at(self.name, key).report(message)
        for place, here in each(self.scenario.places, spot.at("places")):
            for exit, there in each(place.exits, here.at("exits")):
                found = [dict(self.lint.exit(self._at(place, None, one), exit)) for one in self.alone]
                for key in sorted(set(found[0]).intersection(*found) - ({"skill"} if staged else set())):
                    there.at(self.name, key).report(found[0][key])

    def _impassable(self, place: Place, card: Card) -> str:
        """A party may assist or carry, so a card stops it for certain only if it stops every member."""
        verdicts = [self.lint.impassable(self._at(place, card, each)) for each in self.alone]
        return verdicts[0] if all(verdicts) else ""

    def _meetings(self, reached: list[Place]) -> Iterator[tuple[Place, Card, object]]:
        seen: dict[object, set[Card]] = {}
        for place in reached:
            like = place.terrain, repr(place.numbers.get(self.name))
            met = seen.setdefault(like, set())
            for card in (*self.scenario.decks[place], *self.scenario.script.values()):
                if card not in met:
                    met.add(card)
                    yield place, card, (like, self.likeness[card])

    def obstacles(self, reached: list[Place], written: Data, spot: Spot) -> None:
        own = dict(each(_own_cards(self.scenario, written), spot.at("obstacles")))
        verdicts: dict[object, str] = {}
        skills: set[str] = set()
        blocked: dict[Card, list[tuple[Place, str]]] = {}
        passable: set[Card] = set()
        for place, card, like in self._meetings(reached):
            if like not in verdicts:
                verdicts[like] = self._impassable(place, card)
                skills |= self.lint.skills(self._at(place, card))
            if verdicts[like] and not card.stunts:
                blocked.setdefault(card, []).append((place, verdicts[like]))
            else:
                passable.add(card)
        for card, ((place, why), *_) in blocked.items():
            # A scripted card may never meet the one place where it is too hard.
            if not (card.round and card in passable):
                here = own.get(card) or spot.at("places", self.scenario.places.index(place))
                advice = "Make it smaller" if card in own else f'Put without = ["{card.id}"] at the top'
                here.report(
                    f"Under {self.name}, {self.scenario.lead.name} can never pass {card.name}"
                    f" in {place.name}: {why}. {advice}, or ease the terrain."
                )
        if len(skills) == 1 and len(passable | blocked.keys()) > 1:
            message = f"Under {self.name}, every obstacle tests {skills.pop()} alone. Mix in other kinds."
            spot.at("obstacles").report(message)

    def is_dull(self, place: Place) -> bool:
        results = OBSTACLE_ROLLS[place.terrain].results
        cards = self.scenario.decks[place] if sum(results) >= OFTEN * len(results) else ()
        kinds = {self.likeness[card]: card for card in cards}
        return not any(self.lint.has_choice(self._at(place, card)) for card in (None, *kinds.values()))

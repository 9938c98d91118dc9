"""Checks that span more than one table. Any value may be None, if it has been reported already."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from chasegame.forms.kinds import suggestion
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.scenario import MOST_COPIES, Entrant, Scenario
from chasegame.scenario.prose import Proofreader

T = TypeVar("T")


def each(items: Iterable[T | None] | None, spot: Spot) -> Iterator[tuple[T, Spot]]:
    for index, item in enumerate(items or ()):
        if item is not None:
            yield item, spot.at(index)


def cast_of(scenario: Scenario, spot: Spot) -> list[tuple[Entrant, Spot]]:
    lead = [(scenario.lead, spot.at("lead"))] if scenario.lead else []
    return [*lead, *each(scenario.pursuers, spot.at("pursuers"))]


def check_references(scenario: Scenario, spot: Spot) -> None:
    cast = cast_of(scenario, spot)
    _check_cast(scenario, spot)
    _check_route(scenario, spot)
    _check_deck(scenario, spot)
    proofreader = Proofreader(_check_sheets(scenario, cast, spot))
    proofreader.passage(scenario.intro, spot.at("intro"))
    proofreader.narration(scenario.narration, spot)
    for runner, here in cast:
        proofreader.runner(runner, here)
    for place, here in each(scenario.places, spot.at("places")):
        proofreader.passage(place.text, here.at("text"), "arrives")
        proofreader.narration(place.narration, here)
        for exit, there in each(place.exits, here.at("exits")):
            proofreader.narration(exit.narration, there)
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        proofreader.passage(card.text, here.at("text"), "obstacle")
        proofreader.narration(card.narration, here)


def _ids(items: Iterable[Any] | None) -> dict[str, None] | None:
    """None if any id is unknown, since a reference might be to that one."""
    ids = dict.fromkeys(item and item.id for item in items or [None])
    return None if None in ids else ids


def _refer(name: str | None, known: dict[str, None] | None, noun: str, spot: Spot) -> None:
    if name and known and name not in known:
        spot.report(f'No {noun} has the id "{name}". {suggestion(name, known)}')


def _check_cast(scenario: Scenario, spot: Spot) -> None:
    followers = list(each(scenario.pursuers, spot.at("pursuers")))
    for follower, here in followers:
        if scenario.lead and follower.id and follower.id == scenario.lead.id:
            here.at("id").report(f'The lead already has the id "{follower.id}". Give each runner its own.')
    if followers and all(follower and follower.side == "escort" for follower in scenario.pursuers):
        followers[0][1].at("side").report("Every follower is an escort. At least one must give chase.")
    _refer(
        scenario.play_as, _ids([scenario.lead, *(scenario.pursuers or [None])]), "runner", spot.at("play_as")
    )


def _check_route(scenario: Scenario, spot: Spot) -> None:
    known = _ids(scenario.places)
    for place, here in each(scenario.places, spot.at("places")):
        for name, there in each(place.next, here.at("next")):
            _refer(name, known, "place", there)
        for exit, there in each(place.exits, here.at("exits")):
            _refer(exit.to, known, "place", there.at("to"))
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        for name, there in each(card.places, here.at("places")):
            _refer(name, known, "place", there)


def _check_deck(scenario: Scenario, spot: Spot) -> None:
    scripted: dict[int, str] = {}
    copies = 0
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        copies += card.copies or 0
        if card.round in scripted:
            other = scripted[card.round]
            here.at("round").report(f"Round {card.round} already has {other}. A round has one obstacle.")
        elif card.round:
            scripted[card.round] = card.name or "a card"
    if copies > MOST_COPIES:
        spot.at("obstacles").report(f"With copies there are {copies:,} cards. The limit is {MOST_COPIES:,}.")


def _check_sheets(scenario: Scenario, cast: list[tuple[Entrant, Spot]], spot: Spot) -> list[str]:
    """Returns the rule sets that every runner has a sheet for."""
    # `use` is still there only if it named no ready-made.
    cast = [(runner, here) for runner, here in cast if runner.use == ""]
    lacking = {name: [entry for entry in cast if name not in entry[0].sheets] for name in sets.forms()}
    supported = [name for name in lacking if not lacking[name]]
    needed = {name: f"[expect.{name}] needs one." for name in scenario.expect or ()}
    if scenario.rules:
        needed[scenario.rules] = f'The default is rules = "{scenario.rules}".'
    elif not supported:
        likeliest = min(lacking, key=lambda name: len(lacking[name]))
        needed[likeliest] = "Every runner needs a sheet for the same rule set."
    for name, reason in needed.items():
        for runner, here in lacking[name]:
            who = runner.name or "this runner"
            here.report(f"There is no {name} sheet for {who}. {reason} Add [{here.header}.{name}].")
    return supported

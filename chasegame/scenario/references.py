"""Checks that span more than one table. Any value may be None, if it has been reported already."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from chasegame.forms.kinds import suggestion
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.pieces import Result, Stunt
from chasegame.rules.scenario import MOST_COPIES, Card, Entrant, Member, Scenario
from chasegame.scenario.prose import Proofreader

T = TypeVar("T")
_HEADERS = {"card": "obstacles", "place": "places", "ending": "endings"}


def each(items: Iterable[T | None] | None, spot: Spot) -> Iterator[tuple[T, Spot]]:
    for index, item in enumerate(items or ()):
        if item is not None:
            yield item, spot.at(index)


def cast_of(scenario: Scenario, spot: Spot) -> list[tuple[Entrant, Spot]]:
    lead = [(scenario.lead, spot.at("lead"))] if scenario.lead else []
    return [*lead, *each(scenario.pursuers, spot.at("pursuers"))]


def members_of(scenario: Scenario, spot: Spot) -> list[tuple[Member, Spot]]:
    return list(each(scenario.lead.members if scenario.lead else (), spot.at("lead", "members")))


def named_in(scenario: Scenario, spot: Spot) -> list[tuple[Entrant, Spot]]:
    """The cast, and any party's members."""
    return [*cast_of(scenario, spot), *members_of(scenario, spot)]


def sheets_of(scenario: Scenario, spot: Spot) -> list[tuple[Entrant, Spot]]:
    """Those who need sheets: a party's members do, and the party does not."""
    cast = cast_of(scenario, spot)
    return [*members_of(scenario, spot), *cast[1:]] if scenario.lead and scenario.lead.members != () else cast


def stunts_of(scenario: Scenario, spot: Spot) -> Iterator[tuple[Stunt, Entrant | Card | Scenario, Spot]]:
    """Each with what it belongs to."""
    owners: list[tuple[Entrant | Card | Scenario, Spot]] = [(scenario, spot), *named_in(scenario, spot)]
    for owner, here in (*owners, *each(scenario.obstacles, spot.at("obstacles"))):
        yield from ((stunt, owner, there) for stunt, there in each(owner.stunts, here.at("stunts")))


def results_of(stunt: Stunt, spot: Spot) -> Iterator[tuple[Result, Spot]]:
    for name in ("great", "success", "failure"):
        yield from each(getattr(stunt, name), spot.at(name))


def piece_prose(scenario: Scenario, spot: Spot) -> Iterator[tuple[tuple[str, ...], str, Spot]]:
    """The lines of the set pieces, each list with the event whose placeholders it has."""
    for stunt, owner, here in stunts_of(scenario, spot):
        event = "avoids" if isinstance(owner, Card) else ""
        yield from ((result.text, event, there.at("text")) for result, there in results_of(stunt, here))
    for happening, here in each(scenario.events, spot.at("events")):
        yield from ((happening.text, "", here.at("text")), (happening.warning, "", here.at("warning")))
    for ending, here in each(scenario.endings, spot.at("endings")):
        yield ending.text, "", here.at("text")
    for place, here in each(scenario.places, spot.at("places")):
        yield from (((text,), "", here.at("sights", name)) for name, text in (place.sights or {}).items())


def check_references(scenario: Scenario, spot: Spot) -> None:
    _check_cast(scenario, spot)
    _check_route(scenario, spot)
    _check_deck(scenario, spot)
    supported = _check_sheets(scenario, sheets_of(scenario, spot), spot)
    proofreader = Proofreader(supported, ids_of(scenario.endings) or ())
    for lines, event, here in piece_prose(scenario, spot):
        for line, there in each(lines, here):
            proofreader.passage(line, there, event)
    proofreader.passage(scenario.intro, spot.at("intro"))
    proofreader.narration(scenario.narration, spot)
    for runner, here in named_in(scenario, spot):
        proofreader.runner(runner, here)
    for place, here in each(scenario.places, spot.at("places")):
        proofreader.passage(place.text, here.at("text"), "arrives")
        proofreader.narration(place.narration, here)
        for exit, there in each(place.exits, here.at("exits")):
            proofreader.narration(exit.narration, there)
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        proofreader.card(card, here)


def ids_of(*lists: Iterable[Any] | None) -> dict[str, None] | None:
    """None if any id is unknown, since a reference might be to that one."""
    ids: list[Any] = [item and item.id for items in lists for item in ([None] if items is None else items)]
    return None if None in ids else dict.fromkeys(ids)


def refer(name: str | None, known: dict[str, None] | None, noun: str, spot: Spot) -> None:
    if name and known is not None and name not in known:
        advice = (
            suggestion(name, known)
            if known
            else f"There are none yet: add it under [[{_HEADERS.get(noun, 'things')}]]."
        )
        spot.report(f'No {noun} has the id "{name}". {advice}')


def _check_cast(scenario: Scenario, spot: Spot) -> None:
    followers = list(each(scenario.pursuers, spot.at("pursuers")))
    for follower, here in followers:
        if scenario.lead and follower.id and follower.id == scenario.lead.id:
            here.at("id").report(f'The lead already has the id "{follower.id}". Give each runner its own.')
    if followers and all(follower and follower.side == "escort" for follower in scenario.pursuers):
        followers[0][1].at("side").report("Every follower is an escort. At least one must give chase.")
    if any(member.id == scenario.play_as for member, _ in members_of(scenario, spot)):
        spot.at("play_as").report("A player takes the whole party. Leave out play_as.")
        return
    refer(scenario.play_as, ids_of([scenario.lead], scenario.pursuers), "runner", spot.at("play_as"))


def _check_route(scenario: Scenario, spot: Spot) -> None:
    known = ids_of(scenario.places)
    for place, here in each(scenario.places, spot.at("places")):
        for name, there in each(place.next, here.at("next")):
            refer(name, known, "place", there)
        for exit, there in each(place.exits, here.at("exits")):
            refer(exit.to, known, "place", there.at("to"))
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        for name, there in each(card.places, here.at("places")):
            refer(name, known, "place", there)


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
    supported = [name for name in lacking if not lacking[name] and name in (scenario.only or [name])]
    needed = {name: f"[expect.{name}] needs one." for name in scenario.expect or ()}
    needed |= {name: f"only names {name}." for name in scenario.only or () if name}
    for name in (
        {scenario.rules, *(scenario.expect or ())}.difference(scenario.only or [], ["", None])
        if scenario.only
        else ()
    ):
        spot.at("only").report(f"The file uses {name}, which only leaves out. Add it here.")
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

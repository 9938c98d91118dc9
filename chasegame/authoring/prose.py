"""Lines that would never be told, or would be told in bad English or to the wrong reader."""

import re
from collections.abc import Iterator, Mapping

from chasegame.authoring.telling import faults_in, unspoken
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.pieces import Said, Stunt
from chasegame.rules.scenario import Card, Entrant, Narration, Place, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.scenario.kits import Kit
from chasegame.scenario.references import each, named_in, piece_prose, results_of, stunts_of
from chasegame.story.grammar import placeholders
from chasegame.story.stock import Stock, events
from chasegame.words import uncapital

_YOU = re.compile(r"(?:^|[.!?]\s+)(Your?) ")
_EVERYONE = re.compile(r"\b(?:all (?:\w+ )?of you|both of you|you (?:are )?(?:all|both))\b", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d+(?: ?[dD]6?(?: ?\+ ?\d+)?)?")
_SEVERAL = re.compile(
    r"the (?:(?!of |in |with |on )[a-z-]+ )*[a-z-]*[^\Wisu]s|[A-Z]\w+(?:, \w+)* and [A-Z]\w+"
)
_OPENS_A_SENTENCE = re.compile(r"(?:The|An?) [a-z]")
_IN_LABELS = ("other", "weapon", "exit")
_AS_A_PARTY = "Make the friends members of [lead], and give the line when = [...], with their ids"
Lines = Iterator[tuple[str, Spot]]


def warn_of_prose(scenario: Scenario, spot: Spot, one_seat: bool = False) -> None:
    """`one_seat` is for an adventure's chase, in which the player is always the same runner."""
    for line, here in _lines(scenario, spot):
        _tell(line, here)
    for runner, here in named_in(scenario, spot):
        _runner(runner, here, ("who",) if runner is scenario.lead else ("other",))
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        _card(card, here)
    for place, here in each(scenario.places, spot.at("places")):
        _plain(place, here, "name")
        _labels(place.labels, here)
        for exit, there in each(place.exits, here.at("exits")):
            _plain(exit, there, "name")
            _label(exit.label, there.at("label"))
            _unheard(exit.narration, "exit", there)
    for stunt, _, here in stunts_of(scenario, spot):
        _order(stunt, here)
    for thing, here in each(scenario.things, spot.at("things")):
        _plain(thing, here, "name", "about")
    for ending, here in each(scenario.endings, spot.at("endings")):
        _plain(ending, here, "title")
    _plain(scenario, spot, "title", "blurb")
    _endings(scenario, spot, one_seat)


def warn_of_kit(kit: Kit, spot: Spot) -> None:
    owners: list[tuple[Kit | Entrant | Card, Spot]] = [(kit, spot)]
    for runner, here in each(kit.runners, spot.at("runners")):
        _runner(runner, here, ())
        owners.append((runner, here))
    for deck, here in each(kit.decks, spot.at("decks")):
        for card, there in each(deck.obstacles, here.at("obstacles")):
            _card(card, there)
            owners.append((card, there))
    for owner, here in owners:
        for stunt, there in each(owner.stunts, here.at("stunts")):
            _stunt(stunt, there)


def _stunt(stunt: Stunt, spot: Spot) -> None:
    _order(stunt, spot)
    for result, here in results_of(stunt, spot):
        for line, there in each(result.text, here.at("text")):
            _tell(line, there)


def _order(stunt: Stunt, spot: Spot) -> None:
    _plain(stunt, spot, "label")
    if re.match(r"(?i)(?:you|I) ", stunt.label):
        spot.at("label").report(
            f'The story would say "tries to {stunt.deed}". Write it as an order, with no you.'
        )


def _tell(line: str, spot: Spot, seats: tuple[str, ...] = ("who", "other")) -> None:
    for message in faults_in(line, seats) if line else ():
        spot.report(message)


def _runner(runner: Entrant, spot: Spot, seat: tuple[str, ...]) -> None:
    """Its opening and its endings are only for a player in its seat."""
    _tell(runner.intro, spot.at("intro"), seat)
    _tell(runner.goal, spot.at("goal"), seat)
    for event, lines in runner.narration.items():
        for line, here in each(lines, spot.at("narration", event)):
            _tell(line, here, seat if event in ENDINGS else ("who", "other"))
    _plain(runner, spot, "name", "strength", "weakness")
    _labels(runner.labels, spot)
    if not runner.plural and _SEVERAL.fullmatch(runner.name):
        spot.at("name").report(f'The story would say "{runner.name} is". Add plural = true.')
    for name in ("strength", "weakness"):
        if _NUMBER.fullmatch(value := getattr(runner, name)):
            spot.at(name).report(
                f'Here {name} is a few words for opponents to read, such as "tireless", so {value} changes'
                f" no roll. Numbers go in a sheet, such as [{spot.header}.d6]."
            )


def _card(card: Card, spot: Spot) -> None:
    for line, here in (*_told(card.narration, spot), (card.text, spot.at("text"))):
        _tell(line, here)
    _plain(card, spot, "name")
    _labels(card.labels, spot)
    _unheard(card.narration, "obstacle", spot)


def _plain(owner: object, spot: Spot, *names: str) -> None:
    for name in names:
        if found := [word for word in placeholders(getattr(owner, name)) if word in Stock().placeholders]:
            spot.at(name).report(
                f"{name} is shown exactly as written, so players would read ${found[0]}. Use plain words."
            )
        if name == "name" and _OPENS_A_SENTENCE.match(words := getattr(owner, name)):
            spot.at(name).report(f'A name goes in mid-sentence. Write "{uncapital(words)}".')


def _labels(labels: Mapping[str, str], owner: Spot) -> None:
    for move, words in labels.items():
        _label(words, owner.at("labels", move))


def _label(words: str, spot: Spot) -> None:
    if found := [word for word in placeholders(words) if word not in _IN_LABELS]:
        spot.report(f"Players would read ${found[0]}. A label is an order, and can use $other or $weapon.")


def _told(narration: Narration, owner: Spot) -> Lines:
    for event, lines in narration.items():
        yield from each(lines, owner.at("narration", event))


def _lines(scenario: Scenario, spot: Spot) -> Lines:
    """Those that belong to no runner or card."""
    yield scenario.intro, spot.at("intro")
    yield from _told(scenario.narration, spot)
    for lines, _, here in piece_prose(scenario, spot):
        yield from each(lines, here)
    for place, here in each(scenario.places, spot.at("places")):
        yield place.text, here.at("text")
        yield from _told(place.narration, here)
        for exit, there in each(place.exits, here.at("exits")):
            yield from _told(exit.narration, there)


def _ending_lines(scenario: Scenario, spot: Spot) -> Iterator[tuple[str, Spot, bool]]:
    """Each with whether it has conditions."""
    owners: list[tuple[Scenario | Place, Spot]] = [
        (scenario, spot),
        *each(scenario.places, spot.at("places")),
    ]
    for owner, here in owners:
        endings: Narration = {kind: lines for kind, lines in owner.narration.items() if kind in ENDINGS}
        yield from ((line, there, isinstance(line, Said)) for line, there in _told(endings, here))
    for ending, here in each(scenario.endings, spot.at("endings")):
        for line, there in each(ending.text, here.at("text")):
            yield line, there, isinstance(line, Said) or bool(ending.asks)


def _endings(scenario: Scenario, spot: Spot, one_seat: bool) -> None:
    """Every seat is told the same line, so only a placeholder can suit them all."""
    lead, seat = scenario.lead, scenario.cast[scenario.seat]
    own_name, slot = re.compile(rf"(?i)\b{re.escape(seat.name)}\b"), "$other" if scenario.seat else "$who"
    losable = lead.members or any(follower.side == "escort" for follower in scenario.pursuers)
    for line, here, conditional in _ending_lines(scenario, spot):
        said = unspoken(line)
        if losable and not conditional and (claim := _EVERYONE.search(said)):
            advice = "Give the line when = [...], with their ids" if lead.members else _AS_A_PARTY
            here.report(f'"{claim[0]}" is told even if someone has been lost on the way. {advice}.')
        elif not one_seat and (you := _YOU.search(said)):
            here.report(
                f'A player on either side is told this ending, so "{you[1]}" is false for one of them.'
                " Write $who for the lead and $other for its pursuer, or move it to one runner's narration."
            )
        elif not one_seat and own_name.search(said) and slot not in said.lower():
            here.report(f'A player who is {seat.name} should read "you" in this ending. Write {slot}.')


def _unheard(narration: Narration, fact: str, owner: Spot) -> None:
    for event in narration:
        if not any(event in events(name) and fact in events(name)[event].facts for name in sets.forms()):
            message = f"{event} never happens at an {fact}, so this is never told. Move it to [narration]."
            owner.at("narration", event).report(message)

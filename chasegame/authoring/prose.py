"""Lines that would never be told, or would be told in bad English."""

import re
from collections.abc import Iterator

from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.scenario import Narration, Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.scenario.references import each, named_in, piece_prose
from chasegame.story.stock import events

# Only at the start of a sentence is a runner sure to be the subject of the next word.
_SUBJECT = re.compile(r"(?:^|[.!?]\s+)\$(?P<party>[Ww]ho|[Oo]ther) (?P<verb>[a-z]*)(?P<mark>[\[<]?)")
_IRREGULAR = {"is": "are|is", "are": "are|is", "has": "have|has", "have": "have|has", "was": "were|was"}
_ENDING = re.compile(r"(?<=ch|sh|ss|zz)es$|(?<=[xo])es$|(?<![su])s$")
_NOT_VERBS = ("always", "sometimes", "perhaps", "as", "afterwards", "nevertheless")


def warn_of_prose(scenario: Scenario, spot: Spot) -> None:
    for line, here in _lines(scenario, spot):
        for found in _SUBJECT.finditer(line):
            if message := _disagreement(found["party"].lower(), found["verb"], found["mark"]):
                here.report(message)
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        _unheard(card.narration, "obstacle", here)
    for place, here in each(scenario.places, spot.at("places")):
        for exit, there in each(place.exits, here.at("exits")):
            _unheard(exit.narration, "exit", there)


def _disagreement(party: str, verb: str, mark: str) -> str:
    start, end = "[]" if party == "who" else "<>"
    if mark:
        return "" if mark == start else f"To agree with ${party}, this verb needs {start} and {end}."
    if verb in _IRREGULAR:
        return f'"${party} {verb}" cannot suit both you and a name. Write {start}{_IRREGULAR[verb]}{end}.'
    if verb in _NOT_VERBS or not (ending := _ENDING.search(verb)):
        return ""
    stem, forms = verb[: ending.start()], ending[0]
    if len(verb) > 4 and verb.endswith("ies"):
        stem, forms = verb[:-3], "y|ies"
    return f'The player would read "You {verb}". Write {stem}{start}{forms}{end}.'


def _told(narration: Narration, owner: Spot) -> Iterator[tuple[str, Spot]]:
    for event, lines in narration.items():
        yield from each(lines, owner.at("narration", event))


def _lines(scenario: Scenario, spot: Spot) -> Iterator[tuple[str, Spot]]:
    """Those that a player in any seat may read. A runner's opening and endings are for one seat only."""
    yield scenario.intro, spot.at("intro")
    yield from _told(scenario.narration, spot)
    for lines, _, here in piece_prose(scenario, spot):
        yield from each(lines, here)
    for runner, here in named_in(scenario, spot):
        yield from _told(
            {kind: lines for kind, lines in runner.narration.items() if kind not in ENDINGS}, here
        )
    for place, here in each(scenario.places, spot.at("places")):
        yield place.text, here.at("text")
        yield from _told(place.narration, here)
        for exit, there in each(place.exits, here.at("exits")):
            yield from _told(exit.narration, there)
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        yield card.text, here.at("text")
        yield from _told(card.narration, here)


def _unheard(narration: Narration, fact: str, owner: Spot) -> None:
    for event in narration:
        if not any(event in events(name) and fact in events(name)[event].facts for name in sets.forms()):
            message = f"{event} never happens at an {fact}, so this is never told. Move it to [narration]."
            owner.at("narration", event).report(message)

"""Puts the player's character into a chase, with all that the story so far has changed."""

from collections.abc import Iterable
from typing import Any

from chasegame.forms.changes import altered, without
from chasegame.forms.keys import picked, spelled, value_of
from chasegame.forms.spot import Data, Spot
from chasegame.modes.adventure.plot import Change, Held, Leg, Plot, Thing
from chasegame.scenario.loader import SCENARIO
from chasegame.words import fold

YOU = "you"  # in a change, the player's runner
_SEAT = (
    "id",
    "mode",
    "range",
    "side",
    "arrives",
    "intro",
    "goal",
    "narration",
)  # the rest is the character's


def alterations(plot: Plot, leg: Leg, held: Held) -> list[Thing | Change]:
    """The chase's own come first, so that a wound still counts against a number that one of them sets."""
    return [
        *(change for change in leg.changes if change.fits(held)),
        *(thing for thing in plot.things if thing.id in held and (thing.add or thing.set)),
    ]


class Stage:
    """A chase's data with one character in the player's seat."""

    def __init__(self, leg: Leg, character: Data) -> None:
        data, lead = leg.scenario, value_of(leg.scenario, "lead")
        seat = fold(leg.play_as or value_of(data, "play-as") or value_of(lead, "id"))
        brought = picked(character, lambda name: name not in ("id", "about", "text", "gain", "lose"))
        lead, *pursuers = (
            picked(runner, _SEAT.__contains__) | brought if fold(value_of(runner, "id")) == seat else runner
            for runner in (lead, *value_of(data, "pursuers"))
        )
        cast = {"lead": lead, "pursuers": pursuers, "play-as": seat}
        # What the scenario expected was measured with its own cast.
        self.data = picked(data, lambda name: name not in (*cast, "rules", "expect")) | cast
        self.seat = ("lead",) if fold(value_of(lead, "id")) == seat else ("pursuers", seat)

    def changed(self, changes: Iterable[Thing | Change], spot: Spot) -> dict[str, Any]:
        data = self.data
        for change in changes:
            for name, keys in (("set", change.set), ("add", change.add)):
                here = spot.at(name)
                if isinstance(change, Thing):
                    data = self._yours(data, keys, name == "add", here) if keys else data
                    continue
                data = altered(data, picked(keys, YOU.__ne__), SCENARIO, name == "add", here)
                if (yours := value_of(keys, YOU)) is not None:
                    data = self._yours(data, yours, name == "add", here.at(spelled(keys, YOU)))
            for index, path in enumerate(change.remove if isinstance(change, Change) else ()):
                first, *rest = path.split(".")
                names = [*(self.seat if fold(first) == YOU else [first]), *rest]
                data = without(data, names, spot.at("remove", index))
        return data

    def _yours(self, data: Data, keys: Any, adding: bool, spot: Spot) -> Any:
        for name in reversed(self.seat):
            keys = {name: keys}
        inside = Spot((), [])
        data = altered(data, keys, SCENARIO, adding, inside)
        for path, message in inside.problems:
            spot.at(*path[len(self.seat) :]).report(message)
        return data

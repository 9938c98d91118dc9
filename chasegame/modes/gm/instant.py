"""A chase made on the spot, from a shipped deck and ready-made runners."""

from collections.abc import Sequence
from typing import Any

from chasegame.folders import shipped
from chasegame.modes.gm.recruiting import Entry
from chasegame.rules import readymade
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import TERRAINS
from chasegame.scenario.loader import from_data

ROUNDS, STAY = 8, 2


def settings() -> dict[str, dict[str, Any]]:
    return shipped("instant")


def models(deck: str) -> list[Entry]:
    return [readymade.runners()[id] for id in settings()[deck]["runners"]]


def chase(deck: str, lead: Entry, followers: Sequence[Entry]) -> Scenario:
    """It starts in close terrain, and moves at random among the three."""
    setting = settings()[deck]
    places = [
        {
            "id": terrain,
            "name": setting[terrain],
            "terrain": terrain,
            "cover": terrain != "open",
            "rounds": STAY,
            "next": [other for other in TERRAINS if other != terrain],
        }
        for terrain in sorted(TERRAINS, key="close".__ne__)
    ]
    data = {"title": setting["title"], "rounds": ROUNDS, "tricks": True, "deck": deck, "places": places}
    return from_data(f"table-{deck}", data | {"lead": lead, "pursuers": list(followers)})

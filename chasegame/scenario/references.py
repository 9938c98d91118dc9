"""Checks that span more than one key."""

from chasegame.forms.kinds import Spot
from chasegame.rules.scene import Scene


def check_references(scene: Scene, spot: Spot) -> None:
    for index, place in enumerate(scene.places):
        for name in (*place.next, *(exit.to for exit in place.exits)):
            if name not in scene.place_named:
                spot.at("places").at(index).report(f"There is no place called {name}.")
    if not scene.supported:
        spot.report("No rule set has a sheet for every runner.")

"""Lists adventures: the shipped ones and the user's own."""

from chasegame.forms.source import Invalid, Source
from chasegame.modes.adventure.plot import PLOT, read_plot
from chasegame.scenario import library
from chasegame.scenario.library import Listing
from chasegame.words import printable


def catalogue() -> list[Listing]:
    """Only the files' own keys are read, so that the menu is quick. `check` and `play` try the rest."""
    found, holders = [], library.files()
    for name, path in library.every_file():
        try:
            if path.parent == library.SHIPPED or not library.is_adventure(source := Source(path, PLOT)):
                continue
        except Invalid:
            continue  # what kind of file it is cannot be told, so it is listed with the scenarios
        try:
            plot = source.checked(PLOT, read_plot)
            listing = library.listing_of(name, plot, "adventure", (plot.rules,), path)._replace(
                endings=len(plot.endings)
            )
        except Invalid as fault:
            listing = library.broken(name, path, fault)
        if holders[name] != path:
            listing = listing._replace(
                problem=f"{printable(str(holders[name]))} already has the id {name}. Rename this file."
            )
        found.append(listing)
    return found

"""What is read first in a file of any kind, because the rest depends on it."""

from chasegame.errors import Refused
from chasegame.forms.keys import value_of
from chasegame.forms.source import Source
from chasegame.forms.spot import Data, Spot
from chasegame.rules.scenario import FORMAT, SKILLS
from chasegame.words import printable


def no_save(source: Source) -> Source:
    if {"checksum", "format", "kind"} <= source.data.keys():
        name = printable(str(source.path))
        raise Refused(f"{name} is a saved game. To go on with it, use `chasegame load`.")
    return source


def too_new(data: Data, spot: Spot) -> bool:
    """A later format may have any keys at all, so this is its only problem worth reporting."""
    version = value_of(data, "format")
    if newer := type(version) is int and version > FORMAT:
        spot.at("format").report(f"This file needs a newer chasegame: this one reads format {FORMAT}.")
    return newer


def with_skills(data: Data, spot: Spot) -> Spot:
    """A file's own skills are known before the rest of it is read."""
    found = SKILLS.read(value_of(data, "skills") or [], Spot(("skills",), []))
    return spot._replace(skills=(*spot.skills, *filter(None, found or ())))

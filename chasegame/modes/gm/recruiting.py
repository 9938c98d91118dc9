"""Turns "guard long rival as Hask" into a runner's table, as an author would have written it."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from chasegame.errors import Refused
from chasegame.forms.keys import id_in, omitting, value_of
from chasegame.forms.spot import Data
from chasegame.modes import matching
from chasegame.modes.commands import USAGE
from chasegame.modes.gm.naming import EVERYONE, NO_ONE
from chasegame.modes.gm.usage import RULINGS
from chasegame.rules import sets
from chasegame.rules.pieces import GROUPS
from chasegame.rules.terms import BANDS, ROLES
from chasegame.wording import wording
from chasegame.words import fold

Entry = dict[str, Any]
MOST_LETTERS = 60  # in a name
_OWN_STORY = ("range", "side", "arrives", "intro", "goal", "narration", "replaces")
_RESERVED = (*EVERYONE, *NO_ONE, *GROUPS, "and", "as", "by", "with", "next", "no", "nat", "cancel", "party")
_PERSONAL = ("pronoun", "plural")


def named(text: str) -> str:
    if not matching.spelled(text) or len(text) > MOST_LETTERS:
        raise Refused(f"A name needs a letter or a digit, and at most {MOST_LETTERS} characters.")
    return text.strip()


def unused(text: str, taken: Iterable[str]) -> str:
    """A new name, which must not be read as a word of the game or as somebody else."""
    name, words = named(text), _plain(text)
    verbs = [verb for rules in sets.forms() for verb in wording(rules).moves]
    if words in map(_plain, (*_RESERVED, *USAGE, *RULINGS, *verbs)) or words.replace(" ", "").isdecimal():
        raise Refused(f'"{name}" would be read as one of the game\'s own words. Choose another name.')
    if words in map(_plain, taken):
        raise Refused(f"There is already a runner called {name}, or someone outside. Choose another name.")
    return name


def id_for(name: str) -> str:
    return fold(name).removeprefix("the-")


def _plain(name: str) -> str:
    return " ".join(matching.spelled(name)).removeprefix("the ")


def seated(text: str, least: int = 1) -> tuple[str, Entry]:
    """Some words, less any range and side at their end; and those, as a follower's keys."""
    words, seat = re.sub(r"(?i)point\s+blank", "point-blank", text).replace(",", " ").split(), Entry()
    while words[least:] and (last := fold(words[-1])) in (*BANDS, *ROLES, "member", "at"):
        if (key := "range" if last in BANDS else "" if last == "at" else "side") in seat:
            raise Refused(f"Give just one {key}: {last} or {seat[key]}.")
        seat |= {key: last} if key else {}
        words.pop()
    return " ".join(words), seat


def recruit(text: str, models: Sequence[Data], taken: Collection[str]) -> Entry:
    """Of two models with one id, the first counts. A number names a model by its place."""
    what, *name = re.split(r"\s+as\s+", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    wanted, seat = seated(what)
    known: dict[int, Sequence[str]] = {}
    for number, model in enumerate(models):
        if (id := id_in(model)) not in [names[0] for names in known.values()]:
            known[number] = (id, value_of(model, "name"))
    listed = wanted.isdecimal() and len(wanted) < 4 and int(wanted) - 1 in known
    number = int(wanted) - 1 if listed else matching.one(wanted, known, "runner to copy")
    id, title = (id_for(name[0]), unused(name[0], taken)) if name else known[number]
    if id in taken:
        stem = id.rstrip("0123456789") or id
        copy = next(each for each in count(2) if f"{stem}{each}" not in taken)
        id, title = f"{stem}{copy}", f"{title.removeprefix('the ').rstrip('0123456789 ')} {copy}"
    dropped = (*_OWN_STORY, "id", "name", *(_PERSONAL if name else ()))
    return omitting(models[number], *dropped) | {"id": id, "name": title} | seat

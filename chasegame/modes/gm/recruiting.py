"""Turns "guard long rival as Hask" into a runner's table, as an author would have written it."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any

from chasegame.errors import Refused
from chasegame.forms.keys import picked, value_of
from chasegame.modes import matching
from chasegame.rules.terms import BANDS, ROLES
from chasegame.words import fold

Entry = dict[str, Any]
MOST_LETTERS = 60  # in a name
_OWN_STORY = ("range", "side", "arrives", "intro", "goal", "narration", "replaces")
_PERSONAL = ("pronoun", "plural")


def named(text: str) -> str:
    if not fold(text) or len(text) > MOST_LETTERS:
        raise Refused(f"A name needs a letter or a digit, and at most {MOST_LETTERS} characters.")
    return text.strip()


def recruit(text: str, models: Sequence[Mapping[str, Any]], taken: Collection[str]) -> Entry:
    """Of two models with one id, the first counts. A number names a model by its place."""
    what, *name = re.split(r"\s+as\s+", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    seat: Entry = {}
    words = fold(what).replace("point-blank", "point blank").split("-")
    while words[1:] and (last := words[-1].replace(" ", "-")) in (*BANDS, *ROLES, "at"):
        seat |= {} if last == "at" else {"range" if last in BANDS else "side": last}
        words.pop()
    known: dict[int, Sequence[str]] = {}
    for number, model in enumerate(models):
        if (id := fold(value_of(model, "id"))) not in [names[0] for names in known.values()]:
            known[number] = (id, value_of(model, "name"))
    wanted = " ".join(words)
    listed = wanted.isdecimal() and len(wanted) < 4 and int(wanted) - 1 in known
    number = int(wanted) - 1 if listed else matching.one(wanted, known, "runner to copy")
    id, title = (fold(named(name[0])).removeprefix("the-"), named(name[0])) if name else known[number]
    if id in taken:
        if name:
            raise Refused(f"There is already a runner called {title}. Choose another name.")
        stem = id.rstrip("0123456789") or id
        copy = next(each for each in count(2) if f"{stem}{each}" not in taken)
        id, title = f"{stem}{copy}", f"{title.removeprefix('the ').rstrip('0123456789 ')} {copy}"
    dropped = (*_OWN_STORY, "id", "name", *(_PERSONAL if name else ()))
    return picked(models[number], lambda key: key not in dropped) | {"id": id, "name": title} | seat

"""Brings a save in an older format up to the present one, as it is read. The file is left as it is."""

import json
import re
from collections.abc import Callable, Iterator

from chasegame.stored import Stored


def _card(id: str) -> object:
    made_up = re.fullmatch(r"\((\w+) (\w+) (.+)\)", id)
    return dict(zip(("size", "kind", "name"), made_up.groups(), strict=True)) if made_up else id


# Format 1 kept each override's value as one string.
_OVERRIDES: dict[str, Callable[[str], dict[str, object]]] = {
    "range": lambda value: {"band": int(value)},
    "add": lambda value: {"data": json.loads(value)},
    "remove": lambda value: {},
    "disable": lambda value: {},
    "damage": lambda value: {"gauge": value.partition(" ")[0], "amount": int(value.partition(" ")[2] or 0)},
    "terrain": lambda value: {"terrain": value.removesuffix(" cover"), "cover": value.endswith(" cover")},
    "place": lambda value: {"place": value},
    "order": lambda value: {"position": int(value)},
    "obstacle": lambda value: {"card": _card(value)},
    "obstacle-now": lambda value: {"card": _card(value)},
    "rounds": lambda value: {"round": int(value)},
    "outlasted": lambda value: {"override": "end", "kind": "outlasted"},
    "escaped": lambda value: {"override": "end", "kind": "escaped"},
    "caught": lambda value: {"override": "end", "kind": "caught"},
    "result": lambda value: {"number": int(value.partition(" ")[0]), "faces": value.partition(" ")[2]},
    "person": lambda value: {"override": "played-by", "person": True},
    "computer": lambda value: {"override": "played-by", "person": False},
    "dice": lambda value: {"whose": value},
    "outside": lambda value: {"name": value, "present": True},
    "dismiss": lambda value: {"override": "outside", "name": value, "present": False},
}


def _rounds(save: Stored) -> Iterator[Stored]:
    for holder in (save, *(step for _, step in save.get("steps", {}).items())):
        yield from (page for _, page in holder.get("rounds", {}).items())


def _answer(saved: Stored) -> dict[str, object]:
    """The keys that change."""
    try:
        if "override" in saved:
            return saved["override"].named(_OVERRIDES)(saved["value"].read(str))
        if "verb" in saved:
            what, _, victim = saved["what"].read(str).partition(" ")
            return (
                {"what": "", "times": int(what)}
                if saved["verb"].value == "shots"
                else {"what": what, "victim": victim}
            )
    except (ValueError, RecursionError):
        raise saved.wrong() from None
    return {}


def from_format_1(save: Stored) -> None:
    for page in _rounds(save):
        page.read(dict)["paced-alone"] = True  # the lead rolled to set the pace even with nobody to keep it
        start = page["start"].read(dict)
        if "scripted" in start:
            start["scripted"] = _card(page["start"]["scripted"].read(str))
        for answer in page["answers"].entries():
            answer.read(dict).update(_answer(answer))

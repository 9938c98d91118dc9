"""Copies in the ready-made runners and cards that a file names, so that its data stands alone.

The author's own entries keep their positions, so that problems are still reported at the right lines.
Anything malformed is left where it is, for the form to report.
"""

from collections.abc import Callable, Container, Mapping
from typing import Any, TypeVar

from chasegame.forms.keys import merged, picked, spelled, value_of
from chasegame.forms.spot import Data
from chasegame.rules import readymade
from chasegame.words import fold

T = TypeVar("T")
Shelf = Callable[[], Mapping[str, readymade.Entry]]


def based(entry: Any, shelf: Shelf, tricks: bool = False, labels: bool = True) -> Any:
    """An entry, or each of a list of them, filled in from the ready-made that it uses."""
    if isinstance(entry, list):
        return [based(each, shelf, tricks, labels) if isinstance(each, dict) else each for each in entry]
    name = value_of(entry, "use")
    if not isinstance(name, str) or fold(name) not in shelf():
        return entry
    base = shelf()[fold(name)]
    if not labels or _outgrows(entry, base):
        base = _without(base, "labels")
    filled = merged(base if tricks else _without(base, "stunts"), _without(entry, "use"))
    if tricks and isinstance(own := value_of(entry, "stunts"), list):  # its own add to the ready-made's
        taken = [value_of(each, "id") for each in own]
        filled[spelled(entry, "stunts")] = own + [
            each for each in base.get("stunts", ()) if each["id"] not in taken
        ]
    return filled


def _outgrows(entry: Data, base: Data) -> bool:
    """Whether a ready-made's words for its moves would be wrong: "Cudgel $other", said of a pistol."""
    changed = any(value_of(entry, key) not in (None, base.get(key, "foot")) for key in ("mode", "kind"))
    return changed or any(value_of(sheet, "weapons") is not None for sheet in entry.values())


def seats_stunts(entry: Data) -> dict[str, Any]:
    """What stays for whoever takes a runner's seat: the scenario's stunts, and not a ready-made's tricks."""
    own = [each for each in value_of(entry, "stunts") or () if each not in readymade.tricks()]
    return {"stunts": own} if own else {}


def resolved(written: Data) -> dict[str, Any]:
    shelves = {"lead": readymade.runners, "pursuers": readymade.runners, "obstacles": readymade.cards}
    tricks = value_of(written, "tricks") is True
    data = {
        key: based(value, shelves[fold(key)], tricks or fold(key) == "obstacles")
        if fold(key) in shelves
        else value
        for key, value in written.items()
    }
    if isinstance(members := value_of(lead := value_of(data, "lead"), "members"), list):
        mode = picked(lead, "mode".__eq__)  # for any member who has none of its own
        members = [merged(mode, each) for each in based(members, readymade.runners, tricks, labels=False)]
        data[spelled(data, "lead")] = lead | {spelled(lead, "members"): members}
    return _dealt(data)


def _without(table: Any, name: str) -> dict[str, Any]:
    unwanted = spelled(table, name)
    return {key: value for key, value in table.items() if key != unwanted}


def _taken(table: T, name: str, known: Callable[[], Container[str]]) -> tuple[T | dict[str, Any], list[str]]:
    """The table less a list of names, and the names. A list with a fault in it stays."""
    names = value_of(table, name)
    names = [names] if isinstance(names, str) else names
    if isinstance(names, list) and all(isinstance(each, str) and fold(each) in known() for each in names):
        return _without(table, name), [fold(each) for each in names]
    return table, []


def _dealt(data: dict[str, Any]) -> dict[str, Any]:
    data, everywhere = _taken(data, "deck", readymade.deck_names)
    data, dropped = _taken(data, "without", readymade.cards)
    places_of: dict[str, dict[str, None]] = {}
    if isinstance(places := value_of(data, "places"), list):
        taken = [_taken(place, "deck", readymade.deck_names) for place in places]
        data[spelled(data, "places")] = [place for place, _ in taken]
        for place, decks in taken:
            if isinstance(name := value_of(place, "id"), str):
                for deck in decks:
                    places_of.setdefault(deck, {})[name] = None
    cards = {
        card["id"]: card if deck in everywhere else {**card, "places": list(places_of[deck])}
        for deck in dict.fromkeys([*everywhere, *places_of])
        for card in readymade.deck(deck)
        if card["id"] not in dropped
    }
    own = data.get(spelled(data, "obstacles"), [])
    if cards and isinstance(own, list):
        own = [_in_place_of(card, cards) for card in own]
        data[spelled(data, "obstacles")] = [*own, *cards.values()]
    return data


def _in_place_of(card: Any, dealt: dict[str, readymade.Entry]) -> Any:
    """An author's card takes the place of a deck's card with the same id."""
    replaced = dealt.pop(fold(name), {}) if isinstance(name := value_of(card, "id"), str) else {}
    if "places" in replaced and value_of(card, "round") is None:
        return merged({"places": replaced["places"]}, card)
    return card

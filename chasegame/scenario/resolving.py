"""Copies in the ready-mades and the parts of kits that a file names, so that its data stands alone.

The author's own entries keep their positions, so that problems are still reported at the right lines.
Anything malformed is left where it is, for the form to report.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from chasegame.forms.keys import (
    id_in,
    list_of,
    merged,
    omitting,
    only,
    picked,
    spelled,
    value_of,
)
from chasegame.forms.spot import Data
from chasegame.rules import readymade
from chasegame.words import fold

OPENING = ("intro", "goal", "labels")  # a party has these, and its members do not
T = TypeVar("T")
Shelf = Callable[[], Mapping[str, readymade.Entry]]


@dataclass(frozen=True)
class Shelves:
    """What a file's kits hold. Each comes before a ready-made with the same id."""

    runners: dict[str, readymade.Entry] = field(default_factory=dict)
    decks: dict[str, list[readymade.Entry]] = field(default_factory=dict)
    stunts: dict[str, readymade.Entry] = field(default_factory=dict)
    skills: list[str] = field(default_factory=list)

    @property
    def cards(self) -> dict[str, readymade.Entry]:
        return {id_in(card): card for deck in self.decks.values() for card in deck}

    @property
    def names(self) -> dict[str, tuple[str, ...]]:
        return {
            "runner": (*self.runners,),
            "deck": (*self.decks,),
            "card": (*self.cards,),
            "stunt": (*self.stunts,),
        }


def based(entry: Any, shelf: Shelf, tricks: bool = False) -> Any:
    """An entry, or each of a list of them, filled in from the ready-made that it uses."""
    if isinstance(entry, list):
        return [based(each, shelf, tricks) if isinstance(each, dict) else each for each in entry]
    name = value_of(entry, "use")
    if not isinstance(name, str) or fold(name) not in shelf():
        return entry
    base = shelf()[fold(name)]
    if _outgrows(entry, base):
        base = omitting(base, "labels")
    filled = merged(base if tricks else omitting(base, "stunts"), omitting(entry, "use"))
    if tricks and isinstance(own := value_of(entry, "stunts"), list):  # its own add to the ready-made's
        taken = list(map(id_in, own))
        filled[spelled(entry, "stunts")] = own + [
            each for each in value_of(base, "stunts") or () if id_in(each) not in taken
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


def with_stunts(value: Any, kit: Shelves, depth: int = 6) -> Any:
    """Fills in each stunt that uses a kit's, down to those on a party's member or a deck's card."""
    if not (kit.stunts and depth and isinstance(value, dict | list)):
        return value
    if isinstance(value, list):
        return [with_stunts(each, kit, depth - 1) for each in value]
    return {
        key: based(inner, lambda: kit.stunts) if fold(key) == "stunts" else with_stunts(inner, kit, depth - 1)
        for key, inner in value.items()
    }


def _either(entry: Any, own: Mapping[str, readymade.Entry], shipped: Shelf, tricks: bool) -> Any:
    return based(based(entry, lambda: own, True), shipped, tricks)


def resolved(written: Data, kit: Shelves | None = None) -> dict[str, Any]:
    kit, tricks = kit or Shelves(), value_of(written, "tricks") is True
    runners = partial(_either, own=kit.runners, shipped=readymade.runners, tricks=tricks)
    cards = partial(_either, own=kit.cards, shipped=readymade.cards, tricks=True)
    fill = {"lead": runners, "pursuers": runners, "obstacles": cards}
    data = {
        key: fill[fold(key)](value) if fold(key) in fill else value
        for key, value in with_stunts(omitting(written, "include"), kit).items()
    }
    if kit.skills and isinstance(own := value_of(data, "skills") or [], list | str):
        own = [own] if isinstance(own, str) else own
        data[spelled(data, "skills")] = own + [name for name in dict.fromkeys(kit.skills) if name not in own]
    if isinstance(members := value_of(lead := value_of(data, "lead"), "members"), list):
        mode = only(lead, "mode")  # for any member who has none of its own
        members = [merged(mode, _as_member(each, runners(each))) for each in members]
        data[spelled(data, "lead")] = lead | {spelled(lead, "members"): members}
    return _dealt(data, kit)


def _as_member(written: Any, filled: Any) -> Any:
    """A party's words for its moves and its opening are its own, and not those of what a member uses."""
    if not isinstance(filled, dict):
        return filled
    return picked(filled, lambda key: key not in OPENING or value_of(written, key) is not None)


def _taken(table: T, name: str, known: Callable[[], Container[str]]) -> tuple[T | dict[str, Any], list[str]]:
    """The table less a list of names, and the names. A list with a fault in it stays."""
    names = list_of(table, name)
    if isinstance(table, dict) and all(isinstance(each, str) and fold(each) in known() for each in names):
        return omitting(table, name), [fold(each) for each in names]
    return table, []


def _dealt(data: dict[str, Any], kit: Shelves) -> dict[str, Any]:
    def deck_names() -> list[str]:
        return [*kit.decks, *readymade.deck_names()]

    data, everywhere = _taken(data, "deck", deck_names)
    data, dropped = _taken(data, "without", lambda: readymade.cards() | kit.cards)
    places_of: dict[str, dict[str, None]] = {}
    if isinstance(places := value_of(data, "places"), list):
        taken = [_taken(place, "deck", deck_names) for place in places]
        data[spelled(data, "places")] = [place for place, _ in taken]
        for place, decks in taken:
            if isinstance(name := value_of(place, "id"), str):
                for deck in decks:
                    places_of.setdefault(deck, {})[name] = None
    cards: dict[str, readymade.Entry] = {}
    for deck in dict.fromkeys([*everywhere, *places_of]):
        for card in kit.decks.get(deck) or readymade.deck(deck):
            if (name := id_in(card)) not in dropped:
                cards[name] = _placed(
                    cards.get(name), card, None if deck in everywhere else [*places_of[deck]]
                )
    own = data.get(spelled(data, "obstacles"), [])
    if cards and isinstance(own, list):
        own = [_in_place_of(card, cards) for card in own]
        data[spelled(data, "obstacles")] = [*own, *cards.values()]
    return data


def _placed(earlier: readymade.Entry | None, card: readymade.Entry, places: list[str] | None) -> Any:
    """Of two decks' cards with one id the first counts, and is dealt wherever either deck is."""
    if places is None or (earlier and "places" not in earlier):
        return earlier or card
    before = earlier["places"] if earlier else []
    return merged(earlier or card, {"places": list(dict.fromkeys([*before, *places]))})


def _in_place_of(card: Any, dealt: dict[str, readymade.Entry]) -> Any:
    """An author's card takes the place of a deck's card with the same id."""
    replaced = dealt.pop(fold(name), {}) if isinstance(name := value_of(card, "id"), str) else {}
    if "places" in replaced and value_of(card, "round") is None:
        return merged({"places": replaced["places"]}, card)
    return card

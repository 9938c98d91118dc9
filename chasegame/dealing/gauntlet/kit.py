"""A gauntlet's things: tricks, the styles that they add up to, gear, wounds and points."""

from collections.abc import Iterator, Sequence

from chasegame.dealing import parts
from chasegame.dealing.parts import Checker, Part
from chasegame.dealing.pool import STYLES, Trick
from chasegame.folders import shipped
from chasegame.forms.keys import only
from chasegame.forms.spot import Data
from chasegame.rules.handicap import handicap
from chasegame.rules.pieces import Result
from chasegame.rules.terms import BANDS
from chasegame.words import counted, listed, titled

PLAN = shipped("gauntlet")
_ROLES = {"lead": "fleeing", "pursuers": "hunting"}


def thing(rules: str, entry: Data, **more: object) -> Part:
    own = only(entry, "id", "name", "kind", "harm")
    return own | {"about": entry[rules]["about"], "add": {rules: entry[rules]["add"]}, **more}


def _effects(trick: Trick, result: Result) -> Iterator[str]:
    whom = "a foe" if trick.aimed else "those near" if "near" in result.whom else "all"
    if result.hurt:
        yield "hurts you" if "self" in result.whom else f"hurts {whom if trick.who == 'lead' else 'them'}"
    if result.fall_back:
        yield f"puts {whom} back {counted(result.fall_back, 'band')}"
    if result.close:
        yield f"closes {counted(result.close, 'band')}"
    if result.face or result.obstacle:
        yield f"an obstacle for {whom if result.face else 'them'}"


def about(rules: str, trick: Trick) -> str:
    terms = [
        {"sure": "sure", "even": "risky"}.get(trick.odds),
        trick.free and handicap(rules).free_tricks and "free",
        trick.uses > 1 and f"{trick.uses} tries",
        trick.within is not None and f"within {titled(BANDS[trick.within])}",
        trick.from_round and f"from round {trick.from_round}",
        trick.until_round and f"until round {trick.until_round}",
    ]
    effect = listed([each for result in trick.success for each in _effects(trick, result)])
    return ", ".join(
        each for each in (f"{trick.style}, {_ROLES[trick.who]}: {effect}", *terms) if isinstance(each, str)
    )


def trick_thing(rules: str, trick: Trick, check: Checker) -> Part:
    (stunt,) = parts.trick(trick, trick.who, check, handicap(rules).free_tricks)["stunts"]
    return {
        "id": trick_id(trick),
        "name": f'"{trick.label}"',
        "kind": "trick",
        "about": about(rules, trick),
        "stunts": [stunt],
    }


def trick_id(trick: Trick) -> str:
    return f"trick-{trick.id}"[:60]


def style_things(rules: str) -> Iterator[Part]:
    for name in STYLES:
        style = PLAN["styles"][name]
        stroke = {"label": style["stroke"]["name"], "free": True}
        away = {"text": style["lead"], "whom": "near", "fall_back": 2}
        yield from ({"id": f"new-{name}"}, {"id": name})
        yield thing(rules, PLAN["knack"] | style["knack"], id=f"{name}-knack", kind="favour")
        yield {
            "id": style["stroke"]["id"],
            "name": f'"{stroke["label"]}"',
            "kind": "trick",
            "about": "sure and free, once a chase: puts those near back 2 bands, or closes 1",
            "stunts": [
                stroke | {"id": name, "who": "lead", "within": "short", "success": away},
                stroke
                | {
                    "id": f"{name}-hunt",
                    "who": "pursuers",
                    "success": {"text": style["pursuers"], "close": 1},
                },
            ],
        }


def style_passages(styles: Sequence[str]) -> Iterator[Part]:
    """A new trick takes its style up one step."""
    for name in styles:
        style, new, knack = PLAN["styles"][name], f"new-{name}", f"{name}-knack"
        stroke = style["stroke"]["id"]
        yield {"when": [new, knack], "unless": stroke, "gain": stroke, "text": style["stroke"]["text"]}
        yield {"when": [new, name], "unless": knack, "gain": knack, "text": style["knack"]["text"]}
        yield {"when": new, "lose": new, "gain": name}

"""Each entry of a pool, as the keys that it adds to a scenario."""

from collections.abc import Callable
from typing import Any

from chasegame.dealing.pool import STYLES, Obstacle, Odds, Pool, Premise, Prop, Stretch, Trick, Twist
from chasegame.forms.keys import id_in, merged, omitting, value_of
from chasegame.forms.spot import Data
from chasegame.rules import sets
from chasegame.rules.terms import GOT_AWAY, STOPPED, Side
from chasegame.words import counted

Part = dict[str, Any]
Checker = Callable[[str, Odds], Data]  # for a d20 skill and its odds, a stunt's check for one runner

FOILED, BURST = "foiled", "burst"
NOWHERE = {"id": "0", "name": "nowhere", "terrain": "open"}  # a place for a trial
_GRACE = 3


def joined(*parts: Data) -> Part:
    """Lists are run together. Of two entries with one id, the first counts."""
    whole: Part = {}
    for part in parts:
        for name, value in part.items():
            if isinstance(value, list) and name in whole:
                taken = {id_in(each) for each in whole[name]}
                value = [*whole[name], *(each for each in value if id_in(each) not in taken)]
            whole[name] = value
    return whole


def under(rules: str, table: Data) -> Part:
    """Less the other sets' keys, at any depth."""
    kept = omitting(table, *sets.forms().keys() - {rules})
    return {name: under(rules, each) if isinstance(each, dict) else each for name, each in kept.items()}


def place(stretch: Stretch) -> Part:
    return omitting(stretch.written, "way", "prop", "cut")


def _stunt(name: str, prop: Prop, who: Side, effect: Data) -> Part:
    """A fumble costs a band."""
    return {
        "id": name,
        **omitting(prop.written, "text"),
        "who": who,
        "success": {"text": value_of(prop.written, "text"), **effect},
        "failure": {"close" if who == "lead" else "fall_back": 1},
    }


def prop(stretch: Stretch, within: str, check: Checker) -> Part:
    if not stretch.prop:
        return {}
    stunt = _stunt(f"{stretch.id}-prop", stretch.prop, "lead", {"fall_back": 1})
    return {"stunts": [stunt | {"places": [stretch.id], "within": within, **check("", "good")}]}


def cut(stretch: Stretch, check: Checker) -> Part:
    if not stretch.cut:
        return {}
    stunt = _stunt(f"{stretch.id}-cut", stretch.cut, "pursuers", {"close": 1})
    return {"stunts": [stunt | {"places": [stretch.id], **check("", "good")}]}


def spare(card: Obstacle | None) -> Part:
    """A card that is in no deck."""
    return {"obstacles": [omitting(card.written, "copies") | {"copies": 0}]} if card else {}


def trick(trick: Trick, owner: str, check: Checker, free: bool = True) -> Part:
    stunt = omitting(trick.written, "style", "modes", "odds", "card", "who", *(() if free else ["free"]))
    stunt |= {} if trick.odds == "sure" else check(STYLES[trick.style], trick.odds)
    return {"stunts": [stunt | {"who": owner}], **spare(trick.card)}


def their_trick(one: Trick, owner: str, check: Checker) -> Part:
    """An opponent's cannot settle the chase before it has begun. A quarry's is a last resort."""
    part = trick(one, owner, check, free=False)
    limits = {"from_round": max(_GRACE, one.from_round), **({"within": "short"} if one.who == "lead" else {})}
    return part | {"stunts": [merged(part["stunts"][0], limits)]}


def twist(twist: Twist, round: int, side: Side, check: Checker) -> Part:
    """Only the side that the chase is for may foil it."""
    event: Part = {"id": twist.id, "round": round, "warning": twist.warning, "text": twist.text}
    if twist.card:
        event["obstacle" if twist.against == "lead" else "face"] = twist.card.id
    else:
        event["close" if twist.against == "lead" else "fall_back"] = 1
    if not twist.foil or twist.against != side:
        return {"events": [event], **spare(twist.card)}
    foil = _stunt(twist.id, twist.foil, side, {"gain": FOILED})
    omens = [{"id": f"{twist.id}-omen", "round": 1, "text": twist.omen}] if twist.omen else []
    return {
        "things": [{"id": FOILED}],
        "stunts": [foil | {"until_round": 2, "unless": FOILED, **check("", "good")}],
        "events": [*omens, event | {"unless": FOILED}],
        **spare(twist.card),
    }


def premise(premise: Premise) -> Part:
    """The lead can always buy room with the prize, at the price of two stars."""
    prize = premise.id
    drop = {
        "id": "drop",
        "label": f"Give up {premise.prize}",
        "words": ["drop", "ditch", "throw"],
        "spends": prize,
        "within": "short",
        "success": {
            "text": f"$who let[s] go of {_quoted(premise.prize)}. The pursuit has to stop and gather it up.",
            "whom": "near",
            "fall_back": 2,
        },
    }
    about = {"about": premise.about} if premise.about else {}
    return {
        "title": premise.title,
        "blurb": premise.blurb,
        "intro": premise.intro,
        "things": [{"id": prize, "name": premise.prize, **about, "start": 1}],
        "stunts": [drop],
        "endings": [
            {"id": "kept", "on": [*GOT_AWAY], "when": prize, "stars": 3, "text": premise.kept},
            {"id": "dropped", "on": [*GOT_AWAY], "stars": 1, "text": premise.dropped},
            {"id": "taken", "on": [*STOPPED], "when": prize, "text": premise.taken},
        ],
    }


def bursts(pool: Pool, count: int) -> Part:
    if not count:
        return {}
    about = "One is spent whenever a round begins with a pursuer at Short or nearer, who then falls back."
    event = {"id": BURST, "again": True, "when": BURST, "within": "short", "text": [*pool.bursts]}
    return {
        "things": [{"id": BURST, "name": "a burst of speed", "about": about, "start": count}],
        "events": [event | {"lose": BURST, "whom": "near", "fall_back": 1}],
    }


def goal(premise: Premise, side: Side, bursts: int) -> str:
    prize, until = _quoted(premise.prize), _quoted(premise.until)
    if side == "lead":
        return f"Shake them off, or stay ahead until {until}. Keep {prize} if you can."
    left = f" $they [have|has] {counted(bursts, 'burst')} of speed left." if bursts else ""
    return f"Stop $who before {until}.{left}"


def _quoted(text: str) -> str:
    return text.replace("$", "$$")

"""Reads a game master's commands as overrides, each with the words that record it."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.play.overrides import Override
from chasegame.referee import naming
from chasegame.referee.recruiting import named, recruit
from chasegame.referee.session import DICE, TableSession
from chasegame.rules import readymade, route, sets
from chasegame.rules.scene import MOST_ROUNDS, MOST_RUNNERS
from chasegame.rules.terms import BANDS, ENDINGS, KINDS, SIZES, TERRAINS
from chasegame.scenario.resolving import value_of
from chasegame.story.shown import Line
from chasegame.words import capital, fold, listed

_AMOUNT = re.compile(r"[+-]?\d{1,4}")
_STEPS = {"closer": -1, "back": 1}


class Call(NamedTuple):
    overrides: list[Override]
    said: Line


def ruled(text: str, *overrides: Override) -> Call:
    return Call(list(overrides), Line("override", f"Override: {text}."))


def _arranged(text: str, *overrides: Override) -> Call:
    """About the table, so not part of the story."""
    return Call(list(overrides), Line("table", f"{capital(text)}."))


def _says(session: TableSession, template: str, who: int) -> str:
    return session.narrator.say(template, session.chase, who, sentence=False)


def _band(session: TableSession, who: int, text: str) -> int:
    chase = session.chase
    known = {str(band): (name, session.guide.band_name(chase, band)) for band, name in enumerate(BANDS)}
    if _AMOUNT.fullmatch(text) and text[0] in "+-":
        step = int(text)
    elif (found := naming.one(text, known | {name: (name,) for name in _STEPS}, "range")) in _STEPS:
        step = _STEPS[found]
    else:
        return int(found)
    bands = sets.referee(session.settings.rules).bands
    return max(bands[0], min(bands[-1], int(chase.runners[who].band) + step))


def range_(session: TableSession, text: str) -> Call:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    if first.casefold() == "all":
        moved = [who for who in chase.followers if chase.runners[who].in_chase]
    else:
        who, rest = naming.runner_and_rest(session.scene, text)
        moved = [who]
    if not moved:
        raise Refused("Nobody is following just now. Name a runner to bring it in.")
    bands = {who: _band(session, who, re.sub(r"^(to|at) ", "", rest.strip())) for who in moved}
    words = [
        f"{_says(session, '$who [are|is]', who)} at {session.guide.band_name(chase, band)}"
        for who, band in bands.items()
    ]
    return ruled(listed(words), *(Override("range", who, str(band)) for who, band in bands.items()))


def damage(session: TableSession, text: str) -> Call:
    who, rest = naming.runner_and_rest(session.scene, text)
    runner, entrant = session.chase.runners[who], session.scene.cast[who]
    gauges = sets.referee(session.settings.rules).gauges(runner)
    amount = next((word for word in rest.split() if _AMOUNT.fullmatch(word)), "")
    name = " ".join(word for word in rest.split() if word != amount)
    name = (
        naming.word(name, [*gauges, "disabled", "none"], "kind of damage")
        if name or not amount
        else [*gauges][0]
    )
    if name == "disabled":
        return ruled(_says(session, "$who [are|is] disabled", who), Override("disable", who))
    if name == "none":
        return ruled(_says(session, "$who [are|is] unharmed", who), Override("damage", who))
    was = getattr(runner, gauges[name].field)
    amount = amount or ("1" if isinstance(was, bool) else "+1")
    now = int(amount) + was * (amount[0] in "+-")
    words = name.replace("-", " ")
    if isinstance(was, bool):
        words = f"{_says(session, '$who [are|is]', who)} {'not ' * (not now)}marked {words}"
    else:
        words = f"{words} for {entrant.name}, from {was} to {now}"
    return ruled(words, Override("damage", who, f"{name} {now}"))


def terrain(session: TableSession, text: str) -> Call:
    chase = session.chase
    place = (not chase.queue and route.next_place(chase)) or chase.place
    kind, cover, previous = place.terrain, place.cover, ""
    for each in fold(text).split("-"):
        found = naming.word(each, (*TERRAINS, "cover", "no"), "terrain")
        kind = found if found in TERRAINS else kind
        cover, previous = previous != "no" if found == "cover" else cover, found
    words = f"the terrain of {place.name} is {kind}, with {'no ' * (not cover)}cover"
    return ruled(words, Override("terrain", value=kind + " cover" * cover))


def place(session: TableSession, text: str) -> Call:
    found = naming.one(text, {each: (each.id, each.name) for each in session.scene.places}, "place")
    return ruled(f"round {session.chase.round + 1} is in {found.name}", Override("place", value=found.id))


def obstacle(session: TableSession, text: str) -> Call:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    when = first.casefold() if first.casefold() in ("now", "next") else ""
    now = when == "now" or (not when and chase.obstacle is not None)
    size, kind, name = [*(rest if when else text).split(maxsplit=2), "", "", ""][:3]
    size, kind = size.casefold(), kind.casefold()
    if size in SIZES and kind in KINDS:
        name = named(name) if name else f"{size} traffic" if kind == "traffic" else f"a {size} {kind}"
        card = route.card_called(session.scene, f"({size} {kind} {name})")
    else:
        known = {route.NO_CARD: ("none", "clear")} | {
            each: (each.id, each.name) for each in session.scene.obstacles
        }
        try:
            card = naming.one(rest if when else text, known, "obstacle")
        except Refused as problem:
            raise Refused(f"{problem} Or make one up: obstacle major barrier a fallen tree") from None
    words = "this round starts again from its obstacle, now" if now else "the next obstacle roll gives"
    return ruled(f"{words} {card.name}", Override("obstacle-now" if now else "obstacle", value=card.id))


def add(session: TableSession, text: str) -> Call:
    scene, data, rules = session.scene, session.record.scenario.data, session.settings.rules
    if len(scene.cast) >= MOST_RUNNERS:
        raise Refused(f"A chase has at most {MOST_RUNNERS} runners.")
    added = [json.loads(each.value) for each in session.overrides if each.kind == "add"]
    shelf = sorted(readymade.runners().values(), key=lambda each: each.get("mode", "foot") != scene.lead.mode)
    models = [value_of(data, "lead"), *value_of(data, "pursuers"), *added, *shelf]
    entry = recruit(text, models, [runner.id for runner in scene.cast])
    bands = sets.referee(rules).bands
    band = max(bands[0], min(bands[-1], BANDS.index(entry.get("range", "medium"))))
    side = entry.get("side", "pursuer")
    words = f"{entry['name']} is now in the chase at {session.guide.band_name(session.chase, band)}"
    override = Override("add", value=json.dumps(entry | {"range": BANDS[band]}))
    return ruled(f"{words}, as {'an' if side == 'escort' else 'a'} {side}", override)


def remove(session: TableSession, text: str) -> Call:
    known: dict[int | str, Sequence[str]] = {name: (name,) for name in session.outsiders}
    known.update(naming.cast(session.scene).items())
    found = naming.one(text, known, "runner")
    if isinstance(found, str):
        return _arranged(f"{found}: no longer in the order", Override("dismiss", value=found))
    return ruled(_says(session, "$who leave[s] the chase", found), Override("remove", found))


def order(session: TableSession, text: str) -> Call:
    who, rest = naming.runner_and_rest(session.scene, text)
    others = [other for other in session.chase.order if other != who]
    where, _, other = rest.partition(" ")
    where = naming.word(where, ("first", "last", "before", "after"), "place in the order")
    position = len(others) * (where == "last")
    if where in ("before", "after"):
        beside = naming.one(
            other, {each: naming.cast(session.scene)[each] for each in others}, "other runner"
        )
        position = others.index(beside) + (where == "after")
        where += f" {session.scene.cast[beside].name}"
    return ruled(f"{_says(session, '$who go[es]', who)} {where}", Override("order", who, str(position)))


def outside(session: TableSession, text: str) -> Call:
    names, *before = re.split(r"\s+before\s+", text, maxsplit=1, flags=re.IGNORECASE)
    if before and not sets.referee(session.settings.rules).own_turns:
        raise Refused(
            "These rules have no turn order, so those outside act as each round ends. Drop the before."
        )
    who = naming.runner(session.scene, before[0]) if before else NOBODY
    found = [named(name.strip()) for name in names.split(",")]
    if len({*found, *session.outsiders}) > MOST_RUNNERS:
        raise Refused(f"At most {MOST_RUNNERS} characters can be outside the chase.")
    when = f"just before {session.scene.cast[who].name}" if before else "as each round ends"
    words = f"outside the chase: {listed(found)}, with a turn {when}"
    return _arranged(words, *(Override("outside", who, name) for name in found))


def _seats(session: TableSession, text: str, kind: str) -> Call:
    found = naming.runners(session.scene, text)
    if not found:
        raise Refused(f"Name a runner, or type: {kind} all")
    names = listed([session.scene.cast[who].name for who in found])
    words = f"{'you are asked for' if kind == 'person' else 'the computer plays'} {names}"
    return _arranged(words, *(Override(kind, who) for who in found))


def person(session: TableSession, text: str) -> Call:
    return _seats(session, text, "person")


def computer(session: TableSession, text: str) -> Call:
    return _seats(session, text, "computer")


def dice(session: TableSession, text: str) -> Call:
    mode = naming.word(text, DICE, "way to roll")
    return _arranged(f"from now on, {DICE[mode]}", Override("dice", value=mode))


def rounds(session: TableSession, text: str) -> Call:
    number = int(text) + session.scene.rounds * (text[0] in "+-") if _AMOUNT.fullmatch(text) else 0
    if not 1 <= number <= MOST_ROUNDS:
        raise Refused(f"Give the last round, from 1 to {MOST_ROUNDS:,}, or a change such as +2.")
    return ruled(f"the finish line is the end of round {number}", Override("rounds", value=str(number)))


def end(session: TableSession, text: str) -> Call:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    ending = naming.word(first, ENDINGS, "ending")
    if ending == "caught":
        near = sorted(chase.foes(chase.lead), key=lambda who: chase.runners[who].band)
        by = re.sub(r"^by ", "", rest.strip())
        who = naming.runner(session.scene, by) if by else next(iter(near), chase.lead)
        catch = "take[s] the lead" if chase.scene.catch == "overtake" else "make[s] the catch"
        return ruled(_says(session, f"$who {catch}", who), Override("caught", who))
    override = (
        Override("disable", chase.lead) if ending == "wrecked" else Override(ending, value=str(chase.round))
    )
    words = {"wrecked": "[are|is] wrecked", "escaped": "escape[s]", "outlasted": "last[s] to the finish"}
    return ruled(_says(session, f"$who {words[ending]}", chase.lead), override)

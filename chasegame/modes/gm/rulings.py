"""Reads a game master's commands as overrides, each with the words that record it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.forms.keys import merged, value_of
from chasegame.modes import matching
from chasegame.modes.chase.overrides import ChangeObstacle, Outsider, Override, PlayedBy, Throwers
from chasegame.modes.gm import naming
from chasegame.modes.gm.recruiting import named, recruit
from chasegame.modes.gm.session import DICE, GmSession
from chasegame.rules import effects, readymade, route
from chasegame.rules.referee import referee_for
from chasegame.rules.scenario import MOST_ROUNDS, MOST_RUNNERS
from chasegame.rules.terms import BANDS, ENDINGS, KINDS, SIZES, TERRAINS
from chasegame.scenario.resolving import based
from chasegame.story.shown import Line
from chasegame.words import capital, fold, listed

_AMOUNT = re.compile(r"[+-]?\d{1,4}")
_STEPS = {"closer": -1, "back": 1}


class Ruling(NamedTuple):
    overrides: list[Override]
    said: Line


def ruled(text: str, *overrides: Override) -> Ruling:
    return Ruling(list(overrides), Line("override", f"Override: {text}."))


def _arranged(text: str, *overrides: Override) -> Ruling:
    """About the table, so not part of the story."""
    return Ruling(list(overrides), Line("table", f"{capital(text)}."))


def _says(session: GmSession, template: str, who: int) -> str:
    return session.narrator.say(template, session.chase, who, sentence=False)


def _band(session: GmSession, who: int, text: str) -> int:
    chase = session.chase
    known = {str(band): (name, session.guide.band_name(chase, band)) for band, name in enumerate(BANDS)}
    if _AMOUNT.fullmatch(text) and text[0] in "+-":
        step = int(text)
    elif (found := matching.one(text, known | {name: (name,) for name in _STEPS}, "range")) in _STEPS:
        step = _STEPS[found]
    else:
        return int(found)
    bands = session.chase.rules.bands
    return max(bands[0], min(bands[-1], int(chase.runners[who].band) + step))


def range_(session: GmSession, text: str) -> Ruling:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    if first.casefold() == "all":
        moved = [who for who in chase.followers if chase.runners[who].in_chase]
    else:
        who, rest = naming.runner_and_rest(session.scenario, text)
        moved = [who]
    if not moved:
        raise Refused("Nobody is following just now. Name a runner to bring it in.")
    bands = {who: _band(session, who, re.sub(r"^(to|at) ", "", rest.strip())) for who in moved}
    words = [
        f"{_says(session, '$who [are|is]', who)} at {session.guide.band_name(chase, band)}"
        for who, band in bands.items()
    ]
    return ruled(listed(words), *(Override(effects.PutAt(band), who) for who, band in bands.items()))


def damage(session: GmSession, text: str) -> Ruling:
    who, rest = naming.runner_and_rest(session.scenario, text)
    runner, entrant = session.chase.runners[who], session.scenario.cast[who]
    gauges = referee_for(session.settings.rules).gauges(runner)
    amount = next((word for word in rest.split() if _AMOUNT.fullmatch(word)), "")
    name = " ".join(word for word in rest.split() if word != amount)
    name = (
        matching.word(name, [*gauges, "disabled", "none"], "kind of damage")
        if name or not amount
        else [*gauges][0]
    )
    if name == "disabled":
        return ruled(_says(session, "$who [are|is] disabled", who), Override(effects.Disable(), who))
    if name == "none":
        return ruled(_says(session, "$who [are|is] unharmed", who), Override(effects.SetHarm(), who))
    was = getattr(runner, gauges[name].field)
    amount = amount or ("1" if isinstance(was, bool) else "+1")
    now = int(amount) + was * (amount[0] in "+-")
    words = name.replace("-", " ")
    if isinstance(was, bool):
        words = f"{_says(session, '$who [are|is]', who)} {'not ' if not now else ''}marked {words}"
    else:
        words = f"{words} for {entrant.name}, from {was} to {now}"
    return ruled(words, Override(effects.SetHarm(name, now), who))


def terrain(session: GmSession, text: str) -> Ruling:
    chase = session.chase
    place = (chase.resting and route.next_place(chase)) or chase.place
    kind, cover, previous = place.terrain, place.cover, ""
    for each in fold(text).split("-"):
        found = matching.word(each, (*TERRAINS, "cover", "no"), "terrain")
        kind = next((each for each in TERRAINS if each == found), kind)
        cover, previous = previous != "no" if found == "cover" else cover, found
    words = f"the terrain of {place.name} is {kind}, with {'no ' if not cover else ''}cover"
    return ruled(words, Override(effects.Reshape(kind, cover)))


def place(session: GmSession, text: str) -> Ruling:
    found = matching.one(text, {each: (each.id, each.name) for each in session.scenario.places}, "place")
    return ruled(f"round {session.chase.round + 1} is in {found.name}", Override(effects.GoTo(found)))


def obstacle(session: GmSession, text: str) -> Ruling:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    when = first.casefold() if first.casefold() in ("now", "next") else ""
    now = when == "now" or (not when and chase.obstacle is not None)
    size, kind, name = [*(rest if when else text).split(maxsplit=2), "", "", ""][:3]
    size, kind = size.casefold(), kind.casefold()
    if size in SIZES and kind in KINDS:
        name = named(name) if name else f"{size} traffic" if kind == "traffic" else f"a {size} {kind}"
        card = route.improvised(matching.word(size, SIZES, "size"), matching.word(kind, KINDS, "kind"), name)
    else:
        known = {route.NO_CARD: ("none", "clear")} | {
            each: (each.id, each.name) for each in session.scenario.obstacles
        }
        try:
            card = matching.one(rest if when else text, known, "obstacle")
        except Refused as problem:
            raise Refused(f"{problem} Or make one up: obstacle major barrier a fallen tree") from None
    words = "this round starts again from its obstacle, now" if now else "the next obstacle roll gives"
    return ruled(
        f"{words} {card.name}", Override(ChangeObstacle(card) if now else effects.NextObstacle(card))
    )


def add(session: GmSession, text: str) -> Ruling:
    scenario, data = session.scenario, session.scenario.data
    if len(scenario.cast) >= MOST_RUNNERS:
        raise Refused(f"A chase has at most {MOST_RUNNERS} runners.")
    shelf = [based({"use": name}, readymade.runners, scenario.tricks) for name in readymade.runners()]
    shelf.sort(key=lambda each: each.get("mode", "foot") != scenario.lead.mode)
    # The lead's own stunts are written for the front, unless they say otherwise.
    lead = value_of(data, "lead")
    stunts = [each for each in value_of(lead, "stunts") or () if value_of(each, "who")]
    models = [merged(lead, {"stunts": stunts}), *value_of(data, "pursuers"), *shelf]
    entry = recruit(text, models, [runner.id for runner in scenario.cast])
    bands = session.chase.rules.bands
    band = max(bands[0], min(bands[-1], BANDS.index(entry.get("range", "medium"))))
    side = entry.get("side", "pursuer")
    words = f"{entry['name']} is now in the chase at {session.guide.band_name(session.chase, band)}"
    override = Override(effects.Enlist.of(entry | {"range": BANDS[band]}, scenario))
    return ruled(f"{words}, as {'an' if side == 'escort' else 'a'} {side}", override)


def remove(session: GmSession, text: str) -> Ruling:
    known: dict[int | str, Sequence[str]] = {name: (name,) for name in session.outsiders}
    known.update(naming.cast(session.scenario).items())
    found = matching.one(text, known, "runner")
    if isinstance(found, str):
        return _arranged(f"{found}: no longer in the order", Override(Outsider(found, present=False)))
    return ruled(_says(session, "$who leave[s] the chase", found), Override(effects.Remove(), found))


def order(session: GmSession, text: str) -> Ruling:
    who, rest = naming.runner_and_rest(session.scenario, text)
    others = [other for other in session.chase.order if other != who]
    where, _, other = rest.partition(" ")
    where = matching.word(where, ("first", "last", "before", "after"), "place in the order")
    position = len(others) * (where == "last")
    if where in ("before", "after"):
        beside = matching.one(
            other, {each: naming.cast(session.scenario)[each] for each in others}, "other runner"
        )
        position = others.index(beside) + (where == "after")
        where += f" {session.scenario.cast[beside].name}"
    return ruled(f"{_says(session, '$who go[es]', who)} {where}", Override(effects.Reorder(position), who))


def outside(session: GmSession, text: str) -> Ruling:
    names, *before = re.split(r"\s+before\s+", text, maxsplit=1, flags=re.IGNORECASE)
    if before and not referee_for(session.settings.rules).own_turns:
        raise Refused(
            "These rules have no turn order, so those outside act as each round ends. Drop the before."
        )
    who = naming.runner(session.scenario, before[0]) if before else NOBODY
    found = [named(name.strip()) for name in names.split(",")]
    if len({*found, *session.outsiders}) > MOST_RUNNERS:
        raise Refused(f"At most {MOST_RUNNERS} characters can be outside the chase.")
    when = f"just before {session.scenario.cast[who].name}" if before else "as each round ends"
    words = f"outside the chase: {listed(found)}, with a turn {when}"
    return _arranged(words, *(Override(Outsider(name), who) for name in found))


def _seats(session: GmSession, text: str, kind: str) -> Ruling:
    found = naming.runners(session.scenario, text)
    if not found:
        raise Refused(f"Name a runner, or type: {kind} all")
    names = listed([session.scenario.cast[who].name for who in found])
    words = f"{'you are asked for' if kind == 'person' else 'the computer plays'} {names}"
    return _arranged(words, *(Override(PlayedBy(kind == "person"), who) for who in found))


def person(session: GmSession, text: str) -> Ruling:
    return _seats(session, text, "person")


def computer(session: GmSession, text: str) -> Ruling:
    return _seats(session, text, "computer")


def dice(session: GmSession, text: str) -> Ruling:
    mode = matching.word(text, DICE, "way to roll")
    return _arranged(f"from now on, {DICE[mode]}", Override(Throwers(mode)))


def rounds(session: GmSession, text: str) -> Ruling:
    number = int(text) + session.scenario.rounds * (text[0] in "+-") if _AMOUNT.fullmatch(text) else 0
    if not 1 <= number <= MOST_ROUNDS:
        raise Refused(f"Give the last round, from 1 to {MOST_ROUNDS:,}, or a change such as +2.")
    return ruled(f"the finish line is the end of round {number}", Override(effects.FinishLine(number)))


def end(session: GmSession, text: str) -> Ruling:
    chase, (first, _, rest) = session.chase, text.partition(" ")
    ending = matching.word(first, ENDINGS, "ending")
    if ending == "caught":
        near = sorted(chase.foes(chase.lead), key=lambda who: chase.runners[who].band)
        by = re.sub(r"^by ", "", rest.strip())
        who = naming.runner(session.scenario, by) if by else next(iter(near), chase.lead)
        catch = "take[s] the lead" if chase.scenario.catch == "overtake" else "make[s] the catch"
        return ruled(_says(session, f"$who {catch}", who), Override(effects.End(ending), who))
    override = Override(effects.End(ending))
    words = {"wrecked": "[are|is] wrecked", "escaped": "escape[s]", "outlasted": "last[s] to the finish"}
    return ruled(_says(session, f"$who {words[ending]}", chase.lead), override)


READERS = {
    "range": range_, "damage": damage, "obstacle": obstacle, "terrain": terrain, "place": place, "add": add,
    "remove": remove, "order": order, "outside": outside, "rounds": rounds, "end": end, "person": person,
    "computer": computer, "dice": dice,
}  # fmt: skip

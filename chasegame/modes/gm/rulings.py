"""Reads a game master's commands as overrides, each with the words that record it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.modes import matching
from chasegame.modes.chase import ordering
from chasegame.modes.chase.overrides import ChangeObstacle, Outsider, Override, PlayedBy, Throwers
from chasegame.modes.gm import naming
from chasegame.modes.gm.recruiting import named, unused
from chasegame.modes.gm.session import DICE, GmSession
from chasegame.rules import effects, route
from chasegame.rules.improvising import SetCrewHarm, TakeLead, mid_pace
from chasegame.rules.mustering import Depart, Revive
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import LEAD
from chasegame.rules.referee import Person
from chasegame.rules.scenario import MOST_ROUNDS, MOST_RUNNERS
from chasegame.rules.terms import BANDS, ENDINGS, KINDS, SIZES, TERRAINS
from chasegame.story.shown import Line
from chasegame.words import capital, fold, listed

AMOUNT = re.compile(r"[+-]?\d{1,4}")
ENDS = {
    "caught": "$who [are|is] caught", "wrecked": "$who [are|is] wrecked", "escaped": "$who escape[s]",
    "outlasted": "$who last[s] to the finish",
}  # fmt: skip
_STEPS = {"closer": -1, "back": 1}


class Ruling(NamedTuple):
    overrides: list[Override]
    said: Line


def ruled(text: str, *overrides: Override) -> Ruling:
    return Ruling(list(overrides), Line("override", f"Override: {text}."))


def _arranged(text: str, *overrides: Override) -> Ruling:
    """About the table, so not part of the story."""
    return Ruling(list(overrides), Line("table", f"{capital(text)}."))


def says(session: GmSession, template: str, who: int) -> str:
    return session.narrator.say(template, session.chase, who, sentence=False)


def joined(text: str) -> str:
    """A sign stays with its number."""
    return re.sub(r"(?<!\S)([+-])\s+(?=\d)", r"\1", text.replace("\N{MINUS SIGN}", "-"))


def no_more(rest: str) -> None:
    if rest.strip():
        raise Refused(f'Nothing is done, because "{rest.strip()[:60]}" has no place in that line.')


def _band(session: GmSession, who: int, text: str) -> int:
    chase = session.chase
    known = {str(band): (name, session.guide.band_name(chase, band)) for band, name in enumerate(BANDS)}
    if AMOUNT.fullmatch(text) and text[0] in "+-":
        step = int(text)
    elif (found := matching.one(text, known | {name: (name,) for name in _STEPS}, "range")) in _STEPS:
        step = _STEPS[found]
    else:
        return int(found)
    bands = session.chase.rules.bands
    return max(bands[0], min(bands[-1], int(chase.runners[who].band) + step))


def range_(session: GmSession, text: str) -> Ruling:
    chase = session.chase
    present = [who for who in chase.followers if chase.runners[who].in_chase]
    moved, rest = naming.several(naming.cast(session.scenario), joined(text), present)
    if not moved:
        raise Refused("Nobody is following just now. Name a runner to bring it in.")
    bands = {who: _band(session, who, re.sub(r"^(to|at) ", "", rest.strip())) for who in moved}
    words = [
        f"{says(session, '$who [are|is]', who)} at {session.guide.band_name(chase, band)}"
        for who, band in bands.items()
    ]
    return ruled(listed(words), *(Override(effects.PutAt(band), who) for who, band in bands.items()))


def damage(session: GmSession, text: str) -> Ruling:
    person, rest = naming.first_of(session.people, joined(text))
    if session.chase.party and person == Person(LEAD):
        person = Person(LEAD, fronting.hindmost(session.chase) + 1)
    runner, name, crew = session.runner(person), session.people[person].name, session.is_crew(person)
    gauges = {kind: getattr(runner, each.field) for kind, each in session.referee.gauges(runner).items()}
    if crew and not (gauges := session.referee.crew_harm(runner, person.seat)):
        raise Refused(
            f"Under these rules a crew has no harm of its own. Name {session.scenario.cast[person.who].id}."
        )
    amount, *more = [word for word in rest.split() if AMOUNT.fullmatch(word)] or [""]
    kind = " ".join(word for word in rest.split() if not AMOUNT.fullmatch(word))
    kind = (
        matching.word(kind, [*gauges, "disabled", "none"], "kind of damage")
        if kind or not amount
        else [*gauges][0]
    )
    no_more(" ".join([amount, *more] if kind in ("disabled", "none") else more))
    be = "are" if session.entrant(person).plural and not crew else "is"
    if kind in ("disabled", "none"):
        now, words = (
            int(kind == "disabled"),
            f"{name} {be} {'disabled' if kind == 'disabled' else 'unharmed'}",
        )
    else:
        was = gauges[kind]
        amount = amount or ("1" if isinstance(was, bool) else "+1")
        now, words = int(amount) + (was if amount[0] in "+-" else 0), kind.replace("-", " ")
        now = max(0, now) if was else now  # more healing than is needed heals it all
        flagged = f"{name} {be} {'not ' if not now else ''}marked {words}"
        words = flagged if isinstance(was, bool) else f"{words} for {name}, from {was} to {now}"
    return ruled(words, Override(_harm(session, person, "" if kind == "none" else kind, now), person.who))


def heal(session: GmSession, text: str) -> Ruling:
    """Wholly, or by so much."""
    _, rest = naming.first_of(session.people, joined(text))
    return damage(session, re.sub(r"[+-]?(\d+)$", r"-\1", text) if rest[-1:].isdecimal() else f"{text} none")


def _harm(session: GmSession, person: Person, kind: str, amount: int) -> effects.Effect:
    if session.is_crew(person):
        return SetCrewHarm(person.seat, kind, amount)
    effect = effects.Disable() if kind == "disabled" else effects.SetHarm(kind, amount)
    if not (member := session.member(person)):
        return effect
    able = person.seat - 1 in fronting.party_of(session.chase).able
    return effects.Upon(member, effect) if able or kind else Revive(member)


def orders(session: GmSession, text: str) -> Ruling:
    if not session.chase.party:
        raise Refused("Only a party has members to give orders to.")
    if not (given := ordering.read(session.chase, text)):
        raise Refused(f"Name members of the party, as in: {ordering.example(session.chase)}")
    able, words = ordering.checked(session, given)
    return _arranged(words.removesuffix("."), *(Override(each, LEAD) for each in able))


def terrain(session: GmSession, text: str) -> Ruling:
    chase = session.chase
    place = (chase.resting and route.next_place(chase)) or chase.place
    said = [
        matching.word(each, (*TERRAINS, "cover", "no", "with"), "terrain") for each in fold(text).split("-")
    ]
    kinds, rest = [each for each in TERRAINS if each in said], [each for each in said if each not in TERRAINS]
    if kinds[1:] or [each for each in rest if each != "with"] not in ([], ["cover"], ["no", "cover"]):
        raise Refused(f"Give one of {listed(TERRAINS, 'or')}, with cover or no cover if that changes.")
    kind, cover = [*kinds, place.terrain][0], "no" not in rest if "cover" in rest else place.cover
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


def remove(session: GmSession, text: str) -> Ruling:
    known: dict[Person | str, Sequence[str]] = {name: (name,) for name in session.outsiders}
    known.update((person, names) for person, names in session.people.items() if not session.is_crew(person))
    found = matching.one(text, known, "runner")
    if isinstance(found, str):
        return _arranged(f"{found}: no longer in the order", Override(Outsider(found, present=False)))
    if member := session.member(found):
        return ruled(f"{session.people[found].name} is no longer with the party", Override(Depart((member,))))
    return ruled(says(session, "$who leave[s] the chase", found.who), Override(effects.Remove(), found.who))


def order(session: GmSession, text: str) -> Ruling:
    who, rest = naming.first_of(naming.cast(session.scenario), text)
    others = [other for other in session.chase.order if other != who]
    where, _, other = rest.partition(" ")
    where = matching.word(where, ("first", "last", "before", "after"), "place in the order")
    position = len(others) if where == "last" else 0
    no_more(other if where in ("first", "last") else "")
    if where in ("before", "after"):
        beside = matching.one(
            other, {each: naming.cast(session.scenario)[each] for each in others}, "other runner"
        )
        position = others.index(beside) + (where == "after")
        where += f" {session.scenario.cast[beside].name}"
    return ruled(f"{says(session, '$who go[es]', who)} {where}", Override(effects.Reorder(position), who))


def outside(session: GmSession, text: str) -> Ruling:
    names, *before = re.split(r"\s+before\s+", text, maxsplit=1, flags=re.IGNORECASE)
    if before and not session.referee.own_turns:
        raise Refused(
            "These rules have no turn order, so those outside act as each round ends. Drop the before."
        )
    who = naming.runner(session.scenario, before[0]) if before else NOBODY
    found: list[str] = []
    runners = [name for each, own in session.people.items() if not session.is_crew(each) for name in own]
    for name in map(str.strip, names.split(",")):
        moved = session.outsiders.get(name, who) != who  # the same one, to another place in the order
        others = [each for each in (*session.outsiders, *found) if not (moved and each == name)]
        found.append(unused(name, [*others, *runners]))
    if len({*found, *session.outsiders}) > MOST_RUNNERS:
        raise Refused(f"At most {MOST_RUNNERS} characters can be outside the chase.")
    when = f"just before {session.scenario.cast[who].name}" if before else "as each round ends"
    words = f"outside the chase: {listed(found)}, with a turn {when}"
    return _arranged(words, *(Override(Outsider(name), who) for name in found))


def _seats(session: GmSession, text: str, kind: str) -> Ruling:
    found = naming.anyone(session.chase, text)
    if not found:
        raise Refused(f"Name a runner, or type: {kind} all")
    words = f"{'you are asked for' if kind == 'person' else 'the computer plays'} {session.names(found)}"
    return _arranged(words, *(Override(PlayedBy(kind == "person", seat), who) for who, seat in sorted(found)))


def person(session: GmSession, text: str) -> Ruling:
    return _seats(session, text, "person")


def computer(session: GmSession, text: str) -> Ruling:
    return _seats(session, text, "computer")


def dice(session: GmSession, text: str) -> Ruling:
    mode = matching.word(text, DICE, "way to roll")
    return _arranged(f"from now on, {DICE[mode]}", Override(Throwers(mode)))


def rounds(session: GmSession, text: str) -> Ruling:
    text = joined(text)
    before = session.scenario.rounds if text[:1] in "+-" else 0
    number = before + int(text) if AMOUNT.fullmatch(text) else 0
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
        return ruled(says(session, f"$who {catch}", who), Override(effects.End(ending), who))
    no_more(rest)
    return ruled(says(session, ENDS[ending], chase.lead), Override(effects.End(ending)))


def lead(session: GmSession, text: str) -> Ruling:
    who, seat = matching.one(text, session.people, "runner")
    if seat:
        raise Refused(
            f"{session.name(who, seat)} goes with {session.scenario.cast[who].name}. "
            "To send a member of a party another way, use split."
        )
    when = " as this round ends" if mid_pace(session.chase) else ""
    return ruled(says(session, f"$who take[s] the lead{when}", who), Override(TakeLead(), who))

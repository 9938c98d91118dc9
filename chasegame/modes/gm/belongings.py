"""Rulings that hand things over: give, drop and take."""

import re
from collections.abc import Sequence

from chasegame.errors import Refused
from chasegame.forms.keys import merged, value_of
from chasegame.modes import matching
from chasegame.modes.chase.overrides import Override
from chasegame.modes.gm import naming
from chasegame.modes.gm.recruiting import named
from chasegame.modes.gm.rulings import Ruling, joined, ruled
from chasegame.modes.gm.session import GmSession
from chasegame.rules import route
from chasegame.rules.effects import Count
from chasegame.rules.improvising import Define
from chasegame.rules.pieces import MOST_OF_A_THING, Thing
from chasegame.rules.referee import Person
from chasegame.rules.terms import GONE
from chasegame.rules.things import owner_of
from chasegame.story.grammar import definite
from chasegame.words import fold, listed


def whom(session: GmSession, text: str, apart: bool = False) -> tuple[list[Person], str]:
    """With `apart`, a party stands for each of its members."""
    chase = session.chase
    people, rest = naming.several(session.people, joined(text), session.characters)
    people = session.one_by_one(people) if apart else people
    for person in people:
        if session.member(person) and person not in session.characters:
            raise Refused(f"{session.name(*person)} is no longer with the party.")
        if chase.runners[person.who].status == GONE:
            raise Refused(
                f"{session.name(*person)}: gone from the chase. The range command brings a runner back."
            )
    return people, rest


def in_play(session: GmSession) -> list[Thing]:
    """Those that somebody has."""
    return [each for each in session.scenario.things if each.id in session.chase.world.held]


def holdings(session: GmSession, person: Person) -> list[Thing]:
    return [each for each in in_play(session) if owner_of(session.scenario, each) == session.owner(person)]


def _known(things: Sequence[Thing]) -> dict[Thing, Sequence[str]]:
    return {each: (each.name or each.id, each.id.partition(":")[2] or each.id) for each in things}


def _found(session: GmSession, text: str, things: Sequence[Thing]) -> list[Thing]:
    """Those that are held come before any that are not."""
    held = [each for each in things if each.id in session.chase.world.held]
    text = re.sub(r"(?i)^(the|an?|his|her|their) ", "", text)
    return matching.matches(text, _known(held)) or matching.matches(text, _known(things))


def _objects(session: GmSession) -> list[Thing]:
    """The scenario's own things, and those that `give` has made."""
    own = session.record.scenario.thing_named
    return [each for each in session.scenario.things if each.id in own or each.id.partition(":")[0] == "had"]


def _one(found: Sequence[Thing]) -> Thing:
    if found[1:]:
        raise Refused(f"Which one: {listed([each.name or each.id for each in found[:12]], 'or')}?")
    return found[0]


def give(session: GmSession, text: str) -> Ruling:
    what, to, taker = text.rpartition(" to ")
    if to and matching.matches(taker, session.people):
        text = f"{taker} {what}"
    people, rest = whom(session, text)
    if people[1:] or not rest:
        raise Refused("Name one runner, and then the thing: give WHO THING")
    words = set(matching.stems(rest))
    whole = [each for each in _objects(session) if words <= set(matching.stems(f"{each.id} {each.name}"))]
    return _given(session, people[0], _one(found) if (found := _found(session, rest, whole)) else None, rest)


def _given(session: GmSession, person: Person, thing: Thing | None, name: str) -> Ruling:
    scenario, world, first = session.scenario, session.chase.world, session.record.scenario
    owner, taker, rules = session.owner(person), session.people[person].name, session.settings.rules
    if thing is None:
        define = Define.of(
            {"id": fold(f"had:{name}")[:60], "name": named(name), "owner": owner}, scenario, rules
        )
        return ruled(f"{taker} now has {name}", Override(define), Override(Count(define.thing, 1)))
    count, moves = world.count_of(thing.id), owner_of(scenario, thing) != owner
    if count == MOST_OF_A_THING and not moves:
        raise Refused(f"Nobody can have more than {MOST_OF_A_THING} of a thing.")
    data = dict(value_of(scenario.data, "things")[scenario.things.index(thing)])
    # The scenario's stunts and endings ask only whether its thing is held, so the other side gets a copy.
    if origin := first.thing_named.get(thing.id.removeprefix("had:")):
        home = session.chase.runners[session.holder(owner_of(first, origin)).who].team
        data = merged(
            data,
            {"id": origin.id if home == session.chase.runners[person.who].team else f"had:{origin.id}"[:60]},
        )
    now = count if count and moves else count + 1
    if not moves:
        overrides = [Override(Count(thing, 1))]
    else:
        define = Define.of(merged(data, {"owner": owner}), scenario, rules)
        lost = [Count(thing, -count)] if count and define.thing.id != thing.id else []
        gained = [] if count and not lost else [Count(define.thing, now)]
        overrides = [Override(each) for each in (*lost, define, *gained)]
    words = f"{taker} now has {thing.name or thing.id}{f' ×{now}' if now > 1 else ''}"
    return ruled(words, *overrides)


def _whose(session: GmSession, text: str) -> tuple[Person | None, list[Thing]]:
    """`THING`, `WHO THING` or `THING from WHO`."""
    what, _, holder = text.rpartition(" from ")
    known = {*in_play(session), *_objects(session)}
    things = [each for each in session.scenario.things if each in known]
    if not what and (found := _found(session, text, things)):
        return None, found
    try:
        person, rest = naming.first_of(session.people, f"{holder} {what}")
    except Refused:
        return None, []
    return person, _found(session, rest, holdings(session, person)) or _found(session, rest, things)


def names_a_thing(session: GmSession, text: str) -> bool:
    """For `take` and `drop`, which also begin moves."""
    exits = {each: (each.id, each.name, each.label) for each in route.open_exits(session.chase)}
    return bool(text and _whose(session, text)[1] and not matching.matches(text, exits))


def drop(session: GmSession, text: str) -> Ruling:
    person, found = _whose(session, text)
    held = [each for each in found if each in (holdings(session, person) if person else in_play(session))]
    if not held:
        things = [each.name for each in in_play(session) if each.shown]
        have = f" In play: {listed(things[:12])}." if things else ""
        raise Refused(
            f"{f'{session.name(*person)} has no' if person else 'Nobody has any'} such thing.{have}"
        )
    if len({each.name for each in held}) > 1:
        _one(held)
    holders, name = [*map(session.holder_of, held)], definite(held[0].name or held[0].id)
    left = session.chase.world.count_of(held[0].id) - 1
    words = f"{session.names(holders)} {'lose' if holders[1:] else 'loses'} {name}"
    return ruled(f"{words} ({left} left)" if left else words, *(Override(Count(each, -1)) for each in held))


def take(session: GmSession, text: str) -> Ruling:
    """Whoever is named takes it, unless it is theirs already or the line says from."""
    person, found = _whose(session, text)
    if not found or " from " in text:
        return drop(session, text)
    if person and not set(found) <= set(holdings(session, person)):
        return _given(session, person, _one(found), "")
    if found[0].id in session.chase.world.held:
        return drop(session, text)
    return _given(session, session.holder_of(found[0]), _one(found), "")

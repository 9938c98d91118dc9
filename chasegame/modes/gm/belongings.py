"""Rulings that are things, as a scenario's are: effects, bonuses, changes to a sheet, mounts and loot."""

import re
from collections.abc import Sequence
from typing import Any

from chasegame.engine.game import Throw
from chasegame.errors import Refused
from chasegame.forms.keys import merged, picked, value_of
from chasegame.modes import matching
from chasegame.modes.chase.overrides import Override
from chasegame.modes.gm import naming
from chasegame.modes.gm.recruiting import named
from chasegame.modes.gm.rulings import Ruling, joined, no_more, ruled
from chasegame.modes.gm.session import GmSession
from chasegame.modes.gm.stats import VALUE, Keys, Stats
from chasegame.rules import readymade, route
from chasegame.rules.effects import Count, SetHarm
from chasegame.rules.improvising import Define, Learn
from chasegame.rules.pieces import MOST_OF_A_THING, Thing
from chasegame.rules.referee import Person
from chasegame.rules.terms import GONE
from chasegame.rules.things import owner_of
from chasegame.words import counted, fold, listed

Table = dict[str, Any]
_LASTS = re.compile(r"\b(?:for )?(\d{1,4}|an?|one|this) rounds?\b", re.IGNORECASE)
_HORSE, _WALKER = "post-rider", "courier"  # the ready-mades whose numbers a mount and a walker have


def _id(person: Person, name: str) -> str:
    """No scenario's own thing is likely to have it."""
    return fold(f"{person.who}.{person.seat}:{name}")[:60].strip("-")


def _made(
    session: GmSession,
    person: Person,
    key: str,
    table: Table,
    skills: Sequence[str] = (),
    once: str = "",
    worth: int = 0,
) -> list[Override]:
    """One of a thing, in place of any that an earlier ruling made with this key."""
    learnt = [Learn(tuple(skills))] if skills else []
    scenario = learnt[0].recast(session.scenario) if skills else session.scenario
    data = {"id": _id(person, key), "owner": session.owner(person), **table}
    if session.is_crew(person):
        data["name"] = f"{data['name']} for {session.people[person][1]}"[:200]
    define = Define.of(data, scenario, session.settings.rules, once, person.seat, worth)
    old = [Count(define.thing, -MOST_OF_A_THING)] if define.thing.id in session.chase.world.held else []
    return [Override(each) for each in (*learnt, define, *old, Count(define.thing, 1))]


def _on_sheet(session: GmSession, person: Person, keys: Table) -> Table:
    return {
        session.settings.rules: {"crew": {session.people[person][0]: keys}}
        if session.is_crew(person)
        else keys
    }


def _whom(session: GmSession, text: str, apart: bool = False) -> tuple[list[Person], str]:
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


def _names(session: GmSession, people: Sequence[Person]) -> str:
    return listed([session.people[each][1] for each in people])


def amount_in(session: GmSession, text: str) -> tuple[int, str, str]:
    """A modifier anywhere in some words: what it is worth, how to show it, and the other words."""
    units = session.referee.units
    each_unit = "|".join(f"{each}s?" for each in units) or "(?!)"
    spelled = "|".join(each for each in units if each[1:]) or "(?!)"
    ways = rf"([+-]?\d{{1,3}}) ?({each_unit})|([+-]\d{{1,3}})|(?:an? )?({spelled})"
    found = re.search(rf"(?<!\S)(?:{ways})(?: dic?e)?(?![^\s,])", text, re.IGNORECASE)
    if not found:
        return 0, "", text
    worth = int(found[1] or found[3] or 1) * units.get(
        (found[2] or found[4] or "").casefold().removesuffix("s"), 1
    )
    if not worth:
        raise Refused("A modifier of 0 changes nothing.")
    shown = next(
        (
            f"{abs(worth)} {name.title()}"
            for name, each in units.items()
            if each * abs(worth) == worth and name[1:]
        ),
        f"{worth:+}",
    )
    return worth, shown, " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())


def effect(session: GmSession, text: str) -> Ruling:
    people, rest = _whom(session, text)
    lasts = _LASTS.search(rest)
    rounds = 0 if not lasts else int(lasts[1]) if lasts[1].isdecimal() else 1
    rest, keys = " ".join(_LASTS.sub(" ", rest, 1).split()), Keys(session)
    if (start := keys.start_in(rest)) < len(rest):
        end = [*VALUE.finditer(rest)][-1].end()
        stats, rest = keys.read(rest[start:end], adding=True), f"{rest[:start]} {rest[end:]}"
    else:
        worth, shown, rest = amount_in(session, rest)
        stats = Stats({"modifier": worth} if worth else {}, [shown] if worth else [], ())
    if number := VALUE.search(rest):
        raise Refused(f"Give one change, with its sign, and not {number[1]}: effect WHO -2 for 3 rounds Slow")
    name = rest.strip(" ,:") and named(rest.strip(" ,:"))
    if not (label := " ".join(filter(None, (name, ", ".join(stats.words))))):
        raise Refused("Give the effect a number or a name: effect WHO -2 for 3 rounds Slow")
    overrides = []
    for person in people:
        table: Table = {"name": label, "kind": "burden", **({"lasts": rounds} if lasts else {})}
        table |= {"add": _on_sheet(session, person, stats.sheet)} if stats.sheet else {}
        overrides += _made(session, person, f"effect {name or label}", table, skills=stats.skills)
    chase = session.chase
    last = chase.round + rounds - (not chase.resting)
    until = f"until the end of round {last}" if lasts else "until it is dropped"
    return ruled(f"{label} for {_names(session, people)}, {until}", *overrides)


def boost(session: GmSession, person: Person, worth: int, label: str, key: str) -> list[Override]:
    table = {"name": label, "kind": "favour", "add": _on_sheet(session, person, {key: worth})}
    return _made(session, person, f"bonus {key}", table, once=key, worth=worth)


def bonus(session: GmSession, text: str) -> Ruling:
    people, rest = _whom(session, re.sub(r"(?<!\S)(\d{1,2})$", r"+\1", text) if " " in text else text)
    worth, shown, why = amount_in(session, rest)
    if not worth or VALUE.search(why):
        raise Refused("Give one number, with its sign: bonus WHO +2")
    overrides, question = [], session.game.question
    for person in people:
        due = question if isinstance(question, Throw) and session.asked(question) == person else None
        if not (key := session.referee.boosted_by(due.roll) if due else "modifier"):
            raise Refused("Nothing on a sheet adds to this roll. Change what comes of it with result.")
        held = [each.thing for each in session.bonuses_for(person, key)]
        total = worth + sum(each.worth for each in session.bonuses_for(person, key))
        words = amount_in(session, f"{total:+}")[1] if total else ""
        overrides += [Override(Count(each, -MOST_OF_A_THING)) for each in held]
        overrides += boost(session, person, total, f"{words} on one roll", key) if total else []
    return ruled(
        f"{shown} on the next roll by {_names(session, people)}{why and f' ({named(why)})'}", *overrides
    )


def set_(session: GmSession, text: str) -> Ruling:
    (people, rest), keys, referee = _whom(session, text, apart=True), Keys(session), session.referee
    stats, overrides = keys.read(rest), []
    for person in people:
        runner = session.runner(person)
        for key in map(fold, referee.carriage) if runner.mode == "foot" else ():
            if key in stats.sheet and key not in referee.on_foot:
                raise Refused(
                    f"{session.name(*person)}: on foot, where {key.replace('-', ' ')} counts for nothing."
                )
        sheet, now = dict(stats.sheet), []
        if (
            "speed" in sheet
            and (gauge := referee.gauges(runner).get("speed"))
            and isinstance(sheet["speed"], int)
        ):
            sheet = {"top-speed": max(sheet["speed"], gauge.most)} | sheet
            now = [Override(SetHarm("speed", sheet["speed"]), person.who)]
        if "weapons" in sheet and (arms := runner.sheet.weapons):
            sheet["weapons"] = {
                arms[0].id: picked(sheet["weapons"][0], lambda key: key not in ("id", "name"))
            }
        table = {"name": ", ".join(stats.words)[:200], "set": _on_sheet(session, person, sheet)}
        key = "set " + " ".join(each.rpartition(" ")[0] for each in stats.words)
        overrides += [*_made(session, person, key, table, skills=stats.skills), *now]
    return ruled(f"{listed(stats.words)} for {_names(session, people)}", *overrides)


def _holdings(session: GmSession, person: Person) -> list[Thing]:
    scenario, held = session.scenario, session.chase.world.held
    return [
        each
        for each in scenario.things
        if each.id in held and owner_of(scenario, each) == session.owner(person)
    ]


def _carriage(session: GmSession, model: str) -> Table:
    entry, rules = readymade.runners()[model], session.settings.rules
    own = picked(entry[rules], [*map(fold, session.referee.carriage)].__contains__)
    return {"mode": entry.get("mode", "foot"), rules: own}


def _off(session: GmSession, person: Person) -> list[Override]:
    """Whatever changes how this runner travels."""
    if session.is_crew(person):
        raise Refused(f"{session.name(*person)} is one of a crew. To give them a seat of their own, use add.")
    things = [each for each in _holdings(session, person) if value_of(each.set, "mode")]
    return [Override(Count(each, -MOST_OF_A_THING)) for each in things]


def mount(session: GmSession, text: str) -> Ruling:
    (people, rest), keys, rules = _whom(session, text, apart=True), Keys(session), session.settings.rules
    start = keys.start_in(rest)
    name, stats = (
        re.sub(r"^on ", "", rest[:start].strip(" ,")),
        keys.read(rest[start:]) if rest[start:] else None,
    )
    model = readymade.runners().get(fold(name).removeprefix("the-").removeprefix("a-"), {})
    changes = merged(
        _carriage(session, model["id"] if "mode" in model else _HORSE), {rules: stats.sheet if stats else {}}
    )
    label, overrides = f"on {named(name) if name else 'a horse'}", list[Override]()
    for person in people:
        off = _off(session, person)
        if session.runner(person).mode != "foot" and not rest:
            raise Refused(f"{session.name(*person)}: not on foot. Name the new mount, to change it.")
        if off and not rest and session.entrant(person).mode != "foot":
            overrides, label = overrides + off, "back up"
        else:
            table = {"name": label, "set": changes}
            overrides += off + _made(session, person, "mount", table, skills=stats.skills if stats else ())
    numbers = [
        f"{key.replace('_', ' ')} {value}"
        for key, value in changes[rules].items()
        if isinstance(value, int | str)
    ]
    skill = session.referee.steering
    novices = [
        each
        for each in people
        if skill not in {*session.runner(each).sheet.skills, *changes[rules].get("skills", ())}
    ]
    words = f"{_names(session, people)}: {label}" + (f" ({', '.join(numbers)})" if label != "back up" else "")
    lacking = (
        f". No {skill.title()} on the sheet of {_names(session, novices)}; set can give it" if novices else ""
    )
    return ruled(words + lacking, *overrides)


def dismount(session: GmSession, text: str) -> Ruling:
    (people, rest), overrides = _whom(session, text, apart=True), list[Override]()
    no_more(rest)
    for person in people:
        overrides += _off(session, person)
        if session.runner(person).mode == "foot":
            raise Refused(f"{session.name(*person)}: on foot already.")
        if session.entrant(person).mode != "foot" or not _off(session, person):
            overrides += _made(
                session, person, "mount", {"name": "on foot", "set": _carriage(session, _WALKER)}
            )
    return ruled(f"{_names(session, people)}: on foot", *overrides)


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
    what, to, whom = text.rpartition(" to ")
    if to and matching.matches(whom, session.people):
        text = f"{whom} {what}"
    people, rest = _whom(session, text)
    if people[1:] or not rest:
        raise Refused("Name one runner, and then the thing: give WHO THING")
    words = set(matching.stems(rest))
    whole = [each for each in _objects(session) if words <= set(matching.stems(f"{each.id} {each.name}"))]
    return _given(session, people[0], _one(found) if (found := _found(session, rest, whole)) else None, rest)


def _given(session: GmSession, person: Person, thing: Thing | None, name: str) -> Ruling:
    scenario, world, first = session.scenario, session.chase.world, session.record.scenario
    owner, rules = session.owner(person), session.settings.rules
    if thing is None:
        define = Define.of(
            {"id": fold(f"had:{name}")[:60], "name": named(name), "owner": owner}, scenario, rules
        )
        return ruled(
            f"{session.people[person][1]} now has {name}", Override(define), Override(Count(define.thing, 1))
        )
    count, moves = world.count_of(thing.id), owner_of(scenario, thing) != owner
    if count == MOST_OF_A_THING and not moves:
        raise Refused(f"Nobody can have more than {MOST_OF_A_THING} of a thing.")
    data: Table = dict(value_of(scenario.data, "things")[scenario.things.index(thing)])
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
    words = f"{session.people[person][1]} now has {thing.name or thing.id}{f' ×{now}' if now > 1 else ''}"
    return ruled(words, *overrides)


def _whose(session: GmSession, text: str) -> tuple[Person | None, list[Thing]]:
    """`THING`, `WHO THING` or `THING from WHO`."""
    what, _, whom = text.rpartition(" from ")
    things = [
        each
        for each in session.scenario.things
        if each.id in session.chase.world.held or each in _objects(session)
    ]
    if not what and (found := _found(session, text, things)):
        return None, found
    try:
        person, rest = naming.first_of(session.people, f"{whom} {what}")
    except Refused:
        return None, []
    return person, _found(session, rest, _holdings(session, person)) or _found(session, rest, things)


def names_a_thing(session: GmSession, text: str) -> bool:
    """For `take` and `drop`, which also begin moves."""
    exits = {each: (each.id, each.name, each.label) for each in route.open_exits(session.chase)}
    return bool(text and _whose(session, text)[1] and not matching.matches(text, exits))


def drop(session: GmSession, text: str) -> Ruling:
    person, found = _whose(session, text)
    held = [
        each
        for each in found
        if each.id in session.chase.world.held and (not person or each in _holdings(session, person))
    ]
    if not held:
        things = [
            each.name
            for each in session.scenario.things
            if each.shown and each.id in session.chase.world.held
        ]
        have = f" There is {listed(things[:12])}." if things else ""
        raise Refused(
            f"{f'{session.name(*person)} has no' if person else 'Nobody has any'} such thing.{have}"
        )
    if len({each.name for each in held}) > 1:
        _one(held)
    names = _names(session, [session.holder(owner_of(session.scenario, each)) for each in held])
    left = session.chase.world.count_of(held[0].id) - 1
    words = f"{counted(left, 'is', 'are')} left" if left else f"no more for {names}"
    return ruled(f"{held[0].name or held[0].id}: {words}", *(Override(Count(each, -1)) for each in held))


def take(session: GmSession, text: str) -> Ruling:
    """Whoever is named takes it, unless it is theirs already or the line says from."""
    person, found = _whose(session, text)
    if not found or " from " in text:
        return drop(session, text)
    if person and not set(found) <= set(_holdings(session, person)):
        return _given(session, person, _one(found), "")
    if found[0].id in session.chase.world.held:
        return drop(session, text)
    return _given(session, session.holder(owner_of(session.scenario, found[0])), _one(found), "")

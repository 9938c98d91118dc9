"""Rulings that change a sheet, each by making a thing: effects, bonuses, numbers and mounts."""

import re
from collections.abc import Sequence

from chasegame.engine.game import Throw
from chasegame.errors import Refused
from chasegame.forms.keys import merged, omitting, only, value_of
from chasegame.forms.spot import Data
from chasegame.modes.chase.overrides import Override
from chasegame.modes.gm.belongings import holdings, whom
from chasegame.modes.gm.recruiting import named
from chasegame.modes.gm.rulings import Ruling, no_more, ruled
from chasegame.modes.gm.session import GmSession, all_gone
from chasegame.modes.gm.stats import VALUE, Keys
from chasegame.rules import readymade
from chasegame.rules.effects import Count, SetHarm
from chasegame.rules.improvising import Define, Learn
from chasegame.rules.referee import Person
from chasegame.words import fold, listed

_LASTS = re.compile(r"\b(?:for )?(\d{1,4}|an?|one|this) rounds?\b", re.IGNORECASE)
_HORSE, _WALKER = "post-rider", "courier"  # the ready-mades whose numbers a mount and a walker have


def _id(person: Person, name: str) -> str:
    """No scenario's own thing is likely to have it."""
    return fold(f"{person.who}.{person.seat}:{name}")[:60].strip("-")


def _made(
    session: GmSession,
    person: Person,
    key: str,
    table: Data,
    skills: Sequence[str] = (),
    once: str = "",
    worth: int = 0,
) -> list[Override]:
    """One of a thing, in place of any that an earlier ruling made with this key."""
    learnt = [Learn(tuple(skills))] if skills else []
    scenario = learnt[0].recast(session.scenario) if skills else session.scenario
    data = {"id": _id(person, key), "owner": session.owner(person), **table}
    if session.is_crew(person):
        data["name"] = f"{data['name']} for {session.people[person].name}"[:200]
    define = Define.of(data, scenario, session.settings.rules, once, person.seat, worth)
    old = [all_gone(define.thing)] if define.thing.id in session.chase.world.held else []
    return [*map(Override, (*learnt, define)), *old, Override(Count(define.thing, 1))]


def _on_sheet(session: GmSession, person: Person, keys: Data) -> Data:
    return {
        session.settings.rules: {"crew": {session.people[person].id: keys}}
        if session.is_crew(person)
        else keys
    }


def amount_in(session: GmSession, text: str) -> tuple[int, str]:
    """A modifier anywhere in some words: what it is worth, and the other words."""
    units = session.referee.units
    each_unit = "|".join(f"{each}s?" for each in units) or "(?!)"
    spelled = "|".join(each for each in units if each[1:]) or "(?!)"
    ways = rf"([+-]?\d{{1,3}}) ?({each_unit})|([+-]\d{{1,3}})|(?:an? )?({spelled})"
    found = re.search(rf"(?<!\S)(?:{ways})(?: dic?e)?(?![^\s,])", text, re.IGNORECASE)
    if not found:
        return 0, text
    worth = int(found[1] or found[3] or 1) * units.get(
        (found[2] or found[4] or "").casefold().removesuffix("s"), 1
    )
    if not worth:
        raise Refused("A modifier of 0 changes nothing.")
    return worth, " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())


def _shown(session: GmSession, worth: int) -> str:
    """In the rule set's own units, if it has a word for them."""
    names = [name for name, each in session.referee.units.items() if each * abs(worth) == worth and name[1:]]
    return f"{abs(worth)} {names[0].title()}" if names else f"{worth:+}"


def effect(session: GmSession, text: str) -> Ruling:
    people, rest = whom(session, text)
    lasts = _LASTS.search(rest)
    rounds = 0 if not lasts else int(lasts[1]) if lasts[1].isdecimal() else 1
    before, stats, after = Keys(session).among(" ".join(_LASTS.sub(" ", rest, 1).split()), adding=True)
    rest, sheet, changes = f"{before} {after}", stats.sheet, stats.words
    if not sheet:
        worth, rest = amount_in(session, rest)
        sheet, changes = ({"modifier": worth}, [_shown(session, worth)]) if worth else ({}, [])
    if number := VALUE.search(rest):
        raise Refused(f"Give one change, with its sign, and not {number[1]}: effect WHO -2 for 3 rounds Slow")
    name = rest.strip(" ,:") and named(rest.strip(" ,:"))
    if not (label := " ".join(filter(None, (name, ", ".join(changes))))):
        raise Refused("Give the effect a number or a name: effect WHO -2 for 3 rounds Slow")
    overrides = []
    for person in people:
        table: dict[str, object] = {"name": label, "kind": "burden", **({"lasts": rounds} if lasts else {})}
        table |= {"add": _on_sheet(session, person, sheet)} if sheet else {}
        overrides += _made(session, person, f"effect {name or label}", table, skills=stats.skills)
    chase = session.chase
    last = chase.round + rounds - (not chase.resting)
    until = f"until the end of round {last}" if lasts else "until it is dropped"
    return ruled(f"{label} for {session.names(people)}, {until}", *overrides)


def boost(session: GmSession, person: Person, worth: int, label: str, key: str) -> list[Override]:
    table = {"name": label, "kind": "favour", "add": _on_sheet(session, person, {key: worth})}
    return _made(session, person, f"bonus {key}", table, once=key, worth=worth)


def bonus(session: GmSession, text: str) -> Ruling:
    people, rest = whom(session, re.sub(r"(?<!\S)(\d{1,2})$", r"+\1", text) if " " in text else text)
    worth, why = amount_in(session, rest)
    if not worth or VALUE.search(why):
        raise Refused("Give one number, with its sign: bonus WHO +2")
    overrides, question = [], session.game.question
    for person in people:
        due = question if isinstance(question, Throw) and session.asked(question) == person else None
        if not (key := session.referee.boosted_by(due.roll) if due else "modifier"):
            raise Refused("Nothing on a sheet adds to this roll. Change what comes of it with result.")
        held = session.bonuses_for(person, key)
        overrides += [all_gone(each.thing) for each in held]
        if total := worth + sum(each.worth for each in held):
            overrides += boost(session, person, total, f"{_shown(session, total)} on one roll", key)
    words = _shown(session, worth)
    return ruled(
        f"{words} on the next roll by {session.names(people)}{why and f' ({named(why)})'}", *overrides
    )


def set_(session: GmSession, text: str) -> Ruling:
    (people, rest), keys, referee = whom(session, text, apart=True), Keys(session), session.referee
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
            sheet["weapons"] = {arms[0].id: omitting(sheet["weapons"][0], "id", "name")}
        table = {"name": ", ".join(stats.words)[:200], "set": _on_sheet(session, person, sheet)}
        key = " ".join(["set", *stats.typed])
        overrides += [*_made(session, person, key, table, skills=stats.skills), *now]
    return ruled(f"{listed(stats.words)} for {session.names(people)}", *overrides)


def _carriage(session: GmSession, model: str) -> Data:
    entry, rules = readymade.runners()[model], session.settings.rules
    own = only(entry[rules], *map(fold, session.referee.carriage))
    return {"mode": entry.get("mode", "foot"), rules: own}


def _off(session: GmSession, person: Person) -> list[Override]:
    """Whatever changes how this runner travels."""
    if session.is_crew(person):
        raise Refused(f"{session.name(*person)} is one of a crew. To give them a seat of their own, use add.")
    things = [each for each in holdings(session, person) if value_of(each.set, "mode")]
    return [all_gone(each) for each in things]


def mount(session: GmSession, text: str) -> Ruling:
    (people, rest), keys, rules = whom(session, text, apart=True), Keys(session), session.settings.rules
    before, stats, after = keys.among(rest)
    if after.strip(" ,;"):
        raise keys.unnumbered(after)
    name = re.sub(r"^on ", "", before.strip(" ,"))
    model = readymade.runners().get(fold(name).removeprefix("the-").removeprefix("a-"), {})
    changes = merged(_carriage(session, model["id"] if "mode" in model else _HORSE), {rules: stats.sheet})
    table, sheet = {"name": f"on {named(name) if name else 'a horse'}", "set": changes}, changes[rules]
    overrides, back_up, mounted = list[Override](), list[Person](), list[Person]()
    for person in people:
        overrides += (off := _off(session, person))
        if session.runner(person).mode != "foot" and not rest:
            raise Refused(f"{session.name(*person)}: not on foot. Name the new mount, to change it.")
        if off and not rest and session.entrant(person).mode != "foot":
            back_up.append(person)
        else:
            mounted.append(person)
            overrides += _made(session, person, "mount", table, skills=stats.skills)
    numbers = ", ".join(
        f"{key.replace('_', ' ')} {value}" for key, value in sheet.items() if isinstance(value, int | str)
    )
    words = [f"{session.names(back_up)}: back up"] if back_up else []
    words += [f"{session.names(mounted)}: {table['name']} ({numbers})"] if mounted else []
    skill = session.referee.steering
    novices = [each for each in people if skill not in session.runner(each).sheet.skills]
    if novices and skill not in sheet.get("skills", ()):
        words.append(f"No {skill.title()} on the sheet of {session.names(novices)}; set can give it")
    return ruled(". ".join(words), *overrides)


def dismount(session: GmSession, text: str) -> Ruling:
    (people, rest), overrides = whom(session, text, apart=True), list[Override]()
    no_more(rest)
    for person in people:
        overrides += _off(session, person)
        if session.runner(person).mode == "foot":
            raise Refused(f"{session.name(*person)}: on foot already.")
        if session.entrant(person).mode != "foot" or not _off(session, person):
            overrides += _made(
                session, person, "mount", {"name": "on foot", "set": _carriage(session, _WALKER)}
            )
    return ruled(f"{session.names(people)}: on foot", *overrides)

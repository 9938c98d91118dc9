"""Dice that change nothing by themselves: a check that the game master makes up, and any other roll."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from chasegame.engine.dice import Roll
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.kinds import Whole
from chasegame.modes.chase.overrides import Aside, Checked, Override, rolls
from chasegame.modes.gm import modifiers, naming
from chasegame.modes.gm.answering import DICE
from chasegame.modes.gm.recruiting import named
from chasegame.modes.gm.results import read_dice, signed
from chasegame.modes.gm.rulings import Ruling, joined
from chasegame.modes.gm.session import GmSession, all_gone
from chasegame.modes.gm.stats import Keys
from chasegame.modes.mode import Script, answered
from chasegame.modes.shown import Prompt
from chasegame.rules import sets
from chasegame.rules.effects import Effect
from chasegame.rules.parties import roster
from chasegame.rules.referee import Person
from chasegame.story.shown import Line
from chasegame.words import capital, listed, titled

Reads = Callable[[str], object]  # raises Refused for dice that will not do
_CANCEL = "cancel"
_GRADES = ("failure", "success", "great success")
_TERM = re.compile(r"([+-])(?:(\d{0,3})d(\d{1,4}|%)?|(\d{1,5}))(?=[+-]|$)")
_MOST_DICE = 100


class Earlier(NamedTuple):
    """A check that was made this round."""

    number: int  # of the round's rolls, how many came before it
    at: int  # its place among the round's answers
    person: Person
    check: Checked


def thrown(
    label: str, reads: Mapping[Person, Reads], names: Mapping[Person, naming.Called], *context: str
) -> Script[dict[Person, str] | None]:
    """Dice for each of these, or nothing where the game is to roll. None if it is called off."""
    found: dict[Person, str] = {}

    def read(text: str) -> dict[Person, str] | None:
        left = [each for each in reads if each not in found]
        if text.casefold() in ("roll", _CANCEL):
            return dict.fromkeys(left, "") if text.casefold() == "roll" else None
        given = naming.addressed({each: names[each] for each in left}, text)
        try:
            for person, dice in given.items():
                reads[person](dice)
        except Refused as problem:
            raise Refused(f"{problem}\nTo call it off, type cancel.") from None
        return given

    options = [{"command": "roll", "label": "Roll for me"}, {"command": _CANCEL, "label": "Cancel"}]
    while left := [names[each].name for each in reads if each not in found]:
        whose = f"{capital(listed(left))}, " if len(reads) > 1 else ""
        prompt = Prompt(
            "dice", whose + label, (), "roll", () if found else context, data={"options": options}
        )
        if (given := (yield from answered(prompt, read))) is None:
            return None
        found |= given
    return found


def roll(session: GmSession, text: str) -> Ruling:
    said = re.sub(r"\s*([+-])\s*", r"\1", text.casefold())
    said = said if said[:1] in ("+", "-") else f"+{said}"
    terms, chance = _TERM.findall(said), session.spare_dice()
    dice = [
        (int(count or 1), 100 if sides == "%" else int(sides or 6))
        for _, count, sides, flat in terms
        if not flat
    ]
    if (
        _TERM.sub("", said)
        or not dice
        or sum(count for count, _ in dice) > _MOST_DICE
        or not all(map(all, dice))
    ):
        raise Refused(f"Give up to {_MOST_DICE} dice, like: roll 2d6+3")
    total, shown = 0, []
    for sign, _, _, flat in terms:
        count, sides = (0, 0) if flat else dice.pop(0)
        faces = [int(flat)] if flat else [int(chance() * sides) + 1 for _ in range(count)]
        total += sum(faces) if sign == "+" else -sum(faces)
        shown.append(f"{sign} {flat or '[' + ' '.join(map(str, faces)) + ']'}")
    words = f"{said.removeprefix('+')}: {' '.join(shown).removeprefix('+ ')} = {total}"
    return Ruling([Override(Aside())], Line("table", words))


def check(session: GmSession, text: str) -> Script[Ruling | None]:
    everyone = [each for each in session.characters if session.is_person(each)]
    people, rest = naming.several(session.people, joined(text), everyone)
    people = session.one_by_one(people)
    levels, keys = session.referee.difficulties, Keys(session)
    number = "|".join([r"\d{1,4}", *levels])
    found = re.fullmatch(
        rf"(.+?)\s+(?:(?:dc|vs\.?|against|difficulty)\s*)?({number})(?:,?\s+(.*))?", rest, re.IGNORECASE
    )
    form = Form(sets.forms()[session.settings.rules].check)
    (limits,) = [each.kind for each in form.keys.values() if isinstance(each.kind, Whole)]
    difficulty = -1 if not found else int(found[2]) if found[2].isdecimal() else levels[found[2].casefold()]
    if not found or not people or not limits.least <= difficulty <= limits.most:
        example = f"check WHO {keys.skills[1]} {levels.get('average', 15)}"
        raise Refused(f"Give who, a skill, and a difficulty from {limits.least} to {limits.most}: {example}")
    extra, skill = modifiers.amount_in(session, found[1])
    dice = found[3] or ""
    if not extra and (
        not DICE.match(dice) or dice.casefold().rstrip("s").endswith(tuple(session.referee.units))
    ):
        extra, dice = modifiers.amount_in(session, dice)
    held = {person: session.bonuses_for(person, "modifier") for person in people}
    wanted = {
        person: Checked(
            person.seat, keys.spelled(named(skill)), difficulty, extra + sum(each.worth for each in own)
        )
        for person, own in held.items()
    }
    if ruling := (yield from _make(session, wanted, dice)):
        ruling.overrides.extend(all_gone(each.thing) for own in held.values() for each in own)
    return ruling


def earlier(session: GmSession) -> list[Earlier]:
    page, found = session.record.pages[-1], dict[int, Earlier]()
    if page.rulings(Checked):
        game = session.record.reopen(page)
        for at, (value, _) in enumerate(page.answers):
            game.answer(value)
            if isinstance(value, Override) and isinstance(check := value.what, Checked):
                found.pop(check.instead, None)
                found[at] = Earlier(len(rolls(game)), at, Person(value.who, check.seat), check)
    return [*found.values()]


def again(session: GmSession, old: Earlier, dice: str) -> Script[Ruling | None]:
    return _make(session, {old.person: replace(old.check, instead=old.at)}, dice)


def _roll(session: GmSession, person: Person, check: Checked) -> Roll[int]:
    """With its own bonus in place of any that is waiting."""
    chase = session.chase.copy()
    changes = [all_gone(each.thing) for each in session.bonuses_for(person, "modifier")]
    changes += modifiers.boost(session, person, check.bonus, "a bonus", "modifier") if check.bonus else []
    for each in changes:
        chase.scenario = each.recast(chase.scenario)
        assert isinstance(each.what, Effect)
        each.what.apply(chase, SILENT, NOBODY)
    if session.member(person):
        chase, person = roster.by_itself(chase, person.seat - 1), Person(person.who)
    return session.referee.check(chase, person, check.skill, check.difficulty)


def _lacks(session: GmSession, person: Person, skill: str) -> bool:
    sheet = session.runner(person).sheet
    skills = getattr(sheet.crew[person.seat - 1], "skills", ()) if session.is_crew(person) else sheet.skills
    return skill not in (*skills, *Keys(session).own)


def _make(session: GmSession, checks: Mapping[Person, Checked], dice: str) -> Script[Ruling | None]:
    made = {person: _roll(session, person, each) for person, each in checks.items()}
    chance = session.spare_dice()

    def outcome(person: Person, text: str) -> str:
        """For a skill that the sheet lacks, the player's own total is believed."""
        check, roll = checks[person], made[person]
        if (
            re.fullmatch(r"=.*|\d+ ?[+-] ?\d+|\d\d", text)
            and _lacks(session, person, check.skill)
            and not (text.isdecimal() and roll.fits([int(text)]))
        ):
            total, grade = session.referee.called(text.removeprefix("="), check.difficulty)
            words = f"{titled(check.skill)} {total}"
        else:
            faces = read_dice(roll, text) if text else roll.throw(chance)
            words, grade = roll.explain(faces).line, roll.read(faces)
        return signed(session.name(*person), words) + (
            "." if _GRADES[grade] in words else f": {_GRADES[grade]}."
        )

    def wanted(person: Person) -> str:
        roll = made[person]
        needs = roll.needs() if roll.name in roll.needs() else f"{roll.name}, {roll.needs()}"
        return signed(session.name(*person), needs, ", ")

    given = naming.addressed({each: session.people[each] for each in checks}, dice) if dice else {}
    asked = {each: partial(outcome, each) for each in checks if each not in given and session.throws(each)}
    if asked:
        first, *others = asked
        context = [f"  {wanted(each)}" for each in asked if others]
        if lacking := session.names(each for each in asked if _lacks(session, each, checks[each].skill)):
            skill, like = titled(checks[first].skill), made[first].total_like()
            context.append(f"No {skill} on the sheet for {lacking}. A total will do: ={like}")
        typed = yield from thrown("your dice" if others else wanted(first), asked, session.people, *context)
        if typed is None:
            return None
        given |= typed
    said = {person: outcome(person, given.get(person, "")) for person in checks}
    overrides = [Override(replace(checks[person], outcome=text), person.who) for person, text in said.items()]
    return Ruling(overrides, Line("check", "\n".join(said.values())))

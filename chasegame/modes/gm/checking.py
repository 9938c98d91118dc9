"""Dice that change nothing by themselves: a check that the game master makes up, and any other roll."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from chasegame.engine.dice import Roll
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.kinds import Whole
from chasegame.modes.chase.overrides import Aside, Checked, Override, rolls
from chasegame.modes.gm import belongings, naming
from chasegame.modes.gm.recruiting import named
from chasegame.modes.gm.results import read_dice, signed
from chasegame.modes.gm.rulings import Ruling, joined
from chasegame.modes.gm.session import GmSession
from chasegame.modes.gm.stats import Keys
from chasegame.modes.mode import Script, answered
from chasegame.modes.shown import Prompt
from chasegame.rules import sets
from chasegame.rules.effects import Count, Effect
from chasegame.rules.parties import roster
from chasegame.rules.pieces import MOST_OF_A_THING
from chasegame.rules.referee import Person
from chasegame.story.shown import Line
from chasegame.words import titled

CANCEL = "cancel"
_GRADES = ("failure", "success", "great success")
_TERM = re.compile(r"([+-])(?:(\d{0,3})d(\d{1,4}|%)?|(\d{1,5}))(?=[+-]|$)")
_MOST_DICE = 100


class Earlier(NamedTuple):
    """A check that was made this round."""

    number: int  # of the round's rolls, how many came before it
    at: int  # its place among the round's answers
    person: Person
    check: Checked


def thrown(label: str, read: Callable[[str], object], *context: str) -> Script[str]:
    """Dice that `read` accepts, CANCEL, or nothing if the game is to roll."""

    def checked(text: str) -> str:
        if text.casefold() not in ("roll", CANCEL):
            read(text)
        return "" if text.casefold() == "roll" else text.casefold() if text.casefold() == CANCEL else text

    options = [{"command": "roll", "label": "Roll for me"}, {"command": CANCEL, "label": "Cancel"}]
    return answered(Prompt("dice", label, (), "roll", context, data={"options": options}), checked)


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
    if session.chase.party and Person(0) in people:  # each of them
        people = [each for each in people if each != Person(0)] + [
            *filter(session.member, session.characters)
        ]
    levels, keys = session.referee.difficulties, Keys(session)
    number = "|".join([r"\d{1,4}", *levels])
    found = re.fullmatch(
        rf"(.+?)\s+(?:(?:dc|vs\.?|against|difficulty)\s*)?({number})(?:,?\s+(.*))?", rest, re.IGNORECASE
    )
    form = Form(sets.forms()[session.settings.rules].check)
    (limits,) = [each.kind for each in form.keys.values() if isinstance(each.kind, Whole)]
    difficulty = -1 if not found else int(found[2]) if found[2].isdecimal() else levels[found[2].casefold()]
    if not found or not people or not limits.least <= difficulty <= limits.most:
        example = f"check {'WHO'} {keys.skills[1]} {levels.get('average', 15)}"
        raise Refused(f"Give who, a skill, and a difficulty from {limits.least} to {limits.most}: {example}")
    extra, _, skill = belongings.amount_in(session, found[1])
    dice = found[3] or ""
    if (
        not extra
        and not dice.startswith("=")
        and not dice[:1].isdecimal()
        or dice.casefold().endswith(tuple(session.referee.units))
    ):
        extra, _, dice = belongings.amount_in(session, dice)
    if dice and people[1:]:
        raise Refused("With several people, leave out the dice. Each will be asked.")
    skill, made = keys.spelled(named(skill)), list[Ruling]()
    for person in people:
        held = session.bonuses_for(person, "modifier")
        wanted = Checked(person.seat, skill, difficulty, extra + sum(each.worth for each in held))
        if not (ruling := (yield from _make(session, person, wanted, dice, len(made)))):
            return None
        made.append(
            ruling._replace(
                overrides=ruling.overrides + [Override(Count(each.thing, -MOST_OF_A_THING)) for each in held]
            )
        )
    said = Line("check", "\n".join(each.said.text for each in made))
    return Ruling([override for each in made for override in each.overrides], said)


def earlier(session: GmSession) -> list[Earlier]:
    page, found = session.record.pages[-1], dict[int, Earlier]()
    if any(isinstance(value, Override) and isinstance(value.what, Checked) for value, _ in page.answers):
        game = session.record.reopen(page)
        for at, (value, _) in enumerate(page.answers):
            game.answer(value)
            if isinstance(value, Override) and isinstance(check := value.what, Checked):
                found.pop(check.instead, None)
                found[at] = Earlier(len(rolls(game)), at, Person(value.who, check.seat), check)
    return [*found.values()]


def again(session: GmSession, old: Earlier, dice: str) -> Script[Ruling | None]:
    return _make(session, old.person, replace(old.check, instead=old.at), dice, 0)


def _roll(session: GmSession, person: Person, check: Checked) -> Roll[int]:
    """With its own bonus in place of any that is waiting."""
    chase = session.chase.copy()
    changes = [
        Override(Count(each.thing, -MOST_OF_A_THING)) for each in session.bonuses_for(person, "modifier")
    ]
    changes += belongings.boost(session, person, check.bonus, "a bonus", "modifier") if check.bonus else []
    for each in changes:
        chase.scenario = each.recast(chase.scenario)
        assert isinstance(each.what, Effect)
        each.what.apply(chase, SILENT, NOBODY)
    if session.member(person):
        chase, person = roster.by_itself(chase, person.seat - 1), Person(person.who)
    return session.referee.check(chase, person, check.skill, check.difficulty)


def _make(
    session: GmSession, person: Person, check: Checked, dice: str, before: int
) -> Script[Ruling | None]:
    roll, name, keys = _roll(session, person, check), session.name(*person), Keys(session)
    sheet = session.runner(person).sheet
    skills = getattr(sheet.crew[person.seat - 1], "skills", ()) if session.is_crew(person) else sheet.skills
    lacking = check.skill not in (*skills, *keys.own)

    def outcome(text: str) -> tuple[str, int]:
        if lacking and text.startswith("=") or lacking and re.fullmatch(r"\d+ ?[+-] ?\d+", text):
            words, grade = session.referee.called(text.removeprefix("="), check.difficulty)
            return f"{titled(check.skill)} {words}", grade
        faces = read_dice(roll, text) if text else roll.throw(session.spare_dice(before))
        return roll.explain(faces).line, roll.read(faces)

    if not dice and session.throws(person):
        unknown = f"{titled(check.skill)} is not on the sheet, so give the total: ={roll.total_like()}"
        needs = roll.needs() if roll.name in roll.needs() else f"{roll.name}, {roll.needs()}"
        dice = yield from thrown(signed(name, needs, ", "), outcome, *([unknown] if lacking else []))
    if dice == CANCEL:
        return None
    words, grade = outcome(dice)
    text = f"{signed(name, words)}: {_GRADES[grade]}."
    return Ruling([Override(replace(check, outcome=text), person.who)], Line("check", text))

"""What plays badly under the d20 rules."""

import typing
from collections.abc import Iterator
from operator import itemgetter

from chasegame.engine.table import Choice
from chasegame.rules.d20 import checks, figures
from chasegame.rules.d20.dice import D20
from chasegame.rules.d20.maneuvers.take import exit_numbers
from chasegame.rules.d20.menus import OBSTACLE, lead_menu
from chasegame.rules.d20.sheet import CardNumbers, ExitNumbers, Sheet
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.lint import Advice, Lever, Lint, Remark
from chasegame.rules.scenario import Card, Entrant, Exit, Scenario
from chasegame.rules.world import outfit
from chasegame.words import capital, fold

_HIGH = 30  # no skill up to this is taken for a slip
_ONE_KIND = {
    "scare": ("traffic", "only traffic can be scared away"),
    "will": ("traffic", "only traffic can be scared away"),
    "toughness": ("barrier", "only a barrier can be shot away"),
}


def _rolls(chase: Chase) -> Iterator[D20[int]]:
    checks.compare_speeds(chase)
    choice = Choice(chase.lead, OBSTACLE, OBSTACLE.moves(chase, chase.lead))
    for attitude in figures.PUSHING:
        chase.runners[chase.lead].attitude = attitude
        yield from (roll for move in choice.moves if isinstance(roll := choice.roll_for(chase, move), D20))


def _at_best(chase: Chase, skill: str) -> Sheet:
    """The lead's sheet with whichever one thing helps most."""
    lead, sheets = chase.runners[chase.lead], []
    for held in (frozenset[str](), *(frozenset([thing.id]) for thing in chase.scenario.things)):
        lead.sheet = typing.cast(Sheet, outfit(chase.scenario, "d20", chase.lead, held)[0])
        sheets.append((checks.running(chase, chase.lead, skill).bonus, lead.sheet))
    return max(sheets, key=itemgetter(0))[1]


def _out_of_scale(chase: Chase) -> Iterator[Remark]:
    """Numbers that look like slips, beside everyone else's."""
    cast, aside = chase.scenario.cast, checks.outclassed(chase)
    pace = chase.runners[chase.lead].sheet.speed
    for who, runner in enumerate(chase.runners):
        name, speed = capital(cast[who].name), runner.sheet.speed
        if max(speed, pace) > figures.WIDEST_SPEED_GAP * min(speed, pace) and not (
            who in aside or runner.hazard
        ):
            yield Remark(
                who,
                "speed",
                f"{name} has speed {speed}, and the lead {pace}. Give every speed in one unit, such as feet:"
                f" keep within {figures.WIDEST_SPEED_GAP} times, either way.",
            )
        others = [each.sheet.skills.values() for each in chase.runners if each is not runner]
        most = max(_HIGH, 20 + max((bonus for each in others for bonus in each), default=0))
        for skill, bonus in runner.sheet.skills.items():
            if bonus > most:
                yield Remark(
                    who,
                    "skills",
                    f"{name} has {skill} +{bonus}, which no other runner can match on any roll."
                    " A skill is a bonus to a d20, most often from 4 to 16.",
                )


class D20Lint(Lint[Runner]):
    advice = Advice(
        lead="Give it stunts to spend, cover in only some places, and exits whose DC is a risk.",
        pursuers="Give them a stunt to time, a short-range weapon, or Knowledge (local) for shortcuts.",
        lopsided="Move a running skill by 2 or 3, or the start by a band.",
    )
    hardness = Lever(("dc",), 6)

    def levers(self, scenario: Scenario, runner: Entrant, leads: bool) -> Iterator[Lever]:
        sheet, places = runner.sheets["d20"], scenario.places
        if runner.mode == "foot":
            skills = [own.skill if (own := each.numbers.get("d20")) else "athletics" for each in places]
        else:
            skills = [checks.control_skill(sheet, runner.mode)]
        skills = sorted(dict.fromkeys(skills), key=skills.count, reverse=True)[:2]
        if any(place.cover for place in places):
            skills.append("stealth" if leads else "notice")
        yield from (Lever(("skills", skill), 8) for skill in skills)
        yield Lever(("modifier",), 3)
        if leads:
            yield Lever(("speed",), 2, max(1, sheet.speed // 30 * 5 or sheet.speed // 6))
            yield Lever(("toughness",), 6)

    def sheets(self, chase: Chase) -> Iterator[Remark]:
        cast = chase.scenario.cast
        for who in checks.outclassed(chase):
            speed, pace = chase.runners[who].sheet.speed, chase.runners[chase.lead].sheet.speed
            yield Remark(
                who,
                "speed",
                f"{capital(cast[who].name)} will be set aside until the others are lost: speed {speed}"
                f" is too unlike the lead's {pace}. Keep within {figures.WIDEST_SPEED_GAP} times,"
                " either way.",
            )
        for who, runner in enumerate(chase.runners):
            skill = checks.running(chase, who).name
            if fold(skill) not in runner.sheet.skills:
                fix = f"Add {fold(skill)} to its skills" + (
                    ", or set control" if runner.mode != "foot" else ""
                )
                yield Remark(who, "skills", f"{capital(cast[who].name)} will run on {skill} +0. {fix}.")
        yield from _out_of_scale(chase)

    def card(self, card: Card) -> Iterator[tuple[str, str]]:
        numbers = card.numbers.get("d20") or CardNumbers()
        for key, (kind, why) in _ONE_KIND.items():
            if getattr(numbers, key) not in (None, "") and card.kind != kind:
                yield key, f"{key} does nothing on a {card.kind}: {why}. Drop it, or change kind."

    def exit(self, chase: Chase, exit: Exit) -> Iterator[tuple[str, str]]:
        numbers, name = exit_numbers(exit), chase.scenario.lead.name
        if numbers.dc is None and (numbers.damage is not None or numbers.closes != ExitNumbers.closes):
            yield "dc", f"With no dc, {exit.name} is never missed, so damage and closes do nothing. Add a dc."
        if any(thing.add or thing.set for thing in chase.scenario.things):
            chase.runners[chase.lead].sheet = _at_best(chase, numbers.skill)
        checks.compare_speeds(chase)
        chase.runners[chase.lead].attitude = max(figures.PUSHING, key=figures.PUSHING.__getitem__)
        best = checks.running(chase, chase.lead, numbers.skill)
        if numbers.dc is not None and best.bonus + 20 < numbers.dc:
            yield "dc", f"{capital(name)} can never take {exit.name}: the best try is {best}. Lower the dc."
        elif numbers.skill and numbers.skill not in chase.runners[chase.lead].sheet.skills:
            lacks = f"{capital(name)} has no {numbers.skill}, and will take {exit.name} at +0"
            yield "skill", f"{lacks}. Add it to the lead's skills, or name another."

    def has_choice(self, chase: Chase) -> bool:
        return len(lead_menu(chase).moves(chase, chase.lead)) > 1

    def impassable(self, chase: Chase) -> str:
        rolls = list(_rolls(chase))
        if any(any(roll.results) for roll in rolls):
            return ""
        best = max(rolls, key=lambda roll: roll.check.bonus - roll.targets[0].dc)
        return f"the best try is {best.check} against DC {best.targets[0].dc}"

    def skills(self, chase: Chase) -> set[str]:
        return {roll.check.name for roll in _rolls(chase)}


LINT = D20Lint()

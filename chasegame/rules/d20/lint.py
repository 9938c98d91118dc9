"""What plays badly under the d20 rules."""

from collections.abc import Iterator

from chasegame.engine.table import Choice
from chasegame.rules.d20 import checks, figures
from chasegame.rules.d20.dice import D20
from chasegame.rules.d20.menus import OBSTACLE, lead_menu
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.lint import Advice, Lever, Lint, Remark
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.words import capital, fold


def _rolls(chase: Chase) -> Iterator[D20[int]]:
    checks.compare_speeds(chase)
    choice = Choice(chase.lead, OBSTACLE, OBSTACLE.moves(chase, chase.lead))
    for attitude in figures.PUSHING:
        chase.runners[chase.lead].attitude = attitude
        yield from (roll for move in choice.moves if isinstance(roll := choice.roll_for(chase, move), D20))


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

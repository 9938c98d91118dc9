"""What plays badly under the D6 rules."""

from collections.abc import Iterator

from chasegame.rules import route
from chasegame.rules.d6 import pools
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.d6.stations import gunners, skilled
from chasegame.rules.lint import Advice, Lever, Lint, Remark
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.words import capital


class D6Lint(Lint[Runner]):
    advice = Advice(
        lead="Give it stunts to spend, a gun that costs it speed to fire, and cards harder than their place.",
        pursuers="Give them a stunt to time, or a gun that the pilot must fire at a cost in speed.",
        lopsided="Keep the dice that the two sides run on within a pip or two.",
    )
    not_on_foot = {"speed": "dexterity", "maneuverability": "skills.dodge", "hull": "strength"}
    hardness = Lever(("difficulty",), 5)

    def levers(self, scenario: Scenario, runner: Entrant, leads: bool) -> Iterator[Lever]:
        sheet, on_foot = runner.sheets["d6"], runner.mode == "foot"
        yield Lever(("dexterity" if on_foot else "speed",), 5)
        skills = ("gunnery",) if on_foot else ("piloting", "gunnery")
        yield from (Lever(("skills", skill), 4) for skill in skills if skill in sheet.skills)
        if leads:
            yield Lever(("strength" if on_foot else "hull",), 4)

    def sheets(self, chase: Chase) -> Iterator[Remark]:
        plain = Sheet()
        for who, runner in enumerate(chase.runners):
            name, sheet = capital(chase.scenario.cast[who].name), runner.sheet
            if sheet.arms and not gunners(sheet):
                yield Remark(who, "weapons", f"{name} can never fire. Add gunnery to someone's skills.")
            if sheet.shields and not skilled(sheet, "shields"):
                yield Remark(
                    who, "shields", f"{name} can never use shields. Add shields to someone's skills."
                )
            if runner.mode == "foot" and sheet.speed != plain.speed and sheet.dexterity == plain.dexterity:
                yield Remark(who, "speed", f"{name} is on foot, and runs on dexterity. Is its mode missing?")
            elif getattr(sheet, key := "dexterity" if runner.mode == "foot" else "speed") is plain.speed:
                yield Remark(who, key, f"{name} has no {key} code, so it runs on {plain.speed}. Add one.")

    def knows(self, chase: Chase, who: int, skill: str) -> bool:
        return bool(pools.stunt_code(chase.runners[who].sheet, skill)[1].dice)

    def has_choice(self, chase: Chase) -> bool:
        if route.open_exits(chase) or gunners(chase.runners[chase.lead].sheet):
            return True
        # Under fire, Piloting can go on speed or be kept for Evasion.
        shot_at = any(gunners(chase.runners[who].sheet) for who in chase.followers if chase.pursues(who))
        return shot_at and pools.can_evade(chase, chase.runners[chase.lead])

    def impassable(self, chase: Chase) -> str:
        lead = chase.runners[chase.lead]
        tries = [pools.speed(chase, lead)]
        for seat in skilled(lead.sheet, "piloting"):
            lead.helm, lead.piloting = seat, True
            tries.append(pools.speed(chase, lead))
        best = max(tries, key=lambda pool: pool.code.most)
        peril = pools.peril(chase.place, chase.obstacle)
        return f"{best} cannot reach {peril.difficulty}" if peril.collision(best.code.most) else ""


LINT = D6Lint()

"""What plays badly under the narrative-dice rules. An obstacle stops nobody here, so none is impassable."""

from collections.abc import Iterator

from chasegame.rules.lint import Advice, Lever, Lint, Remark
from chasegame.rules.narrative.checks import chase_check
from chasegame.rules.narrative.menus import MANEUVER
from chasegame.rules.narrative.movement import bands_won
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.rules.terms import EXTREME
from chasegame.words import capital


class NarrativeLint(Lint[Runner]):
    advice = Advice(
        lead="Give it stunts to spend, little strain, and places where speed raises the difficulty.",
        pursuers="Give them a stunt to time, a short-range weapon, or speed in hand and little strain.",
        lopsided="Keep speeds within 1 of each other, and move a rank of Piloting or Athletics.",
    )
    not_on_foot = {"speed": "modifier", "top-speed": "modifier"}
    hardness = Lever(("difficulty",), 2)

    def levers(self, scenario: Scenario, runner: Entrant, leads: bool) -> Iterator[Lever]:
        if runner.mode == "foot":
            yield from (Lever(("skills", "athletics"), 3), Lever(("modifier",), 2))
        else:
            yield from (Lever(("skills", "piloting"), 3), Lever(("handling",), 2), Lever(("speed",), 1))
            if runner.sheets["narrative"].top_speed:
                yield Lever(("top_speed",), 1)
        if leads:
            yield Lever(("wounds",), 3, 2)

    def sheets(self, chase: Chase) -> Iterator[Remark]:
        pace = chase.runners[chase.lead].speed
        for who, runner in enumerate(chase.runners):
            name, sheet = capital(chase.scenario.cast[who].name), runner.sheet
            if runner.mode == "foot" and max(sheet.speed, sheet.top_speed) > runner.top_speed:
                yield Remark(
                    who, "speed", f"{name} is on foot, where speed is always 1. Is its mode missing?"
                )
            elif bands_won(max(pace, runner.speed), min(pace, runner.speed)) >= EXTREME:
                message = (
                    f"{name} starts at speed {runner.speed} and the lead at {pace}, so one check can settle"
                    " the chase between them. Start them closer in speed."
                )
                yield Remark(who, "speed", message)

    def has_choice(self, chase: Chase) -> bool:
        lead = chase.runners[chase.lead]
        moves = {move.verb for move in MANEUVER.moves(chase, chase.lead)}
        if lead.sheet.crew or lead.sheet.weapons or moves - {"steady", "accelerate", "decelerate", "punch"}:
            return True
        # The throttle is a choice only where speed makes the check harder.
        pools = set()
        for speed in (1, lead.top_speed):
            lead.speed = speed
            pools.add(chase_check(lead, chase.place, chase.obstacle).pool)
        return len(pools) > 1


LINT = NarrativeLint()

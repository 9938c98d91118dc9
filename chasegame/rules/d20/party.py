"""A party under the d20 rules."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf
from typing import Any

from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.attacks import attack_check
from chasegame.rules.d20.dice import D20, Term
from chasegame.rules.d20.ruleset import crew_turn, end_round, follower_turn, follower_turns, lead_turn
from chasegame.rules.d20.sheet import Crew, Sheet
from chasegame.rules.d20.state import FRESH, Chase, Runner
from chasegame.rules.parties.fronting import variant
from chasegame.rules.parties.state import LEAD, Party
from chasegame.rules.parties.ways import Ways
from chasegame.rules.terms import POINT_BLANK

_FOR_STAND = Term(figures.STAND_DC, "for a stand", "stand-check")


@lru_cache(maxsize=1024)
def _as_crew(sheet: Sheet, id: str, name: str) -> Crew:
    return Crew(id=id, name=name, weapons=sheet.weapons, feats=sheet.feats)


def _made(margin: int) -> int:
    return int(margin >= 0)


class D20Ways(Ways[Runner]):
    personal = ("hurts", "wounded", "out_of_control")
    by_weakest = frozenset({"extend", "take", "avoid", "barnstorm", "hide"})
    by_best = frozenset({"scare", "attack", "shake", "ram", "stunt"})
    anew = frozenset({lead_turn, follower_turns, follower_turn, crew_turn, end_round})
    seated = (crew_turn,)
    orders, rescue = menus.ORDERS, menus.RESCUE
    assist_worth = figures.ASSIST_BONUS
    as_crew = staticmethod(_as_crew)

    def sheets(self, members: Sequence[Runner], party: Party, crew: tuple[Crew, ...]) -> list[Sheet]:
        speed = min(members[each].sheet.speed for each in party.running or [0])
        return [variant(each.sheet, in_party=True, crew=crew, speed=speed) for each in members]

    def measure(self, roll: D20[Any]) -> float:
        return roll.check.bonus

    def pace(self, chase: Chase, who: int = LEAD) -> D20[dice.Pace]:
        return dice.sets_pace(checks.running(chase, who), "extend")

    def assist(self, chase: Chase, roll: D20[Any]) -> D20[int]:
        return dice.against(roll.check, checks.base_dc(chase.place), "assist-check", _made)

    def stand(self, chase: Chase) -> D20[int]:
        made = checks.best(chase, LEAD, ("cmb", "intimidate"))
        return dice.against(made, checks.base_dc(chase.place, _FOR_STAND), "stand-check", _made)

    def armed(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons)

    def attack(self, chase: Chase) -> float:
        weapons = chase.runners[LEAD].sheet.weapons
        return max((attack_check(chase, LEAD, each, POINT_BLANK).bonus for each in weapons), default=-inf)

    def burden(self, own: float, load: float) -> int:
        return max(0, ceil((own - load) / 2))

    def initiative(self, chase: Chase) -> float:
        return chase.runners[LEAD].sheet.initiative

    def lags(self, runner: Runner) -> bool:
        return runner.out_of_control

    def fit(self, runner: Runner) -> None:
        runner.crew_harm = (FRESH,) * len(runner.sheet.crew)
        runner.out_of_control &= runner.mode != "foot"

    def regrouped(self, chase: Chase, was: Sheet) -> None:
        if was.speed != chase.runners[LEAD].sheet.speed:
            checks.compare_speeds(chase)

    def let_go(self, runner: Runner) -> None:
        runner.holding = False


PARTY = D20Ways()

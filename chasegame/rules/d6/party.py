"""A party under the D6 rules. Its own actions have one count, and each member who fights has another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from chasegame.engine.table import NOBODY, PILOT
from chasegame.rules.d6 import dice, figures, menus, pools
from chasegame.rules.d6.codes import SIDES, Code
from chasegame.rules.d6.damage import COLLISION, suffer
from chasegame.rules.d6.declaring import declare_fire, declare_heading, declare_piloting, declare_shots
from chasegame.rules.d6.dice import D6
from chasegame.rules.d6.fire import evade, fire_segment, shoot
from chasegame.rules.d6.maneuvers.gunnery import targets
from chasegame.rules.d6.maneuvers.stunt import attempt
from chasegame.rules.d6.ruleset import end_round
from chasegame.rules.d6.sheet import Crew, Sheet
from chasegame.rules.d6.speed import end_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import FIGHT, LEAD, Party
from chasegame.rules.parties.ways import Ways


class _Meets(dice.Feat):
    def __init__(self, pool: dice.Pool, difficulty: int, rule: str) -> None:
        super().__init__(pool, difficulty)
        self.margins, self.rule = (difficulty,), rule

    def graded_by(self, total: int) -> str:
        return self.rule


_meets = lru_cache(maxsize=1024)(_Meets)


@lru_cache(maxsize=1024)
def _as_crew(sheet: Sheet, id: str, name: str) -> Crew:
    """With weapons of its own, even where members have one sheet between them."""
    skills = {skill: code for skill, code in sheet.skills.items() if skill == "gunnery"}
    weapons = tuple(map(replace, sheet.weapons))
    return Crew(id=id, name=name, skills=skills, weapons=weapons, modifier=sheet.modifier)


def _mean(code: Code) -> float:
    return code.dice * (SIDES + 1) / 2 + code.pips


class D6Ways(Ways[Runner]):
    personal = ("lost", "heavy", "rattled")
    by_best, by_front = ("stunt",), ("fire",)
    anew = frozenset(
        {
            declare_heading,
            declare_piloting,
            declare_fire,
            end_speed,
            attempt,
            fire_segment,
            evade,
            shoot,
            end_round,
        }
    )
    seated = (declare_fire, declare_shots, shoot)
    orders, rescue = menus.ORDERS, menus.RESCUE
    assist_worth = figures.ASSIST_PIPS
    as_crew = staticmethod(_as_crew)

    def sheets(self, members: Sequence[Runner], party: Party, crew: tuple[Crew, ...]) -> list[Sheet]:
        return [
            fronting.variant(
                each.sheet,
                in_party=True,
                crew=crew,
                weapons=() if part.order == FIGHT else seat.weapons,  # one weapon to a character
                burden=0 if part.load == NOBODY else figures.CARRY_DICE,
            )
            for each, part, seat in zip(members, party.parts, crew, strict=True)
        ]

    def measure(self, roll: D6[Any]) -> float:
        return _mean(roll.pool.code)

    def pace(self, chase: Chase, who: int = LEAD) -> D6[Any]:
        return dice.sets_pace(pools.speed(chase, chase.runners[who]))

    def assist(self, chase: Chase, roll: D6[Any]) -> dice.Feat:
        return _meets(roll.pool, figures.ASSIST_DIFFICULTY, "assist-check")

    def stand(self, chase: Chase) -> dice.Feat:
        return _meets(pools.stand(chase.runners[LEAD]), figures.STAND_DIFFICULTY, "stand-check")

    def armed(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons) and "gunnery" in sheet.skills

    def called(self, chase: Chase) -> Sequence[int]:
        """The party's own shots are the best gunner's."""
        if chase.next_step != (declare_fire, LEAD, PILOT):
            return ()
        skill = {
            member: _mean(sheet.skills["gunnery"]) + sheet.modifier
            for member, trial in fronting.each_fronted(chase, fronting.party_of(chase).running)
            if (sheet := trial.runners[LEAD].sheet) and not isinstance(targets(trial, LEAD, PILOT), str)
        }
        return sorted(skill, key=lambda member: -skill[member])

    def has_begun(self, chase: Chase, seat: int) -> bool:
        return chase.next_step[0] is shoot and any(each.seat == seat for each in chase.runners[LEAD].orders)

    def lingers(self, chase: Chase) -> bool:
        hits = chase.runners[LEAD].hits
        shot = chase.next_step[0] is suffer and bool(hits) and hits[0].rule != COLLISION
        return not shot and super().lingers(chase)

    def stepped(self, chase: Chase) -> None:
        """The party's own shots move to their gunner's seat, so that they outlast its turn at the front."""
        runner, party = chase.runners[LEAD], fronting.party_of(chase)
        if runner.orders:
            orders = [
                each._replace(seat=party.front + 1) if each.seat == PILOT and each.shots else each
                for each in runner.orders
            ]
            runner.orders = tuple(each for each in orders if each.seat - 1 in (NOBODY, *party.running))
        if runner.actions:
            own, *others = runner.actions
            pairs = zip(others, party.parts, strict=True)
            runner.actions = (own, *(count if part.order == FIGHT else own for count, part in pairs))


PARTY = D6Ways()

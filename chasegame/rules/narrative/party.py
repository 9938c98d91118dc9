"""A party under the narrative-dice rules."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any

from chasegame.engine.table import NOBODY, PILOT, Table
from chasegame.rules.narrative import checks, dice, figures, menus
from chasegame.rules.narrative.contest import sets_pace
from chasegame.rules.narrative.damage import collapse, collide, take_critical, take_hit, take_strain
from chasegame.rules.narrative.dice import PoolRoll, Term
from chasegame.rules.narrative.pool import FACES, Pool, worth
from chasegame.rules.narrative.ruleset import act, end_round, take_turn, turns
from chasegame.rules.narrative.sheet import MOST_SPEED, Crew, Sheet
from chasegame.rules.narrative.spending import spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import LEAD, Party
from chasegame.rules.parties.ways import Ways

_SCALE = 24  # every die's sides divide it, so that equals measure exactly alike
_SUCCESSES = [sum(worth(face).successes for face in faces) * _SCALE // len(faces) for faces in FACES.values()]
_ASSISTING = Term(Pool(difficulty=figures.ASSIST_DIFFICULTY), "assisting", "assist-check")
_STANDING = Term(Pool(difficulty=figures.STAND_DIFFICULTY), "a stand", "stand-check")
_BEFALLING = (take_strain, take_hit, take_critical, collide, spend)


class _Assist(dice.Task):
    rule = "assist-check"


class _Stand(dice.Task):
    rule = "stand-check"


_assist, _stand = lru_cache(maxsize=1024)(_Assist), lru_cache(maxsize=1024)(_Stand)


@lru_cache(maxsize=1024)
def _as_crew(sheet: Sheet, id: str, name: str) -> Crew:
    return Crew(id=id, name=name, skills=sheet.skills, weapons=sheet.weapons, modifier=sheet.modifier)


@lru_cache(maxsize=1024)
def _successes(pool: Pool) -> float:
    """On average."""
    return sum(count * each for count, each in zip(pool, _SUCCESSES, strict=True)) / _SCALE


def _collapse(chase: Chase, table: Table, who: int, member: int) -> None:
    if fronting.call(chase, member):
        collapse(chase, table, who, None)


class NarrativeWays(Ways[Runner]):
    personal = ("wounds", "strain", "criticals", "lost_speed", "lost_defense", "patched")
    legal = {"lost_speed": range(MOST_SPEED)}
    by_best = frozenset({"attack", "aim", "stunt"})
    by_worst_hurt = frozenset({"breathe", "repair"})
    anew = frozenset({turns, take_turn, act, end_round})
    seated = (act,)
    orders, rescue = menus.ORDERS, menus.RESCUE
    assist_worth, assist_measure, capped = 1, 1 / 3, False
    as_crew = staticmethod(_as_crew)

    def sheets(self, members: Sequence[Runner], party: Party, crew: tuple[Crew, ...]) -> list[Sheet]:
        running = [members[each] for each in party.running or [0]]
        speed, top = min(each.speed for each in running), min(each.top_speed for each in running)
        return [
            fronting.variant(
                each.sheet,
                in_party=True,
                crew=crew,
                speed=speed,
                top_speed=top + each.lost_speed,
                burden=0 if part.load == NOBODY else figures.CARRY_SETBACKS,
            )
            for each, part in zip(members, party.parts, strict=True)
        ]

    def measure(self, roll: PoolRoll[Any]) -> float:
        return _successes(roll.check.pool)

    def pace(self, chase: Chase, who: int = LEAD) -> PoolRoll[Any]:
        return sets_pace(checks.chase_check(chase.runners[who], chase.place, chase.obstacle_for(who)))

    def assist(self, chase: Chase, roll: PoolRoll[Any]) -> dice.Task:
        return _assist(checks.running_check(chase.runners[LEAD], _ASSISTING), 1)

    def stand(self, chase: Chase) -> dice.Task:
        return _stand(checks.running_check(chase.runners[LEAD], _STANDING), 1)

    def armed(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons)

    def attack(self, chase: Chase) -> float:
        runner = chase.runners[LEAD]
        return _successes(checks.made_by(runner, PILOT, "gunnery").pool) if runner.sheet.weapons else -inf

    def initiative(self, chase: Chase) -> float:
        return self.measure(dice.initiative(checks.initiative(chase.runners[LEAD])))

    def regrouped(self, chase: Chase, was: Sheet) -> None:
        runner = chase.runners[LEAD]
        runner.speed = min(runner.speed, runner.top_speed)

    def refitted(self, chase: Chase) -> None:
        for member, trial in fronting.each_fronted(chase, fronting.party_of(chase).able):
            if trial.runners[LEAD].overcome:
                chase.then(_collapse, LEAD, member)

    def fell(self, chase: Chase) -> None:
        chase.drop(lambda rule, who: who == LEAD and rule in _BEFALLING)
        for who, runner in enumerate(chase.runners):
            if LEAD in (who, runner.mark):
                runner.mark = NOBODY


PARTY = NarrativeWays()

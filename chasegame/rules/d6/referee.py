"""The D6 rules, for a game master's tools."""

from collections.abc import Sequence
from typing import Any

from chasegame.engine.dice import Roll, total_in
from chasegame.engine.game import Played, Throw
from chasegame.engine.table import NOBODY, PILOT
from chasegame.rules.approaching import approach
from chasegame.rules.d6 import dice, figures, pools
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import declare_heading
from chasegame.rules.d6.fire import evade, fire_segment, shoot
from chasegame.rules.d6.ruleset import piloting_segment
from chasegame.rules.d6.speed import ABOUT, end_speed, follower_speed, lead_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.referee import Gauge, Person, Referee


def _shooter(chase: Chase, steps: Sequence[Played[Chase]]) -> Person:
    """Of the hit that is about to land. Hits land in the order in which they were made."""
    rule, target, _ = chase.next_step
    waiting = chase.runners[target].hits if rule is suffer else ()
    made = [
        step
        for step in steps
        if step.before.next_step[0] is shoot
        and target < len(step.before.runners)
        and len(step.after.runners[target].hits) > len(step.before.runners[target].hits)
    ]
    if not 0 < len(waiting) <= len(made):
        return Person(NOBODY)
    _, who, seat = made[-len(waiting)].before.next_step
    return Person(who, seat if isinstance(seat, int) else PILOT)


class D6Referee(Referee[Runner]):
    leading, paced = (approach, lead_speed), staticmethod(end_speed)
    carriage, steering = ("speed", "maneuverability", "hull"), "piloting"
    units = {"d": figures.PIPS_A_DIE}
    stages = {
        piloting_segment: "the obstacle roll",
        declare_heading: "$who declare[s]",
        lead_speed: "$who roll[s] Speed",
        follower_speed: "$who roll[s] Speed",
        fire_segment: "any shots are fired",
        evade: "$who may evade",
        shoot: "$who fire[s]",
    }

    def gauges(self, runner: Runner) -> dict[str, Gauge]:
        heavy = figures.DICE_LOST["heavy"]
        return {
            "dice-lost": Gauge("lost", figures.MOST_DICE, heavy * runner.heavy),
            "rattled": Gauge("rattled", 1),
            **({"heavy": Gauge("heavy", 1)} if runner.lost >= heavy else {}),
        }

    def withdraw(self, runner: Runner) -> None:
        runner.stand_down()
        runner.heading, runner.evasion, runner.hits = "", (), ()
        runner.piloting = runner.catching = False
        runner.facing, runner.rank = "", 0

    def admit(self, chase: Chase, who: int) -> None:
        # Everyone present rolls Speed, so it must declare first, and may collide after.
        if not chase.runners[who].hazard:
            chase.fit_in(lead_speed, declare_heading, who)
            chase.fit_in(lead_speed, suffer, who, after=True)

    def moved(self, chase: Chase, who: int) -> None:
        chase.runners[who].catching = False
        if chase.awaits(shoot):  # a shot that could not hit from the old range may now
            for target in chase.order:
                chase.fit_in(fire_segment, suffer, target)

    def make_room(self, runner: Runner) -> None:
        runner.actions = runner.actions and (*runner.actions, runner.actions[0])

    def hand_over(self, chase: Chase, old: int) -> None:
        """Both still point the same way, which is now the other heading."""
        for runner in (chase.runners[old], chase.runners[chase.lead]):
            runner.heading, runner.clear = ABOUT[runner.heading], False
            runner.orders = tuple(each._replace(heading=ABOUT[each.heading]) for each in runner.orders)

    def thrower(self, chase: Chase, throw: Throw, steps: Sequence[Played[Chase]]) -> Person:
        if throw.who == NOBODY:
            return _shooter(chase, steps)
        runner, (rule, _, seat) = chase.runners[throw.who], chase.next_step
        if rule is shoot and isinstance(seat, int):
            return Person(throw.who, seat)
        if rule is suffer:
            return Person(throw.who, runner.operator if self.boosted_by(throw.roll) == "modifier" else PILOT)
        flies = rule is evade or (rule in (lead_speed, follower_speed) and runner.piloting)
        return Person(throw.who, runner.helm if flies else PILOT)

    def boosted_by(self, roll: Roll[Any]) -> str:
        if isinstance(roll, dice.Resists):
            return roll.name.lower()
        return "modifier" if isinstance(roll, dice.D6) and roll.name != "Damage" else ""

    def check(self, chase: Chase, person: Person, skill: str, difficulty: int) -> Roll[int]:
        return dice.feat(pools.any_skill(chase.runners[person.who].sheet, person.seat, skill), difficulty)

    def called(self, total: str, difficulty: int) -> tuple[str, int]:
        roll = dice.feat(pools.plain("", Code(0)), difficulty)
        return f"{total_in(total)} against {difficulty}", roll.grade(total_in(total))

    def moves(self, chase: Chase, who: int) -> dict[str, str]:
        runner = chase.runners[who]
        sheet, skills = runner.sheet, runner.sheet.skills
        found = dict.fromkeys(("away", "toward"), str(pools.speed(chase, runner)))
        found |= {"take": ""} if who == chase.lead else {}
        found |= {"fly": f"+{skills['piloting']}"} if runner.mode != "foot" and "piloting" in skills else {}
        found |= {"fire": f"Gunnery {skills['gunnery']}"} if sheet.weapons and "gunnery" in skills else {}
        found |= {"evade": str(pools.evasion(chase, runner))} if pools.can_evade(chase, runner) else {}
        found |= {"shields": str(pools.shields(runner))} if pools.can_shield(chase, runner) else {}
        return found | {"brace": str(pools.hull(runner))}

    def ground(self, chase: Chase) -> str:
        difficulty = pools.peril(chase.place, None).difficulty
        return f"difficulty {difficulty} every round" if difficulty else "no standing difficulty"


REFEREE = D6Referee()

"""The narrative-dice rules, for a game master's tools."""

from collections.abc import Sequence
from typing import Any

from chasegame.engine.dice import Roll
from chasegame.engine.game import Played, Throw
from chasegame.engine.table import NOBODY, PILOT
from chasegame.rules.approaching import approach
from chasegame.rules.narrative import checks, dice
from chasegame.rules.narrative.damage import collide
from chasegame.rules.narrative.movement import follower_check, lead_check
from chasegame.rules.narrative.pool import Pool
from chasegame.rules.narrative.ruleset import act, take_turn, turns
from chasegame.rules.narrative.spending import spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.narrative.typed import net_of
from chasegame.rules.referee import Gauge, Person, Referee
from chasegame.rules.route import roll_for_obstacle

_MOST_CRITICALS = 20


class NarrativeReferee(Referee[Runner]):
    own_turns = (take_turn,)
    leading, paced = (approach, lead_check), staticmethod(turns)
    carriage, steering = ("speed", "top_speed", "handling", "silhouette"), "piloting"
    difficulties = {"simple": 0, "easy": 1, "average": 2, "hard": 3, "daunting": 4, "formidable": 5}
    units = {"boost": 1, "setback": -1}
    stages = {
        roll_for_obstacle: "the obstacle roll",
        lead_check: "$who make[s] the chase check",
        follower_check: "$who make[s] the chase check",
        collide: "$who collide[s]",
        spend: "$who spend[s] advantage",
        turns: "everyone takes a turn",
        take_turn: "$who take[s] a turn",
    }

    def gauges(self, runner: Runner) -> dict[str, Gauge]:
        sheet = runner.sheet
        found = {"wounds": Gauge("wounds", sheet.wounds), "strain": Gauge("strain", sheet.strain)}
        if runner.mode != "foot":
            found["criticals"] = Gauge("criticals", _MOST_CRITICALS)
            found["speed"] = Gauge("speed", runner.top_speed, 1, harm=False)
            found["speed-lost"] = Gauge(
                "lost_speed", max(runner.lost_speed, runner.full_speed - runner.speed)
            )
            found["defense-lost"] = Gauge("lost_defense", max(runner.lost_defense, sheet.defense))
        return found

    def withdraw(self, runner: Runner) -> None:
        runner.owed, runner.evading, runner.mark, runner.aiming = None, 0, NOBODY, False
        runner.facing, runner.rank = "", 0

    def hand_over(self, chase: Chase, old: int) -> None:
        chase.runners[old].clear = False

    def thrower(self, chase: Chase, throw: Throw, steps: Sequence[Played[Chase]]) -> Person:
        rule, who, seat = chase.next_step
        return Person(
            throw.who, seat if rule is act and who == throw.who and isinstance(seat, int) else PILOT
        )

    def boosted_by(self, roll: Roll[Any]) -> str:
        return "modifier" if isinstance(roll, dice.PoolRoll) else ""

    def check(self, chase: Chase, person: Person, skill: str, difficulty: int) -> Roll[int]:
        against = dice.Term(Pool(difficulty=difficulty), "this check", "stunt-check")
        return dice.feat(checks.made_by(chase.runners[person.who], person.seat, skill, against))

    def called(self, total: str, difficulty: int) -> tuple[str, int]:
        return str(net := net_of(total)), dice.feat(dice.Check("")).grade(net)

    def moves(self, chase: Chase, who: int) -> dict[str, str]:
        runner = chase.runners[who]

        def pool(skill: str) -> str:
            return str(checks.made_by(runner, PILOT, skill))

        afoot, armed = runner.mode == "foot", bool(runner.sheet.weapons)
        found = {"steady": pool("athletics" if afoot else "piloting"), "evade": ""}
        found |= {} if afoot else dict.fromkeys(("accelerate", "decelerate", "punch"), "")
        found |= {"take": ""} if who == chase.lead else {}
        found |= {"aim": "", "attack": pool("gunnery")} if armed else {}
        found |= {"breathe": ""} if afoot else {"repair": pool("mechanics")}
        return (
            found | dict.fromkeys(("edge", "hinder", "recover"), "") | ({"critical": "d100"} if armed else {})
        )

    def ground(self, chase: Chase) -> str:
        pool = checks.chase_check(chase.runners[chase.lead], chase.place, None).pool.opposing
        return f"the lead rolls against {pool}" if any(pool) else "no difficulty"


REFEREE = NarrativeReferee()

"""The narrative-dice rules, for a game master's tools."""

from chasegame.engine.table import NOBODY
from chasegame.rules.narrative import checks
from chasegame.rules.narrative.damage import collide
from chasegame.rules.narrative.movement import follower_check, lead_check
from chasegame.rules.narrative.ruleset import take_turn, turns
from chasegame.rules.narrative.spending import spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.referee import Gauge, Referee
from chasegame.rules.route import roll_for_obstacle

_MOST_CRITICALS = 20


class NarrativeReferee(Referee[Runner]):
    own_turns = (take_turn,)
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

    def ground(self, chase: Chase) -> str:
        pool = checks.chase_check(chase.runners[chase.lead], chase.place, None).pool.opposing
        return f"the lead rolls against {pool}" if any(pool) else "no difficulty"


REFEREE = NarrativeReferee()

"""The D6 rules, for a game master's tools."""

from chasegame.rules.d6 import figures, pools
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import declare_heading
from chasegame.rules.d6.fire import evade, fire_segment, shoot
from chasegame.rules.d6.ruleset import piloting_segment
from chasegame.rules.d6.speed import follower_speed, lead_speed
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.referee import Gauge, Referee


class D6Referee(Referee[Runner]):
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

    def ground(self, chase: Chase) -> str:
        difficulty = pools.peril(chase.place, None).difficulty
        return f"difficulty {difficulty} every round" if difficulty else "no standing difficulty"


REFEREE = D6Referee()

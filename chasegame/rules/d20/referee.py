"""The d20 rules, for a game master's tools."""

from chasegame.rules.d20 import checks
from chasegame.rules.d20.damage import take_damage
from chasegame.rules.d20.maneuvers.take import exit_numbers
from chasegame.rules.d20.movement import keep_pace
from chasegame.rules.d20.ruleset import declare, follower_turn, follower_turns, lead_turn
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.referee import Gauge, Referee
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.scenario import Exit
from chasegame.rules.terms import IN
from chasegame.words import counted

_MOST_HURTS = 50


class D20Referee(Referee[Runner]):
    own_turns = (lead_turn, follower_turn)
    stages = {
        declare: "$who declare[s] an attitude",
        roll_for_obstacle: "the obstacle roll",
        lead_turn: "$who act[s]",
        keep_pace: "$who roll[s] to keep pace",
        take_damage: "$who save[s] against damage",
        follower_turns: "the followers act",
        follower_turn: "$who act[s]",
    }

    def gauges(self, runner: Runner) -> dict[str, Gauge]:
        found = {"hurts": Gauge("hurts", _MOST_HURTS), "wounded": Gauge("wounded", 1)}
        if runner.mode != "foot" and runner.status == IN:
            found["out-of-control"] = Gauge("out_of_control", 1)
        return found

    def withdraw(self, runner: Runner) -> None:
        runner.holding = False

    def admit(self, chase: Chase, who: int) -> None:
        runner = chase.runners[who]
        runner.joins, runner.shortcut = min(runner.joins, 1), 0
        checks.compare_speeds(chase)
        if not (runner.attitude or runner.hazard) and (declare, who, None) not in chase.coming:
            chase.fit_in(roll_for_obstacle, declare, who)

    def ground(self, chase: Chase) -> str:
        skill = chase.place.numbers.get("d20")
        on_foot = f", {checks.skill_name(skill.skill)} on foot" if skill else ""
        return f"DC {checks.base_dc(chase.place).dc}{on_foot}"

    def exit(self, exit: Exit) -> str:
        numbers = exit_numbers(exit)
        words = checks.skill_name(numbers.skill) or "the running skill"
        if numbers.dc is None:
            return words
        damage = "" if numbers.damage is None else f", {numbers.damage:+} damage"
        return f"{words}, DC {numbers.dc}; on a miss all close {counted(numbers.closes, 'band')}{damage}"


REFEREE = D20Referee()

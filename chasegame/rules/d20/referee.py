"""The d20 rules, for a game master's tools."""

from collections.abc import Mapping, Sequence
from typing import Any

from chasegame.engine.dice import Roll, total_in
from chasegame.engine.game import Played, Throw
from chasegame.rules.d20 import checks, dice
from chasegame.rules.d20.attacks import attack_check
from chasegame.rules.d20.damage import hit_crew, take_damage
from chasegame.rules.d20.maneuvers.take import exit_numbers
from chasegame.rules.d20.movement import LAPSING, keep_pace
from chasegame.rules.d20.ruleset import (
    crew_turn,
    declare,
    end_round,
    follower_turn,
    follower_turns,
    lead_turn,
)
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.referee import Gauge, Person, Referee
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.scenario import Exit
from chasegame.rules.terms import HANGING, IN, POINT_BLANK, SHORT
from chasegame.words import counted

_MOST_HURTS = 50


class D20Referee(Referee[Runner]):
    own_turns = (lead_turn, follower_turn)
    leading, paced = (lead_turn,), staticmethod(follower_turns)
    carriage, on_foot, steering = ("speed", "size", "speed_category"), ("speed",), "ride"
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

    def crew_harm(self, runner: Runner, seat: int) -> dict[str, int]:
        return dict(zip(("hurts", "wounded", "disabled"), runner.crew_harm[seat - 1], strict=True))

    def harm_crew(self, runner: Runner, seat: int, harm: Mapping[str, int]) -> None:
        own = harm["hurts"], bool(harm["wounded"]), bool(harm["disabled"])
        runner.crew_harm = (*runner.crew_harm[: seat - 1], own, *runner.crew_harm[seat:])

    def hand_over(self, chase: Chase, old: int) -> None:
        chase.drop(lambda rule, _: rule in LAPSING and rule is not lead_turn)
        chase.runners[chase.lead].acted = chase.awaits(end_round)
        for runner in chase.runners:
            runner.holding = False
            if runner.status == HANGING:
                runner.status, runner.band = IN, SHORT

    def thrower(self, chase: Chase, throw: Throw, steps: Sequence[Played[Chase]]) -> Person:
        match chase.next_step:
            case rule, _, int(seat) if rule is crew_turn:
                return Person(throw.who, seat)
            case rule, _, (int(at), _) if rule is hit_crew:
                return Person(throw.who, at + 1)
        return Person(throw.who)

    def boosted_by(self, roll: Roll[Any]) -> str:
        if not isinstance(roll, dice.D20):
            return ""
        return {"initiative": "initiative", "damage": "toughness", "minion": "toughness"}.get(
            roll.rule, "modifier"
        )

    def check(self, chase: Chase, person: Person, skill: str, difficulty: int) -> Roll[int]:
        runner = chase.runners[person.who]
        if person.seat:
            member = runner.sheet.crew[person.seat - 1]
            wounded = runner.crew_harm[person.seat - 1][1]
            terms = checks.modifiers(runner.sheet, runner.attitude, False, 0, wounded)
            own = dice.Term(member.modifier, "circumstance", "things")
            bonus = member.toughness if skill == "toughness" else 0
            made = dice.check(checks.skill_name(skill), bonus, *terms, own)
        elif skill in ("toughness", "initiative"):
            hurt = dice.Term(-runner.hurts if skill == "toughness" else 0, "hurt", "damage")
            modifier = checks.modifiers(runner.sheet, "", False, 0, False)
            made = dice.check(checks.skill_name(skill), getattr(runner.sheet, skill), hurt, *modifier)
        else:
            made = checks.best(chase, person.who, (skill,))
        return dice.against(made, checks.stunt_dc(difficulty), "stunt-check")

    def called(self, total: str, difficulty: int) -> tuple[str, int]:
        return f"{total_in(total)} against {difficulty}", dice.grade(total_in(total) - difficulty)

    def moves(self, chase: Chase, who: int) -> dict[str, str]:
        runner = chase.runners[who]
        afoot = runner.mode == "foot"

        def best(*skills: str) -> str:
            return str(checks.best(chase, who, skills))

        running = best("athletics") if afoot else str(checks.control(chase, who))
        arms = [
            f"{each.name} {attack_check(chase, who, each, POINT_BLANK).bonus:+}"
            for each in runner.sheet.weapons
        ]
        found = dict.fromkeys(("cautious", "reckless"), "")
        if who == chase.lead:
            found |= {"extend": running, "take": "its own", "hide": best("stealth"), "shake": best("cmb")}
            found |= {} if afoot else {"ram": running}
        else:
            found |= {"stay": running, "shortcut": best("notice", "knowledge-local"), "join": best("notice")}
            found |= {"leap": best("athletics")} if chase.pursues(who) and not chase.lead_changes() else {}
        found |= {"avoid": f"{running}, {best('acrobatics')}" if afoot else running, "barnstorm": best("cmb")}
        found |= {"scare": best("intimidate", "handle-animal")} if who == chase.lead else {"fall": ""}
        return found | ({"attack": ", ".join(arms)} if arms else {}) | ({} if afoot else {"regain": running})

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

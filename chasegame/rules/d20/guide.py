"""What a player is told about the d20 rules."""

from collections.abc import Mapping
from typing import Any

from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move
from chasegame.rules import route
from chasegame.rules.d20 import attacks, checks, control, dice, follower, lead, obstacles, tables
from chasegame.rules.d20.movement import with_status
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.protocol import Guide
from chasegame.rules.scene import Card
from chasegame.rules.terms import BANDS, HANGING, IN, OUT, POINT_BLANK
from chasegame.words import counted, titled

_OWN_ROLLS = {
    "regain": control.regain_roll,
    "shortcut": follower.shortcut_roll,
    "join": follower.join_roll,
    "leap": follower.leap_roll,
}
_LEAD_ONLY = ("extend", "hide", "take", "ram", "shake", "scare")
_FOLLOWER_ONLY = ("stay", "shortcut", "join", "leap", "fall")


def _seat(chase: Chase, choice: Choice) -> int:
    seat = chase.queue[-1][2]
    return seat if choice.ask == "crew" and isinstance(seat, int) else attacks.PILOT


def roll_for(chase: Chase, choice: Choice, move: Move) -> dice.D20[Any] | None:
    """The check that a move calls for, if any."""
    who, verb = choice.who, move.verb
    if verb in ("avoid", "barnstorm", "scare") or (verb == "attack" and move.target == NOBODY):
        return obstacles.obstacle_roll(chase, who, move)
    if verb == "attack":
        return attacks.attack_roll(chase, who, move, _seat(chase, choice))
    if verb == "extend":
        return dice.sets_pace(checks.running(chase, who), "extend")
    if verb == "take":
        return lead.exit_roll(chase, route.exit_named(chase, move.what))
    if verb == "hide":
        return lead.hide_roll(chase)
    if verb in ("ram", "shake"):
        return (lead.ram_roll if verb == "ram" else lead.shake_roll)(chase, move.target)
    return _OWN_ROLLS[verb](chase, who) if verb in _OWN_ROLLS else None


def _span(numbers: list[int], style: str = "") -> str:
    low, high = min(numbers), max(numbers)
    return f"{low:{style}}" if low == high else f"{low:{style}} to {high:{style}}"


class D20Guide(Guide[Runner]):
    def note(self, chase: Chase, choice: Choice, move: Move) -> str:
        if move.verb in tables.PUSHING:
            return self._attitude_note(chase, choice.who, move.verb)
        roll = roll_for(chase, choice, move)
        if roll is None:
            return ""
        if roll.targets:
            return f"{roll.check} against {_span([each.dc for each in roll.targets])}"
        theirs = [checks.running(chase, who).bonus for who in with_status(chase, IN)]
        return (
            f"{roll.check} against their {_span(theirs, '+')}"
            if theirs and move == lead.EXTEND
            else roll.label
        )

    def _attitude_note(self, chase: Chase, who: int, attitude: str) -> str:
        chase = chase.copy()
        chase.runners[who].attitude = attitude
        if chase.runners[who].status == OUT:
            roll = follower.join_roll(chase, who)
            return f"{roll.check} against {roll.targets[0].dc} to rejoin"
        run = f"{checks.running(chase, who).bonus:+} to run"
        if who == chase.lead and lead.HIDE in lead.lead_moves(chase):
            return f"{run}, {lead.hide_roll(chase).check.bonus:+} to hide"
        return f"{run}, {-tables.PUSHING[attitude]:+} to other checks"

    def refusal(self, chase: Chase, choice: Choice, verb: str) -> str:
        who, runner = choice.who, chase.runners[choice.who]
        if verb in tables.PUSHING:
            return "declared"
        if verb in (_FOLLOWER_ONLY if who == chase.lead else _LEAD_ONLY):
            return "followers-only" if who == chase.lead else "lead-only"
        if choice.ask != "action":
            return f"{choice.ask}-first"
        if verb in ("avoid", "barnstorm", "scare") and not chase.obstacle:
            return "no-obstacle"
        if chase.obstacle:
            return f"cannot-{verb}-it" if verb in ("barnstorm", "scare", "attack") else "obstacle-first"
        if who == chase.lead and with_status(chase, HANGING) and verb != "attack":
            return "hanger-first"
        if verb == "attack":
            return "out-of-reach" if runner.sheet.weapons else "no-weapon"
        if verb == "hide":
            return "nobody-watching" if chase.place.cover else "no-cover"
        if verb == "ram":
            return "on-foot" if runner.mode == "foot" else "not-point-blank"
        if verb == "leap":
            return "no-leaping" if runner.band == POINT_BLANK else "not-point-blank"
        return f"cannot-{verb}"

    def condition(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        crew = zip(runner.sheet.crew, runner.crew_harm, strict=True)
        words = [
            counted(runner.hurts, "hurt") * bool(runner.hurts),
            "wounded" * runner.wounded,
            "out of control" * runner.out_of_control,
            *(f"{member.name} down" for member, (_, _, down) in crew if down),
        ]
        return [word for word in words if word]

    def sheet(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        sheet = runner.sheet
        skills = [f"{checks.skill_name(skill)} {bonus:+}" for skill, bonus in sheet.skills.items()]
        defense = attacks.defense(chase, runner).dc - tables.ATTACK_DC
        body = [f"Speed {sheet.speed}", f"Defense {defense}", f"Toughness {sheet.toughness:+}"]
        body += [f"CMB {sheet.cmb:+}", f"CMD {checks.cmd(sheet).dc}", *map(titled, sheet.feats)]
        body += [f"shields {sheet.shields:+}"] * bool(sheet.shields) + ["minion"] * sheet.minion
        body += ["Join spent"] * (not runner.joins)
        owners = [("", sheet.weapons), *((f"{member.name}: ", member.weapons) for member in sheet.crew)]
        arms = [
            f"{owner}{each.name} {each.attack:+}, damage {each.damage:+}, to {titled(BANDS[each.reach])}"
            for owner, weapons in owners
            for each in weapons
        ]
        return [line for line in (", ".join(skills), ", ".join(body), *arms) if line]

    def obstacle(self, chase: Chase, card: Card) -> str:
        obstacle = obstacles.obstacle_in(card, chase.place.terrain)
        return f"DC {obstacle.dc.dc}, {obstacle.damage:+} damage"

    def warning(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        if runner.status == HANGING:
            return "hanging"
        if runner.status != IN or runner.band != POINT_BLANK or not chase.pursues(who):
            return ""
        if chase.scene.catch == "overtake":
            return "overtaking" if runner.holding else ""
        return "holding" if runner.holding else "" if runner.out_of_control else "leaping"

    def declared(self, chase: Chase, who: int) -> str:
        return titled(chase.runners[who].attitude)

    def threats(self, chase: Chase, who: int) -> list[str]:
        runner = chase.runners[who]
        if runner.status == OUT:
            return ["cutting-in" if runner.shortcut else "searching"]
        if runner.status != IN or runner.out_of_control:
            return []
        seats = [attacks.PILOT, *(seat for seat, (_, _, down) in enumerate(runner.crew_harm) if not down)]
        armed = any(attacks.attack_moves(chase, who, chase.foes(who), seat) for seat in seats)
        rams = who == chase.lead and any(move.verb == "ram" for move in lead.lead_moves(chase))
        hides = who == chase.lead and lead.HIDE in lead.lead_moves(chase)
        return [threat for threat, real in (("attack", armed), ("ram", rams), ("hide", hides)) if real]

    def catches_at(self, chase: Chase, who: int) -> str:
        return BANDS[POINT_BLANK] if chase.runners[who].holding else ""

    def label(self, chase: Chase, choice: Choice, move: Move) -> str:
        if move.verb != "attack":
            return ""
        weapon, victim = attacks.aim(chase, choice.who, move, _seat(chase, choice))
        if victim == attacks.PILOT:
            return weapon.name
        return f"{weapon.name}, at {chase.runners[move.target].sheet.crew[victim].name}"

    def asking(self, chase: Chase, choice: Choice) -> str:
        seat = _seat(chase, choice)
        return "" if seat == attacks.PILOT else chase.runners[choice.who].sheet.crew[seat].name

    def json(self, chase: Chase) -> Mapping[str, object]:
        runners = zip(chase.scene.cast, chase.runners, strict=True)
        return {"attitudes": {each.id: runner.attitude for each, runner in runners if runner.attitude}}

    def figures(self) -> Mapping[str, object]:
        found: dict[str, object] = {
            "double_margin": 2 * tables.MARGIN,
            "triple_margin": 3 * tables.MARGIN,
            "double_shortcut_bonus": 2 * tables.SHORTCUT_BONUS,
        }
        for name, value in vars(tables).items():
            if name.isupper():
                found[name.lower()] = (
                    dict(zip(BANDS, value, strict=True)) if isinstance(value, tuple) else value
                )
        return found


GUIDE = D20Guide()

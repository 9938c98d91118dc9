"""Which skill a runner uses, and what modifies it."""

from functools import cache, lru_cache

from chasegame.rules.d20 import figures
from chasegame.rules.d20.dice import Check, Target, Term, check, remark, target
from chasegame.rules.d20.sheet import Sheet
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.scenario import Place
from chasegame.rules.terms import GONE, WAITING
from chasegame.words import titled

_MOVING = ("athletics", "acrobatics", "cmb", *figures.CONTROL_SKILL.values())
_WHY_THIS_SKILL = {
    "control-on-foot": "the skill for this on foot",
    "traffic-on-foot": "only Acrobatics passes traffic",
    "control-aboard": "the control skill",
    "place-skill": "the skill for this place",
    "take-exit": "the exit's skill",
    "own-numbers": "the card's own skill",
}
_CRAMPED = remark("no speed bonus in tight terrain", "speed-tight")
_NAMES = {"cmb": "CMB", "knowledge-local": "Knowledge (local)"}


def skill_name(skill: str) -> str:
    return _NAMES.get(skill) or titled(skill)


def control_skill(sheet: Sheet, mode: str) -> str:
    """For a mount, a vehicle or a ship."""
    return sheet.control or figures.CONTROL_SKILL[mode]


def _running_skill(chase: Chase, runner: Runner) -> str:
    if runner.mode != "foot":
        return control_skill(runner.sheet, runner.mode)
    numbers = chase.place.numbers.get("d20")
    return numbers.skill if numbers else "athletics"


def comparable_speed(chase: Chase, runner: Runner) -> int:
    return runner.faster if chase.place.terrain != "tight" else 0


def modifiers(sheet: Sheet, attitude: str, pushing: bool, speed: int, wounded: bool) -> tuple[Term, ...]:
    amount = figures.PUSHING.get(attitude, 0)
    return (
        Term(amount if pushing else -amount, attitude, "attitude-pushing" if pushing else "attitude-other"),
        Term(speed, "speed", "comparable-speed"),
        Term(figures.WOUNDED * wounded, "wounded", "wounded"),
        Term(sheet.modifier, "circumstance", "things"),
    )


@lru_cache(maxsize=8192)
def _best(
    sheet: Sheet,
    runs_on: str,
    skills: tuple[str, ...],
    attitude: str,
    pushing: bool,
    speed: int,
    cramped: bool,
    wounded: bool,
    extra: tuple[Term, ...],
    chosen_by: str,
) -> Check:
    def using(skill: str) -> Check:
        moving = skill in _MOVING or skill == runs_on
        bonus = sheet.cmb if skill == "cmb" else sheet.skills.get(skill, 0)
        remarks = [remark(_WHY_THIS_SKILL[chosen_by], chosen_by)] if chosen_by else []
        if skill != "cmb" and skill not in sheet.skills:
            remarks.append(remark("+0 for a skill that the sheet lacks", "skills"))
        elif skills[1:]:
            remarks.append(remark("the better of two skills", "skills"))
        remarks += [_CRAMPED] if cramped and moving else []
        terms = modifiers(sheet, attitude, pushing, speed if moving else 0, wounded)
        party = (Term(-sheet.burden, "carrying", "carry-check"), Term(sheet.help, "assisted", "assisting"))
        return check(skill_name(skill), bonus, *remarks, *terms, *extra, *party)

    return max(map(using, skills), key=lambda made: made.bonus)


def best(
    chase: Chase,
    who: int,
    skills: tuple[str, ...],
    pushing: bool = False,
    extra: tuple[Term, ...] = (),
    chosen_by: str = "",
) -> Check:
    """The runner's check with the best of the skills allowed, by the rule `chosen_by`."""
    runner = chase.runners[who]
    speed = runner.faster and comparable_speed(chase, runner)
    runs_on = _running_skill(chase, runner) if runner.faster else ""
    cramped = runner.faster != speed
    return _best(
        runner.sheet,
        runs_on,
        skills,
        runner.attitude,
        pushing,
        speed,
        cramped,
        runner.wounded,
        extra,
        chosen_by,
    )


def control(chase: Chase, who: int, pushing: bool = False) -> Check:
    runner = chase.runners[who]
    return best(chase, who, (control_skill(runner.sheet, runner.mode),), pushing, (), "control-aboard")


def running(chase: Chase, who: int, skill: str = "") -> Check:
    """The check that sets or keeps the pace."""
    if skill:
        return best(chase, who, (skill,), True, (), "take-exit")
    if chase.runners[who].mode != "foot":
        return control(chase, who, True)
    skill = _running_skill(chase, chase.runners[who])
    return best(chase, who, (skill,), True, (), "control-on-foot" if skill == "athletics" else "place-skill")


@lru_cache(maxsize=4096)
def base_dc(place: Place, *more: Term) -> Target:
    numbers = place.numbers.get("d20")
    if numbers and numbers.dc is not None:
        return target(Term(numbers.dc, "here", "own-dc"), *more)
    return target(Term(figures.TERRAIN_DC[place.terrain], f"{place.terrain} terrain", "terrain"), *more)


@lru_cache(maxsize=1024)
def cmd(sheet: Sheet, rule: str = "cmd") -> Target:
    return target(Term(figures.PASSIVE + sheet.cmb if sheet.cmd is None else sheet.cmd, "CMD", rule))


@cache
def stunt_dc(dc: int) -> Target:
    return target(Term(dc, "for this stunt", "stunt-check"))


def compare_speeds(chase: Chase) -> None:
    # A latecomer holds a second Join until it has come in.
    present = [each for each in chase.runners if each.status not in (WAITING, GONE) and each.joins < 2]
    slowest = min(runner.sheet.speed for runner in present)
    for runner in present:
        runner.faster = speed_bonus(runner.sheet.speed, slowest)


def speed_bonus(speed: int, slowest: int) -> int:
    return min(figures.WIDEST_SPEED_GAP, speed // slowest) if speed > slowest else 0


def outclassed(chase: Chase) -> list[int]:
    """The pursuers who are set aside because their speed is so unlike the lead's."""
    gap, pace = figures.WIDEST_SPEED_GAP, chase.runners[chase.lead].sheet.speed
    runners = chase.runners
    pursuers = [who for who in chase.followers if chase.pursues(who) and runners[who].status != GONE]
    speeds = {who: runners[who].sheet.speed for who in pursuers if not runners[who].hazard}
    aside = [who for who, speed in speeds.items() if speed > gap * pace or gap * speed < pace]
    return aside if any(runners[who].status != WAITING and who not in aside for who in pursuers) else []

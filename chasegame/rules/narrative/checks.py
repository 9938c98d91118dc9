"""Builds the pool for each check."""

from functools import cache, lru_cache

from chasegame.engine.table import PILOT
from chasegame.rules.narrative import figures
from chasegame.rules.narrative.dice import Check, Term
from chasegame.rules.narrative.pool import Pool, skill_dice
from chasegame.rules.narrative.sheet import Crew, PlaceNumbers, Sheet, StuntCheck
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.scenario import Card, Place
from chasegame.rules.terms import BANDS
from chasegame.words import titled


def roller_in(runner: Runner, seat: int) -> Sheet | Crew:
    return runner.sheet if seat == PILOT else runner.sheet.crew[seat - 1]


@lru_cache(maxsize=4096)
def _check(roller: Sheet | Crew, skill: str, *terms: Term) -> Check:
    characteristic, rank = roller.skills.get(skill, figures.UNTRAINED)
    modifier = roller.modifier
    return Check(
        f"{roller.name}'s {titled(skill)}" if isinstance(roller, Crew) else titled(skill),
        Term(skill_dice(characteristic, rank), f"{titled(skill)} [{characteristic}, {rank}]", "skill"),
        *terms,
        Term(Pool(boost=max(0, modifier), setback=max(0, -modifier)), "circumstance", "things"),
    )


def made_by(runner: Runner, seat: int, skill: str, *terms: Term) -> Check:
    return _check(roller_in(runner, seat), skill, *terms)


def stunt_check(runner: Runner, numbers: StuntCheck) -> Check:
    return _check(runner.sheet, numbers.skill, _stunt_difficulty(numbers.difficulty))


@cache
def _stunt_difficulty(dice: int) -> Term:
    return Term(Pool(difficulty=dice), "this stunt", "stunt-check")


def initiative(runner: Runner) -> Check:
    return made_by(runner, PILOT, "vigilance")


def by_speed_and_size(speed: int, silhouette: int) -> Term:
    half = (silhouette + 1) // 2
    why = f"speed {speed} and silhouette {silhouette}"
    return Term(Pool(difficulty=max(speed, half)), why, "speed-and-size", min(speed, half))


def chase_check(runner: Runner, place: Place, obstacle: Card | None) -> Check:
    size = obstacle.size if obstacle else ""
    return _chase_check(
        runner.sheet, runner.mode, runner.speed, runner.boosts, runner.setbacks, runner.assists, place, size
    )


@lru_cache(maxsize=4096)
def _chase_check(
    sheet: Sheet, mode: str, speed: int, boosts: int, setbacks: int, assists: int, place: Place, size: str
) -> Check:
    own, terrain = place.numbers.get("narrative") or PlaceNumbers(), place.terrain
    why, terms = f"{terrain} terrain", []
    if mode == "foot":
        dice = figures.FOOT_DIFFICULTY[terrain] if own.difficulty is None else own.difficulty
        terms.append(Term(Pool(difficulty=dice), why, "foot-difficulty"))
    elif terrain != "open":
        terms.append(by_speed_and_size(speed, sheet.silhouette))
    else:
        terms.append(Term(Pool(), why, "open-terrain", always=True))
    cramped = figures.TERRAIN_SETBACKS[terrain] if own.setbacks is None else own.setbacks
    terms += [
        Term(Pool(), f"a {size} obstacle", "obstacle-upgrades", figures.OBSTACLE_UPGRADES.get(size, 0)),
        Term(Pool(setback=cramped), why, "terrain-setbacks"),
        Term(Pool(boost=max(0, sheet.handling), setback=max(0, -sheet.handling)), "handling", "handling"),
        Term(Pool(boost=assists), "a copilot", "copilot"),
        Term(Pool(boost=boosts), "an edge", "spend"),
        Term(Pool(setback=setbacks), "being hindered or jolted", "waiting-dice"),
    ]
    return _running(sheet, mode, *terms)


def running_check(runner: Runner, difficulty: Term) -> Check:
    return _running(runner.sheet, runner.mode, difficulty)


def _running(sheet: Sheet, mode: str, *terms: Term) -> Check:
    return _check(
        sheet,
        "athletics" if mode == "foot" else "piloting",
        *terms,
        Term(Pool(setback=sheet.burden), "carrying", "carry-check"),
        Term(Pool(boost=sheet.help), "being assisted", "assisting"),
    )


def attack_check(chase: Chase, who: int, other: int, seat: int) -> Check:
    runner, target = chase.runners[who], chase.runners[other]
    if runner.mode == "foot":
        difficulty = _by_range(chase.distance(who, other))
    else:
        difficulty = _by_size(runner.silhouette, target.silhouette)
    modifiers = _attack_modifiers((runner.evading > 0) + (target.evading > 0), target.defense, runner.aiming)
    return made_by(runner, seat, "gunnery", difficulty, *modifiers)


@cache
def _by_range(band: int) -> Term:
    dice = Pool(difficulty=figures.RANGE_DIFFICULTY[BANDS[band]])
    return Term(dice, f"{titled(BANDS[band])} range", "attack-difficulty")


@cache
def _by_size(own: int, targets: int) -> Term:
    sizes = figures.SIZE_DIFFICULTY
    dice = Pool(difficulty=sizes[max(min(sizes), min(max(sizes), own - targets))])
    return Term(dice, f"silhouette {own} against {targets}", "attack-difficulty")


@cache
def _attack_modifiers(evaders: int, defense: int, aimed: bool) -> tuple[Term, ...]:
    terms = (
        Term(Pool(), "evading", "evade", evaders),
        Term(Pool(setback=defense), "the target's defense", "attack-difficulty"),
        Term(Pool(boost=int(aimed)), "aiming", "aim"),
    )
    return tuple(term for term in terms if term.counts)


_REPAIRS = {
    extent: Term(Pool(difficulty=dice), f"{extent} damage", "repair-amounts")
    for extent, dice in figures.REPAIR_DIFFICULTY.items()
}
_COPILOTING = Term(Pool(difficulty=figures.COPILOT_DIFFICULTY), "copiloting", "copilot")


def repair_check(runner: Runner, seat: int, damage: int, threshold: int) -> Check:
    return made_by(runner, seat, "mechanics", _REPAIRS["light" if 2 * damage < threshold else "heavy"])


def copilot_check(runner: Runner, seat: int) -> Check:
    return made_by(runner, seat, "piloting", _COPILOTING)

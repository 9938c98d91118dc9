"""What each roll is made of, as things stand."""

from functools import lru_cache

from chasegame.rules.d6 import figures
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.dice import CLEAR, Peril, Pool, Term
from chasegame.rules.d6.sheet import ORDINARY, Danger, Options, Sheet
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.scenario import Card, Place
from chasegame.words import titled

_PLAIN, _SAFE = Options(), Danger()


def options(chase: Chase) -> Options:
    found: Options = chase.scenario.options.get("d6", _PLAIN)
    return found


def missing(chase: Chase, runner: Runner) -> int:
    """The dice that Piloting loses for flying short-handed."""
    short = runner.sheet.minimum_crew - (1 if runner.sheet.in_party else len(runner.sheet.seats))
    return short if short > 0 and options(chase).short_handed else 0


def spare(chase: Chase, runner: Runner, seat: int, skill: str) -> int:
    """How many more actions this character can take and still have 1D in the skill."""
    code = runner.sheet.seats[seat].skills.get(skill)
    if code is None:
        return 0
    left = code.dice - runner.taken(seat)
    return left - missing(chase, runner) if skill == "piloting" else left


def can_evade(chase: Chase, runner: Runner) -> bool:
    if runner.mode == "foot":
        return _dodge(runner.sheet)[1].dice > runner.taken(0)
    return spare(chase, runner, runner.helm, "piloting") > 0


def can_shield(chase: Chase, runner: Runner) -> bool:
    return runner.sheet.shields and spare(chase, runner, runner.operator, "shields") > 0


def _dodge(sheet: Sheet) -> tuple[str, Code]:
    return ("Dodge", sheet.skills["dodge"]) if "dodge" in sheet.skills else ("Dexterity", sheet.dexterity)


def _less(dice: int, why: str, rule: str) -> Term:
    return Term(Code(-dice), why, rule)


def _busy(actions: int, reacting: bool = False) -> Term:
    rule = "reaction-actions" if reacting else "multiple-actions"
    return _less(max(0, actions - 1), f"for {actions} actions", rule)


def _whose(sheet: Sheet, seat: int, roll: str) -> str:
    return f"{sheet.seats[seat].name}'s {roll}" if seat else roll


def _circumstance(sheet: Sheet, seat: int = 0) -> Term:
    shared = 0 if seat and sheet.in_party else sheet.modifier
    return Term(Code(0, shared + sheet.seats[seat].modifier), "circumstance", "things")


def _skill(sheet: Sheet, seat: int, skill: str, rule: str, actions: int, short: int = 0) -> tuple[Term, ...]:
    member = sheet.seats[seat]
    name = f"{skill.title()} ({member.name})" if seat and not sheet.in_party else skill.title()
    return (
        Term(member.skills[skill], name, rule),
        _busy(actions, rule in ("evasion", "shields")),
        _less(short, "short-handed", "short-handed"),
    )


def _damaged(code: Code, name: str, rule: str, lost: int, rattled: bool = False) -> tuple[Term, ...]:
    lost = min(lost, code.dice)
    shaken = min(figures.DICE_LOST["rattled"] * rattled, code.dice - lost)
    return (
        Term(code, name, rule),
        _less(lost, "damage", "damage-results"),
        _less(shaken, "rattled", "rattled"),
    )


def speed(chase: Chase, runner: Runner) -> Pool:
    flown = (runner.helm, runner.taken(runner.helm), missing(chase, runner)) if runner.piloting else None
    return _speed(runner.sheet, runner.mode == "foot", runner.lost, runner.rattled, flown)


@lru_cache(maxsize=4096)
def _speed(sheet: Sheet, on_foot: bool, lost: int, rattled: bool, flown: tuple[int, int, int] | None) -> Pool:
    name, code, rule = (
        ("Dexterity", sheet.dexterity, "on-foot") if on_foot else ("Speed", sheet.speed, "speed-roll")
    )
    terms = [*_damaged(code, name, rule, lost, rattled)]
    # A party declares Piloting as one, and a member may have none to add.
    if (
        flown
        and not on_foot
        and not (sheet.in_party and sheet.skills.get("piloting", Code(0)).dice < flown[1])
    ):
        terms += _skill(sheet, flown[0], "piloting", "add-piloting", *flown[1:])
    carrying = _less(
        min(sheet.burden, max(0, sum(term.code.dice for term in terms))), "carrying", "carry-check"
    )
    return Pool(
        name,
        *terms,
        _circumstance(sheet, flown[0] if flown else 0),
        carrying,
        Term(Code(0, sheet.help), "assisted", "assisting"),
    )


def stand(runner: Runner) -> Pool:
    """The running check: a rider adds Piloting, with the stand itself counted among the actions."""
    actions = runner.taken(0) + (not runner.stunt)
    return _speed(runner.sheet, runner.mode == "foot", runner.lost, False, (0, actions, 0))


def evasion(chase: Chase, runner: Runner) -> Pool:
    """Counting the reaction itself, which must not have been taken yet."""
    actions, short = runner.taken(runner.helm) + 1, missing(chase, runner)
    return _evasion(runner.sheet, runner.mode == "foot", runner.helm, actions, short, runner.lost)


@lru_cache(maxsize=4096)
def _evasion(sheet: Sheet, on_foot: bool, seat: int, actions: int, short: int, lost: int) -> Pool:
    if on_foot:
        name, code = _dodge(sheet)
        return Pool("Dodge", Term(code, name, "dodge"), _busy(actions, True), _circumstance(sheet, seat))
    skill = _skill(sheet, seat, "piloting", "evasion", actions, short)
    return Pool(
        _whose(sheet, seat, "Evasion"),
        *skill,
        *_damaged(sheet.maneuverability, "Maneuverability", "evasion", lost),
        _circumstance(sheet, seat),
    )


def passive(chase: Chase, runner: Runner) -> Pool | None:
    """What a target adds without evading, under the optional rule."""
    if runner.mode == "foot" or not options(chase).passive_maneuverability:
        return None
    pool = _passive(runner.sheet, runner.lost)
    return pool if any(pool.code) else None


@lru_cache(maxsize=1024)
def _passive(sheet: Sheet, lost: int) -> Pool:
    name = "Maneuverability"
    return Pool(name, *_damaged(sheet.maneuverability, name, "passive-maneuverability", lost))


@lru_cache(maxsize=4096)
def gunnery(sheet: Sheet, seat: int, weapon: int, actions: int) -> Pool:
    control = Term(sheet.arms[weapon].fire_control, "fire control", "to-hit")
    return Pool(
        _whose(sheet, seat, "Gunnery"),
        *_skill(sheet, seat, "gunnery", "gunnery", actions),
        control,
        _circumstance(sheet, seat),
    )


def shields(runner: Runner) -> Pool:
    """Counting the reaction itself, which must not have been taken yet."""
    return _shields(runner.sheet, runner.operator, runner.taken(runner.operator) + 1)


@lru_cache(maxsize=1024)
def _shields(sheet: Sheet, seat: int, actions: int) -> Pool:
    return Pool(
        _whose(sheet, seat, "Shields"),
        *_skill(sheet, seat, "shields", "shields", actions),
        _circumstance(sheet, seat),
    )


@lru_cache(maxsize=1024)
def stunt_code(sheet: Sheet, skill: str) -> tuple[int, Code]:
    """Who aboard tries it, and with what: the pilot, or else the first of the crew who has the skill."""
    if skill in ("dexterity", "strength"):
        return 0, getattr(sheet, skill)
    seats = sheet.seats[:1] if sheet.in_party else sheet.seats
    able = [(seat, member.skills[skill]) for seat, member in enumerate(seats) if skill in member.skills]
    return able[0] if able else (0, sheet.dexterity if skill == "dodge" else Code(0))


@lru_cache(maxsize=1024)
def stunt(sheet: Sheet, skill: str, actions: int) -> Pool:
    seat, code = stunt_code(sheet, skill)
    return Pool(
        _whose(sheet, seat, titled(skill)),
        Term(code, titled(skill), "stunt-check"),
        _busy(min(actions, code.dice + 1)),
        _circumstance(sheet, seat),
    )


def any_skill(sheet: Sheet, seat: int, skill: str) -> Pool:
    """For a game master's check. A skill that the sheet lacks is rolled as an ordinary person would."""
    own = getattr(sheet, skill) if not seat and skill in ("dexterity", "strength", "hull") else None
    code = own or sheet.seats[seat].skills.get(skill, ORDINARY)
    return Pool(titled(skill), Term(code, titled(skill), "stunt-check"), _circumstance(sheet, seat))


def hull(runner: Runner) -> Pool:
    sheet = runner.sheet
    return (
        plain("Strength", sheet.strength, "strength") if runner.mode == "foot" else plain("Hull", sheet.hull)
    )


@lru_cache(maxsize=1024)
def plain(name: str, code: Code, rule: str = "damage") -> Pool:
    return Pool(name, Term(code, name, rule))


@lru_cache(maxsize=4096)
def peril(place: Place, card: Card | None) -> Peril:
    here: Danger = place.numbers.get("d6", _SAFE)
    difficulty, harm, rule = here.difficulty or 0, here, "standing-difficulty"
    if card:
        own: Danger = card.numbers.get("d6", _SAFE)
        usual = figures.TERRAIN_DIFFICULTY[place.terrain] + figures.SIZE_DIFFICULTY[card.size]
        rule = "higher-difficulty" if difficulty else "obstacle-difficulty"
        difficulty = max(difficulty, own.difficulty or usual)
        harm = own if own.damage or own.max_damage else here
    return (
        Peril(difficulty, harm.max_damage or figures.COLLISION_CAP, harm.damage, rule)
        if difficulty
        else CLEAR
    )

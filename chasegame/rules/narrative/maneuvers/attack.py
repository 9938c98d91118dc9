"""Attack, and the two maneuvers that bear on it: Aim and Evade."""

from fractions import Fraction
from functools import lru_cache

from chasegame.engine.dice import Outcomes, tally
from chasegame.engine.table import NOBODY, PILOT, Maneuver, Move, Options, Table
from chasegame.rules.narrative import checks, dice, figures, menus
from chasegame.rules.narrative.checks import roller_in
from chasegame.rules.narrative.damage import take_hit, take_strain
from chasegame.rules.narrative.maneuvers.throttle import TOO_BIG
from chasegame.rules.narrative.sheet import Crew, Sheet, Weapon
from chasegame.rules.narrative.spending import spend
from chasegame.rules.narrative.state import Chase, Runner, opponents
from chasegame.rules.terms import SHORT
from chasegame.words import percent


def reach(weapon: Weapon) -> int:
    """Nobody takes a turn at the nearest band, so even a blade is swung from Short."""
    return max(SHORT, weapon.reach)


@lru_cache(maxsize=4096)
def _attacks_on(roller: Sheet | Crew, target: int, distance: int) -> tuple[Move, ...]:
    return tuple(Move("attack", target, each.id) for each in roller.weapons if distance <= reach(each))


def targets(chase: Chase, who: int, seat: int) -> Options:
    roller = roller_in(chase.runners[who], seat)
    if not roller.weapons:
        return "There is no weapon to attack with."
    moves: list[Move] = []
    for other in opponents(chase, who):
        moves += _attacks_on(roller, other, chase.distance(who, other))
    return moves or "Nobody you may attack is within reach."


def in_reach(chase: Chase, who: int, seat: int) -> list[int]:
    return [] if isinstance(moves := targets(chase, who, seat), str) else [move.target for move in moves]


@lru_cache(maxsize=1024)
def _named(roller: Sheet | Crew, id: str) -> Weapon:
    return next(weapon for weapon in roller.weapons if weapon.id == id)


def _weapon(chase: Chase, who: int, move: Move) -> Weapon:
    return _named(roller_in(chase.runners[who], move.seat), move.what)


def _roll(chase: Chase, who: int, move: Move) -> dice.Attack:
    return dice.attack(
        checks.attack_check(chase, who, move.target, move.seat), _weapon(chase, who, move).crit
    )


def _wounds(weapon: Weapon, successes: int, target: Runner) -> int:
    return max(0, weapon.damage + successes - target.sheet.armor)


def wounds_by(chase: Chase, who: int, move: Move) -> Outcomes[int]:
    """With any critical that it can buy."""
    weapon, target = _weapon(chase, who, move), chase.runners[move.target]
    more = figures.FOOT_CRITICAL if target.mode == "foot" else 0
    return tally(
        (successes and _wounds(weapon, successes, target) + more * critical, ways)
        for (successes, _, critical), ways in _roll(chase, who, move).outcomes_to_horizon
    )


def _attack(chase: Chase, table: Table, who: int, move: Move, shot: dice.Shot) -> None:
    runner, weapon, target = chase.runners[who], _weapon(chase, who, move), move.target
    successes, shown, critical = shot
    event, how = "hits" if successes else "misses", "ranged" if weapon.reach else "melee"
    if move.seat == PILOT:
        table.tell(event, who, target, weapon=weapon.name, how=how)
    else:
        crew = runner.sheet.crew[move.seat - 1].name
        table.tell(f"crew-{event}", who, target, weapon=weapon.name, how=how, crew=crew)
    if successes:
        wounds = _wounds(weapon, successes, chase.runners[target])
        chase.then(take_hit, target, (wounds, chase.rival(who)))
        if critical and wounds:
            runner.mark = target
        if shown.mixed:
            chase.then(_costly_hit, who, shown.how)
    elif shown.mixed:
        table.tell("useful-miss", who, target, how=shown.how)
    if shown.strain:
        chase.then(take_strain, who, shown.strain)
    if shown.spends or runner.mark != NOBODY:
        chase.then(spend, who, shown.spends)


def _costly_hit(chase: Chase, table: Table, who: int, how: str) -> None:
    """Its own step, so that the story finishes with the target first."""
    table.tell("costly-hit", who, how=how)


def _attack_note(chase: Chase, who: int, move: Move) -> str:
    least = _wounds(_weapon(chase, who, move), 1, chase.runners[move.target])
    harm = f"for {least}+ wounds" if least else "though armor stops a bare hit"
    return f"{_roll(chase, who, move).check}, {harm}"


def _to_hit(chase: Chase, who: int, target: int, seat: int = PILOT) -> Fraction:
    outcomes = dice.task(checks.attack_check(chase, who, target, seat), 1).outcomes
    return Fraction(dict(outcomes).get(1, 0), sum(ways for _, ways in outcomes))


def _may_aim(chase: Chase, who: int, seat: int) -> Options:
    return moves if isinstance(moves := targets(chase, who, seat), str) else [AIM.move]


def _aim(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].aiming = True


def _aim_note(chase: Chase, who: int, move: Move) -> str:
    target = max(in_reach(chase, who, PILOT), key=lambda other: _to_hit(chase, who, other))
    aimed = chase.copy()
    aimed.runners[who].aiming = True
    better, plain = (percent(_to_hit(each, who, target)) for each in (aimed, chase))
    return f"a Boost die on this turn's attack ({better} to hit, not {plain})"


def _may_evade(chase: Chase, who: int, seat: int) -> Options:
    runner = chase.runners[who]
    if runner.mode != "foot" and runner.speed < figures.EVADE_SPEED:
        return "You are too slow to evade."
    if runner.silhouette > figures.NIMBLE_SILHOUETTE:
        return TOO_BIG
    for other in opponents(chase, who):
        if chase.runners[other].sheet.armed:
            return [EVADE.move]
    return "Nobody in the chase can attack you, so there is nothing to evade."


def _evade(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    if not chase.runners[who].evading:
        table.tell("evades", who)
    chase.runners[who].evading = 2


def _evade_note(chase: Chase, who: int, move: Move) -> str:
    """Shows what it does to the likeliest attack that could come at the present ranges."""
    gunners = [
        (other, who, seat)
        for other in chase.foes(who)
        for seat in range(len(chase.runners[other].sheet.crew) + 1)
        if who in in_reach(chase, other, seat)
    ]
    words = "harder attacks on you and by you" if chase.runners[who].sheet.armed else "harder attacks on you"
    if not gunners:
        return f"{words}, though nobody is in reach yet"
    chase, chances = chase.copy(), []
    for evading in (1, 0):
        chase.runners[who].evading = evading
        chances.append(percent(max(_to_hit(chase, *gunner) for gunner in gunners)))
    return f"{words} ({chances[0]} to be hit, not {chances[1]})"


ATTACK = Maneuver(
    "attack", menus.ACTION, menus.CREW,
    options=targets, roll=_roll, resolve=_attack, note=_attack_note,
    detail=lambda chase, who, move: _weapon(chase, who, move).name,
    tells=["hits", "misses", "crew-hits", "crew-misses", "useful-miss", "costly-hit"],
)  # fmt: skip
AIM: Maneuver[Chase] = Maneuver("aim", menus.MANEUVER, options=_may_aim, resolve=_aim, note=_aim_note)
EVADE: Maneuver[Chase] = Maneuver(
    "evade", menus.MANEUVER, options=_may_evade, resolve=_evade, note=_evade_note, tells=["evades"]
)

"""Attack, by a pilot or by crew."""

from chasegame.engine.table import PILOT, Maneuver, Move, Options, Table, cached_move
from chasegame.rules.d20 import dice, menus
from chasegame.rules.d20.attacks import attack_check, defense, weapon_for, weapons
from chasegame.rules.d20.damage import Blow, hit_crew, take_damage
from chasegame.rules.d20.dice import BY_5
from chasegame.rules.d20.movement import shift, shift_everyone, with_status
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import HANGING, IN, POINT_BLANK


def targets(chase: Chase, who: int, seat: int) -> Options:
    arms, moves = weapons(chase.runners[who].sheet, seat), []
    if not arms:
        return "You have no weapon."
    hanging = with_status(chase, HANGING) if who == chase.lead and seat == PILOT else ()
    for other in hanging or chase.foes(who):
        distance, runner = chase.distance(who, other), chase.runners[other]
        for weapon in arms:
            if distance <= weapon.reach:
                moves.append(cached_move("attack", other, weapon.id))
            if distance == weapon.reach == POINT_BLANK:
                crew = zip(runner.sheet.crew, runner.crew_harm, strict=True)
                exposed = [member for member, (_, _, down) in crew if member.exposed and not down]
                moves += [Move("attack", other, weapon.id, member.id) for member in exposed]
    return moves or "Nobody you may attack is within your weapon's reach."


def _victim(chase: Chase, move: Move) -> int:
    """The seat that it is aimed at."""
    crew = chase.runners[move.target].sheet.crew
    return [member.id for member in crew].index(move.victim) + 1 if move.victim else PILOT


def _roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    made = attack_check(chase, who, weapon_for(chase, who, move), chase.distance(who, move.target), move.seat)
    return dice.to_hit(made, defense(chase, chase.runners[move.target], _victim(chase, move)))


def _attack(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    weapon, target = weapon_for(chase, who, move), move.target
    event, how = "hits" if result else "misses", "melee" if weapon.reach == POINT_BLANK else "ranged"
    blow = Blow(weapon.damage, "attack-roll", True, chase.rival(who))
    if result and move.victim:
        chase.then(hit_crew, target, (_victim(chase, move) - 1, blow))
    elif result:
        chase.then(take_damage, target, blow)
    if move.seat != PILOT:  # their attacks move nobody
        crew = chase.runners[who].sheet.crew[move.seat - 1].name
        table.tell(f"crew-{event}", who, target, weapon=weapon.name, how=how, crew=crew, rule="crew")
        return
    rule = "lead-attack" if who == chase.lead else "follower-attack"
    rule = "hitting-the-lead" if result == BY_5 and target == chase.lead else rule
    table.tell(event, who, target, weapon=weapon.name, how=how, rule=rule)
    if (not result and who == chase.lead) or (result == BY_5 and target == chase.lead):
        shift_everyone(chase, -1)
    elif not result:
        shift(chase, table, who, 1)
    elif result == BY_5 and chase.runners[target].status == IN:
        chase.then(shift, target, 1)


def _detail(chase: Chase, who: int, move: Move) -> str:
    name = weapon_for(chase, who, move).name
    if move.victim:
        return f"{name}, at {chase.runners[move.target].sheet.crew[_victim(chase, move) - 1].name}"
    return name


ATTACK = Maneuver(
    "attack", menus.CLEAR_WAY, menus.HANGER, menus.FOLLOWING, menus.CREW,
    options=targets, roll=_roll, resolve=_attack, detail=_detail,
    tells=["hits", "misses", "crew-hits", "crew-misses"],
)  # fmt: skip
HOLD = Maneuver("hold", menus.CREW)

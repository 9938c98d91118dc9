"""The action of a pilot, or of one of the crew."""

from functools import lru_cache

from chasegame.engine.table import NOBODY, Move, Step, Table
from chasegame.rules.narrative import checks, dice
from chasegame.rules.narrative.checks import PILOT, seated
from chasegame.rules.narrative.damage import take_strain, take_wounds
from chasegame.rules.narrative.sheet import Crew, Sheet, Weapon
from chasegame.rules.narrative.spending import PASS, decided, opponents, recover, spend
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.terms import SHORT

BREATHE, COPILOT = Move("breathe"), Move("copilot")
REPAIR_STRAIN, REPAIR_WOUNDS = Move("repair", what="strain"), Move("repair", what="wounds")
Station = tuple[int, bool]  # whose seat it is, and whether they aimed


def checks_left(chase: Chase) -> bool:
    """Whether there is another chase check to prepare for. A what-if may stand for any round."""
    return chase.round < chase.scene.rounds or not chase.whole


def reach(weapon: Weapon) -> int:
    """Nobody takes a turn at the nearest band, so even a blade is swung from Short."""
    return max(SHORT, weapon.reach)


@lru_cache(maxsize=4096)
def attacks_on(roller: Sheet | Crew, target: int, distance: int) -> tuple[Move, ...]:
    return tuple(Move("attack", target, each.id) for each in roller.weapons if distance <= reach(each))


def attack_moves(chase: Chase, who: int, seat: int = PILOT) -> list[Move]:
    roller = seated(chase.runners[who], seat)
    moves: list[Move] = []
    if roller.weapons:
        for other in opponents(chase, who):
            moves += attacks_on(roller, other, chase.distance(who, other))
    return moves


def mending_moves(runner: Runner, seat: int) -> tuple[Move, ...]:
    if runner.mode == "foot":
        return (BREATHE,) if runner.strain and seat == PILOT else ()
    moves = (REPAIR_STRAIN,) if runner.strain else ()
    return (*moves, REPAIR_WOUNDS) if runner.wounds and not runner.patched else moves


def action_moves(chase: Chase, who: int, seat: int) -> list[Move]:
    moves = attack_moves(chase, who, seat)
    if seat != PILOT and checks_left(chase):
        moves.append(COPILOT)
    moves += mending_moves(chase.runners[who], seat)
    moves.append(PASS)
    return moves


def act(chase: Chase, table: Table, who: int, station: Station) -> None:
    if not chase.runners[who].active:
        return
    seat = station[0]
    moves = action_moves(chase, who, seat)
    if len(moves) > 1 and not decided(chase):
        move = table.choose(who, "action" if seat == PILOT else "crew", moves)
        if move != PASS:
            _ACTIONS[move.verb](chase, table, who, move, station)


def weapon_for(runner: Runner, seat: int, move: Move) -> Weapon:
    return _weapon(seated(runner, seat), move.what)


@lru_cache(maxsize=1024)
def _weapon(roller: Sheet | Crew, id: str) -> Weapon:
    return next(weapon for weapon in roller.weapons if weapon.id == id)


def attack_roll(chase: Chase, who: int, move: Move, station: Station) -> dice.Attack:
    weapon = weapon_for(chase.runners[who], station[0], move)
    return dice.attack(checks.attack_check(chase, who, move.target, *station), weapon.crit)


def wounds_done(weapon: Weapon, successes: int, target: Runner) -> int:
    return max(0, weapon.damage + successes - target.sheet.armor)


def _attack(chase: Chase, table: Table, who: int, move: Move, station: Station) -> None:
    runner, seat = chase.runners[who], station[0]
    weapon = weapon_for(runner, seat, move)
    successes, shown, critical = table.roll(who, attack_roll(chase, who, move, station))
    checks.use_waiting_dice(runner, seat)
    target, how, mixed = move.target, "ranged" if weapon.reach else "melee", shown.mixed
    if seat == PILOT:
        table.tell("hits" if successes else "misses", who, target, weapon=weapon.name, how=how)
    else:
        event, crew = "crew-hits" if successes else "crew-misses", runner.sheet.crew[seat].name
        table.tell(event, who, target, weapon=weapon.name, how=how, crew=crew)
    steps: list[Step] = []
    if successes:
        wounds = wounds_done(weapon, successes, chase.runners[target])
        steps.append((take_wounds, target, wounds))
        if critical and wounds:
            runner.mark = target
        if mixed:
            steps.append((_costly_hit, who, shown.how))
    elif mixed:
        table.tell("useful-miss", who, target, how=shown.how)
    if shown.strain:
        steps.append((take_strain, who, shown.strain))
    if shown.spends or runner.mark != NOBODY:
        steps.append((spend, who, shown.spends))
    chase.then(*steps)


def _costly_hit(chase: Chase, table: Table, who: int, how: str) -> None:
    """Its own step, so that the story finishes with the target first."""
    table.tell("costly-hit", who, how=how)


def repair_roll(runner: Runner, move: Move, seat: int) -> dice.Task:
    damage, threshold = getattr(runner, move.what), getattr(runner.sheet, move.what)
    return dice.task(checks.repair_check(runner, seat, damage, threshold), damage)


def _repair(chase: Chase, table: Table, who: int, move: Move, station: Station) -> None:
    runner, seat = chase.runners[who], station[0]
    mended = table.roll(who, repair_roll(runner, move, seat))
    checks.use_waiting_dice(runner, seat)
    if move == REPAIR_WOUNDS:
        runner.wounds, runner.patched = runner.wounds - mended, True
    else:
        runner.strain -= mended
    event = "repairs" if mended else "fails-to-repair"
    crew = {} if seat == PILOT else {"crew": runner.sheet.crew[seat].name}
    total = f"{move.what} {getattr(runner, move.what)}/{getattr(runner.sheet, move.what)}"
    table.tell(f"crew-{event}" if crew else event, who, NOBODY, amount=mended, total=total, **crew)


def copilot_roll(runner: Runner, seat: int) -> dice.Task:
    return dice.task(checks.copilot_check(runner, seat), 1)


def _copilot(chase: Chase, table: Table, who: int, _: Move, station: Station) -> None:
    runner, seat = chase.runners[who], station[0]
    helped = table.roll(who, copilot_roll(runner, seat))
    runner.assists += helped
    table.tell("copilots" if helped else "fails-to-copilot", who, crew=runner.sheet.crew[seat].name)


def _breathe(chase: Chase, table: Table, who: int, _: Move, station: Station) -> None:
    recover(chase, table, who, "catches-breath")


_ACTIONS = {"attack": _attack, "repair": _repair, "copilot": _copilot, "breathe": _breathe}

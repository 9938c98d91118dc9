"""The fire segments: Evasion, then every shot, then the damage."""

from functools import lru_cache

from chasegame.engine.table import NOBODY, Move, Step, Table
from chasegame.rules.d6 import dice, pools, tables
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.declaring import tell_gunner
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import TOWARD, Chase, Hit, Order
from chasegame.rules.endings import settle
from chasegame.rules.terms import BANDS, IN

EVADE, STEADY = _EVASIONS = Move("evade"), Move("steady")


def _in_arc(chase: Chase, who: int, order: Order) -> bool:
    """For a fixed weapon."""
    if chase.lead in (who, order.target):
        return order.heading == TOWARD
    ahead = chase.runners[who].band - chase.runners[order.target].band
    return ahead > 0 if order.heading == TOWARD else ahead < 0


@lru_cache(maxsize=8192)
def shot_at(sheet: Sheet, seat: int, weapon: int, actions: int, distance: int) -> dice.Reaches | str:
    if distance > sheet.arms[weapon].farthest:
        return "out of reach"
    if actions > sheet.seats[seat].skills["gunnery"].dice:
        return "no Gunnery left"
    difficulty = tables.GUNNERY_DIFFICULTY[BANDS[distance]]
    return dice.reaches(pools.gunnery(sheet, seat, weapon, actions), difficulty, "to-hit")


def _aim(chase: Chase, who: int, order: Order) -> dice.Reaches | str:
    """The roll for this shot as things stand, before any Evasion; or else why it cannot be fired."""
    seat, weapon, target, _, fixed = order
    if fixed and not _in_arc(chase, who, order):
        return "not ahead"
    runner = chase.runners[who]
    return shot_at(runner.sheet, seat, weapon, runner.taken(seat), chase.distance(who, target))


def obstruction(chase: Chase, who: int, order: Order) -> str:
    shot = _aim(chase, who, order)
    return shot if isinstance(shot, str) else ""


def shot_roll(chase: Chase, who: int, order: Order, evasion: dice.Pace) -> dice.Reaches:
    """For a shot with no obstruction."""
    shot = _aim(chase, who, order)
    assert not isinstance(shot, str)
    return dice.evaded(shot, evasion)


def _unless_lost(chase: Chase, table: Table, who: int, order: Order) -> dice.Reaches | None:
    target = order.target
    if target == NOBODY or chase.runners[target].status != IN or chase.runners[target].disabled:
        return None
    shot = _aim(chase, who, order)
    if isinstance(shot, str):
        tell_gunner(chase, table, "loses-shot", who, order, why=shot)
        return None
    return shot


def fire_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    """Queues one segment and then itself, or with no shots left ends the round."""
    runners = chase.runners
    shots: list[Step] = []
    aimed = [0] * len(runners)
    endangered: set[int] = set()
    wrecked = runners[chase.lead].disabled and not (chase.whole and chase.scene.catch == "overtake")
    firing = [] if wrecked else [who for who in chase.order if runners[who].orders]
    if firing:
        table.tell("volley", chase.lead)
    for who in firing:
        for order in runners[who].orders:
            if shot := _unless_lost(chase, table, who, order):
                shots.append((shoot, who, order.seat))
                aimed[order.target] += 1
                if shot.possible:
                    endangered.add(order.target)
            else:
                runners[who].revise(order, 0)
    for who, runner in enumerate(runners):
        if wrecked or not (runner.orders or aimed[who]):
            runner.stand_down()
    if not shots:
        settle(chase, table)
        return
    # Nobody is asked to evade shots that cannot hit. Later ones have no more dice, so that changes no result.
    evasions: list[Step] = []
    impacts: list[Step] = []
    for target in sorted(endangered):
        evasions.append((evade, target, aimed[target] > 1))
        impacts.append((suffer, target, None))
    chase.then(*evasions, *shots, *impacts, FIRE)


FIRE = (fire_segment, NOBODY, None)


def evade(chase: Chase, table: Table, who: int, several: bool) -> None:
    runner = chase.runners[who]
    if pools.can_evade(chase, runner) and table.choose(who, "evasion", _EVASIONS) == EVADE:
        _, runner.evasion = table.roll(who, dice.sets_pace(pools.evasion(chase, runner), shared=several))
        runner.act(runner.helm)
        table.tell("evades", who)
    elif pool := pools.passive(chase, runner):
        _, runner.evasion = table.roll(who, dice.sets_pace(pool, shared=several))


def shoot(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    order = runner.order_of(seat)
    shot = _unless_lost(chase, table, who, order)
    runner.revise(order, order.shots - 1 if shot else 0)
    if not shot:
        return
    target, weapon = chase.runners[order.target], runner.sheet.arms[order.weapon]
    hit = table.roll(who, dice.evaded(shot, target.evasion) if target.evasion else shot)
    if hit:
        shields = tables.SHIELDS_DIFFICULTY[BANDS[chase.distance(who, order.target)]]
        target.hits += (Hit(weapon.damage, shields, "shields-difficulty"),)
    tell_gunner(chase, table, "hits" if hit else "misses", who, order, how="ranged")

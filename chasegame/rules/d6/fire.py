"""The fire segments: Evasion, then every shot, then the damage."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.d6 import dice, figures, pools
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.menus import EVASION
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import TOWARD, Chase, Hit, Order
from chasegame.rules.d6.stations import tell_gunner
from chasegame.rules.terms import BANDS, IN

Shot = tuple[int, Order]  # and who fires it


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
    difficulty = figures.GUNNERY_DIFFICULTY[BANDS[distance]]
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


def shots_at(chase: Chase, target: int) -> list[Shot]:
    """Those that can be fired in this segment."""
    return [
        (who, order)
        for who, runner in enumerate(chase.runners)
        for order in runner.orders
        if order.target == target and not obstruction(chase, who, order)
    ]


def hit_chance(chase: Chase, shots: list[Shot], evasion: dice.Pool | None) -> Fraction:
    """That at least one of a segment's shots at one target hits, at the present ranges."""
    outcomes = (
        dice.sets_pace(evasion, shared=len(shots) > 1).outcomes if evasion else (((None, dice.NO_PACE), 1),)
    )
    missed = sum(
        weight * prod(1 - shot_roll(chase, *shot, pace).chance for shot in shots)
        for (_, pace), weight in outcomes
    )
    return 1 - Fraction(missed) / sum(weight for _, weight in outcomes)


def fire_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    """Queues one segment and then itself, until no shots are left."""
    runners = chase.runners
    shots: list[Shot] = []
    endangered: set[int] = set()
    wrecked = runners[chase.lead].disabled and not chase.lead_changes()
    firing = [] if wrecked else [who for who in chase.order if runners[who].orders]
    if firing:
        table.tell("volley", chase.lead)
    for who in firing:
        for order in runners[who].orders:
            if shot := _unless_lost(chase, table, who, order):
                shots.append((who, order))
                if shot.possible:
                    endangered.add(order.target)
            else:
                runners[who].revise(order, 0)
    aimed_at = [order.target for _, order in shots]
    for who, runner in enumerate(runners):
        if wrecked or not (runner.orders or who in aimed_at):
            runner.stand_down()
    if not shots:
        return
    # Nobody is asked to evade shots that cannot hit. Later ones have no more dice, so that changes no result.
    chase.each(sorted(endangered), evade)
    for who, order in shots:
        chase.then(shoot, who, order.seat)
    chase.each(sorted(endangered), suffer)
    chase.then(fire_segment)


def evade(chase: Chase, table: Table, who: int, _: None) -> None:
    EVASION.play(chase, table, who, chase.runners[who].helm)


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
        shields = figures.SHIELDS_DIFFICULTY[BANDS[chase.distance(who, order.target)]]
        target.hits += (Hit(weapon.damage, shields, "shields-difficulty", chase.rival(who)),)
    tell_gunner(
        chase, table, "hits" if hit else "misses", who, order, how="melee" if weapon.melee else "ranged"
    )

"""The fire segments: Evasion, then every shot, then the damage."""

from chasegame.engine.table import NOBODY, Move, Step, Table
from chasegame.rules.d6 import dice, pools, tables
from chasegame.rules.d6.damage import suffer
from chasegame.rules.d6.state import TOWARD, Chase, Hit, Order, Runner
from chasegame.rules.endings import settle
from chasegame.rules.terms import BANDS, IN

EVADE, STEADY = Move("evade"), Move("steady")


def _present(runner: Runner) -> bool:
    return runner.status == IN and not runner.disabled


def _in_arc(chase: Chase, who: int, order: Order) -> bool:
    if not order.heading:
        return True
    if chase.lead in (who, order.target):
        return order.heading == TOWARD
    ahead = chase.runners[who].band - chase.runners[order.target].band
    return ahead > 0 if order.heading == TOWARD else ahead < 0


def obstruction(chase: Chase, who: int, order: Order) -> str:
    """Why this shot cannot be fired as things stand, if it cannot."""
    runner = chase.runners[who]
    if chase.distance(who, order.target) > BANDS.index(runner.sheet.arms[order.weapon].reach):
        return "out of reach"
    if not _in_arc(chase, who, order):
        return "not ahead"
    return "no Gunnery left" if pools.spare(chase, runner, order.seat, "gunnery") < 0 else ""


def _lost(chase: Chase, table: Table, who: int, order: Order) -> bool:
    if order.target == NOBODY or not _present(chase.runners[order.target]):
        return True
    if why := obstruction(chase, who, order):
        weapon = chase.runners[who].sheet.arms[order.weapon].name
        table.tell("loses-shot", who, order.target, weapon=weapon, why=why)
    return bool(why)


def fire_segment(chase: Chase, table: Table, who: int, _: None) -> None:
    """Queues one segment and then itself, or with no shots left ends the round."""
    runners = chase.runners
    shots: list[Step] = []
    aimed: dict[int, int] = {}
    endangered: set[int] = set()
    wrecked = runners[chase.lead].disabled and not (chase.whole and chase.scene.catch == "overtake")
    for who in () if wrecked else chase.order:
        runner = runners[who]
        if runner.orders:
            runner.orders = tuple([order for order in runner.orders if not _lost(chase, table, who, order)])
            for order in runner.orders:
                shots.append((shoot, who, order.seat))
                aimed[order.target] = aimed.get(order.target, 0) + 1
                if shot_roll(chase, who, order, dice.NO_PACE).possible:
                    endangered.add(order.target)
    for who, runner in enumerate(runners):
        if not (runner.orders or who in aimed) or wrecked:
            runner.stand_down()
    if not shots:
        settle(chase, table)
        return
    # Nobody is asked to evade shots that cannot hit. Later ones have no more dice, so that changes no result.
    targets = sorted(endangered)
    evasions = [(evade, target, aimed[target] > 1) for target in targets]
    chase.then(*evasions, *shots, *[(suffer, target, None) for target in targets], FIRE)


FIRE = (fire_segment, NOBODY, None)


def evade(chase: Chase, table: Table, who: int, several: bool) -> None:
    runner = chase.runners[who]
    if pools.can_evade(chase, runner) and table.choose(who, "evasion", (EVADE, STEADY)) == EVADE:
        _, runner.evasion = table.roll(who, dice.sets_pace(pools.evasion(chase, runner), shared=several))
        runner.act(runner.helm)
        table.tell("evades", who)
    elif pool := pools.passive(chase, runner):
        _, runner.evasion = table.roll(who, dice.sets_pace(pool, shared=several))


def shot_roll(chase: Chase, who: int, order: Order, evasion: dice.Pace) -> dice.Reaches:
    runner = chase.runners[who]
    pool = pools.gunnery(runner.sheet, order.seat, order.weapon, runner.taken(order.seat))
    difficulty = tables.GUNNERY_DIFFICULTY[BANDS[chase.distance(who, order.target)]]
    return dice.reaches(pool, difficulty, "to-hit", evasion)


def shoot(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    order = next(each for each in runner.orders if each.seat == seat)
    lost = _lost(chase, table, who, order)
    rest = [order._replace(shots=order.shots - 1) if each is order else each for each in runner.orders]
    runner.orders = tuple([each for each in rest if each.shots and not (lost and each.seat == seat)])
    if lost:
        return
    target, weapon = chase.runners[order.target], runner.sheet.arms[order.weapon]
    hit = table.roll(who, shot_roll(chase, who, order, target.evasion or dice.NO_PACE))
    if hit:
        shields = tables.SHIELDS_DIFFICULTY[BANDS[chase.distance(who, order.target)]]
        target.hits += (Hit(weapon.damage, shields, "shields-difficulty"),)
    if seat:
        event, crew = "crew-hits" if hit else "crew-misses", runner.sheet.seats[seat].name
        table.tell(event, who, order.target, weapon=weapon.name, how="ranged", crew=crew)
    else:
        table.tell("hits" if hit else "misses", who, order.target, weapon=weapon.name, how="ranged")

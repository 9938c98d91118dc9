"""The piloting segment: a few small questions for each runner."""

from functools import lru_cache

from chasegame.engine.table import NOBODY, Move, Step, Table, cached_move
from chasegame.rules import route
from chasegame.rules.d6 import pools
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import AWAY, TOWARD, Chase, Order, Runner
from chasegame.rules.scene import Exit
from chasegame.words import counted

HEADINGS: tuple[Move, ...] = (Move(AWAY), Move(TOWARD))
_FOLLOWING = HEADINGS[::-1]
HOLD = Move("hold")
_order = lru_cache(maxsize=1024)(Order)


@lru_cache(maxsize=1024)
def seat_named(sheet: Sheet, name: str) -> int:
    return next(seat for seat, member in enumerate(sheet.seats) if member.id == name)


def seat_asked(chase: Chase) -> int:
    """Whose fire or shots question this is."""
    seat = (chase.doing or chase.queue[-1])[2]
    assert isinstance(seat, int)
    return seat


@lru_cache(maxsize=1024)
def skilled(sheet: Sheet, skill: str) -> tuple[int, ...]:
    return tuple(seat for seat, member in enumerate(sheet.seats) if skill in member.skills)


@lru_cache(maxsize=1024)
def weapons(sheet: Sheet, seat: int) -> dict[str, int]:
    """What this character may fire, by id."""
    usable = (*sheet.weapons, *sheet.seats[seat].weapons)
    return {weapon.id: sheet.arms.index(weapon) for weapon in usable}


@lru_cache(maxsize=1024)
def _questions(sheet: Sheet, who: int) -> tuple[Step, ...]:
    gunners = [(declare_fire, who, seat) for seat in skilled(sheet, "gunnery") if weapons(sheet, seat)]
    operator = [(declare_operator, who, None)] if sheet.shields and skilled(sheet, "shields") else []
    return ((declare_piloting, who, None), *gunners, *operator)


@lru_cache(maxsize=1024)
def _with_exits(*exits: Exit) -> tuple[Move, ...]:
    return (*HEADINGS, *(Move("take", what=exit.id) for exit in exits))


def declare_heading(chase: Chase, table: Table, who: int, _: None) -> None:
    runner, leads = chase.runners[who], who == chase.lead
    moves = HEADINGS if leads else _FOLLOWING
    if leads and chase.place.exits:
        moves = _with_exits(*route.open_exits(chase))
    move = table.choose(who, "heading", moves)
    if move.verb == "take":
        route.take_exit(chase, table, route.exit_named(chase, move.what))
        table.tell("declarations", who)
        chase.then((declare_heading, who, None))
        return
    runner.heading = move.verb
    if move != moves[0]:
        table.tell("turns-back" if leads else "breaks-off", who)
    chase.then(*_questions(runner.sheet, who))


def declare_piloting(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    exiting = who == chase.lead and chase.turning is not None
    if runner.mode != "foot":
        moves = _piloting_moves(runner.sheet, exiting + pools.missing(chase, runner))
        move = table.choose(who, "piloting", moves)
        runner.helm = seat_named(runner.sheet, move.what) if move.what else 0
        runner.piloting = move.verb == "fly"
    if exiting or runner.piloting:
        runner.act(runner.helm, exiting + runner.piloting)


@lru_cache(maxsize=1024)
def _piloting_moves(sheet: Sheet, penalty: int) -> tuple[Move, ...]:
    pilots = [sheet.seats[seat] for seat in skilled(sheet, "piloting")]
    able = [Move("fly", what=each.id) for each in pilots if each.skills["piloting"].dice > penalty]
    return (*able, *(Move("coast", what=each.id) for each in pilots or sheet.seats[:1]))


def shots_left(chase: Chase, runner: Runner, seat: int) -> int:
    """How many more shots leave 1D of Gunnery, and of Piloting if this character has declared it."""
    most = pools.spare(chase, runner, seat, "gunnery")
    if runner.piloting and seat == runner.helm:
        return min(most, pools.spare(chase, runner, seat, "piloting"))
    return most


def might_bear(chase: Chase, who: int, weapon: int, target: int) -> bool:
    """False if no result of the speed segment could give the weapon a shot."""
    runner = chase.runners[who]
    gun, with_lead = runner.sheet.arms[weapon], who == chase.lead or target == chase.lead
    if gun.fixed and with_lead and runner.heading == AWAY:
        return False
    return chase.distance(who, target) - (1 if with_lead else 2) <= gun.farthest


def firepower(chase: Chase, who: int, seat: int, move: Move) -> tuple[int, bool, int]:
    """Ranks ways to fire: the nearest target, then a weapon that reaches it, then the heaviest."""
    sheet, distance = chase.runners[who].sheet, chase.distance(who, move.target)
    weapon = sheet.arms[weapons(sheet, seat)[move.what]]
    return -distance, distance <= weapon.farthest, weapon.damage.most + weapon.fire_control.most


def declare_fire(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    if shots_left(chase, runner, seat) < 1:
        return
    usable, moves = weapons(runner.sheet, seat), [HOLD]
    if runner.orders:
        manned = [order.weapon for order in runner.orders]
        usable = {name: weapon for name, weapon in usable.items() if weapon not in manned}
    for target in chase.foes(who):
        for name, weapon in usable.items():
            if might_bear(chase, who, weapon, target):
                moves.append(cached_move("fire", target, name))
    if len(moves) == 1 or (move := table.choose(who, "fire", moves)) == HOLD:
        return
    weapon = usable[move.what]
    runner.orders += (_order(seat, weapon, move.target, 0, runner.heading * runner.sheet.arms[weapon].fixed),)
    chase.then((declare_shots, who, seat))


def declare_shots(chase: Chase, table: Table, who: int, seat: int) -> None:
    runner = chase.runners[who]
    shots = int(table.choose(who, "shots", _counts(shots_left(chase, runner, seat))).what)
    order = runner.orders[-1]
    runner.revise(order, shots)
    runner.act(seat, shots)
    tell_gunner(chase, table, "aims", who, order, shots=counted(shots, "shot"))


def tell_gunner(chase: Chase, table: Table, event: str, who: int, order: Order, **facts: str) -> None:
    """Each event of gunnery has a twin that names one of the crew."""
    sheet = chase.runners[who].sheet
    if order.seat:
        event, facts["crew"] = f"crew-{event}", sheet.seats[order.seat].name
    table.tell(event, who, order.target, weapon=sheet.arms[order.weapon].name, **facts)


@lru_cache(maxsize=64)
def _counts(most: int) -> tuple[Move, ...]:
    return tuple(Move("shots", what=str(count + 1)) for count in range(most))


def declare_operator(chase: Chase, table: Table, who: int, _: None) -> None:
    runner = chase.runners[who]
    seats = skilled(runner.sheet, "shields")
    free = [seat for seat in seats if pools.spare(chase, runner, seat, "shields") > 0] or seats[:1]
    move = table.choose(
        who, "operator", [cached_move("operate", NOBODY, runner.sheet.seats[seat].id) for seat in free]
    )
    runner.operator = seat_named(runner.sheet, move.what)


QUESTIONS = (declare_heading, declare_piloting, declare_fire, declare_shots, declare_operator)

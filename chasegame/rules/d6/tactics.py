"""Rules of thumb: the plans that look-ahead expects, and what to do where it cannot see."""

from collections.abc import Sequence
from functools import lru_cache

from chasegame.engine.table import Move
from chasegame.rules.d6 import dice, pools
from chasegame.rules.d6.declaring import HOLD, firepower, seat_asked, seat_named, skilled, weapons
from chasegame.rules.d6.fire import shot_at
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.state import Chase, Runner
from chasegame.rules.terms import LONG


def ablest(chase: Chase, who: int, skill: str, moves: Sequence[Move]) -> Move:
    runner = chase.runners[who]
    return max(moves, key=lambda move: pools.spare(chase, runner, seat_named(runner.sheet, move.what), skill))


def helms(chase: Chase, who: int, moves: Sequence[Move]) -> list[Move]:
    """The best pilot, and the best who would leave every gunner free."""
    sheet = chase.runners[who].sheet
    flying = [move for move in moves if move.verb == moves[0].verb]
    gunners = [seat for seat in skilled(sheet, "gunnery") if weapons(sheet, seat)]
    idle = [move for move in flying if seat_named(sheet, move.what) not in gunners]
    return list(dict.fromkeys(ablest(chase, who, "piloting", each) for each in (flying, idle) if each))


def _dodging(chase: Chase, target: int, segments: int) -> tuple[dice.Pool | None, ...]:
    """What the target adds in each fire segment, if it flies and then evades for as long as it can."""
    runner, found = chase.runners[target].copy(), []
    if not runner.heading and runner.mode != "foot":
        runner.act(runner.helm)
    for _ in range(segments):
        able = pools.can_evade(chase, runner)
        found.append(pools.evasion(chase, runner) if able else pools.passive(chase, runner))
        runner.act(runner.helm)
    return tuple(found)


@lru_cache(maxsize=4096)
def _most_hits(
    sheet: Sheet, seat: int, weapon: int, taken: int, distance: int, dodging: tuple[dice.Pool | None, ...]
) -> int:
    paces = [dice.sets_pace(pool).spread[0][0][1] if pool else dice.NO_PACE for pool in dodging]

    def hits(shots: int) -> float:
        shot = shot_at(sheet, seat, weapon, taken + shots, distance)
        assert not isinstance(shot, str)
        return float(sum(dice.evaded(shot, pace).chance for pace in paces[:shots]))

    return max(range(1, len(paces) + 1), key=hits)


def best_burst(chase: Chase, who: int, moves: Sequence[Move]) -> Move:
    """The number of shots that hits most often. Each costs a die, but wears down the target's Evasion too."""
    runner = chase.runners[who]
    seat, weapon, target, *_ = runner.orders[-1]
    distance = min(chase.distance(who, target), runner.sheet.arms[weapon].farthest)
    dodging = _dodging(chase, target, len(moves))
    return moves[_most_hits(runner.sheet, seat, weapon, runner.taken(seat), distance, dodging) - 1]


def best_gun(chase: Chase, who: int, moves: Sequence[Move]) -> Move:
    """At whoever is nearest to the lead, among those in reach."""
    seat = seat_asked(chase)

    def rank(move: Move) -> tuple[bool, int, tuple[int, bool, int]]:
        power = firepower(chase, who, seat, move)
        return power[1], -chase.distance(chase.lead, move.target), power

    return max(moves[1:], key=rank)


def slows(runner: Runner, seat: int) -> bool:
    """Whether this character's shots come off the Speed roll."""
    return runner.piloting and seat == runner.helm


def _dice_in_hand(chase: Chase, who: int) -> int:
    """The Speed dice that an escort can spend and still keep up. Short of Long, it can always risk one."""
    runner = chase.runners[who]
    mine, leads = (pools.speed(chase, each).code for each in (runner, chase.runners[chase.lead]))
    return max(mine.dice - leads.dice, int(runner.band < LONG))


def escorting(chase: Chase, who: int, ask: str, moves: Sequence[Move]) -> Move:
    """Keep up with the lead, and fire as hard as that allows."""
    if ask == "piloting":
        return helms(chase, who, moves)[0]
    if ask not in ("fire", "shots"):
        return chase.rules.autopilot(chase, who, ask, moves)
    most = _dice_in_hand(chase, who) if slows(chase.runners[who], seat_asked(chase)) else len(moves)
    if ask == "shots":
        return best_burst(chase, who, moves[: max(most, 1)])
    return best_gun(chase, who, moves) if most else HOLD


def fires_freely(chase: Chase, who: int) -> bool:
    """Whether the gunner who is being asked has nothing else to keep dice for."""
    runner, seat = chase.runners[who], seat_asked(chase)
    if seat == runner.helm:
        return False
    operators = skilled(runner.sheet, "shields") if runner.sheet.shields else ()
    return seat not in operators or any(other not in (seat, runner.helm) for other in operators)

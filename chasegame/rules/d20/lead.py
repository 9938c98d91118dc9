"""The lead's action when the way is clear."""

from functools import lru_cache

from chasegame.engine.table import Move, Table
from chasegame.rules import route
from chasegame.rules.d20 import checks, dice, tables
from chasegame.rules.d20.attacks import attack, attack_moves
from chasegame.rules.d20.control import REGAIN, regain_control
from chasegame.rules.d20.damage import take_damage
from chasegame.rules.d20.dice import BY_5, Term
from chasegame.rules.d20.movement import (
    drop_off,
    keep_pace,
    lapses,
    near,
    put_out,
    shift,
    shift_everyone,
    with_status,
)
from chasegame.rules.d20.obstacles import answer_obstacle
from chasegame.rules.d20.sheet import ExitNumbers, Sheet
from chasegame.rules.d20.state import Chase
from chasegame.rules.scene import Exit
from chasegame.rules.terms import HANGING, IN, POINT_BLANK

EXTEND, HIDE = Move("extend"), Move("hide")
_FAST_STEALTH = (Term(tables.FEAT_BONUS, "Fast Stealth", "fast-stealth"),)


def lead_turn(chase: Chase, table: Table, who: int, _: None) -> None:
    if chase.obstacle:
        answer_obstacle(chase, table, who)
    else:
        move = table.choose(who, "action", lead_moves(chase))
        _MANEUVERS[move.verb](chase, table, who, move)
    chase.runners[who].acted = True


def lead_moves(chase: Chase) -> list[Move]:
    who, runners = chase.lead, chase.runners
    lead = runners[who]
    if lead.out_of_control:
        return [REGAIN]
    if hanging := with_status(chase, HANGING):
        return [Move("shake", other) for other in hanging] + attack_moves(chase, who, hanging)
    moves = [EXTEND]
    foes = chase.foes(who)
    if foes and chase.place.cover:
        moves.append(HIDE)
    if chase.place.exits:
        moves += [Move("take", what=exit.id) for exit in route.open_exits(chase)]
    if lead.mode != "foot":
        moves += [Move("ram", other) for other in foes if runners[other].band == POINT_BLANK]
    if lead.sheet.weapons:
        moves += attack_moves(chase, who, foes)
    return moves


def _extend_range(chase: Chase, table: Table, who: int, _: Move) -> None:
    pace = table.roll(who, dice.sets_pace(checks.running(chase, who), "extend"))
    table.tell("extends", who)
    chase.each(with_status(chase, IN), keep_pace, (pace, ""))


def exit_numbers(exit: Exit) -> ExitNumbers:
    return exit.numbers.get("d20") or ExitNumbers()


def exit_roll(chase: Chase, exit: Exit) -> dice.D20[dice.Pace]:
    numbers = exit_numbers(exit)
    least = None if numbers.dc is None else dice.target(Term(numbers.dc, "the exit's minimum", "exit-dc"))
    return dice.sets_pace(checks.running(chase, chase.lead, numbers.skill), "take", least)


def _change_terrain(chase: Chase, table: Table, who: int, move: Move) -> None:
    exit = route.exit_named(chase, move.what)
    numbers = exit_numbers(exit)
    if pace := table.roll(who, exit_roll(chase, exit)):
        route.take_exit(chase, table, exit)
        chase.each(near(chase), keep_pace, (pace, numbers.skill))
        return
    table.tell("misses-exit", who, exit=exit)
    if numbers.damage is not None:
        chase.then((take_damage, who, numbers.damage))
    shift_everyone(chase, -numbers.closes)


@lru_cache(maxsize=4096)
def _hide_dc(sheet: Sheet, attitude: str, wounded: bool, band: int) -> dice.Target:
    return dice.target(
        Term(tables.PASSIVE + sheet.skills.get("notice", 0), "Notice Defense", "notice-defense"),
        *checks.modifiers(attitude, False, 0, wounded),
        Term(tables.HIDE_DC, "to lose them", "hide"),
        Term(-tables.RANGE_PENALTY[band], "range", "hide-range"),
    )


def watchers(chase: Chase) -> list[int]:
    return [who for who in with_status(chase, IN) if chase.pursues(who)]


def hide_roll(chase: Chase) -> dice.D20[tuple[int, ...]]:
    runners = chase.runners
    extra = _FAST_STEALTH if "fast-stealth" in runners[chase.lead].sheet.feats else ()
    eyes = [runners[who] for who in watchers(chase)]
    dcs = tuple([_hide_dc(each.sheet, each.attitude, each.wounded, each.band) for each in eyes])
    return dice.against_each(checks.best(chase, chase.lead, ("stealth",), False, extra), dcs, "hide")


def _lose_them(chase: Chase, table: Table, who: int, _: Move) -> None:
    results = table.roll(who, hide_roll(chase))
    chase.then(*[(_looks, other, result) for other, result in zip(watchers(chase), results, strict=True)])
    if any(results):
        table.tell("hides", who)
    else:
        table.tell("fails-to-hide", who)
        chase.then((take_damage, who, 0))


@lapses
def _looks(chase: Chase, table: Table, who: int, result: int) -> None:
    if result == BY_5:
        put_out(chase, table, who)
    else:
        shift(chase, table, who, 1 if result else -1)


def ram_roll(chase: Chase, other: int) -> dice.D20[int]:
    return dice.against(
        checks.control(chase, chase.lead, True), checks.cmd(chase.runners[other].sheet), "ram"
    )


def _ram(chase: Chase, table: Table, who: int, move: Move) -> None:
    result = table.roll(who, ram_roll(chase, move.target))
    table.tell("rams" if result else "misses-ram", who, move.target)
    if not result:
        shift_everyone(chase, -1)
        return
    if result == BY_5:
        chase.then((shift, move.target, 1))
    chase.then((take_damage, move.target, tables.RAM_DAMAGE))


def shake_roll(chase: Chase, other: int) -> dice.D20[int]:
    made = checks.best(chase, chase.lead, ("cmb",), True)
    return dice.against(made, checks.cmd(chase.runners[other].sheet), "shake")


def _shake_off(chase: Chase, table: Table, who: int, move: Move) -> None:
    if table.roll(who, shake_roll(chase, move.target)):
        drop_off(chase, table, move.target, "shaken-off")
        chase.then((take_damage, move.target, 0))
    else:
        table.tell("clings", move.target)


_MANEUVERS = {
    "extend": _extend_range,
    "take": _change_terrain,
    "hide": _lose_them,
    "ram": _ram,
    "attack": attack,
    "shake": _shake_off,
    "regain": regain_control,
}

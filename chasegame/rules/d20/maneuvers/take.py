"""Change Terrain."""

from chasegame.engine.table import Maneuver, Move, Table
from chasegame.rules import route
from chasegame.rules.d20 import checks, dice, menus
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.dice import Term
from chasegame.rules.d20.movement import keep_pace, near, shift_everyone
from chasegame.rules.d20.sheet import ExitNumbers
from chasegame.rules.d20.state import Chase
from chasegame.rules.scenario import Exit


def exit_numbers(exit: Exit) -> ExitNumbers:
    return exit.numbers.get("d20") or ExitNumbers()


def _roll(chase: Chase, who: int, move: Move) -> dice.D20[dice.Pace]:
    numbers = exit_numbers(route.exit_named(chase, move.what))
    least = None if numbers.dc is None else dice.target(Term(numbers.dc, "the exit's minimum", "exit-dc"))
    return dice.sets_pace(checks.running(chase, who, numbers.skill), "take", least)


def _take(chase: Chase, table: Table, who: int, move: Move, pace: dice.Pace) -> None:
    exit = route.exit_named(chase, move.what)
    numbers = exit_numbers(exit)
    if pace:
        route.take_exit(chase, table, exit)
        chase.each(near(chase), keep_pace, (pace, numbers.skill))
        return
    table.tell("misses-exit", who, exit=exit)
    shift_everyone(chase, -numbers.closes)
    if numbers.damage is not None:
        chase.then(take_damage, who, Blow(numbers.damage, "missed-exit"))


TAKE = Maneuver(
    "take", menus.CLEAR_WAY, options=route.exit_moves, roll=_roll, resolve=_take, tells=["misses-exit"]
)

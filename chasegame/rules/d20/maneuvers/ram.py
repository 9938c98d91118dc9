"""Ram."""

from chasegame.engine.table import Maneuver, Move, Options, Table, cached_move
from chasegame.rules.d20 import checks, dice, figures, menus
from chasegame.rules.d20.damage import Blow, take_damage
from chasegame.rules.d20.dice import BY_5
from chasegame.rules.d20.movement import shift, shift_everyone
from chasegame.rules.d20.state import Chase
from chasegame.rules.terms import POINT_BLANK


def _targets(chase: Chase, who: int, seat: int) -> Options:
    if chase.runners[who].mode == "foot":
        return "You cannot ram on foot."
    touching = [other for other in chase.foes(who) if chase.runners[other].band == POINT_BLANK]
    return [cached_move("ram", other) for other in touching] or "That only works at Point Blank."


def _roll(chase: Chase, who: int, move: Move) -> dice.D20[int]:
    return dice.against(
        checks.control(chase, who, True), checks.cmd(chase.runners[move.target].sheet, "ram-dc"), "ram"
    )


def _ram(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    table.tell("rams" if result else "misses-ram", who, move.target)
    if not result:
        shift_everyone(chase, -1)
        return
    chase.then(take_damage, move.target, Blow(figures.RAM_DAMAGE, "ram-damage"))
    if result == BY_5:
        chase.then(shift, move.target, 1)


RAM = Maneuver(
    "ram", menus.CLEAR_WAY, options=_targets, roll=_roll, resolve=_ram, tells=["rams", "misses-ram"]
)

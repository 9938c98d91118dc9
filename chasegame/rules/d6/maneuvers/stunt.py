"""Stunts, which are declared with the heading and rolled after the speed segment, and approaches."""

from chasegame.engine.dice import Roll
from chasegame.engine.table import NOBODY, Maneuver, Move, Options, Table
from chasegame.rules import approaching, stunts
from chasegame.rules.d6 import menus, pools
from chasegame.rules.d6.fire import fire_segment
from chasegame.rules.d6.state import Chase
from chasegame.rules.parties import fronting
from chasegame.rules.pieces import Stunt


def _options(chase: Chase, who: int, seat: int) -> Options:
    undeclared = not chase.runners[who].stunt
    return stunts.options(
        chase, who, [each for each in stunts.at_hand(chase, who) if each.free or undeclared]
    )


def _roll(chase: Chase, who: int, move: Move) -> Roll[int] | None:
    stunt = stunts.repertoire(chase, who)[move.what]
    return stunts.roll_for(chase, who, stunt) if stunt.free else None


def _declare(chase: Chase, table: Table, who: int, move: Move, grade: int | None) -> None:
    runner, stunt = chase.runners[who], stunts.repertoire(chase, who)[move.what]
    stunts.pay(chase, who, stunt)
    if stunt.free:
        stunts.come_off(chase, table, who, stunt, move.target, grade)
        return
    runner.stunt, runner.mark = stunt.id, move.target
    runner.act(pools.stunt_code(runner.sheet, stunt.checks["d6"].skill)[0] if stunt.checks else 0)
    member = chase.party.front if chase.party and who == chase.lead else NOBODY
    chase.fit_in(fire_segment, attempt, who, (stunt, member))


def attempt(chase: Chase, table: Table, who: int, declared: tuple[Stunt, int]) -> None:
    """It is lost if its runner or its target has gone, or if a change of lead has taken it away."""
    runner, (stunt, member) = chase.runners[who], declared
    there = member == NOBODY or fronting.call(chase, member)
    target, able = runner.mark, there and stunts.repertoire(chase, who).get(runner.stunt) is stunt
    if able and not (stunt.aimed and (target == NOBODY or not chase.runners[target].in_chase)):
        roll = stunts.roll_for(chase, who, stunt)
        grade = table.roll(who, roll) if roll else stunts.FAILURE if stunt.checks else None
        stunts.come_off(chase, table, who, stunt, target, grade)
    runner.stunt, runner.mark = "", NOBODY


def _note(chase: Chase, who: int, move: Move) -> str:
    stunt = stunts.repertoire(chase, who)[move.what]
    needs = roll.needs() if (roll := stunts.roll_for(chase, who, stunt)) else ""
    return needs if stunt.free else " and ".join(filter(None, (needs, "one action spent")))


STUNT = Maneuver(
    "stunt", menus.LEADING, menus.FOLLOWING, options=_options, roll=_roll, resolve=_declare, note=_note
)
PRESS, APPROACH = approaching.maneuvers(menus.APPROACH)

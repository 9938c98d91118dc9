"""What only a party can do: change its orders, and make a stand, which is timed as a stunt is."""

from chasegame.engine.table import PILOT, Maneuver, Move, Options, Table
from chasegame.rules.d6 import menus
from chasegame.rules.d6.fire import fire_segment
from chasegame.rules.d6.state import STANDING, Chase
from chasegame.rules.parties import fronting, orders, stand


def _options(chase: Chase, who: int, seat: int) -> Options:
    if chase.party and who == chase.lead and chase.runners[who].stunt:
        return "You have already declared a stunt or a stand this round."
    return stand.options(chase, who, seat)


def _declare(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    chase.runners[who].stunt = STANDING
    chase.runners[who].act(PILOT)
    chase.fit_in(fire_segment, _make, who, move)


def _make(chase: Chase, table: Table, who: int, move: Move) -> None:
    """It lapses if its member has been lost, or if nobody is near any more."""
    if stand.is_open(chase, move) and fronting.call(chase, chase.scenario.member_ids[move.what]):
        stand.resolve(chase, table, who, move, table.roll(who, stand.roll(chase, who, move)))
    chase.runners[who].stunt = ""


def _note(chase: Chase, who: int, move: Move) -> str:
    return f"{stand.roll(chase, who, move).needs()} and one action spent"


KEEP, ASSIST, FIGHT, CARRY, PICK_UP, LEAVE = orders.maneuvers(menus.ORDERS, menus.RESCUE)
STAND = Maneuver(
    "stand", menus.LEADING,
    options=_options, resolve=_declare, note=_note, detail=stand.detail, tells=stand.TELLS, party=True,
)  # fmt: skip

"""Joins a party's rules to a chase."""

from collections.abc import Sequence

from chasegame.engine.dice import Roll, T
from chasegame.engine.table import Menu, Move, Table
from chasegame.rules.chase import Chase, PartyRules
from chasegame.rules.parties import fronting, losses, rolling
from chasegame.rules.parties.state import LEAD


class Parties(PartyRules):
    def muster(self, chase: Chase) -> None:
        fronting.muster(chase)

    def table(self, chase: Chase, table: Table) -> Table:
        return rolling.PartyTable(chase, table)

    def regroup(self, chase: Chase, table: Table) -> None:
        if isinstance(table, rolling.PartyTable) and table.left_all_in_order():
            return
        if chase.runners[LEAD].disabled and not chase.ending:
            losses.fall(chase, table)
        fronting.regroup(chase)

    def moves(self, chase: Chase, menu: Menu[Chase], seat: int) -> Sequence[Move]:
        return rolling.offered(chase, menu, seat)

    def making(self, chase: Chase, menu: Menu[Chase], move: Move) -> tuple[Chase, str]:
        return rolling.making(chase, menu, move)

    def owned(self, chase: Chase, roll: Roll[T]) -> Roll[T]:
        return rolling.owned(chase, roll)

    def settle(self, chase: Chase, table: Table, catchers: Sequence[int]) -> bool:
        if not chase.runners[LEAD].disabled:
            losses.catch(chase, table, catchers)
            return bool(chase.ending)
        if losses.is_last_able(chase):
            losses.fall(chase, table)
            return False
        return True

    def leave_fallen(self, chase: Chase, table: Table) -> None:
        losses.leave_fallen(chase, table)

    def account(self, chase: Chase, table: Table, whole: bool) -> None:
        losses.account(chase, table, whole)

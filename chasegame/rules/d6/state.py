"""A runner under the D6 rules."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase as AnyChase
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.dice import Pace
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.runner import COUNT, FLAG, Legal, copyable
from chasegame.rules.runner import Runner as AnyRunner
from chasegame.rules.terms import LONG

AWAY, TOWARD = "away", "toward"
STANDING = "(stand)"  # in place of a declared stunt's id


class Order(NamedTuple):
    """One character's declared shots."""

    seat: int
    weapon: int  # its place in the sheet's arms
    target: int
    shots: int  # still to fire
    heading: str  # for a fixed weapon only


@lru_cache(maxsize=4096)
def _revised(orders: tuple[Order, ...], seat: int, shots: int) -> tuple[Order, ...]:
    kept = [order for order in orders if shots or order.seat != seat]
    return tuple(order._replace(shots=shots) if order.seat == seat else order for order in kept)


class Hit(NamedTuple):
    """A shot or a collision whose damage has not landed yet."""

    damage: Code
    shields: int  # what a Shields roll must reach
    rule: str  # which says so
    by: int = 0  # the team of any rival who fired it


@lru_cache(maxsize=4096)
def _acted(actions: tuple[int, ...], seat: int, count: int) -> tuple[int, ...]:
    return (*actions[:seat], actions[seat] + count, *actions[seat + 1 :])


@copyable
@dataclass(slots=True)
class Runner(AnyRunner):
    sheet: Sheet
    lost: int = 0  # dice off its Speed and Maneuverability codes
    heavy: bool = False
    rattled: bool = False  # until its next Speed roll
    # The rest last a round at most.
    heading: str = ""
    piloting: bool = False
    moved: bool = False  # it has made its Speed roll
    helm: int = 0  # the seat that flies
    operator: int = 0  # the seat that works the shields
    actions: tuple[int, ...] = ()  # by seat; empty until somebody acts
    orders: tuple[Order, ...] = ()
    evasion: Pace | tuple[()] = ()
    hits: tuple[Hit, ...] = ()
    catching: bool = False
    stunt: str = ""  # declared, and still to be rolled
    mark: int = NOBODY  # whom that is aimed at

    def taken(self, seat: int) -> int:
        return self.actions[seat] if self.actions else 0

    def act(self, seat: int, count: int = 1) -> None:
        self.actions = _acted(self.actions or (0,) * len(self.sheet.seats), seat, count)

    def order_of(self, seat: int) -> Order:
        for order in self.orders:
            if order.seat == seat:
                return order
        raise KeyError(seat)

    def revise(self, order: Order, shots: int) -> None:
        """Leave one of its orders with so many shots to fire. With none, it is struck out."""
        self.orders = _revised(self.orders, order.seat, shots)

    def stand_down(self) -> None:
        self.helm = self.operator = 0
        self.actions = self.orders = ()
        self.moved, self.stunt, self.mark = False, "", NOBODY

    def legal(self) -> Legal:
        bands = range(LONG + 1)
        return AnyRunner.legal(self) | {"band": bands, "lost": COUNT, "heavy": FLAG, "rattled": FLAG}

    def injury(self) -> float:
        return self.lost + 0.3 * self.rattled


Chase = AnyChase[Runner]

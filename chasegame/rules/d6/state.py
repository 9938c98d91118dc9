"""A runner under the D6 rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase as AnyChase
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.dice import WEAR, Harm, Pace
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.runner import Runner as AnyRunner
from chasegame.rules.runner import copyable

AWAY, TOWARD = "away", "toward"


class Order(NamedTuple):
    """One character's declared shots."""

    seat: int
    weapon: int  # its place in the sheet's arms
    target: int
    shots: int  # still to fire
    heading: str  # for a fixed weapon only


class Hit(NamedTuple):
    """A shot or a collision whose damage has not landed yet."""

    damage: Code
    shields: int  # what a Shields roll must reach
    rule: str  # which says so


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
    helm: int = 0  # the seat that flies
    operator: int = 0  # the seat that works the shields
    actions: tuple[int, ...] = ()  # by seat; empty until somebody acts
    orders: tuple[Order, ...] = ()
    evasion: Pace | tuple[()] = ()
    hits: tuple[Hit, ...] = ()
    catching: bool = False

    def taken(self, seat: int) -> int:
        return self.actions[seat] if self.actions else 0

    def act(self, seat: int, count: int = 1) -> None:
        actions = list(self.actions or (0,) * len(self.sheet.seats))
        actions[seat] += count
        self.actions = tuple(actions)

    def stand_down(self) -> None:
        self.helm = self.operator = 0
        self.actions = self.orders = ()

    def wear(self) -> float:
        return WEAR[Harm.LIGHT] * self.lost + WEAR[Harm.RATTLED] * self.rattled

    def blur(self, resting: bool) -> None:
        self.lost, self.heavy, self.rattled = 0, False, False

    def rebind(self, indexes: Mapping[int, int]) -> None:
        if self.orders:
            self.orders = tuple(
                [order._replace(target=indexes.get(order.target, NOBODY)) for order in self.orders]
            )


Chase = AnyChase[Runner]

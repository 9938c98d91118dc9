"""What a graph is made of. `graph.py` unfolds these, and `outlook.py` values them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count
from typing import NamedTuple

from chasegame.analysis.foresight import toll
from chasegame.engine.table import Move
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect
from chasegame.rules.pieces import Conditions
from chasegame.rules.runner import Runner
from chasegame.rules.terms import BANDS, EndingKind

AFAR = len(BANDS)  # the gap to a follower who is not in the chase


class Chance:
    """Each arm is where it leads, how likely it is, and the harm done on the way, in runner 0's favour."""

    __slots__ = ("arms", "mishap")

    def __init__(self, arms: Sequence[tuple["Node", float, float]], mishap: float = 0.0) -> None:
        self.arms = arms
        self.mishap = mishap  # the chance that first the lead is wrecked with no help from this follower


class Gate(NamedTuple):
    needs: Conditions
    role: int


class Pick:
    __slots__ = ("who", "free", "gated")

    def __init__(self, who: int, free: Sequence["Node"], gated: Sequence[tuple[Gate, "Node"]]) -> None:
        self.who, self.free, self.gated = who, free, gated


class Attempt:
    """A stunt or an unlikely reply, which is unfolded only once some view allows it."""

    __slots__ = ("pair", "move", "node")

    def __init__(self, pair: Chase, move: Move) -> None:
        self.pair, self.move = pair, move
        self.node: Node | None = None


class Deed:
    """A change to things or to the route. What follows is unfolded when a view says what sheets it leaves."""

    __slots__ = ("effect", "role", "pair", "onward")

    def __init__(self, effect: Effect, role: int, pair: Chase) -> None:
        self.effect, self.role, self.pair = effect, role, pair
        self.onward: dict[frozenset[str], Node] = {}


class Rest:
    """The pause between two rounds, or between two events."""

    __slots__ = ("pair", "name", "fitted", "opened")

    def __init__(self, pair: Chase) -> None:
        self.pair = pair
        runners = [each.values()[1:] for each in pair.runners]  # the rest of the name says which sheets
        self.name = repr((pair.roles, sorted(pair.world.held), runners, pair.order))
        self.fitted: dict[frozenset[str], Rest] = {pair.world.held: self}
        self.opened: dict[Hashable, Node] = {}


class Swap(NamedTuple):
    """The lead has changed, so the next round is seen from the other side."""

    rest: "Node"


class Loss(NamedTuple):
    """Of some of a party."""

    lost: toll.Lost
    onward: "Node"


class Over(NamedTuple):
    kind: EndingKind | None  # none if this follower is gone, and others may not be
    won: bool  # by runner 0
    gap: int
    roles: Sequence[int]


Node = Chance | Pick | Attempt | Deed | Rest | Swap | Loss | Over
Rests = dict[Hashable, Rest]


class Nodes(dict[Hashable, Node]):
    """Few runners and settings make very many pairs, so a key holds only a number for each."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = defaultdict(count().__next__)

    def key(self, first: Runner, second: Runner, setting: Hashable) -> Hashable:
        numbers = self.numbers
        return numbers[first.values()], numbers[second.values()], numbers[setting]

    def clear(self) -> None:
        super().clear()
        self.numbers.clear()


def gap(pair: Chase) -> int:
    follower = pair.runners[1 - pair.lead]
    return follower.band if follower.in_chase else AFAR


def over(pair: Chase, kind: EndingKind | None, won: bool) -> Over:
    return Over(kind, won, gap(pair), pair.roles)

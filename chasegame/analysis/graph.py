"""One round of a lead and one follower, unfolded once and kept.

Positions are blurred after every step, so a graph stays small and serves every round. The harm that
blurring forgets is kept on the way in, as a shift of the odds.
"""

from collections.abc import Hashable, Sequence
from typing import Never

from chasegame.analysis.pairs import WhatIf
from chasegame.engine.branching import Branching, Fork, Told
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import Choice, Move
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Place
from chasegame.rules.terms import GONE, WAITING

ROLL, LEAD_PICKS, FOLLOWER_PICKS, HARM, TURN, REST, OVER = range(7)
_NOTHING: frozenset[Never] = frozenset()


class Node:
    __slots__ = ("kind", "children", "weights")

    def __init__(self, kind: int, children: Sequence["Node"] = (), weights: Sequence[float] = ()) -> None:
        self.kind, self.children, self.weights = kind, children, weights


class Turn(Node):
    """An exit has been taken. The rest of the round is shared with the paths that stay."""

    __slots__ = ("place",)

    def __init__(self, child: Node, place: Place) -> None:
        super().__init__(TURN, (child,))
        self.place = place


class Rest(Node):
    """The pause between two rounds."""

    __slots__ = ("pair", "opened")

    def __init__(self, pair: WhatIf) -> None:
        super().__init__(REST)
        self.pair = pair
        self.opened: dict[Place, Node] = {}


LEAD_WINS, LEAD_LOSES = Node(OVER, (), (1.0,)), Node(OVER, (), (0.0,))


def cut(chase: Chase, follower: int) -> WhatIf:
    """A pair that has forgotten what round it is, and how far along the route."""
    pair = WhatIf.pair(chase, follower)
    pair.round, pair.stay, pair.ahead, pair.runners[1].due = 0, 0, None, 0
    if pair.used:
        pair.used = frozenset(exit for exit in pair.used if exit[0] == pair.place.id)
    return pair


def _shortlist(pair: WhatIf, choice: Choice) -> Sequence[Move]:
    return pair.look_ahead.shortlist(pair, choice)


def _join(fork: Fork, children: list[Node]) -> Node:
    if not fork.outcomes:
        distinct = list(dict.fromkeys(children))
        return Node(FOLLOWER_PICKS if fork.who else LEAD_PICKS, distinct) if distinct[1:] else children[0]
    whole = sum([weight for _, weight in fork.outcomes])
    weights: dict[Node, float] = {}
    for child, (_, weight) in zip(children, fork.outcomes, strict=True):
        weights[child] = weights.get(child, 0.0) + weight / whole
    return Node(ROLL, tuple(weights), tuple(weights.values())) if len(weights) > 1 else children[0]


class Graph:
    def __init__(self) -> None:
        self.nodes: dict[Hashable, Node] = {}
        self.table: Branching[WhatIf] = Branching(_shortlist, rough=True)

    def node(self, pair: WhatIf, told: Told | None = None) -> Node:
        """Takes over `pair`, and changes it."""
        lead, follower = pair.runners
        if pair.ending:
            return LEAD_LOSES
        if follower.status == GONE:
            return LEAD_WINS
        # The lead's own next steps may still need to know that it has taken an exit.
        if (place := pair.turning) and pair.next_step[1] != pair.lead:
            pair.turning, pair.used = None, _NOTHING
            return Turn(self.node(pair), place)
        resting, blur = pair.resting, pair.look_ahead.blur
        harm = blur(follower, resting) - blur(lead, resting)
        pair.drawn = _NOTHING
        if not pair.scenario.is_duel:
            pair.order = (0, 1)
        if resting:
            pair.place, pair.used = pair.scenario.places[0], _NOTHING
        key = pair.key()
        node = self.nodes.get(key)
        if node is None:
            self.nodes[key] = node = Rest(pair) if resting else self.table.unfold(pair, self.node, _join)
        return Node(HARM, (node,), (harm,)) if harm else node

    def open(self, rest: Rest, place: Place) -> Node:
        """The round that follows a pause, played in this place."""
        pair = rest.pair.copy()
        pair.place = place
        if pair.runners[1].status == WAITING:
            rule_set(pair.rules.name).come_in(pair, SILENT, 1)
        rule_set(pair.rules.name).open_round(pair, SILENT)
        rest.opened[place] = node = self.node(pair)
        return node


class SharpGraph:
    """The rest of this round with real wounds, real dice and every move, before the blur takes over."""

    def __init__(self, blurred: Graph) -> None:
        self.blurred = blurred
        self.nodes: dict[Hashable, Node] = {}
        self.table: Branching[WhatIf] = Branching(lambda pair, choice: choice.moves, rough=True)

    def node(self, pair: WhatIf, steps: int) -> Node:
        if not steps or pair.resting or pair.runners[1].status == GONE:
            return self.blurred.node(pair)
        key = pair.key(), steps
        if key not in self.nodes:
            self.nodes[key] = self.table.unfold(pair, lambda after, _: self.node(after, steps - 1), _join)
        return self.nodes[key]

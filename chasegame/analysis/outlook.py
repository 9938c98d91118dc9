"""The lead's chance of winning against one follower, from a place in a graph and the rounds left."""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import mul

from chasegame.analysis.graph import HARM, LEAD_PICKS, OVER, ROLL, TURN, Graph, Node, Rest, Turn
from chasegame.rules.scenario import Place, Scenario
from chasegame.rules.terms import HANGING, IN

Known = dict[str, dict[str, float]]  # by pause, then by the next place and the rounds left

FARTHEST = 10  # rounds; a later finish line counts as this far off
MOST_GRAPHS = 24  # sheets times places; past this, look no farther along the route than the next place
_HARM_WORTH = 0.2  # for each round left to exploit it, up to four

# What a short-sighted player makes of each range.
_BY_BAND = (0.25, 0.5, 0.68, 0.8, 0.88)
_WHEN_OUT, _WHEN_HELD = 0.72, 0.12


class View:
    """Values for one round, given how many follow it and where the next is played."""

    def __init__(self, outlook: "Outlook", left: int, onward: Sequence[tuple[float, Place]], exits: bool):
        self.outlook, self.left, self.onward, self.exits = outlook, left, onward, exits
        self.harm_worth = _HARM_WORTH * min(left + 0.5, 4)
        self.values: dict[Node, float] = {}

    def value(self, node: Node) -> float:
        kind = node.kind
        if kind == OVER:
            return node.weights[0]
        if kind >= TURN:
            if isinstance(node, Rest):
                return self.rest(node) if self.left else 1.0
            assert isinstance(node, Turn)
            return (self.outlook.now(node.place, self.left) if self.exits else self).recall(node.children[0])
        values, found = self.values, []
        for child in node.children:
            value = values.get(child)
            if value is None:
                values[child] = value = self.value(child)
            found.append(value)
        if kind == ROLL:
            return float(sum(map(mul, node.weights, found)))
        if kind == HARM:
            shift = self.harm_worth * node.weights[0]
            favour = found[0] * (1 + shift if shift > 0 else 1 / (1 - shift))
            return favour / (favour + 1 - found[0])
        return max(found) if kind == LEAD_PICKS else min(found)

    def recall(self, node: Node) -> float:
        """The same as `value`, remembered if the node is one that the graph keeps."""
        if node.kind in (HARM, TURN):
            return self.value(node)
        if node not in self.values:
            self.values[node] = self.value(node)
        return self.values[node]

    def rest(self, rest: Rest) -> float:
        total = 0.0
        for chance, place in self.onward:
            total += chance * self.outlook.after(rest, place, self.left - 1)
        return total


class Glance(View):
    """Sees to the end of this round, and judges that by range alone."""

    def rest(self, rest: Rest) -> float:
        follower = rest.pair.runners[1]
        if follower.status == IN:
            return _BY_BAND[int(follower.band)]
        return _WHEN_HELD if follower.status == HANGING else _WHEN_OUT


class Outlook:
    def __init__(self, scenario: Scenario, rules: str, sheets: int) -> None:
        self.scenario, self.graph = scenario, Graph()
        self.roams = sheets * len(scenario.places) <= MOST_GRAPHS
        self._views: dict[tuple[Place | None, int, bool], View] = {}
        self._sheets = {runner.sheets[rules]: who for who, runner in enumerate(scenario.cast)}
        self._places = {place: at for at, place in enumerate(scenario.places)}
        self._pages: dict[Rest, dict[str, float]] = {}
        self.read: Callable[[], Known] = dict  # what was worked out in earlier games
        self.learned = 0

    @cached_property
    def known(self) -> Known:
        return self.read()

    def after(self, rest: Rest, place: Place, left: int) -> float:
        """The value of a pause, if the next round is in this place and so many follow it."""
        if (page := self._pages.get(rest)) is None:
            self._pages[rest] = page = self._page(rest)
        at = self._places.get(place)  # none if a game master has altered it
        if (line := f"{at} {left}") in page:
            return page[line]
        value = self.later(place, left).recall(rest.opened.get(place) or self.graph.open(rest, place))
        if at is not None:
            page[line] = value
            self.learned += 1
        return value

    def _page(self, rest: Rest) -> dict[str, float]:
        runners = [(self._sheets.get(each.sheet), *each.values()[1:]) for each in rest.pair.runners]
        if any(sheet is None for sheet, *_ in runners):
            return {}
        return self.known.setdefault(repr((runners, rest.pair.order)), {})

    def now(self, bound_for: Place | None, left: int) -> View:
        """This round, when the place of the next is known. Without one, a glance."""
        key = bound_for, min(left, FARTHEST if bound_for else 4), True
        if key not in self._views:
            onward = [(1.0, bound_for)] if bound_for else []
            self._views[key] = (View if bound_for else Glance)(self, key[1], onward, bool(bound_for))
        return self._views[key]

    def later(self, place: Place, left: int) -> View:
        """A later round. Rather than count the rounds spent here, move on at the same rate by chance."""
        key = place, left, False
        if key not in self._views:
            moving = 1 / place.rounds if place.rounds and self.roams else 0.0
            onward = [(moving / len(place.next), self.scenario.place_named[name]) for name in place.next]
            likely = [(chance, where) for chance, where in ((1 - moving, place), *onward) if chance]
            self._views[key] = View(self, left, likely, self.roams)
        return self._views[key]

    def values_kept(self) -> int:
        return sum(len(view.values) for view in self._views.values())

    def forget_present(self) -> None:
        self._views = {key: view for key, view in self._views.items() if not key[2]}

    def forget_graph(self) -> None:
        """The values of the pauses are kept, so only the present round is ever unfolded again."""
        for rest in self._pages:
            rest.opened.clear()  # the only cycles, so this frees the rest at once
        self.graph.nodes.clear()
        self._views.clear()
        self._pages.clear()

"""Weighs real positions and moves. The lead's chance is the product of its chances against each pursuer."""

from collections.abc import Sequence
from threading import RLock

from chasegame.analysis.graph import SharpGraph, cut
from chasegame.analysis.outlook import Outlook
from chasegame.analysis.pairs import WhatIf
from chasegame.engine.branching import Branching, Fork
from chasegame.engine.table import Choice, Move
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import GONE, WAITING

# How far an opponent sees. Every budget is a count, so that it plays the same on any machine.
GLANCE, FAR, SHARP = range(3)
_SHARP_STEPS, _MOST_SHARP_NODES = 4, 15_000
_MOST_WEIGHT = 900_000  # nodes and values kept; past this they are dropped, so that memory stays flat
_NODE_WEIGHT, _WEIGH_EVERY = 5, 500  # a node takes the room of so many values; decisions between weighings
_MOST_PURSUERS = 8  # the nearest so many are weighed
_MOST_SHEETS = 6  # past so many different sheets, a pursuer is judged at a glance


def _expected(fork: Fork, values: list[float]) -> float:
    weights = [weight for _, weight in fork.outcomes]
    return sum([weight * value for weight, value in zip(weights, values, strict=True)]) / float(sum(weights))


class Judge:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        sheets = dict.fromkeys(runner.sheets[rules] for runner in scenario.cast)
        self.studied = set(list(sheets)[: _MOST_SHEETS + 1])
        self.outlook = Outlook(scenario, rules, max(1, len(self.studied) - 1))
        self.sharp = SharpGraph(self.outlook.graph)
        self.decisions = 0
        self.lock = RLock()  # a game prepares in the background while its player reads

    def chances(self, chase: Chase, choice: Choice, sight: int, pack: bool = False) -> list[float]:
        """The present lead's chance after each move. A pursuer counts itself alone, unless `pack`."""
        rivals = [choice.who] if chase.pursues(choice.who) and not pack else self._pursuers(chase)
        start = WhatIf.of(chase)
        move: Move

        def leaf(after: Chase, _: object) -> float:
            return self._product(after, rivals, sight)

        table: Branching[WhatIf] = Branching(lambda *_: [move])
        found = []
        with self.lock:
            self._tidy()
            scale = self._latecomers(chase) if pack else 1.0
            for move in choice.moves:  # noqa: B007 - the table reads it
                # Rounded, because the last digits of a sum differ between versions of Python.
                found.append(round(scale * table.unfold(start, leaf, _expected), 9))
        return found

    def chance(self, chase: Chase) -> float:
        """The present lead's chance as things stand."""
        with self.lock:
            return self._product(chase, self._pursuers(chase), FAR) * self._latecomers(chase)

    def _tidy(self) -> None:
        self.decisions += 1
        if self.decisions % _WEIGH_EVERY == 0:
            heavy = _NODE_WEIGHT * len(self.outlook.graph.nodes) + self.outlook.values_kept() > _MOST_WEIGHT
            if heavy or len(self.sharp.nodes) > _MOST_SHARP_NODES:
                self.outlook.forget_present()
                self.sharp.nodes.clear()
            if heavy:
                self.outlook.forget_graph()

    def _latecomers(self, chase: Chase) -> float:
        """The lead's chance against those still waiting, if each came in when due to find it fresh."""
        runners, counted = chase.runners, self._pursuers(chase)
        due = [
            who for who in chase.followers if runners[who].due and chase.pursues(who) and who not in counted
        ]
        product = 1.0
        for who in due[:_MOST_PURSUERS]:
            fresh = Chase(chase.scenario, chase.rules)
            fresh.place, fresh.round = chase.place, min(runners[who].due - 1, chase.scenario.rounds)
            product *= self._product(fresh, [who], FAR)
        return product

    def _pursuers(self, chase: Chase) -> list[int]:
        """Those at large, or else those who will therefore come in next round."""
        runners = chase.runners
        left = [who for who in chase.followers if chase.pursues(who) and runners[who].status != GONE]
        found = [who for who in left if runners[who].status != WAITING] or left
        return sorted(found, key=lambda who: runners[who].band)[:_MOST_PURSUERS]

    def _product(self, chase: Chase, rivals: Sequence[int], sight: int) -> float:
        if chase.ending:
            return float(chase.ending.kind == "outlasted")
        left = chase.scenario.rounds - chase.round
        bound_for = route.next_place(chase) or chase.place
        product = 1.0
        for who in rivals:
            studied = sight != GLANCE and chase.runners[who].sheet in self.studied
            node = self.sharp.node(cut(chase, who), _SHARP_STEPS if sight == SHARP else 0)
            product *= self.outlook.now(bound_for if studied else None, left).recall(node)
        return product

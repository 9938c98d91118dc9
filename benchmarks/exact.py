"""Solves a duel exactly, for any pair of policies or for perfect play."""

from chasegame.analysis.opponent import Opponents
from chasegame.engine.branching import Branching
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set


class Solver:
    def __init__(self, scenario, rules):
        self.start = Chase(scenario, rule_set(rules))
        self.opponents = Opponents(scenario, rules)
        self.best = {}

    def perfect(self, chase):
        return self._value(chase, self.best, Branching(lambda chase, choice: choice.moves))

    def lead_wins(self, lead, pursuer):
        def consider(chase, choice):
            who, moves = choice.who, choice.moves
            policy = pursuer if who else lead
            if policy != "perfect":
                return [self.opponents.choose(policy, chase, choice, 0.0)]
            asking = chase.rewound()

            def after(move):
                value = Branching(move).unfold(asking, lambda state, _: self.perfect(state), _join)
                return round(value, 12)

            return [(min if who else max)(moves, key=after)]

        return self._value(self.start, {}, Branching(consider))

    def _value(self, chase, memo, table):
        if chase.ending:
            return chase.ending.stars / 3
        key = chase.key()
        if key not in memo:
            memo[key] = table.unfold(chase, lambda after, _: self._value(after, memo, table), _join)
        return memo[key]


def _join(fork, values):
    if not fork.outcomes:
        return min(values) if fork.who else max(values)
    weights = [weight for _, weight in fork.outcomes]
    return sum(weight * value for weight, value in zip(weights, values, strict=True)) / sum(weights)

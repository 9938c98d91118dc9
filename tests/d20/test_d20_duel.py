"""The sample duel, against figures from an independent solver."""

import random

import pytest
from support import SAMPLES, ended

from chasegame.engine.branching import Branching
from chasegame.engine.sampling import Sampling
from chasegame.rules.chase import Chase
from chasegame.rules.d20.ruleset import RULESET
from chasegame.scenario.loader import load

DUEL = load(SAMPLES / "duel.toml")


def test_the_autopilots_solved_exactly():
    table, known = Branching(lambda *question: [RULESET.autopilot(*question)]), {}

    def value(chase):
        if ended(chase):
            return float(chase.ending.winner == "lead")
        key = chase.key()
        if key not in known:
            known[key] = sum(value(after) * chance for after, chance in table.unfold(chase, leaf, join))
        return known[key]

    def leaf(chase, told):
        return [(chase, 1.0)]

    def join(fork, branches):
        whole = sum(weight for _, weight in fork.outcomes)
        pairs = zip(fork.outcomes, branches, strict=True)
        return [(after, chance * weight / whole) for (_, weight), paths in pairs for after, chance in paths]

    assert value(Chase(DUEL, RULESET)) == pytest.approx(0.553542, abs=5e-7)


def test_random_play_sampled():
    """Solving this one exactly takes a minute."""
    dice, runs, wins = random.Random(1), 20_000, 0
    table = Sampling(dice.random, lambda who, menu, moves, seat: dice.choice(moves))
    for _ in range(runs):
        chase = Chase(DUEL, RULESET)
        chase.run(table)
        wins += chase.ending.winner == "lead"
    assert wins / runs == pytest.approx(0.727886, abs=0.01)  # three standard errors

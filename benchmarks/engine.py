"""Random play through the engine, beside OpenSpiel's fastest Python game."""

import random
import time

import pyspiel
from common import DUEL, show
from open_spiel.python.games import kuhn_poker  # noqa: F401 - registers the game

from chasegame.engine.sampling import Sampling
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.scenario import library


class Counting(Sampling):
    """Counts rolls, and choices that were not forced."""

    steps = 0

    def roll(self, who, roll):
        self.steps += 1
        return super().roll(who, roll)

    def choose(self, who, menu, moves, seat):
        self.steps += len(moves) > 1
        return super().choose(who, menu, moves, seat)


def _play(start, table_kind, chases):
    chance = random.Random(1).random
    table = table_kind(chance, lambda who, menu, moves, seat: moves[int(chance() * len(moves))])
    began = time.process_time()
    for _ in range(chases):
        start.copy().run(table)
    return table, time.process_time() - began


def ours(name, rules, chases):
    """The same seeded chases twice: once to count the steps, and once to time them."""
    start = Chase(library.find(name), rule_set(rules))
    return _play(start, Counting, chases)[0].steps / _play(start, Sampling, chases)[1]


def kuhn():
    game, chance, steps = pyspiel.load_game("python_kuhn_poker"), random.Random(1).random, 0
    began = time.process_time()
    for _ in range(15_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes = state.chance_outcomes()
                state.apply_action(outcomes[int(chance() * len(outcomes))][0])
            else:
                actions = state.legal_actions()
                state.apply_action(actions[int(chance() * len(actions))])
            steps += 1
    return steps / (time.process_time() - began)


def measure():
    cases = [("the sample duel", str(DUEL), "d20", 10_000)]
    cases += [("rooftops", "rooftops", rules, 1500) for rules in ("d20", "narrative", "d6")]
    turns = [[kuhn(), *(ours(*case[1:]) for case in cases)] for _ in range(3)]
    peer, *speeds = map(max, zip(*turns, strict=True))
    rows = [("`python_kuhn_poker`, random play", f"{peer:,.0f} steps a second")]
    for (label, _, rules, _), speed in zip(cases, speeds, strict=True):
        rows.append((f"Random play of {label}, {rules}", f"{speed:,.0f} steps a second, {speed / peer:.1f}x"))
    return rows


if __name__ == "__main__":
    show(measure())

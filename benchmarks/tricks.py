"""What each ready-made's trick is worth at its best moment and at its worst.

Its runner meets a twin with no tricks, on a clear road, from each band and with few or many rounds left.
It tries the trick at once, or never. A d20 lead is Cautious for it; everything else is the autopilot's.
"""

import random

from common import show

from chasegame.engine.sampling import Sampling
from chasegame.engine.table import Choice
from chasegame.rules import readymade, sets, stunts
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import BANDS
from chasegame.scenario.loader import from_data

CHASES, ROUNDS = 600, (2, 6)


def duel(name, trick, band, rounds):
    twins = [readymade.runners()[name] | {"id": side, "stunts": []} for side in ("lead", "pursuers")]
    twins[trick["who"] != "lead"]["stunts"] = [trick | {"round": 1}]
    data = {"title": name, "rounds": rounds, "lead": twins[0], "pursuers": [twins[1] | {"range": band}]}
    return from_data(name, data | {"places": [{"id": "road", "name": "the road", "terrain": "open"}]})


def offered(chase):
    return stunts.own(chase, 0, 0) != stunts.NONE


def worth(scenario, rules, side):
    """In points of winning chance. Both ways are played with the same seeds."""
    total = 0
    for seed in range(CHASES):
        for sign in (1, -1):
            chase = Chase(scenario, rule_set(rules))

            def choose(who, menu, moves, seat, chase=chase, sign=sign):
                careful = side == "lead" and who == 0 and chase.round == 1 and offered(chase)
                wanted = ("stunt", "cautious") if careful else ("stunt",)
                tricks = [move for move in moves if move.verb in wanted and sign > 0]
                return tricks[0] if tricks else chase.rules.autopilot(chase, Choice(who, menu, moves, seat))

            chase.run(Sampling(random.Random(seed).random, choose))
            total += sign * (chase.ending.winner == side)
    return round(100 * total / CHASES)


def measure():
    for name, runner in readymade.runners().items():
        for trick in runner["stunts"]:
            spans = []
            for rules in sets.forms():
                moments = [(BANDS[band], rounds) for band in rule_set(rules).bands for rounds in ROUNDS]
                found = [worth(duel(name, trick, *each), rules, trick["who"]) for each in moments]
                spans.append(f"{rules} {min(found):+} to {max(found):+}")
            yield f"{name}, {trick['id']}", ", ".join(spans)


if __name__ == "__main__":
    show(measure())

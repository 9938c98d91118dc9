"""The risk beside a plan, against what comes of it when the real opponents play the round out.

Every shipped chase is played from both sides with random answers, and one option of each list is tried.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from random import Random

from common import ROOT, scratch, show
from screens import cases

from chasegame.engine.table import Choice
from chasegame.modes.chase import menace
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience

sys.path.insert(0, str(ROOT / "tests"))
from test_playouts import share_lost  # noqa: E402

SEEDS = range(701, 713)
TRIALS = ((30, 0.05, 1.5), (250, 0.08, 3.5))  # playouts, and the gap and standard errors that look wrong


def error(offer):
    shown = float(offer.outcome.lost)
    for runs, gap, errors in TRIALS:
        found = shown - share_lost(offer, runs=runs)
        if abs(found) <= max(gap, errors * sqrt(shown * (1 - shown) / runs)):
            return "Borne out", 0
    if found < 0 and any("likelier" in each for each in menace.for_people(offer)):
        return "Too low, with a warning of attacks", -found
    return "Too high" if found > 0 else "Too low, with no warning", abs(found)


def errors(case):
    (scenario, rules, seats), found = list(cases())[case], []
    for seat in seats:
        for seed in SEEDS:
            with scratch():
                mode, rng = (
                    Solo(Audience(), Record(scenario, Settings(rules, seed).seated(seat))),
                    Random(seed),
                )
                while (prompt := mode.prompt()).ask != "again":
                    if prompt.rows and isinstance(choice := mode.view.session.question, Choice):
                        found.append(error(rng.choice(mode.view.offers(choice))))
                    mode.take(str(rng.randrange(len(prompt.rows)) + 1) if prompt.rows else "")
    return found


def measure():
    with ProcessPoolExecutor() as pool:
        found = [each for part in pool.map(errors, range(len(list(cases())))) for each in part]
    for kind, count in Counter(kind for kind, _ in found).most_common():
        worst = max(gap for each, gap in found if each == kind)
        yield kind, f"{count} of {len(found)}" + (f", by up to {worst * 100:.0f} points" if worst else "")


if __name__ == "__main__":
    show(measure())

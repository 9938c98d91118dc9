"""How often a gauntlet is finished, whether any trick is too good, and how much two runs share.

Runs are played out in full, with doors and spoils picked at random. What each of the three spoils is worth is
not played out: it is the dealer's estimate of the wins that it brings in the rest of the run.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import exp

from common import show

from chasegame.dealing import fairness
from chasegame.dealing.gauntlet.run import Run
from chasegame.dealing.shelf import Shelf
from chasegame.modes.adventure import flow, loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session

RULES = "d20"
LEAST_OFFERS = 8


def worth(journey, option):
    """By the first door of each stage to come."""
    adventure, number = journey.adventure, int(journey.step.at.partition("-")[2])
    held, total = flow.visit(adventure.plot.stops[option.to], option.leaves(journey.step.held)).held, 0
    for stage in range(number + 1, 8):
        scenario = adventure.stage(
            next(leg for leg in adventure.plot.chases if leg.id[0] == str(stage)), held
        )
        total += 1 / (1 + exp(fairness.lead_odds(scenario) * (1 if scenario.seat else -1)))
        held -= {"rested"}
    return total


def played(adventure, seed, policy, offers=None):
    """The journey, and whether each of its chases was won."""
    journey, results = Journey(adventure, Settings(RULES, seed)), []
    while not journey.ending:
        if record := journey.step.record:
            side = record.scenario.side_of(record.settings.player)
            record.settings = replace(record.settings, **{side: policy})
            (session := Session(record)).advance()
            results.append(session.won)
            journey.finish(session)
            continue
        if offers is not None and journey.step.at.startswith("spoils"):
            trick = journey.options[0]
            offers.append((trick.id, max(journey.options, key=lambda each: worth(journey, each)) is trick))
        journey.choose(journey.computed())
    return journey, results


def met(journey):
    """The places of its chases, and the tricks that were in them or on offer."""
    scenarios, character = [record.scenario for record in journey.records], journey.character.id
    offers = [scene.choices for scene in journey.plot.scenes if scene.id.startswith("spoils")]
    tricks = {stunt.id for each in scenarios for stunt in each.all_stunts} & TRICKS
    tricks |= {each.id for choices in offers for each in choices if character in each.either}
    return tricks | {place.name for each in scenarios for place in each.places}


SHELF = Shelf(own=False)
TRICKS = {each.id for each in SHELF.tricks()}


def measure(count=100, first=1):
    finished, offers, seen, won, fought = Counter(), [], [], Counter(), Counter()
    for seed in range(first, first + count):
        adventure = loader.from_data("gauntlet", Run(SHELF, RULES, seed).adventure())
        journey, results = played(adventure, seed, "seasoned", offers)
        finished["seasoned"] += journey.ending.ending == "win"
        finished["autopilot"] += played(adventure, seed, "autopilot")[0].ending.ending == "win"
        seen.append(met(journey))
        won.update(at for at, each in enumerate(results) if each)
        fought.update(range(len(results)))
    for policy, times in finished.items():
        yield f"Finished by `{policy}`", f"{times} of {count}"
    yield "Good play's wins, door by door", ", ".join(f"{won[at] / fought[at]:.0%}" for at in sorted(fought))
    offered, best = Counter(name for name, _ in offers), Counter(name for name, top in offers if top)
    yield "The trick is the best pick", f"{best.total()} of {len(offers)} offers"
    often = [name for name in offered if offered[name] >= LEAST_OFFERS]
    over = [f"{name} {best[name]} of {offered[name]}" for name in often if 2 * best[name] > offered[name]]
    yield (
        f"Best more than half the time, of {len(often)} offered {LEAST_OFFERS} times",
        ", ".join(over) or "none",
    )
    shares = [len(one & other) / min(len(one), len(other)) for one, other in pairwise(seen)]
    yield (
        "Places and tricks shared with the run before",
        f"mean {sum(shares) / len(shares):.0%}, most {max(shares):.0%}",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    show(measure(**vars(parser.parse_args())))

"""How often a gauntlet is finished, whether any trick is too good, and how much two runs share.

Runs are played out in full, with doors and spoils picked at random. What each of the three spoils is worth is
not played out: it is the dealer's estimate of the wins that it brings in the rest of the run.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import exp
from random import Random

from common import show

from chasegame.dealing import fairness
from chasegame.dealing.gauntlet.run import Run
from chasegame.dealing.shelf import Shelf
from chasegame.modes.adventure import flow, loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase.record import Settings
from chasegame.modes.chase.session import Session

RULES = "d20"
LOSSES = 0.4


def taken(plot, option, held):
    return flow.visit(plot.stops[option.to], option.leaves(held)).held


def worth(adventure, number, held):
    """By the first door of each stage to come."""
    total = 0
    for stage in range(number + 1, 8):
        leg = next(leg for leg in adventure.plot.chases if leg.id[0] == str(stage))
        scenario = adventure.stage(leg, held)
        total += 1 / (1 + exp(fairness.lead_odds(scenario) * (1 if scenario.seat else -1)))
        held -= {"rested"}
    return total


def offers_in(seed):
    """Each trick on offer, and whether it is the best of the three. No chase is played."""
    adventure, luck = loader.from_data("gauntlet", Run(SHELF, RULES, seed).adventure()), Random(seed)
    plot = adventure.plot
    held = (character := luck.choice(plot.characters)).leaves(frozenset([character.id]))
    for number in range(1, 7):
        held -= {"rested"}
        if luck.random() < LOSSES:
            if "loss-2" in held:
                return
            held = flow.visit(plot.stops[f"lost-{number}"], held).held
        options = flow.offered(plot.stops[f"spoils-{number}"], held)
        trick, *others = (worth(adventure, number, taken(plot, each, held)) for each in options)
        yield options[0].id, trick > max(others)
        held = taken(plot, luck.choice(options), held)


def picks(count=130):
    offers = [each for seed in range(count) for each in offers_in(seed)]
    offered, best = Counter(name for name, _ in offers), Counter(name for name, top in offers if top)
    yield "The trick is the best pick", f"{best.total()} of {len(offers)} offers, of {len(offered)} tricks"
    over = [f"{name} {best[name]} of {offered[name]}" for name in offered if 2 * best[name] > offered[name]]
    yield "Best more than half the time", ", ".join(over) or "none"


def played(adventure, seed, policy):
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
    finished, seen, won, fought = Counter(), [], Counter(), Counter()
    for seed in range(first, first + count):
        adventure = loader.from_data("gauntlet", Run(SHELF, RULES, seed).adventure())
        journey, results = played(adventure, seed, "seasoned")
        finished["seasoned"] += journey.ending.ending == "win"
        finished["autopilot"] += played(adventure, seed, "autopilot")[0].ending.ending == "win"
        seen.append(met(journey))
        won.update(at for at, each in enumerate(results) if each)
        fought.update(range(len(results)))
    for policy, times in finished.items():
        yield f"Finished by `{policy}`", f"{times} of {count}"
    yield "Good play's wins, door by door", ", ".join(f"{won[at] / fought[at]:.0%}" for at in sorted(fought))
    shares = [len(one & other) / min(len(one), len(other)) for one, other in pairwise(seen)]
    yield (
        "Places and tricks shared with the run before",
        f"mean {sum(shares) / len(shares):.0%}, most {max(shares):.0%}",
    )
    yield from picks()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    show(measure(**vars(parser.parse_args())))

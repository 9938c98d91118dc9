"""Whether generated chases are fair, and the fit that makes them so.

`python benchmarks/dealing.py` plays seeds that the fit has not seen. With `--fit FILE` it plays more
chases, adds them to the samples in FILE, and rewrites content/fairness.toml from all of those.
"""

import argparse
import json
import time
from itertools import product
from pathlib import Path
from random import Random

import tomli_w
from common import ROOT, ms, show

from chasegame.analysis.simulation.runner import simulate
from chasegame.authoring.warnings import warn
from chasegame.dealing import fairness
from chasegame.dealing.dealer import MEDIAN_ROUNDS, WINS, Dealer, Order
from chasegame.dealing.generating import generate
from chasegame.dealing.shelf import Shelf
from chasegame.forms.source import gather
from chasegame.rules import sets
from chasegame.rules.handicap import handicap
from chasegame.rules.terms import SIDES
from chasegame.scenario.loader import from_data

KINDS = list(product(sets.forms(), SIDES))
SAMPLE_RUNS, SAMPLE_SPREAD = 40, 0.15
NOISE = 0.55  # of one sample's log odds
# A weight is a guess plus three parts: its side's, its rule set's and its own. These are their sizes.
SIZES = {"always": 1.5, "bands": 0.3, "cards": 0.15, "guns": 0.3, "lead-crew": 0.4, "rounds": 0.04}
USUAL_SIZE, PACE_SIZE = 0.1, 0.4  # the second is a share of the guess
GUESSES = {"bands": 0.4, "cards": 0.2, "guns": 0.3, "rounds": -0.12, "lead-props": 1, "first-props": -1}
PACES = {"d20": -0.13, "narrative": -1.4, "d6": -0.5}


def played(scenario, runs, seed=0):
    return simulate(scenario, scenario.rules, "seasoned", "seasoned", runs, seed, cores=1)


def measure(count=20, runs=200, first=1, kinds=KINDS):
    shelf = Shelf(own=False)
    for rules, side in kinds:
        rates, fair, sound, slowest = [], 0, 0, 0
        for seed in range(first, first + count):
            start = time.process_time()
            scenario = generate(shelf, seed, rules, side)
            slowest = max(slowest, time.process_time() - start)
            sound += not gather(lambda spot, each=scenario: warn(each, each.data, spot))[1]
            tally = played(scenario, runs)
            rates.append(f"{100 * tally.wins_for(side):.0f}/{tally.length(0.5)}")
            even = WINS[0] <= 100 * tally.wins_for(side) <= WINS[1]
            fair += even and MEDIAN_ROUNDS[0] <= tally.length(0.5) <= MEDIAN_ROUNDS[1]
        figures = f"{fair} of {count} fair, {sound} with no warning, dealt in at most {ms(slowest)}"
        yield f"{rules}, {side}", f"{figures}; wins/median {' '.join(rates)}"


def add_samples(path, each):
    shelf = Shelf(own=False)
    settings, done = list(shelf.settings.values()), len(path.read_text().splitlines()) if path.exists() else 0
    for number, (turn, (rules, side)) in enumerate(product(range(each), KINDS), done):
        seed, setting = 1_000_000 + number, settings[turn % len(settings)]
        chance = handicap(rules).aims[side] + Random(seed).uniform(-SAMPLE_SPREAD, SAMPLE_SPREAD)
        order = Order(rules, side, seed, chance=chance)
        scenario = from_data("sample", Dealer(setting, shelf.tricks(setting.mode), order).deal())
        tally = played(scenario, SAMPLE_RUNS, seed)
        with path.open("a") as file:
            print(json.dumps({"wins": tally.wins, "runs": tally.runs, "data": scenario.data}), file=file)


def guess(rules, side, name):
    shares = {"first-pace": 0.65, "other-pace": 0.35} if side == "lead" else {"first-pace": 1}
    return PACES[rules] * shares[name] if name in shares else GUESSES.get(name, 0)


def parts(rules, side, name):
    if name.endswith("-pace"):
        return {(rules, side, name): PACE_SIZE * abs(guess(rules, side, name))}
    size = SIZES.get(name, USUAL_SIZE)
    return {(rules, side, name): size, ("", side, name): size, (rules, "", name): size}


def described(sample):
    scenario = from_data("sample", sample["data"])
    odds = fairness.log_odds((sample["wins"] + 0.5) / (sample["runs"] + 1))
    return (scenario.rules, scenario.side_of(scenario.seat)), fairness.features(scenario), odds


def fit(samples):
    """Ridge regression. Returns the weights, and each sample's error when it is left out of the fit."""
    import numpy

    sizes = {
        part: size for kind, row, _ in samples for name in row for part, size in parts(*kind, name).items()
    }
    column = {part: at for at, part in enumerate(sizes)}
    table, left = numpy.zeros((len(samples), len(sizes))), numpy.zeros(len(samples))
    for at, (kind, row, odds) in enumerate(samples):
        left[at] = odds - sum(guess(*kind, name) * value for name, value in row.items())
        for name, value in row.items():
            for part, size in parts(*kind, name).items():
                table[at, column[part]] = value * size
    inverse = numpy.linalg.inv(table @ table.T + NOISE**2 * numpy.eye(len(samples)))
    found = dict(zip(sizes, table.T @ inverse @ left * [*sizes.values()], strict=True))
    weights = {rules: {} for rules, _ in KINDS}
    for kind in KINDS:
        names = sorted(name for *own, name in sizes if tuple(own) == kind)
        totals = {name: guess(*kind, name) + sum(map(found.get, parts(*kind, name))) for name in names}
        weights[kind[0]][kind[1]] = {name: round(float(total), 3) for name, total in totals.items()}
    return weights, inverse @ left / inverse.diagonal()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--fit", type=Path, metavar="FILE")
    parser.add_argument("--count", type=int, default=20, help="chases for each rule set and side")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    args = parser.parse_args()
    if args.fit:
        add_samples(args.fit, args.count)
        samples = [described(json.loads(line)) for line in args.fit.read_text().splitlines()]
        weights, errors = fit(samples)
        note = f"# The lead's log odds, as fitted to {len(samples)} chases by benchmarks/dealing.py.\n\n"
        (ROOT / "content" / "fairness.toml").write_text(note + tomli_w.dumps(weights))
        print(f"Root mean square error, sampling included: {(errors**2).mean() ** 0.5:.2f}")
    else:
        show(measure(args.count, args.runs, args.first))

"""Whether generated chases are fair, and the fit that makes them so.

`python benchmarks/generated.py` plays seeds that the fit has not seen. With `--fit FILE` it plays more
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
from chasegame.dealing.dealer import FAIR, MEDIAN_ROUNDS, WINS, Dealer, Order
from chasegame.dealing.generating import generate
from chasegame.dealing.shelf import Shelf
from chasegame.forms.source import gather
from chasegame.rules import sets
from chasegame.rules.terms import SIDES
from chasegame.scenario.loader import from_data

KINDS = list(product(sets.forms(), SIDES))
SAMPLE_RUNS, SAMPLE_SPREAD = 40, 0.15
# How large a weight is expected to be: its part that a side has in every set, that a set has, and its own.
SHARED, OWN, FREE = 0.3, 0.15, 3.0
LEVERS = {"always": FREE, "first-pace": FREE, "other-pace": FREE}
NOISE = 0.45  # of one sample's log odds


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
        chance = FAIR + Random(seed).uniform(-SAMPLE_SPREAD, SAMPLE_SPREAD)
        scenario = Dealer(setting, shelf.tricks(setting.mode), Order(rules, side, seed, chance=chance)).deal()
        tally = played(scenario, SAMPLE_RUNS, seed)
        with path.open("a") as file:
            print(json.dumps({"wins": tally.wins, "runs": tally.runs, "data": scenario.data}), file=file)


def design(samples):
    """A row of features for each sample, with a column for each part of each weight, and the parts' sizes."""
    rows = []
    for sample in samples:
        scenario = from_data("sample", sample["data"])
        rules, side = scenario.rules, scenario.side_of(scenario.seat)
        features = fairness.features(scenario)
        rows.append({part: value for name, value in features.items() for part in parts(rules, side, name)})
    columns = sorted({part for row in rows for part in row})
    sizes = [LEVERS.get(name, OWN if rules and side else SHARED) for rules, side, name in columns]
    return [[row.get(part, 0) for part in columns] for row in rows], columns, sizes


def parts(rules, side, name):
    return [(rules, side, name)] + ([] if name in LEVERS else [("", side, name), (rules, "", name)])


def fit(samples):
    """Ridge regression of the log odds. Returns the weights, and each sample's error when it is left out."""
    import numpy

    rows, columns, sizes = design(samples)
    table = numpy.array(rows) * sizes
    odds = numpy.array([fairness.log_odds((each["wins"] + 0.5) / (each["runs"] + 1)) for each in samples])
    inverse = numpy.linalg.inv(table @ table.T + NOISE**2 * numpy.eye(len(rows)))
    found = dict(zip(columns, table.T @ inverse @ odds * sizes, strict=True))
    weights = {rules: {} for rules, _ in KINDS}
    for rules, side in KINDS:
        names = [name for *kind, name in columns if kind == [rules, side]]
        weights[rules][side] = {
            name: round(float(sum(found[part] for part in parts(rules, side, name))), 3) for name in names
        }
    return weights, inverse @ odds / inverse.diagonal()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--fit", type=Path, metavar="FILE")
    parser.add_argument("--count", type=int, default=20, help="chases for each rule set and side")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    args = parser.parse_args()
    if args.fit:
        add_samples(args.fit, args.count)
        samples = [*map(json.loads, args.fit.read_text().splitlines())]
        weights, errors = fit(samples)
        note = f"# The lead's log odds, as fitted to {len(samples)} chases by benchmarks/generated.py.\n\n"
        (ROOT / "content" / "fairness.toml").write_text(note + tomli_w.dumps(weights))
        print(f"Root mean square error, sampling included: {(errors**2).mean() ** 0.5:.2f}")
    else:
        show(measure(args.count, args.runs, args.first))

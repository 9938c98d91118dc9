"""`tune` on drafts that are dealt at random from the ready-mades, and kept if they are lopsided."""

import json
import resource
import subprocess
import sys
from itertools import count, islice
from random import Random

import tomli_w
from common import GAME, scratch, show

from chasegame.analysis.simulation.runner import simulate
from chasegame.rules import readymade, sets
from chasegame.rules.terms import MODES, TERRAINS
from chasegame.scenario.loader import load

DRAFTS, SIFTING, RUNS = 20, 200, 1000
SEED = 987_654  # tune never plays it
ALL_SETS_EVERY = 5  # the other drafts play under one
SECONDS = 120  # of processor time: a minute on two cores


def dealt(number):
    luck = Random(number)
    mode = luck.choice(MODES)
    shelf = [name for name, each in readymade.runners().items() if each.get("mode", "foot") == mode]
    lead, *pack = luck.sample(shelf, luck.randint(2, 4))
    pursuers = [{"use": name, "range": luck.choice(("medium", "medium", "long"))} for name in pack]
    if pursuers[1:] and luck.random() < 0.5:
        pursuers[-1]["arrives"] = luck.randint(3, 4)
    places = [
        {
            "id": f"p{at}",
            "name": f"place {at}",
            "terrain": luck.choice(TERRAINS),
            "cover": luck.random() < 0.5,
            "deck": luck.choice(readymade.deck_names()),
            "rounds": luck.randint(2, 3),
            "next": [f"p{(at + 1) % 3}"],
        }
        for at in range(3)
    ]
    rules = luck.choice(list(sets.forms()))
    return {
        "title": f"Draft {number}",
        "rules": rules,
        "only": [rules] if number % ALL_SETS_EVERY else list(sets.forms()),
        "rounds": luck.randint(6, 10),
        "tricks": luck.random() < 0.5,
        "play_as": luck.choice((lead, lead, pack[0])),
        "lead": {"use": lead},
        "pursuers": pursuers,
        "places": places,
    }


def wins(path, rules, runs):
    scenario = load(path)
    tally = simulate(scenario, rules, "seasoned", "seasoned", runs, SEED)
    return tally.wins_for(scenario.side_of(scenario.seat))


def lopsided(folder, first):
    for number in count(first):
        (path := folder / f"draft-{number}.toml").write_text(tomli_w.dumps(data := dealt(number)), "utf-8")
        if not 0.3 <= (before := wins(path, data["rules"], SIFTING)) <= 0.85:
            yield path, data, before


def processor_time():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(drafts=DRAFTS, first=0):
    yield "Draft | Rules | Before | After | Its other sets | Changes | It says met", "Processor time"
    own = every = 0
    with scratch() as folder:
        for path, data, before in islice(lopsided(folder, first), drafts):
            start = processor_time()
            ran = subprocess.run([*GAME, "tune", path, "--write", "--json"], capture_output=True, check=False)
            seconds, report = processor_time() - start, json.loads(ran.stdout)
            after = [wins(path, rules, RUNS) for rules in load(path).supported]
            fair = [0.5 <= each <= 0.75 and seconds <= SECONDS for each in after]
            own, every = own + fair[0], every + all(fair)
            others = ", ".join(f"{each:.1%}" for each in after[1:])
            cells = [data["rules"], f"{before:.0%}", f"{after[0]:.1%}", others, len(report["changes"])]
            yield path.stem, " | ".join(map(str, [*cells, report["met"], f"{seconds:.0f} s"]))
    yield "Brought into 50 to 75% in time, under the set that was lopsided", f"{own} of {drafts}"
    yield "Under every set that it plays in", f"{every} of {drafts}"


if __name__ == "__main__":
    show(measure(*map(int, sys.argv[1:])))

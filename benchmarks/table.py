"""How long a game master waits at the table, from a typed line to the next prompt, autosave included."""

import gc
import random
import time

from common import ms, p95, scratch, show

from chasegame.analysis.study import Study
from chasegame.modes.gm.mode import GmMode
from chasegame.modes.gm.setup import Wishes
from chasegame.modes.shown import Audience
from chasegame.rules import sets
from chasegame.scenario import library

SCENARIOS = ("rooftops", "highway", "asteroid-field")
SEEDS = range(6)
RULINGS = (
    "range {who} medium", "damage {who} +1", "terrain tight cover", "obstacle major barrier",
    "add {who} long", "place {place}", "rounds +1", "lead {who}", "effect {who} -1 for 2 rounds Slow",
    "effect all +1", "bonus {who} +2", "mount {who}", "dismount {who}", "give {who} a key",
    "check {who} arcana 3 =3", "roll 2d6+3", "reroll {who}", "undo", "hint", "summary",
)  # fmt: skip


def measure() -> list[tuple[str, str]]:
    """In processor time, with no screen. People play one side, and a line in four is a ruling or a hint."""
    gc.set_threshold(100_000)  # as the command line does
    Study.begin = lambda study, matchup: None  # the shipped studies are all that these need
    rows = []
    with scratch():
        for rules in sets.forms():
            rng, times = random.Random(1), []
            for name, seed in ((name, seed) for name in SCENARIOS for seed in SEEDS):
                scenario = library.find(name)
                people = ",".join(each.id for each in (scenario.pursuers if seed % 2 else [scenario.lead]))
                mode = GmMode(
                    Audience(live=True), Wishes(scenario, rules, people, None, seed, "seasoned", "players")
                )
                prompt = mode.prompt()
                while prompt.ask != "over":
                    line = rng.choice(RULINGS) if rng.random() < 0.25 else ""
                    line = line.format(who=rng.choice(scenario.cast).id, place=rng.choice(scenario.places).id)
                    start = time.process_time()
                    mode.take(line)
                    prompt = mode.prompt()
                    times.append(time.process_time() - start)
                    mode.shown.clear()
            slow = sum(each > 0.1 for each in times)
            figure = f"p95 {ms(p95(times))}, longest {ms(max(times))}; {slow} of {len(times)} over 100 ms"
            rows.append((f"`table` with rulings, {rules}", figure))
    return rows


if __name__ == "__main__":
    show(measure())

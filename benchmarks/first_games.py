"""How long a reply takes in a shipped scenario's first game: a new process, with an empty cache.

Each scenario is played at random from its intended side. The clock runs from a line to the next prompt.
"""

import re
import time
from random import Random
from statistics import median

import pexpect
from common import GAME, JsonGame, ms, p95, scratch, shipped, show

from chasegame.rules import sets

SEEDS, READ_SEEDS = range(101, 111), range(101, 104)
READING = 1.0  # seconds, at each prompt


def scripted(args, rng):
    game = JsonGame(*args)
    while game.question:
        yield game.reply(rng.choice(game.question["options"])["command"])
    game.close()


def plain(args, rng, reading=0):
    game = pexpect.spawn(GAME[0], [*GAME[1:], *args, "--plain"], dimensions=(24, 80), encoding="utf-8")
    game.delaybeforesend = game.delayafterread = None
    game.expect("> $")
    while "What next" not in game.before:
        numbers = re.findall(r"^  (\d)\. ", game.before, re.MULTILINE)
        time.sleep(reading)
        start = time.perf_counter()
        game.sendline(rng.choice(numbers or [""]))
        game.expect("> $")
        yield time.perf_counter() - start
    game.close(force=True)


def cell(play, rules, seeds, **more):
    times = []
    for name, seed in ((each.id, seed) for each in shipped() if rules in each.rules for seed in seeds):
        with scratch():
            times += play(["play", name, "--rules", rules, "--seed", str(seed)], Random(seed), **more)
    return f"{ms(median(times))}, {ms(p95(times))} ({len(times)})"


def measure():
    yield (
        "Median, p95 (replies)",
        f"`--json`, at once | `--plain`, at once | `--plain`, after {READING:.0f} s",
    )
    for rules in sets.forms():
        cells = cell(scripted, rules, SEEDS), cell(plain, rules, SEEDS)
        yield rules, " | ".join([*cells, cell(plain, rules, READ_SEEDS, reading=READING)])


if __name__ == "__main__":
    show(measure())

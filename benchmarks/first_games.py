"""How long a reply takes in a shipped scenario's first game: a new process, with an empty cache.

Each scenario is played at random from its intended side. The clock runs from a line to the next prompt.
"""

import re
import time
from collections import defaultdict
from itertools import product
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


def replies(play, seeds, **more):
    """By scenario and rule set."""
    times = defaultdict(list)
    for each in shipped():
        for rules, seed in product(each.rules, seeds):
            with scratch():
                args = ["play", each.id, "--rules", rules, "--seed", str(seed)]
                times[each.id, rules] += play(args, Random(seed), **more)
    return times


def measure():
    yield (
        "Median, p95 (replies)",
        f"`--json`, at once | `--plain`, at once | `--plain`, after {READING:.0f} s",
    )
    columns = replies(scripted, SEEDS), replies(plain, SEEDS), replies(plain, READ_SEEDS, reading=READING)

    def row(cases):
        cells = ([each for case in cases for each in column[case]] for column in columns)
        return " | ".join(f"{ms(median(times))}, {ms(p95(times))} ({len(times)})" for times in cells)

    own = [(each.id, each.rules[0]) for each in shipped()]
    yield "Each under its own set", row(own)
    for rules in sets.forms():
        yield rules, row([case for case in columns[0] if case[1] == rules])
    for case in own:
        yield ", ".join(case), row([case])


if __name__ == "__main__":
    show(measure())

"""The longest wait and the most memory, over files at and near every stated limit. Linux only.

Each case is played through `--json`, from both sides, under each rule set and level. Times are the game's
processor time, its background thinking included.
"""

import os
import random
import sys
from pathlib import Path

import tomli_w
from common import ROOT, JsonGame, scratch, show

from chasegame.levels import LEVELS
from chasegame.rules import sets

sys.path.insert(0, str(ROOT / "tests"))
import extremes  # noqa: E402

REPLIES = 14


def processor_time(game):
    fields = Path(f"/proc/{game.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def worst(path, *flags):
    """The launch, the longest reply, and the memory."""
    rng, game = random.Random(1), JsonGame("play", path, "--seed", 1, *flags)
    marks = [processor_time(game)]
    for number in range(REPLIES):
        if game.question:
            game.reply("hint" if number % 5 == 2 else rng.choice(game.question["options"])["command"])
            marks.append(processor_time(game))
    replies = [after - before for before, after in zip(marks, marks[1:], strict=False)]
    return marks[0], max(replies, default=0), game.close()


def figure(data, runs):
    found = []
    for flags in runs:
        with scratch() as folder:
            (path := folder / "extreme.toml").write_text(tomli_w.dumps(data), encoding="utf-8")
            found.append(worst(path, *flags))
    launch, reply, memory = map(max, zip(*found, strict=True))
    return f"launch {launch:.2f} s, reply {reply:.2f} s, {memory:.0f} MB"


def measure(wanted=""):
    for rules in sets.forms():
        for name, sizes in extremes.SCENARIOS.items():
            if wanted in f"{name}, {rules}":
                runs = [("--level", level, "--as", seat) for level in LEVELS for seat in ("r0", "r1")]
                yield f"{name}, {rules}", figure(extremes.scenario(rules, **sizes), runs)
    for name, sizes in extremes.ADVENTURES.items():
        if wanted in f"adventure: {name}":
            yield f"adventure: {name}", figure(extremes.adventure(**sizes), [()])


if __name__ == "__main__":
    show(measure(*sys.argv[1:]))

"""From launch to the first prompt, in a pseudo-terminal, beside importing the two terminal libraries."""

import statistics
import subprocess
import sys
import time

import pexpect
from common import GAME, ms, scratch, shipped, show


def until(command, sign):
    start = time.perf_counter()
    child = pexpect.spawn(command[0], command[1:], dimensions=(50, 100))
    child.expect(sign)
    taken = time.perf_counter() - start
    child.delayafterclose = child.ptyproc.delayafterclose = 0.01
    child.close(force=True)
    return taken


def measure():
    cases = {
        "Importing prompt_toolkit and rich's console": (
            [sys.executable, "-c", "import prompt_toolkit, rich.console; print('>')"],
            ">",
        ),
        "The menu": (GAME, ">"),
        **{each.id: ([*GAME, "play", each.id, "--seed", "1"], ">") for each in shipped()},
    }
    with scratch():
        turns = [[until(*case) for case in cases.values()] for _ in range(7)]
    times = dict(zip(cases, map(statistics.median, zip(*turns, strict=True)), strict=True))
    (label, base), (_, menu), *games = times.items()
    slowest = max(games, key=lambda game: game[1])
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *GAME[1:], "--help"], capture_output=True, text=True
    )
    heavy = [name for name in ("prompt_toolkit", "rich") if f" {name}\n" in imports.stderr]
    return [
        (label, ms(base)),
        ("Launch to the menu", f"{ms(menu)}, {menu / base:.2f}x"),
        (
            "Launch to the first prompt of rooftops",
            f"{ms(times['rooftops'])}, {times['rooftops'] / base:.2f}x",
        ),
        (f"The same for the slowest scenario, {slowest[0]}", f"{ms(slowest[1])}, {slowest[1] / base:.2f}x"),
        ("Of those two libraries, `--help` imports", " and ".join(heavy) or "neither"),
    ]


if __name__ == "__main__":
    show(measure())

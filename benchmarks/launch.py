"""From launch to the first prompt, in a pseudo-terminal, beside importing the two terminal libraries.

Times are processor time, with the bytecode compiled as an install leaves it. Linux only.
"""

import compileall
import statistics
import subprocess
import sys
from pathlib import Path

import pexpect
from common import GAME, ms, scratch, shipped, show

import chasegame

FLOOR = [sys.executable, "-c", "import prompt_toolkit, rich.console; input('>')"]
PROMPT = r">(\x1b|\s*$)"  # and not the > of >99%


def until_prompt(command):
    child = pexpect.spawn(command[0], command[1:], dimensions=(50, 100))
    child.expect(PROMPT)
    nanoseconds = int(Path(f"/proc/{child.pid}/schedstat").read_text().split()[0])
    child.delayafterclose = child.ptyproc.delayafterclose = 0.01
    child.close(force=True)
    return nanoseconds / 1e9


def measure(launches=7):
    compileall.compile_dir(Path(chasegame.__file__).parent, quiet=1)
    cases = {
        "Importing prompt_toolkit and rich's console": FLOOR,
        "The menu": GAME,
        **{each.id: [*GAME, "play", each.id, "--seed", "1"] for each in shipped()},
    }
    with scratch():
        turns = [list(map(until_prompt, cases.values())) for _ in range(launches)]
    times = dict(zip(cases, map(statistics.median, zip(*turns, strict=True)), strict=True))
    (label, base), (_, menu), *games = times.items()
    games.sort(key=lambda game: game[1])
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *GAME[1:], "--help"], capture_output=True, text=True
    )
    heavy = [name for name in ("prompt_toolkit", "rich") if f" {name}\n" in imports.stderr]
    rows = [
        ("Launch to the menu", menu),
        ("Launch to the first prompt of rooftops", times["rooftops"]),
        *(
            (f"The same for the {rank} scenario, {games[at][0]}", games[at][1])
            for rank, at in (("quickest", 0), ("median", len(games) // 2), ("slowest", -1))
        ),
    ]
    return [
        (label, ms(base)),
        *((name, f"{ms(taken)}, {taken / base:.2f}x") for name, taken in rows),
        ("Of those two libraries, `--help` imports", " and ".join(heavy) or "neither"),
    ]


if __name__ == "__main__":
    show(measure(*map(int, sys.argv[1:])))

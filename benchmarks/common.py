"""What the benchmarks share."""

import copy
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import tomli_w

from chasegame.scenario import library

ROOT = Path(__file__).parent.parent
DUEL = ROOT / "tests" / "samples" / "duel.toml"
GAME = [sys.executable, "-m", "chasegame"]


def show(rows):
    for label, figure in rows:
        print(f"| {label} | {figure} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.0f} ms"


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def shipped():
    return [listing for listing in library.catalogue() if listing.path.parent == library.SHIPPED]


@contextmanager
def scratch():
    """A data folder of its own, for this process and its children."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHASEGAME_HOME"] = folder
        yield Path(folder)


def enlarged(folder, name, pursuers=0, cards=1, **keys):
    """A shipped scenario with its pursuers repeated up to a number, and its cards so many times over."""
    data = copy.deepcopy(dict(library.find(name).data)) | keys
    pack = data["pursuers"]
    for number in range(len(pack), pursuers):
        pack.append(
            pack[number % len(library.find(name).pursuers)]
            | {"id": f"more{number}", "name": f"More {number}"}
        )
    deck = [card for card in data["obstacles"] if "round" not in card]
    data["obstacles"] += [card | {"id": f"{card['id']}{more}"} for more in range(1, cards) for card in deck]
    path = folder / f"{name}-{len(pack)}-{cards}-{data['rounds']}.toml"
    path.write_text(tomli_w.dumps(data), encoding="utf-8")
    return path


def timed(*args):
    """A command's wall time, and the most memory that any one of its processes used, in MB."""
    start = time.perf_counter()
    child = subprocess.Popen([*GAME, *map(str, args)], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, args
    return time.perf_counter() - start, usage.ru_maxrss / 1024


class JsonGame:
    """The real program, through its pipes."""

    def __init__(self, *args):
        pipe = subprocess.PIPE
        self.child = subprocess.Popen([*GAME, *map(str, args), "--json"], stdin=pipe, stdout=pipe, text=True)
        self.question = self._read()

    def _read(self):
        for line in self.child.stdout:
            if (message := json.loads(line))["type"] == "question":
                return message
            if message["type"] == "end":
                return None
        raise AssertionError("the game stopped without an ending")

    def reply(self, text):
        start = time.perf_counter()
        print(text, file=self.child.stdin, flush=True)
        self.question = self._read()
        return time.perf_counter() - start

    def close(self):
        """Returns the most memory that it used, in MB."""
        self.child.stdin.close()
        self.child.stdout.read()
        return os.wait4(self.child.pid, 0)[2].ru_maxrss / 1024

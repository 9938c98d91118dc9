"""How long `check` takes, from launch on each shipped scenario, and as a scenario grows."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from chasegame.authoring.checking import check_file
from chasegame.scenario.library import SHIPPED

SIZES = {"cards": 100, "places": 20, "runners": 5}  # a tenth of each limit
REPEATS = 5


def scenario(cards: int = 2, places: int = 1, runners: int = 2) -> str:
    parts = ['title = "Big"\nrounds = 1000\nlead = { use = "bruiser" }']
    for n in range(runners - 1):
        parts.append(f'[[pursuers]]\nuse = "guard"\nid = "g{n}"\nname = "guard {n}"\nd20.defense = {n}')
    for n in range(places):
        parts.append(
            f'[[places]]\nid = "p{n}"\nname = "place {n}"\nterrain = "close"\ncover = true\n'
            f'rounds = 4\nnext = ["p{(n + 1) % places}"]\ntext = "$who reach[es] $place."'
        )
    for n in range(cards):
        parts.append(
            f'[[obstacles]]\nid = "c{n}"\nname = "card {n}"\nkind = "barrier"\nsize = "minor"\n'
            f'text = "$who see[s] $obstacle."\nd20.damage = {n % 100}'
        )
    return "\n".join(parts)


def _launch(path: Path) -> float:
    """Processor seconds for the whole command."""
    before = os.times()
    subprocess.run([sys.executable, "-m", "chasegame", "check", str(path)], capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _checking(text: str) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "big.toml")
        path.write_text(text, encoding="utf-8")
        times = []
        for _ in range(REPEATS):
            start = time.process_time()
            report = check_file(path)
            times.append(time.process_time() - start)
            assert not report.findings, report.findings
    return min(times)


def measure() -> list[tuple[str, str]]:
    launches = {path.stem: sorted(_launch(path) for _ in range(3))[1] for path in SHIPPED.glob("*.toml")}
    slowest = max(launches, key=launches.__getitem__)
    rows = [(f"`check` from launch, slowest of {len(launches)} ({slowest})", f"{launches[slowest]:.2f} s")]
    for name, size in SIZES.items():
        small, large = (_checking(scenario(**{name: count})) for count in (size, 10 * size))
        figures = f"{small * 1000:.1f} ms to {large * 1000:.1f} ms, {large / small:.1f} times"
        rows.append((f"Checking, from {size} {name} to {10 * size:,}", figures))
    largest = _checking(scenario(**{name: 10 * size for name, size in SIZES.items()}))
    return [*rows, ("Checking, with all three at their limits", f"{largest:.2f} s")]


if __name__ == "__main__":
    for row in measure():
        print(": ".join(row))

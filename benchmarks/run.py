"""Runs every benchmark, or those named, and prints Markdown tables."""

import sys
from importlib import import_module
from pathlib import Path

from common import show

NAMES = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "def measure(" in path.read_text("utf-8")
)

if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in NAMES if name != "run"]:
        print(f"\n## {name}\n")
        show(import_module(name).measure())

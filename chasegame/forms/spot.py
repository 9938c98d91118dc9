"""Where a value sits in a file, and what is wrong with it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MOST_PROBLEMS, MOST_DEPTH, MOST_BYTES = 100, 32, 2_000_000

Data = Mapping[str, Any]  # a TOML table
Path = tuple[str | int, ...]  # keys, in any spelling, and positions in lists


class Problem(NamedTuple):
    path: Path
    message: str


class Overwhelmed(Exception):
    """Stops the reading of a file that has more problems than anyone would read."""


class Spot(NamedTuple):
    """A place in a file, and the list that collects the whole file's problems."""

    path: Path
    problems: list[Problem]
    root: Any = None  # the whole file's Form, which knows where a stray key belongs
    skills: tuple[str, ...] = ()  # the file's own, besides its rule sets'
    lenient: bool = False  # a number or a list past its limit is brought within it
    own: Mapping[str, tuple[str, ...]] = {}  # what the file's kits add to the shipped names, by noun

    def at(self, *keys: str | int) -> "Spot":
        return tuple.__new__(Spot, (self.path + keys,) + self[1:])  # the usual way takes twice as long

    @property
    def name(self) -> str:
        return next((key[:60] for key in reversed(self.path) if isinstance(key, str)), "the file")

    @property
    def header(self) -> str:
        return ".".join(key for key in self.path if isinstance(key, str))

    def report(self, message: str) -> None:
        self.problems.append(Problem(self.path, message))
        if len(self.problems) >= MOST_PROBLEMS:
            raise Overwhelmed

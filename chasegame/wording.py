"""What a rule set's questions and moves are called, from `content/moves`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from chasegame.folders import shipped


class MoveWords(NamedTuple):
    label: str
    rule: str  # its rulebook topic
    phrases: Sequence[str]  # other ways to say it
    tempers: Sequence[str] = ()  # the opponents who favour it
    flanks: bool = False  # it leaves the pack, to cut ahead


class Wording(NamedTuple):
    asks: Mapping[str, str]
    actions: Sequence[str]
    repeats: Mapping[str, str]
    moves: Mapping[str, MoveWords]
    warnings: Mapping[str, str]
    threats: Mapping[str, str]
    stakes: Mapping[str, Sequence[str]]


@cache
def wording(rules: str) -> Wording:
    tables = dict(shipped(f"moves/{rules}"))
    tables["moves"] = {verb: MoveWords(**each) for verb, each in tables["moves"].items()}
    return Wording(**tables)

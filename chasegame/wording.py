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
    once: bool = False  # Enter never repeats it
    limit: str = ""  # why it may be on offer, and yet not as it was typed


class Stake(NamedTuple):
    events: Sequence[str]  # any of which brings it about
    mine: str = ""  # said of the chooser
    theirs: str = ""  # said of a target
    bad: bool = True  # for whomever it befalls


class Wording(NamedTuple):
    asks: Mapping[str, str]
    actions: Sequence[str]
    idle: Sequence[str]
    usually: str  # what is decided for a person who gives no orders
    always: str  # an order that changes some of that
    repeats: Mapping[str, str]
    moves: Mapping[str, MoveWords]
    warnings: Mapping[str, str]
    threats: Mapping[str, str]
    stakes: Mapping[str, Stake]
    scene: Mapping[str, Mapping[str, str]]


@cache
def wording(rules: str) -> Wording:
    tables = dict(shipped(f"moves/{rules}"))
    tables["moves"] = {verb: MoveWords(**each) for verb, each in tables["moves"].items()}
    tables["stakes"] = {name: Stake(**each) for name, each in tables["stakes"].items()}
    return Wording(**tables)

"""Finds the rule sets. Each is imported only when it is needed."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from chasegame.rules.protocol import Guide, RuleSet
    from chasegame.rules.refereeing import Referee


class Forms(NamedTuple):
    """The subtables that a rule set adds to a scenario file."""

    rank: int  # a scenario that names no default set uses the lowest that it supports
    runner: type
    place: type | None = None
    obstacle: type | None = None
    exit: type | None = None
    scenario: type | None = None


@cache
def forms() -> dict[str, Forms]:
    names = [sheet.parent.name for sheet in Path(__file__).parent.glob("*/sheet.py")]
    found = {name: import_module(f"{__package__}.{name}.sheet").FORMS for name in names}
    return dict(sorted(found.items(), key=lambda entry: entry[1].rank))


def shapes(part: str) -> dict[str, type]:
    return {name: shape for name, each in forms().items() if (shape := getattr(each, part))}


def rule_set(name: str) -> "RuleSet[Any]":
    rules: RuleSet[Any] = import_module(f"{__package__}.{name}.ruleset").RULES
    return rules


def guide(name: str) -> "Guide[Any]":
    found: Guide[Any] = import_module(f"{__package__}.{name}.guide").GUIDE
    return found


def referee(name: str) -> "Referee[Any]":
    found: Referee[Any] = import_module(f"{__package__}.{name}.referee").REFEREE
    return found

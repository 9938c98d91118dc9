"""Finds the rule sets. Each is imported only when it is needed."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple


class Forms(NamedTuple):
    """The subtables that a rule set adds to a scenario file."""

    rank: int  # a scenario that names no default set uses the lowest that it supports
    runner: type
    check: type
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


def part(name: str, module: str) -> Any:
    """One of a set's entry points: the value named after its module, such as GUIDE in guide.py."""
    return getattr(import_module(f"{__package__}.{name}.{module}"), module.upper())

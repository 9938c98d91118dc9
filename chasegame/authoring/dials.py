"""One value of a scenario, named as in an adventure's changes, and the scenario with that value turned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING
from typing import NamedTuple

import tomli

from chasegame.errors import Misuse
from chasegame.forms.changes import altered, inner, without
from chasegame.forms.form import Form
from chasegame.forms.keys import nested, value_of
from chasegame.forms.kinds import Kind, ListOf, MapOf, Word, suggestion
from chasegame.forms.source import Invalid
from chasegame.forms.spot import Spot
from chasegame.rules.scenario import Scenario
from chasegame.scenario.loader import SCENARIO, from_data
from chasegame.words import fold

_POINTS, _MOST_POINTS, _MOST_STEPS = 7, 30, 400  # on a curve: from a span, and from a list; between its ends


class Dial(NamedTuple):
    names: tuple[str, ...]
    kind: Kind
    value: object  # as it is written, or else its default, or None

    def __str__(self) -> str:
        return ".".join(self.names)


def dial(scenario: Scenario, names: Iterable[str]) -> Dial:
    kind: Kind = SCENARIO
    value: object = scenario.data
    found: list[str] = []
    for name in map(fold, names):
        if isinstance(kind, ListOf) and isinstance(kind.kind, Form):
            entries = value if isinstance(value, list) else [value] if value else []
            value = {fold(str(value_of(each, "id") or at)): each for at, each in enumerate(entries, 1)}
            known = list(value)
        elif isinstance(kind, MapOf):
            known, name = [*kind.keys, *scenario.skills], kind.aliases.get(name, name)
        else:
            known = list(kind.keys) if isinstance(kind, Form) else []
        if name not in known:
            empty = "It has none." if isinstance(kind, ListOf) and value == {} else "End the name there."
            advice = suggestion(name, known) if known else empty
            raise Misuse(f"There is no {name} in {'.'.join(found) or 'a scenario'}. {advice}")
        aliases = [each for each, meant in kind.aliases.items() if meant == name]
        written = [each for key in (name, *aliases) if (each := value_of(value, key)) is not None]
        found.append(kind.keys[name].name if isinstance(kind, Form) else name)
        held, default = inner(kind, name)
        assert held
        kind, value = held, written[0] if written else None if default is MISSING else default
        if isinstance(kind, Word) and isinstance(value, int):
            value = kind.words[value]
    return Dial(tuple(found), kind, value)


def turned(scenario: Scenario, values: Mapping[tuple[str, ...], object]) -> Scenario:
    """Raises Invalid if the values do not fit."""
    data = scenario.data
    for names, value in values.items():
        data = altered(data, nested(names, value), SCENARIO, False, Spot((), []))
    return from_data(scenario.id, data)


def _parsed(text: str) -> object:
    try:
        return tomli.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def _between(kind: Kind, low: object, high: object) -> list[object]:
    if type(low) is int and type(high) is int:
        ladder: Sequence[object] = range(min(low, high), max(low, high) + 1)
    else:
        ends = [kind.stepped(end, 0) for end in (low, high)]
        steps = (by for by in range(-_MOST_STEPS, _MOST_STEPS) if kind.stepped(low, by) == ends[1])
        if None in ends or (far := next(steps, None)) is None:
            raise Misuse(f"There are no steps from {low} to {high}. List the values, with commas between.")
        ladder = [kind.stepped(low, by) for by in range(min(0, far), max(0, far) + 1)]
    stride = 1 if len(ladder) <= _POINTS + 2 else -(-(len(ladder) - 1) // (_POINTS - 1))
    return [*ladder[:-1:stride], ladder[-1]]


def sweep(scenario: Scenario, seat: int, text: str) -> tuple[Dial, list[tuple[object, Scenario]]]:
    """For `pursuers.hask.d20.speed=30..60` or `rounds=6,8,10`, each value with its scenario.

    For `stunts.smoke`, the scenario with it and without.
    """
    key, _, span = text.partition("=")
    first, *rest = key.strip().split(".")
    if not all(map(fold, (first, *rest))):
        raise Misuse("--vary takes a key and its values, as in rounds=6..12 or you.d20.speed=30,40.")
    you = ["pursuers", scenario.cast[seat].id] if seat else ["lead"]
    found = dial(scenario, [*(you if fold(first) == "you" else [first]), *rest])

    table = isinstance(found.kind.kind if isinstance(found.kind, ListOf) else found.kind, Form | MapOf)
    if table and span:
        raise Misuse(f"{found} is a table. Name one value in it, or give no values, to play without it.")
    try:
        if table and found.value:
            rest_of_it = from_data(scenario.id, without(scenario.data, found.names, Spot((), [])))
            return found._replace(value="with"), [("with", scenario), ("without", rest_of_it)]
        return found, [
            (each, turned(scenario, {found.names: each})) for each in _values(scenario, found, span)
        ]
    except Invalid as fault:
        raise Misuse(f"--vary: {fault.findings[0].message}") from None


def _values(scenario: Scenario, found: Dial, span: str) -> list[object]:
    if ".." in span:
        low, high = map(_parsed, span.split("..", 1))
        for end in (low, high):
            turned(scenario, {found.names: end})
        values = _between(found.kind, low, high)
    else:
        listed = _parsed(f"[{span}]")
        values = listed if isinstance(listed, list) else [*map(_parsed, span.split(","))]
    if not 1 <= len(values) <= _MOST_POINTS:
        raise Misuse(f"--vary needs from 1 to {_MOST_POINTS} values, as in rounds=6..12 or rounds=6,8,12.")
    return list({repr(each): each for each in values}.values())

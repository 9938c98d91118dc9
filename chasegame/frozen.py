"""Frozen dataclasses that are quick to define.

The standard decorator writes and compiles up to six methods for each class, and a launch defines some ninety
classes. These methods are compiled once. `fields` and `replace` work as usual.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError
from operator import attrgetter
from typing import Any, Literal, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(field_specifiers=(dataclasses.field,))
def dataclass(
    *, frozen: Literal[True], eq: bool = True, kw_only: bool = False
) -> Callable[[type[T]], type[T]]:
    def made(shape: Any) -> Any:
        shape.__doc__ = shape.__doc__ or shape.__name__  # or else one is worked out, slowly
        dataclasses.dataclass(shape, init=False, repr=False, eq=False, kw_only=kw_only)
        shape.__init__, shape.__repr__ = _filler(shape), _shown
        shape.__setattr__ = shape.__delattr__ = _refuse
        if eq:
            compared = [each.name for each in dataclasses.fields(shape) if each.compare]
            values = attrgetter(*compared) if compared else lambda _: ()
            shape.__eq__ = lambda one, other: type(one) is type(other) and values(one) == values(other)
            shape.__hash__ = lambda one: hash(values(one))
        return shape

    return made


def _filler(shape: Any) -> Callable[..., None]:
    fields, order = dataclasses.fields(shape), shape.__match_args__
    defaults = {each.name: each.default for each in fields}
    unset = [(each.name, each.default_factory) for each in fields if each.default is MISSING]

    def fill(self: object, /, *ordered: object, **named: object) -> None:
        given = dict(zip(order, ordered, strict=False), **named) if ordered else named
        values = defaults | given
        if len(given) != len(ordered) + len(named) or len(values) != len(defaults):
            raise TypeError(f"{shape.__name__} takes only {', '.join(defaults)}, each once")
        for name, factory in unset:
            if name not in given:
                if factory is MISSING:
                    raise TypeError(f"{shape.__name__} needs {name}")
                values[name] = factory()
        object.__setattr__(self, "__dict__", values)

    return fill


def _shown(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in dataclasses.fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"


def _refuse(self: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")

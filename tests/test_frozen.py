"""Our frozen dataclasses behave as the standard ones do."""

import dataclasses
import pickle

import pytest

from chasegame import frozen


def shapes(dataclass):
    @dataclass(frozen=True)
    class Base:
        name: str
        size: int = 1

    @dataclass(frozen=True)
    class Child(Base):
        notes: list = dataclasses.field(default_factory=list, compare=False, repr=False)

    @dataclass(frozen=True, eq=False, kw_only=True)
    class Sheet:
        speed: int = 3
        name: str

    return {"Base": Base, "Child": Child, "Sheet": Sheet, "replace": dataclasses.replace}


def outcome(dataclass, line):
    try:
        return repr(eval(line, shapes(dataclass)))
    except (TypeError, AttributeError) as fault:
        return type(fault)


@pytest.mark.parametrize(
    "line",
    [
        "Base('a'), Base('a', 2), Child(size=3, name='b'), Sheet(name='c')",
        "Base('a') == Base('a', 1), Base('a') == Base('b'), Base('a') == Child('a'), Base('a') == ('a', 1)",
        "len({Child('a', 1, [1]), Child('a', 1, [2]), Child('b')}), len({Sheet(name='a'), Sheet(name='a')})",
        "Child('a').notes is Child('a').notes",
        "replace(Child('a'), size=2), replace(Sheet(name='a'), speed=4)",
        "Base()",
        "Base('a', 1, 2)",
        "Base('a', name='b')",
        "Base('a', colour='red')",
        "Sheet(3, name='a')",
        "setattr(Base('a'), 'size', 2)",
        "delattr(Base('a'), 'size')",
    ],
)
def test_the_same_as_the_standard_decorator(line):
    assert outcome(frozen.dataclass, line) == outcome(dataclasses.dataclass, line)


@frozen.dataclass(frozen=True)
class Sent:
    number: int


def test_it_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(Sent(4))) == Sent(4) != Sent(5)

"""Ways to lay out what has happened since the last answer, for when it would not fit on one screen."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from chasegame.modes.shown import Shown
from chasegame.story.shown import Line, Track


class Layout(NamedTuple):
    shown: Sequence[Shown]
    gaps: bool = True  # between paragraphs
    breaks: bool = True  # before a round's heading


def layouts(shown: Sequence[Shown]) -> list[Layout]:
    """The roomiest first. The last leaves out the cast, which `look` still has."""
    packed = list(_packed(shown))
    bare = [each for each in packed if not (isinstance(each, Line) and each.kind == "cast")]
    return [
        Layout(shown),
        Layout(shown, gaps=False),
        Layout(packed, gaps=False),
        Layout(packed, gaps=False, breaks=False),
        Layout(bare, gaps=False, breaks=False),
    ]


def _packed(shown: Sequence[Shown]) -> Iterator[Shown]:
    """Paragraphs run on, with all their dice on one line under them."""

    def runs_on(each: Shown) -> bool:
        return isinstance(each, Line) and each.kind in ("story", "dice") and not each.ending

    for joined, run in groupby(shown, runs_on):
        if not joined:
            yield from run
            continue
        lines = [each for each in run if isinstance(each, Line)]
        for kind, joint in (("story", " "), ("dice", " · ")):
            if text := joint.join(each.text for each in lines if each.kind == kind):
                yield Line(kind, text)


def by_round(shown: Sequence[Shown]) -> list[list[Shown]]:
    parts: list[list[Shown]] = [[]]
    for each in shown:
        if isinstance(each, Track):
            parts.append([])
        parts[-1].append(each)
    return parts

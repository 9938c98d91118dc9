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


def layouts(shown: Sequence[Shown]) -> Iterator[Layout]:
    """The roomiest first. What the later ones leave out is still in `why`, `look` and `inventory`."""
    yield Layout(shown)
    yield Layout(shown, gaps=False)
    yield Layout(shorter := list(_briefer(shown)), gaps=False)
    yield Layout(list(_packed(shorter)), gaps=False)
    yield Layout(list(_packed(shortest := list(_briefer(shorter)))), gaps=False)
    yield Layout(packed := list(_packed(list(_one_track(shortest)))), gaps=False, breaks=False)
    bare = [each for each in packed if not (isinstance(each, Line) and each.kind == "cast")]
    yield Layout(bare, gaps=False, breaks=False)


def _briefer(shown: Sequence[Shown]) -> Iterator[Shown]:
    for each in shown:
        if not (isinstance(each, Line) and each.briefer):
            yield each
        elif each.briefer[0]:
            yield each._replace(text=each.briefer[0], briefer=each.briefer[1:])


def _one_track(shown: Sequence[Shown]) -> Iterator[Shown]:
    """The last track says where everyone had got to, and an ending makes all that moot."""
    *earlier, last = by_round(shown)
    for part in earlier:
        yield from _briefer([each for each in part if not isinstance(each, Track)])
    yield from (each._replace(kit=[]) if isinstance(each, Track) else each for each in last)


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
    """An ending is a part of its own."""
    parts: list[list[Shown]] = [[]]
    ended = False
    for each in shown:
        ends = isinstance(each, Line) and each.ending and not ended
        if (isinstance(each, Track) or ends) and parts[-1]:
            parts.append([])
        ended = ends or (ended and not isinstance(each, Track))
        parts[-1].append(each)
    return parts

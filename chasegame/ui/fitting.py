"""Ways to lay out what has happened since the last answer, for when it would not fit on one screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chasegame.modes.shown import Shown
from chasegame.story.shown import Line, Track

_LONGEST = 480  # characters of a paragraph that others have been run into
_NO_ASIDES, _GIST = 1, 2  # how far story is cut
_WHO_MOVED, _OWN = 2, 3  # and dice, beyond their asides


class Layout(NamedTuple):
    shown: Sequence[Shown]
    gaps: bool = True  # between paragraphs
    breaks: bool = True  # before a round's heading or an ending's title, and between the warnings


def layouts(shown: Sequence[Shown]) -> Iterator[Layout]:
    """The roomiest first. What the later ones leave out is still in `why`, `look` and `export`."""
    yield Layout(shown)
    yield Layout(shown, gaps=False)
    yield Layout(_cut(shown, _NO_ASIDES, _NO_ASIDES), gaps=False)
    yield Layout(shorter := _cut(shown, _NO_ASIDES, _WHO_MOVED), gaps=False)
    yield Layout(_packed(shorter), gaps=False)
    for story in (_NO_ASIDES, _GIST):
        shortest = _one_track(_cut(shown, story, _OWN))
        yield Layout(shortest, gaps=False, breaks=False)
        yield Layout(_packed(shortest), gaps=False, breaks=False)
    bare = [each for each in shortest if not (isinstance(each, Line) and each.kind == "cast")]
    yield Layout(_packed(bare, longest=None), gaps=False, breaks=False)


def _cut(shown: Sequence[Shown], story: int, dice: int) -> list[Shown]:
    found: list[Shown] = []
    for each in shown:
        if not (isinstance(each, Line) and each.briefer):
            found.append(each)
        elif text := each.briefer[: dice if each.kind == "dice" else story][-1]:
            found.append(each._replace(text=text))
    return found


def _one_track(shown: Sequence[Shown]) -> list[Shown]:
    """The last track says where everyone has got to, and an ending makes all that moot."""
    *earlier, last = by_round(shown)
    return [
        *(each for part in earlier for each in part if not isinstance(each, Track)),
        *(each._replace(kit=[]) if isinstance(each, Track) else each for each in last),
    ]


def _packed(shown: Sequence[Shown], longest: int | None = _LONGEST) -> list[Shown]:
    """Paragraphs run on, with all their dice on one line under them."""
    found: list[Shown] = []
    run: dict[str, list[str]] = {"story": [], "dice": []}

    def close() -> None:
        for kind, joint in (("story", " "), ("dice", " · ")):
            found.extend([Line(kind, joint.join(run[kind]))] if run[kind] else [])
            run[kind] = []

    for each in shown:
        if isinstance(each, Line) and each.kind in run and not each.ending:
            if longest and each.kind == "story" and len(" ".join([*run["story"], each.text])) > longest:
                close()
            run[each.kind].append(each.text)
        else:
            close()
            found.append(each)
    close()
    return found


def by_round(shown: Sequence[Shown]) -> list[list[Shown]]:
    """An ending is a part of its own."""
    parts: list[list[Shown]] = [[]]
    ended = False
    for each in shown:
        ends = isinstance(each, Line) and each.ending and not ended
        begins = isinstance(each, Track) and bool(each.heading)
        if (begins or ends) and parts[-1]:
            parts.append([])
        ended = ends or (ended and not begins)
        parts[-1].append(each)
    return parts

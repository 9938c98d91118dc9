"""A route, drawn as a tree or told in sentences. Either fits on a small screen."""

from collections.abc import Iterator, Sequence

from chasegame.modes.shown import Map, Way
from chasegame.words import capital, counted, listed

_LINES = 20  # of 80 columns, for the sentences


def drawn(route: Map, lead: str, pieces: Sequence[str]) -> Iterator[str]:
    """`pieces` are a fork, a corner, an upright and a dash."""
    fork, corner, upright, dash = pieces

    def name(way: Way) -> str:
        return way.place + (f" · {counted(way.rounds, 'round')}" if way.rounds else "")

    def branches(way: Way, margin: str) -> Iterator[str]:
        for each in way.ways:
            last = each is way.ways[-1]
            by = f" {each.by} {dash}" if each.by else ""
            yield f"{margin}{corner if last else fork}{dash}{by}> {name(each)}"
            yield from branches(each, margin + ("   " if last else f"{upright}  "))

    yield f"{lead} {name(route.here)} · you are here"
    yield from branches(route.here, "")
    yield route.finish


def in_words(route: Map) -> str:
    lines, waiting, room = [f"You are at {route.here.place}."], [route.here], _LINES - 2
    for way in waiting:
        onward = [each.place for each in way.ways if not each.by]
        parts = [f"after {counted(way.rounds, 'round')} comes {listed(onward, 'or')}"] if onward else []
        parts += [f"{each.by} leads to {each.place}" for each in way.ways if each.by]
        line = f"From {'here' if way is route.here else way.place.rpartition(' (')[0]}: {'; '.join(parts)}."
        if parts and ((room := room - 1 - len(line) // 70) >= 0 or way is route.here):
            lines.append(capital(line))
        waiting += way.ways
    return "\n".join([*lines, route.finish])

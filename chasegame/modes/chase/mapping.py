"""The route from here, as far as it fits on a screen."""

from collections import deque

from chasegame.modes.chase.labels import described
from chasegame.modes.shown import Map, Way
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Place
from chasegame.words import counted

_MOST_WAYS = 16


def _ways(chase: Chase, place: Place) -> list[tuple[str, Place]]:
    """Each with the name of its exit, if it is one. An exit that the story has not opened stays unknown."""
    named = chase.scenario.place_named
    if place is chase.place:
        ahead = chase.turning or chase.ahead
        onward, exits = [ahead] if ahead else [], route.open_exits(chase)
    else:
        onward = [named[each] for each in dict.fromkeys(place.next)]
        exits = [
            each
            for each in place.exits
            if (place.id, each.id) not in chase.used and each.fits(chase.world.held)
        ]
    return [*(("", each) for each in onward), *((each.name, named[each.to]) for each in exits)]


def route_map(chase: Chase) -> Map:
    """The nearest places come first, and each is opened up once, if it can be reached before the finish."""
    here = Way(described(chase.place), "", 1 if chase.turning else chase.stay, [])
    waiting, seen, room, cut = deque([(here, chase.place, chase.round)]), {chase.place.id}, _MOST_WAYS, False
    while waiting:
        way, place, arrives = waiting.popleft()
        for by, onward in _ways(chase, place):
            if (when := arrives + (1 if by else way.rounds)) > chase.scenario.rounds:
                continue
            if not room:
                cut = True
                break
            new, room = onward.id not in seen, room - 1
            way.ways.append(
                Way(described(onward) if new else onward.name, by, onward.rounds if new else 0, [])
            )
            if new:
                seen.add(onward.id)
                waiting.append((way.ways[-1], onward, when))
    left = chase.scenario.rounds - chase.round
    finish = f"The chase ends in {counted(left, 'more round')}." if left else "This is the last round."
    return Map(here, f"The route goes on beyond these. {finish}" if cut else finish)

"""The route as a graph."""

from heapq import heappop, heappush

from chasegame.rules.scenario import Scenario


def earliest_rounds(scenario: Scenario) -> dict[str, int]:
    """The first round that can be played in each place. One that nothing leads to is left out."""
    earliest: dict[str, int] = {}
    waiting = [(1, scenario.places[0].id)]
    while waiting:
        round, name = heappop(waiting)
        if name not in earliest:
            earliest[name], place = round, scenario.place_named[name]
            for exit in place.exits:
                heappush(waiting, (round + 1, exit.to))
            for onward in place.next:
                heappush(waiting, (round + place.rounds, onward))
    return earliest

"""How much of a scenario look-ahead takes in.

This is its whole budget. It is settled by counting the scenario's parts, and never by what has been worked
out so far, so that a seed gives one game on any machine, cold or warm.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from math import prod

from chasegame.rules.chase import Chase, most_tries
from chasegame.rules.lookahead import Detail, look_ahead
from chasegame.rules.pieces import MOST_OF_A_THING, Conditions, Event, Stunt
from chasegame.rules.scenario import Place, Scenario
from chasegame.rules.stunts import all_belonging
from chasegame.rules.terms import Side
from chasegame.rules.things import owner_of
from chasegame.rules.world import World

HORIZON, STRIDE = 12, 5  # it sees to this round, and then so many farther at a time
MOST_PURSUERS, _FEW_PURSUERS = 6, 2  # the nearest so many are weighed
_MOST_SHEETS = 6  # any more followers' sheets are judged at a glance
_MOST_WORN, _MOST_FLAGS, _MOST_EVENTS = 4, 6, 8
_MOST_HABITS, _MOST_SAVINGS, _MOST_KEYS = 8, 16, 2
_MOST_HISTORIES = 6  # different ways that the events can fall
_MOST_WORLDS = 50  # times the places, for all the stunts to be weighed together and not one by one
_MOST_COUNTED = 2  # of a thing, or of the rounds that it lasts, in a future that is not weighed so
_FEW_PLACES = 3  # about as many as it needs at a time if it does not roam
_MEMBER_HEFT = 0.7  # a party's rounds are slower to unfold, and are valued again for each loss
_MOST_WORK = 54  # rough rounds to unfold: one for each pair of sheets in each place


class Scope:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.scenario, self.race = scenario, scenario.catch == "overtake"
        self.look_ahead = look_ahead(rules)
        self.hunters = sum(each.side != "escort" for each in scenario.pursuers)
        self.twins = _twins(scenario, rules)
        self.events = _foreseen(scenario.events)
        self.steady = _steady(scenario)
        every = list(scenario.all_stunts)
        self.habits = frozenset([each for each in every if _leaves_no_mark(scenario, each)][:_MOST_HABITS])
        marked = [each for each in every if not _leaves_no_mark(scenario, each) and _owners(scenario, each)]
        self.savings = marked[:_MOST_SAVINGS]
        self.keys = [each for each in self.savings if _is_key(each, self.steady)][:_MOST_KEYS]
        self.owners = {each: _owners(scenario, each) for each in self.savings}
        self.gates: list[Conditions] = [*self.events.values(), *scenario.endings, *self.habits]
        self.gates += [exit for place in scenario.places for exit in place.exits if exit.asks]
        self.flags = frozenset(
            [*dict.fromkeys(name for each in self.gates for name in each.asks)][:_MOST_FLAGS]
        )

        wearable = [each for each in scenario.things if each.add or each.set]
        self.wearable = frozenset(each.id for each in wearable)
        self.wardrobes = [
            frozenset(each.id for each in wearable if scenario.ids.get(each.owner, 0) == who)
            for who in range(len(scenario.cast))
        ]
        self.dress = lru_cache(maxsize=1024)(self._dress)
        # What does not fit is given up in this order: changes of sheet, the route, the least of the pack.
        heft, sheets = self.look_ahead.heft(scenario), list(dict.fromkeys(self.twins))[: _MOST_SHEETS + 1]
        heft *= max(2, _MEMBER_HEFT * len(members)) if (members := scenario.lead.members) else 1
        wearable = [each for each in wearable if each.id not in self.steady]
        self.worn = self.steady.union(each.id for each in wearable[:1])
        while (
            sheets[2:]
            and self._rounds(sheets) * heft * min(_FEW_PLACES, len(scenario.places)) > _MOST_WORK / 2
        ):
            sheets.pop()
        self.studied = frozenset(who for who, twin in enumerate(self.twins) if twin in sheets)
        self.one_ground = self._rounds(sheets) * heft > _MOST_WORK / 4
        heft *= len(scenario.places)
        self.roams = self._rounds(sheets) * heft <= _MOST_WORK
        for each in wearable[1:_MOST_WORN]:
            self.worn |= {each.id}
            if self._rounds(sheets) * heft > _MOST_WORK:
                self.worn -= {each.id}
        work = self._rounds(sheets) * heft
        worlds = prod(
            [_worlds(scenario, each) for each in self.savings] + [*map(_forks, self.events.values())]
        )
        self.together = self.hunters == 1 and not self.race and worlds * len(scenario.places) <= _MOST_WORLDS
        finest = (
            Detail.ROUGH
            if self.savings and not self.together
            else Detail.USUAL
            if self.hunters > 1
            else Detail.FINE
        )
        self.far = max(
            (each for each in Detail if each <= finest and work * each <= _MOST_WORK * 0.8),
            default=Detail.ROUGH,
        )
        self.near, self.weighed = max(self.far, Detail.USUAL), MOST_PURSUERS
        self.heavy = self.look_ahead.is_heavy(scenario)
        crowded = self.hunters > MOST_PURSUERS
        if self.heavy or (crowded and members):
            self.far = self.near = Detail.ROUGH
            self.weighed = 1 if crowded else _FEW_PURSUERS
        self.slow = work * self.far * (1 + len(self.savings) / 2) > _MOST_WORK / 2
        self.reach, self.live, self._telling = cache(self._reach), cache(self._live), cache(self._tells)

    def _rounds(self, sheets: list[int]) -> int:
        """In one place: one for each pair, in each way that it can be dressed."""
        pairs = permutations(sheets, 2) if self.race else product(sheets[:1], sheets[1:])
        return sum(1 << len(self.dress(pair, self.worn - self.steady)) for pair in pairs)

    def _dress(self, roles: tuple[int, ...], held: frozenset[str]) -> frozenset[str]:
        """Those of these things that change a pair's sheets."""
        return frozenset(
            name for role in roles if role < len(self.wardrobes) for name in held & self.wardrobes[role]
        )

    def unstudied(self, chase: Chase, follower: int) -> frozenset[str]:
        """The things with which a game master has changed the sheets of a pair."""
        scenario, pair = chase.scenario, (chase.roles[chase.lead], chase.roles[follower])
        ids = {each.id for who in pair for each in (scenario.cast[who], *scenario.characters(who))}
        return chase.world.held.intersection(
            each.id
            for each in scenario.things
            if (each.add or each.set) and owner_of(scenario, each) in ids and each not in self.scenario.things
        )

    def side(self, role: int) -> Side:
        return self.scenario.side_of(role) if role < len(self.twins) else "pursuers"

    def last_seen(self, round: int, finish: int) -> int:
        return min(finish, HORIZON + round // STRIDE * STRIDE)

    def stand_in(self, place: Place) -> Place:
        """On a map that is too big to roam, one place stands for all those with its kind of ground.

        Or for all of them, if even one is much work.
        """
        if self.roams and place in self.scenario.decks:
            return place
        if self.one_ground:
            return self.scenario.places[0]
        alike = [each for each in self.scenario.places if each.terrain == place.terrain] or [place]
        return next((each for each in alike if each.cover == place.cover), alike[0])

    def _reach(self, start: str) -> frozenset[str]:
        scenario = self.scenario
        results = [*scenario.events, *(result for each in scenario.all_stunts for result in each.results)]
        found, fresh = {start}, [start]
        while self.roams and fresh:
            place = scenario.place_named.get(fresh.pop())
            onward = {*place.next, *(exit.to for exit in place.exits)} if place else set()
            onward |= {each.to for each in results if each.to}
            fresh += onward - found
            found |= onward
        return frozenset(found)

    def _live(self, needs: Conditions, round: int, place: Place) -> bool:
        """Whether something can still come up."""
        return needs.rounds.stop > round and not (
            needs.places and self.reach(place.id).isdisjoint(needs.places)
        )

    def _tells(
        self, stunts: frozenset[Stunt], round: int, place: Place
    ) -> tuple[frozenset[str], frozenset[int]]:
        """The things and the events that can still matter."""
        asked = {name for each in self.gates if self.live(each, round, place) for name in each.asks}
        return (
            self.worn
            | (asked & self.flags)
            | {name for each in stunts for name in (*each.asks, each.spends)},
            frozenset(at for at, each in self.events.items() if self.live(each, round, place)),
        )

    def bearing_on(self, roles: Sequence[int], world: World, round: int, *places: Place) -> World:
        """Less the tries and events that can no longer matter to one pair, so that more chases look alike."""

        def live(needs: Conditions) -> bool:
            reached = not self.roams or any(self.live(needs, round, each) for each in places)
            return reached and needs.rounds.stop > round

        def theirs(stunt: Stunt, by: int) -> bool:
            return by in roles or stunt not in self.owners or not self.owners[stunt].isdisjoint(roles)

        return world._replace(
            tries=frozenset([each for each in world.tries if theirs(*each[0]) and live(each[0][0])]),
            happened=frozenset([at for at in world.happened if at in self.events and live(self.events[at])]),
        )

    def recalled(self, world: World, stunts: frozenset[Stunt], round: int, place: Place) -> World:
        """Only what can still matter, if these are the only stunts left to try."""
        kept, events = self._telling(stunts, round, place)
        most = MOST_OF_A_THING if self.together else _MOST_COUNTED
        return World(
            world.held & kept,
            frozenset([(name, min(count, most)) for name, count in world.counts if name in kept]),
            world.timers
            and frozenset([each for each in world.timers if each[0] in kept and each[1] <= most + 1]),
            frozenset([each for each in world.tries if each[0][0] in stunts] if self.together else ()),
            world.happened & events,
            world.card,
        )


def _is_key(stunt: Stunt, steady: frozenset[str]) -> bool:
    """One that things unlock is priced over the whole route, unless they always do and it wins nothing."""
    needs = {*stunt.when, *stunt.either}
    return bool(needs - steady or (needs and any(each.gain for each in stunt.results)))


def _steady(scenario: Scenario) -> frozenset[str]:
    """The things that are there from start to finish, and so cost nothing to remember."""
    stunts = scenario.all_stunts
    results = [*scenario.events, *(result for each in stunts for result in each.results)]
    lost = {*(each.spends for each in stunts), *(name for each in results for name in each.lose)}
    asked = {name for each in stunts for name in each.asks}
    held = [each for each in scenario.things if each.start and not each.lasts and each.id not in lost]
    return frozenset(each.id for each in held if each.add or each.set or each.id in asked)


def _twins(scenario: Scenario, rules: str) -> list[int]:
    """For each of the cast, the first who plays just as it does."""
    stunts = scenario.all_stunts
    results = [*scenario.events, *(result for each in stunts for result in each.results)]
    named = {name for each in stunts for name in each.who} | {each.owner for each in scenario.things}
    named |= {name for each in results for name in (*each.whom, *each.arrives, *each.leaves)}
    shared = any("pursuers" in each.who for each in stunts)  # each has tries of its own
    first: dict[object, int] = {}
    return [
        who
        if not who or shared or each.stunts or each.id in named
        else first.setdefault((each.sheets[rules], each.mode, scenario.pursuers[who - 1].relentless), who)
        for who, each in enumerate(scenario.cast)
    ]


def _foreseen(events: tuple[Event, ...]) -> dict[int, Event]:
    """By their place in the file. One that hangs on where everyone is may or may not have happened."""
    found, histories = dict[int, Event](), 1.0
    for at, event in enumerate(events):
        forks = _forks(event)
        if histories * forks <= _MOST_HISTORIES and len(found) < _MOST_EVENTS:
            found[at], histories = event, histories * forks
    return found


def _owners(scenario: Scenario, stunt: Stunt) -> frozenset[int]:
    cast, race = range(len(scenario.cast)), scenario.catch == "overtake"
    if stunt in scenario.approaches:
        return frozenset(cast if race else [0])
    parts = {who: ("lead", "pursuers") if race else ("pursuers" if who else "lead",) for who in cast}
    return frozenset(
        who for who in cast if any(stunt in all_belonging(scenario, who, part) for part in parts[who])
    )


def _leaves_no_mark(scenario: Scenario, stunt: Stunt) -> bool:
    return not (
        most_tries(scenario, stunt) or stunt.spends or any(each.gain or each.lose for each in stunt.results)
    )


def _forks(event: Event) -> float:
    if event.end:
        return 1
    return (2 if event.within is not None else 1.2 if event.places else 1) * (
        2 if event.again and event.gain else 1
    )


def _worlds(scenario: Scenario, stunt: Stunt) -> int:
    uses = most_tries(scenario, stunt) or (scenario.thing_named[stunt.spends].start if stunt.spends else 1)
    lasts = [scenario.thing_named[name].lasts for each in stunt.results for name in each.gain]
    return 1 + max(uses, 1) * (1 + len(set(lasts)) * max([1, *lasts]) // 2)

"""What a place in a graph is worth to runner 0, in a situation: from 0 to 1, where 1 is three stars.

With several pursuers the judge multiplies these, so whatever all the pairs share is split between them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, reduce
from math import exp

from chasegame.analysis.foresight.graph import EveryStunt, Graph
from chasegame.analysis.foresight.nodes import (
    AFAR,
    Attempt,
    Chance,
    Deed,
    Gate,
    Loss,
    Node,
    Over,
    Pick,
    Rest,
    Rests,
    Swap,
    gap,
    over,
)
from chasegame.analysis.foresight.scope import Scope
from chasegame.analysis.foresight.situation import PLAYING, Situation, Stage
from chasegame.engine.budget import Deadline
from chasegame.rules.chase import Chase, most_tries
from chasegame.rules.effects import Effect, UseUp
from chasegame.rules.endings import stars_and_name
from chasegame.rules.parties.state import LEFT, TAKEN
from chasegame.rules.pieces import MOST_OF_A_THING, MOST_STARS, Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Card, Scenario
from chasegame.rules.terms import GOT_AWAY, HANGING, IN, EndingKind, Side
from chasegame.rules.world import World

Known = Callable[[str], Mapping[str, int]]  # given a situation's name, by each pause's, in thousandths
GRAIN = 1000
_NODE_WEIGHT, _VIEW_WEIGHT = 7, 30  # each takes the room of so many values
_MOST_TRIED = 3  # stunts in one round
_HARM_WORTH = 0.2  # for each round left to exploit it, up to four
_SAVING_WORTH = 0.8  # each is valued as if it were the only one, and they cannot all have the best moment
_SPARE_WORTH = 0.5  # of each further use, against the one before
_LOCAL_ROUNDS = 5
# What a short-sighted player makes of each range.
_BY_BAND = (0.25, 0.5, 0.68, 0.8, 0.88)
_NOTHING = World()
_WHEN_OUT, _WHEN_HELD = 0.72, 0.12


def refined(hopes: list[float], truth: Callable[[int], float]) -> list[float]:
    """Each hope is no less than its truth. Only so many are put right as it takes to know the greatest."""
    known = set[int]()
    while (at := hopes.index(max(hopes))) not in known:
        hopes[at] = truth(at)
        known.add(at)
    return hopes


class Saving(dict[Rest, float]):
    """A stunt is worth the difference between a future with it and one without: at each pause, in odds."""

    def __init__(self, stunt: Stunt, kept: "View", spent: "View") -> None:
        self.stunt, self.kept, self.spent = stunt, kept, spent

    def __missing__(self, rest: Rest) -> float:
        kept, spent, gain = self.kept, self.spent, 1.0
        if self.stunt in kept.outlook.open_to(rest) and (bound := spent.ceiling):
            gain = _odds(kept.entry(rest) / bound) / _odds(spent.entry(rest) / bound)
        self[rest] = gain
        return gain


Savings = list[tuple[Saving, float]]  # each with its weight


class View:
    trusting = False  # it takes the follower to go by rule of thumb

    def __init__(self, outlook: "Outlook", graph: Graph, situation: Situation) -> None:
        self.outlook, self.graph, self.situation, self.scope = outlook, graph, situation, outlook.scope
        self.stage = Stage(outlook.start, situation)
        self.worn = situation.world.held & self.scope.wearable
        self.harm_worth = _HARM_WORTH * min(situation.last - situation.round + 0.5, 4)
        self.values: dict[Node, float] = {}
        self.page: dict[
            Rest, float
        ] = {}  # for a view that opens a round, its values; these are never dropped
        self._gates: dict[Gate, bool] = {}
        self._deeds: dict[tuple[Effect, int], View] = {}
        guesses = type(self) is View and graph is outlook.near and graph.look_ahead.replying
        self.hunch = outlook.view(Hunch, graph, situation) if guesses else None

    def value(self, node: Node) -> float:
        values = self.values
        if type(node) is Chance:
            total = 0.0
            for child, weight, harm in node.arms:
                if (value := values.get(child)) is None:
                    values[child] = value = self.value(child)
                if harm and 0 < value < self.ceiling:
                    favour = value * exp(self.harm_worth * harm)
                    value = self.ceiling * favour / (favour + self.ceiling - value)
                total += weight * value
            if node.mishap:
                whole = (1 - node.mishap) ** (1 / self.situation.crowd)
                total = whole * total + (1 - whole) * self.stars("wrecked", "pursuers", AFAR)
            return total
        if type(node) is Pick:
            children = node.free
            if node.who and self.trusting:
                children = children[:1]
            elif node.gated:
                children = [*children, *[child for gate, child in node.gated if self._opens(gate)]]
            if not node.who and self.hunch:
                return max(refined([*map(self.hunch.recall, children)], lambda at: self.recall(children[at])))
            found = []
            for child in children:
                if (value := values.get(child)) is None:
                    values[child] = value = self.value(child)
                found.append(value)
            return min(found) if node.who else max(found)
        if type(node) is Rest:
            if self.situation.event != PLAYING:
                return self._opening(node)
            if self.situation.round >= self.situation.last:
                return self._worth(over(node.pair, "outlasted", True))
            return self.pause(node)
        if type(node) is Attempt:
            return self.recall(self.graph.attempted(node))
        if type(node) is Swap:
            return 1 - self.recall(node.rest)
        if type(node) is Deed:
            view = self._after(node.effect, node.role)
            return view.recall(self.graph.after(node, view.worn))
        if type(node) is Loss:
            return self._bereft(node)
        assert type(node) is Over
        return self._worth(node)

    def recall(self, node: Node) -> float:
        """The same as `value`, but remembered."""
        if (value := self.values.get(node)) is None:
            self.values[node] = value = self.value(node)
        return value

    def forget(self) -> None:
        self.values, self._deeds = {}, {}
        for name in ("_onward", "_playing"):
            vars(self).pop(name, None)

    def stars(self, kind: EndingKind, winner: Side, gap: int) -> float:
        self.stage.gap = gap
        return stars_and_name(self.stage, kind, winner)[0] / MOST_STARS

    @cached_property
    def best(self) -> float:
        """The most that a win can be worth, with the things now held."""
        held, found = (
            self.situation.world.held,
            [self.stars("escaped", "lead", AFAR), self.stars("outlasted", "lead", AFAR)],
        )
        for each in self.scope.scenario.endings:
            if set(GOT_AWAY).intersection(each.on) and each.places and each.fits(held):
                found.append(1.0 if each.stars is None else each.stars / MOST_STARS)
        return max(found)

    @cached_property
    def ceiling(self) -> float:
        return 1.0 if self.scope.race else float(self.best ** (1 / self.scope.hunters))

    def _worth(self, node: Over) -> float:
        kind, won, gap, roles = node
        if self.scope.race:
            first, second = (self.scope.side(role) for role in roles)
            if first == second:
                return float(won)
            stars = self.stars(kind or "outlasted", first if won else second, gap)
            return stars if first == "lead" else 1 - stars
        if kind is None:
            return self.ceiling
        stars = self.stars(kind, "lead" if won else "pursuers", gap)
        return float(stars ** (1 / self.scope.hunters)) if won else stars

    def _bereft(self, node: Loss) -> float:
        situation = self.situation
        assert situation.toll
        if not (found := situation.toll.after(node.lost, real=situation.stunts is None)):
            return self.stars("wrecked" if node.lost.fate == LEFT else "caught", "pursuers", 0)
        toll, lost = found
        view = self._with(
            situation._replace(toll=toll, world=reduce(World.without, lost.names, situation.world))
        )
        # A catch is this pair's doing, so the other pairs' share of the stars that it costs falls here too.
        share = 1 - 1 / self.scope.hunters if lost.fate == TAKEN and self.best else 0
        return view.recall(node.onward) * float(min(1, view.best / self.best) ** share if share else 1)

    def _opens(self, gate: Gate) -> bool:
        if (found := self._gates.get(gate)) is None:
            (needs, role), situation = gate, self.situation
            self.stage.gap = 0  # the graph has seen to the range
            found = self.stage.holds(needs)
            if isinstance(needs, Stunt) and situation.stunts is not None and needs not in self.scope.habits:
                priced = situation.local or (not self.scope.together and found)
                found = needs in situation.stunts and (priced or (found and self.stage.affords(needs, role)))
            elif isinstance(needs, Stunt):
                found = found and self.stage.affords(needs, role)
            self._gates[gate] = found = found and (
                situation.tried < _MOST_TRIED or not isinstance(needs, Stunt)
            )
        return found

    def _with(self, situation: Situation) -> "View":
        return self.outlook.view(type(self), self.graph, situation)

    def _after(self, effect: Effect, role: int) -> "View":
        if (view := self._deeds.get((effect, role))) is None:
            situation = self.stage.after(self.situation, effect, role)
            if situation.stunts is not None:  # so that nothing unforeseen changes a sheet
                unforeseen = situation.world.held & self.scope.wearable - self.scope.worn
                situation = situation._replace(
                    world=situation.world._replace(held=situation.world.held - unforeseen)
                )
            if situation.stunts and isinstance(effect, UseUp) and not self.scope.together:
                situation = situation._replace(stunts=situation.stunts - {effect.stunt})
            self._deeds[effect, role] = view = self._with(situation)
        return view

    def pause(self, rest: Rest) -> float:
        total = 0.0
        for chance, view, savings in self._onward:
            value = view.entry(rest)
            if savings and 0 < value < (top := view.ceiling):
                odds = value / (top - value)
                for saving, weight in savings:
                    odds *= saving[rest] ** weight
                value = top * odds / (1 + odds)
            total += chance * value
        return total

    @cached_property
    def _onward(self) -> list[tuple[float, "View", Savings]]:
        """The next round, in each place where it may be."""
        situation, scope, later = self.situation, self.scope, self.outlook.later
        world, found = self.stage.at_rounds_end(situation), []
        stage = Stage(self.stage, situation._replace(world=world))
        onward = situation.onward(scope)
        for (place, stay), count in Counter(onward).items():
            chance = count / len(onward)
            now = situation._replace(round=situation.round + 1, place=place, stay=stay)
            if situation.stunts is not None and not scope.together:
                live = [each for each in situation.stunts if now.local or scope.live(each, now.round, place)]
                found.append(
                    (
                        chance,
                        later(now._replace(stay=0) if now.local else now, world, frozenset(live)),
                        Savings(),
                    )
                )
                continue
            expected = scope.savings if situation.stunts is None else situation.stunts
            uses = {
                each: self.outlook.uses(stage, each)
                for each in expected
                if scope.live(each, now.round, place)
            }
            if scope.together:
                found.append(
                    (
                        chance,
                        later(now, world, frozenset(each for each in uses if uses[each] or each.spends)),
                        [],
                    )
                )
                continue
            bare = now._replace(ahead=None, world=_NOTHING, stunts=None, crowd=0, event=0, tried=0)
            savings = [
                self.outlook.saving(bare, world, stunt, count) for stunt, count in uses.items() if count
            ]
            found.append((chance, later(now, world, frozenset()), [each for each in savings if each]))
        return found

    def entry(self, rest: Rest) -> float:
        """The value of a pause just before this round. It is rounded as it would be in a file."""
        if (value := self.page.get(rest)) is None:
            fitted = self.graph.fitted(rest, self.worn)
            if (grains := self._known.get(fitted.name)) is None:
                self.outlook.deadline.check()
                grains = round(GRAIN * self.recall(fitted))
            self.page[rest] = self.page[fitted] = value = grains / GRAIN
        return value

    @cached_property
    def name(self) -> str:
        names, situation = self.scope.scenario.all_stunts, self.situation
        tries = sorted((names[stunt], by, count) for (stunt, by), count in situation.world.tries)
        return f"{situation.name} {sorted(names[each] for each in situation.stunts or ())} {tries}"

    @cached_property
    def _known(self) -> Mapping[str, int]:
        return self.outlook.known(self.name) if self.situation.place in self.scope.scenario.decks else {}

    def _opening(self, rest: Rest) -> float:
        situation, world = self.situation, self.situation.world
        self.stage.gap = gap(rest.pair)
        for at, event in () if situation.local else self.scope.events.items():
            if at >= situation.event and at not in world.happened and self.stage.holds(event):
                happened = world if event.again else world._replace(happened=world.happened | {at})
                view = self._with(situation._replace(world=happened, event=at + 1))
                return view.recall(self.graph.event(rest, situation.place, event))
        view, card = self._playing
        return view.recall(self.graph.open(rest, situation.place, card, situation.round))

    @cached_property
    def _playing(self) -> tuple["View", Card | None]:
        situation, world = self.situation, self.situation.world
        if situation.local or not (card := self.scope.scenario.script.get(situation.round)):
            card, world = world.card, world._replace(card=None)
        return self._with(situation._replace(world=world, event=PLAYING)), card


def _odds(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return chance / (1 - chance)


class Hunch(View):
    """Far less work where the follower has many replies, and never worse for the lead than the truth."""

    trusting = True

    def pause(self, rest: Rest) -> float:
        return self.outlook.view(View, self.graph, self.situation).recall(rest)


class Glance(View):
    """Sees to the end of this round, and judges that by range alone."""

    def pause(self, rest: Rest) -> float:
        follower = rest.pair.runners[1]
        value = (
            _BY_BAND[follower.band]
            if follower.status == IN
            else _WHEN_HELD
            if follower.status == HANGING
            else _WHEN_OUT
        )
        return self.ceiling * value


class Outlook:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.scope, self.start = Scope(scenario, rules), Chase(scenario, rule_set(rules))
        self.rests: Rests = {}
        self.deadline = Deadline()  # past it a search breaks off, and keeps what it has finished
        self.near = Graph(self.scope, self.scope.near, self.rests, EveryStunt(), self.deadline)
        self.far = Graph(
            self.scope, self.scope.far, self.rests, self.scope.habits.union(self.scope.savings), self.deadline
        )
        self.views: dict[tuple[type[View], Situation], View] = {}
        self.known: Known = lambda name: {}  # what was worked out before this game
        self._present: dict[tuple[type[View], Situation, tuple[int, int]], View] = {}
        self._savings: dict[Hashable, tuple[Saving, float] | None] = {}
        self._open_to: dict[Rest, set[Stunt]] = {}

    def pages(self) -> dict[str, dict[str, int]]:
        """All that it has worked out, as `known` would give it."""
        return {
            view.name: {
                rest.name: round(GRAIN * value)
                for rest, value in view.page.items()
                if self.far.fitted(rest, view.worn) is rest
            }
            for view in self.views.values()
            if view.page
        }

    def view(self, kind: type[View], graph: Graph, situation: Situation) -> View:
        if (view := self.views.get((kind, situation))) is None:
            self.views[kind, situation] = view = kind(self, graph, situation)
        return view

    def present(self, kind: type[View], situation: Situation, roles: tuple[int, int]) -> View:
        """This round, for one pair."""
        if (view := self._present.get(key := (kind, situation, roles))) is None:
            place, ahead = situation.place, situation.ahead
            world = self.scope.bearing_on(roles, situation.world, situation.round, place, ahead or place)
            situation = situation._replace(world=world, ahead=ahead if situation.stay == 1 else None)
            self._present[key] = view = self.view(kind, self.near, situation)
        return view

    def later(self, now: Situation, world: World, expected: frozenset[Stunt]) -> View:
        """A later round, as it opens."""
        world = self.scope.recalled(world, expected, now.round, now.place)
        crowd = (1 + self.scope.hunters) / 2
        return self.view(
            View,
            self.far,
            now._replace(ahead=None, world=world, stunts=expected, crowd=crowd, event=0, tried=0),
        )

    def uses(self, stage: Stage, stunt: Stunt) -> int:
        """The most that anyone has left."""
        world, most = stage.world, most_tries(stage.scenario, stunt)
        tries = (
            max((most - world.tried(stunt, role) for role in self.scope.owners[stunt]), default=0)
            if most
            else 1
        )
        return (
            min(world.count_of(stunt.spends), tries if most else MOST_OF_A_THING) if stunt.spends else tries
        )

    def saving(self, now: Situation, world: World, stunt: Stunt, uses: int) -> tuple[Saving, float] | None:
        """One use is priced, in a future with as little else in it as will do."""
        if not stunt.fits(world.held):
            return None
        if stunt in self.scope.keys:
            held = (self.start.world.held - set(stunt.asks)) | world.held.intersection(stunt.asks)
            key = now, stunt, uses, held, world.happened
        else:
            key = now, stunt, uses, world.held & self.scope.worn, _NOTHING.happened
        if key not in self._savings:
            self._savings[key] = self._priced(*key)
        return self._savings[key]

    def _priced(
        self, now: Situation, stunt: Stunt, uses: int, held: frozenset[str], happened: frozenset[int]
    ) -> tuple[Saving, float] | None:
        weight = _SAVING_WORTH * (1 - _SPARE_WORTH**uses) / (1 - _SPARE_WORTH)
        if stunt not in self.scope.keys:
            if stunt.places and now.place.id not in stunt.places:
                return None
            chances = min(stunt.rounds.stop - now.round, (stunt.places and now.stay) or _LOCAL_ROUNDS)
            weight *= min(1, chances / 3)
            now = now._replace(
                round=1, last=1 + min(now.last - now.round, _LOCAL_ROUNDS - 1), stay=0, local=True
            )
        world = World(held, frozenset((name, 1) for name in held), happened=happened)
        kept, spent = (self.later(now, world, frozenset(each)) for each in ([stunt], []))
        return Saving(stunt, kept, spent), weight

    def open_to(self, rest: Rest) -> set[Stunt]:
        if rest not in self._open_to:
            self._open_to[rest] = {
                each for each, owners in self.scope.owners.items() if not owners.isdisjoint(rest.pair.roles)
            }
        return self._open_to[rest]

    def tidy(self, most: int) -> bool:
        """Keeps memory flat. The values of the pauses stay, so little is ever worked out twice."""
        nodes = _NODE_WEIGHT * (len(self.near.nodes) + len(self.far.nodes))
        if nodes + sum(_VIEW_WEIGHT + len(each.values) for each in self.views.values()) < most:
            return False
        for view in self.views.values():
            view.forget()
        self._savings.clear()
        self._present.clear()
        self.views = {key: view for key, view in self.views.items() if view.page}
        if nodes > most * 3 // 4:
            self.near.nodes.clear()
            self.far.nodes.clear()
            for rest in self.rests.values():
                rest.opened.clear()
        return True

"""All that a graph leaves out: the round, the route, and who holds what. The real rules change it."""

from typing import NamedTuple

from chasegame.analysis.foresight.scope import Scope
from chasegame.analysis.foresight.toll import Toll, toll_of
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY
from chasegame.rules import route, things
from chasegame.rules.chase import REAL, Chase
from chasegame.rules.effects import Effect, UseUp
from chasegame.rules.pieces import MOST_OF_A_THING, Conditions, Stunt, Thing
from chasegame.rules.scenario import Place
from chasegame.rules.world import World

PLAYING = -1  # in place of an event's number, once they are all over


class Situation(NamedTuple):
    round: int
    last: int  # as far as it sees
    place: Place
    stay: int
    ahead: Place | None
    world: World
    stunts: frozenset[Stunt] | None  # those still expected, if not all
    crowd: float  # how many pairs share a mishap
    event: int = PLAYING  # the next that may be due
    toll: Toll | None = None  # on a party
    tried: int = 0  # stunts so far this round
    local: bool = False  # a made-up future, in one place and with no events, in which to price a stunt

    @property
    def name(self) -> str:
        world = self.world
        parts = [self.round, self.last, self.local, self.place.id, self.stay, world.card and world.card.id]
        name = repr([*parts, sorted(world.counts), sorted(world.timers), sorted(world.happened)])
        return f"{name} {self.toll.name}" if self.toll else name

    def onward(self, scope: Scope) -> list[tuple[Place, int]]:
        """Where the next round may be, each equally likely, and the stay there."""
        if self.stay != 1:
            return [(scope.stand_in(self.place), max(0, self.stay - 1) if scope.roams else 0)]
        ahead = [self.ahead] if self.ahead else [scope.scenario.place_named[name] for name in self.place.next]
        return [(scope.stand_in(each), each.rounds if scope.roams else 0) for each in ahead]


class Stage(Chase):
    """A situation as a chase with nobody in it, so that the rules can be asked about it."""

    __slots__ = ("gap", "lost")
    gap: int  # to the nearest pursuer
    lost: int

    def __init__(self, chase: Chase, situation: Situation) -> None:
        self.scenario, self.rules, self.premise, self.roles = chase.scenario, chase.rules, REAL, chase.roles
        self.round, _, self.place, self.stay, self.ahead, self.world, *_ = situation
        self.runners, self.lead, self.turning, self.party = [], chase.lead, None, None
        self.gap, self.lost = 0, situation.toll.lost if situation.toll else 0

    def members_lost(self) -> int:
        return self.lost

    def stands(self, needs: Conditions, who: int = NOBODY) -> bool:
        near = needs.within is None or self.gap <= needs.within
        return near and (not needs.places or self.place.id in needs.places)

    def after(self, situation: Situation, effect: Effect, role: int) -> Situation:
        stage = Stage(self, situation)
        effect.apply(stage, SILENT, role)
        tried = situation.tried + isinstance(effect, UseUp)
        return situation._replace(stay=stage.stay, ahead=stage.ahead, world=stage.world, tried=tried)

    def at_rounds_end(self, situation: Situation) -> World:
        stage = Stage(self, situation)
        if stage.world.timers:
            things.wear_off(stage, SILENT)
        return stage.world


def situation_of(chase: Chase, scope: Scope, crowd: int) -> Situation:
    world = chase.world
    if world.card and not chase.scripted and chase.awaits(chase.rules.obstacle_step):
        world = world._replace(card=None)  # a pair has it now
    onward = route.next_place(chase)
    stay, ahead = (1, onward) if onward else (chase.stay, chase.ahead)
    rounds, studied = chase.scenario.rounds, scope.scenario
    if chase.scenario is not studied:  # later rounds are foreseen as if there had been no rulings
        for name in world.held.difference(studied.thing_named, studied.member_ids):
            world = world.changed(Thing(id=name), -MOST_OF_A_THING)
        rounds = studied.rounds if chase.round < min(rounds, studied.rounds) else rounds
    place, ahead = studied.place_named[chase.place.id], ahead and studied.place_named[ahead.id]
    last = scope.last_seen(chase.round, rounds)
    toll = toll_of(chase, scope.flags) if chase.party else None
    return Situation(chase.round, last, place, stay, ahead, world, None, crowd, toll=toll)

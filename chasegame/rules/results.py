"""Turns a scenario's results into effects, and brings about its events."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from chasegame.engine.table import NOBODY, Rule, Table
from chasegame.rules import effects
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect, perform
from chasegame.rules.pieces import Result
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import SHORT

_GROUPS = frozenset({"pursuers", "near"})


def _touches(scenario: Scenario, result: Result, by: int) -> tuple[Effect, ...]:
    """What it does to each of `whom`, in order."""
    found = (
        result.hurt and effects.Harm(result.hurt, by),
        result.face and effects.Face(scenario.card_named[result.face]),
        result.fall_back and effects.Shift(result.fall_back),
        result.close and effects.Shift(-result.close),
    )
    return tuple(effect for effect in found if isinstance(effect, Effect))


class _Scene(NamedTuple):
    """All that a result's steps depend on."""

    scenario: Scenario
    roles: Sequence[int]
    lead: int
    party: bool
    actor: int
    target: int
    rival: int  # the actor's team, if it is one
    near: tuple[int, ...]  # whichever of those two is among the pack that a follower's result touches

    def named(self, ids: Sequence[str]) -> list[int]:
        roles = [self.scenario.ids[name] for name in ids if name in self.scenario.ids]
        return [self.roles.index(role) for role in roles if role in self.roles]


def _each_step(scene: _Scene, result: Result) -> Iterator[tuple[Rule, int, Hashable, bool]]:
    """And whether a follower's stunt takes it at once."""
    scenario, roles, lead, party, actor, target, rival, near = scene
    follows = actor not in (NOBODY, lead)
    own = scenario.cast[roles[actor]].id if follows else None
    for names, by in ((result.lose, -1), (result.gain, 1)):
        for thing in map(scenario.thing_named.__getitem__, names):
            yield perform, NOBODY, effects.Count(thing, by), (thing.owner or scenario.lead.id) == own
    if touches := _touches(scenario, result, rival):
        whom = result.whom or ("target" if target != NOBODY else "self" if follows else "pursuers",)
        known = {"self": lead if actor == NOBODY else actor, "lead": lead, "target": target}
        singled = [*(known[name] for name in whom if name in known), *scene.named(whom), *near]
        singled = [who for who in dict.fromkeys(singled) if who != NOBODY]
        for effect in touches:
            harms = isinstance(effect, effects.Harm)
            for who in singled:
                done_to = effects.Upon("", effect) if party and follows and who == lead else effect
                yield perform, who, done_to, who == actor or (harms and who == target)
            for name in filter(scenario.member_ids.__contains__, whom) if party else ():
                yield perform, lead, effects.Upon(name, effect), False
        if not _GROUPS.isdisjoint(whom):
            done = frozenset(roles[who] for who in singled)
            yield to_the_pack, NOBODY, (touches, "pursuers" not in whom, done), False
    if result.obstacle:
        yield perform, NOBODY, effects.NextObstacle(scenario.card_named[result.obstacle], waits=True), False
    for who in scene.named(result.arrives):
        yield perform, who, effects.Summon(), False
    for who in scene.named(result.leaves):
        yield perform, who, effects.Leave(), who == actor
    if result.to:
        yield perform, NOBODY, effects.GoTo(scenario.place_named[result.to]), False
    if result.end:
        yield perform, NOBODY, effects.End(result.end, final=True), False


@lru_cache(maxsize=8192)
def _steps(result: Result, *scene: Any) -> list[tuple[Rule, int, Hashable, bool]]:
    return list(_each_step(_Scene(*scene), result))


def _pack(chase: Chase, only_near: bool) -> list[int]:
    pursuers, runners = chase.foes(chase.lead), chase.runners
    return [
        who for who in chase.followers if who in pursuers and (not only_near or runners[who].band <= SHORT)
    ]


def to_the_pack(
    chase: Chase, table: Table, who: int, arg: tuple[tuple[Effect, ...], bool, frozenset[int]]
) -> None:
    touches, only_near, done = arg  # `done` is by place in the cast, which a pair does not renumber
    pack = [who for who in _pack(chase, only_near) if chase.roles[who] not in done]
    for effect in touches:
        chase.each(pack, perform, effect)


def say(chase: Chase, table: Table, who: int, lines: tuple[str, ...]) -> None:
    table.tell("told", who, lines=lines)


def rolls_nothing(rule: Rule, arg: object) -> bool:
    """Whether a step is one of a result's, and needs no dice under any rule set."""
    if rule is perform:
        return isinstance(arg, Effect) and (arg.sure or arg.worldly)
    return rule is say or rule is to_the_pack or rule is happen


def carry_out(chase: Chase, results: Sequence[Result], actor: int = NOBODY, target: int = NOBODY) -> None:
    """The caller tells the first one's text. What a follower does to others mostly waits for the end."""
    lead = chase.lead
    follows, rival = actor not in (NOBODY, lead), 0 if actor == NOBODY else chase.rival(actor)
    scene = chase.scenario, chase.roles, lead, bool(chase.party), actor, target, rival
    for number, result in enumerate(results):
        if number and result.text:
            chase.then(say, lead if actor == NOBODY else actor, result.text)
        near: tuple[int, ...] = ()
        if follows and not _GROUPS.isdisjoint(result.whom):  # these two do not wait with the rest of the pack
            near = tuple(who for who in _pack(chase, "pursuers" not in result.whom) if who in (actor, target))
        for rule, who, arg, at_once in _steps(result, *scene, near):
            if follows and not at_once:
                chase.fit_in(chase.rules.closing, rule, who, arg)
            else:
                chase.then(rule, who, arg)


def happen(chase: Chase, table: Table, who: int, first: int) -> None:
    """The next event that is due, from the `first` in the file on; or after the last, the warnings."""
    events, world = chase.scenario.events, chase.world
    for number in range(first, len(events)):
        if number not in world.happened and chase.holds(event := events[number]):
            if not event.again:
                chase.world = world._replace(happened=world.happened | {number})
            table.tell("event", chase.lead, lines=event.text, number=number)
            carry_out(chase, [event])
            chase.then(happen, NOBODY, number + 1)
            return
    for number, event in enumerate(() if chase.in_last_round() else events):
        due = event.warning and event.rounds.start == chase.round + 1 and number not in world.happened
        if due and chase.holds(event, ahead=1):
            table.tell("warning", chase.lead, lines=event.warning)

"""The closed list of things that can be done to a chase from outside a rule set's own moves.

Each leaves the chase legal at any point in a round. A scenario's results and a game master's
overrides are all made of these, with the few in improvising.py and mustering.py that only a table has.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self, cast

from chasegame.engine.table import NOBODY, Table
from chasegame.forms.form import Form
from chasegame.forms.keys import merged, value_of
from chasegame.forms.source import checked
from chasegame.forms.spot import Data
from chasegame.rules import route, things
from chasegame.rules.chase import Chase, most_tries
from chasegame.rules.endings import end, finish_line, nearest, settle
from chasegame.rules.guide import guide_to
from chasegame.rules.parties import fronting, orders
from chasegame.rules.parties.state import Given, Order
from chasegame.rules.pieces import Stunt, Thing
from chasegame.rules.referee import referee_for
from chasegame.rules.runner import UNCALLED
from chasegame.rules.scenario import MOST_ROUNDS, Card, Follower, Place, Scenario
from chasegame.rules.terms import GONE, IN, WAITING, EndingKind, Size, Terrain
from chasegame.words import capital, listed

_FOLLOWER = Form(Follower)
_TOO_SOON = "That must wait until the first round has begun."


@dataclass(frozen=True)
class Effect:
    """`who` is the runner that it is done to, if any."""

    personal = False  # it needs a `who`
    worldly = False  # it changes only things, the route or the obstacle to come
    sure = False  # it rolls nothing, under any rule set

    def refusal(self, chase: Chase, who: int) -> str:
        """Why it cannot be done now, if it cannot."""
        return ""

    def recast(self, scenario: Scenario) -> Scenario:
        """What it makes of the scenario itself, before it is applied."""
        return scenario

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        raise NotImplementedError


def perform(chase: Chase, table: Table, who: int, effect: Effect) -> None:
    """An effect as a step."""
    effect.apply(chase, table, who)


def _name(chase: Chase, who: int) -> str:
    return capital(chase.scenario.cast[who].name)


def _test_endings(chase: Chase, table: Table, who: int, _: None) -> None:
    settle(chase, table, [] if who == NOBODY else [who])


def _unsettled(chase: Chase, changes_lead: bool = False) -> str:
    """Why the endings cannot be tested now."""
    if changes_lead and chase.lead_changes() and not chase.resting:
        return "That would change the lead, so it must wait until this round ends."
    return "" if chase.round else _TOO_SOON


def take_out(chase: Chase, who: int) -> None:
    chase.runners[who].status, chase.runners[who].due = GONE, 0
    referee_for(chase.rules.name).withdraw(chase.runners[who])
    chase.drop(lambda _, owner: owner == who)


@dataclass(frozen=True)
class PutAt(Effect):
    """It brings back a follower who is out, waiting or gone."""

    band: int
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        bands = chase.rules.bands
        if who == chase.lead:
            return f"Range is measured from {chase.scenario.cast[who].name}, in the lead. Move a follower."
        names = listed([guide_to(chase.rules.name).band_name(chase, each) for each in bands], "or")
        return (
            "" if self.band in bands else f"A follower can be put at {names}. For a catch, type end caught."
        )

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        referee, runner = referee_for(chase.rules.name), chase.runners[who]
        absent = not runner.in_chase
        runner.status, runner.band, runner.due, runner.disabled = IN, self.band, 0, False
        if absent:
            referee.withdraw(runner)
            for gauge in referee.gauges(runner).values():
                setattr(runner, gauge.field, min(getattr(runner, gauge.field), gauge.most))
            referee.admit(chase, who)
        referee.moved(chase, who)


def newcomer(name: str, data: Data, form: Form, scenario: Scenario) -> object:
    """Read with the scenario's own skills allowed."""
    return checked(
        name, data, form, lambda data, spot: form.read(data, spot._replace(skills=scenario.skills))
    )


@dataclass(frozen=True)
class Enlist(Effect):
    follower: Follower = field(metadata={"derived": True})
    data: Data = field(compare=False)  # its table, so that a save stands alone

    @classmethod
    def of(cls, data: Data, scenario: Scenario) -> Self:
        return cls(cast(Follower, newcomer("The new runner", data, _FOLLOWER, scenario)), data)

    def refusal(self, chase: Chase, who: int) -> str:
        if chase.rules.name not in self.follower.sheets:
            return f"{capital(self.follower.name)} has no {chase.rules.name} sheet."
        if self.follower.hazard and self.follower.side != "pursuer":
            return "A hazard is always a pursuer."
        return PutAt(self.follower.range).refusal(chase, NOBODY)

    @lru_cache(maxsize=256)  # noqa: B019 - the same scenario each time, so that replays compare equal
    def recast(self, scenario: Scenario) -> Scenario:
        # The opponents have already studied an equal sheet.
        known = {repr(sheet): sheet for runner in scenario.everyone for sheet in runner.sheets.values()}
        sheets = {rules: known.get(repr(sheet), sheet) for rules, sheet in self.follower.sheets.items()}
        data = merged(scenario.data, {"pursuers": [*value_of(scenario.data, "pursuers"), self.data]})
        return replace(
            scenario, pursuers=(*scenario.pursuers, replace(self.follower, sheets=sheets)), data=data
        )

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        who = len(chase.runners)
        chase.runners.append(chase.entrant(who))
        chase.runners[who].status = GONE
        chase.line_up((*chase.order, who))
        PutAt(self.follower.range).apply(chase, table, who)


class Remove(Effect):
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        if who == chase.lead:
            return "A chase needs its lead. To stop it, type end."
        if chase.runners[who].status == GONE:
            return f"{_name(chase, who)}: already gone. The range command brings a runner back."
        others = [each for each in chase.followers if each != who and chase.pursues(each)]
        return "" if any(chase.runners[each].status != GONE for each in others) else _unsettled(chase)

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        take_out(chase, who)
        if not chase.pursued():
            chase.then(_test_endings)


class Leave(Effect):
    """A result's way to remove a follower. An escape waits for the rule set's own test."""

    personal = sure = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if who == chase.lead:
            return
        if chase.runners[who].status not in (GONE, WAITING):
            table.tell("leaves", who)
        take_out(chase, who)
        if chase.rules.escapes_at_once:
            settle(chase, table)


class Disable(Effect):
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        return _unsettled(chase, changes_lead=True) if who == chase.lead else Remove().refusal(chase, who)

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if who == chase.lead:
            chase.then(_test_endings)
        else:
            Remove().apply(chase, table, who)
        chase.runners[who].disabled = True


@dataclass(frozen=True)
class SetHarm(Effect):
    """With no gauge, it heals."""

    gauge: str = ""
    amount: int = 0
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        runner, name = chase.runners[who], _name(chase, who)
        if runner.status == GONE or runner.disabled:
            return f"{name}: gone or disabled already, and past harm or help."
        gauge = referee_for(chase.rules.name).gauges(runner).get(self.gauge)
        if gauge is None:
            return f"{name} cannot have {self.gauge}." if self.gauge else ""
        if gauge.least <= self.amount <= gauge.most:
            return ""
        limits = f"{name} can have {self.gauge} from {gauge.least} to {gauge.most}."
        return (
            f"{limits} To disable, type: damage {chase.scenario.cast[who].id} disabled"
            if gauge.harm
            else limits
        )

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        gauges, runner = referee_for(chase.rules.name).gauges, chase.runners[who]
        for name in [self.gauge] if self.gauge else reversed(gauges(runner)):  # one may limit an earlier one
            gauge = gauges(runner)[name]
            if self.gauge or gauge.harm:
                kind = type(getattr(runner, gauge.field))
                setattr(runner, gauge.field, kind(self.amount if self.gauge else gauge.least))


@dataclass(frozen=True)
class Reshape(Effect):
    """Between rounds it changes wherever the next round will be."""

    terrain: Terrain
    cover: bool

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        leaving = chase.resting and route.next_place(chase)
        slot = "place" if not leaving else "turning" if chase.turning else "ahead"
        place = chase.scenario.place_named[getattr(chase, slot).id]
        setattr(chase, slot, route.altered(place, self.terrain, self.cover))


@dataclass(frozen=True)
class GoTo(Effect):
    place: Place
    worldly = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if not chase.round:
            chase.place = self.place
        elif chase.turning:
            chase.turning = self.place
        else:
            chase.ahead, chase.stay = self.place, 1


@dataclass(frozen=True)
class NextObstacle(Effect):
    card: Card
    waits: bool = False  # behind any scripted card
    worldly = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if self.waits:
            chase.world = chase.world._replace(card=self.card)
        else:
            chase.scripted = self.card


@dataclass(frozen=True)
class Reorder(Effect):
    position: int
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        return "" if chase.round else _TOO_SOON

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        order = [other for other in chase.order if other != who]
        order.insert(self.position, who)
        chase.line_up(order)


@dataclass(frozen=True)
class FinishLine(Effect):
    round: int

    def refusal(self, chase: Chase, who: int) -> str:
        least = chase.round + chase.resting
        fits = least <= self.round <= MOST_ROUNDS
        return "" if fits else f"The finish line can be no earlier than round {least}. To stop now, type end."

    @lru_cache(maxsize=256)  # noqa: B019
    def recast(self, scenario: Scenario) -> Scenario:
        return replace(scenario, rounds=self.round, data=merged(scenario.data, {"rounds": self.round}))

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if chase.resting and chase.in_last_round() and not chase.ending:  # made again, after a correction
            chase.then(finish_line)


@dataclass(frozen=True)
class End(Effect):
    """`who` makes a catch, or else the nearest pursuer."""

    kind: EndingKind
    final: bool = False  # even in a race, where a catch or a wreck would otherwise pass the lead on

    def refusal(self, chase: Chase, who: int) -> str:
        if self.kind == "caught" and not (
            who != NOBODY and chase.pursues(who) and chase.runners[who].in_chase
        ):
            return "Only a pursuer who is in the chase can do that."
        if self.kind == "outlasted" and chase.runners[chase.lead].disabled:
            return "The lead is disabled, and cannot outlast anyone."
        return _unsettled(chase, changes_lead=self.kind in ("caught", "wrecked"))

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        chase.runners[chase.lead].disabled |= self.kind == "wrecked" and not chase.party
        passes_on = chase.lead_changes() and not self.final and self.kind in ("caught", "wrecked")
        chase.then(_test_endings if passes_on else _end, who, None if passes_on else self)


def _end(chase: Chase, table: Table, who: int, effect: End) -> None:
    kind, chase.obstacle = effect.kind, None
    by = nearest(chase) if kind == "caught" and who == NOBODY else who
    end(chase, table, kind, by, how="scripted" if effect.final else "")
    for other in filter(chase.pursues, chase.followers) if kind == "escaped" else ():
        take_out(chase, other)


@dataclass(frozen=True)
class Count(Effect):
    """Gains or loses some of a thing."""

    thing: Thing
    by: int
    worldly = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        things.change(chase, table, self.thing, self.by)


@dataclass(frozen=True)
class UseUp(Effect):
    """One of `who`'s tries of a stunt, and whatever it spends."""

    stunt: Stunt
    worldly = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if most_tries(chase.scenario, self.stunt):
            chase.world = chase.world.after_trying(self.stunt, chase.roles[who])
        if self.stunt.spends:
            things.change(chase, table, chase.scenario.thing_named[self.stunt.spends], -1)


@dataclass(frozen=True)
class Harm(Effect):
    size: Size
    by: int = 0  # the team of any rival who does it
    personal = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        runner = chase.runners[who]
        if runner.in_chase and not (runner.hazard or runner.disabled):
            chase.rules.harm(chase, table, who, self.size, self.by)
            _tidy(chase, table, who)


@dataclass(frozen=True)
class Face(Effect):
    card: Card
    personal = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        runner = chase.runners[who]
        if who != chase.lead and runner.status == IN and not runner.hazard:
            chase.rules.face(chase, table, who, self.card)


@dataclass(frozen=True)
class Shift(Effect):
    bands: int  # back, or if negative closer
    personal = sure = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if who != chase.lead and chase.runners[who].status == IN:
            chase.rules.shift(chase, table, who, self.bands)
            _tidy(chase, table, who)


def _tidy(chase: Chase, table: Table, who: int) -> None:
    """A result can come at points where a rule set's own moves never take a runner out."""
    if chase.runners[who].status == GONE:
        take_out(chase, who)
    elif chase.runners[who].disabled and not (chase.lead_changes() or chase.ending):
        settle(chase, table)


class Summon(Effect):
    """A latecomer's round is now the next one."""

    personal = sure = True

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        runner = chase.runners[who]
        if runner.status == WAITING or runner.due == UNCALLED:
            runner.status, runner.due = WAITING, chase.round + 1


def _no_member(chase: Chase, *names: str) -> str:
    ids = chase.scenario.member_ids
    if unknown := [name for name in names if name and name not in ids]:
        return (
            f"No member is called {unknown[0]}. Name {listed([*ids], 'or')}." if ids else "There is no party."
        )
    return "" if ids else "There is no party."


@dataclass(frozen=True)
class Upon(Effect):
    """An effect on the lead that befalls one member of a party: by its id, or with none the hindmost."""

    member: str
    effect: Effect
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        if reason := _no_member(chase, self.member):
            return reason
        if not fronting.call(trial := chase.copy(), chase.scenario.member_ids.get(self.member, NOBODY)):
            return "That member is lost or disabled already, and past harm or help."
        return self.effect.refusal(trial, who)

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        before = fronting.party_of(chase)
        if fronting.call(chase, chase.scenario.member_ids.get(self.member, NOBODY)):
            self.effect.apply(chase, table, who)
            if not chase.runners[who].disabled:
                fronting.dress(chase, fronting.stored(chase)._replace(rolling=before.rolling), before.front)


@dataclass(frozen=True)
class GiveOrder(Effect):
    """To one of a party, by ids. Once a round is under way it waits for the next, unless it is a rescue."""

    member: str
    order: Order
    load: str = ""  # whom it is to carry

    def given(self, chase: Chase) -> Given:
        ids = chase.scenario.member_ids
        return Given(ids[self.member], self.order, ids[self.load] if self.load else NOBODY)

    def waits(self, chase: Chase) -> bool:
        return not orders.is_timely(chase, self.given(chase))

    def refusal(self, chase: Chase, who: int) -> str:
        if reason := _no_member(chase, self.member or "nobody", self.load):
            return reason
        party = orders.foreseen(chase) if self.waits(chase) else fronting.party_of(chase)
        return orders.refusal(chase, party, self.given(chase))

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        given, party = self.given(chase), fronting.party_of(chase)
        waiting = tuple(each for each in party.waiting if each.member != given.member)
        chase.party = party._replace(waiting=(*waiting, given) if self.waits(chase) else waiting)
        if not self.waits(chase):
            orders.give(chase, table, given)

"""A game master's changes to who is in a party."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self, cast

from chasegame.engine.table import Table
from chasegame.forms.form import Form
from chasegame.forms.keys import merged, value_of
from chasegame.forms.spot import Data
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect, newcomer
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import AWAY, LEAD, Part, Party
from chasegame.rules.pieces import Thing
from chasegame.rules.referee import referee_for
from chasegame.rules.scenario import MOST_MEMBERS, Member, Scenario
from chasegame.rules.terms import LEADS, POINT_BLANK
from chasegame.words import capital

_MEMBER = Form(Member)
_NO_PARTY = "There is no party, or nobody in it has that name."


def _fresh(chase: Chase, member: Member) -> Part:
    runner = chase.rules.enter(member.sheets[chase.rules.name], member.mode, LEADS, POINT_BLANK)
    return Part(fronting.harm_of(chase.rules.name, runner))


def _enter(chase: Chase, party: Party, member: Member) -> None:
    if member.id not in chase.world.held:
        chase.world = chase.world.changed(Thing(id=member.id), 1)
    fronting.dress(chase, party, party.front)


@dataclass(frozen=True)
class Join(Effect):
    member: Member = field(metadata={"derived": True})
    data: Data = field(compare=False)  # its table, so that a save stands alone

    @classmethod
    def of(cls, data: Data, scenario: Scenario) -> Self:
        return cls(cast(Member, newcomer("The new member", data, _MEMBER, scenario)), data)

    def refusal(self, chase: Chase, who: int) -> str:
        name, sheet = capital(self.member.name), self.member.sheets.get(chase.rules.name)
        if not chase.party:
            return "There is no party to join. Add an escort instead."
        if not sheet:
            return f"{name} has no {chase.rules.name} sheet."
        if self.member.mode not in ("foot", "mount") or sheet.crew:
            return f"A member is on foot or mounted, with no crew. Add {self.member.name} as an escort."
        if self.member.id in chase.scenario.thing_named:
            return f"{name} is the name of a thing here. Choose another name."
        return f"A party has at most {MOST_MEMBERS}." if len(chase.party.parts) == MOST_MEMBERS else ""

    @lru_cache(maxsize=256)  # noqa: B019 - the same scenario each time, so that replays compare equal
    def recast(self, scenario: Scenario) -> Scenario:
        members = [*(value_of(value_of(scenario.data, "lead"), "members") or ()), self.data]
        data = merged(scenario.data, {"lead": {"members": members}})
        written = merged(scenario.lead.written, {"members": members})
        lead = replace(scenario.lead, members=(*scenario.lead.members, self.member), written=written)
        return replace(scenario, lead=lead, data=data)

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        party, runner = fronting.stored(chase), chase.runners[LEAD]
        _enter(chase, party._replace(parts=(*party.parts, _fresh(chase, self.member))), self.member)
        referee_for(chase.rules.name).make_room(runner)


@dataclass(frozen=True)
class Depart(Effect):
    """They go another way, and are no loss."""

    members: tuple[str, ...]

    def _left(self, chase: Chase) -> Party:
        party = fronting.stored(chase)
        for member in self.members:
            party = party.without(chase.scenario.member_ids[member], AWAY)
        return party

    def refusal(self, chase: Chase, who: int) -> str:
        ids = chase.scenario.member_ids
        if not chase.party or not ids.keys() >= {*self.members}:
            return _NO_PARTY
        for member in map(ids.__getitem__, self.members):
            if member not in chase.party.present:
                return f"{capital(chase.scenario.lead.members[member].name)} is no longer with the party."
        return "" if self._left(chase).able else "That leaves nobody in the party who can run."

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        chase.party = self._left(chase)
        for member in self.members:
            chase.world = chase.world.without(member)


@dataclass(frozen=True)
class Revive(Effect):
    """One who is disabled, lost or away is back on its feet, unhurt."""

    member: str

    def refusal(self, chase: Chase, who: int) -> str:
        return "" if self.member in chase.scenario.member_ids else _NO_PARTY

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        member = chase.scenario.lead.members[at := chase.scenario.member_ids[self.member]]
        _enter(chase, fronting.stored(chase).set_down(at).with_part(at, _fresh(chase, member)), member)

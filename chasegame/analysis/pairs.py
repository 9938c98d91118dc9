"""Cuts a chase down to the lead and one follower, so that cost grows with the followers and not their square.

That is exact under this contract, which a test checks after every step of random play: once a follower has
its own step, what the step does to that follower and to the lead depends on no other follower, and it
changes no other follower that it does not aim at. Anything more must be a step of its own, for whomever it
touches.
"""

from collections.abc import Hashable, Sequence
from typing import Self

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import LookAhead, look_ahead
from chasegame.rules.parties.state import TAKEN, Fate
from chasegame.rules.runner import Runner
from chasegame.rules.terms import GONE, LEADS, PURSUERS


def pair_key(chase: Chase, follower: int) -> Hashable:
    """All that a pair takes from its chase, but for the round, the route and the world."""
    lead, runners, order = chase.lead, chase.runners, chase.order
    return (
        runners[lead].values(), runners[follower].values(), lead, follower, chase.place, chase.turning,
        order.index(lead) < order.index(follower), chase.used, chase.scripted, chase.obstacle, chase.party,
        *[step for step in chase._queue if step[1] == follower or step[1] == lead or step[1] == NOBODY],
    )  # fmt: skip


class WhatIf(Chase):
    """A chase that may lack runners.

    So nobody escapes or comes in early, and it ends at any catch, even in a race or of one of a party.
    """

    __slots__ = ()

    @classmethod
    def of(cls, chase: Chase) -> Self:
        twin = chase.rewound()
        return twin._with(cls, twin.runners, twin._queue)

    @classmethod
    def pair(cls, chase: Chase, follower: int) -> Self:
        return cls.part(chase, [follower])

    @classmethod
    def part(cls, chase: Chase, followers: Sequence[int], stand_in: Runner | None = None) -> Self:
        """The lead as runner 0 and these followers from 1, with everyone else's steps dropped.

        A stand-in for the lead has no steps, and is no party.
        """
        real = (chase.lead, *followers)
        indexes = {NOBODY: NOBODY} | {who: at for at, who in enumerate(real)}
        skipped = chase.lead if stand_in else None
        queue = [
            (rule, indexes[who], arg) for rule, who, arg in chase._queue if who in indexes and who != skipped
        ]
        runners = [
            (stand_in or chase.runners[chase.lead]).copy(),
            *[chase.runners[who].copy() for who in followers],
        ]
        part = chase._with(cls, runners, queue)
        part.lead, part.roles = 0, tuple([chase.roles[who] for who in real])
        if stand_in:
            part.party = None
        part.line_up([indexes[who] for who in chase.order if who in indexes])
        for who, runner in zip(real, runners, strict=True):
            runner.team = PURSUERS if chase.pursues(who) else LEADS
            part.look_ahead.rebind(runner, indexes)
        return part

    @property
    def look_ahead(self) -> LookAhead:
        return look_ahead(self.rules.name)

    def forget_later_steps(self) -> None:
        del self._queue[:-1]

    def pursued(self, absent: Sequence[str] = (GONE,)) -> bool:
        return True

    def lead_changes(self) -> bool:
        return False

    def outlives(self, fate: Fate, fatal: bool) -> bool:
        return not fatal and fate != TAKEN

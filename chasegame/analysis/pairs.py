"""Cuts a chase down to the lead and one follower, so that cost grows with the followers and not their square.

That is exact under this contract, which a test checks after every step of random play: once a follower has
its own step, what the step does to that follower and to the lead depends on no other follower, and it
changes no other follower that it does not aim at. Anything more must be a step of its own, for whomever it
touches.
"""

from collections.abc import Sequence
from typing import Self

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import LookAhead, look_ahead
from chasegame.rules.terms import GONE, LEADS, PURSUERS


class WhatIf(Chase):
    """A chase that may lack runners.

    So nobody escapes or comes in early, and a change of lead ends it like a catch.
    """

    __slots__ = ()

    @classmethod
    def of(cls, chase: Chase) -> Self:
        twin = chase.rewound()
        return twin._with(cls, twin.runners, twin._queue)

    @classmethod
    def pair(cls, chase: Chase, follower: int) -> Self:
        """The lead as runner 0 and this follower as runner 1, with everyone else's steps dropped."""
        indexes = {chase.lead: 0, follower: 1, NOBODY: NOBODY}
        queue = [(rule, indexes[who], arg) for rule, who, arg in chase._queue if who in indexes]
        lead, other = chase.runners[chase.lead].copy(), chase.runners[follower].copy()
        pair = chase._with(cls, [lead, other], queue)
        pair.lead, pair.followers, pair.roles = 0, (1,), (chase.roles[chase.lead], chase.roles[follower])
        pair.order = (0, 1) if chase.order.index(chase.lead) < chase.order.index(follower) else (1, 0)
        lead.team, other.team = LEADS, PURSUERS if chase.pursues(follower) else LEADS
        for runner in pair.runners:
            pair.look_ahead.rebind(runner, indexes)
        return pair

    @property
    def look_ahead(self) -> LookAhead:
        return look_ahead(self.rules.name)

    def step(self, table: Table) -> None:
        Chase.step(self, table)
        if self.obstacle:
            self.look_ahead.simplify(self)

    def forget_later_steps(self) -> None:
        del self._queue[:-1]

    def pursued(self, absent: Sequence[str] = (GONE,)) -> bool:
        return True

    def lead_changes(self) -> bool:
        return False

"""Cuts a chase down to the lead and one follower, so that cost grows with the followers and not their square.

That is exact under this contract, which a test checks after every step of random play: once a follower has
its own step, what the step does to that follower and to the lead depends on no other follower, and it
changes no other follower that it does not aim at. Anything more must be a step of its own, for whomever it
touches.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase, Premise
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.parties.state import TAKEN
from chasegame.rules.runner import Runner
from chasegame.rules.terms import LEADS, PURSUERS


def pair_setting(chase: Chase, follower: int) -> Hashable:
    """All that a pair takes from its chase, but for the runners, the round, the route and the world."""
    lead, order = chase.lead, chase.order
    return (
        lead, follower, chase.place, chase.turning, order.index(lead) < order.index(follower), chase.used,
        chase.scripted, chase.obstacle, chase.party,
        *[step for step in chase._queue if step[1] == follower or step[1] == lead or step[1] == NOBODY],
    )  # fmt: skip


# It may lack runners, so nobody escapes or comes in early. It ends at any catch, even in a race or a party.
WHAT_IF = Premise(whole=False, races=False, outlives=lambda fate, fatal: not fatal and fate != TAKEN)


def supposing(chase: Chase, premise: Premise = WHAT_IF) -> Chase:
    twin = chase.rewound()
    twin.premise = premise
    return twin


def part_of(
    chase: Chase, followers: Sequence[int], premise: Premise = WHAT_IF, stand_in: Runner | None = None
) -> Chase:
    """The lead as runner 0 and these followers from 1, with everyone else's steps dropped.

    A stand-in for the lead has no steps, and is no party.
    """
    lead, cast, rebind = chase.lead, chase.runners, look_ahead(chase.rules.name).rebind
    indexes, roles, order, behind = _renumbering(chase.order, chase.roles, lead, *followers)
    skipped = lead if stand_in else None
    queue = [
        (rule, indexes[who], arg) for rule, who, arg in chase._queue if who in indexes and who != skipped
    ]
    runners = []
    for who in (lead, *followers):
        runner = (stand_in if stand_in and who == lead else cast[who]).copy()
        runner.team = LEADS if cast[who].team == cast[lead].team else PURSUERS
        rebind(runner, indexes)
        runners.append(runner)
    part = chase._with(runners, queue)
    part.premise, part.lead, part.roles, part.order, part.followers = premise, 0, roles, order, behind
    if stand_in:
        part.party = None
    return part


@lru_cache(maxsize=4096)
def _renumbering(
    order: tuple[int, ...], roles: Sequence[int], *real: int
) -> tuple[dict[int, int], tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
    indexes = {NOBODY: NOBODY} | {who: at for at, who in enumerate(real)}
    order = tuple(indexes[who] for who in order if who in indexes)
    return indexes, tuple(roles[who] for who in real), order, tuple(filter(None, order))

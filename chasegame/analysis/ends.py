"""The exact chance that a move ends in a catch, a wreck or an escape, by anyone.

With a party, the loss of any member counts as a catch, unless that wrecks it. Only the first loss counts.

Everyone is followed together until nothing that is left of the round ties one follower to another. From there
their fates are independent, so each is worked out alone and they are multiplied.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from chasegame.analysis.assumptions import Ask, Assume, Pressing, pouncing
from chasegame.analysis.pairs import part_of, supposing
from chasegame.analysis.walk import MOST_PATHS, Walk, known_paths
from chasegame.engine.budget import Budget, Overrun
from chasegame.engine.chances import Chances, certain, mixed
from chasegame.engine.dice import Outcomes, Roll, T
from chasegame.engine.table import NOBODY, Choice, Move, Plan
from chasegame.rules.chase import Chase, Premise
from chasegame.rules.parties.losses import doom
from chasegame.rules.terms import GONE, STOPPED

_MOST_DEPTH = 160  # steps in one path, which Python's stack must hold
_ASKING = 6  # paths take as long as an opponent does to weigh a move
KINDS = (*STOPPED, "escaped")
_GOES_ON, _SHOT_DOWN = "", "shot down"  # a wreck that a catch would come before


class Ends(NamedTuple):
    chances: dict[str, Fraction]  # of those kinds that can come about
    trials: int = 0  # if there were too many paths, and this is a sample

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def lost(self) -> Fraction:
        """By the lead."""
        return self.chances.get("caught", Fraction()) + self.chances.get("wrecked", Fraction())


# Both end with any loss of one of a party.
PART, WHOLE = (
    Premise(whole=whole, races=False, outlives=lambda fate, fatal: False) for whole in (False, True)
)


def ends(
    chase: Chase,
    choice: Choice,
    plan: Plan,
    assume: Assume = pouncing,
    paths: int = MOST_PATHS,
    escapes: bool = True,
    spare: int = 0,
) -> Ends:
    """`chase` is the state that is asking `choice`. It is quicker without the chance of an escape.

    A question's options share `spare` more paths, since most that run out are nearly counted by then.
    """
    start, walk = supposing(chase, WHOLE), _Walk(chase, choice, assume, paths)
    shared = known_paths(*walk.question).setdefault(spare, Budget(spare))
    walk.budget.left += shared.left
    try:
        fates, trials = walk.fates(start, plan, escapes), 0
    except Overrun:
        trials = (fates := walk.sampled(start, plan)).total
    shared.left = max(0, min(shared.left, walk.budget.left))
    fates = fates.renamed(lambda fate: "wrecked" if fate == _SHOT_DOWN else fate)
    return Ends(
        {
            kind: Fraction(fates.ways[kind], fates.total)
            for kind in (KINDS if escapes else STOPPED)
            if fates.ways.get(kind)
        },
        trials,
    )


class _Walk(Walk):
    def __init__(self, chase: Chase, choice: Choice, assume: Assume, paths: int) -> None:
        super().__init__(chase, choice.who, assume, paths)
        self.question = chase.scenario, chase.key(), choice.who, assume
        self.known: dict[Hashable, Chances[str]] = known_paths(*self.question)
        self.presses = isinstance(assume, Pressing)
        if isinstance(assume, Pressing) and assume.asked:
            self.assume = replace(assume, asked=partial(self._asking, assume.asked))
        self.stack = Budget(_MOST_DEPTH)
        self.over = self.look_ahead.reckoning_ends(chase)
        self.blank = chase.entrant(0)  # a lead with no past, so that options share their followers' odds
        self.led = False  # the step in hand has made a roll that others are compared with
        self.trifling = False  # it is the crew's, and what it costs them is too little to be worth the paths

    def _asking(self, asked: Ask, chase: Chase, choice: Choice) -> Move | None:
        self.budget.spend(_ASKING * len(choice.moves))
        return asked(chase, choice)

    def read(self, roll: Roll[T]) -> Outcomes[T]:
        self.led |= roll.leads
        return roll.outcomes_for_others if self.trifling else roll.outcomes_together

    def sampled(self, start: Chase, plan: Plan) -> Chances[str]:
        if isinstance(self.assume, Pressing):  # asking the opponents in every sample would take too long
            self.assume = replace(self.assume, asked=None)
        found = Counter(
            each.ending.kind if each.ending else doom(each) or _GOES_ON
            for each, _ in self.samples(start, plan, self.over)
        )
        return Chances(found, found.total())

    def fates(self, chase: Chase, plan: Plan, escapes: bool) -> Chances[str]:
        """For part of a chase, `escaped` says that all its pursuers are gone."""
        plan = self.glide(chase, plan, self._stops)
        if chase.ending and chase.ending.kind != "outlasted":
            left = (
                chase.ending.kind == "wrecked"
                and chase.party
                and chase.party.able
                and not chase.runners[chase.lead].disabled
            )
            return _CERTAIN[_SHOT_DOWN if left else chase.ending.kind]
        if chase.ending or self.over(chase):
            free = escapes and not any(self._counts(chase, who, escapes) for who in chase.followers)
            return _CERTAIN[doom(chase) or ("escaped" if free else _GOES_ON)]
        self.look_ahead.forget(chase)
        if (found := self.known.get(key := (chase.key(), chase.premise is WHOLE, plan, escapes))) is None:
            self.stack.spend()
            self.known[key] = found = self._worked_out(chase, plan, escapes)
            self.stack.left += 1
        return found

    def _stops(self, chase: Chase) -> bool:
        return bool(chase.ending) or chase.runners[chase.lead].disabled or self.over(chase)

    def _worked_out(self, chase: Chase, plan: Plan, escapes: bool) -> Chances[str]:
        if chase.premise is WHOLE and (found := self.look_ahead.reckon(chase, self.budget, escapes)):
            return found
        if chase.next_step[0] is chase.rules.closing and chase.runners[chase.lead].disabled:
            return _CERTAIN[_SHOT_DOWN]
        # What a pursuer will try depends on how its packmate stands, and two are quick to count together.
        together = self.presses and chase.premise is WHOLE and len(chase.followers) == 2
        if (
            chase.followers
            and not together
            and not any(
                (move.target != NOBODY or move.verb == "stunt")
                and (move.seat or self.role != chase.roles[chase.lead])
                for move in plan
            )
        ):
            tied = self.look_ahead.tied(chase, escapes, self.presses)
            if tied is not None and len(tied) < len(chase.followers) and not self._attack_to_come(chase):
                loose = [
                    who for who in chase.followers if who not in tied and self._counts(chase, who, escapes)
                ]
                if chase.followers[1:] or not loose:
                    return self._apart(chase, plan, escapes, tied, loose)
        self.led = False
        self.trifling = self.is_crews(chase) and self.look_ahead.is_fresh(chase.runners[chase.next_step[1]])
        (branches, plan), led = self.step(chase, plan), self.led
        parts = [(ways, total, self.fates(after, plan, escapes)) for after, _, ways, total in branches]
        if led:
            parts = [(ways, total, part.over_all_totals()) for ways, total, part in parts]
        return mixed(parts) if parts[1:] else parts[0][2]

    def _attack_to_come(self, chase: Chase) -> bool:
        """It would tie everyone: it depends on the lead's wounds, and may move the rest."""
        if self.crewed and chase.premise is WHOLE and self.look_ahead.crew_waits(chase, self.role):
            return True
        return bool(self.active) and any(
            chase.roles[who] in self.active and self.look_ahead.may_attack(chase, who)
            for who in chase.followers
        )

    def _counts(self, chase: Chase, who: int, escapes: bool) -> bool:
        there = chase.pursues(who) and chase.runners[who].status != GONE
        return there and (escapes or not self.look_ahead.is_harmless(chase, who))

    def _apart(
        self, chase: Chase, plan: Plan, escapes: bool, tied: Sequence[int], loose: Sequence[int]
    ) -> Chances[str]:
        found = []
        for who in loose:
            if self._counts(chase, who, escapes):
                self.budget.spend()
                own = plan if chase.roles[who] == self.role else ()
                found.append(self.fates(part_of(chase, [who], PART, self.blank), own, escapes))
                escapes &= "escaped" in found[-1].ways  # if one must stay, the others' going is nothing
        return reduce(_both, found, self.fates(part_of(chase, tied, PART), plan, escapes))


def _both(one: Chances[str], other: Chances[str]) -> Chances[str]:
    ways: dict[str, int] = defaultdict(int)
    for first, some in one.ways.items():
        for second, more in other.ways.items():
            ways[min(first, second, key=_PRECEDENCE.index)] += some * more
    return Chances(ways, one.total * other.total)


_PRECEDENCE = ("wrecked", "caught", _SHOT_DOWN, _GOES_ON, "escaped")
_CERTAIN = {fate: certain(fate) for fate in _PRECEDENCE}

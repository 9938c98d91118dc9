"""What odds share: who chooses what after the move in question, and a way down every path or a sample."""

from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from chasegame.analysis.assumptions import Assume, Pressing, counts_crew
from chasegame.engine.branching import Branching, Fork, Told
from chasegame.engine.budget import Budget
from chasegame.engine.dice import Outcomes, Roll, T
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import PILOT, Choice, Move, Plan, seated
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.results import rolls_nothing

MOST_PATHS = 6000  # for one option; past this its odds are sampled
_GLIDE = 0.3  # of a path
_MOST_SAMPLES, _ENOUGH_SAMPLES, _FEWEST_SAMPLES = 500, 20, 6


def plan_of(choice: Choice, move: Move) -> Plan:
    return (seated(move, choice.seat),)


def follow(plan: Plan, choice: Choice) -> tuple[Move | None, Plan]:
    """The first of a plan's moves that this choice offers, if any, and what is left of the plan after it."""
    for at, move in enumerate(plan):
        if move.seat == choice.seat and seated(move, PILOT) in choice.moves:
            return seated(move, PILOT), plan[at + 1 :]
    return None, plan


@lru_cache(maxsize=4)
def known_paths(*question: Hashable) -> dict[Hashable, Any]:
    """One question's options have most of their paths in common."""
    return {}


Branch = tuple[Chase, Told, int, int]  # in so many ways out of so many


class Walk(Branching[Chase]):
    """`role` follows a plan. Every other choice is as assumed."""

    def __init__(self, chase: Chase, role: int, assume: Assume, paths: int) -> None:
        super().__init__(lambda chase, choice: [self.pick(chase, choice)])
        self.role, self.assume, self.paths, self.budget = role, assume, paths, Budget(paths)
        self.look_ahead = look_ahead(chase.rules.name)
        self.plan: Plan = ()
        self.active: Container[int] = assume.attacks if isinstance(assume, Pressing) else ()
        self.crewed = counts_crew(assume)

    def pick(self, chase: Chase, choice: Choice) -> Move:
        if self.plan and chase.roles[choice.who] == self.role:
            move, self.plan = follow(self.plan, choice)
            if move:
                return move
        return self.assume(chase, choice)

    def outcomes(self, roll: Roll[T]) -> Outcomes[T]:
        if roll.heft:
            self.budget.spend_once(roll.dice, roll.heft)
        return self.read(roll)

    def read(self, roll: Roll[T]) -> Outcomes[T]:
        return roll.outcomes

    def step(self, chase: Chase, plan: Plan) -> tuple[list[Branch], Plan]:
        """All that can come of the next step, and what is then left of the plan."""
        self.plan = plan
        return self.unfold(chase, self._leaf, _weighed), self.plan

    def glide(self, chase: Chase, plan: Plan, stops: Callable[[Chase], bool]) -> Plan:
        """Takes any steps that roll nothing, in place. Their events are left in `told`."""
        self.state, self.plan, self.told, is_sure = chase, plan, [], self.look_ahead.is_sure
        while not stops(chase) and (step := chase.next_step)[0]:
            if self._idles(chase):
                chase.drop_next()
                continue
            rule, who, arg = step
            if chase.party or not (is_sure(chase, rule, who) or rolls_nothing(rule, arg)):
                break
            self.path, self.depth, self.forks, self.decided = (), 0, [], None
            chase.step(self)
            assert all(fork.size == 1 for fork in self.forks)
            self.budget.spend(_GLIDE)
        if self.plan and not (
            self.role in chase.roles and self.look_ahead.may_act(chase, chase.roles.index(self.role))
        ):
            self.plan = tuple(
                [move for move in self.plan if move.seat != PILOT]
            )  # so that options share more
        return self.plan

    def _idles(self, chase: Chase) -> bool:
        """Whether the next step only offers an attack that is taken to be passed up."""
        rule, who, arg = chase.next_step
        if (
            rule not in self.look_ahead.offering
            or (chase.party and who == chase.lead)
            or self.is_crews(chase)
        ):
            return False
        role = chase.roles[who]
        return not (
            (self.plan and role == self.role) or role in self.active
        ) and self.look_ahead.only_attacks(chase, arg)

    def is_crews(self, chase: Chase) -> bool:
        """Whether the next step is a turn of the chooser's crew that is to be counted."""
        rule, who, seat = chase.next_step
        ours = self.crewed and rule in self.look_ahead.offering and chase.roles[who] == self.role
        return ours and seat != PILOT and self.look_ahead.crew_tells(chase, who)

    def _leaf(self, after: Chase, told: Told) -> list[Branch]:
        self.budget.spend(1 + len(after.runners) / 8 + (len(after.party.parts) / 4 if after.party else 0))
        return [(after, told, 1, 1)]

    def samples(
        self, start: Chase, plan: Plan, over: Callable[[Chase], bool]
    ) -> Iterator[tuple[Chase, Told]]:
        """The same ones every time, so that a seed still gives one transcript."""
        table, steps = _Telling(Random(0).random, lambda *asked: self.pick(chase, Choice(*asked))), 0
        told, fewest = Told(), min(_ENOUGH_SAMPLES, max(_FEWEST_SAMPLES, self.paths // 75))

        def take() -> None:
            if self._idles(chase):
                chase.drop_next()
            else:
                chase.step(table)

        for number in range(_MOST_SAMPLES):
            if number >= fewest and steps > self.paths:
                return
            chase, self.plan, table.told, table.rolled, sure = start.copy(), plan, told[:], False, 0
            table.chance, heft = Random(number).random, _heft(chase)
            while not (chase.ending or ((sure or table.rolled) and over(chase))):
                take()
                steps, sure = steps + heft, sure + (not table.rolled)
            yield chase, table.told
            if not table.rolled:
                return
            if sure:  # all the others can begin at the first roll
                chase, self.plan, table.told = start.copy(), plan, []
                for _ in range(sure):
                    take()
                start, plan, told = chase, self.plan, table.told


def _heft(chase: Chase) -> int:
    """The work in a step."""
    own = 2 + len(chase.party.parts) // 3 if chase.party else 1
    return (
        own + len(chase.runners) // 16 + (len(chase.place.exits) + len(chase.scenario.all_stunts) // 4) // 8
    )


class _Telling(Sampling):
    told: Told
    rolled: bool

    def roll(self, who: int, roll: Roll[T]) -> T:
        self.rolled = True
        return super().roll(who, roll)

    def tell(self, kind: str, who: int, other: int = 0, **facts: object) -> None:
        self.told.append((kind, who))


def _weighed(fork: Fork, branches: Sequence[list[Branch]]) -> list[Branch]:
    whole = int(sum([weight for _, weight in fork.outcomes]))
    return [
        (chase, told, ways * weight, total * whole)
        for (_, weight), paths in zip(fork.outcomes, branches, strict=True)
        for chase, told, ways, total in paths
    ]

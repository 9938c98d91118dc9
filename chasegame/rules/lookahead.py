"""What odds and opponents may skip or forget under a rule set. No rule reads any of this."""

from collections.abc import Callable, Container, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Generic, NamedTuple

from chasegame.engine.budget import Budget
from chasegame.engine.chances import Chances
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Rule
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.runner import R
from chasegame.rules.scenario import Scenario


class Detail(IntEnum):
    """How many moves look-ahead expects. The value is about how much work that makes."""

    ROUGH, USUAL, FINE = 1, 3, 10


class Outcome(NamedTuple):
    pair: Chase
    ways: Sequence[tuple[float, float]]  # each one's chance, and its forgotten harm in runner 0's favour


class LookAhead(Generic[R]):
    offering: Container[object] = ()  # the steps at which the autopilot passes up an attack, and does nothing
    stunting: Container[object]  # those at which a stunt may be on offer
    replying: Container[object] = ()  # those at which a follower answers the lead's plan, before any roll
    attacks_close = False  # whether a hit may gain a pursuer ground
    pace_worth: float  # of one unit of a party's measure for running, in bands of range

    def is_plain(self, chase: Chase[R], rule: Rule, who: int, detail: Detail) -> bool:
        """Whether the next step rolls nothing and has at most one move to expect, and so needs no node."""
        return False

    def is_sure(self, chase: Chase[R], rule: Rule, who: int) -> bool:
        """Whether the next step rolls nothing, whatever is chosen."""
        return self.is_plain(chase, rule, who, Detail.ROUGH)

    def only_attacks(self, chase: Chase[R], arg: object) -> bool:
        """Whether one of the `offering` steps has no stunt to offer."""
        return True

    def is_past_the_ground(self, chase: Chase[R]) -> bool:
        """Whether the rest of the round would go alike in any place, and with any obstacle."""
        return False

    def horizon(self, choice: Choice) -> Rule | None:
        """Odds stop before this step, even a round later. By default they cover just the move's own steps."""
        return None

    def reckoning_ends(self, chase: Chase[R]) -> Callable[[Chase[R]], bool]:
        """From this choice, how far the chance of an ending runs."""
        return lambda later: later.resting

    def reckon(self, chase: Chase[R], budget: Budget, escapes: bool) -> Chances[str] | None:
        """The chance of each ending from here, if the set has a quicker way than taking every path."""
        return None

    def shortcut(self, pair: Chase[R]) -> Sequence[Outcome]:
        """What comes of a blurred pair's next few steps, if that is quicker to find. It may change `pair`."""
        return ()

    def tied(self, chase: Chase[R], escapes: bool, pressing: bool) -> Sequence[int] | None:
        """The followers whose fates hang together with the lead's. None if anything left ties them all.

        Without `escapes` only the lead's loss matters. With `pressing` one may bring another within reach.
        """
        return None

    def is_harmless(self, chase: Chase[R], who: int) -> bool:
        """Whether a pursuer who is not tied can no longer make the catch before the reckoning ends."""
        return False

    def may_act(self, chase: Chase[R], who: int) -> bool:
        """Whether a runner itself may have another choice this round."""
        return True

    def may_attack(self, chase: Chase[R], who: int) -> bool:
        """Whether a follower can still choose an attack that `tied` has not allowed for."""
        return False

    def is_frail(self, chase: Chase[R], attackers: Sequence[int]) -> bool:
        """False if these have no more than one chance in twenty of disabling the lead this round."""
        return True

    def forget(self, chase: Chase[R]) -> None:
        """Whatever can no longer bear on how this round ends."""

    def forget_to_horizon(self, chase: Chase[R]) -> None:
        """And whatever else cannot bear on the ranges and stakes that odds read."""
        self.forget(chase)

    def pounce(self, chase: Chase[R], choice: Choice) -> Move | None:
        """A try for the catch that the autopilot would not make."""
        return None

    def in_reach(self, chase: Chase[R], who: int, closer: int = 0, acted: bool = False) -> bool:
        """Whether a pursuer could make the catch before the reckoning ends, from so many bands closer."""
        return False

    def gains_reach(self, chase: Chase[R], who: int, closer: int, acted: bool) -> bool:
        return self.in_reach(chase, who, closer, acted) and not self.in_reach(chase, who)

    def is_crucial(self, chase: Chase[R], choice: Choice) -> bool:
        """Whether the catch may hang on a choice. A lead who is hunted will not just run."""
        hunted = any(chase.runners[who].in_chase and chase.pursues(who) for who in chase.followers)
        return hunted and choice.who == chase.lead and choice.seat == PILOT and not choice.menu.standing

    def is_torn(self, chase: Chase[R], choice: Choice) -> bool:
        """Whether a pursuer who is within reach has a choice of how to try for the catch, or not to."""
        return any(move.verb == "stunt" for move in choice.moves) and self.in_reach(chase, choice.who)

    def crew_tells(self, chase: Chase[R], who: int) -> bool:
        """Whether what a runner's crew do now may bear on a catch or a wreck."""
        hunts = chase.pursues(who)  # a hit may then gain a band at no cost in actions
        return any(
            self.in_reach(chase, each) or self.in_reach(chase, each, 1, acted=not hunts)
            for each in chase.followers
            if chase.pursues(each) and chase.runners[each].in_chase
        ) or (hunts and self.is_frail(chase, [who]))

    def crew_waits(self, chase: Chase[R], who: int) -> bool:
        """Whether they have still to act, so that `tied` does not yet hold."""
        return False

    def is_fresh(self, runner: R) -> bool:  # type: ignore[misc]
        """Whether it is far from being overcome by what its own rolls cost it."""
        return False

    def assault(self, chase: Chase[R], choice: Choice) -> Move | None:
        """The move, if any, of one who is set on attacking the lead."""
        aimed = (move for move in choice.moves if move.target == chase.lead)
        return next((move for move in aimed if move.verb not in ("stunt", "hinder")), None)

    def press(self, chase: Chase[R], choice: Choice) -> Move | None:
        """A move of the set's own that may bring some pursuer within reach."""
        return None

    def simplify(self, chase: Chase[R]) -> None:
        """Put in the obstacle's place a card that stands for all that play as it does."""

    def rebind(self, runner: R, indexes: Mapping[int, int]) -> None:  # type: ignore[misc]
        """Renumber any other runners that this one names, and forget those not in `indexes`."""

    def shortlist(self, chase: Chase[R], choice: Choice, detail: Detail) -> Sequence[Move]:
        """The moves to expect, exits and stunts apart. The first is the rule of thumb."""
        return choice.moves

    def likeliest(self, chase: Chase[R], choice: Choice) -> Move:
        """Of a shortlist, at a step that is `replying`."""
        return choice.moves[0]

    def compromise(self, choice: Choice) -> Move | None:
        """A move that lies between the choice's other two, and so can be best only if they are close."""
        return None

    def concerns_pack(self, chase: Chase[R], choice: Choice) -> bool:
        """Whether a pursuer's choice bears on the others' chances, and not just on its own."""
        return any(move.target != NOBODY or move.verb == "stunt" for move in choice.moves)

    def best_attack(self, chase: Chase[R], choice: Choice) -> Move:
        """Of moves that all attack one target."""
        return choice.moves[0]

    def sensible(self, chase: Chase[R], choice: Choice) -> Sequence[Move]:
        """What an opponent picks from. Narrow it where look-ahead, which sees only pairs, is blind."""
        return choice.moves

    def heft(self, scenario: Scenario) -> float:
        """The work in a round of this scenario, where a rough d20 round is 1."""
        return 1

    def is_heavy(self, scenario: Scenario) -> bool:
        """Whether even the present round is too much to foresee for more than a few pursuers."""
        return False

    def by_mishap(self, chase: Chase[R]) -> bool:
        """Whether the next step, if it wrecks the lead, does so with no help from any follower."""
        return False

    def blur(self, runner: R, resting: bool) -> float:  # type: ignore[misc]
        """Forget harm and trifles, so that positions that play alike become equal.

        Returns what was forgotten, in bands of range. The prices come from regressions on self-play.
        Between rounds, the fewer kinds of runner the better.
        """
        return 0.0


@cache
def look_ahead(name: str) -> LookAhead:
    found: LookAhead = sets.part(name, "lookahead")
    return found

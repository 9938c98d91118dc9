"""What odds take everyone else to choose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chasegame.engine.table import Choice, Move
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import IN, STOPPED
from chasegame.rules.turn import usual

Assume = Callable[[Chase, Choice], Move]
Would = Callable[[Chase, Choice, Sequence[Move]], Move]  # one of these moves, unless another is much better
_IN_A_ROW = 3  # free stunts that a pursuer may have


def autopilot(chase: Chase, choice: Choice) -> Move:
    return chase.rules.autopilot(chase, choice)


def pouncing(chase: Chase, choice: Choice) -> Move:
    """The autopilot, but for a pursuer who can try for the catch."""
    return look_ahead(chase.rules.name).pounce(chase, choice) or chase.rules.autopilot(chase, choice)


def sensibly(chase: Chase, choice: Choice) -> Move:
    """Nobody meets an obstacle as the autopilot does when there is an easier way."""
    return usual(chase, choice) if chase.obstacle and choice.ask == "action" else pouncing(chase, choice)


@dataclass(frozen=True)
class Knowing:
    """Sensibly, but the others are asked wherever a rule of thumb would be far out."""

    but: int  # the runner with a plan
    asked: Assume
    wary: bool = False  # they are asked not just for attitudes, but about whatever may decide a catch

    def __call__(self, chase: Chase, choice: Choice) -> Move:
        wary = self.wary and chase.premise.whole
        asks = choice.ask == "attitude" or (wary and look_ahead(chase.rules.name).is_crucial(chase, choice))
        return (self.asked if asks and chase.roles[choice.who] != self.but else sensibly)(chase, choice)


@dataclass(frozen=True)
class Pressing:
    """As people play: a pursuer may also try something that would bring the catch within reach."""

    but: int  # the runner with a plan, who does no more than that
    would: Would | None = None  # without it, the first such move is always tried
    attacks: tuple[int, ...] = ()  # those who attack the lead, unless they can try for the catch
    otherwise: Assume = sensibly

    def __call__(self, chase: Chase, choice: Choice) -> Move:
        who, ahead = choice.who, look_ahead(chase.rules.name)
        if not chase.pursues(who) or chase.roles[who] == self.but:
            return self.otherwise(chase, choice)
        if found := ahead.pounce(chase, choice):
            return found
        prizes = [move for move in choice.moves if _gives_ground(chase, who, move)]
        if self.would and prizes and ahead.in_reach(chase, who):  # a star may be worth the wait
            move = self.would(chase, choice, [sensibly(chase, choice)])
            if move in prizes:
                return move
        if chase.roles[who] in self.attacks and (found := ahead.assault(chase, choice)):
            return found
        threats = [move for move in choice.moves if move.verb == "stunt" and _threatens(chase, who, move)]
        threats += filter(None, [ahead.press(chase, choice)])
        if threats:
            return self.would(chase, choice, threats) if self.would else threats[0]
        return self.otherwise(chase, choice)


def _gives_ground(chase: Chase, who: int, move: Move) -> bool:
    return move.verb == "stunt" and any(
        each.fall_back and each.gain for each in stunts.named(chase, who, move).success
    )


def _threatens(chase: Chase, who: int, move: Move) -> bool:
    stunt, gains = stunts.named(chase, who, move), look_ahead(chase.rules.name).gains_reach
    for result in (*stunt.success, *stunt.great):
        if result.end in STOPPED:
            return True
        whom = result.whom or ("target" if stunt.aimed else "self",)
        if result.close and ("self" in whom or "pursuers" in whom):
            if gains(chase, who, _IN_A_ROW * result.close if stunt.free else result.close, not stunt.free):
                return True
            # The rest of the pack close only as the round ends, when it is too late to act.
            pack = chase.followers if "pursuers" in whom else ()
            if any(
                chase.pursues(each)
                and chase.runners[each].status == IN
                and gains(chase, each, result.close, True)
                for each in pack
            ):
                return True
    return False

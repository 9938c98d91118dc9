"""What odds take everyone else to choose."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from chasegame.engine.table import Choice, Move
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.pieces import Stunt
from chasegame.rules.terms import IN, STOPPED
from chasegame.rules.turn import usual

Assume = Callable[[Chase, Choice], Move]
Ask = Callable[[Chase, Choice], Move | None]  # what the chooser will really do, if that can be told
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
    asked: Ask
    conditions: Hashable  # such as orders: paths that were counted before these changed are of no use
    wary: bool = False  # they are asked not just for attitudes, but about whatever may decide a catch
    crewed: bool = False  # and so is that runner's crew, where what they do may tell

    def __call__(self, chase: Chase, choice: Choice) -> Move:
        ahead, whole = look_ahead(chase.rules.name), chase.premise.whole
        if chase.roles[choice.who] == self.but:
            asks = self.crewed and whole and choice.ask == "crew" and ahead.crew_tells(chase, choice.who)
        else:
            asks = choice.ask == "attitude" or (self.wary and whole and ahead.is_crucial(chase, choice))
        return (self.asked(chase, choice) if asks else None) or sensibly(chase, choice)


@dataclass(frozen=True)
class Pressing:
    """As people play: a pursuer may try to bring the catch within reach, or pass it up for a star."""

    but: int  # the runner with a plan, who does no more than that
    asked: Ask | None = None  # without an answer, the most threatening move is always tried
    attacks: tuple[int, ...] = ()  # those who attack the lead, unless they can try for the catch
    otherwise: Assume = sensibly

    def __call__(self, chase: Chase, choice: Choice) -> Move:
        who, ahead = choice.who, look_ahead(chase.rules.name)
        if not chase.pursues(who) or chase.roles[who] == self.but:
            return self.otherwise(chase, choice)
        pounce, attacks = ahead.pounce(chase, choice), chase.roles[who] in self.attacks
        if (pounce or not attacks) and ahead.is_torn(chase, choice) and (found := self._ask(chase, choice)):
            return found
        if found := pounce or (ahead.assault(chase, choice) if attacks else None):
            return found
        if found := _worst_stunt(chase, choice) or ahead.press(chase, choice):
            return self._ask(chase, choice) or found
        return self.otherwise(chase, choice)

    def _ask(self, chase: Chase, choice: Choice) -> Move | None:
        found = self.asked(chase, choice) if self.asked else None
        if found and found.verb == "attack" and not look_ahead(chase.rules.name).attacks_close:
            return sensibly(chase, choice)  # it has very many paths, so it is left to the warning
        return found


def counts_crew(assume: Assume) -> bool:
    inner = assume.otherwise if isinstance(assume, Pressing) else assume
    return isinstance(inner, Knowing) and inner.crewed


def _worst_stunt(chase: Chase, choice: Choice) -> Move | None:
    """Of those that would end the chase, or else bring the catch within reach."""
    threats = {}
    for move in (move for move in choice.moves if move.verb == "stunt"):
        stunt = stunts.named(chase, choice.who, move)
        gravity = max(
            ((each.end in STOPPED, each.close) for each in stunt.success + stunt.great), default=None
        )
        if gravity and (gravity[0] or _closes_in(chase, choice.who, stunt)):
            threats[move] = gravity
    return max(threats, key=threats.__getitem__, default=None)


def _closes_in(chase: Chase, who: int, stunt: Stunt) -> bool:
    gains = look_ahead(chase.rules.name).gains_reach
    for result in (*stunt.success, *stunt.great):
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

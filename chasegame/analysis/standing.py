"""What a person has already decided, and so which of the rules' questions need not be put to them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from chasegame.analysis import plans
from chasegame.analysis.assumptions import Pressing
from chasegame.analysis.ends import ends
from chasegame.analysis.judge import Sight
from chasegame.analysis.opponent import Opponents, candidates, log_odds
from chasegame.analysis.walk import follow
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Plan
from chasegame.levels import DEFAULT_LEVEL
from chasegame.rules.chase import Chase
from chasegame.rules.turn import SPECIAL, Part, turn_for, usual
from chasegame.wording import wording

UNPLANNED = -1
_PERIL = 0.005  # nobody is caught at more than this risk without being asked
_NOTHING = 0.005  # of winning chance
_WORTH_ASKING = 0.1  # in log odds, which is at most two and a half points
_WORTH_CHANGING = 0.01


class Order(NamedTuple):
    """It stands until it is changed. Its move need not name a target or a weapon."""

    who: int
    move: Move
    never: bool = False  # it forbids the move

    def fits(self, move: Move) -> bool:
        mine = self.move
        return (
            move.verb == mine.verb and mine.target in (NOBODY, move.target) and mine.what in ("", move.what)
        )


class Standing(NamedTuple):
    plans: tuple[tuple[int, Plan], ...] = ()  # by runner, what is left for this round
    band: int = UNPLANNED  # how far behind the player's side was, in all, on making this round's plan
    orders: tuple[Order, ...] = ()
    stepping: bool = False  # every question is put, until the next whole plan
    asks: bool = False  # every question is put, always
    explained: bool = False  # the player has been told what a standing order is

    def next_round(self) -> Self:
        return self._replace(plans=(), band=UNPLANNED)

    def next_chase(self) -> Self:
        return type(self)(asks=self.asks, explained=self.explained)

    def planning(self, who: int, plan: Plan) -> Self:
        return self._replace(
            plans=tuple(each for each in (dict(self.plans) | {who: plan}).items() if each[1])
        )

    def decided(self, chase: Chase, choice: Choice, plan: Plan) -> Self:
        settles = choice.ask in (*turn_for(chase.rules.name).planned, *wording(chase.rules.name).actions)
        return self.planning(choice.who, plan)._replace(
            band=_lag(chase, choice.who) if settles else self.band
        )

    def narrowed(self, choice: Choice) -> Choice | None:
        """To the moves that obey the orders, the latest first, if any of them can be obeyed here."""
        moves, bears = choice.moves, False
        for order in reversed(self.orders):
            mine = (order.who, order.move.seat) == (choice.who, choice.seat) and any(map(order.fits, moves))
            if mine and (left := [move for move in moves if order.fits(move) != order.never]):
                moves, bears = left, True
        return choice._replace(moves=moves) if bears else None

    def obeyed(self, opponents: Opponents, chase: Chase, choice: Choice, hasty: bool) -> Move | None:
        """An order never makes the round's one decision."""
        ordered = None if self._deciding(chase, choice) else self.narrowed(choice)
        return ordered and plans.obeying(opponents, chase, ordered, hasty)

    def _deciding(self, chase: Chase, choice: Choice) -> bool:
        return choice.seat == PILOT and (
            choice.ask in turn_for(chase.rules.name).decisions
            or (self.band == UNPLANNED and choice.ask in wording(chase.rules.name).actions)
        )

    def planned(self, choice: Choice) -> tuple[Move | None, Self]:
        move, left = follow(dict(self.plans).get(choice.who, ()), choice)
        return move, self.planning(choice.who, left)

    def answer(
        self, opponents: Opponents, chase: Chase, choice: Choice, hasty: bool = False
    ) -> tuple[Move | None, Self]:
        """No move, if the person must be asked."""
        if choice.menu.standing:  # a session never gets here, and a simulated person gives good orders
            return opponents.choose(DEFAULT_LEVEL, chase, choice, 0.0, hasty), self
        move, after = self.planned(choice)
        if move:
            moved = self.band not in (UNPLANNED, _lag(chase, choice.who))
            surprised = chase.obstacle not in (None, chase.scenario.script.get(chase.round))
            turned = chase.turning and choice.who != chase.lead and choice.ask == "action"
            changed = moved or turned or (surprised and choice.ask == "action" and move.verb == "stunt")
            changed = changed or (not hasty and _is_undercut(opponents, Part(chase, choice), move))
            if changed and not _unless_outdone(opponents, chase, choice, move, True, hasty):
                return None, self.planning(choice.who, ())
            return move, after
        if move := self.obeyed(opponents, chase, choice, hasty):
            return move, self
        if self.asks or self.stepping:
            return None, self
        if self._deciding(chase, choice):
            listed = plans.options(parts := plans.parts_from(chase, choice), None)
            # A game's first question is always put, so that no chase goes by without one.
            if hasty or (listed[1:] and not _idle(opponents, chase, choice, listed)):
                return None, self
            only = plans.options(parts, opponents, self.narrowed)[0]
            if choice.who == chase.lead and _risk(chase, choice, only.plan) >= _PERIL:
                return None, self
            return self.decided(chase, choice, only.plan).planned(choice)
        if choice.ask == "crew":
            return opponents.choose(DEFAULT_LEVEL, chase, choice, 0.0, hasty), self
        # A stunt that was on the list has been turned down, but no list has one together with an exit.
        return _unless_outdone(
            opponents, chase, choice, usual(chase, choice), bool(chase.turning), hasty
        ), self


def _lag(chase: Chase, who: int) -> int:
    return sum(each.band for each in chase.runners if each.team == chase.runners[who].team)


def _risk(chase: Chase, choice: Choice, plan: Plan) -> Fraction:
    """If the pursuers make every try, so that no catch comes unasked."""
    return ends(chase, choice, plan, Pressing(choice.who), escapes=False).lost


def _idle(opponents: Opponents, chase: Chase, choice: Choice, listed: Sequence[plans.Option]) -> bool:
    """Whether nobody is after the lead just now, and it has nothing better to do than carry on."""
    hunted = any(chase.runners[who].in_chase and chase.pursues(who) for who in chase.followers)
    if choice.who != chase.lead or chase.obstacle or hunted:
        return False
    own, *rest = plans.worths(opponents.judge, listed)
    forks = any(move.verb == "take" for each in listed for move in each.plan)
    return max(rest) - own <= _NOTHING and (not forks or own - min(rest) <= _NOTHING)


def _is_undercut(opponents: Opponents, part: Part, move: Move) -> bool:
    """By what others have declared since. A move that was poor all along is the player's own affair."""
    if not (foreseen := turn_for(part.chase.rules.name).as_foreseen(part)):
        return False
    gain, _ = _better(opponents, *part, move)
    return gain > _WORTH_ASKING and gain - _better(opponents, foreseen, part.choice, move)[0] > _WORTH_ASKING


def _unless_outdone(
    opponents: Opponents, chase: Chase, choice: Choice, move: Move, by_stunts: bool, hasty: bool
) -> Move | None:
    """That move, or an everyday one that is a little better. None if some other is much the better."""
    gain, best = _better(opponents, chase, choice, move, by_stunts, hasty)
    if gain > _WORTH_ASKING:
        return None
    return best if gain > _WORTH_CHANGING and not hasty and best.verb not in SPECIAL else move


def _better(
    opponents: Opponents,
    chase: Chase,
    choice: Choice,
    move: Move,
    by_stunts: bool = True,
    hasty: bool = False,
) -> tuple[float, Move]:
    """What the best move gains over this one, in log odds, and which that is."""
    moves = [move]
    moves += [
        each for each in candidates(chase, choice) if each != move and (by_stunts or each.verb != "stunt")
    ]
    if not moves[1:]:
        return 0.0, move
    worths = opponents.judge.worths(chase, choice._replace(moves=moves), Sight.GLANCE if hasty else Sight.FAR)
    return log_odds(max(worths)) - log_odds(worths[0]), moves[worths.index(max(worths))]

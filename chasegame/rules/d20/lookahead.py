"""What odds and opponents may skip or forget under the d20 rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Rule
from chasegame.rules import stunts
from chasegame.rules.d20 import figures, menus
from chasegame.rules.d20.attacks import weapons
from chasegame.rules.d20.checks import speed_bonus
from chasegame.rules.d20.damage import DISABLED, Blow, save, take_damage
from chasegame.rules.d20.dice import D20
from chasegame.rules.d20.maneuvers.attack import HOLD
from chasegame.rules.d20.maneuvers.attitudes import BALANCED
from chasegame.rules.d20.maneuvers.leap import LEAP
from chasegame.rules.d20.movement import shift, with_status
from chasegame.rules.d20.obstacles import close_on_crash, react
from chasegame.rules.d20.ruleset import (
    crew_turn,
    declare,
    end_round,
    follower_turn,
    follower_turns,
    lead_turn,
)
from chasegame.rules.d20.state import Chase, Runner
from chasegame.rules.effects import Shift
from chasegame.rules.endings import finish_line
from chasegame.rules.lookahead import Detail, LookAhead
from chasegame.rules.parties import fronting
from chasegame.rules.parties.orders import rescue
from chasegame.rules.pieces import Stunt
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.terms import IN, OUT, POINT_BLANK, SHORT

_MOST_CREW = 3
_OWN = frozenset({take_damage, follower_turns, crew_turn, end_round, finish_line})  # they move no follower
_PLAIN = frozenset({follower_turns, shift, end_round, finish_line})


def _ease(chase: Chase, choice: Choice, move: Move) -> int:
    """How good an answer to an obstacle looks, on the scale of a check's margin."""
    roll = choice.roll_for(chase, move)
    if not isinstance(roll, D20):
        return -figures.MARGIN * 3
    hurts_anyway = 2 if move.verb == "barnstorm" else 0
    return roll.check.bonus - roll.targets[0].dc - hurts_anyway


def _speeds_may_change(chase: Chase) -> bool:
    """A latecomer who joins has everyone's speed compared again."""
    runners, slowest = chase.runners, chase.runners[chase.lead].sheet.speed
    return any(each.status == OUT and each.joins > 1 for each in runners) and any(
        each.sheet.speed < slowest
        or (each.in_chase and each.faster != speed_bonus(each.sheet.speed, slowest))
        for each in runners
    )


def _is_done(chase: Chase, who: int) -> bool:
    """Whether a follower has no action left this round, and no hold that could be a catch."""
    runner = chase.runners[who]
    if runner.holding or runner.acted:
        return not runner.holding
    return chase.awaits(react) and any(rule is react and owner == who for rule, owner, _ in chase.coming)


def _most_closed(rule: Rule, arg: object) -> int:
    """The bands that one of a follower's waiting steps may gain it."""
    if isinstance(arg, Shift):
        return max(0, -arg.bands)
    return max(0, -cast(int, arg)) if rule is shift else 1


@lru_cache(maxsize=1024)
def _is_a_ruse(stunt: Stunt) -> bool:
    """Whether it can bear on this round's catch for one who has no hold."""
    return stunt.free or stunt.aimed or any(each.end or set(each.whom) - {"self"} for each in stunt.results)


def _has_a_ruse(chase: Chase, who: int) -> bool:
    return any(_is_a_ruse(each) and chase.affords(each, who) for each in stunts.at_hand(chase, who))


class D20LookAhead(LookAhead[Runner]):
    offering, stunting, pace_worth = (crew_turn,), (lead_turn, follower_turn), 0.4
    attacks_close = True

    def is_plain(self, chase: Chase, rule: Rule, who: int, detail: Detail) -> bool:
        if rule is declare:
            return detail is Detail.ROUGH
        if rule is close_on_crash:
            return chase.runners[who].band != POINT_BLANK
        return rule in _PLAIN or (rule is follower_turn and chase.runners[who].acted)

    def horizon(self, choice: Choice) -> Rule | None:
        return follower_turns if choice.menu is menus.ATTITUDE else None

    def tied(self, chase: Chase, escapes: bool, pressing: bool) -> Sequence[int] | None:
        runners, lead, moving = chase.runners, chase.lead, dict[int, int]()
        for rule, who, arg in chase.coming:
            if who in (NOBODY, lead):
                if rule not in _OWN:
                    return None
            elif rule is not follower_turn and rule is not crew_turn:
                moving[who] = moving.get(who, 0) + _most_closed(rule, arg)
        # A member's fall may change everyone's speed bonus.
        if (chase.party and chase.awaits(take_damage)) or _speeds_may_change(chase):
            return None
        if not pressing:
            return ()
        left = [who for who in chase.followers if runners[who].in_chase and not _is_done(chase, who)]
        armed = [who for who in left if runners[who].sheet.weapons]
        tricky = [who for who in left if _has_a_ruse(chase, who)]
        helpers, shots = {*armed, *tricky}, len(armed)  # each shot may close a band
        pressed = (  # one who had a hold may be brought back from any range
            runners[who].holding or self.in_reach(chase, who, SHORT + (moving.get(who, 0) if armed else 0))
            for who in left
            if runners[who].status == IN
        )
        if not (helpers and any(pressed)):
            return ()
        if escapes:
            return [who for who in chase.followers if runners[who].in_chase]
        return [
            who
            for who in left
            if who in helpers or runners[who].holding or runners[who].band - moving.get(who, 0) <= shots
        ]

    def is_harmless(self, chase: Chase, who: int) -> bool:
        return _is_done(chase, who) or not chase.runners[who].in_chase

    def may_act(self, chase: Chase, who: int) -> bool:
        rule, owner, _ = chase.next_step  # these two are asked even of one who has acted
        return not chase.runners[who].acted or (owner == who and rule in (react, rescue))

    def may_attack(self, chase: Chase, who: int) -> bool:
        runner = chase.runners[who]
        return runner.in_chase and (not runner.acted or bool(runner.sheet.crew))

    def is_frail(self, chase: Chase, attackers: Sequence[int]) -> bool:
        """As if every attack hit, and came after one more hurt."""
        sheets = [chase.runners[who].sheet for who in attackers]
        arms = [weapons(sheet, seat) for sheet in sheets for seat in range(len(sheet.crew) + 1)]
        blows = [Blow(max(weapon.damage for weapon in each), "attack-roll") for each in arms if each]
        members = [fronting.alone(chase, each) for each in chase.party.able] if chase.party else ()
        for lead in cast(Sequence[Runner], members or [chase.runners[chase.lead]]):
            sheet = lead.sheet
            saves = [
                save(sheet.toughness, blow, lead.hurts + 1, sheet.shields, sheet.minion) for blow in blows
            ]
            if sum(dict(each.outcomes).get(DISABLED, 0) for each in saves) > 1:
                return True
        return False

    def forget(self, chase: Chase) -> None:
        lead = chase.runners[chase.lead]
        if lead.acted and not lead.sheet.crew:
            lead.attitude = ""
        if not chase.awaits(roll_for_obstacle):
            chase.drawn = frozenset()
        if chase.next_step[0] is follower_turns:
            chase.obstacle, chase.turning, chase.used = None, None, frozenset()

    def pounce(self, chase: Chase, choice: Choice) -> Move | None:
        return LEAP.move if LEAP.move in choice.moves and not chase.runners[choice.who].holding else None

    def in_reach(self, chase: Chase, who: int, closer: int = 0, acted: bool = False) -> bool:
        runner = chase.runners[who]
        leaps = not (acted or runner.acted or runner.hazard or chase.scenario.catch == "overtake")
        return runner.band <= closer and (runner.holding or leaps)

    def is_torn(self, chase: Chase, choice: Choice) -> bool:
        return choice.seat == PILOT and self.in_reach(chase, choice.who)

    def crew_waits(self, chase: Chase, who: int) -> bool:
        waits = chase.awaits(follower_turns) or any(step[:2] == (crew_turn, who) for step in chase.coming)
        return waits and self.crew_tells(chase, who)

    def gains_reach(self, chase: Chase, who: int, closer: int, acted: bool) -> bool:
        """Any band helps one who had a hold, since several moves together may bring it back."""
        runner = chase.runners[who]
        return (runner.holding and runner.band > 0) or super().gains_reach(chase, who, closer, acted)

    def press(self, chase: Chase, choice: Choice) -> Move | None:
        shots = [move for move in choice.moves if move.target == chase.lead and move.verb == "attack"]
        if shots and choice.menu is menus.FOLLOWING:
            for who in with_status(chase, IN):
                if chase.pursues(who) and self.gains_reach(chase, who, 1, who == choice.who):
                    return self.best_attack(chase, choice._replace(moves=shots))
        return None

    def shortlist(self, chase: Chase, choice: Choice, detail: Detail) -> Sequence[Move]:
        moves = choice.moves
        if choice.menu is menus.ATTITUDE:
            # Leaving Balanced out more than halves the work, and it is seldom better than both the others.
            hunted = (
                chase.runners[chase.followers[0] if choice.who == chase.lead else choice.who].status == IN
            )
            usual = moves[::-2] if hunted else moves[:1]
            return moves if detail is Detail.FINE else usual if detail is Detail.USUAL else moves[1:2]
        if chase.obstacle and detail is not Detail.FINE:
            return [max(moves, key=lambda move: _ease(chase, choice, move))]
        attacks = [move for move in moves if move.verb == "attack"]
        best = sorted(attacks, key=lambda move: -_ease(chase, choice, move))[: 1 + (detail is Detail.FINE)]
        if choice.menu is menus.CREW:
            return (
                best[:1]
                if choice.seat <= _MOST_CREW or chase.runners[choice.who].sheet.in_party
                else [HOLD.move]
            )
        return [move for move in moves if move.verb != "attack" or move in best]

    def compromise(self, choice: Choice) -> Move | None:
        return BALANCED.move if choice.menu is menus.ATTITUDE and choice.moves[2:] else None

    def best_attack(self, chase: Chase, choice: Choice) -> Move:
        return max(choice.moves, key=lambda move: _ease(chase, choice, move))

    def by_mishap(self, chase: Chase) -> bool:
        blow = chase.next_step[2]
        return isinstance(blow, Blow) and not blow.attack

    def blur(self, runner: Runner, resting: bool) -> float:
        forgotten = 0.17 * runner.hurts + 0.45 * runner.wounded
        runner.hurts, runner.wounded = 0, False
        if runner.crew_harm and any(hurts for hurts, _, _ in runner.crew_harm):
            forgotten += 0.3 * sum(down for _, _, down in runner.crew_harm)
            runner.crew_harm = ((0, False, False),) * len(runner.crew_harm)
        if runner.acted or resting:
            forgotten += 1.2 * runner.out_of_control
            runner.attitude, runner.out_of_control = "", False
        return forgotten


LOOKAHEAD = D20LookAhead()

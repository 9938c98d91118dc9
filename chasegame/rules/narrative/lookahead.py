"""What odds and opponents may skip or forget under the narrative-dice rules."""

from collections.abc import Callable, Mapping, Sequence

from chasegame.engine.budget import Budget
from chasegame.engine.chances import Chances
from chasegame.engine.dice import Outcomes, tally
from chasegame.engine.table import NOBODY, PILOT, Choice, Move, Rule, seated
from chasegame.rules import stunts
from chasegame.rules.approaching import approach
from chasegame.rules.endings import finish_line
from chasegame.rules.lookahead import Detail, LookAhead
from chasegame.rules.narrative import menus
from chasegame.rules.narrative.damage import collide, take_hit, take_strain
from chasegame.rules.narrative.maneuvers.attack import targets, wounds_by
from chasegame.rules.narrative.maneuvers.throttle import DECELERATE, PUNCH
from chasegame.rules.narrative.movement import bands_won, follower_check, lead_check
from chasegame.rules.narrative.reckoning import reckon
from chasegame.rules.narrative.ruleset import RULESET, act, end_round, end_turn, other_symbols, turns
from chasegame.rules.narrative.state import Chase, Runner
from chasegame.rules.route import roll_for_obstacle
from chasegame.rules.scenario import Card, Scenario
from chasegame.rules.terms import EXTREME, IN, SHORT, SIZES, WAITING

_PLAIN = frozenset({other_symbols, take_strain, take_hit, turns, end_turn, end_round, finish_line})
_CHECKING = frozenset({roll_for_obstacle, lead_check, follower_check})
_THROTTLE = ("steady", "accelerate", "punch", "decelerate")
_MOST_SPEEDS = 4  # that a runner is expected to use
_USUAL_DICE = 5  # in a skill; larger pools are much slower to compare
_ANY_CARD = {size: Card(id=size, name=size, kind="barrier", size=size) for size in SIZES}


def _speeds(start: int, top: int) -> int:
    """How many a runner is expected to use."""
    return min(top, max(_MOST_SPEEDS, top - start + 1))


def _most_dice(scenario: Scenario) -> int:
    sheets = [each.sheets["narrative"] for each in (scenario.everyone[0], *scenario.pursuers)]
    return max((max(skill) for each in sheets for skill in each.skills.values()), default=0)


def _catches(chase: Chase, band: int, speed: int) -> bool:
    """On winning the next check. A lead who is still to maneuver is taken to keep its speed."""
    surge = sum(each.close for each in chase.scenario.events if each.close and chase.holds(each, ahead=1))
    return not chase.in_last_round() and max(SHORT, band - surge) <= bands_won(
        speed, chase.runners[chase.lead].speed
    )


class NarrativeLookAhead(LookAhead[Runner]):
    offering, stunting, pace_worth = (act,), (approach, act), 1.5

    def is_plain(self, chase: Chase, rule: Rule, who: int, detail: Detail) -> bool:
        if rule is collide:
            return chase.runners[who].mode == "foot"
        return rule in _PLAIN or (rule is act and detail is Detail.ROUGH and not chase.scenario.all_stunts)

    def is_sure(self, chase: Chase, rule: Rule, who: int) -> bool:
        return self.is_plain(chase, rule, who, Detail.FINE)

    def only_attacks(self, chase: Chase, arg: object) -> bool:
        return arg != PILOT or not chase.scenario.all_stunts

    def is_past_the_ground(self, chase: Chase) -> bool:
        return not (chase.place.exits or chase.scenario.all_stunts or chase.awaits(other_symbols))

    def horizon(self, choice: Choice) -> Rule | None:
        return other_symbols if choice.menu in (menus.MANEUVER, menus.SPEND) else None

    def reckoning_ends(self, chase: Chase) -> Callable[[Chase], bool]:
        last = chase.round + (not chase.awaits(lead_check))
        return lambda later: (
            later.round == last and not later.awaits(RULESET.after_events, lead_check, other_symbols, turns)
        )

    def reckon(self, chase: Chase, budget: Budget, escapes: bool) -> Chances[str] | None:
        return reckon(chase, budget, escapes) if chase.next_step[0] is lead_check else None

    def in_reach(self, chase: Chase, who: int, closer: int = 0, acted: bool = False) -> bool:
        runner = chase.runners[who]
        return _catches(chase, runner.band - closer, runner.speed)

    def is_crucial(self, chase: Chase, choice: Choice) -> bool:
        special = any(move.verb in ("stunt", "take") for move in choice.moves)
        return special and super().is_crucial(chase, choice) and self._any_in_reach(chase, IN)

    def _any_in_reach(self, chase: Chase, status: str) -> bool:
        pursuers = filter(chase.pursues, chase.followers)
        return any(chase.runners[who].status == status and self.in_reach(chase, who) for who in pursuers)

    def is_torn(self, chase: Chase, choice: Choice) -> bool:
        """It may have two stunts before the check. One who drops out may bring a latecomer in early."""
        if chase.runners[choice.who].band == EXTREME and self._any_in_reach(chase, WAITING):
            return choice.seat == PILOT
        return any(move.verb == "stunt" for move in choice.moves) and self.in_reach(chase, choice.who, 2)

    def press(self, chase: Chase, choice: Choice) -> Move | None:
        """Less speed for an easier check, if that will do; or else top speed, with any stunt to follow."""
        who, runner = choice.who, chase.runners[choice.who]
        if choice.menu is not menus.MANEUVER:
            return None
        left = (stunt for stunt in stunts.at_hand(chase, who) if chase.affords(stunt, who))
        closer = max((each.close for stunt in left for each in (*stunt.success, *stunt.great)), default=0)
        if DECELERATE.move in choice.moves and _catches(chase, runner.band - closer, runner.speed - 1):
            return DECELERATE.move
        if PUNCH.move not in choice.moves or _catches(chase, runner.band, runner.speed + 1):
            return None
        return PUNCH.move if _catches(chase, runner.band - closer, runner.top_speed) else None

    def is_fresh(self, runner: Runner) -> bool:
        return 2 * runner.strain < runner.sheet.strain

    def assault(self, chase: Chase, choice: Choice) -> Move | None:
        """It takes aim, unless that would cost it speed."""
        verbs = {move.verb: move for move in choice.moves}
        return (
            verbs["aim"] if "aim" in verbs and "accelerate" not in verbs else super().assault(chase, choice)
        )

    def is_frail(self, chase: Chase, attackers: Sequence[int]) -> bool:
        lead = chase.runners[chase.lead]
        if chase.party or lead.criticals > 1:  # the wounds of the one in front do not then settle it
            return True
        totals: Outcomes[int] = ((lead.wounds, 1),)
        chase = chase.copy()
        for who in attackers:
            chase.runners[who].aiming = True
            for seat in range(len(chase.runners[who].sheet.crew) + 1):
                moves = () if isinstance(found := targets(chase, who, seat), str) else found
                if shot := next((move for move in moves if move.target == chase.lead), None):
                    hits = wounds_by(chase, who, seated(shot, seat))
                    totals = tally((had + more, one * other) for had, one in totals for more, other in hits)
        # On foot, a collision at the next check may finish what they began.
        most = lead.sheet.wounds - (lead.mode == "foot")
        fatal = sum(ways for total, ways in totals if total > most)
        return 20 * fatal > sum(ways for _, ways in totals)

    def forget(self, chase: Chase) -> None:
        self.simplify(chase)
        rule = chase.next_step[0]
        if not chase.party and (rule is lead_check or (rule in _CHECKING and not chase.scenario.approaches)):
            for runner in chase.runners:  # no choice is left, and a collision wounds only those on foot
                if runner.mode != "foot":
                    runner.wounds, runner.patched = 0, False

    def forget_to_horizon(self, chase: Chase) -> None:
        self.forget(chase)
        if chase.next_step[0] in _CHECKING and not chase.party:
            for runner in chase.runners:  # what the check costs is taken only after it
                runner.wounds = runner.strain = runner.criticals = 0
                runner.owed = None

    def simplify(self, chase: Chase) -> None:
        """Only a card's size counts here, and no what-if follows the deck past one draw."""
        if chase.obstacle and not chase.obstacle.stunts:
            chase.obstacle, chase.drawn = _ANY_CARD[chase.obstacle.size], frozenset()

    def rebind(self, runner: Runner, indexes: Mapping[int, int]) -> None:
        runner.mark = indexes.get(runner.mark, NOBODY)

    def shortlist(self, chase: Chase, choice: Choice, detail: Detail) -> Sequence[Move]:
        if choice.menu is menus.MANEUVER:
            runner = chase.runners[choice.who]
            crawls = runner.speed <= runner.top_speed - _MOST_SPEEDS + 1
            return [move for move in choice.moves if move.verb in _THROTTLE[: -1 if crawls else None]]
        if detail is Detail.ROUGH:  # all that these do is blurred away
            return [chase.rules.autopilot(chase, choice)]
        return choice.moves[:1]  # the most telling: an attack, a critical or an edge

    def heft(self, scenario: Scenario) -> float:
        sheets = [each.sheets["narrative"] for each in (scenario.everyone[0], *scenario.pursuers)]
        lead, *others = (_speeds(each.speed, each.top_speed or each.speed) for each in sheets)
        pairs = lead * max(others)
        excess = max(1, pairs / _MOST_SPEEDS**2) * max(1, _most_dice(scenario) / _USUAL_DICE) ** 6
        return float(0.2 + pairs**1.25 / 14 * excess)

    def is_heavy(self, scenario: Scenario) -> bool:
        return _most_dice(scenario) > _USUAL_DICE + 1

    def by_mishap(self, chase: Chase) -> bool:
        return chase.next_step[0] is collide

    def blur(self, runner: Runner, resting: bool) -> float:
        forgotten = 0.14 * runner.setbacks - 0.15 * (runner.boosts + runner.assists) + 0.1 * runner.patched
        if runner.wounds:  # on foot every collision adds to them
            share = runner.wounds / (runner.sheet.wounds + 1)
            forgotten += share * ((2.6 if runner.mode == "foot" else 1.3) + 1.5 * share * share)
        if runner.strain:
            share = runner.strain / (runner.sheet.strain + 1)
            forgotten += share * (0.2 + 3.0 * share * share)
        if runner.criticals:
            forgotten += 0.2 * runner.criticals + 0.4 * runner.lost_speed + 0.1 * runner.lost_defense
        runner.wounds = runner.strain = runner.criticals = runner.lost_speed = runner.lost_defense = 0
        runner.boosts = runner.setbacks = runner.assists = 0
        runner.patched = False
        if resting:
            runner.evading = 0
        return forgotten


LOOKAHEAD = NarrativeLookAhead()

"""What odds and opponents may skip or forget under the D6 rules, and rules of thumb where they cannot see."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import cast

from chasegame.engine.table import NOBODY, Choice, Move, Rule
from chasegame.rules.approaching import approach
from chasegame.rules.d6 import dice, menus, pools
from chasegame.rules.d6.codes import Code
from chasegame.rules.d6.damage import COLLISION, suffer
from chasegame.rules.d6.declaring import (
    DECLARATIONS,
    declare_fire,
    declare_heading,
    declare_operator,
    declare_piloting,
    declare_shots,
)
from chasegame.rules.d6.fire import evade, fire_segment, shoot, shot_at
from chasegame.rules.d6.maneuvers.stunt import attempt
from chasegame.rules.d6.ruleset import end_round, piloting_segment
from chasegame.rules.d6.sheet import Sheet
from chasegame.rules.d6.speed import end_speed, follower_speed, lead_speed
from chasegame.rules.d6.state import Chase, Order, Runner
from chasegame.rules.d6.stations import ablest, firepower, gunners, seat_named, skilled, weapons
from chasegame.rules.d6.volleys import volleys
from chasegame.rules.endings import finish_line
from chasegame.rules.lookahead import Detail, LookAhead, Outcome
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import LONG, SHORT

_PLAIN = frozenset({declare_shots, declare_operator, end_speed, end_round, finish_line})
_OWN = frozenset({suffer, end_speed, fire_segment, evade, shoot, end_round, finish_line})  # they move nobody
_MOST_GUNS, _MOST_SHOTS = 2, 6
_MOST_DICE = 12  # of Gunnery, in one runner's whole crew
_MOST_KEPT = 2  # lost dice that look-ahead tells apart; more would multiply its graph


class D6LookAhead(LookAhead[Runner]):
    offering, stunting, pace_worth = (declare_fire,), (approach, declare_heading), 0.4
    replying = (declare_piloting, declare_fire)

    def is_plain(self, chase: Chase, rule: Rule, who: int, detail: Detail) -> bool:
        if rule is declare_fire:  # only whoever is at the helm is in two minds
            runner = chase.runners[who]
            return (
                detail is Detail.ROUGH
                or chase.next_step[2] != runner.helm
                or len(runner.orders) >= _MOST_GUNS
            )
        if rule is declare_piloting:
            runner = chase.runners[who]
            alone = not (runner.sheet.in_party or skilled(runner.sheet, "piloting")[1:])
            return detail is Detail.ROUGH or alone
        if rule is fire_segment:  # paths meet there, unless it has nothing to do
            return not any(runner.orders for runner in chase.runners)
        return rule in _PLAIN or rule is evade or (rule is suffer and not chase.runners[who].hits)

    def is_sure(self, chase: Chase, rule: Rule, who: int) -> bool:
        return rule is fire_segment or (rule is not evade and super().is_sure(chase, rule, who))

    def is_past_the_ground(self, chase: Chase) -> bool:
        return not chase.awaits(piloting_segment, lead_speed, follower_speed)

    def horizon(self, choice: Choice) -> Rule | None:
        return None if choice.menu in (menus.EVASION, menus.SHIELDS) else fire_segment

    def shortcut(self, pair: Chase) -> Sequence[Outcome]:
        return volleys(pair) if pair.next_step[0] is fire_segment and not pair.party else ()

    def tied(self, chase: Chase, escapes: bool, pressing: bool) -> Sequence[int] | None:
        runners, lead, needed = chase.runners, chase.lead, set[int]()
        aims = [(who, order.target) for who, each in enumerate(runners) for order in each.orders]
        for rule, who, arg in chase.coming:
            if rule is attempt:  # it comes after any catch, so it can do only what its own harm does
                stunt = cast(tuple[Stunt, int], arg)[0]
                if escapes or chase.party or not _is_safe(chase, who, stunt):
                    return None
                fired_on = any(target == lead for _, target in aims)
                if not (fired_on or any(each.hurt or each.face for each in stunt.results)):
                    continue
                needed |= {who, runners[who].mark}
                if who != lead:  # it may wreck the lead, but only if none of these has made the catch
                    needed.update(each for each in chase.followers if not self.is_harmless(chase, each))
            elif rule in DECLARATIONS or (who in (NOBODY, lead) and rule not in _OWN):
                return None
        if escapes:
            needed = {each for aim in aims if aim[1] != NOBODY for each in aim}
        else:  # whoever fires at the lead, or at one who does
            needed.add(lead)
            while more := {who for who, target in aims if target in needed} - needed:
                needed |= more
        return [who for who in chase.followers if who in needed]

    def is_harmless(self, chase: Chase, who: int) -> bool:
        runner = chase.runners[who]
        to_roll = any(rule is follower_speed and owner == who for rule, owner, _ in chase.coming)
        return not (runner.catching or (to_roll and runner.band == SHORT))

    def is_frail(self, chase: Chase, attackers: Sequence[int]) -> bool:
        """As if half of the most shots that they have hit a lead who was already heavily damaged."""
        if chase.party:
            return True
        hull, fatal = pools.hull(chase.runners[chase.lead]), 0.0
        for sheet in (chase.runners[who].sheet for who in attackers):
            for seat in gunners(sheet):
                arms = [sheet.arms[each] for each in weapons(sheet, seat).values()]
                skill = sheet.seats[seat].skills.get("gunnery", Code(0))
                fatal += (
                    (skill.dice + 1) // 2 * max((_disables(each.damage, hull) for each in arms), default=0)
                )
        return 20 * fatal > 1

    def forget(self, chase: Chase) -> None:
        if chase.runners[chase.lead].disabled and not (chase.party or chase.awaits(attempt)):
            chase.drop(lambda rule, _: rule not in (end_speed, end_round))  # no more can change the ending
        self.forget_to_horizon(chase)

    def forget_to_horizon(self, chase: Chase) -> None:
        if chase.awaits(piloting_segment, lead_speed):
            return
        for runner in chase.runners:
            runner.rank = 0
            if (runner.lost or runner.rattled) and not (
                runner.heading or runner.hazard or runner.sheet.in_party
            ):
                runner.rattled, runner.lost = False, min(runner.lost, runner.sheet.maneuverability.dice)
        if chase.obstacle and self.is_past_the_ground(chase):
            chase.obstacle = None

    def in_reach(self, chase: Chase, who: int, closer: int = 0, acted: bool = False) -> bool:
        """Only a free stunt comes before the Speed roll."""
        return not acted and chase.runners[who].band - closer <= SHORT

    def crew_tells(self, chase: Chase, who: int) -> bool:
        """All that they do is part of the plan."""
        return False

    def is_crucial(self, chase: Chase, choice: Choice) -> bool:
        """The lead declares first. One who has declared a stunt may coast, to keep its dice for that."""
        return choice.ask == "piloting" and bool(chase.runners[choice.who].stunt)

    def assault(self, chase: Chase, choice: Choice) -> Move | None:
        if choice.ask == "piloting":
            helm, sheet = helms(chase, choice.who, choice.moves)[-1], chase.runners[choice.who].sheet
            fires = seat_named(sheet, helm.what) in gunners(sheet) and not self.in_reach(chase, choice.who)
            return helm._replace(verb="coast") if fires else helm
        if choice.ask == "shots":
            return best_burst(chase, choice.who, choice.moves)
        return super().assault(chase, choice)

    def rebind(self, runner: Runner, indexes: Mapping[int, int]) -> None:
        runner.mark = indexes.get(runner.mark, NOBODY)
        if runner.orders:
            runner.orders = tuple(
                [_aimed_at(each, indexes.get(each.target, NOBODY)) for each in runner.orders]
            )

    def shortlist(self, chase: Chase, choice: Choice, detail: Detail) -> Sequence[Move]:
        who, ask, moves, runner = choice.who, choice.ask, choice.moves, chase.runners[choice.who]
        if ask == "heading":
            return moves[:1]
        if ask == "piloting":
            return helms(chase, who, moves)[: 1 if detail is Detail.ROUGH else None]
        if ask == "shots":
            return [moves[0] if slows(runner, choice.seat) else best_burst(chase, who, moves)]
        if ask == "fire" and len(runner.orders) >= _MOST_GUNS:
            return moves[:1]
        if ask == "fire" and detail is Detail.ROUGH:
            holds = slows(runner, choice.seat) and (who == chase.lead or runner.sheet.crew)
            return moves[:1] if holds else [best_gun(chase, choice)]
        if ask == "fire":  # shots cost whoever is at the helm dice of Piloting or Evasion
            return (
                [moves[0], best_gun(chase, choice)]
                if choice.seat == runner.helm
                else [best_gun(chase, choice)]
            )
        roll = choice.roll_for(chase, moves[0]) if ask == "shields" else None
        if isinstance(roll, dice.Reaches) and not roll.possible:
            return moves[1:]
        return [chase.rules.autopilot(chase, choice)]

    def likeliest(self, chase: Chase, choice: Choice) -> Move:
        """A follower leaves its gunners free if it can, and fires unless that would slow it."""
        holds = choice.ask == "fire" and slows(chase.runners[choice.who], choice.seat)
        return choice.moves[0 if holds and chase.runners[choice.who].sheet.crew else -1]

    def sensible(self, chase: Chase, choice: Choice) -> Sequence[Move]:
        who, moves = choice.who, choice.moves
        if who != chase.lead and not chase.pursues(who):
            return [escorting(chase, choice)]
        if choice.ask == "shots" and len(moves) > _MOST_SHOTS:
            return self.shortlist(chase, choice, Detail.ROUGH)
        if choice.ask == "shots" and slows(
            chase.runners[who], choice.seat
        ):  # any more cost dice and hit less
            return moves[: moves.index(best_burst(chase, who, moves)) + 1]
        if choice.ask not in ("fire", "shots") or not fires_freely(chase.runners[who], choice.seat):
            return moves
        if choice.ask == "fire":
            return moves[1:]
        paired = chase.lead in (who, chase.runners[who].orders[-1].target)
        return moves if paired else [best_burst(chase, who, moves)]

    def concerns_pack(self, chase: Chase, choice: Choice) -> bool:
        trades_shots = choice.ask in ("piloting", "shots") and bool(chase.runners[choice.who].sheet.arms)
        return trades_shots or super().concerns_pack(chase, choice)

    def best_attack(self, chase: Chase, choice: Choice) -> Move:
        return best_gun(chase, choice)

    def heft(self, scenario: Scenario) -> float:
        return 0.4 + 0.4 * max(min(_MOST_GUNS, len(gunners(each.sheets["d6"]))) for each in scenario.everyone)

    def is_heavy(self, scenario: Scenario) -> bool:
        return any(_bristles(each.sheets["d6"]) for each in scenario.everyone)

    def by_mishap(self, chase: Chase) -> bool:
        hits = chase.runners[chase.lead].hits
        return bool(hits) and hits[0].rule == COLLISION

    def blur(self, runner: Runner, resting: bool) -> float:
        """Old damage is kept for the Speed roll, since it decides whether dice are best spent there."""
        if runner.orders and _bristles(runner.sheet):
            runner.orders = _thinned(runner.orders)
        lost, rattled = runner.lost, runner.rattled
        if not (lost or rattled or runner.heavy):
            return 0.0
        runner.lost = 0 if resting or runner.moved else min(runner.lost, _MOST_KEPT)
        runner.heavy = runner.rattled = False
        return dice.PRICE[dice.Harm.LIGHT] * (lost - runner.lost) + dice.PRICE[dice.Harm.RATTLED] * rattled


@lru_cache(maxsize=256)
def _disables(damage: Code, hull: dice.Pool) -> float:
    (((_, dealt), _),) = dice.sets_pace(pools.plain("Damage", damage)).outcomes
    harms = dict(dice.resists(hull, dealt, True).outcomes)
    return harms.get(dice.Harm.DISABLED, 0) / sum(harms.values())


def _is_safe(chase: Chase, who: int, stunt: Stunt) -> bool:
    """Whether it cannot end the chase, nor be the lead's own undoing."""
    own = {"self", "lead", chase.scenario.cast[chase.roles[who]].id} if who == chase.lead else set()
    return not any(each.end or (each.hurt and own.intersection(each.whom)) for each in stunt.results)


@lru_cache(maxsize=4096)
def _aimed_at(order: Order, target: int) -> Order:
    return order._replace(target=target)


@lru_cache(maxsize=4096)
def _bristles(sheet: Sheet) -> bool:
    codes = [sheet.seats[seat].skills.get("gunnery") for seat in gunners(sheet)]
    return sum(code.dice for code in codes if code) > _MOST_DICE


def _thinned(orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """A great volley is foreseen as a small one, since each shot multiplies the graph."""
    first = next((each for each in orders if each.target != NOBODY), None)
    return tuple(
        each._replace(shots=min(each.shots, 2)) if each is first else each._replace(target=NOBODY, shots=1)
        for each in orders
    )


def helms(chase: Chase, who: int, moves: Sequence[Move]) -> list[Move]:
    """The best pilot, and the best who would leave every gunner free."""
    sheet = chase.runners[who].sheet
    flying = [move for move in moves if move.verb == moves[0].verb]
    idle = [move for move in flying if seat_named(sheet, move.what) not in gunners(sheet)]
    return list(dict.fromkeys(ablest(chase, who, "piloting", each) for each in (flying, idle) if each))


def _dodging(chase: Chase, target: int, segments: int) -> tuple[dice.Pool | None, ...]:
    """What the target adds in each fire segment, if it flies and then evades for as long as it can."""
    runner, found = chase.runners[target].copy(), []
    if not runner.heading and runner.mode != "foot":
        runner.act(runner.helm)
    for _ in range(segments):
        able = pools.can_evade(chase, runner)
        found.append(pools.evasion(chase, runner) if able else pools.passive(chase, runner))
        runner.act(runner.helm)
    return tuple(found)


@lru_cache(maxsize=4096)
def _most_hits(
    sheet: Sheet, seat: int, weapon: int, taken: int, distance: int, dodging: tuple[dice.Pool | None, ...]
) -> int:
    paces = [dice.sets_pace(pool).outcomes[0][0][1] if pool else dice.NO_PACE for pool in dodging]

    def hits(shots: int) -> float:
        shot = shot_at(sheet, seat, weapon, taken + shots, distance)
        assert not isinstance(shot, str)
        return float(sum(dice.evaded(shot, pace).chance for pace in paces[:shots]))

    return max(range(1, len(paces) + 1), key=hits)


def best_burst(chase: Chase, who: int, moves: Sequence[Move]) -> Move:
    """The number of shots that hits most often. Each costs a die, but wears down the target's Evasion too."""
    runner = chase.runners[who]
    if _bristles(runner.sheet):  # so many dice take too long to compare
        return moves[len(moves) // 3]
    seat, weapon, target, *_ = runner.orders[-1]
    distance = min(chase.distance(who, target), runner.sheet.arms[weapon].farthest)
    dodging = _dodging(chase, target, len(moves))
    return moves[_most_hits(runner.sheet, seat, weapon, runner.taken(seat), distance, dodging) - 1]


def best_gun(chase: Chase, choice: Choice) -> Move:
    """At whoever is nearest to the lead, among those in reach."""

    def rank(move: Move) -> tuple[bool, int, tuple[int, bool, int]]:
        power = firepower(chase, choice.who, choice.seat, move)
        return power[1], -chase.distance(chase.lead, move.target), power

    return max((move for move in choice.moves if move.verb == "fire"), key=rank)


def slows(runner: Runner, seat: int) -> bool:
    """Whether this character's shots come off the Speed roll."""
    return runner.piloting and seat == runner.helm


def _dice_in_hand(chase: Chase, who: int) -> int:
    """The Speed dice that an escort can spend and still keep up. Short of Long, it can always risk one."""
    runner = chase.runners[who]
    mine, leads = (pools.speed(chase, each).code for each in (runner, chase.runners[chase.lead]))
    return max(mine.dice - leads.dice, int(runner.band < LONG))


def escorting(chase: Chase, choice: Choice) -> Move:
    """Keep up with the lead, and fire as hard as that allows."""
    who, ask, moves = choice.who, choice.ask, choice.moves
    if ask == "piloting":
        return helms(chase, who, moves)[0]
    if ask not in ("fire", "shots"):
        return chase.rules.autopilot(chase, choice)
    most = _dice_in_hand(chase, who) if slows(chase.runners[who], choice.seat) else len(moves)
    if ask == "shots":
        return best_burst(chase, who, moves[: max(most, 1)])
    return best_gun(chase, choice) if most else moves[0]


def fires_freely(runner: Runner, seat: int) -> bool:
    """Whether the gunner who is being asked has nothing else to keep dice for."""
    if seat == runner.helm:
        return False
    operators = skilled(runner.sheet, "shields") if runner.sheet.shields else ()
    return seat not in operators or any(other not in (seat, runner.helm) for other in operators)


LOOKAHEAD = D6LookAhead()

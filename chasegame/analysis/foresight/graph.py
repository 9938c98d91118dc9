"""One round of a lead and one follower, unfolded once and kept.

A graph knows nothing of the round number, the route ahead or who holds what, so it serves for all of them.
Wherever those matter it has a gate or a deed, which a view settles. Positions are blurred after every step,
and the harm that blurring forgets is kept on the way in, as a shift of the odds.
"""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from typing import Any, cast

from chasegame.analysis.foresight import toll
from chasegame.analysis.foresight.nodes import (
    Attempt,
    Chance,
    Deed,
    Gate,
    Loss,
    Node,
    Nodes,
    Over,
    Pick,
    Rest,
    Rests,
    Swap,
    over,
)
from chasegame.analysis.foresight.scope import Scope
from chasegame.analysis.pairs import pair_setting, part_of, supposing
from chasegame.engine.branching import Branching, Fork, next_choice
from chasegame.engine.budget import Deadline
from chasegame.engine.dice import Roll, T
from chasegame.engine.sampling import SILENT, Sampling
from chasegame.engine.table import NOBODY, Choice, Move, Rule
from chasegame.rules import route, stunts, things
from chasegame.rules.chase import Chase, Premise
from chasegame.rules.effects import Effect, GoTo, perform
from chasegame.rules.lookahead import Detail
from chasegame.rules.parties import fronting, orders, stand
from chasegame.rules.parties.rolling import assist_pace
from chasegame.rules.pieces import Conditions, Event, Stunt
from chasegame.rules.results import carry_out, say, to_the_pack
from chasegame.rules.ruleset import rule_set
from chasegame.rules.runner import UNCALLED
from chasegame.rules.scenario import Card, Place
from chasegame.rules.terms import GONE, LEADS, WAITING
from chasegame.rules.world import World

_PLAIN = frozenset({orders.rescue, assist_pace, say, to_the_pack})
_NONE: frozenset[Any] = frozenset()
_MOST_EXITS, _MOST_STUNTS = 4, 8  # that a runner is expected to pick from


class EveryStunt:
    """Even one that comes with a game master's newcomer."""

    def __contains__(self, stunt: object) -> bool:
        return True


def _sketch(offered: Container[Stunt]) -> Premise:
    """For a pair that has these stunts whenever they are in reach. A view says if it outlives a loss."""
    return Premise(whole=False, races=True, outlives=lambda fate, fatal: True, offered=offered)


_SKETCH = _sketch(())


class _Unbranched(Sampling):
    def roll(self, who: int, roll: Roll[T]) -> T:
        """Only an assist is rolled here, and it counts as its mean."""
        return roll.rough_outcomes[0][0]


_wearing = lru_cache(maxsize=1024)(World)


def _is_due(chase: Chase, who: int) -> bool:
    runner = chase.runners[who]
    return runner.status == WAITING and (
        0 < runner.due <= chase.round + 1 or not chase.pursued((WAITING, GONE))
    )


def _ruled(chase: Chase, follower: int, scope: Scope) -> frozenset[str]:
    return frozenset() if chase.scenario is scope.scenario else scope.unstudied(chase, follower)


def _cut(chase: Chase, follower: int, scope: Scope) -> Chase:
    pair, twins = part_of(chase, [follower], _SKETCH), scope.twins
    if max(pair.roles) < len(twins):
        pair.roles = twins[pair.roles[0]], twins[pair.roles[1]]
    runner = pair.runners[1]
    if _is_due(chase, follower):
        runner.due = 1
    pair.round, pair.stay, pair.ahead, pair.scripted = 0, 0, None, route.card_due(chase, chase.round)
    pair.world = _wearing(scope.dress(pair.roles, chase.world.held) | _ruled(chase, follower, scope))
    pair.drawn = _NONE
    if pair.party:
        toll.forget_losses(pair)
    if pair.used:
        pair.used = frozenset(exit for exit in pair.used if exit[0] == pair.place.id)
    return pair


def _refitted(pair: Chase, held: frozenset[str], scope: Scope, ruled: frozenset[str] = frozenset()) -> Chase:
    pair, worn = pair.copy(), scope.dress(pair.roles, held) | ruled
    if worn != pair.world.held:
        pair.world = _wearing(worn)
        things.refit(pair)
        if pair.party:
            fronting.regroup(pair)
    return pair


class Graph:
    def __init__(
        self,
        scope: Scope,
        detail: Detail,
        rests: Rests,
        expected: Container[Stunt],
        deadline: Deadline,
    ) -> None:
        """`expected` is the only stunts to unfold."""
        self.scope, self.detail, self.rests, self.eager = scope, detail, rests, _sketch(expected)
        self.deadline, self.look_ahead = deadline, scope.look_ahead
        self.nodes = Nodes()
        self._anywhere, self._unordered = scope.scenario.places[0], detail is not Detail.FINE
        self.table: Branching[Chase] = Branching(self._shortlist, rough=True)
        self._plain: Chase
        self._unbranched = _Unbranched(float, lambda *asked: self._shortlist(self._plain, Choice(*asked))[0])

    def node(self, pair: Chase, told: object = None) -> Node:
        """Takes over `pair`, and changes it."""
        (first, second), look_ahead = pair.runners, self.look_ahead
        deed: tuple[Effect, int] | None = None
        while True:
            if pair.ending:
                return over(pair, pair.ending.kind, pair.ending.team == LEADS)
            if pair.party and (lost := toll.new_loss(pair, self.scope.flags)):
                harm = -toll.make_whole(pair)
                return Loss(lost, Chance([(self.node(pair), 1.0, harm)]))
            if first.status == GONE or (second.status == GONE and second.due != UNCALLED):
                return over(pair, "escaped" if self.scope.hunters == 1 else None, first.status != GONE)
            if first.disabled and not self.scope.race:
                return over(pair, "wrecked", False)
            rule, who, arg = pair.next_step
            # The lead's own next steps may still need to know that it has taken an exit.
            if (place := pair.turning) and who != pair.lead:
                pair.turning, pair.used, deed = None, _NONE, (GoTo(place), NOBODY)
                break
            if rule is perform:
                assert isinstance(arg, Effect)
                if arg.worldly:
                    pair.skip_step()
                    deed = arg, NOBODY if who == NOBODY else pair.roles[who]
                    break
                if not arg.sure:
                    break
            elif rule is orders.review:  # whoever is being asked weighs its own changes
                pair.skip_step()
                continue
            elif rule is None or not (rule in _PLAIN or look_ahead.is_plain(pair, rule, who, self.detail)):
                break
            self._plain = pair
            pair.step(self._unbranched)
        resting = rule is None and not deed
        if resting and pair.lead:
            return Swap(self.node(_cut(pair, 0, self.scope)))
        if resting or (not deed and look_ahead.is_past_the_ground(pair)):
            pair.place, pair.obstacle = self._anywhere, None
        elif pair.obstacle:
            look_ahead.simplify(pair)
        harm = 0.0 if not pair.party else -toll.make_whole(pair) if resting else -toll.blur(pair, resting)
        harm += look_ahead.blur(second, resting) - look_ahead.blur(first, resting)
        pair.drawn = _NONE
        if self._unordered:
            pair.order = (0, 1)
        if resting:
            node: Node | None = self.rest(pair)
        else:
            key = self.nodes.key(first, second, (deed, pair.setting()) if deed else pair.setting())
            node = self.nodes.get(key)
        if node is None:
            node = self.nodes[key] = Deed(*deed, pair) if deed else self._onward(pair)
        return Chance([(node, 1.0, harm)]) if harm else node

    def _onward(self, pair: Chase) -> Node:
        rule, who, _ = pair.next_step
        if who == 1 and rule in self.look_ahead.replying:
            return self._replies(pair)
        if not (outcomes := self.look_ahead.shortcut(pair)):
            return self.unfolded(pair, self.node)
        reached = [(self.node(after), ways) for after, ways in outcomes]
        spread = Chance([(node, *way) for node, ways in reached for way in ways])
        return Chance([(spread, 1.0, 0.0)])  # so that no join takes the mean of its harms

    def _replies(self, pair: Chase) -> Node:
        """A hunch looks only at the likeliest, so the others wait until some view wants them."""
        others: list[Node] = []

        def likeliest(asking: Chase, choice: Choice) -> Sequence[Move]:
            moves = self._shortlist(asking, choice)
            move = self.look_ahead.likeliest(asking, choice._replace(moves=moves))
            others.extend(Attempt(pair, each) for each in moves if each != move)
            return [move]

        first = Branching(likeliest, rough=True).unfold(pair, self.node, partial(self._join, pair))
        return Pick(1, [first, *others], ()) if others else first

    def unfolded(self, pair: Chase, leaf: Callable[[Chase, object], Node]) -> Node:
        self.deadline.check()
        node: Node = self.table.unfold(pair, leaf, partial(self._join, pair))
        rule, who, _ = pair.next_step
        if rule not in self.look_ahead.stunting or not (
            stunts.approaches(pair, who) or stunts.at_hand(pair, who)
        ):
            return node
        choice = next_choice(supposing(pair, self.eager))
        gated = [
            (Gate(stunts.named(pair, who, move), pair.roles[who]), Attempt(pair, move))
            for move in (choice.moves if choice and choice.who == who else ())
            if move.verb == "stunt"
        ]
        return Pick(who, [node], gated[:_MOST_STUNTS]) if gated else node

    def attempted(self, attempt: Attempt) -> Node:
        if attempt.node is None:
            pair, move, who = attempt.pair, attempt.move, attempt.pair.next_step[1]
            if move.verb == "stunt":
                stunt = stunts.named(pair, who, move)
                # Under D6 a card stays while the lead declares, so this may be its own stunt of the same id.
                approach = stunt in stunts.approaches(pair, who)
                pair = supposing(pair, self.eager if approach else _sketch([stunt]))
            table: Branching[Chase] = Branching(move, rough=True)
            attempt.node = table.unfold(pair, self._after_trying, partial(self._join, pair))
        return attempt.node

    def _after_trying(self, pair: Chase, told: object) -> Node:
        pair.premise = _SKETCH
        return self.node(pair)

    def rest(self, pair: Chase) -> Rest:
        pair.place, pair.used, pair.scripted = self._anywhere, _NONE, None
        return self.rests.get(key := pair.key()) or self.rests.setdefault(key, Rest(pair))

    def after(self, deed: Deed, worn: frozenset[str]) -> Node:
        if worn not in deed.onward:
            ruled = deed.pair.world.held - self.scope.wearable
            deed.onward[worn] = self.node(_refitted(deed.pair, worn, self.scope, ruled))
        return deed.onward[worn]

    def fitted(self, rest: Rest, worn: frozenset[str]) -> Rest:
        if worn not in rest.fitted:
            rest.fitted[worn] = self.rest(_refitted(rest.pair, worn, self.scope))
        return rest.fitted[worn]

    def event(self, rest: Rest, place: Place, event: Event) -> Node:
        if (key := (place, event)) not in rest.opened:
            pair = rest.pair.copy()
            pair.place = place
            carry_out(pair, [event])
            if pair.party:
                fronting.regroup(pair)
            rest.opened[key] = self.node(pair)
        return rest.opened[key]

    def open(self, rest: Rest, place: Place, card: Card | None, round: int) -> Node:
        """The round that follows a pause."""
        arrives = 0 < rest.pair.runners[1].due <= round
        if (key := (place, card, arrives)) not in rest.opened:
            pair, rules = rest.pair.copy(), rule_set(rest.pair.rules.name)
            pair.place, pair.scripted = place, card
            if self.detail is Detail.ROUGH and not (card or pair.runners[1].in_chase or arrives):
                pair.scripted = route.NO_CARD  # it could do little to this pair, and would double the graph
            if arrives:
                pair.runners[1].due = 0
                rules.come_in(pair, SILENT, 1)
            rules.open_round(pair, SILENT)
            if pair.party:
                fronting.regroup(pair)
            rest.opened[key] = self.node(pair)
        return rest.opened[key]

    def _shortlist(self, pair: Chase, choice: Choice) -> Sequence[Move]:
        if orders.LEAVE in choice.moves:
            return choice.moves[:1]
        by_verb: dict[str, list[Move]] = {"take": [], "stand": []}
        usual: list[Move] = []
        for move in choice.moves:
            by_verb.get(move.verb, usual).append(move)
        if len(usual) < len(choice.moves):
            choice = choice._replace(moves=usual)
        return [
            *(self.look_ahead.shortlist(pair, choice, self.detail) if usual[1:] else usual),
            *by_verb["take"][: _MOST_EXITS if self.scope.roams else 0],
            *stand.likeliest(pair, by_verb["stand"])[:1],
        ]

    def _join(self, pair: Chase, fork: Fork, children: list[Node]) -> Node:
        if fork.moves:
            return _pick(pair, fork, children)
        whole = sum([weight for _, weight in fork.outcomes])
        arms: dict[Node, list[float]] = {}  # a chance of a chance is one chance, with the mean harm
        mishap = 0.0
        for child, (_, ways) in zip(children, fork.outcomes, strict=True):
            share = ways / whole
            if type(child) is Chance:
                mishap, share = mishap + share * child.mishap, share * (1 - child.mishap)
            elif type(child) is Over and child.kind == "wrecked" and self.look_ahead.by_mishap(pair):
                mishap += share
                continue
            for node, weight, harm in child.arms if type(child) is Chance else ((child, 1.0, 0.0),):
                arm = arms.setdefault(node, [0.0, 0.0])
                arm[0] += share * weight
                arm[1] += share * weight * harm
        if not arms:
            return children[0]
        left = sum([weight for weight, _ in arms.values()])
        return Chance([(node, weight / left, harm / weight) for node, (weight, harm) in arms.items()], mishap)


def _pick(pair: Chase, fork: Fork, children: list[Node]) -> Node:
    free: dict[Node, None] = {}
    gated = []
    for move, child in zip(fork.moves, children, strict=True):
        if move.verb == "take" and _conditional(exit := route.exit_named(pair, move.what)):
            gated.append((Gate(exit, NOBODY), child))
        else:
            free[child] = None
    return Pick(fork.who, tuple(free), gated) if gated or len(free) > 1 else children[0]


def _conditional(needs: Conditions) -> bool:
    return bool(needs.asks or needs.round or needs.from_round or needs.until_round)


class Sharp:
    """The next few steps with real wounds, before the blur takes over."""

    def __init__(self, blurred: Graph) -> None:
        self.blurred = blurred
        self.nodes = Nodes()

    def cut(self, chase: Chase, follower: int, steps: int) -> Node:
        scope, world = self.blurred.scope, chase.world
        worn = world.held & scope.wearable | _ruled(chase, follower, scope)
        setting = pair_setting(chase, follower), steps, _is_due(chase, follower), world.card, worn
        key = self.nodes.key(chase.runners[chase.lead], chase.runners[follower], setting)
        if (node := self.nodes.get(key)) is None:
            self.nodes[key] = node = self.node(_cut(chase, follower, scope), steps)
        return node

    def node(self, pair: Chase, steps: int) -> Node:
        first, second = pair.runners
        rule, who, arg = pair.next_step
        blurs = not steps or rule is None or pair.turning or (rule is perform and cast(Effect, arg).worldly)
        if (
            blurs
            or pair.members_lost()
            or rule is orders.review
            or GONE in (first.status, second.status)
            or not (first.injury() or second.injury())
            or (steps == 1 and self._painless(pair, cast(Rule, rule), who))
        ):
            return self.blurred.node(pair)
        if (key := self.nodes.key(first, second, (pair.setting(), steps))) not in self.nodes:
            self.nodes[key] = self.blurred.unfolded(pair, lambda after, _: self.node(after, steps - 1))
        return self.nodes[key]

    def _painless(self, pair: Chase, rule: Rule, who: int) -> bool:
        """Whether wounds make no difference to the next step."""
        return rule is route.roll_for_obstacle or self.blurred.look_ahead.is_plain(
            pair, rule, who, Detail.ROUGH
        )

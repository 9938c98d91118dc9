"""Deals a scenario from a setting, and then sets the opponents' numbers so that it is fair."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, permutations, repeat
from math import copysign
from random import Random
from typing import NamedTuple, TypeVar

from chasegame.dealing import fairness, parts
from chasegame.dealing.parts import Checker, Part
from chasegame.dealing.pool import Odds, Pool, Stretch, Trick, Twist
from chasegame.engine.seeds import pick, shuffled
from chasegame.forms.changes import altered
from chasegame.forms.form import Form
from chasegame.forms.keys import merged, omitting, value_of
from chasegame.forms.spot import Data, Spot
from chasegame.rules import readymade, sets
from chasegame.rules.chase import Chase
from chasegame.rules.handicap import handicap
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import FORMAT, Entrant
from chasegame.rules.terms import Side
from chasegame.scenario.loader import from_data
from chasegame.words import fold

T = TypeVar("T")
WINS, MEDIAN_ROUNDS = [45, 80], [5, 9]  # for the side that it is dealt for
CHANCES: dict[Odds, float] = {"sure": 1, "good": 0.7, "even": 0.5}
_ROUNDS = {"lead": (8, 9, 7), "pursuers": (10, 11, 9)}  # the usual first
_STAYS = (2, 3)  # in the first place and the second; the last lasts
_TWIST_ROUND = {"lead": 4, "pursuers": 5}
_NEAR_ENOUGH = 0.15  # in log odds
_CARDS, _HAND = 6, 7
_ENTRANT = Form(Entrant)


class Order(NamedTuple):
    rules: str
    side: Side
    seed: int
    lead: Data | None = None  # by default these are dealt too
    pursuers: Sequence[Data] = ()  # any that have no range get the usual seats
    brought: bool = False  # the sheets of the side that it is for must stay as they are
    skills: Sequence[str] = ()  # that those runners need
    tricks: int = 2  # for the side that it is for
    their_tricks: int = 1
    chance: float = 0  # of a win for that side, if not the rule set's usual
    draws: int = 8


class Draw(NamedTuple):
    ours: list[Trick]
    theirs: list[Trick]
    twist: Twist


def _route_faults(route: Sequence[Stretch]) -> int:
    """The road should have all three terrains and some cover, and a byway should be a real alternative."""
    first, second, third, *byways = route
    return (
        3 * (first.terrain == "tight")
        + 2 * (3 - len({first.terrain, second.terrain, third.terrain}))
        + abs(2 - sum(each.cover for each in route))
        + first.cover
        + sum(one.terrain == other.terrain for one, other in zip((second, third), byways, strict=True))
    )


class Dealer:
    def __init__(self, setting: Pool, tricks: Sequence[Trick], order: Order) -> None:
        self.setting, self.order, self.scale = setting, order, handicap(order.rules)
        self._tried: dict[str, Chase] = {}
        self.route = min(permutations(self._shuffled("places", setting.places)[:_HAND], 5), key=_route_faults)
        self.premise, self.stock = self._one("premise", setting.premises), tricks

    def _shuffled(self, purpose: str, things: Iterable[T]) -> list[T]:
        return shuffled(things, Random(f"{self.order.seed} {purpose}").random)

    def _one(self, purpose: str, things: Sequence[T]) -> T:
        return pick(things, Random(f"{self.order.seed} {purpose}").random())

    def deal(self) -> Part:
        """A scenario's data. If its runners cannot make up for the tricks and twist, others are drawn."""
        deals: list[tuple[float, Part]] = []
        for number in range(self.order.draws):
            deals.append(self._evened(self._draw(number)))
            if deals[-1][0] <= _NEAR_ENOUGH:
                break
        return min(deals, key=lambda each: each[0])[1]

    def _draw(self, number: int) -> Draw:
        order, tricks = self.order, self._shuffled(f"tricks {number}", self.stock)
        return Draw(
            [each for each in tricks if each.who == order.side][: order.tricks],
            [each for each in tricks if each.who != order.side and not each.until_round][
                : order.their_tricks
            ],
            self._one(f"twist {number}", self.setting.twists),
        )

    def _evened(self, draw: Draw) -> tuple[float, Part]:
        """With how far its odds still are from those that were ordered."""
        order, cast = self.order, self._cast()
        known, opponents = fairness.weights(order.rules, order.side), self._opponents(cast)
        slopes = [-known["first-pace"] - known["other-pace"], known["first-pace"]]
        slopes += [known["other-pace"] / len(cast[2:]) for _ in cast[2:]]
        # A hunter needs a good edge. One from the pool meets the quarry halfway, so that neither is a freak.
        movable = [1, *opponents] if order.side == "pursuers" and not order.brought else opponents
        for who in opponents:
            self._match(cast, who)
        for who in movable:
            self._set_pace(cast, who, self._pace(cast, int(not who)))
        usual, wanted = _ROUNDS[order.side][0], fairness.log_odds(order.chance or self.scale.aims[order.side])
        wanted = wanted if order.side == "lead" else -wanted
        gap = wanted - fairness.lead_odds(from_data("trial", self._scenario(cast, draw, usual)))
        for at, who in enumerate(movable):
            before, pull = self._pace(cast, who), sum(abs(slopes[each]) for each in movable[at:])
            other, sign = self._pace(cast, int(not who)), 1 if who else -1
            least, most = self.scale.edges[order.side]
            edge = sign * (before + gap / copysign(pull, slopes[who]) - other)
            self._set_pace(cast, who, other + sign * max(least, min(most, edge)))
            gap -= slopes[who] * (self._pace(cast, who) - before)
        rounds = min(_ROUNDS[order.side], key=lambda count: abs(gap - known["rounds"] * (count - usual)))
        return abs(gap - known["rounds"] * (rounds - usual)), self._scenario(cast, draw, rounds)

    # The runners

    def _cast(self) -> list[Part]:
        order, setting, seats = self.order, self.setting, self.scale.seats[self.order.side]
        lead = order.lead or entry(self._one("lead", setting.leads))
        others = [entry(each) for each in self._shuffled("pursuers", setting.pursuers)]
        others = [each for each in others if value_of(each, "id") != value_of(lead, "id")]
        cast = [self._for_these_rules(each) for each in (lead, *(order.pursuers or others[: len(seats)]))]
        for follower, seat in zip(cast[1:], chain(seats, repeat(seats[0])), strict=False):
            follower |= {} if value_of(follower, "range") or value_of(follower, "side") else seat
        return cast

    def _for_these_rules(self, runner: Data) -> Part:
        found = parts.under(self.order.rules, runner)
        if "members" in found:
            return found | {"members": [*map(self._for_these_rules, found["members"])]}
        steady = {} if self.order.brought else self.scale.steadied(fold(value_of(runner, "mode") or "foot"))
        return self._changed(found, steady)

    def _opponents(self, cast: list[Part]) -> list[int]:
        """Those whose numbers may be changed: the other side, if it travels in the same way."""
        runners = self._bare(cast).runners
        others = range(1, len(cast)) if self.order.side == "lead" else [0]
        return [
            who
            for who in others
            if runners[who].mode == runners[not who].mode
            and "members" not in cast[who]
            and value_of(cast[who], "side") != "escort"
        ]

    def _bare(self, cast: list[Part]) -> Chase:
        data = self._opening(cast) | {"title": "Trial", "places": [parts.NOWHERE]}
        if (key := repr(cast)) not in self._tried:
            self._tried[key] = Chase(from_data("trial", data), rule_set(self.order.rules))
        return self._tried[key]

    def _match(self, cast: list[Part], who: int) -> None:
        runners = self._bare(cast).runners
        change = self.scale.matched(runners[who].sheet, runners[not who].sheet, runners[who].mode, not who)
        cast[who] = self._changed(cast[who], change)

    def _changed(self, runner: Part, change: Data) -> Part:
        found: Part = altered(runner, {self.order.rules: change}, _ENTRANT, False, Spot((), []))
        return found

    def _pace(self, cast: list[Part], who: int) -> float:
        runner = self._bare(cast).runners[who]
        return self.scale.pace(runner.sheet, runner.mode)

    def _set_pace(self, cast: list[Part], who: int, wanted: float) -> None:
        runner, rules = self._bare(cast).runners[who], self.order.rules
        form, spot = Form(sets.forms()[rules].runner), Spot((), [], skills=tuple(self.order.skills))

        def miss(entry: Part) -> float:
            return abs(self.scale.pace(form.read(value_of(entry, rules), spot), runner.mode) - wanted)

        changes = self.scale.paces(runner.sheet, runner.mode)
        cast[who] = min((self._changed(cast[who], each) for each in changes), key=miss)

    # The scenario

    def _opening(self, cast: list[Part]) -> Part:
        rules, skills = self.order.rules, {"skills": [*self.order.skills]} if self.order.skills else {}
        return {"rules": rules, "only": [rules], **skills, "lead": cast[0], "pursuers": cast[1:]}

    def _places(self) -> list[Part]:
        """A road of three places, with a byway in place of each of the last two."""
        first, second, third, left, right = self.route

        def on(stretch: Stretch, rounds: int, onward: Stretch, byway: Stretch) -> Part:
            exit = {"id": byway.id, "name": byway.way, "to": byway.id}
            return parts.place(stretch) | {"rounds": rounds, "next": [onward.id], "exits": [exit]}

        return [
            on(first, _STAYS[0], second, left),
            on(second, _STAYS[1], third, right),
            on(left, _STAYS[1], third, right),
            parts.place(third),
            parts.place(right),
        ]

    def _cards(self, pace: float) -> list[Data]:
        """Mostly the setting's own, and all small enough to be passed in any terrain."""
        own = self._shuffled("cards", [each.written for each in self.setting.obstacles])
        more = self._shuffled("deck", readymade.deck(self.setting.deck) if self.setting.deck else ())
        found = {value_of(each, "id"): each for each in (*own[: _CARDS - 2], *more, *own)}
        sized = [(each, fold(value_of(each, "size"))) for each in found.values()]
        return [
            merged(each, {self.order.rules: numbers}) if (numbers := self.scale.card(size, pace)) else each
            for each, size in sized
            if size != "major"
        ][:_CARDS]

    def _stunts(self, chase: Chase, draw: Draw) -> list[Part]:
        side, scenario = self.order.side, chase.scenario
        hunters = [who for who in range(1, len(scenario.cast)) if scenario.side_of(who) == "pursuers"]
        lead, hunter = checker(chase, 0), checker(chase, hunters[0])
        ours, theirs = (lead, hunter) if side == "lead" else (hunter, lead)
        rival = scenario.cast[hunters[0]].id if side == "lead" else "lead"
        return [
            *(parts.trick(each, side, ours, self.scale.free_tricks) for each in draw.ours),
            *(parts.their_trick(each, rival, theirs) for each in draw.theirs),
            *(
                parts.prop(each, "medium", lead) if side == "lead" else parts.cut(each, hunter)
                for each in self.route
            ),
            *(parts.prop(each, "short", lead) for each in self.route[2::2] if side == "pursuers"),
            parts.twist(draw.twist, _TWIST_ROUND[side], side, ours),
        ]

    def _scenario(self, cast: list[Part], draw: Draw, rounds: int) -> Part:
        order, chase = self.order, self._bare(cast)
        seat = next(who for who in range(len(cast)) if chase.scenario.side_of(who) == order.side)
        bursts = self.scale.bursts[order.side]
        cast = [
            each | {"goal": parts.goal(self.premise, chase.scenario.side_of(who), bursts)}
            if who < 2
            else each
            for who, each in enumerate(cast)
        ]
        narration = value_of(self.setting.written, "narration")
        return parts.joined(
            {"format": FORMAT, "title": "", "blurb": "", "intro": "", "difficulty": "fair", "rounds": rounds},
            {"play_as": chase.scenario.cast[seat].id},
            self._opening(cast),
            {"places": self._places(), "obstacles": self._cards(self._pace(cast, 0))},
            parts.premise(self.premise),
            parts.bursts(self.setting, bursts),
            *self._stunts(chase, draw),
            {"narration": narration} if narration else {},
            {"expect": {order.rules: {"wins": WINS, "median_rounds": MEDIAN_ROUNDS}}},
        )


def entry(runner: Entrant) -> Part:
    """As an author would write it."""
    return {"id": runner.id, "name": runner.name} | omitting(runner.written, "id", "name")


def checker(chase: Chase, who: int) -> Checker:
    """Sets each difficulty to suit this runner's sheet."""
    rules, runner = chase.rules.name, chase.runners[who]
    form = Form(sets.forms()[rules].check)

    @cache
    def check(skill: str, odds: Odds) -> Data:
        def miss(written: object) -> float:
            read = form.read(written, Spot((), [], skills=chase.scenario.skills))
            return abs(fairness.chance_of(chase, who, read) - CHANCES[odds])

        return {rules: min(handicap(rules).checks(runner.sheet, runner.mode, skill), key=miss)}

    return check

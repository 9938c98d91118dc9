"""What is known of each draft under one rule set: the judge's opinion, which is cheap, and real chases."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count

from chasegame.analysis.judge import Judge
from chasegame.analysis.opponent import log_odds
from chasegame.analysis.simulation.playtest import Playtest
from chasegame.analysis.simulation.runner import spread
from chasegame.analysis.simulation.tally import Tally
from chasegame.authoring.expect import Verdict, judged, matches_for, playtest_for
from chasegame.authoring.tuning.knobs import UNCHANGED, Changes, Drafts
from chasegame.forms.spot import Data
from chasegame.levels import DEFAULT_SEED
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Expectation
from chasegame.rules.terms import LEADS
from chasegame.scenario.loader import from_data

# Other work, as the number of chases that take as long.
_AN_OPINION, _PREPARING = 40, 150
_SCOUTS, _CONFIRMING = 150, 400
_SCOUTING_SEED, _FIRST_FRESH_SEED = 2, 100
_AIM, _ROOM = 1 / 4, 1 / 8  # of the span of `wins`: how far inside it to aim, and to insist on


@dataclass
class Effort:
    """The budget, in chases. Work that has begun is finished, so a search can end a little over it."""

    budget: int
    cores: int = 0
    advance: Callable[[int], None] = lambda chases: None
    spent: int = 0

    def spend(self, chases: int) -> None:
        self.spent += chases
        self.advance(chases)


def _opinion(batch: tuple[int, Data, str]) -> tuple[int, float]:
    number, data, rules = batch
    scenario = from_data("draft", data)
    return number, log_odds(Judge(scenario, rules).worth(Chase(scenario, rule_set(rules)), LEADS))


def _judge() -> Callable[[tuple[int, Data, str]], tuple[int, float]]:
    return _opinion


class Trials:
    """A chance here is the lead's, in log odds. Changes to other sets' numbers are ignored."""

    def __init__(self, drafts: Drafts, rules: str, expected: Expectation, effort: Effort) -> None:
        self.drafts, self.rules, self.expected, self.effort = drafts, rules, expected, effort
        self.side = playtest_for(drafts.scenario, rules, expected).side
        self.seen: dict[Changes, Tally] = {}  # all the chases of each draft
        self._opinions: dict[Changes, float] = {}
        self._tests: dict[tuple[Changes, int], Playtest] = {}  # by seed
        self._fresh_seeds: dict[Changes, int] = {}
        self._seeds = count(_FIRST_FRESH_SEED)

    def own(self, changes: Changes) -> Changes:
        return frozenset(each for each in changes if each[0].rules in ("", self.rules))

    def consult(self, many: Iterable[Changes]) -> None:
        """Asks the judge about several at once, on every core."""
        new = [each for each in dict.fromkeys(map(self.own, many)) if each not in self._opinions]
        batches = [(at, self.drafts.of(each).data, self.rules) for at, each in enumerate(new)]
        for at, opinion in spread(_judge, batches, self.effort.cores):
            self._opinions[new[at]] = opinion
            self.effort.spend(_AN_OPINION)

    def chance(self, changes: Changes) -> float:
        """As measured; or else the judge's opinion, less its error for the most similar drafts."""
        if (changes := self.own(changes)) in self.seen:
            return log_odds(self.seen[changes].lead_wins)
        self.consult([changes, *self.seen])
        weights = {each: 1 / (0.1 + _distance(each, changes)) ** 2 for each in self.seen}
        error = sum(weight * (self._opinions[each] - self.chance(each)) for each, weight in weights.items())
        return round(self._opinions[changes] - error / sum(weights.values()), 6)

    def short(self, changes: Changes, inside: float = _AIM) -> float:
        """What the lead's chance must gain to be so far inside `wins`. Negative if it must lose."""
        if not self.expected.wins:
            return 0.0
        low, high = (each / 100 if self.side == "lead" else 1 - each / 100 for each in self.expected.wins)
        low, high = sorted((low, high))
        room, chance = inside * min(0.25, high - low), self.chance(changes)
        low, high = log_odds(low and low + room), log_odds(high - room if high < 1 else 1)
        return max(low, min(high, chance)) - chance

    def scout(self, changes: Changes, expected: Expectation | None = None) -> list[Verdict]:
        """A few chases: enough to tell whether more are worth playing."""
        return self._verdicts(changes, _SCOUTING_SEED, replace(expected or self._wins, runs=_SCOUTS))

    def checked(self, changes: Changes, expected: Expectation | None = None) -> list[Verdict]:
        """As `check --simulate` would find."""
        return self._verdicts(changes, DEFAULT_SEED, expected or self.expected)

    def fresh(self, changes: Changes, expected: Expectation | None = None) -> list[Verdict]:
        """In chases that no other draft has played."""
        seed = self._fresh_seeds.setdefault(self.own(changes), next(self._seeds))
        runs = max(_CONFIRMING, self.expected.runs)
        return self._verdicts(changes, seed, replace(expected or self.expected, runs=runs))

    def balanced(self, changes: Changes) -> bool:
        """Whether `wins` is met with room to spare. It stops playing as soon as the answer is no."""
        if not self.expected.wins:
            return True
        if not self.own(changes):
            return all(each.met for each in self.checked(changes, self._wins))
        self.scout(changes)
        return not self.short(changes, 0) and all(
            all(each.met for each in play(changes, self._wins)) and not self.short(changes, room)
            for play, room in ((self.checked, _ROOM / 2), (self.fresh, _ROOM))
        )

    def missed(self, changes: Changes) -> list[Verdict]:
        """In `check`'s own chases; or, once it has been changed, in fresh ones."""
        found = [*(self.fresh(changes) if self.own(changes) else ()), *self.checked(changes)]
        return list({each.key: each for each in found if not each.met}.values())

    @property
    def before(self) -> Playtest:
        return self._tests[UNCHANGED, DEFAULT_SEED]

    @property
    def _wins(self) -> Expectation:
        """Without the other wishes, some of which take more chases to test."""
        others = {name: getattr(Expectation, name) for name in self.expected.wishes if name != "wins"}
        return replace(self.expected, **others)

    def _verdicts(self, changes: Changes, seed: int, expected: Expectation) -> list[Verdict]:
        draft = self.drafts.of(changes := self.own(changes))
        test = self._tests.setdefault((changes, seed), playtest_for(draft, self.rules, expected))
        if matches := [each for each in matches_for(test, expected) if not test.tallies[each].runs]:
            self.effort.spend(_PREPARING)
            for runs in test.run(matches, seed, self.effort.cores):
                self.effort.spend(runs)
            if test.match in matches:
                self.seen.setdefault(changes, Tally()).add(test.good)
        return list(judged(test, expected))


def _distance(one: Changes, other: Changes) -> float:
    these, those = dict(one), dict(other)
    return round(sum(abs(these.get(knob, 0) - those.get(knob, 0)) / knob.most for knob in these | those), 9)

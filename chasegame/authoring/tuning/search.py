"""Looks for the fewest, smallest changes that meet a scenario's expectations.

`wins` comes first, a rule set at a time: the judge proposes a change, and real chases correct the judge.
It has no opinion on the other wishes, so for those each knob is pushed in turn, and the balance restored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chasegame.authoring.expect import Verdict
from chasegame.authoring.tuning.knobs import UNCHANGED, Changes, Drafts, Knob, cost, moved, ordered
from chasegame.authoring.tuning.trials import Effort, Trials
from chasegame.forms.spot import Data
from chasegame.rules.scenario import Expectation, Scenario

BUDGET = 12_000  # chases
USUAL = Expectation(wins=(50, 75))
MOST_CHANGES = 4  # to balance one rule set
_MISSING = 6  # the changes that it is worth to come nearer by 1 in log odds
_CLOSELY, _PUSHES = 3, 2  # knobs whose every notch is considered; pushes that are followed up
_PROGRESS, _NEARLY = 2, 0.1  # in points, for a push; in log odds, for a shared change
_PACE = ("wins", "median_rounds", "over_by_round_2", "all_seen")  # what the shared knobs bear on


def targets(scenario: Scenario) -> dict[str, Expectation]:
    """A set with no table of its own is to be as hard as the first that has."""
    first = next((each for each in scenario.expect.values() if each.wins), USUAL)
    usual = replace(USUAL, side=first.side, level=first.level, against=first.against, wins=first.wins)
    return {rules: scenario.expect.get(rules, usual) for rules in scenario.supported}


class Search:
    def __init__(self, scenario: Scenario, written: Data, names: Sequence[str], effort: Effort) -> None:
        self.drafts, self.effort, wanted = Drafts(scenario, written), effort, targets(scenario)
        self.sets = [Trials(self.drafts, rules, wanted[rules], effort) for rules in names]
        self.knobs = {rules: [*self.drafts.knobs(rules)] for rules in names}
        # These would upset a set that is not being tuned.
        self.shared = [*self.drafts.shared_knobs()] if len(names) == len(scenario.supported) else []
        self.nearest: dict[str, Changes] = {}  # for each set that could not be balanced

    @property
    def exhausted(self) -> bool:
        return self.effort.spent >= self.effort.budget

    def missed(self, changes: Changes) -> list[Verdict]:
        return [verdict for trials in self.sets for verdict in trials.missed(changes)]

    def run(self) -> Changes:
        """None, unless they meet more of the wishes than the file does now."""
        if not self.missed(UNCHANGED):
            return UNCHANGED
        pinned = self._one_for_all()
        found = [UNCHANGED, changes := self._balanced(pinned, pinned, self.sets)]
        while self.missed(changes) and (better := self._pushed(changes, pinned)):
            changes, pinned = better
            found.append(changes)
        return min(found, key=lambda each: (_gap(self.missed(each))[:2], cost(each)))

    def _pushed(self, changes: Changes, pinned: Changes) -> tuple[Changes, Changes] | None:
        """The same two, with one more knob pushed and pinned, if that comes nearer to the wishes."""
        missed = self.missed(changes)
        worst = max(missed, key=lambda each: (each.key == "wins", each.key in _PACE, each.gap))
        trials = next(each for each in self.sets if each.rules == worst.rules)
        for push in self._pushes(changes, trials, worst.key):
            held = moved(pinned, *push)
            draft = self._balanced(moved(changes, *push), held, [trials])
            if trials.balanced(draft) and _gap(trials.missed(draft)) < _gap(trials.missed(changes)):
                draft = self._balanced(draft, held, self.sets)
                if _gap(self.missed(draft)) < _gap(missed):
                    return draft, held
            if self.exhausted:
                break
        return None

    def _one_for_all(self) -> Changes:
        """One shared change, if every set leans the same way and the judge thinks that it will do."""
        ways = {0 if each.balanced(UNCHANGED) else _sign(each.short(UNCHANGED)) for each in self.sets}
        if not self.sets[1:] or len(ways) > 1 or not (way := ways.pop()):
            return UNCHANGED
        fitting = [each for knob in self.shared for each in self._ladder(UNCHANGED, knob, way)]
        for trials in self.sets:
            trials.consult(fitting)
            fitting = [each for each in fitting if abs(trials.short(each)) < _NEARLY]
        return min(fitting, key=cost, default=UNCHANGED)

    def _balanced(self, changes: Changes, pinned: Changes, sets: Sequence[Trials]) -> Changes:
        for done, trials in enumerate(sets):
            share = (self.effort.budget - self.effort.spent) // (len(sets) - done)
            knobs = [*self.knobs[trials.rules], *([] if self.sets[1:] else self.shared)]
            free = [knob for knob in knobs if knob not in dict(pinned)]
            changes = self._balance(trials, changes, free, self.effort.spent + share)
        return changes

    def _balance(self, trials: Trials, start: Changes, free: Sequence[Knob], limit: int) -> Changes:
        """`start`, if nothing better can be found."""

        def score(changes: Changes) -> float:
            return _MISSING * abs(trials.short(changes)) + cost(changes)

        tried, changes = [start], start
        while not trials.balanced(changes):
            best = min(tried, key=score)
            new = [] if self.effort.spent >= limit else [*self._near(trials, best, free)]
            new = [each for each in new if trials.own(each) not in trials.seen]
            # A draft that failed by a hair is no reason to stop, so anything that looks right is tried.
            new = [each for each in new if not trials.short(each) or score(each) < score(best)]
            if not new:
                self.nearest.setdefault(trials.rules, trials.own(best))
                return start
            tried.append(changes := min(new, key=score))
        for knob, _ in ordered(changes):
            fewer = moved(changes, knob, 0)
            if (
                knob in free
                and self.drafts.sound(fewer)
                and not trials.short(fewer)
                and trials.balanced(fewer)
            ):
                changes = fewer
        return changes

    def _near(self, trials: Trials, best: Changes, free: Sequence[Knob]) -> Iterator[Changes]:
        """Drafts with one more change, or with one change in place of another."""
        own = [knob for knob, _ in ordered(best) if knob in free]
        for parent in [*([best] if len(own) < MOST_CHANGES else []), *(moved(best, each, 0) for each in own)]:
            if not self.drafts.sound(parent):
                continue
            # One that is in range, yet failed, is moved towards the middle.
            need = trials.short(parent) or trials.short(parent, inside=0.5)
            ladders = [self._ladder(parent, knob, _sign(need)) for knob in free if knob not in dict(parent)]
            ladders = [each for each in ladders if each and need]
            trials.consult(each[-1] for each in ladders)
            gains = [(trials.chance(each[-1]) - trials.chance(parent)) / need for each in ladders]
            for place, at in enumerate(sorted(range(len(ladders)), key=lambda at: -gains[at])):
                if gains[at] <= 1:
                    yield ladders[at][-1]
                elif place < _CLOSELY or dict(ladders[at][0] - parent).keys() & own:
                    about = int(len(ladders[at]) / gains[at])
                    trials.consult(rungs := ladders[at][max(0, about - 1) : about + 2])
                    yield from rungs

    def _ladder(self, changes: Changes, knob: Knob, way: int) -> list[Changes]:
        """The knob at each notch on one side, the smallest first."""
        rungs = (moved(changes, knob, way * notches) for notches in range(1, knob.most + 1))
        return [each for each in rungs if self.drafts.sound(each)]

    def _pushes(self, changes: Changes, trials: Trials, wish: str) -> list[tuple[Knob, int]]:
        """Those that seem to bring one wish nearer, the best first."""
        knobs = self.shared if wish in _PACE else self.knobs[trials.rules]
        if self.exhausted or not knobs or (wish == "wins" and not self.sets[1:]):  # a lone set has tried them
            return []
        limit = self.effort.spent + (self.effort.budget - self.effort.spent) // 3  # most is for following up

        def gap(draft: Changes) -> float:
            return next(each.gap for each in trials.scout(draft, trials.expected) if each.key == wish)

        gaps, now = {}, gap(changes)
        for knob in knobs:
            for way in (1, -1):
                notches = dict(changes).get(knob, 0) + way * ((knob.most + 1) // 2)
                draft = moved(changes, knob, notches)
                if self.effort.spent < limit and abs(notches) <= knob.most and self.drafts.sound(draft):
                    gaps[knob, notches] = gap(draft)
                    if gaps[knob, notches] <= now - _PROGRESS:
                        break
        found = sorted(gaps, key=lambda push: gaps[push])[:_PUSHES]
        return [push for push in found if gaps[push] <= now - _PROGRESS]


def _gap(missed: Sequence[Verdict]) -> tuple[int, int, float]:
    return sum(each.key == "wins" for each in missed), len(missed), sum(each.gap for each in missed)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)

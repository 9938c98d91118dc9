"""The numbers of a scenario that `tune` may change, and the drafts that come of changing them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from chasegame.authoring.dials import Dial, dial, turned
from chasegame.authoring.warnings import warn
from chasegame.forms.keys import id_in, list_of, value_of
from chasegame.forms.source import Invalid, gather
from chasegame.forms.spot import Data
from chasegame.rules.lint import Lever, lint
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.rules.terms import BANDS

_MOST_RUNNERS, _MOST_STUNTS = 4, 3  # on a side; and in all


@dataclass(frozen=True, eq=False)
class Knob:
    dial: Dial
    rules: str  # empty if it counts under every set
    most: int  # notches either way that still make a small change
    stride: int  # the dial's steps in a notch; negative if more of it hurts the lead
    barred: tuple[object, ...] = ()  # values that would mean something else

    def value(self, notches: int) -> object:
        """So far in the lead's favour. None if there is no such value."""
        value = self.dial.kind.stepped(self.dial.value, notches * self.stride)
        return None if value in self.barred else value


Changes = frozenset[tuple[Knob, int]]  # each with its notches
UNCHANGED: Changes = frozenset()


def moved(changes: Changes, knob: Knob, notches: int) -> Changes:
    return frozenset(each for each in (dict(changes) | {knob: notches}).items() if each[1])


def cost(changes: Changes) -> float:
    """Fewer is better, and then smaller."""
    return round(sum(1 + abs(notches) / knob.most / 2 for knob, notches in changes), 9)


def ordered(changes: Changes) -> list[tuple[Knob, int]]:
    return sorted(changes, key=lambda each: each[0].dial.names)


class Drafts:
    def __init__(self, scenario: Scenario, written: Data) -> None:
        self.scenario, self.written = scenario, written
        self.of, self.sound = cache(self._draft), cache(self._sound)
        self._warnings = self._count_warnings(scenario)

    def _draft(self, changes: Changes) -> Scenario:
        return turned(self.scenario, {knob.dial.names: knob.value(by) for knob, by in ordered(changes)})

    def _sound(self, changes: Changes) -> bool:
        """Whether `check` would have no more to say of it than of the file."""
        if any(knob.value(notches) is None for knob, notches in changes):
            return False
        try:
            return self._count_warnings(self.of(changes)) <= self._warnings
        except Invalid:
            return False

    def _count_warnings(self, draft: Scenario) -> int:
        return len(gather(lambda spot: warn(draft, self.written, spot))[1])

    def shared_knobs(self) -> Iterator[Knob]:
        scenario = self.scenario
        timed = {*scenario.script, *(each.round for each in scenario.events)}
        if scenario.rounds not in timed:  # a finale stays in the last round
            yield Knob(dial(scenario, ["rounds"]), "", max(1, min(4, scenario.rounds // 3)), -1)
        for each in [each for each in scenario.pursuers if each.side != "escort"][:_MOST_RUNNERS]:
            yield Knob(dial(scenario, ["pursuers", each.id, "range"]), "", 2, 1, (BANDS[0],))
            if each.arrives:
                yield Knob(dial(scenario, ["pursuers", each.id, "arrives"]), "", 2, 1, (0, 1))

    def knobs(self, rules: str) -> Iterator[Knob]:
        scenario, advice = self.scenario, lint(rules)

        def knob(path: Iterable[str], lever: Lever, helps_lead: bool) -> Knob:
            found = dial(scenario, [*path, rules, *lever.keys])
            return Knob(found, rules, lever.most, lever.stride if helps_lead else -lever.stride)

        members = [(("lead", "members", each.id), each) for each in scenario.lead.members]
        leaders: list[tuple[tuple[str, ...], Entrant]] = [*members] or [(("lead",), scenario.lead)]
        hunters = [(("pursuers", each.id), each) for each in scenario.pursuers if each.side != "escort"]
        for leads, side in ((True, leaders), (False, hunters[:_MOST_RUNNERS])):
            for path, runner in side:
                levers = [*advice.levers(scenario, runner, leads)]
                yield from (knob(path, lever, leads) for lever in levers[: 1 if members and leads else None])
        checked = [each for each in self._stunts() if rules in each[1].checks]
        for path, stunt, leads in checked[:_MOST_STUNTS]:
            yield knob([*path, "stunts", stunt.id], advice.hardness, not leads)

    def _stunts(self) -> Iterator[tuple[tuple[str, ...], Stunt, bool]]:
        """Those that the file spells out, each with where it is and whether it is the lead's."""
        scenario = self.scenario
        hunters = {"pursuers", *(each.id for each in scenario.pursuers if each.side != "escort")}
        entries = [self.written, value_of(self.written, "lead"), *value_of(self.written, "pursuers")]
        paths = [(), ("lead",), *(("pursuers", each.id) for each in scenario.pursuers)]
        owners: list[Scenario | Entrant] = [scenario, *scenario.cast]
        for entry, path, owner in zip(entries, paths, owners, strict=True):
            own = {id_in(each) for each in list_of(entry, "stunts")}
            for stunt in owner.stunts:
                if stunt.id in own:
                    yield path, stunt, hunters.isdisjoint([*stunt.who, *path[1:]])

"""Plays an adventure many times over, as `play --watch` would, and weighs its things."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from chasegame.analysis.simulation.bench import Bench
from chasegame.analysis.simulation.runner import MOST_RUNS, spread
from chasegame.analysis.simulation.worth import GRAIN, calibrated
from chasegame.errors import Refused
from chasegame.forms.spot import Data
from chasegame.levels import Policy
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.plot import Held, Leg, Option, Plot, Thing
from chasegame.modes.chase.record import Record, Settings
from chasegame.scenario.mentions import THINGS

_BATCH, _BENCHES = 5, 12  # journeys at a time; stagings whose opponents are kept prepared
_MOST_STEPS = 500  # choices made at random can go round a loop for ever
_MOST_STAGINGS = 64  # good play prepares for each one anew, in about half a second
WEIGHINGS = 6  # for each thing


class Staging(NamedTuple):
    leg: str
    held: Held  # only what bears on this chase


class Trip(NamedTuple):
    """How the journeys are played."""

    lead: Policy
    pursuers: Policy
    character: str = ""  # any, if empty


@dataclass
class Log:
    """Logs merge in any order to the same result."""

    endings: Counter[tuple[str, str]] = field(default_factory=Counter)  # by character; empty if unfinished
    choices: Counter[tuple[str, str, bool]] = field(default_factory=Counter)  # scene, choice; the end a win
    chases: Counter[tuple[str, bool]] = field(default_factory=Counter)  # and whether the player won it
    reached: Counter[str] = field(default_factory=Counter)  # journeys that came to each chase
    had: Counter[str] = field(default_factory=Counter)  # and that had each thing at some time
    stagings: Counter[tuple[Staging, int]] = field(default_factory=Counter)  # with the judge's worth
    judged: Counter[tuple[int, int]] = field(default_factory=Counter)  # that worth, and the player's stars
    seeds: dict[str, int] = field(default_factory=dict)  # the first that reached each ending

    @property
    def runs(self) -> int:
        return self.endings.total()

    def add(self, other: "Log") -> None:
        for name, more in vars(other).items():
            if isinstance(more, Counter):
                getattr(self, name).update(more)
        for ending, seed in other.seeds.items():
            self.seeds[ending] = min(seed, self.seeds.get(ending, seed))


def _idle(plot: Plot, leg: Leg) -> Held:
    """The things that can neither change this chase nor be changed by it."""
    named = [thing.names(THINGS) for thing in plot.things]
    named += [change.names(THINGS).union(change.asks) for change in leg.changes]
    idle = frozenset(thing.id for thing in plot.things if not (thing.add or thing.set or thing.stunts))
    return idle.difference(*named)


def is_large(plot: Plot) -> bool:
    """Whether its chases can be staged in so many ways that good play would take minutes."""
    outfits = sum(1 << len(plot.things) - len(_idle(plot, leg)) for leg in plot.chases)
    return outfits * len(plot.characters) > _MOST_STAGINGS


class _Course:
    """One process's adventure, with the opponents that it has prepared."""

    def __init__(self, name: str, data: Data, trip: Trip) -> None:
        self.adventure, self.trip = loader.from_data(name, data), trip
        self.plot = plot = self.adventure.plot
        self.legs = {leg.id: leg for leg in plot.chases}
        self.idle = {leg.id: _idle(plot, leg) for leg in plot.chases}
        self.bench = lru_cache(_BENCHES)(self._bench)

    def _bench(self, staging: Staging) -> Bench:
        return Bench(self.adventure.stage(self.legs[staging.leg], staging.held), self.plot.rules)

    def worth(self, staging: Staging) -> tuple[Staging, int]:
        bench = self.bench(staging)
        team = bench.start.runners[bench.start.scenario.seat].team
        return staging, round(GRAIN * bench.opponents.judge.worth(bench.start.copy(), team))

    def play(self, batch: tuple[range, bool]) -> Log:
        log, (seeds, weighs) = Log(), batch
        for seed in seeds:
            self._travel(_Rehearsal(self, seed), log, weighs)
        return log

    def _travel(self, journey: "_Rehearsal", log: Log, weighs: bool) -> None:
        choices = set[tuple[str, str]]()
        try:
            for named in [each for each in self.plot.characters if each.id == self.trip.character]:
                journey.choose(named)
            while not journey.ending and len(journey.steps) < _MOST_STEPS:
                if journey.step.record:
                    self._chase(journey, journey.step.record.settings.seed, log, weighs)
                    continue
                if isinstance(option := journey.computed(), Option) and journey.options[1:]:
                    choices.add((journey.step.at, option.id))
                journey.choose(option)
        except Refused:  # a dead end that `check` had no budget left to find
            pass
        ending, character = journey.ending, journey.character
        log.endings[character.id if character else "", ending.id if ending else ""] += 1
        log.seeds.setdefault(ending.id if ending else "", journey.settings.seed)
        log.choices.update([(*each, bool(ending and ending.ending == "win")) for each in choices])
        log.reached.update({step.at for step in journey.steps if step.record})
        log.had.update({name for step in journey.steps for name in step.held})

    def _chase(self, journey: "_Rehearsal", seed: int, log: Log, weighs: bool) -> None:
        at, held = journey.step.at, journey.step.held
        bench = self.bench(staging := Staging(at, held - self.idle[at]))
        chase = bench.played(self.trip.lead, self.trip.pursuers, seed)
        assert chase.ending
        team = chase.runners[chase.scenario.seat].team
        log.chases[at, chase.ending.team == team] += 1
        if weighs:
            log.stagings[weighed := self.worth(staging)] += 1
            log.judged[weighed[1], chase.ending.stars_for(team)] += 1
        kept = self.adventure.kept(self.legs[at], staging.held, chase)
        journey.go_on(chase, kept | (held & self.idle[at]))


class _Rehearsal(Journey):
    """Its chases are staged without their idle things, so that more of them share their opponents."""

    def __init__(self, course: _Course, seed: int) -> None:
        self.course = course
        super().__init__(course.adventure, Settings(course.plot.rules, seed))

    def open(self, leg: Leg, held: Held, seed: int) -> Record:
        bench = self.course.bench(Staging(leg.id, held - self.course.idle[leg.id]))
        return Record(bench.start.scenario, Settings(self.plot.rules, seed))


def _player(name: str, data: Data, trip: Trip) -> Callable[[tuple[range, bool]], Log]:
    return _Course(name, data, trip).play


def _weigher(name: str, data: Data, trip: Trip) -> Callable[[Staging], tuple[Staging, int]]:
    return _Course(name, data, trip).worth


class Playtest:
    def __init__(self, adventure: loader.Adventure, trip: Trip, cores: int = 0) -> None:
        self.adventure, self.trip, self.cores = adventure, trip, cores
        self.log = Log()
        self.worths: dict[str, float] | None = None  # to the player, as a share of a chase's stars

    def run(self, runs: int, seed: int, weighs: bool) -> Iterator[int]:
        """Counts the journeys as they finish, and then the things as they are weighed."""
        known = self.adventure.id, self.adventure.data, self.trip
        seeds, size = range(seed * MOST_RUNS, seed * MOST_RUNS + runs), _BATCH * (1 + runs // 5000)
        batches = [(seeds[start : start + size], weighs) for start in range(0, runs, size)]
        for part in spread(partial(_player, *known), batches, self.cores):
            self.log.add(part)
            yield part.runs
        if not weighs:
            return
        samples = {thing.id: self._sample(thing) for thing in self.adventure.plot.things}
        worths = dict(self.log.stagings.keys())
        wanted = dict.fromkeys(lacking for each in samples.values() for _, lacking in each)
        missing, things = [each for each in wanted if each not in worths], len(samples)
        for done, (staging, worth) in enumerate(spread(partial(_weigher, *known), missing, self.cores)):
            worths[staging] = worth
            yield things * (done + 1) // len(missing) - things * done // len(missing)
        real = calibrated(self.log.judged)
        self.worths = {
            name: sum(real(worths[having]) - real(worths[lacking]) for having, lacking in pairs) / len(pairs)
            for name, pairs in samples.items()
            if pairs
        }

    def _sample(self, thing: Thing) -> list[tuple[Staging, Staging]]:
        """Evenly from the chases that it bore on: each with it, and without."""
        met = [staging for staging, _ in self.log.stagings.elements() if thing.id in staging.held]
        met.sort(key=lambda staging: (staging.leg, sorted(staging.held)))
        picked = [met[(2 * at + 1) * len(met) // (2 * WEIGHINGS)] for at in range(WEIGHINGS) if met]
        return [(each, each._replace(held=each.held - {thing.id})) for each in picked]

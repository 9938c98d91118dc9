"""The shipped adventure."""

from collections import Counter
from functools import cache
from random import Random

from adventure_support import begun, ended, penny

from chasegame.engine.budget import Budget
from chasegame.modes.adventure.flow import Survey
from chasegame.modes.adventure.plot import Leg


def run(seed, tried):
    """Takes whichever choice has been tried least. Yields each stop, and each chase's result."""
    journey = begun(penny(), seed=seed, policy="random")
    while not journey.ending:
        if journey.step.record:
            yield journey.step.at, (session := ended(journey)).won
            journey.finish(session)
        else:
            options = Random(f"{seed} {journey.step.at}").sample(journey.options, len(journey.options))
            tried[option := min(options, key=tried.__getitem__)] += 1
            journey.choose(option)
        yield journey.step.at
    scenes = [record.scenario for record in journey.records]
    assert len(scenes) in (4, 5)
    assert {scene.side_of(scene.seat) for scene in scenes} == {"lead", "pursuers"}


def test_it_has_no_errors_or_warnings(chasegame):
    ran = chasegame("check", "penny")
    assert (ran.status, ran.err) == (0, "")


def test_seeded_runs_reach_every_scene_chase_and_ending():
    plot, tried = penny().plot, Counter()
    wanted = {
        *plot.stops,
        *((leg.id, False) for leg in plot.chases),
        *((leg.id, True) for leg in plot.chases),
    }
    for seed in range(200):
        wanted -= set(run(seed, tried))
        if not wanted:
            break
    assert not wanted and all(tried[character] for character in plot.characters)
    assert len(plot.chases) >= 6 and len(plot.endings) >= 3


def test_every_possible_run_has_four_or_five_chases():
    plot = penny().plot
    onward = Survey(plot, Budget(10**6)).onward

    @cache
    def counts(state):
        here = isinstance(plot.stops[state[0]], Leg)
        return {here + count for each in onward[state] for count in counts(each)} or {0}

    assert {count for state in onward if state[0] == plot.scenes[0].id for count in counts(state)} == {4, 5}

"""Whether the figures on the screen come true, and whether any habit beats good play.

Both sides are `seasoned`, on seeds that no study has seen. For the warnings, the lead picks among the plans
that a person is shown. A generated scenario has no shipped study, so its chance is fitted as in a game.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean

from common import ROOT, shipped, show

from chasegame.analysis.assumptions import Knowing, Pressing
from chasegame.analysis.ends import ends
from chasegame.analysis.pairs import supposing
from chasegame.analysis.simulation.person import Person
from chasegame.analysis.simulation.tally import Tally
from chasegame.analysis.study import Matchup, Study
from chasegame.analysis.studying import studies
from chasegame.engine.sampling import Sampling
from chasegame.engine.seeds import streams
from chasegame.engine.table import Choice
from chasegame.rules import sets
from chasegame.rules.chase import REAL
from chasegame.rules.terms import LEADS
from chasegame.scenario import library

sys.path.insert(0, str(ROOT / "tests"))
from generated_pieces import generate_pieces  # noqa: E402

RUNS, WARNED_RUNS, HABIT_RUNS, GENERATED, BINS = 1000, 150, 200, 1, 5
HABITS = ("edge", "reckless", "hide", "take")


class Lead(Person):
    """Remembers the last plan that it picked."""

    last = None

    def _note(self, listed, worths):
        self.last = listed[worths.index(max(worths))]


def play(study, seed, decide, resting=lambda chase: None):
    chase, (dice, luck) = study.judge.outlook.start.copy(), streams(seed)

    def choose(who, menu, moves, seat):
        return decide(chase, Choice(who, menu, moves, seat), luck()) if moves[1:] else moves[0]

    table = Sampling(dice, choose)
    while not chase.ending:
        chase.step(table)
        if chase.resting and not chase.ending:
            resting(chase)
    return chase


def good(study):
    return lambda chase, choice, luck: study.opponents.choose("seasoned", chase, choice, luck)


def error(rows):
    """The mean gap between the chance shown and the share won, over bins that hold equally many."""
    rows = sorted(rows, key=lambda row: row[0])
    bins = [rows[len(rows) * at // BINS : len(rows) * (at + 1) // BINS] for at in range(BINS)]
    return fmean(abs(fmean(chance - won for chance, won in each)) for each in bins)


def figures(study):
    teams = sorted({runner.team for runner in study.judge.outlook.start.runners})
    estimates = [study.estimate(Matchup("seasoned", "seasoned", team)) for team in teams]
    rows, openings = {team: [] for team in teams}, {team: [] for team in teams}
    for seed in range(RUNS):
        seen = []
        chase = play(
            study, seed, good(study), lambda now, seen=seen: seen.append([e.chance(now) for e in estimates])
        )
        for at, team in enumerate(teams):
            rows[team] += (own := [(each[at], chase.ending.team == team) for each in seen])
            openings[team] += own[:1]
    opening = max(abs(fmean(chance - won for chance, won in each)) for each in openings.values())
    return max(map(error, rows.values())), opening, *warnings(study)


def warnings(study):
    """The catches whose lead last saw a risk under 1%, and all the catches."""
    risks = []

    def foreseen(chase, choice):
        return good(study)(supposing(chase, REAL), choice, 0.5)

    knowing = Knowing(0, foreseen, None, wary=True, crewed=not study.judge.outlook.start.party)
    pressing = Pressing(0, foreseen, otherwise=knowing)
    for seed in range(0 if study.judge.scope.race else WARNED_RUNS):
        lead = Lead(study.opponents, 0, good(study), Tally())
        if play(study, seed, lead.choose).ending.kind == "caught" and lead.last:
            risks.append(ends(*lead.last.parts[0], lead.last.plan, pressing, escapes=False).lost)
    return sum(risk < 0.01 for risk in risks), len(risks)


def habits(study):
    """The most that any habit gains the intended side, in points of stars, and twice its standard error."""
    team, policy = study.judge.outlook.start.runners[study.scenario.seat].team, good(study)

    def stars(habit):
        def decide(chase, choice, luck):
            if chase.runners[choice.who].team != team:
                return policy(chase, choice, luck)
            if habit == "rote":
                return study.opponents.choose(habit, chase, choice, luck)
            own = [move for move in choice.moves if move.verb == habit]
            return policy(chase, choice._replace(moves=own or choice.moves), luck)

        return [play(study, seed, decide).ending.stars_for(team) / 3 for seed in range(HABIT_RUNS)]

    usual, found = stars(None), []
    for habit in ("rote", *(each for each in HABITS if each in study.opponents.maneuvers)):
        gains = [own - other for own, other in zip(stars(habit), usual, strict=True)]
        spread = sqrt(fmean((each - fmean(gains)) ** 2 for each in gains) / HABIT_RUNS)
        found.append((fmean(gains), 2 * spread, habit))
    return max(found)


def case(name, rules):
    if isinstance(name, int):
        study = Study(generate_pieces(rules, random.Random(name), 3), rules)
        matchup = Matchup("seasoned", "seasoned", LEADS)
        (study.findings,) = studies(study.opponents, matchup, 1500, [float("inf")])
        return figures(study), None
    study = Study(library.find(name), rules)
    return figures(study), habits(study) if rules == study.scenario.supported[0] else None


def measure(wanted=""):
    cases = [(each.id, rules) for each in shipped() for rules in each.rules]
    cases += [(seed, rules) for seed in range(GENERATED) for rules in sets.forms()]
    cases = [each for each in cases if wanted in f"{each[0]}, {each[1]}"]
    yield "Scenario", "Coach's error | Opening error | Catches after under 1% | Best habit's gain"
    with ProcessPoolExecutor() as pool:
        results = pool.map(case, *zip(*cases, strict=True))
        for (name, rules), ((mean, opening, unwarned, catches), habit) in zip(cases, results, strict=True):
            gain = f"{habit[2]}, {100 * habit[0]:+.0f} ± {100 * habit[1]:.0f}" if habit else ""
            label = f"generated {name}" if isinstance(name, int) else f"`{name}`"
            yield (
                f"{label}, {rules}",
                f"{100 * mean:.1f} | {100 * opening:.1f} | {unwarned} of {catches} | {gain}",
            )


if __name__ == "__main__":
    show(measure(*sys.argv[1:]))

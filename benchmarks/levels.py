"""The opponents' levels against each other, and against perfect play."""

from statistics import mean

from common import DUEL, shipped, show
from exact import Solver

from chasegame.analysis.simulation.runner import Match, simulate_all
from chasegame.levels import POLICIES
from chasegame.scenario import library

RUNS = 200


def duel():
    solver = Solver(library.find(str(DUEL)), "d20")
    for lead, pursuer in (
        ("ace", "ace"),
        ("ace", "perfect"),
        ("perfect", "ace"),
        ("ace", "autopilot"),
        ("autopilot", "ace"),
    ):
        perfect = solver.lead_wins(*(policy.replace("ace", "perfect") for policy in (lead, pursuer)))
        figure = f"{solver.lead_wins(lead, pursuer):.2%}, against {perfect:.2%} with perfect play"
        yield f"The duel solved exactly: {lead} lead, {pursuer} pursuer", figure


def library_wide():
    rates = {policy: ([], []) for policy in POLICIES}
    for listing in shipped():
        rules = listing.rules[0]
        matches = [
            Match(rules, *pair, RUNS)
            for policy in POLICIES
            for pair in ((policy, "seasoned"), ("seasoned", policy))
        ]
        tallies = iter(simulate_all(library.find(listing.id), matches))
        for leading, following in rates.values():
            leading.append(next(tallies).wins_for("lead"))
            following.append(next(tallies).wins_for("pursuers"))
    for policy, (leading, following) in rates.items():
        figure = (
            f"{mean(leading + following):.1%} ({mean(leading):.1%} leading, {mean(following):.1%} pursuing)"
        )
        yield f"Wins by {policy} against seasoned, over every scenario", figure


def measure():
    yield from duel()
    yield from library_wide()


if __name__ == "__main__":
    show(measure())

"""Every shipped scenario from its intended side, against seasoned opponents."""

from common import shipped, show

from chasegame.analysis.simulation.runner import Match, simulate_all
from chasegame.rules import sets
from chasegame.scenario import library
from chasegame.wording import wording

RUNS = 1500


def measure():
    yield (
        "Scenario | Rules | Side | Wins | Autopilot | Median rounds | Over by round 2",
        "Commonest action | Never seen",
    )
    unused = {rules: set(wording(rules).moves) for rules in sets.forms()}
    for listing in shipped():
        scenario = library.find(listing.id)
        side = scenario.side_of(scenario.seat)
        for rules in listing.rules:
            match = Match(rules, "seasoned", "seasoned", RUNS)
            good, idle = simulate_all(scenario, [match, match._replace(**{side: "autopilot"})])
            unused[rules] -= {verb for _, _, verb in good.moves}
            verb, share = next(iter(good.shares(side, "action").items()), ("", 0))
            unseen = {name for names in good.unseen(scenario).values() for name in names}
            unseen |= {"escaped", "outlasted", "caught", "wrecked"} - set(good.endings + idle.endings)
            cells = [
                rules,
                side,
                f"{good.wins_for(side):.0%}",
                f"{idle.wins_for(side):.0%}",
                good.length(0.5),
            ]
            cells += [
                f"{good.over_by_round_2:.0%}",
                f"{verb} {share:.0%}" * (rules == "d20"),
                ", ".join(sorted(unseen)),
            ]
            yield listing.id, " | ".join(map(str, cells))
    for rules, verbs in unused.items():
        yield f"Never chosen freely under {rules}", ", ".join(sorted(verbs)) or "none"


if __name__ == "__main__":
    show(measure())

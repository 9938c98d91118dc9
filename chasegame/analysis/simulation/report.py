"""A simulation in words, and whether the scenario is worth playing."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from chasegame.analysis.simulation.runner import Match
from chasegame.analysis.simulation.tally import Tally
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import ENDINGS
from chasegame.words import counted, listed, percent

SIDES = {"lead": "the lead", "pursuers": "the pursuers"}
_MOST_BARS, _BAR = 12, 24
_WORTHWHILE = 0.05  # what good play must gain over the autopilot
_ADVICE = {
    "lead": "Give the lead a speciality or a weapon, and exits to ground that suits it.",
    "pursuers": "Give a pursuer a kit, such as a weapon, a crew or an eye for shortcuts.",
}


class Boredom(NamedTuple):
    """Good play on both sides, and the same with each side on autopilot in turn."""

    good: Tally
    idle: Mapping[str, Tally]

    def gain(self, side: str) -> float:
        return self.good.wins_for(side) - self.idle[side].wins_for(side)

    def findings(self) -> list[str]:
        good, found = self.good, []
        for side, name in SIDES.items():
            if self.gain(side) < _WORTHWHILE:
                found.append(f"It plays itself for {name}. {_ADVICE[side]}")
        if good.over_by_round_2 > 0.15 or good.length(0.5) < 4:
            found.append(
                f"It ends too early: {percent(good.over_by_round_2)} of chases are over by round 2, "
                f"and half by round {good.length(0.5)}. "
                "Start farther apart, allow more rounds, or bring the sheets closer."
            )
        if not 0.2 <= good.lead_wins <= 0.8:
            strong, weak = SIDES.values() if good.lead_wins > 0.5 else reversed(SIDES.values())
            found.append(
                f"It is lopsided in favour of {strong}. "
                f"Raise the main skill of {weak}, or move the start by a band."
            )
        return found


def _choices(tally: Tally) -> dict[str, dict[str, dict[str, float]]]:
    found: dict[str, dict[str, dict[str, float]]] = {}
    for side, ask in sorted({key[:2] for key in tally.moves}):
        found.setdefault(side, {})[ask] = {
            verb: round(share, 4) for verb, share in tally.shares(side, ask).items()
        }
    return found


def as_data(scenario: Scenario, match: Match, tally: Tally, boredom: Boredom | None) -> dict[str, Any]:
    data = {
        **match._asdict(),
        "runs": tally.runs,
        "lead_wins": tally.lead_wins,
        "interval": [round(end, 4) for end in tally.interval],
        "rounds": {
            "median": tally.length(0.5),
            "p95": tally.length(0.95),
            "counts": dict(sorted(tally.lengths.items())),
        },
        "over_by_round_2": tally.over_by_round_2,
        "endings": {ending: tally.endings[ending] for ending in ENDINGS},
        "seeds": dict(sorted(tally.seeds.items())),
        "choices": _choices(tally),
        "never_seen": tally.unseen(scenario),
    }
    if boredom:
        data["boredom"] = {
            "gain": {side: round(boredom.gain(side), 4) for side in SIDES},
            "findings": boredom.findings(),
        }
    return data


def _histogram(tally: Tally, room: int) -> list[str]:
    longest = max(tally.lengths)
    span = -(-longest // _MOST_BARS)
    bars = {
        f"{start}-{start + span - 1}" if span > 1 else str(start): sum(
            tally.lengths[start + more] for more in range(span)
        )
        for start in range(1, longest + 1, span)
    }
    width, tallest = max(map(len, bars)), max(bars.values())
    return [
        f"  {name:>{width}} {percent(count / tally.runs):>4} {'#' * round(room * count / tallest)}".rstrip()
        for name, count in bars.items()
    ]


def as_text(
    name: str, scenario: Scenario, match: Match, tally: Tally, boredom: Boredom | None, bars: bool
) -> list[str]:
    low, high = tally.interval
    lines = [
        f"{scenario.title}, {match.rules} rules: {counted(tally.runs, 'chase')}, "
        f"{match.lead} lead against {match.pursuers} pursuers",
        f"The lead wins {tally.lead_wins:.1%} (95% interval {low:.1%} to {high:.1%}).",
        "",
        f"Rounds: median {tally.length(0.5)}, and {percent(tally.over_by_round_2)} over by round 2",
        *_histogram(tally, _BAR * bars),
        "",
        "Endings",
        *(
            f"  {ending:<10}{percent(count / tally.runs):>4}  seed {tally.seeds[ending]}"
            for ending in ENDINGS
            if (count := tally.endings[ending])
        ),
        f"  Replay one: chasegame play {name} --watch --rules {match.rules} "
        f"--lead {match.lead} --pursuers {match.pursuers} --seed N",
        "",
        "Free choices",
    ]
    for side, asks in _choices(tally).items():
        for ask, shares in asks.items():
            lines.append(
                f"  {side}, {ask}: " + ", ".join(f"{verb} {percent(share)}" for verb, share in shares.items())
            )
    lines += [
        f"Never seen {kind}: {listed(names)}" for kind, names in tally.unseen(scenario).items() if names
    ]
    if boredom:
        lines += ["", "Boredom check"]
        for side, title in SIDES.items():
            good, idle = boredom.good.wins_for(side), boredom.idle[side].wins_for(side)
            lines.append(f"  For {title}, good play wins {percent(good)} and the autopilot {percent(idle)}.")
        lines += [f"  {finding}" for finding in boredom.findings() or ["Both sides have real decisions."]]
    return lines


def side_by_side(reports: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """From `as_data`, one for each rule set."""
    rows: dict[str, Callable[..., object]] = {
        "lead wins": lambda data: percent(data["lead_wins"]),
        "median rounds": lambda data: data["rounds"]["median"],
        "over by round 2": lambda data: percent(data["over_by_round_2"]),
        **{
            ending: lambda data, ending=ending: percent(data["endings"][ending] / data["runs"])
            for ending in ENDINGS
        },
    }
    if all("boredom" in data for data in reports.values()):
        rows |= {
            f"{side} play gains": lambda data, side=side: f"{100 * data['boredom']['gain'][side]:+.0f}"
            for side in SIDES
        }
    widths = {rules: max(len(rules), len("100%")) + 1 for rules in reports}
    lines = [f"{'rules':<20}" + "".join(f"{rules:>{widths[rules]}}" for rules in reports)]
    lines += [
        f"{name:<20}" + "".join(f"{cell(data):>{widths[rules]}}" for rules, data in reports.items())
        for name, cell in rows.items()
    ]
    return lines + [
        f"{rules}: {finding}"
        for rules, data in reports.items()
        for finding in data.get("boredom", {}).get("findings", ())
    ]

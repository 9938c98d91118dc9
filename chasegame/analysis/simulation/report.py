"""A playtest as data, and in words. The words are made from the data, so the two cannot differ."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from chasegame.analysis.simulation import findings
from chasegame.analysis.simulation.findings import SIDES
from chasegame.analysis.simulation.playtest import Playtest
from chasegame.analysis.simulation.tally import Piece, Tally
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.terms import ENDINGS
from chasegame.words import capital, columns, counted, listed, percent, points

Report = Mapping[str, Any]
_MOST_BARS, _BAR, _CURVE, _MOST_NAMED = 12, 24, 40, 3
_SHARES = {"comes_up": "comes up", "offered": "on offer", "tried": "tried", "chosen": "chosen"}
_HEADINGS = _SHARES | {"won": "won", "lost": "lost", "catches": "catches", "idle": "idle", "worth": "worth"}
_KEY = """\
comes up, on offer, tried: shares of the chases. chosen: of the turns when on offer.
won, lost: of the chases that come to it, those that end there, for {side}.
catches: of all chases. idle: of its turns, those that do nothing but keep up.
worth: points to {side}, in a chase where it comes up or is tried, against
the same chase without it. For a place, against the other ways on from the last."""


def _choices(tally: Tally) -> dict[str, dict[str, dict[str, float]]]:
    found: dict[str, dict[str, dict[str, float]]] = {}
    for side, ask in sorted({key[:2] for key in tally.moves}):
        found.setdefault(side, {})[ask] = {
            verb: round(share, 4) for verb, share in tally.shares(side, ask).items()
        }
    return found


def _figures(test: Playtest, piece: Piece) -> dict[str, float | None]:
    good, count = test.good, test.good.pieces[piece]
    ends = good.ends[piece, "lead"], good.ends[piece, "pursuers"]
    won, lost = ends if test.side == "lead" else reversed(ends)
    found: dict[str, float | None] = {"comes_up": count / good.runs}
    if piece.kind == "place":
        found |= {"won": won / count if count else None, "lost": lost / count if count else None}
    elif piece.kind == "card":
        found["lost"] = lost / count if count else None
    elif piece.kind in ("stunt", "exit"):
        chosen = good.chosen[piece] / good.offered[piece] if good.offered[piece] else None
        found = {
            "offered": good.within_reach[piece] / good.runs,
            "tried": count / good.runs,
            "chosen": chosen,
        }
    elif piece.kind == "pursuer":
        found = {"catches": sum(ends) / good.runs, "idle": good.idleness(test.scenario.ids[piece.name])}
    if test.worths and piece.kind not in ("event", "ending"):
        found["worth"] = test.worths.get(piece)
    if absent := test.absences.get(piece):
        found["margin"] = test.margin(absent)
    return {name: figure and round(figure, 4) for name, figure in found.items()}


def as_data(test: Playtest) -> dict[str, Any]:
    match, tally, asked = test.match, test.good, test.asked
    pieces: dict[str, dict[str, object]] = {}
    for piece in test.pieces:
        pieces.setdefault(f"{piece.kind}s", {})[piece.name] = _figures(test, piece)
    data = {
        "rules": match.rules,
        "lead": match.lead,
        "pursuers": match.pursuers,
        "seat": test.scenario.cast[test.seat].id,
        "side": test.side,
        "runs": tally.runs,
        "lead_wins": tally.lead_wins,
        "interval": [round(end, 4) for end in tally.interval],
        "stars": tally.stars / tally.runs,
        "questions": asked.questions if asked.runs else None,
        "flat": asked.flatness if asked.runs else None,
        "idle": test.idleness,
        "rounds": {
            "median": tally.length(0.5),
            "p95": tally.length(0.95),
            "counts": dict(sorted(tally.lengths.items())),
        },
        "over_by_round_2": tally.over_by_round_2,
        "endings": {ending: tally.endings[ending] for ending in ENDINGS},
        "seeds": dict(sorted(tally.seeds.items())),
        "choices": _choices(tally),
        "options": {
            str(each): {"listed": count, "best": asked.best[each]}
            for each, count in sorted(asked.listed.items())
        },
        "pieces": pieces,
        "never_seen": findings.unseen(test),
        "findings": list(findings.of_moves(test)),
    }
    if len(test.rote) == len(SIDES):
        data["boredom"] = {
            "gain": {side: round(test.over_rote(side), 4) for side in test.rote},
            "margin": {side: round(test.margin(each), 4) for side, each in test.rote.items()},
            "findings": list(findings.boredom(test)),
        }
    return data


def _leading(label: str, figures: Mapping[str, float], shown: Callable[[float], str]) -> Iterator[str]:
    names = sorted(figures, key=lambda name: -abs(figures[name]))[:_MOST_NAMED]
    if names:
        yield f"  {label:<9}  " + ", ".join(f"{name} {shown(figures[name])}" for name in names)


def _where(data: Report) -> Iterator[str]:
    pieces, side = data["pieces"], SIDES[data["side"]]
    yield f"Where it ends for {side}, as shares of all the chases"
    for label, key in (("Won at", "won"), ("Lost at", "lost")):
        shares = {name: each["comes_up"] * each[key] for name, each in pieces["places"].items() if each[key]}
        yield from _leading(label, shares, percent)
    catches = {name: each["catches"] for name, each in pieces["pursuers"].items() if each["catches"]}
    yield from _leading("Catches", catches, percent)
    worths = {
        kind: {name: each["worth"] for name, each in every.items() if abs(each.get("worth") or 0) >= 0.01}
        for kind, every in pieces.items()
    }
    if any(worths.values()):
        yield f"Worth to {side}, in points of stars, in chases that meet or use each"
    for kind, own in worths.items():
        yield from _leading(capital(kind), own, points)


def _shares(shares: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {percent(share)}" for name, share in shares.items() if share)


def _summary(title: str, data: Report) -> Iterator[str]:
    (low, high), runs = data["interval"], data["runs"]
    yield (
        f"{title}, {data['rules']} rules: {counted(runs, 'chase')}, "
        f"{data['lead']} lead against {data['pursuers']} pursuers"
    )
    yield (
        f"The lead wins {data['lead_wins']:.1%} (95% interval {low:.1%} to {high:.1%}), "
        f"and {data['stars']:.2f} stars of {MOST_STARS}."
    )
    yield f"Rounds: median {data['rounds']['median']}, and {percent(data['over_by_round_2'])} over by round 2"
    yield f"Endings: {_shares({name: count / runs for name, count in data['endings'].items()})}"
    if named := _shares({name: each["comes_up"] for name, each in data["pieces"].get("endings", {}).items()}):
        yield f"Told as: {named}"
    if data["questions"] is not None:
        idle = "" if data["idle"] is None else f"; {percent(data['idle'])} of turns do nothing"
        flat = percent(data["flat"])
        yield f"As {data['seat']}: {data['questions']:.1f} prompts a round, {flat} of them flat{idle}"
    if boredom := data.get("boredom"):
        gains = [
            f"{points(gain)} (+/-{100 * boredom['margin'][side]:.0f}) for {SIDES[side]}"
            for side, gain in boredom["gain"].items()
        ]
        yield f"Good play over rote, in points: {', '.join(gains)}"


def faults(data: Report) -> list[str]:
    unseen = [f"Never seen {kind}: {listed(names)}." for kind, names in data["never_seen"].items() if names]
    return [*data.get("boredom", {}).get("findings", ()), *data["findings"], *unseen]


def _histogram(data: Report, room: int) -> list[str]:
    lengths = data["rounds"]["counts"]
    span = -(-max(lengths) // _MOST_BARS)
    bars = {
        f"{start}-{start + span - 1}" if span > 1 else str(start): sum(
            lengths.get(start + more, 0) for more in range(span)
        )
        for start in range(1, max(lengths) + 1, span)
    }
    width, tallest = max(map(len, bars)), max(bars.values())
    return [
        f"  {name:>{width}} {percent(count / data['runs']):>4} {'#' * round(room * count / tallest)}".rstrip()
        for name, count in bars.items()
    ]


def _cell(figures: Report, key: str) -> str:
    if figures[key] is None:
        return "-"
    margin = f" +/-{100 * figures['margin']:.0f}" if "margin" in figures else ""
    return points(figures[key]) + margin if key == "worth" else percent(figures[key])


def _tables(data: Report, replay: str, bars: bool) -> Iterator[Sequence[str]]:
    yield ["Rounds", *_histogram(data, _BAR * bars)]
    yield [
        "To replay an ending: " + ", ".join(f"{name} {seed}" for name, seed in data["seeds"].items()),
        f"  chasegame play {replay} --watch --rules {data['rules']} "
        f"--lead {data['lead']} --pursuers {data['pursuers']} --seed N",
    ]
    yield [
        "Free choices",
        *(
            f"  {side}, {ask}: {_shares(shares)}"
            for side, asks in data["choices"].items()
            for ask, shares in asks.items()
        ),
    ]
    options = [
        [f"  {name}", str(each["listed"]), percent(each["best"] / each["listed"])]
        for name, each in data["options"].items()
    ]
    yield columns([[f"Options as {data['seat']}", "listed", "the best"], *options])
    for kind, every in data["pieces"].items():
        keys = [key for key in _HEADINGS if key in next(iter(every.values()))]
        rows = [[f"  {name}", *(_cell(each, key) for key in keys)] for name, each in every.items()]
        yield columns([[capital(kind), *(_HEADINGS[key] for key in keys)], *rows])
    yield _KEY.format(side=SIDES[data["side"]]).splitlines()


def as_text(title: str, data: Report, replay: str, full: bool, bars: bool) -> list[str]:
    parts = [list(_summary(title, data)), *(_tables(data, replay, bars) if full else [list(_where(data))])]
    if found := faults(data) or (["Both sides have real decisions."] if "boredom" in data else []):
        parts.append(["Findings", *(f"  {each}" for each in found)])
    lines = [line for part in parts for line in ("", *part)][1:]
    return lines if full else [*lines, "--full lists every piece and move, and a seed for each ending."]


def side_by_side(reports: Mapping[str, Report]) -> list[str]:
    """One for each rule set."""
    rows: dict[str, Callable[..., object]] = {
        "lead wins": lambda data: percent(data["lead_wins"]),
        "lead's stars": lambda data: f"{data['stars']:.2f}",
        "median rounds": lambda data: data["rounds"]["median"],
        "over by round 2": lambda data: percent(data["over_by_round_2"]),
        **{
            ending: lambda data, ending=ending: percent(data["endings"][ending] / data["runs"])
            for ending in ENDINGS
        },
    }
    if all(data["questions"] is not None for data in reports.values()):
        rows["prompts a round"] = lambda data: f"{data['questions']:.1f}"
        rows["flat prompts"] = lambda data: percent(data["flat"])
    if all("boredom" in data for data in reports.values()):
        rows |= {
            f"{side} over rote": lambda data, side=side: points(data["boredom"]["gain"][side])
            for side in SIDES
        }
    table = [[name, *(str(cell(data)) for data in reports.values())] for name, cell in rows.items()]
    return columns([["rules", *reports], *table]) + [
        f"{rules}: {finding}" for rules, data in reports.items() for finding in faults(data)
    ]


def curve(key: str, now: object, values: Sequence[object], tests: Sequence[Playtest]) -> Report:
    """A playtest for each value of one key, or for the first few."""
    found = [
        {
            "value": value,
            "runs": test.good.runs,
            "lead_wins": test.good.lead_wins,
            "interval": [round(end, 4) for end in test.good.interval],
            "stars": test.good.stars / test.good.runs,
            "median": test.good.length(0.5),
            "now": str(value) == str(now),
        }
        for value, test in zip(values, tests, strict=False)
    ]
    return {"vary": key, "rules": tests[0].match.rules, "side": tests[0].side, "points": found}


def drawn(data: Report, bars: bool) -> list[str]:
    every, leads = data["points"], data["side"] == "lead"
    rows, ends = [["value", "wins", "stars", "rounds"]], [""]
    for each in every:
        wins = each["lead_wins"] if leads else 1 - each["lead_wins"]
        stars = each["stars"] if leads else MOST_STARS - each["stars"]
        value = str(each["value"]).lower() if isinstance(each["value"], bool) else each["value"]
        name = f"{value}{' (now)' if each['now'] else ''}"
        rows.append([name, percent(wins), f"{stars:.2f}", str(each["median"])])
        ends.append(f"  {'#' * round(_CURVE * wins):.<{_CURVE}}" if bars else "")
    margin = max(high - low for low, high in (each["interval"] for each in every)) / 2
    return [
        f"{data['vary']}, under {data['rules']}, for {SIDES[data['side']]}",
        *(f"  {row}{end}" for row, end in zip(columns(rows), ends, strict=True)),
        f"Each is {counted(every[0]['runs'], 'chase')} on the same seeds, good to {100 * margin:.0f} points.",
    ]

"""What a search found, as data and in words."""

from collections.abc import Iterator
from typing import Any

from chasegame.analysis.simulation.findings import MOST_EARLY, SIDES
from chasegame.authoring.expect import Verdict
from chasegame.authoring.tuning.knobs import UNCHANGED, Changes, ordered
from chasegame.authoring.tuning.search import Search
from chasegame.authoring.tuning.trials import Trials
from chasegame.forms.editing import inline, located
from chasegame.forms.lines import Lines
from chasegame.forms.source import Source
from chasegame.rules.lint import lint
from chasegame.rules.terms import GOT_AWAY, STOPPED
from chasegame.words import columns, counted, listed, percent

Report = dict[str, Any]  # as --json prints it
_ADVICE = {
    "median_rounds": "A latecomer lengthens it: nobody escapes while one waits. Fewer rounds shorten it.",
    "over_by_round_2": "Start farther apart, or add a latecomer: nobody escapes while one waits.",
    "all_seen": "Lead the route through those places sooner, or give those cards more copies or places.",
}
_SHARES = ("wins", "over_by_round_2", "flat", "commonest_action")
_OFTEN = 0.5


def _change(search: Search, source: Source, changes: Changes) -> list[Report]:
    lines = Lines(source.text)
    found = [
        {
            "key": str(knob.dial),
            "line": lines.of(located(search.drafts.scenario.data, knob.dial.names)),
            "from": knob.value(0),
            "to": knob.value(notches),
        }
        for knob, notches in ordered(changes)
    ]
    return sorted(found, key=lambda each: each["line"])


def _figures(verdicts: list[Verdict]) -> dict[str, float]:
    return {each.key: each.measured for each in verdicts}


def _advice(search: Search, trials: Trials, verdict: Verdict) -> str:
    advice, tally, side = lint(trials.rules).advice, trials.before.good, trials.side
    if verdict.key != "wins":
        return _ADVICE.get(verdict.key) or (advice.lead if side == "lead" else advice.pursuers)
    found = []
    if nearest := search.nearest.get(trials.rules):
        keys = listed([f"{knob.dial} = {inline(knob.value(notches))}" for knob, notches in ordered(nearest)])
        found.append(f"The nearest was {percent(trials.seen[nearest].wins_for(side))}, with {keys}.")
    strong = "lead" if trials.short(UNCHANGED) < 0 else "pursuers"
    ways = GOT_AWAY if strong == "lead" else STOPPED
    ending = max(ways, key=lambda each: tally.endings[each])
    found.append(f"As it is, {percent(tally.endings[ending] / tally.runs)} end {ending}.")
    scenario = search.drafts.scenario
    final = {name for stunt, name in scenario.all_stunts.items() if any(each.end for each in stunt.results)}
    tried = [each.name for each, count in sorted(tally.pieces.items()) if count > _OFTEN * tally.runs]
    if culprits := [f"the stunt {name}" for name in tried if name in final]:
        found.append(f"Most chases use {listed(culprits)}, which can end one outright: give it a price.")
    elif strong == "lead":
        found.append(f"Give {SIDES['pursuers']} better sheets, a latecomer or a stunt. {advice.lopsided}")
    else:
        found.append(f"Give {SIDES['lead']} a better sheet, fewer pursuers or a stunt. {advice.lopsided}")
    return " ".join(found)


def as_data(search: Search, source: Source, changes: Changes) -> Report:
    sets = {}
    for trials in search.sets:
        changed = bool(trials.own(changes))
        sets[trials.rules] = {
            "side": trials.side,
            "usual": trials.rules not in search.drafts.scenario.expect,
            "expects": {name: getattr(trials.expected, name) for name in trials.expected.wishes},
            "before": _figures(trials.checked(UNCHANGED)),
            "after": _figures(trials.checked(changes)),
            "fresh": _figures(trials.fresh(changes)) if changed else None,
            "ends_early": not trials.expected.over_by_round_2
            and trials.seen[trials.own(changes)].over_by_round_2 > MOST_EARLY,
            "missing": [
                {"key": each.key, "message": each.message, "advice": _advice(search, trials, each)}
                for each in trials.missed(changes)
            ],
        }
    return {
        "met": not search.missed(changes),
        "changes": _change(search, source, changes),
        "sets": sets,
        "spent": search.effort.spent,
        "exhausted": search.exhausted,
    }


def _wish(key: str, wanted: object, unit: str) -> str:
    if isinstance(wanted, tuple):
        return f"{wanted[0]} to {wanted[1]}{unit}"
    if key == "all_seen":
        return "0 unseen"
    if key == "over_by_round_2":
        return f"under {wanted}{unit}"
    return f"{wanted}{unit} or {'more' if 'over' in key else 'less'}"


def _table(data: Report) -> list[list[str]]:
    rows = [["", "wanted", "now", "changed", "fresh seeds"]]
    for rules, each in data["sets"].items():
        for key, wanted in each["expects"].items():
            figures = [each["before"], *([each["after"], each["fresh"]] if each["fresh"] else [])]
            name = f"{rules}: {key}" + (f", for {SIDES[each['side']]}" if key == "wins" else "")
            unit = "%" if key in _SHARES else ""
            cells = [f"{column[key]:.1f}%" if unit else f"{column[key]:g}" for column in figures]
            rows.append([name, _wish(key, wanted, unit), *cells, "", ""][: len(rows[0])])
    return [row[: None if data["changes"] else 3] for row in rows]


def _changes_in_words(name: str, data: Report) -> Iterator[str]:
    yield f"{counted(len(data['changes']), 'change')}:"
    for each in data["changes"]:
        yield f"  {name}:{each['line']}: {each['key']} = {inline(each['to'])} (was {inline(each['from'])})"


def _missing_in_words(data: Report) -> Iterator[str]:
    yield "No small change was found for these:"
    told = set()
    for rules, each in data["sets"].items():
        for wish in each["missing"]:
            yield f"  Under {rules}, {wish['message']}."
            yield from [] if wish["advice"] in told else [f"    {wish['advice']}"]
            told.add(wish["advice"])
    if data["exhausted"]:
        yield f"The search used its whole budget. To look further: --budget {2 * round(data['spent'], -3)}"


def as_text(name: str, data: Report) -> str:
    parts = [columns(_table(data))]
    if usual := [rules for rules, each in data["sets"].items() if each["usual"]]:
        parts[0].append(f"There is no [expect] for {listed(usual)}, so tune chose the target.")
    if data["changes"]:
        parts.append([*_changes_in_words(name, data)])
    if not data["met"]:
        parts.append([*_missing_in_words(data)])
    elif not data["changes"]:
        parts.append(["It meets every target, so there is nothing to change."])
    if early := [rules for rules, each in data["sets"].items() if each["ends_early"]]:
        parts.append([f"Under {listed(early)} it often ends by round 2. {_ADVICE['over_by_round_2']}"])
    return "\n\n".join("\n".join(part) for part in parts)

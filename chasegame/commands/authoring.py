"""The author's commands: new, check, preview and schema. Each imports only what it needs."""

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from chasegame.errors import Misuse, Refused
from chasegame.forms.kinds import suggestion
from chasegame.rules import sets
from chasegame.rules.terms import MODES
from chasegame.scenario import library
from chasegame.ui.output import complain, deliver, for_shell, say
from chasegame.words import counted, fold, printable

if TYPE_CHECKING:
    from chasegame.authoring.checking import Report


def check(args: Namespace) -> int:
    reports = []
    for name in args.files:
        reports.append((name, report := _report(name, args.simulate)))
        if not args.json:
            _show(printable(name), report)
    if args.json:
        say(json.dumps([_as_json(name, report) for name, report in reports]), wrap=False)
    return int(any(report.count("error") for _, report in reports))


def _report(name: str, simulate: bool) -> "Report":
    from chasegame.authoring.checking import Report, check_file
    from chasegame.forms.source import Finding
    from chasegame.modes.adventure.checking import ADVENTURE

    try:
        return check_file(library.locate(name), simulate, (ADVENTURE,))
    except Refused as missing:
        return Report(findings=[Finding(printable(name), 0, "error", str(missing))])


def _show(name: str, report: "Report") -> None:
    for finding in report.findings:
        complain(str(finding))
    counts = [counted(count, word) for word in ("error", "warning") if (count := report.count(word))]
    verdict = f"{name}: {', '.join(counts) or 'ok'}" + (f" ({report.summary})" if report.summary else "")
    (complain if report.count("error") else say)(verdict)
    for line in filter(None, (*report.measured, report.note)):
        say(f"  {line}")


def _as_json(name: str, report: "Report") -> dict[str, object]:
    problems = [finding._asdict() for finding in report.findings]
    return {"file": name, "ok": not report.count("error"), "problems": problems, "measured": report.measured}


def one_of(words: Sequence[str], wanted: str | None, noun: str) -> str:
    """The first, by default."""
    if (word := fold(wanted or words[0])) not in words:
        raise Misuse(f"There is no {noun} called {wanted}. {suggestion(word, words)}")
    return word


def new(args: Namespace) -> int:
    from chasegame.authoring import starting

    if args.copy and (args.mode or args.rules):
        raise Misuse("A copy keeps its own mode and rules. Leave out --from, or else --mode and --rules.")
    path = starting.path_for(args.name)
    if args.copy:
        text = starting.copy_of(args.copy)
    else:
        mode, rules = one_of(MODES, args.mode, "mode"), one_of(list(sets.forms()), args.rules, "rule set")
        text = starting.from_template(starting.title_for(path), mode, rules)
    started = starting.write(path, text)
    say(f"Wrote {path}" + (f", and {started.schema} for your editor." if started.schema else "."))
    for command, purpose in (("play", "Try it"), ("check", "After each change"), ("simulate", "Is it fair?")):
        say(f"  {purpose:18} chasegame {command} {for_shell(str(path))}")
    return 0


def schema(args: Namespace) -> int:
    from chasegame.authoring.schema import schema_text

    deliver(schema_text(), args.output)
    return 0


def preview(args: Namespace) -> int:
    from chasegame.authoring.preview import Preview

    scenario = library.find(args.scenario)
    rules = library.rules_for(scenario, args.rules)
    for depth, text in Preview(scenario, rules, library.seat_for(scenario, args.seat)).rows():
        say("  " * depth + text)
    return 0

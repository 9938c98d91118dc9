"""The author's commands: new, check, preview and schema. Each imports only what it needs."""

import json
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from chasegame.errors import Misuse, Refused
from chasegame.rules import sets
from chasegame.scenario import library
from chasegame.words import counted, printable

if TYPE_CHECKING:
    from chasegame.authoring.checking import Report


def check(args: Namespace) -> int:
    reports = []
    for name in args.files:
        reports.append((name, report := _report(name, args.simulate)))
        if not args.json:
            _show(printable(name), report)
    if args.json:
        print(json.dumps([_as_json(name, report) for name, report in reports]))
    return int(any(report.count("error") for _, report in reports))


def _report(name: str, simulate: bool) -> "Report":
    from chasegame.authoring.checking import Report, check_file
    from chasegame.forms.source import Finding

    try:
        return check_file(library.locate(name), simulate)
    except Refused as missing:
        return Report(findings=[Finding(printable(name), 0, "error", str(missing))])


def _show(name: str, report: "Report") -> None:
    for finding in report.findings:
        print(finding, file=sys.stderr)
    counts = [counted(count, word) for word in ("error", "warning") if (count := report.count(word))]
    verdict = f"{name}: {', '.join(counts) or 'ok'}" + f" ({report.summary})" * bool(report.summary)
    print(verdict, file=sys.stderr if report.count("error") else sys.stdout)
    for line in report.measured:
        print(f"  {line}")


def _as_json(name: str, report: "Report") -> dict[str, object]:
    problems = [finding._asdict() for finding in report.findings]
    return {"file": name, "ok": not report.count("error"), "problems": problems, "measured": report.measured}


def new(args: Namespace) -> int:
    from shlex import quote

    from chasegame.authoring import starting

    if args.copy and (args.mode or args.rules):
        raise Misuse("A copy keeps its own mode and rules. Leave out --from, or else --mode and --rules.")
    path = starting.path_for(args.name)
    if args.copy:
        text = starting.copy_of(args.copy)
    else:
        rules = args.rules or next(iter(sets.forms()))
        text = starting.from_template(starting.title_for(path), args.mode or "foot", rules)
    started = starting.write(path, text)
    print(f"Wrote {path}" + (f", and {started.schema} for your editor." if started.schema else "."))
    for command, purpose in (("play", "try it"), ("check", "after each change"), ("simulate", "is it fair?")):
        print(f"  chasegame {command:8} {quote(str(path))}   # {purpose}")
    return 0


def schema(args: Namespace) -> int:
    from chasegame.authoring.schema import schema_text

    print(schema_text())
    return 0


def preview(args: Namespace) -> int:
    from chasegame.authoring.preview import Preview

    scenario = library.find(args.scenario)
    scene = scenario.scene
    rules = library.rules_for(scenario, args.rules)
    for depth, text in Preview(scene, rules, library.seat_for(scenario, args.seat)).rows():
        print("  " * depth + text)
    return 0

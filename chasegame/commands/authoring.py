"""The author's commands: new, check, preview and schema. Each imports only what it needs."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from chasegame.commands.flags import one_of, rule_set_named
from chasegame.errors import Misuse, Refused
from chasegame.rules.terms import MODES
from chasegame.scenario import library
from chasegame.ui.output import complain, deliver, for_shell, say
from chasegame.words import counted, listed, printable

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


def new(args: Namespace) -> int:
    from chasegame.authoring import starting
    from chasegame.modes.adventure.starting import files_of

    if args.copy and (args.mode or args.rules):
        raise Misuse("A copy keeps its own mode and rules. Leave out --from, or else --mode and --rules.")
    if args.adventure and args.mode:
        raise Misuse("A new adventure is on foot. Leave out --mode, and give its runners a mode in the file.")
    path, adventure, more = starting.path_for(args.name), args.adventure, {}
    if args.copy:
        source = library.source_of(args.copy)
        if library.is_adventure(source):
            adventure, files = True, files_of(source)
        elif adventure:
            raise Misuse(f"{printable(args.copy)} is no adventure. Leave out --adventure, or else --from.")
        else:
            library.opened(args.copy, source)
            files = starting.kits_of(source.path, source.data)
        more = {each.relative_to(source.path.parent): each.read_text("utf-8-sig") for each in files}
        text = starting.copy_of(source.path)
    else:
        mode, rules = one_of(MODES, args.mode, "mode"), rule_set_named(args.rules)
        text = starting.from_template(starting.title_for(path), "adventure" if adventure else mode, rules)
    beside = starting.write(path, text, *_schema(adventure), more)
    say(f"Wrote {path}" + (f", and {beside} for your editor." if beside else "."))
    if more:
        say(f"It also uses {listed([str(path.parent / each) for each in more])}.")
    for command, purpose in (("play", "Try it"), ("check", "After each change"), ("simulate", "Is it fair?")):
        say(f"  {purpose:18} chasegame {command} {for_shell(str(path))}")
    return 0


def schema(args: Namespace) -> int:
    deliver(_schema(args.adventure)[1], args.output)
    return 0


def _schema(of_adventure: bool) -> tuple[str, str]:
    """Its file's name, and its text."""
    from chasegame.authoring import schema
    from chasegame.modes.adventure import starting

    kind = starting if of_adventure else schema
    return kind.SCHEMA_FILE, kind.schema_text()


def preview(args: Namespace) -> int:
    from chasegame.authoring.preview import Preview

    if library.is_adventure(source := library.source_of(args.scenario)):
        from chasegame.commands import adventure

        return adventure.preview(args, source)
    scenario = library.opened(args.scenario, source)
    rules = library.rules_for(scenario, args.rules)
    for depth, text in Preview(scenario, rules, library.seat_for(scenario, args.seat)).rows():
        say("  " * depth + text)
    return 0

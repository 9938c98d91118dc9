"""`tune`."""

import json
from argparse import Namespace
from pathlib import Path

from chasegame.authoring.tuning import report
from chasegame.authoring.tuning.knobs import ordered
from chasegame.authoring.tuning.search import BUDGET, Search
from chasegame.authoring.tuning.trials import Effort
from chasegame.commands.simulate import check_cores
from chasegame.errors import Misuse, Refused
from chasegame.folders import CONTENT, write_whole
from chasegame.forms.editing import edited, located
from chasegame.scenario import library
from chasegame.ui.output import say
from chasegame.ui.progress_bar import progress_bar
from chasegame.words import fold

_LEAST_BUDGET, _MOST_BUDGET = 1000, 10_000_000


def tune(args: Namespace) -> int:
    check_cores(args.cores)
    if args.budget is not None and not _LEAST_BUDGET <= args.budget <= _MOST_BUDGET:
        raise Misuse(f"--budget must be from {_LEAST_BUDGET:,} to {_MOST_BUDGET:,}.")
    source = library.source_of(args.scenario)
    path, scenario = source.path, library.opened(args.scenario, source)
    shipped = path.is_relative_to(CONTENT) and fold(args.scenario) == scenario.id
    if args.write and shipped:
        raise Refused(f"{scenario.id} is shipped. Tune a copy: chasegame new NAME --from {scenario.id}")
    every = fold(args.rules or "all") == "all"
    names = scenario.supported if every else [library.rules_for(scenario, args.rules)]
    usual = [max(1, each.runs // 400) for name, each in scenario.expect.items() if name in names]
    budget, read = args.budget or BUDGET * max(usual, default=1), path.read_bytes()
    with progress_bar("Tuning", budget, args.plain) as advance:
        search = Search(scenario, source.data, names, Effort(budget, args.cores, advance))
        changes = search.run()
        data = report.as_data(search, source, changes) | {"written": bool(args.write and changes)}
    if not args.json:
        say(report.as_text(path.name, data))
    if data["written"]:
        values = {located(scenario.data, knob.dial.names): knob.value(by) for knob, by in ordered(changes)}
        _write(path, read, edited(read.decode(), values))
    if args.json:
        say(json.dumps(data), wrap=False)
    elif data["written"]:
        say(f"Wrote {path}.")
    elif changes and not shipped:
        say("To make the changes, run the same command with --write.")
    return int(not data["met"])


def _write(path: Path, read: bytes, text: str) -> None:
    try:
        if path.read_bytes() != read:
            raise Refused(f"{path} was edited while tune ran, so it is untouched. Run tune again.")
        path.open("ab").close()  # replacing it would get round its being read-only
        write_whole(path, text)
    except OSError as cause:
        raise Refused(f"{path} cannot be written: {cause.strerror}.") from None

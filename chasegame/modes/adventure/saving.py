"""A journey as TOML, and back. docs/adventures.md describes the format."""

from pathlib import Path

import tomli_w

from chasegame.modes.adventure import loader
from chasegame.modes.adventure.journey import Journey, Waypoint
from chasegame.modes.adventure.plot import Leg
from chasegame.modes.chase import saving as chases
from chasegame.modes.saving import Contents
from chasegame.rules.scenario import MOST_RUNNERS
from chasegame.stored import Stored


class JourneyWriter:
    def __init__(self, journey: Journey) -> None:
        self.journey, self.writer = journey, chases.Writer()

    def contents(self) -> Contents:
        journey, (name, _, data, path) = self.journey, self.journey.adventure
        tables = self.writer.opening(journey.settings, "adventure", name, data, path)
        for number, step in enumerate(journey.steps, 1):
            tables.append(tomli_w.dumps({"steps": {str(number): _step(step)}}, indent=1))
            if step.record:
                tables += chases.rounds(step.record, "steps", str(number))
        return _summary(journey), "\n".join(tables)


def _summary(journey: Journey) -> dict[str, object]:
    record, count = journey.step.record, len(journey.records)
    if journey.ending:
        where = f"ended: {journey.ending.title or journey.ending.id}"
    elif record:
        where = f"chase {count}, round {max(1, len(record.pages))} of {record.scenario.rounds}"
    else:
        where = f"after chase {count}" if count else "at the start"
    return {
        "kind": "adventure",
        "title": journey.plot.title,
        "rules": journey.settings.rules,
        "as": journey.character.name if journey.character else "",
        "where": where,
        "finished": bool(journey.ending),
    }


def _step(step: Waypoint) -> dict[str, object]:
    return {
        "at": step.at,
        "held": sorted(step.held),
        **({"chosen": step.chosen} if step.chosen else {}),
        **({"seed": str(step.record.settings.seed)} if step.record else {}),
        "lines": [{"kind": line.kind, "text": line.text} for line in step.lines],
    }


def read(tables: Stored) -> Journey:
    saved = tables["settings"]
    adventure = loader.from_data(saved["adventure"].read(str), tables["adventure"].table)
    if "file" in saved:
        adventure = adventure._replace(path=Path(saved["file"].read(str)))
    plot, steps = adventure.plot, list[Waypoint]()
    known = {each.id for each in plot.things} | {each.id for each in plot.characters}
    entries = [entry for _, entry in tables["steps"].items()]
    for entry in entries:
        held = frozenset(each.read(str, known) for each in entry["held"].entries())
        at = entry["at"].read(str, plot.stops if plot.character(held) else ("",))
        lines = [*map(chases.read_line, entry["lines"].entries())]
        steps.append(Waypoint(at, held, lines, chosen=entry.get("chosen", "").read(str)))
    if not steps:
        raise tables["steps"].wrong()
    journey = Journey(adventure, chases.read_settings(saved, [plot.rules], MOST_RUNNERS), steps)
    for step, entry in zip(steps, entries, strict=True):
        if isinstance(leg := plot.stops.get(step.at), Leg):
            step.record = journey.open(leg, step.held, entry["seed"].numbers(1)[0])
            chases.read_rounds(step.record, entry.get("rounds", {}))
    return journey

"""A chase's record as TOML, and back. docs/saves.md describes the format."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import tomli_w

from chasegame.ai.levels import POLICIES
from chasegame.engine.table import NOBODY, Move
from chasegame.folders import CONTENT
from chasegame.forms.source import Invalid
from chasegame.play import checkpoint
from chasegame.play.overrides import Override
from chasegame.play.record import Answer, Page, Record, Settings
from chasegame.play.session import Session
from chasegame.rules.endings import winner
from chasegame.rules.scene import Scene
from chasegame.scenario.loader import Scenario, from_data
from chasegame.stored import Stored
from chasegame.story.shown import Line
from chasegame.words import printable


class Writer:
    """Keeps the text of whatever has not changed, so that round 100 saves as quickly as round 1."""

    def __init__(self) -> None:
        self._scenario: tuple[Scenario, str] | None = None

    def tables(self, record: Record) -> str:
        if self._scenario is None or self._scenario[0] is not record.scenario:
            self._scenario = record.scenario, tomli_w.dumps({"scenario": record.scenario.data})
        # A seed can be larger than a TOML integer.
        settings = asdict(record.settings) | {
            "seed": str(record.settings.seed),
            "scenario": record.scenario.id,
        }
        if record.scenario.path and CONTENT not in record.scenario.path.parents:
            settings["file"] = printable(str(record.scenario.path.absolute()))
        return "\n".join([tomli_w.dumps({"settings": settings}), self._scenario[1], *rounds(record)])


def rounds(record: Record, *under: str) -> list[str]:
    """Each round's table. `under` is the path of the table that holds them."""
    for number, page in enumerate(record.pages, 1):
        if not page.text:
            table: dict[str, Any] = _page(page)
            for name in reversed((*under, "rounds", str(number))):
                table = {name: table}
            page.text = tomli_w.dumps(table, indent=1)
    return [page.text for page in record.pages]


def summary(session: Session) -> dict[str, Any]:
    chase, scene, settings = session.chase, session.scene, session.settings
    ending = f"{chase.ending}: a win for the {winner(chase)}" if chase.ending else ""
    return {
        "kind": "chase",
        "title": scene.title,
        "rules": settings.rules,
        "as": ", ".join(scene.cast[who].name for who in settings.people)[:200],
        "where": ending or f"round {chase.round} of {scene.rounds}",
        "finished": bool(chase.ending),
    }


def _numbers(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def _value(value: Move | tuple[int, ...] | Override) -> dict[str, Any]:
    if isinstance(value, Override):
        return {"override": value.kind, "who": value.who, "value": value.value}
    return value._asdict() if isinstance(value, Move) else {"faces": _numbers(value)}


def _page(page: Page) -> dict[str, Any]:
    answers = [_value(value) | ({"typed": True} if typed else {}) for value, typed in page.answers]
    lines = [
        {"at": at, "kind": line.kind, "text": line.text, "marks": _numbers(line.marks)}
        for at, line in page.lines
    ]
    return {"start": page.start, "answers": answers, "lines": lines}


# For each kind of override: whether it names a runner, and what its value looks like.
_OVERRIDES = {
    **dict.fromkeys(("remove", "disable", "caught", "person", "computer"), (True, "")),
    **dict.fromkeys(("rounds", "outlasted"), (False, r"[1-9]\d{0,3}")),
    **dict.fromkeys(("add", "place", "obstacle", "obstacle-now", "outside", "dismiss"), (False, ".+")),
    "range": (True, "[0-4]"),
    "order": (True, r"\d\d?"),
    "damage": (True, r"([a-z-]+ -?\d{1,6})?"),
    "terrain": (False, "(open|close|tight)( cover)?"),
    "escaped": (False, r"\d*"),
    "dice": (False, "players|manual|auto"),
    "result": (False, r"\d{1,6}( \d{1,3})+"),
}


def _override(saved: Stored, scene: Scene) -> Override:
    kind, value = saved["override"].read(str, _OVERRIDES), saved["value"]
    named, pattern = _OVERRIDES[kind]
    if not re.fullmatch(pattern, value.read(str)):
        raise value.wrong()
    if kind == "place":
        value.named(scene.place_named)
    elif kind in ("obstacle", "obstacle-now"):
        checkpoint.card(scene, value)
    return Override(
        kind, saved["who"].read(int, range(0 if named else NOBODY, len(scene.cast))), value.read(str)
    )


def _answer(saved: Stored, scene: Scene) -> Answer:
    typed = saved.get("typed", False).read(bool)
    if "override" in saved:
        return Answer(_override(saved, scene), typed)
    if "faces" in saved:
        return Answer(saved["faces"].numbers(), typed)
    target = saved["target"].read(int, range(NOBODY, len(scene.cast)))
    return Answer(Move(saved["verb"].read(str), target, saved["what"].read(str)), typed)


def read(tables: Stored) -> Record:
    saved = tables["settings"]
    scenario = from_data(saved["scenario"].read(str), tables["scenario"].table)
    if "file" in saved:
        scenario = scenario._replace(path=Path(saved["file"].read(str)))
    scene = scenario.scene
    record = Record(scenario, read_settings(saved, scene.supported, len(scene.cast)))
    read_rounds(record, tables["rounds"])
    if not record.pages:
        raise tables["rounds"].wrong()
    return record


def read_settings(saved: Stored, rule_sets: Sequence[str], runners: int) -> Settings:
    saved.only(*(slot.name for slot in fields(Settings)), "scenario", "adventure", "file")
    return Settings(
        saved["rules"].read(str, rule_sets),
        saved["seed"].numbers(1)[0],
        saved["player"].read(int, range(NOBODY, runners)),
        tuple(each.read(int, range(runners)) for each in saved["people"].entries()),
        saved["lead"].read(str, POLICIES),
        saved["pursuers"].read(str, POLICIES),
        saved["manual"].read(bool),
        saved.get("table", False).read(bool),
    )


def read_line(saved: Stored) -> Line:
    return Line(saved["kind"].read(str), saved["text"].read(str), saved.get("marks", "").numbers())


def read_rounds(record: Record, tables: Stored) -> None:
    """Every round is checked, since undo and the review go back to any of them."""
    scene = record.scenario.scene
    for number, (_, saved) in enumerate(tables.items()):
        saved["start"]["round"].read(int, (number,))
        checkpoint.restore(scene, record.settings.rules, saved["start"])
        page = Page(saved["start"].table)
        for entry in saved["answers"].entries():
            page.answers.append(answer := _answer(entry, scene))
            if isinstance(answer.value, Override):
                if not record.settings.table:
                    raise entry.wrong()
                try:
                    scene = answer.value.recast(scene)
                except (Invalid, json.JSONDecodeError):
                    raise entry.wrong() from None
        times = range(len(page.answers) + 1)
        page.lines = [(line["at"].read(int, times), read_line(line)) for line in saved["lines"].entries()]
        record.pages.append(page)

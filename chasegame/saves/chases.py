"""A chase's record as TOML, and back. docs/saves.md describes the format."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from chasegame.ai.levels import POLICIES
from chasegame.engine.table import NOBODY, Move
from chasegame.folders import CONTENT
from chasegame.play.overrides import Override
from chasegame.play.record import Answer, Page, Record, Settings
from chasegame.play.session import Session
from chasegame.rules.endings import winner
from chasegame.saves.sealed import expect
from chasegame.scenario.loader import Scenario, from_data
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


def _answer(saved: Mapping[str, Any]) -> Answer:
    if "override" in saved:
        return Answer(Override(saved["override"], saved["who"], saved["value"]), "typed" in saved)
    if "faces" in saved:
        return Answer(tuple(map(int, saved["faces"].split())), "typed" in saved)
    return Answer(Move(saved["verb"], saved["target"], saved["what"]), "typed" in saved)


def read(tables: Mapping[str, Any]) -> Record:
    saved = dict(tables["settings"])
    file = saved.pop("file", None)
    scenario = from_data(saved.pop("scenario"), tables["scenario"])._replace(path=file and Path(file))
    record = Record(scenario, read_settings(saved), read_rounds(tables["rounds"]))
    check(record)
    return record


def read_settings(saved: Mapping[str, Any]) -> Settings:
    settings = Settings(**{**saved, "seed": int(saved["seed"]), "people": tuple(saved["people"])})
    if not {settings.lead, settings.pursuers} <= set(POLICIES):
        raise ValueError(settings)
    return settings


def check(record: Record) -> None:
    """Fails now, and not in the middle of play, if the chase cannot be taken up."""
    settings, scene = record.settings, record.scenario.scene
    seats = range(NOBODY, len(scene.cast))
    if settings.rules not in scene.supported or not {settings.player, *settings.people} <= set(seats):
        raise ValueError(settings)
    record.replay(record.pages[-1])


def read_line(saved: Mapping[str, Any]) -> Line:
    marks = tuple(map(int, saved.get("marks", "").split()))
    return Line(expect(saved["kind"], str), expect(saved["text"], str), marks)


def read_rounds(tables: Mapping[str, Any]) -> list[Page]:
    return [
        Page(
            page["start"],
            [_answer(answer) for answer in page["answers"]],
            [(expect(line["at"], int), read_line(line)) for line in page["lines"]],
        )
        for page in tables.values()
    ]

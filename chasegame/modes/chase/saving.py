"""A chase's record as TOML, and back. docs/saves.md describes the format."""

from collections.abc import Sequence
from dataclasses import MISSING, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

import tomli_w

from chasegame.analysis.standing import Order, Standing
from chasegame.engine.game import Early, Event, Rolled, Topic
from chasegame.engine.table import NOBODY, PILOT, Move
from chasegame.folders import CONTENT
from chasegame.forms.keys import nested
from chasegame.forms.spot import Data
from chasegame.levels import POLICIES
from chasegame.modes.chase import checkpoint, overrides
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.record import Answer, Page, Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import effects
from chasegame.rules.pieces import Thing
from chasegame.rules.scenario import Card, Place, Scenario
from chasegame.scenario.loader import from_data
from chasegame.stored import Stored
from chasegame.story.shown import Line
from chasegame.words import printable

_SIGNED = ("by", "bonus", "instead")  # the only numbers in an override that may be below 0
_SOLO = (effects.GiveOrder, effects.End, effects.Remove)  # a player's orders, and surrender


@cache
def _overrides() -> dict[str, type[effects.Effect | overrides.Correction | overrides.Arrangement]]:
    """By their names in a save. Most games have none, so a game master's own are not imported at launch."""
    from chasegame.rules import improvising, mustering

    return {
        "range": effects.PutAt, "add": effects.Enlist, "remove": effects.Remove, "disable": effects.Disable,
        "damage": effects.SetHarm, "terrain": effects.Reshape, "place": effects.GoTo, "end": effects.End,
        "order": effects.Reorder, "obstacle": effects.NextObstacle, "rounds": effects.FinishLine,
        "result": overrides.ChangeRoll, "obstacle-now": overrides.ChangeObstacle, "count": effects.Count,
        "played-by": overrides.PlayedBy, "dice": overrides.Throwers, "outside": overrides.Outsider,
        "give-order": effects.GiveOrder, "ahead": overrides.Ahead, "roll": overrides.Aside,
        "check": overrides.Checked, "skills": improvising.Learn, "thing": improvising.Define,
        "lead": improvising.TakeLead, "crew-damage": improvising.SetCrewHarm, "upon": effects.Upon,
        "join": mustering.Join, "depart": mustering.Depart, "revive": mustering.Revive,
    }  # fmt: skip


class Writer:
    """Keeps the text of whatever has not changed, so that round 100 saves as quickly as round 1."""

    def __init__(self) -> None:
        self._copy: tuple[Data, str] | None = None

    def contents(self, session: Session) -> tuple[dict[str, object], str]:
        return _summary(session), self.tables(session.record)

    def tables(self, record: Record) -> str:
        scenario = record.scenario
        opening = self.opening(record.settings, "scenario", scenario.id, scenario.data, scenario.path)
        return "\n".join([*opening, *rounds(record)])

    def opening(self, settings: Settings, kind: str, name: str, data: Data, path: Path | None) -> list[str]:
        """The settings, and a copy of the scenario or the adventure."""
        if self._copy is None or self._copy[0] is not data:
            self._copy = data, tomli_w.dumps({kind: data})
        table = vars(settings) | {"seed": str(settings.seed)}  # it can be larger than a TOML integer
        if table.pop("seen"):
            table["seen"] = _numbers(settings.seen)
        table[kind] = name
        if path and CONTENT not in path.parents:
            table["file"] = printable(str(path.absolute()))
        return [tomli_w.dumps({"settings": table}), self._copy[1]]


def rounds(record: Record, *under: str) -> list[str]:
    """Each round's table. `under` is the path of the table that holds them."""
    for number, page in enumerate(record.pages, 1):
        if not page.text:
            page.text = tomli_w.dumps(nested((*under, "rounds", str(number)), _page(page)), indent=1)
    return [page.text for page in record.pages]


def _summary(session: Session) -> dict[str, object]:
    chase, scenario, settings = session.chase, session.scenario, session.settings
    ending = f"{chase.ending.kind}: a win for the {chase.ending.winner}" if chase.ending else ""
    return {
        "kind": "chase",
        "title": scenario.title,
        "rules": settings.rules,
        "as": ", ".join(scenario.cast[who].name for who in settings.people)[:200],
        "where": ending or f"round {chase.round} of {scenario.rounds}",
        "finished": bool(chase.ending),
    }


def _numbers(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def _value(value: Move | tuple[int, ...] | Override) -> dict[str, object]:
    if isinstance(value, Move):
        return {
            name: each for name, each in value._asdict().items() if each != Move._field_defaults.get(name)
        }
    if not isinstance(value, Override):
        return {"faces": _numbers(value)}
    name = next(name for name, kind in _overrides().items() if type(value.what) is kind)
    own = [each.name for each in fields(value.what) if not each.metadata.get("derived")]
    return {"override": name, "who": value.who, **{each: _plain(getattr(value.what, each)) for each in own}}


def _plain(value: object) -> object:
    if isinstance(value, Card):
        return checkpoint.card_data(value)
    if isinstance(value, Place | Thing):
        return value.id
    if isinstance(value, effects.Effect):
        return _value(Override(value, 0))
    if isinstance(value, Early):
        return {**value.topic._asdict(), "answer": _value(value.answer), "among": value.among}
    if isinstance(value, tuple):
        return _numbers(value) if all(type(each) is int for each in value) else [*map(_plain, value)]
    return value


def _page(page: Page) -> dict[str, Any]:
    answers = [_value(value) | ({"typed": True} if typed else {}) for value, typed in page.answers]
    lines = [
        {"at": at, "kind": line.kind, "text": line.text, "marks": _numbers(line.marks)}
        for at, line in page.lines
    ]
    table = {"start": page.start, "answers": answers, "lines": lines}
    return table if page.standing == Standing() else table | {"standing": _standing(page.standing)}


def _standing(standing: Standing) -> dict[str, object]:
    plans = [_value(move) | {"who": who} for who, plan in standing.plans for move in plan]
    return standing._asdict() | {
        "plans": plans,
        "orders": [_value(move) | {"who": who, "never": never} for who, move, never in standing.orders],
    }


def _read_standing(saved: Stored, scenario: Scenario) -> Standing:
    plans, orders = (
        [
            Order(
                each["who"].read(int, range(len(scenario.cast))),
                _move(each, scenario),
                each.get("never", False).read(bool),
            )
            for each in saved[name].entries()
        ]
        for name in ("plans", "orders")
    )
    by_runner = {who: tuple(move for each, move, _ in plans if each == who) for who, *_ in plans}
    flags = [saved.get(name, False).read(bool) for name in ("stepping", "asks", "explained")]
    return Standing(tuple(by_runner.items()), saved["band"].read(int), tuple(orders), *flags)


def _answer(saved: Stored, scenario: Scenario, rules: str) -> Answer:
    value = _override(saved, scenario, rules) if "override" in saved else _move_or_faces(saved, scenario)
    return Answer(value, saved.get("typed", False).read(bool))


def _move_or_faces(saved: Stored, scenario: Scenario) -> Move | tuple[int, ...]:
    if "faces" in saved:
        return saved["faces"].numbers()
    return _move(saved, scenario)


def _move(saved: Stored, scenario: Scenario) -> Move:
    return Move(
        saved["verb"].read(str),
        saved.get("target", NOBODY).read(int, range(NOBODY, len(scenario.cast))),
        saved.get("what", "").read(str),
        saved.get("victim", "").read(str),
        saved.get("times", 0).read(int),
        saved.get("seat", PILOT).read(int),
        saved.get("by", "").read(str),
    )


def _early(saved: Stored, scenario: Scenario) -> Early:
    who = saved["who"].read(int, range(NOBODY, len(scenario.cast)))
    topic = Topic(who, saved["about"].read(str), saved["seat"].read(int), saved["member"].read(str))
    return Early(topic, _move_or_faces(saved["answer"], scenario), saved["among"].read(int))


def _override(saved: Stored, scenario: Scenario, rules: str) -> Override:
    from chasegame.rules import improvising, mustering

    kind = saved["override"].named(_overrides())
    personal = getattr(kind, "personal", kind in (overrides.PlayedBy, overrides.Checked))
    who = saved["who"].read(int, range(0 if personal else NOBODY, len(scenario.cast)))
    if kind is effects.Enlist or kind is mustering.Join:
        return Override(kind.of(saved["data"].table, scenario), who)
    if kind is effects.Upon:
        inner = _override(saved["effect"], scenario, rules).what
        if not isinstance(inner, effects.SetHarm | effects.Disable):
            raise saved["effect"].wrong()
        return Override(effects.Upon(saved["member"].read(str), inner), who)
    if kind is improvising.Define:
        once = saved["once"].read(str), saved["seat"].read(int), saved["worth"].read(int)
        return Override(improvising.Define.of(saved["data"].table, scenario, rules, *once), who)
    given = [each for each in fields(kind) if each.name in saved or each.default is MISSING]
    for each in given:
        if each.type is int:
            saved[each.name].read(int, range(-(10**6) if each.name in _SIGNED else 0, 10**6))
    return Override(kind(**{each.name: _field(saved[each.name], each.type, scenario) for each in given}), who)


def _field(saved: Stored, kind: object, scenario: Scenario) -> object:
    if kind is Card:
        return checkpoint.card(scenario, saved)
    if kind is Place or kind is Thing:
        return saved.named(scenario.place_named) if kind is Place else saved.named(scenario.thing_named)
    if isinstance(kind, type):
        return saved.read(kind)
    if kind == tuple[Early, ...]:
        return tuple(_early(each, scenario) for each in saved.entries())
    if kind == tuple[str, ...]:
        return tuple(each.read(str) for each in saved.entries())
    return saved.numbers() if kind == tuple[int, ...] else saved.among(get_args(kind))


def read(tables: Stored) -> Record:
    saved = tables["settings"]
    scenario = from_data(saved["scenario"].read(str), tables["scenario"].table)
    if "file" in saved:
        scenario = replace(scenario, path=Path(saved["file"].read(str)))
    record = Record(scenario, read_settings(saved, scenario.supported, len(scenario.cast)))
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
        saved["lead"].among(POLICIES),
        saved["pursuers"].among(POLICIES),
        saved["manual"].read(bool),
        saved.get("table", False).read(bool),
        saved.get("seen", "").numbers(),
    )


def read_line(saved: Stored) -> Line:
    return Line(saved["kind"].read(str), saved["text"].read(str), saved.get("marks", "").numbers())


def read_rounds(record: Record, tables: Stored) -> None:
    """Every round is checked, since undo and the review go back to any of them."""
    scenario = record.scenario
    for number, (_, saved) in enumerate(tables.items()):
        saved["start"]["round"].read(int, (number,))
        start = checkpoint.restore(scenario, record.settings.rules, saved["start"], record.settings.table)
        page = Page(saved["start"].table)
        for entry in saved["answers"].entries():
            page.answers.append(answer := _answer(entry, scenario, record.settings.rules))
            if isinstance(answer.value, Override):
                if not (record.settings.table or isinstance(answer.value.what, _SOLO)):
                    raise entry.wrong()
                scenario = answer.value.recast(scenario)
        if "standing" in saved:
            page.standing = _read_standing(saved["standing"], scenario)
        times = range(len(page.answers) + 1)
        page.lines = [(line["at"].read(int, times), read_line(line)) for line in saved["lines"].entries()]
        record.pages.append(page)
        if "paced-alone" in saved and not any(start.runners[who].in_chase for who in start.followers):
            _drop_idle_roll(record, page)


def _drop_idle_roll(record: Record, page: Page) -> None:
    """Left in, it would be taken for the next roll, and the round would end another way."""
    game = record.reopen(page)
    for at, (value, _) in enumerate(page.answers):
        entries = [entry for step in game.played for entry in step.entries]
        if type(value) is tuple and any(
            isinstance(each, Event) and each.kind == "extends" for each in entries
        ):
            if not any(isinstance(each, Rolled) and each.who == game.state.lead for each in entries):
                del page.answers[at]
                page.lines = [(when - (when > at), line) for when, line in page.lines]
            return
        if not game.accepts(value):
            return
        game.answer(value)

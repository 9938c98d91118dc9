"""A chase between two rounds, as plain data."""

import re
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.runner import Runner
from chasegame.rules.scene import MOST_ROUNDS, Card, Scene
from chasegame.rules.sets import rule_set
from chasegame.rules.terms import GONE, IN, KINDS, SIZES, TERRAINS
from chasegame.stored import Stored


def dump(chase: Chase[Any]) -> dict[str, Any]:
    assert not chase.queue
    runners = [
        {
            slot.name: value
            for slot in fields(runner)[1:]
            if (value := getattr(runner, slot.name)) != slot.default
        }
        for runner in chase.runners
    ]
    altered = {
        slot: [place.terrain, place.cover]
        for slot in ("place", "ahead", "turning")
        if (place := getattr(chase, slot)) and place is not chase.scene.place_named[place.id]
    }
    return {
        **({"altered": altered} if altered else {}),
        **({"scripted": chase.scripted.id} if chase.scripted else {}),
        "round": chase.round,
        "lead": chase.lead,
        "order": chase.order,
        "place": chase.place.id,
        "stay": chase.stay,
        "ahead": chase.ahead.id if chase.ahead else "",
        "turning": chase.turning.id if chase.turning else "",
        "used": sorted(chase.used),
        "drawn": sorted((card.id, copy) for card, copy in chase.drawn),
        "runners": runners,
    }


def _runner(fresh: Runner, saved: Stored) -> Runner:
    runner: Runner = fresh.copy()
    defaults = {slot.name: slot.default for slot in fields(fresh)[1:]}
    saved.only(*defaults)
    gone = saved.get("status", "").value == GONE
    for name, default in defaults.items():
        # A field's legal values may depend on the fields before it.
        legal, kind = runner.legal().get(name), type(getattr(fresh, name))
        if legal is None:
            if name in saved and not gone:  # it lasts no longer than a round
                raise saved[name].wrong()
        elif isinstance(legal, list):
            rows = saved.get(name, default).entries(len(getattr(fresh, name)))
            setattr(runner, name, tuple(_row(row, legal) for row in rows))
        else:
            setattr(runner, name, saved.get(name, default).read(kind, legal))
    return runner


def _row(saved: Stored, legal: list[Sequence[object]]) -> tuple[object, ...]:
    return tuple(
        each.read(type(own[0]), own) for each, own in zip(saved.entries(len(legal)), legal, strict=True)
    )


def restore(scene: Scene, rules: str, saved: Stored) -> Chase[Any]:
    chase = Chase(scene, rule_set(rules))
    places, seats = scene.place_named, range(len(scene.cast))
    chase.runners = list(map(_runner, chase.runners, saved["runners"].entries(len(seats))))
    chase.round = saved["round"].read(int, range(scene.rounds))
    standing = [
        who for who, runner in enumerate(chase.runners) if runner.status == IN and not runner.disabled
    ]
    chase.lead = saved["lead"].read(int, standing if scene.catch == "overtake" else {0} & {*standing})
    chase.line_up(each.read(int, seats) for each in saved["order"].entries(len(seats)))
    if len(set(chase.order)) < len(seats):
        raise saved["order"].wrong()
    chase.place, chase.stay = saved["place"].named(places), saved["stay"].read(int, range(MOST_ROUNDS + 1))
    chase.ahead, chase.turning = (saved[slot].named({**places, "": None}) for slot in ("ahead", "turning"))
    for slot, change in saved.get("altered", {}).only("place", "ahead", "turning").items():
        terrain, cover = change.entries(2)
        if not (place := getattr(chase, slot)):
            raise change.wrong()
        setattr(chase, slot, route.altered(place, terrain.read(str, TERRAINS), cover.read(bool)))
    if "scripted" in saved:
        chase.scripted = card(scene, saved["scripted"])
    pairs = [each.entries(2) for each in saved["used"].entries()]
    chase.used = frozenset((place.read(str, places), exit.read(str)) for place, exit in pairs)
    pairs = [each.entries(2) for each in saved["drawn"].entries()]
    chase.drawn = frozenset((name.named(scene.card_named), copy.read(int)) for name, copy in pairs)
    return chase


def card(scene: Scene, saved: Stored) -> Card:
    made_up = re.fullmatch(rf"\(none\)|\(({'|'.join(SIZES)}) ({'|'.join(KINDS)}) .+\)", saved.read(str))
    return route.card_called(scene, saved.read(str, None if made_up else scene.card_named))

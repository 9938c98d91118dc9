"""A chase between two rounds, as plain data."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.scene import Scene
from chasegame.rules.sets import rule_set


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


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _check(fresh: Chase[Any], data: Mapping[str, Any]) -> None:
    seats = list(range(len(fresh.runners)))
    sound = data["round"] in range(fresh.scene.rounds + 1) and data["lead"] in seats
    alike = all(
        isinstance(_frozen(value), type(getattr(runner, name)))
        for runner, saved in zip(fresh.runners, data["runners"], strict=True)
        for name, value in saved.items()
    )
    if not (sound and alike and sorted(data["order"]) == seats):
        raise ValueError(data)


def restore(scene: Scene, rules: str, data: Mapping[str, Any]) -> Chase[Any]:
    chase = Chase(scene, rule_set(rules))
    places, cards = scene.place_named, {card.id: card for card in scene.obstacles} if data["drawn"] else {}
    _check(chase, data)
    chase.runners = [
        type(fresh)(fresh.sheet, **{name: _frozen(value) for name, value in saved.items()})
        for fresh, saved in zip(chase.runners, data["runners"], strict=True)
    ]
    chase.round, chase.lead, chase.stay = data["round"], data["lead"], data["stay"]
    chase.line_up(data["order"])
    chase.place, chase.ahead, chase.turning = (
        places[data["place"]],
        places.get(data["ahead"]),
        places.get(data["turning"]),
    )
    for slot, (terrain, cover) in data.get("altered", {}).items():
        setattr(chase, slot, route.altered(getattr(chase, slot), terrain, cover))
    chase.scripted = route.card_called(scene, data["scripted"]) if "scripted" in data else None
    chase.used = frozenset(_frozen(data["used"]))
    chase.drawn = frozenset((cards[card], copy) for card, copy in data["drawn"])
    return chase

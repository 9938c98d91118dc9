"""The scenario's JSON Schema, with the narration events added so that editors complete those too."""

import json
from typing import Any

from chasegame.forms.schema import schema
from chasegame.rules import sets
from chasegame.scenario.loader import SCENARIO
from chasegame.story.stock import events

SCHEMA_FILE = "scenario.schema.json"


def schema_text() -> str:
    return json.dumps(scenario_schema(), indent=1)


def scenario_schema() -> dict[str, Any]:
    whole = schema(SCENARIO, "A chasegame scenario")
    lines = whole["properties"]["narration"]["additionalProperties"]
    about = {kind: stock.about for name in reversed(sets.forms()) for kind, stock in events(name).items()}
    told = {kind: {"description": about[kind], "allOf": [{"$ref": "#/definitions/lines"}]} for kind in about}
    _refer_to_narration(whole)
    narration = {"type": "object", "properties": told, "additionalProperties": False}
    return whole | {"definitions": {"lines": lines, "narration": narration}}


def _refer_to_narration(table: dict[str, Any]) -> None:
    properties = table.get("items", table).get("properties", {})
    for name, inner in properties.items():
        if name == "narration":
            # Draft 4 ignores whatever stands beside a $ref, so the description needs the allOf.
            properties[name] = {
                "description": inner["description"],
                "allOf": [{"$ref": "#/definitions/narration"}],
            }
        else:
            _refer_to_narration(inner)

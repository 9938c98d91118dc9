"""What `new` and `schema` need for an adventure."""

import json
from pathlib import Path

from chasegame.authoring.schema import scenario_schema
from chasegame.authoring.starting import kits_of
from chasegame.forms.keys import value_of
from chasegame.forms.schema import schema
from chasegame.forms.source import Source
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.plot import PLOT

SCHEMA_FILE = "adventure.schema.json"


def schema_text() -> str:
    whole, chase = schema(PLOT, "A chasegame adventure"), scenario_schema()
    whole["definitions"] = chase.pop("definitions")
    del chase["$schema"], chase["allOf"]  # that would bar the adventure's own skills
    whole["properties"]["chases"]["items"]["properties"]["scenario"]["anyOf"] = [{"type": "string"}, chase]
    return json.dumps(whole, indent=1)


def files_of(source: Source) -> list[Path]:
    """Its chases' own files, and the kits that any chase includes."""
    source = source.meant_as(PLOT)
    (examined := loader.examine(source)).sound()
    found = [
        kit
        for entry in value_of(source.data, "chases")
        for kit in kits_of(source.path, value_of(entry, "scenario"))
    ]
    for path in examined.files:
        found += [path, *kits_of(path, Source(path).data)]
    return found

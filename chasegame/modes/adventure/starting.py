"""What `new` and `schema` need for an adventure."""

import json
from pathlib import Path

from chasegame.authoring.schema import scenario_schema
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


def files_of(source: Source) -> dict[Path, str]:
    """The text of its chases' own files, by their paths from its folder."""
    source = Source(source.path, PLOT)
    loader.from_source(source)  # refuses one with mistakes
    files = loader.examine(source).files
    return {path.relative_to(source.path.parent): path.read_text(encoding="utf-8-sig") for path in files}

"""`--json`: one object a line. docs/json.md describes them."""

import json
from collections.abc import Mapping, Sequence

from chasegame.modes.shown import Audience, Prompt
from chasegame.story.shown import Line, Track
from chasegame.ui.screen import Screen, read_line
from chasegame.words import percent


class JsonScreen(Screen):
    audience = Audience(scripted=True)

    def __init__(self) -> None:
        self._held: Line | None = None  # a paragraph, until we know whether dice follow it
        self._dice: list[str] = []  # they go out with their paragraph, or else with the next message

    def _send(self, kind: str, message: Mapping[str, object]) -> None:
        self._release()
        dice, self._dice = self._dice, []
        print(json.dumps({"type": kind, **message, **({"dice": dice} if dice else {})}), flush=True)

    def _release(self) -> None:
        if line := self._held:
            self._held = None
            self._send("story", {"kind": line.kind, "text": line.text})

    def flush(self) -> None:
        self._release()

    def story(self, line: Line) -> None:
        if line.kind == "dice":
            self._dice.append(line.text)
        else:
            self._release()
            self._held = line

    def track(self, track: Track) -> None:
        self._send("story", {"kind": "round", "text": track.heading, "track": track.sentence})

    def info(self, text: str) -> None:
        self._send("info", {"text": text})

    def answer(self, text: str, data: Mapping[str, object]) -> None:
        self._send("info", {"text": text, **data})

    def error(self, text: str) -> None:
        self._send("error", {"text": text})

    def chart(self, title: str, bars: Sequence[tuple[str, float]]) -> None:
        text = f"{title}: " + ", ".join(f"{name} {percent(chance)}" for name, chance in bars)
        self._send("info", {"text": text, "chart": {name: round(chance, 3) for name, chance in bars}})

    def ask(self, prompt: Prompt, again: bool = False) -> str:
        message: dict[str, object] = {"ask": prompt.ask, "text": prompt.label}
        message["options"] = [
            {"command": row.command, "label": row.label or row.command} for row in prompt.rows
        ]
        extras = {"default": prompt.default, "context": prompt.context, "warnings": prompt.warnings}
        self._send(
            "question", message | {key: value for key, value in extras.items() if value} | {**prompt.data}
        )
        return read_line()

    def end(self, text: str, data: Mapping[str, object]) -> None:
        self._send("end", {**data, "text": text})

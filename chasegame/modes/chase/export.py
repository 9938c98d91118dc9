"""A chase as a Markdown story."""

import re
from collections.abc import Iterable

from chasegame.story.shown import Line

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|:(?=\w+:)")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    line = _MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", line)


def markdown(lines: Iterable[Line], dice: bool = False, depth: int = 1) -> str:
    styles = {
        "title": "#" * depth + " {}",
        "round": "#" * depth + "# {}",
        "story": "{}",
        "goal": "**{}**",
        "note": "> {}",
        "override": "> *{}*",
        "check": "*{}*",
        **({"dice": "*{}*"} if dice else {}),
    }
    blocks = [
        styles[line.kind].format(escaped(paragraph))
        for line in lines
        if line.kind in styles
        for paragraph in line.text.split("\n\n")
    ]
    return "\n\n".join(blocks) + "\n"

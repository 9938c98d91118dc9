"""A chase as a Markdown story."""

import re
from collections.abc import Iterable

from chasegame.story.shown import Line

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|:(?=\w+:)|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def escaped(text: str) -> str:
    """Markdown that shows exactly this text."""
    return _MARKUP.sub(lambda found: "\\" + found[0], text)


def markdown(lines: Iterable[Line], dice: bool = False, depth: int = 1) -> str:
    styles = {
        "title": "#" * depth + " {}",
        "round": "#" * depth + "# {}",
        "story": "{}",
        "goal": "**{}**",
        "note": "> {}",
        "override": "> *{}*",
        **({"dice": "*{}*"} if dice else {}),
    }
    return (
        "\n\n".join(styles[line.kind].format(escaped(line.text)) for line in lines if line.kind in styles)
        + "\n"
    )

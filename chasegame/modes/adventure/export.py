"""A whole adventure as one Markdown story."""

from chasegame.modes.adventure.journey import Journey
from chasegame.modes.chase.export import escaped, markdown


def story(journey: Journey, dice: bool = False) -> str:
    """Rounds, goals and rolls are the game and not the story, so they come only with `dice`."""
    title, *lines = journey.story()
    parts = [markdown([title])]
    for line in lines:
        if line.kind == "choice":
            parts.append(f"**{escaped(line.text)}**\n")
        elif line.kind == "kit" or (dice and line.kind == "result"):
            parts.append(f"*{escaped(line.text)}*\n")
        elif dice or line.kind not in ("round", "goal"):
            parts.append(markdown([line], dice, depth=2))
    return "\n".join(part for part in parts if part.strip())

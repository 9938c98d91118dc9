"""Finds the runners that a game master names."""

from collections.abc import Sequence

from chasegame.modes.matching import matches, one
from chasegame.rules.scenario import Scenario


def cast(scenario: Scenario) -> dict[int, Sequence[str]]:
    return {who: (runner.id, runner.name) for who, runner in enumerate(scenario.cast)}


def runner(scenario: Scenario, text: str) -> int:
    return one(text, cast(scenario), "runner")


def runner_and_rest(scenario: Scenario, text: str) -> tuple[int, str]:
    """A line that starts with a runner's name, of however many words."""
    words, known = text.split(), cast(scenario)
    for length in range(min(len(words), 8), 1, -1):
        if len(found := matches(" ".join(words[:length]), known)) == 1:
            return found[0], " ".join(words[length:])
    return runner(scenario, " ".join(words[:1])), " ".join(words[1:])


def runners(scenario: Scenario, text: str) -> list[int]:
    """Several, with commas or spaces between; or all, or none."""
    if text.casefold().strip() in ("all", "none"):
        return list(range(len(scenario.cast))) * (text.casefold().strip() == "all")
    found: list[int] = []
    for part in text.replace(" and ", ",").split(",") if text.strip(", ") else [""]:
        while part.strip() or not found:
            who, part = runner_and_rest(scenario, part)
            found.append(who)
    return list(dict.fromkeys(found))

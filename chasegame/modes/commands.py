"""The one table of commands: the words that are not answers. Each mode binds those that it has."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

Run = Callable[[str], bool | None]  # given the rest of the line; true if it has moved the game


class Quit(Exception):
    """The player has left: by `quit`, Ctrl-C, Ctrl-D or the end of input."""


class Usage(NamedTuple):
    about: str  # empty if help does not list it
    takes: str = ""
    also: tuple[str, ...] = ()  # other names


USAGE = {
    # Anywhere.
    "look": Usage("the place, its exits and who is here"),
    "status": Usage("everyone's range, state and sheet"),
    "odds": Usage("every option's exact odds, in full"),
    "why": Usage("the last rolls, rule by rule"),
    "hint": Usage("the best move, and the reason"),
    "detail": Usage("story, dice or full: how many numbers you see", "LEVEL"),
    "rules": Usage("look up a rule", "TOPIC"),
    "undo": Usage("take back your last answer"),
    "review": Usage("how the chase has gone, and your costliest choices"),
    "retry": Usage("go back to one of those, with fresh dice", "N"),
    "note": Usage("add a line of your own to the story", "TEXT"),
    "save": Usage("keep a copy; every answer is autosaved anyway", "NAME"),
    "overwrite": Usage("", "NAME"),
    "reload": Usage("pick up your edits to the scenario file"),
    # In lessons and drills.
    "repeat": Usage("start this lesson again"),
    "skip": Usage("go on to the next lesson"),
    "lessons": Usage("list the lessons, or go to one", "NAME"),
    "score": Usage("how you are doing, and your weak topics"),
    "help": Usage("", "TOPIC", ("?",)),
    "quit": Usage("leave; `chasegame load` brings you back", "", ("exit",)),
}


class Command(NamedTuple):
    run: Run
    about: str
    takes: str


def _quit(_: str) -> None:
    raise Quit


def bound(runs: Mapping[str, Run], **about: str) -> dict[str, Command]:
    """In the table's order. `about` says where a mode gives a command a meaning of its own."""
    runs, found = {"quit": _quit, **runs}, {}
    for name, usage in USAGE.items():
        if name in runs:
            found[name] = Command(runs[name], about.get(name, usage.about), usage.takes)
            found |= dict.fromkeys(usage.also, Command(runs[name], "", usage.takes))
    return found


def begun_by(word: str, commands: Mapping[str, Command]) -> str:
    """The one command that starts so. Overwriting must be spelled out."""
    begun = [name for name in commands if word and name.startswith(word) and name != "overwrite"]
    return begun[0] if len(begun) == 1 else ""


def listing(commands: Mapping[str, Command], width: int = 11) -> list[str]:
    return [
        f"  {f'{name} {each.takes}':<{width}}  {each.about}" for name, each in commands.items() if each.about
    ]

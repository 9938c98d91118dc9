"""The one table of commands: the words that are not answers. Each mode binds those that it has."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from chasegame.errors import Refused
from chasegame.modes.matching import Unsure, english, quoted
from chasegame.modes.shown import Row
from chasegame.words import counted

Run = Callable[[str], bool | None]  # given the rest of the line; true if it has moved the game


class Quit(Exception):
    """The player has left: by `quit`, Ctrl-C, Ctrl-D or the end of input."""


class Usage(NamedTuple):
    about: str  # empty if help does not list it
    takes: str = ""
    also: tuple[str, ...] = ()  # other names
    minor: bool = False  # help gives only its name
    yields: bool = False  # a move that begins with this word comes first


USAGE = {
    # Anywhere.
    "look": Usage("the place, its exits and who is here", "[THING]", ("l",)),
    "examine": Usage("anything on the screen; or end it with ?", "THING", ("x", "inspect")),
    "inventory": Usage("what you carry", "", ("i",)),
    "map": Usage("the route from here"),
    "status": Usage("everyone's range, state and sheet"),
    "hint": Usage("the best move, and the reason"),
    "odds": Usage("every option's odds, in full"),
    "why": Usage("the last rolls, rule by rule"),
    "rules": Usage("look up a rule", "TOPIC"),
    "orders": Usage("what is decided for you; orders ask asks you instead", "[ask|usual]"),
    "again": Usage("do your last line again", "", ("g",)),
    "undo": Usage("take back your last answer, or several", "[N]"),
    "detail": Usage("story, dice or full: how many numbers you see", "LEVEL"),
    "what": Usage("what a word on the screen means", "is WORD", minor=True),
    "who": Usage("who someone is", "is NAME", minor=True),
    "where": Usage("", "is NAME"),
    "wait": Usage("hold your course, where the rules let you", "", ("z",), minor=True, yields=True),
    "use": Usage("use a thing, where a move does", "THING", minor=True, yields=True),
    "drop": Usage("drop a thing, where a move does", "THING", minor=True, yields=True),
    "talk": Usage("talk to someone, where a move does", "to NAME", ("speak",), minor=True, yields=True),
    "taunt": Usage("speak your mind", "NAME", ("insult",), minor=True, yields=True),
    "score": Usage("your goal, and how you are doing", minor=True),
    "review": Usage("how the chase has gone, and your costliest choices"),
    "retry": Usage("go back to one of those, with fresh dice", "N", minor=True),
    "restart": Usage("begin again with new dice; this game stays saved", "[yes]", minor=True),
    "surrender": Usage("give up the chase", "[yes]", minor=True),
    "note": Usage("add a line of your own to the story", "TEXT", minor=True),
    "save": Usage("keep a copy; every answer is autosaved anyway", "NAME"),
    "overwrite": Usage("", "NAME"),
    "reload": Usage("pick up your edits to the file", minor=True),
    # In lessons and drills.
    "repeat": Usage("start this lesson again"),
    "skip": Usage("go on to the next lesson"),
    "lessons": Usage("list the lessons, or go to one", "NAME"),
    "help": Usage("", "TOPIC", ("?",)),
    "quit": Usage("leave; `chasegame load` brings you back", "", ("q", "exit")),
}


class Command(NamedTuple):
    run: Run
    about: str
    takes: str
    minor: bool = False
    yields: bool = False


def _quit(_: str) -> None:
    raise Quit


def bound(runs: Mapping[str, Run], **about: str) -> dict[str, Command]:
    """In the table's order. `about` says where a mode gives a command a meaning of its own."""
    runs, found = {"quit": _quit, **runs}, {}
    for name, usage in USAGE.items():
        if name in runs:
            found[name] = Command(runs[name], about.get(name, usage.about), usage.takes, *usage[3:])
            found |= dict.fromkeys(usage.also, found[name]._replace(about=""))
    return found


def begun_by(word: str, commands: Mapping[str, Command]) -> str:
    """The one command that starts so. Those that write, or that only stand in for a move, are spelled out."""
    begun = {
        name
        for name, each in commands.items()
        if word
        and name.startswith(word)
        and (each.about or name == "help")
        and not each.yields
        and name != "note"
    }
    return begun.pop() if len(begun) == 1 else ""


def may_be_a_deed(name: str, rest: str) -> bool:
    """As "save the horse" and "look for tracks" are. Such a line is tried as a move first."""
    first = rest.casefold().partition(" ")[0]
    if name in ("look", "examine", "inspect"):
        return first == "for" or " for " in rest
    return (
        name in ("help", "save", "surrender", "undo")
        and bool(rest.split()[1:])
        and first in english("articles") | {"one"}
    )


def times(text: str) -> int:
    """As in `undo 3`."""
    found = re.fullmatch(r"(\d{1,4})?( ?(?:times|moves?|turns?|answers?|that|it))?", text.casefold())
    if not found or found[1] and not int(found[1]):
        raise Refused(f"Could not use {quoted(text.split())}. Give a number of answers, such as: undo 3")
    return int(found[1] or 1)


def undone(count: int, wanted: int) -> str:
    if not count:
        raise Refused("There is nothing to undo.")
    return "Undone." if wanted == 1 else f"Undone: {counted(count, 'answer')}."


def confirmed(name: str, text: str, question: str) -> bool:
    """Asks first, unless the line has already said."""
    if text.casefold() not in ("", "yes", "no"):
        raise Refused(f"Could not use {quoted(text.split())}. Type {name} alone.")
    if not text:
        raise Unsure(
            f"{question} Type yes or no.", [Row(f"{name} {each}", each) for each in ("yes", "no")], False
        )
    return text.casefold() == "yes"


def help_for(commands: Mapping[str, Command]) -> list[str]:
    """It fits on a small screen."""

    def called(name: str) -> str:
        return ", ".join(
            [name, *(each for each in USAGE[name].also if len(each) == 1)] if name in USAGE else [name]
        )

    main = {called(name): each for name, each in commands.items() if each.about and not each.minor}
    minor = [name for name, each in commands.items() if each.about and each.minor]
    return [*listing(main, 18), *([f"Also: {', '.join(minor)}."] if minor else [])]


def listing(commands: Mapping[str, Command], width: int = 11) -> list[str]:
    return [
        f"  {f'{name} {each.takes}':<{width}}  {each.about}" for name, each in commands.items() if each.about
    ]

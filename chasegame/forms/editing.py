"""Changes values in a TOML file's text, and leaves every other character where it is.

tomlkit does the editing. It is given one section at a time, because over a whole file it would gather
together [[tables]] of one name that the author has kept apart.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, InlineTable, Whitespace

from chasegame.errors import Refused
from chasegame.forms.keys import SKILL_ALIASES, id_in
from chasegame.forms.lines import Lines
from chasegame.forms.spot import Path
from chasegame.words import fold

_BOM = "\ufeff"


def inline(value: object) -> str:
    """On one line, as an author would write it. tomli-w would make every table a section."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {inline(each)}' for name, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def located(data: Any, names: Iterable[str | int]) -> Path:
    """A path as this data spells it, with an entry of a list given by its position."""
    path: list[str | int] = []
    for name in names:
        if isinstance(data, list):
            at = name if isinstance(name, int) else [*map(id_in, data)].index(name)
            path.append(at)
            data = data[at]
        else:
            same = (key for key in data or () if SKILL_ALIASES.get(fold(key), fold(key)) == fold(str(name)))
            path.append(key := next(same, str(name)))
            data = (data or {}).get(key)
    return tuple(path)


def edited(text: str, values: Mapping[Path, object]) -> str:
    """A key that is not there yet is added to the nearest table that is."""
    mark, text = (_BOM if text.startswith(_BOM) else ""), text.removeprefix(_BOM)
    for names, value in values.items():
        try:
            table: Any = (wanted := tomli.loads(text))
            path = located(wanted, names)
            for key in path[:-1]:
                table = table[key] if isinstance(key, int) else table.setdefault(key, {})
            table[path[-1]], text = value, _with(text, path, value)
            sound = tomli.loads(text) == wanted
        except (TOMLKitError, ValueError, LookupError):
            sound = False
        if not sound:
            raise Refused("The file's layout cannot be kept, so it is untouched. Make the changes by hand.")
    return mark + text


def _with(text: str, path: Path, value: object) -> str:
    headers, lines = Lines(text).headers, text.split("\n")
    table = max((each for each in headers if path[: len(each)] == each), key=len, default=())
    first = headers.get(table, 0)
    last = min((line - 1 for line in headers.values() if line > first), default=len(lines))
    start, end = (sum(len(each) + 1 for each in lines[:count]) for count in (first, last))
    newline = "\r\n" if "\r\n" in text else "\n"
    head = text[:start] + (newline if start > len(text) else "")
    return head + _section(text[start:end], path[len(table) :], value, newline) + text[end:]


def _section(text: str, path: Path, value: object, newline: str) -> str:
    here: Any = (document := tomlkit.parse(text))
    braced, rest = None, path  # the innermost table in braces, as its holder and its key; the path within it
    for depth, key in enumerate(path, 1):
        if isinstance(key, str) and key not in here:
            break
        if depth == len(path):
            here[key] = tomlkit.value(inline(value))
            return document.as_string()
        if isinstance(here[key], InlineTable):
            braced, rest = (here, key), path[depth:]
        here = here[key]
    pair = f"{tomlkit.key([*map(str, rest)]).as_string()} = {inline(value)}"
    if braced:  # tomlkit would add to it with odd spaces, and cannot add a dotted key
        holder, key = braced
        old, holder[key] = holder[key].as_string(), (mark := "x" * (len(text) + 1))
        return document.as_string().replace(f'"{mark}"', _in_braces(old, pair, newline))
    items, after = [item for _, item in document.body], ""
    while items and isinstance(items[-1], Comment | Whitespace):  # these lead up to the next section
        after = items.pop().as_string() + after
    before = text.removesuffix(after)
    indent = items[-1].trivia.indent if items else ""
    return (
        before + (newline if before and not before.endswith("\n") else "") + indent + pair + newline + after
    )


def _in_braces(table: str, pair: str, newline: str) -> str:
    if opening := re.match(r"(\{[ \t]*(?:#.*)?\r?\n)([ \t]*)", table):  # it has a line for each key
        return f"{opening[1]}{opening[2]}{pair},{newline}{table[opening.end(1) :]}"
    if "\n" in table and "#" in table:  # its end may be in a comment
        return f"{{ {pair},{table[1:]}"
    inside = table[:-1].rstrip()
    return f"{inside}{'' if inside[-1] in '{,' else ','} {pair}{table[len(inside) :]}"

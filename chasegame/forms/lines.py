"""Finds the line of a key. Imported only when there is something to report."""

import re
from bisect import bisect_left
from typing import Any

import toml_rs

from chasegame.forms.source import MOST_DEPTH, Data
from chasegame.forms.spot import Path
from chasegame.words import fold

HEADER = re.compile(r"""\s*(?P<open>\[\[?)(?P<name>[\w\s."'-]+)\]\]?\s*(?:#.*)?$""")


def header_path(name: str) -> tuple[str, ...]:
    return tuple(fold(part.strip().strip("\"'")) for part in name.split(".")[:MOST_DEPTH])


def nesting_slip(text: str) -> tuple[int, str]:
    marks = [sum(map(line.count, "[{.")) * ('"' not in line[:80]) for line in text.split("\n")]
    return marks.index(max(marks)) + 1, f"Lists and tables are nested past the limit of {MOST_DEPTH} deep."


def too_deep(text: str, data: Data) -> tuple[int, str] | None:
    """toml-rs recurses without a limit, so it must not be given a file like this."""
    level: list[Any] = [data]
    for _ in range(MOST_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    return nesting_slip(text) if level else None


class Lines:
    def __init__(self, text: str) -> None:
        try:
            self.nodes = toml_rs.load_with_metadata(text).meta["nodes"]
        except ValueError:  # it refuses a few values that tomli reads, such as 1e999
            self.nodes = {}
        # toml-rs gives no position for a [table], so those are found by their headers.
        self.headers: dict[tuple[str, ...], list[int]] = {}
        for number, line in enumerate(text.split("\n"), 1):
            if header := HEADER.match(line):
                path = header_path(header["name"])
                for length in range(len(path)):
                    self.headers.setdefault(path[: length + 1], []).append(number)

    def of(self, path: Path) -> int:
        """The line of as much of the path as the file has."""
        node: Any = self.nodes
        line = 1
        names: tuple[str, ...] = ()
        for step in path:
            if isinstance(step, int):
                if isinstance(node, list) and step < len(node):
                    node = node[step]
                elif isinstance(node, dict):  # a lone table in place of a list of them
                    continue
                else:
                    break
            else:
                node = node[0].get("value") if isinstance(node, list) and node else node
                keys = node if isinstance(node, dict) else {}
                spelled = (
                    step if step in keys else next((key for key in keys if fold(key) == fold(step)), None)
                )
                if spelled is None:
                    break
                node, names = keys[spelled], (*names, fold(step))
            if own := _own_line(node):
                line, node = own, node.get("value")
            else:
                line = self._table_line(node, names, line)
        return line

    def _table_line(self, node: Any, names: tuple[str, ...], after: int) -> int:
        headers = self.headers.get(names, [])
        at = bisect_left(headers, after)
        return min([*headers[at : at + 1], *_first_lines(node)], default=after)


def _own_line(node: Any) -> int:
    line = node.get("key_line", node.get("value_line")) if isinstance(node, dict) else None
    return line[0] if isinstance(line, tuple) else line if isinstance(line, int) else 0


def _first_lines(table: Any) -> list[int]:
    for node in table.values() if isinstance(table, dict) else ():
        return [own] if (own := _own_line(node)) else _first_lines(node)
    return []

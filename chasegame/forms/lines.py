"""Finds the line of a key. Imported only when there is something to report."""

import re
from collections.abc import Iterator

import tomli

from chasegame.forms.spot import MOST_DEPTH, Path
from chasegame.words import fold

HEADER = re.compile(r"""\s*(?P<open>\[\[?)(?P<name>[\w\s."'-]+)\]\]?\s*(?:#.*)?$""")
_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*"{3,5}|"(?:[^"\\]|\\.)*"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[][{}=,.\n]|[^][{}=,.#"'\s]+""",
    re.DOTALL,
)


def header_path(name: str) -> tuple[str, ...]:
    return tuple(fold(part.strip().strip("\"'")) for part in name.split(".")[:MOST_DEPTH])


def nesting_slip(text: str) -> tuple[int, str]:
    marks = [sum(map(line.count, "[{.")) * ('"' not in line[:80]) for line in text.split("\n")]
    return marks.index(max(marks)) + 1, f"Lists and tables are nested past the limit of {MOST_DEPTH} deep."


class Lines:
    """The line on which each key, table and item of a list begins, in text that is known to be TOML."""

    def __init__(self, text: str) -> None:
        self.starts: dict[Path, int] = {}
        self.headers: dict[Path, int] = {}  # those of them that have a [header]
        self.line = 1
        self._tokens = self._scan(text)
        self._lengths: dict[Path, int] = {}  # of the lists of [[tables]]
        self._spelled: dict[Path, str] = {}  # each key as it is written, by its folded spelling
        table: Path = ()
        for token in self._tokens:
            if token == "[":
                table = self._header()
                self.headers[table] = self.line
            elif token != "\n":
                self._pair(table, token)

    def of(self, path: Path) -> int:
        """The line of as much of the path as the file has."""
        found: Path = ()
        for step in path:
            if isinstance(step, str) and (*found, step) not in self.starts:
                if (*found, 0) in self.starts:  # a list in place of a lone table
                    found += (0,)
                step = self._spelled.get((*found, fold(step)), step)
            if (*found, step) in self.starts:
                found += (step,)
            elif isinstance(step, str) or (*found, 0) in self.starts:
                break
        return self.starts.get(found, 1)

    def _scan(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if token[0] != "#":
                yield token
                self.line += token.count("\n")

    def _enter(self, path: Path, token: str) -> Path:
        name = tomli.loads(f"key = {token}")["key"] if token[0] in "\"'" else token
        self._spelled.setdefault((*path, fold(name)), name)
        self.starts.setdefault((*path, name), self.line)
        return (*path, name)

    def _header(self) -> Path:
        path: Path = ()
        repeats = False
        while (token := next(self._tokens)) != "]":
            if token == "[":
                repeats = True
            elif token != ".":
                path = self._enter((*path, self._lengths[path] - 1) if path in self._lengths else path, token)
        if repeats:
            next(self._tokens)
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path += (self._lengths[path] - 1,)
            self.starts[path] = self.line
        return path

    def _pair(self, path: Path, token: str) -> str:
        while token != "=":
            path = path if token == "." else self._enter(path, token)
            token = next(self._tokens)
        return self._value(path, next(self._tokens))

    def _value(self, path: Path, token: str) -> str:
        """Reads the value that starts with this token, and returns the token after it."""
        closer, count = {"[": "]", "{": "}"}.get(token), 0
        if closer is None:
            while token not in (",", "]", "}", "\n"):
                token = next(self._tokens, "\n")
            return token
        token = next(self._tokens)
        while token != closer:
            if token in (",", "\n"):
                token = next(self._tokens)
            elif closer == "}":
                token = self._pair(path, token)
            else:
                self.starts[*path, count] = self.line
                token, count = self._value((*path, count), token), count + 1
        return next(self._tokens, "\n")

"""From a file to a checked form, or to every one of its problems with its line."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import tomli

from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.spot import MOST_BYTES, MOST_DEPTH, MOST_PROBLEMS, Data, Overwhelmed, Problem, Spot
from chasegame.words import printable

T = TypeVar("T")
Build = Callable[[Data, Spot], T | None]  # reports to the spot, and may return None if it did


class Finding(NamedTuple):
    file: str
    line: int  # 0 if it is about the file as a whole
    severity: str  # error or warning
    message: str
    source: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.severity}: {self.message}" + (f"\n    {self.source}" if self.source else "")


class Invalid(Refused):
    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def gather(work: Callable[[Spot], T], root: Form | None = None) -> tuple[T | None, list[Problem]]:
    spot = Spot((), [], root)
    with suppress(Overwhelmed):
        return work(spot), spot.problems
    return None, [*spot.problems, Problem((), f"The check stopped at its limit of {MOST_PROBLEMS} problems.")]


def checked(name: str, data: Data, form: Form, build: Build[T]) -> T:
    """For data that has no file, such as the scenario in a save."""
    built, problems = gather(lambda spot: build(data, spot), form)
    if built is None or problems:
        places = [".".join(map(str, problem.path)) or "top" for problem in problems]
        raise Invalid(
            [
                Finding(_plain(f"{name} ({place})"), 0, "error", _plain(problem.message))
                for place, problem in zip(places, problems, strict=True)
            ]
        )
    return built


class Source:
    """A TOML file that should fit one of `forms`. Slips of syntax are noted, and read past if they can be."""

    def __init__(self, path: Path, *forms: Form) -> None:
        self.path, self.lines = path, list[str]()
        self.slips: list[Finding] = []
        self.muted: set[int] = set()  # lines whose value could not be made out
        self.text = self._read()
        self.lines = self.text.split("\n")
        try:
            self.data: Data = tomli.loads(self.text)
        except (ValueError, RecursionError):
            from chasegame.forms.syntax import mend

            mended = mend(self.text, forms)
            self.slips = [self._finding(line, message) for line, message in sorted(mended.slips)]
            if mended.data is None:
                raise Invalid(self.slips) from None
            self.text, self.data, self.muted = mended.text, mended.data, mended.muted

    def meant_as(self, form: Form) -> "Source":
        """Once its kind is known. Only the advice on slips of syntax depends on that."""
        return Source(self.path, form) if self.slips else self

    def _read(self) -> str:
        try:
            with self.path.open("rb") as file:
                raw = file.read(MOST_BYTES + 1)
        except OSError as cause:
            raise self._refusal(0, f"It cannot be read: {cause.strerror}.") from None
        if len(raw) > MOST_BYTES:
            raise self._refusal(0, f"It is larger than the limit of {MOST_BYTES // 10**6} MB.")
        advice = "The file is not in UTF-8. In your editor, use Save As and choose the UTF-8 encoding."
        if b"\0" in raw:  # UTF-16 can pass for UTF-8 with every other character missing
            raise self._refusal(1, advice)
        try:
            return raw.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as cause:
            raise self._refusal(cause.object.count(b"\n", 0, cause.start) + 1, advice) from None

    def _refusal(self, line: int, message: str) -> Invalid:
        return Invalid([self._finding(line, message)])

    def _finding(self, line: int, message: str, severity: str = "error") -> Finding:
        source = self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""
        source = source if len(source) <= 160 else f"{source[:157]}..."
        return Finding(_plain(str(self.path)), line, severity, _plain(message), _plain(source))

    def findings(self, problems: Iterable[Problem], severity: str = "error") -> list[Finding]:
        """In the order of the file."""
        if not (problems := list(problems)):
            return []
        from chasegame.forms.lines import Lines, nesting_slip

        if _too_deep(self.data):
            return [self._finding(*nesting_slip(self.text))]
        lines = Lines(self.text)
        found = []
        for path, message in problems:
            finding = self._finding(lines.of(path), message, severity)
            found.append(finding if path else finding._replace(source=""))
        return sorted((each for each in dict.fromkeys(found) if each.line not in self.muted), key=_line)

    def warnings(self, warn: Callable[[Spot], None]) -> list[Finding]:
        return self.findings(gather(warn)[1], "warning")

    def checked(self, form: Form, build: Build[T]) -> T:
        built, problems = gather(lambda spot: build(self.data, spot), form)
        if built is None or problems or self.slips:
            raise Invalid(sorted([*self.slips, *self.findings(problems)], key=_line))
        return built


def _too_deep(data: Data) -> bool:
    level: list[Any] = [data]
    for _ in range(MOST_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    return bool(level)


def _line(finding: Finding) -> int:
    return finding.line


def _plain(text: str) -> str:
    return printable(text).replace("\n", " ")

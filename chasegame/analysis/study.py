"""What self-play has shown of a scenario: the opponents' look-ahead, and the fit behind the coach's chance.

The shipped scenarios come with theirs, from `python -m chasegame.analysis.studying`. For any other, a second
process makes one while the player reads. Look-ahead is only ever a copy of what the opponents would work out
again, so a missing or damaged file changes no move.
"""

import json
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from math import inf
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from chasegame import __version__
from chasegame.analysis.estimate import FEATURES, Estimate
from chasegame.analysis.foresight.outlook import GRAIN
from chasegame.analysis.judge import Judge
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.pondering import pondering, start_behind
from chasegame.engine.budget import Overrun
from chasegame.folders import CONTENT, home, write_whole
from chasegame.levels import Policy
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Scenario

SHIPPED = CONTENT / "studies"
_MOST_CACHED = 100
_LIMBERING = 0.75  # seconds
_PACKAGE = Path(__file__).parent.parent
_PROSE = frozenset({
    "title", "blurb", "intro", "goal", "name", "text", "narration", "label", "labels", "words", "sights",
    "about", "warning", "strength", "weakness", "difficulty", "author", "license", "version", "expect",
    "pronoun", "plural",
})  # fmt: skip


class Matchup(NamedTuple):
    lead: Policy
    pursuers: Policy
    team: int

    @property
    def name(self) -> str:
        return " ".join(map(str, self))


class Findings(NamedTuple):
    rests: list[str] = []
    pages: dict[str, list[int]] = {}  # each pause's value in a situation, or -1
    fits: dict[str, list[float]] = {}  # by matchup

    @classmethod
    def of(cls, judge: Judge, fits: dict[str, list[float]]) -> "Findings":
        pages = judge.outlook.pages()
        rests = sorted({rest for page in pages.values() for rest in page})
        return cls(
            rests, {name: [pages[name].get(rest, -1) for rest in rests] for name in sorted(pages)}, fits
        )

    @classmethod
    def read(cls, path: Path) -> "Findings | None":
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError, zlib.error):
            found = cls(*json.loads(zlib.decompress(path.read_bytes())))
            pages = all(
                len(page) == len(found.rests) and type(sum(page)) is int for page in found.pages.values()
            )
            fits = all(
                len(fit) == FEATURES and all(abs(each) < 1e3 for each in fit) for fit in found.fits.values()
            )
            if pages and fits and all(isinstance(name, str) for name in found.rests):
                return found
        return None

    def packed(self) -> bytes:
        return zlib.compress(json.dumps(self, separators=(",", ":")).encode())

    def page(self, name: str) -> Mapping[str, int]:
        values = zip(self.rests, self.pages.get(name, ()), strict=False)
        return {rest: value for rest, value in values if 0 <= value <= GRAIN}


def _bare(value: object, sheet: bool = False) -> object:
    """Without its prose, so that an author's edits to that cost nothing."""
    if isinstance(value, list):
        return [_bare(each, sheet) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _bare(each, sheet or key in sets.forms())
        for key, each in value.items()
        if sheet or key not in _PROSE
    }


def stamp(*parts: object) -> str:
    from hashlib import sha256

    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def shipped_path(scenario: Scenario, rules: str) -> Path:
    return SHIPPED / f"{stamp(rules, _bare(scenario.data))}.study"


class Study:
    def __init__(self, scenario: Scenario, rules: str) -> None:
        self.scenario, self.rules, self.opponents = scenario, rules, Opponents(scenario, rules)
        self.judge, self.deadline = self.opponents.judge, self.opponents.judge.outlook.deadline
        self.judge.outlook.known = lambda name: self.findings.page(name)
        self._stiff = self.judge.scope.slow
        self._making: dict[Matchup, Timer] = {}

    @cached_property
    def findings(self) -> Findings:
        return (
            Findings.read(shipped_path(self.scenario, self.rules)) or Findings.read(self.cached) or Findings()
        )

    @cached_property
    def is_ready(self) -> bool:
        """Whether opponents can decide at once. The cache is left out, so that it changes no figure."""
        return not self.judge.scope.slow or shipped_path(self.scenario, self.rules).exists()

    @cached_property
    def cached(self) -> Path:
        parts = ("analysis", "engine", "rules")
        code = [
            zlib.crc32(path.read_bytes())
            for part in parts
            for path in sorted((_PACKAGE / part).rglob("*.py"))
        ]
        return home() / "cache" / f"{stamp(__version__, code, self.rules, _bare(self.scenario.data))}.study"

    def estimate(self, matchup: Matchup) -> Estimate | None:
        weights = self.findings.fits.get(matchup.name)
        return Estimate(self.judge, matchup.team, weights) if weights else None

    def begin(self, matchup: Matchup) -> None:
        """In a moment, so as not to hold up the first prompt."""
        if matchup not in self._making:
            self._making[matchup] = timer = Timer(0.05, self.make, [matchup])
            start_behind(timer)

    def limber_up(self, chase: Chase, since: float) -> None:
        """With much to work out and no study of it, some is done now, so that no one wait is long.

        `since` is when this wait began. The work is only done early, so it can be limited by time.
        """
        if self._stiff and not (self.findings.pages or chase.ending):
            self.deadline.at = since + _LIMBERING
            with suppress(Overrun):
                self.judge.prepare(chase)
                self._stiff = False
            self.deadline.at = inf

    def pondering(self, work: Callable[[], None]) -> AbstractContextManager[None]:
        return pondering(self.deadline, work)

    def make(self, matchup: Matchup, at_once: bool = False) -> None:
        """The other process sends its look-ahead, then a first fit, and unless `at_once` a better one."""
        if not self.estimate(matchup):  # a shipped study covers only good play
            self.findings = Findings.read(self.cached) or self.findings
        if self.estimate(matchup):
            return
        from subprocess import DEVNULL, PIPE, Popen

        command = [sys.executable, "-P", "-m", "chasegame.analysis.studying", "-"]
        with (
            suppress(OSError, ValueError),
            Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True) as child,
        ):
            assert child.stdin and child.stdout
            print(
                json.dumps([self.scenario.id, self.scenario.data, self.rules, matchup]),
                file=child.stdin,
                flush=True,
            )
            for line in child.stdout:
                rests, pages, fits = json.loads(line)
                self.findings = Findings(rests, pages, self.findings.fits | fits)
                self._keep()
                if at_once and fits:
                    break

    def _keep(self) -> None:
        with suppress(OSError):
            write_whole(self.cached, self.findings.packed())
            by_age = sorted(self.cached.parent.iterdir(), key=lambda each: each.stat().st_mtime)
            for old in by_age[:-_MOST_CACHED]:
                old.unlink()

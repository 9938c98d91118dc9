"""Keeps what the opponents have worked out about a scenario, so that only its first game has to wait.

It is only ever a copy of what they would work out again, so a missing or damaged file is simply ignored.
"""

import json
from contextlib import suppress
from pathlib import Path
from threading import Timer
from zlib import crc32

from chasegame import __version__
from chasegame.analysis.judge import Judge
from chasegame.analysis.outlook import Known
from chasegame.folders import home, write_whole
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Scenario
from chasegame.saves import sealed

_MOST_FILES = 100
_PACKAGE = Path(__file__).parent.parent


def _sound(known: object) -> bool:
    return isinstance(known, dict) and all(
        isinstance(page, dict)
        and all(type(value) is float and 0 <= value <= 1.001 for value in page.values())
        for page in known.values()
    )


class Cache:
    def __init__(self, judge: Judge, scenario: Scenario, rules: str) -> None:
        self.judge, self.scenario, self.rules = judge, scenario, rules
        self.judge.outlook.read = self._read
        self._written, self._begun = 0, False

    def prepare(self, chase: Chase) -> None:
        """Let the opponents and the coach think while the player reads the first prompt."""
        if self._begun or chase.ending:
            return
        self._begun = True

        def think() -> None:
            self.judge.chance(chase)
            self.write()

        thinking = Timer(0.05, think)
        thinking.daemon = True
        thinking.start()

    def _path(self) -> Path:
        """Named for all that the values depend on: the scenario, the rule set and the code."""
        from hashlib import sha256

        code = sorted(
            path for part in ("analysis", "engine", "rules") for path in (_PACKAGE / part).rglob("*.py")
        )
        stamps = [crc32(path.read_bytes()) for path in code]
        name = sha256(
            json.dumps([__version__, stamps, self.rules, self.scenario.data], sort_keys=True).encode()
        ).hexdigest()
        return home() / "cache" / f"{name[:24]}.cache"

    def _read(self) -> Known:
        with suppress(OSError, ValueError, RecursionError):
            first, _, body = self._path().read_text(encoding="utf-8").partition("\n")
            if first + "\n" == sealed.stamp(body):
                known: Known = json.loads(body)
                if _sound(known):
                    return known
        return {}

    def write(self) -> None:
        outlook = self.judge.outlook
        with self.judge.lock, suppress(OSError):
            if outlook.learned > self._written:
                self._written, path = outlook.learned, self._path()
                body = json.dumps(outlook.known)
                write_whole(path, sealed.stamp(body) + body)
                by_age = sorted(path.parent.glob("*.cache"), key=lambda each: each.stat().st_mtime)
                for old in by_age[:-_MOST_FILES]:
                    old.unlink()

"""`show`."""

import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from chasegame.errors import Refused
from chasegame.modes.chase import saving
from chasegame.modes.gm import players
from chasegame.modes.gm.session import GmSession
from chasegame.modes.shown import Info
from chasegame.saves import folder, sealed
from chasegame.story.shown import Line, Track
from chasegame.ui.driver import open_screen
from chasegame.ui.screen import Screen

_PAUSE = 0.2  # seconds between looks at the saves


def show(args: Namespace) -> int:
    follow, named = args.follow or sys.stdout.isatty(), args.save and folder.find(args.save)
    window, tables = _Window(open_screen(args.plain, args.json)), _Tables()
    if not (session := tables.changed(named)):
        if named or not follow:
            raise Refused(
                f"{named} is not a table's save."
                if named
                else "No table has been saved yet. Start one with `chasegame table`."
            )
        window.screen.show(Info("Waiting for a table to begin. Ctrl-C closes this."))
    with suppress(KeyboardInterrupt):
        while session or follow:
            if session:
                window.update(session)
            sys.stdout.flush()
            if not follow:
                break
            time.sleep(_PAUSE)
            session = None
            with suppress(Refused):  # deleted, or spoilt: the next save puts that right
                session = tables.changed(named)
    return 0


class _Tables:
    def __init__(self) -> None:
        self._seen: tuple[Path, str] | None = None
        self._others: set[tuple[float, Path]] = set()  # saves that are no table's

    def changed(self, named: Path | None) -> GmSession | None:
        """The table, if it is not as it last was."""
        for found in [(0.0, named)] if named else folder.newest_first():
            if (version := (path := found[1], folder.first_line(path))) == self._seen:
                return None
            if found not in self._others and (named or folder.is_save(path)):
                tables = sealed.unseal(path)
                if tables["kind"].value == "chase" and tables["settings"].get("table", False).value:
                    self._seen = version
                    return GmSession(saving.read(tables))
            self._others.add(found)
        return None


class _Window:
    """It only appends. The track follows the story, whenever it has changed."""

    def __init__(self, screen: Screen) -> None:
        self.screen, screen.pages = screen, False
        self._table: tuple[str, int] | None = None
        self._story: Sequence[Line] = ()
        self._position: Sequence[Track | Line] = ()

    def update(self, session: GmSession) -> None:
        story, position = players.story(session.record), players.position(session)
        if (table := (session.record.scenario.id, session.settings.seed)) != self._table:
            self._table, self._story, self._position = table, (), ()
        same = len([*takewhile(bool, map(Line.__eq__, story, self._story))])
        fresh = story[same:]
        if same < len(self._story) or not same:
            rounds = [at for at, line in enumerate(story) if line.kind == "round"]
            start = rounds[-1] if rounds[1:] else 1
            self.screen.show(Info("The game master goes back a little.") if same else story[0])
            fresh = story[max(same, start) :] if same else story[start:]
        anew = same < len(self._story) or len(position) < len(self._position)
        changed = [each for each in position if anew or each not in self._position]
        for each in (*(line for line in fresh if line.kind != "round"), *changed):
            self.screen.show(each)
        self.screen.flush()
        self._story, self._position = story, position

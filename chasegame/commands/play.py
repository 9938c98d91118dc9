"""`play` and `load`."""

from argparse import Namespace
from pathlib import Path

from chasegame.commands.settings import chosen
from chasegame.forms.source import Source
from chasegame.modes.chase import saving
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.solo import Solo
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Audience
from chasegame.saves import folder, sealed
from chasegame.scenario import library
from chasegame.scenario.loader import SCENARIO
from chasegame.ui.driver import drive, open_screen


def play(args: Namespace) -> int:
    source = Source(library.locate(args.scenario), SCENARIO)
    if library.is_adventure(source):
        from chasegame.commands import adventure

        return adventure.play(args, source)
    scenario, seat = library.opened(args.scenario, source), args.seat
    if args.party:
        from chasegame.scenario.party import bring

        scenario, seat = bring(scenario, args.party, seat), None
    player = library.seat_for(scenario, seat)
    settings = chosen(args, library.rules_for(scenario, args.rules), player)
    screen = open_screen(args.plain, args.json)
    drive(Solo(screen.audience, Record(scenario, settings)), screen)
    return 0


def _resumed(audience: Audience, path: Path) -> Mode:
    tables = sealed.unseal(path)
    if tables["kind"].among(folder.KINDS) == "adventure":
        from chasegame.modes.adventure.mode import AdventureMode
        from chasegame.modes.adventure.saving import read

        return AdventureMode(audience, read(tables), path)
    if (record := saving.read(tables)).settings.table:
        from chasegame.modes.gm.mode import GmMode
        from chasegame.modes.gm.session import GmSession

        return GmMode(audience, GmSession(record), path)
    return Solo(audience, record, path)


def load(args: Namespace) -> int:
    path, screen = folder.find(args.save), open_screen(args.plain, args.json)
    drive(_resumed(screen.audience, path), screen)
    return 0

"""`play` and `load`."""

from argparse import Namespace
from pathlib import Path

from chasegame.commands.settings import chosen
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.solo import Solo
from chasegame.modes.loading import saved_game
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Audience
from chasegame.saves import folder
from chasegame.scenario import library
from chasegame.ui.driver import drive, open_screen


def play(args: Namespace) -> int:
    source = library.source_of(args.scenario)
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
    if not isinstance(game := saved_game(path), Record):
        from chasegame.modes.adventure.mode import AdventureMode

        return AdventureMode(audience, game, path)
    if game.settings.table:
        from chasegame.modes.gm.mode import GmMode
        from chasegame.modes.gm.session import GmSession

        return GmMode(audience, GmSession(game), path)
    return Solo(audience, game, path)


def load(args: Namespace) -> int:
    path, screen = folder.find(args.save), open_screen(args.plain, args.json)
    drive(_resumed(screen.audience, path), screen)
    return 0

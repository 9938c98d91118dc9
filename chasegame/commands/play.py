"""`play` and `load`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from chasegame.commands.settings import chosen
from chasegame.forms.source import Source
from chasegame.play.record import Record
from chasegame.play.session import Session
from chasegame.saves import chases, folder, sealed
from chasegame.saves.keeper import Keeper
from chasegame.scenario import library
from chasegame.scenario.loader import SCENE
from chasegame.stored import Stored
from chasegame.ui.evening import play_on
from chasegame.ui.loop import Play
from chasegame.ui.screens.screen import Screen, open_screen


def play(args: Namespace) -> int:
    source = Source(library.locate(args.scenario), SCENE)
    if library.is_adventure(source):
        from chasegame.commands import adventure

        return adventure.play(args, source.path)
    scenario, seat = library.opened(args.scenario, source), args.seat
    if args.party:
        from chasegame.scenario.party import bring

        scenario, seat = bring(scenario, args.party, seat), None
    player = library.seat_for(scenario, seat)
    settings = chosen(args, library.rules_for(scenario, args.rules), player)
    play_on(
        Play(open_screen(args.plain, args.json), Session(Record(scenario, settings)), Keeper(scenario.id))
    )
    return 0


def _resumed(screen: Screen, tables: Stored, path: Path) -> Callable[[], None]:
    """Sets the scene, and returns what plays on."""
    if tables["kind"].read(str, folder.KINDS) == "adventure":
        from chasegame.commands import adventure

        return adventure.resumed(screen, tables, path)
    if (record := chases.read(tables)).settings.table:
        from chasegame.commands import table

        return table.resumed(screen, record, path)
    session = Session(record)
    game = Play(screen, session, Keeper(session.record.scenario.id, path))
    game.recap()
    return lambda: play_on(game)


def load(args: Namespace) -> int:
    path = folder.find(args.save)
    screen = open_screen(args.plain, args.json)
    _resumed(screen, sealed.unseal(path), path)()
    return 0

"""`play` and `load`."""

from argparse import Namespace
from pathlib import Path

from chasegame.engine.seeds import fresh_seed
from chasegame.engine.table import NOBODY
from chasegame.forms.source import Source
from chasegame.play.record import Record, Settings
from chasegame.play.session import Session
from chasegame.saves import chases, folder, sealed
from chasegame.saves.keeper import Keeper
from chasegame.scenario import library
from chasegame.scenario.loader import SCENE, Scenario
from chasegame.ui.evening import play_on
from chasegame.ui.loop import Play
from chasegame.ui.screen import Screen, open_screen


def start(screen: Screen, scenario: Scenario, settings: Settings) -> None:
    play_on(Play(screen, Session(Record(scenario, settings)), Keeper(scenario.id)))


def play(args: Namespace) -> int:
    if library.is_adventure(Source(path := library.locate(args.scenario), SCENE)):
        from chasegame.commands import adventure

        return adventure.play(args, path)
    scenario, seat = library.find(args.scenario), args.seat
    if args.party:
        from chasegame.scenario.party import bring

        scenario, seat = bring(scenario, args.party, seat), None
    settings = Settings(
        library.rules_for(scenario, args.rules),
        fresh_seed() if args.seed is None else args.seed,
        lead=args.lead or args.level,
        pursuers=args.pursuers or args.level,
        manual=args.dice == "manual",
    )
    player = library.seat_for(scenario, seat)
    start(open_screen(args.plain, args.json), scenario, settings.seated(NOBODY if args.watch else player))
    return 0


def resume(screen: Screen, path: Path) -> None:
    if (tables := sealed.unseal(path))["kind"] == "adventure":
        from chasegame.commands import adventure

        adventure.resume(screen, tables, path)
        return
    if (record := chases.read(tables)).settings.table:
        from chasegame.commands import table

        table.resume(screen, record, path)
        return
    session = Session(record)
    game = Play(screen, session, Keeper(session.record.scenario.id, path))
    game.recap()
    play_on(game)


def load(args: Namespace) -> int:
    path = folder.find(args.save)
    resume(open_screen(args.plain, args.json), path)
    return 0

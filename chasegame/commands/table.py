"""`table`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chasegame.commands.rules import rule_set_named
from chasegame.engine.seeds import fresh_seed
from chasegame.errors import Misuse, Refused
from chasegame.forms.source import Source
from chasegame.play.overrides import Override
from chasegame.play.record import Record, Settings
from chasegame.referee import naming
from chasegame.referee.session import TableSession
from chasegame.saves.keeper import Keeper
from chasegame.scenario import library, party
from chasegame.scenario.loader import Scenario
from chasegame.ui import table_setup
from chasegame.ui.screens.screen import Quit, Screen, open_screen
from chasegame.ui.table import TablePlay

_WELCOME = "Lines that start with {} are for reading aloud. Type help for what you can override."


def _scenario(screen: Screen, args: Namespace) -> tuple[Scenario, str]:
    if args.scenario:
        scenario = library.find(args.scenario)
        if args.party:
            scenario = party.bring(scenario, args.party, args.seat)
        return scenario, library.rules_for(scenario, args.rules)
    wanted = args.rules and rule_set_named(args.rules)
    scenario = table_setup.ask_chase(screen, args.party)
    return scenario, library.rules_for(scenario, wanted or table_setup.ask_rules(screen, scenario.scene))


def _people(screen: Screen, scenario: Scenario, args: Namespace) -> list[int]:
    scene = scenario.scene
    if args.people is not None:
        try:
            return naming.runners(scene, args.people)
        except Refused as problem:
            raise Misuse(f"--people: {problem}") from None
    if args.party:
        ids = [each.id for each in party.from_source(Source(args.party, party.PARTY)).runners]
        return [who for who, runner in enumerate(scene.cast) if runner.id in ids]
    side = [who for who in range(len(scene.cast)) if scene.side_of(who) == scene.side_of(scene.seat)]
    return table_setup.ask_people(screen, scene, side)


def table(args: Namespace) -> int:
    if args.seat and not (args.scenario and args.party):
        raise Misuse("--as is the seat that a party takes, so it needs a scenario and --with. Try --people.")
    screen = open_screen(args.plain, args.json)
    with suppress(Quit):
        scenario, rules = _scenario(screen, args)
        settings = Settings(
            rules,
            fresh_seed() if args.seed is None else args.seed,
            people=tuple(_people(screen, scenario, args)),
            lead=args.level,
            pursuers=args.level,
            table=True,
        )
        session = TableSession(Record(scenario, settings))
        session.override([Override("dice", value=args.dice)])
        if not screen.scripted:
            screen.info(_WELCOME.format(screen.aloud))
        TablePlay(screen, session, Keeper(scenario.id)).host()
    return 0


def resumed(screen: Screen, record: Record, path: Path) -> Callable[[], None]:
    play = TablePlay(screen, TableSession(record), Keeper(record.scenario.id, path))
    play.recap()
    return play.host

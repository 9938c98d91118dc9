"""What `play`, `load`, `export` and `review` do with an adventure."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from chasegame.adventure import export, loader, saving
from chasegame.adventure.journey import Journey
from chasegame.adventure.plot import PLOT
from chasegame.commands.settings import chosen
from chasegame.errors import Misuse
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Source
from chasegame.stored import Stored
from chasegame.ui.adventure import Telling
from chasegame.ui.adventure_chase import review_all
from chasegame.ui.screens.screen import Screen, open_screen
from chasegame.words import fold, printable


def play(args: Namespace, path: Path) -> int:
    adventure = loader.from_source(Source(path, PLOT))
    plot = adventure.plot
    characters = {character.id: character for character in plot.characters}
    if args.party:
        raise Misuse(f"{plot.title} has characters of its own. Leave out --with, and pick one with --as.")
    if args.rules and fold(args.rules) != plot.rules:
        raise Misuse(f"{plot.title} is played under {plot.rules} only. Leave out --rules.")
    if args.seat and fold(args.seat) not in characters:
        advice = suggestion(args.seat, characters)
        raise Misuse(f"{plot.title} has no character called {printable(args.seat)}. {advice}")
    journey = Journey(adventure, chosen(args, plot.rules, 0))
    if args.seat:
        journey.choose(characters[fold(args.seat)])
    Telling(open_screen(args.plain, args.json), journey).run()
    return 0


def resumed(screen: Screen, tables: Stored, path: Path) -> Callable[[], None]:
    return Telling(screen, saving.read(tables), path).run


def story(tables: Stored, dice: bool) -> str:
    return export.story(saving.read(tables), dice)


def review(screen: Screen, tables: Stored) -> None:
    review_all(screen, saving.read(tables))

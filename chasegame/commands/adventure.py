"""What `play` does with an adventure."""

from argparse import Namespace
from pathlib import Path

from chasegame.commands.settings import chosen
from chasegame.errors import Misuse
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Source
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.mode import AdventureMode
from chasegame.modes.adventure.plot import PLOT
from chasegame.ui.driver import drive, open_screen
from chasegame.words import fold, printable


def play(args: Namespace, path: Path) -> int:
    return begin(args, loader.from_source(Source(path, PLOT)))


def begin(args: Namespace, adventure: loader.Adventure) -> int:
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
    screen = open_screen(args.plain, args.json)
    drive(AdventureMode(screen.audience, journey), screen)
    return 0

"""What `play`, `preview` and `simulate` do with an adventure."""

import json
from argparse import Namespace
from contextlib import suppress

from chasegame.errors import Misuse, Refused
from chasegame.forms.kinds import suggestion
from chasegame.forms.source import Source
from chasegame.levels import DEFAULT_LEVEL, Level
from chasegame.modes.adventure import loader
from chasegame.modes.adventure.plot import PLOT, Character
from chasegame.ui.output import complain, for_shell, say
from chasegame.words import fold, printable

_JOURNEYS, _FEWEST, _MOST = 600, 100, 400  # by default: divided by the number of chases, and within these
_HASTY = f"""\
This adventure is large, so rookies played it and no thing was weighed.
For good play and each thing's worth, add --lead {DEFAULT_LEVEL} and allow minutes."""


def _opened(args: Namespace, source: Source) -> tuple[loader.Adventure, Character | None]:
    adventure = loader.from_source(source.meant_as(PLOT))
    return adventure, _character(args, adventure)


def _character(args: Namespace, adventure: loader.Adventure) -> Character | None:
    plot = adventure.plot
    characters = {character.id: character for character in plot.characters}
    if args.party:
        raise Misuse(f"{plot.title} has characters of its own. Leave out --with, and pick one with --as.")
    if args.rules and fold(args.rules) != plot.rules:
        raise Misuse(f"{plot.title} is played under {plot.rules} only. Leave out --rules.")
    if args.seat and fold(args.seat) not in characters:
        advice = suggestion(args.seat, characters)
        raise Misuse(f"{plot.title} has no character called {printable(args.seat)}. {advice}")
    return characters[fold(args.seat)] if args.seat else None


def play(args: Namespace, source: Source) -> int:
    return begin(args, loader.from_source(source.meant_as(PLOT)))


def begin(args: Namespace, adventure: loader.Adventure) -> int:
    from chasegame.commands.settings import chosen
    from chasegame.modes.adventure.journey import Journey
    from chasegame.modes.adventure.mode import AdventureMode
    from chasegame.ui.driver import drive, open_screen

    character = _character(args, adventure)
    journey = Journey(adventure, chosen(args, adventure.plot.rules, 0))
    if character:
        journey.choose(character)
    screen = open_screen(args.plain, args.json)
    drive(AdventureMode(screen.audience, journey), screen)
    return 0


def preview(args: Namespace, source: Source) -> int:
    from chasegame.modes.adventure.preview import AdventurePreview

    adventure, character = _opened(args, source)
    for depth, text in AdventurePreview(adventure, character or adventure.plot.characters[0]).rows():
        say("  " * depth + text)
    return 0


def simulate(args: Namespace, source: Source) -> int:
    from chasegame.modes.adventure import report
    from chasegame.modes.adventure.playtest import Playtest, Trip, is_large
    from chasegame.ui.progress_bar import progress_bar

    if args.vary is not None:
        raise Misuse("--vary sweeps a scenario's number. Name one chase's file in place of the adventure.")
    adventure, character = _opened(args, source)
    plot = adventure.plot
    hasty = not (args.lead or args.pursuers) and is_large(plot)
    level: Level = "rookie" if hasty else DEFAULT_LEVEL
    trip = Trip(args.lead or level, args.pursuers or level, character.id if character else "")
    runs = args.runs or max(_FEWEST, min(_MOST, _JOURNEYS // len(plot.chases)))
    test, weighs, finished = Playtest(adventure, trip, args.cores), not (args.quick or hasty), False
    total = runs + (len(plot.things) if weighs else 0)
    with suppress(KeyboardInterrupt), progress_bar("Travelling", total, args.plain) as advance:
        for done in test.run(runs, args.seed, weighs):
            advance(done)
        finished = True
    if not test.log.runs:
        raise Refused("Stopped before any journey had finished.")
    if not finished:
        complain("Stopped early. This is the report so far.")
    data = report.as_data(test)
    replay = for_shell(args.scenario, *(["--as", trip.character] if character else []))
    text = json.dumps(data) if args.json else "\n".join(report.as_text(plot.title, data, replay, args.full))
    say(text, wrap=not args.json)
    if hasty and not args.json:
        say(_HASTY)
    return 0

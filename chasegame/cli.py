"""The command line. It imports a command's code only once that command is chosen."""

import argparse
import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from chasegame import __version__
from chasegame.errors import Refused
from chasegame.levels import DEFAULT_LEVEL, DEFAULT_SEED, LEVELS, POLICIES
from chasegame.ui.output import complain, prepare_streams, use_utf8

Parser = argparse.ArgumentParser
_SETS = "d20, narrative or d6"  # for help only: finding the sets would import them
_MOST_DIGITS = 40


def _seed(text: str) -> int:
    if len(text) <= _MOST_DIGITS and text.removeprefix("-").isdecimal():
        return int(text)
    raise argparse.ArgumentTypeError(f"a seed is a whole number of up to {_MOST_DIGITS} digits")


def _path(text: str) -> Path:
    from chasegame.folders import expanded

    return expanded(text)


def _screen(parser: Parser) -> None:
    parser.add_argument("--plain", action="store_true", help="text that only appends: no colour or redrawing")
    parser.add_argument("--json", action="store_true", help="one JSON object a line, for scripts")


def _scenario(parser: Parser, rules: str = _SETS) -> None:
    parser.add_argument("scenario", help="an id from `chasegame list`, or the path of a file")
    parser.add_argument("--rules", metavar="SET", help=f"{rules}; by default the scenario's own")


def _party(parser: Parser) -> None:
    parser.add_argument("--with", dest="party", type=_path, metavar="FILE", help="bring your own runners")


def _level(parser: Parser) -> None:
    about = "how well the computer plays"
    parser.add_argument("--level", type=str.lower, choices=LEVELS, default=DEFAULT_LEVEL, help=about)


def _policies(parser: Parser) -> None:
    for side in ("lead", "pursuers"):
        about = f"how the computer plays the {side}: {', '.join(POLICIES)}"
        parser.add_argument(f"--{side}", type=str.lower, choices=POLICIES, metavar="POLICY", help=about)


def _playing(play: Parser) -> None:
    play.add_argument("--as", dest="seat", metavar="ID", help="the runner to play")
    play.add_argument("--seed", type=_seed, help="the same seed and moves give the same game")
    _level(play)
    _policies(play)
    play.add_argument(
        "--dice", type=str.lower, choices=("auto", "manual"), help="manual: throw real dice and type them in"
    )
    play.add_argument("--watch", action="store_true", help="the computer plays everyone")
    _screen(play)


def _save(parser: Parser) -> None:
    parser.add_argument(
        "save", nargs="?", help="a name from `chasegame saves`, or a path; the latest by default"
    )


def _output(parser: Parser) -> None:
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write a new file, in UTF-8")


def build_parser() -> Parser:
    top = Parser(
        prog="chasegame",
        description="A solo text adventure of chases. With no command, it opens a menu.",
        epilog="example: chasegame play rooftops",
    )
    top.add_argument("--version", action="version", version=f"chasegame {__version__}")
    top.add_argument("--plain", action="store_true", dest="all_plain", help="text that only appends")
    top.set_defaults(run="menu:menu", plain=False, json=False, party=None)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, about: str, example: str) -> Parser:
        parser = commands.add_parser(
            name, help=about, description=about, epilog=f"example: chasegame {name} {example}"
        )
        parser.set_defaults(run=run)
        return parser

    play = command("play", "play:play", "play a scenario or an adventure", "rooftops --as hask --level ace")
    _scenario(play)
    _party(play)
    _playing(play)

    gauntlet = command("gauntlet", "gauntlet:gauntlet", "run seven generated chases for a score", "--daily")
    gauntlet.add_argument("--daily", action="store_true", help="today's run, the same for everyone")
    gauntlet.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default the first")
    _playing(gauntlet)

    _screen(command("list", "menu:catalogue", "list the scenarios and adventures", "--json"))

    saves = command("saves", "saves:saves", "list or delete saves", "--delete before-the-bridge")
    saves.add_argument("--delete", nargs="+", metavar="SAVE", help="delete these")
    saves.add_argument("--clear", action="store_true", help="delete the autosaves of finished games")
    saves.add_argument("--all", action="store_true", help="list the older autosaves too")
    _screen(saves)

    load = command("load", "play:load", "go on with a saved game", "before-the-bridge")
    review = command("review", "saves:review", "the debrief of a saved chase", "before-the-bridge")
    for parser in (load, review):
        _save(parser)
        _screen(parser)

    export = command("export", "saves:export", "print a saved game's story as Markdown", "--output story.md")
    _save(export)
    export.add_argument("--dice", action="store_true", help="include the rolls")
    export.add_argument(
        "--final", action="store_true", help="leave out a table's rulings, and what they overruled"
    )
    _output(export)

    rules = command("rules", "rules:rules", "look up a rule", "lose them")
    rules.add_argument("topic", nargs="*", help="a topic, a move or any words")
    rules.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default the first")
    rules.add_argument("--reference", action="store_true", help="print the set on one page, as Markdown")
    rules.add_argument("--prep", metavar="WHAT", help="print a prep sheet: of a scenario, a party or a save")
    rules.add_argument(
        "--html", action="store_true", help="one page to print, with a track and players' cards"
    )
    _party(rules)
    rules.add_argument("--as", dest="seat", metavar="ID", help="the seat that the party takes")
    rules.add_argument("--people", metavar="IDS", help="the runners that get a card: ids, all or none")
    rules.add_argument("--all", action="store_true", help="print every set in full, as Markdown")
    _output(rules)
    _screen(rules)

    table = command("table", "table:table", "run a chase for real players", "rooftops --people all")
    table.add_argument("scenario", nargs="?", help="an id or a path; without one, it generates a chase")
    table.add_argument("--rules", metavar="SET", help=_SETS)
    table.add_argument("--people", metavar="IDS", help="the runners that people play: ids, all or none")
    table.add_argument(
        "--dice",
        type=str.lower,
        choices=("players", "manual", "auto"),
        default="players",
        help="whose dice are typed in: people's runners' (the default), everyone's or nobody's",
    )
    _party(table)
    table.add_argument("--as", dest="seat", metavar="ID", help="the seat that the party's first runner takes")
    table.add_argument("--seed", type=_seed, help="the same seed and answers give the same game")
    _level(table)
    _screen(table)

    show = command("show", "show:show", "the players' view of a table, for a second window", "--plain")
    show.add_argument("save", nargs="?", help="a table's save; by default whichever table is the latest")
    show.add_argument(
        "--follow", action="store_true", help="keep following even when the output is no terminal"
    )
    _screen(show)

    tutorial = command("tutorial", "teaching:tutorial", "learn to play a chase, or to run one", "gm")
    tutorial.add_argument("lesson", nargs="*", help="a lesson or a course; by default the next unfinished")
    tutorial.add_argument("--rules", metavar="SET", help=f"that set's course: {_SETS}")
    tutorial.add_argument("--list", action="store_true", help="the lessons, and which you have done")
    _screen(tutorial)

    drill = command("drill", "teaching:drill", "practise a game master's calls", "obstacles")
    drill.add_argument("topic", nargs="*", help="a rulebook topic, a move or a kind of call; by default all")
    drill.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default the first")
    drill.add_argument("--seed", type=_seed, help="the same seed and record give the same questions")
    _screen(drill)

    simulate = command(
        "simulate", "simulate:simulate", "playtest a scenario or an adventure", "rooftops --runs 2000"
    )
    _scenario(simulate, f"{_SETS}; or all, side by side")
    simulate.add_argument("--as", dest="seat", metavar="ID", help="the runner or character to report for")
    simulate.add_argument(
        "--runs", type=int, help="how many (default 1000; fewer for --vary or an adventure)"
    )
    simulate.add_argument(
        "--seed", type=_seed, default=DEFAULT_SEED, help="the same seed gives the same report"
    )
    _party(simulate)
    _policies(simulate)
    simulate.add_argument(
        "--quick", action="store_true", help="skip the boredom check, and what things are worth"
    )
    simulate.add_argument("--full", action="store_true", help="every place, card, exit, stunt and pursuer")
    simulate.add_argument("--vary", metavar="KEY=A..B", help="sweep a number: pursuers.hask.d20.speed=30..60")
    simulate.add_argument("--cores", type=int, metavar="N", default=0, help="default: all of them")
    simulate.add_argument("--plain", action="store_true", help="no bars")
    simulate.add_argument("--json", action="store_true", help="one JSON object")

    tune = command("tune", "tune:tune", "find small changes that balance a scenario", "harbour.toml --write")
    tune.add_argument("scenario", metavar="FILE", help="the path of a file, or an id from `chasegame list`")
    tune.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default every set that it plays under")
    tune.add_argument("--write", action="store_true", help="make the changes, keeping the file's layout")
    tune.add_argument("--budget", type=int, metavar="N", help="the chases to spend (default 12000)")
    tune.add_argument("--cores", type=int, metavar="N", default=0, help="default: all of them")
    tune.add_argument("--plain", action="store_true", help="no progress bar")
    tune.add_argument("--json", action="store_true", help="one JSON object")

    new = command("new", "authoring:new", "start a scenario or an adventure of your own", "harbour")
    new.add_argument("name", help="the file to write; .toml is added")
    new.add_argument("--mode", help="foot (the default), mount, vehicle or ship")
    new.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default the first")
    new.add_argument("--adventure", action="store_true", help="two chases, linked by scenes with choices")
    new.add_argument("--from", dest="copy", metavar="SCENARIO", help="start from a copy of this one")

    generate = command(
        "generate", "generate:generated", "deal a new, fair scenario", "--seed 7 -o seven.toml"
    )
    generate.add_argument("--seed", type=_seed, help="the same seed and pools give the same scenario")
    generate.add_argument("--mode", help="foot, mount, vehicle or ship; by default the seed decides")
    generate.add_argument("--setting", metavar="ID", help="one pool, such as market or debris")
    generate.add_argument("--rules", metavar="SET", help=f"{_SETS}; by default the first")
    generate.add_argument(
        "--side",
        type=str.lower,
        choices=("lead", "pursuers"),
        help="the player's; by default the seed decides",
    )
    _output(generate)

    check = command("check", "authoring:check", "find a scenario's mistakes", "harbour.toml")
    check.add_argument("files", nargs="+", metavar="FILE", help="scenarios, adventures, packs or kits")
    check.add_argument("--simulate", action="store_true", help="also test what its [expect] tables say")
    check.add_argument("--json", action="store_true", help="for editors")

    preview = command("preview", "authoring:preview", "print a file's route and prose", "harbour.toml")
    _scenario(preview)
    preview.add_argument("--as", dest="seat", metavar="ID", help="the runner or character to read it as")

    pack = command(
        "pack", "sharing:pack", "put a scenario or adventure in one file, to share", "harbour.toml"
    )
    pack.add_argument("file", metavar="FILE", help="a scenario or an adventure")
    pack.add_argument("--output", "-o", type=Path, metavar="FILE", help="by default its name, with .chase")
    pack.add_argument("--replace", action="store_true", help="write over an earlier pack")

    install = command("install", "sharing:install", "put a pack or a scenario in your menu", "harbour.chase")
    install.add_argument("file", metavar="FILE", help="a pack, a scenario or an adventure")
    install.add_argument(
        "--as", dest="id", metavar="ID", help="its id in the menu; by default the file's name"
    )
    install.add_argument("--replace", action="store_true", help="write over the one that has this id")

    schema = command("schema", "authoring:schema", "print a scenario file's JSON Schema", "--output s.json")
    schema.add_argument("--adventure", action="store_true", help="an adventure file's instead")
    _output(schema)
    return top


def run(argv: Sequence[str] | None) -> int:
    if "--plain" in (argv or sys.argv):
        os.environ["PYTHON_COLORS"] = "0"  # from 3.14, argparse colours its help
    args = build_parser().parse_args(argv)
    args.plain |= args.all_plain
    if args.json:
        use_utf8(sys.stdin)
    args.dispatch = run  # the menu runs the command that was picked
    module, name = args.run.split(":")
    command = getattr(import_module(f"chasegame.commands.{module}"), name)
    gc.freeze()  # what has been imported stays, so no collection need look through it
    status: int = command(args)
    return status


def _leave(number: int, _: object) -> None:
    """By an exception, so that a half-written draft and any workers are cleared away."""
    raise SystemExit(128 + number)


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    # A reader that has left is no fault: a closed pipe, the same on Windows, or a closed terminal.
    unread = {errno.EPIPE: True, errno.EINVAL: sys.platform == "win32", errno.EIO: sys.stdout.isatty()}
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _leave)
    gc.set_threshold(100_000)  # look-ahead makes many objects that live on, and next to no garbage
    try:
        try:
            return run(argv)
        finally:
            sys.stdout.flush()  # after --help too, which leaves by SystemExit
    except Refused as problem:
        complain(str(problem))
        return problem.status
    except KeyboardInterrupt:
        return 130
    except OSError as cause:
        if cause.filename:
            complain(f"{cause.filename}: {cause.strerror}.")
            return 1
        # Whatever is still buffered has nowhere to go, and flushing it at exit would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if unread.get(cause.errno or 0):
            return 0
        complain(f"chasegame: {cause.strerror}.")
        return 1

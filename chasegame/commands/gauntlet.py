"""`gauntlet`."""

from argparse import Namespace
from datetime import UTC, datetime

from chasegame.commands import adventure
from chasegame.commands.flags import rule_set_named, seed_or_fresh
from chasegame.dealing.gauntlet.hands import TURNS
from chasegame.dealing.gauntlet.kit import PLAN
from chasegame.dealing.gauntlet.run import Run
from chasegame.dealing.shelf import Shelf
from chasegame.errors import Misuse, Refused
from chasegame.modes.adventure import loader
from chasegame.saves import progress
from chasegame.ui.output import complain


def _follow(seed: int | None) -> int:
    """Unless it is given, the seed is one that draws on the other half of the pools from the last run's."""
    chosen = seed_or_fresh(seed)

    def change(runs: dict[str, dict[str, int]]) -> None:
        nonlocal chosen
        if seed is None and "gauntlet" in runs:
            chosen += (runs["gauntlet"].get("turn", 0) + 1 - chosen) % TURNS
        runs["gauntlet"] = {"turn": chosen % TURNS}

    try:
        progress.update("runs", change)
    except Refused as problem:
        complain(str(problem))
    return chosen


def gauntlet(args: Namespace) -> int:
    if args.daily and args.seed is not None:
        raise Misuse("The daily run takes its seed from the date. Leave out --seed or --daily.")
    rules, today = rule_set_named(args.rules), datetime.now(UTC).date()
    seed = today.toordinal() if args.daily else args.seed
    args.seed = seed if args.watch and seed is not None else _follow(seed)
    title = f"{PLAN['title']}, {today}" if args.daily else PLAN["title"]
    data = Run(Shelf(own=not args.daily), rules, args.seed).adventure(title)
    return adventure.begin(args, loader.from_data("gauntlet", data))

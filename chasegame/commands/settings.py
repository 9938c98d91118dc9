"""The flags of `play`, as a game's settings."""

from argparse import Namespace

from chasegame.commands.flags import seed_or_fresh
from chasegame.engine.table import NOBODY
from chasegame.modes.chase.record import Settings
from chasegame.saves import seen


def chosen(args: Namespace, rules: str, player: int) -> Settings:
    return Settings(
        rules,
        seed_or_fresh(args.seed),
        lead=args.lead or args.level,
        pursuers=args.pursuers or args.level,
        manual=args.dice == "manual",
        seen=seen.read() if args.seed is None else (),
    ).seated(NOBODY if args.watch else player)

"""`generate`."""

from argparse import Namespace

from chasegame.commands.flags import one_of, rule_set_named, seed_or_fresh
from chasegame.dealing.generating import generate
from chasegame.dealing.shelf import Shelf
from chasegame.dealing.writing import as_toml
from chasegame.rules.terms import MODES
from chasegame.ui.output import deliver


def generated(args: Namespace) -> int:
    shelf, seed = Shelf(), seed_or_fresh(args.seed)
    rules = rule_set_named(args.rules)
    mode = None if args.mode is None else one_of(MODES, args.mode, "mode")
    setting = None if args.setting is None else one_of(list(shelf.settings), args.setting, "setting")
    flags = {"seed": seed, "mode": mode, "setting": setting, "rules": args.rules and rules, "side": args.side}
    command = " ".join(f"--{name} {value}" for name, value in flags.items() if value is not None)
    scenario = generate(shelf, seed, rules, args.side, mode, setting)
    deliver(f"# From: chasegame generate {command}\n{as_toml(scenario.data)}", args.output)
    return 0

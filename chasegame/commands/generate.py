"""`generate`."""

from argparse import Namespace

from chasegame.commands.authoring import one_of
from chasegame.dealing.generating import generate
from chasegame.dealing.shelf import Shelf
from chasegame.dealing.writing import as_toml
from chasegame.engine.seeds import fresh_seed
from chasegame.rules import sets
from chasegame.rules.terms import MODES
from chasegame.ui.output import deliver


def generated(args: Namespace) -> int:
    shelf, seed = Shelf(), fresh_seed() if args.seed is None else args.seed
    rules = one_of(list(sets.forms()), args.rules, "rule set")
    mode = args.mode and one_of(MODES, args.mode, "mode")
    setting = args.setting and one_of(list(shelf.settings), args.setting, "setting")
    flags = {"seed": seed, "mode": mode, "setting": setting, "rules": args.rules and rules, "side": args.side}
    command = " ".join(f"--{name} {value}" for name, value in flags.items() if value is not None)
    scenario = generate(shelf, seed, rules, args.side, mode, setting)
    deliver(f"# From: chasegame generate {command}\n{as_toml(scenario.data)}", args.output)
    return 0

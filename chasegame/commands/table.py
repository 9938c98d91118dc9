"""`table`."""

from argparse import Namespace

from chasegame.commands.flags import rule_set_named, seed_or_fresh
from chasegame.errors import Misuse
from chasegame.modes.gm.mode import GmMode
from chasegame.modes.gm.setup import Wishes
from chasegame.scenario import library, party
from chasegame.ui.driver import drive, open_screen


def table(args: Namespace) -> int:
    if args.seat and not (args.scenario and args.party):
        raise Misuse("--as is the seat that a party takes, so it needs a scenario and --with. Try --people.")
    scenario = library.find(args.scenario) if args.scenario else None
    if scenario and args.party:
        scenario = party.bring(scenario, args.party, args.seat)
    rules = args.rules if scenario else args.rules and rule_set_named(args.rules)
    seed = seed_or_fresh(args.seed)
    screen = open_screen(args.plain, args.json)
    drive(
        GmMode(
            screen.audience, Wishes(scenario, rules, args.people, args.party, seed, args.level, args.dice)
        ),
        screen,
    )
    return 0

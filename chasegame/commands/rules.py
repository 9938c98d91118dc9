"""`rules`."""

from argparse import Namespace

from chasegame.errors import Misuse
from chasegame.rules import sets
from chasegame.ui import rules_text
from chasegame.ui.output import say
from chasegame.words import fold, listed


def rule_set_named(name: str | None) -> str:
    names = list(sets.forms())
    if name is not None and fold(name) not in names:
        raise Misuse(f"There is no rule set called {name}. Use {listed(names, 'or')}.")
    return fold(name or names[0])


def rules(args: Namespace) -> int:
    say(rules_text.look_up(rule_set_named(args.rules), " ".join(args.topic)))
    return 0

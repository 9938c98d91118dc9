"""A whole scenario from a seed."""

from random import Random

from chasegame.dealing.dealer import Dealer, Order
from chasegame.dealing.shelf import Shelf, playable
from chasegame.engine.seeds import pick
from chasegame.errors import Misuse
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import Side
from chasegame.scenario.loader import from_data

_SIDES: tuple[Side, ...] = ("lead", "lead", "pursuers")


def generate(
    shelf: Shelf,
    seed: int,
    rules: str,
    side: Side | None = None,
    mode: str | None = None,
    name: str | None = None,
) -> Scenario:
    """The seed decides whatever is not given."""
    named = [shelf.settings[name]] if name else [*shelf.settings.values()]
    if mode and not (named := [each for each in named if each.mode == mode]):
        raise Misuse(f"The setting {name} is not for --mode {mode}. Leave out one or the other.")
    if not (settings := [found for each in named if (found := playable(each, rules))]):
        raise Misuse(
            f"The setting {name} needs a lead and two pursuers with {rules} sheets. Try other --rules."
        )
    setting = pick(settings, Random(f"{seed} setting").random())
    side = side or pick(_SIDES, Random(f"{seed} side").random())
    return from_data(
        "generated", Dealer(setting, shelf.tricks(setting.mode), Order(rules, side, seed)).deal()
    )

"""`rules --prep`, for a scenario, a file of runners or a save."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from chasegame.errors import Misuse, Refused
from chasegame.forms.keys import value_of
from chasegame.forms.source import Source
from chasegame.modes.gm import cards, naming
from chasegame.modes.gm.prep import Prep
from chasegame.modes.gm.sheets import inline, page
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.referee import Person
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import GONE
from chasegame.saves import folder
from chasegame.scenario import library, party
from chasegame.scenario.loader import SCENARIO


def prep(args: Namespace, rules: str | None) -> str:
    path = _located(args.prep)
    source = None if folder.is_save(path) else Source(path, SCENARIO, party.PARTY)
    of_runners = source and value_of(source.data, "runners") is not None
    if (args.party or args.seat) and (of_runners or not source or not args.party):
        raise Misuse("--with brings a party into a scenario, and --as says which seat it takes.")
    if of_runners:
        if args.people is not None:
            raise Misuse("Everyone in a file of runners gets a card. Leave out --people.")
        rules, hand = cards.for_file(path, rules)
        return _printed(path.stem, rules, "", hand) if args.html else page([f"# {inline(path.stem)}", *hand])
    chase, usual = _fresh(args, source, rules) if source else _saved(path, rules)
    scenario, rules = chase.scenario, chase.rules.name
    people = [*map(Person, usual)] if args.people is None else naming.flagged(chase, args.people)
    sheet = Prep(scenario, rules, chase).sheet()
    if not args.html:
        return page([sheet, "## Cards", *cards.cards(chase, people)]) if args.people and people else sheet
    bands = [guide_to(rules).band_name(chase, band) for band in guide_to(rules).bands()]
    return _printed(scenario.title, rules, sheet, cards.cards(chase, people), bands)


def _printed(title: str, rules: str, sheet: str, hand: Sequence[str], bands: Sequence[str] = ()) -> str:
    from chasegame.modes.gm.printing import html

    return html(title, rules, sheet, hand, bands)


def _located(name: str) -> Path:
    try:
        return library.locate(name)
    except Refused:
        with suppress(Refused):
            return folder.find(name)
        raise


def _fresh(args: Namespace, source: Source, rules: str | None) -> tuple[Chase, list[int]]:
    scenario = library.opened(args.prep, source)
    scenario = party.bring(scenario, args.party, args.seat) if args.party else scenario
    chase = Chase(scenario, rule_set(library.rules_for(scenario, rules)))
    return chase, naming.usual_people(scenario, args.party)


def _saved(path: Path, rules: str | None) -> tuple[Chase, list[int]]:
    from chasegame.modes.chase.record import Record
    from chasegame.modes.gm.session import GmSession
    from chasegame.modes.loading import saved_game

    if not isinstance(game := saved_game(path), Record):
        raise Refused(f"{path} is a saved adventure. Name one of its scenarios instead.")
    session = GmSession(game)
    if rules not in (None, session.settings.rules):
        raise Misuse(f"That save is played under the {session.settings.rules} rules. Leave out --rules.")
    return session.chase, [
        who for who in session.settings.people if session.chase.runners[who].status != GONE
    ]

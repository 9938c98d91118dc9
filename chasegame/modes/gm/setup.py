"""The few questions before a table's chase."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from chasegame.dealing.dealer import Dealer, Order, entry
from chasegame.dealing.shelf import Shelf
from chasegame.engine.seeds import shuffled
from chasegame.engine.table import NOBODY
from chasegame.errors import Misuse, Refused
from chasegame.forms.keys import id_in, omitting, only, value_of
from chasegame.forms.spot import Data
from chasegame.levels import Level
from chasegame.modes.chase.overrides import Override, PlayedBy, Throwers, Throwing
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.gm import naming
from chasegame.modes.gm.recruiting import Entry, recruit
from chasegame.modes.gm.session import GmSession
from chasegame.modes.mode import Script, answered, select
from chasegame.modes.shown import Prompt, Row
from chasegame.rules import readymade, sets
from chasegame.rules.chase import Chase
from chasegame.rules.parties.state import LEAD
from chasegame.rules.referee import Person
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import MOST_MEMBERS, MOST_RUNNERS, Scenario
from chasegame.rules.terms import Side
from chasegame.scenario import library, party
from chasegame.scenario.loader import from_data
from chasegame.scenario.members import PARTY_MODES
from chasegame.scenario.resolving import OPENING

_FIRST = "market"  # on foot, so that it suits a party
_STAND_IN = ("id", "name", "mode", *sets.forms())


class Wishes(NamedTuple):
    """What the command line has settled. The rest is asked."""

    scenario: Scenario | None
    rules: str | None
    people: str | None
    party: Path | None
    seed: int
    level: Level
    dice: Throwing


def ask_people(scenario: Scenario, rules: str, usual: Sequence[int]) -> Script[list[Person]]:
    sides = ["the lead", *(each.side for each in scenario.pursuers)]
    rows = [Row(runner.id, runner.name, side) for runner, side in zip(scenario.cast, sides, strict=True)]

    def read(text: str) -> list[Person]:
        ids = {str(number): row.command for number, row in enumerate(rows, 1)}
        ids |= {row.command: row.command for row in rows}  # an id may itself be a number
        return naming.anyone(
            Chase(scenario, rule_set(rules)),
            " ".join(ids.get(word, word) for word in text.replace(",", " , ").split()),
        )

    prompt = Prompt(
        "people",
        "Who is played by a person",
        rows,
        ", ".join(scenario.cast[who].id for who in usual),
        footer="Any number of them, or all, or none. The computer plays the rest.",
    )
    return answered(prompt, read)


def _names(entries: Sequence[Data]) -> list[str]:
    return [name for each in entries for name in (id_in(each), value_of(each, "name"))]


def _as_lead(entries: list[Entry]) -> Entry:
    party = {"id": "party", "name": "the party", "mode": entries[0].get("mode", "foot")}
    members = [{"mode": "foot"} | omitting(each, *OPENING) for each in entries]
    return party | {"members": members} if entries[1:] else entries[0]


def _may_join(runner: Entry) -> bool:
    return runner.get("mode", "foot") in PARTY_MODES


def _ask_runners(usual: Sequence[Entry], taken: Sequence[str], leading: bool) -> Script[list[Entry]]:
    """`taken` has an id and a name for each runner so far."""
    models = [*usual, *readymade.runners().values()]

    def read(text: str) -> list[Entry]:
        found: list[Entry] = []
        for part in filter(str.strip, text.split(",")[:MOST_RUNNERS]):
            found.append(recruit(part, models, [*taken, *_names(found)]))
        if any(each.get("side") == "member" for each in found):
            raise Refused("To make a party, name them all as the lead, with commas between.")
        if leading and (not found or any({"range", "side"} & each.keys() for each in found)):
            raise Refused("Name a runner, or several for a party, with no range or side.")
        if leading and found[1:] and (found[MOST_MEMBERS:] or not all(map(_may_join, found))):
            raise Refused(
                f"A party is up to {MOST_MEMBERS}, on foot or mounted. Others can follow as escorts."
            )
        if not leading and all(each.get("side") == "escort" for each in found):
            raise Refused("At least one must give chase.")
        if len(found) + len(taken) // 2 > MOST_RUNNERS:
            raise Refused(f"A chase has at most {MOST_RUNNERS} runners.")
        return found

    rows = [
        Row(each["id"], ": ".join(filter(None, (each["name"], value_of(each, "strength"))))) for each in usual
    ]
    first, last = usual[0]["id"], usual[-1]["id"]
    if leading:
        several = " For a party, give several, with commas between." if _may_join(usual[0]) else ""
        how = f"To name it: {first} as Mira.{several}"
        prompt = Prompt("lead", "Who is in the lead", rows, first, footer=how)
    else:
        how = f"With a range, a side or a name: {last} long, {first} escort as Bo"
        prompt = Prompt(
            "followers", "Who follows", rows, ", ".join(row.command for row in rows[:2]), footer=how
        )
    return answered(prompt, read)


def _ask_rules(runners: Sequence[Data], wanted: str | None) -> Script[str]:
    names = [name for name in sets.forms() if all(value_of(each, name) is not None for each in runners)]
    if not names or wanted not in (None, *names):
        raise Misuse(f"Not all of these runners have a sheet for {wanted or 'the same rule set'}.")
    return wanted or (
        yield from select(Prompt("rules", "Which rules", [Row(name) for name in names], names[0]))
    )


def ask_chase(wishes: Wishes) -> Script[Scenario]:
    """A party takes one side, and only the other is asked for."""
    shelf, path = Shelf(), wishes.party
    brought = party.load(path) if path else party.Brought((), [], (), "")
    taken, modes = _names(brought.entries), {each.mode for each in brought.runners}
    rows = [Row(name, each.about) for name, each in shelf.settings.items() if modes <= {each.mode}]
    if not rows:
        raise Refused("For a generated chase, a party must all travel the same way. Name a scenario instead.")
    usual = next((row for row in rows if row.command == _FIRST), rows[0]).command
    name = yield from select(Prompt("deck", "Where is the chase", rows, usual))
    setting, chance = shelf.settings[name], Random(f"{wishes.seed} runners").random
    leads, hunters = (shuffled(map(entry, each), chance) for each in (setting.leads, setting.pursuers))
    side: Side = "lead"
    if path:
        rows = [Row("flee", "They lead, and keep together"), Row("pursue", "They all give chase")]
        if (yield from select(Prompt("side", "Does the party flee or pursue", rows, "flee"))) == "pursue":
            side = "pursuers"
    # The first of a party holds its seat, and the chase is made fair for that one.
    seat = [only(each, *_STAND_IN) for each in brought.entries[:1]]
    leaders = seat if seat and side == "lead" else (yield from _ask_runners(leads, taken, leading=True))
    others = (
        seat if side == "pursuers" else (yield from _ask_runners(hunters, taken or _names(leaders), False))
    )
    rules = yield from _ask_rules([*leaders, *others, *brought.entries], wishes.rules)
    order = Order(rules, side, wishes.seed, _as_lead(leaders), others, bool(path), brought.skills)
    scenario = from_data(f"table-{name}", Dealer(setting, shelf.tricks(setting.mode), order).deal())
    return party.bring(scenario, path, taken[0]) if path else scenario


def set_up(wishes: Wishes) -> Script[GmSession]:
    scenario = wishes.scenario or (yield from ask_chase(wishes))
    rules = library.rules_for(scenario, wishes.rules)
    people = yield from _people(scenario, rules, wishes)
    level, runners = wishes.level, tuple(who for who, seat in people if not seat)
    session = GmSession(
        Record(scenario, Settings(rules, wishes.seed, NOBODY, runners, level, level, table=True))
    )
    aboard = [Override(PlayedBy(True, seat), who) for who, seat in people if seat]
    if Person(LEAD) not in people and any(map(session.member, people)):  # those who are named decide for it
        others = [each for each in session.characters if session.member(each) and each not in people]
        aboard = [
            Override(PlayedBy(True), LEAD),
            *aboard,
            *(Override(PlayedBy(False, seat), who) for who, seat in others),
        ]
    session.override([Override(Throwers(wishes.dice)), *aboard])
    return session


def _people(scenario: Scenario, rules: str, wishes: Wishes) -> Script[list[Person]]:
    if wishes.people is not None:
        return naming.flagged(Chase(scenario, rule_set(rules)), wishes.people)
    usual = naming.usual_people(scenario, wishes.party)
    return [*map(Person, usual)] if wishes.party else (yield from ask_people(scenario, rules, usual))

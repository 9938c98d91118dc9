"""Checks a lead that is a party. Any value may be None, if it has been reported already."""

from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.pieces import GROUPS
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.scenario.references import cast_of, each, members_of
from chasegame.scenario.resolving import OPENING

PARTY_MODES = ("foot", "mount")
_MODES = (*PARTY_MODES, None)


def has_crew(runner: Entrant) -> list[str]:
    """The rule sets under which it has."""
    return [name for name, sheet in runner.sheets.items() if sheet and sheet.crew]


def may_join(runner: Entrant) -> bool:
    return runner.mode in _MODES and not has_crew(runner)


def check_members(scenario: Scenario, spot: Spot) -> None:
    if not (members := members_of(scenario, spot)):
        return
    lead, here = scenario.lead, spot.at("lead")
    if scenario.catch == "overtake":
        here.at("members").report("A race has no party. Change catch, or make the others escorts.")
    if lead.mode not in _MODES:
        here.at("mode").report("A party is on foot or mounted. A vehicle has crew instead, in its sheet.")
    if len(lead.sheets) == len(sets.forms()):  # as a ready-made has
        here.at("use").report("A party has no sheet of its own. Give each member its own use, or sheets.")
    else:
        for name in lead.sheets:
            here.at(name).report(
                f"A party has no sheet of its own. Give each member one: [lead.members.{name}]."
            )
    taken = dict.fromkeys(GROUPS, "A word for whom")
    taken |= {runner.id: "A runner" for runner, _ in cast_of(scenario, spot)}
    taken |= {thing.id: "A thing" for thing, _ in each(scenario.things, spot)}
    for member, there in members:
        if member.id and member.id in taken:
            there.at("id").report(
                f'{taken[member.id]} already has the id "{member.id}". Give the member its own.'
            )
        if member.mode not in _MODES and lead.mode in _MODES:
            there.at("mode").report(f'A member is on foot or mounted, and this one has mode "{member.mode}".')
        for name in has_crew(member):
            there.at(name, "crew").report("A member has no crew. Make each of them a member too.")
        for name in OPENING:
            if getattr(member, name):
                there.at(name).report(f"A player takes the whole party, so {name} belongs under [lead].")

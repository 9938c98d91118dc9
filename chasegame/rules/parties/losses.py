"""How a party loses a member: to a catch, in a stand, or by leaving it where it fell."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Table
from chasegame.rules.chase import Chase
from chasegame.rules.effects import take_out
from chasegame.rules.endings import end
from chasegame.rules.parties import fronting, orders
from chasegame.rules.parties.fronting import party_of
from chasegame.rules.parties.state import ASSIST, LEAD, LEFT, STOOD, TAKEN, Fate, Given
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.terms import IN, LEADS, MEDIUM, EndingKind

_RULES = {TAKEN: "party-catch", STOOD: "stand", LEFT: "fallen"}


def is_fatal(chase: Chase, members: Sequence[int]) -> bool:
    """Whether the chase is lost with these."""
    cast = chase.scenario.lead.members
    return any(cast[each].vital for each in members) or all(each in members for each in party_of(chase).able)


def lose(chase: Chase, table: Table, members: Sequence[int], fate: Fate, by: int = NOBODY) -> None:
    fatal, before, cast = is_fatal(chase, members), fronting.stored(chase), chase.scenario.lead.members
    party = before
    for member in members:
        party, chase.world = party.without(member, fate), chase.world.without(cast[member].id)
    chase.party = party
    table.tell(f"member-{fate}", LEAD, by, members=tuple(members), rule=_RULES[fate])
    if not chase.outlives(fate, fatal):
        end(chase, table, "wrecked" if fatal and fate == LEFT else "caught", by, "party-endings")
    elif set(party.fallen) - set(before.fallen):
        chase.then(orders.rescue, LEAD)


def prey(chase: Chase) -> list[int]:
    """Whom a catch would take."""
    member = fronting.hindmost(chase)
    return [each for each in (member, party_of(chase).parts[member].load) if each != NOBODY]


def catch(chase: Chase, table: Table, catchers: Sequence[int]) -> None:
    for who in catchers:
        if chase.ending or not party_of(chase).able:
            return
        lose(chase, table, prey(chase), TAKEN, who)
        if chase.ending:
            return
        runner = chase.runners[who]
        if runner.hazard or chase.scenario.pursuers[chase.roles[who] - 1].relentless or chase.is_last(who):
            runner.status, runner.band = IN, MEDIUM
            ways_of(chase.rules.name).let_go(runner)
            table.tell("lets-go", who, band=MEDIUM, rule="prisoners")
        else:
            take_out(chase, who)
            table.tell("carries-off", who, rule="prisoners")


def is_last_able(chase: Chase) -> bool:
    return party_of(chase).able in ([], [party_of(chase).front])


def fall(chase: Chase, table: Table) -> None:
    """A rule has disabled the lead, which means the member at the front. The last stays disabled."""
    party, runner, last = fronting.stored(chase), chase.runners[LEAD], is_last_able(chase)
    member = party.front
    if member in party.able:
        party = party.ordered(Given(member, ASSIST))
        chase.party = party.with_part(member, party.parts[member]._replace(down=True))
        table.tell("member-down", LEAD)
    if not last:
        runner.disabled = False
        if not chase.scenario.lead.members[member].vital:
            runner.downed_by = 0
        ways_of(chase.rules.name).fell(chase)
        chase.then(orders.rescue, LEAD)


def leave_fallen(chase: Chase, table: Table) -> None:
    if fallen := party_of(chase).fallen:
        lose(chase, table, fallen, LEFT)


def doom(chase: Chase) -> EndingKind | None:
    """What leaving the fallen would be, where `caught` is the loss of a member."""
    if not (chase.party and (fallen := chase.party.fallen)):
        return None
    return "wrecked" if is_fatal(chase, fallen) else "caught"


def account(chase: Chase, table: Table, whole: bool) -> None:
    """Tells what became of each. With `whole`, the ending has taken everyone."""
    assert chase.ending
    party, won = party_of(chase), chase.ending.team == LEADS
    groups: dict[str, list[int]] = {}
    for member, part in enumerate(party.parts):
        if not part.fate and whole:
            fate = TAKEN
        elif not part.fate and won:
            fate = "carried" if part.down else "safe"
        else:
            fate = part.fate or ("down" if part.down else "stopped")
        groups.setdefault(fate, []).append(member)
    table.tell("fates", LEAD)
    for fate in ("safe", "carried", "stopped", "down", LEFT, STOOD, TAKEN):
        if fate in groups:
            table.tell(f"fate-{fate}", LEAD, members=tuple(groups[fate]))

"""A party's members, in words."""

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.guide import guide_to
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import AWAY, FIGHT, LEAD, LEFT, STOOD, TAKEN
from chasegame.rules.scenario import Scenario
from chasegame.words import capital, listed

_FATES = {TAKEN: "caught", STOOD: "lost in a stand", LEFT: "left behind", AWAY: "gone another way"}


def by_itself(chase: Chase, member: int) -> Chase:
    """The chase as a guide needs it to describe one member: with that member as the whole of the lead."""
    trial = chase.with_own_lead()
    trial.runners[LEAD], trial.party = fronting.alone(chase, member), None
    return trial


def _harm(chase: Chase, member: int) -> list[str]:
    """Less whatever a guide says of a fresh runner, such as its speed."""
    guide, own = guide_to(chase.rules.name), by_itself(chase, member)
    words, runner = guide.condition(own, LEAD), own.runners[LEAD]
    own.runners[LEAD] = chase.rules.enter(runner.sheet, runner.mode, runner.team, runner.band)
    return [word for word in words if word not in guide.condition(own, LEAD)]


def _state(chase: Chase, member: int) -> list[str]:
    """Nothing for a member who is unhurt and assisting."""
    party, members = fronting.party_of(chase), chase.scenario.lead.members
    part = party.parts[member]
    if part.fate:
        return [_FATES[part.fate]]
    doing = [f"carrying {members[part.load].name}"] if part.load != NOBODY else []
    doing += ["fighting"] if part.order == FIGHT and member in party.running else []
    return [*(["disabled"] if part.down else _harm(chase, member)), *doing]


def _shared(chase: Chase) -> list[str]:
    """What a guide says of the party, and not of the member at its front."""
    own = _harm(chase, fronting.party_of(chase).front)
    return [word for word in guide_to(chase.rules.name).condition(chase, LEAD) if word not in own]


def condition(chase: Chase, who: int) -> list[str]:
    """A guide's words for a runner. For a party, whatever is out of the ordinary about each who is left."""
    if not (chase.party and who == LEAD):
        return guide_to(chase.rules.name).condition(chase, who)
    states = {chase.scenario.lead.members[each].name: _state(chase, each) for each in chase.party.present}
    return [*_shared(chase), *(f"{name}: {listed(words)}" for name, words in states.items() if words)]


def losses(before: Chase, after: Chase) -> list[str]:
    """What has become of each member who has left the party between these two moments."""
    if not (before.party and after.party):
        return []
    members, parts = after.scenario.lead.members, after.party.parts
    return [
        f"{capital(members[at].name)}: {_FATES[parts[at].fate]}."
        for at in before.party.present
        if parts[at].fate
    ]


def sheet(chase: Chase, who: int, only: str = "") -> list[str]:
    """A guide's sheet for a runner. For a party, each member's state and then its sheet."""
    if not (chase.party and who == LEAD):
        return guide_to(chase.rules.name).sheet(chase, who)
    party, members, last = fronting.party_of(chase), chase.scenario.lead.members, fronting.hindmost(chase)
    lines = [capital(", ".join(shared))] if (shared := _shared(chase)) and not only else []
    for at, member in enumerate(members):
        if only not in ("", member.id):
            continue
        carrier = party.carrier(at)
        words = [
            *(["vital"] if member.vital else []),
            *(["hindmost"] if at == last else []),
            *_state(chase, at),
            *([f"carried by {members[carrier].name}"] if carrier != NOBODY else []),
            *(f"will {each.order} next round" for each in party.waiting if each.member == at),
        ]
        lines.append(capital(member.name) + (f": {', '.join(words)}" if words else ""))
        if at in party.present:
            lines += [f"  {line}" for line in guide_to(chase.rules.name).sheet(by_itself(chase, at), LEAD)]
    return lines


def roll_call(scenario: Scenario) -> list[str]:
    """Who is in the party, if there is one, and what losing them means."""
    if not (members := scenario.lead.members):
        return []
    vital = [each.name for each in members if each.vital]
    stakes = f"The chase is lost without {listed(vital, 'or')}." if vital else "Each one lost costs a star."
    return [f"The party: {listed([each.name for each in members])}. The slowest sets the pace. {stakes}"]

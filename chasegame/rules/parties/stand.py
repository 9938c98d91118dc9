"""Stand: one member turns to face those who are near."""

from collections.abc import Sequence

from chasegame.engine.dice import Roll
from chasegame.engine.table import NOBODY, Move, Options, Table, cached_move
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting, losses
from chasegame.rules.parties.fronting import party_of
from chasegame.rules.parties.orders import party_only
from chasegame.rules.parties.state import LEAD, STOOD
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.pieces import Conditions, Result
from chasegame.rules.results import carry_out
from chasegame.rules.terms import SHORT

BANDS = 2
TELLS = ("stands", "comes-through", "member-stood")
_NEAR, _DRIVEN_BACK = Conditions(within=SHORT), Result(whom=("near",), fall_back=BANDS)


def options(chase: Chase, who: int, seat: int) -> Options:
    if reason := party_only(chase, who):
        return reason
    party, members = party_of(chase), chase.scenario.lead.members
    if not party.able[1:]:
        return "The only one who is able cannot stand: somebody has to run."
    if not chase.stands(_NEAR):
        return "A stand needs a pursuer at Short or nearer."
    return [cached_move("stand", NOBODY, members[each].id) for each in party.running]


def roll(chase: Chase, who: int, move: Move) -> Roll[int]:
    return ways_of(chase.rules.name).stand(chase)


def resolve(chase: Chase, table: Table, who: int, move: Move, result: int) -> None:
    runners = chase.runners
    near = [each for each in chase.followers if chase.pursues(each) and chase.stands(_NEAR, each)]
    nearest = min(near, key=lambda each: (runners[each].hazard, runners[each].band))
    table.tell("stands", who, nearest)
    carry_out(chase, [_DRIVEN_BACK], who)
    if result:
        table.tell("comes-through", who, nearest)
    else:
        losses.lose(chase, table, [party_of(chase).front], STOOD, nearest)


def detail(chase: Chase, who: int, move: Move) -> str:
    return chase.scenario.lead.members[party_of(chase).front].name


def is_open(chase: Chase, move: Move) -> bool:
    """For a stand that was declared earlier in the round."""
    return not isinstance(moves := options(chase, LEAD, 0), str) and move in moves


def likeliest(chase: Chase, offered: Sequence[Move]) -> list[Move]:
    """Of any stands: the best at it who can be spared, the best of all, and the hindmost."""
    if not (
        moves := {chase.scenario.member_ids[each.what]: each for each in offered if each.verb == "stand"}
    ):
        return []
    ways, members = ways_of(chase.rules.name), chase.scenario.lead.members
    merit = {member: ways.measure(ways.stand(trial)) for member, trial in fronting.each_fronted(chase, moves)}
    best = sorted(merit, key=lambda member: -merit[member])
    spared = [member for member in best if not members[member].vital]
    found = [*spared[:1], *best[:1], *{fronting.hindmost(chase)}.intersection(spared)]
    return [moves[member] for member in dict.fromkeys(found)]

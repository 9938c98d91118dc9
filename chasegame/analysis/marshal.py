"""Rules of thumb for a party: the orders that are worth weighing."""

from collections.abc import Sequence

from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting, orders, rolling, stand
from chasegame.rules.parties.fronting import party_of
from chasegame.rules.parties.state import ASSIST, CARRY, FIGHT, Given
from chasegame.rules.parties.ways import ways_of

_MOST_FIGHTERS, _MOST_RESCUES = 3, 2
_GAIN = 0.05  # the least change of pace that counts as one


def pace(chase: Chase) -> float:
    """How much better the party runs than the best of its pursuers, in the rule set's own measure."""
    ways = ways_of(chase.rules.name)
    theirs = [ways.measure(ways.pace(chase, who)) for who in chase.followers if chase.pursues(who)]
    return rolling.mean_pace(chase) - max(theirs, default=0)


def ordered(chase: Chase, *given: Given) -> Chase:
    trial = chase.copy()
    for each in given:
        trial.party = fronting.stored(trial).ordered(each)
    fronting.regroup(trial)
    return trial


def _lift(chase: Chase) -> Given | None:
    """Who should carry the hindmost, if that is faster. A vital member is not put at the back for it."""
    party, last, members = party_of(chase), fronting.hindmost(chase), chase.scenario.lead.members
    free = [each for each in party.running if party.parts[each].load == NOBODY]
    found = {
        given: pace(ordered(chase, given))
        for given in [Given(each, CARRY, last) for each in free if each != last and last in free]
        if members[last].vital or not members[given.member].vital
    }
    best = max(found, key=found.__getitem__, default=None)
    return best if best and found[best] > pace(chase) + _GAIN else None


def fastest(chase: Chase) -> Chase:
    """With the orders that make the best pace, whatever they are now. The disabled stay where they are."""
    party = party_of(chase)
    chase = ordered(chase, *(Given(at, ASSIST) for at in party.running if not party.bears(at)))
    while given := _lift(chase):
        chase = ordered(chase, given)
    return chase


def faster(chase: Chase) -> Given | None:
    """One order that would improve the pace."""
    party, now = party_of(chase), pace(chase)
    busy = [at for at in party.running if party.parts[at].order != ASSIST and not party.bears(at)]
    freed = (Given(at, ASSIST) for at in busy if pace(ordered(chase, Given(at, ASSIST))) > now + _GAIN)
    return _lift(chase) or next(freed, None)


def _changes(chase: Chase, offered: Sequence[Move]) -> list[Move]:
    party, ranks = party_of(chase), [each.member for each in fronting.by_pace(chase)]
    hale = [at for at in ranks if party.parts[at].order == CARRY and not party.bears(at)]
    fighters = sum(party.parts[at].order == FIGHT for at in ranks)
    spare = [at for at in reversed(ranks) if party.parts[at].order == ASSIST and fighters < _MOST_FIGHTERS]
    kinds = ([faster(chase)], [Given(at, ASSIST) for at in hale], [Given(at, FIGHT) for at in spare])
    moves = [
        [move for each in kind if each and (move := orders.move_for(chase, each)) in offered]
        for kind in kinds
    ]
    return [*dict.fromkeys([orders.KEEP, *(move for kind in moves for move in kind[:1])])]


def narrowed(chase: Chase, choice: Choice) -> Sequence[Move]:
    """A party's choice, with only a few of the ways to give an order or to stand."""
    ways = ways_of(chase.rules.name)
    if choice.menu is ways.orders:
        return _changes(chase, choice.moves)
    if choice.menu is ways.rescue:
        return [*choice.moves[:-1][:_MOST_RESCUES], orders.LEAVE]
    usual = [move for move in choice.moves if move.verb != "stand"]
    return usual + stand.likeliest(chase, choice.moves)

"""How look-ahead keeps a party from multiplying its graph.

The present round is unfolded with the party as it is. All later ones share one party: the whole of it, with
its fastest orders. What is different about the real one shifts the odds, and its losses are kept as a toll.
"""

from functools import lru_cache
from typing import NamedTuple

from chasegame.analysis import marshal
from chasegame.engine.sampling import Sampling
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.parties import fronting, losses
from chasegame.rules.parties.fronting import party_of
from chasegame.rules.parties.state import ASSIST, AWAY, CARRY, LEAD, TAKEN, Fate, Part, Party
from chasegame.rules.pieces import MOST_STARS
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Scenario

_MOST_LOST = MOST_STARS - 1  # any more cost no stars; and no more than this are foreseen
_OTHERS_HARM = 0.4  # its worth, beside harm to the member at the front
_MIDDLING = Sampling(lambda: 0.5, lambda who, menu, moves, seat: moves[0])


class Lost(NamedTuple):
    """One loss."""

    fate: Fate
    number: int
    names: frozenset[str]  # those of them that any condition asks about
    fatal: bool = False


class Toll(NamedTuple):
    lost: int
    spare: int  # how many more losses the party is expected to survive
    line: tuple[Lost, ...]  # what the next catches would take, as far as that

    def after(self, loss: Lost, real: bool) -> "tuple[Toll, Lost] | None":
        """Nothing if the chase is lost. Unless the party is the `real` one, a catch goes by the line."""
        if not real and loss.fate == TAKEN:
            loss = self.line[0] if self.line else loss._replace(fatal=True)
        if loss.fatal or not (real or self.spare):
            return None
        spare = max(0, self.spare - 1)
        line = self.line[1:] if loss.fate == TAKEN else self.line[:spare]
        return Toll(min(_MOST_LOST, self.lost + loss.number), spare, line), loss

    @property
    def name(self) -> str:
        return repr([self.lost, self.spare, [(each.number, sorted(each.names)) for each in self.line]])


class _Prospect(NamedTuple):
    party: Party
    pace: float
    line: tuple[tuple[int, ...], ...]  # whom each catch would take, short of the one that ends the chase


@lru_cache(maxsize=1024)
def _prospect(scenario: Scenario, rules: str, parts: tuple[Part, ...]) -> _Prospect:
    chase = Chase(scenario, rule_set(rules))
    rule_set(rules).start(chase, _MIDDLING)
    chase.round, harm = 1, party_of(chase).parts[0].harm
    chase.party = Party(tuple(part._replace(harm=harm) for part in parts)) if parts else chase.party
    chase = marshal.fastest(chase)
    party, pace, line = party_of(chase), marshal.pace(chase), list[tuple[int, ...]]()
    while len(line) < _MOST_LOST and not losses.is_fatal(chase, prey := losses.prey(chase)):
        line.append(tuple(prey))
        for member in prey:
            chase.party = party_of(chase).without(member, AWAY)
        chase = marshal.fastest(chase)
    return _Prospect(party, pace, tuple(line))


@lru_cache(maxsize=4096)
def _prospect_of(scenario: Scenario, rules: str, party: Party) -> _Prospect:
    """Of those who are left, once the fallen have been left too."""
    gone = {*party.fallen, *(at for at, part in enumerate(party.parts) if part.fate)}
    parts = [
        Part((), CARRY, part.load)
        if party.bears(at)
        else Part((), ASSIST, down=part.down, fate=AWAY if at in gone else "")
        for at, part in enumerate(party.parts)
    ]
    return _prospect(scenario, rules, tuple(parts) if party.able else ())


def lag(chase: Chase) -> float:
    """How much slower the party is than when it began, in bands of range."""
    scenario, rules = chase.scenario, chase.rules.name
    start, now = _prospect(scenario, rules, ()), _prospect_of(scenario, rules, party_of(chase))
    return (start.pace - now.pace) * look_ahead(rules).pace_worth


def _lost(scenario: Scenario, fate: Fate, members: tuple[int, ...], flags: frozenset[str]) -> Lost:
    return Lost(fate, len(members), flags.intersection(scenario.lead.members[each].id for each in members))


def toll_of(chase: Chase, flags: frozenset[str]) -> Toll:
    return _toll(chase.scenario, chase.rules.name, party_of(chase), flags)


@lru_cache(maxsize=4096)
def _toll(scenario: Scenario, rules: str, party: Party, flags: frozenset[str]) -> Toll:
    members, lost = scenario.lead.members, min(_MOST_LOST, len(party.lost))
    spare = min(
        max(1, _MOST_LOST - lost), len(party.able) - 1, sum(not members[at].vital for at in party.able)
    )
    line = _prospect_of(scenario, rules, party).line[:spare]
    return Toll(lost, spare, tuple(_lost(scenario, TAKEN, each, flags) for each in line))


def forget_losses(pair: Chase) -> None:
    """So that any loss that it has from now on is a new one."""
    party = party_of(pair)
    for member in party.lost:
        party = party.with_part(member, Part(party.parts[member].harm, fate=AWAY))
    pair.party = party._replace(waiting=())


def new_loss(pair: Chase, flags: frozenset[str]) -> Lost | None:
    party = party_of(pair)
    if not (lost := party.lost):
        return None
    fatal = not party.able or any(pair.scenario.lead.members[each].vital for each in lost)
    return _lost(pair.scenario, party.parts[lost[0]].fate, tuple(lost), flags)._replace(fatal=fatal)


def make_whole(pair: Chase) -> float:
    """Put the usual party in this one's place. Returns what is forgotten, as blurring does."""
    forgotten = blur(pair, True) + lag(pair)
    pair.party = _prospect(pair.scenario, pair.rules.name, ()).party
    fronting.regroup(pair)
    return forgotten


def blur(pair: Chase, resting: bool) -> float:
    """Every member's harm."""
    rules, party, forgotten = pair.rules.name, fronting.stored(pair), 0.0
    fresh = _prospect(pair.scenario, rules, ()).party.parts[0].harm
    hurt = [at for at, part in enumerate(party.parts) if part.harm != fresh]
    front = party.front
    for member, trial in fronting.each_fronted(pair, hurt) if hurt else ():
        harm = look_ahead(rules).blur(runner := trial.runners[LEAD].copy(), resting)
        part = party.parts[member]
        forgotten += 0 if part.down or part.fate else harm if member == front else harm * _OTHERS_HARM
        party = party.with_part(member, part._replace(harm=fronting.harm_of(rules, runner)))
    if hurt:
        fronting.dress(pair, party, front, pair.runners[LEAD].sheet.burden, party.help)
    fronting.regroup(pair)
    return forgotten

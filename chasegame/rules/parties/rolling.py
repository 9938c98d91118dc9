"""Who makes a party's move, and who assists."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial
from math import inf
from typing import Any, NamedTuple

from chasegame.engine.dice import Roll, T
from chasegame.engine.table import NOBODY, PILOT, Maneuver, Menu, Move, Table, seated
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting
from chasegame.rules.parties.fronting import Rated, Rolling, each_fronted, party_of
from chasegame.rules.parties.state import ASSIST, LEAD, MOST_ASSISTANTS
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.scenario import Member
from chasegame.words import listed


class Offered(list[Move]):
    """A party's moves. Each is listed once, for the best at it, but is `in` here with anyone else named."""

    def __init__(self, chase: Chase, menu: Menu[Chase], seat: int) -> None:
        self.chase, self.menu, self.seat = chase.with_own_lead(), menu, seat

    def __contains__(self, move: object) -> bool:
        if not (isinstance(move, Move) and move.by):
            return super().__contains__(move)
        return move._replace(by="") in self.open_to(move.by, move.verb)

    def open_to(self, member: str, verb: str) -> list[Move]:
        chase, maneuver = self.chase, self.menu.maneuvers.get(verb)
        named = {chase.scenario.member_ids.get(member, NOBODY)}.intersection(party_of(chase).running)
        if not (maneuver and _open_to_all(chase, verb, self.seat)):
            return []
        return [move for _, trial in each_fronted(chase, named) for move in _options(trial, maneuver)]


def _options(chase: Chase, maneuver: Maneuver[Chase], seat: int = PILOT) -> Sequence[Move]:
    found = maneuver.options(chase, LEAD, seat) if maneuver.options else [maneuver.move]
    return () if isinstance(found, str) else found


def _roll(maneuver: Maneuver[Chase], move: Move, chase: Chase) -> Roll[Any] | None:
    if move.verb == "stunt":  # which may be declared now and rolled later
        return maneuver.roll and maneuver.roll(chase, LEAD, move) or stunts.roll(chase, LEAD, move)
    return maneuver.roll(chase, LEAD, move) if maneuver.roll else None


def _merit(chase: Chase, maneuver: Maneuver[Chase], move: Move, usual: int) -> float:
    """Of the member at the front. Where there is nothing to be good at, it falls to the `usual` one."""
    ways = ways_of(chase.rules.name)
    if move.verb in ways.by_worst_hurt:
        return chase.runners[LEAD].injury()
    roll = _roll(maneuver, move, chase) if move.verb in ways.by_best else None
    return ways.measure(roll) if roll else float(party_of(chase).front == usual)


def _open_to_all(chase: Chase, verb: str, seat: int) -> bool:
    ways = ways_of(chase.rules.name)
    return seat == PILOT and (verb in ways.by_best or verb in ways.by_worst_hurt or verb in ways.by_front)


def _attacks(chase: Chase, maneuver: Maneuver[Chase]) -> list[Move]:
    """On each target, those of the best attacker who can reach it."""
    ways, found = ways_of(chase.rules.name), dict[int, list[Move]]()
    skill = {member: ways.attack(trial) for member, trial in each_fronted(chase, party_of(chase).running)}
    armed = sorted((each for each in skill if skill[each] > -inf), key=lambda each: -skill[each])
    foes = len(chase.foes(LEAD))
    for _, trial in each_fronted(chase, armed):
        own: dict[int, list[Move]] = {}
        for move in _options(trial, maneuver):
            own.setdefault(move.target, []).append(move)
        if len(found := own | found) == foes:
            break
    return [move for target in sorted(found) for move in found[target]]


def _anyones(chase: Chase, maneuver: Maneuver[Chase]) -> Sequence[Move]:
    if maneuver.verb == "attack":
        return _attacks(chase, maneuver)
    if maneuver.verb == "stunt" and not chase.scenario.all_stunts:
        return ()
    found: dict[Move, None] = {}
    for _, trial in each_fronted(chase, party_of(chase).running):
        found |= dict.fromkeys(_options(trial, maneuver))
        if found and maneuver.verb == "aim":  # there is only the one, and it is slow to find
            break
    return [*found]


def offered(chase: Chase, menu: Menu[Chase], seat: int) -> Offered:
    moves, by_front = Offered(chase, menu, seat), ways_of(chase.rules.name).by_front
    for verb, maneuver in menu.maneuvers.items():
        shared = _open_to_all(chase, verb, seat) and verb not in by_front
        moves += _anyones(chase, maneuver) if shared else _options(chase, maneuver, seat)
    return moves


def assistants(chase: Chase, rated: Sequence[Rated]) -> list[Rated]:
    parts, weakest = party_of(chase).parts, rated[-1]
    free = [each for each in rated if parts[each.member].order == ASSIST and each.measure > weakest.measure]
    return free[:MOST_ASSISTANTS]


class _Maker(NamedTuple):
    member: int
    burden: int = 0
    rated: Sequence[Rated] = ()  # how everyone ranks, if it is the weakest at the move


def _maker(chase: Chase, menu: Menu[Chase], move: Move) -> _Maker | None:
    ways, party, maneuver = ways_of(chase.rules.name), party_of(chase), menu.maneuvers[move.verb]
    if move.verb in ways.by_weakest and _roll(maneuver, move, chase):
        rated = fronting.ranked(chase, partial(_roll, maneuver, move))
        return _Maker(rated[-1].member, rated[-1].burden, rated)
    if named := move.what if move.verb == "stand" else move.by:
        return _Maker(chase.scenario.member_ids[named])
    if _open_to_all(chase, move.verb, move.seat):
        merits = {
            member: _merit(trial, maneuver, move, party.front)
            for member, trial in each_fronted(chase, party.running)
            if move in _options(trial, maneuver)
        }
        return _Maker(max(merits, key=merits.__getitem__))
    return _Maker(party.front) if maneuver.roll else None


@lru_cache(maxsize=256)
def _makers(*question: object) -> dict[Move, _Maker | None]:
    """Every path through a step asks again."""
    return {}


def _bring_forward(chase: Chase, menu: Menu[Chase], move: Move) -> Sequence[Rated]:
    """Puts whoever makes a move at the front. If that is the weakest at it, returns how everyone ranks."""
    if move not in (known := _makers(chase.scenario, chase.premise, chase.key(), menu)):
        known[move] = _maker(chase, menu, move)
    if maker := known[move]:
        fronting.step_up(chase, maker.member, maker.burden)
    return maker.rated if maker else ()


def making(chase: Chase, menu: Menu[Chase], move: Move) -> tuple[Chase, str]:
    """The chase with whoever would make a move at the front, and their names if that needs saying."""
    trial, members = chase.with_own_lead(), chase.scenario.lead.members
    rated = _bring_forward(trial, menu, move)
    if not (rated or _open_to_all(chase, move.verb, move.seat)):
        return trial, ""
    name = members[party_of(trial).front].name
    helpers = [members[each.member].name for each in assistants(chase, rated)] if rated else []
    return trial, f"{name}, helped by {listed(helpers)}" if helpers else name


def _assist_rolls(chase: Chase, rated: Sequence[Rated], rolling: Rolling) -> dict[int, Roll[int]]:
    ways, helpers = ways_of(chase.rules.name), [each.member for each in assistants(chase, rated)]
    return {member: ways.assist(trial, rolling(trial)) for member, trial in each_fronted(chase, helpers)}


def _help(chase: Chase, rated: Sequence[Rated], successes: float) -> float:
    ways, helpers = ways_of(chase.rules.name), assistants(chase, rated)
    amount = ways.assist_worth * successes
    return min(amount, int(helpers[0].measure - rated[-1].measure)) if helpers and ways.capped else amount


def mean_pace(chase: Chase) -> float:
    """The measure of the party's roll for range, with the assists that it can expect."""
    ways, rated = ways_of(chase.rules.name), fronting.by_pace(chase)
    successes = sum(map(_chance, _assist_rolls(chase, rated, ways.pace).values()))
    return rated[-1].measure + ways.assist_measure * _help(chase, rated, successes)


def _assist(chase: Chase, table: Table, rated: Sequence[Rated], rolling: Rolling) -> None:
    members, results = chase.scenario.lead.members, {}
    for member, roll in _assist_rolls(chase, rated, rolling).items():
        results[member] = table.roll(LEAD, _assisting(roll, members[member]))
    help = round(_help(chase, rated, sum(results.values())))
    helpers = tuple(sorted(member for member, result in results.items() if result and help))
    chase.party = party_of(chase)._replace(helpers=helpers, help=help)
    fronting.step_up(chase, rated[-1].member, rated[-1].burden, help)


def assist_pace(chase: Chase, table: Table, who: int, _: None) -> None:
    """The step before a roll for range that nobody chooses."""
    if rated := fronting.by_pace(chase):
        _assist(chase, table, rated, ways_of(chase.rules.name).pace)


@lru_cache(maxsize=16384)
def _made_by(roll: Roll[T], member: Member) -> Roll[T]:
    own = copy(roll)
    own.member, own.owner = member.id, f"{member.name}'s "
    own.label = own.owner + roll.label.removeprefix(own.owner)
    return own


def owned(chase: Chase, roll: Roll[T]) -> Roll[T]:
    own: Roll[T] = _made_by(roll, chase.scenario.lead.members[party_of(chase).front])
    return own


def _chance(roll: Roll[int]) -> float:
    return sum(result * ways for result, ways in roll.outcomes) / sum(ways for _, ways in roll.outcomes)


@lru_cache(maxsize=4096)
def _assisting(roll: Roll[int], member: Member) -> Roll[float]:
    """The roller's own line shows what came of it. Look-ahead takes its mean."""
    own: Roll[Any] = copy(_made_by(roll, member))
    own.assists = True
    own.label, own.quiet, own.rough_outcomes = f"{own.label} to assist", True, ((_chance(roll), 1),)
    return own


class PartyTable:
    """Lies over any table for one step. It finds who makes a move, and says whose a roll or event is."""

    def __init__(self, chase: Chase, table: Table) -> None:
        self.chase, self.table, self.decided = chase, table, table.decided
        self.helpers: tuple[int, ...] = ()  # to be told of after the roll that they assisted
        self.before = self._state()

    def _state(self) -> tuple[object, ...]:
        chase = self.chase
        return chase.party, chase.runners[LEAD].values(), chase.place, chase.obstacle, chase.world

    def left_all_in_order(self) -> bool:
        """Whether the step changed nothing that bears on who is at the front, as most followers' do."""
        chase = self.chase
        if chase.next_step[1] in (NOBODY, LEAD) or self._state() != self.before:
            return False
        return not party_of(chase).rolling or ways_of(chase.rules.name).lingers(chase)

    def choose(self, who: int, menu: Menu[Any], moves: Sequence[Move], seat: int) -> Move:
        chase, move = self.chase, self.table.choose(who, menu, moves, seat)
        if who == LEAD and (rated := _bring_forward(chase, menu, seated(move, seat))):
            _assist(chase, self, rated, partial(_roll, menu.maneuvers[move.verb], move))
        return move

    def roll(self, who: int, roll: Roll[T]) -> T:
        chase = self.chase
        if who != LEAD or roll.member:
            return self.table.roll(who, roll)
        party = party_of(chase)
        if party.help:
            self.helpers, chase.party = party.helpers, party._replace(helpers=(), help=0)
        return self.table.roll(who, owned(chase, roll))

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None:
        front, helpers = party_of(self.chase).front, self.helpers
        if who == LEAD:  # a member who attacks as crew do is told of as anyone else is
            kind, self.helpers = kind.removeprefix("crew-"), ()
        self.table.tell(kind, who, other, **{"members": (front,), "member": front, **facts})
        if who == LEAD and helpers:
            self.table.tell("assists", who, members=helpers, member=front)

"""A stunt is a move that the scenario adds. Each rule set puts these pieces into a maneuver of its own."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from chasegame.engine.dice import Roll
from chasegame.engine.table import NOBODY, Move, Options, Table, cached_move
from chasegame.rules.chase import Chase
from chasegame.rules.effects import UseUp, perform
from chasegame.rules.pieces import Stunt
from chasegame.rules.results import carry_out
from chasegame.rules.scenario import Scenario

NONE = "There is no stunt that you can try just now."
TELLS = ("stunt-works", "stunt-fails", "told")
FAILURE, SUCCESS, GREAT = range(3)
_use_up = lru_cache(maxsize=1024)(UseUp)


class Repertoire(dict[str, Stunt]):
    def __init__(self, stunts: Iterable[Stunt]) -> None:
        super().__init__((each.id, each) for each in stunts)
        self.at = cache(lambda place: [each for each in self.values() if place in (each.places or [place])])


@lru_cache(maxsize=1024)
def belonging(scenario: Scenario, role: int, part: str, member: int = 0) -> Repertoire:
    """`part` is lead, pursuers, or nothing for an escort. A runner's own stunt hides another with its id."""
    owners = dict.fromkeys((scenario.cast[role], scenario.characters(role)[member]))
    names = {part, *(owner.id for owner in owners)}
    shared = [each for each in scenario.stunts if names.intersection(each.who or ["lead"])]
    mine = [each for owner in owners for each in owner.stunts if not each.who or names.intersection(each.who)]
    return Repertoire([*shared, *mine])


def all_belonging(scenario: Scenario, role: int, part: str) -> list[Stunt]:
    """For a party, whichever member they belong to."""
    members = range(len(scenario.characters(role)))
    return [*dict.fromkeys(each for at in members for each in belonging(scenario, role, part, at).values())]


def repertoire(chase: Chase, who: int) -> Repertoire:
    if who != chase.lead:
        return belonging(chase.scenario, chase.roles[who], "pursuers" if chase.pursues(who) else "")
    return belonging(chase.scenario, chase.roles[who], "lead", chase.party.front if chase.party else 0)


def at_hand(chase: Chase, who: int) -> list[Stunt]:
    """Its repertoire, less those that are for some other place."""
    return repertoire(chase, who).at(chase.place.id) if chase.scenario.all_stunts else []


def approaches(chase: Chase, who: int) -> Sequence[Stunt]:
    return chase.obstacle.stunts if chase.obstacle and who == chase.lead else ()


def named(chase: Chase, who: int, move: Move) -> Stunt:
    for each in approaches(chase, who):
        if each.id == move.what:
            return each
    return repertoire(chase, who).get(move.what) or next(  # a member's, who is not at the front
        each for each in all_belonging(chase.scenario, who, "lead") if each.id == move.what
    )


def options(chase: Chase, who: int, stunts: Sequence[Stunt]) -> Options:
    moves = []
    for stunt in () if chase.runners[who].disabled else stunts:
        if not chase.affords(stunt, who):
            continue
        if not stunt.aimed:
            if chase.holds(stunt, who) and _can_roll(chase, who, stunt):
                moves.append(cached_move("stunt", NOBODY, stunt.id))
        elif _can_roll(chase, who, stunt):
            for foe in chase.foes(who):  # for a follower aiming at the lead, the range is its own
                if chase.holds(stunt, who if foe == chase.lead else foe):
                    moves.append(cached_move("stunt", foe, stunt.id))
    return moves or NONE


def _can_roll(chase: Chase, who: int, stunt: Stunt) -> bool:
    return not stunt.checks or not chase.rules.needs_skill or roll_for(chase, who, stunt) is not None


def moves_of(chase: Chase, who: int, stunt: Stunt) -> Sequence[Move]:
    return () if isinstance(moves := options(chase, who, [stunt]), str) else moves


def own(chase: Chase, who: int, seat: int) -> Options:
    return options(chase, who, at_hand(chase, who))


def roll_for(chase: Chase, who: int, stunt: Stunt) -> Roll[int] | None:
    roll = chase.rules.check(chase, who, stunt.checks[chase.rules.name]) if stunt.checks else ""
    return None if isinstance(roll, str) else roll


def roll(chase: Chase, who: int, move: Move) -> Roll[int] | None:
    return roll_for(chase, who, named(chase, who, move))


def pay(chase: Chase, who: int, stunt: Stunt) -> None:
    chase.then(perform, who, _use_up(stunt))


def come_off(chase: Chase, table: Table, who: int, stunt: Stunt, target: int, grade: int | None) -> None:
    """With no check, the grade is None and it succeeds."""
    results = stunt.failure if grade == FAILURE else (grade == GREAT and stunt.great) or stunt.success
    event = "stunt-fails" if grade == FAILURE else "stunt-works"
    lines = results[0].text if results else ()
    table.tell(event, who, target, stunt=stunt, lines=lines, how="" if stunt.checks else "sure")
    if stunt in approaches(chase, who) and not stunt.free:
        chase.rules.approached(chase, table, grade != FAILURE, bool(stunt.failure))
    carry_out(chase, results, who, target)


def resolve(chase: Chase, table: Table, who: int, move: Move, grade: int | None) -> None:
    stunt = named(chase, who, move)
    pay(chase, who, stunt)
    come_off(chase, table, who, stunt, move.target, grade)


def is_free(chase: Chase, who: int, move: Move) -> bool:
    """So that the question is to be asked again."""
    return move.verb == "stunt" and not chase.ending and named(chase, who, move).free

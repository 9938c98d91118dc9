"""A stunt is a move that the scenario adds. Each rule set puts these pieces into a maneuver of its own."""

from collections.abc import Sequence
from functools import lru_cache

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


@lru_cache(maxsize=1024)
def belonging(scenario: Scenario, role: int, part: str, member: int = 0) -> dict[str, Stunt]:
    """`part` is lead, pursuers, or nothing for an escort. A runner's own stunt hides another with its id."""
    owners = dict.fromkeys((scenario.cast[role], scenario.characters(role)[member]))
    names = {part, *(owner.id for owner in owners)}
    shared = [each for each in scenario.stunts if names.intersection(each.who or ["lead"])]
    mine = [each for owner in owners for each in owner.stunts if not each.who or names.intersection(each.who)]
    return {each.id: each for each in (*shared, *mine)}


def all_belonging(scenario: Scenario, role: int, part: str) -> list[Stunt]:
    """For a party, whichever member they belong to."""
    members = range(len(scenario.characters(role)))
    return [*dict.fromkeys(each for at in members for each in belonging(scenario, role, part, at).values())]


def _owner(chase: Chase, who: int) -> tuple[int, str, int]:
    if who == chase.lead:
        return (who, "lead", chase.party.front) if chase.party else (chase.roles[who], "lead", 0)
    return chase.roles[who], "pursuers" if chase.pursues(who) else "", 0


def repertoire(chase: Chase, who: int) -> dict[str, Stunt]:
    return belonging(chase.scenario, *_owner(chase, who))


@lru_cache(maxsize=4096)
def _in_place(scenario: Scenario, owner: tuple[int, str, int], place: str) -> list[Stunt]:
    return [each for each in belonging(scenario, *owner).values() if not each.places or place in each.places]


def at_hand(chase: Chase, who: int) -> list[Stunt]:
    """Its repertoire, less those that are for some other place."""
    return _in_place(chase.scenario, _owner(chase, who), chase.place.id) if chase.scenario.all_stunts else []


def approaches(chase: Chase, who: int) -> Sequence[Stunt]:
    return chase.obstacle.stunts if chase.obstacle and who == chase.lead else ()


def named(chase: Chase, who: int, move: Move, approaching: bool = True) -> Stunt:
    mine = [each for each in approaches(chase, who) if each.id == move.what]
    found = repertoire(chase, who).get(move.what)
    if chase.party and who == chase.lead and not found:  # it belongs to a member who is not at the front
        found = next(
            (each for each in all_belonging(chase.scenario, who, "lead") if each.id == move.what), None
        )
    return mine[0] if mine and (approaching or not found) else found or mine[0]


def moves_of(chase: Chase, who: int, stunt: Stunt) -> list[Move]:
    return _moves(chase, who, stunt) if chase.affords(stunt, who) else []


def _moves(chase: Chase, who: int, stunt: Stunt) -> list[Move]:
    if chase.runners[who].disabled:
        return []
    if stunt.aimed:  # for a follower aiming at the lead, the range is its own
        foes = [each for each in chase.foes(who) if chase.holds(stunt, who if each == chase.lead else each)]
    else:
        foes = [NOBODY] if chase.holds(stunt, who) else []
    if (
        foes
        and stunt.checks
        and isinstance(chase.rules.check(chase, who, stunt.checks[chase.rules.name]), str)
    ):
        return []
    return [cached_move("stunt", foe, stunt.id) for foe in foes]


def options(chase: Chase, who: int, stunts: Sequence[Stunt]) -> Options:
    moves = []
    for stunt in stunts:
        if chase.affords(stunt, who):
            moves += _moves(chase, who, stunt)
    return moves or NONE


def own(chase: Chase, who: int, seat: int) -> Options:
    return options(chase, who, at_hand(chase, who))


def roll_for(chase: Chase, who: int, stunt: Stunt) -> Roll[int] | None:
    roll = chase.rules.check(chase, who, stunt.checks[chase.rules.name]) if stunt.checks else ""
    return None if isinstance(roll, str) else roll


def roll(chase: Chase, who: int, move: Move) -> Roll[int] | None:
    return roll_for(chase, who, named(chase, who, move))


def pay(chase: Chase, who: int, stunt: Stunt) -> None:
    chase.then(perform, who, UseUp(stunt))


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

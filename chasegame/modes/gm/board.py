"""What a game master keeps an eye on: the order, each runner's state, and what comes next."""

from collections.abc import Iterator
from typing import NamedTuple

from chasegame.engine.table import NOBODY
from chasegame.modes.chase.labels import described
from chasegame.modes.gm.session import GmSession
from chasegame.modes.matching import spelled
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.parties import roster
from chasegame.rules.referee import referee_for
from chasegame.rules.terms import GONE, HANGING, IN, OUT, WAITING
from chasegame.rules.things import carried
from chasegame.words import capital

ELSEWHERE = {HANGING: "hanging on", OUT: "out", WAITING: "not here yet", GONE: "gone"}


class Position(NamedTuple):
    id: str
    name: str
    where: str
    condition: list[str]
    things: list[str]
    person: bool


def things_of(chase: Chase, who: int) -> list[str]:
    """A party's are its own and its members'."""
    members = () if who else chase.scenario.lead.members
    theirs = [f"{thing} ({each.name})" for each in members for thing in carried(chase, each.id)]
    return [*carried(chase, chase.scenario.cast[who].id), *theirs]


def _position(session: GmSession, chase: Chase, who: int) -> Position:
    runner, entrant = chase.runners[who], chase.scenario.cast[who]
    where = session.guide.band_name(chase, runner.band) if runner.status == IN else ELSEWHERE[runner.status]
    return Position(
        entrant.id,
        entrant.name,
        "disabled" if runner.disabled else "in the lead" if who == chase.lead else where,
        [] if runner.status == GONE else roster.condition(chase, who),
        things_of(chase, who),
        who in session.settings.people,
    )


def _in_turn(session: GmSession, chase: Chase) -> Iterator[Position | str]:
    """Those outside the chase have only a name."""
    for who in (*chase.order, NOBODY):
        yield from (name for name, before in session.outsiders.items() if before == who)
        if who != NOBODY:
            yield _position(session, chase, who)


def standing(session: GmSession, chase: Chase) -> list[dict[str, object]]:
    return [
        {"name": each, "outside": True} if isinstance(each, str) else each._asdict()
        for each in _in_turn(session, chase)
    ]


def order(session: GmSession, chase: Chase) -> list[str]:
    return [f"  {number}. {capital(_row(each))}" for number, each in enumerate(_in_turn(session, chase), 1)]


def _row(each: Position | str) -> str:
    if isinstance(each, str):
        return f"{each}: outside the chase"
    notes = ([] if each.id in spelled(each.name) else [each.id]) + ([] if each.person else ["computer"])
    name = f"{each.name} ({', '.join(notes)})" if notes else each.name
    return f"{name}: {', '.join([each.where, *each.condition, *each.things])}"


def coming(session: GmSession) -> str:
    """What follows the step that is asking, as far as is settled; between rounds, what the next one holds."""
    chase, stages = session.chase, referee_for(session.settings.rules).stages
    if not chase.round:
        return "Next: round 1, once everyone has rolled initiative."
    if chase.resting:
        return _next_round(chase)
    (_, asking, _), *later = chase.coming
    for rule, who, _ in later:
        if rule in stages and (who == NOBODY or chase.runners[who].status != GONE):
            party = session.narrator.party(who if who != NOBODY else asking)
            words = session.narrator.about(f"After this, {stages[rule]}.", party, chase.lead)
            return words.replace("After this, ", "After this: ", 1)
    return "After this: the round ends."


def _next_round(chase: Chase) -> str:
    place, number = route.next_place(chase) or chase.place, chase.round + 1
    card = route.card_due(chase, number)
    obstacle = "" if not card else ", with no obstacle" if card is route.NO_CARD else f", with {card.name}"
    last = ", the last," if number == chase.scenario.rounds else ""
    return f"Next: round {number}{last} in {described(place)}{obstacle}."

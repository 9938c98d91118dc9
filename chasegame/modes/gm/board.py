"""What a game master keeps an eye on: the order, each runner's state, and what comes next."""

from typing import Any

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


def standing(session: GmSession, chase: Chase) -> list[dict[str, Any]]:
    """Everyone in turn order, those outside the chase included."""

    def outside(before: int) -> list[dict[str, Any]]:
        return [{"name": name, "outside": True} for name, who in session.outsiders.items() if who == before]

    found = []
    for who in chase.order:
        runner, entrant = chase.runners[who], chase.scenario.cast[who]
        where = (
            session.guide.band_name(chase, runner.band) if runner.status == IN else ELSEWHERE[runner.status]
        )
        members = () if who else chase.scenario.lead.members
        found += outside(who)
        found.append(
            {
                "id": entrant.id,
                "name": entrant.name,
                "where": "disabled" if runner.disabled else "in the lead" if who == chase.lead else where,
                "condition": [] if runner.status == GONE else roster.condition(chase, who),
                "things": [
                    *carried(chase, entrant.id),
                    *(f"{each.name}: {own}" for each in members for own in carried(chase, each.id)),
                ],
                "person": who in session.settings.people,
            }
        )
    return found + outside(NOBODY)


def order(session: GmSession, chase: Chase) -> list[str]:
    lines = []
    for number, each in enumerate(standing(session, chase), 1):
        if "outside" in each:
            words = ": outside the chase"
        else:
            who = [each["id"]] if each["id"] not in spelled(each["name"]) else []
            who += ["computer"] if not each["person"] else []
            words = (
                f" ({', '.join(who)})" if who else ""
            ) + f": {', '.join([each['where'], *each['condition'], *each['things']])}"
        lines.append(f"  {number}. {capital(each['name'])}{words}")
    return lines


def coming(session: GmSession) -> str:
    """What follows the step that is asking, as far as is settled; between rounds, what the next one holds."""
    chase, stages = session.chase, referee_for(session.settings.rules).stages
    if not chase.round:
        return "Next: round 1, once everyone has rolled initiative."
    if chase.resting:
        return _next_round(session, chase)
    (_, asking, _), *later = chase.coming
    for rule, who, _ in later:
        if rule in stages and (who == NOBODY or chase.runners[who].status != GONE):
            party = session.narrator.party(who if who != NOBODY else asking)
            words = session.narrator.about(f"After this, {stages[rule]}.", party, chase.lead)
            return words.replace("After this, ", "After this: ", 1)
    return "After this: the round ends."


def _next_round(session: GmSession, chase: Chase) -> str:
    place, number = route.next_place(chase) or chase.place, chase.round + 1
    card = chase.scripted or chase.scenario.script.get(number)
    obstacle = "" if not card else ", with no obstacle" if card is route.NO_CARD else f", with {card.name}"
    last = ", the last," if number == chase.scenario.rounds else ""
    return f"Next: round {number}{last} in {described(place)}{obstacle}."

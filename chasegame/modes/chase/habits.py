"""What Enter means."""

from collections.abc import Sequence

from chasegame.analysis import plans
from chasegame.engine.game import Chose
from chasegame.engine.table import PILOT, Choice, Move, Plan, seated
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.rules.turn import turn_for, usual


def _last_time(session: Session, choice: Choice, whole: bool) -> Plan:
    """This runner's last answers to a plan's questions, or else to this one, under the present lead."""
    turn, lead = turn_for(session.settings.rules), session.chase.lead
    asks = turn.planned if whole and choice.ask == turn.planned[0] else (choice.ask,)
    for page in reversed(session.record.pages[-4:-1]):
        steps = session.record.replay(page)[0].played
        stands = session.settings.table and not whole  # an attitude at a table, whoever leads
        if not stands and any(step.before.lead != lead for step in steps):
            break
        chosen = [entry for step in steps for entry in step.entries if isinstance(entry, Chose)]
        own = [each for each in chosen if each.choice.who == choice.who and each.choice.ask in asks]
        own = [each for each in own if each.choice.seat == choice.seat or len(asks) > 1]
        if own and not any(session.wording.moves[each.move.verb].once for each in own):
            return tuple(seated(each.move, each.choice.seat) for each in own)
    return ()


def habit(session: Session, choice: Choice) -> Plan:
    """For one of the rules' own questions: last time's answer, or under D6 last time's whole declaration."""
    first, chase = session.wording.repeats.get(choice.ask), session.chase
    if first is None:
        return ()
    last = _last_time(session, choice, first == "plan")
    if first == "plan":
        parts = plans.parts_from(chase, choice)
        idle = [chase.rules.autopilot(*part) for part in parts]
        option, left = plans.as_given(parts, last or idle)
        return (plans.as_given(parts, idle)[0] if left else option).plan
    if choice.ask == "shields":
        return (seated(usual(chase, choice), choice.seat),)
    sensible = [move for verb in first.split() for move in choice.moves if move.verb == verb]
    moves = [*(seated(each, PILOT) for each in last[:1]), *sensible]
    return tuple(seated(move, choice.seat) for move in moves if move in choice.moves)[:1]


def usual_offer(session: Session, choice: Choice, offers: Sequence[Offer]) -> Offer:
    """The plan that is most like last round's, or else the first."""
    last: Sequence[Move] = (
        _last_time(session, choice, True) if offers[0].plan[1:] or choice.ask != "action" else ()
    )

    def differences(offer: Offer) -> int:
        return len({move for move in offer.plan if not move.times}.symmetric_difference(last))

    alike = [each for each in offers if seated(each.main, each.part.choice.seat) in last]
    return min(alike, key=differences, default=offers[0])

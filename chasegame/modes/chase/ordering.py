"""Typed words for one of a party: an order such as `carry bo gran`, or its name for a move."""

from collections.abc import Sequence

from chasegame.analysis import marshal
from chasegame.engine.table import Plan
from chasegame.errors import Refused
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import matches
from chasegame.rules.chase import Chase
from chasegame.rules.effects import GiveOrder
from chasegame.rules.parties.orders import foreseen, move_for
from chasegame.rules.parties.state import CARRY, LEAD, Order
from chasegame.rules.turn import Part
from chasegame.words import capital, listed, words_of


def _members(session: Session, text: str, count: int) -> list[str]:
    """So many ids, from names that may each be several words."""
    names = {each.id: (each.id, each.name) for each in session.scenario.lead.members}
    words = words_of(text)
    for cut in range(1, len(words)) if count > 1 else [len(words)]:
        found = [matches(" ".join(part), names) for part in (words[:cut], words[cut:]) if part]
        if [len(each) for each in found] == [1] * count:
            return [each[0] for each in found]
    wanted = "who carries, and then whom" if count > 1 else "one member"
    raise Refused(f"Name {wanted}: {listed([*names], 'or')}.")


def give_order(session: Session, order: Order, names: str) -> str:
    """It is one of the round's answers, so it saves and undoes. Returns what to tell the player."""
    effect, words = order_for(session, order, names)
    session.answer(Override(effect, LEAD))
    return words


def order_for(session: Session, order: Order, names: str) -> tuple[GiveOrder, str]:
    if not session.chase.party:
        raise Refused("Only a party has members to give orders to.")
    member, *load = _members(session, names, 2 if order == CARRY else 1)
    effect = GiveOrder(member, order, *load)
    when = "from next round" if effect.waits(session.chase) else "from now"
    who, *whom = (session.scenario.called[each] for each in (member, *load))
    return effect, f"{' '.join([capital(who), 'will', order, *whom])}, {when}."


def suggested_order(chase: Chase) -> str:
    """The words of an order that would make the party faster, if there is one. For the coach."""
    if not (chase.party and chase.party.running):
        return ""
    trial = chase.copy()
    trial.party = foreseen(chase)
    given = marshal.faster(marshal.ordered(trial))
    return chase.command(move_for(chase, given)) if given else ""


def made_by(session: Session, parts: Sequence[Part], plan: Plan, name: str) -> Plan:
    """A plan whose attack or stunt is made by the member named, in place of the best at it."""
    if not session.chase.party:
        raise Refused("Only a party has members to name.")
    (member,) = _members(session, name, 1)
    named = [move._replace(by=member) for move in plan]
    found = tuple(
        own if any(own in part.choice.moves for part in parts) else move
        for move, own in zip(plan, named, strict=True)
    )
    if found == plan:
        raise Refused(f"{capital(session.scenario.called[member])} cannot be named for that move.")
    return found

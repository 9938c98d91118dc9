"""Typed orders to a party, alone or at a table: `bo, carry gran`, `carry bo gran`, `everyone fight`."""

from collections.abc import Sequence
from itertools import dropwhile

from chasegame.analysis import marshal
from chasegame.engine.table import NOBODY
from chasegame.errors import Refused
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import english, leading, spelled
from chasegame.rules.chase import Chase
from chasegame.rules.effects import GiveOrder
from chasegame.rules.parties import fronting
from chasegame.rules.parties.orders import foreseen
from chasegame.rules.parties.state import ASSIST, CARRY, FIGHT, LEAD, ORDERS, Order
from chasegame.words import capital, listed

_DOWN = "set-down"  # the order to assist, given to whoever carries the one who is named
_SHORTEST = 2  # letters that can stand for a name


def _named(chase: Chase, words: Sequence[str]) -> list[str] | None:
    """The members' ids, if these words are nothing but names."""
    members, found = chase.scenario.lead.members, list[str]()
    names = {each.id: (each.id, each.name) for each in members}
    while words:
        own, length = next(leading(words, names, whole=True), ([], 1))
        if not own and words[0] in english("everyone"):
            own = [members[each].id for each in foreseen(chase).running]
        elif not own and words[0] not in english("filler") and words[0] not in ("and", "up", "down"):
            own, length = next(leading(words, names), ([], 1))
            if len(own) != 1 or len(words[0]) < _SHORTEST:
                return None
        found, words = found + own, words[length:]
    return found


def read(chase: Chase, text: str) -> list[GiveOrder]:
    """Nothing, if the line is not an order to a party. Raises Refused if it is half of one."""
    words = [*dropwhile(english("telling").__contains__, spelled(text))]
    for at, word in enumerate(words if chase.party else ()):
        for order in (*ORDERS, _DOWN):
            if word not in english(order, "orders") or {"on", "with"}.intersection(words[at:]):
                continue
            who, whom = _named(chase, words[:at]), _named(chase, words[at + 1 :])
            if who is not None and whom is not None and (who or whom or text.casefold() in (CARRY, ASSIST)):
                return _given(chase, order, who, whom) if who or word != "help" else []
    return []


def _given(chase: Chase, said: str, who: list[str], whom: list[str]) -> list[GiveOrder]:
    party, ids = foreseen(chase), [each.id for each in chase.scenario.lead.members]
    if not (who or whom):
        raise Refused(f"Say who: {listed(ids, 'or')}. Type, for example, {example(chase)}")
    if said == _DOWN:
        pairs = [(ids[at], ids[part.load]) for at, part in enumerate(party.parts) if part.order == CARRY]
        found = [each for each, load in pairs if each in (who or [each]) and load in (whom or [load])]
        if not found:
            raise Refused("Nobody is being carried like that.")
        return [GiveOrder(each, ASSIST) for each in found]
    order = next(each for each in ORDERS if each == said)
    if order == CARRY:
        who = who or ([] if whom[1:] else _carrier(chase, whom[0]))
        if len(who + whom) != 2:
            raise Refused(f"Name who carries, and then whom, as in: {example(chase)}")
        carrier, load = who + whom
        return [GiveOrder(carrier, CARRY, load)]
    if who and whom and (order == FIGHT or whom != [ids[fronting.hindmost(chase)]]):
        raise Refused(f"That order names nobody else. Type: {who[0]}, {order}")
    return [GiveOrder(each, order) for each in who or whom]


def _carrier(chase: Chase, load: str) -> list[str]:
    """The best runner who is free to."""
    party, members = foreseen(chase), chase.scenario.lead.members
    free = [
        members[each.member].id for each in fronting.by_pace(chase) if party.parts[each.member].order != CARRY
    ]
    return [each for each in free if each != load][:1]


def checked(session: Session, orders: Sequence[GiveOrder]) -> tuple[list[GiveOrder], str]:
    """Of several, those that can be obeyed; and what to tell the player."""
    chase, called = session.chase, session.scenario.called
    reasons = {each: each.refusal(chase, LEAD) for each in orders}
    if not (able := [each for each in reasons if not reasons[each]]):
        raise Refused(" ".join(reasons.values()))
    first, who = able[0], capital(listed([called[each.member] for each in able]))
    deed = f"{first.order} {called[first.load]}" if first.load else first.order
    said = f"{who} will {deed}, {'from next round' if first.waits(chase) else 'from now'}."
    return able, " ".join([said, *filter(None, reasons.values())])


def _typed(chase: Chase, member: int, order: Order, load: int) -> str:
    members = chase.scenario.lead.members
    return f"{members[member].id}, {order}" + (f" {members[load].id}" if order == CARRY else "")


def suggested(chase: Chase) -> str:
    """The words of an order that would make the party faster, if there is one."""
    if not (chase.party and chase.party.running):
        return ""
    trial = chase.copy()
    trial.party = foreseen(chase)
    given = marshal.faster(marshal.ordered(trial))
    return _typed(chase, *given) if given else ""


def example(chase: Chase) -> str:
    party = foreseen(chase)
    ranks = [each.member for each in fronting.by_pace(chase) if each.member in party.running]
    free = [each for each in ranks if party.parts[each].order != CARRY]
    usual: tuple[int, Order, int] = (
        (free[0], CARRY, free[-1]) if free[1:] else ((party.running or [0])[0], ASSIST, NOBODY)
    )
    return suggested(chase) or _typed(chase, *usual)


def listing(chase: Chase) -> list[str]:
    party, members = foreseen(chase), chase.scenario.lead.members
    alike: dict[str, list[str]] = {}
    for at in party.running:
        part = party.parts[at]
        deed = f"carry {members[part.load].name}" if part.order == CARRY else part.order
        alike.setdefault(deed, []).append(members[at].name)
    now = " ".join(f"{capital(listed(names))} will {deed}." for deed, names in alike.items())
    return [now, f"One of the party can assist the weakest, fight, or carry another: {example(chase)}"]

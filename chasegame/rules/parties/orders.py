"""A member's orders. They stand until they are changed, as a round begins or to pick up someone disabled."""

from collections.abc import Sequence
from functools import lru_cache

from chasegame.engine.table import NOBODY, Maneuver, Menu, Move, Options, Table, cached_move
from chasegame.rules.chase import Chase, lead_only
from chasegame.rules.parties import fronting
from chasegame.rules.parties.fronting import party_of
from chasegame.rules.parties.state import ASSIST, CARRY, FIGHT, LEAD, ORDERS, Given, Order, Party
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.world import outfit
from chasegame.words import capital

KEEP, LEAVE = Move("keep"), Move("leave")
_EVENTS = {ASSIST: "will-assist", FIGHT: "will-fight", CARRY: "picks-up"}


def party_only(chase: Chase, who: int) -> str:
    return lead_only(chase, who) if chase.party else "Only a party can do that."


def menus() -> tuple[Menu[Chase], Menu[Chase]]:
    orders = Menu[Chase](
        "orders",
        barred=party_only,
        pressing="First change any orders, or keep them.",
        absent="Orders are changed as a round begins.",
        first=KEEP.verb,
        standing=True,
    )
    rescue = Menu[Chase](
        "rescue",
        barred=party_only,
        pressing="Someone is down. First say who carries them, or leave them.",
        absent="Nobody is down.",
    )
    return orders, rescue


def refusal(chase: Chase, party: Party, given: Given) -> str:
    """Why an order cannot be given to the party in this state, if it cannot."""
    (member, order, load), members = given, chase.scenario.lead.members
    name = capital(members[member].name)
    for each in (member, load):
        if each != NOBODY and party.parts[each].fate:
            return f"{capital(members[each].name)} is no longer with the party."
    if party.parts[member].down:
        return f"{name} is disabled."
    if (carrier := party.carrier(member)) != NOBODY:
        return f"{name} is being carried. Give {members[carrier].name} another order first."
    if order != CARRY and load != NOBODY:
        return "Only an order to carry names a second member."
    if order == FIGHT:
        sheet, _ = outfit(chase.scenario, chase.rules.name, LEAD, chase.world.held, member)
        return "" if ways_of(chase.rules.name).armed(sheet) else f"{name} has nothing to fight with."
    if order == CARRY and load in (NOBODY, member):
        return f"Say whom {members[member].name} is to carry: one of the others."
    if order == CARRY and party.parts[load].order == CARRY:
        return f"{capital(members[load].name)} is carrying someone, and so cannot be carried."
    return ""


def move_for(chase: Chase, given: Given) -> Move:
    members = chase.scenario.lead.members
    load = "" if given.load == NOBODY else members[given.load].id
    return cached_move(given.order, NOBODY, members[given.member].id, load)


def given_by(chase: Chase, move: Move) -> Given:
    ids = chase.scenario.member_ids
    return Given(ids[move.what], ORDERS[ORDERS.index(move.verb)], ids.get(move.victim, NOBODY))


def _moves(chase: Chase, orders: Sequence[Given]) -> list[Move]:
    party = party_of(chase)
    return [
        move_for(chase, each)
        for each in orders
        if party.parts[each.member][1:3] != each[1:] and not refusal(chase, party, each)
    ]


def _changes(order: Order, menu: Menu[Chase]) -> Maneuver[Chase]:
    def options(chase: Chase, who: int, seat: int) -> Options:
        party = party_of(chase)
        loads = party.present if order == CARRY else [NOBODY]
        found = _moves(chase, [Given(member, order, load) for member in party.running for load in loads])
        return found or "Nobody can be given that order now."

    return Maneuver(order, menu, options=options, resolve=_give, detail=_detail, tells=[_EVENTS[order]])


def _rescues(chase: Chase, who: int, seat: int) -> Options:
    """The likeliest first: a vital member is picked up before another, and by the best runner."""
    party, vital = party_of(chase), [each.vital for each in chase.scenario.lead.members]
    free = [each.member for each in fronting.by_pace(chase) if not party.bears(each.member)]
    found = [Given(member, CARRY, load) for load in party.fallen for member in free]
    found.sort(key=lambda each: (not vital[each.load], vital[each.member] and not vital[each.load]))
    return _moves(chase, found) or "Nobody is free to carry."


def _detail(chase: Chase, who: int, move: Move) -> str:
    (member, _, load), members = given_by(chase, move), chase.scenario.lead.members
    return members[member].name + ("" if load == NOBODY else f" carries {members[load].name}")


def give(chase: Chase, table: Table, given: Given) -> None:
    party = fronting.stored(chase)
    if (load := party.parts[given.member].load) not in (NOBODY, given.load):
        table.tell("sets-down", LEAD, members=(given.member,), member=load)
    chase.party = party.ordered(given)
    table.tell(_EVENTS[given.order], LEAD, members=(given.member,), member=given.load)


def _give(chase: Chase, table: Table, who: int, move: Move, _: None) -> None:
    give(chase, table, given_by(chase, move))


def maneuvers(orders: Menu[Chase], rescue: Menu[Chase]) -> tuple[Maneuver[Chase], ...]:
    return (
        Maneuver(KEEP.verb, orders),
        *(_changes(order, orders) for order in ORDERS),
        Maneuver(CARRY, rescue, options=_rescues, resolve=_give, detail=_detail),
        Maneuver(LEAVE.verb, rescue),
    )


def take_effect(chase: Chase, table: Table, who: int, _: None) -> None:
    """Orders that were given in the course of the last round, if they still can be."""
    waiting, chase.party = party_of(chase).waiting, party_of(chase)._replace(waiting=())
    for given in waiting:
        if _moves(chase, [given]):
            give(chase, table, given)


@lru_cache(maxsize=1024)
def _offered(*state: object) -> list[Move]:
    """To be filled in. There are many, every round, and they seldom change."""
    return []


def review(chase: Chase, table: Table, who: int, done: frozenset[str]) -> None:
    """It is asked again after each change, but only once for each member, so that a round always begins."""
    menu, party = ways_of(chase.rules.name).orders, party_of(chase)
    if not (offered := _offered(chase.scenario, menu, chase.world.held, *(part[1:] for part in party.parts))):
        offered += menu.moves(chase, who)
    moves = [move for move in offered if move.what not in done] if done else offered
    if (move := menu.play(chase, table, who, moves=moves)) != KEEP:
        chase.then(review, who, done | {move.what})


def rescue(chase: Chase, table: Table, who: int, _: None) -> None:
    if party_of(chase).fallen and ways_of(chase.rules.name).rescue.play(chase, table, who) != LEAVE:
        chase.then(rescue, who)


def open_round(chase: Chase) -> None:
    if party_of(chase).waiting:
        chase.then(take_effect, LEAD)
    chase.then(review, LEAD, frozenset())


def foreseen(chase: Chase) -> Party:
    """The party as it will be when the orders that are waiting have taken effect."""
    party = party_of(chase)
    for given in party.waiting:
        party = party if refusal(chase, party, given) else party.ordered(given)
    return party


def is_timely(chase: Chase, given: Given) -> bool:
    """Whether an order takes effect now, and not as the next round begins."""
    begins = chase.resting or chase.awaits(chase.rules.obstacle_step)
    return begins or given.load in party_of(chase).fallen

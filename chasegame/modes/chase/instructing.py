"""Turns what someone is told into standing orders, and those back into words."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from chasegame.analysis.standing import Order
from chasegame.engine.table import NOBODY, PILOT, Menu, Move
from chasegame.errors import Refused
from chasegame.modes.chase.hands import Hand
from chasegame.modes.chase.parsing import Wish, wish_of
from chasegame.modes.chase.scene import is_a
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.vocabulary import LISTED, Vocabulary
from chasegame.modes.matching import NotUnderstood, Unused, spelled
from chasegame.modes.reading import read
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.turn import turn_for
from chasegame.words import capital, listed, uncapital

_FORBIDDING = (["never"], ["dont"], ["do", "not"], ["stop"])
_THIRD_PERSON = {
    "You have": "$who [have|has]",
    "You are": "$who [are|is]",
    "you are": "$they [are|is]",
    "You": "$who",
    "your": "$their",
    "you": "$they",
}


def _menus(session: Session, hand: Hand, verb: str) -> list[Menu[Chase]]:
    """Where this hand could make the move. Crew have a question of their own."""
    menus = rule_set(session.settings.rules).menus
    crews = "crew" if any(each.ask == "crew" for each in menus) else "fire"
    homes = [each for each in menus if verb in each.maneuvers]
    return [each for each in homes if (each.ask == crews if hand.seat else each.ask != "crew")]


def wishes(session: Session, hand: Hand, text: str) -> tuple[list[Wish], bool]:
    """What is ordered, and whether it is forbidden instead."""
    words = spelled(text, ",")
    words = words[1:] if words[:1] == ["always"] else words
    never = next((each for each in _FORBIDDING if words[: len(each)] == each and words[len(each) :]), [])
    vocabulary = Vocabulary(session, hand.who)
    for sense in vocabulary.senses:
        asks = {
            menu.ask
            for menu in _menus(session, hand, sense.meaning.verb)
            if not menu.barred(session.chase, hand.who)
        }
        sense.standing = bool(asks) + (not asks.isdisjoint(session.wording.actions))
        if hand.seat and is_a("stations", sense.meaning.verb):  # to steer, and not to set a heading
            sense.standing = LISTED
    try:
        found = read(" ".join(words[len(never) :]), vocabulary.senses, *vocabulary.short)
    except Unused as unused:
        example = f"{hand.id}, hold fire" if hand.id else "always evade"
        raise NotUnderstood(
            f"{unused} An order is a move, such as: {example}. Type orders for more."
        ) from None
    if unsure := next((ways for ways in found if ways[1:]), None):
        names = [each.sense.meaning.what or each.sense.meaning.verb for each in unsure]
        raise Refused(f"Say which: {listed(names, 'or')}.")
    return [wish_of(ways[0], session.chase, hand.who) for ways in found], bool(never)


def stand(session: Session, hand: Hand, said: Sequence[Wish], never: bool = False) -> str:
    orders, new = list(session.standing.orders), [_order(session, hand, wish, never) for wish in said]
    for at, order in enumerate(new):
        if any(_clash(session, hand, order, other) for other in new[:at]):
            raise Refused(f"{capital(hand.name)} can do only one of those.")
        orders = [*(each for each in orders if not _clash(session, hand, order, each)), order]
    session.standing = session.standing._replace(orders=tuple(orders))
    words = f"{capital(hand.name)} will {listed([in_words(session, each) for each in new])}."
    return " ".join([words, *filter(None, (_not_yet(session, hand, each) for each in new if not each.never))])


def first_possible(session: Session, hand: Hand, *texts: str) -> list[str]:
    """Of orders to suggest, the first that would be taken, if any."""
    for text in texts:
        with suppress(Refused):
            said, never = wishes(session, hand, text)
            for wish in said:
                _order(session, hand, wish, never)
            return [text]
    return []


def _clash(session: Session, hand: Hand, order: Order, other: Order) -> bool:
    if (order.who, order.move.seat) != (other.who, other.move.seat):
        return False
    asks = [
        {menu.ask for menu in _menus(session, hand._replace(seat=order.move.seat), each.move.verb)}
        for each in (order, other)
    ]
    return order.move.verb == other.move.verb or (
        not (order.never or other.never) and bool(asks[0] & asks[1])
    )


def _order(session: Session, hand: Hand, wish: Wish, never: bool) -> Order:
    """Raises Refused if it could never be obeyed."""
    chase, turn, verb = session.chase, turn_for(session.settings.rules), wish.verb
    sheet = chase.runners[hand.who].sheet
    if is_a("holds", verb):  # whatever else there is to do goes on
        verb, never = next(each for each in session.wording.moves if is_a("attacks", each)), not never
    what = _only(wish.whats)
    if is_a("stations", verb) and hand.seat:
        hand, what = hand._replace(seat=PILOT), hand.id
    menus, label = _menus(session, hand, verb), session.wording.moves[verb].label
    if not menus:
        raise Refused(f"{capital(hand.name)} cannot {verb}: that is not a job for the crew.")
    if not hand.seat and not chase.lead_changes() and all(menu.barred(chase, hand.who) for menu in menus):
        raise Refused(_about(session, hand, menus[0].barred(chase, hand.who)))
    own = (hand.who, hand.seat) == (session.settings.player, PILOT)
    if own and all(menu.ask in turn.decisions and menu.ask not in turn.alone for menu in menus):
        always = f"{label} is your move for a round, so you choose it each time. Type g to repeat a move."
        raise Refused("That happens only if you choose it. What do you do instead?" if never else always)
    if wish.times or wish.victims or wish.seats:
        raise Refused("An order can name a move, a target and a weapon, and no more.")
    if is_a("attacks", verb):
        guns = [*(sheet.crew[hand.seat - 1].weapons if hand.seat else ())]
        guns += sheet.weapons if not hand.seat or menus[0].ask == "fire" else ()
        able = [each.id for each in guns if not wish.whats or each.id in wish.whats]
        if not able or (menus[0].ask == "fire" and "gunnery" not in sheet.seats[hand.seat].skills):
            whole_runner = session.narrator.say("$who [have|has]", chase, hand.who)
            subject = f"{capital(hand.name)} has" if hand.seat else whole_runner
            raise Refused(f"{subject} no {'such ' if wish.whats else ''}weapon to use.")
        what = _only(able) if wish.whats else ""
    foes = [
        who
        for who, each in enumerate(chase.runners)
        if who in wish.targets and each.team != chase.runners[hand.who].team
    ]
    if wish.targets and not foes:
        raise Refused("An order can be aimed only at someone on the other side.")
    return Order(hand.who, Move(verb, foes[0] if len(foes) == 1 else NOBODY, what, seat=hand.seat), never)


def _only(some: Collection[object]) -> str:
    return str(*some) if len(some) == 1 else ""


def _not_yet(session: Session, hand: Hand, order: Order) -> str:
    """Why it must wait, if the rules can say so now."""
    chase, move = session.chase, order.move
    for menu in _menus(session, hand._replace(seat=move.seat), move.verb)[-1:]:
        options = menu.maneuvers[move.verb].options
        if (
            options
            and chase.runners[hand.who].in_chase
            and not is_a("answers", move.verb)
            and menu.ask != "fire"
        ):
            found = options(chase, hand.who, move.seat)
            if isinstance(found, str):
                return f"Not yet, though. {_about(session, hand, found)}"
    return ""


def _about(session: Session, hand: Hand, reason: str) -> str:
    """The rules give their reasons to whoever is choosing."""
    if hand.who == session.settings.player:
        return reason
    template = re.sub(rf"\b(?:{'|'.join(_THIRD_PERSON)})\b", lambda found: _THIRD_PERSON[found[0]], reason)
    return session.narrator.about(template, session.narrator.party(hand.who), session.chase.lead)


def whose(session: Session, order: Order) -> tuple[int, int]:
    crew = [each.id for each in session.chase.runners[order.who].sheet.crew]
    stationed = is_a("stations", order.move.verb) and order.move.what in crew
    return order.who, crew.index(order.move.what) + 1 if stationed else order.move.seat


def in_words(session: Session, order: Order) -> str:
    move, chase = order.move, session.chase
    words = session.wording.moves[move.verb].label.lower()
    if is_a("attacks", move.verb) and order.never and move == Move(move.verb, seat=move.seat):
        return "hold fire"
    if move.target != NOBODY:
        words += f" {session.narrator.party(move.target).name}"
    elif is_a("stations", move.verb):
        words = words if move.verb == "operate" else move.verb
    elif _menus(session, Hand(order.who, move.seat, "", ""), move.verb)[0].ask == "attitude":
        words = f"be {words}"
    elif is_a("ground", move.verb) and (scene := session.wording.scene.get(move.verb, {}).get("any")):
        words = uncapital(scene).replace("$other", session.narrator.party(chase.lead).name)
    sheet = chase.runners[order.who].sheet
    guns = {each.id: each.name for owner in (sheet, *sheet.crew) for each in owner.weapons}
    words = words.removesuffix(" at").removesuffix(" on")
    if move.what and not is_a("stations", move.verb):
        words += f" with the {guns[move.what]}" if move.what in guns else f" {move.what}"
    return f"never {words}" if order.never else words

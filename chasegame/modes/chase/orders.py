"""Standing orders, typed: `maud, shoot`, `tell spoons to hold fire`, `always evade`, and the list of them."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from chasegame.analysis.standing import Order
from chasegame.engine.table import NOBODY, PILOT, Choice, Menu, Move
from chasegame.errors import Refused
from chasegame.modes import matching
from chasegame.modes.chase import ordering
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.parsing import Parser, Wish, for_crew, wish_of
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.vocabulary import Vocabulary, is_a
from chasegame.modes.matching import NotUnderstood, Unused, english, spelled, stems
from chasegame.modes.shown import Prompt
from chasegame.rules.chase import Chase
from chasegame.rules.effects import GiveOrder
from chasegame.rules.parties.state import ASSIST, FIGHT, LEAD, ORDERS
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import GONE
from chasegame.rules.turn import turn_for
from chasegame.words import capital, listed

_FORBIDDING = (["never"], ["dont"], ["do", "not"], ["stop"])
_FREEING = {
    ("as", "you", "like"),
    ("as", "you", "were"),
    ("as", "usual"),
    ("usual",),
    ("do", "as", "you", "like"),
}
_LONGEST_NAME = 5  # words
_THIRD_PERSON = {
    "You have": "$who [have|has]",
    "You are": "$who [are|is]",
    "you are": "$they [are|is]",
    "You": "$who",
    "your": "$their",
    "you": "$they",
}


class Hand(NamedTuple):
    """Someone who can be spoken to."""

    who: int
    seat: int
    id: str
    name: str


def _hands(session: Session) -> Iterator[Hand]:
    """Everyone but the player, the player's own crew first."""
    player = session.settings.player
    for seat, member in enumerate(session.chase.runners[player].sheet.crew, 1):
        yield Hand(player, seat, member.id, member.name)
    yield from (
        Hand(who, PILOT, each.id, each.name)
        for who, each in enumerate(session.scenario.cast)
        if who != player
    )


def _is_friend(session: Session, hand: Hand) -> bool:
    runner = session.chase.runners[hand.who]
    return runner.team == session.chase.runners[session.settings.player].team and not runner.hazard


def _followers(session: Session) -> list[Hand]:
    return [
        each
        for each in _hands(session)
        if _is_friend(session, each) and session.chase.runners[each.who].status != GONE
    ]


def _called(session: Session, words: Sequence[str]) -> list[Hand]:
    said = set(stems(" ".join(words))) - english("filler")
    if said and said <= english("everyone"):
        return _followers(session)
    found = [each for each in _hands(session) if said and said <= {*stems(each.id), *stems(each.name)}]
    return [each for each in found if said == set(stems(each.id))] or found


def addressed(session: Session, text: str) -> tuple[list[Hand], str] | None:
    """To whom a line speaks, and what it says, if it begins by speaking to someone."""
    words = spelled(text.replace(":", ","), ",")
    if words[:1] in (["always"], ["never"]):
        return [Hand(session.settings.player, PILOT, "", "you")], " ".join(words)
    told = words[:1] and words[0] in english("telling") and words[0] != "let"
    words = words[1:] if told else words
    for end in range(min(len(words) - 1, 2 * _LONGEST_NAME), 0, -1):
        groups = [_called(session, part.split()) for part in " ".join(words[:end]).split(" and ")]
        hands = [each for group in groups for each in group]
        if all(groups) and "," not in words[:end]:
            ally = all(each.seat == PILOT and _is_friend(session, each) for each in hands)
            if told or ally or words[end] == ",":
                return hands, " ".join(words[end:]).strip(", ")
    return None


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
    try:
        found = matching.read(" ".join(words[len(never) :]), vocabulary.senses, *vocabulary.short)
    except Unused as unused:
        example = f"{hand.id}, hold fire" if hand.id else "always evade"
        raise Refused(f"{unused} An order is a move, such as: {example}. Type orders for more.") from None
    if unsure := next((ways for ways in found if ways[1:]), None):
        names = [each.sense.meaning.what or each.sense.meaning.verb for each in unsure]
        raise Refused(f"Say which: {listed(names, 'or')}.")
    return [wish_of(ways[0], session.chase, hand.who) for ways in found], bool(never)


def _is_freeing(text: str) -> bool:
    return tuple(word for word in spelled(text) if word != "always") in _FREEING


def obey(session: Session, text: str, offers: Callable[[Choice], Sequence[Offer]] | None) -> str:
    """What to tell the player, if the line is an order. With `offers`, a crew's move is one too."""
    choice = session.question if isinstance(session.question, Choice) else None
    if _leads_a_party(session) and (given := ordering.read(session.chase, text)):
        return _marshal(session, given)
    if found := addressed(session, text):
        if choice and (_is_an_answer(session, choice, *found) or _is_a_stunt(session, choice, text)):
            return ""
        return _give_all(session, *found)
    if choice and offers and text and session.chase.runners[choice.who].sheet.crew:
        with suppress(Refused):
            said = Parser(session, choice, offers(choice)).read(text)
            if for_crew(said, choice, turn_for(session.settings.rules).planned):
                hand = next(each for each in _hands(session) if each.seat == said.parts[0].choice.seat)
                return stand(session, hand, [wish._replace(seats=()) for wish in said.wishes])
    return ""


def _leads_a_party(session: Session) -> bool:
    return bool(session.chase.party) and session.settings.player == LEAD and not session.chase.ending


def _is_member(session: Session, hand: Hand) -> bool:
    return _leads_a_party(session) and hand.who == LEAD and hand.seat != PILOT


def _marshal(session: Session, given: Sequence[GiveOrder]) -> str:
    """They are among the round's answers, so that they save, and one undo takes them back."""
    able, words = ordering.checked(session, given)
    for each in able:
        session.answer(Override(each, LEAD), typed=each is able[0])
    return words


def _is_an_answer(session: Session, choice: Choice, hands: Sequence[Hand], text: str) -> bool:
    """One of the crew is sent to a station, or is the one being asked about."""
    if not hands or hands[1:] or not hands[0].seat or spelled(text)[:1] == ["always"]:
        return False
    with suppress(Refused):
        if _is_member(session, hands[0]) and not _is_fighting(Parser(session, choice, ()).wishes(text)[0][0]):
            return True  # the party's move, made by that member
        said, never = wishes(session, hands[0], text)
        stationed = choice.ask in turn_for(session.settings.rules).planned and is_a("stations", said[0].verb)
        return not never and (stationed or choice.seat == hands[0].seat)
    return False


def _is_a_stunt(session: Session, choice: Choice, text: str) -> bool:
    """Such as "tell the crew to stop their ears"."""
    if choice.seat == PILOT:
        with suppress(Refused):
            return all(each.verb == "stunt" for each in Parser(session, choice, ()).read(text).wishes)
    return False


def _is_fighting(wish: Wish) -> bool:
    return is_a("attacks", wish.verb) or is_a("holds", wish.verb)


def of_a_party(session: Session) -> str:
    """What to say at a party's first question."""
    if session.standing.explained or not _leads_a_party(session):
        return ""
    advice = f" Try: {order}." if (order := ordering.suggested(session.chase)) else ""
    return f"(Orders to the party cost no turn.{advice} Type orders for more.)"


def overdue(session: Session) -> str:
    """An order that would help, after a round that gave no chance to type one."""
    asked = any(each.typed for each in session.record.pages[-1].answers)
    return ordering.suggested(session.chase) if _leads_a_party(session) and not asked else ""


def setting_off(session: Session) -> bool:
    """Whether a person's party is about to start, and no question will come in time for its first orders."""
    settings, (page, *later) = session.settings, session.record.pages
    begun = later or session.question or not all(isinstance(each.value, Override) for each in page.answers)
    theirs = bool(session.chase.party) and LEAD in settings.people
    return theirs and not (begun or turn_for(settings.rules).asks_early)


def pause(session: Session) -> Prompt:
    """Before a round, for orders to the party."""
    order = ordering.suggested(session.chase)
    advice = (
        f"This order would make the party faster: {order}"
        if order
        else f"One of the party can fight, or carry another: {ordering.example(session.chase)}"
    )
    return Prompt("pause", "Any orders", default="none", context=[ordering.listing(session.chase)[0], advice])


def none_given(text: str) -> None:
    if text.casefold() not in ("", "no", "none"):
        raise NotUnderstood("That is no order. Press Enter to run on.")


def first_use(session: Session, choice: Choice) -> str:
    """What to say if a standing order answers this, and none has before."""
    standing, turn = session.standing, turn_for(session.settings.rules)
    if standing.explained or standing.planned(choice)[0] or choice.ask in turn.decisions:
        return ""
    whom = session.guide.asking(session.chase, choice) or "you"
    return f"(A standing order acts for {whom}. Type orders to see or change them.)"


def _give_all(session: Session, hands: Sequence[Hand], text: str) -> str:
    """Returns what to tell the player. Of several, those who can obey do so."""
    lines, given = [], False
    for hand in hands:
        try:
            lines.append(_give(session, hand, text))
            given = True
        except Refused as reason:
            lines.append(str(reason))
    words = " ".join(dict.fromkeys(lines)) or "You have nobody to give orders to."
    if not given:
        raise Refused(words)
    return words


def _give(session: Session, hand: Hand, text: str) -> str:
    name = capital(hand.name)
    if not _is_friend(session, hand):
        raise Refused(
            session.narrator.about(
                "$who take[s] no orders from you.", session.narrator.party(hand.who), hand.who
            )
        )
    if session.chase.runners[hand.who].status == GONE:
        raise Refused(
            session.narrator.about(
                "$who [are|is] out of earshot for good.", session.narrator.party(hand.who), hand.who
            )
        )
    if _is_member(session, hand):
        return _give_member(session, hand, text)
    if _is_freeing(text):
        kept = [each for each in session.standing.orders if _whose(session, each) != hand[:2]]
        session.standing = session.standing._replace(orders=tuple(kept))
        return f"{name} will do what seems best."
    return stand(session, hand, *wishes(session, hand, text))


def _give_member(session: Session, hand: Hand, text: str) -> str:
    """To shoot is to fight, and to stop is to assist again."""
    said, never = ([], True) if _is_freeing(text) else wishes(session, hand, text)
    if said[1:] or not all(map(_is_fighting, said)):
        raise Refused(f"A member can assist, fight or carry, as in: {ordering.example(session.chase)}")
    if not said or never != is_a("holds", said[0].verb):
        return _marshal(session, [GiveOrder(hand.id, ASSIST)])
    fight = GiveOrder(hand.id, FIGHT)
    ordering.checked(session, [fight])
    aim = stand(session, hand, said, never) if said[0].targets or said[0].whats else ""
    return f"{_marshal(session, [fight])} {aim}".strip()


def stand(session: Session, hand: Hand, said: Sequence[Wish], never: bool = False) -> str:
    orders, new = list(session.standing.orders), [_order(session, hand, wish, never) for wish in said]
    for at, order in enumerate(new):
        if any(_clash(session, hand, order, other) for other in new[:at]):
            raise Refused(f"{capital(hand.name)} can do only one of those.")
        orders = [*(each for each in orders if not _clash(session, hand, order, each)), order]
    session.standing = session.standing._replace(orders=tuple(orders))
    waits = [_not_yet(session, hand, each) for each in new if not each.never]
    return " ".join(
        filter(
            None, [f"{capital(hand.name)} will {listed([_words(session, each) for each in new])}.", *waits]
        )
    )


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
    sheet, party = chase.runners[hand.who].sheet, session.narrator.party(hand.who)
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
        raise Refused(
            f"{label} is your move for a round, so you choose it each time. Type g to repeat a move."
        )
    if wish.times or wish.victims or wish.seats:
        raise Refused("An order can name a move, a target and a weapon, and no more.")
    if is_a("attacks", verb):
        guns = [*(sheet.crew[hand.seat - 1].weapons if hand.seat else ())]
        guns += sheet.weapons if not hand.seat or menus[0].ask == "fire" else ()
        able = [each.id for each in guns if not wish.whats or each.id in wish.whats]
        if not able or (menus[0].ask == "fire" and "gunnery" not in sheet.seats[hand.seat].skills):
            subject = (
                session.narrator.about("$who [have|has]", party, hand.who)
                if not hand.seat
                else f"{capital(hand.name)} has"
            )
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


def _whose(session: Session, order: Order) -> tuple[int, int]:
    crew = [each.id for each in session.chase.runners[order.who].sheet.crew]
    stationed = is_a("stations", order.move.verb) and order.move.what in crew
    return order.who, crew.index(order.move.what) + 1 if stationed else order.move.seat


def _words(session: Session, order: Order) -> str:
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
        words = (scene[:1].lower() + scene[1:]).replace("$other", session.narrator.party(chase.lead).name)
    sheet = chase.runners[order.who].sheet
    guns = {each.id: each.name for owner in (sheet, *sheet.crew) for each in owner.weapons}
    words = words.removesuffix(" at").removesuffix(" on")
    if move.what and not is_a("stations", move.verb):
        words += f" with the {guns[move.what]}" if move.what in guns else f" {move.what}"
    return f"never {words}" if order.never else words


def asking(session: Session) -> str:
    if session.standing.asks:
        return "You are asked each of the rules' small questions. Type orders usual to stop that."
    return f"{session.wording.usually} Type orders ask to be asked instead."


def listing(session: Session) -> list[str]:
    standing, own = session.standing, Hand(session.settings.player, PILOT, "", "you")
    lines, free = ordering.listing(session.chase) if _leads_a_party(session) else [], []
    for hand in (own, *_followers(session)):
        if given := [_words(session, each) for each in standing.orders if _whose(session, each) == hand[:2]]:
            lines.append(f"{capital(hand.name)} will {listed(given)}.")
        elif hand is not own and not _is_member(session, hand):
            free.append(hand)
    lines.append(asking(session))
    if free:
        lines.append(f"Left to do what seems best: {listed([each.name for each in free])}.")
    examples = [
        f"{each.id}, {words}"
        for each in _followers(session)[-1:]
        for words in ("hold fire", "as you like")
        if not _is_member(session, each)
    ]
    return [*lines, f"To change one: {' · '.join([*examples, session.wording.always])}"]


def completions(session: Session) -> list[str]:
    return [
        f"{each.id}, {words}"
        for each in _followers(session)
        for words in (ORDERS if _is_member(session, each) else ("shoot", "hold fire", "as you like"))
    ]

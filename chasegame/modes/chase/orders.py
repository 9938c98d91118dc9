"""Standing orders, typed: `maud, shoot`, `tell spoons to hold fire`, `always evade`, and the list of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from chasegame.engine.table import NOBODY, PILOT, Choice
from chasegame.errors import Refused
from chasegame.modes.chase import ordering
from chasegame.modes.chase.hands import Hand, addressed, followers, hands_of, is_friend
from chasegame.modes.chase.instructing import first_possible, in_words, stand, whose, wishes
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.parsing import Parser, Wish, for_crew
from chasegame.modes.chase.scene import is_a
from chasegame.modes.chase.session import Session
from chasegame.modes.matching import NotUnderstood, english, spelled
from chasegame.modes.shown import Prompt
from chasegame.rules.effects import GiveOrder
from chasegame.rules.parties.state import ASSIST, FIGHT, LEAD, ORDERS
from chasegame.rules.terms import GONE
from chasegame.rules.turn import turn_for
from chasegame.words import capital, listed, uncapital

_FREEING = {
    ("as", "you", "like"),
    ("as", "you", "were"),
    ("as", "usual"),
    ("usual",),
    ("do", "as", "you", "like"),
}


def _is_freeing(text: str) -> bool:
    return tuple(word for word in spelled(text) if word != "always") in _FREEING


def obey(session: Session, text: str, offers: Callable[[Choice], Sequence[Offer]] | None) -> str:
    """What to tell the player, if the line is an order. With `offers`, a crew's move is one too."""
    if session.settings.player == NOBODY:
        return ""
    choice = session.question if isinstance(session.question, Choice) else None
    if _leads_a_party(session) and (given := ordering.read(session.chase, text)):
        return _marshal(session, given)
    if found := addressed(session, text):
        if choice and (_is_an_answer(session, choice, *found) or _is_a_deed(session, choice, text)):
            return ""
        return _give_all(session, *found)
    if choice and offers and text and not text.isdigit() and session.chase.runners[choice.who].sheet.crew:
        with suppress(Refused):
            said = Parser(session, choice, offers(choice)).read(text)
            if for_crew(said, choice, turn_for(session.settings.rules).planned):
                hand = next(each for each in hands_of(session) if each.seat == said.parts[0].choice.seat)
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


def _is_a_deed(session: Session, choice: Choice, text: str) -> bool:
    """Such as "tell the crew to stop their ears", or a party's "everyone, down the hatch"."""
    together = _leads_a_party(session) and not english("everyone").isdisjoint(spelled(text))
    if choice.seat == PILOT:
        with suppress(Refused):
            said = Parser(session, choice, ()).read(text).wishes
            return all(each.verb == "stunt" for each in said) or (
                together and not any(map(_is_fighting, said))
            )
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
    begun = later or session.question or len(page.overrides) < len(page.answers)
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
    usually = session.wording.usually
    return f"(Standing orders: {uncapital(usually)} Type orders to change them.)"


def _give_all(session: Session, hands: Sequence[Hand], text: str) -> str:
    """Returns what to tell the player. Of several, those who can obey do so."""
    lines, given = [], False
    for hand in hands:
        try:
            lines.append(_give(session, hand, text))
            given = True
        except Refused as reason:
            lines.append(str(reason))
            if isinstance(reason, NotUnderstood):  # nobody else will make more of it
                break
    words = " ".join(dict.fromkeys(lines)) or "You have nobody to give orders to."
    if not given:
        raise Refused(words)
    return words


def _give(session: Session, hand: Hand, text: str) -> str:
    name = capital(hand.name)
    if not is_friend(session, hand):
        raise Refused(session.narrator.say("$who take[s] no orders from you.", session.chase, hand.who))
    if session.chase.runners[hand.who].status == GONE:
        raise Refused(session.narrator.say("$who [are|is] out of earshot for good.", session.chase, hand.who))
    if _is_member(session, hand):
        return _give_member(session, hand, text)
    if _is_freeing(text):
        kept = [each for each in session.standing.orders if whose(session, each) != hand[:2]]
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


def asking(session: Session) -> str:
    if session.standing.asks:
        return "You are asked each of the rules' small questions. Type orders usual to stop that."
    usually = session.wording.usually
    if session.standing.orders:
        usually = f"Otherwise, {uncapital(usually)}"
    return f"{usually} Type orders ask to be asked instead."


def listing(session: Session) -> list[str]:
    standing, own = session.standing, Hand(session.settings.player, PILOT, "", "you")
    lines, free = ordering.listing(session.chase) if _leads_a_party(session) else [], []
    for hand in (own, *followers(session)):
        if given := [in_words(session, each) for each in standing.orders if whose(session, each) == hand[:2]]:
            lines.append(f"{capital(hand.name)} will {listed(given)}.")
        elif hand is not own and not _is_member(session, hand):
            free.append(hand)
    lines.append(asking(session))
    if free:
        lines.append(f"Left to do what seems best: {listed([each.name for each in free])}.")
    examples = [
        f"{each.id}, {words}"
        for each in followers(session)[-1:]
        if not _is_member(session, each)
        for words in (*first_possible(session, each, "hold fire", "repair"), "as you like")
    ]
    examples += first_possible(session, own, session.wording.always)
    return [*lines, f"To change one: {' · '.join(examples)}"] if examples else lines


def completions(session: Session) -> list[str]:
    return [
        f"{each.id}, {words}"
        for each in followers(session)
        for words in (ORDERS if _is_member(session, each) else ("shoot", "hold fire", "as you like"))
    ]

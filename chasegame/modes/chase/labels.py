"""What a move is called: by the rules, and in the words of the scene."""

import re

from wcwidth import width

from chasegame.engine.table import NOBODY, PILOT, Move
from chasegame.modes.chase.session import Session
from chasegame.rules import route, stunts
from chasegame.rules.scenario import Card, Place
from chasegame.rules.turn import Part

_LONGEST = 32  # stock words that leave room on the line for the rule, the check and the figures
_SLOT = re.compile(r"\$(other's|other|weapon|exit)")
_MEETS = ("away", "press")  # how a card is met under the sets that have no Avoid


def described(place: Place) -> str:
    return f"{place.name} ({place.terrain}{', cover' if place.cover else ''})"


def destination(part: Part, move: Move) -> Place:
    return part.chase.scenario.place_named[route.exit_named(part.chase, move.what).to]


def by_the_rules(session: Session, part: Part, move: Move) -> str:
    chase, choice = part
    words = session.wording.moves[move.verb].label
    if move.verb == "take":
        return f"{words} {route.exit_named(chase, move.what).name}, to {described(destination(part, move))}"
    if move.verb == "stunt":
        return in_the_scene(session, part, move)
    if move.target != NOBODY:
        words += f" {session.narrator.party(move.target).name}"
    detail = choice.detail(chase, move)
    return f"{words} ({detail})" if detail else words


def in_the_scene(session: Session, part: Part, move: Move) -> str:
    chase, choice = part
    other = session.narrator.party(chase.lead if move.target == NOBODY else move.target)
    facts = {"other's": other.possessive, "other": other.name, "weapon": choice.detail(chase, move)}
    facts["exit"] = route.exit_named(chase, move.what).name if move.verb == "take" else ""

    def filled(words: str) -> str:
        return _SLOT.sub(lambda slot: facts[slot[1]], words)

    lines = session.wording.scene.get(move.verb, {})
    if own := _own(part, move, lines.get("like", "")):
        words = filled(own)
        named = "$other" in own or move.target == NOBODY or not chase.foes(choice.who)[1:]
        return words if named else f"{words} ({other.name})"
    tags = (
        card.kind if (card := _answered(part, move)) else "",
        "lead" if choice.who == chase.lead else "follower",
        f"vs-{chase.runners[chase.lead].mode}",
        chase.runners[choice.who].mode,
        "any",
    )
    words = filled(next((lines[tag] for tag in tags if tag in lines), ""))
    if width(words) > _LONGEST and "short" in lines:
        return filled(lines["short"])
    return words or by_the_rules(session, part, move)


def _answered(part: Part, move: Move) -> Card | None:
    """The card that this move deals with."""
    card = part.chase.obstacle
    # A card with stunts of its own has had its question by the time that a heading is declared.
    heading = move.verb == "away" and not (card and card.stunts)
    answers = part.choice.ask in ("action", "reaction", "approach") or heading
    return card if answers and move.target == NOBODY and move.verb != "take" else None


def _own(part: Part, move: Move, like: str) -> str:
    """The scenario's words for it. `like` is another set's name for much the same move."""
    chase, choice = part
    if move.verb == "stunt":
        return stunts.named(chase, choice.who, move).label
    if move.verb == "take":
        return route.exit_named(chase, move.what).label
    if move.verb in ("away", "toward") and (move.verb == "away") != (choice.who == chase.lead):
        return ""  # a label is for going the usual way
    if card := _answered(part, move):
        words = card.labels.get(move.verb, card.labels.get("avoid", "") if move.verb in _MEETS else "")
        if words or move.verb not in ("away", "scare", "barnstorm"):
            return words
    own = chase.scenario.cast[choice.who].labels if choice.seat == PILOT else {}
    return next(
        (each[verb] for each in (chase.place.labels, own) for verb in (move.verb, like) if verb in each), ""
    )

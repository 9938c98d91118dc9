"""What a move is called: by the rules, and in the words of the scene."""

from chasegame.engine.table import NOBODY, Move
from chasegame.modes.chase.session import Session
from chasegame.rules import route, stunts
from chasegame.rules.scenario import Place
from chasegame.rules.turn import Part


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
    who, verb, card = choice.who, move.verb, chase.obstacle
    other = session.narrator.party(chase.lead if move.target == NOBODY else move.target).name
    answers = (
        card
        and move.target == NOBODY
        and verb != "take"
        and (verb in card.labels or choice.ask in ("action", "reaction"))
    )
    facts = {"$other": other, "$weapon": choice.detail(chase, move)}
    if verb == "stunt":
        own = stunts.named(chase, who, move).label
    elif verb == "take":
        exit = route.exit_named(chase, move.what)
        own, facts["$exit"] = exit.label, exit.name
    elif card and answers:
        own = card.labels.get(verb, "")
    else:
        usual = verb not in ("away", "toward") or (verb == "away") == (who == chase.lead)
        own = (usual and chase.place.labels.get(verb)) or chase.scenario.cast[who].labels.get(verb, "")
    if own:
        named = "$other" in own or move.target == NOBODY or not chase.foes(who)[1:]
        return own.replace("$other", other) if named else f"{own} ({other})"
    lines = session.wording.scene.get(verb, {})
    tags = (
        card.kind if card and answers else "",
        "lead" if who == chase.lead else "follower",
        f"vs-{chase.runners[chase.lead].mode}",
        chase.runners[who].mode,
        "any",
    )
    line = next((lines[tag] for tag in tags if tag in lines), "")
    return " ".join(facts.get(word, word) for word in line.split()) or by_the_rules(session, part, move)

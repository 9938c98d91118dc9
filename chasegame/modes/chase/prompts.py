"""A game's question, as a prompt."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from wcwidth import width

from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase import forecast, labels, situation
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.preferences import Detail
from chasegame.modes.shown import MOST_ROWS, Prompt, Row
from chasegame.rules import stunts
from chasegame.rules.chase import most_tries
from chasegame.words import capital

_ROOM = 50  # for an option's words, beside its number and its figures


def position(session: Session, who: int) -> dict[str, object]:
    chase, cast = session.chase, session.scenario.cast
    return {
        "round": chase.round,
        "actor": None if who == NOBODY else cast[who].id,
        "lead": cast[chase.lead].id,
        "place": chase.place.id,
        "obstacle": chase.obstacle and chase.obstacle.id,
        "ranges": {cast[other].id: chase.runners[other].range for other in sorted(chase.followers)},
        "counts": {
            thing.id: chase.world.count_of(thing.id) for thing in chase.scenario.things if thing.shown
        },
        **session.guide.json(chase),
    }


def _label(session: Session, choice: Choice, whole: bool = False) -> str:
    names = [
        (session.scenario.cast[choice.who].name if choice.who != session.settings.player else ""),
        session.guide.asking(session.chase, choice),
    ]
    return " for ".join(
        filter(None, ["Your move" if whole else session.wording.asks[choice.ask], *names[::-1]])
    )


def _fractions(chances: Mapping[str, Fraction]) -> dict[str, str]:
    return {name: str(chance) for name, chance in chances.items()}


def for_scripts(session: Session, choice: Choice, offers: Sequence[Offer], default: str) -> Prompt:
    chase, cast = session.chase, session.scenario.cast
    options = [
        {
            "command": each.command,
            "label": each.label,
            "odds": {cast[who].id: _fractions(ranges) for who, ranges in each.odds.ranges.items()},
            "ends": _fractions(each.ends.chances),
            "note": each.note,
            "stakes": forecast.for_scripts(each),
            **({} if each.odds.exact and each.ends.exact else {"sampled": True}),
        }
        for each in offers
    ]
    safest = min(offers, key=lambda each: each.ends.lost)
    return Prompt(
        choice.ask,
        _label(session, choice),
        [Row(each.command) for each in offers],
        default,
        situation.intentions(session, chase, choice.who),
        [*situation.warnings(session, chase), *forecast.menace(safest)],
        data={**position(session, choice.who), "options": options},
    )


def _rule_words(offer: Offer) -> str:
    """As much of the rule's name, the attitude and the numbers as there is room for."""
    (chase, choice), move, moves = offer.part, offer.main, offer.session.wording.moves
    name = moves[move.verb].label.removesuffix(" at").removesuffix(" on")
    numbers = [forecast.comeback(offer)] if offer.detour else offer.numbers
    if move.verb == "take":
        name = f"to {labels.destination(offer.part, move).name.removeprefix('the ')}"
    elif move.verb == "stunt":
        stunt = stunts.named(chase, choice.who, move)
        left = most_tries(chase.scenario, stunt) - chase.world.tried(stunt, choice.who)
        name = " ".join(filter(None, ("free" if stunt.free else "", "once" if left == 1 else ""))) or "stunt"
    attitude = [offer.plan[0].verb] if offer.choice.ask == "attitude" and offer.plan[1:] else []
    name = (
        ""
        if name.casefold() == offer.scene.casefold() or any(each.startswith(name) for each in numbers)
        else name
    )
    bare = [each.partition(" vs ")[0] for each in numbers]
    for first, rest in (
        ([name, *attitude], numbers),
        ([name, *attitude], bare),
        ([name], bare[:1]),
        ([name], []),
    ):
        words = " · ".join(filter(None, (", ".join(filter(None, first)), ", ".join(rest))))
        if width(offer.scene + words) <= _ROOM or (offer.detour and rest == bare[:1]):
            break
    return words


def for_people(
    session: Session, choice: Choice, offers: Sequence[Offer], default: Offer | None, detail: Detail
) -> Prompt:
    chase, shown = session.chase, offers[:MOST_ROWS]
    figures = forecast.figures(shown)
    telling = [at for at in (0, 1) if any(pair[at].chance for pair in figures)]
    rows = [
        Row(
            each.command,
            each.scene,
            ""
            if detail == "story"
            else each.note
            if detail == "full" and not each.plan[1:]
            else _rule_words(each),
            forecast.in_full(each) if detail == "full" else (),
            [(pair[at].name, str(pair[at])) for at in telling],
        )
        for each, pair in zip(shown, figures, strict=True)
    ]
    warnings = [
        *situation.warnings(session, chase),
        *([] if session.hasty else forecast.menace(default or shown[0])),
    ]
    return Prompt(
        choice.ask,
        _label(session, choice, any(each.plan[1:] for each in offers)),
        [*rows, *(Row(each.command, each.scene) for each in offers[MOST_ROWS:])],
        default.scene if default else "",
        (situation.intentions if detail == "full" else situation.declared_aims)(session, chase, choice.who),
        warnings,
        scene=True,
    )


def for_throw(session: Session, throw: Throw) -> Prompt:
    roll = throw.roll
    name = "" if throw.who == NOBODY else f"{capital(session.narrator.party(throw.who).name)}: "
    dice = [{"name": die.name, "sides": die.sides} for die in roll.dice]
    return Prompt(
        "roll",
        "Dice",
        default="roll",
        context=[f"{name}{roll.label}. Throw {roll.wanted()}."],
        data={
            **position(session, throw.who),
            "throw": dice,
            "options": [{"command": "roll", "label": "Roll for me"}],
        },
    )

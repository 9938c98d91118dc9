"""A game's question, as a prompt."""

from collections.abc import Sequence
from typing import Any

from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.modes.chase import situation
from chasegame.modes.chase.forecast import assumptions, forecast, gists
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.shown import Prompt, Row
from chasegame.words import capital

_MOST_LINES = 12  # of odds, across all the options; `odds` has the rest


def position(session: Session, who: int) -> dict[str, Any]:
    chase, cast = session.chase, session.scenario.cast
    return {
        "round": chase.round,
        "actor": None if who == NOBODY else cast[who].id,
        "lead": cast[chase.lead].id,
        "place": chase.place.id,
        "obstacle": chase.obstacle and chase.obstacle.id,
        "ranges": {cast[other].id: chase.runners[other].range for other in sorted(chase.followers)},
        **session.guide.json(chase),
    }


def for_choice(session: Session, choice: Choice, offers: Sequence[Offer], habit: Sequence[Move]) -> Prompt:
    chase, cast = session.chase, session.scenario.cast
    most = max(1, min(3, _MOST_LINES // len(offers))) if choice.who == chase.lead else 1
    routine = choice.ask in session.wording.repeats
    brief = gists(session, chase, choice, offers) if routine else [""] * len(offers)
    rows = [
        Row(
            option.command,
            (option.label if option.label.casefold() != option.command else ""),
            option.note,
            () if routine else forecast(session, chase, choice, option, most),
            gist,
        )
        for option, gist in zip(offers, brief, strict=True)
    ]
    options = [
        {
            "command": option.command,
            "label": option.label,
            "odds": {
                cast[who].id: {name: str(chance) for name, chance in ranges.items()}
                for who, ranges in option.odds.ranges.items()
            },
            "note": option.note,
            "stakes": [row.gist] if row.gist else row.details,
        }
        for option, row in zip(offers, rows, strict=True)
    ]
    shared = [line for line in rows[0].details if all(line in row.details for row in rows)]
    rows = [row._replace(details=[line for line in row.details if line not in shared]) for row in rows]
    if brief[0] and len(set(brief)) == 1:
        shared, rows = brief[:1], [row._replace(gist="") for row in rows]
    names = [
        (cast[choice.who].name if choice.who != session.settings.player else ""),
        session.guide.asking(chase, choice),
    ]
    return Prompt(
        choice.ask,
        " for ".join(filter(None, [session.wording.asks[choice.ask], *names[::-1]])),
        rows,
        ", ".join(chase.command(move) for move in habit),
        situation.intentions(session, chase, choice.who),
        situation.warnings(session, chase),
        assumptions(session, offers),
        shared=shared,
        data={**position(session, choice.who), "options": options},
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

"""A game's question, as a prompt."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from chasegame.analysis import plans
from chasegame.engine.game import Throw
from chasegame.engine.table import NOBODY, Choice, Plan
from chasegame.modes.chase import forecast, labels, menace, situation
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.preferences import Detail
from chasegame.modes.shown import MOST_ROWS, Prompt, Row
from chasegame.rules import stunts
from chasegame.rules.chase import most_tries
from chasegame.rules.terms import GONE
from chasegame.rules.turn import turn_for
from chasegame.words import capital

_THROTTLE = ("steady", "accelerate", "decelerate")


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
    welcome, warnings = situation.news(session, chase, choice.who)
    return Prompt(
        choice.ask,
        _label(session, choice),
        [Row(each.command) for each in offers],
        default,
        [*situation.intentions(session, chase, choice.who), *welcome],
        [*warnings, *menace.for_scripts(min(offers, key=lambda each: each.ends.lost))],
        data={**position(session, choice.who), "options": options},
    )


def of_default(session: Session, choice: Choice, plan: Plan) -> list[str]:
    """For a default that answers more than the question, and so has odds that no option shows."""
    if not any(move.times for move in plan):
        return []
    offer = Offer(session, plans.as_given(plans.parts_from(session.chase, choice), plan)[0])
    return [f"With the default: {each}" for each in forecast.ends_in_words(offer, offer.ends.chances)]


def _comeback(offer: Offer, figures: Sequence[forecast.Figure]) -> str:
    """It gives no chance of being lost that is nil, or that stands beside it anyway."""
    band, lost = forecast.way_back(offer), (offer.detour or {}).get(GONE, 0)
    if band and not lost:
        return f"back at {band}"
    beside = band and any(each.chance == lost for each in figures[-1:])
    return f"back at {band}, or lost" if beside else forecast.comeback(offer)


def _notes(offer: Offer, figures: Sequence[forecast.Figure]) -> list[str]:
    """The rule's name and its check, at first with all that else is worth saying, and then with less."""
    (chase, choice), move = offer.part, offer.main
    name = turn_for(chase.rules.name).rule_name(offer.part, move)
    short = "Exit" if move.verb == "take" else name or capital(move.verb)
    name = name or offer.session.wording.moves[move.verb].label.removesuffix(" at").removesuffix(" on")
    check, *more = [_comeback(offer, figures), *offer.numbers] if offer.detour else offer.numbers or [""]
    if move.verb == "stunt":
        stunt = stunts.named(chase, choice.who, move)
        last = most_tries(chase.scenario, stunt) - chase.world.tried(stunt, choice.who) == 1
        name = short = "Free stunt" if stunt.free else "Stunt"
        more = ["once", *more] if last else more
    if offer.choice.ask == "attitude" and offer.plan[1:] and not offer.scene.endswith(f", {offer.move.verb}"):
        more.append(offer.plan[0].verb)
    if move.verb == "take":
        more.append(f"to {labels.destination(offer.part, move).name}")

    def note(name: str, *words: str) -> str:
        said = check.startswith(name) or f" {name} ".casefold() in f" {offer.scene} ".casefold().replace(
            ",", ""
        )
        return " · ".join(filter(None, ("" if said else name, ", ".join(filter(None, words)))))

    fuller = [note(name, check, *more[:kept]) for kept in range(len(more), -1, -1)]
    if move.verb in _THROTTLE and more:
        fuller[-1] = note(name, check := more[0])  # its name and the track tell the speed
    least = check.partition(" vs ")[0]
    if offer.detour:
        least = "may get lost" if offer.detour.get(GONE) else check
    return [
        *fuller,
        note(short, check),
        note(short, check.removeprefix("back at ")),
        note(short, least),
    ]


def _row(offer: Offer, figures: Sequence[forecast.Figure], long_shot: str, detail: Detail) -> Row:
    row = Row(offer.command, offer.scene, figures=[(each.name, str(each)) for each in figures])
    if detail == "story":
        return row._replace(note=_comeback(offer, figures) if offer.detour else long_shot)
    note, *briefer = _notes(offer, figures)
    if detail == "full":
        return row._replace(note=note if offer.plan[1:] else offer.note, details=forecast.in_full(offer))
    if long_shot:
        note, *briefer = (" · ".join(filter(None, (each, long_shot))) for each in (note, *briefer, ""))
    return row._replace(note=note, briefer=briefer)


def for_people(
    session: Session, choice: Choice, offers: Sequence[Offer], default: Offer | None, detail: Detail
) -> Prompt:
    chase, shown = session.chase, offers[:MOST_ROWS]
    (figures, alike), (welcome, warnings) = (
        forecast.telling(shown),
        situation.news(session, chase, choice.who),
    )
    aims = (situation.intentions if detail == "full" else situation.declared_aims)(session, chase, choice.who)
    (welcome if chase.pursues(choice.who) else warnings).extend(menace.for_people(default or shown[0]))
    same = ", ".join(f"{each.name} {each}" for each in alike)
    return Prompt(
        choice.ask,
        _label(session, choice, choice.ask == "heading" or any(each.plan[1:] for each in offers)),
        [
            *(_row(*each, detail) for each in zip(shown, figures, forecast.long_shots(shown), strict=True)),
            *(Row(each.command, each.scene) for each in offers[MOST_ROWS:]),
        ],
        default.scene if default else "",
        [*aims, *welcome],
        warnings,
        same and f"Whichever you choose: {same}",
        scene=True,
        against=forecast.measured_against(shown, [*figures[0], *alike]),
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

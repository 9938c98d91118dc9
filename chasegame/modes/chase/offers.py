"""A question's options, each with its exact odds and its stakes."""

from fractions import Fraction
from typing import NamedTuple

from chasegame.analysis.odds import Odds, odds
from chasegame.analysis.walk import plan_of
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.modes.chase.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT, WAITING

CATCH, OVERTAKE = "catch", "overtake"
# What can become of a follower, from best for it to worst. `$other` is the lead.
OUTCOMES = {
    CATCH: "catch[es] $other",
    OVERTAKE: "take[s] the lead",
    HANGING: "hang[s] on",
    "back": "[are|is] back in",
    "closes": "close[s]",
    "holds": "hold[s]",
    "falls-back": "fall[s] back",
    OUT: "[are|is] out",
    GONE: "[are|is] gone",
}


class Offer(NamedTuple):
    move: Move
    command: str
    label: str
    note: str
    odds: Odds


def label(session: Session, chase: Chase, choice: Choice, move: Move) -> str:
    words = session.wording.moves[move.verb].label
    if move.verb == "take":
        exit = route.exit_named(chase, move.what)
        place = session.scenario.place_named[exit.to]
        return f"{words} {exit.name}, to {place.name} ({place.terrain}{', cover' if place.cover else ''})"
    if move.target != NOBODY:
        words += f" {session.narrator.party(move.target).name}"
    detail = choice.detail(chase, move)
    return f"{words} ({detail})" if detail else words


def offer(session: Session, chase: Chase, choice: Choice, move: Move) -> Offer:
    return Offer(
        move,
        chase.command(move),
        label(session, chase, choice, move),
        choice.note(chase, move),
        odds(chase, choice, plan_of(choice, move), {kind: [kind] for kind in session.wording.stakes}),
    )


def meaning(session: Session, chase: Chase, who: int, name: str) -> str:
    """What ending up at this range would mean for a follower, from where it is now."""
    runner, catching = chase.runners[who], session.guide.catches_at(chase, who)
    if name in ("caught", catching) or (catching and name == HANGING):
        return OVERTAKE if session.scenario.catch == "overtake" else CATCH
    if name not in BANDS:
        return name
    if runner.status in (OUT, WAITING):
        return "back"
    moved = BANDS.index(name) - runner.band
    return "closes" if moved < 0 else "falls-back" if moved else "holds"


def outcomes(session: Session, chase: Chase, who: int, option: Offer) -> dict[str, Fraction]:
    found = dict.fromkeys(OUTCOMES, Fraction())
    for name, chance in option.odds.ranges[who].items():
        if name != "wrecked":
            found[meaning(session, chase, who, name)] += chance
    return {name: chance for name, chance in found.items() if chance}


def wreck(option: Offer) -> Fraction:
    return max(ranges.get("wrecked", Fraction()) for ranges in option.odds.ranges.values())


def by_interest(chase: Chase, choice: Choice, move: Move) -> list[int]:
    """The followers still about: the chooser, the target, then pursuers from the nearest."""
    runners = chase.runners
    return sorted(
        (who for who in chase.followers if runners[who].status not in (GONE, WAITING)),
        key=lambda who: (
            who != choice.who,
            who != move.target,
            not chase.pursues(who),
            not runners[who].in_chase,
            runners[who].band,
            who,
        ),
    )


def wrecked_words(session: Session, chase: Chase) -> str:
    return session.narrator.say("$who [are|is] wrecked", chase, chase.lead, sentence=False)


def stakes(session: Session, chase: Chase, choice: Choice, option: Offer) -> dict[str, Fraction]:
    """What may befall the chooser and the target besides range, in words."""
    found: dict[str, Fraction] = {}
    for kind, (mine, theirs) in session.wording.stakes.items():
        for who in dict.fromkeys((choice.who, option.move.target)):
            words = mine if who == choice.who else theirs and f"{session.narrator.party(who).name} {theirs}"
            if words and (chance := option.odds.stakes.get((kind, who))):
                found[words] = found.get(words, Fraction()) + chance
    if chance := wreck(option):
        found[wrecked_words(session, chase)] = chance
    return found

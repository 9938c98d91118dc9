"""A question's options in words, each with its exact odds and its stakes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move
from chasegame.odds import Odds, odds
from chasegame.play.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.terms import BANDS, GONE, HANGING, IN, OUT, WAITING
from chasegame.story.grammar import together
from chasegame.words import capital, listed, percent

CATCH, OVERTAKE = "catch", "overtake"
_MOSTLY, _AS_GOOD_AS_SURE = Fraction(2, 3), Fraction(97, 100)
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


def label(session: Session, chase: Chase[Any], choice: Choice, move: Move) -> str:
    words = session.wording.moves[move.verb].label
    if move.verb == "take":
        exit = route.exit_named(chase, move.what)
        place = session.scene.place_named[exit.to]
        return f"{words} {exit.name}, to {place.name} ({place.terrain}{', cover' * place.cover})"
    if move.target != NOBODY:
        words += f" {session.narrator.party(move.target).name}"
    detail = session.guide.label(chase, choice, move)
    return f"{words} ({detail})" if detail else words


def offer(session: Session, chase: Chase[Any], choice: Choice, move: Move) -> Offer:
    return Offer(
        move,
        chase.command(move),
        label(session, chase, choice, move),
        session.guide.note(chase, choice, move),
        odds(chase, choice, move, session.wording.stakes),
    )


def _meaning(session: Session, chase: Chase[Any], who: int, name: str) -> str:
    """What ending up at this range would mean for a follower, from where it is now."""
    runner, catching = chase.runners[who], session.guide.catches_at(chase, who)
    if name in ("caught", catching) or (catching and name == HANGING):
        return OVERTAKE if session.scene.catch == "overtake" else CATCH
    if name not in BANDS:
        return name
    if runner.status in (OUT, WAITING):
        return "back"
    moved = BANDS.index(name) - runner.band
    return "closes" if moved < 0 else "falls-back" if moved else "holds"


def outcomes(session: Session, chase: Chase[Any], who: int, option: Offer) -> dict[str, Fraction]:
    found = dict.fromkeys(OUTCOMES, Fraction())
    for name, chance in option.odds.ranges[who].items():
        if name != "wrecked":
            found[_meaning(session, chase, who, name)] += chance
    return {name: chance for name, chance in found.items() if chance}


def wreck(option: Offer) -> Fraction:
    return max(ranges.get("wrecked", Fraction()) for ranges in option.odds.ranges.values())


def by_interest(chase: Chase[Any], choice: Choice, move: Move) -> list[int]:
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


def _phrases(session: Session, chase: Chase[Any], who: int, option: Offer) -> tuple[str, ...]:
    """A follower's outcomes in words. A move that is likeliest to be of several bands says where to."""
    ranges, band, found = option.odds.ranges[who], chase.runners[who].band, []
    for name, chance in outcomes(session, chase, who, option).items():
        words = f"{OUTCOMES[name]} {percent(chance)}"
        ends = [end for end in ranges if end in BANDS and _meaning(session, chase, who, end) == name]
        if ends and name in ("closes", "falls-back"):
            likeliest = BANDS.index(max(ends, key=ranges.__getitem__))
            if abs(likeliest - band) > 1 and ranges[BANDS[likeliest]] > chance * _MOSTLY:
                words += f" (to {session.guide.band_name(chase, likeliest)})"
        found.append(words)
    return tuple(found)


def _unmoved(chase: Chase[Any], who: int, spread: Mapping[str, Fraction]) -> bool:
    status = chase.runners[who].status
    return spread.get("holds" if status == IN else status, 0) > _AS_GOOD_AS_SURE


def forecast(session: Session, chase: Chase[Any], choice: Choice, option: Offer, most: int) -> list[str]:
    """A line for each set of followers with like odds, up to `most` and any catch, then a line of stakes."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for who in by_interest(chase, choice, option.move):
        spread = outcomes(session, chase, who, option)
        if who != choice.who and _unmoved(chase, who, spread):
            continue
        phrases = _phrases(session, chase, who, option)
        catching = choice.who == chase.lead and (CATCH in spread or OVERTAKE in spread)
        if phrases and (phrases in alike or len(alike) < most + catching):
            alike.setdefault(phrases, []).append(who)
    lines = [_outcome_line(session, chase, sorted(group), phrases) for phrases, group in alike.items()]
    risks = _stakes(session, chase, choice, option)
    return [*lines, capital(" · ".join(risks))] if risks else lines


def gist(session: Session, chase: Chase[Any], choice: Choice, option: Offer) -> str:
    """One short line, for a question that comes every round: the nearest danger and the main stake."""
    parts = []
    for who in by_interest(chase, choice, option.move)[:1]:
        spread = outcomes(session, chase, who, option)
        if spread and not _unmoved(chase, who, spread):
            phrases = zip(spread, _phrases(session, chase, who, option), strict=True)
            moving = [words for name, words in phrases if name != "holds"]
            parts += [_outcome_line(session, chase, [who], moving[:1])] * bool(moving)
    return capital(" · ".join(parts + _stakes(session, chase, choice, option)[:1]))


def _outcome_line(session: Session, chase: Chase[Any], group: list[int], phrases: Sequence[str]) -> str:
    narrator = session.narrator
    if len(group) > 3:
        who = narrator.party(group[0])
        who = who._replace(name=f"{who.name} and {len(group) - 1} more", pronoun="they", plural=True)
    else:
        who = together([narrator.party(each) for each in group])
    return narrator.about("$who " + " · ".join(phrases), who, chase.lead)


def stakes(session: Session, chase: Chase[Any], choice: Choice, option: Offer) -> dict[str, Fraction]:
    """What may befall the chooser and the target besides range, in words."""
    found: dict[str, Fraction] = {}
    for kind, (mine, theirs) in session.wording.stakes.items():
        for who in dict.fromkeys((choice.who, option.move.target)):
            words = mine if who == choice.who else theirs and f"{session.narrator.party(who).name} {theirs}"
            if words and (chance := option.odds.stakes.get((kind, who))):
                found[words] = found.get(words, Fraction()) + chance
    if chance := wreck(option):
        found[session.narrator.say("$who [are|is] wrecked", chase, chase.lead, sentence=False)] = chance
    return found


def _stakes(session: Session, chase: Chase[Any], choice: Choice, option: Offer) -> list[str]:
    return [f"{words} {percent(chance)}" for words, chance in stakes(session, chase, choice, option).items()]


def in_full(session: Session, chase: Chase[Any], choice: Choice, option: Offer) -> list[str]:
    """Every follower's chance of every range, as exact fractions."""
    lines = []
    for who, ranges in option.odds.ranges.items():
        parts = [
            (session.guide.band_name(chase, BANDS.index(name)) if name in BANDS else name)
            + f" {percent(chance)}"
            + (f" ({chance})" if 1 < chance.denominator < 10**6 else "")
            for name, chance in ranges.items()
        ]
        if chase.runners[who].status != GONE:
            lines.append(f"{capital(session.narrator.party(who).name)}: {', '.join(parts)}")
    risks = capital(" · ".join(_stakes(session, chase, choice, option)))
    return [*lines, *filter(None, (risks, assumptions(session, [option])))]


def assumptions(session: Session, offers: Sequence[Offer]) -> str:
    labels = dict.fromkeys(session.wording.moves[verb].label for each in offers for verb in each.odds.assumed)
    return f"Odds assume these choices to come: {listed(list(labels))}." if labels else ""

"""An option's odds in words: a few lines, a few words, or in full."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.modes.chase.offers import (
    CATCH,
    OUTCOMES,
    OVERTAKE,
    Offer,
    by_interest,
    meaning,
    outcomes,
    stakes,
    wrecked_words,
)
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.terms import BANDS, GONE, IN
from chasegame.story.grammar import together
from chasegame.words import capital, listed, percent

_MOSTLY, _AS_GOOD_AS_SURE = Fraction(2, 3), Fraction(97, 100)


def _phrases(session: Session, chase: Chase, who: int, option: Offer) -> tuple[str, ...]:
    """A follower's outcomes in words. A move that is likeliest to be of several bands says where to."""
    ranges, band, found = option.odds.ranges[who], chase.runners[who].band, []
    for name, chance in outcomes(session, chase, who, option).items():
        words = f"{OUTCOMES[name]} {percent(chance)}"
        ends = [end for end in ranges if end in BANDS and meaning(session, chase, who, end) == name]
        if ends and name in ("closes", "falls-back"):
            likeliest = BANDS.index(max(ends, key=ranges.__getitem__))
            if abs(likeliest - band) > 1 and ranges[BANDS[likeliest]] > chance * _MOSTLY:
                words += f" (to {session.guide.band_name(chase, likeliest)})"
        found.append(words)
    return tuple(found)


def _unmoved(chase: Chase, who: int, spread: Mapping[str, Fraction]) -> bool:
    status = chase.runners[who].status
    return spread.get("holds" if status == IN else status, 0) > _AS_GOOD_AS_SURE


def forecast(session: Session, chase: Chase, choice: Choice, option: Offer, most: int) -> list[str]:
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


def gists(session: Session, chase: Chase, choice: Choice, offers: Sequence[Offer]) -> list[str]:
    """One short line for each option of a question that comes every round.

    All speak of the same follower, and of whichever outcome and stake set the options farthest apart.
    """
    lines: list[list[str]] = [[] for _ in offers]
    for who in by_interest(chase, choice, Move(""))[:1]:
        spreads = [outcomes(session, chase, who, option) for option in offers]
        telling = _telling(spreads, (CATCH, OVERTAKE, GONE), ("holds", chase.runners[who].status))
        for line, option, spread in zip(lines, offers, spreads, strict=True):
            phrases = zip(spread, _phrases(session, chase, who, option), strict=True)
            if shown := [words for name, words in phrases if name in telling]:
                line.append(_outcome_line(session, chase, [who], shown))
    risks = [stakes(session, chase, choice, option) for option in offers]
    telling = _telling(risks, (wrecked_words(session, chase),))
    for line, option, risk in zip(lines, offers, risks, strict=True):
        own = [words for words in risk if not all(words in other for other in risks)][:1]
        own *= option.move.target != NOBODY
        line += [f"{words} {percent(chance)}" for words, chance in risk.items() if words in (*own, *telling)]
    return [capital(" · ".join(line)) for line in lines]


def _telling(
    chances: Sequence[Mapping[str, Fraction]], grave: Sequence[str], dull: Sequence[str] = ()
) -> list[str]:
    """What differs most between the options, and anything grave that is more than remote."""
    columns = {name: [each.get(name, Fraction()) for each in chances] for one in chances for name in one}
    real = [
        name for name, column in columns.items() if max(column) > 1 - _AS_GOOD_AS_SURE and name not in dull
    ]
    widest = sorted(real, key=lambda name: min(columns[name]) - max(columns[name]))[:1]
    return [name for name in real if name in grave or name in widest]


def _outcome_line(session: Session, chase: Chase, group: list[int], phrases: Sequence[str]) -> str:
    narrator = session.narrator
    if len(group) > 3:
        who = narrator.party(group[0])
        who = who._replace(name=f"{who.name} and {len(group) - 1} more", pronoun="they", plural=True)
    else:
        who = together([narrator.party(each) for each in group])
    return narrator.about("$who " + " · ".join(phrases), who, chase.lead)


def _stakes(session: Session, chase: Chase, choice: Choice, option: Offer) -> list[str]:
    return [f"{words} {percent(chance)}" for words, chance in stakes(session, chase, choice, option).items()]


def in_full(session: Session, chase: Chase, choice: Choice, option: Offer) -> list[str]:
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
    return f"Odds assume that later choices, by anyone, are {listed(list(labels))}." if labels else ""

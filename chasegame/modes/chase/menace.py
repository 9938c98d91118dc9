"""A line on what the pursuers' attacks and stunts do to the risk, where the figures alone would mislead."""

from collections.abc import Sequence
from fractions import Fraction

from chasegame.analysis.assumptions import Pressing, sensibly
from chasegame.analysis.ends import ends, sampled_risk
from chasegame.modes.chase.offers import Offer, by_interest
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.terms import STOPPED
from chasegame.story.grammar import Party, fill
from chasegame.words import listed, percent

_MUCH, _WORTH_WAITING = Fraction(1, 20), Fraction(1, 10)
_MOST_NAMED, _PATHS = 6, 900


def _has_a_trick(chase: Chase, who: int) -> bool:
    return any(
        any(each.close or each.end in STOPPED for each in stunt.success)
        and stunts.moves_of(chase, who, stunt)
        for stunt in stunts.repertoire(chase, who).values()
    )


def _threats(offer: Offer) -> tuple[list[int], list[int]]:
    """The other pursuers who can attack, and those who have a stunt to try."""
    chase, who, threats = offer.chase, offer.choice.who, offer.session.guide.threats
    others = [each for each in by_interest(chase, who)[:_MOST_NAMED] if each != who and chase.pursues(each)]
    return (
        [each for each in others if {"attack", "fire", "punch"}.intersection(threats(chase, each))],
        [each for each in others if _has_a_trick(chase, each)],
    )


def _clause(offer: Offer, armed: Sequence[int], tricky: Sequence[int] = ()) -> str:
    parties = [offer.session.narrator.party(each) for each in dict.fromkeys((*armed, *tricky))]
    names = "anyone" if parties[2:] else listed([each.name for each in parties], "or")
    subject = Party(names, "they", not parties[1:] and parties[0].plural)
    verbs = (words for words, some in (("attack[s]", armed), ("tr[y|ies] a stunt", tricky)) if some)
    return fill(f"$who {' or '.join(verbs)}", subject, subject, {}, sentence=False)


def _more(offer: Offer, armed: Sequence[int], shown: Fraction) -> Fraction:
    """About how much likelier the lead is to be lost if every pursuer does its worst."""

    def risk(attacks: Sequence[int]) -> Fraction:
        assume = Pressing(offer.choice.who, attacks=tuple(attacks))
        paths = min(_PATHS, offer.paths)
        return offer.figure(
            assume, lambda: sampled_risk(offer.chase, offer.choice, offer.plan, assume, paths)
        )

    # The first prompt is not kept waiting.
    if (offer.session.hasty and shown < _WORTH_WAITING) or (worst := risk(armed)) <= shown + _MUCH / 2:
        return Fraction()
    return max(Fraction(), worst - risk(()) if armed else Fraction()) + offer.outcome.lost - shown


def _likelier(clause: str, more: Fraction) -> list[str]:
    return [f"If {clause}, a catch or a wreck is about {round(20 * more) * 5} points likelier than shown."]


def for_scripts(offer: Offer) -> list[str]:
    """Their figures allow for no attack or stunt."""
    armed, tricky = _threats(offer)
    more = _more(offer, armed, offer.ends.lost) if armed or tricky else Fraction()
    return _likelier(_clause(offer, armed, tricky), more) if more > _MUCH else []


def for_people(offer: Offer) -> list[str]:
    """Theirs allow for any that may bring the catch, but not for the damage of other attacks."""
    (armed, tricky), shown = _threats(offer), offer.outcome.lost
    if armed and (more := _more(offer, armed, shown)) > _MUCH:
        return _likelier(_clause(offer, armed), more)
    if armed and not tricky and shown > _MUCH:
        without = ends(offer.chase, offer.choice, offer.plan, sensibly, offer.paths, escapes=False).lost
        if shown - without > _MUCH:
            return [
                f"The {percent(shown)} is if {_clause(offer, armed)}. Otherwise it is {percent(without)}."
            ]
    return []

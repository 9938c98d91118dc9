"""A line on what the opponents' attacks and plans do to the risk, where the figures alone would mislead."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import sqrt

from chasegame.analysis.assumptions import Pressing, sensibly
from chasegame.analysis.ends import ends
from chasegame.modes.chase.offers import Offer, by_interest
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import STOPPED
from chasegame.story.grammar import Party, fill
from chasegame.words import listed, percent

_MUCH, _STRIKING = Fraction(1, 20), Fraction(1, 5)
_WORTH_WAITING = Fraction(1, 10)  # at a game's first prompt
_SURE = 2.5  # standard errors
_MOST_NAMED = 6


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


def _with_attacks(offer: Offer, pressing: Pressing, armed: Sequence[int]) -> Fraction:
    """The risk if they attack, where that is the greater."""
    chase = offer.chase
    usual = offer.outcome if pressing == offer.pressing else offer.as_played(pressing)
    if usual.lost >= 1 - _MUCH or not (armed and look_ahead(chase.rules.name).is_frail(chase, armed)):
        return usual.lost
    # Good news is not worth a longer count, and a sample can tell what is added to a small risk.
    spare = 0 if chase.pursues(offer.choice.who) or usual.lost < _MUCH else offer.spare
    attacking = replace(pressing, attacks=tuple(armed))
    worst = ends(chase, offer.choice, offer.plan, attacking, offer.paths, escapes=False, spare=spare)
    # The most that luck is likely to do to the samples, if attacks added only a little.
    likely = usual.lost + _MUCH / 2
    luck = _SURE * sqrt(sum(likely * (1 - likely) / each.trials for each in (usual, worst) if each.trials))
    return worst.lost if worst.lost > usual.lost + luck else usual.lost


def _likelier(
    offer: Offer, shown: Fraction, pressing: Pressing, armed: Sequence[int], tricky: Sequence[int] = ()
) -> list[str]:
    if not (armed or tricky) or (offer.session.hasty and shown < _WORTH_WAITING):
        return []
    name = "attacks", pressing.otherwise is sensibly
    more = offer.figure(name, lambda: _with_attacks(offer, pressing, armed)) - shown
    if more <= _MUCH:
        return []
    clause, points = _clause(offer, armed, tricky), round(20 * more) * 5
    return [f"If {clause}, a catch or a wreck is about {points} points likelier than shown."]


def for_scripts(offer: Offer) -> list[str]:
    """Their figures allow for no attack or stunt."""
    return _likelier(offer, offer.ends.lost, Pressing(offer.choice.who), *_threats(offer))


def _of_attacks(offer: Offer) -> list[str]:
    """The figures allow for any that may bring the catch, but not for the damage of the others."""
    armed, tricky = _threats(offer)
    if not armed:
        return []
    if warning := _likelier(offer, shown := offer.outcome.lost, offer.pressing, armed):
        return warning
    if not tricky and shown > _MUCH and shown - (without := _lost(offer, wary=True)) > _MUCH:
        return [f"The {percent(shown)} is if {_clause(offer, armed)}. Otherwise it is {percent(without)}."]
    return []


def _lost(offer: Offer, wary: bool) -> Fraction:
    """If no pursuer does more than try for the catch. Unless `wary`, the lead just runs."""
    knowing = offer.knowing(wary)
    count = partial(ends, offer.chase, offer.choice, offer.plan, knowing, offer.paths, False)
    return offer.figure(("plainly", knowing.wary), count).lost


def _of_reprieve(offer: Offer) -> list[str]:
    """Why a catch that looks near is so much less likely."""
    chase, who, in_reach = offer.chase, offer.choice.who, look_ahead(offer.chase.rules.name).in_reach
    pursuers = (each for each in chase.followers if chase.pursues(each) and chase.runners[each].in_chase)
    near = [each for each in pursuers if in_reach(chase, each, 1)]
    if not (near and offer.spare) or chase.scenario.catch == "overtake":
        return []
    if (plainly := _lost(offer, wary=False)) - offer.outcome.lost < _STRIKING:
        return []
    narrator = offer.session.narrator
    if not chase.pursues(who):
        subject = Party("the pursuers", "they", True) if near[1:] else narrator.party(near[0])
        words = "$who [have|has] other plans for now, or $they would catch $other"
        return [narrator.about(f"{words} {percent(plainly)} of the time.", subject, chase.lead)]
    if plainly - _lost(offer, wary=True) >= _STRIKING:
        chances = f"{'' if offer.outcome.exact else '~'}{percent(offer.outcome.lost)}, not {percent(plainly)}"
        return [
            narrator.say(
                f"$who will do more than run, so the chance of a catch is {chances}.", chase, chase.lead
            )
        ]
    return []


def for_people(offer: Offer) -> list[str]:
    return _of_attacks(offer) or _of_reprieve(offer)

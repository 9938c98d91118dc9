"""The best move, and the reason for it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from chasegame.ai.judge import FAR
from chasegame.engine.game import Choice
from chasegame.play.offers import CATCH, OVERTAKE, Offer, by_interest, outcomes, wreck
from chasegame.play.session import Session
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.terms import GONE, HANGING, OUT
from chasegame.words import percent

# Things that can befall a follower, with how much each matters and whether the lead wants it.
_TURNS = (
    ((CATCH, OVERTAKE, HANGING), "$who get[s] to $other", 2.0, False),
    ((CATCH, OVERTAKE, HANGING, "closes", "back"), "$who gain[s] ground", 1.0, False),
    (("falls-back", OUT, GONE), "$who lose[s] ground", 1.0, True),
    ((OUT, GONE), "$who lose[s] the trail", 1.2, True),
)
CLOSE = 0.005  # moves nearer than this are as good as each other


def prospects(session: Session, chase: Chase[Any], choice: Choice, sight: int) -> list[float]:
    """The chooser's side's chance of winning after each move: an estimate."""
    chances = session.opponents.judge.chances(chase, choice, sight, pack=True)
    return [1 - chance for chance in chances] if chase.pursues(choice.who) else chances


def estimate(chance: float) -> str:
    return percent(min(0.99, max(0.01, chance)))


def hint(session: Session, chase: Chase[Any], choice: Choice, offers: Sequence[Offer]) -> str:
    chances = prospects(session, chase, choice, FAR)
    habit = chase.rules.autopilot(chase, *choice)
    ranked = sorted(zip(chances, offers, strict=True), key=lambda each: (-each[0], each[1].move != habit))
    (best_chance, best), (next_chance, second) = ranked[:2]
    margin = f"against {estimate(next_chance)} with {second.command}"
    if estimate(best_chance) == estimate(next_chance):
        margin = f"and {second.command} is nearly as good"
    return (
        f"Best: {best.command}. {reason(session, chase, choice, best, second)} "
        f"Your chance of winning is then about {estimate(best_chance)} (an estimate), {margin}."
    )


def reason(session: Session, chase: Chase[Any], choice: Choice, best: Offer, other: Offer) -> str:
    """One sentence on what sets the better move apart: its numbers, and what they change."""
    effect = _effect(session, chase, choice, best, other)
    if best.note:
        return f"With {best.note}, {effect}."
    return f"It spares you the gamble of {other.note}: {effect}." if other.note else f"This way, {effect}."


def _effect(session: Session, chase: Chase[Any], choice: Choice, best: Offer, other: Offer) -> str:
    leading = not chase.pursues(choice.who)
    found: list[tuple[float, str, Fraction, Fraction]] = []

    def compare(words: str, weight: float, wanted: bool, ours: Fraction, theirs: Fraction) -> None:
        if percent(ours) != percent(theirs):
            found.append((weight * float(ours - theirs) * (1 if wanted else -1), words, ours, theirs))

    narrator = session.narrator
    for rank, who in enumerate(by_interest(chase, choice, best.move)[: 3 if leading else 1]):
        spreads = [outcomes(session, chase, who, option) for option in (best, other)]
        for names, template, weight, suits_lead in _TURNS:
            ours, theirs = (
                sum((spread.get(name, Fraction()) for name in names), Fraction()) for spread in spreads
            )
            wanted = suits_lead == (chase.runners[who].team != chase.runners[choice.who].team)
            compare(
                narrator.say(template, chase, who, sentence=False),
                weight / (1 + rank / 2),
                wanted,
                ours,
                theirs,
            )
    compare(
        narrator.say("$who [are|is] wrecked", chase, chase.lead, sentence=False),
        3,
        not leading,
        wreck(best),
        wreck(other),
    )
    gain, words, ours, theirs = max(found, default=(0.0, "", Fraction(), Fraction()))
    if best.move.verb == "take" and gain < 0.15:
        place = session.scene.place_named[route.exit_named(chase, best.move.what).to]
        ground = f"{place.terrain} terrain {'with' if place.cover else 'without'} cover"
        return f"it leads to {place.name}, {ground}, which suits you better"
    if session.wording.moves[best.move.verb].flanks:
        return "cutting ahead can bring you back nearer than running would"
    if gain > 0.01:
        return f"{words} {percent(ours)} of the time rather than {percent(theirs)}"
    return (
        _stake(session, choice, best, other) or "the gain comes in the checks still to come, not in range now"
    )


def _stake(session: Session, choice: Choice, best: Offer, other: Offer) -> str:
    """The widest gap between two moves in something other than range."""
    gaps = [
        (abs(ours - theirs), mine, ours, theirs)
        for kind, (mine, _) in session.wording.stakes.items()
        if mine
        for ours, theirs in [
            [option.odds.stakes.get((kind, choice.who), Fraction()) for option in (best, other)]
        ]
    ]
    gap, words, ours, theirs = max(gaps, default=(Fraction(), "", Fraction(), Fraction()))
    return f"{words} {percent(ours)} of the time rather than {percent(theirs)}" if gap > 0.02 else ""

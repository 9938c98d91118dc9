"""The best move, and the reason for it."""

from collections.abc import Sequence
from fractions import Fraction

from chasegame.analysis.judge import Sight, expected
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase.offers import CATCH, OVERTAKE, Offer, by_interest, outcomes, stakes
from chasegame.modes.chase.session import Session
from chasegame.modes.shown import Info
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.terms import GONE, HANGING, OUT
from chasegame.words import capital, listed, percent

# Things that can befall a follower, with how much each matters and whether it is good for that follower.
_TURNS = (
    ((CATCH, OVERTAKE, HANGING), "$who get[s] to $other", 2.0, True),
    ((CATCH, OVERTAKE, HANGING, "closes", "back"), "$who gain[s] ground", 1.0, True),
    (("falls-back", OUT, GONE), "$who lose[s] ground", 1.0, False),
    ((OUT, GONE), "$who drop[s] out", 1.2, False),
)
_TELLING, _DECISIVE = 0.03, 0.15  # gaps in those chances, once weighted
_NOTHING = 1e-6  # a gap in winning chances


def rounded(chance: float) -> str:
    return percent(min(0.99, max(0.01, chance)))


def hint(session: Session, chase: Chase, choice: Choice, offers: Sequence[Offer]) -> Info:
    worths = session.opponents.judge.worths(
        chase, choice._replace(moves=[each.move for each in offers]), Sight.FAR, pack=True
    )
    habit = chase.rules.autopilot(chase, choice)
    ranked = sorted(zip(worths, offers, strict=True), key=lambda each: (-each[0], each[1].move != habit))
    (worth, best), (next_worth, second) = ranked[:2]
    same = worth - next_worth < _NOTHING
    text = f"Best: {best.command}. " + (
        f"{capital(second.command)} comes to the same here."
        if same
        else reason(session, chase, choice, best, second)
    )
    chance = None
    if estimate := session.estimate(choice.who):
        chance = round(expected(chase, best.move, estimate.chance), 3)
        text += f" Your chance of winning is then about {rounded(chance)}."
    return Info(text, {"best": best.command, "chance": chance})


def reason(session: Session, chase: Chase, choice: Choice, best: Offer, other: Offer) -> str:
    """One sentence on what sets the better move apart: its numbers, and what they change."""
    gain, effect = _on_range(session, chase, choice, best, other)
    if best.move.verb == "take" and gain < _DECISIVE:
        place = session.scenario.place_named[route.exit_named(chase, best.move.what).to]
        ground = f"{place.terrain} terrain {'with' if place.cover else 'without'} cover"
        effect = f"it leads to {place.name}, {ground}, which suits you better"
    elif session.wording.moves[best.move.verb].flanks:
        effect = "cutting ahead is likelier to bring you near than running is"
    elif gain < _TELLING:
        effect = _on_stakes(session, chase, choice, best, other)
    elif session.wording.moves[other.move.verb].flanks:
        return f"{other.label} takes you out of the chase, and {other.note} is too poor a bet for that."
    if best.note and effect:
        return f"With {best.note}, {effect}."
    if best.note and other.note:
        return f"The numbers decide it: {best.note}, where {other.command} has {other.note}."
    if best.note:
        return f"With {best.note}, it is worth trying."
    rival = f"Choosing {other.command}" + (f" ({other.note})" if other.note else "")
    return f"{rival} costs more than it gains" + (f": this way {effect}." if effect else ".")


def _rather(words: str, ours: Fraction, theirs: Fraction) -> str:
    return f"{words} {percent(ours)} of the time rather than {percent(theirs)}"


def _on_range(session: Session, chase: Chase, choice: Choice, best: Offer, other: Offer) -> tuple[float, str]:
    """The weightiest way in which the better move helps with range, and how weighty it is."""
    found, say = [(0.0, "")], session.narrator.say
    for rank, who in enumerate(
        by_interest(chase, choice, best.move)[: 1 if chase.pursues(choice.who) else 3]
    ):
        spreads = [outcomes(session, chase, who, option) for option in (best, other)]
        foe = chase.runners[who].team != chase.runners[choice.who].team
        for names, template, weight, good_for_it in _TURNS:
            ours, theirs = (
                sum((each.get(name, Fraction()) for name in names), Fraction()) for each in spreads
            )
            gain = float(ours - theirs if good_for_it != foe else theirs - ours) * weight / (1 + rank / 2)
            found.append((gain, _rather(say(template, chase, who, sentence=False), ours, theirs)))
    return max(found)


def _on_stakes(session: Session, chase: Chase, choice: Choice, best: Offer, other: Offer) -> str:
    """A harm to the other side that the better move makes likelier, or one to the chooser that it avoids."""
    ours, theirs = (stakes(session, chase, choice, option) for option in (best, other))
    aimed = best.move.target != NOBODY
    gaps = [
        (float(ours.get(words, 0) - theirs.get(words, 0)) * (1 if aimed else -1), words)
        for words in (ours if aimed else theirs)
        if aimed != words.startswith("you")
    ]
    gap, words = max(gaps, default=(0.0, ""))
    if gap < _TELLING / 2:
        return ""
    if aimed:
        return "the stakes are with you: " + listed([f"{each} {percent(ours[each])}" for _, each in gaps])
    return _rather(words, ours.get(words, Fraction()), theirs[words])

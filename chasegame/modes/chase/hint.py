"""The best move, the reason for it, and its price."""

from collections.abc import Sequence

from chasegame.analysis import plans
from chasegame.analysis.judge import expected
from chasegame.engine.table import NOBODY
from chasegame.modes.chase import forecast, labels
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.shown import Info
from chasegame.rules import stunts
from chasegame.words import capital, listed, percent

_TELLING, _DEAR = 0.03, 0.1  # a gap between two figures; and a stake that is worth naming as a price
_NOTHING = 0.002  # a gap in worth
_PHRASES = {
    "caught": "$other <are|is> caught",
    "wrecked": "$other <are|is> wrecked",
    "lose": "$other <are|is> caught or wrecked",
    "passed": "$other <are|is> passed",
    "lose lead": "$other lose<s> the lead",
    "catch": "your side makes the catch",
    "wreck": "$other <are|is> wrecked",
    "overtake": "$other lose<s> the lead",
}


def rounded(chance: float) -> str:
    return percent(min(0.99, max(0.01, chance)))


def called(offer: Offer, among: Sequence[Offer] = ()) -> str:
    """Words that can be typed for it."""
    clear = "." not in offer.scene and sum(each.scene == offer.scene for each in among) <= 1
    return offer.scene[:1].lower() + offer.scene[1:] if clear else offer.command


def hint(session: Session, offers: Sequence[Offer], scripted: bool) -> Info:
    worths = plans.worths(session.opponents.judge, [each.option for each in offers])
    (worth, best), (next_worth, second) = sorted(zip(worths, offers, strict=True), key=lambda each: -each[0])[
        :2
    ]
    why = (
        reason(best, second)
        if worth - next_worth > _NOTHING
        else f"It is no better here than to {called(second)}."
    )
    text, chance = f"Best: {best.command if scripted else called(best, offers)}. {why}{_price(best)}", None
    if estimate := session.estimate(best.choice.who):
        chance = round(expected(best.chase, best.move, estimate.chance), 3)
        text += f" Your chance of winning is then about {rounded(chance)}."
    return Info(text, {"best": best.command, "chance": chance})


def _phrase(offer: Offer, figure: forecast.Figure) -> str:
    narrator = offer.session.narrator
    return narrator.about(
        _PHRASES.get(figure.name, f"you {figure.name}"),
        narrator.party(offer.choice.who),
        offer.chase.lead,
        sentence=False,
    )


def reason(best: Offer, other: Offer) -> str:
    """One sentence on what sets the better move apart. It never gives a figure that favours the other."""
    (chase, choice), move = best.part, best.main
    ours, theirs = forecast.figures([best, other])
    gaps = [ours[0].chance - theirs[0].chance, theirs[1].chance - ours[1].chance]
    if best.detour:
        return f"Cutting ahead beats running from here: {forecast.comeback(best)}."
    if other.detour:
        return f"A shortcut is a poor bet from here: {forecast.comeback(other)}."
    if max(gaps) >= _TELLING and (move.verb != "take" or max(gaps) >= _DEAR):
        at = gaps.index(max(gaps))
        rather = f"against {theirs[at]} if you {called(other)}"
        return f"{capital(_phrase(best, ours[at]))} {ours[at]} of the time, {rather}."
    if move.verb == "take":
        return f"It leads to {labels.described(labels.destination(best.part, move))}, which suits you better."
    if move.verb == "stunt":
        results = stunts.named(chase, choice.who, move).success
        if any(each.gain or each.lose or each.to or each.obstacle for each in results):
            return "It pays off in the rounds to come."
        return "This is as good a moment for it as you are likely to get."
    if other.main.verb == "stunt":
        return f"This is not the moment to {called(other)}."
    if move.target != NOBODY:
        return f"Harm done to {best.session.narrator.party(move.target).name} now will tell later."
    return "It leaves you better placed for the rounds to come."


def _price(offer: Offer) -> str:
    """The likeliest ill that it brings, and any chance that it ends the chase badly."""
    chase, who = offer.chase, offer.choice.who
    ills = [
        (chance, words)
        for words, chance, bad in (forecast.stakes(offer, offer.nearest) if offer.nearest else ())
        if bad
    ]
    said = [
        f"{words} {percent(chance)} of the time" if chance < 1 else f"{words} for certain"
        for chance, words in ills[:1]
        if chance >= _DEAR
    ]
    if not chase.pursues(who) and offer.outcome.lost >= _TELLING:
        said.append(f"{percent(offer.outcome.lost)} of the time it goes wrong at once")
    return f" The price: {listed(said)}." if said else ""

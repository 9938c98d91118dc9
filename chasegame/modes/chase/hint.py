"""The best move, the reason for it, and its price."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from chasegame.analysis import plans
from chasegame.analysis.judge import expected
from chasegame.engine.table import NOBODY, PILOT, seated
from chasegame.modes.chase import forecast, labels, ordering
from chasegame.modes.chase.offers import Offer
from chasegame.modes.chase.session import Session
from chasegame.modes.shown import Info
from chasegame.rules import stunts
from chasegame.rules.terms import GONE
from chasegame.rules.turn import turn_for
from chasegame.words import capital, percent, uncapital

_TELLING, _DEAR = 0.03, 0.1  # a gap between two figures; and a stake that is worth naming as a price
_LIKELY = 0.5  # an ill that is named even if no option avoids it
_MOST_SEQUELS = 3
_NOTHING = 0.002  # a gap in worth
_PHRASES = {
    "caught": "$other <are|is> caught",
    "wrecked": "$other <are|is> wrecked",
    "defeat": "$other <are|is> caught or wrecked",
    "passed": "$other <are|is> passed",
    "lose lead": "$other lose<s> the lead",
    "catch": "$other <are|is> caught",
    "wreck": "$other <are|is> wrecked",
    "victory": "$other <are|is> caught or wrecked",
    "new lead": "$other lose<s> the lead",
    "found": "$who [are|is] found",
    "lost": "$who [are|is] lost for good",
}


def rounded(chance: float) -> str:
    return percent(min(0.99, max(0.01, chance)))


def called(offer: Offer, among: Sequence[Offer] = ()) -> str:
    """Words that can be typed for it."""
    clear = "." not in offer.scene and sum(each.scene == offer.scene for each in among) <= 1
    return uncapital(offer.scene) if clear else offer.command


def hint(session: Session, offers: Sequence[Offer], scripted: bool) -> Info:
    worths = plans.worths(session.opponents.judge, [each.option for each in offers])
    (worth, best), *rest = sorted(zip(worths, offers, strict=True), key=lambda each: -each[0])
    sequels = islice(plans.sequels(session.opponents, best.option), _MOST_SEQUELS)
    then = [Offer(session, each) for each in sequels]
    rest = [(less, offer) for less, offer in rest if all(offer.main != each.main for each in then)]
    other = next((offer for less, offer in rest if worth - less > _NOTHING), None)
    why = reason(best, other, offers) if other else "Little hangs on this choice."
    text = f"Best: {best.command if scripted else called(best, offers)}. {why}"
    if then:  # so its own figures are not its price
        text += f" Then {', and then '.join(each.command if scripted else called(each) for each in then)}."
    else:
        text += _price(best, offers, why)
    chance = None
    if estimate := session.estimate(best.choice.who):
        # The fit reads what is held now, so it is asked once whatever is to be spent has been.
        last = then[-1] if then and not best.plan[1:] else best
        chance = expected(last.chase, last.move, estimate.chance)
        chance = round(chance if scripted or then else _within_its_risk(best, chance), 3)
        text += f" From there you should win about {rounded(chance)} of the time."
    if best.choice.who == best.chase.lead and (order := ordering.suggested(session.chase)):
        text += f" This order would make the party faster: {order}"
    return Info(text, {"best": best.command, "chance": chance})


def _phrase(offer: Offer, figure: forecast.Figure) -> str:
    narrator = offer.session.narrator
    words = _PHRASES.get(figure.name, f"you {figure.name}")
    return narrator.about(words, narrator.party(offer.choice.who), offer.chase.lead, sentence=False)


def _often(chance: Fraction) -> str:
    sure = {"100%": "for certain", ">99%": "almost for certain"}
    return sure.get(percent(chance), f"{percent(chance)} of the time")


def reason(best: Offer, other: Offer, among: Sequence[Offer] = ()) -> str:
    """One sentence on what sets the better move apart. It never gives a figure that favours the other."""
    (chase, choice), move, among = best.part, best.main, among or (best, other)
    ours, theirs = (forecast.figures(among)[among.index(each)] for each in (best, other))
    gaps = [ours[0].chance - theirs[0].chance, theirs[1].chance - ours[1].chance]
    if forecast.long_shots(among)[among.index(best)] and best.outcome.lost - other.outcome.lost >= _TELLING:
        return f"It ends the chase {_often(best.outcome.lost)}."
    if best.detour and forecast.way_back(best):
        return f"It beats following from here: you should come out at {forecast.way_back(best)}."
    if other.detour and other.detour.get(GONE, 0) >= _DEAR:
        return f"If you {called(other)}, you are lost for good {_often(other.detour.get(GONE, Fraction()))}."
    if max(gaps) >= _TELLING and (move.verb != "take" or max(gaps) >= _DEAR):
        at = gaps.index(max(gaps))
        if ours[at].chance < _TELLING:
            return f"If you {called(other)} instead, {_phrase(best, ours[at])} {_often(theirs[at].chance)}."
        rather = f"against {theirs[at]} if you {called(other)}"
        return f"{capital(_phrase(best, ours[at]))} {_often(ours[at].chance)}, {rather}."
    if move.verb == "take":
        place = labels.destination(best.part, move)
        return f"It takes you to {place.name}, and that {place.terrain} ground is more to your liking."
    if move.verb == "stunt":
        results = stunts.named(chase, choice.who, move).success
        if any(each.gain or each.lose or each.to or each.obstacle for each in results):
            return "What it sets up will pay you back later."
        return "You will not get a better moment for it."
    if other.main.verb == "stunt":
        return f"There will be a better moment to {called(other)}."
    if move.target != NOBODY:
        later = "buys you room" if choice.who == chase.lead else "makes the catch easier"
        return f"A hit on {best.session.narrator.party(move.target).name} now {later} later."
    if other.main.verb == "take":
        return f"This ground suits you better than {labels.destination(other.part, other.main).name}."
    if other.main.target != NOBODY:
        return "Ground matters more than a hit just now."
    return "It leaves you better placed for the rounds to come."


def _leaves_a_choice(offer: Offer) -> bool:
    """Then its risk is that of the usual move after it, which good play may not make."""
    return turn_for(offer.chase.rules.name).asks_again(offer.option.parts[-1], seated(offer.plan[-1], PILOT))


def _within_its_risk(offer: Offer, chance: float) -> float:
    """A fitted chance gives way to the exact one that a whole turn ends the chase."""
    chase, who, session = offer.chase, offer.choice.who, offer.session
    whole = (offer.plan[1:] or offer.choice.ask in session.wording.actions) and not _leaves_a_choice(offer)
    if not (whole and offer.outcome.exact) or chase.party or session.opponents.judge.rivalry:
        return chance
    lost = float(offer.outcome.lost)
    return max(chance, lost) if chase.pursues(who) else min(chance, 1 - lost)


def _price(offer: Offer, among: Sequence[Offer], why: str) -> str:
    """The likeliest ill that it brings, and what it risks. What every option risks alike is no price."""
    follower, at = forecast.focus(among), among.index(offer)
    ills = [
        {words: chance for words, chance, bad in forecast.stakes(each, each.about(follower)) if bad}
        for each in among
    ]
    said = [
        f"{words} {_often(chance)}"
        for words, chance in ills[at].items()
        if chance >= _LIKELY or chance - min(each.get(words, 0) for each in ills) >= _DEAR
    ][:1]
    risks = [risk for _, risk in forecast.figures(among)]
    if offer.detour:
        said += [f"you are lost for good {_often(lost)}"] if (lost := offer.detour.get(GONE)) else []
    elif not _leaves_a_choice(offer) and risks[at].chance - min(each.chance for each in risks) >= _TELLING:
        said.append(f"{_phrase(offer, risks[at])} {_often(risks[at].chance)}")
    said = [each for each in said if each.casefold() not in why.casefold()]
    return f" The price: {', and '.join(said)}." if said else ""

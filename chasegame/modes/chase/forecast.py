"""An option's odds in words: two figures, a few lines, or in full."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from chasegame.analysis.ends import danger, pouncing
from chasegame.analysis.odds import Odds
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.modes.chase.offers import Offer, by_interest
from chasegame.rules.chase import Chase
from chasegame.rules.lookahead import look_ahead
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT
from chasegame.words import capital, percent

_WORTH_SHOWING, _WORTH_HOPING = Fraction(1, 50), Fraction(1, 10)
_MOST_IN_FULL = 6  # followers
_DANGER, _DANGER_PATHS = 0.05, 900


class Figure(NamedTuple):
    name: str
    chance: Fraction
    exact: bool = True

    def __str__(self) -> str:
        return ("" if self.exact else "~") + percent(self.chance)


def _moved(offer: Offer) -> tuple[Fraction, Fraction]:
    """The chances that the follower in focus ends nearer, and farther."""
    if offer.focus is None or not offer.nearest:
        return Fraction(), Fraction()
    runner = offer.chase.runners[offer.focus]
    order = ("caught", HANGING, *BANDS, OUT, GONE)
    now, ranges = order.index(runner.range), offer.detour or offer.nearest.ranges[offer.focus]
    nearer = sum((ranges.get(name, Fraction()) for name in order[:now]), Fraction())
    return nearer, sum((ranges.get(name, Fraction()) for name in order[now + 1 :]), Fraction())


def _ending(offers: Sequence[Offer]) -> str:
    """The word for the lead's loss, or nothing if that is too remote to show."""
    chase = offers[0].chase
    caught, wrecked = (
        max(each.outcome.chances.get(kind, 0) for each in offers) for kind in ("caught", "wrecked")
    )
    hunts = chase.pursues(offers[0].choice.who)
    if caught + wrecked < (_WORTH_HOPING if hunts else _WORTH_SHOWING):
        return ""
    if hunts:
        return "overtake" if chase.scenario.catch == "overtake" else "catch" if caught else "wreck"
    if chase.scenario.catch == "overtake":
        return "passed" if wrecked < _WORTH_SHOWING else "lose lead"
    return "caught" if wrecked < _WORTH_SHOWING else "wrecked" if caught < _WORTH_SHOWING else "lose"


def figures(offers: Sequence[Offer]) -> list[tuple[Figure, Figure]]:
    """What each gains and what it risks, under the same two names."""
    chase, who, ending, found = offers[0].chase, offers[0].choice.who, _ending(offers), []
    for each in offers:
        (nearer, farther), exact = _moved(each), not each.nearest or each.nearest.exact
        lost = Figure(ending, each.outcome.lost, each.outcome.exact)
        if who == chase.lead:
            found.append(
                (
                    Figure("pull away", farther, exact),
                    lost if ending else Figure("lose ground", nearer, exact),
                )
            )
        elif chase.pursues(who):
            found.append(
                (lost if ending else Figure("close in", nearer, exact), Figure("lose ground", farther, exact))
            )
        else:
            found.append(
                (
                    Figure("keep up", 1 - farther, exact),
                    lost if ending else Figure("lose ground", farther, exact),
                )
            )
    return found


def comeback(offer: Offer) -> str:
    """Where a detour is likeliest to come out, and the chance that it never does."""
    assert offer.detour
    bands = {name: chance for name, chance in offer.detour.items() if name in BANDS}
    if not bands:
        return "lost for good"
    band = offer.session.guide.band_name(offer.chase, BANDS.index(max(bands, key=bands.__getitem__)))
    return f"back at {band}, or {percent(offer.detour.get(GONE, Fraction()))} lost"


def stakes(offer: Offer, odds: Odds) -> list[tuple[str, Fraction, bool]]:
    """What else may befall the chooser and the target: its words, its chance, and whether it is bad."""
    found, target = [], offer.main.target
    for who in dict.fromkeys((offer.choice.who, target)):
        before, name = (
            Fraction(),
            "" if who in (offer.choice.who, NOBODY) else offer.session.narrator.party(who).name,
        )
        chances = [
            (stake, odds.stakes.get((key, who))) for key, stake in offer.session.wording.stakes.items()
        ]
        for stake, chance in chances:
            words = stake.theirs if name else stake.mine
            if chance and words and not (chance == before and " or " in words):
                found.append(
                    (
                        f"{name} {words}"
                        if name and words.split()[0] in ("is", "loses", "collides", "takes")
                        else words,
                        chance,
                        stake.bad != bool(name),
                    )
                )
                before = chance
    return found


def _said(offer: Offer, odds: Odds) -> list[str]:
    said = " · ".join(f"{words} {percent(chance)}" for words, chance, _ in stakes(offer, odds))
    return [capital(said)] if said else []


def _ends_in_words(offer: Offer, chances: Mapping[str, Fraction]) -> list[str]:
    chase, say = offer.chase, offer.session.narrator.say
    words = {
        "caught": "$who [are|is] overtaken" if chase.scenario.catch == "overtake" else "$who [are|is] caught",
        "wrecked": "$who [are|is] wrecked",
        "escaped": "$who escape[s]",
    }
    said = " · ".join(
        f"{say(words[kind], chase, chase.lead, False)} {percent(chance)}" for kind, chance in chances.items()
    )
    return [capital(said)] if said else []


def _ranges(offer: Offer, who: int, ranges: Mapping[str, Fraction], fractions: bool) -> str:
    chase, session = offer.chase, offer.session
    names = {name: session.guide.band_name(chase, band) for band, name in enumerate(BANDS)}
    parts = [
        f"{names.get(name, name)} {percent(chance)}"
        + (f" ({chance})" if fractions and 1 < chance.denominator < 10**4 else "")
        for name, chance in ranges.items()
        if name not in ("caught", "wrecked")
    ]
    return f"{capital(session.narrator.party(who).name)}: {', '.join(parts)}" if parts else ""


def for_scripts(offer: Offer) -> list[str]:
    """An attitude's stakes would hang on a move that is still to be chosen, so it has none of its own."""
    if offer.detour:
        return [capital(comeback(offer))]
    if offer.choice.ask == "attitude":
        return []
    return [*_ends_in_words(offer, offer.ends.chances), *_said(offer, offer.odds)]


def in_full(offer: Offer) -> list[str]:
    """Each follower's chance of each range, the stakes, and how the chase may end."""
    chase, target = offer.chase, offer.main.target
    followers = by_interest(chase, offer.choice.who)[:_MOST_IN_FULL]
    followers += [target] if target not in (*followers, NOBODY, chase.lead) else []
    odds = offer.forecast(followers or chase.followers[:1], shots=True)
    lines = [_ranges(offer, who, odds.ranges[who], odds.exact) for who in followers if not offer.detour]
    if offer.detour:
        lines.append(_ranges(offer, offer.choice.who, offer.detour, True) + ", after the Join")
    lines += [*_said(offer, odds), *_ends_in_words(offer, offer.outcome.chances)]
    return [
        *filter(None, lines),
        *([] if odds.exact and offer.outcome.exact else ["Too many paths to count, so this is a sample."]),
    ]


def _attacking(chase: Chase, choice: Choice) -> Move:
    rash = look_ahead(chase.rules.name).rash
    moves = [
        move
        for move in choice.moves
        if move.verb != "stunt" and (move.target == chase.lead or move.verb in rash)
    ]
    move = pouncing(chase, choice)
    return (
        moves[0]
        if moves and chase.pursues(choice.who) and move == chase.rules.autopilot(chase, choice)
        else move
    )


def menace(offer: Offer) -> list[str]:
    """A warning, if figures that assume no attacks are much too low."""
    chase, session, who = offer.chase, offer.session, offer.choice.who
    others = [each for each in by_interest(chase, who)[:_MOST_IN_FULL] if each != who and chase.pursues(each)]
    armed = [
        each
        for each in others
        if {"attack", "fire", "punch"}.intersection(session.guide.threats(chase, each))
    ]
    if not armed:
        return []

    def worse(state: Chase, choice: Choice) -> Move:
        return pouncing(state, choice) if choice.who == who else _attacking(state, choice)

    more = danger(chase, offer.choice, offer.plan, pouncing, worse, _DANGER_PATHS)
    if more <= _DANGER:
        return []
    names = "any of the pack" if armed[1:] else session.narrator.party(armed[0]).name
    gap = f"a catch or a wreck is about {round(20 * more) * 5} points likelier"
    return [f"These figures leave out an attack or a rush. With one from {names}, {gap}."]

"""An option's odds in words: two figures, a few lines, or in full."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from chasegame.analysis.odds import Odds
from chasegame.engine.table import NOBODY
from chasegame.modes.chase.offers import Offer, by_interest
from chasegame.rules.terms import BANDS, GONE, HANGING, OUT
from chasegame.words import capital, percent

_WORTH_SHOWING, _WORTH_HOPING = Fraction(1, 50), Fraction(1, 10)
_MOST_FIGURES = 12  # on one list
_MOST_IN_FULL, _MOST_LEVEL = 6, 3  # followers


class Figure(NamedTuple):
    name: str
    chance: Fraction
    exact: bool = True

    def __str__(self) -> str:
        return ("" if self.exact else "~") + percent(self.chance)


def focus(offers: Sequence[Offer]) -> int | None:
    """The follower whose range the figures are about: the chooser, or the nearest and hardest to shake."""
    chase, who = offers[0].chase, offers[0].choice.who
    if who != chase.lead:
        return who
    about = [each for each in by_interest(chase, who) if chase.pursues(each)]
    near = [(chase.runners[each].in_chase, chase.runners[each].band) for each in about]
    level = about[: min(near.count(near[0]), _MOST_LEVEL)] if about else []
    return min(level, key=lambda each: _moved(offers[0], each)[1].chance, default=None)


def _moved(offer: Offer, who: int | None) -> tuple[Figure, Figure]:
    """The chances that this follower ends nearer, and farther."""
    if who is None:
        return Figure("", Fraction()), Figure("", Fraction())
    odds, order = offer.about(who), ("caught", HANGING, *BANDS, OUT, GONE)
    now, ranges = order.index(offer.chase.runners[who].range), offer.detour or odds.ranges[who]
    nearer, farther = (
        Figure("", sum((ranges.get(name, Fraction()) for name in names), Fraction()), odds.exact)
        for names in (order[:now], order[now + 1 :])
    )
    return nearer, farther


def _ending(offers: Sequence[Offer]) -> str:
    """The word for the lead's loss, or nothing if that is too remote to show."""
    chase = offers[0].chase
    caught, wrecked = (
        max(each.outcome.chances.get(kind, 0) for each in offers) for kind in ("caught", "wrecked")
    )
    hunts = chase.pursues(offers[0].choice.who)
    if max(each.outcome.lost for each in offers) < (_WORTH_HOPING if hunts else _WORTH_SHOWING):
        return ""
    if chase.scenario.catch == "overtake":
        return "new lead" if hunts else "passed" if wrecked < _WORTH_SHOWING else "lose lead"
    if hunts:
        return "catch" if wrecked < _WORTH_SHOWING else "wreck" if caught < _WORTH_SHOWING else "victory"
    return "caught" if wrecked < _WORTH_SHOWING else "wrecked" if caught < _WORTH_SHOWING else "defeat"


def _is_a_long_shot(offers: Sequence[Offer]) -> bool:
    """Whether a column for ending the chase would hide as many of a hunter's options as it tells of."""
    chase, who = offers[0].chase, offers[0].choice.who
    if who == chase.lead or not chase.pursues(who):
        return False
    rest = [each for each in offers if each.outcome.lost < _WORTH_SHOWING]
    return sum(_moved(each, who)[0].chance >= _WORTH_SHOWING for each in rest) >= len(offers) - len(rest)


def long_shots(offers: Sequence[Offer]) -> list[str]:
    """Each option's chance of ending the chase, where that has no column."""
    ending = _ending(offers) if _is_a_long_shot(offers) else ""
    chances = (Figure(ending, each.outcome.lost, each.outcome.exact) for each in offers)
    return [f"{ending} {each}" if ending and each.chance >= _WORTH_SHOWING else "" for each in chances]


def figures(offers: Sequence[Offer]) -> list[tuple[Figure, Figure]]:
    """What each gains and what it risks, under the same two names."""
    chase, who, ending, follower = offers[0].chase, offers[0].choice.who, _ending(offers), focus(offers)
    ending = "" if ending and _is_a_long_shot(offers) else ending
    out, found = follower is not None and not chase.runners[follower].in_chase, []
    for each in offers:
        nearer, farther = _moved(each, follower)
        lost = Figure(ending, each.outcome.lost, each.outcome.exact)
        if who == chase.lead:
            gain = farther._replace(name="stay lost" if out else "pull away")
            risk = lost if ending else nearer._replace(name="found" if out else "lose ground")
        elif chase.pursues(who):
            gain = lost if ending else nearer._replace(name="rejoin" if out else "close in")
            risk = farther._replace(name="lost" if out else "lose ground")
        else:
            gain = farther._replace(name="keep up", chance=1 - farther.chance)
            risk = lost if ending else farther._replace(name="lose ground")
        found.append((gain, risk))
    if who == chase.lead and ending and any(gain.chance + risk.chance > 1 for gain, risk in found):
        # Leaving one pursuer behind is no gain, on the very rolls on which another makes the catch.
        return [(Figure("", Fraction()), risk) for _, risk in found]
    return found


def telling(offers: Sequence[Offer]) -> tuple[list[Sequence[Figure]], list[Figure]]:
    """Each option's figures, less any that do not tell them apart; and then what is worth saying of all."""
    gains, risks = zip(*figures(offers), strict=True)
    follower, ending, crash = focus(offers), _ending(offers), ("crash", offers[0].choice.who)

    def tells(column: Sequence[Figure]) -> bool:
        chances = [each.chance for each in column]
        return max(chances) - (min(chances) if chances[1:] else 0) >= _WORTH_SHOWING

    odds = [each.about(follower) for each in offers]
    crashes = tuple(Figure("crash", each.stakes.get(crash, Fraction()), each.exact) for each in odds)
    if risks[0].name != ending and [each.chance for each in risks] == [each.chance for each in crashes]:
        risks = crashes
    crowded = 2 * len(offers) + sum(map(bool, long_shots(offers))) > _MOST_FIGURES
    columns = [column for column in dict.fromkeys((gains, risks, crashes)) if tells(column)][
        : 1 if crowded else 2
    ]
    alike = [
        column[0]
        for column in (gains, risks)
        if not tells(column)
        and offers[1:]
        and (column[0].name == ending or (not columns and column[0].chance >= _WORTH_SHOWING))
    ]
    return [[column[at] for column in columns] for at in range(len(offers))], alike


def measured_against(offers: Sequence[Offer], shown: Sequence[Figure]) -> str:
    """Whose range these figures follow, if it might be any of several."""
    chase, follower = offers[0].chase, focus(offers)
    ranged = any(each.name in ("pull away", "lose ground") for each in shown)
    if follower is None or offers[0].choice.who != chase.lead or not (ranged and chase.foes(chase.lead)[1:]):
        return ""
    return offers[0].session.narrator.party(follower).name


def way_back(offer: Offer) -> str:
    """Where a detour is likeliest to come out, if it can."""
    bands = {name: chance for name, chance in (offer.detour or {}).items() if name in BANDS}
    best = max(bands, key=bands.__getitem__, default="")
    return best and offer.session.guide.band_name(offer.chase, BANDS.index(best))


def comeback(offer: Offer) -> str:
    assert offer.detour
    band, lost = way_back(offer), percent(offer.detour.get(GONE, Fraction()))
    return f"back at {band}, or {lost} lost" if band else "lost for good"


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


def ends_in_words(offer: Offer, chances: Mapping[str, Fraction]) -> list[str]:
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
    # A catch has its own line, which leaves a gap here if it may be passed up or foiled.
    if ranges.get("caught", 0) - offer.outcome.lost >= _WORTH_SHOWING:
        names["caught"] = "placed to catch"
    parts = [
        f"{names.get(name, name)} {percent(chance)}"
        + (f" ({chance})" if fractions and 1 < chance.denominator < 10**4 else "")
        for name, chance in ranges.items()
        if name in names or name not in ("caught", "wrecked")
    ]
    return f"{capital(session.narrator.party(who).name)}: {', '.join(parts)}" if parts else ""


def for_scripts(offer: Offer) -> list[str]:
    """An attitude's stakes would hang on a move that is still to be chosen, so it has none of its own."""
    if offer.detour:
        return [capital(comeback(offer))]
    if offer.choice.ask == "attitude":
        return []
    return [*ends_in_words(offer, offer.ends.chances), *_said(offer, offer.odds)]


def in_full(offer: Offer) -> list[str]:
    """Each follower's chance of each range, the stakes, and how the chase may end."""
    chase, target = offer.chase, offer.main.target
    followers = by_interest(chase, offer.choice.who)[:_MOST_IN_FULL]
    followers += [target] if target not in (*followers, NOBODY, chase.lead) else []
    odds = offer.forecast(followers or chase.followers[:1], shots=True)
    lines = [_ranges(offer, who, odds.ranges[who], odds.exact) for who in followers if not offer.detour]
    if offer.detour:
        lines.append(_ranges(offer, offer.choice.who, offer.detour, True) + ", after the Join")
    # The risk is the list's own. Counted along with the escapes, it may foresee other choices.
    whole, outcome = offer.as_played(offer.pressing, escapes=True), offer.outcome
    escapes = {kind: chance for kind, chance in whole.chances.items() if kind == "escaped"}
    lines += [*_said(offer, odds), *ends_in_words(offer, outcome.chances | escapes)]
    exact = odds.exact and outcome.exact and (whole.exact or not escapes)
    return [
        *filter(None, lines),
        *([] if exact else ["Too many paths to count, so this is a sample."]),
    ]

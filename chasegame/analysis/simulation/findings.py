"""What a playtest shows to be wrong with a scenario, and what to try."""

from collections.abc import Iterator

from chasegame.analysis.simulation.playtest import Playtest
from chasegame.analysis.simulation.tally import Piece
from chasegame.rules.lint import lint
from chasegame.rules.pieces import Stunt
from chasegame.rules.scenario import Scenario
from chasegame.words import listed, percent

SIDES = {"lead": "the lead", "pursuers": "the pursuers"}
MOST_EARLY = 0.15  # of the chases, over by round 2
_WORTHWHILE = 0.05  # what good play must gain over rote
_MOST_FLAT, _MOST_IDLE = 0.25, 0.4
_ENOUGH = 20  # times on offer, to say "never" or "always"
_ALWAYS = 0.98


def how_early(by_round_2: float, median: int) -> str:
    if by_round_2 <= MOST_EARLY:
        return f"half of chases are over by round {median}"
    half = f", and half by round {median}" if median > 2 else ""
    return f"{percent(by_round_2)} of chases are over by round 2{half}"


def boredom(test: Playtest) -> Iterator[str]:
    good, advice = test.good, lint(test.match.rules).advice
    for side in test.rote:
        if test.over_rote(side) < _WORTHWHILE:
            yield f"It plays itself for {SIDES[side]}. {advice.lead if side == 'lead' else advice.pursuers}"
    if good.over_by_round_2 > MOST_EARLY or good.length(0.5) < 4:
        early = how_early(good.over_by_round_2, good.length(0.5))
        yield f"It ends too early: {early}. Start farther apart, or add a latecomer."
    if not 0.2 <= good.lead_wins <= 0.8:
        strong = SIDES["lead" if good.lead_wins > 0.5 else "pursuers"]
        yield f"It is lopsided in favour of {strong}. {advice.lopsided} `chasegame tune` finds the numbers."


def _only_way_on(scenario: Scenario, stunt: Stunt) -> bool:
    places = [scenario.place_named[name] for name in stunt.places]
    leads_on = any(result.to or result.end for result in stunt.results)
    return leads_on and bool(places) and not any(place.next or place.exits for place in places)


def of_moves(test: Playtest) -> Iterator[str]:
    """What is wrong with the moves on offer."""
    scenario, good, asked = test.scenario, test.good, test.asked
    if test.asked.flatness > _MOST_FLAT:
        yield f"{percent(test.asked.flatness)} of prompts are flat: their options all lie within 2 points."
    if (idle := test.idleness or 0) > _MOST_IDLE:
        yield f"{scenario.cast[test.seat].id} does nothing but keep up in {percent(idle)} of turns."
    own = [each for each in test.pieces if each.kind in ("stunt", "exit")]
    weighed = own if test.thoughtful else []  # what the autopilot or rote passes over may be a fine move
    shares = {each: good.chosen[each] / count for each in weighed if (count := good.offered[each]) >= _ENOUGH}
    stunts = {Piece("stunt", name): stunt for stunt, name in scenario.all_stunts.items()}
    never = [each for each, share in shares.items() if not share]
    # Good play passes a move over when the chase is won either way, so a person's prompts count too.
    best = {each: asked.best[each] / count for each, count in asked.listed.items() if count >= _ENOUGH}
    found = {
        "Never on offer": [each for each in own if not good.within_reach[each]],
        "Never chosen": never,
        "Always chosen": [
            each
            for each, stunt in stunts.items()
            if max(shares.get(each, 0), best.get(each, 0)) >= _ALWAYS and not _only_way_on(scenario, stunt)
        ],
        "Listed, and never the best": sorted(each for each in best if not best[each] and each not in never),
    }
    for heading, pieces in found.items():
        if pieces:
            yield f"{heading}: {listed([str(each) for each in pieces])}."


def unseen(test: Playtest) -> dict[str, list[str]]:
    rest = {
        f"{kind}s": [each.name for each in test.pieces if each.kind == kind and not test.good.pieces[each]]
        for kind in ("event", "ending")
    }
    return test.good.unseen(test.scenario) | rest

"""How likely the lead is to win a dealt chase, from its numbers alone.

The odds are a weighted sum of the chase's features. `benchmarks/dealing.py` fits the weights to self-play.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from statistics import fmean

from chasegame.engine.dice import Roll
from chasegame.folders import shipped
from chasegame.rules import stunts
from chasegame.rules.chase import Chase
from chasegame.rules.handicap import handicap
from chasegame.rules.pieces import Result, Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Place, Scenario
from chasegame.rules.terms import SHORT, Side

USUAL_ROUNDS, _USUAL_CHANCE = 8, 0.7
_NEAR = 0.7  # what reaches only one pursuer, or only those near, counts for this much


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def weights(rules: str, side: Side) -> dict[str, float]:
    found: dict[str, float] = shipped("fairness")[rules][side]
    return found


def lead_odds(scenario: Scenario) -> float:
    """As log odds, with good play on both sides."""
    known = weights(scenario.rules, scenario.side_of(scenario.seat))
    return sum(known.get(name, 0) * value for name, value in features(scenario).items())


def passing(roll: Roll[int]) -> float:
    return sum(ways for grade, ways in roll.outcomes if grade) / sum(ways for _, ways in roll.outcomes)


def chance_of(chase: Chase, who: int, check: object) -> float:
    roll = chase.rules.check(chase, who, check)
    return 0 if isinstance(roll, str) else passing(roll)


def _road(scenario: Scenario) -> list[Place]:
    """The place in each round, if no exit is taken."""
    found, place = list[Place](), scenario.places[0]
    while place.next:
        found += [place] * place.rounds
        place = scenario.place_named[place.next[0]]
    return found + [place] * (USUAL_ROUNDS - len(found))


def _effects(results: Sequence[Result], aimed: bool, pack: bool) -> Iterator[tuple[str, float]]:
    for result in results:
        share = _NEAR if pack and (aimed or "near" in result.whom) else 1
        yield "bands", share * (result.fall_back - result.close)
        yield "cards", share * bool(result.face) - bool(result.obstacle)
        if result.hurt:
            yield "self-harm" if "self" in result.whom else "harm", share


def _worth(chase: Chase, who: int, stunt: Stunt) -> Iterator[tuple[str, float]]:
    rules, pack = chase.rules.name, not who and len(chase.scenario.pursuers) > 1
    chance = chance_of(chase, who, stunt.checks[rules]) if stunt.checks else 1
    uses = (stunt.uses or 1) ** 0.7
    for results, share in ((stunt.success, chance), (stunt.failure, (1 - chance) / 2)):
        yield from ((name, amount * share * uses) for name, amount in _effects(results, stunt.aimed, pack))
    yield "free", stunt.free * chance * uses
    yield "late", stunt.from_round > 3
    if stunt.within is None or stunt.within > SHORT:
        yield "far", chance * sum(each.fall_back - each.close for each in stunt.success)


def features(scenario: Scenario) -> dict[str, float]:
    rules, road = scenario.rules, _road(scenario)
    chase, scale = Chase(scenario, rule_set(rules)), handicap(rules)
    lead, first, *rest = (scale.pace(each.sheet, each.mode) for each in chase.runners)
    found = defaultdict[str, float](float)
    found |= {"always": 1, "rounds": scenario.rounds - USUAL_ROUNDS, scenario.lead.mode: 1}
    found |= {"first-pace": first - lead, "other-pace": fmean(rest) - lead if rest else 0}
    for number, place in enumerate(road):
        found[f"{'early' if number < 2 else 'later'}-{place.terrain}"] += 1 / 3
    for number, place in enumerate(scenario.places):
        stealth = scale.traits(chase.runners[0].sheet, chase.runners[0].mode).get("stealth", 0)
        found["hiding"] += place.cover * stealth / (2 if number else 1)
    for who, runner in enumerate(chase.runners):
        part = "lead" if not who else "first" if who == 1 else "other"
        for name, value in scale.traits(runner.sheet, runner.mode).items():
            found[f"{part}-{name}"] += value / (len(rest) if who > 1 else 1)
        for stunt in stunts.all_belonging(scenario, who, "pursuers" if who else "lead"):
            if stunt.places and who < 2:
                found[f"{part}-props"] = chance_of(chase, who, stunt.checks[rules]) - _USUAL_CHANCE
            if stunt.places or stunt.spends or stunt.unless:
                continue  # the prize and the foil are alike in every chase
            for name, value in _worth(chase, who, stunt):
                found[f"{'their' if who else 'lead'}-trick-{name}"] += value
    for event in scenario.events:
        for name, value in _effects([event], False, False):
            if value and not event.again:
                found[f"twist-{name}-{'for' if value > 0 else 'against'}"] += 0.7 if event.unless else 1
    for name in ("bands", "cards"):  # they count for about the same, whoever brings them
        found[name] = found[f"lead-trick-{name}"] + found[f"their-trick-{name}"]
        found[name] += found[f"twist-{name}-for"] - found[f"twist-{name}-against"]
    found["guns"] = found["lead-gun"] - found["first-gun"] - found["other-gun"] / 2
    if scenario.lead.mode == "foot":
        found |= {f"foot-{name}": found[name] for name in ("bands", "guns", "later-tight")}
    return dict(found)

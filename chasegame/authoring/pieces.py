"""Set pieces that load, but can never come up."""

from collections.abc import Iterator, Sequence

from chasegame.authoring.reach import Reach, results_in
from chasegame.dealing.fairness import passing
from chasegame.engine.dice import Roll
from chasegame.forms.spot import Spot
from chasegame.rules import readymade
from chasegame.rules.chase import Chase
from chasegame.rules.lint import lint
from chasegame.rules.pieces import NamedEnding, Stunt
from chasegame.rules.ruleset import rule_set
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import GOT_AWAY, EndingKind
from chasegame.rules.world import outfit
from chasegame.scenario.references import each, stunts_of
from chasegame.words import capital


def warn_of_pieces(scenario: Scenario, reach: Reach, spot: Spot, staged: bool) -> None:
    _never_brought(scenario, reach, spot)
    starts = [Chase(scenario, rule_set(name)) for name in scenario.supported]
    for stunt, _, here in stunts_of(scenario, spot):
        if stunt.written in readymade.tricks():  # half of them are for the other side
            continue
        if why := reach.why_never(stunt):
            here.report(f"Nobody can ever try {stunt.id}: {why}.")
            continue
        for chase in starts if stunt.checks else ():
            if why := _flaw(chase, stunt, reach.takers[stunt], staged):
                here.at(chase.rules.name).report(f"Under {chase.rules.name}, {why}")
    for event, here in each(scenario.events, spot.at("events")):
        if why := reach.why_never(event):
            here.report(f"This event never happens: {why}.")
    for place, here in each(scenario.places, spot.at("places")):
        for exit, there in each(place.exits, here.at("exits")):
            if why := reach.why_never(exit):
                there.report(f"{capital(exit.name)} is never open: {why}.")
    for number, (ending, here) in enumerate(each(scenario.endings, spot.at("endings"))):
        if why := reach.why_never(ending) or _why_untold(reach, ending, scenario.endings[:number]):
            here.report(f"The ending {ending.id} never comes up: {why}.")


def _never_brought(scenario: Scenario, reach: Reach, spot: Spot) -> None:
    for thing, here in each(scenario.things, spot.at("things")):
        if thing.id not in reach.present:
            here.report(f"Nothing gives {thing.id}. Give it start = 1, or name it in a gain that can happen.")
    for follower, here in each(scenario.pursuers, spot.at("pursuers")):
        if not reach.comes(follower):
            here.at("arrives").report(
                f'Nothing calls {follower.name}. Put arrives = "{follower.id}" in an event or a result.'
            )
    for card, here in each(scenario.obstacles, spot.at("obstacles")):
        if not (card.copies or card.round or card.id in reach.brought or card.id in reach.faced):
            here.at("copies").report(
                f"{capital(card.name)} is in no deck, and nothing brings it. Name it in face or obstacle."
            )


def _tries(start: Chase, stunt: Stunt, takers: Sequence[int]) -> Iterator[tuple[Roll[int] | str, bool]]:
    """Its check for each of them, with no things or with any one; and whether the sheet has the skill."""
    chase, rules, numbers = start.copy(), start.rules, stunt.checks[start.rules.name]
    outfits = [frozenset([thing.id]) for thing in chase.scenario.things if thing.add or thing.set]
    for who in takers:
        for member in range(len(chase.scenario.characters(who))):
            for held in (frozenset[str](), *outfits):
                chase.runners[who].sheet = outfit(chase.scenario, rules.name, who, held, member)[0]
                yield rules.check(chase, who, numbers), lint(rules.name).knows(chase, who, numbers.skill)


def _flaw(start: Chase, stunt: Stunt, takers: Sequence[int], staged: bool) -> str:
    """An adventure's characters bring their own skills, so there only a check that nobody can try counts."""
    why, best, worst, skilled = "", None, None, False
    for roll, knows in _tries(start, stunt, takers):
        if isinstance(roll, str):
            why = roll
            continue
        best, worst = max(best or roll, roll, key=passing), min(worst or roll, roll, key=passing)
        skilled |= knows
        if staged or (skilled and passing(best) > 0 and passing(worst) < 1):
            return ""
    if not (best and worst):
        return why and f"nobody can try {stunt.id}. {why}"
    if not skilled:
        skill = stunt.checks[start.rules.name].skill
        return f"nobody who can try {stunt.id} has {skill}. Add it to a sheet's skills, or name another."
    if not passing(best):
        return f"{stunt.id} can never work: the best try is {best.needs()}. Make it easier."
    return f"{stunt.id} can never fail: it is {worst.needs()}. Make it harder." if stunt.failure else ""


def _why_untold(reach: Reach, ending: NamedEnding, earlier: Sequence[NamedEnding]) -> str:
    scenario = reach.scenario
    kinds = [kind for kind in ending.on if _can_end(reach, kind)]
    if not kinds:
        return "nobody escapes while a hazard is in the chase, and nothing ends it so"
    if scenario.catch != "overtake" and ending.winner:
        kinds = [kind for kind in kinds if (kind in GOT_AWAY) == (ending.winner == "lead")]
        if not kinds:
            return f"none of its ways of ending is a win for the {ending.winner}"
    scripted = any(result.end == "escaped" for piece in reach.possible for result in results_in(piece))
    if ending.within is not None and kinds == ["escaped"] and not scripted:
        return "an escape leaves no pursuer to be within any range. Drop within, or add outlasted to on"
    vital = [each.id for each in scenario.lead.members if each.vital and each.id in ending.unless]
    if vital and all(kind in GOT_AWAY for kind in kinds):
        return f"{vital[0]} is vital, so without {vital[0]} the chase ends as caught or wrecked"
    before = [
        next((one for one in earlier if kind in one.on and _covers(one, ending)), None) for kind in kinds
    ]
    if before[0] and all(before):
        return f"{before[0].id} comes first, and fits whenever it does. Move it above that one"
    return ""


def _can_end(reach: Reach, kind: EndingKind) -> bool:
    results = [result for piece in reach.possible for result in results_in(piece)]
    if kind != "escaped" or any(result.end == kind for result in results):
        return True
    leaving = {name for result in results for name in result.leaves}
    return all(each.id in leaving or each.arrives == 0 for each in reach.scenario.pursuers if each.hazard)


def _covers(wide: NamedEnding, narrow: NamedEnding) -> bool:
    """Whether the one's conditions hold whenever the other's do."""
    has = {*narrow.when}
    either = not wide.either or has & {*wide.either} or (narrow.either and {*narrow.either} <= {*wide.either})
    places = not wide.places or (narrow.places and {*narrow.places} <= {*wide.places})
    rounds = wide.rounds.start <= narrow.rounds.start and narrow.rounds.stop <= wide.rounds.stop
    within = wide.within is None or (narrow.within is not None and narrow.within <= wide.within)
    things = {*wide.when} <= has and {*wide.unless} <= {*narrow.unless}
    return bool(things and either and places and rounds and within and wide.winner in (None, narrow.winner))

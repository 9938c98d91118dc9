"""Set pieces that come up, but do not do what their author meant."""

from collections.abc import Sequence
from dataclasses import fields

from chasegame.forms.keys import leaves, value_of
from chasegame.forms.spot import Spot
from chasegame.rules import readymade
from chasegame.rules.pieces import MOST_STARS, SECRET, Event, NamedEnding, Result, Stunt, Thing
from chasegame.rules.scenario import Scenario
from chasegame.rules.terms import ENDINGS, GOT_AWAY
from chasegame.scenario.pieces import conditions_of
from chasegame.scenario.references import each, results_of, stunts_of
from chasegame.story.grammar import placeholders
from chasegame.words import capital, fold

_SIGNED = ("modifier", "handling")  # numbers that are negative as often as not


def warn_of_intent(scenario: Scenario, spot: Spot, staged: bool) -> None:
    asked = {name for needs, _ in conditions_of(scenario, spot) for name in needs.asks}
    asked |= {stunt.spends for stunt in scenario.all_stunts}
    for needs, here in conditions_of(scenario, spot):
        if needs.round and (needs.from_round or needs.until_round):
            here.at("round").report(
                "round means that round alone. For a span, use from_round and until_round."
            )
    for thing, here in each(scenario.things, spot.at("things")):
        _thing(thing, here, staged or thing.id in asked)
    for stunt, owner, here in stunts_of(scenario, spot):
        if stunt.written not in readymade.tricks():
            own = owner.id if owner is not scenario and owner.id in scenario.called else "lead"
            leading = {"lead", scenario.lead.id, *scenario.member_ids}
            who = {"lead"} if stunt in scenario.approaches else {*(stunt.who or [own])}
            _stunt(scenario, stunt, here)
            if who <= leading:
                _backfiring(stunt, here)
                _poor_reward(scenario, stunt, asked, spot)
                if owner is scenario and not stunt.who:
                    _aiding_pursuers(scenario, stunt, here)
            elif who.isdisjoint(leading):
                _giving_ground(stunt, here)
    for event, here in each(scenario.events, spot.at("events")):
        _event(scenario, event, here)
    for at, (ending, here) in enumerate(each(scenario.endings, spot.at("endings"))):
        if scenario.catch != "overtake":
            _ending(ending, scenario.endings[:at], here)
            _capping(ending, scenario.endings[:at], here)


def _thing(thing: Thing, spot: Spot, asked: bool) -> None:
    for (*_, name), value in leaves(thing.set):
        if isinstance(value, int) and value < 0 and fold(name) not in _SIGNED:
            spot.at("set").report(
                f"set makes {name} exactly {value}, whatever it was. For a penalty, write add."
            )
            break
    if thing.about and not thing.name and thing.kind != SECRET:
        spot.at("about").report("A thing with no name is never shown, so nobody reads this. Add a name.")
    if not (asked or thing.shown or thing.add or thing.set):
        spot.report(f"Nothing depends on {thing.id}. Name it in a when or an unless, or give it add or set.")


def _result(scenario: Scenario, result: Result, spot: Spot) -> None:
    for name in result.gain:
        if name in result.lose and not scenario.thing_named[name].lasts:
            spot.at("lose").report(f"This both loses and gains {name}. Keep one.")
    for name in result.arrives:
        if (who := scenario.ids[name]) and scenario.pursuers[who - 1].arrives is None:
            spot.at("arrives").report(
                f"{capital(scenario.called[name])} is in the chase from the start. To hold it back until now,"
                " put arrives = 0 in its own [[pursuers]] entry."
            )


def _stunt(scenario: Scenario, stunt: Stunt, spot: Spot) -> None:
    if stunt.great and not stunt.success:
        spot.at("great").report("An ordinary success does nothing here. Add success, or rename great.")
    elif not (stunt.success or (stunt in scenario.approaches and not stunt.free)):
        spot.report(f'Nothing comes of {stunt.id}. Add success = {{ text = "...", ... }}, with a result.')
    for result, here in results_of(stunt, spot):
        _result(scenario, result, here)
    for result, here in each(stunt.success, spot.at("success")):
        if stunt.spends in result.lose:
            here.at("lose").report(f"spends has already used up one of {stunt.spends}. Leave out this lose.")


def _giving_ground(stunt: Stunt, spot: Spot) -> None:
    """For a follower's stunt."""
    gains = any(each.gain or each.whom or each.obstacle or each.arrives or each.to for each in stunt.success)
    for result, here in () if gains or stunt.aimed else each(stunt.success, spot.at("success")):
        if result.fall_back:
            here.at("fall_back").report(
                "With no whom, it is the pursuer who falls back, for succeeding. To gain ground, write close."
            )


def _backfiring(stunt: Stunt, spot: Spot) -> None:
    """For the lead's."""
    for result, here in each(stunt.failure, spot.at("failure")):
        if result.hurt and not result.whom:
            here.at("hurt").report('With no whom, this failure hurts the pursuers. Add whom = "self".')
        if result.fall_back and not (result.whom or result.close):
            here.at("fall_back").report(
                "It is the pursuers who fall back, so this failure helps the lead. Write close instead."
            )


def _does_only(stunt: Stunt, *keys: str) -> bool:
    """Whether its success does some of these, and nothing else but tell."""
    good = (*stunt.great, *stunt.success)
    done = {key.name for key in fields(Result) if any(getattr(one, key.name) for one in good)} - {"text"}
    return bool(done) and done <= set(keys) and not stunt.spends


def _lowers(keys: object, old: object) -> bool:
    if isinstance(keys, dict):
        return bool(keys) and all(_lowers(new, value_of(old, fold(key))) for key, new in keys.items())
    return type(keys) is int and type(old) is int and 0 <= keys < old


def _poor_reward(scenario: Scenario, stunt: Stunt, asked: set[str], spot: Spot) -> None:
    """For the lead's: a bonus that was written with set."""
    gained = {name for result in stunt.success for name in result.gain}
    for thing, here in each(scenario.things, spot.at("things")) if _does_only(stunt, "gain") else ():
        owners = [one for one in scenario.lead.members or [scenario.lead] if thing.owner in ("", one.id)]
        bare = gained == {thing.id} and not (thing.add or thing.id in asked)
        if bare and owners and all(_lowers(thing.set, one.written) for one in owners):
            here.at("set").report(
                f"set replaces the number, so {stunt.id} only makes the lead worse. For a bonus, write add."
            )


def _aiding_pursuers(scenario: Scenario, stunt: Stunt, spot: Spot) -> None:
    """For one that is the lead's only by default."""
    hunters = {each.id for each in scenario.pursuers if each.side == "pursuer"}
    called = {name for result in stunt.success for name in result.arrives}
    if _does_only(stunt, "close", "arrives") and called <= hunters:
        spot.report(
            f"With no who, {stunt.id} is the lead's, and its success only helps the pursuers."
            ' Add who = "pursuers", or put them back with fall_back.'
        )


def _event(scenario: Scenario, event: Event, spot: Spot) -> None:
    _result(scenario, event, spot)
    if event.warning and event.rounds.start == 1:
        spot.at("warning").report(
            "A warning is told a round ahead, and none comes before round 1. Make it later."
        )
    if event.again and event.round:
        spot.at("again").report(
            f"Only round {event.round} fits, so it cannot happen again. Write from_round."
        )
    if event.obstacle and (card := scenario.script.get(event.round)):
        spot.at("obstacle").report(
            f"Round {event.round} already has {card.name}, and a round has one obstacle. Change one's round."
        )
    if event.end and not (event.asks or event.places or event.within is not None or event.rounds.start > 1):
        spot.at("end").report("With no condition, this ends the chase in round 1. Add places, when or round.")
    if (event.moves or event.hurt) and not (event.text or event.warning):
        spot.report("The player is never told why this happens. Add text.")
    told = {word for line in event.text for word in placeholders(line)}
    if event.hurt and not event.whom and "who" in told and "other" not in told:
        spot.at("hurt").report(
            'With no whom, this hurts the pursuers. Add whom = "lead", or whom = "pursuers".'
        )


def _always(ending: NamedEnding) -> bool:
    timed = ending.round or ending.from_round or ending.until_round
    return not (ending.asks or ending.places or timed or ending.within is not None)


def _ending(ending: NamedEnding, earlier: Sequence[NamedEnding], spot: Spot) -> None:
    left = set(ending.on).difference(*(one.on for one in earlier if _always(one)))
    wins = {kind in GOT_AWAY for kind in left}
    if (
        ending.on is ENDINGS
        and len(wins) > 1
        and not ending.winner
        and (ending.text or ending.stars is not None)
    ):
        spot.report(
            f'With no on, {ending.id} is the ending whether the lead wins or loses. Add on = ["escaped",'
            ' "outlasted"], or on = ["caught", "wrecked"].'
        )
    alone = _always(ending) and all(left.isdisjoint(one.on) for one in earlier)
    if alone and (wins, ending.stars) in (({False}, MOST_STARS), ({True}, 0)):
        spot.at("stars").report(
            "stars are the lead's, whoever the player is, so the losers would get them all."
            f" Write {MOST_STARS - (ending.stars or 0)}."
        )


def _capping(ending: NamedEnding, earlier: Sequence[NamedEnding], spot: Spot) -> None:
    """A poor win that has lost its condition."""
    poor = ending.stars is not None and 0 < ending.stars < MOST_STARS
    better = any(not set(GOT_AWAY).isdisjoint(one.on) for one in earlier)
    if poor and _always(ending) and set(ending.on) == set(GOT_AWAY) and not better:
        spot.at("stars").report(
            f"With no condition, every win is {ending.id}, and none is worth {MOST_STARS} stars."
            " Add when or unless."
        )

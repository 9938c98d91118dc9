"""What is true of a moment, in the words that stock lines ask for."""

from collections.abc import Collection, Iterable

from chasegame.engine.table import NOBODY
from chasegame.rules.chase import Chase
from chasegame.rules.parties import fronting
from chasegame.rules.runner import Runner
from chasegame.rules.scenario import Card, Entrant
from chasegame.rules.terms import BANDS, GONE, KINDS, MODES, POINT_BLANK, SIZES, TEMPERS, TERRAINS
from chasegame.story.grammar import party
from chasegame.story.moments import Moment
from chasegame.story.stock import Stock

_BADLY_WORN = 0.5
_NEWS = frozenset({"again", "narrow", "hurt", "last", "point-blank", "pressed", "alone", "sequel"})
_COLOURLESS = frozenset(
    {"one", "onward", "hunt", "pursuer", "person", "vs-person", "not-you", "shared", "winding"}
)
_APART = ("scripted", "sure", "hazard", "escort", "vs-hazard", "by-stunt", "apart", "repeated", "announced")
_HISTORY = ("after-", "since-")
_PLAIN = (
    *MODES, *(f"vs-{mode}" for mode in MODES), *TERRAINS, *KINDS, *SIZES, *BANDS, *TEMPERS,
    "person", "vs-person", "you", "not-you", "one", "many", "lead", "pursuer", "escort",
    "hunt", "flight", "race", "cover", "bare", "first", "onward", "hazard", "vs-hazard", "shared", "party",
    "winding", "behind-you", "together", "apart", "repeated", "announced", "by-stunt",
)  # fmt: skip


def known(events: Iterable[str]) -> set[str]:
    """Every tag but those that an event brings for itself."""
    return {*_PLAIN, *_NEWS, *(prefix + kind for kind in events for prefix in _HISTORY)}


def weight(needs: Collection[str]) -> int:
    """How much likelier a line is than one for any occasion. Noticing the story so far counts for most."""
    news = sum(tag in _NEWS or tag.startswith(_HISTORY) for tag in needs)
    colour = sum(tag not in _COLOURLESS for tag in needs) - news
    return (8 if news else 1) * (1 + colour)


def fitting(stock: Stock, true: set[str]) -> list[tuple[frozenset[str], str]]:
    """A hazard does not search and an escort does not hunt. Where such a case has lines, no others fit."""
    lines = [(needs, line) for needs, line in stock.lines if needs <= true]
    for tag in _APART:
        if own := [(needs, line) for needs, line in lines if tag in needs]:
            return own
    return lines


def is_apart(chase: Chase, who: int) -> bool:
    """Not whom a scenario's general lines are about: an escort outside a race, or a hazard among hunters."""
    if chase.runners[who].hazard:
        return not all(chase.runners[each].hazard for each in chase.followers if chase.pursues(each))
    return who != chase.lead and not chase.pursues(who) and chase.scenario.catch != "overtake"


def _is_flight(chase: Chase) -> bool:
    """Only hazards are left, or there was never anything else."""
    pursuers = [chase.runners[who] for who in chase.followers if chase.pursues(who)]
    return all(each.hazard for each in [each for each in pursuers if each.status != GONE] or pursuers)


def _person(entrant: Entrant, runner: Runner) -> bool:
    return runner.mode in ("foot", "mount") and not runner.hazard and party(entrant).pronoun != "it"


def _body(moment: Moment, who: int) -> set[str]:
    """How a runner travels, and whether it is a person. A whole party has no one body."""
    chase, members = moment.step.after, moment.members(who)
    entrant, runner = chase.scenario.cast[who], chase.runners[who]
    if len(members) == 1:
        entrant, runner = chase.scenario.lead.members[members[0]], fronting.alone(chase, members[0])
    elif chase.party and who == chase.lead:
        return set() if members else {"party"}
    return {"hazard" if runner.hazard else runner.mode, *(["person"] if _person(entrant, runner) else [])}


def _personal(moment: Moment, player: int) -> set[str]:
    """The tags that a group has only if all its members do."""
    who, chase = moment.event.who, moment.step.after
    band = moment.event.facts.get("band")
    tags = {*_body(moment, who), *(f"after-{kind}" for kind in moment.after)}
    tags.update(str(moment.event.facts.get("how", "")).split())
    tags.add("lead" if who == chase.lead else "pursuer" if chase.pursues(who) else "escort")
    tags.add("you" if who == player and not moment.members(who) else "not-you")
    if isinstance(band, int) and (not moment.also or band == POINT_BLANK):
        tags.add(BANDS[band])
    return tags


def _as_before(moment: Moment) -> Runner:
    chase, members = moment.step.before, moment.members(moment.event.who)
    return fronting.alone(chase, members[0]) if members else chase.runners[moment.event.who]


def of(moment: Moment, other: int, card: Card | None, player: int, past: Collection[str]) -> set[str]:
    """`past` is the events that have befallen this runner before."""
    kind, who, _, _ = moment.event
    chase = moment.step.after
    scenario, place = chase.scenario, chase.place
    hunters = [chase.runners[each] for each in chase.followers if chase.pursues(each)]
    hunters = [runner for runner in hunters if runner.in_chase]
    like_other = [runner for runner in hunters if runner.hazard == chase.runners[other].hazard]
    holds = {
        place.terrain: True,
        **{f"vs-{tag}": True for tag in _body(moment, other) - {"party"}},
        "cover" if place.cover else "bare": True,
        "race" if scenario.catch == "overtake" else "flight" if _is_flight(chase) else "hunt": True,
        "first" if chase.round == 1 else "onward": True,
        "last": chase.round == scenario.rounds,
        "pressed": any(runner.band == POINT_BLANK for runner in like_other),
        "alone": not hunters,
        "many" if moment.also or moment.members(who)[1:] else "one": True,
        "winding": place.terrain != "open",
        "behind-you": who != chase.lead and player in (chase.lead, NOBODY),
        "apart" if moment.apart else "together": bool(moment.also),
        "repeated": moment.repeated,
        "by-stunt": moment.by_stunt,
    }
    if card:
        holds |= {card.kind: True, card.size: True, "shared": card is chase.obstacle}
        holds["announced"] = kind == "obstacle" and card.round == chase.round > 1
    if not moment.also:
        holds |= {f"since-{earlier}": True for earlier in past}
        holds |= {
            "sequel": moment.sequel,
            "again": kind in past,
            # A temper is how the computer plays a runner, and says nothing of the player's choices.
            scenario.cast[who].temper: who != player,
            "hurt": _as_before(moment).injury() >= _BADLY_WORN,
            "narrow": bool(moment.rolls) and moment.rolls[-1][1].narrow,
        }
    shared = _personal(moment, player).intersection(*(_personal(each, player) for each in moment.also))
    return shared | {tag for tag, true in holds.items() if true}

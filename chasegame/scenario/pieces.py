"""Checks a scenario's set pieces. Any value may be None, if it has been reported already."""

import re
from collections.abc import Iterator, Mapping

from chasegame.folders import shipped
from chasegame.forms.changes import inner
from chasegame.forms.form import Form
from chasegame.forms.keys import only
from chasegame.forms.kinds import MapOf, suggestion
from chasegame.forms.spot import Spot
from chasegame.rules import sets
from chasegame.rules.pieces import ANY, GROUPS, Conditions, Result, Said, Stunt, Thing
from chasegame.rules.scenario import Card, Entrant, Follower, Member, Narration, Scenario
from chasegame.rules.terms import BANDS, ENDINGS
from chasegame.rules.world import OUTFIT, with_things
from chasegame.scenario.members import may_join
from chasegame.scenario.references import (
    each,
    ids_of,
    named_in,
    piece_prose,
    refer,
    results_of,
    sheets_of,
    stunts_of,
)
from chasegame.words import capital, fold, listed

_ENTRANT = Form(Entrant)


def check_pieces(scenario: Scenario, spot: Spot) -> None:
    checker = _Checker(scenario, spot)
    for needs, here in conditions_of(scenario, spot):
        checker.conditions(needs, here)
    for thing, here in each(scenario.things, spot.at("things")):
        checker.thing(thing, here)
    for stunt, owner, here in stunts_of(scenario, spot):
        checker.stunt(stunt, owner, here)
    for event, here in each(scenario.events, spot.at("events")):
        checker.result(event, here)
        if event.warning and not (event.round or event.from_round):
            here.at("warning").report(
                "A warning is told a round ahead, so the event needs round or from_round."
            )
    for follower, here in each(scenario.pursuers, spot.at("pursuers")):
        checker.follower(follower, here)
    for runner, here in named_in(scenario, spot):
        checker.labels(runner.labels, here.at("labels"))
    for name in ("places", "obstacles"):
        for owner, here in each(getattr(scenario, name), spot.at(name)):
            checker.labels(owner.labels, here.at("labels"))


def narrations_of(scenario: Scenario, spot: Spot) -> Iterator[tuple[Narration, Spot]]:
    yield scenario.narration, spot
    yield from ((runner.narration, here) for runner, here in named_in(scenario, spot))
    yield from ((card.narration, here) for card, here in each(scenario.obstacles, spot.at("obstacles")))
    for place, here in each(scenario.places, spot.at("places")):
        yield place.narration, here
        yield from ((exit.narration, there) for exit, there in each(place.exits, here.at("exits")))


def conditions_of(scenario: Scenario, spot: Spot) -> Iterator[tuple[Conditions, Spot]]:
    yield from ((stunt, here) for stunt, _, here in stunts_of(scenario, spot))
    yield from each(scenario.events, spot.at("events"))
    yield from each(scenario.endings, spot.at("endings"))
    for place, here in each(scenario.places, spot.at("places")):
        yield from each(place.exits, here.at("exits"))
    prose = [(lines, here) for lines, _, here in piece_prose(scenario, spot)]
    for narration, here in narrations_of(scenario, spot):
        prose += [(lines, here.at("narration", event)) for event, lines in (narration or {}).items()]
    for lines, here in prose:
        yield from ((line.needs, there) for line, there in each(lines, here) if isinstance(line, Said))


def _is_skill(rules: str, name: str) -> bool:
    skills = inner(inner(_ENTRANT, rules)[0], "skills")[0]
    return isinstance(skills, MapOf) and name in skills.keys and not inner(inner(_ENTRANT, rules)[0], name)[0]


class _Checker:
    def __init__(self, scenario: Scenario, spot: Spot) -> None:
        self.scenario = scenario
        self.cast = {runner.id: runner for runner, _ in sheets_of(scenario, spot)}
        self.members = ids_of(scenario.lead.members if scenario.lead else ())
        self.runners = ids_of([scenario.lead], scenario.pursuers)
        self.things, self.places = ids_of(scenario.things), ids_of(scenario.places)
        self.cards = ids_of(scenario.obstacles)
        self.rule_sets = [
            name
            for name in scenario.only or sets.forms()
            if name and all(name in runner.sheets for runner in self.cast.values())
        ]
        sides = {follower.side for follower, _ in each(scenario.pursuers, spot)}
        self.two_sides = sides == {"pursuer"} and scenario.catch != "overtake"
        results = [
            result
            for stunt, _, here in stunts_of(scenario, spot)
            if stunt.free
            for result, _ in results_of(stunt, here)
        ]
        self.freely_gained = {name for result in results for name in result.gain or ()}

    def _each(self, names: tuple[str, ...], known: dict[str, None] | None, noun: str, spot: Spot) -> None:
        for name, here in each(names, spot):
            if known is not None and name not in known and (advice := self._mistaken(name, noun)):
                here.report(advice)
            else:
                refer(name, known, noun, here)

    def _mistaken(self, name: str, noun: str) -> str:
        """Advice on an id that belongs to something else."""
        if name in (self.members or ()) and noun != "place":
            return (
                f"{name} is a member, who is lost only to a catch or to harm."
                f' To harm one, write hurt with whom = "{name}".'
            )
        if noun != "thing":
            return ""
        if (bare := re.sub(r"^(?:not-|no-|!)", "", name)) != name and bare in (self.things or ()):
            return f'A condition only names things. For having none, write unless = "{bare}".'
        if key := "on" if name in ENDINGS else "within" if name in BANDS else "":
            return f'{name} is not a thing. Write {key} = "{name}".'
        if name in (self.places or ()):
            return f'{name} is a place, not a thing. Write places = "{name}", or to = "{name}" to go there.'
        if name in {stunt.id for stunt, _, _ in stunts_of(self.scenario, Spot((), []))} and self.things:
            return f"{name} is a stunt, not a thing. Have it gain one of the [[things]], and name that here."
        return ""

    def _or_runners(self, *words: str) -> dict[str, None] | None:
        return self._or_members(self.runners and dict.fromkeys(words) | self.runners)

    def _or_members(self, known: dict[str, None] | None) -> dict[str, None] | None:
        return None if known is None or self.members is None else known | self.members

    def conditions(self, needs: Conditions, spot: Spot) -> None:
        for name in ("when", "either", "unless"):
            self._each(getattr(needs, name), self._or_members(self.things), "thing", spot.at(name))
        self._each(needs.places, self.places, "place", spot.at("places"))

    def thing(self, thing: Thing, spot: Spot) -> None:
        refer(thing.owner, self._or_runners(), "runner", spot.at("owner"))
        lead = self.scenario.lead
        owners = (self.members or [lead.id]) if lead and thing.owner in ("", lead.id) else [thing.owner]
        if thing.add is None or thing.set is None or not (thing.add or thing.set):
            return
        for name in ("add", "set"):
            for key in getattr(thing, name):
                if fold(key) not in OUTFIT:
                    advice = self._outfit_path(name, fold(key))
                    spot.at(name, key).report(f"A thing changes its owner's mode or sheet. {advice}")
                    return
        before = len(spot.problems)
        for owner in filter(None, map(self.cast.get, owners)):
            if len(spot.problems) == before:  # once is enough for a party
                self._fit(thing, owner, spot)

    def _outfit_path(self, verb: str, key: str) -> str:
        if key in ("you", "lead", "pursuers", *self.cast):
            return f'Leave out {key}, and say whose it is with owner = "its-id".'
        for rules in self.rule_sets or sets.forms():
            if _is_skill(rules, key):
                return f"Write {verb}.{rules}.skills.{key}."
            if inner(inner(_ENTRANT, rules)[0], key)[0]:
                return f"Name the rule set first: {verb}.{rules}.{key}."
        if key in ("range", "arrives"):
            return "To move a follower, use a result's close, fall_back or arrives."
        return suggestion(key, OUTFIT)

    def _fit(self, thing: Thing, owner: Entrant, spot: Spot) -> None:
        inside, keys = spot._replace(path=(), problems=[]), ("id", "name", "mode", *self.rule_sets)
        _ENTRANT.read(only(owner.written, *keys), inside)
        if not inside.problems:  # the owner's own faults have been reported already
            fitted = _ENTRANT.read(only(with_things(owner.written, (thing,), spot), *keys), inside)
            if isinstance(owner, Member) and may_join(owner) and not may_join(fitted):
                spot.report(
                    f"{capital(owner.name)} is in a party, so must stay on foot or mounted, with no crew."
                )
            for path, message in inside.problems:
                spot.at("set" if thing.set and not thing.add else "add", *path).report(message)

    def follower(self, follower: Follower, spot: Spot) -> None:
        if follower.hazard and self.scenario.catch == "overtake":
            spot.at("hazard").report("A race has no hazard. Make this an ordinary pursuer, or change catch.")
        elif follower.hazard and follower.side != "pursuer":
            spot.at("side").report("A hazard is always a pursuer. Leave out side.")

    def labels(self, labels: Mapping[str, str] | None, spot: Spot) -> None:
        if labels:
            verbs = dict.fromkeys(verb for name in sets.forms() for verb in shipped(f"moves/{name}")["moves"])
            for verb in labels.keys() - verbs:
                spot.at(verb).report(f"There is no move called {verb}. {suggestion(verb, verbs)}")

    def stunt(self, stunt: Stunt, owner: Entrant | Card | Scenario, spot: Spot) -> None:
        self._each(stunt.who, self._or_runners("lead", "pursuers"), "runner", spot.at("who"))
        refer(stunt.spends, self.things, "thing", spot.at("spends"))
        if stunt.checks and (lacking := [name for name in self.rule_sets if name not in stunt.checks]):
            checked = ", ".join(f'"{name}"' for name in stunt.checks)
            spot.report(
                f"This stunt has no check for {listed(lacking, 'or')}, which the scenario plays under. "
                f"Add {lacking[0]} = {{ skill = ... }}, or put only = [{checked}] at the top."
            )
        limitless = stunt.uses == ANY or (stunt.uses is None and (stunt.spends or isinstance(owner, Card)))
        if stunt.free and limitless and (not stunt.spends or stunt.spends in self.freely_gained):
            spot.at("free").report(
                "A free stunt with no limit would let a turn go on for ever. "
                "Give it uses = 1, or have it spend a thing that no free stunt gains."
            )
        who = set(stunt.who or ([owner.id] if isinstance(owner, Entrant) else ["lead"]))
        fixed_lead = self.scenario.lead.id if self.scenario.lead and self.scenario.catch != "overtake" else ""
        leading = {"lead", fixed_lead, *(self.members or ())}
        for result, here in results_of(stunt, spot):
            self.result(result, here, stunt, who <= leading, who.isdisjoint(leading))

    def result(
        self,
        result: Result,
        spot: Spot,
        stunt: Stunt | None = None,
        by_lead: bool = True,
        by_followers: bool = False,
    ) -> None:
        for name in ("lose", "gain"):
            self._each(getattr(result, name), self.things, "thing", spot.at(name))
        for name in ("face", "obstacle"):
            refer(getattr(result, name), self.cards, "card", spot.at(name))
        refer(result.to, self.places, "place", spot.at("to"))
        self._each(result.whom, self._or_runners(*GROUPS), "runner", spot.at("whom"))
        lead = self.scenario.lead and self.scenario.lead.id
        for name in ("arrives", "leaves"):
            self._each(getattr(result, name), self.runners, "runner", spot.at(name))
            if lead in (getattr(result, name) or ()) and self.scenario.catch != "overtake":
                spot.at(name).report(
                    f"{name} names followers, and {lead} is the lead. To stop the chase, use end."
                )
        aimed = stunt and stunt.aimed
        whom = set(result.whom or (["target"] if aimed else []))
        leading = {
            "lead",
            *(self.members or ()),
            *(["self"] if by_lead else []),
            *([lead] if self.scenario.catch != "overtake" else []),
        }
        if by_followers and self.two_sides:  # the lead is the only foe that they have
            leading.add("target")
        if "target" in whom and not aimed:
            spot.at("whom").report(
                "Only an aimed stunt has a target. Add aimed = true, or name someone else."
            )
        elif result.moves and whom & leading:
            spot.at("whom").report(
                "Range is measured from the lead, so the lead cannot move or face a card. "
                'Use whom = "pursuers" with close or fall_back, or obstacle for a card.'
            )
        elif result.whom and not (result.moves or result.hurt is not None or spot.problems):
            spot.at("whom").report("whom does nothing alone. Add hurt, face, fall_back or close.")

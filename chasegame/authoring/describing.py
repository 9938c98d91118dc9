"""A scenario's set pieces in plain words, for its preview and its prep sheet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from chasegame.authoring.reach import Reach
from chasegame.forms.keys import leaves, only
from chasegame.rules.chase import Chase, most_tries
from chasegame.rules.guide import guide_to
from chasegame.rules.parties.fronting import each_fronted
from chasegame.rules.parties.ways import ways_of
from chasegame.rules.pieces import Conditions, Event, NamedEnding, Result, Said, Stunt, Thing
from chasegame.rules.scenario import Card, Entrant, Follower, Place
from chasegame.rules.stunts import belonging
from chasegame.rules.terms import ENDINGS
from chasegame.story.grammar import party
from chasegame.words import capital, counted, listed

Say = Callable[[str, int, Card | None], str]  # fills in a line, given whom it is about and any obstacle
_GROUPS = {"pursuers": "every pursuer", "near": "those near", "lead": "the lead", "target": "the target"}
_GROUPS |= {"self": "whoever tries it"}


class Piece(NamedTuple):
    name: str
    terms: str
    lines: Sequence[str] = ()


def _joined(*parts: object) -> str:
    return "; ".join(str(part) for part in parts if part)


def _change(name: str, value: object, adding: bool) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return f"{'more ' if adding else ''}{name}: {listed([str(each.get('name', '')) for each in value])}"
    if adding:
        return f"{name} {'' if str(value).startswith(('-', '+')) else '+'}{value}"
    return f"{name} becomes {str(value).lower() if isinstance(value, bool) else value}"


class Describer:
    def __init__(self, chase: Chase, say: Say) -> None:
        self.chase, self.scenario, self.say = chase, chase.scenario, say
        self.reach, self.guide = Reach(chase.scenario), guide_to(chase.rules.name)

    def sections(self) -> dict[str, list[Piece]]:
        scenario, stunts = self.scenario, self.scenario.all_stunts
        return {
            "Things": [*map(self._thing, scenario.things)],
            "Stunts": [self._stunt(each) for each in stunts if each in self.reach.takers],
            "Events": [*map(self._event, scenario.events)],
            "Endings": [*map(self._ending, scenario.endings)],
        }

    def seat(self, who: int) -> str:
        runner = self.scenario.cast[who]
        if not isinstance(runner, Follower):
            return "the lead, a party" if self.chase.party else "the lead"
        band = self.guide.band_name(self.chase, self.chase.runners[who].band)
        due = {None: "", 0: " when called"}.get(runner.arrives, f" from round {runner.arrives}")
        side = f"relentless {runner.side}" if runner.relentless else runner.side
        return f"{'hazard' if runner.hazard else side} at {band}{due}"

    def words(self, owner: Place | Card) -> list[str]:
        """Its labels and its sights."""
        sights = owner.sights if isinstance(owner, Place) else {}
        return [
            *(f'The move {verb} is called "{label}"' for verb, label in owner.labels.items()),
            *(f"Examine {name}: {self.say(text, 0, None)}" for name, text in sights.items()),
        ]

    def conditions(self, needs: Conditions) -> str:
        places = [self.scenario.place_named[name].name for name in needs.places]
        near = needs.within is not None and self.guide.band_name(self.chase, needs.within)
        parts = (
            needs.round and f"in round {needs.round}",
            needs.from_round and f"from round {needs.from_round}",
            needs.until_round and f"until round {needs.until_round}",
            places and f"in {listed(places, 'or')}",
            needs.when and f"with {self._things(needs.when)}",
            needs.either and f"with {self._things(needs.either, 'or')}",
            needs.unless and f"without {self._things(needs.unless, 'or')}",
            near and f"within {near}",
        )
        return ", ".join(str(part) for part in parts if part)

    def proviso(self, line: str) -> str:
        return f" ({self.conditions(line.needs)})" if isinstance(line, Said) else ""

    def _things(self, names: Sequence[str], last: str = "and") -> str:
        known = self.scenario.called | {thing.id: thing.name for thing in self.scenario.things}
        return listed([known[name] or name for name in names], last)

    def _runners(self, names: Sequence[str]) -> str:
        return listed([_GROUPS.get(name) or self.scenario.called[name] for name in names])

    def _quoted(self, lines: Sequence[str], who: int = 0, card: Card | None = None) -> str:
        return " or ".join(f'"{self.say(line, who, card)}"{self.proviso(line)}' for line in lines)

    def _thing(self, thing: Thing) -> Piece:
        changes = [
            _change(path[-1], value, adding)
            for keys, adding in ((thing.set, False), (thing.add, True))
            for path, value in leaves(only(keys, "mode", self.chase.rules.name))
        ]
        owner = self.scenario.called[thing.owner or self.scenario.lead.id]
        terms = _joined(
            f"{thing.start or 'none'} at the start",
            not thing.shown and "never listed",
            thing.lasts and f"lasts {counted(thing.lasts, 'round')}",
            changes and f"for {owner}, {listed(changes)}",
        )
        return Piece(thing.name or thing.id, terms, [thing.about] if thing.about else [])

    def _result(self, result: Result, usual: str, who: int = 0, card: Card | None = None) -> str:
        scenario = self.scenario
        touches = (
            result.hurt and f"{result.hurt} damage",
            result.face and f"face {scenario.card_named[result.face].name}",
            result.fall_back and f"fall back {result.fall_back}",
            result.close and f"close {result.close}",
        )
        done = ", ".join(str(each) for each in touches if each)
        effects = _joined(
            result.lose and f"lose {self._things(result.lose)}",
            result.gain and f"gain {self._things(result.gain)}",
            done and f"{self._runners(result.whom or [usual])}: {done}",
            result.obstacle and f"the next obstacle is {scenario.card_named[result.obstacle].name}",
            result.arrives and f"call in {self._runners(result.arrives)}",
            result.leaves and f"take out {self._runners(result.leaves)}",
            result.to and f"on to {scenario.place_named[result.to].name}",
            result.end and f"the chase ends, as {result.end}",
        )
        return " ".join(
            filter(None, (self._quoted(result.text, who, card), effects and f"{capital(effects)}."))
        )

    def _hands(self, stunt: Stunt, who: int) -> dict[int, Entrant]:
        """The runner; or those of a party who may try it, by their place in it."""
        found, scenario = dict(enumerate(self.scenario.characters(who))), self.scenario
        own = {
            at: each for at, each in found.items() if stunt in belonging(scenario, who, "lead", at).values()
        }
        return own or found

    def _check(self, stunt: Stunt, who: int) -> tuple[str, str]:
        """And whose it is: in a party, the best's."""
        chase, hands, rules = self.chase, self._hands(stunt, who), self.chase.rules
        if not stunt.checks:
            return "no check", ""
        trials = each_fronted(chase, hands) if chase.party and not who else [(0, chase)]
        rolls = {at: rules.check(trial, who, stunt.checks[rules.name]) for at, trial in trials}
        able = {at: roll for at, roll in rolls.items() if not isinstance(roll, str)}
        best = max(able, key=lambda at: ways_of(rules.name).measure(able[at]), default=next(iter(rolls)))
        return able[best].needs() if able else str(rolls[best]), hands[best].name

    def _stunt(self, stunt: Stunt) -> Piece:
        takers, card = self.reach.takers[stunt], self.reach.cards.get(stunt)
        who, tries = takers[0], most_tries(self.scenario, stunt)
        check, roller = self._check(stunt, who)
        names = [each.name for taker in takers for each in self._hands(stunt, taker).values()]
        several = names[1:] or self.chase.party
        if who == 0 and len(self._hands(stunt, 0)) == len(self.scenario.characters(0)):
            names = [self.scenario.cast[each].name for each in takers]
        terms = _joined(
            f"for {listed(names)}",
            card and f"at {card.name}",
            self.conditions(stunt),
            stunt.aimed and "aimed",
            stunt.free and "free",
            stunt.spends and f"spends {self._things([stunt.spends])}",
            tries and counted(tries, "try", "tries"),
            check.removesuffix(".") + (f", for {roller}" if stunt.checks and several else ""),
        )
        usual = "target" if stunt.aimed else "self" if who else "pursuers"
        lines = [
            f"{capital(name)}: {' '.join(self._result(each, usual, who, card) for each in results)}"
            for name in ("great", "success", "failure")
            if (results := getattr(stunt, name))
        ]
        return Piece(f"{stunt.label} ({stunt.id})", terms, lines)

    def _event(self, event: Event) -> Piece:
        warning = event.warning and f"A round ahead: {self._quoted(event.warning)}"
        lines = [line for line in (warning, self._result(event, "pursuers")) if line]
        return Piece(
            self.conditions(event) or "from the start", "every round" if event.again else "once", lines
        )

    def _ending(self, ending: NamedEnding) -> Piece:
        terms = _joined(
            "any ending" if len(ending.on) == len(ENDINGS) else listed(ending.on, "or"),
            ending.winner and f"a win for the {ending.winner}",
            self.conditions(ending),
            ending.stars is not None
            and f"{counted(ending.stars, 'star')} for {party(self.scenario.lead).possessive} side",
        )
        name = f"{ending.title} ({ending.id})" if ending.title else ending.id
        return Piece(name, terms, [self._quoted(ending.text)] if ending.text else [])

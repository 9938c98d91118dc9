"""The effects that only a game master has: new skills and things, harm to crew, and a new lead."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from chasegame.engine.table import PILOT, Table
from chasegame.errors import Refused
from chasegame.forms.form import Form
from chasegame.forms.keys import merged, picked, value_of
from chasegame.forms.source import gather
from chasegame.forms.spot import Data, Spot
from chasegame.rules import things
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Effect, perform
from chasegame.rules.endings import change_lead, finish_line
from chasegame.rules.pieces import MOST_THINGS, Thing
from chasegame.rules.referee import referee_for
from chasegame.rules.scenario import Entrant, Scenario
from chasegame.rules.terms import SHORT
from chasegame.rules.world import with_things
from chasegame.words import capital

_THING, _ENTRANT = Form(Thing), Form(Entrant)
_MOST_HARM = 50


@dataclass(frozen=True)
class Learn(Effect):
    """More skills, for any sheet."""

    skills: tuple[str, ...]

    @lru_cache(maxsize=256)  # noqa: B019 - the same scenario each time, so that replays compare equal
    def recast(self, scenario: Scenario) -> Scenario:
        skills = tuple(dict.fromkeys((*scenario.skills, *self.skills)))
        return replace(scenario, skills=skills, data=merged(scenario.data, {"skills": list(skills)}))

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        """The scenario has all that it takes."""


@dataclass(frozen=True)
class Define(Effect):
    """Adds a thing to the scenario, in place of any that has its id. Its count stays as it was."""

    thing: Thing = field(metadata={"derived": True})
    data: Data = field(compare=False)  # its table, so that a save stands alone
    once: str = ""  # for a bonus on one roll, the key of the sheet that it adds to
    seat: int = PILOT  # and who aboard is to make that roll
    worth: int = 0

    @classmethod
    def of(
        cls, data: Data, scenario: Scenario, rules: str, once: str = "", seat: int = PILOT, worth: int = 0
    ) -> Self:
        """Raises Refused if it would spoil its owner's sheet."""

        owners = {scenario.lead.id: scenario.characters(0)} | {each.id: [each] for each in scenario.everyone}

        def read(spot: Spot) -> Thing:
            spot = spot._replace(skills=scenario.skills)
            thing: Thing = _THING.read(data, spot)
            if not spot.problems and thing.owner not in owners:
                spot.report("A thing needs an owner who is in the chase.")
            if not spot.problems:
                own = ("id", "name", "mode", rules).__contains__
                ours = replace(thing, add=picked(thing.add, own), set=picked(thing.set, own))
                for owner in owners[thing.owner]:
                    _ENTRANT.read(picked(with_things(owner.written, (ours,), spot), own), spot)
            return thing

        thing, problems = gather(read)
        if thing is None or problems:
            raise Refused(capital(problems[0].message))
        old = scenario.thing_named.get(thing.id)
        return cls(replace(thing, improvised=not old or old.improvised), data, once, seat, worth)

    def refusal(self, chase: Chase, who: int) -> str:
        full = len(self.recast(chase.scenario).things) > MOST_THINGS
        return f"A chase has at most {MOST_THINGS} things." if full else ""

    @lru_cache(maxsize=256)  # noqa: B019
    def recast(self, scenario: Scenario) -> Scenario:
        found = {
            each.id: (each, data)
            for each, data in zip(scenario.things, value_of(scenario.data, "things") or (), strict=True)
            if each.id != self.thing.id or not each.set  # of two things that set one key, the later counts
        }
        found[self.thing.id] = self.thing, self.data
        data = merged(scenario.data, {"things": [data for _, data in found.values()]})
        return replace(scenario, things=tuple(each for each, _ in found.values()), data=data)

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        things.refit(chase)


@dataclass(frozen=True)
class SetCrewHarm(Effect):
    """With no gauge, it heals."""

    seat: int
    gauge: str = ""
    amount: int = 0
    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        runner = chase.runners[who]
        aboard = 0 < self.seat <= len(runner.sheet.crew) and not (chase.party and who == chase.lead)
        harm = referee_for(chase.rules.name).crew_harm(runner, self.seat) if aboard else {}
        if not harm or self.gauge not in ("", *harm):
            return "That is no harm that one of this crew can have."
        most = 1 if isinstance(harm.get(self.gauge), bool) else _MOST_HARM
        return "" if 0 <= self.amount <= most else f"One of a crew can have {self.gauge} from 0 to {most}."

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        referee, runner = referee_for(chase.rules.name), chase.runners[who]
        harm = referee.crew_harm(runner, self.seat)
        referee.harm_crew(
            runner, self.seat, harm | {self.gauge: self.amount} if self.gauge else dict.fromkeys(harm, 0)
        )


def mid_pace(chase: Chase) -> bool:
    """Whether the followers are being measured against a roll of the lead's."""
    referee = referee_for(chase.rules.name)
    return chase.awaits(referee.paced) and not chase.awaits(referee.leading[-1], chase.rules.obstacle_step)


@dataclass(frozen=True)
class TakeLead(Effect):
    """The old lead follows, from where the new one was. Everyone stays on the side that they were on."""

    personal = True

    def refusal(self, chase: Chase, who: int) -> str:
        runner, name = chase.runners[who], capital(chase.name(who))
        if who == chase.lead:
            return f"{name}: in the lead already."
        if chase.party:
            return "A party keeps the lead. To send some of it another way, use split."
        if runner.hazard or (chase.pursues(who) and any(each.hazard for each in chase.runners)):
            return "A hazard only ever gives chase, so nobody on its side can take the lead."
        if chase.runners[chase.lead].disabled:
            return "The lead is disabled, and this round's end will settle what comes of that."
        return "" if runner.in_chase else f"{name}: not in the chase. The range command brings a runner in."

    def apply(self, chase: Chase, table: Table, who: int) -> None:
        if mid_pace(chase):
            chase.fit_in(finish_line, perform, who, self)
        elif not self.refusal(chase, who):
            referee, old = referee_for(chase.rules.name), chase.lead
            chase.runners[old].band = max(SHORT, chase.runners[who].band)
            change_lead(chase, table, who, "overtakes", "races")
            chase.reassign(referee.leading, who)
            referee.hand_over(chase, old)

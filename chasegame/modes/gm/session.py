"""A chase at a real table: who plays whom, who throws, and who is outside it can all change in play."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from chasegame.analysis.estimate import Estimate
from chasegame.engine.dice import Chance, Faces
from chasegame.engine.game import Early, Played, Rolled, Throw, Topic, topic
from chasegame.engine.table import NOBODY, PILOT, Choice, Move
from chasegame.modes.chase.overrides import Ahead, Outsider, Override, PlayedBy, Throwers, Throwing
from chasegame.modes.chase.session import Session
from chasegame.modes.gm import naming
from chasegame.rules.chase import Chase
from chasegame.rules.effects import Count, GoTo
from chasegame.rules.improvising import Define, TakeLead
from chasegame.rules.parties import fronting
from chasegame.rules.parties.state import LEAD
from chasegame.rules.pieces import MOST_OF_A_THING, Thing
from chasegame.rules.referee import Person, Referee, referee_for
from chasegame.rules.runner import Runner
from chasegame.rules.scenario import Entrant
from chasegame.rules.terms import OUT
from chasegame.rules.things import owner_of
from chasegame.story.shown import Line
from chasegame.words import capital, listed

# Whose dice are typed in.
DICE: dict[Throwing, str] = {
    "players": "people throw for their own runners, and the game rolls the rest",
    "manual": "every roll is typed in",
    "auto": "the game rolls everything",
}


def all_gone(thing: Thing) -> Override:
    return Override(Count(thing, -MOST_OF_A_THING))


class GmSession(Session):
    """Its game keeps the whole round's steps, since a correction may go back over any of them."""

    throwing = "players"
    outsiders: dict[str, int] = {}  # by name, the runner that each acts just before; NOBODY for last
    aboard: dict[Person, bool] = {}  # whether a person plays one of a crew, where that has been said
    bonuses: dict[str, Define] = {}  # on one roll, by the id of the thing
    # Someone is reading the prompts. A list of typed lines expects each small question in its turn.
    attended = False
    _told = 0  # steps
    _people: tuple[Chase, dict[Person, naming.Called]] | None = None

    @property
    def referee(self) -> Referee:
        return referee_for(self.settings.rules)

    @property
    def people(self) -> dict[Person, naming.Called]:
        """Everyone who can be named, whoever plays them."""
        if self._people is None or self._people[0] is not self.chase:
            self._people = self.chase, naming.people(self.chase)
        return self._people[1]

    def called(self, who: int, seat: int = PILOT) -> str:
        return self.people.get(Person(who, seat), self.people[Person(who)]).name

    def name(self, who: int, seat: int = PILOT) -> str:
        """To begin a sentence."""
        return capital(self.called(who, seat))

    def names(self, people: Iterable[Person]) -> str:
        return listed([self.people[each].name for each in people])

    @property
    def characters(self) -> list[Person]:
        """Everyone in the chase who has a sheet: of a party, the members who are with it."""
        chase = self.chase
        members = [Person(LEAD, at + 1) for at in chase.party.present] if chase.party else []
        runners = [
            Person(who) for who, each in enumerate(chase.runners) if each.in_chase or each.status == OUT
        ]
        return members + runners[1:] if members else runners

    def one_by_one(self, people: Sequence[Person]) -> list[Person]:
        """With a party's members in place of the party."""
        members = [*filter(self.member, self.characters)]
        found = [each for one in people for each in (members if members and one == Person(LEAD) else [one])]
        return list(dict.fromkeys(found))

    def member(self, person: Person) -> str:
        """Its id, if it is one of a party."""
        return self.people[person].id if self.chase.party and person.who == LEAD and person.seat else ""

    def is_crew(self, person: Person) -> bool:
        return bool(person.seat) and not self.member(person)

    def owner(self, person: Person) -> str:
        """The id that a thing of theirs names. What one of a crew has is its runner's."""
        return self.member(person) or self.scenario.cast[person.who].id

    def holder(self, owner: str) -> Person:
        ids, members = self.scenario.ids, self.scenario.member_ids
        return Person(ids[owner]) if owner in ids else Person(LEAD, members[owner] + 1)

    def holder_of(self, thing: Thing) -> Person:
        return self.holder(owner_of(self.scenario, thing))

    def entrant(self, person: Person) -> Entrant:
        return self.scenario.characters(person.who)[person.seat - 1 if self.member(person) else 0]

    def runner(self, person: Person) -> Runner:
        """With a member's own sheet and harm."""
        return (
            fronting.alone(self.chase, person.seat - 1)
            if self.member(person)
            else self.chase.runners[person.who]
        )

    def thrower(self, chase: Chase, throw: Throw, steps: Sequence[Played[Chase]]) -> Person:
        if throw.roll.member:
            return Person(LEAD, chase.scenario.member_ids[throw.roll.member] + 1)
        return self.referee.thrower(chase, throw, steps)

    def is_person(self, person: Person) -> bool:
        return self.aboard.get(person, person.who in self.settings.people)

    def throws(self, person: Person) -> bool:
        """Whether their dice are typed in."""
        return self.throwing == "manual" or (self.throwing == "players" and self.is_person(person))

    def asked(self, question: Choice | Throw) -> Person:
        if isinstance(question, Choice):
            return Person(question.who, question.seat)
        if question.who == NOBODY and not self.attended:
            return Person(NOBODY)
        return self.thrower(self.chase, question, self.game.played)

    @property
    def question(self) -> Choice | Throw | None:
        question = self.game.question
        if isinstance(question, Throw):
            return question if question.roll.typed and self.throws(self.asked(question)) else None
        return (
            question
            if question and not question.menu.standing and self.is_person(self.asked(question))
            else None
        )

    @property
    def early(self) -> Early | None:
        """The answer that is waiting for the present question, if it fits."""
        game = self.game
        if not (early := game.early) or (
            early.kept and not (self.attended or game.amended or game.unamended)
        ):
            return None
        if isinstance(game.question, Choice) and 0 < early.among < len(game.question.moves):
            return None
        return early if not early.answer or game.accepts(early.answer) else None

    @property
    def overrides(self) -> list[Override]:
        return [each for page in self.record.pages for each in page.overrides]

    def spare_dice(self) -> Chance:
        """For a ruling. They take nothing from the chase's own, and an undo does not change them."""
        return Random(f"{self.settings.seed} {len(self.overrides)}").random

    def estimate(self, who: int) -> Estimate | None:
        """The chances were fitted to the scenario as it was written."""
        return super().estimate(who) if who == NOBODY or self.opponents.judge.knows(self.chase) else None

    def allow(self, overrides: Sequence[Override]) -> None:
        """Raises Refused unless they can all be made."""
        trial = self.game.trial()
        for each in overrides:
            each.apply(trial)

    def tell_table(self, text: str) -> None:
        self._write([Line("table", text)])

    def override(self, overrides: Sequence[Override], said: Line | None = None) -> None:
        """All or none, and one undo takes them all back. With nothing `said`, they are part of the setup."""
        self.tell()
        self.allow(overrides)
        told = self.game.played[:]
        for number, each in enumerate(overrides):
            self._give(each, typed=bool(said) and not number)
        self._told = sum(old is new for old, new in zip(told, self.game.played, strict=False))
        self._seat()
        self._write([said] if said else [])

    def call(self, answers: Sequence[Early]) -> None:
        """One typed line's answers. Any that are not due yet wait for their turn."""
        self.open_round()
        first, *rest = answers
        due = self.question and first.topic == topic(self.question) and not self.early
        if not (due and (not first.answer or self.game.accepts(first.answer))):
            self._give(Override(Ahead(tuple(answers))), typed=True)
            return
        if first.answer:
            self.answer(first.answer)
        else:
            self.roll_for_me()
        if rest:
            self._give(Override(Ahead(tuple(rest))), typed=False)

    def play_round(self, tell: bool = True) -> None:
        self.open_round()
        while question := self.game.question:
            if (early := self.early) and early.answer:
                self.answer(early.answer, typed=False)
            elif early or not self.question:
                self._give(self.computed(), typed=False)
            else:
                break
        if tell:
            self.tell()
        self._tell_unused(question)

    def go_on(self) -> None:
        """As far as a person's answer or the end of this round. `play_round` starts the next."""
        if self.game.question:
            self.play_round()
        else:
            self.tell()
            self._tell_unused(None)

    def _tell_unused(self, question: Choice | Throw | None) -> None:
        game = self.game
        said = [f"An override no longer fits, and is dropped. {reason}" for reason in game.lapsed]
        for each in game.waiting if question is None else [game.early]:
            if isinstance(each, Early) and each.answer and not (each.kept or each.among):
                name = "the table" if each.topic.who == NOBODY else self._named(each.topic)
                what = each.answer.verb if isinstance(each.answer, Move) else f"the {each.topic.about} roll"
                said.append(f"{name}: {what} {'cannot be used now' if question else 'was not needed'}.")
        game.lapsed, told = [], {line for _, line in self.record.pages[-1].lines}
        self._write([line for text in said if (line := Line("table", capital(text))) not in told])

    def _named(self, asked: Topic) -> str:
        return self.name(*(self.holder(asked.member) if asked.member else (asked.who, asked.seat)))

    def _give(self, value: Move | Faces | Override, typed: bool) -> None:
        done = len(self.game.played)
        super()._give(value, typed)
        if self.scenario is not self.chase.scenario:
            self.scenario = self.narrator.scenario = self.chase.scenario
            self._seat()
        for step in self.game.played[done:] if self.bonuses and not isinstance(value, Override) else ():
            for entry in step.entries:
                if isinstance(entry, Rolled) and not (self.chase.ending or self.game.unamended):
                    self._spend_bonus(step.before, Throw(entry.who, entry.roll))

    def _spend_bonus(self, before: Chase, throw: Throw) -> None:
        for bonus in self.bonuses_for(self.thrower(before, throw, ()), self.referee.boosted_by(throw.roll)):
            if bonus.thing.id in before.world.held:
                super()._give(all_gone(bonus.thing), typed=False)

    def bonuses_for(self, person: Person, key: str) -> list[Define]:
        """Those that are waiting for this person's next roll, if that key of the sheet adds to it."""
        return [
            each
            for name, each in self.bonuses.items()
            if name in self.chase.world.held
            and (self.holder(each.thing.owner).who, each.once) == (person.who, key)
            and each.seat in (person.seat, PILOT if self.member(person) else person.seat)
        ]

    def _resume(self) -> None:
        super()._resume()
        self.game = self.record.replay(self.record.pages[-1])[0]
        self._told, self.game.lapsed = len(self.game.played), []
        self._seat()

    def _turn_page(self) -> None:
        super()._turn_page()
        self._told = 0

    def _seat(self) -> None:
        people, self.throwing = set(self.record.settings.people), "players"
        self.outsiders, self.aboard, self.bonuses = {}, {}, {}
        (judge := self.opponents.judge).off_course = False
        for each in self.overrides:
            match each.what:
                case PlayedBy(person, seat) if seat:
                    self.aboard[Person(each.who, seat)] = person
                case PlayedBy(person):
                    (people.add if person else people.discard)(each.who)
                    self.aboard = {key: own for key, own in self.aboard.items() if key.who != each.who}
                case Throwers(whose):
                    self.throwing = whose
                case Outsider(name, True):
                    self.outsiders[name] = each.who
                case Outsider(name):
                    self.outsiders.pop(name, None)
                case GoTo() | TakeLead():
                    judge.off_course = True
                case Count(thing) if not thing.improvised:
                    judge.off_course = True
                case Define(thing, _, once) if once:
                    self.bonuses[thing.id] = each.what
        present = [who for who in range(len(self.scenario.cast)) if who in people]  # a correction goes back
        self.settings = replace(self.record.settings, people=tuple(present))

    def tell(self) -> None:
        """Breaks off the story wherever someone outside the chase has a turn."""
        steps, self._told = self.game.played[self._told :], len(self.game.played)
        batch: list[Played[Chase]] = []
        for step in steps:
            if due := self._due(step.before):
                self._write([*self.narrator.tell(batch), *due])
                batch = []
            batch.append(step)
        self._write(list(self.narrator.tell(batch)))
        if self.game.question:
            self._write(self._due(self.chase))
        elif steps and not self.chase.ending:
            self._write(self._turns(list(self.outsiders)))

    def _due(self, chase: Chase) -> list[Line]:
        rule, who, _ = chase.next_step
        if rule not in self.referee.own_turns:
            return []
        return self._turns([name for name, before in self.outsiders.items() if before == who])

    def _turns(self, names: Sequence[str]) -> list[Line]:
        lines = [Line("turn", f"Outside the chase, it is the turn of {name}.") for name in names]
        told = [line for _, line in self.record.pages[-1].lines] if lines else []
        return [line for line in lines if line not in told]

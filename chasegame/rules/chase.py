"""The whole state of a chase, and what it asks of a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, Self

from chasegame.engine.dice import Roll, T
from chasegame.engine.sampling import SILENT
from chasegame.engine.table import NOBODY, Choice, Menu, Move, Rule, Step, Table
from chasegame.rules.parties.state import LEAD, Fate, Party
from chasegame.rules.pieces import ANY, MOST_STARS, Conditions, NamedEnding, Stunt
from chasegame.rules.runner import UNCALLED, R
from chasegame.rules.scenario import MOST_RUNNERS, Card, Follower, Place, Scenario
from chasegame.rules.terms import (
    GONE,
    IN,
    IN_CHASE,
    LEADS,
    POINT_BLANK,
    PURSUERS,
    WAITING,
    EndingKind,
    Mode,
    Side,
    Size,
)
from chasegame.rules.world import World, outfit

Drawn = frozenset[tuple[Card, int]]  # a card, and which of its copies


class Ending(NamedTuple):
    kind: EndingKind
    team: int  # the winners
    stars: int  # for the side that began in the lead
    by: int = NOBODY  # who made the catch
    named: NamedEnding | None = None

    def stars_for(self, team: int) -> int:
        """The other side gets the rest; among rivals, only the winner does."""
        if team == LEADS:
            return self.stars
        return MOST_STARS - self.stars if team == (self.team or PURSUERS) else 0

    @property
    def winner(self) -> Side:
        return "lead" if self.team == LEADS else "pursuers"


class Premise:
    """What a copy of a chase takes for granted, for odds and look-ahead. Only `Chase` itself reads it.

    These are not subclasses, because the interpreter runs every rule faster when it meets only one class.
    """

    __slots__ = ("whole", "races", "outlives", "offered")

    def __init__(
        self,
        *,
        whole: bool,  # nobody is left out, so an escape is real
        races: bool,  # in a race, a catch or a wreck passes the lead on
        outlives: Callable[[Fate, bool], bool],  # a party's loss, given its kind and whether it is fatal
        offered: Container[Stunt] | None = None,  # with these, it has forgotten its round and its things
    ) -> None:
        self.whole, self.races, self.outlives, self.offered = whole, races, outlives, offered


REAL = Premise(whole=True, races=True, outlives=lambda fate, fatal: not fatal)


class PartyRules(ABC):
    """What a chase needs if its lead is a party. `rules/parties` supplies it."""

    @abstractmethod
    def muster(self, chase: "Chase") -> None: ...

    @abstractmethod
    def table(self, chase: "Chase", table: Table) -> Table:
        """For one step."""

    @abstractmethod
    def regroup(self, chase: "Chase", table: Table) -> None:
        """After a step, or any change from outside."""

    @abstractmethod
    def moves(self, chase: "Chase", menu: Menu["Chase"], seat: int) -> Sequence[Move]: ...

    @abstractmethod
    def making(self, chase: "Chase", menu: Menu["Chase"], move: Move) -> tuple["Chase", str]: ...

    @abstractmethod
    def owned(self, chase: "Chase", roll: Roll[T]) -> Roll[T]:
        """As made by the member at the front."""

    @abstractmethod
    def settle(self, chase: "Chase", table: Table, catchers: Sequence[int]) -> bool:
        """Makes any catches. True if the endings are not to be tested."""

    @abstractmethod
    def leave_fallen(self, chase: "Chase", table: Table) -> None: ...

    @abstractmethod
    def account(self, chase: "Chase", table: Table, whole: bool) -> None: ...


class Mechanics(ABC, Generic[R]):
    """What a chase needs of its rule set. `RuleSet` supplies what all the sets share."""

    name: str
    bands: range  # where a follower can be at any point in a round
    alongside: int  # the distance between two followers in one band
    catch_rule = "catch"  # the rulebook's entry for what makes the catch
    obstacle_step: Rule  # the step that rolls for the obstacle
    closing: Rule  # the step that tests the endings as a round ends
    parties: PartyRules
    escapes_at_once = False  # and not only when the endings are tested
    needs_skill = False  # so that `check` may refuse

    @abstractmethod
    def enter(self, sheet: Any, mode: Mode, team: int, band: int) -> R:
        """A fresh runner."""

    @abstractmethod
    def next_round(self, chase: "Chase[R]", table: Table) -> None: ...

    @abstractmethod
    def autopilot(self, chase: "Chase[R]", choice: Choice) -> Move: ...

    @abstractmethod
    def check(self, chase: "Chase[R]", who: int, numbers: Any) -> Roll[int] | str:
        """A stunt's roll, graded 0, 1 or 2 for great; or else why this runner cannot make it."""

    @abstractmethod
    def shift(self, chase: "Chase[R]", table: Table, who: int, bands: int) -> None:
        """A follower falls back, or closes by a negative number."""

    @abstractmethod
    def harm(self, chase: "Chase[R]", table: Table, who: int, size: Size, by: int) -> None:
        """`by` is the team of any rival who does it."""

    @abstractmethod
    def refit(self, chase: "Chase[R]", who: int, sheet: Any, mode: Mode) -> None:
        """Give a runner another sheet or mode. Its harm stays."""

    def face(self, chase: "Chase[R]", table: Table, who: int, card: Card) -> None:
        """A follower must get past this card."""
        chase.runners[who].facing = card.id
        table.tell("faces", who, obstacle=card)

    def take_lead(self, chase: "Chase[R]", who: int) -> None:
        """In a race. Someone who is out or waiting comes in at once."""
        runner = chase.runners[who]
        runner.status, runner.band, runner.due = IN, POINT_BLANK, 0

    def approached(self, chase: "Chase[R]", table: Table, passed: bool, spared: bool) -> None:
        """The lead has tried one of a card's own stunts. With `spared`, failing has its own result."""
        chase.runners[chase.lead].clear = passed


class Chase(Generic[R]):
    __slots__ = (
        "scenario", "rules", "runners", "lead", "order", "followers", "round", "place", "stay", "ahead",
        "turning", "used", "drawn", "scripted", "obstacle", "ending", "world", "roles", "party",
        "premise", "_queue", "_doing", "_mark",
    )  # fmt: skip

    def __init__(self, scenario: Scenario, rules: Mechanics[R]) -> None:
        self.scenario, self.rules, self.premise = scenario, rules, REAL
        self.world = World.at_start(scenario)
        self.roles: Sequence[int] = range(MOST_RUNNERS)  # which of the cast each runner is
        self.runners = [self.entrant(index) for index in range(len(scenario.cast))]
        self.lead = 0
        self.order: tuple[int, ...] = ()  # turn order, the lead included
        self.followers: tuple[int, ...] = ()  # turn order, without the lead
        self.line_up(range(len(self.runners)))
        self.round = 0
        self.place = scenario.places[0]
        self.stay = 0  # rounds left here, this one included; 0 if the place has no limit
        self.ahead: Place | None = None
        self.turning: Place | None = None  # where an exit taken this round leads
        self.used: frozenset[tuple[str, str]] = frozenset()  # exits, by place and exit id
        self.drawn: Drawn = frozenset()
        self.scripted: Card | None = None  # due this round, and not yet met
        self.obstacle: Card | None = None
        self.ending: Ending | None = None
        self._queue: list[Step] = []  # the next step is last
        self._doing: Step | None = None
        self._mark = 0  # where the running step's own steps go in
        self.party: Party | None = None
        if scenario.lead.members:
            rules.parties.muster(self)

    def entrant(self, index: int) -> R:
        """One of the cast, as it begins the chase."""
        entrant = self.scenario.cast[index]
        sheet, mode = outfit(self.scenario, self.rules.name, index, self.world.held)
        if not isinstance(entrant, Follower):
            return self.rules.enter(sheet, mode, LEADS, POINT_BLANK)
        team = {"escort": LEADS, "pursuer": PURSUERS, "rival": PURSUERS + index}[entrant.side]
        runner = self.rules.enter(sheet, mode, team, entrant.range)
        if entrant.arrives is not None:
            runner.status, runner.due = (WAITING, entrant.arrives) if entrant.arrives else (GONE, UNCALLED)
        runner.hazard = entrant.hazard
        return runner

    def line_up(self, order: Iterable[int]) -> None:
        self.order = tuple(order)
        self.followers = tuple([who for who in self.order if who != self.lead])

    def step(self, table: Table) -> None:
        if self.party:
            table = self.rules.parties.table(self, table)
        if queue := self._queue:
            self._doing = rule, who, arg = queue.pop()
            self._mark = len(queue)
            rule(self, table, who, arg)
            self._doing = None
        else:
            self._mark = 0
            self.rules.next_round(self, table)
        if self.party:
            self.rules.parties.regroup(self, table)

    def party_moves(self, menu: Menu[Any], seat: int) -> Sequence[Move]:
        return self.rules.parties.moves(self, menu, seat)

    def owned(self, who: int, roll: Roll[T]) -> Roll[T]:
        return self.rules.parties.owned(self, roll) if self.party and who == LEAD else roll

    def making(self, choice: Choice, move: Move) -> tuple["Chase", str]:
        if self.party and choice.who == LEAD:
            return self.rules.parties.making(self, choice.menu, move)
        return self, ""

    def run(self, table: Table) -> None:
        """Play to the end."""
        step = self.step
        while not self.ending:
            step(table)

    def then(self, rule: Rule, who: int = NOBODY, arg: Hashable = None) -> None:
        """Steps run in the order that they are given here, ahead of those that earlier steps left waiting."""
        self._queue.insert(self._mark, (rule, who, arg))

    def each(self, runners: Iterable[int], rule: Rule, arg: Hashable = None) -> None:
        insert, mark = self._queue.insert, self._mark
        for who in runners:
            insert(mark, (rule, who, arg))

    def fit_in(self, beside: Rule, rule: Rule, who: int, arg: Hashable = None, after: bool = False) -> None:
        """Queue a step just before or after the next step of some rule, if there is one."""
        if at := [at for at, step in enumerate(self._queue) if step[0] is beside]:
            self._queue.insert(at[-1] + (not after), (rule, who, arg))
            self._mark += at[-1] < self._mark

    def drop(self, unwanted: Callable[[Rule, int], bool]) -> None:
        """Strike out waiting steps, by their rule and whose they are."""
        self._mark -= sum(unwanted(rule, who) for rule, who, _ in self._queue[: self._mark])
        self._queue[:] = [step for step in self._queue if not unwanted(step[0], step[1])]

    def drop_next(self) -> None:
        self._queue.pop()
        self._mark = min(self._mark, len(self._queue))

    def drop_later(self) -> None:
        del self._queue[:-1]

    def skip_step(self) -> None:
        """In place of taking it."""
        self.drop_next()
        if self.party:
            self.rules.parties.regroup(self, SILENT)

    def reassign(self, rules: Sequence[Rule], who: int) -> None:
        self._queue[:] = [(rule, who if rule in rules else owner, arg) for rule, owner, arg in self._queue]

    def finish(self, ending: Ending) -> None:
        self.ending = ending
        self._queue.clear()

    @property
    def resting(self) -> bool:
        return not self._queue

    @property
    def coming(self) -> list[Step]:
        """What is left of the round, in order."""
        return self._queue[::-1]

    @property
    def next_step(self) -> Step | tuple[None, int, None]:
        """The step that opens a round is not queued, so it has no rule."""
        return self._queue[-1] if self._queue else (None, NOBODY, None)

    def awaits(self, *rules: Rule) -> bool:
        for step in self._queue:  # noqa: SIM110 - look-ahead asks at every step, and any() is slower
            if step[0] in rules:
                return True
        return False

    def pursues(self, who: int) -> bool:
        """Rivals count. In a race, so does anyone who is not on the present lead's side."""
        return self.runners[who].team != self.runners[self.lead].team

    def pursued(self, absent: Sequence[str] = (GONE,)) -> bool:
        """Whether any pursuer's status is not one of these."""
        if not self.premise.whole:
            return True
        team = self.runners[self.lead].team
        for runner in self.runners:  # noqa: SIM110 - this runs every round, and any() is slower
            if runner.team != team and runner.status not in absent:
                return True
        return False

    def lead_changes(self) -> bool:
        """Whether a catch or a wreck passes the lead on, and does not end the chase."""
        return self.scenario.catch == "overtake" and self.premise.races

    def outlives(self, fate: Fate, fatal: bool) -> bool:
        """Whether the chase goes on when a party loses someone."""
        return self.premise.outlives(fate, fatal)

    def is_last(self, who: int) -> bool:
        """Whether no other pursuer is left."""
        if self.premise.offered is not None:
            return sum(each.side != "escort" for each in self.scenario.pursuers) == 1
        others = (each for each in self.followers if each != who and self.pursues(each))
        return all(self.runners[each].status == GONE for each in others)

    def members_lost(self) -> int:
        return len(self.party.lost) if self.party else 0

    @property
    def lead_replaced(self) -> bool:
        """By a game master, so that the scenario's own endings and prose are about somebody else."""
        return self.lead != 0 and self.scenario.catch != "overtake"

    def in_last_round(self) -> bool:
        return self.round >= self.scenario.rounds

    def holds(self, needs: Conditions, who: int = NOBODY, ahead: int = 0) -> bool:
        """`within` tests `who`, if that is a follower. With `ahead`, it is as if so many rounds later."""
        if self.premise.offered is None and (
            self.round + ahead not in needs.rounds or (needs.asks and not needs.fits(self.world.held))
        ):
            return False
        return self.stands(needs, who)

    def stands(self, needs: Conditions, who: int = NOBODY) -> bool:
        """The conditions that are about where everyone is."""
        if needs.places and self.place.id not in needs.places:
            return False
        if (within := needs.within) is None:
            return True
        if who != NOBODY and who != self.lead:
            return self.runners[who].band <= within and self.runners[who].status in IN_CHASE
        team = self.runners[self.lead].team
        for runner in self.runners:  # noqa: SIM110
            if runner.band <= within and runner.team != team and runner.status in IN_CHASE:
                return True
        return False

    def affords(self, stunt: Stunt, who: int) -> bool:
        """Whether a runner has a try of it left, and whatever it spends."""
        if (offered := self.premise.offered) is not None:
            return stunt in offered
        world = self.world
        if stunt.spends and stunt.spends not in world.held:
            return False
        tried = world.tries and world.tried(stunt, self.roles[who])
        return not (tried and tried >= most_tries(self.scenario, stunt))

    def obstacle_for(self, who: int) -> Card | None:
        """In a roll for range."""
        runner = self.runners[who]
        if runner.facing:
            return self.scenario.card_named[runner.facing]
        return None if runner.clear or runner.hazard else self.obstacle

    def stays_in(self, who: int) -> str:
        """The rule, if any, by which falling back stops at the farthest band."""
        return "hazards" if self.runners[who].hazard else "" if self.pursues(who) else "escorts"

    def rival(self, who: int) -> int:
        """A rival's team, which is credited with a wreck that it causes; else 0."""
        team = self.runners[who].team
        return team if team > PURSUERS else 0

    def name(self, who: int) -> str:
        return self.scenario.cast[self.roles[who]].name

    def foes(self, who: int) -> list[int]:
        """Everyone in the chase whom this runner may attack, in the order of the file."""
        team, found = self.runners[who].team, []
        for other, runner in enumerate(self.runners):
            if runner.team != team and runner.status in IN_CHASE and not runner.hazard:
                found.append(other)
        return found

    def distance(self, one: int, other: int) -> int:
        if one == self.lead:
            return self.runners[other].band
        if other == self.lead:
            return self.runners[one].band
        return max(self.rules.alongside, abs(self.runners[one].band - self.runners[other].band))

    def command(self, move: Move) -> str:
        """The words that choose a move, complete as they stand."""
        target = "" if move.target == NOBODY else self.scenario.cast[move.target].id
        words = (move.verb, target, move.what, move.victim, move.times, move.by and f"by {move.by}")
        return " ".join(map(str, filter(None, words)))

    def copy(self) -> Self:
        runners = []
        for each in self.runners:  # a comprehension is slower
            runners.append(each.copy())
        return self._with(runners, self._queue[:])

    def with_own_lead(self) -> Self:
        """A copy in which nothing but the first runner may be changed."""
        return self._with([self.runners[LEAD].copy(), *self.runners[1:]], self._queue)

    def rewound(self) -> Self:
        """A copy as it was before the step that is asking a choice, whether or not that step has begun."""
        twin = self.copy()
        if self._doing:
            twin._queue.append(self._doing)
            twin._doing = None
        return twin

    def _with(self, runners: list[Any], queue: list[Step]) -> Self:
        twin = object.__new__(type(self))
        twin.runners, twin._queue, twin._mark = runners, queue, len(queue)
        twin.scenario, twin.rules, twin.lead = self.scenario, self.rules, self.lead
        twin.order, twin.followers, twin.round = self.order, self.followers, self.round
        twin.place, twin.stay, twin.ahead = self.place, self.stay, self.ahead
        twin.turning, twin.used, twin.drawn = self.turning, self.used, self.drawn
        twin.scripted, twin.obstacle, twin._doing = self.scripted, self.obstacle, self._doing
        twin.ending, twin.world, twin.roles = self.ending, self.world, self.roles
        twin.party, twin.premise = self.party, self.premise
        return twin

    def key(self) -> Hashable:
        """Equal for two states of one scenario and premise if, and only if, they play alike."""
        return *map(type(self.runners[0]).values, self.runners), self.setting()

    def setting(self) -> Hashable:
        """All of the key but the runners."""
        return (
            self.lead, self.order, self.round, self.place, self.stay, self.ahead, self.turning, self.used,
            self.drawn, self.scripted, self.obstacle, self.ending, self.world, self.roles, self.party,
            *self._queue,
        )  # fmt: skip


def most_tries(scenario: Scenario, stunt: Stunt) -> int:
    if stunt.uses is not None:
        return stunt.uses
    return ANY if stunt.spends or stunt in scenario.approaches else 1


def lead_only(chase: Chase, who: int) -> str:
    return "" if who == chase.lead else "Only the lead can do that, and you are following."


def followers_only(chase: Chase, who: int) -> str:
    return "Only a follower can do that, and you are in the lead." if who == chase.lead else ""

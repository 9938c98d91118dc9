"""The whole state of a chase."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Generic, Self

from chasegame.engine.table import NOBODY, Move, Rule, Step, Table
from chasegame.rules.runner import LEADS, PURSUERS, R
from chasegame.rules.scene import Card, Follower, Place, Scene
from chasegame.rules.terms import IN, IN_CHASE, POINT_BLANK, SHORT, WAITING

if TYPE_CHECKING:
    from chasegame.rules.protocol import RuleSet

Drawn = frozenset[tuple[Card, int]]  # a card, and which of its copies


class Chase(Generic[R]):
    __slots__ = (
        "scene", "rules", "runners", "lead", "order", "followers", "round", "place", "stay", "ahead",
        "turning", "used", "drawn", "scripted", "obstacle", "queue", "doing", "ending", "by", "whole",
    )  # fmt: skip

    def __init__(self, scene: Scene, rules: "RuleSet[R]") -> None:
        self.scene, self.rules = scene, rules
        self.runners = [self._enter(index) for index in range(len(scene.cast))]
        self.lead = 0
        self.order: tuple[int, ...] = ()  # turn order, the lead included
        self.followers: tuple[int, ...] = ()  # turn order, without the lead
        self.line_up(range(len(self.runners)))
        self.round = 0
        self.place = scene.places[0]
        self.stay = 0  # rounds left here, this one included; 0 if the place has no limit
        self.ahead: Place | None = None
        self.turning: Place | None = None  # where an exit taken this round leads
        self.used: frozenset[tuple[str, str]] = frozenset()  # exits, by place and exit id
        self.drawn: Drawn = frozenset()
        self.scripted: Card | None = None  # due this round, and not yet met
        self.obstacle: Card | None = None
        self.queue: list[Step] = []
        self.doing: Step | None = None
        self.ending = ""
        self.by = NOBODY  # who made the catch
        self.whole = True  # false in a what-if that may lack runners: nobody escapes, arrives or overtakes

    def _enter(self, index: int) -> R:
        entrant = self.scene.cast[index]
        sheet = entrant.sheets[self.rules.name]
        if not isinstance(entrant, Follower):
            return self.rules.enter(sheet, entrant.mode, LEADS, POINT_BLANK)
        team = {"escort": LEADS, "pursuer": PURSUERS, "rival": PURSUERS + index}[entrant.side]
        runner = self.rules.enter(sheet, entrant.mode, team, entrant.range)
        runner.status, runner.due = WAITING if entrant.arrives else IN, entrant.arrives
        return runner

    def line_up(self, order: Iterable[int]) -> None:
        self.order = tuple(order)
        self.followers = tuple([who for who in self.order if who != self.lead])

    def step(self, table: Table) -> None:
        if self.queue:
            self.doing = rule, who, arg = self.queue.pop()
            rule(self, table, who, arg)
            self.doing = None
        else:
            self.rules.next_round(self, table)

    def run(self, table: Table) -> None:
        """Play to the end."""
        step = self.step
        while not self.ending:
            step(table)

    def then(self, *steps: Step) -> None:
        """Queue steps to run in this order, ahead of everything already waiting."""
        self.queue += steps[::-1]

    def each(self, runners: Sequence[int], rule: Rule, arg: Hashable = None) -> None:
        push = self.queue.append
        for who in reversed(runners):
            push((rule, who, arg))

    def pursues(self, who: int) -> bool:
        """Rivals count. In a race, so does anyone who is not on the present lead's side."""
        return self.runners[who].team != self.runners[self.lead].team

    def foes(self, who: int) -> list[int]:
        """Everyone in the chase whom this runner may attack, in the order of the file."""
        team, found = self.runners[who].team, []
        for other, runner in enumerate(self.runners):
            if runner.team != team and runner.status in IN_CHASE:
                found.append(other)
        return found

    def distance(self, one: int, other: int) -> int:
        if one == self.lead:
            return self.runners[other].band
        if other == self.lead:
            return self.runners[one].band
        return max(SHORT, abs(self.runners[one].band - self.runners[other].band))

    def command(self, move: Move) -> str:
        """The words that choose a move, complete as they stand."""
        target = "" if move.target == NOBODY else self.scene.cast[move.target].id
        return " ".join(filter(None, (move.verb, target, move.what)))

    def copy(self) -> Self:
        return self._with([each.copy() for each in self.runners], self.queue[:])

    def _with(self, runners: list[R], queue: list[Step]) -> Self:
        twin = object.__new__(type(self))
        twin.runners, twin.queue = runners, queue
        twin.scene, twin.rules, twin.lead = self.scene, self.rules, self.lead
        twin.order, twin.followers, twin.round = self.order, self.followers, self.round
        twin.place, twin.stay, twin.ahead = self.place, self.stay, self.ahead
        twin.turning, twin.used, twin.drawn = self.turning, self.used, self.drawn
        twin.scripted, twin.obstacle, twin.doing = self.scripted, self.obstacle, self.doing
        twin.ending, twin.by, twin.whole = self.ending, self.by, self.whole
        return twin

    def key(self) -> Hashable:
        """Equal for two states of one scenario if, and only if, they play alike."""
        return (
            *map(type(self.runners[0]).values, self.runners), *self.queue, self.lead, self.order,
            self.round, self.place, self.stay, self.ahead, self.turning, self.used, self.drawn,
            self.scripted, self.obstacle, self.ending, self.by, self.whole,
        )  # fmt: skip

    def rewound(self) -> Self:
        """A copy as it was before the step that is asking a choice, whether or not that step has begun."""
        twin = self.copy()
        if self.doing:
            twin.queue.append(self.doing)
            twin.doing = None
        return twin

    def pair(self, follower: int) -> Self:
        """The same chase with only the lead, as runner 0, and one follower, as runner 1."""
        indexes = {self.lead: 0, follower: 1, NOBODY: NOBODY}
        queue = [(rule, indexes[who], arg) for rule, who, arg in self.queue if who in indexes]
        lead, other = self.runners[self.lead].copy(), self.runners[follower].copy()
        pair = self._with([lead, other], queue)
        pair.lead, pair.followers, pair.whole, pair.by = 0, (1,), False, indexes.get(self.by, NOBODY)
        pair.order = (0, 1) if self.order.index(self.lead) < self.order.index(follower) else (1, 0)
        lead.team, other.team = LEADS, PURSUERS if self.pursues(follower) else LEADS
        lead.rebind(indexes)
        other.rebind(indexes)
        return pair

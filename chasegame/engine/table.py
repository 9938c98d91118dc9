"""Moves, the menus that offer them, and the table: the only way that a rule reaches the outside world.

A rule is a step: `step(state, table, who, arg)`. docs/architecture.md lists what a step must keep to.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from chasegame.engine.dice import Roll, T

NOBODY = -1  # in place of a runner's index
PILOT = 0  # a runner's own seat; its crew sit from 1

Rule = Callable[[Any, "Table", int, Any], None]
Step = tuple[Rule, int, Hashable]  # the rule, whose step it is, and an argument that names no runner


class Move(NamedTuple):
    """One option of a maneuver."""

    verb: str
    target: int = NOBODY
    what: str = ""  # the id of an exit, a weapon or the like
    victim: str = ""  # the id of one of the target's crew
    times: int = 0
    seat: int = PILOT  # who aboard makes it; filled in once it is chosen
    by: str = ""  # the id of the member of a party who is named to make it, in place of the best


Plan = tuple[Move, ...]  # one runner's answers for a round, each with its seat
cached_move = lru_cache(maxsize=4096)(Move)  # for busy rules: looking one up is much quicker than making it
Options = Sequence[Move] | str  # a maneuver's moves, or else the reason that it has none


@lru_cache(maxsize=4096)
def seated(move: Move, seat: int) -> Move:
    return move._replace(seat=seat)


class Table(Protocol):
    decided: Move | None  # the answer to this step's choice, if it is known, so that no others are listed

    def roll(self, who: int, roll: Roll[T]) -> T: ...

    def choose(self, who: int, menu: "Menu[Any]", moves: Sequence[Move], seat: int) -> Move:
        """A single move is forced, and plays itself."""

    def tell(self, kind: str, who: int, other: int = NOBODY, **facts: object) -> None: ...


class State(Protocol):
    @property
    def ending(self) -> object: ...

    @property
    def resting(self) -> bool:
        """Between two rounds."""

    @property
    def party(self) -> object:
        """Nothing, unless the first runner is several characters."""

    def party_moves(self, menu: "Menu[Any]", seat: int) -> Sequence[Move]: ...

    def making(self, choice: "Choice", move: Move) -> tuple["State", str]:
        """The state in which a move's numbers are read, and whose they are if that needs saying."""

    def owned(self, who: int, roll: Roll[T]) -> Roll[T]:
        """The same roll, marked with the member who makes it."""

    def copy(self) -> Self: ...

    def step(self, table: Table) -> None: ...


S = TypeVar("S", bound=State)


class Maneuver(Generic[S]):
    """All that the rules know of one kind of move. Its name and its prose are content."""

    def __init__(
        self,
        verb: str,
        *menus: "Menu[S]",
        options: Callable[[S, int, int], Options] | None = None,  # given the runner and the seat
        roll: Callable[[S, int, Move], Roll[Any] | None] | None = None,
        resolve: Callable[[S, Table, int, Move, Any], None] | None = None,  # given the roll's result
        note: Callable[[S, int, Move], str] | None = None,  # its numbers, where its roll does not say them
        detail: Callable[[S, int, Move], str] | None = None,  # the name of a move's `what`
        tells: Sequence[str] = (),  # its own events
        party: bool = False,  # nobody else has it
    ) -> None:
        self.verb, self.menus, self.move, self.party = verb, menus, Move(verb), party
        self.options, self.roll, self.resolve = options, roll, resolve
        self.note, self.detail, self.tells = note, detail, tells


class Menu(Generic[S]):
    """A point in a round at which a runner chooses. Its rule set fills it with the maneuvers that name it."""

    def __init__(
        self,
        ask: str,
        *,
        barred: Callable[[S, int], str] = lambda state, who: "",  # why this runner is never asked
        pressing: str = "",  # while this is being asked, why any other move must wait
        absent: str = "",  # why its own moves cannot be made at other times
        early: str = "",  # the same, if it is still to come this round
        first: str = "",  # the verb that heads it, if not as in the content
        standing: bool = False,  # a person is never asked, and is taken to make the first move
    ) -> None:
        self.ask, self.barred, self.first, self.standing = ask, barred, first, standing
        self.pressing, self.absent, self.early = pressing, absent, early
        self.fill(())

    def fill(self, maneuvers: Sequence[Maneuver[S]]) -> None:
        self.maneuvers = {
            each.verb: each for each in sorted(maneuvers, key=lambda each: each.verb != self.first)
        }
        self._sources = [(each.options, each.move) for each in self.maneuvers.values() if not each.party]
        self._always = () if any(each.options for each in maneuvers) else [move for _, move in self._sources]

    def moves(self, state: S, who: int, seat: int = PILOT) -> Sequence[Move]:
        if state.party and not who:
            return state.party_moves(self, seat)
        moves: list[Move] = []
        for options, move in self._sources:
            if options is None:
                moves.append(move)
            elif type(found := options(state, who, seat)) is not str:
                moves += found  # type: ignore[arg-type]
        return moves

    def play(self, state: S, table: Table, who: int, seat: int = PILOT, moves: Sequence[Move] = ()) -> Move:
        """Choose, roll and resolve. `moves` saves working them out again."""
        if not (moves := moves or self._always):
            moves = [table.decided] if table.decided else self.moves(state, who, seat)
        move = table.choose(who, self, moves, seat)
        maneuver = self.maneuvers[move.verb]
        if maneuver.resolve:
            if seat:
                move = seated(move, seat)
            roll = maneuver.roll and maneuver.roll(state, who, move)
            maneuver.resolve(state, table, who, move, table.roll(who, roll) if roll else None)
        return move


class Choice(NamedTuple):
    who: int
    menu: Menu[Any]
    moves: Sequence[Move]
    seat: int = PILOT

    @property
    def ask(self) -> str:
        return self.menu.ask

    def roll_for(self, state: State, move: Move) -> Roll[Any] | None:
        roll, move = self.menu.maneuvers[move.verb].roll, seated(move, self.seat)
        state = state.making(self, move)[0]
        return state.owned(self.who, found) if (found := roll and roll(state, self.who, move)) else None

    def note(self, state: State, move: Move) -> str:
        """The numbers behind an option, such as "Stealth +16 against 23"."""
        maneuver, move = self.menu.maneuvers[move.verb], seated(move, self.seat)
        state, whose = state.making(self, move)
        if maneuver.note:
            note = maneuver.note(state, self.who, move)
        else:
            note = roll.needs() if (roll := maneuver.roll and maneuver.roll(state, self.who, move)) else ""
        return f"{note} ({whose})" if note and whose else note

    def detail(self, state: State, move: Move) -> str:
        detail, move = self.menu.maneuvers[move.verb].detail, seated(move, self.seat)
        return detail(state.making(self, move)[0], self.who, move) if detail else ""

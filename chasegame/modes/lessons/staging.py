"""A chase with scripted dice and opponents, whose story waits until the learner has made the calls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from chasegame.analysis.study import Matchup, Study
from chasegame.engine.dice import Faces
from chasegame.engine.game import Event, Played, Throw
from chasegame.engine.table import NOBODY, Choice, Move
from chasegame.modes.chase.overrides import Override
from chasegame.modes.chase.record import Record
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.quiz import Beat, quiz

QUIET, UNOWNED = "quiet", "nobody"  # in a script of dice: rolls that only `why` shows, and nobody's rolls
Dice = Mapping[str, Sequence[int | str]]
Moves = Mapping[str, Sequence[str]]


class _NoStudy(Study):
    """Nobody in a lesson looks ahead."""

    def begin(self, matchup: Matchup) -> None:
        pass

    def limber_up(self, chase: Chase, since: float) -> None:
        pass

    def pondering(self, work: Callable[[], None]) -> AbstractContextManager[None]:
        return nullcontext()


class Scripted(Session):
    """The dice and the computer keep to a script, for as long as it lasts."""

    def __init__(self, record: Record, dice: Dice, moves: Moves) -> None:
        self.script_dice = {name: list(throws) for name, throws in dice.items()}
        self.script_moves = {name: list(commands) for name, commands in moves.items()}
        super().__init__(record, _NoStudy(record.scenario, record.settings.rules))

    @property
    def hasty(self) -> bool:
        return bool(self.settings.people)

    def scripted(self, who: int, count: int) -> list[str]:
        """A runner's next few moves."""
        return self.script_moves.get(self.scenario.cast[who].id, [])[:count]

    def computed(self) -> Move | Faces:
        question = self.game.question
        assert question
        name = UNOWNED if question.who == NOBODY else self.scenario.cast[question.who].id
        if isinstance(question, Throw):
            roll = question.roll
            if roll.typed and (throws := self.script_dice.get(QUIET if roll.quiet else name)):
                return roll.parse(str(throws.pop(0)))
        elif commands := self.script_moves.get(name):
            for move in question.moves:
                if self.chase.command(move) == commands[0]:
                    return move
        return super().computed()

    def _give(self, value: Move | Faces | Override, typed: bool) -> None:
        question = self.game.question
        if (
            question
            and isinstance(value, Move)
            and self.scripted(question.who, 1) == [self.chase.command(value)]
        ):
            del self.script_moves[self.scenario.cast[question.who].id][0]
        super()._give(value, typed)


class Staged(Scripted):
    def __init__(self, record: Record, dice: Dice, moves: Moves) -> None:
        self.viewing: Chase | None = None  # the moment that the learner is being asked about
        self.round: list[Played[Chase]] = []  # this round's steps so far
        self._told = 0
        super().__init__(record, dice, moves)
        self.read()
        if self.settings.player == NOBODY:
            # An obstacle's numbers are for the game master to work out.
            stock = self.narrator.stock
            self.narrator.stock = stock | {"obstacle": stock["obstacle"]._replace(effect="")}

    @property
    def chase(self) -> Chase:
        return self.viewing or self.game.state

    @property
    def question(self) -> Choice | None:
        question = self.game.question
        return question if isinstance(question, Choice) and not self.viewing else None

    def play_until(self, waits: Callable[[Choice], bool]) -> Choice | None:
        """To the end of the round, or to a choice that `waits`."""
        while self.game.question and not (self.question and waits(self.question)):
            self.play_for_them()
        self._tell()
        return self.question

    def play_for_them(self) -> None:
        self._give(self.computed(), typed=False)

    def _tell(self) -> None:
        """Hold the story back."""
        if self.game.played and self.game.played[0].before.resting:
            self.round, self._told = [], 0
        self.round += self.game.played
        self.game.played.clear()

    def untold(self) -> Iterator[list[Beat]]:
        """The steps of each paragraph to come. It is told when the caller comes back for the next."""
        starts = [at for at in range(self._told + 1, len(self.round)) if self._opens_paragraph(at)]
        for end in [*starts, len(self.round)]:
            yield [Beat(self.round, at) for at in range(self._told, end)]
            self.viewing = None
            self._write(list(self.narrator.tell(self.round[self._told : end])))
            self._told = end

    def _opens_paragraph(self, at: int) -> bool:
        step, stock = self.round[at], self.narrator.stock
        new_part = step.before.next_step[0] in quiz(self.settings.rules).phases
        if new_part or self.round[at - 1].before.resting or (step.after.resting and not step.after.ending):
            return True
        return any(isinstance(entry, Event) and stock[entry.kind].beat for entry in step.entries)

"""Everything that a save keeps about one chase."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple, TypeVar

from chasegame.analysis.standing import Standing
from chasegame.engine.game import Game
from chasegame.engine.table import NOBODY, Move
from chasegame.levels import DEFAULT_LEVEL, Policy
from chasegame.modes.chase import checkpoint
from chasegame.modes.chase.overrides import Override
from chasegame.rules.chase import Chase
from chasegame.rules.scenario import Scenario
from chasegame.stored import Stored
from chasegame.story.shown import Line

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    rules: str
    seed: int
    player: int = NOBODY  # the runner that the story calls "you"
    people: tuple[int, ...] = ()  # the runners that the computer does not play
    lead: Policy = DEFAULT_LEVEL  # how the computer plays each side
    pursuers: Policy = DEFAULT_LEVEL
    manual: bool = False  # dice are typed in
    table: bool = False  # a game master is running it
    seen: tuple[int, ...] = ()  # the lines told in earlier games, which this one avoids

    def seated(self, player: int) -> "Settings":
        return replace(self, player=player, people=() if player == NOBODY else (player,))


class Answer(NamedTuple):
    value: Move | tuple[int, ...] | Override
    typed: bool = False  # a person gave it, so it can be undone


@dataclass
class Page:
    """One round: the state before it, its answers, and its story as it was told."""

    start: Mapping[str, object]
    answers: list[Answer] = field(default_factory=list)
    lines: list[tuple[int, Line]] = field(default_factory=list)  # each with how many answers came before it
    standing: Standing = Standing()  # what the player has decided ahead
    text: str = ""  # as last saved; cleared by any change

    @property
    def overrides(self) -> list[Override]:
        return [value for value, _ in self.answers if isinstance(value, Override)]

    def rulings(self, kind: type[T]) -> dict[int, T]:
        """The overrides of one kind, by their places among the answers."""
        return {
            at: value.what
            for at, (value, _) in enumerate(self.answers)
            if isinstance(value, Override) and isinstance(value.what, kind)
        }


@dataclass
class Record:
    scenario: Scenario
    settings: Settings
    pages: list[Page] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for page in self.pages for _, line in page.lines]

    def reopen(self, page: Page) -> Game[Chase]:
        """A game at the first question of this page's round."""
        scenario = self.scenario
        for earlier in takewhile(lambda each: each is not page, self.pages if self.settings.table else ()):
            for each in earlier.overrides:
                scenario = each.recast(scenario)
        start = Stored(page.start, "This save")
        game = Game(checkpoint.restore(scenario, self.settings.rules, start, self.settings.table))
        game.proceed()
        return game

    def replay(self, page: Page) -> tuple[Game[Chase], int]:
        """The round played again, and how many of its answers fit: all, unless a rule has changed."""
        game = self.reopen(page)
        for count, answer in enumerate(page.answers):
            if not game.accepts(answer.value):
                return game, count
            game.answer(answer.value)
        return game, len(page.answers)

    def copy(self) -> "Record":
        pages = [replace(page, answers=page.answers[:], lines=page.lines[:]) for page in self.pages]
        return replace(self, pages=pages)

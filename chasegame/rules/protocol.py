"""All that the game, the odds, the opponents and the interface may know about a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from chasegame.engine.game import Choice
from chasegame.engine.table import NOBODY, Move, Rule, Table
from chasegame.rules import route
from chasegame.rules.chase import Chase
from chasegame.rules.endings import finish_line
from chasegame.rules.runner import R
from chasegame.rules.scene import Card
from chasegame.rules.terms import BANDS, GONE, IN, WAITING
from chasegame.words import titled

_FINISH = (finish_line, NOBODY, None)


class RuleSet(ABC, Generic[R]):
    """The mechanics."""

    name: str

    @abstractmethod
    def enter(self, sheet: Any, mode: str, team: int, band: int) -> R:
        """A fresh runner."""

    @abstractmethod
    def start(self, chase: Chase[R], table: Table) -> None:
        """Whatever happens once, before the first round, such as initiative."""

    @abstractmethod
    def play_round(self, chase: Chase[R], table: Table) -> None:
        """Queue a round's steps. The last of them tests the endings and clears what lasts one round."""

    @abstractmethod
    def autopilot(self, chase: Chase[R], who: int, ask: str, moves: Sequence[Move]) -> Move: ...

    def shortlist(self, chase: Chase[R], who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves worth expecting in look-ahead. An opponent's own decision weighs every sensible one."""
        return moves

    def sensible(self, chase: Chase[R], who: int, ask: str, moves: Sequence[Move]) -> Sequence[Move]:
        """What an opponent picks from. Narrow it where look-ahead, which sees only pairs, is blind."""
        return moves

    def horizon(self, ask: str) -> Rule | None:
        """Odds stop before this step, even a round later. By default they cover just the move's own steps."""
        return None

    def come_in(self, chase: Chase[R], table: Table, who: int) -> None:
        chase.runners[who].status = IN
        table.tell("comes-in", who, band=chase.runners[who].band)

    def next_round(self, chase: Chase[R], table: Table) -> None:
        if not chase.round:
            self.start(chase, table)
        chase.round += 1
        route.move_on(chase, table)
        for runner in chase.runners:
            if runner.status == WAITING:
                self._call_latecomers(chase, table)
                break
        self.open_round(chase, table)

    def open_round(self, chase: Chase[R], table: Table) -> None:
        chase.queue.append(_FINISH)
        self.play_round(chase, table)

    def _call_latecomers(self, chase: Chase[R], table: Table) -> None:
        runners = chase.runners
        hunted = not chase.whole or any(
            chase.pursues(who) and runners[who].status not in (WAITING, GONE) for who in chase.followers
        )
        for who in chase.followers:
            if runners[who].status == WAITING and (not hunted or 0 < runners[who].due <= chase.round):
                runners[who].due = 0
                self.come_in(chase, table, who)


def runner_slot(who: int) -> str:
    """Stands for a runner's name in what has been declared, so that it can become "you"."""
    return f"{{{who}}}"


class Guide(ABC, Generic[R]):
    """What a player is told about the mechanics. Longer wording is in `content/moves` and `content/rulebook`.

    Text that names a runner does so as `$who` (with verbs like `go[es]`), so that it can become "you".
    """

    @abstractmethod
    def note(self, chase: Chase[R], choice: Choice, move: Move) -> str:
        """The numbers behind an option, such as "Stealth +16 against 23". Shown as it stands."""

    @abstractmethod
    def refusal(self, chase: Chase[R], choice: Choice, verb: str) -> str:
        """Why this maneuver is not on offer: a key of the set's `[refusals]`."""

    @abstractmethod
    def condition(self, chase: Chase[R], who: int) -> list[str]:
        """Damage and the like, a word or two each; nothing for a fresh runner with nothing to watch."""

    @abstractmethod
    def sheet(self, chase: Chase[R], who: int) -> list[str]:
        """The runner's numbers, a few short lines."""

    @abstractmethod
    def obstacle(self, chase: Chase[R], card: Card) -> str:
        """What this card means here, such as "DC 20, +7 damage"."""

    @abstractmethod
    def warning(self, chase: Chase[R], who: int) -> str:
        """If this follower is near a catch, a key of the set's `[warnings]`."""

    @abstractmethod
    def figures(self) -> Mapping[str, object]:
        """The values of the `$placeholders` in the set's rulebook, taken from the engine's own tables."""

    def declared(self, chase: Chase[R], who: int) -> str:
        """What the runner has openly declared this round. It names others by `runner_slot`."""
        return ""

    def threats(self, chase: Chase[R], who: int) -> list[str]:
        """What the runner could do next as things stand: keys of the set's `[threats]`."""
        return []

    def catches_at(self, chase: Chase[R], who: int) -> str:
        """The range, if any, at which this follower makes the catch just by ending the round there."""
        return ""

    def band_name(self, chase: Chase[R], band: int) -> str:
        return titled(BANDS[band])

    def bands(self) -> range:
        """The bands that the track shows."""
        return range(len(BANDS))

    def label(self, chase: Chase[R], choice: Choice, move: Move) -> str:
        """The name of `move.what`, if it is a weapon, a crew member or the like."""
        return ""

    def asking(self, chase: Chase[R], choice: Choice) -> str:
        """The name of the crew member whose choice this is, if it is not the pilot's."""
        return ""

    def plan(self, chase: Chase[R], choice: Choice, text: str) -> Sequence[Move] | None:
        """Read one line as the answers to this question and those that follow; None if it is not a plan.

        Raises Refused for a plan that cannot be carried out.
        """
        return None

    def json(self, chase: Chase[R]) -> Mapping[str, object]:
        """The set's own keys in a `--json` question."""
        return {}

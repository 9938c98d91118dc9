"""A chase at a real table: who plays whom, who throws, and who is outside it can all change in play."""

from collections.abc import Sequence
from dataclasses import replace

from chasegame.engine.game import Played, Throw
from chasegame.engine.table import Choice
from chasegame.modes.chase.overrides import Outsider, Override, PlayedBy, Throwers, Throwing
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.referee import referee_for
from chasegame.story.shown import Line
from chasegame.words import capital

# Whose dice are typed in.
DICE: dict[Throwing, str] = {
    "players": "people throw for their own runners, and the game rolls the rest",
    "manual": "every roll is typed in",
    "auto": "the game rolls everything",
}


class GmSession(Session):
    throwing = "players"
    outsiders: dict[str, int] = {}  # by name, the runner that each acts just before; NOBODY for last

    @property
    def question(self) -> Choice | Throw | None:
        question = self.game.question
        if not isinstance(question, Throw):
            return super().question
        own = self.throwing == "players" and question.who in self.settings.people
        return question if question.roll.typed and (own or self.throwing == "manual") else None

    @property
    def overrides(self) -> list[Override]:
        return [
            value for page in self.record.pages for value, _ in page.answers if isinstance(value, Override)
        ]

    def override(self, overrides: Sequence[Override], said: Line | None = None) -> None:
        """All or none, and one undo takes them all back. With nothing `said`, they are part of the setup."""
        self._tell()
        page = self.record.pages[-1]
        game = self.record.replay(page)[0]  # with the whole round's steps, which an override may go back over
        trial, told = game.trial(), {id(step): step for step in game.played}
        for each in overrides:
            each.apply(trial)
        self.game = game
        for number, each in enumerate(overrides):
            self._give(each, typed=bool(said) and not number)
        game.played = [step for step in game.played if id(step) not in told]
        self.scenario = self.narrator.scenario = self.chase.scenario
        self._seat()
        self._write([said] if said else [])

    def go_on(self) -> None:
        """As far as a person's answer or the end of this round. `play_round` starts the next."""
        if self.game.question:
            self.play_round()
        else:
            self._tell()

    def _resume(self) -> None:
        super()._resume()
        self._seat()

    def _seat(self) -> None:
        people, self.throwing, self.outsiders = set(self.record.settings.people), "players", {}
        for each in self.overrides:
            match each.what:
                case PlayedBy(person):
                    (people.add if person else people.discard)(each.who)
                case Throwers(whose):
                    self.throwing = whose
                case Outsider(name, True):
                    self.outsiders[name] = each.who
                case Outsider(name):
                    self.outsiders.pop(name, None)
        self.settings = replace(self.record.settings, people=tuple(sorted(people)))

    def _tell(self) -> None:
        """Breaks off the story wherever someone outside the chase has a turn."""
        steps, self.game.played = self.game.played, []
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
        if rule not in referee_for(self.settings.rules).own_turns:
            return []
        return self._turns([name for name, before in self.outsiders.items() if before == who])

    def _turns(self, names: Sequence[str]) -> list[Line]:
        lines = [Line("turn", f"Outside the chase, it is the turn of {name}.") for name in names]
        told = [line for _, line in self.record.pages[-1].lines] if lines else []
        return [line for line in lines if line not in told]

    def name(self, who: int) -> str:
        return capital(self.scenario.cast[who].name)

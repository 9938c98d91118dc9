"""Builds small scenarios, and plays them with scripted dice."""

from pathlib import Path

import tomli

from chasegame.engine.game import Event, Game, Throw
from chasegame.engine.table import Choice
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.scenario.loader import from_data

SAMPLES = Path(__file__).parent / "samples"
ROAD = str(SAMPLES.parent / "typed" / "scenes" / "road.toml")  # a truck with crew, and no set pieces


def scenario(source):
    """From TOML text, or from the same as a dict."""
    return from_data("test", tomli.loads(source) if isinstance(source, str) else source)


class Script:
    """A game that is fed its answers: a command, one face, or a list of faces."""

    def __init__(self, source, rules=None):
        self.scenario = scenario(source)
        self.game = Game(Chase(self.scenario, rule_set(rules or self.scenario.supported[0])))
        self.game.proceed()

    def __getitem__(self, name):
        return self.chase.runners[self.index(name)]

    def index(self, name):
        return [runner.id for runner in self.scenario.cast].index(name)

    @property
    def chase(self):
        return self.game.state

    @property
    def question(self):
        """Starts the next round if this one is over."""
        while self.game.question is None and not self.chase.ending:
            self.game.proceed()
        return self.game.question

    @property
    def options(self):
        assert isinstance(self.question, Choice), self.question
        return [self.chase.command(move) for move in self.question.moves]

    @property
    def events(self):
        entries = [entry for step in self.game.played for entry in step.entries if isinstance(entry, Event)]
        return [(event.kind, self.scenario.cast[event.who].id) for event in entries]

    def feed(self, *answers):
        for answer in answers:
            if isinstance(answer, str):
                self.game.answer(self.question.moves[self.options.index(answer)])
            else:
                assert isinstance(self.question, Throw), self.question
                self.game.answer([answer] if isinstance(answer, int) else answer)
        return self


def ended(chase):
    return chase.ending.kind if chase.ending else ""

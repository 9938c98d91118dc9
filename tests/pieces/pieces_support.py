"""One small chase under any rule set, with dice so level that only a set piece changes anything."""

import copy
from random import Random

import pytest
from support import Script

from chasegame.engine.game import Rolled
from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.forms.keys import merged
from chasegame.rules import sets

every_set = pytest.mark.parametrize("rules", sets.forms())
either_side = pytest.mark.parametrize("who", ["ann", "bob"])

SHEETS = {
    "d20": {
        "speed": 30,
        "toughness": 10,
        "skills": {"athletics": 5, "acrobatics": 5, "ride": 5, "notice": 10},
    },
    "narrative": {"skills": {"athletics": [3, 2]}, "wounds": 20, "speed": 2, "top_speed": 3},
    "d6": {"dexterity": "3D", "strength": "6D", "speed": "3D", "hull": "6D", "skills": {"dodge": "3D"}},
}
CHECK = {
    "d20": {"skill": "athletics", "dc": 15},
    "narrative": {"skill": "athletics", "difficulty": 2},
    "d6": {"skill": "dexterity", "difficulty": 10},
}
GUN = {
    "d20": {"weapons": [{"id": "gun", "name": "gun", "attack": 0, "damage": 0}]},
    "narrative": {"weapons": [{"id": "gun", "name": "gun", "damage": 1}]},
    "d6": {"weapons": [{"id": "gun", "name": "gun", "damage": "1D"}], "skills": {"gunnery": "3D"}},
}
FRAIL = {"d20": {"toughness": -20}, "narrative": {"wounds": 1}, "d6": {"strength": "0D"}}
FAILURE, SUCCESS, GREAT = range(3)
LOG = {"id": "log", "name": "a log", "kind": "barrier", "size": "minor", "copies": 0}
_LEVEL = {"d20": 10, "narrative": 1, "d6": 3}


def runner(name, **keys):
    return merged({"id": name, "name": name.title(), **SHEETS}, keys)


def stunt(name="go", checked=False, **keys):
    return {"id": name, "label": name.title(), **(CHECK if checked else {}), **keys}


def data(**keys):
    """Ann leads Bob, at Medium."""
    places = [{"id": name, "name": f"the {name}", "terrain": "open"} for name in ("lane", "quay", "roof")]
    plain = {"title": "Test", "rounds": 6, "lead": runner("ann"), "pursuers": [runner("bob")]}
    return copy.deepcopy(plain | {"places": places, "obstacles": [LOG]} | keys)


def refusal(**keys):
    with pytest.raises(Refused) as caught:
        Script(data(**keys))
    return str(caught.value)


class Piece(Script):
    def __init__(self, rules, /, **keys):
        super().__init__(data(**keys), rules)
        self.rules, self.grades, self.faces = rules, [], {}  # `faces` is by runner, in place of level dice
        self.asked = []

    def _throw(self, who, roll):
        faces = [1 if roll.quiet else _LEVEL[self.rules]] * len(roll.dice)
        if self.grades and any(item.rule == "stunt-check" for item in roll.explain(faces).items):
            grade, rng = self.grades.pop(0), Random(0)
            return next(
                each for each in (roll.throw(rng.random) for _ in range(999)) if roll.read(each) == grade
            )
        own = self.faces.get(self.scenario.cast[who].id) if who >= 0 and not roll.quiet else None
        return [min(own, die.sides) for die in roll.dice] if own else faces

    def _answer(self):
        question = self.question
        if not isinstance(question, Choice):
            self.game.answer(self._throw(*question))
            return
        self.asked.append((self.scenario.cast[question.who].id, question.ask, self.options))
        level = [move for move in question.moves if move.verb in ("balanced", "steady")]
        self.game.answer(level[0] if level else self.chase.rules.autopilot(self.chase, question))

    def until(self, who, command):
        """Plays on until this is on offer."""
        while not (
            isinstance(self.question, Choice)
            and self.question.who == self.index(who)
            and command in self.options
        ):
            assert not self.chase.ending, f"{who} was never offered {command}"
            self._answer()
        return self

    def does(self, who, command, grade=None):
        self.grades += [] if grade is None else [grade]
        self.until(who, command).feed(command)
        return self

    def tries(self, who, name="go", grade=None):
        """Takes a stunt, and plays to the end of the round."""
        self.does(who, f"stunt {name}", grade)
        return self.finish()

    def finish(self):
        while self.game.question:
            self._answer()
        return self

    def rounds(self, count=1):
        for _ in range(count):
            assert self.question or self.chase.ending
            self.finish()
        return self

    def offered(self, who):
        """Plays the rest of the round, or else the next, and gives the stunts that were turned down."""
        self.asked = []
        self.rounds()
        commands = [each for name, _, options in self.asked if name == who for each in options]
        return [each.removeprefix("stunt ") for each in commands if each.startswith("stunt ")]

    def count(self, thing):
        return self.chase.world.count_of(thing)

    def rolls(self, who):
        made = [entry for step in self.game.played for entry in step.entries if isinstance(entry, Rolled)]
        return [each.roll for each in made if each.who == self.index(who) and not each.roll.quiet]

    def ranges(self):
        return [each.range for each in self.chase.runners[1:]]

    def kinds(self, who):
        return [kind for kind, name in self.events if name == who]

    def blows(self, who):
        return sum(kind in ("unhurt", "hurt", "wounded", "rattled") for kind in self.kinds(who))

    def at(self, kind):
        """The state just after each event of this kind."""
        return [
            step.after
            for step in self.game.played
            if any(getattr(entry, "kind", "") == kind for entry in step.entries)
        ]


def hanging(**keys):
    """Bob is hanging on as the second round begins."""
    play = Piece("d20", catch="board", pursuers=[runner("bob", range="point-blank")], **keys)
    play.does("bob", "leap").finish()
    assert play["bob"].range == "hanging"
    return play

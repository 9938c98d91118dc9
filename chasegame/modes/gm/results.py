"""Dice as a table calls them out, and the other ways that a roll could have gone."""

from random import Random
from typing import Any, NamedTuple

from chasegame.engine.dice import Faces, Roll
from chasegame.engine.game import Chose, Event, Game, Rolled, Throw
from chasegame.engine.table import NOBODY
from chasegame.modes.chase.overrides import ChangeRoll, Override, rolls
from chasegame.modes.gm.rulings import Ruling, ruled
from chasegame.modes.gm.session import GmSession
from chasegame.modes.matching import as_thrown
from chasegame.rules.chase import Chase
from chasegame.rules.referee import Person
from chasegame.story.narrator import Narrator

_THROWS = 80  # of a pool, to find its likely results
_MOST_RESULTS = 8


class Made(NamedTuple):
    number: int  # among this round's rolls
    step: int
    rolled: Rolled
    person: Person


def read_dice(roll: Roll[Any], text: str) -> Faces:
    """At a table, one number for a pool of dice is its total."""
    text = as_thrown(text)
    return roll.parse(f"={text}" if roll.dice[1:] and text.isdecimal() else text)


def signed(name: str, words: str, gap: str = ": ") -> str:
    """The rolls of a crew have their names in them already."""
    return words if words.casefold().startswith(f"{name}'s ".casefold()) else f"{name}{gap}{words}"


class Round:
    """This round's rolls so far."""

    def __init__(self, session: GmSession) -> None:
        self.session, self.game = session, session.game
        states = [*(step.before for step in self.game.played), self.game.state]
        self.made = [
            Made(number, at, rolled, session.thrower(states[at], Throw(*rolled[:2]), self.game.played[:at]))
            for number, (at, rolled) in enumerate(rolls(self.game))
        ]

    def describe(self, made: Made) -> str:
        line = made.rolled.roll.explain(made.rolled.faces).line
        return line if made.person.who == NOBODY else signed(self.session.name(*made.person), line)

    def ruling(self, made: Made, faces: Faces) -> Ruling:
        now = self.describe(made._replace(rolled=made.rolled._replace(faces=faces)))
        override = Override(ChangeRoll(made.number, tuple(faces)))
        return ruled(f"a roll is changed, and the story goes on from it. {now}", override)

    def alternatives(self, made: Made) -> list[tuple[Faces, str]]:
        """One throw for each different thing that the roll could lead to straight away, in words."""
        roll, chance = made.rolled.roll, Random(0).random
        if len(roll.dice) == 1:
            throws = [[face] for face in range(1, roll.dice[0].sides + 1)]
        else:
            throws = [[1] * len(roll.dice), [die.sides for die in roll.dice]]
            throws += [roll.throw(chance) for _ in range(_THROWS)]
        alike: dict[object, list[tuple[Faces, Game[Chase]]]] = {}
        for faces in throws:
            game = self._tried(made, faces)
            entries = [entry for step in game.played for entry in step.entries] + game.begun
            events = [
                (each.kind, each.who, each.facts.get("band"), each.facts.get("how"))
                for each in entries
                if isinstance(each, Event)
            ]
            alike.setdefault(tuple(events), []).append((faces, game))
        likeliest = sorted(alike.values(), key=len, reverse=True)[:_MOST_RESULTS]
        middling = [group[len(group) // 2] for group in alike.values() if group in likeliest]
        return [(faces, self._told(made, faces, game)) for faces, game in middling] if middling[1:] else []

    def _tried(self, made: Made, faces: Faces) -> Game[Chase]:
        played = self.game.played[made.step :]
        before, entries = (
            (played[0].before, played[0].entries) if played else (self.game.state, self.game.begun)
        )
        at = next(at for at, entry in enumerate(entries) if entry is made.rolled)
        given: list[Event | Rolled | Chose] = [*entries[:at], made.rolled._replace(faces=faces)]
        game = Game(before)
        game.go_back(0, before, given)
        return game

    def _told(self, made: Made, faces: Faces, game: Game[Chase]) -> str:
        session = self.session
        lines = Narrator(session.scenario, session.settings.rules, 0).tell(game.played)
        dice = " · ".join(line.text for line in lines if line.kind == "dice")
        shown = made.rolled.roll.explain(faces)
        has_it = shown.line in dice or shown.brief in dice
        return dice if has_it else " · ".join(filter(None, (shown.line, dice)))

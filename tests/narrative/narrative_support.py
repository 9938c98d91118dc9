"""Small narrative-dice chases, played with typed faces."""

from support import Script

from chasegame.engine.game import Throw
from chasegame.engine.table import Choice
from chasegame.rules.narrative.pool import Pool

LETTERS = "ygbrpk"  # in the order of a pool's fields
GUN = {"id": "gun", "name": "gun", "damage": 3, "crit": 3, "reach": "extreme"}


def pool(letters):
    return Pool(*map(letters.count, LETTERS))


def runner(name, mode="vehicle", entry=None, **sheet):
    return {"id": name, "name": name, "mode": mode, "narrative": sheet, **(entry or {})}


def follower(name="hound", mode="vehicle", range="long", side="pursuer", **sheet):
    return runner(name, mode, {"range": range, "side": side}, **sheet)


def card(size):
    return [{"id": "cart", "name": "a cart", "kind": "barrier", "size": size, "round": 1}]


class Table(Script):
    """The fox leads. Initiative is all blanks unless it is given, so turns go in the order of the file."""

    def __init__(self, *followers, terrain="open", place=None, top=None, initiative=(), **lead):
        places = [{"id": "road", "name": "the road", "terrain": terrain, **(place or {})}]
        places.append({"id": "yard", "name": "the yard", "terrain": "tight"})
        source = {"title": "Test", "rounds": 5, "places": places, **(top or {})}
        super().__init__(
            source | {"lead": runner("fox", **lead), "pursuers": list(followers or [follower()])}
        )
        self.roll(*(initiative or [""] * len(self.scenario.cast)))

    @property
    def pool(self):
        dice = self.question.roll.check.pool
        return "".join(letter * number for letter, number in zip(LETTERS, dice, strict=True))

    @property
    def asked(self):
        assert isinstance(self.question, Choice), self.question
        return self.scenario.cast[self.question.who].id, self.question.ask

    def roll(self, *throws):
        """Each throw lists the faces that are not blank."""
        for throw in throws:
            assert isinstance(self.question, Throw), self.question
            roll, faces = self.question.roll, throw.split()
            self.feed(roll.parse(" ".join(faces + ["-"] * (len(roll.dice) - len(faces)))))
        return self

    def idle(self):
        """Skips every choice up to the next roll."""
        while isinstance(self.question, Choice):
            self.feed("pass" if "pass" in self.options else "steady")
        return self

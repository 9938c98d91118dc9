"""Small D6 chases, with dice given as totals."""

from support import Script

from chasegame.engine.game import Throw
from chasegame.modes.chase.presenter import Presenter
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Audience

GUN = {"id": "gun", "name": "gun", "damage": "4D"}
ARMED = {"skills": {"piloting": "6D", "gunnery": "6D", "shields": "6D"}, "weapons": [GUN]}


def runner(name, mode="ship", *, range=None, side=None, arrives=None, **sheet):
    keys = {"range": range, "side": side, "arrives": arrives}
    body = {"speed": "3D", "maneuverability": "2D", "hull": "3D", **sheet}
    return {"id": name, "name": name.title(), "mode": mode, "d6": body} | {k: v for k, v in keys.items() if v}


class Play(Script):
    def __init__(self, lead=None, *followers, place=None, **keys):
        places = [
            {"id": "here", "name": "here", "terrain": "close", **(place or {})},
            {"id": "there", "name": "there", "terrain": "open"},
        ]
        cast = {"lead": lead or runner("wren"), "pursuers": list(followers) or [runner("cutter")]}
        super().__init__({"title": "Test", "places": places, **cast, **keys})

    @property
    def rolling(self):
        assert isinstance(self.question, Throw), self.question
        return self.question.roll.label

    def roll(self, *totals):
        for total in totals:
            assert isinstance(self.question, Throw), self.question
            code = self.question.roll.pool.code
            assert code.least <= total <= code.most, f"{code} cannot make {total}"
            self.feed([1 + max(0, min(5, total - code.least - 5 * die)) for die in range(code.dice)])
        return self

    def plan(self, text):
        """As a script's line is read."""
        question, session = self.question, Session(Record(self.scenario, Settings("d6", 0)))
        session.game = self.game
        view = Presenter(Mode(Audience(scripted=True)), session)
        return [self.chase.command(move) for move in view.read(question, view.offers(question), text)]

    def say(self, *lines):
        for line in lines:
            self.feed(*self.plan(line))
        return self

    def note(self, option):
        move = self.question.moves[self.options.index(option)]
        return self.question.note(self.chase, move)

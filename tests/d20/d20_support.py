"""Small d20 chases. Unless a test says otherwise every bonus is +0, so a face is its own total."""

from support import Script

from chasegame.engine.game import Throw
from chasegame.engine.table import Choice

MARGINS = (-5, -4, -1, 0, 4, 5)
SAVED = 20  # a Toughness save that is made against +5 damage or less
BOW = {"id": "bow", "name": "bow", "attack": 0, "damage": 3}
CLUB = {"id": "club", "name": "club", "attack": 0, "damage": 1, "reach": "point-blank"}
_OUTSIDE_THE_SHEET = ("range", "mode", "side", "arrives")


def by_margin(failure, success, by_5):
    """Rows of a margin and what it should bring."""
    return list(zip(MARGINS, (failure, failure, failure, success, success, by_5), strict=True))


def card(kind="barrier", size="minor", round=1, **numbers):
    """A scripted obstacle, which needs no obstacle roll."""
    return {"id": f"card{round}", "name": "it", "kind": kind, "size": size, "round": round, "d20": numbers}


def place(id="here", terrain="open", **keys):
    return {"id": id, "name": id, "terrain": terrain, "cover": True, **keys}


def at(range, **keys):
    return {"range": range, **keys}


def _entrant(id, keys):
    outside = {key: keys[key] for key in _OUTSIDE_THE_SHEET if key in keys}
    sheet = {key: value for key, value in keys.items() if key not in outside}
    return {"id": id, "name": id, **outside, "d20": {"speed": 30, **sheet}}


class Run(Script):
    """The lead is "lead", and its followers are "a", "b" and so on, which is also their turn order."""

    def __init__(self, *followers, lead=None, terrain="open", initiative=None, **scene):
        pursuers = [_entrant(id, keys) for id, keys in zip("abcdef", followers, strict=False)]
        cast = {"lead": _entrant("lead", lead or {}), "pursuers": pursuers}
        super().__init__({"title": "Test", "places": [place(terrain=terrain)], **cast, **scene})
        self.feed(*initiative or range(20, 19 - len(followers), -1))

    def declare(self, **attitudes):
        """Everyone declares: Balanced, unless named."""
        assert self.asked[1] == "attitude", self.asked
        while self.asked[1] == "attitude":
            self.feed(attitudes.get(self.asked[0], "balanced"))
        return self

    def round(self, *answers):
        return self.declare().feed(*answers)

    def set(self, name, **fields):
        """Put a runner in a state that another test shows how to reach."""
        for field, value in fields.items():
            setattr(self[name], field, value)
        return self

    @property
    def asked(self):
        """Who is asked next, and for which choice or roll."""
        question = self.question
        who = self.scenario.cast[question.who].id if question.who >= 0 else ""
        if isinstance(question, Choice):
            return who, question.ask
        return who, question.roll.label

    @property
    def dc(self):
        assert isinstance(self.question, Throw), self.question
        (target,) = self.question.roll.targets
        return target.dc

    @property
    def ranges(self):
        """The followers', in the order of the file."""
        return [self.chase.runners[who].range for who in sorted(self.chase.followers)]

    @property
    def lead(self):
        return self.scenario.cast[self.chase.lead].id

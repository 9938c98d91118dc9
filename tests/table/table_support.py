"""A game master who calls for things at random."""

import tomli
from support import scenario

from chasegame.engine.game import Early
from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.modes.chase import checkpoint, saving
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.gm import joining
from chasegame.modes.gm import rulings as calls
from chasegame.modes.gm.mode import GmMode
from chasegame.modes.gm.results import Round
from chasegame.modes.gm.session import GmSession
from chasegame.modes.gm.setup import Wishes
from chasegame.modes.shown import Audience, Mistake
from chasegame.rules import readymade
from chasegame.rules.referee import referee_for
from chasegame.rules.terms import BANDS, ENDINGS, KINDS, ROLES, SIZES, TERRAINS
from chasegame.stored import Stored
from chasegame.story.shown import Track


def seated(scenario, rules, seed=1, policy="random", people=None):
    everyone = tuple(range(len(scenario.cast)))
    settings = Settings(rules, seed, -1, everyone if people is None else people, policy, policy, table=True)
    session = GmSession(Record(scenario, settings))
    session.go_on()
    return session


def any_call(session, rng):
    """Raises Refused, as a typed command may."""
    scene, pick = session.scenario, rng.choice
    who, other = pick(scene.cast).id, pick(scene.cast).id
    gauges = referee_for(session.settings.rules).gauges(pick(session.chase.runners))
    if rng.random() < 0.15 and (round := Round(session)).made:
        made = pick(round.made)
        return round.ruling(made, made.rolled.roll.throw(rng.random))
    card = pick([*(card.id for card in scene.obstacles), "none", f"{pick(SIZES)} {pick(KINDS)} a (big) log"])
    read, text = pick(
        [
            *[(calls.range_, f"{pick([who, who, 'all'])} {pick([*BANDS, 'closer', '+2'])}")] * 4,
            *[(calls.damage, f"{who} {pick([*gauges, ''])} {pick(['1', '+2', '-1', '0', '9'])}")] * 3,
            (calls.damage, f"{who} {pick(['none', 'none', 'disabled'])}"),
            (calls.terrain, f"{pick(TERRAINS)} {pick(['', 'cover', 'no cover'])}"),
            (calls.place, pick(scene.places).id),
            *[(calls.obstacle, f"{pick(['', 'now ', 'next '])}{card}")] * 2,
            (joining.add, f"{pick([who, pick([*readymade.runners()])])} {pick(BANDS)} {pick(ROLES)}"),
            *[(calls.remove, who)] * 2,
            (calls.order, f"{who} {pick(['first', 'last', f'before {other}'])}"),
            (calls.outside, f"Wen{pick(['', f' before {who}'])}"),
            (pick([calls.person, calls.computer]), who),
            (calls.dice, pick(["manual", "players", "auto"])),
            (calls.end, pick(ENDINGS)) if rng.random() < 0.3 else (calls.rounds, pick(["+1", "-1", "3"])),
        ]
    )
    return read(session, text)


def try_any(session, rng):
    """Whether an override was made."""
    try:
        session.override(*any_call(session, rng))
    except Refused:
        return False
    return True


def answer_any(session, rng):
    question = session.question
    if question is None:
        session.play_round()
    else:
        session.answer(
            rng.choice(question.moves) if isinstance(question, Choice) else question.roll.throw(rng.random)
        )
    session.go_on()


class Sat:
    """A table that takes typed lines. With `live`, it is as if at a terminal."""

    def __init__(self, scene, rules="d20", people="all", seed=1, live=True, dice="players", level="rookie"):
        scene = scenario(scene) if isinstance(scene, str | dict) else scene
        self.mode = GmMode(Audience(live=live), Wishes(scene, rules, people, None, seed, level, dice))
        self.prompt, self.shown, self.lines = self.mode.prompt(), [], 0

    @property
    def session(self):
        return self.mode.session

    @property
    def chase(self):
        return self.session.chase

    def __getitem__(self, name):
        return self.session.runner(next(each for each, own in self.session.people.items() if own[0] == name))

    def attempt(self, line):
        """The mistake, if it is one."""
        self.mode.shown.clear()
        self.mode.take(line)
        self.prompt, self.shown, self.lines = self.mode.prompt(), self.mode.shown[:], self.lines + 1
        return " ".join(each.text for each in self.shown if isinstance(each, Mistake))

    def type(self, *lines):
        for line in lines:
            assert not (mistake := self.attempt(line)), f"{line}: {mistake}"
        return self

    def until(self, ask):
        for _ in range(40):
            if self.prompt.ask == ask:
                return self
            self.type("")
        raise AssertionError(f"{ask} was never asked")

    @property
    def said(self):
        """In answer to the last line, with the next prompt."""
        shown = [
            each.sentence if isinstance(each, Track) else getattr(each, "text", "") for each in self.shown
        ]
        return "\n".join([*shown, *self.prompt.context, self.prompt.label])

    @property
    def ranges(self):
        return {
            self.session.scenario.cast[who].id: self.chase.runners[who].range for who in self.chase.followers
        }


def state(session):
    """Comparable between a game and its loaded copy, whose scenario is made of other objects."""
    chase, question = session.chase, session.game.question
    resting = chase.copy()
    resting.drop(lambda rule, who: True)
    for runner in resting.runners:
        runner.rank = runner.rank if runner.in_chase else 0
    return (
        checkpoint.dump(resting),
        [(rule, who) for rule, who, _ in chase.coming],
        (chase.ending and chase.ending[:4], chase.obstacle and chase.obstacle.id, chase.scenario.rounds),
        ([*session.people.values()], [thing.id for thing in chase.scenario.things]),
        question if isinstance(question, Choice) else question and (question.who, question.roll.label),
        [each for each in session.game.waiting if isinstance(each, Early)],
        (session.settings, session.throwing, session.outsiders, session.dice.at, session.luck.at),
        [line[:2] for line in session.record.lines],
    )


def loaded(session):
    return GmSession(saving.read(Stored(tomli.loads(saving.Writer().tables(session.record)), "")))


FOUR = [
    {"use": model, "id": name.lower(), "name": name}
    for model, name in (("thief", "Sable"), ("bruiser", "Brin"), ("courier", "Wyn"), ("guard", "Odo"))
]
PARTY = {"id": "party", "name": "the party", "members": FOUR}


def lane(**keys):
    """With no cover and no obstacles, so that the lead just runs."""
    places = [{"id": name, "name": f"the {name}", "terrain": "close"} for name in ("lane", "yard")]
    return {"title": "Lane", "rounds": 9, "lead": {"use": "thief"}, "pursuers": FOUR, "places": places} | keys

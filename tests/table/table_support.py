"""A game master who calls for things at random."""

from chasegame.engine.table import Choice
from chasegame.errors import Refused
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.gm import rulings as calls
from chasegame.modes.gm.results import Round
from chasegame.modes.gm.session import GmSession
from chasegame.rules import readymade
from chasegame.rules.referee import referee_for
from chasegame.rules.terms import BANDS, ENDINGS, KINDS, ROLES, SIZES, TERRAINS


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
            (calls.add, f"{pick([who, pick([*readymade.runners()])])} {pick(BANDS)} {pick(ROLES)}"),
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

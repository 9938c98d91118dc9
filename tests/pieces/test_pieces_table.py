"""A game master's overrides among set pieces."""

import random

import pytest
from generated import assert_legal
from generated_pieces import generate_pieces
from pieces_faults import reloaded
from pieces_support import data, every_set, runner, stunt
from support import scenario

from chasegame.engine.table import NOBODY, Choice
from chasegame.errors import Refused
from chasegame.modes.chase import saving
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.gm import joining, rulings
from chasegame.modes.gm.session import GmSession
from chasegame.rules import readymade
from chasegame.rules.terms import BANDS, ROLES
from chasegame.scenario.loader import from_data


def seated(scene, rules, seed=1):
    people = tuple(range(len(scene.cast)))
    session = GmSession(Record(scene, Settings(rules, seed, NOBODY, people, "random", "random", table=True)))
    session.go_on()
    return session


def rule(session, read, text):
    session.override(*read(session, text))
    session.go_on()


def answer(session, rng):
    if (question := session.question) is None:
        session.play_round()
    else:
        session.answer(
            rng.choice(question.moves) if isinstance(question, Choice) else question.roll.throw(rng.random)
        )
    session.go_on()


@every_set
def test_an_added_runner_has_the_files_skills_and_its_models_stunts_and_is_in_the_data(rules):
    bob = runner("bob", d20={"skills": {"juggling": 3}}, stunts=[stunt(spends="pot")])
    keys = {"skills": "juggling", "things": [{"id": "pot", "start": 1}], "pursuers": [bob]}
    session = seated(scenario(data(**keys)), rules)
    rule(session, joining.add, "bob long")
    rule(session, rulings.rounds, "9")
    for made in (
        session.scenario,
        reloaded(session, GmSession).scenario,
        from_data("again", session.scenario.data),
    ):
        assert (made.rounds, [(each.id, len(each.stunts)) for each in made.pursuers]) == (
            9,
            [("bob", 1), ("bob2", 1)],
        )


@pytest.mark.parametrize("tricks", [False, True])
def test_an_added_ready_made_brings_tricks_only_where_the_scenario_has_them(tricks):
    session = seated(scenario(data(tricks=tricks)), "d20")
    rule(session, joining.add, "guard")
    assert bool(session.scenario.cast[-1].stunts) == tricks


@every_set
def test_overrides_among_random_set_pieces_stay_legal_and_load_alike(rules):
    added = 0
    for seed in range(12):
        rng = random.Random(seed)
        session = seated(generate_pieces(rules, rng, most_followers=2), rules, seed)
        while not session.chase.ending:
            who = rng.choice(session.scenario.cast).id
            calls = [
                (joining.add, f"{rng.choice([who, rng.choice([*readymade.runners()])])} {rng.choice(ROLES)}"),
                (rulings.range_, f"{who} {rng.choice(BANDS)}"),
                (rulings.remove, who),
            ]
            try:
                rule(session, *rng.choice(calls)) if rng.random() < 0.08 else answer(session, rng)
            except Refused:
                continue
            if session.chase.round:
                assert_legal(session.chase)
            question = session.game.question
            assert not isinstance(question, Choice) or not session.chase.runners[question.who].hazard
        again = reloaded(session, GmSession)
        assert not again.cut_short and again.chase.ending[:4] == session.chase.ending[:4]
        assert saving.rounds(again.record) == saving.rounds(session.record)
        assert again.chase.world.counts == session.chase.world.counts
        added += len(session.scenario.cast) - len(session.record.scenario.cast)
    assert added

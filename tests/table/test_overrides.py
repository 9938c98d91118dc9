"""No override, at any point of any chase, leaves it illegal; and each one saves, loads and undoes."""

import os
import random

import pytest
from generated import assert_legal, generate
from table_support import answer_any, loaded, seated, state, try_any

from chasegame.analysis.estimate import FEATURES
from chasegame.analysis.study import Findings
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase import checkpoint
from chasegame.modes.chase.export import markdown
from chasegame.modes.chase.offers import offer
from chasegame.modes.chase.review import Coach
from chasegame.modes.chase.why import why
from chasegame.modes.gm import board
from chasegame.modes.gm.results import Round
from chasegame.rules import sets
from chasegame.rules.referee import referee_for
from chasegame.rules.terms import GONE, IN
from chasegame.stored import Stored

CHASES = int(os.environ.get("TABLE_CHASES", 10))  # for each rule set; raise it for a longer search


def check(session):
    chase, referee = session.chase, referee_for(session.settings.rules)
    if chase.round:
        assert_legal(chase)
        asked = session.game.question
        assert not asked or asked.who == NOBODY or chase.runners[asked.who].status != GONE
    assert len(chase.runners) == len(chase.scenario.cast)
    for runner in chase.runners:
        for gauge in referee.gauges(runner).values() if runner.status == IN and not runner.disabled else ():
            assert gauge.least <= getattr(runner, gauge.field) <= gauge.most
    if chase.round and chase.resting and not chase.ending:
        # Nothing that lasts a round may be left over, and the next round must be able to start.
        assert chase.round < chase.scenario.rounds
        assert all(
            chase.runners[who].band in chase.rules.bands
            for who in chase.followers
            if chase.runners[who].in_chase
        )
        restored = checkpoint.restore(chase.scenario, chase.rules.name, Stored(checkpoint.dump(chase), ""))
        assert repr(restored.key()[: len(chase.runners)]) == repr(chase.key()[: len(chase.runners)])
    assert board.coming(session) and board.order(session, chase)


@pytest.mark.parametrize("rules", sets.forms())
def test_random_overrides_keep_a_chase_legal_and_can_be_undone_and_loaded(rules):
    kinds = set()
    for seed in range(CHASES):
        rng = random.Random(seed)
        session = seated(generate(rules, rng), rules, seed)
        for turn in range(5000):
            if session.chase.ending:
                break
            if turn > 60 or rng.random() < 0.5:
                answer_any(session, rng)
            else:
                before = state(session)
                if not try_any(session, rng):
                    assert state(session) == before
                    continue
                session.go_on()
                check(session)
                kinds.add(type(session.overrides[-1].what))
                if rng.random() < 0.25:
                    assert session.undo() and state(session) == before
                elif rng.random() < 0.1:
                    assert state(loaded(session)) == state(session)
            check(session)
        assert session.chase.ending and state(loaded(session)) == state(session)
    assert len(kinds) >= 14


@pytest.mark.parametrize("rules", sets.forms())
def test_the_opponents_odds_why_review_and_export_work_across_overrides(rules):
    for seed in range(max(1, CHASES // 10)):
        rng = random.Random(seed)
        session = seated(generate(rules, rng), rules, seed, "seasoned", people=(0,))
        for _ in range(20):
            if not session.chase.ending and try_any(session, rng):
                session.go_on()
            if isinstance(choice := session.question, Choice):
                odds = offer(session, session.chase, choice, rng.choice(choice.moves)).odds
                assert all(sum(each.values()) == 1 for each in odds.ranges.values())
            if (round := Round(session)).made:
                assert len(round.alternatives(rng.choice(round.made))) != 1
            assert why(session)
            if not session.chase.ending:
                answer_any(session, rng)
        session.study.findings = Findings(fits={session.matchup(0).name: [0.1] * FEATURES})
        assert len(Coach(session).review().chart) > 1
        made = [line for line in session.record.lines if line.kind == "override"]
        assert markdown(loaded(session).record.lines).count("> *Override: ") == len(made)

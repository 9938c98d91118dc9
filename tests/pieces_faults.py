"""Hunts for faults in random set pieces. tests/pieces runs a few, and benchmarks/faults.py many."""

import tomli
from generated import assert_legal

from chasegame.engine.sampling import Sampling
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase import checkpoint, saving
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import GONE, OUT
from chasegame.rules.world import outfit
from chasegame.stored import Stored

MOST_STEPS_A_ROUND = 3000


def play_checked(scene, rules, rng, greedy=False):
    """Random play, checked after every step. A `greedy` player takes every stunt that it is offered."""
    chase = Chase(scene, rule_set(rules))

    def choose(who, menu, moves, seat):
        runner = chase.runners[who]
        assert len(set(moves)) == len(moves) and runner.status != GONE and not runner.hazard
        return rng.choice([move for move in moves if greedy and move.verb == "stunt"] or moves)

    table, steps = Sampling(rng.random, choose), 0
    while not chase.ending:
        chase.step(table)
        steps = 0 if chase.resting else steps + 1
        assert steps < MOST_STEPS_A_ROUND, "a turn that never ends"
        assert_legal(chase)
        if chase.resting:
            _assert_at_rest(chase)
    return chase


def _assert_at_rest(chase):
    scene, rules = chase.scenario, chase.rules.name
    for who, runner in enumerate(chase.runners):
        assert runner.sheet.in_party or (runner.sheet, runner.mode) == outfit(
            scene, rules, who, chase.world.held
        )
        assert not runner.hazard or (runner.status != OUT and (who == chase.lead or not runner.injury()))
    if not chase.ending:
        assert chase.pursued() and chase.round < scene.rounds
        restored = checkpoint.restore(scene, rules, Stored(checkpoint.dump(chase), ""))
        assert _essence(restored) == _essence(chase)


def _essence(chase):
    """What a runner who is gone was in the middle of is not saved."""
    runners = [(each.status, each.due) if each.status == GONE else each.values() for each in chase.runners]
    return runners, chase.key()[len(runners) :]


def reloaded(session, kind=Session):
    return kind(saving.read(Stored(tomli.loads(saving.Writer().tables(session.record)), "")))


def story_of(scene, rules, seed, rng, saves):
    """The whole record of a game that people play at random, with or without a save after every answer."""
    people = tuple(range(len(scene.cast)))
    settings = Settings(rules, seed, rng.choice((NOBODY, *people)), people, "random", "random", manual=True)
    session = Session(Record(scene, settings))
    session.advance()
    while question := session.question:
        if isinstance(question, Choice):
            session.answer(rng.choice(question.moves))
        else:
            session.roll_for_me()
        session.advance()
        if saves:
            session = reloaded(session)
            assert not session.cut_short
    return saving.rounds(session.record)

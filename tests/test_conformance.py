"""What every rule set must do, whatever its rules."""

import random
from dataclasses import fields

import pytest
from generated import full_sample, generate, play_at_random, questions
from support import scenario

from chasegame import rulebook
from chasegame.analysis.simulation.bench import Bench
from chasegame.engine.branching import Branching
from chasegame.engine.game import Event, Rolled
from chasegame.modes.chase import checkpoint, situation
from chasegame.modes.chase.offers import offer
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.stored import Stored
from chasegame.story import stock
from chasegame.wording import wording

pytestmark = pytest.mark.parametrize("rules", sets.forms())


def test_random_play_of_generated_scenarios_ends_legally(rules):
    rng, endings = random.Random(1), set()
    for _ in range(120):
        scene = generate(rules, rng)
        endings |= {play_at_random(scene, rules, rng).ending.kind for _ in range(4)}
    assert endings == {"escaped", "outlasted", "caught", "wrecked"}


def test_a_choice_comes_before_its_step_changes_anything(rules):
    rng = random.Random(2)
    for _ in range(15):
        for game in questions(generate(rules, rng), rules, rng):
            seen = []

            def consider(chase, choice, seen=seen):
                seen.append((chase.rewound().key(), chase.rules.autopilot(chase, choice)))
                return choice.moves[:1]

            Branching(consider, rough=True).unfold(game.state, lambda *_: None, lambda *_: None)
            assert set(seen) == {(game.state.key(), game.state.rules.autopilot(game.state, game.question))}


def test_copy_and_key_cover_every_field(rules):
    chase = next(questions(scenario(full_sample(rules)), rules, random.Random(3))).state
    for name in set(Chase.__slots__) - {"runners", "_queue", "_mark"}:
        twin = chase.copy()
        setattr(twin, name, marker := object())
        assert getattr(twin.copy(), name) is marker
        assert (twin.key() != chase.key()) == (
            name not in ("scenario", "rules", "followers", "premise", "_doing")
        )
    for slot in fields(chase.runners[0]):
        twin = chase.copy()
        setattr(twin.runners[1], slot.name, object())
        assert twin.copy().key() == twin.key() != chase.key()


def test_a_checkpoint_holds_the_whole_state(rules):
    rng = random.Random(4)
    for _ in range(30):
        scene = generate(rules, rng)
        *_, game = (None, *questions(scene, rules, rng))
        for step in game.played if game else ():
            if step.before.resting:
                assert (
                    checkpoint.restore(scene, rules, Stored(checkpoint.dump(step.before), "")).key()
                    == step.before.key()
                )


def test_every_question_event_and_roll_has_its_words(rules):
    rng, book, words = random.Random(5), rulebook.entries(rules), wording(rules)
    assert {maneuver.rule for maneuver in words.moves.values()} <= set(rulebook.topics(rules))
    assert {event.rule for event in stock.events(rules).values()} <= {"", *book}
    assert {event for stake in words.stakes.values() for event in stake.events} <= set(stock.events(rules))
    for number in range(12):
        made = generate(rules, rng)
        session, game = Session(Record(made, Settings(rules, number))), None
        for game in questions(made, rules, rng):
            chase, choice = game.state, game.question
            assert choice.ask in words.asks
            for verb in set(words.moves) - {move.verb for move in choice.moves}:
                assert chase.rules.refusal(chase, choice, verb).endswith(".")
            if rng.random() < 0.15:
                offers = [offer(session, chase, choice, move) for move in choice.moves]
                assert len({option.command for option in offers}) == len(offers)
                assert all(
                    sum(each.values()) == 1 for option in offers for each in option.odds.ranges.values()
                )
                shown = situation.status(session, chase) + situation.warnings(session, chase)
                assert "$" not in " ".join(shown + situation.intentions(session, chase, choice.who))
        for entry in (entry for step in (game.played if game else ()) for entry in step.entries):
            if isinstance(entry, Event):
                assert entry.kind in stock.events(rules)
            elif isinstance(entry, Rolled):
                assert {item.rule for item in entry.roll.explain(entry.faces).items} <= {"", *book}


@pytest.mark.parametrize("policies", [("random", "rookie"), ("autopilot", "seasoned")])
def test_a_simulated_seed_replays_in_play(rules, policies):
    made = generate(rules, random.Random(9))
    bench = Bench(made, rules)
    for seed in range(12):
        tally = bench.play(*policies, range(seed, seed + 1))
        session = Session(Record(made, Settings(rules, seed, lead=policies[0], pursuers=policies[1])))
        session.advance()
        assert (tally.endings, tally.lengths) == ({session.chase.ending.kind: 1}, {session.chase.round: 1})

"""What every rule set must do, whatever its rules."""

import random
from collections import defaultdict
from dataclasses import fields
from fractions import Fraction
from functools import cache
from math import prod

import pytest
from generated import full_sample, generate, play_at_random
from support import scenario

from chasegame import rulebook
from chasegame.engine.branching import Branching, Fork
from chasegame.engine.dice import Roll
from chasegame.engine.game import Choice, Event, Game, Rolled
from chasegame.odds import odds
from chasegame.play import checkpoint, situation
from chasegame.play.offers import offer
from chasegame.play.record import Record, Settings
from chasegame.play.session import Session
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.simulation.bench import Bench
from chasegame.stored import Stored
from chasegame.story import stock
from chasegame.wording import wording

pytestmark = pytest.mark.parametrize("rules", sets.forms())


def questions(scene, rules, rng):
    """Plays at random, and yields the game at each choice."""
    game = Game(Chase(scene, sets.rule_set(rules)))
    while not game.state.ending:
        if game.question is None:
            game.proceed()
        elif isinstance(game.question, Choice):
            yield game
            game.answer(rng.choice(game.question.moves))
        else:
            game.answer(game.question.roll.throw(rng.random))


def test_random_play_of_generated_scenarios_ends_legally(rules):
    rng, endings = random.Random(1), set()
    for _ in range(120):
        scene = generate(rules, rng).scene
        endings |= {play_at_random(scene, rules, rng).ending for _ in range(4)}
    assert endings == {"escaped", "outlasted", "caught", "wrecked"}


def test_a_choice_comes_before_its_step_changes_anything(rules):
    rng = random.Random(2)
    for _ in range(15):
        for game in questions(generate(rules, rng).scene, rules, rng):
            seen = []

            def consider(chase, who, ask, moves, seen=seen):
                seen.append((chase.rewound().key(), chase.rules.autopilot(chase, who, ask, moves)))
                return moves[:1]

            Branching(consider, rough=True).unfold(game.state, lambda *_: None, lambda *_: None)
            assert set(seen) == {(game.state.key(), game.state.rules.autopilot(game.state, *game.question))}


def test_copy_and_key_cover_every_field(rules):
    chase = next(questions(scenario(full_sample(rules)).scene, rules, random.Random(3))).state
    for name in set(Chase.__slots__) - {"runners", "queue"}:
        twin = chase.copy()
        setattr(twin, name, marker := object())
        assert getattr(twin.copy(), name) is marker
        assert (twin.key() != chase.key()) == (name not in ("scene", "rules", "followers", "doing"))
    for slot in fields(chase.runners[0]):
        twin = chase.copy()
        setattr(twin.runners[1], slot.name, object())
        assert twin.copy().key() == twin.key() != chase.key()


def test_a_checkpoint_holds_the_whole_state(rules):
    rng = random.Random(4)
    for _ in range(30):
        scene = generate(rules, rng).scene
        *_, game = (None, *questions(scene, rules, rng))
        for step in game.played if game else ():
            if not step.before.queue:
                assert (
                    checkpoint.restore(scene, rules, Stored(checkpoint.dump(step.before), "")).key()
                    == step.before.key()
                )


def test_every_question_event_and_roll_has_its_words(rules):
    rng, book, words = random.Random(5), rulebook.entries(rules), wording(rules)
    assert {maneuver.rule for maneuver in words.moves.values()} <= set(rulebook.topics(rules))
    assert {event.rule for event in stock.events(rules).values()} <= {"", *book}
    assert set(words.stakes) <= set(stock.events(rules))
    for number in range(12):
        made = generate(rules, rng)
        session, game = Session(Record(made, Settings(rules, number))), None
        for game in questions(made.scene, rules, rng):
            chase, choice = game.state, game.question
            assert choice.ask in words.asks
            for verb in set(words.moves) - {move.verb for move in choice.moves}:
                assert session.guide.refusal(chase, choice, verb) in words.refusals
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


class TooMany(Exception):
    pass


@cache
def every_face(roll):
    if prod(die.sides for die in roll.dice) > 8000:
        raise TooMany
    return Roll.count(roll)


class BruteForce(Branching):
    """Reads every face of every die, with all the followers together."""

    def roll(self, who, roll):
        spread = every_face(roll)
        return spread[self._turn(Fork(len(spread), spread))][0]


def brute_force(chase, choice, move):
    until, first = chase.rules.horizon(choice.ask), [move]
    table = BruteForce(lambda chase, *asked: first or [chase.rules.autopilot(chase, *asked)])
    start = chase.copy()
    start.whole = False
    if until is None:
        del start.queue[:-1]

    def weigh(fork, branches):
        whole = sum(weight for _, weight in fork.spread)
        pairs = zip(fork.spread, branches, strict=True)
        return [(state, part * weight / whole) for (_, weight), paths in pairs for state, part in paths]

    found = {who: defaultdict(Fraction) for who in chase.followers}
    states, budget = {None: (start, Fraction(1))}, 4000
    while states:
        onward = {}
        for state, chance in states.values():
            for after, part in table.unfold(state, lambda after, _: [(after, Fraction(1))], weigh):
                if (budget := budget - 1) < 0:
                    raise TooMany
                if after.ending or (after.queue[-1][0] is until if after.queue else until is None):
                    for who, ranges in found.items():
                        ended = after.ending in ("caught", "wrecked")
                        ranges[after.ending if ended else after.runners[who].range] += chance * part
                else:
                    onward[after.key()] = after, onward.get(after.key(), (0, 0))[1] + chance * part
        states = onward
        first.clear()
    return found


def test_shown_odds_equal_brute_force(rules):
    rng, checked = random.Random(6), defaultdict(int)
    for _ in range(60):
        scene = generate(rules, rng).scene
        for game in questions(scene, rules, rng) if len(scene.pursuers) <= 2 else ():
            move = rng.choice(game.question.moves)
            if checked[move.verb] >= 4:
                continue
            try:
                expected = brute_force(game.state, game.question, move)
            except TooMany:
                checked[move.verb] += 0.5
                continue
            shown = odds(game.state, game.question, move).ranges
            if len(shown) > 1 and shown != expected and any("caught" in each for each in expected.values()):
                # Where everyone moves at once, a follower's odds count its own catch and not another's.
                assert all(each.get("caught", 0) <= expected[who]["caught"] for who, each in shown.items())
                continue
            assert shown == expected, move
            checked[move.verb] += 1
            checked["all"] += 1
    assert checked["all"] >= 15


@pytest.mark.parametrize("policies", [("random", "rookie"), ("autopilot", "seasoned")])
def test_a_simulated_seed_replays_in_play(rules, policies):
    made = generate(rules, random.Random(9))
    bench = Bench(made.scene, rules)
    for seed in range(12):
        tally = bench.play(*policies, range(seed, seed + 1))
        session = Session(
            Record(made, Settings(rules, seed, lead=policies[0], pursuers=policies[1])), bench.opponents
        )
        session.advance()
        assert (tally.endings, tally.lengths) == ({session.chase.ending: 1}, {session.chase.round: 1})

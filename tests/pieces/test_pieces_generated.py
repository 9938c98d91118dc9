"""Random set pieces. benchmarks/faults.py runs the same checks on many more."""

import random

import pytest
from generated_pieces import generate_pieces
from pieces_faults import play_checked, story_of

from chasegame.rules import sets
from chasegame.rules.terms import ENDINGS

pytestmark = pytest.mark.parametrize("rules", sets.forms())


def test_random_play_ends_legally_and_every_round_can_be_saved(rules):
    rng, endings, named = random.Random(1), set(), 0
    for _ in range(50):
        scene = generate_pieces(rules, rng)
        for greedy in (False, True) * 2:
            ending = play_checked(scene, rules, rng, greedy).ending
            endings.add(ending.kind)
            named += bool(ending.named)
    assert endings == set(ENDINGS) and named > 10


def test_a_save_after_every_answer_makes_the_same_game(rules):
    for seed in range(3):
        scene = generate_pieces(rules, random.Random(seed), most_followers=2)
        saved, unbroken = (story_of(scene, rules, seed, random.Random(seed), each) for each in (True, False))
        assert saved == unbroken


def test_the_story_leaves_no_placeholder_unfilled(rules):
    for seed in range(30):
        rng = random.Random(seed)
        assert "$" not in "".join(story_of(generate_pieces(rules, rng), rules, seed, rng, saves=False))

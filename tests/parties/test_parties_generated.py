"""Random parties."""

import copy
import random

import pytest
from generated import generated_data, questions
from generated_parties import generate_party
from pieces_faults import play_checked, story_of
from support import scenario

from chasegame.analysis.judge import Sight
from chasegame.analysis.opponent import Opponents
from chasegame.engine.game import Rolled
from chasegame.engine.sampling import Sampling
from chasegame.engine.table import NOBODY, Choice
from chasegame.modes.chase import situation
from chasegame.modes.chase.offers import offer
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.rules import sets
from chasegame.rules.chase import Chase
from chasegame.rules.narrative.spending import at_nearest_band
from chasegame.rules.parties.state import LEFT, STOOD, TAKEN
from chasegame.rules.ruleset import rule_set
from chasegame.rules.terms import ENDINGS
from chasegame.wording import wording

pytestmark = pytest.mark.parametrize("rules", sets.forms())


def test_random_play_ends_legally_and_every_round_can_be_saved(rules):
    rng, endings, fates = random.Random(1), set(), set()
    for number in range(50):
        scene = generate_party(rules, rng, pieces=bool(number % 2))
        for greedy in (False, True):
            chase = play_checked(scene, rules, rng, greedy)
            endings.add(chase.ending.kind)
            fates |= {part.fate for part in chase.party.parts}
    assert endings == set(ENDINGS) and fates == {"", LEFT, STOOD, TAKEN}


def test_a_save_after_every_answer_makes_the_same_game(rules):
    for seed in range(3):
        scene = generate_party(rules, random.Random(seed), most=3)
        saved, unbroken = (story_of(scene, rules, seed, random.Random(seed), each) for each in (True, False))
        assert saved == unbroken


def test_the_story_leaves_no_placeholder_unfilled(rules):
    for seed in range(15):
        rng = random.Random(seed)
        assert "$" not in "".join(story_of(generate_party(rules, rng), rules, seed, rng, saves=False))


def test_every_question_has_its_words_and_every_roll_its_member(rules):
    rng, named = random.Random(2), 0
    for number in range(12):
        made, game = generate_party(rules, rng, pieces=bool(number % 2), most=3), None
        session = Session(Record(made, Settings(rules, number)))
        for game in questions(made, rules, rng):
            chase, choice = game.state, game.question
            for verb in set(wording(rules).moves) - {move.verb for move in choice.moves}:
                assert choice.menu.standing or chase.rules.refusal(chase, choice, verb).endswith(".")
            if not choice.who and rng.random() < 0.15:
                offers = [offer(session, chase, choice, move) for move in choice.moves]
                assert len({each.command for each in offers}) == len(offers)
                assert all(
                    sum(ranges.values()) == 1 for each in offers for ranges in each.odds.ranges.values()
                )
                assert "$" not in " ".join(situation.status(session, chase))
        for entry in (entry for step in (game.played if game else ()) for entry in step.entries):
            if isinstance(entry, Rolled):
                assert bool(entry.roll.member) == (entry.who == 0)
                assert entry.who or entry.roll.label.startswith(f"{made.called[entry.roll.member]}'s ")
                named += not entry.who
    assert named > 50


def test_the_opponents_weigh_any_position(rules):
    rng, weighed = random.Random(3), 0
    for number in range(3):
        made = generate_party(rules, rng, pieces=False, most=3)
        made = scenario(made.data | {"pursuers": made.data["pursuers"][:2], "rounds": 3, "obstacles": []})
        opponents = Opponents(made, rules)
        for game in questions(made, rules, rng):
            chase, choice = game.state, game.question
            assert opponents.choose(("rookie", "seasoned", "ace")[number], chase, choice, 0.5) in choice.moves
            first = choice._replace(moves=choice.moves[-1:])
            assert 0 <= opponents.judge.worths(chase, first, Sight.FAR, pack=True)[0] <= 1
            weighed += 1
    assert weighed > 10


class Diary(Sampling):
    """Notes every throw and event as far as the first catch of the lead or injury to it."""

    def __init__(self, chase, seed):
        super().__init__(random.Random(seed).random, None)
        self.chase, self.luck, self.notes = chase, random.Random(seed), []
        while not (chase.ending or chase.members_lost() or self._hurt() or self._reached()):
            before = len(self.notes)
            chase.step(self)
        if not chase.ending or chase.ending.kind in ("caught", "wrecked") or self._hurt():
            self.notes[before:] = [note for note in self.notes[before:] if isinstance(note, list)]

    def _reached(self):
        """Under narrative dice that is the catch, though the other symbols come first."""
        return self.chase.rules.name == "narrative" and self.chase.round and at_nearest_band(self.chase)

    def _hurt(self):
        lead, party = self.chase.runners[0], self.chase.party
        return (
            lead.injury()
            or lead.disabled
            or (party and any(any(part.harm) or part.down for part in party.parts))
        )

    def roll(self, who, roll):
        self.notes.append([who, *(faces := roll.throw(self.chance))])
        return roll.read(faces)

    def choose(self, who, menu, moves, seat):
        moves = [move for move in moves if move.verb != "stand"]
        if menu.standing or not moves[1:]:
            return moves[0]
        habit = self.chase.rules.autopilot(self.chase, Choice(who, menu, moves, seat))
        return self.luck.choice([habit, self.luck.choice(moves)])

    def tell(self, kind, who, other=NOBODY, **facts):
        if not kind.startswith("fate"):
            self.notes.append((kind, who, other))


def test_a_party_of_equals_runs_as_one_of_them_until_the_first_catch_or_injury(rules):
    rng, compared = random.Random(4), 0
    for seed in range(60):
        data = copy.deepcopy(generated_data(rules, rng)) | {"catch": rng.choice(("hold", "board"))}
        one = data["lead"] | {
            "mode": rng.choice(("foot", "mount")),
            rules: data["lead"][rules] | {"crew": []},
        }
        members = [one | {"id": f"m{at}", "name": f"M{at}"} for at in range(rng.randint(2, 8))]
        leads = one, {"id": one["id"], "name": "the band", "members": members}
        alone, together = (
            Diary(Chase(scenario(data | {"lead": each}), rule_set(rules)), seed) for each in leads
        )
        assert alone.notes == together.notes
        compared += len(alone.notes)
    assert compared > 1500

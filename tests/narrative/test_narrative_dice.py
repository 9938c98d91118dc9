import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from narrative_support import pool

from chasegame.engine.dice import Roll, tally
from chasegame.errors import Refused
from chasegame.rules.narrative import contest, dice
from chasegame.rules.narrative.checks import by_speed_and_size
from chasegame.rules.narrative.counting import nets
from chasegame.rules.narrative.pool import skill_dice

# Written out again, as successes, advantage, Triumphs and Despairs, so as not to lean on the code under test.
O, S, A, F, T = (icepool.Vector((*pair, 0, 0)) for pair in ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)))  # noqa: E741
TRIUMPH, DESPAIR = icepool.Vector((1, 0, 1, 0)), icepool.Vector((-1, 0, 0, 1))
DICE = {
    "b": [O, O, S, S + A, A + A, A],
    "k": [O, O, F, F, T, T],
    "g": [O, S, S, S + S, A, A, S + A, A + A],
    "p": [O, F, F + F, T, T, T, T + T, F + T],
    "y": [O, S, S, S + S, S + S, A, S + A, S + A, S + A, A + A, A + A, TRIUMPH],
    "r": [O, F, F, F + F, F + F, T, T, F + T, F + T, T + T, T + T, DESPAIR],
}


def check(letters):
    return dice.Check("Piloting", dice.Term(pool(letters), "a test", "skill"))


def shares(weighted):
    ways = Counter()
    for result, weight in weighted:
        ways[result] += weight
    return {result: Fraction(weight, ways.total()) for result, weight in ways.items()}


def joint(lead, follower, view):
    """The chance of each pair of symbols, with the follower's result."""
    found = Counter()
    for (shown, pace), chance in shares(getattr(contest.SetsPace(check(lead)), view)).items():
        for (own, result, _), part in shares(getattr(contest.KeepsPace(check(follower), pace), view)).items():
            found[shown, own, result] += chance * part
    return found


@pytest.mark.parametrize(
    ("letters", "chance"),
    [
        ("b", "1/3"), ("yr", "25/72"), ("gp", "11/32"), ("ggpp", "891/2048"), ("ygpp", "257/512"),
        ("yypp", "217/384"), ("yygpp", "6455/9216"),
    ],
)  # fmt: skip
def test_chance_of_success(letters, chance):
    assert shares(dice.Task(check(letters), 1).outcomes)[1] == Fraction(chance)


@pytest.mark.parametrize("view", ["outcomes", "outcomes_to_horizon"])
@pytest.mark.parametrize(
    ("one", "other", "figures"),
    [("yyg", "ygg", (0.542857, 0.406199, 0.050944)), ("ggpp", "ggpp", (0.330110, 0.330110, 0.339779))],
)
def test_chance_to_win_lose_and_draw(one, other, figures, view):
    found = shares((result, chance) for (_, _, result), chance in joint(other, one, view).items())
    results = (contest.WIN, contest.LOSE, contest.DRAW)
    assert [float(found[result]) for result in results] == pytest.approx(figures, abs=5e-7)


@pytest.mark.parametrize("letters", ["", *"bkgpyr", "yygbrrpk", "ggg" + "b" * 12 + "k" * 11])
def test_distributions_match_icepool(letters):
    theirs = sum((icepool.Die(DICE[letter]) for letter in letters), start=icepool.Die([O]))
    assert shares(nets(pool(letters))) == shares((tuple(net), ways) for net, ways in theirs.items())


def test_contest_odds_match_every_throw():
    lead, follower = contest.SetsPace(check("yr")), check("ybr")
    found = Counter()
    for (shown, pace), ways in Roll.count(lead):
        for (own, result, _), more in Roll.count(contest.KeepsPace(follower, pace)):
            found[shown, own, result] += ways * more
    assert joint("yr", "ybr", "outcomes") == shares(found.items())


def test_outline_is_exact_for_the_move_and_for_collisions():
    def merged(view):
        weighted = joint("ygrrp", "yybrk", view).items()
        return shares(
            ((lead.despairs > 0, own.despairs > 0, result), p) for (lead, own, result), p in weighted
        )

    assert merged("outcomes_to_horizon") == merged("outcomes")


def test_sampling_reads_the_same_faces_as_play():
    roll = contest.SetsPace(check("yygbrrpk"))
    for seed in range(300):
        assert roll.sample(random.Random(seed).random) == roll.read(roll.throw(random.Random(seed).random))


@pytest.mark.parametrize(
    ("speed", "silhouette", "letters"), [(5, 3, "ppprr"), (1, 4, "pr"), (3, 4, "prr"), (2, 0, "pp")]
)
def test_difficulty_by_speed_and_size(speed, silhouette, letters):
    assert dice.Check("", by_speed_and_size(speed, silhouette)).pool == pool(letters)


def test_upgrades():
    assert pool("pp").harder(3) == pool("prr")
    assert [pool("").harder(times) for times in (1, 2, 3)] == [pool("p"), pool("r"), pool("pr")]
    assert [skill_dice(3, 1), skill_dice(2, 4), skill_dice(2, 0)] == [pool("ygg"), pool("yygg"), pool("gg")]


@pytest.mark.parametrize(
    "text",
    [
        "Triumph SA - FT", "ft 0 as triumph", "triumph, success advantage, blank, threat failure",
        "TRIUMPH success+advantage blank TF",
    ],
)  # fmt: skip
def test_typed_faces_in_letters_or_words_and_any_order(text):
    roll = dice.Task(check("ygbp"), 9)
    working = roll.explain(roll.parse(text))
    assert sorted(roll.shown(roll.parse(text))) == ["-", "FT", "SA", "Triumph"]
    assert working.line.endswith("[FT] = 1 success, Triumph")


def test_every_throw_can_be_typed_backwards():
    roll = contest.SetsPace(check("ybr"))
    for faces in product(range(1, 13), range(1, 7), range(1, 13)):
        assert roll.read(roll.parse(" ".join(reversed(roll.shown(faces))))) == roll.read(faces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S F", "2 faces for 3 dice"), ("", "0 faces"), ("S 4 F", '"4" is not a face'),
        ("Triumph S F", "show Triumph"), ("SS SS F", "show SS"), ("S SF -", "show SF"),
    ],
)  # fmt: skip
def test_bad_faces_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        dice.Task(check("gbp"), 1).parse(text)


def test_the_prompts_example_is_a_throw_of_that_pool():
    roll = dice.Task(check("yygbrpk"), 1)
    assert roll.fits(roll.parse(roll.wanted().partition(" like ")[2]))


@pytest.mark.parametrize("letters", ["ygp", "ygrr", "yyyybbrrr"])
def test_a_followers_sketch_keeps_the_chance_of_each_result_and_of_despair(letters):
    check = dice.Check("Piloting", dice.Term(pool(letters), "test", "check"))
    roll = contest.keeps_pace(check, contest.sets_pace(check).outcomes_to_horizon[0][0][1])
    for part in (lambda shown, result, rank: result, lambda shown, result, rank: shown.despairs > 0):
        rough, exact = (
            dict(tally((part(*each), ways) for each, ways in spread))
            for spread in (roll.rough_outcomes, roll.outcomes)
        )
        assert rough == exact

from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from d6_support import Play, runner
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from chasegame.engine.dice import Roll, tally
from chasegame.errors import Refused
from chasegame.rules.d6 import dice
from chasegame.rules.d6.codes import Code, parse, ways
from chasegame.rules.d6.dice import CLEAR, Harm, Pace, Peril
from chasegame.rules.d6.pools import plain


def pool(code):
    return plain("Test", parse(code))


def chances(spread):
    whole = sum(weight for _, weight in spread)
    return {result: Fraction(weight, whole) for result, weight in spread}


def through(first, second):
    """The joint chances of a roll that sets a pace, and of one made against it."""
    found = Counter()
    for (grade, pace), chance in chances(first.outcomes).items():
        for result, part in chances(second(pace).outcomes).items():
            found[grade, result] += chance * part
    return found


def expected(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("3D+1", (3, 1)),
        ("3d + 1", (3, 1)),
        (" 2D ", (2, 0)),
        ("3d6+2", (3, 2)),
        ("30D", (30, 0)),
        ("0D+2", (0, 2)),
    ],
)
def test_codes_load(text, code):
    assert parse(text) == code


@pytest.mark.parametrize(
    "value", ["", "D", "3", 3, "3D-1", "3D+", "3D8", "1.5D", "٣D", "9" * 5000 + "D", None]
)
def test_other_values_are_not_codes(value):
    with pytest.raises(ValueError, match="number of dice"):
        parse(value)


@pytest.mark.parametrize("code", ["31D", "9999D"])
def test_too_many_dice_are_refused_naming_the_limit(code):
    with pytest.raises(Refused, match="limit is 30 dice"):
        Play(runner("wren", speed=code))


@seed(6)
@settings(max_examples=400, deadline=None, database=None)
@given(st.text() | st.text("0123456789dD+ -\n") | st.text("0123456789dD+- ²٣", max_size=8))
def test_any_text_is_a_code_or_a_value_error(text):
    try:
        code = parse(text)
    except ValueError as cause:
        assert str(cause).startswith(("Write the number", "The limit"))
    else:
        assert parse(str(code)) == code


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 8, 31, 60])
def test_sums_match_icepool(count):
    assert ways(count) == tuple((count @ icepool.d6).quantities())


@pytest.mark.parametrize(
    ("code", "needs", "chance"), [("3D", 10, "5/8"), ("4D", 15, "575/1296"), ("5D", 20, "791/2592")]
)
def test_reaching_a_difficulty(code, needs, chance):
    assert chances(dice.Reaches(pool(code), needs, "to-hit").outcomes)[True] == Fraction(chance)


def contest(lead, follower, peril=CLEAR):
    first = dice.SetsPace(pool(lead), peril)
    return through(first, lambda pace: dice.KeepsPace(pool(follower), pace, peril, (1, 0, -1)))


def test_contests():
    assert round(float(contest("5D", "4D")[None, (None, 1, 0)]), 6) == 0.718078
    assert round(float(contest("5D", "4D")[None, (None, 0, 0)]), 6) == 0.061479
    assert round(float(contest("8D+1", "7D+2")[None, (None, 1, 0)]), 5) == 0.61773


def test_the_collision_scale():
    found = [Peril(15).collision(total) for total in (15, 14, 13, 12, 10, 9, 7, 6, 4, 3, 0)]
    assert found == [None, *map(Code, (1, 1, 2, 2, 3, 3, 4, 4, 5, 5))]


def test_one_roll_for_range_and_obstacle_matches_icepool():
    def crash(total):
        return 0 if total >= 21 else min(5, 1 + (21 - total) // 3)

    theirs = icepool.map(
        lambda a, b: (crash(a), crash(b), (a > b) - (a < b)), 6 @ icepool.d6 + 1, 6 @ icepool.d6
    )
    ours = {
        (lead.dice if lead else 0, follower.dice if follower else 0, shift): chance
        for (lead, (follower, shift, _)), chance in contest("6D+1", "6D", Peril(21)).items()
    }
    assert ours == expected(theirs)


@pytest.mark.parametrize("shared", [False, True])
def test_a_shot_against_evasion_matches_icepool(shared):
    evasion = dice.SetsPace(pool("3D+1"), shared=shared)
    ours = through(evasion, lambda pace: dice.Reaches(pool("7D+2"), 15, "to-hit", pace))
    assert ours[None, True] == (7 @ icepool.d6 + 2 >= 3 @ icepool.d6 + 16).probability(True)


def test_damage_matches_icepool():
    ours = through(dice.SetsPace(pool("5D")), lambda pace: dice.Resists(pool("2D+1"), pace, False))
    margin = 5 @ icepool.d6 - (2 @ icepool.d6 + 1)
    theirs = margin.map(lambda by: sum(by >= least for least in (0, 4, 9, 13)))
    assert {int(harm): chance for (_, harm), chance in ours.items()} == expected(theirs)


ROLLS = [
    dice.KeepsPace(pool("3D+1"), Pace(11, 11), Peril(12), (1, 0, -1)),
    dice.KeepsPace(pool("0D+2"), Pace(2, 2), Peril(12, flat=Code(2, 1)), (-1, 0, 1)),
    dice.Reaches(pool("3D"), 10, "to-hit", Pace(3, 3)),
    dice.Resists(pool("3D"), Pace(17, 17), True),
    dice.SetsPace(pool("2D"), Peril(7), shared=True),
]


@pytest.mark.parametrize("roll", ROLLS)
def test_quick_counting_and_sampling_agree_with_reading_the_faces(roll):
    read = Roll.count(roll)
    if isinstance(roll, dice.KeepsPace):  # odds leave out the total, which only ranks catches
        read = tally(((collision, shift, 0), ways) for (collision, shift, _), ways in read)
    assert chances(roll.outcomes) == chances(read)
    assert [roll.sample(Random(n).random) for n in range(50)] == [
        roll.read(roll.throw(Random(n).random)) for n in range(50)
    ]


def test_a_sketch_of_damage_does_as_much_harm_on_average():
    roll = dice.Resists(pool("3D"), Pace(4, 24, Code(4)), False)
    exact, rough = (
        sum(chance * dice.PRICE.get(harm, 0) for harm, chance in chances(spread).items())
        for spread in (roll.outcomes, roll.rough_outcomes)
    )
    assert rough == pytest.approx(exact, abs=0.001)
    assert set(dict(roll.rough_outcomes)) == {Harm.NOTHING, Harm.HEAVY, Harm.DISABLED}


def test_typed_dice():
    roll = dice.SetsPace(pool("3D+1"))
    assert roll.read(roll.parse("6, 2 3")) == (None, Pace(12, 12))
    for text in ("6 2", "7 1 1", "", "a b c"):
        with pytest.raises(Refused, match="3 numbers from 1 to 6"):
            roll.parse(text)

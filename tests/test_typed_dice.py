"""Dice as people call them out, in any mode."""

import pytest

from chasegame.errors import Refused
from chasegame.rules.d6 import dice as d6
from chasegame.rules.d6.codes import parse
from chasegame.rules.d6.pools import plain
from chasegame.rules.d20 import dice as d20
from chasegame.rules.narrative import dice as narrative
from chasegame.rules.narrative.pool import Net, Pool, cancel

RECKLESS = d20.sets_pace(d20.check("Athletics", 6, d20.Term(2, "reckless", "")), "extend")
POOL = narrative.Task(narrative.Check("Athletics", narrative.Term(Pool(1, 2, 0, 1, 1), "", "")), 9)


def six(code):
    return d6.SetsPace(plain("Speed", parse(code)))


@pytest.mark.parametrize(
    ("text", "face"),
    [
        ("14", 14), ("nat 20", 20), ("Natural 1", 1), ("nat20", 20), ("14+8", 14), ("14 + 8 = 22", 14),
        ("=22", 14), ("= 22", 14), ("nat 20+8", 20),
        ("14+6", 14),  # the sheet's bonus: the game adds the attitude
        ("14+9", 15),  # any other sum is the total
    ],
)  # fmt: skip
def test_a_d20(text, face):
    assert RECKLESS.parse(text) == [face]


@pytest.mark.parametrize(
    "text",
    ["21", "0", "x", "", "14 8", "=29", "=", "nat", "nat 21", "14+8=23", "20+5", "25+1", "14 ok", "-3", "²"],
)
def test_a_d20_that_cannot_be(text):
    with pytest.raises(Refused):
        RECKLESS.parse(text)


@pytest.mark.parametrize(
    ("code", "text", "total"),
    [
        ("3D+1", "3 5 6", 15), ("3D+1", "3 5 6 +1", 15), ("3D+1", "3+5+6", 15), ("3D+1", "3+5+6+1", 15),
        ("3D+1", "14+1", 15), ("3D+1", "=15", 15), ("2D", "5+1", 6), ("1D+2", "4+2", 6),
    ],
)  # fmt: skip
def test_a_pool_of_d6(code, text, total):
    roll = six(code)
    assert sum(roll.parse(text)) + roll.added() == total


@pytest.mark.parametrize(
    "text", ["1 2 3 4 5 +1", "1 2 3 4 5+1", "1+2+3+4+5+1", "1 2 3 4 5 +2", "1 2 3 4 5 6 +2", "5+1", "5"]
)
def test_pips_are_never_read_as_a_face(text):
    with pytest.raises(Refused, match="6 numbers"):
        six("6D+1").parse(text)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        ("1 success, a threat", Net(1, -1)), ("a success and a threat", Net(1, -1)), ("2s 1t", Net(2, -1)),
        ("=1s -1a", Net(1, -1)), ("=1s-1a", Net(1, -1)), ("=-1 success", Net(-1, 0)), ("=1s a", Net(1, 1)),
        ("two successes with an advantage", Net(2, 1)), ("no successes, 2 threats", Net(0, -2)),
        ("0", Net(0, 0)), ("0 successes 1 adv", Net(0, 1)), ("=2 successes, a triumph", Net(2, 0, 1)),
        ("S A SA T -", Net(2, 1)), ("0 A 0 T F", Net(-1, 0)),
    ],
)  # fmt: skip
def test_narrative_dice(text, net):
    assert cancel(POOL.shown(POOL.parse(text))) == net


@pytest.mark.parametrize("text", ["=", "2s 1t please", "=2 successive", "=-1 triumph", "=1s 3", "=9s", "3"])
def test_every_word_of_a_narrative_roll_is_used(text):
    with pytest.raises(Refused):
        POOL.parse(text)


def test_solo_play_takes_totals_too(chasegame):
    ran = chasegame("play", "rooftops", "--dice", "manual", "--json", typed=["nat 20", "=12", "9+0"])
    assert not ran.of("error") and len({each["actor"] for each in ran.of("question")}) == 4

"""Shortcuts, joining, boarding and the catch."""

import pytest
from d20_support import BOW, SAVED, Run, at, by_margin, card
from support import ended

LEVEL = ("extend", 10, 10)  # the lead runs, and one follower holds its range
TERRAINS = [("open", 10), ("close", 15), ("tight", 20)]


@pytest.mark.parametrize(
    ("follower", "scene", "options"),
    [
        (at("extreme", weapons=[BOW]), {}, ["stay", "shortcut"]),
        (at("short", weapons=[BOW]), {}, ["stay", "shortcut", "attack lead bow"]),
        (at("point-blank"), {}, ["stay", "shortcut", "leap"]),
        (at("point-blank", side="rival"), {}, ["stay", "shortcut", "leap"]),
        (at("point-blank"), {"catch": "overtake"}, ["stay", "shortcut"]),
    ],
)
def test_what_a_follower_may_do(follower, scene, options):
    assert Run(follower, **scene).round(*LEVEL).options == options


@pytest.mark.parametrize(("terrain", "base"), TERRAINS)
def test_a_shortcut_takes_the_better_skill_and_no_range_penalty(terrain, base):
    run = Run(at("long", skills={"notice": 1, "knowledge-local": 2}), terrain=terrain)
    assert (run.round(*LEVEL, "shortcut").asked, run.dc) == (("a", "Knowledge (local) +2"), base + 5)


@pytest.mark.parametrize(("margin", "bonus"), by_margin(0, 5, 10))
def test_find_shortcut(margin, bonus):
    run = Run({}).round(*LEVEL, "shortcut", 15 + margin)
    assert (run.ranges, ended(run.chase)) == (["out"], "")
    assert run.declare().asked == ("a", f"Notice +{bonus}")  # it does not keep pace, and must Join


@pytest.mark.parametrize(("terrain", "base"), TERRAINS)
@pytest.mark.parametrize(
    ("range", "penalty"), [("point-blank", 0), ("short", 2), ("medium", 5), ("long", 10), ("extreme", 15)]
)
def test_the_dc_to_join(terrain, base, range, penalty):
    run = Run(at(range, skills={"notice": 5}), terrain=terrain).round(*LEVEL, "shortcut", 20)
    assert run.declare().dc == base + penalty


@pytest.mark.parametrize(("margin", "range"), by_margin("gone", "short", "point-blank"))
def test_join_chase(margin, range):
    run = Run(at("short")).round(*LEVEL, "shortcut", 1).round(15 + margin)
    assert (run.ranges, ended(run.chase)) == ([range], "escaped" if margin < 0 else "")


def test_joining_stops_at_point_blank():
    assert Run(at("short")).round(*LEVEL, "shortcut", 15).round(20).ranges == ["point-blank"]


@pytest.mark.parametrize(
    ("start", "leaving", "dc"), [("long", ("extend", 10, 5), 25), ("medium", ("hide", 20), 20)]
)
def test_someone_put_out_joins_next_round_from_where_it_left(start, leaving, dc):
    run = Run(at(start)).round(*leaving)
    assert (run.ranges, run.asked) == (["out"], ("a", "attitude"))
    assert run.declare().dc == dc


@pytest.mark.parametrize("leaving", [("hide", 20), ("extend", 10, 5)])
def test_there_is_one_join_a_chase(leaving):
    run = Run(at("extreme", skills={"notice": 5})).round("extend", 10, 9).round(20)
    assert run.round(*LEVEL).asked == ("a", "attitude")  # with no shortcut on offer, it can only stay
    assert (run.round(*leaving).ranges, ended(run.chase)) == (["gone"], "escaped")


def test_someone_out_neither_reacts_nor_attacks_nor_is_attacked():
    armed = at("short", weapons=[BOW], crew=[{"id": "gunner", "name": "gunner", "weapons": [BOW]}])
    run = Run(at("medium", side="rival", weapons=[BOW]), armed, obstacles=[card()])
    run.set("b", status="out", acted=True).round("avoid", 15)
    assert run.options == ["stay", "shortcut", "attack lead bow"]
    assert (run.feed("stay").asked[1], run.ranges) == ("attitude", ["medium", "out"])


@pytest.mark.parametrize(("terrain", "base"), TERRAINS)
def test_the_dc_to_leap(terrain, base):
    run = Run(at("point-blank", mode="vehicle"), terrain=terrain).round(*LEVEL, "leap")
    assert (run.asked, run.dc) == (("a", "Athletics +0"), base + 5)


@pytest.mark.parametrize(
    ("margin", "then"), by_margin(("short", ""), ("hanging", ""), ("point-blank", "caught"))
)
def test_leap_aboard(margin, then):
    run = Run(at("point-blank"), catch="board").round(*LEVEL, "leap", 15 + margin)
    assert (*run.ranges, ended(run.chase)) == then


def test_someone_hanging_on_climbs_aboard_on_their_next_turn_and_ends_it_at_once():
    run = Run({}, at("point-blank"), {}, catch="board").round(*LEVEL, 10, 10, "stay", "leap", 15, "stay")
    assert run.round(1).asked == ("a", "action")
    assert (ended(run.feed("stay").chase), run.chase.ending.by) == ("caught", run.index("b"))


@pytest.mark.parametrize(("catch", "ending"), [("hold", "caught"), ("board", "")])
def test_a_whole_round_at_point_blank_is_a_catch(catch, ending):
    run = Run(at("short"), catch=catch).round("extend", 10, 15, "stay")
    assert (run.ranges, ended(run.chase)) == (["point-blank"], "")
    assert ended(run.round(*LEVEL).chase) == ""
    assert ended(run.feed("stay").chase) == ending


@pytest.mark.parametrize(("face", "ending"), [(14, ""), (15, "caught")])
def test_only_the_start_and_end_of_the_round_count_for_the_catch(face, ending):
    run = Run(at("point-blank"), obstacles=[card()]).round("avoid", 15)
    assert run.ranges == ["short"]
    assert ended(run.feed(face).chase) == ending


def test_a_leap_can_catch_with_no_rounds_warning():
    assert ended(Run(at("short")).round("extend", 10, 15, "leap", 20).chase) == "caught"


def test_hanging_on_counts_as_point_blank_for_the_catch():
    assert ended(Run(at("point-blank")).round(*LEVEL, "leap", 15).chase) == "caught"


def test_leaving_from_point_blank_makes_no_catch():
    run = Run(at("point-blank")).round(*LEVEL, "shortcut", 15).round(10)
    assert (run.ranges, ended(run.chase)) == (["point-blank"], "")


def test_a_pursuer_disabled_at_point_blank_makes_no_catch():
    run = Run(at("point-blank", minion=True), {}, obstacles=[card()]).round("avoid", 1, SAVED, 1, "stay")
    assert (run.ranges, ended(run.chase)) == (["gone", "short"], "")

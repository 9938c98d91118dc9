"""Endings, escorts, rivals and latecomers."""

import pytest
from d20_support import BOW, Run, at, by_margin, card
from support import ended

LEVEL = ("extend", 10, 10)
BOTH_STAY = (*LEVEL, 10, "stay", "stay")


def result(run):
    return ended(run.chase), run.chase.ending.winner


def test_the_lead_outlasts_the_last_round():
    run = Run({}, rounds=2).round(*LEVEL, "stay").round(*LEVEL)
    assert ended(run.chase) == ""
    assert result(run.feed("stay")) == ("outlasted", "lead")


def test_a_catch_in_the_last_round_counts():
    assert result(Run(at("point-blank"), rounds=1).round(*LEVEL, "stay")) == ("caught", "pursuers")


def test_a_wreck_ends_it_at_once_before_the_last_pursuer_can_collide():
    run = Run(at("point-blank", minion=True), obstacles=[card()]).round("avoid", 1, 5)
    assert result(run) == ("wrecked", "pursuers")


def test_an_escape_ends_it_at_once_and_an_escort_does_not_stop_it():
    run = Run(at("extreme"), at("short", side="escort")).set("a", joins=0).round("extend", 10, 9)
    assert result(run) == ("escaped", "lead")


def test_an_escort_neither_catches_nor_leaps():
    run = Run(at("point-blank", side="escort"), {}).round(*LEVEL, 10)
    assert run.options == ["stay", "shortcut"]
    assert ended(run.feed("stay", "stay").chase) == ""


@pytest.mark.parametrize(("initiative", "by", "loser"), [((9, 8, 7), "a", "b"), ((9, 7, 8), "b", "a")])
def test_the_first_catch_in_turn_order_counts_and_a_rival_wins_alone(initiative, by, loser):
    run = Run(at("point-blank"), at("point-blank", side="rival"), initiative=initiative).round(*BOTH_STAY)
    assert (run.chase.ending.by, *result(run)) == (run.index(by), "caught", "pursuers")
    assert run.chase.ending.team == run[by].team != run[loser].team


def test_a_rival_does_not_win_by_a_wreck():
    run = Run({}, {"side": "rival"}, obstacles=[card()]).round("avoid", 1, 5)
    assert run.chase.ending.team == run["a"].team != run["b"].team


@pytest.mark.parametrize(
    ("side", "targets"),
    [("pursuer", ["lead", "c", "d"]), ("rival", ["lead", "b", "c", "d"]), ("escort", ["b", "c"])],
)
def test_anyone_on_another_side_may_be_attacked(side, targets):
    run = Run({"side": side, "weapons": [BOW]}, {}, {"side": "rival"}, {"side": "escort"})
    assert run.round(*LEVEL, 10, 10, 10).options[2:] == [f"attack {target} bow" for target in targets]


@pytest.mark.parametrize(("margin", "range"), by_margin("gone", "short", "point-blank"))
def test_a_latecomer_waits_for_its_round_and_then_joins(margin, range):
    run = Run({}, at("medium", arrives=3)).round(*LEVEL, "stay").round(*LEVEL, "stay")
    assert run.round(*LEVEL, "stay").asked == ("b", "Notice +0")
    assert run.feed(15 + margin).ranges == ["medium", range]


def test_a_latecomers_first_join_is_not_its_one():
    run = Run(at("medium", arrives=1)).round(15).round(*LEVEL, "shortcut", 15).round(7)
    assert run.ranges == ["point-blank"]
    assert run.round(*LEVEL).options == ["stay", "leap"]


def test_latecomers_stop_an_escape_and_all_come_in_once_nobody_else_can():
    run = Run({}, {"arrives": 8}, {"arrives": 9}).round("hide", 20).round(1)
    assert (run["a"].range, ended(run.chase), run.asked[1]) == ("gone", "", "attitude")
    assert run.round(15, 15).ranges == ["gone", "short", "short"]


@pytest.mark.parametrize(
    ("speeds", "ranges"),
    [
        ((160, 10), ["medium", "medium"]),
        ((161, 40), ["out", "medium"]),
        ((40, 9), ["medium", "out"]),
        ((161, 9), ["medium", "medium"]),  # every pursuer is like that
    ],
)
def test_a_pursuer_past_a_fourfold_gap_in_speed_is_set_aside(speeds, ranges):
    assert Run(*({"speed": speed} for speed in speeds), lead={"speed": 40}).declare().ranges == ranges


def test_an_escort_is_never_set_aside_and_never_stands_in_for_a_pursuer():
    assert Run({}, {"speed": 900, "side": "escort"}).declare().ranges == ["medium", "medium"]
    assert Run({"speed": 900}, {"side": "escort"}).declare().ranges == ["medium", "medium"]


def test_someone_set_aside_comes_in_only_when_the_others_are_gone():
    run = Run({"minion": True}, {"speed": 900, "arrives": 2}, lead={"weapons": [BOW]})
    run.round(*LEVEL, "stay").round(*LEVEL, "stay").round("attack a bow", 20, 1)
    assert run.round(15).round("extend", 10).asked == ("b", "Athletics +4")


def test_the_slowest_speed_stays_when_its_runner_drops_out():
    run = Run({}, {"speed": 10, "minion": True}, lead={"weapons": [BOW]}).round("attack b bow", 20, 1, "stay")
    assert run.round("extend").asked == ("lead", "Athletics +3")


@pytest.mark.parametrize(("join", "bonus"), [(15, 3), (14, 0)])
def test_the_slowest_speed_is_found_again_only_if_a_latecomer_gets_in(join, bonus):
    run = Run({"arrives": 1}, {"speed": 10, "arrives": 1}).round()
    assert run["lead"].faster == 0
    assert run.feed(15, join).round("extend").asked == ("lead", f"Athletics +{bonus}")


def test_nobody_waiting_or_gone_declares_an_attitude():
    run = Run({"arrives": 5}, {}, {}).round(*BOTH_STAY).set("b", status="gone")
    assert [run.asked[0], run.feed("balanced").asked[0]] == ["c", "lead"]
    assert run.feed("balanced").asked == ("lead", "action")


def test_a_follower_disabled_before_its_turn_loses_it():
    run = Run({"side": "escort", "weapons": [BOW]}, {"minion": True}, {})
    assert run.round(*LEVEL, 10, 10, "attack b bow", 20, 1).asked == ("c", "action")

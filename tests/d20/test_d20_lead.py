"""The lead's maneuvers when the way is clear."""

from collections import Counter

import pytest
from d20_support import BOW, SAVED, Run, at, by_margin, place
from support import ended

from chasegame.rules.terms import HANGING

CAR = {"mode": "vehicle"}
KEEPING_PACE = [(-5, "long"), (-4, "medium"), (-1, "medium"), (0, "short"), (4, "short"), (5, "point-blank")]


def with_exit(**numbers):
    door = {"id": "door", "name": "door", "to": "there", "d20": numbers}
    return [place(exits=[door]), place("there", "tight")]


@pytest.mark.parametrize(("margin", "range"), KEEPING_PACE)
def test_extend_range(margin, range):
    run = Run(at("short")).round("extend", 10, 10 + margin)
    assert run.ranges == [range]
    assert run.asked == ("a", "action")


def test_keeping_pace_at_equal_bonuses_has_the_known_odds():
    ways = Counter()
    for face in range(1, 21):
        ways.update(Run({}).round("extend", face).question.roll.results)
    assert ways == {-1: 120, 0: 90, 1: 70, 2: 120}


@pytest.mark.parametrize(
    ("start", "margin", "end"),
    [
        ("point-blank", 5, "point-blank"),
        ("long", -4, "extreme"),
        ("long", -5, "out"),
        ("extreme", 0, "extreme"),
        ("extreme", -1, "out"),
    ],
)
def test_the_ends_of_the_track(start, margin, end):
    assert Run(at(start)).round("extend", 10, 10 + margin).ranges == [end]


@pytest.mark.parametrize(("margin", "range"), KEEPING_PACE)
def test_change_terrain_tests_only_those_near(margin, range):
    run = Run(at("medium"), at("short"), places=with_exit()).round("take door", 10, 10 + margin)
    assert run.ranges == ["medium", range]
    assert run.asked == ("a", "action")


def test_an_exit_names_the_skill_for_everyone():
    run = Run(at("short", skills={"swim": 2}), lead={"skills": {"swim": 3}}, places=with_exit(skill="swim"))
    assert run.round("take door").asked == ("lead", "Swim +3")
    assert run.feed(10).asked == ("a", "Swim +2")
    assert run.dc == 13


@pytest.mark.parametrize(
    ("numbers", "face", "range", "where"),
    [({}, 12, "long", "there"), ({}, 11, "medium", "here"), ({"closes": 2}, 11, "short", "here")],
)
def test_an_exit_with_a_minimum(numbers, face, range, where):
    run = Run(at("long"), places=with_exit(dc=12, **numbers)).round("take door", face, "stay").declare()
    assert (run.ranges, run.chase.place.id) == ([range], where)
    assert ("take door" in run.options) == (where == "here")


def test_a_missed_exit_does_its_damage():
    run = Run({}, places=with_exit(dc=12, damage=3)).round("take door", 11)
    assert (run.asked, run.dc) == (("lead", "Toughness +0"), 18)


@pytest.mark.parametrize(("margin", "range"), by_margin("short", "long", "out"))
def test_lose_them(margin, range):
    run = Run({}).round("hide", 15 + margin)  # Notice Defense 10, + 10, less 5 at Medium
    if margin < 0:
        assert (run.asked, run.dc, run.ranges) == (("lead", "Toughness +0"), 15, ["medium"])
        run.feed(SAVED)
    assert run.ranges == [range]


@pytest.mark.parametrize(
    ("follower", "attitude", "dc"),
    [
        (at("point-blank"), "balanced", 20),
        (at("short"), "balanced", 18),
        (at("long"), "balanced", 10),
        (at("extreme"), "balanced", 5),
        (at("point-blank", skills={"notice": 3}), "cautious", 25),
        (at("point-blank"), "reckless", 18),
        (at("point-blank", speed=60), "balanced", 20),
    ],
)
def test_the_dc_to_lose_someone(follower, attitude, dc):
    assert Run(follower).declare(a=attitude).feed("hide").dc == dc


def test_a_wounded_pursuer_is_easier_to_lose_and_fast_stealth_helps():
    run = Run(at("point-blank"), lead={"feats": ["fast-stealth"]}).set("a", wounded=True).round("hide")
    assert (run.asked, run.dc) == (("lead", "Stealth +5"), 18)


def test_one_stealth_check_meets_every_pursuer_and_no_escort():
    run = Run(at("short"), at("medium"), at("long"), at("long", side="escort")).round("hide", 15)
    assert run.ranges == ["point-blank", "long", "out", "long"]
    assert run.asked == ("a", "action")  # someone was fooled, so there is no damage


@pytest.mark.parametrize(
    ("margin", "ranges"),
    by_margin(["point-blank", "short"], ["point-blank", "medium"], ["short", "medium"]),
)
def test_ram(margin, ranges):
    run = Run(at("point-blank", cmb=2), {}, lead=CAR).round("ram a", 12 + margin)
    if margin >= 0:
        assert (run.asked, run.dc) == (("a", "Toughness +0"), 20)
        run.feed(SAVED)
    assert (run.ranges, run.asked) == (ranges, ("a", "action"))


def test_a_sheet_may_give_its_own_cmd():
    assert Run(at("point-blank", cmb=2, cmd=19), lead=CAR).round("ram a").dc == 19


@pytest.mark.parametrize(("margin", "range"), by_margin("hanging", "short", "short"))
def test_shake_off(margin, range):
    run = Run(at("point-blank", cmb=2), {}).set("a", status=HANGING).round(12 + margin)
    if margin < 0:
        assert (run.ranges, ended(run.chase)) == ([range, "medium"], "caught")
    else:
        assert (run.asked, run.dc) == (("a", "Toughness +0"), 15)
        assert (run.feed(SAVED).ranges, run.asked) == ([range, "medium"], ("b", "action"))


@pytest.mark.parametrize(
    ("follower", "lead", "scene", "options"),
    [
        (at("point-blank"), {}, {}, ["extend", "hide"]),
        (at("point-blank"), CAR, {}, ["extend", "hide", "ram a"]),
        (at("point-blank"), {"mode": "mount"}, {"places": [place(cover=False)]}, ["extend", "ram a"]),
        (at("short"), CAR, {}, ["extend", "hide"]),
        (
            at("short"),
            {"weapons": [BOW]},
            {"places": with_exit()},
            ["extend", "hide", "take door", "attack a bow"],
        ),
    ],
)
def test_what_the_lead_may_do(follower, lead, scene, options):
    assert Run(follower, lead=lead, **scene).declare().options == options


def test_the_lead_cannot_hide_from_ram_or_attack_an_escort_or_someone_out():
    lead = {**CAR, "weapons": [BOW]}
    run = Run(at("point-blank"), at("point-blank", side="escort"), lead=lead, places=with_exit())
    assert run.set("a", status="out").declare().options == ["extend", "take door"]


def test_someone_hanging_on_is_all_that_the_lead_can_deal_with():
    run = Run(at("point-blank"), at("point-blank"), lead={**CAR, "weapons": [BOW]}, places=with_exit())
    assert run.set("a", status=HANGING).declare().options == ["shake a", "attack a bow"]


@pytest.mark.parametrize(
    ("start", "margin", "event"),
    [("short", 5, "closes"), ("short", 0, "holds"), ("short", -1, "falls-back"), ("point-blank", 5, "holds")],
)
def test_the_story_is_told_only_of_real_movement(start, margin, event):
    assert Run(at(start)).round("extend", 10, 10 + margin).events[-1] == (event, "a")

"""Toughness saves, and losing control."""

import pytest
from d20_support import BOW, SAVED, Run, at, by_margin, card, place
from support import ended

CAR = {"mode": "vehicle"}
CANNON = {"weapons": [{**BOW, "damage": 5}]}  # DC 20 to save
SHOT = ("attack a bow", 17)  # a plain hit at Short


@pytest.mark.parametrize(
    ("mode", "margin", "harm"),
    [
        ("vehicle", 0, (0, False, False, "short")),
        ("vehicle", -1, (1, False, False, "short")),
        ("vehicle", -4, (1, False, False, "short")),
        ("vehicle", -5, (1, True, False, "short")),
        ("vehicle", -9, (1, True, False, "short")),
        ("vehicle", -10, (1, True, True, "short")),
        ("vehicle", -14, (1, True, True, "short")),
        ("mount", -10, (1, True, True, "short")),
        ("ship", -10, (1, True, True, "short")),
        ("foot", -14, (1, True, False, "short")),
    ],
)
def test_the_damage_table(mode, margin, harm):
    a = Run(at("short", mode=mode), lead=CANNON).round(*SHOT, 20 + margin)["a"]
    assert (a.hurts, a.wounded, a.out_of_control, a.range) == harm


@pytest.mark.parametrize(
    ("minion", "margin", "range"),
    [(False, -14, "short"), (False, -15, "gone"), (True, 0, "short"), (True, -1, "gone")],
)
def test_being_disabled(minion, margin, range):
    run = Run(at("short", minion=minion), lead=CANNON).round(*SHOT, 20 + margin)
    assert (run.ranges, ended(run.chase)) == ([range], "escaped" if range == "gone" else "")


def test_hurts_add_up_and_wounds_do_not():
    run = Run(at("short"), lead=CANNON).round(*SHOT, 15, "stay").round(*SHOT)
    assert run.asked == ("a", "Toughness -1")
    assert run.feed(15, "shortcut").asked == ("a", "Notice -2")
    assert run["a"].hurts == 2


@pytest.mark.parametrize(
    ("answers", "scene", "bonus"),
    [(("attack a bow", 15), {}, 5), (("ram a", 10), {}, 2), (("avoid", 10, 1), {"obstacles": [card()]}, 2)],
)
def test_shields_help_only_against_attacks(answers, scene, bonus):
    run = Run(at("point-blank", toughness=2, shields=3), lead=CAR | CANNON, **scene).round(*answers)
    assert run.asked == ("a", f"Toughness +{bonus}")


@pytest.mark.parametrize(("margin", "range"), by_margin("short", "medium", "long"))
def test_the_lead_must_regain_control(margin, range):
    run = Run({}, lead={**CAR, "skills": {"drive": 10}}).set("lead", out_of_control=True).round(10 + margin)
    assert (run["lead"].out_of_control, run.ranges) == (margin < 0, [range])


def test_regaining_control_comes_before_someone_hanging_on():
    run = Run(at("point-blank"), lead=CAR).set("lead", out_of_control=True).set("a", status="hanging")
    assert (run.declare().asked, run.dc) == (("lead", "Drive +0"), 20)


@pytest.mark.parametrize(("margin", "range"), by_margin("long", "medium", "short"))
def test_a_follower_out_of_control_falls_back_and_must_regain_it(margin, range):
    run = Run(at("short", **CAR, skills={"drive": 10})).set("a", out_of_control=True).round("extend", 1)
    assert run.ranges == ["medium"]
    assert (run.feed(10 + margin)["a"].out_of_control, run.ranges) == (margin < 0, [range])


def test_a_lead_out_of_control_crashes_without_a_roll():
    run = Run({}, lead=CAR, obstacles=[card()]).set("lead", out_of_control=True).declare()
    assert run.asked == ("lead", "Toughness +0")
    assert (run.feed(SAVED).ranges, run["lead"].out_of_control) == (["short"], True)


@pytest.mark.parametrize("answer", [("avoid", 10), ("barnstorm", 10, SAVED)])
def test_a_follower_out_of_control_fails_an_obstacle_without_a_roll(answer):
    run = Run(at("short", **CAR), obstacles=[card()]).set("a", out_of_control=True).round(*answer)
    assert run.asked == ("a", "Toughness +0")
    assert (run.feed(SAVED).ranges, run.asked) == (["medium"], ("a", "attitude"))


def test_a_follower_out_of_control_falls_back_at_an_exit():
    places = [place(exits=[{"id": "door", "name": "door", "to": "here"}])]
    run = Run(at("short", **CAR), places=places).set("a", out_of_control=True)
    assert run.round("take door", 1).ranges == ["medium"]


@pytest.mark.parametrize(
    ("range", "answers"), [("extreme", ("extend", 1)), ("long", ("extend", 1, 19)), ("medium", ("hide", 20))]
)
def test_out_of_control_and_out_is_gone(range, answers):
    run = Run(at(range, **CAR)).set("a", out_of_control=True).round(*answers)
    assert (run.ranges, ended(run.chase)) == (["gone"], "escaped")

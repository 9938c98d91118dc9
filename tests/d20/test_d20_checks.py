"""The order of a round, and what modifies a check."""

import pytest
from d20_support import BOW, Run, at, card, place

from chasegame.rules.terms import HANGING

CAR = {"mode": "vehicle"}
EXIT = [place(exits=[{"id": "door", "name": "door", "to": "here"}])]


@pytest.mark.parametrize(
    ("bonuses", "faces", "lowest_first"),
    [
        ((0, 0, 0), (5, 15, 10), ["lead", "b", "a"]),
        ((0, 6, 0), (15, 10, 12), ["b", "lead", "a"]),
        ((0, 1, 2), (12, 11, 10), ["lead", "a", "b"]),  # a tie goes to the higher bonus
        ((0, 0, 0), (10, 10, 10), ["b", "a", "lead"]),  # and then to the order in the file
    ],
)
def test_attitudes_are_declared_from_the_lowest_initiative(bonuses, faces, lowest_first):
    lead, a, b = ({"initiative": bonus} for bonus in bonuses)
    run = Run(a, b, lead=lead, initiative=faces)
    for name in lowest_first:
        assert run.asked == (name, "attitude")
        run.feed("balanced")


def test_the_lead_acts_first_and_followers_go_from_the_highest_initiative_every_round():
    run = Run({}, {}, initiative=(1, 5, 10))
    for _ in range(2):
        run.declare()
        asked = []
        for answer in ("extend", 10, 10, 10, "stay", "stay"):
            asked.append(run.asked[0])
            run.feed(answer)
        assert asked == ["lead", "lead", "b", "a", "b", "a"]


def checks(attitude="balanced", speed=30, **state):
    """Every kind of check, with its bonus. The arguments apply to the lead and its pursuer alike."""

    def bonus(*answers, status=None, control=False, **scene):
        sheet = {**CAR, "weapons": [BOW], "speed": speed}
        slowest = at("extreme", side="escort")
        run = Run(at("point-blank", **sheet), slowest, lead=sheet, **scene)
        run.set("lead", out_of_control=control, **state).set("a", **state)
        if status:
            run.set("a", status=status)
        return run.declare(lead=attitude, a=attitude).feed(*answers).question.roll.check.bonus

    paced, traffic = ("extend", 10, 10, 10), [card("traffic")]
    return {
        "extend": bonus("extend"),
        "keep pace": bonus("extend", 10),
        "take": bonus("take door", places=EXIT),
        "keep pace at an exit": bonus("take door", 10, places=EXIT),
        "barnstorm": bonus("barnstorm", obstacles=traffic),
        "barnstorm too": bonus("barnstorm", 12, 20, "barnstorm", obstacles=traffic),
        "ram": bonus("ram a"),
        "shake": bonus("shake a", status=HANGING),
        "avoid": bonus("avoid", obstacles=traffic),
        "avoid too": bonus("avoid", 12, obstacles=traffic),
        "attack": bonus("attack a bow"),
        "leap": bonus(*paced, "leap"),
        "regain": bonus(control=True),
        "scare": bonus("scare", obstacles=traffic),
        "hide": bonus("hide"),
        "shortcut": bonus(*paced, "shortcut"),
        "join": bonus(10, 10, status="out"),
        "save": bonus("avoid", 1, obstacles=traffic),
    }


PUSHING = [
    "extend",
    "keep pace",
    "take",
    "keep pace at an exit",
    "barnstorm",
    "barnstorm too",
    "ram",
    "shake",
]
NIMBLE = ["avoid", "avoid too", "attack", "leap", "regain"]
WITS = ["scare", "hide", "shortcut", "join"]


def expected(pushing, nimble, wits):
    groups = ((PUSHING, pushing), (NIMBLE, nimble), (WITS, wits), (["save"], 0))
    return {name: bonus for names, bonus in groups for name in names}


@pytest.mark.parametrize(("attitude", "pushing"), [("cautious", -2), ("balanced", 0), ("reckless", 2)])
def test_attitude_pulls_pushing_checks_one_way_and_the_rest_the_other(attitude, pushing):
    assert checks(attitude) == expected(pushing, -pushing, -pushing)


def test_a_wound_hampers_every_check_but_a_save():
    assert checks(wounded=True) == expected(-2, -2, -2)


def test_comparable_speed_helps_only_attacks_and_checks_of_movement():
    assert checks(speed=60) == expected(2, 2, 0)


@pytest.mark.parametrize(
    ("speed", "bonus"), [(30, 0), (31, 1), (59, 1), (60, 2), (89, 2), (90, 3), (119, 3), (120, 4), (900, 4)]
)
def test_comparable_speed_rounds_the_ratio_down(speed, bonus):
    assert Run({}, lead={"speed": speed}).round("extend").asked == ("lead", f"Athletics +{bonus}")


@pytest.mark.parametrize(("terrain", "bonus"), [("open", 2), ("close", 2), ("tight", 0)])
def test_comparable_speed_is_lost_in_tight_terrain(terrain, bonus):
    run = Run(at("point-blank", speed=60), lead={"weapons": [BOW]}, terrain=terrain)
    assert run.round("attack a bow").dc == 15 + bonus
    assert run.feed(1, "leap").asked == ("a", f"Athletics +{bonus}")


def test_cmd_takes_no_modifier():
    run = Run(at("point-blank", speed=60, cmb=3), lead=CAR).set("a", wounded=True)
    assert run.declare(a="cautious").feed("ram a").dc == 13


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ({}, "Athletics +1"),
        ({"control": "handle-animal"}, "Athletics +1"),
        ({"mode": "mount"}, "Ride +2"),
        ({"mode": "vehicle"}, "Drive +3"),
        ({"mode": "ship"}, "Pilot +4"),
        ({"mode": "vehicle", "control": "handle-animal"}, "Handle Animal +5"),
    ],
)
def test_the_control_skill_goes_by_mode(sheet, skill):
    lead = {**sheet, "skills": {"athletics": 1, "ride": 2, "drive": 3, "pilot": 4, "handle-animal": 5}}
    assert Run({}, lead=lead).round("extend").asked == ("lead", skill)
    assert Run({}, lead=lead, obstacles=[card("moat")]).round().asked == ("lead", skill)


@pytest.mark.parametrize(
    ("kind", "athletics", "skill"),
    [
        ("barrier", 5, "Athletics +5"),
        ("barrier", 1, "Acrobatics +3"),
        ("moat", 5, "Athletics +5"),
        ("moat", 1, "Acrobatics +3"),
        ("traffic", 5, "Acrobatics +3"),
    ],
)
def test_on_foot_an_obstacle_takes_the_best_skill_allowed(kind, athletics, skill):
    run = Run({}, lead={"skills": {"athletics": athletics, "acrobatics": 3}}, obstacles=[card(kind)])
    assert run.round(*["avoid"] * (kind != "moat")).asked == ("lead", skill)


def test_a_place_names_the_control_skill_of_those_on_foot():
    run = Run(CAR, lead={"speed": 60, "skills": {"swim": 4}}, places=[place(d20={"skill": "swim"})])
    assert run.round("extend").asked == ("lead", "Swim +6")
    assert run.feed(10).asked == ("a", "Drive +0")


def test_a_wagon_gets_comparable_speed_on_its_own_control_skill():
    run = Run({}, lead={**CAR, "speed": 60, "control": "handle-animal"})
    assert run.round("extend").asked == ("lead", "Handle Animal +2")


@pytest.mark.parametrize("face", [1, 20])
def test_naturals_mean_nothing_outside_an_attack(face):
    run = Run({"skills": {"athletics": 10 - face}})
    assert run.round("extend", 10, face).ranges == ["medium"]

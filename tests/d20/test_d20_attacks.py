"""Attacks, feats, vehicles and crew."""

import pytest
from d20_support import BOW, CLUB, SAVED, Run, at, by_margin, card
from support import ended

from chasegame.rules.terms import HANGING

ARMED = {"weapons": [BOW, CLUB]}
GUNNER = {"id": "gunner", "name": "the gunner", "weapons": [BOW]}
EXPOSED = {**GUNNER, "exposed": True, "defense": 7, "toughness": 1}
LEVEL = ("extend", 10, 10)
SAVE = "Toughness +0"


def hits(run, target):
    """If the target is saving against the bow, let it save."""
    if run.asked != (target, SAVE):
        return False
    assert run.dc == 18
    run.feed(SAVED)
    return True


@pytest.mark.parametrize(
    ("margin", "ranges"), by_margin(["point-blank", "medium"], ["short", "long"], ["medium", "long"])
)
def test_the_leads_attack(margin, ranges):
    run = Run(at("short", defense=3), at("long"), lead=ARMED).round("attack a bow", 10 + margin)
    assert (hits(run, "a"), run.ranges) == (margin >= 0, ranges)


@pytest.mark.parametrize(
    ("margin", "ranges"), by_margin(["medium", "long"], ["short", "long"], ["point-blank", "medium"])
)
def test_attacking_the_lead(margin, ranges):
    run = Run(at("short", **ARMED), at("long"), lead={"defense": 3})
    run.round(*LEVEL, 10, "attack lead bow", 10 + margin)
    assert (hits(run, "lead"), run.ranges) == (margin >= 0, ranges)


@pytest.mark.parametrize(
    ("margin", "ranges"), by_margin(["medium", "medium"], ["short", "medium"], ["short", "long"])
)
def test_attacking_another_follower(margin, ranges):
    run = Run(at("short", **ARMED), at("medium", side="rival", defense=3))
    run.round(*LEVEL, 10, "attack b bow", 10 + margin)
    assert (hits(run, "b"), run.ranges) == (margin >= 0, ranges)


@pytest.mark.parametrize(
    ("attack", "face", "hit", "range"),
    [
        (50, 1, False, "point-blank"),
        (50, 2, True, "medium"),
        (-20, 19, False, "point-blank"),
        (-20, 20, True, "short"),
    ],
)
def test_a_natural_20_hits_and_a_natural_1_misses(attack, face, hit, range):
    run = Run(at("short"), lead={"weapons": [{**BOW, "attack": attack}]}).round("attack a bow", face)
    assert (hits(run, "a"), run.ranges) == (hit, [range])


@pytest.mark.parametrize(
    ("range", "bonus"), [("point-blank", 0), ("short", -2), ("medium", -5), ("long", -10)]
)
def test_the_range_penalty(range, bonus):
    assert Run(at(range), lead=ARMED).round("attack a bow").asked == ("lead", f"Attack {bonus:+}")


@pytest.mark.parametrize(
    ("range", "weapons"),
    [
        ("point-blank", ["bow", "club", "sling"]),
        ("short", ["bow", "sling"]),
        ("medium", ["bow"]),
        ("long", ["bow"]),
        ("extreme", []),
    ],
)
def test_reach(range, weapons):
    run = Run(at(range), lead={"weapons": [BOW, CLUB, {**BOW, "id": "sling", "reach": "short"}]})
    assert run.declare().options[2:] == [f"attack a {weapon}" for weapon in weapons]


@pytest.mark.parametrize(
    ("mine", "theirs", "bonus"),
    [
        ("point-blank", "point-blank", 0),
        ("long", "long", 0),
        ("long", "medium", -2),
        ("short", "long", -5),
        ("extreme", "short", -10),
    ],
)
def test_followers_are_the_difference_apart(mine, theirs, bonus):
    run = Run(at(mine, side="escort", **ARMED), at(theirs)).round(*LEVEL, 10)
    assert run.options == ["stay", "shortcut", "attack b bow"] + ["attack b club"] * (mine == theirs)
    assert run.feed("attack b bow").asked == ("a", f"Attack {bonus:+}")


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        ({"feats": ["move-by-action"]}, 5),
        ({"mode": "vehicle", "size": "small"}, 1),
        ({"mode": "vehicle"}, 0),
        ({"mode": "vehicle", "size": "large"}, -1),
        ({"mode": "vehicle", "size": "huge"}, -2),
        ({"mode": "vehicle", "size": "gargantuan"}, -4),
        ({"mode": "vehicle", "size": "colossal"}, -8),
        ({"size": "huge"}, 0),
        ({"mode": "ship"}, -4),
        ({"mode": "ship", "feats": ["firearms-training"]}, 0),
        ({"mode": "ship", "weapons": [{**BOW, "mounted": False}]}, 0),
        ({"mode": "vehicle", "weapons": [{**BOW, "mounted": True}]}, -4),
    ],
)
def test_what_modifies_an_attack(sheet, bonus):
    run = Run(at("point-blank"), lead=ARMED | sheet).round("attack a bow")
    assert run.asked == ("lead", f"Attack {bonus:+}")


ACE = {"mode": "vehicle", "feats": ["vehicular-combat"], "size": "huge", "speed_category": "highway"}


@pytest.mark.parametrize(
    ("sheet", "defense"),
    [
        ({"defense": 13}, 13),
        ({"speed": 90}, 13),
        ({"mode": "vehicle", "speed_category": "slow"}, 10),
        ({"mode": "vehicle", "speed_category": "street"}, 11),
        ({"mode": "vehicle", "speed_category": "highway"}, 12),
        ({"mode": "vehicle", "speed_category": "all-out", "speed": 60}, 16),
        ({"mode": "vehicle", "skills": {"drive": 9}}, 10),
        (ACE | {"skills": {"drive": 9}}, 17),
        (ACE | {"skills": {"drive": 9}, "speed": 60}, 19),
        (ACE | {"skills": {"drive": 3}}, 12),
    ],
)
def test_defense(sheet, defense):
    assert Run(sheet, lead=ARMED).declare(a="cautious").feed("attack a bow").dc == defense + 5


@pytest.mark.parametrize(("save", "range"), [(18, "hanging"), (17, "short")])
def test_a_hit_by_5_moves_someone_hanging_on_only_by_the_failed_save(save, range):
    run = Run(at("point-blank"), lead=ARMED).set("a", status=HANGING).round("attack a bow", 20, save)
    assert (run.ranges, ended(run.chase)) == ([range], "caught" if range == "hanging" else "")


def test_each_crew_member_attacks_after_its_pilots_turn():
    crewed = {"crew": [GUNNER, {"id": "cook", "name": "the cook"}, {**GUNNER, "id": "mate"}]}
    run = Run(crewed, {}, lead={"crew": [GUNNER]}).round(*LEVEL, 10)
    asked = []
    for answer in ("hold", "stay", "hold", "hold", "stay"):
        asked.append(run.asked)
        run.feed(answer)
    assert asked == [("lead", "crew"), ("a", "action"), ("a", "crew"), ("a", "crew"), ("b", "action")]


def test_crew_attack_even_if_the_pilot_reacted():
    run = Run(at("short", crew=[GUNNER]), obstacles=[card()]).round("avoid", 10, 10)
    assert run.options == ["attack lead bow", "hold"]


@pytest.mark.parametrize(("margin", "hit"), by_margin(False, True, True))
def test_crew_attacks_move_nobody(margin, hit):
    run = Run(at("short", crew=[GUNNER], defense=3), lead={"crew": [GUNNER], "defense": 3})
    assert hits(run.round(*LEVEL, "attack a bow", 10 + margin), "a") == hit
    assert hits(run.feed("stay", "attack lead bow", 10 + margin), "lead") == hit
    assert run.ranges == ["short"]


@pytest.mark.parametrize(
    ("pilots", "own", "bonus"), [(["firearms-training"], [], -8), ([], ["firearms-training"], -4)]
)
def test_crew_have_their_own_feats_and_their_vehicles_size(pilots, own, bonus):
    ship = {"mode": "ship", "size": "huge", "feats": pilots, "crew": [{**GUNNER, "feats": own}]}
    run = Run(at("short"), lead=ship).round(*LEVEL, "attack a bow")
    assert run.asked == ("lead", f"the gunner's Attack {bonus:+}")


def test_only_melee_can_pick_out_crew_and_only_the_exposed():
    run = Run(at("point-blank", crew=[EXPOSED, {**GUNNER, "id": "mate"}]), lead=ARMED).declare()
    assert run.options[2:] == ["attack a bow", "attack a club", "attack a club gunner"]


@pytest.mark.parametrize(("save", "next_attack"), [(15, "Attack +0"), (11, "Attack +0"), (10, "Attack -2")])
def test_exposed_crew_have_their_own_defense_and_toughness(save, next_attack):
    truck = at(
        "point-blank", mode="vehicle", speed_category="all-out", toughness=9, shields=5, crew=[EXPOSED]
    )
    run = Run(truck, lead=ARMED).round("attack a club gunner")
    assert run.dc == 12
    assert (run.feed(12).asked, run.dc) == (("a", "the gunner's Toughness +1"), 16)
    assert run.feed(save, "stay", "attack lead bow").asked == ("a", f"the gunner's {next_attack}")
    assert run["a"].hurts == 0


@pytest.mark.parametrize(("member", "save"), [({"toughness": 0}, 1), ({"minion": True}, 14)])
def test_disabled_crew_stop_acting_and_the_vehicle_goes_on(member, save):
    run = Run(at("point-blank", crew=[EXPOSED | member]), lead=ARMED, catch="board")
    run.round("attack a club gunner", 12, save, "stay")
    assert run.declare().options[2:] == ["attack a bow", "attack a club"]


def test_a_crew_members_hurts_and_wound_last():
    run = Run(at("point-blank", crew=[EXPOSED]), lead=ARMED, catch="board")
    run.round("attack a club gunner", 12, 10, "stay", "hold").round("attack a club gunner", 12)
    assert run.asked == ("a", "the gunner's Toughness +0")
    assert run.feed(SAVED, "stay", "attack lead bow").asked == ("a", "the gunner's Attack -2")

"""The lead's answers to an obstacle, and the reactions to them."""

import pytest
from d20_support import BOW, CLUB, SAVED, Run, at, by_margin, card
from support import ended

from chasegame.rules.terms import HANGING

TRAFFIC = [card("traffic")]  # DC 10, +2 damage, Will 12
SAVE = "Toughness +0"


@pytest.mark.parametrize(("terrain", "base"), [("open", 10), ("close", 15), ("tight", 20)])
@pytest.mark.parametrize(("size", "more"), [("minor", 0), ("moderate", 5), ("major", 10)])
def test_an_obstacles_dc(terrain, base, size, more):
    for answer in ("avoid", "barnstorm"):
        assert Run({}, terrain=terrain, obstacles=[card(size=size)]).round(answer).dc == base + more


@pytest.mark.parametrize(
    ("kind", "numbers", "base"),
    [("barrier", {}, 5), ("traffic", {}, 2), ("moat", {}, 0), ("moat", {"damage": 7}, 7)],
)
@pytest.mark.parametrize(("size", "more"), [("minor", 0), ("moderate", 2), ("major", 4)])
def test_an_obstacles_damage(kind, numbers, base, size, more):
    run = Run({}, obstacles=[card(kind, size, **numbers)]).round(*["avoid"] * (kind != "moat"), 1)
    assert (run.asked, run.dc) == (("lead", SAVE), 15 + base + more)


@pytest.mark.parametrize(
    ("size", "numbers", "dc"),
    [("minor", {}, 17), ("moderate", {}, 19), ("major", {}, 21), ("major", {"will": 3}, 8)],
)
def test_the_dc_to_scare(size, numbers, dc):
    assert Run({}, obstacles=[card("traffic", size, **numbers)]).round("scare").dc == dc


@pytest.mark.parametrize(
    ("numbers", "answer", "skill"),
    [
        ({}, "scare", "Handle Animal +2"),
        ({"scare": "diplomacy"}, "scare", "Diplomacy +0"),
        ({"skill": "bluff"}, "avoid", "Bluff +3"),
        ({"skill": "bluff"}, "barnstorm", "CMB +4"),
    ],
)
def test_the_skill_for_an_answer(numbers, answer, skill):
    lead = {"cmb": 4, "skills": {"intimidate": 1, "handle-animal": 2, "bluff": 3}}
    assert Run({}, lead=lead, obstacles=[card("traffic", **numbers)]).round(answer).asked == ("lead", skill)


@pytest.mark.parametrize(
    ("obstacle", "options"),
    [
        (card("barrier"), ["avoid", "barnstorm"]),
        (card("barrier", toughness=0), ["avoid", "barnstorm", "attack bow"]),
        (card("traffic"), ["avoid", "barnstorm", "scare"]),
    ],
)
def test_the_lead_must_answer_even_with_someone_hanging_on(obstacle, options):
    run = Run(at("point-blank"), lead={"weapons": [BOW, CLUB]}, obstacles=[obstacle])
    assert run.set("a", status=HANGING).declare().options == options


def test_a_moat_can_only_be_avoided():
    run = Run({}, lead={"weapons": [BOW]}, obstacles=[card("moat")])
    assert run.declare().asked == ("lead", "Athletics +0")


@pytest.mark.parametrize(
    ("margin", "then"),
    by_margin(
        (("lead", SAVE), ["short", "medium"]),
        (("a", "Acrobatics +0"), ["short", "medium"]),
        (("a", "Acrobatics +0"), ["medium", "medium"]),  # pushed back, and it still reacts
    ),
)
def test_avoid(margin, then):
    run = Run(at("short"), {}, obstacles=TRAFFIC).round("avoid", 10 + margin)
    assert (run.asked, run.ranges) == then


@pytest.mark.parametrize(
    ("margin", "then"),
    by_margin(
        (("a", "action"), ["point-blank", "short"]),
        (("a", "reaction"), ["short", "medium"]),
        (("a", "reaction"), ["medium", "medium"]),
    ),
)
def test_barnstorm_does_its_damage_once_after_the_check(margin, then):
    run = Run(at("short"), {}, obstacles=TRAFFIC).round("barnstorm", 10 + margin)
    assert (run.asked, run.dc) == (("lead", SAVE), 17)
    assert (run.feed(SAVED).asked, run.ranges) == then


@pytest.mark.parametrize(
    ("margin", "then"),
    by_margin(("lead", ["point-blank", "short"]), (None, ["short", "medium"]), ("a", ["medium", "medium"])),
)
def test_scare_away_costs_nobody_an_action(margin, then):
    damaged, ranges = then
    run = Run(at("short"), {}, lead={"skills": {"intimidate": 7}}, obstacles=TRAFFIC).round(
        "scare", 10 + margin
    )
    if damaged:
        assert (run.asked, run.dc) == ((damaged, SAVE), 17)
        run.feed(SAVED)
    assert (run.asked, run.ranges) == (("a", "action"), ranges)


@pytest.mark.parametrize(("dice", "crashes"), [((14,), True), ((15, 16), True), ((15, 15), False)])
def test_shooting_a_barrier(dice, crashes):
    run = Run(at("short"), lead={"weapons": [BOW]}, obstacles=[card(toughness=2)])
    run.round("attack bow", *dice)  # DC 15 to hit; it saves at +2 against 18
    if crashes:
        assert (run.asked, run.dc) == (("lead", SAVE), 20)
        run.feed(SAVED)
    assert (run.asked, run.ranges) == (("a", "action"), ["point-blank" if crashes else "short"])


def test_in_a_crash_everyone_closes_or_collides_and_keeps_their_action():
    run = Run(at("point-blank"), at("short"), at("extreme"), at("long"), obstacles=[card()])
    run.set("d", status="out").round("avoid", 9, SAVED)
    assert (run.asked, run.dc) == (("a", SAVE), 17)
    assert run.feed(SAVED).ranges == ["point-blank", "point-blank", "long", "out"]
    assert run.feed("stay", "stay", "stay").asked == ("d", "Notice +0")


@pytest.mark.parametrize("answer", [("avoid", 9), ("barnstorm", 15)])
@pytest.mark.parametrize(("save", "range", "ending"), [(20, "hanging", "caught"), (19, "short", "")])
def test_someone_hanging_on_shares_the_damage_and_nothing_else(answer, save, range, ending):
    run = (
        Run(at("point-blank"), at("long"), obstacles=[card()]).set("a", status=HANGING).round(*answer, SAVED)
    )
    assert (run.asked, run.dc) == (("a", SAVE), 20)
    assert (run.feed(save).ranges[0], ended(run.chase)) == (range, ending)
    assert ending or run.asked == ("b", "action")  # dropping off costs the round's action


def test_someone_hanging_on_is_not_near():
    run = Run(at("point-blank"), obstacles=[card()]).set("a", status=HANGING).round("avoid", 15, 10)
    assert (run.ranges, ended(run.chase)) == (["hanging"], "caught")


@pytest.mark.parametrize("reaction", ["avoid", "barnstorm"])
@pytest.mark.parametrize(("margin", "range"), by_margin("medium", "short", "point-blank"))
def test_a_reaction_uses_the_followers_action(reaction, margin, range):
    run = Run(at("short"), {}, obstacles=TRAFFIC).round("barnstorm", 10, SAVED, reaction, 10 + margin)
    if margin < 0 or reaction == "barnstorm":
        assert (run.asked, run.dc) == (("a", SAVE), 17)
        run.feed(SAVED)
    assert (run.ranges, run.asked) == ([range, "medium"], ("b", "action"))


def test_falling_back_from_a_barnstorm_is_safe_and_uses_the_action():
    run = Run(at("point-blank"), {}, obstacles=TRAFFIC).round("barnstorm", 10, SAVED)
    assert run.options == ["avoid", "barnstorm", "fall"]
    assert (run.feed("fall").ranges, run.asked) == (["short", "medium"], ("b", "action"))


def test_followers_react_in_initiative_order():
    run = Run(at("short"), at("short"), initiative=(10, 5, 15), obstacles=TRAFFIC).round("avoid", 10)
    assert [run.asked[0], run.feed(10).asked[0]] == ["b", "a"]

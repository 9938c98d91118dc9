"""Rulings that keep a good roll from being punished. Each value is worked out by hand from the rule."""

import pytest
from d6.d6_support import ARMED, Play
from d6.d6_support import runner as ship
from d20.d20_support import BOW, CLUB, Run, at, card
from narrative.narrative_support import GUN, Table, follower
from support import ended

from chasegame.rules.terms import HANGING

LEVEL = ("extend", 10, 10)
WRECK = ("avoid", 1, 1)  # the lead crashes into a barrier, and is disabled
JOIN_DC = {"point-blank": 10, "short": 12, "medium": 15, "long": 20, "extreme": 25}  # in open terrain
ONE_BACK = [
    ("point-blank", "short"), ("short", "medium"), ("medium", "long"), ("long", "extreme"),
    ("extreme", "extreme"),
]  # fmt: skip
RACE = {"catch": "overtake"}


def winners(play):
    return [each.id for each in play.scenario.cast if play[each.id].team == play.chase.ending.team]


def leader(play):
    return play.scenario.cast[play.chase.lead].id


@pytest.mark.parametrize(("start", "farther"), ONE_BACK)
def test_a_failed_shortcut_leaves_from_one_band_farther_back(start, farther):
    for face, left in ((14, farther), (15, start)):
        run = Run(at(start)).round(*LEVEL, "shortcut", face)
        assert (run.ranges, run.declare().dc) == (["out"], JOIN_DC[left])


@pytest.mark.parametrize(("start", "farther"), ONE_BACK)
def test_losing_them_by_5_puts_them_out_from_one_band_farther_back(start, farther):
    run = Run(at(start), lead={"skills": {"stealth": 5}}).round("hide", 20)
    assert (run.ranges, run.declare().dc) == (["out"], JOIN_DC[farther])


def hanging(**attitudes):
    run = Run(
        at("point-blank", skills={"athletics": 1, "acrobatics": 9}),
        at("long"),
        terrain="close",
        catch="board",
        obstacles=[card(size="moderate")],
    )
    return run.set("a", status=HANGING).declare(**attitudes).feed("avoid", 20)


def test_after_an_avoid_a_grip_is_athletics_against_the_obstacle_and_is_not_pushing():
    assert (hanging().asked, hanging().dc) == (("a", "Athletics +1"), 20)
    assert hanging(a="reckless").asked == ("a", "Athletics -1")


def test_a_lost_grip_drops_to_short_unharmed_and_loses_the_action_and_a_kept_one_changes_nothing():
    run = hanging().feed(18)
    assert (run.ranges, run["a"].hurts, run.asked) == (["short", "long"], 0, ("b", "action"))
    assert ended(hanging().feed(19).chase) == "caught"


def test_extend_range_has_no_roll_with_nobody_in_the_chase():
    assert Run({}).round(*LEVEL, "shortcut", 15).declare().asked == ("a", "Notice +5")
    escorted = Run({}, {"side": "escort"}).round(*LEVEL, 10, "shortcut", 15, "stay")
    assert escorted.declare().asked == ("lead", "Athletics +0")


@pytest.mark.parametrize(
    ("other", "ranges"), [({"arrives": 4}, ["medium", "out"]), ({}, ["out", "medium"])], ids=["late", "there"]
)
def test_setting_aside_counts_only_pursuers_who_start_in_the_chase(other, ranges):
    assert Run({"speed": 121}, other).declare().ranges == ranges


def test_under_d20_followers_in_one_band_are_at_point_blank_to_each_other():
    run = Run(at("long", weapons=[CLUB]), at("long", side="escort"), at("medium", side="escort"))
    assert run.round(*LEVEL, 10, 10).options == ["stay", "shortcut", "attack b club"]
    assert run.feed("attack b club").asked == ("a", "Attack +0")


def test_under_the_other_sets_followers_in_one_band_are_at_short():
    for play in (Table(follower("a"), follower("b")), Play(None, ship("a"), ship("b"))):
        assert play.chase.distance(1, 2) == 1


def test_an_escort_never_falls_out_of_the_chase():
    run = Run(at("long", side="escort"), at("long")).round("extend", 20, 1, 1)
    assert run.ranges == ["extreme", "out"]
    careering = Run(at("extreme", side="escort", mode="vehicle"), {}).set("a", out_of_control=True)
    assert careering.round(*LEVEL, 1).ranges == ["extreme", "medium"]
    table = Table(follower("a", side="escort"), follower("b"), follower("c", speed=3), speed=3)
    assert (table.roll("S", "", "", "")["a"].range, table["b"].range) == ("extreme", "gone")
    play = Play(None, ship("a", range="long", side="escort"), ship("b", range="long"), ship("c"))
    play.feed("away", "toward", "toward", "toward").roll(18, 3, 3, 3)
    assert (play["a"].range, play["b"].range) == ("long", "gone")


@pytest.mark.parametrize(
    ("first", "second", "best"), [("S", "SS SS", "b"), ("S", "SA", "b"), ("SS", "S", "a"), ("S", "S", "a")]
)
def test_with_narrative_dice_the_best_roll_wins_a_tie_for_the_catch_or_the_lead(first, second, best):
    rivals = [follower(name, range="short", side="rival") for name in "ab"]
    assert winners(Table(*rivals).roll("", first, second)) == [best]
    assert leader(Table(*rivals, top=RACE).roll("", first, second)) == best


@pytest.mark.parametrize(("first", "second", "best"), [(11, 12, "b"), (12, 11, "a"), (11, 11, "a")])
def test_under_d6_the_best_roll_wins_a_tie_for_the_catch_or_the_lead(first, second, best):
    def play(**keys):
        rivals = [ship(name, range="short", side="rival") for name in "ab"]
        return Play(None, *rivals, **keys).feed("away", "toward", "toward").roll(10, first, second)

    assert (winners(play()), leader(play(**RACE))) == ([best], best)


def test_under_d20_turn_order_still_settles_such_a_tie():
    run = Run(*[at("point-blank", side="rival")] * 2).round("extend", 10, 10, 20, "stay", "stay")
    assert winners(run) == ["a"]


def test_a_rival_wins_a_wreck_that_its_attack_caused():
    run = Run({"side": "rival", "weapons": [BOW]}, at("short"), lead={"minion": True})
    assert winners(run.round(*LEVEL, 10, "attack lead bow", 20, 1)) == ["a"]
    table = Table(follower("a", side="rival", weapons=[GUN]), follower("b", range="short"), wounds=1)
    assert winners(table.roll("", "", "").feed("steady", "attack fox gun").roll("S")) == ["a"]
    play = Play(None, ship("a", side="rival", **ARMED), ship("b", range="short"))
    play.feed("away").say("toward, coast, fire at wren once").feed("toward").roll(10, 10, 10, 30, 24, 3)
    assert (ended(play.chase), winners(play)) == ("wrecked", ["a"])


@pytest.mark.parametrize(("side", "winner"), [("rival", "b"), ("pursuer", "a")])
def test_any_other_wreck_goes_to_the_pursuers_or_with_only_rivals_to_the_nearest(side, winner):
    run = Run(at("long", side=side), at("medium", side="rival"), obstacles=[card()]).round(*WRECK)
    assert (ended(run.chase), winners(run)) == ("wrecked", [winner])


def test_the_pursuers_win_a_wreck_even_if_none_is_left():
    run = Run({}, {"side": "rival"}, obstacles=[card()]).round("avoid", 1).set("a", status="gone").feed(1)
    assert winners(run) == ["a"]


def test_a_race_that_nobody_finishes_goes_to_the_side_that_led_last():
    cast = [ship(name, range="short", side="rival", hull="1D") for name in "ab"]
    play = Play(ship("me", hull="1D"), *cast, place={"d6": {"difficulty": 10, "damage": "4D"}}, **RACE)
    play.feed("away", "toward", "toward").roll(5, 12, 12, 24, 1)
    assert leader(play) == "a"
    play.feed("away", "toward").roll(5, 5, 24, 1, 24, 1)
    assert (ended(play.chase), winners(play)) == ("wrecked", ["a"])


def test_a_latecomer_who_inherits_a_race_comes_in_at_once_and_speeds_are_compared_again():
    run = Run({"speed": 60, "arrives": 5}, at("long", side="rival"), obstacles=[card(round=2)], **RACE)
    run.round(*LEVEL, "shortcut", 15).round(*WRECK)
    assert (run.lead, run["a"].faster) == ("a", 2)


def test_an_edge_and_a_hinder_wait_for_the_next_chase_check():
    table = Table(follower(weapons=[GUN]), weapons=[GUN]).roll("AA", "AA").feed("edge", "hinder fox")
    table["fox"].strain = 1
    assert table.feed("steady", "repair strain").pool == "ggp"
    assert table.roll("").idle().pool == "ggbk"
    assert table.roll("", "").idle().pool == "gg"


def test_a_jolt_outlasts_an_attack():
    table = Table(follower(weapons=[GUN]), weapons=[GUN]).roll("", "")
    table.feed("steady", "attack hound gun").roll("SA AA").feed("critical hound", 1)
    assert table.feed("steady", "attack fox gun").pool == "ggpp"
    assert table.roll("", "").pool == "ggk"

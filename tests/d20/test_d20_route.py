"""The terrain deck and the obstacle deck."""

import pytest
from d20_support import Run, card, place

QUIET = ("extend", 10, 10, "stay")
DODGED = (20, "stay")  # a moat, which the follower is too far back to face
DOOR = {"id": "door", "name": "door", "to": "cellar"}


def moat(id, **keys):
    return {"id": id, "name": id, "kind": "moat", "size": "minor", **keys}


def deck(run):
    """Roll an obstacle, and look at the cards that it is about to be drawn from."""
    return [each.id for each in run.feed(20).question.roll.results]


def where(run):
    run.declare()
    return run.chase.place.id


def test_a_place_lasts_its_rounds_and_one_without_them_lasts_for_good():
    run = Run(
        {}, places=[place(rounds=2, next=["lane"]), place("lane", rounds=1, next=["end"]), place("end")]
    )
    visited = []
    for _ in range(6):
        visited.append(where(run))
        run.feed(*QUIET)
    assert visited == ["here", "here", "lane", "end", "end", "end"]


@pytest.mark.parametrize(("face", "ahead"), [(1, "lane"), (2, "lane"), (3, "end")])
def test_the_next_place_is_drawn_on_arrival_from_equal_entries(face, ahead):
    run = Run({}, places=[place(rounds=2, next=["lane", "lane", "end"]), place("lane"), place("end")])
    assert run.feed(face).chase.ahead.id == ahead
    assert where(run.round(*QUIET).round(*QUIET)) == ahead


def test_an_exit_overrides_the_draw_from_the_next_round():
    places = [place(rounds=1, next=["lane"], exits=[DOOR]), place("lane"), place("cellar", "tight")]
    run = Run({}, places=places).round("take door", 10, "shortcut")
    assert run.dc == 15  # still open terrain
    assert run.feed(15).declare().dc == 25
    assert run.chase.place.id == "cellar"


def test_an_exit_works_once_a_chase():
    places = [place(exits=[DOOR, {**DOOR, "id": "hatch"}]), place("cellar", rounds=1, next=["here"])]
    run = Run({}, places=places).round("take door", 10, "stay").round(*QUIET)
    assert run.declare().options == ["extend", "hide", "take hatch"]


@pytest.mark.parametrize(("terrain", "least"), [("open", 19), ("close", 15), ("tight", 12)])
def test_the_obstacle_roll(terrain, least):
    def asked(face):
        return Run({}, terrain=terrain, obstacles=[moat("x"), moat("y")]).round(face).asked

    assert (asked(least - 1), asked(least)) == (("lead", "action"), ("", "Obstacle card"))


def test_cards_are_drawn_without_replacement_and_shuffled_back_when_none_is_left():
    run = Run({}, obstacles=[moat("x", copies=2), moat("y")])
    for left in (["x", "x", "y"], ["x", "y"], ["y"], ["x", "x", "y"]):
        assert deck(run.declare()) == left
        assert run.feed(1).chase.obstacle.id == left[0]
        run.feed(*DODGED)


def test_only_the_cards_that_fit_are_drawn_or_shuffled_back():
    places = [place(rounds=1, next=["lane"]), place("lane", rounds=2, next=["here"])]
    cards = [moat("x", places=["here"]), moat("y", places=["here"]), moat("z", places=["lane"])]
    run = Run({}, places=places, obstacles=cards)
    for left in (["x", "y"], ["z"], ["z"], ["y"]):
        assert deck(run.declare()) == left
        run.feed(1, *DODGED)


def test_there_is_no_roll_where_no_card_fits():
    run = Run({}, places=[place(), place("lane")], obstacles=[moat("x", places=["lane"])])
    assert run.declare().asked == ("lead", "action")


def test_a_scripted_obstacle_is_announced_replaces_the_roll_and_lasts_one_round():
    run = Run({}, obstacles=[moat("x"), moat("y"), card("traffic", round=3)]).round(1, *QUIET)
    assert ("looms", "lead") not in run.events
    assert ("looms", "lead") in run.round(1, *QUIET).events
    assert run.declare().options == ["avoid", "barnstorm", "scare"]
    assert run.feed("avoid", *DODGED).round(1).options == ["extend", "hide"]
    assert deck(run.feed(*QUIET).declare()) == ["x", "y"]


def test_an_obstacle_scripted_past_the_finish_line_is_not_announced():
    assert ("looms", "lead") not in Run({}, rounds=1, obstacles=[card(round=2)]).round(*QUIET).events

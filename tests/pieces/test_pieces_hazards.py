"""Hazards, the smaller keys, and the sample that changes mount."""

import pytest
import tomli
from pieces_support import (
    FAILURE,
    GUN,
    LOG,
    SUCCESS,
    Piece,
    data,
    every_set,
    refusal,
    runner,
    stunt,
)
from support import SAMPLES, ended

BEST = {"d20": 20, "narrative": 4, "d6": 6}  # under narrative dice, the faces with most successes


def tide(**keys):
    return runner("tide", hazard=True, **keys)


def verbs(play, who):
    play.rounds()
    return {each for name, _, options in play.asked if name == who for each in options}


@every_set
def test_a_hazard_rolls_for_range_and_does_nothing_else(rules):
    play = Piece(
        rules, pursuers=[tide(**GUN)], stunts=[stunt(who="pursuers")], obstacles=[LOG | {"round": 2}]
    )
    play.rounds(3)
    assert "tide" not in [name for name, _, _ in play.asked]
    assert set(play.kinds("tide")) == {"holds"}


@every_set
def test_it_cannot_be_attacked_rammed_or_hidden_from(rules):
    places = [data()["places"][0] | {"cover": True}]
    keys = {"lead": runner("ann", mode="vehicle", **GUN), "places": places, "catch": "board"}
    aimed = [
        {each.split()[0] for each in verbs(Piece(rules, pursuers=[foe], **keys), "ann")}
        & {"attack", "fire", "ram", "hide"}
        for foe in (tide(range="point-blank"), runner("bob", range="point-blank"))
    ]
    assert not aimed[0] and len(aimed[1]) == (3 if rules == "d20" else 1)


def test_losing_the_others_does_not_move_it():
    play = Piece("d20", pursuers=[tide(), runner("bob")], places=[data()["places"][0] | {"cover": True}])
    assert play.does("ann", "hide").finish().ranges() == ["medium", "short"]


@pytest.mark.parametrize(
    ("answer", "face", "start", "end"),
    [
        ("avoid", 1, "short", "point-blank"),
        ("avoid", 1, "point-blank", "point-blank"),
        ("avoid", 5, "short", "short"),
        ("avoid", 10, "short", "medium"),
        ("avoid", 10, "medium", "medium"),
        ("barnstorm", 15, "short", "medium"),
        ("scare", 20, "short", "short"),
    ],
)
def test_under_d20_it_closes_on_a_crash_and_falls_back_by_5(answer, face, start, end):
    card = LOG | {"round": 1, "kind": "traffic", "d20": {"will": 5}}
    play = (
        Piece("d20", pursuers=[tide(range=start)], obstacles=[card]).does("ann", answer).feed(face).finish()
    )
    assert play["tide"].range == end and set(play.kinds("tide")) <= {"closes", "holds", "falls-back"}


@pytest.mark.parametrize("rules", ["narrative", "d6"])
def test_it_ignores_obstacles_and_takes_no_strain(rules):
    card = LOG | {"round": 1, "size": "major", "d6": {"difficulty": 30}}
    places = [data()["places"][0] | {"terrain": "tight", "d6": {"difficulty": 12}}]
    play = Piece(rules, pursuers=[tide(), runner("bob")], obstacles=[card], places=places)
    play.faces = dict.fromkeys(("tide", "bob"), 12 if rules == "narrative" else 3)
    play.rounds()
    assert set(play.kinds("tide")) <= {"holds", "closes"} and not play["tide"].injury()
    assert {"blunders", "strains"} & set(play.kinds("bob"))


@every_set
def test_it_stops_at_the_farthest_band(rules):
    play = Piece(rules, pursuers=[tide()], events=[{"again": True, "whom": "tide", "fall_back": 4}])
    play.faces = {"ann": BEST[rules]}
    play.rounds(6)
    assert (play["tide"].range, ended(play.chase)) == ("long" if rules == "d6" else "extreme", "outlasted")


@every_set
def test_it_makes_the_catch_whatever_catch_says(rules):
    play = Piece(rules, catch="board", pursuers=[tide(range="short")])
    play.faces = {"tide": BEST[rules]}
    assert ended(play.rounds(2).chase) == "caught" and play.chase.round == (2 if rules == "d20" else 1)


def test_it_is_never_set_aside():
    play = Piece("d20", pursuers=[tide(d20={"speed": 5}), runner("bob")]).until("ann", "balanced")
    assert play["tide"].range == "medium"


@every_set
def test_a_late_hazard_comes_in_without_a_roll(rules):
    play = Piece(rules, pursuers=[runner("bob"), tide(arrives=2, range="long")]).rounds(2)
    assert play["tide"].range == "long" and play.kinds("tide") == ["comes-in", "holds"]


def test_a_race_has_no_hazard():
    assert "A race has no hazard" in refusal(catch="overtake", pursuers=[tide()])


def test_a_files_own_skills_serve_any_sheet_or_check():
    lead = runner("ann", d20={"skills": {"lockpicking": 7}})
    keys = {"lead": lead, "only": "d20", "stunts": [stunt(d20={"skill": "Lockpicking", "dc": 9})]}
    assert Piece("d20", skills="lockpicking", **keys).does("ann", "stunt go").question.roll.check.bonus == 7
    assert 'skills = ["..."]' in refusal(**keys)


def test_only_limits_the_sets_and_rules_names_the_default():
    assert Piece("d6", only=["d20", "d6"], rules="d6").scenario.supported == ("d6", "d20")
    assert "only leaves out" in refusal(only="d20", rules="d6")


@pytest.mark.parametrize(("own", "dc"), [({}, 12 + 5), ({"d20": {"dc": 9}}, 9)])
def test_a_place_has_a_base_dc_and_a_card_a_whole_one(own, dc):
    places = [data()["places"][0] | {"d20": {"dc": 12}}]
    play = Piece("d20", places=places, obstacles=[LOG | {"round": 1, "size": "moderate", **own}])
    assert play.does("ann", "avoid").question.roll.targets[0].dc == dc


def relay():
    return Piece("d20", **{"obstacles": []} | tomli.loads((SAMPLES / "relay.toml").read_text()))


def test_the_relay_goes_from_foot_to_horse_to_train():
    play = relay().tries("wren", "mare", FAILURE)
    assert (play["wren"].mode, play["lancer"].range) == ("foot", "short")
    play.tries("wren", "mare", SUCCESS)
    assert (play["wren"].mode, play["wren"].faster, play["lancer"].mode) == ("mount", 2, "foot")
    assert not play.offered("wren") and play.chase.place.id == "heath"
    assert (play["lancer"].mode, play["wren"].faster) == ("mount", 0)
    assert [play.rolls(name)[-1].label for name in ("wren", "lancer")] == ["Ride +12", "Ride +10"]
    play.rounds(3)
    assert (ended(play.chase), play.chase.round, play.chase.place.id) == ("escaped", 6, "halt")


@pytest.mark.parametrize(("mounts", "ending"), [(5, "escaped"), (6, "caught")])
def test_the_relays_train_leaves_in_round_9(mounts, ending):
    play = relay().rounds(mounts - 1).tries("wren", "mare", SUCCESS).rounds(4)
    assert (ended(play.chase), play.chase.round) == (ending, 9)

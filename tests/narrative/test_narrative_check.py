import pytest
from narrative_support import Table, card, follower
from support import ended

from chasegame.rules.guide import guide_to

GUIDE = guide_to("narrative")
ACE = {"piloting": [2, 2]}


@pytest.mark.parametrize(
    ("lead", "hound", "band"),
    [
        ("S", "SS", "medium"),
        ("SS", "S AA", "extreme"),
        ("AA AA", "", "long"),  # two failures draw, whatever else they show
        ("", "S", "medium"),
        ("SA AA", "Triumph", "medium"),
        ("S A", "S", "extreme"),
        ("SA", "S A", "long"),
    ],
)
def test_successes_then_triumphs_then_advantage(lead, hound, band):
    assert Table(follower(skills=ACE), skills=ACE).roll(lead, hound)["hound"].range == band


def test_threat_is_negative_in_a_tie():
    table = Table(follower(mode="foot"), mode="foot", terrain="close")
    assert table.roll("S T", "S")["hound"].range == "medium"


@pytest.mark.parametrize(
    ("speeds", "throws", "band"),
    [((1, 2), ("", "S"), "short"), ((3, 1), ("", "S"), "medium"), ((1, 4), ("S", ""), "extreme")],
)
def test_only_a_faster_winner_moves_extra_bands(speeds, throws, band):
    assert Table(follower(speed=speeds[1]), speed=speeds[0]).roll(*throws)["hound"].range == band


def test_one_lead_roll_is_compared_with_each_follower():
    table = Table(follower("a"), follower("b"), follower("c")).roll("S", "SS", "S", "")
    assert [table[name].range for name in "abc"] == ["medium", "long", "extreme"]


def test_a_runner_on_foot_has_speed_one_and_uses_athletics():
    table = Table(follower(speed=2), mode="foot", speed=5, skills={"athletics": [3, 1], "piloting": [5, 5]})
    assert table.pool == "ygg"
    assert table.roll("", "S")["hound"].range == "short"


@pytest.mark.parametrize(
    ("setup", "dice"),
    [
        ({"mode": "foot"}, "gg"),
        ({"mode": "foot", "terrain": "close"}, "ggpp"),
        ({"mode": "foot", "terrain": "tight"}, "ggpppk"),
        (
            {"mode": "foot", "terrain": "tight", "place": {"narrative": {"difficulty": 1, "setbacks": 2}}},
            "ggpkk",
        ),
        ({"speed": 5, "silhouette": 3, "handling": 2}, "ggbb"),
        ({"speed": 5, "silhouette": 3, "terrain": "close"}, "ggrrppp"),
        ({"mode": "mount", "speed": 2, "terrain": "tight", "handling": -1}, "ggrpkk"),
        ({"top": {"obstacles": card("minor")}}, "ggp"),
        ({"mode": "foot", "terrain": "close", "top": {"obstacles": card("moderate")}}, "ggrr"),
        ({"mode": "foot", "terrain": "close", "top": {"obstacles": card("major")}}, "ggrrp"),
    ],
)
def test_the_pool(setup, dice):
    assert Table(**setup).pool == dice


def test_the_catch_and_the_escape():
    assert ended(Table(follower(range="short")).roll("", "S").chase) == "caught"
    assert ended(Table(follower(range="extreme")).roll("S", "").chase) == "escaped"


def test_the_lead_outlasts_the_last_round():
    assert ended(Table(top={"rounds": 1}).roll("", "").chase) == "outlasted"


def test_a_start_at_the_nearest_band_counts_as_short():
    table = Table(follower(range="point-blank")).roll("", "")
    assert (table["hound"].range, ended(table.chase)) == ("short", "")


def test_an_escort_comes_no_nearer_than_short():
    table = Table(follower(), follower("pal", range="medium", side="escort", speed=4)).roll("", "", "S")
    assert (table["pal"].range, ended(table.chase)) == ("short", "")


def test_initiative_ranks_successes_then_advantage_then_the_file():
    table = Table(follower("a"), follower("b"), follower("c"), initiative=["AA AA", "S", "SA", "S"])
    assert table.chase.order == (2, 1, 3, 0)


def test_the_first_catch_in_turn_order_counts():
    pack = follower("a", range="short"), follower("b", range="short", side="rival")
    table = Table(*pack, initiative=["", "", "S"]).roll("", "S", "S")
    assert table.chase.ending.by == table.index("b")


def test_a_latecomer_rolls_from_its_own_round():
    table = Table(follower(), follower("late") | {"arrives": 2}).roll("", "")
    assert table["late"].range == "out"
    assert table.roll("", "", "S")["late"].range == "medium"


def test_a_race_changes_its_lead():
    table = Table(follower(range="short"), top={"catch": "overtake"}).roll("", "S")
    assert (table.chase.lead, table["fox"].range, ended(table.chase)) == (1, "short", "")
    assert table.roll("", "S").chase.lead == 0


def test_a_disabled_lead_hands_a_race_on():
    table = Table(follower(), follower("near", range="medium"), terrain="close", top={"catch": "overtake"})
    table["fox"].strain = 10
    table.roll("TT", "", "")
    assert (table.chase.lead, table["fox"].range) == (table.index("near"), "gone")


@pytest.mark.parametrize(
    ("setup", "name"),
    [({}, "Engaged"), ({"mode": "ship"}, "Close"), ({"top": {"narrative": {"scale": "planetary"}}}, "Close")],
)
def test_scale_names_the_nearest_band(setup, name):
    assert GUIDE.band_name(Table(**setup).chase, 0) == name


def test_the_warning_counts_the_bands_that_speed_adds():
    assert GUIDE.warning(Table(follower(speed=3)).chase, 1) == "catching-by-speed"
    assert GUIDE.warning(Table(follower(range="short")).chase, 1) == "catching"
    assert GUIDE.warning(Table(follower(speed=2)).chase, 1) == ""

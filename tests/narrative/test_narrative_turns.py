from fractions import Fraction

import pytest
from narrative_support import GUN, Table, follower, pool
from support import ended

from chasegame.rules.narrative.counting import nets
from chasegame.words import percent

MATE = {"id": "mate", "name": "the mate", "skills": {"gunnery": [3, 0]}, "weapons": [GUN]}


def succeeds(letters):
    found = list(nets(pool(letters)))
    return Fraction(sum(ways for net, ways in found if net.successes > 0), sum(ways for _, ways in found))


def turn(*followers, **lead):
    """The lead's first turn, after a blank chase check."""
    table = Table(*followers, **lead)
    return table.roll(*[""] * len(table.scenario.cast))


def shooting(*followers, **lead):
    return turn(*followers, **{"weapons": [GUN]} | lead).feed("steady", "attack hound gun")


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ({"speed": 1, "top_speed": 2}, ["steady", "accelerate"]),
        ({"speed": 2, "top_speed": 4}, ["steady", "accelerate", "decelerate", "punch"]),
        ({"speed": 3, "silhouette": 4}, ["steady", "decelerate", "evade"]),
        ({"speed": 3, "top_speed": 5, "silhouette": 5}, ["steady", "accelerate", "decelerate"]),
        ({"mode": "foot", "top_speed": 5, "weapons": [GUN]}, ["steady", "evade", "aim"]),
    ],
)
def test_maneuvers_on_offer(sheet, options):
    assert turn(follower(weapons=[GUN]), **sheet).options == options


@pytest.mark.parametrize(
    ("move", "dice", "strain"),
    [("accelerate", "ggrpp", 0), ("decelerate", "ggr", 0), ("punch", "ggrpppp", 3)],
)
def test_the_throttle_counts_from_the_next_check(move, dice, strain):
    table = turn(speed=2, top_speed=5, terrain="close").feed(move).idle()
    assert (table.pool, table["fox"].strain) == (dice, strain)


def test_the_note_shows_the_coming_difficulty():
    table = turn(speed=2, top_speed=5, place={"rounds": 1, "next": ["yard"]})
    note = table.question.note(table.chase, table.question.moves[1])
    assert note == "speed 3 (win 3 bands or lose 1) and 1 Challenge + 2 Difficulty + 1 Setback to beat"


def test_aim_and_evade_show_what_they_change():
    table = turn(follower(weapons=[GUN]), speed=3, weapons=[GUN])
    notes = {move.verb: table.question.note(table.chase, move) for move in table.question.moves}
    plain, aimed, evaded = (percent(succeeds(dice)) for dice in ("ggpp", "ggbpp", "ggrp"))
    assert notes["aim"].endswith(f"({aimed} to hit, not {plain})")
    assert notes["evade"].endswith(f"({evaded} to be hit, not {plain})")


def test_an_attack_shows_its_least_damage():
    table = turn(follower(armor=1), weapons=[GUN]).feed("steady")
    assert table.question.note(table.chase, table.question.moves[0]).endswith("3+ wounds")


def test_an_exit_needs_no_roll():
    table = turn(place={"exits": [{"id": "gate", "name": "the gate", "to": "yard"}]}).feed("take gate")
    assert (table.pool, table.chase.place.id) == ("ggrk", "yard")


@pytest.mark.parametrize(("own", "dice"), [(0, 1), (1, 1), (2, 2), (4, 2), (5, 3), (6, 4), (7, 5), (10, 5)])
def test_attack_difficulty_by_silhouette(own, dice):
    assert shooting(follower(silhouette=3), silhouette=own).pool == "gg" + "p" * dice


@pytest.mark.parametrize(("band", "dice"), [("short", 1), ("medium", 2), ("long", 3), ("extreme", 4)])
def test_attack_difficulty_on_foot(band, dice):
    assert shooting(follower(range=band, defense=2), mode="foot").pool == "gg" + "p" * dice + "kk"


def test_attacks_need_reach_and_an_opponent():
    pack = follower("near", range="medium"), follower("far"), follower("pal", range="short", side="escort")
    table = turn(*pack, weapons=[GUN | {"reach": "medium"}]).feed("steady")
    assert table.options == ["attack near gun", "pass"]


def test_aim_lasts_for_the_pilots_attack_this_turn():
    table = turn(weapons=[GUN], crew=[MATE]).feed("aim", "attack hound gun")
    assert table.pool == "ggbpp"
    assert table.roll("").feed("attack hound gun").pool == "gggpp"
    assert table.roll("", "", "").feed("steady", "attack hound gun").pool == "ggpp"


def test_evade_lasts_until_the_next_turn_ends():
    table, pools = turn(follower(weapons=[GUN]), speed=3, weapons=[GUN]), []
    for maneuver in ("evade", "steady"):
        pools.append(table.feed(maneuver, "attack hound gun").pool)
        pools.append(table.roll("").feed("steady", "attack fox gun").pool)
        table.roll("", "", "")
    assert pools == ["ggrp", "ggrp", "ggrp", "ggpp"]


@pytest.mark.parametrize(("throw", "armor", "wounds"), [("SS S F", 1, 4), ("S", 9, 0), ("S F", 0, 0)])
def test_damage(throw, armor, wounds):
    table = shooting(follower(armor=armor)).roll(throw)
    assert (table["hound"].wounds, table["hound"].range) == (wounds, "long")


def test_mixed_attacks_are_told_as_such():
    assert shooting().roll("S T").events[-3:] == [("hits", "fox"), ("hurt", "hound"), ("costly-hit", "fox")]
    assert shooting().roll("A").events[-2:] == [("misses", "fox"), ("useful-miss", "fox")]


def test_wounds_disable_only_past_the_threshold():
    assert not ended(shooting(follower(wounds=4)).roll("S").chase)
    assert ended(shooting(follower(wounds=3, weapons=[GUN])).roll("S").chase) == "escaped"


def test_an_attack_takes_threat_and_leaves_an_edge_waiting():
    table = Table(weapons=[GUN]).roll("AA", "").feed("edge", "steady", "attack hound gun")
    assert table.pool == "ggpp"
    assert (table.roll("TT").pool, table["fox"].strain) == ("ggb", 1)


@pytest.mark.parametrize(
    ("throw", "armor", "offered"),
    [("SA AA", 0, True), ("Triumph", 0, True), ("S AA", 0, False), ("SA AA", 4, False), ("AA AA", 0, False)],
)
def test_a_critical_needs_damage_and_its_price(throw, armor, offered):
    table = shooting(follower(armor=armor), skills={"gunnery": [2, 1]}).roll(throw)
    assert table.options == ["critical hound"] * offered + ["edge", "hinder hound", "pass"]


def test_a_cheap_critical_can_be_all_that_a_roll_buys():
    table = shooting(follower(mode="foot"), weapons=[GUN | {"crit": 1}]).roll("SA")
    assert table.options == ["critical hound", "pass"]
    assert table.feed("critical hound")["hound"].wounds == 4 + 2


def test_defense_does_not_soften_a_critical_from_an_attack():
    table = shooting(follower(defense=2)).roll("SA AA").feed("critical hound")
    assert table.feed(55)["hound"].defense == 1


@pytest.mark.parametrize(("strain", "dice", "left"), [(1, "ggp", 0), (4, "ggp", 1), (5, "ggpp", 2)])
def test_repairing_strain(strain, dice, left):
    table = Table()
    table["fox"].strain = strain
    assert table.roll("", "").feed("repair strain").pool == dice
    assert table.roll("SS S TT")["fox"].strain == left


def test_wounds_are_repaired_once_a_chase():
    table = Table()
    table["fox"].wounds, table["fox"].strain = 6, 1
    assert table.roll("", "").feed("repair wounds").pool == "ggpp"
    assert table.roll("SS", "", "").options == ["repair strain", "pass"]
    assert table["fox"].wounds == 4


def test_catching_breath():
    table = Table(mode="foot")
    table["fox"].wounds = table["fox"].strain = 2
    assert table.roll("", "").options == ["breathe", "pass"]
    assert table.feed("breathe")["fox"].strain == 1


@pytest.mark.parametrize(("throw", "dice"), [("SS", "ggb"), ("AA", "gg")])
def test_a_copilot_boosts_one_chase_check(throw, dice):
    table = turn(crew=[MATE])
    assert table.options == ["attack hound gun", "copilot", "pass"]
    assert table.feed("copilot").pool == "ggpp"
    assert table.roll(throw).pool == dice
    assert table.roll("", "").idle().pool == "gg"


def test_crew_leave_the_pilots_edge_waiting():
    table = Table(crew=[MATE]).roll("AA", "").feed("edge", "attack hound gun")
    assert table.pool == "gggpp"
    assert table.roll("").pool == "ggb"


@pytest.mark.parametrize(
    ("sheet", "verb", "reason"),
    [
        ({"speed": 2}, "accelerate", "already at top speed"),
        ({"top_speed": 2}, "attack", "maneuver comes first"),
        ({"top_speed": 2}, "aim", "no weapon"),
        ({"top_speed": 5, "silhouette": 5}, "punch", "too large"),
        ({"speed": 3}, "evade", "nothing to evade"),
        ({"mode": "foot", "weapons": [GUN]}, "accelerate", "On foot"),
        ({"top_speed": 2, "weapons": [GUN], "top": {"rounds": 1}}, "accelerate", "last chase check"),
    ],
)
def test_refusals_name_the_cause(sheet, verb, reason):
    table = turn(**sheet)
    assert reason in table.chase.rules.refusal(table.chase, table.question, verb)

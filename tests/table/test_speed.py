"""Answers for the whole table at once."""

import pytest
from support import ROAD, SAMPLES
from table_support import FOUR, PARTY, Sat, lane, loaded, state

from chasegame.modes.gm.results import Round
from chasegame.rules import sets
from chasegame.scenario import library
from chasegame.scenario.loader import load

RUNNERS = ("sable", "brin", "wyn", "odo")


def pursuing(rules="d20", **keys):
    """Four people, as far as their first attitudes. They declare in the order of RUNNERS."""
    sat = Sat(lane(), rules, ",".join(RUNNERS), **keys)
    return sat.type("sable 1 brin 8 wyn 12 odo 20") if rules == "d20" else sat


def attitudes(sat):
    return "".join(sat[name].attitude[0] for name in RUNNERS)


def lines_in(sat, *lines):
    """From the pause before round 2 to the pause after it."""
    assert sat.prompt.ask == "round"
    before, number = sat.lines, sat.chase.round
    assert sat.type(*lines).prompt.ask == "round" and sat.chase.round == number + 1
    return sat.lines - before


@pytest.mark.parametrize("live", [True, False])
def test_a_round_of_four_pursuers_takes_three_lines(live):
    sat = pursuing(live=live).type("all reckless", "odo 12 wyn 12 brin 12 sable 12").until("round")
    sat.type("range all medium")
    assert lines_in(sat, "", "sable 13 brin 14 wyn 11 odo 9", "") == 3
    sat.type("range all medium")
    assert lines_in(sat, "brin cautious", "18 18 18 18", "wyn shortcut", "15") == 4


@pytest.mark.parametrize("live", [True, False])
def test_a_round_of_four_who_flee_takes_at_most_four_lines(live):
    party = Sat(lane(lead=PARTY, pursuers=[{"use": "guard", "range": "long"}]), people="party", live=live)
    party.type("all roll").until("round").type("range guard medium")
    assert lines_in(party, "reckless", "odo 12 sable 9 wyn 3") == 2  # with no cover, they can only run
    party.type("range guard short")
    assert lines_in(party, "", "extend", "odo 12 sable 9 wyn 3") == 3
    party.type("range guard short")
    assert lines_in(party, "", "odo 12 sable 9 wyn 3") == 2
    escorts = [each | {"side": "escort"} for each in FOUR[1:]]
    apart = Sat(
        lane(lead=FOUR[0], pursuers=[{"use": "guard"}, *escorts]), people=",".join(RUNNERS), live=live
    )
    apart.type("all roll").until("round").type("range all medium", "terrain close cover")
    assert lines_in(apart, "all reckless", "extend", "odo 12 sable 9 wyn 3 brin 5", "nobody") == 4


@pytest.mark.parametrize(
    ("line", "declared"),
    [
        ("r c b c", "rcbc"),
        ("3 1 2 1", "rcbc"),
        ("reckless, cautious, balanced, cautious", "rcbc"),
        ("all reckless", "rrrr"),
        ("all reckless, Wyn cautious", "rrcr"),
        ("odo careful", "bbbc"),
        ("brin r, odo stay", "brbb"),
        ("sable and odo reckless brin c", "rcbr"),
        ("", "bbbb"),
        ("same", "bbbb"),
    ],
)
def test_attitudes_are_given_together_and_persist(line, declared):
    sat = pursuing().type(line)
    assert attitudes(sat) == declared
    assert attitudes(sat.type("odo 15 wyn 15 brin 15 sable 15").until("round").type("")) == declared


@pytest.mark.parametrize(
    "lines",
    [
        ["sable 13 brin 4 wyn 11 odo 9"],
        ["wyn 11, sab nat 13; odo =19 brin 4+9"],
        ["9 11 4 13"],
        ["brin 4", "sable 13", "9", "11"],
        ["odo: 9", "11 4", "13"],
    ],
)
def test_rolls_come_in_any_order_and_any_number_of_lines(lines):
    def thrown(sat):
        return [each.rolled.faces[0] for each in Round(sat.session).made[-4:]]

    sat = pursuing().type("")
    for line in lines:
        assert state(loaded(sat.type(line).session)) == state(sat.session)
    assert thrown(sat) == [9, 11, 4, 13]


@pytest.mark.parametrize(
    ("before", "line", "advice"),
    [
        ([], "r c b c r", "That is 5 answers"),
        ([], "all ram", "Sable: "),
        ([], "thief reckless", "no choice"),
        ([], "odo reckless odo cautious", "too many"),
        ([], "odo reckless 14", "No roll comes"),
        ([""], "sable 13 brin 40", "Brin: That needs one d20"),
        ([""], "sable 13 brin", "Give the dice for Brin"),
        ([""], "sable brin 4", "its own dice"),
        ([""], "thief 4", "no roll"),
        ([""], "1 2 3 4 5", "one d20"),
        (["", "all 15"], "odo stay 14", "nothing calls for 14"),
        (["", "all 15"], "wyn shortcut 21", "one d20"),
        (["", "all 15"], "wyn shortcut odo ram", "Odo: "),
    ],
)
def test_a_line_with_any_fault_costs_nothing(before, line, advice):
    sat = pursuing().type(*before)
    was = state(sat.session)
    assert advice in sat.attempt(line) and state(sat.session) == was


def test_one_prompt_asks_who_does_something_special_and_one_undo_takes_the_line_back():
    sat = pursuing().type("", "all 15", "range all short")
    assert sat.prompt.label == "Anyone doing something special"
    was = state(sat.session)
    sat.type("sable shortcut 20, brin shortcut")
    assert sat.prompt.label.startswith("Brin, Notice") and sat.type("20").prompt.ask == "round"
    assert {name for name, where in sat.ranges.items() if where == "out"} == {"sable", "brin"}
    assert state(sat.type("undo 2").session) == was


def test_a_die_that_is_waiting_for_its_turn_can_be_corrected():
    sat = pursuing().type("", "sable 2", "result sable 17", "9 9 9")
    assert Round(sat.session).made[-1].rolled.faces == (17,) and state(loaded(sat.session)) == state(
        sat.session
    )


def test_a_name_may_be_a_target_or_the_next_speaker():
    sat = Sat(library.find("rooftops")).type(
        "", "obstacle none", "", "extend 10", "all 10", "range all medium"
    )
    sat.type("hask attack ilse maud attack ilse =12")
    assert sat.prompt.label.startswith("Hask, Attack")
    assert "= 12 against" in sat.type("1").said


def test_someone_who_gains_an_option_is_asked_after_all():
    sat = pursuing().type("", "all 15", "range all short", "odo shortcut", "range sable point blank", "1")
    assert sat.prompt.label == "Sable, your move" and "leap" in [row.command for row in sat.prompt.rows]


def test_a_move_that_cannot_be_made_when_its_turn_comes_is_asked_again():
    sat = pursuing().type(
        "", "all 15", "range all point blank", "odo shortcut, brin leap", "range brin short"
    )
    assert "Brin: leap cannot be used now" in sat.type("1").said and sat.prompt.ask == "action"


@pytest.mark.parametrize("rules", sets.forms())
def test_at_a_terminal_enter_goes_for_everyone_and_from_a_pipe_for_one(rules):
    def enters(live):
        return Sat(lane(), rules, ",".join(RUNNERS), live=live).until("round")

    piped, live = enters(False), enters(True)
    assert piped.lines >= 8 and live.lines <= piped.lines // 2
    assert piped.ranges == live.ranges


def test_json_goes_on_asking_one_question_at_a_time(chasegame):
    ran = chasegame("table", "rooftops", "--people", "all", "--json", "--seed", 1, typed=["all roll", ""])
    asked = ran.of("question")
    assert [each["ask"] for each in asked] == ["roll", "attitude", "attitude"]
    assert asked[1]["actor"] != asked[2]["actor"]


def test_a_total_for_a_pool_is_never_made_of_too_few_faces():
    sat = pursuing("d6").until("rolls")
    assert "numbers from 1 to 6" in sat.attempt("3 5")
    assert [
        sum(each.rolled.faces) + each.rolled.roll.added()
        for each in Round(sat.type("12 13").session).made[1:]
    ] == [12, 13]


def test_crew_are_asked_by_name_and_throw_their_own_damage():
    sat = Sat(library.find("dogfight"), "d6", "dace").type("range dace medium")  # too far for a catch
    sat.type("obstacle now none", "fly, bram fire 1")
    labels = []
    while sat.prompt.ask != "round":
        labels.append(sat.prompt.label)
        sat.type("=42" if sat.prompt.label.startswith("Bram's Gunnery") else "")
    assert any(each.startswith("Bram, Damage") for each in labels)


def test_one_of_a_crew_can_be_the_only_person():
    sat = Sat(library.find(ROAD), people="wen").type("range all short")
    assert sat.until("crew").prompt.label == "Wen, orders"
    assert sat.type("1").prompt.label.startswith("Wen's Attack")


def test_a_scenarios_stunt_is_offered_by_its_label_and_can_be_looked_up():
    sat = Sat(load(SAMPLES / "heist.toml"), "d20").until("action")
    row = next(row for row in sat.prompt.rows if row.command.startswith("stunt"))
    assert "Success: " in sat.type("stunts").said and row.label in sat.said

"""Stunts and approaches."""

import pytest
from pieces_support import (
    CHECK,
    FAILURE,
    FRAIL,
    GREAT,
    GUN,
    LOG,
    SUCCESS,
    Piece,
    either_side,
    every_set,
    hanging,
    refusal,
    runner,
    stunt,
)

from chasegame.analysis.opponent import Opponents

BOTH = ["lead", "pursuers"]
CAST = [runner("bob"), runner("cy", side="rival", range="short"), runner("eve", side="escort")]
MARKS = [{"id": name} for name in ("failure", "success", "great")]
MARKED = {each["id"]: {"gain": each["id"]} for each in MARKS}


def takers(play):
    play.rounds()
    return sorted({name for name, _, options in play.asked if any("stunt" in each for each in options)})


def at_a_log(rules, approach, **keys):
    card = LOG | {"round": 1, "stunts": [approach]}
    return Piece(rules, **{"obstacles": [card], "pursuers": [runner("bob", range="short")]} | keys)


@every_set
@pytest.mark.parametrize(
    ("who", "names"),
    [({}, ["ann"]), ({"who": "pursuers"}, ["bob", "cy"]), ({"who": ["eve", "ann"]}, ["ann", "eve"])],
)
def test_who_may_try_it(rules, who, names):
    assert takers(Piece(rules, pursuers=CAST, stunts=[stunt(**who)])) == names


@every_set
def test_a_runners_own_stunts_are_its_alone(rules):
    cast = [runner("bob", stunts=[stunt("his")]), runner("cy")]
    play = Piece(rules, lead=runner("ann", stunts=[stunt("hers")]), pursuers=cast)
    assert [play.offered(name) for name in ("ann", "bob", "cy")] == [["hers"], ["his"], []]


@every_set
def test_the_leads_stunts_go_to_whoever_leads(rules):
    events = [{"whom": "lead", "hurt": "major"}]
    keys = {"catch": "overtake", "lead": runner("ann", **FRAIL), "pursuers": CAST[:2], "events": events}
    assert takers(Piece(rules, stunts=[stunt()], **keys)) == ["cy"]


@every_set
@either_side
@pytest.mark.parametrize(
    ("keys", "tries"),
    [
        ({}, 1),
        ({"uses": 2}, 2),
        ({"uses": "any"}, 4),
        ({"spends": "pot"}, 3),
        ({"spends": "pot", "uses": 2}, 2),
    ],
)
def test_a_failure_uses_up_a_try_and_what_it_spends(rules, who, keys, tries):
    play = Piece(rules, things=[{"id": "pot", "start": 3}], stunts=[stunt(checked=True, who=who, **keys)])
    for _ in range(tries):
        play.tries(who, grade=FAILURE)
    assert play.offered(who) == (["go"] if keys.get("uses") == "any" else [])
    assert play.count("pot") == 3 - tries * ("spends" in keys)


@every_set
def test_each_runner_has_its_own_uses(rules):
    play = Piece(rules, pursuers=CAST, stunts=[stunt(who="pursuers")]).tries("bob")
    assert (play.offered("bob"), play.offered("cy")) == ([], ["go"])


@every_set
@either_side
@pytest.mark.parametrize("free", [False, True])
def test_only_a_free_stunt_leaves_the_action(rules, who, free):
    play = Piece(rules, stunts=[stunt(who=who, free=free), stunt("next", who=who)]).does(who, "stunt go")
    play.asked = []
    assert any("stunt next" in options for _, _, options in play.finish().asked) == free


@every_set
def test_an_aimed_stunt_has_an_option_for_each_foe_and_within_tests_that_foe(rules):
    cast = [*CAST, runner("tide", hazard=True), runner("late", arrives=6)]
    stunts = [stunt(who=[*BOTH, "eve"], aimed=True), stunt("jab", aimed=True, within="short")]
    play = Piece(rules, pursuers=cast, stunts=stunts)
    assert play.offered("ann") == ["bob go", "cy go", "cy jab"]
    assert play.offered("bob") == ["ann go", "cy go", "eve go"]
    assert play.offered("eve") == ["bob go", "cy go"]


@every_set
def test_an_aimed_stunt_touches_its_target(rules):
    play = Piece(rules, pursuers=CAST, stunts=[stunt(aimed=True, success={"fall_back": 1})])
    assert play.tries("ann", "cy go").ranges() == ["medium", "medium", "medium"]


@every_set
@either_side
@pytest.mark.parametrize(("grade", "got"), [(FAILURE, "failure"), (SUCCESS, "success"), (GREAT, "great")])
def test_great_comes_in_place_of_success(rules, who, grade, got):
    play = Piece(rules, things=MARKS, stunts=[stunt(checked=True, who=who, **MARKED)]).tries(who, grade=grade)
    assert play.chase.world.held == {got}


@every_set
@pytest.mark.parametrize("checked", [False, True])
def test_with_no_check_or_no_great_it_is_a_success(rules, checked):
    play = Piece(rules, things=MARKS, stunts=[stunt(checked=checked, success=MARKED["success"])])
    assert play.tries("ann", grade=GREAT if checked else None).chase.world.held == {"success"}


def test_a_check_is_needed_for_each_set_that_the_scenario_plays_under():
    lacking = [stunt(d20=CHECK["d20"], d6=CHECK["d6"])]
    assert "no check for narrative" in refusal(stunts=lacking)
    assert Piece("d6", stunts=lacking, only=["d20", "d6"]).scenario.supported == ("d20", "d6")


@pytest.mark.parametrize(
    ("keys", "loads"),
    [
        ({"uses": "any"}, False),
        ({"spends": "pot", "success": {"gain": "pot"}}, False),
        ({"spends": "pot", "success": {"gain": "pot"}, "uses": 3}, True),
        ({"spends": "pot"}, True),
        ({}, True),
    ],
)
def test_a_free_stunt_needs_a_limit(keys, loads):
    source = {"things": [{"id": "pot", "start": 1}], "stunts": [stunt(free=True, **keys)]}
    assert Piece("d20", **source).offered("ann") == ["go"] if loads else "for ever" in refusal(**source)


@every_set
def test_the_autopilot_takes_no_stunt_and_random_counts_each_option_once(rules):
    stunts = [stunt(aimed=True), stunt("free", free=True)]
    play = Piece(rules, pursuers=CAST, stunts=stunts).until("ann", "stunt free")
    opponents, moves = Opponents(play.scenario, rules), play.question.moves
    assert opponents.choose("autopilot", play.chase, play.question, 0).verb != "stunt"
    lucks = [(each + 0.5) / len(moves) for each in range(len(moves))]
    assert [opponents.choose("random", play.chase, play.question, luck) for luck in lucks] == list(moves)
    play = at_a_log(rules, stunt()).until("ann", "stunt go")
    assert play.chase.rules.autopilot(play.chase, play.question).verb != "stunt"


def test_under_d20_a_stunt_takes_the_place_of_extend_range():
    assert "extends" not in Piece("d20", stunts=[stunt()]).tries("ann").kinds("ann")


@either_side
def test_a_d20_check_has_the_usual_modifiers_and_is_not_pushing(who):
    play = Piece("d20", stunts=[stunt(checked=True, who=who)]).does(who, "reckless")
    play[who].wounded = True
    roll = play.does(who, "stunt go").question.roll
    assert roll.check.bonus == 5 - 2 - 2 and [roll.read([face]) for face in (13, 14, 18, 19)] == [0, 1, 1, 2]


def test_under_d20_an_obstacle_or_someone_hanging_on_leaves_only_free_stunts():
    stunts = [stunt(who=BOTH), stunt("free", who=BOTH, free=True)]
    assert Piece("d20", stunts=stunts, obstacles=[LOG | {"round": 1}]).offered("ann") == ["free"]
    play = hanging(stunts=stunts)
    assert play.offered("ann") == ["free"]
    assert not hanging(stunts=stunts).offered("bob")


@either_side
def test_under_d20_there_is_no_stunt_while_out_of_control(who):
    play = Piece("d20", stunts=[stunt(who=BOTH), stunt("free", who=BOTH, free=True)]).rounds()
    play[who].mode, play[who].out_of_control = "mount", True
    assert not play.offered(who)


def test_under_d20_there_is_no_stunt_while_out():
    play = Piece("d20", stunts=[stunt(who="bob", free=True)]).does("bob", "shortcut").finish()
    assert play["bob"].range == "out" and not play.offered("bob")


@pytest.mark.parametrize(
    ("typed", "grade"),
    [("S S S F -", SUCCESS), ("S S S - -", GREAT), ("Triumph - - - -", GREAT), ("Triumph - - F -", FAILURE)],
)
def test_under_narrative_dice_three_successes_or_a_triumph_is_great(typed, grade):
    roll = Piece("narrative", stunts=[stunt(checked=True)]).does("ann", "stunt go").question.roll
    assert roll.read(roll.parse(typed)) == grade


@either_side
@pytest.mark.parametrize("typed", ["S - - TT TT", "SA AA AA - -"])
def test_threat_and_advantage_do_nothing_on_a_stunt(who, typed):
    play = Piece("narrative", stunts=[stunt(checked=True, who=who)]).does(who, "stunt go")
    play.feed(play.question.roll.parse(typed)).finish()
    assert play[who].strain == 0 and "spend" not in [ask for _, ask, _ in play.asked]


def test_under_narrative_dice_a_stunt_can_be_tried_in_the_last_round():
    assert Piece("narrative", rounds=1, stunts=[stunt()]).offered("ann") == ["go"]


@either_side
def test_a_d6_stunt_is_one_action_between_speed_and_fire(who):
    foe = "bob" if who == "ann" else "ann"
    cast = {"lead": runner("ann", **GUN), "pursuers": [runner("bob", **GUN)]}
    play = Piece("d6", stunts=[stunt(checked=True, who=who)], **cast)
    play.does(who, "stunt go").does(who, f"fire {foe} gun").does(who, "shots 1").finish()
    assert [roll.label for roll in play.rolls(who)] == ["Dexterity 3D", "Dexterity 2D", "Gunnery 2D"]


def test_a_d6_stunt_is_great_by_5_and_may_name_strength():
    check = CHECK | {"d6": {"skill": "strength", "difficulty": 10}}
    roll = Piece("d6", stunts=[stunt(free=True, **check)]).does("ann", "stunt go").question.roll
    assert [roll.read([1, 1, 1, 1, *faces]) for faces in ((1, 4), (1, 5), (5, 5), (5, 6))] == [0, 1, 1, 2]


def test_a_d6_stunt_needs_its_skill():
    assert not Piece("d6", stunts=[stunt(**CHECK | {"d6": {"skill": "shields", "difficulty": 5}})]).offered(
        "ann"
    )


def test_a_d6_stunt_for_the_lead_is_lost_with_the_lead():
    keys = {"catch": "overtake", "pursuers": [runner("bob", range="short")]}
    play = Piece("d6", stunts=[stunt(success={"fall_back": 1})], **keys)
    play.faces = {"bob": 6}
    assert play.tries("ann").chase.lead == 1 and play["ann"].range == "short"


@every_set
def test_an_approach_is_the_leads_and_comes_with_its_card_any_number_of_times(rules):
    keys = {
        "obstacles": [LOG | {"stunts": [stunt()]}],
        "events": [{"from_round": 2, "again": True, "obstacle": "log"}],
    }
    play = Piece(rules, **keys)
    assert not play.offered("ann") and takers(play) == ["ann"]
    assert play.tries("ann").tries("ann").chase.round == 4


@pytest.mark.parametrize(
    ("grade", "results", "crashes", "where"),
    [
        (SUCCESS, {}, False, "short"),
        (GREAT, {}, False, "short"),
        (SUCCESS, {"success": {"fall_back": 1}}, False, "medium"),
        (FAILURE, {}, True, "point-blank"),
        (FAILURE, {"failure": {"text": "No."}}, False, "short"),
    ],
)
def test_a_d20_approach_answers_the_card_and_nobody_else_faces_it(grade, results, crashes, where):
    play = at_a_log("d20", stunt(checked=True, **results)).tries("ann", grade=grade)
    assert ("crashes" in play.kinds("ann"), play.blows("ann"), play["bob"].range) == (crashes, crashes, where)
    assert not {"follows", "blunders"} & {*play.kinds("bob")} and "extends" not in play.kinds("ann")


@pytest.mark.parametrize(("face", "event"), [(5, "keeps-grip"), (4, "thrown-clear")])
def test_after_a_d20_approach_someone_hanging_on_tests_their_grip(face, event):
    play = hanging(obstacles=[LOG | {"round": 2, "stunts": [stunt()]}])
    play.faces = {"bob": face}
    assert event in play.tries("ann").kinds("bob")


@pytest.mark.parametrize("rules", ["narrative", "d6"])
@pytest.mark.parametrize("grade", [FAILURE, SUCCESS])
def test_otherwise_it_is_asked_once_costs_no_action_and_frees_only_the_lead(rules, grade):
    play = at_a_log(rules, stunt(checked=True), stunts=[stunt("next")]).does("ann", "stunt go", grade)
    assert play.offered("ann") == ["next"]
    assert ("avoids" in play.kinds("ann")) == (grade == FAILURE) and "follows" in play.kinds("bob")


@pytest.mark.parametrize("rules", ["narrative", "d6"])
def test_it_frees_the_lead_for_that_round_only(rules):
    play = at_a_log(rules, stunt(), events=[{"round": 2, "obstacle": "log"}]).tries("ann").rounds()
    assert [each.round for each in play.at("avoids")] == [2]

"""Things, and the conditions that ask about them."""

import pytest
from pieces_support import FRAIL, GUN, Piece, data, either_side, every_set, refusal, runner, stunt
from support import ended, scenario

from chasegame.rules.chase import Chase
from chasegame.rules.ruleset import rule_set

BLESSED = {name: {"modifier": 2} for name in ("d20", "narrative", "d6")}
BOTH = ["lead", "pursuers"]


def each_round(**result):
    return {"again": True, **result}


@every_set
def test_a_count_runs_from_0_to_9(rules):
    things = [{"id": "up", "start": 8}, {"id": "down", "start": 1}, {"id": "none"}]
    play = Piece(rules, things=things, events=[each_round(gain="up", lose="down")]).rounds(3)
    assert [play.count(name) for name in ("up", "down", "none")] == [9, 0, 0]
    assert "from 0 to 9" in refusal(things=[{"id": "up", "start": 10}])


@every_set
def test_a_thing_with_no_name_or_a_secret_is_never_told(rules):
    things = [{"id": "a"}, {"id": "b", "name": "b", "kind": "secret"}, {"id": "c", "name": "c"}]
    play = Piece(rules, things=things, events=[{"gain": ["a", "b", "c"]}]).rounds()
    assert play.kinds("ann").count("gains") == 1
    assert [thing.id for thing in play.scenario.things if thing.shown] == ["c"]


@every_set
@pytest.mark.parametrize(("owner", "modifiers"), [({}, [2, 0]), ({"owner": "bob"}, [0, 2])])
def test_a_thing_changes_its_owner_once_while_there_is_any(rules, owner, modifiers):
    things = [{"id": "charm", "start": 2, "add": BLESSED, **owner}]
    play = Piece(rules, things=things, events=[each_round(lose="charm")])
    for expected in (modifiers, modifiers, [0, 0]):
        assert [each.sheet.modifier for each in play.chase.runners] == expected
        play.rounds()


@every_set
def test_the_default_owner_is_the_lead_as_the_chase_began(rules):
    things, events = [{"id": "charm", "add": BLESSED}], [{"round": 3, "gain": "charm"}]
    play = Piece(
        rules, catch="overtake", things=things, events=events, pursuers=[runner("bob", range="short")]
    )
    play.faces = {"bob": {"d20": 20, "narrative": 4, "d6": 6}[rules], "ann": 1}
    assert play.rounds(2 if rules == "d20" else 1).chase.lead == 1
    play.faces = {}
    assert [each.sheet.modifier for each in play.rounds(2).chase.runners] == [2, 0]


@every_set
@pytest.mark.parametrize(("gains", "counts"), [([2], [0, 1, 0, 0]), ([1, 2], [1, 2, 0, 0])])
def test_a_thing_lasts_from_its_latest_gain_and_then_the_whole_count_goes(rules, gains, counts):
    events = [{"round": number, "gain": "wind"} for number in gains]
    play = Piece(rules, things=[{"id": "wind", "lasts": 2}], events=events)
    assert [play.rounds().count("wind") for _ in counts] == counts


@every_set
def test_a_thing_wears_off_after_the_endings_are_tested(rules):
    things, endings = [{"id": "wind", "start": 1, "lasts": 2}], [{"id": "blown", "when": "wind"}]
    assert Piece(rules, rounds=2, things=things, endings=endings).rounds(2).chase.ending.named.id == "blown"
    assert Piece(rules, rounds=3, things=things, endings=endings).rounds(3).chase.ending.named is None


@every_set
@either_side
def test_harm_stays_through_a_change_of_mount(rules, who):
    things = [{"id": "mare", "owner": who, "set": {"mode": "mount"}}]
    play = Piece(rules, things=things, events=[{"round": 2, "gain": "mare"}, {"round": 3, "lose": "mare"}])
    field = {"d20": "hurts", "narrative": "wounds", "d6": "lost"}[rules]
    setattr(play.rounds()[who], field, 1)
    play.faces = {who: 4} if rules == "d6" else {}  # makes up for the die
    for mode in ("mount", "foot"):
        assert (play.rounds()[who].mode, getattr(play[who], field)) == (mode, 1)


@either_side
def test_going_on_foot_restores_control(who):
    things = [{"id": "mare", "start": 1, "owner": who, "set": {"mode": "mount"}}]
    play = Piece("d20", things=things, events=[{"round": 2, "lose": "mare"}]).rounds()
    play[who].out_of_control = True
    assert not play.rounds()[who].out_of_control and "careers" not in play.kinds(who)


def test_a_change_of_speed_compares_speeds_again():
    things = [{"id": "mare", "lasts": 1, "set": {"d20": {"speed": 60}}}]
    play = Piece("d20", things=things, events=[{"gain": "mare"}]).until("ann", "balanced")
    assert play["ann"].faster == 2 and play.finish()["ann"].faster == 0


def test_criticals_are_still_there_on_mounting_again():
    things = [{"id": "mare", "start": 1, "set": {"mode": "mount", "narrative": {"defense": 1}}}]
    events = [{"round": 2, "lose": "mare"}, {"round": 3, "gain": "mare"}]
    play = Piece("narrative", things=things, events=events).rounds()
    play["ann"].lost_speed = play["ann"].lost_defense = 1
    seen = [(play.rounds()["ann"].top_speed, play["ann"].defense) for _ in range(2)]
    assert seen == [(1, 0), (2, 0)]


@pytest.mark.parametrize(("who", "ending"), [("ann", "wrecked"), ("bob", "escaped")])
def test_a_threshold_that_falls_below_the_harm_disables(who, ending):
    things = [{"id": "rage", "start": 1, "lasts": 2, "owner": who, "add": {"narrative": {"wounds": 5}}}]
    play = Piece("narrative", things=things).rounds()
    play[who].wounds = 21
    assert ended(play.rounds().chase) == ending and play.chase.round == 2


def test_each_of_a_crew_keeps_its_own_harm():
    things = [
        {"id": name, "start": 1, "add": {"d20": {"crew": [{"id": name, "name": name}]}}}
        for name in ("cook", "mate")
    ]
    play = Piece("d20", things=things, events=[{"round": 2, "lose": "cook"}]).rounds()
    play["ann"].crew_harm = ((0, False, False), (2, True, False))
    assert play.rounds()["ann"].crew_harm == ((2, True, False),)


def test_mounting_does_not_lose_the_shots_that_are_declared():
    things, stunts = [{"id": "mare", "set": {"mode": "mount"}}], [stunt(success={"gain": "mare"})]
    play = Piece("d6", lead=runner("ann", **GUN), things=things, stunts=stunts)
    play.does("ann", "stunt go").does("ann", "fire bob gun").finish()
    assert play["ann"].mode == "mount" and "misses" in play.kinds("ann")


def test_things_that_together_pass_a_limit_stop_at_it():
    def arming(name):
        return {"d20": {"toughness": 60, "weapons": [GUN["d20"]["weapons"][0] | {"id": name}]}}

    things = [{"id": f"t{n}", "start": 1, "add": arming(f"w{max(n, 1)}")} for n in range(13)]
    sheet = Piece("d20", things=things)["ann"].sheet
    assert sheet.toughness == 100 and [each.id for each in sheet.weapons] == [f"w{n}" for n in range(1, 11)]


@every_set
def test_perception_always_means_notice(rules):
    value, more = {"d20": (4, 2), "narrative": ([2, 1], [1, 0]), "d6": ("2D", "1D")}[rules]
    lead = {"id": "ann", "name": "Ann", rules: {"skills": {"Perception": value}}}
    lead[rules] |= {"speed": 30} if rules == "d20" else {}
    things = [{"id": "lens", "start": 1, "add": {rules: {"skills": {"notice": more}}}}]
    made = scenario(data(skills=["perception"], lead=lead, things=things))
    skills = Chase(made, rule_set(rules)).runners[0].sheet.skills
    assert str(skills["notice"]) == {"d20": "6", "narrative": "(3, 1)", "d6": "3D"}[rules]


def test_perception_replaces_the_notice_of_a_ready_made_runner():
    made = scenario(data(lead={"use": "hound", "id": "ann", "d20": {"skills": {"perception": 11}}}))
    assert Chase(made, rule_set("d20")).runners[0].sheet.skills["notice"] == 11


@every_set
@either_side
@pytest.mark.parametrize(
    ("needs", "holds"),
    [
        ({"when": ["a", "b"]}, True),
        ({"when": ["a", "c"]}, False),
        ({"either": ["a", "c"]}, True),
        ({"either": "c"}, False),
        ({"unless": "c"}, True),
        ({"unless": ["a", "c"]}, False),
        ({"places": ["lane", "quay"]}, True),
        ({"places": "quay"}, False),
        ({"within": "medium"}, True),
        ({"within": "short"}, False),
        ({"when": "a", "places": "quay"}, False),
    ],
)
def test_conditions(rules, who, needs, holds):
    things = [{"id": "a", "start": 1}, {"id": "b", "start": 2}, {"id": "c"}]
    play = Piece(rules, things=things, stunts=[stunt(who=BOTH, **needs)])
    assert play.offered(who) == (["go"] if holds else [])


@every_set
@pytest.mark.parametrize(
    ("needs", "rounds"), [({"round": 2}, [2]), ({"from_round": 2}, [2, 3]), ({"until_round": 2}, [1, 2])]
)
def test_conditions_on_the_round(rules, needs, rounds):
    play = Piece(rules, rounds=3, stunts=[stunt(**needs)])
    assert [number for number in (1, 2, 3) if play.offered("ann")] == rounds


@every_set
def test_within_asks_about_pursuers_in_the_chase_or_the_follower_itself(rules):
    stunts = [stunt(who=[*BOTH, "eve"], within="short")]
    cast = [
        runner("bob"),
        runner("eve", side="escort", range="short"),
        runner("cy", range="short", arrives=2),
    ]
    play = Piece(rules, pursuers=cast, stunts=stunts)
    assert not play.offered("ann") and [name for name, _, options in play.asked if "stunt go" in options] == [
        "eve"
    ]
    play.rounds()
    assert play.offered("ann") == ["go"] and not play.offered("bob")


@every_set
def test_an_exit_takes_conditions(rules):
    places = data()["places"]
    places[0]["exits"] = [{"id": "door", "name": "the door", "to": "quay", "when": "key"}]
    play = Piece(rules, places=places, things=[{"id": "key"}], events=[{"round": 3, "gain": "key"}])
    assert play.until("ann", "take door").chase.round == 3


@every_set
def test_a_thing_can_be_the_end_of_its_owner(rules):
    things, events = [{"id": "curse", "start": 1, "set": FRAIL}], [{"whom": "lead", "hurt": "major"}]
    assert ended(Piece(rules, things=things, events=events).rounds().chase) == "wrecked"

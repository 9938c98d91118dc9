"""Results, and the events and endings that use them."""

import pytest
from pieces_support import FRAIL, LOG, Piece, data, either_side, every_set, hanging, refusal, runner, stunt
from support import ended

from chasegame.rules.terms import ENDINGS, LEADS, PURSUERS

PACK = [
    runner("bob", range="short"),
    runner("cy", side="rival"),
    runner("eve", side="escort", range="short"),
    runner("tide", hazard=True, range="short"),
    runner("late", range="short", arrives=5),
]
EVERYONE = ["ann", *(each["id"] for each in PACK)]
PAIR = [runner("bob"), runner("cy")]


def after(rules, result, who="ann", **keys):
    """The round in which a stunt has this result. It is free, so that the lead still runs."""
    return Piece(rules, stunts=[stunt(who=who, free=True, success=result)], **keys).tries(who)


@every_set
def test_keys_act_in_their_order_and_tables_in_theirs(rules):
    things = [{"id": "a"}, {"id": "b"}]
    result = [{"gain": ["a", "b"], "lose": "a"}, {"lose": "b"}]
    play = after(rules, result, things=things)
    assert (play.count("a"), play.count("b")) == (1, 0)
    play = after(
        rules, {"close": 1, "fall_back": 1, "hurt": "minor"}, pursuers=[runner("bob", range="short")]
    )
    told = [kind for kind in play.kinds("bob") if kind in ("unhurt", "hurt", "falls-back", "closes")]
    assert told[1:] == ["falls-back", "closes"]


@every_set
@pytest.mark.parametrize(
    ("who", "whom", "hurt"),
    [
        ("ann", None, ["bob", "cy"]),
        ("bob", None, ["bob"]),
        ("ann", "self", ["ann"]),
        ("bob", "lead", ["ann"]),
        ("ann", "near", ["bob"]),
        ("cy", "pursuers", ["bob", "cy"]),
        ("ann", ["eve", "tide", "late"], ["eve"]),
        ("ann", ["bob", "near", "pursuers"], ["bob", "cy"]),
        ("bob", ["self", "near"], ["bob"]),
    ],
)
def test_whom_a_result_touches_and_each_just_once(rules, who, whom, hurt):
    play = after(rules, {"hurt": "minor"} | ({"whom": whom} if whom else {}), who, pursuers=PACK)
    assert [name for name in EVERYONE for _ in range(play.blows(name))] == hurt


@every_set
def test_a_hazard_is_moved_only_by_its_id(rules):
    assert after(rules, {"fall_back": 1}, pursuers=PACK)["tide"].range == "short"
    assert after(rules, {"whom": "tide", "fall_back": 1}, pursuers=PACK)["tide"].range == "medium"


@pytest.mark.parametrize("move", [{"fall_back": 1}, {"close": 1}, {"face": "log"}])
@pytest.mark.parametrize(
    "keys",
    [{"whom": "lead"}, {"whom": "self"}, {"whom": "ann"}, {"who": "pursuers", "aimed": True}],
    ids=str,
)
def test_moving_the_lead_is_an_error(move, keys):
    result = move | {name: value for name, value in keys.items() if name == "whom"}
    others = {name: value for name, value in keys.items() if name != "whom"}
    assert "the lead cannot move" in refusal(stunts=[stunt(success=result, **others)])


@either_side
@pytest.mark.parametrize(
    ("size", "dc", "wounds", "dice"), [("minor", 15, 2, 3), ("moderate", 17, 3, 4), ("major", 19, 4, 5)]
)
def test_how_much_it_hurts(who, size, dc, wounds, dice):
    result = {"whom": who, "hurt": size}
    assert [roll.targets[0].dc for roll in after("d20", result).rolls(who) if "Tough" in roll.label] == [dc]
    assert after("narrative", result)[who].wounds == wounds
    play = Piece("d6", stunts=[stunt(free=True, success=result)]).does("ann", "stunt go")
    assert play.question.roll.label == f"Damage {dice}D"


def test_under_narrative_dice_a_vehicle_that_is_hurt_takes_a_critical():
    lead = runner("ann", mode="vehicle", narrative={"defense": 1})
    assert after("narrative", {"whom": "self", "hurt": "major"}, lead=lead).rolls("ann")[-1].bonus == 40 - 10


def test_under_d20_facing_a_card_is_an_avoid_that_uses_the_action():
    play = after("d20", {"face": "log"})
    assert "follows" in play.kinds("bob") and ("bob", "action") not in [each[:2] for each in play.asked]
    hard = LOG | {"d20": {"dc": 30}}
    play = after("d20", {"face": "log"}, obstacles=[hard])
    assert play["bob"].range == "long" and play.blows("bob") == 1


def test_before_attitudes_a_card_is_faced_as_balanced():
    play = Piece("d20", events=[{"round": 2, "face": "log"}]).does("bob", "reckless").finish()
    play.until("bob", "balanced")
    assert play.rolls("bob")[-1].check.bonus == 5


@pytest.mark.parametrize("rules", ["narrative", "d6"])
def test_otherwise_it_is_that_followers_obstacle_for_one_roll(rules):
    play = Piece(rules, pursuers=PAIR, stunts=[stunt(success={"whom": "bob", "face": "log"})]).tries("ann")
    assert "follows" not in play.kinds("bob")
    play.rounds(2)
    assert play.kinds("bob").count("follows") == 1 and "follows" not in play.kinds("cy")
    assert "avoids" not in play.kinds("ann")


@every_set
def test_a_card_with_no_copies_is_in_no_deck(rules):
    play = Piece(rules).rounds()
    assert not any(play.scenario.decks.values())
    assert not [entry for step in play.game.played for entry in step.entries if "Obstacle" in str(entry)]


@every_set
def test_closing_stops_at_short_except_under_d20(rules):
    play = after(rules, {"close": 4})
    assert (play["bob"].range, ended(play.chase)) == ("point-blank" if rules == "d20" else "short", "")


@every_set
def test_falling_back_far_enough_loses_the_chase(rules):
    play = after(rules, {"whom": "bob", "fall_back": 3}, pursuers=PAIR)
    assert play["bob"].range == ("out" if rules == "d20" else "gone")


@every_set
def test_an_obstacle_waits_behind_a_scripted_card_and_leaves_the_deck_alone(rules):
    cards = [LOG | {"copies": 1}, LOG | {"id": "gate", "round": 2}]
    play = Piece(rules, obstacles=cards, stunts=[stunt(success={"obstacle": "log"})]).tries("ann").rounds(3)
    assert [(each.round, each.obstacle.id) for each in play.at("obstacle")] == [(2, "gate"), (3, "log")]
    assert not play.chase.drawn


@every_set
@pytest.mark.parametrize("due", [0, 5])
def test_a_latecomer_who_is_called_comes_in_next_round(rules, due):
    cast = [runner("bob"), runner("cy", arrives=due)]
    play = Piece(rules, pursuers=cast, events=[{"round": 2, "arrives": "cy"}]).rounds(4)
    assert [each.round for each in play.at("comes-in")] == [3]


@every_set
def test_it_is_next_round_even_with_nobody_else_in_the_chase(rules):
    cast = [runner("bob"), runner("cy", arrives=0)]
    play = Piece(rules, pursuers=cast, events=[{"round": 2, "arrives": "cy", "leaves": "bob"}]).rounds(4)
    assert [each.round for each in play.at("comes-in")] == [3] and play["bob"].range == "gone"


@every_set
def test_a_follower_who_is_never_called_counts_for_no_rule(rules):
    cast = [runner("bob", side="rival"), runner("cy", arrives=0)]
    assert ended(after(rules, {"leaves": "bob"}, pursuers=cast).chase) == "escaped"
    play = after(rules, {"end": "wrecked"}, pursuers=cast)
    assert play.chase.ending.team == play["bob"].team


@every_set
def test_only_d20_ends_the_moment_that_the_last_pursuer_leaves(rules):
    cast = [runner("bob"), runner("cy", arrives=0)]
    stunts = [stunt(who="bob", success={"leaves": "bob", "arrives": "cy"})]
    play = Piece(rules, pursuers=cast, stunts=stunts).tries("bob")
    assert ended(play.chase) == ("escaped" if rules == "d20" else "")


@every_set
@pytest.mark.parametrize("exit_first", [False, True])
def test_the_latest_to_or_exit_wins(rules, exit_first):
    places = data()["places"]
    places[0]["exits"] = [{"id": "door", "name": "the door", "to": "quay"}]
    if exit_first:
        play = Piece(rules, places=places, stunts=[stunt(who="bob", success={"to": "roof"})])
        play.does("ann", "take door").tries("bob")
    else:
        play = Piece(rules, places=places, events=[{"to": "roof"}]).does("ann", "take door").finish()
    assert play.chase.place.id == "lane" and play.rounds().chase.place.id == (
        "roof" if exit_first else "quay"
    )


@every_set
@either_side
@pytest.mark.parametrize("kind", ENDINGS)
def test_a_result_ends_the_chase(rules, who, kind):
    play = after(rules, {"end": kind}, who, pursuers=[runner("bob"), runner("cy", range="short")])
    ending = play.chase.ending
    assert (ending.kind, play.chase.round) == (kind, 1)
    assert ending.team == (LEADS if kind in ("escaped", "outlasted") else PURSUERS)
    assert ending.by == (play.index("cy") if kind == "caught" else -1)


@pytest.mark.parametrize(
    ("result", "blows", "where"),
    [
        ({"fall_back": 2}, 0, "hanging"),
        ({"whom": "bob", "face": "log"}, 0, "hanging"),
        ({"hurt": "minor"}, 1, "hanging"),
        ({"whom": "near", "hurt": "minor"}, 1, "hanging"),
        ({"leaves": "bob"}, 0, "gone"),
    ],
)
def test_only_hurt_and_leaves_touch_someone_hanging_on(result, blows, where):
    play = hanging(events=[{"round": 2, **result}])
    if where != "gone":
        play.until("ann", "balanced")
    else:
        play.rounds()
    assert (play.blows("bob"), play["bob"].range) == (blows, where) and "follows" not in play.kinds("bob")


@every_set
def test_a_followers_stunt_changes_itself_at_once_and_the_rest_at_the_end(rules):
    things = [{"id": "mine", "owner": "bob"}, {"id": "hers"}]
    result = [{"gain": ["mine", "hers"], "hurt": "minor"}, {"whom": "pursuers", "close": 1}]
    stunts = [stunt(who="bob", free=True, aimed=True, success=result), stunt("wait", who="cy")]
    play = Piece(rules, pursuers=PAIR, things=things, stunts=stunts)
    play.does("bob", "stunt ann go").until("cy", "stunt wait")
    assert (play.count("mine"), play.count("hers"), play.blows("ann")) == (1, 0, 1)
    assert play.ranges() == ["short", "medium"]
    assert play.finish().count("hers") == 1 and play.ranges() == ["short", "short"]


@every_set
def test_what_waited_comes_before_the_endings_are_tested(rules):
    keys = {"rounds": 1, "things": [{"id": "hers"}], "endings": [{"id": "gift", "when": "hers"}]}
    assert after(rules, {"gain": "hers"}, "bob", **keys).chase.ending.named.id == "gift"


@every_set
def test_an_event_happens_once_in_the_first_round_that_fits_or_again_in_each(rules):
    events = [{"round": 3, "gain": "key"}, {"when": "key", "gain": "once"}]
    events += [{"when": "key", "again": True, "gain": "often"}]
    play = Piece(rules, things=[{"id": name} for name in ("key", "once", "often")], events=events)
    assert [(play.rounds().count("once"), play.count("often")) for _ in range(4)] == [
        (0, 0),
        (0, 0),
        (1, 1),
        (1, 2),
    ]


@every_set
def test_events_come_in_the_order_of_the_file(rules):
    events = [{"when": "key", "gain": "door"}, {"gain": "key"}]
    play = Piece(rules, things=[{"id": "key"}, {"id": "door"}], events=events)
    assert [play.rounds().count("door") for _ in range(2)] == [0, 1]


@every_set
def test_events_come_after_a_change_of_place_and_before_anything_else(rules):
    events = [{"to": "quay"}, {"places": "quay", "obstacle": "log"}]
    play = Piece(rules, pursuers=[runner("bob"), runner("cy", arrives=2)], events=events).rounds()
    before = len(play.events)
    told = [kind for kind, _ in play.rounds().events[before:]]
    assert told[:3] == ["round", "arrives", "event"] and {"obstacle", "comes-in"} <= set(told[3:])


@every_set
def test_an_event_makes_a_place_the_finish(rules):
    play = Piece(rules, events=[{"round": 2, "to": "quay"}, {"places": "quay", "end": "escaped"}]).rounds(3)
    assert (ended(play.chase), play.chase.round) == ("escaped", 3)


@pytest.mark.parametrize(
    ("start", "event", "ending"), [("short", {"close": 1}, "caught"), ("point-blank", {"fall_back": 1}, "")]
)
def test_a_d20_hold_counts_from_after_the_events(start, event, ending):
    stunts = [stunt(free=True, success={"close": 1})]
    play = Piece("d20", pursuers=[runner("bob", range=start)], events=[event], stunts=stunts).tries("ann")
    assert (play["bob"].range, ended(play.chase)) == ("point-blank", ending)


@every_set
@pytest.mark.parametrize(
    ("needs", "warned"),
    [
        ({"round": 3}, [2]),
        ({"from_round": 3, "again": True}, [2]),
        ({"round": 3, "when": "key"}, []),
        ({"round": 7}, []),
    ],
)
def test_a_warning_comes_a_round_ahead_if_the_rest_holds(rules, needs, warned):
    play = Piece(rules, things=[{"id": "key"}], events=[{"warning": "Soon.", **needs}]).rounds(6)
    assert [each.round for each in play.at("warning")] == warned


@every_set
def test_the_first_ending_that_fits_counts(rules):
    endings = [
        {"id": "taken", "on": "caught"},
        {"id": "rich", "when": "loot"},
        {"id": "poor", "on": ["escaped", "outlasted"], "stars": 1},
        {"id": "any"},
    ]
    ending = Piece(rules, rounds=1, things=[{"id": "loot"}], endings=endings).rounds().chase.ending
    assert (ending.named.id, ending.stars_for(LEADS), ending.stars_for(PURSUERS)) == ("poor", 1, 2)


@every_set
@pytest.mark.parametrize("endings", [[], [{"id": "any"}]])
@pytest.mark.parametrize(("kind", "stars"), [("escaped", 3), ("caught", 0)])
def test_a_win_is_three_stars_by_default(rules, endings, kind, stars):
    ending = after(rules, {"end": kind}, endings=endings).chase.ending
    assert (ending.stars_for(LEADS), ending.stars_for(PURSUERS)) == (stars, 3 - stars)


@every_set
def test_among_rivals_only_the_winner_gets_the_rest(rules):
    cast = [runner("bob", side="rival", range="short"), runner("cy", side="rival"), runner("dee")]
    play = after(rules, {"end": "caught"}, pursuers=cast, endings=[{"id": "any", "stars": 1}])
    assert [play.chase.ending.stars_for(each.team) for each in play.chase.runners] == [1, 2, 0, 0]


@every_set
def test_a_rival_whose_stunt_wrecks_the_lead_wins(rules):
    cast = [runner("bob"), runner("cy", side="rival")]
    play = after(rules, {"whom": "lead", "hurt": "major"}, "cy", lead=runner("ann", **FRAIL), pursuers=cast)
    assert (ended(play.chase), play.chase.ending.team) == ("wrecked", play["cy"].team)


@every_set
def test_in_a_race_a_result_that_disables_the_lead_passes_the_lead_on(rules):
    keys = {
        "catch": "overtake",
        "lead": runner("ann", **FRAIL),
        "pursuers": [runner("bob", side="rival"), PAIR[1]],
    }
    play = after(rules, {"whom": "self", "hurt": "major"}, **keys)
    assert (play.chase.lead, play["ann"].range, ended(play.chase)) == (1, "gone", "")

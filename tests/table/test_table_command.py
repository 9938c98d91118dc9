"""`table`, as a game master types at it."""

from pathlib import Path

import pytest
from support import SAMPLES
from table_support import Sat, lane

from chasegame.dealing.shelf import Shelf
from chasegame.modes.gm.usage import RULINGS
from chasegame.rules import readymade, sets
from chasegame.ui.output import wrapped
from chasegame.words import words_of

EXAMPLE = Path(__file__).parents[2] / "saves" / "table-example.toml"
SCENARIO = """
title = "Lane"
rounds = 5
lead = { use = "thief", id = "mira", name = "Mira" }
pursuers = [{ use = "guard", id = "bo", name = "Bo" }, { use = "guard", id = "tam", name = "Old Tam" }]
places = [
  { id = "lane", name = "the lane", terrain = "close", cover = true },
  { id = "yard", name = "the yard", terrain = "open" },
]
obstacles = [{ id = "cart", name = "a cart", kind = "barrier", size = "minor", places = ["yard"] }]
"""
INITIATIVE = ["20", "10", "1"]
OPENING = [*INITIATIVE, "", "", ""]  # up to Mira's move
ROUND = [*OPENING, "extend", "10", "8", "8", "stay", "stay"]  # 18 against 18, so everyone holds


@pytest.fixture
def table(chasegame, tmp_path):
    (tmp_path / "lane.toml").write_text(SCENARIO)

    def run(*typed, rules="d20", screen="--json"):
        args = ("--people", "all", "--seed", 1, "--level", "rookie", "--rules", rules, screen)
        return chasegame("table", tmp_path / "lane.toml", *args, typed=typed)

    return run


def last(ran):
    assert ran.status == 0 and not ran.of("error"), ran.of("error")
    return ran.of("question")[-1]


def test_a_round_asks_everyone_in_order_and_says_what_comes_next(table):
    asked = [(each["actor"], each["ask"], each["next"]) for each in table(*ROUND).of("question")][3:]
    assert asked == [
        ("tam", "attitude", "After this: Bo declares an attitude."),
        ("bo", "attitude", "After this: Mira declares an attitude."),
        ("mira", "attitude", "After this: the obstacle roll."),
        ("mira", "action", "After this: the followers act."),
        ("mira", "roll", "After this: the followers act."),
        ("bo", "roll", "After this: Old Tam rolls to keep pace."),
        ("tam", "roll", "After this: the followers act."),
        ("bo", "action", "After this: Old Tam acts."),
        ("tam", "action", "After this: the round ends."),
        (None, "round", "Next: round 2 in the lane (close, cover)."),
    ]


@pytest.mark.parametrize(
    ("typed", "ranges"),
    [
        (["range bo long"], {"bo": "long", "tam": "medium"}),
        (["ran old tam to point blank"], {"bo": "medium", "tam": "point-blank"}),
        (["range all closer"], {"bo": "short", "tam": "short"}),
        (["range all closer", "undo"], {"bo": "medium", "tam": "medium"}),
        (["remove t"], {"bo": "medium", "tam": "gone"}),
        (["damage bo disabled", "range bo short"], {"bo": "short", "tam": "medium"}),
        (
            ["add bo long", "add hound as Rex"],
            {"bo": "medium", "tam": "medium", "bo2": "long", "rex": "medium"},
        ),
        (["extend 10", "=23", "3"], {"bo": "short", "tam": "extreme"}),
        (["extend =18", "8", "3", "result bo 20"], {"bo": "short", "tam": "extreme"}),
        (["extend", "10", "8", "8", "result mira 1"], {"bo": "short", "tam": "short"}),
        (["extend", "10", "8", "8", "result bo", "", "1"], {"bo": "extreme", "tam": "medium"}),
        (["extend", "10", "8", "8", "result bo 20", "undo"], {"bo": "medium", "tam": "medium"}),
    ],
)
def test_ranges_follow_the_dice_and_the_overrides(table, typed, ranges):
    assert last(table(*OPENING, *typed))["ranges"] == ranges


@pytest.mark.parametrize(
    ("rules", "typed", "condition"),
    [
        ("d20", ["damage bo 2", "damage bo +1", "damage bo wounded"], ["3 hurts", "wounded"]),
        ("narrative", ["damage bo 3", "damage bo strain +2"], ["wounds 3/", "strain 2/"]),
        ("d6", ["damage bo 2", "damage bo heavy"], ["heavy damage -2D"]),
        ("d6", ["damage bo 2", "damage bo heavy", "damage bo rattled", "damage bo none"], []),
    ],
)
def test_damage_is_set_in_each_sets_own_terms(table, rules, typed, condition):
    shown = next(each for each in last(table(*typed, rules=rules))["order"] if each["id"] == "bo")[
        "condition"
    ]
    assert len(shown) == len(condition) and all(map(str.startswith, shown, condition))


def test_terrain_place_and_obstacle_last_into_the_next_round_and_through_a_load(table, chasegame):
    table(*ROUND, "place yard", "terrain tight", "obstacle major barrier a *fallen* tree", "add hound", "")
    question = last(chasegame("load", "--json", typed=["", "", ""]))
    assert (question["place"], question["ranges"]["hound"]) == ("yard", "medium")
    assert question["options"][0]["note"].endswith("against 30")
    assert r"> *Override: the next obstacle roll gives a \*fallen\* tree.*" in chasegame("export").out
    assert chasegame("review").status == 0


def test_an_obstacle_in_the_way_can_be_replaced_or_cleared(table):
    start = [*INITIATIVE, "obstacle major traffic", "", "", ""]
    assert last(table(*start, "obstacle cart"))["obstacle"] == "cart"
    assert last(table(*start, "obstacle none"))["options"][0]["command"] == "extend"
    assert last(table(*start, "obstacle none", "undo"))["options"][0]["command"] == "avoid"


def test_seats_and_dice_change_in_play(table):
    ran = table(*OPENING, "computer bo, tam", "extend", "10")
    assert last(ran)["ask"] == "round"
    assert last(table(*OPENING, "computer bo tam", "dice manual", "extend", "10"))["actor"] == "bo"
    assert last(table(*OPENING, "dice auto", "computer all", "undo"))["actor"] == "mira"


def test_those_outside_are_called_once_a_round_in_their_places(table):
    ran = table("outside Wen before tam", "outside the mob", *ROUND)
    seen = [
        each.get("actor") or each["text"]
        for each in ran.messages
        if each.get("kind") == "turn" or each.get("ask") == "action"
    ]
    assert seen == [
        "mira",
        "bo",
        "Outside the chase, it is the turn of Wen.",
        "tam",
        "Outside the chase, it is the turn of the mob.",
    ]
    assert [each["name"] for each in last(ran)["order"]] == ["Mira", "Bo", "Wen", "Old Tam", "the mob"]


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        (["end caught tam"], "caught"),
        (["remove bo", "remove tam"], "escaped"),
        (["damage mira disabled"], "wrecked"),
        (["end out"], "outlasted"),
        (["rounds 1", *ROUND[len(OPENING) :]], "outlasted"),
    ],
)
def test_the_game_master_can_end_it(table, typed, ending):
    assert table(*OPENING, *typed).messages[-1]["ending"] == ending


def test_an_ending_can_be_undone_and_the_story_is_marked_for_reading(table):
    out = table(*OPENING, "end caught", "undo", screen="--plain").out
    assert "\nSay: " in out and "The pursuers win" in out
    assert "Mira, your move [extend]>" in out.partition("Undone")[2]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("range", "Type: range WHO"),
        ("range mira long", "Move a follower"),
        ("range bo lnog", "Did you mean long?"),
        ("damage bo -1", "from 0 to"),
        ("damage bo strain 2", "Use hurts, wounded"),
        ("remove mira", "needs its lead"),
        ("add dragon", 'is called "dragon"'),
        ("add guard as Bo", "already a runner called Bo"),
        ("obstacle piano", "Or make one up"),
        ("rounds 0", "from 1 to"),
        ("result bo =99", "from 2 to 21"),
        ("end caught mira", "Only a pursuer"),
        ("outside ,", "needs a letter"),
        ("terrain", "Type: terrain"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(table, typed, advice):
    ran = table(*OPENING, typed)
    assert advice in ran.of("error")[0]["text"]
    assert ran.of("question")[-1] == ran.of("question")[-2]


def test_a_result_keeps_a_later_override(table):
    ran = table(*OPENING, "extend", "10", "8", "range bo long", "8", "result mira 1")
    assert last(ran)["ranges"] == {"bo": "long", "tam": "short"}


@pytest.mark.parametrize(
    ("rules", "typed", "shown"),
    [
        ("d6", ["", "", "", "11"], "= 11"),
        ("narrative", ["", "", "", "2s 1t"], "= 2 successes, 1 threat"),
        ("narrative", ["", "", "", "=3 successes, 1 triumph"], "= 3 successes, Triumph"),
        ("narrative", ["", "", "", "=0"], "= failure"),
    ],
)
def test_a_roll_can_be_called_as_its_total(table, rules, typed, shown):
    ran = table(*typed, rules=rules)
    assert last(ran)["actor"] != "mira"
    assert [dice for each in ran.messages for dice in each.get("dice", ())][-1].endswith(shown)


@pytest.mark.parametrize("deck", readymade.deck_names())
def test_every_deck_makes_a_chase_that_enter_alone_can_finish(chasegame, deck):
    rules = [*sets.forms()][readymade.deck_names().index(deck) % len(sets.forms())]
    ran = chasegame(
        "table", "--plain", "--dice", "auto", "--seed", 1, typed=[deck, "", "", rules, "all", *[""] * 150]
    )
    titles = [each.title for each in Shelf().settings[deck].premises]
    assert any(title in ran.out for title in titles) and "The chase is over." in ran.out


@pytest.mark.parametrize(
    ("side", "lead", "people"), [("flee", "party", ["party"]), ("pursue", "thief", ["ann", "ben"])]
)
def test_a_party_takes_either_side_of_a_generated_chase(chasegame, tmp_path, side, lead, people):
    party = tmp_path / "party.toml"
    party.write_text('runners = [{ use = "courier", id = "ann" }, { use = "bruiser", id = "ben" }]')
    question = last(chasegame("table", "--with", party, "--json", typed=["market", side, "thief", ""]))
    assert question["lead"] == lead
    assert [each["id"] for each in question["order"] if each["person"]] == people


def test_an_unknown_person_is_bad_usage(chasegame):
    ran = chasegame("table", SAMPLES / "duel.toml", "--people", "nobody-here")
    assert ran.status == 2 and "--people: No runner" in ran.err


def test_the_example_save_opens_at_its_table(chasegame):
    question = last(chasegame("load", EXAMPLE, "--json"))
    assert question["round"] == 2 and "hound" in question["ranges"]
    assert sum(each.get("person", 0) for each in question["order"]) == 3


@pytest.mark.parametrize("rules", sets.forms())
def test_a_generated_chase_takes_any_runners(chasegame, rules):
    typed = ["market", "zeb, thief as Mira", "beadle, hound long, lancer, courier escort as Bo", "none"]
    ran = chasegame(
        "table", "--rules", rules, "--plain", "--dice", "auto", "--seed", 2, typed=typed + [""] * 60
    )
    assert "Mira" in ran.out and "Bo" in ran.out and "The chase is over." in ran.out


def test_help_fits_a_small_screen_and_names_every_ruling():
    sat = Sat(lane())
    lines = wrapped(sat.type("help").shown[0].text, 80).split("\n")
    assert len(lines) <= 21 and set(RULINGS) <= set(words_of(" ".join(lines)))
    assert "WHO WHOM" in sat.type("HELP Carry").said


def test_undo_takes_the_words_that_it_does_in_solo_play():
    sat = Sat(lane()).type("rounds +1", "rounds +1", "rounds +1", "undo 2 times")
    assert sat.chase.scenario.rounds == 10


def test_enter_leads_to_a_setting_that_takes_a_party_and_only_those_offer_one(chasegame):
    assert "For a party" in chasegame("table", "--seed", 1, typed=[""]).out
    assert "For a party" not in chasegame("table", "--seed", 1, typed=["streets"]).out


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--all", "-o", "rules.html"], ".md"),
        (["--prep", "rooftops", "--json", "-o", "sheet.html"], ".json"),
        (["--prep", "party.toml", "--people", "thief"], "Leave out --people"),
    ],
)
def test_a_sheet_refuses_a_flag_that_it_would_not_honour(chasegame, tmp_path, monkeypatch, flags, advice):
    monkeypatch.chdir(tmp_path)
    Path("party.toml").write_text('runners = [{ use = "thief" }]', encoding="utf-8")
    ran = chasegame("rules", *flags)
    assert ran.status == 2 and advice in ran.err and not list(tmp_path.glob("*.html"))


def test_a_result_for_a_roll_that_was_not_made_says_so():
    sat = Sat(lane()).until("round")
    assert "no such roll" in sat.attempt("result odo toughness =25")
    sat.type("result odo athletics =25", "result odo nat 20")


def test_the_prep_sheet_of_a_saved_party_has_its_members_things(chasegame):
    flags = ("--people", "all", "--dice", "auto", "--seed", 1, "--level", "rookie")
    chasegame("table", "wassail", *flags, typed=["", "", "give pip a brass key", "save then"])
    assert "a brass key (" in chasegame("rules", "--prep", "then").out


def test_a_partys_inventory_has_its_members_things(chasegame):
    typed = ["give bo a rope", "give boar a tusk", "inventory"]
    flags = ("--people", "friends", "--seed", 1, "--dice", "auto", "--plain")
    out = chasegame("table", SAMPLES / "friends.toml", *flags, typed=typed).out.partition("inventory")[2]
    assert "Bo has a rope." in out and "tusk" not in out


@pytest.mark.parametrize("command", ["hint", "odds"])
def test_advice_is_for_whoever_is_named(chasegame, command):
    typed = ["hask 10 maud 11", "all balanced", f"{command} maud", f"{command} orrin"]
    ran = chasegame("table", "rooftops", "--people=hask,maud", "--seed=1", "--json", typed=typed)
    advice, _, refusal, _ = ran.messages[-4:]
    assert advice["type"] == "info"
    assert refusal["text"] == "There is no choice to make for Orrin just now."

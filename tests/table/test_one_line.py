"""Rulings in one line, under each rule set."""

import pytest
import tomli_w
from support import SAMPLES
from table_support import FOUR, PARTY, Sat, lane, loaded, state

from chasegame.engine.game import Throw
from chasegame.modes.gm.results import Round
from chasegame.rules import sets
from chasegame.saves import folder
from chasegame.scenario import library
from chasegame.scenario.loader import load

every_set = pytest.mark.parametrize("rules", sets.forms())
PEOPLE = "sable,brin,wyn,odo"
SKILL = {"d20": "arcana +7", "narrative": "arcana 4/2", "d6": "arcana 5D+1"}
BODY = {"d20": "speed 30 athletics 9", "narrative": "athletics 3/2 wounds 12", "d6": "dexterity 4D dodge 5D"}
DIFFICULTY = {"d20": 15, "narrative": 2, "d6": 15}
TOTAL = {"d20": "=16", "narrative": "=1 success, a threat", "d6": "=16"}


def at_the_rolls(rules="d20", **keys):
    """Four pursuers, asked to keep pace in round 1."""
    sat = Sat(lane(**keys), rules, PEOPLE)
    while not (sat.chase.round and sat.prompt.ask == "rolls"):
        sat.type("")
    return sat


def pace_of(sat, name):
    """The dice and the bonus of someone's next roll."""
    asked = next(each for each in sat.mode._group if sat.session.people[each.person][0] == name)
    return len(asked.question.roll.dice), asked.question.roll.added()


def fleeing(rules="d20"):
    pursuers = [{"use": "guard", "id": name, "name": name.title()} for name in ("hask", "maud")]
    return Sat(lane(lead=PARTY, pursuers=pursuers), rules, "party")


@every_set
def test_a_whole_evening(rules, tmp_path, chasegame):
    (tmp_path / "late.toml").write_text('runners = [{ use = "tracker", id = "zoe", name = "Zoë" }]')
    escort = {"use": "courier", "id": "jax", "name": "Jax", "side": "escort"}
    sat = Sat(lane(pursuers=[*FOUR, escort], rounds=30), rules, PEOPLE, level="seasoned")
    dc, total = DIFFICULTY[rules], TOTAL[rules]
    evening = [
        (f"check wyn arcana {dc} {total}", "Wyn: Arcana"),
        ("roll 2d6+3", "] + 3 = "),
        ("bonus sable +2", "on the next roll by Sable"),
        ("reroll brin " + total.replace("16", "12"), "is changed"),
        ("effect thief -2 for 3 rounds Slow", "for the thief, until the end of round"),
        (f"set brin {SKILL[rules]}", "for Brin"),
        ("mount odo", "on a horse"),
        ("dismount odo", "on foot"),
        ("give thief the ruby", "now has the ruby"),
        ("take ruby from thief", "the thief loses the ruby"),
        ("give sable the ruby", "Sable now has"),
        ("drop ruby", "Sable loses the ruby"),
        (f"add Pim {BODY[rules]} long", "Pim is now in the chase"),
        (f"add {tmp_path}/late.toml", "Zoë is now"),
        ("damage wyn + 1", "from"),
        ("result odo " + total.replace("16", "12"), "is changed"),
        ("lead jax", "Jax takes the lead"),
        ("split thief with pim", "chasegame load"),
        ("summary", "Round "),
    ]
    for number, (line, said) in enumerate(evening):
        if not number % 4:
            sat.type("").until("round").type(
                f"range {PEOPLE},jax medium".replace(",", ", "), "damage thief none"
            )
        before = state(sat.session)
        if sat.type(line).prompt.ask == "which-roll":
            sat.type("1")
        assert said in sat.said, line
        assert state(loaded(sat.session)) == (after := state(sat.session))
        if after != before and not line.startswith("split"):
            assert state(sat.type("undo").session) == before
            if sat.type(line).prompt.ask == "which-roll":
                sat.type("1")
            assert state(sat.session) == after
    assert (
        "Best: "
        in sat.until({"d20": "round", "narrative": "maneuver", "d6": "heading"}[rules]).type("hint").said
    )
    assert sat.type("end caught").chase.ending.kind == "caught"
    assert "Override" in chasegame("export").out and "Override" not in chasegame("export", "--final").out


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("d20", ["check wyn arcana 15", "=22"], "Arcana 22 against 15: great success"),
        ("d20", ["check wyn arcana 15 14+3"], "Arcana 17 against 15: success"),
        ("d20", ["check wyn ath dc 15 3"], "Athletics 3 + 11 = 14 against 15: failure"),
        ("d20", ["check wyn athletics 15 +2", "3"], "= 16 against 15: success"),
        ("d20", ["bonus wyn +2", "check wyn athletics 15 3", "check wyn athletics 15 3"], "= 14 against"),
        ("d20", ["set wyn arcana 7", "check wyn arcana 15 nat 8"], "Arcana 8 + 7 = 15"),
        ("d20", ["check wyn, odo notice 10", "odo 2 wyn 19"], "Wyn: Notice 19 + 5 = 24"),
        ("d20", ["check wyn athletics 15 3", "reroll", "12"], "Athletics 12 + 11"),
        ("narrative", ["check wyn arcana hard", "=3 successes"], "Arcana 3 successes: great success"),
        ("narrative", ["check wyn athletics 2 a boost", "SS SS AA AA SA F F"], "3 successes, 5 advantage"),
        ("d6", ["check wyn dodge 10 =9"], "against 10: failure"),
        ("d6", ["check wyn lore 10", "24"], "Lore 24 against 10: great success"),
    ],
)
def test_a_check_in_any_skill(rules, lines, said):
    sat = at_the_rolls(rules)
    at = sat.session.dice.at
    assert said in sat.type(*lines).said and sat.session.dice.at == at and sat.prompt.ask == "rolls"


@every_set
def test_a_bonus_goes_on_one_roll_and_an_effect_on_every_roll_for_so_long(rules):
    sat = at_the_rolls(rules)
    dice, bonus = plain = pace_of(sat, "wyn")
    better = (dice + 2, bonus) if rules == "narrative" else (dice, bonus + 2)
    assert pace_of(sat.type("bonus wyn +1", "bonus wyn +1"), "wyn") == better
    assert sat.type("wyn roll", "sable roll brin roll odo roll")["wyn"].sheet.modifier == 0
    sat.until("round").type("effect wyn +2 for 2 rounds Blessed")
    for left, wanted in (("2 rounds", better), ("1 round", better), ("", plain)):
        sat.type(*(f"range {name} medium" for name in PEOPLE.split(",")), "damage wyn none", "next")
        assert (f"for {left} (Wyn)" in sat.said) if left else "Blessed" not in sat.said
        assert sat["wyn"].sheet.modifier == (2 if wanted is better else 0)
        sat.until("round")


def test_a_bonus_at_a_save_is_on_the_save():
    sat = Sat(lane(), people="thief").type("", "obstacle major barrier", "", "avoid 1")
    assert sat.type("bonus thief +3").prompt.label.startswith("The thief, Toughness +8")
    assert sat.type("20")["thief"].sheet.toughness == 5


def test_speed_and_mounts_change_the_rolls():
    sat = at_the_rolls()
    assert pace_of(sat.type("set brin speed 60"), "brin") == (1, 11)
    assert "Odo, Ride +7" in sat.type("mount odo on a grey mule ride 5").said
    assert pace_of(sat.type("dismount odo"), "odo") == (1, 10)
    assert "speed 60 (Brin)" in sat.type("look").said


@pytest.mark.parametrize("names", ["sable, odo", "odo, sable"])
def test_one_line_puts_a_rider_back_up_and_a_walker_on_a_horse(names):
    sat = at_the_rolls(pursuers=[{"use": "post-rider", "id": "sable", "name": "Sable"}, *FOUR[1:]])
    said = sat.type("dismount sable", f"mount {names}").said
    assert "Sable: back up" in said and "Odo: on a horse" in said
    assert "on a horse (Odo)" in sat.type("roll", "undo").said


@every_set
def test_heal_takes_away_some_harm_or_all(rules):
    sat = Sat(lane(), rules, PEOPLE).until("round")
    assert "from 2 to 1" in sat.type("damage wyn 2", "heal wyn 1").said
    assert "from 1 to 0" in sat.type("heal wyn 5").said
    assert "Wyn is unharmed" in sat.type("damage wyn 2", "heal wyn").said


def test_a_table_understands_what_is_said_of_a_player():
    sat = at_the_rolls().type("sable rolled a 13, brin got 4", "she rolled 11", "whose turn is it")
    assert "The order:" in sat.said and [sat.session.name(*each.person) for each in sat.mode._group][1:] == []


def test_the_next_round_names_the_obstacle_that_a_result_has_brought():
    cart = {"id": "cart", "name": "a hay cart", "size": "minor", "kind": "barrier", "copies": 0}
    stunt = {"id": "call", "label": "Call the carter", "success": {"obstacle": "cart"}}
    sat = Sat(lane(obstacles=[cart], stunts=[stunt]), people="thief", dice="auto").until("action")
    assert "with a hay cart" in sat.type("call").until("round").said


def test_a_party_may_use_its_scenarios_own_skills(chasegame, tmp_path):
    (party := tmp_path / "party.toml").write_text('[[runners]]\nuse = "thief"\nd20.skills.arcana = 7\n')
    scene = lane(skills=["arcana"], lead={"use": "courier"})
    (file := tmp_path / "lane.toml").write_text(tomli_w.dumps(scene))
    assert chasegame("table", file, "--with", party).status == 0
    assert "Arcana +7" in chasegame("rules", "--prep", file, "--with", party).out
    assert Sat(scene).type(f"add {party}")["thief"].sheet.skills["arcana"] == 7


def test_a_scenarios_thing_counts_for_its_endings_only_while_its_own_side_has_it():
    def ending(*lines):
        sat = Sat(load(SAMPLES / "heist.toml")).type("all roll", *lines)
        return (
            sat["nessa"].sheet.skills["athletics"],
            sat["agent"].sheet.skills["athletics"],
            (sat.type("end escaped").chase.ending.named.id),
        )

    assert ending() == (4, 12, "rich")
    assert ending("drop box") == ending("take the box from nessa") == (14, 12, "free")
    assert ending("give agent the box") == ending("take agent box") == (14, 2, "free")
    assert (
        ending("give agent box", "give the box to nessa") == ending("drop box", "take box") == (4, 12, "rich")
    )


def test_take_and_drop_are_still_moves():
    sat = Sat(library.find("rooftops"), people="ilse").type("", "obstacle none", "", "give ilse the bunting")
    assert sat.type("take bunting").prompt.label.startswith("Ilse, Acrobatics")


@every_set
def test_a_pursuer_who_takes_the_lead_is_chased_by_the_old_lead(rules):
    sat = at_the_rolls(rules).until("round").type("range wyn long", "lead wyn")
    assert sat.ranges["thief"] == "long" and sat.chase.foes(sat.chase.lead) == [0]
    assert loaded(sat.type("next").session).chase.lead == sat.chase.lead == 3
    assert sat.type("end caught").chase.ending.winner == "lead"


def test_a_change_of_lead_waits_for_rolls_that_are_measured_against_the_old_one():
    sat = at_the_rolls()
    assert "as this round ends" in sat.type("lead wyn").said and sat.chase.lead == 0
    assert sat.type("all 15").until("round").chase.lead == 3


def test_a_character_in_one_line_joins_the_players():
    sat = at_the_rolls().type("add Old Pim: speed 60, athletics +9, arcana 4, attack 5 damage 2, short")
    pim = sat["old-pim"]
    assert (pim.range, pim.sheet.skills, pim.sheet.weapons[0].damage) == (
        "short",
        {"athletics": 9, "arcana": 4},
        2,
    )
    assert 5 in sat.session.settings.people


@pytest.mark.parametrize(
    "between", ["range brin extreme", "effect odo -1", "add hound", "damage wyn 2", "remove sable"]
)
def test_a_die_can_be_corrected_whatever_has_been_overridden_since(between):
    corrected = at_the_rolls().type("all 9", between, "result odo 19")
    assert state(corrected.session)[:5] == state(at_the_rolls().type("odo 19", "all 9", between).session)[:5]


def test_a_correction_that_brings_a_new_roll_keeps_the_later_dice_and_overrides():
    def played(*lines):
        sat = Sat(lane()).type(
            "thief 20 sable 19 brin 12 wyn 5 odo 1", "obstacle minor moat", "range all short"
        )
        return sat.type("", "5", *lines)

    sat = played("sable 19 brin 19 wyn 2", "range brin extreme", "result sable 1")
    assert "Sable, Toughness" in sat.said
    assert "Answer this first" in sat.attempt("range wyn long")
    straight = played("sable 1", "sable 20", "brin 19 wyn 2", "range brin extreme")
    assert state(sat.type("sable 20").session)[:5] == state(straight.session)[:5]


def test_result_asks_which_roll_when_there_were_two():
    sat = at_the_rolls().type("all 20", "odo shortcut 2")
    assert sat.type("result odo 19").prompt.ask == "which-roll" and len(sat.prompt.rows) == 2
    sat.type("1", "result odo notice 18")
    assert [each.rolled.faces[0] for each in Round(sat.session).made if each.person.who == 4][1:] == [19, 18]


def test_crew_have_their_own_harm_and_effects():
    sat = Sat(library.find("highway"), people="marisol").type("damage wen +2", "effect wen -3 Drunk")
    assert sat.chase.runners[0].crew_harm == ((2, False, False),) and sat["marisol"].sheet.modifier == 0
    assert sat["wen"].sheet.crew[0].modifier == -3
    assert "Wen down" in sat.type("damage wen disabled", "order").said


@every_set
def test_a_party_is_asked_by_name_and_ruled_on_one_by_one(rules):
    sat = fleeing(rules)
    while not (sat.chase.round and sat.prompt.ask == "rolls"):
        sat.type("")
    asked = [each for each in sat.mode._group if isinstance(each.question, Throw)]
    assert len({each.person for each in asked}) == len(asked) > 1 and all(each.person.seat for each in asked)
    sat.type("effect wyn -2 Lame", "damage brin +1", "odo carry wyn", f"check sable lore 2 {TOTAL[rules]}")
    assert [sat[name].sheet.modifier for name in ("wyn", "odo")] == [-2, 0]
    assert sat["brin"].injury() > sat["odo"].injury() == 0
    assert sat.until("round").type("range all medium", "next").chase.party.parts[3].load == 2
    assert sat.type("damage sable disabled").chase.party.fallen == [0]
    assert sat.type("damage sable none", f"add Pim {BODY[rules]}").chase.party.able == [0, 1, 2, 3, 4]
    assert state(loaded(sat.session)) == state(sat.session)


def test_a_member_can_be_named_for_the_partys_move():
    sat = fleeing().type("", "", "range all point blank")
    assert sat.type("brin attack hask").prompt.label.startswith("Brin's Attack")
    assert sat.type("undo", "odo stand").prompt.label.startswith("Odo's ")
    assert "Leave out the name" in sat.type("undo").attempt("odo extend")


@every_set
def test_a_split_makes_a_second_game_with_its_own_save(rules, chasegame):
    sat = (
        fleeing(rules)
        .until("round")
        .type("range hask long", "range maud long", "give wyn the map", "damage odo 1")
    )
    name = sat.type("split wyn odo with maud").said.partition("chasegame load ")[2].split()[0]
    assert sat.chase.party.present == [0, 1] and sat.ranges == {"hask": "long", "maud": "gone"}
    assert "map" not in sat.type("look").said and len(folder.newest_first()) == 2
    question = chasegame("load", name, "--json", typed=["next"]).of("question")[0]
    assert (question["round"], question["ranges"]) == (1, {"hask": "gone", "maud": "long"})
    party = next(each for each in question["order"] if each["id"] == "party")
    assert party["things"] == ["the map (Wyn)"] and any("Odo" in each for each in party["condition"])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("order odo first please", '"please"'),
        ("end escaped odo", '"odo"'),
        ("terrain open tight", "Give one"),
        ("terrain no", "Give one"),
        ("damage odo none 3", '"3"'),
        ("damage odo 1 2", '"2"'),
        ("add guard long short", "just one range"),
        ("dismount odo now", '"now"'),
        ("undo x", "a number of answers"),
        ("undo 99", "only"),
        ("roll 2d6 fire", "2d6+3"),
        ("roll 9999d6", "up to 100"),
        ("check wyn 15", "a skill"),
        ("effect odo 2", "with its sign"),
        ("effect odo -99", "from -50 to 50"),
        ("effect odo -1 for 0 rounds", "1 to"),
        ("set odo speeed 60", "Did you mean speed"),
        ("set odo speed", "needs a number"),
        ("set odo speed 0", "from 1 to"),
        ("drop the piano", "Nobody has"),
        ("lead thief", "already"),
        ("split thief", "Each half"),
        ("add nowhere.toml", "cannot be read"),
        ("carry odo wyn", "Only a party"),
        ("add guard as All", "own words"),
        ("add None speed 30", "own words"),
        ("add guard as 12", "own words"),
        ("add guard as reckless", "own words"),
        ("add guard as ÓDO", "already"),
        ("outside Wyn", "already"),
        ("outside Wen, wen", "already"),
        ("outside none", "own words"),
        ("summary 9", "from 1 to 1"),
    ],
)
def test_every_word_of_a_ruling_is_used_or_it_costs_nothing(line, advice):
    sat = at_the_rolls()
    before = state(sat.session)
    assert advice in sat.attempt(line) and state(sat.session) == before


def test_a_sign_may_stand_apart_from_its_number():
    sat = at_the_rolls().type("damage odo 2", "damage odo + 1", "range odo + 1", "rounds - 1")
    assert (sat["odo"].hurts, sat["odo"].range, sat.session.scenario.rounds) == (3, "long", 8)


@every_set
@pytest.mark.parametrize(
    "line",
    [
        "effect all -1 for 2 rounds",
        "effect maud -1 for 1 round",
        "mount ilse",
        "lead maud",
        "place ropewalk",
        "rounds +3",
    ],
)
def test_the_computer_and_the_hint_need_no_new_study_after_a_ruling(rules, line):
    sat = Sat(library.find("rooftops"), rules, "hask", level="seasoned", dice="auto").type(line)
    for _ in range(8):
        if not sat.chase.ending and sat.mode._group:
            assert "Best: " in sat.type("hint").said
        sat.attempt("")
    assert len(sat.session.opponents.judge.outlook.far.nodes) < 2000  # the whole of it is over 10,000


def test_an_assistants_roll_is_one_of_those_that_result_asks_about():
    sat = fleeing().type("", "").until("rolls").type("all 12", "check wyn lore 15 3", "result wyn 19")
    assert sat.prompt.ask == "which-roll" and len(sat.prompt.rows) == 2


def test_a_die_and_the_modifiers_that_the_player_knows_of():
    sat = at_the_rolls().type("effect wyn -2", "set wyn speed 120", "wyn 14+9", "sable 9 brin 9 odo 9")
    assert [each.rolled.faces[0] for each in Round(sat.session).made if each.person.who == 3][-1] == 14


def test_attitudes_stand_when_the_lead_changes():
    sat = at_the_rolls().until("round").type("range all medium", "all cautious").until("round")
    sat.type("range wyn medium", "lead wyn")
    assert {each.usual[0].verb for each in sat.mode._group} == {"cautious"}


def test_the_summary_says_who_was_lost():
    sat = fleeing().type("", "", "range all short", "wyn hold them off", "1", "summary")
    assert "Wyn: lost in a stand." in sat.said

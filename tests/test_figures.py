"""A figure on the screen means what a player would take it to mean."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

FIGURES = Path(__file__).parent / "figures"
ROLLED = ("--dice", "manual", "--pursuers", "autopilot")


@pytest.fixture
def play(chasegame):
    def run(name, screen, typed="", *flags, seed=1):
        path = FIGURES / f"{name}.toml"
        lines = typed.split("|") if typed else ()
        ran = chasegame("play", path if path.exists() else name, screen, "--seed", seed, *flags, typed=lines)
        return ran.out if screen == "--plain" else ran

    return run


def last(ran):
    return [each for each in ran.of("question") if each["ask"] != "roll"][-1]


def ends(ran, kind="caught"):
    """In percent, by command."""
    return {
        each["command"]: round(100 * Fraction(each["ends"].get(kind, 0))) for each in last(ran)["options"]
    }


def row(text, words):
    return re.findall(rf"(?m)^  \d\. {words}.*", text)[-1]


@pytest.mark.parametrize("name", ["dogfight", "school-run"])
def test_the_first_hint_gives_about_the_real_chance(play, name):
    assert 0.5 < play(name, "--json", "hint").of("info")[0]["chance"] < 0.75
    assert 50 < int(re.search(r"win about (\d+)%", play(name, "--plain", "hint"))[1]) < 75


def test_the_chances_of_winning_a_race_add_up(play):
    seats = [play("sands", "--json", "hint", "--as", seat) for seat in ("hattie", "rollo", "canon")]
    assert 0.85 < sum(ran.of("info")[0]["chance"] for ran in seats) < 1.15


def test_a_leap_after_closing_counts_as_a_catch(play):
    assert ends(play("leap-not-counted", "--json", "balanced", "--pursuers", "autopilot"))["extend"] == 63
    assert row(play("leap-not-counted", "--plain"), "Run for it").endswith("caught 48%")


def test_a_catch_is_by_any_of_three(play):
    assert ends(play("three-holders", "--json", "balanced", "--pursuers", "autopilot")) == {
        "extend": 85,
        "hide": 70,
    }
    text = play("three-holders", "--plain")
    assert row(text, "Run for it").endswith("): caught 77%")  # and no gain on one that another cancels
    assert row(text, "Get out of sight").endswith("): caught 60%")


def test_a_catch_by_someone_other_than_the_nearest_is_shown(play):
    assert ends(play("hidden-catch-d6", "--json"))["away"] == 99
    assert row(play("hidden-catch-d6", "--plain"), "Go flat out").endswith("caught 99%")
    typed = "- -|- -|- -|S -|S -"
    assert ends(play("hidden-latecomer", "--json", typed, *ROLLED))["steady"] == 93
    assert "Whichever you choose: caught 93%" in play("hidden-latecomer", "--plain", typed, *ROLLED)


def test_an_attack_that_the_figures_leave_out_is_owned_up_to(play):
    warning = "If Gunner attacks, a catch or a wreck is about 15 points likelier than shown."
    ran = play("pulled-back-in", "--json", "balanced", "--pursuers", "autopilot")
    assert ends(ran)["extend"] == 62 and warning in last(ran)["warnings"]
    text = play("pulled-back-in", "--plain")
    assert row(text, "Run for it").endswith("caught 69%")
    assert "The 69% is if Gunner attacks. Otherwise it is 53%." in text


@pytest.mark.parametrize("seed", [4, 103, 105])
def test_attacks_that_add_next_to_nothing_draw_no_warning(play, seed):
    text = play("rooftops", "--plain", "", "--rules", "narrative", seed=seed)
    assert "caught" in row(text, "Keep running") and "likelier" not in text


def test_a_middling_risk_with_many_paths_is_counted(play):
    text = play("bear", "--plain", "2|3", seed=133)
    assert "caught 57%" in text and "~" not in text


def test_the_odds_in_full_give_the_risk_that_the_list_does(play):
    listed, _, full = play("rooftops", "--plain", "|odds", "--pursuers", "ace", seed=3).partition("> odds")
    risks = re.findall(r"(?m)^  \d\. .*caught ([1-9]\d*%)", listed.rpartition("Round 2")[2])
    assert len(risks) > 3 and risks == re.findall(r"You are caught (\d+%)", full)[: len(risks)]


def test_avoiding_an_obstacle_with_someone_hanging_on_shows_the_catch(play):
    assert ends(play("hanger-and-obstacle", "--json", "reckless|extend|balanced", seed=4))["avoid"] == 100
    assert row(play("hanger-and-obstacle", "--plain", "1", seed=4), "Find a way").endswith("caught 95%")


def test_a_wreck_by_strain_is_shown(play):
    typed = "- -|- -|- - TT - -|- - - - -"
    wrecks = {"steady": 44, "accelerate": 60, "decelerate": 29, "punch": 100}
    assert ends(play("strain-wreck-unshown", "--json", typed, *ROLLED), "wrecked").items() >= wrecks.items()
    shown = re.findall(r"wrecked (\d+)%", play("strain-wreck-unshown", "--plain", typed, *ROLLED))
    assert shown == list(map(str, wrecks.values()))


def test_a_shot_is_quoted_at_the_range_that_it_will_have(play):
    flags = ("--as", "me", "--lead", "autopilot")
    assert "A shot of yours hits under 1%" in play("hit-chance-wrong-range", "--plain", "odds", *flags)
    ran = play("hit-chance-wrong-range", "--json", "toward|odds", *flags)
    assert "A shot of yours hits <1%" in ran.of("info")[0]["text"]
    assert "%" not in last(ran)["options"][1]["note"]


def test_a_crash_is_quoted_for_the_move_that_anyone_would_make(play):
    attitudes, answers = (each["options"] for each in play("crowd", "--json", "cautious").of("question"))
    assert [each["stakes"] for each in attitudes] == [[], [], []]
    assert answers[2]["stakes"][0].startswith("You crash 5%")
    assert row(play("crowd", "--plain"), "Scare a way").endswith("cautious): crash 5%")


def test_each_degree_of_damage_includes_the_worse_ones(play):
    (stakes,) = last(play("crowd", "--json", "cautious"))["options"][0]["stakes"]
    assert stakes == "You crash 60% · you are hurt 36% · wounded or worse 24%"
    assert "You crash 60%; you are hurt 36%; wounded or worse 24%" in play("crowd", "--plain", "odds")


def test_the_default_has_its_own_odds(play):
    ran = play("gunship", "--json", "fly, fire at foe", "--pursuers", "autopilot", seed=4)
    assert "fire foe" in last(ran)["default"]
    assert "With the default: You are wrecked <1% · you escape <1%" in last(ran)["context"]
    text = play("gunship", "--plain")
    assert row(text, "Go flat out").endswith("caught 24%") and row(text, "Fire the gun").endswith(
        "caught 46%"
    )


def test_enter_repeats_the_whole_of_the_last_plan(play):
    assert "[Let Spoons steer, and fire]> " in play("gunship", "--plain", "3", seed=4)


def test_a_shortcut_says_where_it_comes_out_and_that_it_may_not(play):
    listed = row(play("wrong-catcher", "--plain", "", "--as", "hound"), "Cut")
    assert "back at Point Blank, or lost" in listed and listed.endswith("slip 30%")
    shortcut = last(play("wrong-catcher", "--json", "balanced", "--as", "hound"))["options"][1]
    assert shortcut["stakes"] == ["Back at Point Blank, or 34% lost"]


def test_only_the_lead_is_said_to_be_caught(play):
    ran = play("wrong-catcher", "--json", "balanced|odds", "--as", "hound")
    assert last(ran)["options"][2]["stakes"] == ["Fox is caught 55%"]
    for text in (ran.of("info")[0]["text"], play("wrong-catcher", "--plain", "odds", "--as", "hound")):
        assert re.findall(r"(\S+ \S+) caught", text) == ["Fox is"]


def test_a_hint_names_the_plan_and_its_price_and_never_argues_for_another(play, monkeypatch):
    monkeypatch.setattr("chasegame.analysis.plans.worths", lambda judge, listed: [0.1, 0.1, 0.1, 0.9, 0.1])
    (said,) = re.findall(r"Best: .*", play("gunship", "--plain", "hint"))
    assert said.startswith("Best: coast, and fire. A hit on Foe") and " against " not in said
    assert said.endswith("The price: you crash for certain, and you are caught 99% of the time.")


def test_a_hint_does_not_credit_a_maneuver_with_a_stunt_that_it_passes_up(play):
    assert "Best: throw tacks, faster." in play("trick-in-hand", "--plain", "hint")


def test_a_roll_that_cannot_succeed_is_not_asked_about_nor_the_default(play):
    assert last(play("shields-hopeless", "--json", "away|3 4|5 5 5", *ROLLED))["default"] == "brace"
    text = play("shields-hopeless", "--plain", "1|3 4|5 5 5", *ROLLED)
    assert "Damage 3D. Throw" in text and "Shields" not in text and "Try the shields" not in text


def test_enter_does_not_give_back_the_lead(play):
    args = ("toward, fire once|1 2|5 6", "--as", "me", "--lead", "autopilot", "--dice", "manual")
    assert last(play("race-fixed-gun-backwards", "--json", *args))["default"].startswith("away")
    text = play("race-fixed-gun-backwards", "--plain", *args)
    assert "In the lead: you" in text and text.count("[Go flat out]> ") == 1


def test_a_stunt_that_the_figures_leave_out_is_owned_up_to(chasegame, tmp_path):
    stunt = """
[[stunts]]
id = "lasso"
label = "Lasso"
who = "pursuers"
success = { text = "The rope lands.", end = "caught" }
"""
    (path := tmp_path / "lasso.toml").write_text((FIGURES.parent / "samples/duel.toml").read_text() + stunt)
    ran = chasegame("play", path, "--json", "--seed", 1, "--pursuers", "autopilot", typed=["balanced"])
    assert any("tries a stunt, a catch or a wreck is about" in each for each in last(ran)["warnings"])


BARE = """
title = "Bare"
rounds = 9
[lead]
id = "hare"
name = "Hare"
d20 = { speed = 30, skills = { athletics = 2 } }
[[pursuers]]
id = "hound"
name = "Hound"
range = "long"
d20 = { speed = 30, skills = { athletics = 9 } }
[[places]]
id = "field"
name = "the field"
terrain = "open"
"""


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_lead_with_one_thing_to_do_is_still_asked_before_it_is_caught(chasegame, tmp_path, seed):
    (path := tmp_path / "bare.toml").write_text(BARE, encoding="utf-8")
    text = chasegame("play", path, "--plain", "--seed", seed, typed=["1"] * 9).out
    last_round = text.partition("You lose")[0].rpartition("\nRound ")[2]
    assert "You lose" in text and re.search(r"Run for it, reckless .*caught \d", last_round)


def test_the_risk_counts_a_stunt_that_would_make_the_catch(chasegame, tmp_path):
    net = '[[stunts]]\nid = "net"\nlabel = "Net"\nwho = "pursuers"\nsuccess.end = "caught"\n'
    (path := tmp_path / "bare.toml").write_text(
        BARE + net + 'd20 = { skill = "athletics", dc = 22 }', encoding="utf-8"
    )
    assert re.search(r"caught (40|50)%", chasegame("play", path, "--plain", "--seed", 1).out)


def test_one_long_shot_does_not_hide_how_the_other_options_close_in(play):
    text = play("long-shot", "--plain", "", "--as", "me", "--lead", "autopilot")
    assert re.search(r"catch \d+%\): gain", row(text, "Vault the lot"))
    assert "catch 0%" not in text and re.search(r"gain [1-9]", row(text, "Pound"))


def test_a_hint_does_not_give_its_reason_again_as_its_price(play):
    said = play("house-detective", "--plain", "1|hint", seed=42).rpartition("Best: ")[2]
    assert len(re.findall(r"(?i)you lose ground \d+%", said)) == 1


@pytest.mark.parametrize(
    ("name", "seed", "typed", "why"),
    [
        ("house-detective", 42, "1|3", "you still have your action"),
        ("dogfight", 44, "look|2", "That is declared"),
    ],
)
def test_a_question_that_is_put_twice_says_why(play, name, seed, typed, why):
    assert why not in play(name, "--plain", typed.partition("|")[0], seed=seed)
    assert play(name, "--plain", typed, seed=seed).count(why) == 1


def test_the_risk_counts_a_shot_that_lets_a_packmate_leap_after_the_lead_has_lost_ground(chasegame, tmp_path):
    bow = 'weapons = [{ id = "bow", name = "bow", attack = 20, damage = 0, reach = "long" }]'
    archer = f'[[pursuers]]\nid = "archer"\nname = "Archer"\nd20 = {{ speed = 30, initiative = 25, {bow} }}\n'
    (path := tmp_path / "bare.toml").write_text(BARE.replace("long", "medium") + archer, encoding="utf-8")
    assert re.search(
        r"caught [1-9]", chasegame("play", path, "--plain", "--seed", 1, "--level", "rookie").out
    )


@pytest.mark.parametrize("line", ["spoons, steer", "tell spoons to steer", "have spoons fly"])
def test_one_of_the_crew_can_be_told_to_take_the_helm(play, line):
    said = play("dogfight", "--plain", line, seed=44).partition(f"> {line}")[2]
    assert "Say which" not in said and "Spoons" in said


@pytest.mark.parametrize("word", ["caught", "gain"])
def test_a_columns_name_is_explained_when_asked_about(play, word):
    assert "is the chance" in play("highway", "--plain", f"what does {word} mean?", seed=7)


def test_a_hint_that_counts_on_a_second_move_names_it_and_not_the_risk_without_it(chasegame):
    said = chasegame("play", "highway", "--rules", "d6", "--seed", 7, "--plain", typed=["1", "hint"]).out
    assert re.search(r"Take the business loop .*: caught 99%", said)
    assert re.search(r"Best: take the business loop\. [^%]* then drop hives", said)


@pytest.mark.parametrize(
    ("detail", "words"),
    [("dice", "Marisol means to light the smoker."), ("full", "about to light the smoker")],
)
def test_a_declared_stunt_that_decides_a_figure_is_told_before_the_choice(chasegame, detail, words):
    flags = "--rules", "d6", "--seed", 7, "--as", "royce", "--plain"
    said = chasegame("play", "highway", *flags, typed=[f"detail {detail}", "1"]).out
    assert words in said.partition("Round 2")[2] and "lose ground 100%" in said


def test_a_hint_does_not_price_a_free_stunt_as_if_nothing_could_follow_it(chasegame):
    said = chasegame("play", "back-pay", "--seed", 2, "--plain", typed=[*"111313322111", "hint"]).out
    assert re.search(r"Throw the pepper .*: caught 67%", said)
    assert re.search(r"Best: throw the pepper\. [^%]* From there you should win about 6\d%", said)


def test_a_hint_never_promises_more_than_the_risk_leaves(chasegame):
    said = chasegame("play", "rooftops", "--seed", 2, "--plain", typed=[*"11231533", "hint"]).out
    assert "you are caught 50% of the time. From there you should win about 50% of the time." in said


def test_a_chain_of_hints_with_no_roll_between_gives_one_chance_and_never_argues_with_itself(chasegame):
    typed = ["drive on", "hint", "throw a lunch tin", "hint", "turn in at the wire", "hint"]
    hints = re.findall(r"Best: .*", chasegame("play", "school-run", "--seed", 3, "--plain", typed=typed).out)
    (chance,) = {int(re.search(r"win about (\d+)%", each)[1]) for each in hints}
    assert len(hints) == 3 and 5 < chance < 30  # playing on wins about 17%
    assert not any("If you bait the bus stop" in each for each in hints)


@pytest.mark.parametrize(
    ("typed", "same"), [("1 balanced", "run balanced"), ("3, reckless", "kick the ladder recklessly")]
)
def test_an_options_number_can_take_another_attitude(play, typed, same):
    def story(line):
        return play("rooftops", "--plain", line, seed=8).partition(f"> {line}\n")[2].partition("Saved")[0]

    assert "Round 2" in story(typed) and story(typed) == story(same) != story(typed[0])


def test_a_review_names_an_attitude_as_the_list_does(play):
    assert "better to be cautious than reckless" in play("cordon", "--plain", "1|1", seed=8)

"""A chase's screens fit 80 by 24, and each line on them says something."""

import re

import pytest
import tomli
import tomli_w
from support import SAMPLES, scenario
from test_narration import cast, story

from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience, Prompt, Row
from chasegame.rules import readymade
from chasegame.scenario import library
from chasegame.story.shown import Line, Track
from chasegame.ui.output import wrapped
from chasegame.ui.plain import PlainScreen

GAMES = [("rooftops", "d20", 0), ("midwife", "d20", 1), ("highway", "narrative", 0), ("dogfight", "d6", 1)]
ANSWERS = {"moat": {"avoid"}, "barrier": {"avoid", "barnstorm"}, "traffic": {"avoid", "barnstorm", "scare"}}


def prompts(scene, rules, seat, seed=1):
    """Each prompt of a game in which the first option is always taken, and what was shown before it."""
    mode = Solo(Audience(), Record(scene, Settings(rules, seed).seated(seat)))
    while True:
        prompt = mode.prompt()
        shown, mode.shown[:] = mode.shown[:], []
        yield prompt, shown
        if prompt.ask == "again":
            return
        mode.take("1")


def duel():
    return tomli.loads((SAMPLES / "duel.toml").read_text())


@pytest.mark.parametrize(("name", "rules", "seat"), GAMES)
def test_screens_fit_and_each_option_is_one_line_with_its_rule(chasegame, name, rules, seat):
    flags = ("--rules", rules, "--as", library.find(name).cast[seat].id, "--seed", 1)
    out = chasegame("play", name, "--plain", *flags, typed=["1"] * 30).out.partition("What next")[0]
    screens = [wrapped(each, 80) for each in re.split(r"(?<=> )1\n", out)]
    assert screens[1:] and sum(each.count("\n") >= 24 for each in screens[1:]) <= 1
    assert max(each.count("%") for each in screens) <= 12
    options = re.findall(r"(?m)^  [1-6]\. (?!again).*", out)  # any more are only named
    assert options and [each for each in options if len(each) > 80 or not re.search(r"\(.*\)", each)] == []


@pytest.mark.parametrize(("name", "rules", "seat"), [*GAMES, ("rooftops", "d6", 0), ("school-run", "d6", 0)])
def test_no_two_options_look_alike_and_no_column_says_nothing(name, rules, seat):
    for prompt, _ in prompts(library.find(name), rules, seat):
        assert len({row.label for row in prompt.rows}) == len(prompt.rows)
        for column in zip(*(row.figures for row in prompt.rows[:6]), strict=True):
            assert len(set(column)) > 1 or len(prompt.rows) == 1


def test_an_exit_keeps_its_check_and_says_once_where_it_leads(chasegame, tmp_path):
    source = cast("foot", 1) | {"obstacles": []}
    source["pursuers"][0]["range"] = "long"
    (path := tmp_path / "exits.toml").write_text(tomli_w.dumps(source))
    out = chasegame("play", path, "--plain", "--seed", 1, typed=["run for it"]).out
    checked = re.findall(r"Take the side channel \((Exit|Change Terrain); \w+ \+\d+", out)
    assert len(checked) == out.count("Take the side channel") > 0
    assert out.count("Exit: the side channel, to the flats (open).") == 1


def test_a_tall_screen_closes_up_and_loses_no_word(capsys):
    told = [Line(kind, f"{kind} {number}.") for number in range(15) for kind in ("story", "dice")]
    screen, prompt = PlainScreen(), Prompt("action", "Your move", [Row("run", "Run")], scene=True)
    screen.page(told, prompt)
    out = capsys.readouterr().out
    assert out.count("\n") < 10 and all(line.text in out for line in told)
    screen.page(told[:4], prompt)
    assert capsys.readouterr().out.strip() == "story 0.\n  dice 0.\nstory 1.\n  dice 1."


def test_the_menu_fits(chasegame):
    assert wrapped(chasegame("--plain").out.partition("> ")[0], 80).count("\n") < 24


def test_a_round_of_fire_is_one_exchange_and_full_detail_keeps_every_shot():
    gunship = tomli.loads((SAMPLES.parent / "figures/gunship.toml").read_text())
    gunship["lead"]["d6"] |= {"speed": "5D", "hull": "1D"}
    lines = [line for seed in range(12) for line in story(gunship, seed, 0, "d6")]
    shots = [at for at, line in enumerate(lines) if line.kind == "dice" and "Gunnery" in line.text]
    several = [at for at in shots if at + 1 in shots and lines[at - 1].kind == "story"]
    assert several and all(lines[at + 1].brief == "" for at in several)
    assert any("×" in lines[at].brief for at in several)


def test_the_short_line_of_dice_keeps_to_what_decided_things(chasegame):
    def dice(detail):
        typed = [f"detail {detail}", "10", "10", "reckless extend", "1", "10", "20"]
        flags = ("--dice", "manual", "--pursuers", "autopilot")
        return chasegame("play", SAMPLES / "duel.toml", "--plain", *flags, typed=typed).out

    assert "  The warden (33 vs 20) closes to Point Blank" in dice("dice")
    assert "= 33 against 20" in dice("full")
    assert " = 20" not in dice("story")


def test_a_player_who_is_gone_for_good_goes_straight_to_the_ending():
    source = cast("foot", 2, "board") | {"obstacles": []}
    source["pursuers"][0] |= {"range": "extreme", "d6": {"dexterity": "1D"}}
    source["pursuers"][1]["d6"]["dexterity"] = source["lead"]["d6"]["dexterity"] = "6D"
    *_, (_, shown) = prompts(scenario(source), "d6", 1)
    assert not any(isinstance(each, Track) for each in shown)
    assert any(isinstance(each, Line) and "goes on without you, to round" in each.text for each in shown)


def test_with_nobody_in_the_chase_and_nothing_to_choose_nothing_is_asked(chasegame):
    out = chasegame("play", SAMPLES / "heist.toml", "--plain", "--seed", 1, typed=["4", "1", "3"]).out
    alone = out.partition("Round 4")[2].partition("Round 5")
    assert "Out: the agent" in alone[0] and "> " not in alone[0] and "Drop the box" in alone[2]


def test_every_stock_card_has_short_words_for_each_answer_that_it_allows():
    for card in readymade.cards().values():
        assert card["words"] and set(card["labels"]) == ANSWERS[card["kind"]], card["id"]
        assert max(map(len, card["labels"].values())) <= 24, card["id"]


def test_a_cards_words_name_its_answers():
    source = duel() | {"obstacles": [{"use": "geese", "round": 1}]}
    prompt, _ = next(prompts(scenario(source), "d20", 0))
    assert {row.label for row in prompt.rows} == set(readymade.cards()["geese"]["labels"].values())
    assert "In the way: a flock of geese." in prompt.context[0]


@pytest.mark.parametrize("rules", ["d20", "d6"])
def test_a_ready_mades_words_serve_under_each_set_until_its_weapons_change(rules):
    source = duel() | {"lead": {"use": "tracker"}, "pursuers": [{"use": "guard"}], "obstacles": []}

    def labels():
        return [row.label for row in next(prompts(scenario(source), rules, 0))[0].rows]

    assert "Loose a bolt at the guard" in labels()
    gun = (
        {"id": "gun", "name": "pistol", "damage": "3D"}
        if rules == "d6"
        else {"id": "gun", "name": "pistol", "attack": 5, "damage": 2}
    )
    source["lead"][rules] = {"weapons": [gun]}
    assert "Use the pistol on the guard" in labels()


def test_nobody_is_told_to_leap_aboard_someone_on_foot():
    source = duel() | {"obstacles": []}
    source["pursuers"][0]["range"] = "point-blank"
    rows = next(prompts(scenario(source), "d20", 1))[0].rows
    assert (rows[-1].label, rows[-1].note.split(" · ")[0]) == ("Dive at Ilse", "Tackle")


@pytest.mark.parametrize("owner", ["lead", "pursuers", "places", "obstacles"])
def test_check_refuses_a_label_for_no_move(chasegame, tmp_path, owner):
    source = duel() | {"obstacles": [{"use": "geese"}]}
    (source[owner] if owner == "lead" else source[owner][0])["labels"] = {"atack": "Sling a stone"}
    (path := tmp_path / "labels.toml").write_text(tomli_w.dumps(source))
    ran = chasegame("check", path)
    assert ran.status == 1 and "There is no move called atack. Did you mean attack?" in ran.out + ran.err


def test_a_runners_words_serve_at_a_card_that_has_none():
    source = duel() | {
        "obstacles": [{"id": "mob", "name": "a mob", "kind": "traffic", "size": "minor", "round": 1}]
    }
    source["lead"]["labels"] = {"scare": "Roar"}
    assert "Roar" in [row.label for row in next(prompts(scenario(source), "d20", 0))[0].rows]

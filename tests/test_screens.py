"""A chase's screens fit 80 by 24, and each line on them says something."""

import io
import re

import pytest
import tomli
import tomli_w
from prompt_toolkit.output import DummyOutput
from rich.console import Console
from support import SAMPLES, scenario
from test_narration import cast, story

from chasegame.analysis import plans
from chasegame.engine.table import Move
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience, Prompt, Row
from chasegame.rules import readymade
from chasegame.rules.turn import turn_for
from chasegame.scenario import library
from chasegame.story.shown import Line, Track
from chasegame.ui.output import wrapped
from chasegame.ui.plain import PlainScreen
from chasegame.ui.terminal import TerminalScreen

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


@pytest.mark.parametrize("seat", [0, 1])
def test_a_card_that_is_due_is_told_once_and_before_the_choice(seat):
    source = duel() | {"obstacles": [{"use": "geese", "round": 1, "text": "Here come the geese."}]}
    mode = Solo(Audience(), Record(scenario(source), Settings("d20", 1).seated(seat)))
    mode.prompt()
    assert mode.shown[-1].text == "Here come the geese."
    for typed in ("1", "undo", "1"):
        mode.take(typed)
        mode.prompt()
    told = [line.text for _, line in mode.view.session.record.pages[0].lines]
    assert told.count("Here come the geese.") == 1
    assert not told[told.index("Here come the geese.") + 1].endswith("a flock of geese.")


@pytest.mark.parametrize("seat", [0, 1])
def test_no_round_asks_its_question_without_a_word_of_story(seat):
    source = cast("foot", 1) | {"obstacles": []}
    asked = [shown for prompt, shown in prompts(scenario(source), "d20", seat) if prompt.scene]
    bare = [shown[-1] for shown in asked if isinstance(shown[-1], Track)]
    assert asked[2:] and all(track.absent or "hanging" in track.sentence for track in bare)


def test_the_track_lists_only_the_players_things_and_only_at_first():
    def kits(seat):
        games = prompts(library.find("rooftops"), "d20", seat)
        return [each.kit for _, shown in games for each in shown if isinstance(each, Track)]

    first, *later = kits(0)
    assert "the Book" in first and later and not any(later)
    assert not any(kits(1))


def test_look_says_whose_the_other_things_are(chasegame):
    out = chasegame("play", "rooftops", "--as", "hask", "--plain", "--seed", 1, typed=["look"]).out
    assert "With Ilse: the Book" in out and "Things:" not in out


def drawn(shown, prompt):
    screen = TerminalScreen(Console(file=(out := io.StringIO()), width=80, height=24), DummyOutput())
    screen.pages = False
    screen.page(shown, prompt)
    screen.question(prompt)
    return out.getvalue().splitlines()


@pytest.mark.parametrize(("name", "seat"), [("rooftops", 0), ("asteroid-field", 1), ("canyon-run", 1)])
def test_an_opening_fits_though_a_chase_check_comes_first(name, seat):
    prompt, shown = next(prompts(library.find(name), "narrative", seat))
    assert len(drawn(shown, prompt)) < 24


def test_the_track_above_a_question_is_of_now():
    mode = Solo(Audience(), Record(library.find("rooftops"), Settings("narrative", 3).seated(0)))
    mode.prompt()
    heading, places = (each for each in mode.shown if isinstance(each, Track))
    assert heading.heading and not heading.lead and places is mode.shown[-1]
    assert places.bands == mode.view.track(mode.view.session.chase).bands != heading.bands


def test_a_latecomer_skips_to_the_round_in_which_it_comes_in():
    source = cast("foot", 2) | {"obstacles": []}
    source["pursuers"][1]["arrives"] = 2
    _, shown = next(prompts(scenario(source), "d20", 2))
    assert next(each for each in shown if isinstance(each, Track)).heading.startswith("Round 2")
    assert Line("story", "The chase runs without you until round 2.") in shown


def test_the_most_crowded_screen_keeps_what_bears_on_the_player():
    _, shown = next(prompts(library.find("rooftops"), "narrative", 0, seed=3))
    told = [each for each in shown if isinstance(each, Line) and each.kind == "story" and each.briefer]
    assert "Maud" in told[0].briefer[0] and "Maud" not in told[0].briefer[1] and "You" in told[0].briefer[1]


def test_a_long_label_keeps_the_notes_in_one_column():
    figures = [("caught", "10%"), ("crash", "20%")]
    rows = [
        Row("a", "Run", "Steady · speed 2, difficulty 2, and more", (), figures, ["Steady · difficulty 2"]),
        Row("b", "Roll out a blasting charge, faster", "Stunt", (), figures),
    ]
    *_, first, second = drawn([], Prompt("action", "Your move", rows, scene=True))
    assert first.index("Steady · difficulty 2") == second.index("Stunt")


def test_rows_that_run_over_keep_to_one_column():
    rows = [Row(name, "Go on " * 10, "and on " * 5) for name in ("promise", "drain")]
    lines = drawn([], Prompt("scene", "What do you do", rows))[-4:]
    assert [re.search(r"Go|and|on", line).start() for line in lines] == [13] * 4


def test_a_stunt_that_an_obstacle_forestalls_is_not_dropped_in_silence(chasegame):
    typed = ["tace", "lease", "run", "1", "1", "1", "1", "quote the lease"]
    out = chasegame("play", "penny", "--seed", 5, typed=typed).out
    assert out.count("You get no chance to quote the Lease.") == 1


def test_a_stunt_typed_at_an_obstacle_is_refused_alone_and_played_after_an_answer(chasegame):
    typed = ["kick the ladder", "swing out, kick the ladder"]
    out = chasegame("play", "rooftops", "--rules", "narrative", "--seed", 8, typed=typed).out
    _, refused, played, *_ = out.split("How do you meet it")
    assert "That comes later in the round." in refused and "Athletics =" not in refused
    assert "ladder" in played.splitlines()[1]


def test_a_pause_comes_before_a_list_and_not_inside_it(monkeypatch):
    screen = TerminalScreen(Console(file=(out := io.StringIO()), width=80, height=24), DummyOutput())
    monkeypatch.setattr(screen.editor, "read", lambda label, erase: out.write(label) and "")
    prompt = Prompt("pick", "Which", [Row(name, "A way") for name in ("one", "two", "three")])
    screen.page([Line("story", "Words.")] * 10, prompt)
    screen.ask(prompt)
    assert out.getvalue().count("(more") == 1 and out.getvalue().index("(more") < out.getvalue().index("one")


def test_an_attitude_in_the_label_is_not_in_the_note():
    source = duel() | {
        "obstacles": [{"id": "gap", "name": "a gap", "kind": "moat", "size": "major", "round": 1}]
    }
    source["pursuers"][0]["range"] = "point-blank"
    rows = [
        row for seed in (1, 2) for each, _ in prompts(scenario(source), "d20", 0, seed) for row in each.rows
    ]
    named = [(row, word) for row in rows for word in ("cautious", "reckless") if row.label.endswith(word)]
    assert named and not any(word in row.note for row, word in named)


@pytest.mark.parametrize(("text", "sentences"), [("$who trip[s] $other.", 1), ("$who cut[s] a rope.", 2)])
def test_a_stunts_change_of_range_is_told_once_and_has_no_other_cause(text, sentences):
    stunt = {"id": "trick", "label": "Play a trick", "success": {"fall_back": 1, "text": text}}
    source = duel() | {
        "obstacles": [],
        "stunts": [stunt],
        "narration": {"falls-back": ["$who meet[s] a cat."]},
    }
    mode = Solo(Audience(), Record(scenario(source), Settings("d20", 1).seated(0)))
    mode.prompt()
    mode.shown.clear()
    mode.take("play a trick")
    mode.prompt()
    assert mode.shown[0].text.count(".") == sentences and "a cat" not in mode.shown[0].text
    assert "falls back" in mode.shown[1].text


def test_a_crowded_screen_loses_its_asides_before_anything_else(capsys):
    aside, main = "An aside that goes on and on. " * 3, "The main thing."
    told = [Line("story", f"{main} {aside}", briefer=(main,))] * 15
    screen, prompt = PlainScreen(), Prompt("action", "Your move", [Row("run", "Run")], scene=True)
    screen.page(told, prompt)
    assert capsys.readouterr().out == f"{main}\n" * 15
    screen.page(told[:2], prompt)
    assert capsys.readouterr().out.count("An aside") == 6


def test_full_detail_has_nothing_that_a_crowded_screen_may_leave_out():
    def spared(detail):
        mode = Solo(Audience(), Record(library.find("sands"), Settings("narrative", 1).seated(0)))
        mode.view.detail = detail
        for _ in range(3):
            mode.prompt()
            mode.take("1")
        return [each for each in mode.shown if isinstance(each, Line) and each.briefer]

    assert spared("dice") and not spared("full")


def test_a_stunt_is_listed_with_the_throttle_that_suits_it():
    rows = [row for prompt, _ in prompts(library.find("canyon-run"), "narrative", 0) for row in prompt.rows]
    paired = [row for row in rows if re.match("(ac|de)celerate, stunt", row.command)]
    assert paired and all(row.label.endswith((", faster", ", slower")) for row in paired)


@pytest.mark.parametrize("rules", ["d20", "d6"])
def test_a_free_stunt_runs_on_into_the_usual_move_or_stops_for_a_fresh_choice(rules):
    mode = Solo(Audience(), Record(library.find("rooftops"), Settings(rules, 1).seated(0)))
    mode.prompt()
    session, turn = mode.view.session, turn_for(rules)
    for runner in session.chase.runners[1:]:
        runner.band = 1
    parts, pennies = plans.parts_from(session.chase, session.question), Move("stunt", what="pennies")
    found = [plans.completed(parts, way, None)[0].plan for way in turn.variants(parts, [pennies])]
    assert all(pennies in plan for plan in found)
    assert [found[0][-1] == pennies, found[-1][-1] == pennies] == [False, True]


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

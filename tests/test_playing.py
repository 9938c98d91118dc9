"""The prompt, as a person and a script use it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROAD, SAMPLES, scenario

from chasegame.engine.table import Move, seated
from chasegame.errors import Refused
from chasegame.modes.chase.offers import one_by_one
from chasegame.modes.chase.parsing import Parser
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session

DUEL = SAMPLES / "duel.toml"
ODD_NAME = "Jax [/x] :skull: & <b> $name {0}"
# With typed dice: initiative, an attitude, and no obstacle. Then it is the lead's action.
TO_ACTION = ["10", "10", "balanced", "1"]


@pytest.fixture
def duel(chasegame):
    def run(*typed, flags=("--dice", "manual", "--pursuers", "autopilot"), file=DUEL):
        return chasegame("play", file, "--json", "--seed", 1, *flags, typed=typed)

    return run


def renamed(tmp_path, name):
    text = DUEL.read_text().replace('"the warden"', name).replace('"A Short Run"', name)
    (path := tmp_path / "renamed.toml").write_text(text, encoding="utf-8")
    return path


def test_a_question_has_the_documented_shape(duel):
    question = duel("10", "10", "reckless", "1").of("question")[-1]
    assert {key: question[key] for key in ("round", "actor", "ask", "ranges", "attitudes")} == {
        "round": 1,
        "actor": "ilse",
        "ask": "action",
        "ranges": {"warden": "short"},
        "attitudes": {"ilse": "reckless", "warden": "reckless"},
    }
    extend = question["options"][0]
    assert (extend["command"], extend["label"]) == ("extend", "Extend Range")
    assert extend["odds"] == {
        "warden": {"point-blank": "171/400", "short": "93/400", "medium": "29/200", "long": "39/200"}
    }


def test_a_script_gets_one_end_and_the_program_exits(duel):
    ran = duel(*["1"] * 200, flags=())
    assert ran.status == 0 and ran.of("end") == ran.messages[-1:]
    assert {message["type"] for message in ran.messages} == {"story", "question", "end"}


@pytest.mark.parametrize(
    ("typed", "check"),
    [
        ("  HIDE ", "Stealth"),
        ("Lose Them", "Stealth"),
        ("loose them", "Stealth"),
        ("2", "Stealth"),
        ("I hide in the market", "Stealth"),
        ("ext", "Athletics"),
        ("run for it!", "Athletics"),
    ],
)
def test_numbers_words_prefixes_and_phrases(duel, typed, check):
    assert check in duel(*TO_ACTION, typed).of("question")[-1]["context"][0]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("barnstrom", "looks like barnstorm. There is no obstacle"),
        ("barnstorm", "no obstacle"),
        ("ram", "cannot ram on foot"),
        ("shoot the warden", "no weapon"),
        ("leap", "Only a follower"),
        ("9", "1 to 2"),
        ("", "Type a number"),
        ("x" * 20_000, "limit is 10,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_says_why_and_costs_no_turn(duel, typed, says):
    *_, before, error, after = duel(*TO_ACTION, typed).messages
    before.pop("dice", None)
    assert says in error["text"] and error["type"] == "error" and after == before


@pytest.mark.parametrize("typed", ["21", "0", "x", "3 4", "-1", "9" * 5000], ids=lambda text: text[:9])
def test_a_bad_die_is_asked_for_again(duel, typed):
    ran = duel(typed)
    assert "1 to 20" in ran.of("error")[0]["text"] and ran.of("question")[0] == ran.of("question")[1]


def test_enter_repeats_the_attitude(duel):
    ran = duel("10", "10", "cautious", "1", "extend", "20", "15", "")
    assert ran.of("question")[-1]["round"] == 2 and ran.of("question")[-1]["attitudes"]["ilse"] == "cautious"


def test_why_itemises_each_roll_with_its_tags(duel):
    told = duel("10", "10", "cautious", "1", "hide", "9", "why").of("info")[0]["text"]
    assert "Stealth 9 + 14 + 2 cautious = 25 against 21" in told
    assert "+2 cautious (" in told and "Notice Defense (ruling)" in told and "Written: Lose Them" in told


def test_status_in_mid_round_agrees_with_the_story(duel):
    ran = duel(
        "10",
        "10",
        "balanced",
        "1",
        "extend",
        "1",
        "20",
        "status",
        flags=("--dice", "manual", "--as", "ilse", "--pursuers", "autopilot"),
    )
    assert "The warden: at Point Blank" in ran.of("info")[0]["text"]
    assert ran.of("question")[-1]["ranges"] == {"warden": "point-blank"}
    assert "still there when this round ends" in ran.of("question")[-1]["warnings"][0]


def story(ran):
    return [message for message in ran.of("story") if message["kind"] != "note"] + ran.of("end")


def test_asides_and_undo_never_change_the_dice(duel):
    asides = [
        "help",
        "odds",
        "note hello",
        "hint",
        "why",
        "look",
        "status",
        "rules hide",
        "review",
        "nonsense",
    ]
    plain = duel(*["1"] * 60, flags=())
    assert story(
        duel(*asides * 12, *[each for _ in range(60) for each in ("1", *asides)], flags=())
    ) == story(plain)
    undone = duel("1", "2", "undo", *["1"] * 60, flags=())
    tail = story(plain)[len(story(duel("1", flags=()))) :]
    assert tail and story(undone)[-len(tail) :] == tail


def test_the_end_offers_the_same_seed_from_the_other_side(chasegame):
    lost = ["10", "10", "reckless", "1", "extend", "1", "20", "reckless", "1", "extend", "1", "20"]
    ran = chasegame(
        "play",
        DUEL,
        "--seed",
        5,
        "--dice",
        "manual",
        "--pursuers",
        "autopilot",
        typed=[*lost, "swap", "status"],
    )
    assert "You lose, after 2 rounds." in ran.out
    assert "You: at Short" in ran.out and "Seed 5." in ran.out


def test_reload_replays_to_the_same_point_or_says_where_it_stopped(chasegame, tmp_path, monkeypatch):
    path = tmp_path / "mine.toml"
    path.write_text(DUEL.read_text())
    moves = [*TO_ACTION, "hide", "9"]
    before = chasegame("play", path, "--json", "--dice", "manual", "--pursuers", "autopilot", typed=moves)
    path.write_text(DUEL.read_text().replace("the warden", "the bailiff"))
    ran = chasegame("load", "--json", typed=["reload", "status"])
    assert "same point" in ran.of("info")[0]["text"] and "The bailiff" in ran.of("info")[1]["text"]
    assert ran.of("question")[-1]["ranges"] == before.of("question")[-1]["ranges"]
    path.write_text(DUEL.read_text().replace("cover = true", ""))
    assert "stopped fitting in round 1" in chasegame("load", "--json", typed=["reload"]).of("info")[0]["text"]


def test_what_happens_after_a_reload_has_stopped_fitting_is_told(chasegame, tmp_path):
    chasegame("new", path := tmp_path / "mine.toml")
    chasegame("play", path, "--seed", 3, typed=["", ""])
    path.write_text(path.read_text().replace('use = "guard"', 'use = "hound"'))
    after = chasegame("load", typed=["reload"]).out.partition("stopped fitting in round 1")[2]
    assert "The hound (" in after.partition("Round 2")[0]


def test_reload_keeps_standing_orders_for_as_long_as_the_cast_is_the_same(chasegame, tmp_path):
    path, text = tmp_path / "mine.toml", Path(ROAD).read_text()
    path.write_text(text)
    chasegame("play", path, "--seed", 1, "--level", "rookie", typed=["orders ask", "wen, hold fire"])
    listed = chasegame("load", typed=["reload", "orders"]).out
    assert "You are asked each" in listed and "Wen will hold fire" in listed
    path.write_text(text + '\n[[pursuers]]\nuse = "guard"\n')
    listed = chasegame("load", typed=["reload", "orders"]).out
    assert "You are asked each" in listed and "Wen will hold fire" not in listed


@pytest.mark.parametrize("game", ["canyon-run", "highway --rules narrative", "asteroid-field", "dogfight"])
def test_every_order_that_is_suggested_is_taken(chasegame, game):
    args = "play", *game.split(), "--seed", 1
    listed = chasegame(*args, "--plain", typed=["orders"]).out.partition("To change one: ")[2]
    suggested = listed.splitlines()[0].split("; ")
    assert suggested[1:] and not chasegame(*args, "--json", typed=suggested).of("error")


def test_someone_who_only_watches_gives_no_orders(chasegame):
    ran = chasegame("play", "dogfight", "--watch", "--dice", "manual", "--json", typed=["always evade"])
    assert ran.status == 0 and ran.of("error")


def test_odd_names_and_notes_show_exactly(chasegame, tmp_path):
    path = renamed(tmp_path, f'"{ODD_NAME}"')
    ran = chasegame("play", path, "--seed", 1, typed=[f"note {ODD_NAME}\x1b[31m\x07", "status"])
    assert f"At Short: {ODD_NAME}." in ran.out and f"Noted: {ODD_NAME}[31m" in ran.out
    assert "\x1b" not in ran.out and "\x07" not in ran.out
    assert ODD_NAME in chasegame("saves").out
    exported = chasegame("export").out
    assert exported.startswith(r"# Jax \[/x\] \:skull: \& \<b\> \$name {0}")


def spawn(*args, **env):
    command = [sys.executable, "-m", "chasegame", *map(str, args)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | env)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_plays_on(tmp_path, encoding):
    game = spawn("play", renamed(tmp_path, '"追手"'), "--seed", 1, PYTHONIOENCODING=encoding)
    out, err = game.communicate(b"\xff\x81\n" + b"1\n" * 12)
    assert (game.returncode, err) == (0, b"") and b"Round 2" in out and b"\x1b" not in out


def test_empty_input_saves_and_exits(duel, home):
    assert duel().status == 0 and len(list((home / "saves").glob("*.toml"))) == 1


def test_a_closed_pipe_is_a_quiet_exit():
    game = spawn("play", DUEL, "--watch")
    game.stdout.close()
    assert (game.stderr.read(), game.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["play", "roftops"], 1, "Did you mean rooftops?"),
        (["play", DUEL, "--rules", "d6"], 2, "has them for d20"),
        (["play", DUEL, "--as", "wardn"], 2, "warden"),
        (["play", DUEL, "--seed", "x"], 2, "whole number"),
        (["simulate", DUEL, "--runs", "0"], 2, "from 1 to"),
        (["load"], 1, "no saves yet"),
    ],
)
def test_bad_usage_names_the_fix(chasegame, args, status, says):
    ran = chasegame(*args)
    assert (ran.status, ran.out) == (status, "") and says in ran.err


def test_the_menu_starts_a_chase_and_then_offers_to_continue_it(chasegame):
    first = chasegame(typed=["roof"])
    assert "tutorial" in first.out and "Round 1 of" in first.out
    assert "1. continue" in (again := chasegame(typed=[""])).out and "Round 1 of" in again.out


SESSION = Session(Record(scenario((SAMPLES / "full-d20.toml").read_text()), Settings("d20", 2).seated(0)))
SESSION.advance()
while len(SESSION.question.moves) < 5:
    SESSION.answer(SESSION.question.moves[0])
    SESSION.advance()
PARSER = Parser(SESSION, SESSION.question, one_by_one(SESSION, SESSION.question))
WORDS = st.sampled_from(
    ["attack", "the", "buggy", "take", "go", "1", "²", "ram", "with", "-", "i", "harpoon"]
)


@settings(max_examples=400)
@given(st.text(max_size=30) | st.lists(WORDS, max_size=5).map(" ".join))
def test_any_text_is_a_move_on_offer_or_a_refusal(text):
    try:
        said = PARSER.read(text)
        assert seated(said.wanted[0], 0) in said.parts[0].choice.moves
    except Refused as refusal:
        assert str(refusal)


def test_a_phrase_picks_the_target_and_the_weapon():
    def read(text):
        return PARSER.read(text).wanted[0]

    assert read("shoot the buggy with the harpoon") == Move("attack", 1, "harpoon")
    with pytest.raises(Refused, match="Which one"):
        read("attack")

"""Odd streams, folders, names and files get a clear answer, and lose nothing."""

import copy
import os
import signal
import subprocess
import sys
from queue import SimpleQueue

import pytest
import tomli
import tomli_w
from support import SAMPLES, Script

from chasegame.analysis.odds import odds
from chasegame.analysis.opponent import Opponents
from chasegame.analysis.pondering import pondering
from chasegame.analysis.walk import plan_of
from chasegame.engine.budget import Deadline
from chasegame.modes.choosing import row_named
from chasegame.modes.shown import Row
from chasegame.rules.route import CardDraw
from chasegame.saves import folder, sealed

DUEL = SAMPLES / "duel.toml"
PROGRAM = [sys.executable, "-m", "chasegame"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@posix
@pytest.mark.parametrize(
    ("closing", "name", "status"), [("<&- >&-", DUEL, 0), ("2>&-", "nowhere", 1)], ids=["in-out", "err"]
)
def test_a_stream_closed_from_the_start(closing, name, status):
    ran = subprocess.run(["sh", "-c", f'"$@" {closing}', "sh", *PROGRAM, "play", name], capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (status, b"", b"")


@pytest.mark.parametrize("flag", ["--help", "list"])
def test_a_reader_that_has_already_gone(flag):
    reading, writing = os.pipe()
    os.close(reading)
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    ran = subprocess.run([*PROGRAM, flag], stdout=writing, stderr=subprocess.PIPE, env=env)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_json_input_and_markdown_are_utf8_whatever_a_pipe_is():
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    typed = "note 追手\n".encode()
    subprocess.run([*PROGRAM, "play", DUEL, "--json"], input=typed, env=env, capture_output=True, check=True)
    assert "> 追手" in subprocess.check_output([*PROGRAM, "export"], env=env).decode()


@pytest.mark.parametrize("name", ["file", "x" * 300], ids=["a file", "unreadable"])
def test_play_goes_on_without_a_usable_data_folder(chasegame, tmp_path, monkeypatch, name):
    (tmp_path / "file").write_text("mine")
    monkeypatch.setenv("CHASEGAME_HOME", str(tmp_path / name))
    ran = chasegame("play", DUEL, "--json", "--level", "rookie", typed=["1"] * 50)
    assert ran.of("end") and "Could not save" in ran.err and "File exists" not in ran.err
    assert chasegame("saves").status == 0 and (tmp_path / "file").read_text() == "mine"


def test_a_data_folder_under_an_unknown_user(chasegame, monkeypatch):
    monkeypatch.setenv("CHASEGAME_HOME", "~no-such-user/games")
    assert "No saves yet" in chasegame("saves").out


def test_saving_to_odd_paths(chasegame, tmp_path):
    (tmp_path / "empty").touch()
    names = [tmp_path, f"{tmp_path}/new/", tmp_path / "empty", f'"{tmp_path / "my game.toml"}"']
    errors = chasegame("play", DUEL, "--json", typed=[f"save {name}" for name in names]).of("error")
    says = ["is a folder", "is a folder", "is not a save"]
    assert all(words in error["text"] for words, error in zip(says, errors, strict=True))
    assert {path.name for path in tmp_path.iterdir()} == {"empty", "home", "my game.toml"}


@posix
def test_a_save_never_replaces_a_special_file(chasegame, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    ran = chasegame("play", DUEL, "--json", typed=[f"save {path}", f"overwrite {path}"])
    assert len(ran.of("error")) == 2 and path.is_fifo()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8(chasegame, tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.toml")).write_bytes(DUEL.read_bytes())
    assert chasegame("play", path).err == "" and chasegame("load", "--json").of("question")


@pytest.mark.parametrize(
    ("where", "value"),
    [
        ("settings", {}),
        ("settings.rules", "d100"),
        ("settings.pursuers", "wizard"),
        ("settings.player", 7),
        ("settings.weather", "fog"),
        ("rounds", {}),
        ("rounds.1.lines", [{"at": 0, "kind": "story", "text": 3}]),
        ("rounds.1.start.place", "nowhere"),
        ("rounds.1.start.round", 99),
        ("rounds.1.start.runners", [{"mode": "foot", "team": [], "band": 0}] * 2),
    ],
)
def test_a_whole_save_with_the_wrong_contents_is_refused(chasegame, where, value):
    chasegame("play", DUEL)
    table = tables = sealed.unseal(path := folder.find(None)).value
    *steps, last = where.split(".")
    for step in steps:
        table = table[step]
    table[last] = value
    del tables["format"]
    path.write_text(text := sealed.seal(tomli_w.dumps(tables)), encoding="utf-8")
    for command in ("load", "review", "export"):
        ran = chasegame(command)
        assert ran.status == 1 and "does not hold" in ran.err and path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    "body", ['kind = "chase"', "[records.bear]\nwon = 1", "[lessons.range]\nanswers = 3"]
)
def test_progress_with_the_wrong_contents_is_left_alone(chasegame, home, body):
    home.mkdir()
    (path := home / "progress.toml").write_text(text := sealed.seal(body))
    for command in ("list", "tutorial"):
        ran = chasegame(command)
        assert ran.status == 0 and "does not hold" in ran.err and path.read_text() == text
    assert chasegame("load", path).status == 1


def test_ctrl_c_while_an_opponent_thinks_keeps_the_last_question(chasegame, monkeypatch):
    whole = chasegame("play", DUEL, "--json", "--seed", 1).of("question")
    with monkeypatch.context() as patch:
        patch.setattr(Opponents, "choose", lambda *_: signal.default_int_handler(signal.SIGINT, None))
        stopped = chasegame("load", "--json", typed=["1"] * 50)
    assert (stopped.status, stopped.err, stopped.of("end")) == (0, "", [])
    assert stopped.of("question")[0] == whole[-1]
    assert chasegame("load", "--json").of("question") == stopped.of("question")[-1:]


@posix
def test_work_behind_a_prompt_leaves_ctrl_c_to_the_thread_that_reads():
    def blocked():
        return signal.pthread_sigmask(signal.SIG_BLOCK, ())

    before, behind = blocked(), SimpleQueue()
    with pondering(Deadline(), lambda: behind.put(blocked())):
        assert behind.get(timeout=60) >= {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
        assert blocked() == before


@posix
def test_ctrl_c_reaches_simulate_while_its_workers_are_starting(tmp_path):
    (script := tmp_path / "run.py").write_text(
        "import multiprocessing, os, signal, sys\n"
        "from chasegame.cli import main\n"
        "if __name__ == '__main__':\n"
        "    signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    sys.exit(main())\n"
        "os.killpg(0, signal.SIGINT)\n"  # each worker runs this as it starts
    )
    command = [sys.executable, script, "simulate", DUEL, "--cores", "2", "--runs", "100000"]
    env = os.environ | {"PYTHONPATH": str(SAMPLES.parent.parent)}
    ran = subprocess.run(command, env=env, capture_output=True, text=True, start_new_session=True)
    assert ran.stderr.startswith("Stopped") and "Traceback" not in ran.stderr


@pytest.mark.parametrize(("flag", "value"), [("--cores", 999), ("--seed", 10**35)])
def test_simulate_names_its_limits(chasegame, flag, value):
    ran = chasegame("simulate", DUEL, flag, value)
    assert ran.status == 2 and flag in ran.err and len(ran.err) < 80


def test_the_menu_copes_with_files_named_like_its_other_rows(chasegame, home):
    (home / "content").mkdir(parents=True)
    for name in ("rooftops", "tutorial"):
        (home / "content" / f"{name}.toml").write_bytes(DUEL.read_bytes())
    assert "The Book of Debts" in chasegame(typed=[""]).out
    assert "\nA Short Run\n" in chasegame(typed=["tutorial.toml"]).out


def test_an_id_that_is_a_number_is_a_complete_answer():
    rows = [Row("2"), Row("1"), Row("left")]
    assert [row_named(rows, text) for text in ("2", "1", "3")] == rows


def test_a_watched_chase_is_not_reviewed_as_yours(chasegame):
    chasegame("play", DUEL, "--watch", "--seed", 1)
    out = chasegame("review").out
    assert "Ilse's side" in out and "you" not in out.casefold()


def test_plain_mode_leaves_no_meaning_to_signs(chasegame):
    out = chasegame("play", "dogfight", "--seed", 2, typed=["1"]).out
    out += chasegame("simulate", DUEL, "--runs", 20, "--lead", "random", "--pursuers", "random").out
    assert out.isascii() and "under 1%" in out and not [sign for sign in ("<1%", ">99%", "#") if sign in out]


def test_cards_that_play_alike_are_weighed_once_with_the_same_odds(monkeypatch):
    data = tomli.loads(DUEL.read_text())
    cart = data["obstacles"][0]
    data["obstacles"] += [
        cart | {"id": "twin", "copies": 3},
        cart | {"id": "hard", "d20": {"skill": "climb"}},
    ]

    def first_odds():
        script = Script(copy.deepcopy(data))
        while not hasattr(script.question, "moves"):
            script.feed(10)
        return odds(
            script.chase, script.question, plan_of(script.question, script.question.moves[0])
        ), script.scenario

    merged, scene = first_odds()
    assert [ways for _, ways in CardDraw("", "", scene.obstacles).outcomes_to_horizon] == [2, 1, 1]
    monkeypatch.setattr(CardDraw, "outcomes_to_horizon", property(lambda draw: draw.outcomes))
    assert first_odds()[0] == merged

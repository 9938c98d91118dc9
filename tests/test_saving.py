"""Saves keep a game whole, and never lose or overwrite anything."""

import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import tomli
from support import SAMPLES

from chasegame import folders
from chasegame.engine.table import Choice
from chasegame.modes.chase import saving as chases
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.solo import Solo
from chasegame.modes.shown import Audience
from chasegame.saves import sealed
from chasegame.scenario import library
from chasegame.stored import Stored

DUEL = SAMPLES / "duel.toml"
EXAMPLES = sorted((Path(__file__).parent.parent / "saves").glob("*.toml"))
SHIPPED = [
    (listing.id, rules)
    for listing in library.catalogue()
    if library.SHIPPED in listing.path.parents
    for rules in listing.rules
]


def saved(home):
    return sorted((home / "saves").glob("*.toml"))


def told(session):
    return [line[:3] for line in session.record.lines]


@pytest.mark.parametrize(("name", "rules"), SHIPPED)
def test_a_game_resumes_identically_from_every_answer(name, rules):
    scenario, rng = library.find(name), random.Random(name + rules)
    settings = Settings(rules, rng.randrange(1000), lead="rookie", pursuers="rookie")
    whole = Session(Record(scenario, settings.seated(rng.choice([0, 1]))))
    resumed = Session(Record(scenario, whole.settings), whole.study)
    writer = chases.Writer()
    while True:
        whole.advance()
        resumed.advance()
        record = chases.read(Stored(tomli.loads(writer.tables(resumed.record)), name))
        record.scenario = scenario  # the same frozen values, so that the states can be compared
        resumed = Session(record, whole.study)
        assert (resumed.chase.key(), resumed.question, told(resumed)) == (
            whole.chase.key(),
            whole.question,
            told(whole),
        )
        if whole.chase.ending:
            break
        assert isinstance(whole.question, Choice) and len(whole.question.moves) > 1
        move = rng.choice(whole.question.moves)
        whole.answer(move)
        resumed.answer(move)


@pytest.mark.parametrize("seed", [0, -7, 2**64 + 1])
def test_any_seed_gives_the_same_game_after_loading(chasegame, seed):
    unbroken = chasegame("play", DUEL, "--json", f"--seed={seed}", typed=["1"] * 50)
    chasegame("play", DUEL, "--json", f"--seed={seed}", typed=["1"])
    loaded = chasegame("load", "--json", typed=["1"] * 50)
    assert loaded.messages[-4:] == unbroken.messages[-4:]


def test_an_adventure_goes_on_from_its_save_after_a_surrender(chasegame):
    flags = ("--seed", 1, "--level", "rookie")
    assert "You lose the chase" in chasegame("gauntlet", *flags, typed=["1", "1", "surrender yes"]).out
    assert "You have won 0 of 1 chase" in chasegame("load", typed=["score"]).out


def test_a_save_outlives_its_scenario(chasegame, tmp_path):
    shutil.copy(DUEL, path := tmp_path / "mine.toml")
    chasegame("play", path, "--json", typed=["1"])
    path.unlink()
    assert chasegame("load", "--json", typed=["1"] * 50).of("end")


def test_new_games_and_two_loads_of_one_save_overwrite_nothing(chasegame, home):
    chasegame("play", DUEL, "--seed", 1)
    chasegame("play", DUEL, "--seed", 1)
    path, _ = saved(home)
    games = [Solo(Audience(), chases.read(sealed.unseal(path)), path) for _ in range(2)]
    for game, text in zip(games, ("first note", "second note"), strict=True):
        game.commands["note"].run(text)
    assert len(saved(home)) == 3 and "second note" not in path.read_text()


def test_a_taken_name_is_not_overwritten_unasked(chasegame, home):
    chasegame("play", DUEL, "--seed", 1, typed=["save My Game"])
    first = (path := home / "saves" / "My Game.toml").read_text()
    ran = chasegame("play", DUEL, "--seed", 2, typed=["save My Game"])
    assert "already exists" in ran.out and path.read_text() == first
    chasegame("load", "my game", typed=["1"])
    assert path.read_text() == first
    chasegame("play", DUEL, "--seed", 2, typed=["overwrite My Game"])
    assert path.read_text() != first


def test_a_name_with_a_path_writes_that_file(chasegame, tmp_path):
    chasegame("play", DUEL, typed=[f"save {tmp_path}/out/here.toml"])
    assert chasegame("load", tmp_path / "out" / "here.toml", "--json").of("question")


def test_nothing_is_written_outside_the_saves_folder(chasegame, home, tmp_path):
    path = tmp_path / "..x.toml"
    path.write_text(DUEL.read_text().replace("A Short Run", "../../x"))
    chasegame("play", path, typed=["save ..", "save CON"])
    written = {each for each in tmp_path.rglob("*") if each.is_file() and each.parent != home / "cache"} - {
        path
    }
    assert len(saved(home)) == 2 and written == {*saved(home), home / "seen.json"}


def test_a_failed_save_keeps_the_last_one_and_play_goes_on(chasegame, home, monkeypatch):
    chasegame("play", DUEL, "--seed", 1, typed=["1"])
    before = saved(home)[0].read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = chasegame("load", "--json", typed=["1"] * 50)
    assert ran.of("end") and ran.err.count("Could not save") == 1 and "No space left" in ran.err
    assert [path.read_bytes() for path in (home / "saves").iterdir()] == [before]


def damage(data, rng):
    at = rng.randrange(len(data))
    junk = rng.randbytes(rng.randint(1, 20))
    return rng.choice([data[:at], data[:at] + junk + data[at:], data[:at] + data[at + 1 :], junk])


@pytest.mark.parametrize("command", ["load", "export", "review"])
def test_a_damaged_save_is_named_as_such_and_left_alone(chasegame, home, command):
    chasegame("play", DUEL, "--seed", 1, typed=["1"] * 3)
    path, rng = saved(home)[0], random.Random(command)
    whole = path.read_bytes()
    for _ in range(60):
        path.write_bytes(broken := damage(whole, rng))
        ran = chasegame(command)
        assert ran.status == 1 and "not been touched" in ran.err and path.read_bytes() == broken
        assert chasegame("saves").status == 0


def test_damaged_progress_is_named_as_such_and_left_alone(chasegame, home):
    def finish():
        return chasegame("play", DUEL, "--json", "--seed", 1, "--level", "rookie", typed=["1"] * 50)

    finish()
    path, rng = home / "progress.toml", random.Random(1)
    whole = path.read_bytes()
    for _ in range(15):
        path.write_bytes(broken := damage(whole, rng))
        ran = finish()
        assert ran.of("end") and "not been touched" in ran.err and path.read_bytes() == broken


def test_a_newer_save_says_so_and_a_windows_copy_opens(chasegame, home):
    chasegame("play", DUEL)
    text = (path := saved(home)[0]).read_text(encoding="utf-8")
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert chasegame("export").status == 0
    path.write_text(text.replace(f"format = {sealed.FORMAT}", "format = 99", 1), encoding="utf-8")
    assert "newer version" in chasegame("load").err


def test_saves_can_be_listed_and_deleted(chasegame, home):
    chasegame("play", DUEL, typed=["save keep"])
    listing = chasegame("saves").out
    assert "A Short Run, d20, as Ilse, round 1 of 5" in listing and str(home / "saves") in listing
    assert chasegame("saves", "--delete", "keep").status == 0 and len(saved(home)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux reads XDG_DATA_HOME")
@pytest.mark.parametrize("value", ["", " ", "relative/path"])
def test_a_bad_xdg_folder_gives_the_default(monkeypatch, value):
    monkeypatch.delenv("CHASEGAME_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", value)
    assert folders.home() == Path.home() / ".local" / "share" / "chasegame"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_in_mid_save_leaves_the_last_save_whole(chasegame):
    chasegame("play", DUEL, "--seed", 1, typed=["note first"])
    dying = "import os, chasegame.cli as c; os.fsync = lambda _: os.kill(os.getpid(), 9); c.main(['load'])"
    assert (
        subprocess.run([sys.executable, "-c", dying], input=b"", capture_output=True).returncode
        == -signal.SIGKILL
    )
    assert "> first" in chasegame("export").out


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_example_saves_open_and_play_on(chasegame, path):
    before = path.read_bytes()
    assert chasegame("export", path).out.startswith("# ")
    ran = chasegame("load", path, "--json", typed=["1", ""] * 3)
    assert (ran.status, ran.err) == (0, "") and ran.of("story") and path.read_bytes() == before
    assert not any("rule has changed" in message["text"] for message in ran.of("error"))


def test_the_example_saves_need_none_of_the_content_that_they_were_made_from(tmp_path):
    gone = shutil.ignore_patterns(
        "scenarios", "adventures", "pools", "runners", "decks", "studies", "gauntlet*"
    )
    shutil.copytree(folders.CONTENT, tmp_path / "content", ignore=gone)
    script = (
        "import io, pathlib, sys, chasegame.folders as folders\n"
        "folders.CONTENT = pathlib.Path(sys.argv[1])\n"
        "from chasegame.analysis.study import Study\n"
        "from chasegame.cli import main\n"
        "Study.begin = lambda *_: None\n"
        "for path in sys.argv[2:]:\n"
        "    sys.stdin = io.StringIO('status\\n1\\n')\n"
        "    assert main(['load', path, '--json']) == 0, path\n"
        "assert main(['play', 'rooftops']) == 1"
    )
    ran = subprocess.run([sys.executable, "-c", script, tmp_path / "content", *EXAMPLES], capture_output=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    ("name", "typed", "remembered"),
    [
        ("spate-set-piece", ["look"], ["Cold Keld", "a hard back tyre", "the Colonel's parcel"]),
        ("wassail-party", ["look"], ["Round 3 of 9", "carrying Aunt Dorcas", "the wassail bowl"]),
        ("gauntlet-narrative", ["score", "status"], ["won 0 of 2", "a twisted knee", "Seed 12."]),
        ("table-party", ["order"], ["Winded -2", "a torch (Bo)", "carrying Mira", "The hound"]),
    ],
)
def test_an_example_save_opens_as_it_was_left_and_can_be_undone_to_its_start(
    chasegame, name, typed, remembered
):
    path = EXAMPLES[0].with_name(f"{name}.toml")
    ran = chasegame("load", path, typed=[*typed, *["undo"] * 30])
    assert (ran.status, ran.err) == (0, "") and "rule has changed" not in ran.out
    assert [each for each in (*remembered, "nothing to undo") if each not in ran.out] == []


@pytest.mark.parametrize("seat", ["ilse", "hask"])
def test_a_game_that_was_given_up_opens(chasegame, seat):
    played = chasegame("play", "rooftops", "--as", seat, "--seed=1", "--plain", typed=["surrender yes"])
    assert "You give up." in played.out
    loaded = chasegame("load", "--plain")
    assert (loaded.status, loaded.err) == (0, "")

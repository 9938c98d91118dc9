"""A player's files are never replaced unasked, and a stored file is checked whole as it opens."""

import copy
import errno
import io
import os
import random
import signal
import subprocess
import sys
import time
import tomllib
import zlib
from pathlib import Path

import extremes
import pytest
import tomli
import tomli_w
from markdown_it import MarkdownIt
from support import SAMPLES, scenario

from chasegame import folders
from chasegame.analysis.simulation.runner import usable_cores
from chasegame.analysis.study import Study
from chasegame.authoring.expect import verdicts
from chasegame.folders import write_whole
from chasegame.forms.lines import Lines
from chasegame.modes.chase import saving as chases
from chasegame.modes.chase.export import markdown
from chasegame.saves import folder, progress, sealed
from chasegame.scenario import library
from chasegame.story.shown import Line
from chasegame.ui import output

DUEL = SAMPLES / "duel.toml"
ROOT = SAMPLES.parent.parent
PROGRAM = [sys.executable, "-m", "chasegame"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def names(chasegame):
    return {each["name"] for each in chasegame("saves", "--json").messages[0] if not each.get("autosave")}


def written(path, data):
    path.write_text(tomli_w.dumps(data), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "pair", [("plan A+", "plan A-"), ("दिन", "दीन"), ("a?", "a%3F"), ("con", "con-save")]
)
def test_two_names_that_differ_are_two_saves(chasegame, pair):
    chasegame("play", DUEL, typed=[f"save {pair[0]}", "note later", f"save {pair[1]}"])
    assert names(chasegame) == set(pair)
    assert ["later" in chasegame("export", name).out for name in pair] == [False, True]


def test_an_exact_name_wins_and_only_an_exact_name_deletes(chasegame):
    chasegame("play", DUEL, typed=["save my-save", "note mine", "save My_Save"])
    assert "mine" in chasegame("export", "My_Save").out
    assert "my-save" in chasegame("export", "MY SAVE").err
    assert chasegame("saves", "--delete", "My_Save", "absent").status == 1
    assert chasegame("saves", "--delete", "My_Save", DUEL).status == 1
    assert names(chasegame) == {"my-save", "My_Save"}
    assert [chasegame("saves", "--delete", "My_Save").status for _ in range(2)] == [0, 1]
    assert names(chasegame) == {"my-save"} and chasegame("export", "My Save").status == 0


def test_only_a_save_can_be_overwritten(chasegame, tmp_path):
    (mine := tmp_path / "mine.toml").write_text(DUEL.read_text())
    ran = chasegame("play", mine, typed=[f"save {mine}", f"overwrite {mine}"])
    assert ran.out.count("is not a save") == 2 and mine.read_text() == DUEL.read_text()


@linux
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_overwriting_keeps_links_and_permissions(chasegame, tmp_path, link):
    real, other = tmp_path / "real.toml", tmp_path / "other.toml"
    chasegame("play", DUEL, typed=[f"save {real}"])
    real.chmod(0o600)
    link(real, other)
    chasegame("play", DUEL, typed=["note second", f"overwrite {other}"])
    assert "second" in real.read_text() and other.samefile(real) and real.stat().st_mode & 0o777 == 0o600


def test_games_that_end_at_once_all_count():
    count = "from chasegame.saves import progress\nfor _ in range(25): progress.count_result('x', True)"
    for child in [subprocess.Popen([sys.executable, "-c", count]) for _ in range(3)]:
        assert child.wait() == 0
    assert progress.read()["records"]["x"]["won"] == 75


def test_finished_autosaves_are_cleared_and_the_list_stays_short(chasegame, home):
    chasegame("play", DUEL, typed=["quit"])
    chasegame("play", DUEL, "--watch")
    chasegame("load", typed=["save kept"])
    finished = next(path for _, path in folder.newest_first() if "kept" not in path.name)
    for number in range(200):
        (home / "saves" / f"copy-{number}.toml").write_bytes(finished.read_bytes())
    chasegame("play", DUEL, typed=["save kept too"])
    assert (
        len(chasegame("saves").out.splitlines())
        <= 26
        < 400
        < len(chasegame("saves", "--all").out.split("\n"))
    )
    kept = names(chasegame)
    assert "201 saves" in chasegame("saves", "--clear").out
    assert names(chasegame) == kept and len(folder.newest_first()) == len(kept) + 2


def test_retry_in_an_adventure_is_a_new_game(chasegame, tmp_path):
    data = extremes.adventure(things=1)
    data["chases"][0] |= dict.fromkeys(("won", "lost"), {"to": "s0"}) | {
        "scenario": tomli.loads(DUEL.read_text())
    }
    data["scenes"][0]["choices"].append({"id": "stop", "label": "Stop", "to": "end"})
    chasegame("play", written(tmp_path / "a.toml", data), "--seed", 1, typed=["nan", "on", "cautious"])
    while chasegame("load", "--json", typed=["1"]).of("question")[-1]["ask"] != "scene":
        pass
    before = (path := folder.find(None)).read_bytes()
    assert "fresh dice" in chasegame("load", typed=["retry"]).out
    assert path.read_bytes() == before and len(folder.newest_first()) == 2


def test_a_dead_end_after_a_chase_opens_to_a_prompt(chasegame, tmp_path):
    data = extremes.adventure(things=19)
    data["chases"][0] |= dict.fromkeys(("won", "lost"), {"to": "gate"})
    data["chases"][0]["scenario"] = written(tmp_path / "duel.toml", tomli.loads(DUEL.read_text())).name
    wares = [thing["id"] for thing in data["things"]]
    data["scenes"][0]["choices"][-1]["to"] = "z"  # surveyed last
    data["scenes"] += [
        {"id": "z", "choices": [{"id": "go", "label": "Go", "to": "c0"}]},
        {"id": "gate", "choices": [{"id": "pay", "label": "Pay", "unless": "t7", "to": "end"}]},
    ]
    data["scenes"][-1]["choices"] += [
        {"id": name, "label": name, "when": name, "to": "end"} for name in wares if name != "t7"
    ]
    path = written(tmp_path / "a.toml", data)
    assert "may hide a dead end" in chasegame("check", path).err
    moves = ["reckless", "extend", "avoid"] * 15
    chasegame("play", path, "--level", "rookie", "--seed", 1, typed=["nan", "t7", "on", "go", *moves])
    ran = chasegame("load", "--json", typed=["undo"])
    assert ran.status == 0 and "no way on" in ran.of("error")[0]["text"]
    assert [each["ask"] == "scene" for each in ran.of("question")] == [True, False]


def leaves(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*path, key)
        if key not in ("lines", "narration") or not each:
            yield from leaves(each, (*path, key))


ODD = [-1, 0, 1, 3, 7, 99, 10**9, True, 1.5, "", "x", "gone", "hanging", "99 99", [], [[]], {}, {"x": 1}]


@pytest.mark.parametrize("example", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_a_resealed_save_with_one_value_changed_is_refused_or_plays(chasegame, tmp_path, example, tries=12):
    whole, rng, statuses = sealed.unseal(example).value, random.Random(example.stem), set()
    version = whole.pop("format")
    paths = list(leaves(whole))
    paths = [path for path in paths if path[0] not in ("scenario", "adventure") or rng.random() < 0.1]
    for *steps, last in rng.sample(paths, min(tries, len(paths))):
        table = tables = copy.deepcopy(whole)
        for step in steps:
            table = table[step]
        table[last] = rng.choice(ODD)
        body = f"format = {version}\n{tomli_w.dumps(tables)}"
        (path := tmp_path / "forged.toml").write_text(sealed.stamp(body) + body, encoding="utf-8")
        statuses.add(chasegame("load", path, "--json", typed=["status", "1", "undo", "undo", "why"]).status)
    assert 1 in statuses <= {0, 1}


def test_a_fault_of_ours_is_not_called_a_bad_save(chasegame, monkeypatch):
    chasegame("play", DUEL)
    monkeypatch.setattr(chases, "read_rounds", lambda *_: {}["typo"])
    with pytest.raises(KeyError):
        chasegame("load")


@pytest.mark.parametrize(
    "body",
    ["[]", '{"a": 1}', '[["a"], {"b": ["x"]}, {}]', '[[], {}, {"a": [1]}]', "[" * 100_000],
    ids=range(5),
)
def test_a_damaged_study_changes_nothing(chasegame, body):
    game = ("play", DUEL, "--json", "--seed", 3)
    first = chasegame(*game, typed=["hint", "1"] * 20).out
    write_whole(Study(library.find(str(DUEL)), "d20").cached, zlib.compress(body.encode()))
    assert chasegame(*game, typed=["hint", "1"] * 20).out == first


def test_new_on_a_full_disk_leaves_nothing(chasegame, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in chasegame("new", "dock").err
    assert list(tmp_path.iterdir()) == [] and chasegame("new", "dock").status == 0
    assert chasegame("new", "con").status == chasegame("new", "NUL.x").status == 2


@linux
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_while_saving_leaves_no_draft_for_long(chasegame, home, name):
    kill = f"os.fsync = lambda _: os.kill(os.getpid(), {int(getattr(signal, name))})"
    dying = f"import os, chasegame.cli as c; {kill}; c.main(['play', {str(DUEL)!r}])"
    assert subprocess.run([sys.executable, "-c", dying], input=b"", capture_output=True).stderr == b""
    drafts = list((home / "saves").glob(".*"))
    assert len(drafts) == (name == "SIGKILL")
    for draft in drafts:
        os.utime(draft, (0, time.time() - 3600))
    chasegame("play", DUEL)
    assert list((home / "saves").glob(".*")) == []


def test_a_rename_that_windows_refuses_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    folders.write_whole(tmp_path / "file", "new")
    assert (tmp_path / "file").read_text() == "new"


@linux
def test_an_error_on_standard_output_is_a_failure(chasegame):
    chasegame("play", DUEL)
    with Path("/proc/self/mem").open("wb") as failing:  # writing at its start gives EIO
        ran = subprocess.run([*PROGRAM, "export"], stdout=failing, stderr=subprocess.PIPE, text=True)
    assert ran.returncode == 1 and "Input/output error" in ran.stderr


@pytest.mark.parametrize("command", [["export"], ["schema"], ["rules", "--reference"]])
def test_output_writes_a_new_file_in_utf8(chasegame, tmp_path, command):
    chasegame("play", DUEL, typed=["note 追手"])
    assert chasegame(*command, "--output", path := tmp_path / "out").status == 0
    assert path.read_text(encoding="utf-8") == chasegame(*command).out
    assert chasegame(*command, "--output", path).status == 1


@pytest.mark.parametrize(
    "text", ["1984. A year", "123456789) x", "One.\n\nTwo.", "    code", "- a", "# b *c*"]
)
@pytest.mark.parametrize("kind", ["note", "goal", "story"])
def test_the_export_shows_exactly_the_text(kind, text):
    tokens = MarkdownIt().parse(markdown([Line(kind, text)]))
    assert {token.tag for token in tokens} <= {"", "p", "blockquote"}
    shown = ["".join(part.content for part in token.children) for token in tokens if token.children]
    assert shown == text.strip().split("\n\n")


@pytest.mark.parametrize("rules", ["d6", "narrative"])
def test_commonest_action_can_fail_under_every_set(rules):
    data = tomli.loads((SAMPLES / {"d6": "trench.toml", "narrative": "skiffs.toml"}[rules]).read_text())

    def met(level):
        expected = {"level": level, "against": "autopilot", "commonest_action": 70, "runs": 40}
        return next(verdicts(scenario(data | {"expect": {rules: expected}}))).met

    assert met("random") and not met("autopilot")


def workers(parent):
    children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
    while len(found := children.read_text().split()) < 2:
        time.sleep(0.02)
    time.sleep(0.2)
    return [int(pid) for pid in found]


@linux
@pytest.mark.parametrize("victim", ["worker", "parent"])
def test_simulate_stops_when_a_process_is_killed(victim):
    command = [*PROGRAM, "simulate", DUEL, "--runs", "1000000", "--cores", "2"]
    parent = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    worker = workers(parent)[-1]
    os.kill(*((worker, signal.SIGKILL) if victim == "worker" else (parent.pid, signal.SIGTERM)))
    _, err = parent.communicate(timeout=60)  # the pipes close only when every worker has gone
    assert parent.returncode == (1 if victim == "worker" else 143) and "Traceback" not in err


@linux
def test_simulate_keeps_to_the_cores_that_it_may_use(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 3, 5})
    assert usable_cores() == 3


def test_printed_commands_suit_the_shell(monkeypatch):
    assert output.for_shell("my game") == "'my game'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert output.for_shell("C:\\my game", "a\\b") == '"C:\\my game" a\\b'


def test_a_folder_in_use_on_macos_stays_in_use(monkeypatch, tmp_path):
    (used := tmp_path / "Library/Application Support/chasegame").mkdir(parents=True)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delenv("CHASEGAME_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    assert folders.home() == used


def test_plain_text_wraps_by_cells():
    assert output.wrapped("追手" * 15, 20).split("\n") == ["追手" * 5] * 3


def test_plain_help_has_no_colour(chasegame, monkeypatch):
    monkeypatch.setenv("PYTHON_COLORS", "1")
    assert "\x1b" not in chasegame("--plain", "--help").out and os.environ["PYTHON_COLORS"] == "0"


def test_a_prompt_that_cannot_start_gives_way_to_plain_input(monkeypatch):
    from chasegame.ui import editor, terminal

    monkeypatch.setattr(editor, "PromptSession", lambda **_: 1 / 0)
    monkeypatch.setattr(sys, "stdin", io.StringIO("hide\n"))
    assert terminal.terminal_screen().ask(terminal.Prompt("ask", "Ask")) == "hide"


def test_seeded_play_uses_only_the_generator_that_python_keeps_stable():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "chasegame").rglob("*.py"))
    unstable = (".shuffle(", ".choice(", ".choices(", ".randint(", ".expovariate(", ".gauss(", ".uniform(")
    assert [call for call in unstable if call in source] == [] and source.count(".randrange(") == 1


SHIPPED = [path for path in sorted((ROOT / "content").rglob("*.toml")) if path.parent.name != "templates"]


def test_shipped_files_are_toml_1_0_and_every_key_is_found_on_its_line():
    for path in SHIPPED:
        text = path.read_text(encoding="utf-8")
        data = (tomllib if sys.version_info < (3, 15) else tomli).loads(text)
        lines, rows = Lines(text), text.split("\n")
        for keys in leaves(data):
            assert isinstance(keys[-1], int) or keys[-1] in rows[lines.of(keys) - 1], (path, keys)


def test_an_adventure_with_the_most_things_can_use_a_chase_with_its_own(chasegame, tmp_path):
    ran = chasegame("play", written(tmp_path / "a.toml", extremes.adventure(things=200)), "--json")
    assert ran.status == 0 and ran.of("question")

"""new, schema, preview, simulate, check --simulate and reload, for an adventure."""

import json
from pathlib import Path

import pytest
import tomli
from adventure_support import PIE, QUICK, ROOT, edited, written
from jsonschema import Draft4Validator

from chasegame.modes.adventure.mode import AdventureMode
from chasegame.rules import sets

PLAIN = ("--seed", 3, "--json", *QUICK)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulated(chasegame, path, *flags):
    return json.loads(chasegame("simulate", path, "--json", "--cores", 1, *flags).out)


@pytest.mark.parametrize("rules", sets.forms())
def test_a_new_adventure_is_sound_and_fits_its_schema(chasegame, rules):
    assert chasegame("new", "letter", "--adventure", "--rules", rules).status == 0
    ran, text = chasegame("check", "letter.toml"), Path("letter.toml").read_text(encoding="utf-8")
    assert ran.err == "" and "ok (an adventure" in ran.out
    schema = Path(text.split("\n")[0].removeprefix("#:schema ")).read_text(encoding="utf-8")
    assert schema == chasegame("schema", "--adventure").out
    Draft4Validator(json.loads(schema)).validate(tomli.loads(text))
    assert chasegame("play", "letter.toml", "--watch", *PLAIN).of("end")


def test_the_schema_takes_what_ships_and_finds_mistakes(chasegame):
    Draft4Validator.check_schema(schema := json.loads(chasegame("schema", "--adventure").out))
    fits = Draft4Validator(schema).is_valid
    for path in (ROOT / "content/adventures").glob("*.toml"):
        assert fits(tomli.loads(path.read_text(encoding="utf-8")))
    assert fits(tomli.loads(PIE))
    for slip in (('ending = "win"', 'ending = "won"'), ('terrain = "close"', 'terain = "close"')):
        assert not fits(tomli.loads(edited(slip)))


def with_a_file(more=""):
    head, rest = PIE.split("[chases.scenario]\n")
    chase, scenes = rest.split("\n\n", 1)
    written(Path(), f"{chase}\n{more}", "pie/cloister.toml")
    return written(Path(), head.replace("won.to =", 'scenario = "pie/cloister.toml"\nwon.to =') + scenes)


def test_a_copy_brings_its_chases_and_their_kits_and_replaces_none(chasegame):
    with_a_file('include = "kit.toml"\n')
    written(Path(), '[[runners]]\nuse = "guard"\nid = "beadle"\n', "pie/kit.toml")
    written(Path("taken"), "mine", "pie/cloister.toml")
    Path("free").mkdir()
    assert (
        chasegame("new", "free/tart", "--from", "pie.toml").status
        == 0
        == chasegame("check", "free/tart").status
    )
    assert "something else already" in chasegame("new", "taken/tart", "--from", "pie.toml").err
    assert Path("taken/pie/cloister.toml").read_text() == "mine" and not Path("taken/tart.toml").exists()


def test_the_preview_has_every_way_on_and_all_the_prose(chasegame):
    out = chasegame("preview", written(Path())).out
    for line in (
        "Nobody is looking, Nan, except a verger.",
        "-- shod --> [cloister]",
        "-- lost --> [penance]",
        "(with limp)",
        "You eat it with your foot up.",
        'sets pursuers.verger.range to "short"',
        "takes 4 from d20.skills.stealth",
        "verger: the verger",
    ):
        assert line in out


def test_each_endings_seed_replays_it_and_the_cores_change_nothing(chasegame):
    report = simulated(chasegame, path := written(Path()), "--runs", 60)
    assert report == simulated(chasegame, path, "--runs", 60, "--cores", 2)
    assert sum(report["endings"].values()) == 60 and len(report["seeds"]) == 2
    assert report["won"] == report["chases"]["cloister"]["won"] == round(report["endings"]["supper"] / 60, 4)
    for ending, seed in report["seeds"].items():
        assert chasegame("play", path, "--watch", "--json", "--seed", seed).of("end")[0]["ending"] == ending


def test_the_journeys_are_those_that_play_would_make(chasegame):
    chasegame("new", "letter", "--adventure")
    report = simulated(chasegame, "letter.toml", "--runs", 8, "--quick", "--seed", 0, *QUICK)
    ends = [
        chasegame("play", "letter.toml", "--watch", "--json", "--seed", seed, *QUICK).of("end")[0]
        for seed in range(8)
    ]
    for at, each in enumerate(report["chases"].values()):
        assert each["won"] == sum(end["chases"][at]["won"] for end in ends) / 8


def test_a_things_worth_is_the_difference_that_it_makes(chasegame):
    more = '[[things]]\nid = "crumb"\nname = "a crumb"\n\n[[things]]\nid = "limp"'
    text = edited(('[[things]]\nid = "limp"', more), ('gain = "clogs"', 'gain = ["clogs", "crumb"]'))
    report = simulated(chasegame, written(Path(), text), "--runs", 600)
    shod, barefoot = (report["choices"][f"sill.{name}"]["won"] for name in ("shod", "barefoot"))
    clogs, crumb = report["things"]["clogs"], report["things"]["crumb"]
    assert clogs["worth"] < -0.1 and clogs["worth"] == pytest.approx(shod - barefoot, abs=0.1)
    assert crumb == {"held": clogs["held"], "worth": None}


def test_the_report_names_an_ending_that_nobody_reaches(chasegame):
    path = written(Path(), edited(("athletics = 11, acrobatics = 9", "athletics = 90, acrobatics = 90")))
    out = chasegame("simulate", path, "--runs", 30, "--full").out
    assert (
        "Endings never reached: penance." in out
        and "nine times in ten: cloister." in out
        and "sill.shod" in out
    )


def test_a_large_adventure_is_played_by_rookies_unless_a_policy_is_named(chasegame):
    out = chasegame("simulate", "penny", "--runs", 1).out
    assert "rookie lead against rookie pursuers" in out and "add --lead seasoned" in out
    named = simulated(chasegame, "penny", "--runs", 1, "--quick", *QUICK)
    assert "rookie" not in (named["lead"], named["pursuers"])
    chasegame("new", "letter", "--adventure")
    small = simulated(chasegame, "letter.toml", "--runs", 1)
    assert (small["lead"], small["weighed"]) == ("seasoned", True)


def test_every_json_key_is_in_the_manual(chasegame):
    report, manual = (
        simulated(chasegame, written(Path()), "--runs", 5),
        (ROOT / "docs/json.md").read_text("utf-8"),
    )
    keys = [*report, *report["chases"]["cloister"], *report["things"]["clogs"]]
    assert [key for key in keys if f"`{key}`" not in manual] == []


@pytest.mark.parametrize("inline", [True, False])
def test_a_chases_expectations_are_tested_at_their_own_lines(chasegame, inline):
    expect = "expect.d20.runs = 20\nexpect.d20.median_rounds = [1, 5]\nexpect.d20.wins = [0, 0]\n"
    path = (
        written(Path(), edited(("rounds = 5\n", f"rounds = 5\n{expect}"))) if inline else with_a_file(expect)
    )
    assert chasegame("check", path).status == 0
    (report,) = json.loads(chasegame("check", path, "--simulate", "--json").out)
    (error,) = [each for each in report["problems"] if each["severity"] == "error"]
    assert error["source"] == "expect.d20.wins = [0, 0]" and "In cloister under d20" in error["message"]
    assert Path(error["file"]).name == ("pie.toml" if inline else "cloister.toml")
    assert "median chase" in report["measured"][0]


def edit_before_reloading(monkeypatch, text):
    reload = AdventureMode._reload
    monkeypatch.setattr(AdventureMode, "_reload", lambda *args: (written(Path(), text), reload(*args))[1])


def told(ran, kind):
    return " ".join(each["text"] for each in ran.of(kind))


def test_reload_in_a_scene_picks_up_the_edit(chasegame, monkeypatch):
    edit_before_reloading(monkeypatch, edited(("except a verger", "except a dean"), ('"barefoot"', '"now"')))
    ran = chasegame("play", written(Path()), *PLAIN, typed=["nan", "note Hungry.", "reload"])
    assert "same point" in told(ran, "info") and "except a dean" in told(ran, "story")
    assert [each["command"] for each in ran.of("question")[-1]["options"]] == ["shod", "now"]
    assert all(text in chasegame("export").out for text in ("except a dean", "Hungry."))


def test_reload_in_a_saved_chase_replays_it_to_the_same_question(chasegame, monkeypatch):
    before = chasegame("play", written(Path()), *PLAIN, typed=["nan", "barefoot", "1", "1"]).of("question")[
        -1
    ]
    edit_before_reloading(monkeypatch, edited(('name = "the verger"', 'name = "the dean"')))
    ran = chasegame("load", "--json", typed=["reload", "status"])
    assert "same point" in told(ran, "info") and "dean" in told(ran, "info")
    keys = ("round", "ask", "ranges", "obstacle")
    assert [ran.of("question")[-1][key] for key in keys] == [before[key] for key in keys]


def test_reload_replays_a_finished_chase(chasegame, monkeypatch):
    text = edited(('won.to = "supper"', 'won.to = "sill"'), ('lost.to = "penance"', 'lost.to = "sill"'))
    text = edited(
        ('id = "shod"', 'id = "home"\nlabel = "Go home"\nto = "supper"\n[[scenes.choices]]\nid = "shod"'),
        text=text,
    )
    text = edited(("rounds = 5", "rounds = 1"), text=text)
    typed = ["nan", "barefoot"]
    while chasegame("play", written(Path(), text), *PLAIN, typed=typed).of("question")[-1]["ask"] != "scene":
        typed.append("1")
    edit_before_reloading(monkeypatch, text.replace("It is eel.", "It is pike."))
    ran = chasegame("play", "pie.toml", *PLAIN, typed=[*typed, "reload", "home"])
    assert (
        "same point" in told(ran, "info")
        and "pike" in told(ran, "story")
        and len(ran.of("end")[0]["chases"]) == 1
    )


def test_reload_stops_where_a_choice_has_gone(chasegame, monkeypatch):
    edit_before_reloading(monkeypatch, edited(('"barefoot"', '"now"')))
    ran = chasegame("play", written(Path()), *PLAIN, typed=["nan", "barefoot", "reload"])
    assert "stopped fitting at sill" in told(ran, "info") and ran.of("question")[-1]["scene"] == "sill"


def test_a_broken_file_is_reported_and_play_goes_on(chasegame, monkeypatch):
    edit_before_reloading(monkeypatch, edited(('won.to = "supper"', 'won.to = "super"')))
    ran = chasegame("play", written(Path()), *PLAIN, typed=["nan", "reload", "barefoot"])
    assert "Did you mean supper?" in told(ran, "error") and ran.of("question")[-1]["round"] == 1

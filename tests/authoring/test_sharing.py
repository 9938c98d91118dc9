"""Kits, packs and installing."""

import json
import os
import shutil
from pathlib import Path

import pytest
import tomli
from authoring_support import ROOT, SHORT, changed
from jsonschema import Draft4Validator

from chasegame.scenario.loader import load

FILES = ROOT / "tests/authoring/mistakes"
KIT, QUAY = ((FILES / f"{name}.toml").read_text(encoding="utf-8") for name in ("kit", "quay"))
SIGNED = 'author = "Jax [/x] & <b>"\nlicense = "CC0"\n'
ADVENTURE = f"""{SIGNED}\
title = "The Pie"
rules = "d20"
characters = [{{ id = "nan", name = "Nan", d20 = {{ speed = 30, skills.athletics = 11 }} }}]
scenes = [
  {{ id = "sill", text = "There is a pie.", to = "first" }},
  {{ id = "supper", text = "It is eel.", ending = "win" }},
]

[[chases]]
id = "first"
scenario = "pie/quay.toml"
won.to = "second"
lost.to = "second"

[[chases]]
id = "second"
won.to = "supper"
lost.to = "supper"

[chases.scenario]
{changed(QUAY, '"kit.toml"', '"pie/kit.toml"').replace("[[places]]", "[[chases.scenario.places]]")}"""
WATCH = ("--seed", "3", "--plain", "--watch", "--lead", "autopilot", "--pursuers", "autopilot")


@pytest.fixture
def quay(desk):
    desk.write(KIT, "kit.toml")
    return desk.write(SIGNED + QUAY, "quay.toml")


def installed():
    folder = Path(os.environ["CHASEGAME_HOME"])
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_kit_serves_several_scenarios(desk, quay):
    other = load(
        desk.write(
            'include = ["kit.toml"]\ndeck = "docks"\nwithout = "geese"\n'
            'stunts = [{ use = "whistle", uses = 2 }]\n' + SHORT
        )
    )
    first = load(quay)
    assert [(card.id, card.copies, card.places) for card in first.obstacles] == [
        ("hawser", 1, ("quay",)),
        ("geese", 1, ("quay",)),
    ]
    assert (first.pursuers[0].name, first.supported) == ("the tidewaiter", ("d20", "narrative", "d6"))
    assert [(stunt.id, stunt.who) for stunt in first.all_stunts] == [("whistle", ("pursuers",))]
    assert [card.id for card in other.obstacles] == ["hawser"]
    assert [(stunt.label, stunt.uses) for stunt in other.all_stunts] == [("Whistle up the porters", 2)]
    assert Draft4Validator(json.loads(desk.run("schema").out)).is_valid(tomli.loads(QUAY))


def test_a_kit_comes_first_and_brings_its_skills(desk):
    desk.write('skills = ["juggling"]\nrunners = [{ use = "thief", d20.skills.juggling = 9 }]', "kit.toml")
    skills = load(desk.write('include = "kit.toml"\n' + SHORT)).lead.sheets["d20"].skills
    assert skills["juggling"] == 9 and "stealth" in skills


def test_a_card_in_two_decks_is_dealt_with_both(desk, quay):
    more = '[[places]]\nid = "mart"\nname = "the mart"\nterrain = "open"\ndeck = "market"\n'
    assert load(desk.write(QUAY + more)).card_named["geese"].places == ("quay", "mart")


def test_a_kits_runners_can_be_brought_along(desk, quay):
    assert "idewaiter" in desk.run("play", str(desk.write(SHORT)), "--with", "kit.toml", *WATCH).out


def test_a_save_outlives_its_kit(desk, quay):
    whole = desk.run("play", "quay.toml", "--seed", "3", "--json", typed="1\n" * 40).out.splitlines()
    desk.run("play", "quay.toml", "--seed", "3", "--json", typed="save early\n")
    Path("kit.toml").unlink()
    quay.unlink()
    ran = desk.run("load", "early", "--json", typed="1\n" * 40)
    ends = [[line for line in lines if '"type": "end"' in line] for lines in (whole, ran.out.splitlines())]
    assert ran.status == 0 and ends[0] and ends[0] == ends[1]


def test_a_mistake_in_a_kit_has_the_kits_line(desk, quay):
    desk.write(changed(KIT, '"minor"', '"tiny"'), "kit.toml")
    desk.write(ADVENTURE.replace("pie/", ""), "pie.toml")
    line = KIT.split("\n").index('size = "minor"') + 1
    for name in ("quay.toml", "pie.toml"):
        assert desk.run("check", name).err.startswith(f"kit.toml:{line}: error: size cannot be")


@pytest.mark.parametrize(
    ("old", "new", "source", "start"),
    [
        ("close = 1", 'gain = "key"', "pursuers", "In tidewaiter, from a kit: No thing has"),
        (
            "copies = 1",
            'stunts = [{ id = "a", label = "A", when = "key" }]',
            "include",
            "In geese, from a kit",
        ),
    ],
)
def test_what_a_kit_needs_of_a_scenario_is_traced(desk, old, new, source, start):
    desk.write(changed(KIT, old, new), "kit.toml")
    ((line, message),) = desk.problems(QUAY)
    assert line.startswith(source) and message.startswith(start)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ('"../kit.toml"', "own folder"),
        ('"s.toml"', "is not a kit"),
        ('"kitt.toml"', "Did you mean kit.toml?"),
        ('["kit.toml", "twin.toml"]', 'also has a deck with the id "docks"'),
        ("5", "must be a list"),
    ],
)
def test_a_bad_include(desk, quay, name, words):
    desk.write(changed(KIT, "hawser", "rope"), "twin.toml")
    ((line, message),) = desk.problems(changed(QUAY, '"kit.toml"', name))
    assert line.startswith("include") and words in message


def test_an_adventure_packed_in_one_home_plays_in_another(desk, monkeypatch, tmp_path):
    desk.write(KIT, "mine/pie/kit.toml")
    desk.write(QUAY, "mine/pie/quay.toml")
    story = desk.run("play", str(desk.write(ADVENTURE, "mine/pie.toml")), *WATCH, typed="\n" * 20).out
    assert desk.run("pack", "mine/pie.toml").status == 0
    shutil.rmtree("mine")
    monkeypatch.setenv("CHASEGAME_HOME", str(tmp_path / "other"))
    assert desk.run("install", "pie.chase").status == 0
    Path("pie.chase").unlink()
    assert installed() == ["content/pie.toml"]
    for shown in (desk.run("list"), desk.run("--plain", typed="quit\n")):
        assert "By Jax [/x] & <b>" in shown.out and "licence: CC0" in shown.out
    again = desk.run("play", "pie", *WATCH, typed="\n" * 20)
    assert "It is eel." in story and "idewaiter" in story
    assert again.out.partition("It is eel.")[:2] == story.partition("It is eel.")[:2]


@pytest.mark.parametrize("name", ["ferry", "fen"])
def test_a_pack_is_the_same_scenario(desk, name):
    assert desk.run("pack", str(FILES / f"{name}.toml")).status == 0
    assert load(Path(f"{name}.chase")).data == load(FILES / f"{name}.toml").data


def test_a_pack_that_was_cut_short_is_refused_though_it_would_load(desk):
    Path("out").mkdir()
    assert desk.run("pack", str(FILES / "ferry.toml"), "--output", "out").status == 0
    text = Path("out/ferry.chase").read_text(encoding="utf-8")
    cut = desk.write(text[: text.index("[[endings]]")], "cut.chase")
    assert load(cut).endings == ()
    assert "is cut short" in desk.run("install", "cut.chase").err
    assert installed() == []


def test_a_plain_scenario_is_installed_as_written(desk, quay):
    desk.run("install", str(desk.write("# mine\n" + SHORT, "My Chase.toml")))
    desk.run("install", "quay")
    assert installed() == ["content/my-chase.toml", "content/quay.toml"]
    assert Path("home/content/my-chase.toml").read_text(encoding="utf-8") == "# mine\n" + SHORT
    assert load(Path("home/content/quay.toml")).data == load(quay).data


def test_nothing_is_replaced_unasked(desk, quay):
    older = desk.write(SHORT, "home/content/scenarios/Quay.toml")
    assert desk.run("install", "quay.toml").status == 1
    assert desk.run("install", "quay.toml", "--as", "quay-2").status == 0
    assert "already in your menu" in desk.run("install", "quay.toml", "--as", "quay-2").out
    assert older.read_text(encoding="utf-8") == SHORT
    assert desk.run("install", "quay.toml", "--replace").status == 0
    assert load(older).title == "The Long Quay"
    assert installed() == ["content/quay-2.toml", "content/scenarios/Quay.toml"]

    assert [desk.run("pack", "quay", *more).status for more in ((), (), ["--replace"])] == [0, 1, 0]
    assert desk.run("pack", "quay.toml", "-o", "quay.toml", "--replace").status == 1
    assert quay.read_text(encoding="utf-8") == SIGNED + QUAY


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_replacing_never_writes_through_a_link(desk, quay, link):
    outside = desk.write(SHORT, "outside.toml").absolute()
    Path("home/content").mkdir(parents=True)
    link(Path("home/content/quay.toml"), outside)
    assert desk.run("install", "quay.toml", "--replace").status == 0
    assert outside.read_text(encoding="utf-8") == SHORT


def test_an_id_stays_inside_the_folder(desk, quay):
    assert desk.run("install", "quay.toml", "--as", "../../x").status == 0
    assert installed() == ["content/x.toml"]


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["kit.toml"], "is a kit"),
        (["quay.toml", "--as", "rooftops"], "ships with the game"),
        (["quay.toml", "--as", "con"], "can name a file"),
        (["quay.toml", "--as", ".."], "can name a file"),
        (["broken.toml"], "Did you mean terrain?"),
        (["huge.toml"], "limit of 2 MB"),
        (["absent.chase"], "no scenario or file"),
    ],
)
def test_a_refusal_installs_nothing(desk, quay, argv, words):
    desk.write(changed(SHORT, "terrain", "terain"), "broken.toml")
    desk.write(SHORT + "#" * 2_000_000, "huge.toml")
    ran = desk.run("install", *argv)
    assert ran.status and words in ran.err
    assert installed() == []


def test_a_pack_that_could_not_be_opened_is_not_made(desk):
    lines = ", ".join([f'"{"far " * 1200}"'] * 200)
    desk.write(f'runners = [{{ use = "guard", narration.closes = [{lines}] }}]', "kit.toml")
    cast = ", ".join(f'{{ use = "guard", id = "g{at}" }}' for at in range(3))
    desk.write('include = "kit.toml"\n' + changed(SHORT, '{ use = "guard" }', cast))
    assert "the limit is 2 MB" in desk.run("pack", "s.toml").err
    assert not Path("s.chase").exists()


@pytest.mark.parametrize(
    ("command", "file", "advice"),
    [
        *((command, "saves/rooftops-d20.toml", "chasegame load") for command in ("pack", "install", "check")),
        *((command, "content/pools/market.toml", "is a pool") for command in ("pack", "install")),
        *((command, "content/scenarios/rooftops.toml", "chasegame play") for command in ("load", "show")),
    ],
)
def test_the_wrong_kind_of_file_is_named_for_what_it_is(chasegame, tmp_path, command, file, advice):
    ran = chasegame(command, shutil.copy(ROOT / file, tmp_path / "given.toml"))
    assert ran.status == 1 and advice in ran.err and len(ran.err.splitlines()) <= 2


def test_nothing_is_installed_over_the_gauntlets_record(chasegame, home):
    ran = chasegame("install", ROOT / "content/scenarios/rooftops.toml", "--as", "Gauntlet")
    assert ran.status == 1 and "--as gauntlet-2" in ran.err and not (home / "content").exists()


def test_new_knows_the_home_folder_where_the_shell_does_not(chasegame, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert chasegame("new", "~/dock").status == 0 and (tmp_path / "dock.toml").is_file()

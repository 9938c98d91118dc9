"""new, schema, preview and the docs."""

import json
import re
import shlex
from pathlib import Path

import pytest
import tomli
from authoring_support import DUEL, ROOT, SHORT, changed, play_out
from jsonschema import Draft4Validator

from chasegame.authoring.reference import reference
from chasegame.authoring.schema import schema_text
from chasegame.rules import sets
from chasegame.rules.terms import ENDINGS, MODES
from chasegame.scenario.library import SHIPPED
from chasegame.scenario.loader import load


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(schema_text())
    Draft4Validator.check_schema(schema)
    return Draft4Validator(schema)


@pytest.mark.parametrize("rules", sets.forms())
@pytest.mark.parametrize("mode", MODES)
def test_a_new_scenario_is_clean_and_plays(desk, validator, mode, rules):
    assert desk.run("new", "dock-run", "--mode", mode.title(), "--rules", rules).status == 0
    text = Path("dock-run.toml").read_text(encoding="utf-8")
    scene = load(Path("dock-run.toml"))
    assert (scene.title, scene.lead.mode, scene.supported[0]) == ("Dock Run", mode, rules)
    assert play_out(scene, rules) in ENDINGS
    assert desk.problems(text, "warning") == []
    validator.validate(tomli.loads(text))
    beside = Path(text.split("\n")[0].removeprefix("#:schema "))
    assert beside.read_text(encoding="utf-8") == desk.run("schema").out


def test_new_never_overwrites(desk):
    mine, schema = desk.write("mine", "a.toml"), desk.write("mine", "scenario.schema.json")
    assert desk.run("new", "a").status == 1
    assert desk.run("new", "b").status == 0
    assert mine.read_text() == schema.read_text() == "mine"


@pytest.mark.parametrize(
    ("argv", "status"),
    [(["."], 2), ([""], 2), (["a", "--mode", "boat"], 2), (["absent/a"], 1), (["a", "--from", "absent"], 1)],
)
def test_new_refuses_and_writes_nothing(desk, argv, status):
    assert desk.run("new", *argv).status == status
    assert list(Path().iterdir()) == []


def test_new_copies_and_keeps_an_odd_name_as_text(desk):
    desk.run("new", "Jax $x {{rules}} 追手")
    desk.run("new", "copy", "--from", "Jax $x {{rules}} 追手")
    assert load(Path("copy.toml")).title == "Jax $x {{rules}} 追手"
    assert Path("copy.toml").read_text(encoding="utf-8").count("#:schema") == 1


def test_the_schema_accepts_what_ships(validator):
    for path in (*SHIPPED.glob("*.toml"), *ROOT.glob("tests/samples/*.toml")):
        assert [error.message for error in validator.iter_errors(tomli.loads(path.read_text("utf-8")))] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("terrain", "terain"),
        ('"close"', '"cosy"'),
        ("rounds = 5", "rounds = 0"),
        ("stealth", "stelth"),
        ('name = "Ilse"', ""),
        ("cover = true", 'narration.hide = "Gone."'),
    ],
)
def test_the_schema_rejects_mistakes(validator, old, new):
    assert not validator.is_valid(tomli.loads(changed(DUEL, old, new)))


def test_the_schema_accepts_a_files_own_skills(validator):
    assert validator.is_valid(tomli.loads(changed(DUEL, "stealth", "juggling")) | {"skills": ["juggling"]})


def test_preview_fills_in_names_for_either_seat(desk):
    prose = (
        '[narration]\ncloses = "$who gain[s] on $other, to $band."\navoids = "$who dodge[s] $the_obstacle."'
    )
    desk.write(changed(DUEL, "cover", 'text = "$who reach[es] $place."\ncover') + prose)
    as_lead, as_warden = desk.run("preview", "s").out, desk.run("preview", "s", "--as", "warden").out
    assert re.search("closes: The warden gains on you, to (Point Blank|Short|Medium|Long)", as_lead)
    assert "closes: You gain on Ilse" in as_warden
    assert "avoids: You dodge the melon cart." in as_lead
    assert "arrives: Ilse reaches the night market." in as_warden


def test_preview_only_lists_the_cards_whose_prose_is_shipped(desk):
    text = SHORT + 'deck = "market"\n[[obstacles]]\nuse = "geese"\ntext = "Honk."'
    out = desk.run("preview", str(desk.write(text))).out
    assert "obstacle: Honk." in out and "shipped prose: melon-cart" in out and "Card melon-cart" not in out


def test_preview_and_prep_fill_in_a_cards_danger_as_play_does(chasegame, tmp_path):
    card = 'id = "dray"\nname = "a dray"\nsize = "minor"\nkind = "barrier"\nround = 1\ntext = "So $danger!"'
    (path := tmp_path / "mine.toml").write_text(f"{DUEL}\n[[obstacles]]\n{card}\n")
    (told,) = re.findall("So DC .*!", chasegame("play", path, "--watch", "--level", "rookie").out)
    assert told in chasegame("preview", path).out and told in chasegame("rules", "--prep", path).out


def test_preview_draws_the_route(desk):
    fork = 'rounds = 2\nnext = ["a", "a", "market"]\n[[places]]\nid = "a"\nname = "A"\nterrain = "open"\n'
    assert (
        "    |-- after 2 rounds, 2 in 3 --> [a]\n"
        "    `-- after 2 rounds, 1 in 3 --> [market]\n"
        "  [a] A (open, 0 cards, from round 3)\n"
    ) in desk.run("preview", str(desk.write(SHORT + fork))).out


def test_the_reference_is_current():
    page = (ROOT / "docs/scenario-reference.md").read_text(encoding="utf-8")
    current = page == reference()
    assert current, "Run: python -m chasegame.authoring.reference docs/scenario-reference.md"


def test_every_example_in_the_guide(desk):
    """A TOML block's first line names its file. In a console block, ... stands for anything."""
    guide = (ROOT / "docs/writing-scenarios.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", guide, re.DOTALL | re.MULTILINE)
    assert {language for language, _ in blocks} == {"toml", "console"}
    for language, block in blocks:
        if language == "toml":
            name = block.split("\n")[0].split()[-1]
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(block)
            ran = desk.run("check", name)
            assert name == "oops.toml" or (ran.status, ran.err) == (0, "")
            continue
        for session in block.split("$ chasegame ")[1:]:
            command, _, shown = session.partition("\n")
            ran = desk.run(*shlex.split(command))
            assert ran.status == ("oops" in command), ran.err
            pattern = re.escape(shown.rstrip()).replace(re.escape("..."), ".*")
            assert re.fullmatch(pattern, (ran.err + ran.out).rstrip(), re.DOTALL), ran.err + ran.out

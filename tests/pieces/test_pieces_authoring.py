"""What an author's tools make of set pieces."""

import json
import random

import pytest
import tomli_w
from generated import questions
from generated_pieces import generate_pieces, pieces_data
from jsonschema import Draft4Validator
from pieces_support import CHECK, LOG, Piece, data, every_set, runner, stunt
from support import SAMPLES, scenario

from chasegame.authoring.reach import Reach
from chasegame.authoring.schema import schema_text
from chasegame.engine.game import Event
from chasegame.rules import readymade
from chasegame.rules.terms import MODES
from chasegame.scenario import library
from chasegame.scenario.party import bring

NAMES = ("heist", "drawbridge", "avalanche", "relay")
KEY, HELD = [{"id": "key"}], [{"id": "key", "start": 1}]
IDLE = ("Nothing comes of", "Nothing depends on")  # true of the bare pieces below, and beside the point
TIDE = [runner("tide", hazard=True)]
LANE = data()["places"][:1]
CREDITS = {"author": "Jax [/x] *", "license": "CC BY 4.0", "version": "1.2"}


def warnings(chasegame, tmp_path, **keys):
    path = tmp_path / "test.toml"
    path.write_text(tomli_w.dumps(data(**{"rounds": 3, "places": LANE, "obstacles": []} | keys)))
    (report,) = json.loads(chasegame("check", path, "--json").out)
    assert report["ok"]
    return [each["message"] for each in report["problems"] if "on foot" not in each["message"]]


@pytest.mark.parametrize("name", NAMES)
def test_the_samples_are_clean(chasegame, name):
    ran = chasegame("check", SAMPLES / f"{name}.toml")
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize(
    ("keys", "warned"),
    [
        ({"things": KEY}, ["Nothing gives key"]),
        ({"things": KEY, "events": [{"gain": "key"}], "stunts": [stunt(spends="key")]}, []),
        ({"things": KEY, "stunts": [stunt(when="key", success={"gain": "key"})]}, ["gives key", "try go"]),
        ({"things": KEY, "events": [{"round": 4, "gain": "key"}]}, ["gives key", "the last is 3"]),
        ({"things": HELD, "stunts": [stunt(unless="key")]}, ["nothing takes away"]),
        ({"things": HELD, "stunts": [stunt(unless="key"), stunt("drop", spends="key")]}, []),
        ({"things": HELD, "stunts": [stunt(spends="key", unless="key")]}, ["both there and not"]),
        ({"stunts": [stunt(from_round=3, until_round=2)]}, ["no round fits"]),
        ({"stunts": [stunt(who="pursuers")], "pursuers": TIDE}, ["ever takes a turn"]),
        ({"pursuers": [runner("bob", stunts=[stunt(who="lead")])]}, ["ever takes a turn"]),
        ({"pursuers": [runner("bob", stunts=[stunt(who="lead")])], "catch": "overtake"}, []),
        ({"stunts": [stunt(within="point-blank")], "only": ["narrative", "d6"]}, ["has made the catch"]),
        ({"stunts": [stunt(**CHECK | {"d6": {"skill": "shields", "difficulty": 5}})]}, ["Under d6, nobody"]),
        ({"obstacles": [LOG | {"stunts": [stunt()]}]}, ["nothing brings it", "never in the lead's way"]),
        ({"obstacles": [LOG | {"stunts": [stunt()]}], "events": [{"obstacle": "log"}]}, []),
        ({"pursuers": [runner("bob"), runner("cy", arrives=0)]}, ["Nothing calls Cy"]),
        ({"places": data()["places"][:2], "stunts": [stunt(success={"to": "quay"})]}, []),
        (
            {"places": data()["places"][:2], "events": [{"round": 2, "to": "quay"}]}
            | {"stunts": [stunt(places="quay", until_round=2)]},
            ["cannot reach quay by round 2"],
        ),
        ({"endings": [{"id": "any"}, {"id": "late", "from_round": 2}]}, ["any comes first"]),
        ({"endings": [{"id": "late", "from_round": 2}, {"id": "any"}]}, []),
        ({"endings": [{"id": "odd", "on": "caught", "winner": "lead"}]}, ["a win for the lead"]),
        ({"endings": [{"id": "away", "on": "escaped"}], "pursuers": TIDE}, ["while a hazard"]),
        ({"stunts": [stunt(success={"text": "$who jumps."})]}, ["You jumps"]),
    ],
)
def test_check_finds_what_can_never_come_up(chasegame, tmp_path, keys, warned):
    found = [each for each in warnings(chasegame, tmp_path, **keys) if "go unused" not in each]
    found = [each for each in found if not each.startswith(IDLE)]
    assert len(found) == len(warned), found
    assert all(any(words in message for message in found) for words in warned), found


def test_sets_that_only_leaves_out_are_not_warned_of(chasegame, tmp_path):
    assert warnings(chasegame, tmp_path, only="d20") == []


@every_set
def test_whatever_is_ruled_out_never_comes_up_in_play(rules):
    rng, ruled_out = random.Random(5), 0
    for _ in range(60):
        reach = Reach(scene := generate_pieces(rules, rng))
        ruled_out += len(scene.all_stunts) + len(scene.events) - len(reach.possible)
        *_, game = (None, *questions(scene, rules, rng))
        for step in game.played if game else ():
            assert step.after.world.held <= reach.present and reach.reached(
                step.after.place.id, step.after.round
            )
            for facts in (entry.facts for entry in step.entries if isinstance(entry, Event)):
                piece = facts.get("stunt") or (scene.events[facts["number"]] if "number" in facts else None)
                assert piece in (None, *reach.possible)
    assert ruled_out > 50


@every_set
def test_the_tools_take_any_set_piece(chasegame, tmp_path, rules):
    validator, rng, path = Draft4Validator(json.loads(schema_text())), random.Random(2), tmp_path / "any.toml"
    for _ in range(4):
        written = pieces_data(rules, rng)
        validator.validate(written)
        path.write_text(tomli_w.dumps(written))
        for command in (["check"], ["preview"], ["rules", "--prep"]):
            ran = chasegame(*command, path)
            assert ran.status == 0 and "$" not in ran.out


@pytest.mark.parametrize(
    "keys", [{"stunts": [stunt(fre=True)]}, {"events": [{"text": {"text": "A.", "wen": "key"}}]}]
)
def test_the_schema_rejects_a_slip_in_a_set_piece(keys):
    assert not Draft4Validator(json.loads(schema_text())).is_valid(data(**keys))


@pytest.mark.parametrize("command", [["preview"], ["rules", "--prep"]])
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (
            "heist",
            ["athletics -10", "Stealth +11 against 23", "Those near: fall back 2", "2 stars", "chocked"],
        ),
        ("drawbridge", ["until round 3, without jammed", "A round ahead", "at the rising bridge"]),
        ("avalanche", ["hazard at Medium", "lasts 2 rounds", "free"]),
        ("relay", ["for the lancer, mode becomes mount", "the chase ends, as escaped"]),
    ],
)
def test_the_preview_and_the_prep_sheet_spell_them_out(chasegame, command, name, shown):
    text = " ".join(chasegame(*command, SAMPLES / f"{name}.toml").out.lower().split())
    assert [words for words in shown if words.lower() not in text] == []


def test_the_list_and_the_opening_give_the_credits(chasegame, home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "mine.toml").write_text(tomli_w.dumps(data(**CREDITS)))
    played = chasegame("play", "mine", "--json", "--pursuers", "autopilot")
    credit = "By Jax [/x] * · version 1.2 · licence: CC BY 4.0"
    assert credit in chasegame("list").out and credit in [each["text"] for each in played.of("story")]


def ten_lines(lead, pursuer, **keys):
    cast = {"lead": {"use": lead, "id": "ann"}, "pursuers": [{"use": pursuer, "id": "bob"}]}
    return cast | keys


@every_set
@pytest.mark.parametrize("name", readymade.runners())
def test_every_ready_made_has_a_trick_for_each_side_under_every_set(rules, name):
    tricks = {each["who"]: each["id"] for each in readymade.runners()[name]["stunts"]}
    for who, side in (("ann", "lead"), ("bob", "pursuers")):
        play = Piece(rules, **ten_lines(name, name, tricks=True))
        assert [each.split()[-1] for each in play.offered(who)] == [tricks[side]]


@pytest.mark.parametrize("half", [0, 1])  # there are more tricks than a chase has runners
def test_every_trick_can_go_wrong_and_reads_well(chasegame, tmp_path, half):
    assert all(each["failure"] for each in readymade.tricks())
    cast = [runner(f"r{number}", stunts=[each]) for number, each in enumerate(readymade.tricks()[half::2])]
    found = warnings(
        chasegame,
        tmp_path,
        pursuers=[each | {"stunts": [{**each["stunts"][0], "uses": 1}]} for each in cast],
        catch="overtake",
        only="d20",
    )
    assert [each for each in found if not each.startswith("Under d20")] == []  # these sheets lack the skills


def test_without_tricks_a_ready_made_brings_none():
    assert not scenario(data(**ten_lines("thief", "guard"))).all_stunts
    assert "stunts" not in str(scenario(data(**ten_lines("thief", "guard"))).data)


def test_a_runners_own_stunts_add_to_its_tricks():
    keys = ten_lines("thief", "guard", tricks=True)
    keys["lead"]["stunts"] = [stunt()]
    assert Piece("d20", **keys).offered("ann") == ["go", "purse"]


@pytest.mark.parametrize("mode", MODES)
def test_a_new_file_has_tricks(chasegame, tmp_path, mode):
    chasegame("new", tmp_path / "mine", "--mode", mode)
    assert all(each.stunts for each in library.find(str(tmp_path / "mine.toml")).cast)


def test_a_party_takes_over_the_set_pieces_of_its_seats(chasegame, tmp_path):
    sheet = {"speed": 30, "skills": {"juggling": 4, "lockpicking": 2}}
    member = {
        "id": "tam",
        "name": "Tam",
        "d20": sheet,
        "stunts": [stunt("own", d20={"skill": "juggling", "dc": 9})],
    }
    (path := tmp_path / "party.toml").write_text(tomli_w.dumps({"skills": ["juggling"], "runners": [member]}))
    keys = {"skills": "lockpicking", "only": ["d20", "d6"], "lead": runner("ann", stunts=[stunt("seat")])}
    keys |= {"things": [{"id": "box", "start": 1, "owner": "ann", "add": {"d20": {"speed": 5}}}]}
    made = bring(scenario(data(stunts=[stunt(who="ann")], **keys)), path)
    play = Piece("d20", **{name.replace("-", "_"): value for name, value in made.data.items()})
    assert play["tam"].sheet.speed == 35 and play.offered("tam") == ["go", "own", "seat"]
    assert "lockpicking" in chasegame("check", path).err  # only that scenario declares it

"""A command that is given the wrong kind of thing says so in one line, and offers nothing that it refuses."""

import shutil

import pytest
from support import SAMPLES

DUEL, SAVES = SAMPLES / "duel.toml", SAMPLES.parent.parent / "saves"


@pytest.mark.parametrize("command", [("schema",), ("rules", "--reference"), ("pack", DUEL)])
def test_output_under_an_unknown_user(chasegame, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = chasegame(*command, "-o", "~nosuchuser/x")
    assert ran.status == 1 and ran.err.count("\n") == 1 and "~nosuchuser" in ran.err


def test_a_party_in_the_home_folder(chasegame, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    shutil.copy(SAMPLES / "friends.toml", tmp_path)
    assert "cannot be read" not in chasegame("rules", "--prep", DUEL, "--with=~/friends.toml").err


@pytest.mark.parametrize("save", ["rooftops-d20", "penny", "table-party"])
@pytest.mark.parametrize(
    "command",
    [("play",), ("tune",), ("simulate",), ("preview",), ("table",), ("play", DUEL, "--with"),
     ("table", DUEL, "--with")],
)  # fmt: skip
def test_a_save_in_place_of_a_scenario_or_a_party(chasegame, command, save):
    ran = chasegame(*command, path := SAVES / f"{save}.toml")
    assert (ran.status, ran.err) == (1, f"{path} is a saved game. To go on with it, use `chasegame load`.\n")


def test_only_a_command_that_takes_a_party_offers_to(chasegame):
    assert "--with" in chasegame("play", "--help").out and "--with" not in chasegame("gauntlet", "--help").out

"""Adventures through the commands: playing, saving, resuming and exporting."""

import json
from random import Random

import pytest
from adventure_support import PIE, QUICK, ROOT, edited, penny, written

from chasegame.modes.adventure import saving
from chasegame.modes.adventure.journey import Journey
from chasegame.modes.adventure.mode import AdventureMode
from chasegame.modes.chase.record import Settings
from chasegame.modes.commands import Quit
from chasegame.saves import folder, progress, sealed
from chasegame.ui.driver import drive
from chasegame.ui.protocol import JsonScreen

ONES = ["1"] * 60


class Player(JsonScreen):
    """Answers at random. With `leaving`, it quits after every answer."""

    def __init__(self, seed, leaving=False):
        super().__init__()
        self.luck, self.leaving, self.answered = Random(seed), leaving, False
        self.asked, self.ends = [], []

    def ask(self, prompt, again=False):
        self.answered = not self.answered
        if self.leaving and not self.answered:
            raise Quit
        self.asked.append((prompt.ask, prompt.data))
        return self.luck.choice(prompt.data["options"])["command"]

    def end(self, text, data):
        self.ends.append(data)


def latest():
    return saving.read(sealed.unseal(folder.find(None)))


def told(journey):
    return [line[:2] for line in journey.story()]


def test_resuming_at_every_prompt_gives_the_same_game():
    seed = -(2**70)
    settings = Settings("d20", seed, lead="random", pursuers="random").seated(0)
    steady, restless = Player(seed), Player(seed, leaving=True)
    drive(AdventureMode(steady.audience, whole := Journey(penny(), settings)), steady)
    drive(mode := AdventureMode(restless.audience, Journey(penny(), settings)), restless)
    while not restless.ends:
        path = mode.saver.file.path
        drive(mode := AdventureMode(restless.audience, saving.read(sealed.unseal(path)), path), restless)
    assert {"character", "scene", "attitude", "action"} <= {ask for ask, _ in steady.asked}
    assert restless.asked == steady.asked and restless.ends == steady.ends and len(steady.ends) == 1
    assert told(mode.journey) == told(whole) and len(folder.newest_first()) == 2


def test_json_has_one_end_and_it_is_last(chasegame):
    ran = chasegame("play", "penny", "--json", "--seed", 1, *QUICK, typed=["1"] * 300)
    (end,) = ran.of("end")
    assert (ran.status, ran.err) == (0, "") and ran.messages[-1] == end and not ran.of("error")
    results = [message for message in ran.of("story") if message["kind"] == "result"]
    assert [" win " in each["text"] for each in results] == [chase["won"] for chase in end["chases"]]
    assert end["character"] == "tace" and progress.read()["endings"] == {"penny": [end["ending"]]}
    assert len(chasegame("load", "--json").of("end")) == 1
    assert sum(progress.read()["records"]["penny"].values()) == 1


def test_a_save_outlives_its_file_and_exports_as_one_story(chasegame, tmp_path):
    path = written(tmp_path, edited(('"Nan"', '"Nan *$name*"')))
    chasegame("play", path, "--seed", 2, *QUICK, typed=["nan", "note hungry", "save before"])
    path.unlink()
    assert "The Pie, d20, as Nan *$name*, at the start" in chasegame("saves").out
    ran = chasegame("load", "before", typed=["shod", *ONES])
    for words in (
        "except a verger",
        "Gear: a pair of clogs (Stealth -4",
        "Things: a pair of clogs.",
        "The end.",
    ):
        assert words in ran.out
    story = chasegame("export").out
    parts = [
        "# The Pie",
        r"Nan \*\$name\*",
        "> hungry",
        "**Put your clogs",
        "He hears you",
        "## Round the Cloister",
    ]
    assert [story.index(part) for part in parts] == sorted(map(story.index, parts))
    assert "Round 1 of 5" not in story and "### Round 1 of 5" in chasegame("export", "--dice").out
    assert "Round the Cloister" in chasegame("review").out and chasegame("review", "before").status == 1


def test_undo_crosses_scenes_and_chases_and_keeps_notes(chasegame, tmp_path):
    more = 'choices = [{ id = "on", label = "On", to = "end" }]'
    text = (
        edited(('ending = "win"', more), ('ending = "loss"', more))
        + '[[scenes]]\nid = "end"\nending = "win"\n'
    )
    play = ("play", written(tmp_path, text), "--json", "--seed", 2, *QUICK)
    asks = [each["ask"] for each in chasegame(*play, typed=ONES).of("question")]
    straight, answers = told(latest()), len(asks) - 1
    typed = ["1"] * answers + ["note kept"] + ["undo"] * (answers + 1) + ONES
    ran = chasegame(*play, typed=typed)
    assert [each["text"] for each in ran.of("error")] == ["There is nothing to undo."]
    assert [each["ask"] for each in ran.of("question")][answers + 2 :][:answers] == asks[-2::-1]
    again = told(latest())
    again.remove(("note", "kept"))
    assert again == straight


def test_retry_from_a_scene_goes_back_into_the_chase(chasegame):
    rash = ["tace", "coat", *["cautious", "2"] * 2]
    ran = chasegame("play", "penny", "--json", "--seed", 5, *QUICK, typed=rash)
    while ran.of("question")[-1]["ask"] != "scene":
        ran = chasegame("load", "--json", typed=["1"])
    ran = chasegame("load", "--json", typed=["why", "retry 1"])
    assert not ran.of("error") and ran.of("question")[-1]["round"] >= 1 and latest().step.at == "watch"


def test_commands_and_slips_in_a_scene_cost_nothing(chasegame):
    typed = [
        "oda",
        "",
        "wndow",
        "99",
        "why",
        "x" * 20_000,
        "help",
        "look",
        "rules hide",
        "COAT",
        "undo",
        "stat",
    ]
    ran = chasegame("play", "penny", "--json", *QUICK, typed=typed)
    errors = [each["text"] for each in ran.of("error")]
    assert len(errors) == 5 and errors[1] == 'Could not use "wndow". Did you mean window?'
    assert "Toughness +11" in ran.of("info")[-1]["text"] and latest().step.held == {"oda"}


def test_status_shows_the_sheet_with_what_is_carried(chasegame):
    ran = chasegame("play", "penny", "--as", "oda", *QUICK, typed=["coat", "status"])
    assert "Toughness +14" in ran.out and ran.out.count("Gear: the Keeper's coat") == 2


def test_dice_and_level_reach_the_chases_and_the_save(chasegame, tmp_path):
    chasegame("play", written(tmp_path), "--dice", "manual", "--level", "rookie", typed=["1"])
    ran = chasegame("load", "--json", typed=["1", "17"])
    record = latest().step.record
    assert ran.of("question")[1]["ask"] == "roll" and record.settings.pursuers == "rookie"
    assert ((17,), True) in record.pages[0].answers


def test_the_users_own_adventures_are_listed_and_played(chasegame, home):
    written(home / "content" / "adventures")
    written(home / "content", PIE.replace("title", "titel", 1), "tart.toml")
    written(home / "content", name="penny.toml")
    listing = chasegame("list").out
    for words in ("pie: The Pie (adventure, d20)", "Did you mean title?", "already has the id penny"):
        assert listing.count(words) == 1
    assert not {"pie", "tart", "penny"} & {each["id"] for each in json.loads(chasegame("list", "--json").out)}
    assert "windowsill" in chasegame(typed=["pie"]).out
    assert "Who are you" in chasegame(typed=["continue"]).out


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (("play", "penny", "--as", "odda"), 2, "Did you mean oda?"),
        (("play", "penny", "--rules", "d6"), 2, "d20 only"),
        (("play", "penny", "--with", "party.toml"), 2, "Leave out --with"),
        (("play", "peny"), 1, "Did you mean penny?"),
        (("tune", "penny"), 1, "is an adventure"),
    ],
)
def test_what_an_adventure_cannot_do_is_explained(chasegame, args, status, words):
    ran = chasegame(*args)
    assert ran.status == status and words in ran.err


def test_the_example_save_plays_to_an_ending(chasegame, monkeypatch):
    monkeypatch.setattr(
        "chasegame.analysis.opponent.Opponents.choose",
        lambda self, policy, chase, choice, *_: choice.moves[0],
    )
    ran = chasegame("load", ROOT / "saves" / "penny.toml", "--json", typed=["1"] * 300)
    assert len(ran.of("end")) == 1 and not ran.of("error")

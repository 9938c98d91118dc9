"""A party in a file, and one that `--with` makes."""

import json

import pytest
from authoring_support import ROOT, SHORT, changed, play_out

from chasegame.errors import Refused
from chasegame.rules import sets
from chasegame.rules.terms import ENDINGS
from chasegame.scenario.loader import load
from chasegame.scenario.party import bring

FRIENDS = (ROOT / "tests/samples/friends.toml").read_text(encoding="utf-8")
BAND = (
    'runners = [{ use = "thief", id = "ann", name = "Ann" }, { use = "bruiser", id = "ben", name = "Ben" }]'
)
GRAN = 'id = "gran"\n'


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("rounds = 6", 'catch = "overtake"', "A race has no party"),
        ("plural = true", 'mode = "vehicle"', "A vehicle has crew instead"),
        ("plural = true", "d20 = { speed = 30 }", "no sheet of its own"),
        (GRAN, GRAN + 'mode = "ship"\n', "on foot or mounted"),
        (GRAN, GRAN + 'goal = "Run."\n', "belongs under [lead]"),
        (GRAN, 'id = "boar"\n', "A runner already has the id"),
        (GRAN, 'id = "bo"\n', '"bo"'),
        ("rounds = 6", 'things = [{ id = "gran" }]', "A thing already has the id"),
        ("rounds = 6", 'things = [{ id = "car", set.mode = "vehicle" }]', "must stay on foot or mounted"),
        ("rounds = 6", 'events = [{ whom = "gran", fall_back = 1 }]', "the lead cannot move"),
        ("rounds = 6", 'events = [{ when = "gram", text = "Oh." }]', "Did you mean gran"),
        ("rounds = 6", 'play_as = "gran"', "takes the whole party"),
        ("toughness = 3,", 'crew = [{ id = "cat", name = "the cat" }],', "A member has no crew"),
        ("d20 = { speed = 30, toughness = 3,", "# ", "no d20 sheet for Gran"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(desk, old, new, words):
    ((_, message),) = desk.problems(changed(FRIENDS, old, new))
    assert words in message


@pytest.mark.parametrize("count", [0, 1, 9])
def test_a_party_has_two_to_eight(desk, count):
    members = ", ".join(f'{{ use = "thief", id = "m{at}", name = "M{at}" }}' for at in range(count))
    text = changed(SHORT, '{ use = "thief" }', f'{{ id = "us", name = "us", members = [{members}] }}')
    ((_, message),) = desk.problems(text)
    assert "members" in message


def test_the_sample_is_clean_and_warnings_name_the_member(desk):
    assert desk.problems(FRIENDS, "warning") == []
    ((_, message),) = desk.problems(changed(FRIENDS, "athletics = 1, ", ""), "warning")
    assert "Gran will run on Athletics +0" in message


def test_the_preview_shows_each_member_and_what_is_theirs(desk):
    pieces = (
        'things = [{ id = "stick", start = 1, owner = "gran", add.d20.cmb = 2 }]\n'
        'stunts = [{ id = "glare", label = "Glare", when = "bo", d20 = { skill = "intimidate", dc = 20 } }]\n'
    )
    out = " ".join(desk.run("preview", str(desk.write(pieces + FRIENDS))).out.split())
    for words in (
        "Gran: vital, hindmost",
        "relentless pursuer",
        "for Gran, ",
        "with Bo",
        "+14 against 20, for Gran",
    ):
        assert words in out


def test_members_travel_as_the_party_does_unless_they_say(desk):
    text = changed(changed(FRIENDS, "plural = true", 'mode = "mount"'), GRAN, GRAN + 'mode = "foot"\n')
    assert [each.mode for each in load(desk.write(text)).lead.members] == ["mount", "mount", "foot"]


def test_runners_who_flee_together_make_a_party(desk):
    seat = '"thief", goal = "Run.", stunts = [{ id = "wave", label = "Wave" }]'
    text = 'tricks = true\nthings = [{ id = "bag", owner = "thief" }]\n' + changed(SHORT, '"thief"', seat)
    scene = bring(load(desk.write(text)), desk.write(BAND, "band.toml"))
    assert ([each.id for each in scene.cast], [*scene.member_ids]) == (["party", "guard"], ["ann", "ben"])
    assert (scene.lead.name, scene.lead.goal, scene.things[0].owner) == ("Ann and Ben", "Run.", "party")
    assert {"party.wave", "ann.purse", "ben.heave"} <= set(scene.all_stunts.values())
    assert all(play_out(scene, rules) in ENDINGS for rules in sets.forms())


@pytest.mark.parametrize(
    ("top", "band", "seat"),
    [
        ('catch = "overtake"\n', BAND, None),
        ("", BAND, "guard"),
        ("", changed(BAND, '"Ann"', '"Ann", replaces = "thief"'), None),
        ("", changed(BAND, '"Ann"', '"Ann", d20.crew = [{ id = "cat", name = "the cat" }]'), None),
        ("", "runners = [" + ", ".join(f'{{ use = "thief", id = "m{at}" }}' for at in range(9)) + "]", None),
    ],
    ids=["a race", "giving chase", "replaces", "crew", "nine"],
)
def test_any_other_file_is_seated_runner_by_runner(desk, top, band, seat):
    assert not bring(load(desk.write(top + SHORT)), desk.write(band, "band.toml"), seat).lead.members


@pytest.mark.parametrize("band", [BAND, 'runners = [{ use = "thief" }]'])
def test_runners_can_take_the_place_of_a_scenarios_own_party(desk, band):
    text = 'events = [{ when = "gran", whom = "gran", hurt = "minor" }]\n' + FRIENDS
    scene = bring(load(desk.write(text)), desk.write(band, "band.toml"))
    assert scene.events[0].whom == (scene.lead.id,) and play_out(scene, "d20") in ENDINGS


def test_a_brought_member_cannot_share_an_id_with_a_thing(desk):
    with pytest.raises(Refused, match='band.toml:1: .*"ann" already means something else'):
        bring(load(desk.write('things = [{ id = "ann" }]\n' + SHORT)), desk.write(BAND, "band.toml"))


def test_the_ending_says_what_became_of_each(desk):
    for seed in range(4):
        ran = desk.run(
            "play",
            str(desk.write(FRIENDS)),
            "--watch",
            "--json",
            "--seed",
            str(seed),
            "--lead",
            "random",
            "--pursuers",
            "autopilot",
        )
        *_, fates, end = map(json.loads, ran.out.splitlines())
        assert end["type"] == "end" and all(name in fates["text"] for name in ("Ana", "Bo", "Gran"))

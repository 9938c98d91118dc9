"""Shipped runners and decks, files of runners, and the user's folder."""

import copy
import json
from dataclasses import replace

import pytest
import tomli
import tomli_w
from authoring_support import DUEL, SHORT, TRENCH, changed, play_out

from chasegame.errors import Misuse, Refused
from chasegame.rules import readymade, sets
from chasegame.rules.terms import ENDINGS, MODES
from chasegame.scenario import library
from chasegame.scenario.loader import from_data, load
from chasegame.scenario.party import bring

ROOFS = '\n[[places]]\nid = "roofs"\nname = "the roofs"\nterrain = "close"\ndeck = "rooftops"\n'
TAM = '[[runners]]\nid = "tam"\nname = "Tam"\nd20 = { speed = 30 }\n'
OONA = '[[runners]]\nuse = "bruiser"\nid = "oona"\n'


def test_an_override_changes_only_what_it_names(desk):
    before = copy.deepcopy(readymade.runners())
    text = changed(SHORT, '"thief"', '"Thief", Name = "Ilse", D20.Skills.Stealth = 20')
    lead = load(desk.write(text)).lead
    skills = before["thief"]["d20"]["skills"] | {"stealth": 20}
    assert (lead.id, lead.name, lead.sheets["d20"].skills) == ("thief", "Ilse", skills)
    assert readymade.runners() == before


def test_decks_are_dealt_where_they_are_named_and_can_be_changed(desk):
    changes = (
        '[[obstacles]]\nuse = "skylight"\ncopies = 5\n'
        '[[obstacles]]\nid = "geese"\nname = "one goose"\nkind = "traffic"\nsize = "major"\n'
    )
    scene = load(desk.write('deck = "market"\nwithout = "wedding"\n' + SHORT + ROOFS + changes))
    market, roofs = ({card.id: card for card in scene.decks[place]} for place in scene.places)
    assert set(market) == {card["id"] for card in readymade.deck("market")} - {"wedding"}
    assert set(roofs) - set(market) == {card["id"] for card in readymade.deck("rooftops")}
    assert (roofs["skylight"].copies, roofs["skylight"].name) == (5, "a skylight")
    assert (market["geese"].name, market["geese"].text) == ("one goose", "")


def test_the_data_rebuilds_with_no_other_file(desk, monkeypatch):
    scenario = load(desk.write('deck = "market"\n' + SHORT + ROOFS))
    readymade.runners.cache_clear()
    readymade.cards.cache_clear()
    monkeypatch.delattr(readymade, "shipped")
    again = from_data("again", tomli.loads(tomli_w.dumps(scenario.data)))
    assert repr(replace(again, id=scenario.id, path=scenario.path)) == repr(scenario)


def test_defaults_are_not_shared(desk):
    scene = load(desk.write(DUEL))
    assert scene.lead.narration is not scene.pursuers[0].narration


def test_no_two_decks_share_a_card_id():
    assert len(readymade.cards()) == sum(len(readymade.deck(name)) for name in readymade.deck_names())


@pytest.mark.parametrize("name", readymade.runners())
def test_every_runner_plays_under_every_set(desk, name):
    text = f"deck = {json.dumps(readymade.deck_names())}\nrounds = 3\n" + SHORT.replace("thief", name)
    text = changed(text, 'use = "guard"', f'use = "{name}", id = "twin", name = "the twin"')
    scene = load(desk.write(text))
    assert set(scene.supported) == set(sets.forms())
    assert all(play_out(scene, rules) in ENDINGS for rules in scene.supported)
    assert [message for _, message in desk.problems(text, "warning") if "never pass" not in message] == []


def test_every_mode_has_runners():
    assert {runner.get("mode", "foot") for runner in readymade.runners().values()} == set(MODES)


def test_with_replaces_one_takes_the_lead_and_the_rest_escort_it(desk):
    seat = '"thief", goal = "Run.", narration = { caught = "Caught.", hides = "She hides." }'
    scenario = load(desk.write('rules = "d6"\nexpect.d6.wins = [1, 99]\n' + changed(SHORT, '"thief"', seat)))
    scene = bring(scenario, desk.write(TAM + 'replaces = "thief"\n' + OONA, "party.toml"))
    assert [runner.id for runner in scene.cast] == ["tam", "guard", "oona"]
    assert (scene.pursuers[1].side, scene.supported, scene.seat, scene.expect) == ("escort", ("d20",), 0, {})
    assert (scene.lead.goal, scene.lead.narration, scene.lead.weakness) == (
        "Run.",
        {"caught": ("Caught.",)},
        "",
    )


def test_a_party_can_give_chase(desk):
    scenario = load(desk.write(DUEL))
    scene = bring(scenario, desk.write(TAM + OONA, "party.toml"), "Warden")
    assert [(each.id, each.side, each.range) for each in scene.pursuers] == [
        ("tam", "pursuer", 1),
        ("oona", "pursuer", 1),
    ]
    assert scene.seat == 1
    scene = bring(scenario, desk.write(TAM + OONA + 'replaces = "ilse"', "party.toml"), "warden")
    assert [runner.id for runner in scene.cast] == ["oona", "tam"]
    with pytest.raises(Misuse, match="Did you mean warden"):
        bring(scenario, desk.write(TAM, "party.toml"), "wardn")


@pytest.mark.parametrize(
    ("scenario", "party", "error"),
    [
        (DUEL, TAM + "speed = 3", r"party.toml:5: .*under \[runners.d20\]"),
        (DUEL, changed(TAM, '"tam"', '"warden"'), "party.toml:2: .*already has a runner"),
        (DUEL, TAM + 'replaces = "nobody"', "party.toml:5: .*no runner with the id"),
        (DUEL, TAM + 'mode = "ship"', 'party.toml:5: .*needs mode "foot"'),
        (DUEL, '[[runners]]\nid = "a"\nname = "A"', "party.toml:1: .*has no sheet"),
        (DUEL, "".join(changed(TAM, "tam", f"t{n}") for n in range(50)), "limit is 49"),
        (TRENCH, TAM + 'mode = "ship"', r"party.toml:1: .*Add \[runners.d6\]"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_party_that_does_not_fit_is_refused_at_its_own_line(desk, scenario, party, error):
    with pytest.raises(Refused, match=error):
        bring(load(desk.write(scenario)), desk.write(party, "party.toml"))


def test_a_brought_runner_is_played_and_saved(desk):
    scenario, party = desk.write(DUEL), desk.write(TAM, "party.toml")
    played = desk.run("play", "s.toml", "--with", "party.toml", "--as", "warden", "--json", "--seed", "1")
    simulated = desk.run(
        "simulate", "s", "--with", "party.toml", "--runs", "20", "--lead", "random", "--json"
    )
    assert json.loads(simulated.out)["runs"] == 20
    assert "after --with" in desk.run("play", "party.toml").err
    scenario.unlink()
    party.unlink()
    for ran in (played, desk.run("load", "--json")):
        questions = [line for line in map(json.loads, ran.out.splitlines()) if line["type"] == "question"]
        assert questions[-1]["actor"] == "tam"


def test_the_catalogue_flags_broken_and_shadowing_files(desk, monkeypatch):
    monkeypatch.setattr(library, "SHIPPED", desk.write(DUEL, "shipped/duel.toml").parent)
    for name, text in {"Mine": TRENCH, "broken": "title = ", "duel": TRENCH, "party": TAM}.items():
        desk.write(text, f"home/content/{name}.toml")
    duel, *own = library.catalogue()
    assert (duel.id, duel.title, duel.rules, duel.problem) == ("duel", "A Short Run", ("d20",), "")
    problems = {listing.id: listing.problem for listing in own}
    assert problems.keys() == {"mine", "broken", "duel"}
    assert problems["mine"] == ""
    assert "line 1" in problems["broken"]
    assert "already has the id duel" in problems["duel"]
    assert [library.find(name).title for name in ("duel", "MINE")] == ["A Short Run", "The Trench"]

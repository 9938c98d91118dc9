"""Every word of a line is used, or the line costs nothing."""

import random
from pathlib import Path

import pytest
from generated import generate
from generated_parties import generate_party
from generated_pieces import generate_pieces
from support import Script, scenario
from table_support import Sat, state
from typed_support import SCENES, Screen, screens

from chasegame.engine.game import Event
from chasegame.engine.table import Choice, Move
from chasegame.modes.chase.record import Record, Settings
from chasegame.modes.chase.session import Session
from chasegame.modes.chase.solo import Solo
from chasegame.modes.choosing import chosen
from chasegame.modes.matching import Unsure
from chasegame.modes.shown import Audience, Mistake, Row
from chasegame.rules import sets

HERE = Path(__file__).parent
SCREENS = [each for name in ("lines", "fresh", "kinds", "shipped") for each in screens(HERE / f"{name}.toml")]
STRANGERS = ("zorblat", "quux", "frobnicate")


def with_a_stranger(line, rng):
    words = line.split()
    words.insert(rng.randint(0, len(words)), rng.choice(STRANGERS))
    return " ".join(words)


@pytest.mark.parametrize("data", SCREENS, ids=lambda data: data["game"])
def test_natural_lines_with_and_without_an_unknown_word(data, tmp_path):
    screen, rng = Screen(tmp_path, **data), random.Random(0)
    plays, free = data.get("plays", {}), data.get("free", {})
    assert [line for line, moves in plays.items() if not screen.type(line).plays(moves)] == []
    assert [line for line, reply in free.items() if not screen.type(line).costs_nothing(reply)] == []
    strange = [with_a_stranger(line, rng) for line in plays]
    assert [line for line in strange if not screen.type(line).costs_nothing()] == []


def test_a_number_answers_the_question_back(tmp_path):
    assert Screen(tmp_path, "play roofs --seed 1").type("attack", "2").plays(["attack maud"])
    assert Screen(tmp_path, "play picnic --seed 1").type("stand", "2").plays(["stand bo"])


def test_a_doubtful_line_is_played_only_after_a_yes(tmp_path):
    screen = Screen(tmp_path, "play roofs --seed 1")
    assert screen.type("drop the bunting", "yes").plays(["take bunting"])
    assert screen.type("drop the bunting", "no").costs_nothing("nothing is done")
    assert screen.type("drop the bunting", "no", "yes").costs_nothing()
    assert screen.type("drop the bunting", "run").plays(["extend"])


@pytest.mark.parametrize(
    ("label", "meant", "turned"),
    [
        ("Knock up the farrier", "knock up the farrier now", "knock down the farrier"),
        ("Pay the rent", "pay the rent", "take the rent"),
        ("Leave by the door", "take the door", "leave the door"),
        ("Take the cabin", "accept the cabin", "give up the cabin"),
        ("Be quiet, and get in the boat", "get in the boat", "get off the boat"),
        ("Climb over the wall", "climb the wall", "go under the wall"),
        ("Try the left-hand door", "take the left-hand door", "run from the left-hand door"),
    ],
)
def test_a_line_that_turns_a_choice_about_is_asked_about(label, meant, turned):
    rows = [Row("this", label), Row("that", "Sing")]
    assert chosen(rows, meant, story={"night"}) == rows[0]
    with pytest.raises(Unsure, match=label):
        chosen(rows, turned, story={"night"})


def test_a_standing_order_is_explained_when_it_first_acts(tmp_path):
    game = "play asteroid-field --seed 1 --rules d6"
    assert "you evade when shot at" in Screen(tmp_path, game, ["1"], staged=False).text
    assert "Type orders" not in Screen(tmp_path, game, ["always evade", "1"], staged=False).text


def _said(mode, line):
    mode.shown.clear()
    mode.take(line)
    return [each for each in mode.shown if isinstance(each, Mistake)]


def _spent(session):
    return [len(page.answers) for page in session.record.pages], session.standing


@pytest.mark.parametrize("make", [generate, generate_pieces, generate_party])
@pytest.mark.parametrize("rules", sets.forms())
def test_in_any_chase_what_is_shown_can_be_typed_but_not_with_an_unknown_word(rules, make, monkeypatch):
    monkeypatch.setattr(Session, "hasty", True)  # nobody looks ahead
    tried = 0
    for seed in range(40):
        rng = random.Random(seed)
        scene = make(rules, rng)
        player = 0 if seed % 2 == 0 else 1
        settings = Settings(rules, seed, player, (player,), "autopilot", "autopilot")
        mode = Solo(Audience(live=True), Record(scene, settings))
        while (prompt := mode.prompt()).ask != "again" and tried < 4:
            if prompt.scene:
                row, session = rng.choice(prompt.rows), mode.view.session
                before = _spent(session)
                command = rng.choice([each for each in prompt.words if each not in ("note", "save")])
                for line in (row.label, row.command, "1", command):
                    _said(mode, with_a_stranger(line, rng))
                    assert _spent(session) == before and mode.prompt() is not None, line
                assert not _said(mode, row.label.lower()) and _spent(session) != before
                tried += 1
                if tried == 2:  # the rest are from the other side
                    break
            else:
                mode.take("")
        if tried == 4:
            break
    assert tried == 4


@pytest.mark.parametrize("rules", sets.forms())
def test_an_unknown_word_spends_nothing_at_a_table(rules):
    rng, sat = random.Random(0), Sat((SCENES / "roofs.toml").read_text(encoding="utf-8"), rules)
    rulings = [
        "range hask long",
        "damage maud 1",
        "terrain open",
        "rounds +1",
        "undo",
        "lead maud",
        "reroll",
    ]
    while sat.lines < 50 and not sat.chase.ending:
        before = state(sat.session)
        answers = [row.command for row in sat.prompt.rows] or ["all roll", "ilse 3", "all reckless", "next"]
        for line in (*rulings, *answers):
            strange = with_a_stranger(line, rng)
            assert sat.attempt(strange) and state(sat.session) == before, strange
        sat.type("")


@pytest.mark.parametrize(
    ("rules", "lines", "moves"),
    [
        ("d20", ["balanced", "extend"], ["balanced", "extend"]),
        ("d20", ["r", "attack hask"], ["reckless", "attack"]),
        ("d20", ["cautious", "take bunting"], ["cautious", "take"]),
        ("narrative", ["evade", "attack orrin"], ["evade", "attack"]),
        ("d6", ["away, fire maud"], ["away", "fire"]),
    ],
)
def test_piped_input_in_the_rules_own_words_still_works(chasegame, rules, lines, moves):
    typed, answer = [], Session.answer

    def spy(session, value, **keys):
        if isinstance(value, Move):
            typed.append(value.verb)
        answer(session, value, **keys)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "answer", spy)
        flags = ("--seed", 1, "--rules", rules, "--pursuers", "autopilot")
        chasegame("play", SCENES / "roofs.toml", *flags, typed=lines)
    assert [verb for verb in typed if verb in moves] == moves


def test_a_pipes_first_line_may_answer_a_question_that_comes_before_any_plan(chasegame):
    flags = ("--rules", "narrative", "--seed", 2, "--pursuers", "autopilot")
    ran = chasegame("play", SCENES / "rocks.toml", *flags, typed=["hinder drone", "steady"])
    assert "Hinder" not in ran.out.partition("> hinder")[0]
    assert "Setback for the drone" in ran.out.partition("> hinder")[2]


def test_an_unknown_word_spends_nothing_in_a_lesson(chasegame):
    out = chasegame("tutorial", typed=["zorblat", "1 zorblat", "run zorblat", "hint zorblat"]).out
    assert out.count("Could not use") == 4 and "Round 2" not in out


def test_a_pack_does_as_it_is_told(tmp_path):
    def played(*orders):
        screen = Screen(tmp_path, "play roofs --seed 2 --as hask", [*orders, "1", "1"])
        return [line.text for line in screen.mode.view.session.record.lines if line.kind == "dice"]

    def shoots(lines):
        return any(line.startswith("Maud: Attack") for line in lines)

    assert shoots(played("maud, shoot")) and not shoots(played("maud, shoot", "maud, hold fire"))


def test_a_party_that_is_asked_nothing_still_gets_its_chance_to_take_orders(chasegame, tmp_path):
    members = ", ".join(
        f'{{ id = "{name}", name = "{name.title()}", d6 = {{ dexterity = "{code}" }} }}'
        for name, code in (("bo", "6D"), ("gran", "1D"))
    )
    (path := tmp_path / "walk.toml").write_text(
        f'title = "Walk"\nrules = "d6"\nlead = {{ id = "us", name = "the two", members = [{members}] }}\n'
        'pursuers = [{ id = "ox", name = "the ox", range = "long", d6 = { dexterity = "1D" } }]\n'
        'places = [{ id = "lane", name = "the lane", terrain = "close" }]\n'
    )
    ran = chasegame("play", path, "--seed", 1, "--pursuers", "autopilot", typed=["bo, carry gran"])
    assert "bo, carry gran" in ran.out.partition("> ")[0] and "Bo will carry Gran" in ran.out


def _pair(rules):
    members = [{"use": "bruiser", "id": name, "name": name.title()} for name in ("bo", "ana")]
    lead = {"id": "us", "name": "the two", "members": members}
    places = [{"id": "lane", "name": "the lane", "terrain": "close", "cover": True}]
    return scenario(
        {"title": "Walk", "rules": rules, "lead": lead, "pursuers": [{"use": "guard"}], "places": places}
    )


@pytest.mark.parametrize("rules", sets.forms())
def test_a_party_can_be_given_orders_for_round_1(rules):
    mode = Solo(
        Audience(live=True), Record(_pair(rules), Settings(rules, 1, 0, (0,), "autopilot", "autopilot"))
    )
    for line in ("bo, fight", "ana, fight"):
        mode.prompt()
        assert not _said(mode, line) and "from now" in mode.shown[0].text
    mode.prompt()
    mode.take("")
    assert mode.prompt().ask != "pause"
    assert [part.order for part in mode.view.session.chase.party.parts] == ["fight", "fight"]


@pytest.mark.parametrize(
    ("rules", "dice"), [("narrative", "players"), ("narrative", "auto"), ("d6", "players")]
)
def test_a_party_at_a_table_can_be_given_orders_for_round_1(rules, dice):
    sat = Sat(_pair(rules), rules, dice=dice).type("bo fight", "")
    assert sat.chase.round <= 1 and sat.chase.party.parts[0].order == "fight"
    assert sat.prompt.ask != "pause"


def test_a_hunter_is_told_of_a_scripted_obstacle_that_the_figures_count(tmp_path):
    screen = Screen(tmp_path, "play roofs --seed 1 --as hask", card="sheets")
    assert "Forty yards of wet scarlet" in screen.text


def test_the_d6_table_lists_shots_beside_headings():
    sat = Sat((SCENES / "roofs.toml").read_text(encoding="utf-8"), "d6")
    assert "Ilse: away, hold, or else toward · take bunting · fire hask" in sat.said


@pytest.mark.parametrize("rules", ["narrative", "d6"])
def test_a_cudgel_is_swung_and_not_shot(rules):
    pursuers = [{"use": "bruiser", "range": "short"}]
    places = [{"id": "lane", "name": "the lane", "terrain": "open"}]
    two = {"title": "Two", "lead": {"use": "bruiser", "id": "bo"}, "pursuers": pursuers, "places": places}
    script, blows = Script(two, rules), []
    while not blows:
        if isinstance(script.question, Choice):
            script.feed(next((each for each in script.options if "cudgel" in each), script.options[0]))
        else:
            script.feed([min(3, die.sides) for die in script.question.roll.dice])
        told = [each for step in script.game.played for each in step.entries if isinstance(each, Event)]
        blows = [each.facts["how"] for each in told if each.kind in ("hits", "misses")]
    assert blows == ["melee"]
